"""“That was a note”: taking back a sentence that was typed where letters are commands.

Whatever those keys did is undone, and the sentence opens in a form as a “rescued” note.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Protocol

from tracker.campaign.game import Game
from tracker.errors import Refused
from tracker.locale import _
from tracker.text.strings import strip_controls
from tracker.ui.kit.keymap import Keymap, shown
from tracker.ui.kit.shell import Bookmark, HoldsText, ShellView
from tracker.ui.kit.typing_runs import ENDINGS, PAUSE, added_text, is_prose, is_text, with_key


class RescuingApp(Protocol):
    game: Game
    keymap: Keymap

    @property
    def playing(self) -> bool: ...
    @property
    def screen_stack(self) -> Sequence[object]: ...
    def bookmark(self) -> Bookmark: ...
    def keep_bookmarks(self, *bookmarks: Bookmark) -> None: ...
    def show_rescued_note(
        self, words: str, changes: Sequence[str], put_back: Callable[[], None]
    ) -> object: ...


@dataclass
class TypingRun:
    """A series of keys with no pause between them. Enter ends it."""

    start: Bookmark
    last_key_at: float
    typed: str = ""
    has_ended: bool = False
    is_a_note: bool = False
    """A run that was typed into a rescued note has nothing to take back."""
    field: HoldsText | None = None
    """The latest keys went to this field. Only it knows what arrows and deletions made of them."""
    field_held: str = ""
    """The field held this text before the run's keys reached it."""

    @property
    def text(self) -> str:
        return self.typed + (added_text(self.field_held, self.field.value) if self.field else "")

    def add(self, view: ShellView, extend: Callable[[str], str]) -> None:
        """Record a key or a paste, which `extend` adds to a text. A field keeps its own record."""
        if (field := view.text_field) is not self.field:
            self.typed = self.text + ("\n" if self.field else "")
            self.field, self.field_held = field, field.value if field else ""
        if not field:
            self.typed = extend(self.typed)


@dataclass
class Phrase:
    """The end of a run, since its latest Enter, Tab or arrow. It may turn out to be a sentence."""

    start: Bookmark
    text: str = ""
    as_commands: str = ""
    """This is the part of `text` that came before any field took the keys."""
    refusals: int = 0


class StrayTypingCatcher:
    def __init__(self, app: RescuingApp) -> None:
        self._app = app
        self._run: TypingRun | None = None
        self._phrase: Phrase | None = None
        self._note: object = None
        self._for_putting_back: tuple[Bookmark, ...] = ()
        """These mark both ends of the rescued typing, so that the GM can undo the rescue."""

    def forget(self) -> None:
        self._run = self._phrase = None

    def watch(self, view: ShellView, key: str, at: float, press: Callable[[], None]) -> None:
        """Press a key, and take the phrase back at once if that key shows it to be prose."""
        if key not in self._rescue_keys:
            self._record(view, key, at)
        if key in self._rescue_keys or not (phrase := self._phrase):
            press()
            return
        try:
            press()
        except Refused as refusal:
            phrase.refusals += 1
            if not (self._phrase and self._is_prose(phrase)):
                raise self._with_advice(refusal, phrase) from None
        # The key may have opened another campaign, which ends the phrase.
        if self._phrase and self._is_prose(phrase):
            self._take_back_phrase(phrase)

    def watch_paste(self, view: ShellView, pasted: str, at: float) -> None:
        self._phrase = None
        if run := self._run_at(at):
            run.add(view, lambda typed: typed + strip_controls(pasted))

    def take_back(self) -> None:
        """Undo all that the last run of keys did, and open its text as a note."""
        run = self._run
        if self._note_is_open or (run and run.is_a_note):
            raise Refused(_("That is a note already."))
        if not run or not run.text.strip():
            raise Refused(_("There is no typing to take back."))
        self._rescue(run.start, run.text.strip())
        self.forget()

    @property
    def is_mid_word(self) -> bool:
        """Return whether the current key follows letters that were probably not commands."""
        phrase = self._phrase
        return bool(
            phrase and phrase.text[-2:-1].isalpha() and (phrase.refusals or " " in phrase.text)
        )

    @property
    def _note_is_open(self) -> bool:
        return self._note in self._app.screen_stack

    @property
    def _rescue_keys(self) -> tuple[str, ...]:
        return self._app.keymap.keys("everywhere", "that_was_a_note")

    def _run_at(self, at: float, is_ending: bool = False) -> TypingRun | None:
        """Return the run that a key or a paste at this time belongs to, starting one if needed."""
        run = self._run
        is_late = not run or at - run.last_key_at >= PAUSE
        is_over = run and (run.has_ended or (run.is_a_note and not self._note_is_open))
        if (is_late or is_over) and not is_ending:
            self.forget()
            if self._app.playing:
                self._run = TypingRun(self._app.bookmark(), at, is_a_note=self._note_is_open)
                self._keep_bookmarks()
        elif run and not is_late:
            run.last_key_at = at
        return self._run

    def _keep_bookmarks(self) -> None:
        self._for_putting_back = self._for_putting_back if self._note_is_open else ()
        starts = (each.start for each in (self._run, self._phrase) if each)
        self._app.keep_bookmarks(*starts, *self._for_putting_back)

    def _record(self, view: ShellView, key: str, at: float) -> None:
        previous_run = self._run
        if not (run := self._run_at(at, key in ENDINGS)):
            return
        run.add(view, lambda typed: with_key(typed, key))
        run.has_ended |= key == "enter"
        if not is_text(key) and key != "backspace":
            self._phrase = None
        elif not self._phrase and not view.is_writing and self._app.playing:
            key_began_the_run = run is not previous_run
            self._phrase = Phrase(run.start if key_began_the_run else self._app.bookmark())
            self._keep_bookmarks()
        if phrase := self._phrase:
            phrase.text = with_key(phrase.text, key)
            phrase.as_commands = phrase.as_commands if view.is_writing else phrase.text

    def _is_prose(self, phrase: Phrase) -> bool:
        campaign = self._app.game.campaign
        kids, people = campaign.kids.values(), campaign.people.values()
        full_names = chain((kid.name for kid in kids), (person.name for person in people))
        names = (name.partition(" ")[0] for name in full_names)
        return is_prose(phrase.text, phrase.as_commands, phrase.refusals, names)

    def _with_advice(self, refusal: Refused, phrase: Phrase) -> Refused:
        if sum(map(str.isalpha, phrase.text)) < 4:
            return refusal
        advice = _("If that was a note, press {key}.", key=shown(self._rescue_keys[0]))
        return Refused(f"{refusal} {advice}")

    def _take_back_phrase(self, phrase: Phrase) -> None:
        self._rescue(phrase.start, phrase.text)
        self._phrase = None
        if self._run and self._run.start is phrase.start:
            self._run.is_a_note = True

    def _rescue(self, start: Bookmark, words: str) -> None:
        app, end = self._app, self._app.bookmark()

        def put_back() -> None:
            end.go_back()
            # Restore the run, so that it can be rescued again if putting it back was a slip.
            self._run, self._phrase = TypingRun(start, 0, words, has_ended=True), None

        self._for_putting_back = start, end
        app.keep_bookmarks(start, end, *([self._run.start] if self._run else []))
        changes = start.changes()
        start.go_back()
        self._note = app.show_rescued_note(words, changes, put_back)
