"""Writing a note in the log, as play goes on."""

from tracker.campaign.actions import sessions
from tracker.locale import _
from tracker.ui.game.views import GameView
from tracker.ui.kit.fields import yes_or_no
from tracker.ui.kit.form import Fields, Form
from tracker.ui.kit.prose_field import ProseField
from tracker.ui.kit.text import MUTED


def write_note(
    view: GameView, private: bool = False, kept_open: bool = False, opening: str = ""
) -> None:
    title = _("Write a private note") if private else _("Write a note")
    fields: Fields = {
        "text": (_("Note"), ProseField(opening)),
        "kept_open": (_("Keep it open"), yes_or_no(kept_open)),
        "private": (_("Private"), yes_or_no(private)),
    }
    who_sees_it = "" if private else _("The players will see it, unless you make it private.")
    intro = [(who_sees_it, "$warning"), (_("Kept open, it comes back each session."), MUTED)]
    view.open(Form(title, fields, view.deferred(sessions.note), intro=intro))


def loose_note(view: GameView, title: str, explanation: str, words: str) -> Form:
    """For words that the GM typed and that have nowhere else to go."""
    fields: Fields = {
        "text": (_("Note"), ProseField(words)),
        "private": (_("Private"), yes_or_no(True)),
    }
    form = Form(title, fields, view.deferred(sessions.note), intro=[(explanation, MUTED)])
    form.untouched["text"] = ""
    return form
