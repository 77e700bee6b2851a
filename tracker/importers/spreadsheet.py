"""Finding the kids in a CSV or TSV file, whether they run down the rows or across the columns."""

from dataclasses import dataclass, field
from itertools import zip_longest
from pathlib import Path

from tracker.campaign import limits, sheets
from tracker.campaign.errors import Refused
from tracker.campaign.records import USUAL_ATTRIBUTE
from tracker.importers.decoding import Grid, decode, grids
from tracker.importers.headers import field_named
from tracker.locale import _
from tracker.locale.formats import listed
from tracker.locale.terms import term
from tracker.rules.traits import Attribute, Skill
from tracker.storage.files import MEGABYTE, read_bounded

MAX_BYTES = 2 * MEGABYTE
HEADER_WITHIN = 30
"""Rows, or columns, from the start."""
_NUMBERS = {"age", *Attribute, *Skill}
_DASHES = {"-", "–", "—"}


@dataclass
class Findings:
    kids: list[dict[str, str]] = field(default_factory=list)
    """Each kid's filled-in fields, all of them valid."""
    left_out: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Layout:
    """A grid turned so that each kid is one record, and where in it the header is."""

    grid: Grid
    across: bool
    header: int
    fields: dict[int, str]

    @property
    def records(self) -> list[list[str]]:
        rows = self.grid.rows
        return _turned(rows) if self.across else rows

    def place(self, record: int, cell: int) -> str:
        row, column = (cell, record) if self.across else (record, cell)
        return _("row {row}, column {column}", row=row + 1, column=_column_letters(column))


def read_sheet(path: Path) -> Findings:
    data = read_bounded(path, MAX_BYTES)
    try:
        return _findings(_layout(decode(data)))
    except Refused as refusal:
        raise Refused(f"{path.name}: {refusal}") from None


def _turned(rows: list[list[str]]) -> list[list[str]]:
    if len(rows) * max(map(len, rows), default=0) > MAX_BYTES:
        return []
    return [list(column) for column in zip_longest(*rows, fillvalue="")]


def _column_letters(index: int) -> str:
    letter = chr(ord("A") + index % 26)
    return _column_letters(index // 26 - 1) + letter if index >= 26 else letter


def _layout(text: str) -> Layout:
    """Of every delimiter, direction and line, the one that names the most fields."""
    candidates = [
        Layout(grid, across, index, fields)
        for grid in grids(text)
        for across, records in ((False, grid.rows), (True, _turned(grid.rows)))
        for index, record in enumerate(records[:HEADER_WITHIN])
        if "name" in (fields := _header(record)).values()
    ]
    if not candidates:
        raise Refused(
            _("No header says Name or Nombre. “tracker party CAMPAIGN --csv” writes a template.")
        )
    best = max(candidates, key=lambda layout: len(set(layout.fields.values())))
    if row := best.grid.unclosed_quote:
        raise Refused(_("Row {row} has a quote that is never closed.", row=row))
    return best


def _header(record: list[str]) -> dict[int, str]:
    return {index: named for index, cell in enumerate(record) if (named := field_named(cell))}


def _findings(layout: Layout) -> Findings:
    records = layout.records
    header = records[layout.header]
    _require_distinct(layout, header)
    found = Findings()
    unused: dict[int, str] = {}
    for index, record in enumerate(records[layout.header + 1 :], layout.header + 1):
        if not any(record) or _header(record) == layout.fields:
            continue
        if len(found.kids) == limits.KIDS:
            raise Refused(_("A party holds at most {most} kids.", most=limits.KIDS))
        if not layout.across and any(record[len(header) :]):
            place = layout.place(index, len(record) - 1)
            raise Refused(_("{place}: there are more cells than headers.", place=place))
        for cell, text in enumerate(record):
            if text and cell not in layout.fields:
                unused.setdefault(cell, header[cell] or layout.place(index, cell))
        _read_kid(layout, index, record, found)
    if not found.kids:
        raise Refused(_("There is a header, but no kid."))
    if unused:
        names = listed(
            _("“{words}”", words=limits.printable(name)[:40]) for name in unused.values()
        )
        found.left_out.append(_("Left out, as no sheet has such a field: {names}.", names=names))
    return found


def _require_distinct(layout: Layout, header: list[str]) -> None:
    seen: dict[str, int] = {}
    for cell, named in layout.fields.items():
        if (first := seen.setdefault(named, cell)) != cell:
            raise Refused(
                _(
                    "{place}: “{header}” means the same as “{other}”. Keep only one.",
                    place=layout.place(layout.header, cell),
                    header=limits.printable(header[cell]),
                    other=limits.printable(header[first]),
                )
            )


def _read_kid(layout: Layout, index: int, record: list[str], found: Findings) -> None:
    cells = {named: cell for cell, named in layout.fields.items()}
    fields = {
        named: record[cell]
        for named, cell in cells.items()
        if cell < len(record)
        and record[cell]
        and not (named in _NUMBERS and record[cell] in _DASHES)
    }
    if not fields:
        return
    try:
        name = sheets.from_fields(fields).name
    except sheets.BadField as bad:
        raise Refused(f"{layout.place(index, cells[bad.field])}: {bad}") from None
    if len(fields) == 1 and _NUMBERS & cells.keys() and _is_remark(name):
        place = layout.place(index, cells["name"])
        found.left_out.append(_("Left out, as a remark: {place}.", place=place))
        return
    if missing := [attribute for attribute in Attribute if attribute not in fields]:
        found.left_out.append(
            _(
                "{name} has no score for {attributes}; a new kid gets {score}.",
                name=name,
                attributes=listed(map(term, missing)),
                score=USUAL_ATTRIBUTE,
            )
        )
    found.kids.append(fields)


def _is_remark(text: str) -> bool:
    """A lone cell under the table, such as `Updated: 3 May`, rather than a kid with no numbers."""
    return ":" in text or not text[0].isalnum() or len(text.split()) > 4
