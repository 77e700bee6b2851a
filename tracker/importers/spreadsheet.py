"""The kids in a CSV or TSV file or a Markdown table, and remarks on how they were read."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from tracker.campaign.events import limits
from tracker.campaign.events.records import Sheet
from tracker.campaign.model import sheets
from tracker.errors import BadField, Refused
from tracker.importers.growing_texts import with_extras
from tracker.importers.layout import SheetLayout, fields_in, layouts
from tracker.locale import _
from tracker.locale.formats import listed
from tracker.rules.traits import Attribute, Skill
from tracker.storage.decoding import decode
from tracker.storage.files import MEGABYTE, read_bounded
from tracker.text.strings import one_line

MAX_BYTES = 2 * MEGABYTE
_SCORES = {*Attribute, *Skill}
_NUMBERS = {"age", *_SCORES}
_DASHES = {"-", "–", "—"}
_SCORE = re.compile(r"[0-5]([.,]0*)?")
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_JSON = re.compile(r'\s*(\[\s*)*\{\s*"')


@dataclass(frozen=True)
class KidRow:
    """One kid's filled-in cells."""

    fields: dict[str, str]
    extras: dict[str, str]
    """These are the cells that no field takes, keyed by header."""

    def sheet(self) -> Sheet:
        notes = with_extras(self.fields.get("notes", ""), self.extras)
        return sheets.from_fields(self.fields | {"notes": notes})


@dataclass
class ParsedSheet:
    kids: list[KidRow] = field(default_factory=list)
    """Every row here makes a valid sheet."""
    remarks: list[str] = field(default_factory=list)


def read_sheet(path: Path) -> ParsedSheet:
    data = read_bounded(path, MAX_BYTES)
    try:
        if data.startswith(_WORKBOOKS):
            raise Refused(_("This is a workbook. Save the sheet as CSV, and import that."))
        text, warning = decode(data)
        found = _read(text, prose=path.suffix.lower() in (".md", ".markdown"))
    except Refused as refusal:
        raise Refused(f"{path.name}: {refusal}") from None
    if warning:
        found.remarks.insert(0, f"{path.name}: {warning}")
    return found


def _read(text: str, prose: bool) -> ParsedSheet:
    if _JSON.match(text):
        raise Refused(_("This is JSON, which is not read. Save the kids as CSV, and import that."))
    best, *others = layouts(text, prose)
    found = _parse_kids(best)
    unread = {each.grid.first_row for each in others if each.grid.in_markdown}
    for row in sorted(unread - {best.grid.first_row}):
        found.remarks.append(_("Left out, as a second table: row {row}.", row=row))
    return found


def _quoted(texts: Iterable[str]) -> str:
    return listed(_("“{words}”", words=one_line(text)[:40]) for text in texts)


def _parse_kids(layout: SheetLayout) -> ParsedSheet:
    if row := layout.grid.unclosed_quote:
        raise Refused(_("Row {row} has a quote that is never closed.", row=row))
    header = layout.records[layout.header]
    _require_distinct(layout, header)
    found = ParsedSheet()
    for index, record in enumerate(layout.records[layout.header + 1 :], layout.header + 1):
        if not any(map(_says_something, record)) or fields_in(record) == layout.fields:
            continue
        if len(found.kids) == limits.KIDS:
            raise Refused(_("A party holds at most {most} kids.", most=limits.KIDS))
        if not layout.across and any(record[len(header) :]):
            place = layout.place(index, len(record) - 1)
            raise Refused(_("{place}: there are more cells than headers.", place=place))
        _read_kid(layout, index, found)
    if not found.kids:
        raise Refused(_("There is a header, but no kid."))
    extras = {
        name: [kid.extras[name] for kid in found.kids if name in kid.extras]
        for name in dict.fromkeys(name for kid in found.kids for name in kid.extras)
    }
    _require_known_scores(layout, extras)
    if extras:
        names = _quoted(name or texts[0] for name, texts in extras.items())
        found.remarks.append(
            _("Kept in the notes, as no sheet has such a field: {names}.", names=names)
        )
    return found


def _says_something(cell: str) -> bool:
    """Return whether the cell is neither blank nor a line ruled across the table."""
    return bool(cell.strip("-–—_=:+ "))


def _require_known_scores(layout: SheetLayout, extras: dict[str, list[str]]) -> None:
    """Refuse scores under unknown headers if they may be the missing attributes.

    Otherwise the kids would get the default scores in their place.
    """
    scores = [name for name, texts in extras.items() if name and all(map(_SCORE.fullmatch, texts))]
    missing = len(set(Attribute) - layout.known)
    # Where no score is known, one column of numbers may be anything, but two look like scores.
    fewest_to_refuse = missing if layout.known & _SCORES else 2
    if missing and len(scores) >= fewest_to_refuse:
        raise Refused(
            _(
                "There are scores under headers that are not known: {names}. "
                "“tracker party CAMPAIGN --csv” writes a template.",
                names=_quoted(extras),
            )
        )


def _require_distinct(layout: SheetLayout, header: list[str]) -> None:
    seen: dict[str, int] = {}
    for column, field_name in layout.fields.items():
        if (first := seen.setdefault(field_name, column)) != column:
            raise Refused(
                _(
                    "{place}: “{header}” means the same as “{other}”. Keep only one.",
                    place=layout.place(layout.header, column),
                    header=one_line(header[column]),
                    other=one_line(header[first]),
                )
            )


def _row(layout: SheetLayout, record: list[str]) -> KidRow:
    row = KidRow({}, {})
    for column, (header, text) in enumerate(
        zip(layout.records[layout.header], record, strict=False)
    ):
        field_name = layout.fields.get(column)
        if not text or (text in _DASHES and (not field_name or field_name in _NUMBERS)):
            continue
        if field_name:
            row.fields[field_name] = text
        else:
            header, text = one_line(header).rstrip(": "), one_line(text).strip()
            row.extras[header] = f"{row.extras[header]}, {text}" if header in row.extras else text
    return row


def _read_kid(layout: SheetLayout, index: int, found: ParsedSheet) -> None:
    record = layout.records[index]
    row = _row(layout, record)
    fields = row.fields
    first = next(column for column, text in enumerate(record) if text)
    try:
        name = row.sheet().name if fields else ""
    except BadField as bad:
        column = next(
            (column for column, field_name in layout.fields.items() if field_name == bad.field),
            first,
        )
        raise Refused(f"{layout.place(index, column)}: {bad}") from None
    lacks_the_numbers = len(fields) == 1 and _NUMBERS & layout.known
    if not any(map(str.isalnum, name)) or (lacks_the_numbers and _is_remark(name)):
        place = layout.place(index, first)
        found.remarks.append(_("Left out, as a remark: {place}.", place=place))
        return
    found.kids.append(row)


def _is_remark(text: str) -> bool:
    """Return whether a lone cell is a remark, such as `Updated: 3 May`, and not a kid's name."""
    return ":" in text or not text[0].isalnum() or len(text.split()) > 4
