"""The table's party: every kid's States, penalty and holdings at a glance."""

from dataclasses import dataclass

from rich.cells import cell_len
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content

from tracker.campaign.state import Kid
from tracker.locale import _
from tracker.locale.formats import signed
from tracker.locale.terms import term
from tracker.reports import phrases
from tracker.rules.conditions import MILD, Condition
from tracker.ui.text import KEY, MUTED, Piece, cell, clickable, flowed, joined, text
from tracker.ui.view import View
from tracker.ui.widgets.lines import Lines
from tracker.ui.widgets.rows import MARGIN, Rows

_NUMBER, _DICE, _LEAST_TAGS, _SHORT_STATE = 2, 6, 14, 4
_OTHER_LINES = 14
"""Of the screen: the title, this panel's frame, the lower panels, the status and the keys."""


@dataclass(frozen=True)
class Columns:
    name: int
    states: dict[Condition, str]
    tags: int


class PartyPanel(Vertical):
    def __init__(self, view: View) -> None:
        super().__init__(id="kids", classes="panel")
        self._view = view
        self.rows = Rows(self._draw_kid, spare=_OTHER_LINES)

    def compose(self) -> ComposeResult:
        yield Lines(self._draw_header)
        yield self.rows

    def _columns(self, width: int) -> Columns:
        """States are abbreviated before names are, and names before what the kids hold."""
        longest = max(cell_len(kid.name) for kid in self.rows.items)
        for letters in (None, _SHORT_STATE):
            states = {each: term(each)[:letters] for each in MILD}
            free = width - _NUMBER - 1 - sum(len(label) + 3 for label in states.values()) - _DICE
            if free - longest >= _LEAST_TAGS:
                break
        name = max(_SHORT_STATE, min(longest, free - _LEAST_TAGS))
        return Columns(name, states, free - name)

    def _draw_header(self, width: int) -> list[Content]:
        if not self.rows.items:
            return []
        columns = self._columns(width - MARGIN)
        states = (
            text((self._view.key_for(f"mark_{each}")[:1], KEY), (f" {label} ", f"${each}"))
            for each, label in columns.states.items()
        )
        lead = " " * (MARGIN + _NUMBER + columns.name + 1)
        return [text(lead, *states, cell((_("Dice"), MUTED), _DICE), (_("Holds"), MUTED))]

    def _draw_kid(self, kid: Kid, width: int) -> list[Content]:
        columns = self._columns(width)
        place = self.rows.items.index(kid)
        select = self._view.tracker.keymap.keys("table", "select")[place : place + 1]
        dice, style = (
            ("✗", "bold $broken")
            if kid.broken
            else (signed(kid.penalty) if kid.penalty else "", "")
        )
        row = text(
            cell((str(place + 1) if select else "", KEY), _NUMBER),
            cell((kid.name, MUTED if kid.absent else "bold"), columns.name),
            " ",
            *(
                self._box(kid, each, len(label) + 3, select)
                for each, label in columns.states.items()
            ),
            (dice.center(_DICE - 1), style),
            " ",
        )
        first, *more = flowed(self._tags(kid), columns.tags) or [text()]
        roomy = 2 * len(self.rows.items) <= self.app.size.height - _OTHER_LINES
        if more and not roomy:
            return [text(row, cell(joined("  ", [first, *more]), columns.tags))]
        second = [text(" " * row.cell_length, cell(joined("  ", more), columns.tags))]
        return [text(row, first), *(second if more else ())]

    def _box(self, kid: Kid, condition: Condition, width: int, select: tuple[str, ...]) -> Content:
        marked = condition in kid.conditions
        box = ("■".center(width), f"${condition}") if marked else ("·".center(width), MUTED)
        command = f"{'clear' if marked else 'mark'}_{condition}"
        key = self._view.tracker.keymap.keys("table", command)[0]
        return clickable(box, *select, key) if select else text(box)

    def _tags(self, kid: Kid) -> list[Content]:
        campaign = self._view.campaign
        tags: list[Piece] = []
        if kid.broken:
            tags.append((term(Condition.BROKEN).upper(), "bold $broken"))
        if campaign.roll_of(kid.id) and self.app.screen is self._view:
            tags.append((_("ROLLING"), KEY))
        if kid.absent:
            tags.append((_("absent"), MUTED))
        elif len(campaign.open_scenes) > 1 and kid not in campaign.cast(campaign.scene):
            tags.append((_("elsewhere"), MUTED))
        tags += ((phrases.holding_tag(held), "$primary") for held in campaign.held_by(kid.id))
        return [text(tag) for tag in tags]
