"""The table's party: every kid's States, penalty and holdings at a glance."""

from dataclasses import dataclass

from rich.cells import cell_len
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content

from tracker.campaign.pools import has_luck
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

_NUMBER, _DICE, _LEAST_NAME, _LEAST_TAGS, _SHORT_STATE = 2, 6, 12, 12, 4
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
        """Long names give way first, down to a point, and then the States' names do."""
        longest = max(cell_len(kid.name) for kid in self.rows.items)
        for letters in (None, _SHORT_STATE):
            states = {each: term(each)[:letters] for each in MILD}
            free = width - _NUMBER - 1 - sum(len(label) + 3 for label in states.values()) - _DICE
            if free - _LEAST_TAGS >= min(longest, _LEAST_NAME):
                break
        name = min(longest, max(_SHORT_STATE, free - max(_LEAST_TAGS, free // 2)))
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
        tags = self._tags(kid)
        first, *more = flowed(tags, columns.tags) or [text()]
        if not more:
            # What changes seldom is shown only as far as the line has room for it.
            seldom = [each for each in self._belongings(kid) if each.cell_length <= columns.tags]
            return [text(row, *flowed([*tags, *seldom], columns.tags)[:1])]
        if 2 * len(self.rows.items) > self.app.size.height - _OTHER_LINES:
            return [text(row, cell(joined("  ", tags), columns.tags))]
        return [
            text(row, first),
            text(" " * row.cell_length, cell(joined("  ", more), columns.tags)),
        ]

    def _belongings(self, kid: Kid) -> list[Content]:
        luck = [_("Luck {n}", n=kid.luck)] * has_luck(self._view.campaign, kid)
        items = [f"{item.name} +{item.bonus}" for item in reversed(kid.sheet.items)]
        return [text((each, MUTED)) for each in (*luck, *items)]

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
        held = phrases.merged(campaign.held_by(kid.id))
        tags += ((phrases.holding_tag(each), "$primary") for each in held)
        return [text(tag) for tag in tags]
