"""Tables of rolls, known by their headers or, in other languages, by what their columns hold."""

import re
from collections.abc import Callable, Sequence

from msgspec import Struct

from tracker.importers.notes.blocks import Block, Place
from tracker.importers.notes.terms import read_terms
from tracker.importers.notes.vocabulary import Column, Term, column_named, words
from tracker.locale.formats import plain

_YES = ("yes", "si", "x", "true", "✓", "✔", "✅")
_NO = ("", "no", "false", "-", "–", "—")
_DIE = re.compile(r"(?i)\W*\d?[dwt]\d+\W*")
_SMALL_NUMBER = re.compile(r"\**[1-5]\**")
_SKILL_LIKE = re.compile(r"\*\*[^*\d]{1,40}\*\*.{0,40}|[^\W\d]+")


class RollRow(Struct, frozen=True):
    place: Place
    action: str
    skills: str
    details: str
    notes: str


def labelled(header: str, cell: str) -> str:
    """A cell that can stand without its table."""
    label = header.strip("*_: ")
    return f"**{label}:** {cell}" if label else cell


def roll_rows(table: Block) -> list[RollRow]:
    """None, if it is a table of something else."""
    headers, rows = table.table()
    roles = _roles(headers, rows)
    return [_row(place, headers, cells, roles) for place, cells in rows] if roles else []


def is_plainly_of_rolls(table: Block) -> bool:
    """Whether its headers say so, and nothing was guessed."""
    headers, rows = table.table()
    roles = _roles(headers, rows)
    return bool(roles) and all(column_named(headers[n]) for n in roles.values())


def _row(place: Place, headers: list[str], cells: list[str], roles: dict[Column, int]) -> RollRow:
    taken = {role: cells[index] for role, index in roles.items()}
    details = [taken.get(Column.NEED, "")]
    threat = plain(taken.get(Column.THREAT, "")).strip("*. ")
    if threat not in _NO:
        details.append(Term.THREAT.name.lower())
    used = {
        index for role, index in roles.items() if role is not Column.THREAT or threat in _YES + _NO
    }
    others = [(n, cell) for n, cell in enumerate(cells) if n not in used and words(cell)]
    return RollRow(
        place,
        action=taken.get(Column.ACTION, ""),
        skills=taken.get(Column.SKILL, ""),
        details=", ".join(filter(None, details)),
        notes="\n\n".join(labelled(headers[n], cell) for n, cell in others),
    )


def _roles(headers: list[str], rows: list[tuple[Place, list[str]]]) -> dict[Column, int]:
    """The column of each part of a roll."""
    columns = list(zip(*(cells for _place, cells in rows), strict=True))
    if not columns or _DIE.fullmatch(headers[0]):
        return {}
    named = [column_named(header) for header in headers]
    roles: dict[Column, int] = {
        role: named.index(role)
        for role in (Column.ACTION, Column.SKILL, Column.NEED, Column.THREAT)
        if role in named
    }
    if Column.SKILL in roles and _mostly(columns[roles[Column.SKILL]], _is_throw):
        del roles[Column.SKILL]  # “Roll: 1–3”, in a table of chance
    if Column.NAME in named and Column.NEED not in roles:
        return {}
    free = [n for n in range(len(columns)) if not named[n]]
    skills = [n for n in free if _mostly(columns[n], _is_skill)]
    numbers = [n for n in free if n and _mostly(columns[n], _SMALL_NUMBER.fullmatch)]
    if not skills and len(numbers) == 1 and len(columns) > 2:
        beside = [n for n in (numbers[0] - 1, numbers[0] + 1) if n in free]
        skills = [n for n in beside if _is_skill_like(columns[n], first=n == 0)]
    if skills:
        roles.setdefault(Column.SKILL, skills[0])
    if Column.SKILL not in roles and Column.NEED not in roles:
        return {}
    if len(numbers) == 1:
        roles.setdefault(Column.NEED, numbers[0])
    # What comes after the roll is likely to be its result.
    first_of_roll = min(roles.get(role, len(columns)) for role in (Column.SKILL, Column.NEED))
    for n in range(first_of_roll):
        if named[n] not in (Column.RESULT, Column.CLUE) and not _mostly(columns[n], _is_throw):
            roles.setdefault(Column.ACTION, n)
    return roles


def _mostly(cells: Sequence[str], test: Callable[[str], object]) -> bool:
    return 2 * sum(bool(test(cell)) for cell in cells) > len(cells)


def _is_throw(cell: str) -> bool:
    return cell[:1].isdigit()


def _is_skill(cell: str) -> bool:
    return len(cell) < 80 and bool(read_terms(cell).skills)


def _is_skill_like(cells: Sequence[str], *, first: bool) -> bool:
    """A first column of single words is more likely to be of names."""
    in_bold = _mostly(cells, lambda cell: cell.startswith("**"))
    return _mostly(cells, _SKILL_LIKE.fullmatch) and (in_bold or not first)
