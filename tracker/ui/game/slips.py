"""“That was a note”: taking back a sentence that was typed where letters are commands."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Protocol

from tracker.campaign.game import Game
from tracker.errors import Refused
from tracker.locale import _
from tracker.ui.kit.keymap import Keymap, shown
from tracker.ui.kit.shell import Bookmark, ShellView
from tracker.ui.kit.typing_runs import ENDINGS, PAUSE, is_prose, is_text, with_key


class RescuingApp(Protocol):
    game: Game
    keymap: Keymap

    @property
    def playing(self) -> bool: ...
    @property
    def screen_stack(self) -> Sequence[object]: ...
    def bookmark(self) -> Bookmark: ...
    def keep_bookmarks(self, *bookmarks: Bookmark) -> None: ...
    def show_rescued_note(self, words: str) -> object: ...


@dataclass
class TypingRun:
    """Keys with no pause between them."""

    start: Bookmark
    last_key_at: float
    text: str = ""
    is_a_note: bool = False
    """Whether it was typed into a rescued note, and so has nothing to take back."""


@dataclass
class Phrase:
    """The end of a run, since its latest Enter, Tab or arrow. It may turn out to be a sentence."""

    start: Bookmark
    text: str = ""
    as_commands: str = ""
    refusals: int = 0


class SlipCatcher:
    def __init__(self, app: RescuingApp) -> None:
        self._app = app
        self._run: TypingRun | None = None
        self._phrase: Phrase | None = None
        self._note: object = None

    def forget(self) -> None:
        self._run = self._phrase = None

    def watch(self, view: ShellView, key: str, at: float, press: Callable[[], None]) -> None:
        """Press a key, and take the phrase back at once if that key shows it to be prose."""
        if key not in self._keys:
            self._record(view, key, at)
        if key in self._keys or not (phrase := self._phrase):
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

    def take_back(self) -> None:
        """The whole of the last run."""
        run = self._run
        if self._note_is_open or (run and run.is_a_note):
            raise Refused(_("That is a note already."))
        if not run or not run.text.strip():
            raise Refused(_("There is no typing to take back."))
        run.start.go_back()
        self.forget()
        self._note = self._app.show_rescued_note(run.text.strip())

    @property
    def is_mid_word(self) -> bool:
        """Whether the key being answered follows letters that were hardly meant as commands."""
        phrase = self._phrase
        return bool(
            phrase and phrase.text[-2:-1].isalpha() and (phrase.refusals or " " in phrase.text)
        )

    @property
    def _note_is_open(self) -> bool:
        return self._note in self._app.screen_stack

    @property
    def _keys(self) -> tuple[str, ...]:
        return self._app.keymap.keys("everywhere", "that_was_a_note")

    def _record(self, view: ShellView, key: str, at: float) -> None:
        app = self._app
        late = not self._run or at - self._run.last_key_at >= PAUSE
        after_a_note = self._run and self._run.is_a_note and not self._note_is_open
        if begins := bool(late or after_a_note) and key not in ENDINGS:
            self.forget()
            if app.playing:
                self._run = TypingRun(app.bookmark(), at, is_a_note=self._note_is_open)
                app.keep_bookmarks(self._run.start)
        if not (run := self._run):
            return
        run.text = with_key(run.text, key)
        if not late:
            run.last_key_at = at
        if not is_text(key) and key != "backspace":
            self._phrase = None
        elif not self._phrase and not view.is_writing and app.playing:
            self._phrase = Phrase(run.start if begins else app.bookmark())
            app.keep_bookmarks(run.start, self._phrase.start)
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
        advice = _("If that was a note, press {key}.", key=shown(self._keys[0]))
        return Refused(f"{refusal} {advice}")

    def _take_back_phrase(self, phrase: Phrase) -> None:
        phrase.start.go_back()
        self._phrase = None
        if self._run and self._run.start is phrase.start:
            self._run.is_a_note = True
        self._note = self._app.show_rescued_note(phrase.text)
