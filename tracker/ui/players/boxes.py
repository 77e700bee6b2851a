"""Blocks of lines, put together into a screen that nobody can scroll."""

from collections.abc import Iterable, Sequence
from itertools import zip_longest
from typing import NamedTuple

from textual.content import Content

from tracker.locale import _
from tracker.ui.kit.text import BLANK, MUTED, Piece, cell, joined, text, wrapped

TextBlock = list[Content]

FRAME = 4
"""The columns that a frame takes, with its padding."""


class Scale(NamedTuple):
    """How large things are drawn. At 0 they are plain text."""

    dice: int
    letters: int


SCALES = tuple(map(Scale._make, ((4, 2), (3, 2), (3, 1), (2, 1), (1, 1), (1, 0), (0, 0))))


def first_to_fit(blocks: Iterable[TextBlock], height: int) -> TextBlock:
    """Of the same thing drawn ever smaller. Where none fits, the last."""
    block: TextBlock = []
    for block in blocks:
        if len(block) <= height:
            break
    return block


def centred(block: Iterable[Content], width: int) -> TextBlock:
    return [text(" " * ((width - line.cell_length) // 2), line) for line in block]


def centred_text(piece: Piece, width: int) -> TextBlock:
    """Wrapped and centred."""
    return centred((line.rstrip() for line in wrapped(piece, width)), width) if text(piece) else []


def as_column(block: Sequence[Content], width: int) -> TextBlock:
    """Centred as a whole, with its left edge straight."""
    margin = " " * ((width - max((line.cell_length for line in block), default=0)) // 2)
    return [text(margin, line) for line in block]


def spaced(*blocks: TextBlock) -> TextBlock:
    """With a blank line between those that are not empty."""
    return [line for block in blocks if block for line in (BLANK, *block)][1:]


def centred_vertically(block: TextBlock, height: int) -> TextBlock:
    return [BLANK] * ((height - len(block)) // 2) + block


def cut(block: TextBlock, height: int) -> TextBlock:
    return block if len(block) <= height else [*block[: height - 1], text(("…", MUTED))][:height]


def as_many_as_fit(items: Iterable[TextBlock], count: int, height: int) -> TextBlock:
    """Whole items, and how many of the `count` are left over. Only the first may be cut."""
    shown: TextBlock = []
    for place, item in enumerate(items):
        room = height - len(shown) - (place + 1 < count)
        if len(item) > room and (shown or room < 1):
            return [*shown, text((_("and {n} more", n=count - place), MUTED))]
        shown += cut(item, room)
    return shown


def side_by_side(blocks: Sequence[TextBlock]) -> TextBlock:
    return [joined("", row) for row in zip_longest(*blocks, fillvalue=BLANK)]


def framed(
    block: TextBlock, width: int, height: int, title: Piece, style: str = "$frame", foot: str = ""
) -> TextBlock:
    def edge(left: str, label: Piece, right: str) -> Content:
        words = (
            text(" ", text(label).truncate(width - 5, ellipsis=True), " ") if text(label) else BLANK
        )
        rule = "─" * (width - 3 - words.cell_length)
        return text((f"{left}─", style), words, (f"{rule}{right}", style))

    inside = [*cut(block, height - 2)]
    inside += [BLANK] * (height - 2 - len(inside))
    return [
        edge("╭", title, "╮"),
        *(text(("│ ", style), cell(line, width - FRAME), (" │", style)) for line in inside),
        edge("╰", (foot, MUTED), "╯"),
    ]
