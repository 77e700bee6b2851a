"""The table's party: every kid's States, penalty and holdings at a glance."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from rich.cells import cell_len
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content

from tracker.campaign.pools import has_luck
from tracker.campaign.state import Kid
from tracker.locale import _
from tracker.locale.formats import shortened, signed
from tracker.locale.terms import term
from tracker.reports import phrases
from tracker.rules.conditions import MILD, Condition
from tracker.ui.game.views import GameView
from tracker.ui.kit.lines import Lines
from tracker.ui.kit.rows import MARGIN, Rows
from tracker.ui.kit.text import KEY, MUTED, cell, clickable, flowed, joined, text

_NUMBER, _DICE, _LEAST_NAME, _LEAST_TAGS, _SHORT_STATE = 2, 6, 12, 12, 4
_OTHER_LINES = 14
"""Of the screen: the title, this panel's frame, the lower panels, the status and the keys."""


Tag = tuple[str, str]


@dataclass(frozen=True)
class Columns:
    name: int
    states: tuple[str, ...]
    tags: int


@dataclass(frozen=True)
class Glance:
    """All that one kid's row shows, so that a row which has not changed is not drawn again."""

    number: str
    name: Tag
    marked: frozenset[Condition]
    dice: Tag
    tags: tuple[Tag, ...]
    belongings: tuple[Tag, ...]
    clicks: tuple[tuple[str, ...], ...]
    """For each mild State, the keys that a click on it presses."""


class PartyPanel(Vertical):
    def __init__(self, view: GameView) -> None:
        super().__init__(id="kids", classes="panel")
        self._view = view
        self.rows = Rows(self._draw_kid, spare=_OTHER_LINES)

    def compose(self) -> ComposeResult:
        yield Lines(self._draw_header)
        yield self.rows

    def _columns(self, width: int) -> Columns:
        longest = max(cell_len(kid.name) for kid in self.rows.items)
        return _fit(width, longest, tuple(map(term, MILD)))

    def _draw_header(self, width: int) -> list[Content]:
        if not self.rows.items:
            return []
        columns = self._columns(width - MARGIN)
        states = (
            text((self._view.key_for(f"mark_{each}")[:1], KEY), (f" {label} ", f"${each}"))
            for each, label in zip(MILD, columns.states, strict=True)
        )
        lead = " " * (MARGIN + _NUMBER + columns.name + 1)
        return [text(lead, *states, cell((_("Dice"), MUTED), _DICE), (_("Holds"), MUTED))]

    def _draw_kid(self, kid: Kid, width: int) -> list[Content]:
        roomy = 2 * len(self.rows.items) <= self.app.size.height - _OTHER_LINES
        return _row(self._glance(kid), self._columns(width), roomy)

    def _glance(self, kid: Kid) -> Glance:
        keys, place = self._view.tracker.keymap.keys, self.rows.items.index(kid)
        select = keys("table", "select")[place : place + 1]
        toggles = (f"{'clear' if each in kid.conditions else 'mark'}_{each}" for each in MILD)
        luck = [_("Luck {n}", n=kid.luck)] * has_luck(self._view.campaign, kid)
        items = [f"{item.name} +{item.bonus}" for item in reversed(kid.sheet.items)]
        penalty = signed(kid.penalty) if kid.penalty else ""
        return Glance(
            number=str(place + 1) if select else "",
            name=(kid.name, MUTED if kid.absent else "bold"),
            marked=kid.conditions,
            dice=("✗", "bold $broken") if kid.broken else (penalty, ""),
            tags=tuple(self._tags(kid)),
            belongings=tuple((each, MUTED) for each in (*luck, *items)),
            clicks=tuple(select and (*select, keys("table", each)[0]) for each in toggles),
        )

    def _tags(self, kid: Kid) -> Iterator[Tag]:
        campaign = self._view.campaign
        if kid.broken:
            yield term(Condition.BROKEN).upper(), "bold $broken"
        if campaign.roll_of(kid.id) and self.app.screen is self._view:
            yield _("ROLLING"), KEY
        if kid.absent:
            yield _("absent"), MUTED
        elif len(campaign.open_scenes) > 1 and kid not in campaign.cast(campaign.scene):
            yield _("elsewhere"), MUTED
        for held in phrases.merged(campaign.held_by(kid.id)):
            yield phrases.holding_tag(held), "$primary"


def _fit(width: int, longest_name: int, states: tuple[str, ...]) -> Columns:
    """Long names give way first, down to a point, and then the States' names do."""
    for letters in (None, _SHORT_STATE):
        labels = tuple(label[:letters] for label in states)
        free = width - _NUMBER - 1 - sum(len(label) + 3 for label in labels) - _DICE
        if free - _LEAST_TAGS >= min(longest_name, _LEAST_NAME):
            break
    name = min(longest_name, max(_SHORT_STATE, free - max(_LEAST_TAGS, free // 2)))
    return Columns(name, labels, free - name)


@lru_cache(maxsize=128)
def _row(kid: Glance, columns: Columns, roomy: bool) -> list[Content]:
    boxes = []
    for condition, label, keys in zip(MILD, columns.states, kid.clicks, strict=True):
        mark, style = ("■", f"${condition}") if condition in kid.marked else ("·", MUTED)
        boxes.append(clickable((mark.center(len(label) + 3), style), *keys))
    dice = (kid.dice[0].center(_DICE - 1), kid.dice[1])
    row = text(
        cell((kid.number, KEY), _NUMBER),
        cell((shortened(kid.name[0], columns.name), kid.name[1]), columns.name),
        " ",
        *boxes,
        dice,
        " ",
    )
    first, *more = flowed(map(text, kid.tags), columns.tags) or [text()]
    if not more:
        # What changes seldom is shown only as far as the line has room for it.
        shown, *left_out = flowed(map(text, (*kid.tags, *kid.belongings)), columns.tags) or [first]
        return [text(row, cell(text(shown, (" …" if left_out else "", MUTED)), columns.tags))]
    if not roomy:
        return [text(row, cell(joined("  ", kid.tags), columns.tags))]
    return [text(row, first), text(" " * row.cell_length, cell(joined("  ", more), columns.tags))]
