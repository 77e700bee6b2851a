"""Awarding experience."""

from collections.abc import Callable

from tracker.campaign.actions import sessions
from tracker.campaign.errors import Refused
from tracker.campaign.records import Id
from tracker.locale import _
from tracker.ui.game.views import GameView
from tracker.ui.kit.fields import DigitField
from tracker.ui.kit.form import Form
from tracker.ui.kit.text import MUTED


def award_experience(view: GameView) -> None:
    if not view.campaign.present:
        raise Refused(_("The party is empty."))
    ask_experience(view, view.deferred(sessions.award_experience), lambda: None)


def ask_experience(
    view: GameView, award: Callable[[dict[Id, int]], None], then: Callable[[], None]
) -> None:
    def submit(**points: str) -> None:
        award({kid: int(digit) for kid, digit in points.items()})

    party = enumerate(view.campaign.party, 1)
    fields = {kid.id: (f"{n} {kid.name}", DigitField("0")) for n, kid in party if not kid.absent}
    intro = [(_("One digit for each kid."), MUTED)]
    view.open(Form(_("Award experience"), fields, submit, lambda _result: then(), intro))
