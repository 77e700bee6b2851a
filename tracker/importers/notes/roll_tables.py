"""Tables of rolls, known by their headers or, in other languages, by what their columns hold."""

import re
from collections.abc import Callable, Sequence

from msgspec import Struct

from tracker.importers.notes.tables import Table, TableRow
from tracker.importers.notes.terms import read_terms
from tracker.importers.notes.vocabulary import Column, Term, spelled
from tracker.markdown.blocks import Place
from tracker.strings import search_key, words_in

_YES = ("yes", "si", "x", "true", "✓", "✔", "✅")
_NO = ("", "no", "false", "-", "–", "—")
_DIE = re.compile(r"(?i)\W*\d?[dwt]\d+\W*")
_SMALL_NUMBER = re.compile(r"\**[1-5]\**")
_SKILL_LIKE = re.compile(r"\*\*[^*\d]{1,40}\*\*.{0,40}|[^\W\d]+")
_PARTS = (Column.ACTION, Column.SKILL, Column.NEED, Column.THREAT)


class RollRow(Struct, frozen=True):
    place: Place
    action: str
    skills: str
    details: str
    notes: str


def roll_rows(table: Table) -> list[RollRow]:
    """None, if it is a table of something else."""
    parts = _parts(table)
    return [_roll(table, row, parts) for row in table.rows] if parts else []


def is_plainly_of_rolls(table: Table) -> bool:
    """Whether its headers say so, and its Conflicts hold all its other words."""
    parts = _parts(table)
    return bool(parts) and all(table.roles[n] for n in parts.values()) and not table.has_idle_header


def _roll(table: Table, row: TableRow, parts: dict[Column, int]) -> RollRow:
    action, skills, need, threat = (
        row.cells[parts[part]] if part in parts else "" for part in _PARTS
    )
    answer = search_key(threat).strip("*. ")
    details = [need, "" if answer in _NO else spelled(Term.THREAT)]
    used = [n for part, n in parts.items() if part is not Column.THREAT or answer in _YES + _NO]
    notes = table.described(row, without=used)
    action = action if words_in(action) else ""
    return RollRow(row.place, action, skills, ", ".join(filter(None, details)), notes)


def _parts(table: Table) -> dict[Column, int]:
    """The column of each part of a roll."""
    roles, columns = table.roles, table.columns
    if not table.rows or _DIE.fullmatch(table.headers[0]):
        return {}
    parts: dict[Column, int] = {part: roles.index(part) for part in _PARTS if part in roles}
    if Column.SKILL in parts and _mostly(columns[parts[Column.SKILL]], _is_throw):
        del parts[Column.SKILL]  # “Roll: 1–3”, in a table of chance
    if Column.NAME in roles and Column.NEED not in parts:
        return {}
    free = [n for n, role in enumerate(roles) if not role]
    skills = [n for n in free if _mostly(columns[n], _is_skill)]
    numbers = [n for n in free if n and _mostly(columns[n], _SMALL_NUMBER.fullmatch)]
    if not skills and len(numbers) == 1 and len(columns) > 2:
        beside = [n for n in (numbers[0] - 1, numbers[0] + 1) if n in free]
        skills = [n for n in beside if _is_skill_like(columns[n], first=n == 0)]
    if skills:
        parts.setdefault(Column.SKILL, skills[0])
    if Column.SKILL not in parts and Column.NEED not in parts:
        return {}
    if len(numbers) == 1:
        parts.setdefault(Column.NEED, numbers[0])
    # What comes after the roll is likely to be its result.
    for n in range(min(parts.get(part, len(columns)) for part in (Column.SKILL, Column.NEED))):
        if roles[n] not in (Column.RESULT, Column.CLUE) and not _mostly(columns[n], _is_throw):
            parts.setdefault(Column.ACTION, n)
    return parts


def _mostly(cells: Sequence[str], test: Callable[[str], object]) -> bool:
    return 2 * sum(bool(test(cell)) for cell in cells) > len(cells)


def _is_throw(cell: str) -> bool:
    return cell[:1].isdigit()


def _is_skill(cell: str) -> bool:
    """“Move” is one, and “Move, said the guard” is not."""
    terms = read_terms(cell) if len(cell) < 80 else None
    return bool(terms and terms.skills and all(" " not in word for word in terms.unknown))


def _is_skill_like(cells: Sequence[str], *, first: bool) -> bool:
    """A first column of single words is more likely to be of names."""
    in_bold = _mostly(cells, lambda cell: cell.startswith("**"))
    return _mostly(cells, _SKILL_LIKE.fullmatch) and (in_bold or not first)
