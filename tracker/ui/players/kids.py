"""The kids along the foot of the screen: their States, and what they hold."""

from collections import Counter
from collections.abc import Iterator
from itertools import product

from textual.content import Content

from tracker.campaign.state import Kid
from tracker.locale import _
from tracker.locale.terms import term
from tracker.reports import phrases
from tracker.strings import shortened
from tracker.ui.kit.text import MUTED, cell, flowed, text, unbroken, wrapped
from tracker.ui.players import big_type
from tracker.ui.players.board import BoardState
from tracker.ui.players.boxes import (
    FRAME,
    TextBlock,
    as_many_as_fit,
    centred,
    first_to_fit,
    framed,
    side_by_side,
)

_NARROWEST = 16
_NAME = 14
_ROOMY = 8
"""Lines, from which the names may be large."""


def draw_kids(board: BoardState, width: int, most: int) -> TextBlock:
    return first_to_fit(_ever_smaller(board, width, most), most) if board.campaign.party else []


def _ever_smaller(board: BoardState, width: int, most: int) -> Iterator[TextBlock]:
    for letters, items in product((1, 0) if most >= _ROOMY else (0,), (None, 1, 0)):
        yield _cards(board, width, letters, items)
    yield _list(board, width, most)


def _states(kid: Kid) -> list[Content]:
    if kid.absent:
        return [text((_("absent"), MUTED))]
    marked = [text((f" {term(each)} ", f"bold reverse ${each}")) for each in kid.marked]
    return marked or [text((_("no States"), "$success"))]


def _held(board: BoardState, kid: Kid) -> list[Content]:
    """Those that read alike are counted, since a long campaign hoards them."""
    tags = Counter(map(phrases.holding_tag, phrases.merged(board.campaign.held_by(kid.id))))
    return [
        text((f"★ {tag} ×{count}" if count > 1 else f"★ {tag}", "$accent"))
        for tag, count in tags.items()
    ]


def _cards(board: BoardState, width: int, letters: int, items: int | None) -> TextBlock:
    """With at most so many of each kid's best items."""
    party = board.campaign.party
    across = -(-len(party) // -(-len(party) // max(1, width // _NARROWEST)))
    inside = width // across - FRAME
    names = [big_type.letters(kid.name, inside, letters, _colour(kid), 1) for kid in party]
    cards = []
    for kid, name in zip(party, names, strict=True):
        carried = [
            text((unbroken(f"{item.name} +{item.bonus}"), MUTED))
            for item in kid.sheet.best_items[:items]
        ]
        lines = [
            *(name if all(names) else []),
            *flowed(_states(kid), inside, gap=" "),
            *flowed(_whole_words([*_held(board, kid), *carried], inside), inside),
        ]
        cards.append((kid, centred(lines, inside)))
    rows: TextBlock = []
    for start in range(0, len(cards), across):
        row = cards[start : start + across]
        height = max(len(lines) for _kid, lines in row) + 2
        rows += side_by_side(
            [
                _card(kid, lines, (width + place) // across, height)
                for place, (kid, lines) in enumerate(row)
            ]
        )
    return rows


def _whole_words(things: list[Content], width: int) -> list[Content]:
    return [line.rstrip() for thing in things for line in wrapped(thing, width)]


def _colour(kid: Kid) -> str:
    return MUTED if kid.absent else "$broken" if kid.broken else "$foreground"


def _card(kid: Kid, lines: TextBlock, width: int, height: int) -> TextBlock:
    name = (shortened(kid.name, width - 5), f"bold {_colour(kid)}")
    return framed(lines, width, height, name, "$broken" if kid.broken else "$frame")


def _list(board: BoardState, width: int, most: int) -> TextBlock:
    """A line for each kid, in two columns if need be."""
    party = board.campaign.party
    columns = 1 if len(party) <= most else 2

    def line(kid: Kid) -> Content:
        name = cell((shortened(kid.name, _NAME), f"bold {_colour(kid)}"), _NAME)
        about = text(" ").join([*_states(kid), *_held(board, kid)])
        return cell(text(" ", name, " ", about), width // columns)

    lines = as_many_as_fit(([line(kid)] for kid in party), len(party), most * columns)
    return side_by_side([lines[column::columns] for column in range(columns)])
