"""A file's text as rows of cells, whichever way they were separated."""

import csv
import io
import re
from dataclasses import dataclass
from functools import cache
from itertools import groupby
from typing import TYPE_CHECKING

from tracker.campaign.cells import unguard
from tracker.campaign.limits import TEXT_LENGTH

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

DELIMITERS = ",;\t|"
_SEPARATOR_HINT = re.compile(r'\A"?sep=(.)"?[^\r\n]*', re.IGNORECASE)
_INVISIBLE = re.compile("[\ufeff\u200b\x1a]")
_TABLE_RULE = re.compile(r"(?=.*-)[-:| \t>]+")
_CELL_BORDER = re.compile(r"(?<!\\)\|")
_OUTER_BORDERS = re.compile(r"^[> \t]*\|?|(?<!\\)\|$")
_LINE_BREAK = re.compile(r"<br ?/?>", re.IGNORECASE)
_END = "\ufeff"

# A sheet's notes may be longer than the module's own limit for a cell.
csv.field_size_limit(max(csv.field_size_limit(), 2 * TEXT_LENGTH))


@dataclass(frozen=True)
class Grid:
    rows: list[list[str]]
    unclosed_quote: int | None = None
    """The row where the reading had to stop."""
    first_row: int = 1
    in_markdown: bool = False


def grids(text: str) -> list[Grid]:
    """Each Markdown table in the text, and the text read with each delimiter that it might use."""
    text = _INVISIBLE.sub("", text)
    if hint := _SEPARATOR_HINT.match(text):
        return [_grid(text[hint.end() :], hint[1])]
    tables = _markdown_tables(text)
    return tables + [_grid(text, each) for each in DELIMITERS if not (tables and each == "|")]


def _markdown_tables(text: str) -> list[Grid]:
    """Runs of lines with bars and a rule. Markdown's own parser would drop a row's extra cells."""
    tables, first_row = [], 1
    for barred, run in groupby(re.split(r"\r\n?|\n", text), key=lambda line: "|" in line):
        lines = list(run)
        if barred and any(map(_TABLE_RULE.fullmatch, lines)):
            rows = [[] if _TABLE_RULE.fullmatch(line) else _markdown_row(line) for line in lines]
            tables.append(Grid(rows, first_row=first_row, in_markdown=True))
        first_row += len(lines)
    return tables


def _markdown_row(line: str) -> list[str]:
    cells = _CELL_BORDER.split(_OUTER_BORDERS.sub("", line.rstrip()))
    return [_without_markup(_LINE_BREAK.sub("; ", cell)) for cell in cells]


@cache
def _markdown() -> "MarkdownIt":
    # Imported here to keep it out of the app's start-up.
    from markdown_it import MarkdownIt

    return MarkdownIt("commonmark", {"html": False})


def _without_markup(cell: str) -> str:
    (inline,) = _markdown().parseInline(cell)
    return "".join(token.content for token in inline.children or ()).strip()


def _grid(text: str, delimiter: str) -> Grid:
    # An unclosed quote swallows the rest of the file, and this last row with it.
    lines = io.StringIO(f"{text}\n{_END}", newline="")
    rows: list[list[str]] = []
    try:
        for row in csv.reader(lines, delimiter=delimiter, skipinitialspace=True):
            rows.append([unguard(cell.strip(), semicolons=delimiter == ";") for cell in row])
    except csv.Error:
        return Grid(rows, unclosed_quote=len(rows) + 1)
    return Grid(rows[:-1], unclosed_quote=None if rows[-1] == [_END] else len(rows))
