"""The table's party: every kid's States, penalty and holdings at a glance."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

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
from tracker.strings import shortened
from tracker.ui.game.views import GameView
from tracker.ui.kit.lines import Lines
from tracker.ui.kit.rows import MARGIN, Rows
from tracker.ui.kit.text import KEY, MUTED, cell, clickable, joined, text

_NUMBER, _DICE, _LEAST_NAME, _LEAST_TAGS = 2, 8, 4, 10
_GAP = "  "
_RULE = ("│ ", "$frame")
_OTHER_LINES = 14
"""Of the screen: the title, this panel's frame, the lower panels, the status and the keys."""
_SPARE_FOR_AN_ITEM = 2


Styled = tuple[str, str]


class HoldingTag(NamedTuple):
    words: str
    style: str
    keys: tuple[str, ...] = ()
    """Those that a click on it presses."""


@dataclass(frozen=True)
class Columns:
    name: int
    states: tuple[str, ...]
    tags: int


@dataclass(frozen=True)
class KidRowState:
    """All that one kid's row shows, so that a row which has not changed is not drawn again."""

    number: str
    name: Styled
    marked: frozenset[Condition]
    dice: Styled
    tags: tuple[HoldingTag, ...]
    items: tuple[HoldingTag, ...]
    """The best first."""
    clicks: tuple[tuple[str, ...], ...]
    """For each mild State, the keys that a click on it presses."""


class PartyPanel(Vertical):
    def __init__(self, view: GameView) -> None:
        super().__init__(id="kids", classes="panel")
        self._view, self._framed = view, ("", "")
        self.rows = Rows(self._draw_kid, spare=_OTHER_LINES)

    def compose(self) -> ComposeResult:
        yield Lines(self._draw_header)
        yield self.rows

    def frame(self, title: str, subtitle: str) -> None:
        if (title, subtitle) != self._framed:
            self._framed = title, subtitle
            self.border_title, self.border_subtitle = Content(title), Content(subtitle)

    def _columns(self, width: int) -> Columns:
        longest = max(cell_len(kid.name) for kid in self.rows.items)
        return _fit(width, longest, tuple(map(term, MILD)))

    def _draw_header(self, width: int) -> list[Content]:
        if not self.rows.items:
            return []
        columns = self._columns(width - MARGIN)
        states = (
            clickable(
                text((self._view.key_for(f"mark_{each}")[:1], KEY), (f" {label} ", f"${each}")),
                self._keys(f"mark_{each}")[0],
            )
            for each, label in zip(MILD, columns.states, strict=True)
        )
        lead = " " * (MARGIN + _NUMBER + columns.name + 1)
        return [
            text(lead, *states, cell((_("Dice"), MUTED), _DICE - 2), _RULE, (_("Holds"), MUTED))
        ]

    def _draw_kid(self, kid: Kid, width: int) -> list[Content]:
        spare = self.app.size.height - _OTHER_LINES - 2 * len(self.rows.items)
        row = self._glance(kid)
        # A second line is taken from the scene, so only what matters most earns one.
        worth_a_line = len(row.tags) + (spare >= _SPARE_FOR_AN_ITEM) if spare >= 0 else 0
        return _row(row, self._columns(width), worth_a_line)

    def _keys(self, command: str) -> tuple[str, ...]:
        return self._view.tracker.keymap.keys("table", command)

    def _clicks(self, kid: Kid, command: str) -> tuple[str, ...]:
        """The keys that select a kid and give this command, if that kid has a key."""
        place = self.rows.items.index(kid)
        select = self._keys("select")[place : place + 1]
        return select and (*select, self._keys(command)[0])

    def _glance(self, kid: Kid) -> KidRowState:
        holdings = self._clicks(kid, "holdings")
        toggles = (f"{'clear' if each in kid.conditions else 'mark'}_{each}" for each in MILD)
        luck = HoldingTag(_("Luck {n}", n=kid.luck), MUTED, holdings)
        lucky = [luck] if has_luck(self._view.campaign, kid) else []
        items = [
            HoldingTag(f"{it.name} +{it.bonus}", MUTED, holdings) for it in kid.sheet.best_items
        ]
        penalty = signed(kid.penalty) if kid.penalty else ""
        return KidRowState(
            number=str(self.rows.items.index(kid) + 1) if holdings else "",
            name=(kid.name, MUTED if kid.absent else "bold"),
            marked=kid.conditions,
            dice=("✗", "bold $broken") if kid.broken else (penalty, ""),
            tags=(*self._tags(kid), *lucky),
            items=tuple(items),
            clicks=tuple(self._clicks(kid, each) for each in toggles),
        )

    def _tags(self, kid: Kid) -> Iterator[HoldingTag]:
        campaign = self._view.campaign
        if kid.broken:
            yield HoldingTag(term(Condition.BROKEN).upper(), "bold $broken")
        if campaign.roll_of(kid.id) and self.app.screen is self._view:
            yield HoldingTag(_("ROLLING"), KEY, self._clicks(kid, "roll"))
        if kid.absent:
            yield HoldingTag(_("absent"), MUTED)
        elif len(campaign.open_scenes) > 1 and kid not in campaign.cast(campaign.scene):
            yield HoldingTag(_("elsewhere"), MUTED)
        for held in phrases.merged(campaign.held_by(kid.id)):
            yield HoldingTag(phrases.holding_tag(held), "$primary", self._clicks(kid, "holdings"))


def _fit(width: int, longest_name: int, states: tuple[str, ...]) -> Columns:
    """Long names give way to the States and to what the kids hold."""
    free = width - _NUMBER - 1 - sum(len(label) + 3 for label in states) - _DICE
    name = min(longest_name, max(_LEAST_NAME, free - max(_LEAST_TAGS, free // 2)))
    return Columns(name, states, free - name)


def _fitting(tags: Sequence[HoldingTag], width: int) -> int:
    """How many of these fit on a line."""
    return sum(
        cell_len(_GAP.join(tag.words for tag in tags[:count])) <= width
        for count in range(1, len(tags) + 1)
    )


def _more(count: int) -> str:
    return " " + _("…{n} more", n=count)


def _whole(tags: Sequence[HoldingTag], width: int) -> int:
    """How many fit beside the count of those that do not."""
    if _fitting(tags, width) == len(tags):
        return len(tags)
    return _fitting(tags, width - len(_more(len(tags) - 1)))


def _line(tags: Sequence[HoldingTag], width: int) -> Content:
    count = max(1, _whole(tags, width))
    rest = tags[count:]
    shown = joined(_GAP, map(_drawn, tags[:count]))
    wordy = shown.cell_length + len(_more(len(rest))) <= width
    counted = _more(len(rest)) if wordy else f" …{len(rest)}"
    more = clickable((counted, KEY), *rest[-1].keys) if rest else text()
    return text(_cut_before_its_number(shown, max(0, width - more.cell_length)), more)


def _cut_before_its_number(tag: Content, width: int) -> Content:
    number = re.search(r"( \+?\d+)?$", tag.plain)
    assert number
    name, rest = tag[: number.start()], tag[number.start() :]
    return text(name.truncate(max(0, width - len(rest)), ellipsis=True), rest)


def _drawn(tag: HoldingTag) -> Content:
    words = (tag.words, tag.style)
    return clickable(words, *tag.keys) if tag.keys else text(words)


@lru_cache(maxsize=128)
def _row(kid: KidRowState, columns: Columns, worth_a_line: int) -> list[Content]:
    boxes = []
    for condition, label, keys in zip(MILD, columns.states, kid.clicks, strict=True):
        mark, style = ("■", f"${condition}") if condition in kid.marked else ("·", MUTED)
        boxes.append(clickable((mark.center(len(label) + 3), style), *keys))
    dice = (kid.dice[0].center(_DICE - 3), kid.dice[1])
    row = text(
        cell((kid.number, KEY), _NUMBER),
        cell((shortened(kid.name[0], columns.name), kid.name[1]), columns.name),
        " ",
        *boxes,
        dice,
        " ",
        _RULE,
    )
    tags = (*kid.tags, *kid.items)
    if not kid.tags or _whole(tags, columns.tags) >= min(worth_a_line, len(tags)):
        return [text(row, _line(tags, columns.tags))]
    first, width = _fitting(tags[:-1], columns.tags), row.cell_length + columns.tags
    rest = _line(tags[first:], width - _NUMBER - columns.name - 1)
    if rest.cell_length <= columns.tags:
        rest = text(_RULE, cell(rest, columns.tags))
    indent = " " * (width - rest.cell_length)
    return [text(row, _line(tags[:first], columns.tags)), text(indent, rest)]
