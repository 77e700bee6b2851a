"""The screen of the Guarida, the kids' hideout: who rests now, and who has rested before."""

from collections.abc import Callable
from functools import cached_property, partial

from textual.app import ComposeResult
from textual.content import Content

from tracker.campaign.actions import health, party
from tracker.campaign.events.records import Id
from tracker.campaign.model.state import Kid
from tracker.locale import N_, _
from tracker.reports.log.lines import Line
from tracker.reports.log.log import Log
from tracker.reports.wording.names import Names
from tracker.rules.conditions import Condition
from tracker.ui.game.keys import IN_A_CAMPAIGN
from tracker.ui.game.kids_field import ALL_OR_NONE, kid_ticks
from tracker.ui.game.log_lines import draw_dated_lines
from tracker.ui.game.marks import state
from tracker.ui.game.views import FullScreenView, GameView
from tracker.ui.kit.audience import Audience
from tracker.ui.kit.commands import DIGITS, Command, Context
from tracker.ui.kit.fields import TextField
from tracker.ui.kit.fields_dialog import Fields
from tracker.ui.kit.form import Form
from tracker.ui.kit.lines import Lines
from tracker.ui.kit.prose_field import ProseField
from tracker.ui.kit.rows import Rows
from tracker.ui.kit.text import MUTED, cell, clickable, clipped, joined, text, wrapped
from tracker.ui.kit.view import restorer_of

_KEYS = Context(
    "hideout",
    N_("The Guarida"),
    (
        Command("rest", "enter", N_("Rest and recover"), N_("Rest")),
        Command("toggle", DIGITS, N_("Put that kid in or out"), N_("In or out"), numbered=True),
        Command("toggle_all", ALL_OR_NONE, N_("Put them all in or out"), N_("All")),
        Command("story", "n tab", N_("Rest, with a line of story"), N_("Rest and tell it")),
        Command("describe", "e", N_("Name and describe the Guarida"), N_("Edit")),
    ),
    IN_A_CAMPAIGN,
)


class HideoutScreen(FullScreenView):
    CONTEXT = _KEYS

    def __init__(self) -> None:
        super().__init__()
        self._place = Lines(partial(draw_hideout, self, "describe", 3), classes="panel")
        self._kids = Rows(self._draw_kid, pointer=False, spare=15, id="resting", classes="panel")
        self.rows = Rows(self._draw_visit, pointer=False, classes="panel")

    @cached_property
    def _resting(self) -> set[Id]:
        return {kid.id for kid in self.campaign.cast(self.campaign.scene)}

    def bookmark(self) -> Callable[[], None]:
        return restorer_of(self, "_resting")

    def body(self) -> ComposeResult:
        yield self._place
        yield self._kids
        yield self.rows

    def update(self) -> None:
        self._place.frame(self.shown_campaign.hideout or _("The Guarida"))
        self._kids.frame(_("Who rests"))
        self._kids.show(self.campaign.party)
        self._kids.empty = _("The party is empty.")
        self.rows.frame(_("Past recoveries"))
        self.rows.show(list(Log(self.journal).recoveries()))
        self.rows.empty = _("Nobody has rested here yet.")

    def _draw_kid(self, kid: Kid, width: int) -> list[Content]:
        number = self.campaign.party.index(kid) + 1
        ticks = kid_ticks(self.campaign.party, self._resting)
        tick = cell(ticks[number - 1], max(each.cell_length for each in ticks) + 2)
        states = joined(", ", map(state, kid.marked)) or text((_("no States"), MUTED))
        states = state(Condition.BROKEN) if kid.broken else states
        row = text(tick, (_("absent"), MUTED) if kid.absent else states)
        keys = self.tracker.keymap.keys(self.context, "toggle")[number - 1 : number]
        return [clickable(cell(row, width), *keys)]

    def _draw_visit(self, line: Line, width: int) -> list[Content]:
        return draw_dated_lines([line], Names(self.journal), width)

    def do_toggle(self, index: int) -> None:
        self._resting ^= {party.require_present(self.kid_numbered(index + 1)).id}

    def do_toggle_all(self) -> None:
        self._resting = set() if self._resting else {kid.id for kid in self.campaign.present}

    def _rest(self, story: str = "") -> None:
        self.carry_out(health.visit_hideout, self._resting, story)

    def do_rest(self) -> None:
        # Close first, so that the keys after Enter reach the table even if the rest is refused.
        self.close()
        self._rest()

    def do_story(self) -> None:
        fields = {"story": (_("Story"), TextField(audience=Audience.PLAYERS))}
        self.open(Form(_("The Guarida"), fields, self._rest, lambda _result: self.close()))

    def do_describe(self) -> None:
        describe_hideout(self)


def describe_hideout(view: GameView) -> None:
    fields: Fields = {
        "name": (_("Name"), TextField(view.campaign.hideout, audience=Audience.PLAYERS)),
        "description": (
            _("Description"),
            ProseField(Audience.PLAYERS, view.campaign.hideout_description),
        ),
    }
    view.open(Form(_("The Guarida"), fields, view.deferred(health.describe_hideout)))


def draw_hideout(view: GameView, command: str, most: int, width: int) -> list[Content]:
    """Draw the hideout's description in at most `most` lines, or else name the key of `command`."""
    invitation = _("{key} gives it a name and a description.", key=view.key_for(command))
    return clipped(
        wrapped(view.shown_campaign.hideout_description or (invitation, MUTED), width), most, width
    )
