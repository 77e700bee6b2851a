"""Writing a note in the log, as play goes on."""

from tracker.campaign.actions import sessions
from tracker.locale import _
from tracker.ui.game.views import GameView
from tracker.ui.kit.form import ask_prose


def write_note(view: GameView, private: bool = False) -> None:
    title = _("Write a private note") if private else _("Write a note")
    view.open(ask_prose(title, _("Note"), view.deferred(sessions.note, private=private)))
