"""A spreadsheet's bytes as rows of cells, whichever way they were saved."""

import csv
import io
import json
import re
from contextlib import suppress
from dataclasses import dataclass

from tracker.campaign.cells import unguard
from tracker.campaign.errors import Refused
from tracker.locale import _

DELIMITERS = ",;\t|"
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_SEPARATOR_HINT = re.compile(r'\A"?sep=(.)"?[^\r\n]*', re.IGNORECASE)
_INVISIBLE = re.compile("[\ufeff\u200b\x1a]")
_END = "\ufeff"


@dataclass(frozen=True)
class Grid:
    rows: list[list[str]]
    unclosed_quote: int | None
    """The row where the reading had to stop."""


def decode(data: bytes) -> str:
    if data.startswith(_WORKBOOKS):
        raise Refused(_("This is a workbook. Save the sheet as CSV, and import that."))
    # JSON's detection is by byte order mark and by zero bytes, which suits any mostly Latin text.
    encoding = json.detect_encoding(data)
    for candidate in (encoding, "cp1252") if encoding == "utf-8" else (encoding,):
        with suppress(UnicodeDecodeError):
            if "\0" not in (text := data.decode(candidate)):
                return _INVISIBLE.sub("", text)
    raise Refused(_("This is not text in UTF-8, UTF-16 or Windows-1252."))


def grids(text: str) -> list[Grid]:
    """The text read with each delimiter that it might use."""
    hint = _SEPARATOR_HINT.match(text)
    body = text[hint.end() :] if hint else text
    return [_grid(body, delimiter) for delimiter in (hint[1] if hint else DELIMITERS)]


def _grid(text: str, delimiter: str) -> Grid:
    # An unclosed quote swallows the rest of the file, and this last row with it.
    lines = io.StringIO(f"{text}\n{_END}", newline="")
    rows: list[list[str]] = []
    try:
        for row in csv.reader(lines, delimiter=delimiter, skipinitialspace=True):
            rows.append([unguard(cell.strip()) for cell in row])
    except csv.Error:
        return Grid(rows, unclosed_quote=len(rows) + 1)
    return Grid(rows[:-1], unclosed_quote=None if rows[-1] == [_END] else len(rows))
