"""The form for a kid's visit to their Anchor, which heals their States."""

from tracker.campaign.actions import health
from tracker.campaign.model.state import Kid
from tracker.errors import Refused
from tracker.locale import _
from tracker.reports.wording import phrases
from tracker.ui.game.marks import state
from tracker.ui.game.views import GameView
from tracker.ui.kit.audience import Audience
from tracker.ui.kit.fields import TextField
from tracker.ui.kit.form import Form
from tracker.ui.kit.text import MUTED, joined, text


def visit_anchor(view: GameView, kid: Kid) -> None:
    def visit(story: str) -> Refused | None:
        try:
            view.carry_out(health.visit_anchor, kid.id, story)
        except Refused as refusal:
            # With nothing typed to lose, the form closes, so that the next keys reach the table.
            if story:
                raise
            return refusal
        return None

    def report(refusal: Refused | None) -> None:
        if refusal:
            raise refusal

    if kid.marked:
        intro = text((f"{_('Recovers from')}: ", MUTED), joined(", ", map(state, kid.marked)))
    else:
        intro = text((_("{name} has no State to recover from.", name=kid.name), MUTED))
    title = _(
        "{name} turns to {anchor}",
        name=kid.name,
        anchor=phrases.anchor(view.shown_campaign.kids[kid.id].sheet.anchor),
    )
    fields = {
        "story": (_("Story"), TextField(placeholder=_("optional"), audience=Audience.PLAYERS))
    }
    view.open(Form(title, fields, visit, report, [intro]))
