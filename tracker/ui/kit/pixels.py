"""Pictures in any terminal, as half blocks: two pixels to a cell."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import TYPE_CHECKING

from textual.content import Content

from tracker.ui.kit.text import text

if TYPE_CHECKING:
    from PIL.Image import Image

_QUIET_ZONE = 2
_INK_ON_PAPER = "#000000 on #ffffff"
_HALVES = {(False, False): " ", (True, False): "▀", (False, True): "▄", (True, True): "█"}


def qr_code(address: str) -> list[Content]:
    """Dark on light whatever the theme, which is how cameras expect one."""
    # Imported here because most evenings need none.
    import segno

    code = segno.make(address, error="l", micro=False)
    rows = [list(map(bool, row)) for row in code.matrix_iter(border=_QUIET_ZONE)]
    pairs = zip_longest(rows[::2], rows[1::2], fillvalue=[False] * len(rows))
    lines = ("".join(map(_HALVES.__getitem__, zip(*pair, strict=True))) for pair in pairs)
    return [text((line, _INK_ON_PAPER)) for line in lines]


def blocks(picture: "Image") -> list[Content]:
    """Of an RGB picture that is small already."""
    data, width = picture.tobytes(), picture.width
    colours = [f"#{data[at : at + 3].hex()}" for at in range(0, len(data), 3)]
    rows = [colours[at : at + width] for at in range(0, len(colours), width)]
    return [_line(*pair) for pair in zip_longest(rows[::2], rows[1::2], fillvalue=rows[-1])]


def _line(above: Sequence[str], below: Sequence[str]) -> Content:
    return text(*(("▀", f"{top} on {bottom}") for top, bottom in zip(above, below, strict=True)))
