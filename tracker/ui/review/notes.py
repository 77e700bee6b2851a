"""Writing a note in the log, as play goes on."""

from collections.abc import Callable, Sequence

from tracker.campaign.actions import sessions
from tracker.campaign.model.state import Kid, Thread
from tracker.locale import N_, _
from tracker.text.strings import first_line
from tracker.ui.game.log_lines import BULLET
from tracker.ui.game.views import GameView
from tracker.ui.kit.audience import Audience
from tracker.ui.kit.commands import Command, Context
from tracker.ui.kit.fields import TextField, yes_or_no
from tracker.ui.kit.fields_dialog import Fields
from tracker.ui.kit.form import Form, ask_prose
from tracker.ui.kit.prose_field import ProseField
from tracker.ui.kit.text import MUTED, Piece, text

_CHANGES_SHOWN, _LONGEST_CHANGE = 5, 68
_MOST_DISCARDED_UNASKED = 20
"""Discarding more characters than this needs a warning.

A quick GM types on before seeing the note open.
"""


def note_fields(words: str, private: bool) -> Fields:
    is_private = yes_or_no(private)
    note = ProseField(lambda: Audience.GM if is_private.value else Audience.PLAYERS, words)
    return {"text": (_("Note"), note), "private": (_("Private"), is_private)}


def write_note(view: GameView, private: bool = False, thread_for: Kid | None = None) -> None:
    title = _("Write a private note") if private else _("Write a note")
    title = f"{title} · {thread_for.name}" if thread_for else title
    note = note_fields("", private)
    kept_open = _("Keep it open"), yes_or_no(bool(thread_for))
    fields = {"text": note["text"], "kept_open": kept_open, "private": note["private"]}
    intro = [(_("Kept open, it comes back each session."), MUTED)]
    write = view.deferred(sessions.note, kid=thread_for.id if thread_for else None)
    view.open(Form(title, fields, write, intro=intro))


def write_for_next_time(view: GameView) -> None:
    field = ProseField(Audience.GM, sessions.next_time(view.campaign))
    write = view.deferred(sessions.write_for_next_time)
    view.open(ask_prose(_("For next time"), _("Note"), write, field))


def close_thread(view: GameView, thread: Thread) -> None:
    audience = Audience.GM if thread.private else Audience.PLAYERS
    fields = {"how": (_("How it ended"), TextField(placeholder=_("optional"), audience=audience))}
    close = view.deferred(sessions.close_thread, thread.id)
    view.open(Form(_("Close a thread"), fields, close, intro=[first_line(thread.text, 140)]))


class LooseNote(Form):
    """A note form for text that the GM typed and that has nowhere else to go."""

    def __init__(self, view: GameView, title: str, intro: Sequence[Piece], words: str) -> None:
        fields = note_fields(words, private=True)
        fields["kept_open"] = _("Keep it open"), yes_or_no(False)
        super().__init__(title, fields, view.deferred(sessions.note), intro=intro)
        # The words that it opens with are not saved anywhere yet.
        self.untouched["text"] = ""


class RescuedNote(LooseNote):
    """A note form for typing that was taken for commands, which have now been undone."""

    CONTEXT = Context(
        "rescued",
        N_("That was a note"),
        (
            Command(
                "put_back",
                "ctrl+t",
                N_("Those were commands: put back all that was taken back"),
                N_("Put it all back"),
            ),
        ),
        ("form", "everywhere"),
        spelling=True,
    )

    def __init__(
        self, view: GameView, words: str, changes: Sequence[str], put_back: Callable[[], None]
    ) -> None:
        super().__init__(view, _("That was a note"), _listed(changes), words)
        self._words, self._put_back = words, put_back

    def do_put_back(self) -> None:
        typed_since = self.values()["text"].removeprefix(self._words).strip()
        if len(typed_since) > _MOST_DISCARDED_UNASKED or self._editor_files:
            self.guard_typing(
                N_("This is not saved. {accept} saves it; the same key again discards it.")
            )
        self._put_back()
        left = _("“{keys}”, typed since, was not carried out.", keys=typed_since)
        self.shell.say(f"{_('It is all back.')} {left if typed_since else ''}")


def _listed(changes: Sequence[str]) -> list[Piece]:
    if not changes:
        return [(_("Those keys had changed nothing."), MUTED), " "]
    more = len(changes) - _CHANGES_SHOWN
    shown = changes if more < 2 else [*changes[:_CHANGES_SHOWN], _("And {n} more.", n=more)]
    lines = (text(BULLET, (first_line(each, _LONGEST_CHANGE), "$warning")) for each in shown)
    return [(_("Taken back:"), MUTED), *lines, " "]
