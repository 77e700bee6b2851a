"""Letters and dice that read across a room, drawn in half blocks: two square dots to a cell."""

import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from itertools import zip_longest

from textual.content import Content

from tracker.rules.dice import SUCCESS
from tracker.ui.kit.text import BLANK, MUTED, joined, text

Dots = list[str]
"""Rows, in which `#` is ink."""

_FONT = (
    (
        "ABCDEFGHIJKLM",
        """
        .##. ###. .### ###. ### ### .### #..# # ..# #..# #.. #...#
        #..# #..# #... #..# #.. #.. #... #..# # ..# #.#. #.. ##.##
        #### ###. #... #..# ##. ##. #.## #### # ..# ##.. #.. #.#.#
        #..# #..# #... #..# #.. #.. #..# #..# # #.# #.#. #.. #...#
        #..# ###. .### ###. ### #.. .### #..# # .#. #..# ### #...#
        """,
    ),
    (
        "NOPQRSTUVWXYZ",
        """
        #..# .##. ###. .##. ###. .### ### #..# #...# #...# #.# #.# ####
        ##.# #..# #..# #..# #..# #... .#. #..# #...# #...# #.# #.# ...#
        #.## #..# ###. #..# ###. .##. .#. #..# .#.#. #.#.# .#. .#. .##.
        #..# #..# #... #.#. #.#. ...# .#. #..# .#.#. ##.## #.# .#. #...
        #..# .##. #... .#.# #..# ###. .#. .##. ..#.. #...# #.# .#. ####
        """,
    ),
    (
        "0123456789/+-",
        """
        ### .#. ### ### #.# ### ### ### ### ### ..# ... ...
        #.# ##. ..# ..# #.# #.. #.. ..# #.# #.# ..# .#. ...
        #.# .#. ### .## ### ### ### .#. ### ### .#. ### ###
        #.# .#. #.. ..# ..# ..# #.# .#. #.# ..# #.. .#. ...
        ### ### ### ### ..# ### ### .#. ### ### #.. ... ...
        """,
    ),
    (
        " .,:;!¡?¿'\"()",
        """
        .. . .. . .. # # ##. .#. # #.# .# #.
        .. . .. # .# # . ..# ... # #.# #. .#
        .. . .. . .. # # .#. .#. . ... #. .#
        .. . .# # .# . # ... #.. . ... #. .#
        .. # #. . #. # # .#. .## . ... .# #.
        """,
    ),
)
_GLYPHS = {
    letter: list(glyph)
    for letters, rows in _FONT
    for letter, *glyph in zip(letters, *map(str.split, rows.strip().splitlines()), strict=True)
}
_ACCENTS = {
    "": "",
    "\u0301": ".##",
    "\u0300": "##.",
    "\u0303": "####",
    "\u0308": "#..#",
    "\u030a": ".#.",
}
_ALIKE = str.maketrans("“”«»’–—−", '""""\'---')
_BLOCKS = {(False, False): " ", (True, False): "▀", (False, True): "▄", (True, True): "█"}

# Where a face has its pips, on a grid of three by three.
_PIPS = {0: "", 1: "4", 2: "26", 3: "246", 4: "0268", 5: "02468", 6: "023568"}
_DIE_SIZES = {1: (1, 1, 1), 2: (2, 1, 2), 3: (3, 2, 2), 4: (4, 2, 3)}
"""In dots: a pip, the gap between two, and the margin."""


def _in_blocks(dots: Dots) -> list[str]:
    return [
        "".join(_BLOCKS[above == "#", below == "#"] for above, below in zip_longest(top, bottom))
        for top, bottom in zip_longest(dots[::2], dots[1::2], fillvalue="")
    ]


def _glyph(letter: str) -> Dots | None:
    """Eight rows: the accent and a gap, the letter, and a gap."""
    decomposed = unicodedata.normalize("NFD", letter)
    if decomposed[0] not in _GLYPHS or decomposed[1:] not in _ACCENTS:
        return None
    rows = _GLYPHS[decomposed[0]]
    width = len(rows[0])
    return [row.ljust(width) for row in (_ACCENTS[decomposed[1:]][-width:], "", *rows, "")]


def _spelled(words: str, scale: int) -> Dots:
    glyphs = [_glyph(letter) or [] for letter in words]
    rows = (" ".join(row) for row in zip(*glyphs, strict=True))
    return ["".join(dot * scale for dot in row) for row in rows for _time in range(scale)]


@lru_cache(maxsize=64)
def letters(words: str, width: int, scale: int, style: str, most: int = 2) -> list[Content]:
    """In capitals, at this scale or a smaller. Empty if none fits, or the font lacks a letter."""
    spelled = unicodedata.normalize("NFKC", words).upper().translate(_ALIKE).split()
    if not scale or len(words) > width * most or not all(map(_glyph, "".join(spelled))):
        return []
    lines: list[str] = []
    for word in spelled:
        if lines and len(_spelled(f"{lines[-1]} {word}", scale)[0]) <= width:
            lines[-1] += f" {word}"
        elif len(lines) < most and len(_spelled(word, scale)[0]) <= width:
            lines.append(word)
        else:
            return letters(words, width, scale - 1, style, most)
    return [text((row, style)) for line in lines for row in _in_blocks(_spelled(line, scale))]


@lru_cache(maxsize=32)
def _die(face: int, size: int) -> list[Content]:
    pip, gap, margin = _DIE_SIZES[size]
    side = 3 * pip + 2 * gap + 2 * margin
    holes = {(x, y) for x in (0, side - 1) for y in (0, side - 1) if size > 1}
    for place in map(int, _PIPS[face]):
        left, top = (margin + each * (pip + gap) for each in (place % 3, place // 3))
        holes |= {(left + x, top + y) for x in range(pip) for y in range(pip)}
    dots = ["".join(" " if (x, y) in holes else "#" for x in range(side)) for y in range(side)]
    return [text((row, "$accent" if face == SUCCESS else MUTED)) for row in _in_blocks(dots)]


def dice(faces: Sequence[int], width: int, size: int) -> list[Content]:
    """In rows of even length. A face of 0 is a die of which only this is known: it is no six."""
    gap = " " * ((size + 2) // 2)
    most = max(1, (width + len(gap)) // (_die(0, size)[0].cell_length + len(gap)))
    per_row = -(-len(faces) // -(-len(faces) // most)) if faces else 1
    lines: list[Content] = []
    for start in range(0, len(faces), per_row):
        drawn = (_die(face, size) for face in faces[start : start + per_row])
        if lines and size > 1:
            lines.append(BLANK)
        lines += (joined(gap, row) for row in zip(*drawn, strict=True))
    return lines
