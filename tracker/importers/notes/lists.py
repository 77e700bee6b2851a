"""Clues and the steps of a countdown."""

import re
from collections.abc import Iterator, Sequence

from msgspec import Struct

from tracker.campaign.visible import COMMENT
from tracker.importers.notes.blocks import Block, Shape, tidy
from tracker.importers.notes.drafts import Doubts, Notes, bounded
from tracker.importers.notes.inline import plain_text
from tracker.importers.notes.rolls import rolls_in
from tracker.importers.notes.sections import Section
from tracker.importers.notes.tables import Row, Table
from tracker.importers.notes.vocabulary import Column
from tracker.locale import _

_CHECKBOX = re.compile(r"\[[ xX]\] +")
_SECRET = r"(?:GM|DM|DJ|m[aá]ster|secret|secreto|note|nota|spoiler|truth|verdad)"
_ASIDE = re.compile(
    rf"[ \t]?(?:{COMMENT}"
    rf"|[*_]{{0,2}}[(\[][*_]{{0,2}}(?i:(?:(?:for the|para el|s[oó]lo) )?{_SECRET}|really|actually"
    r"|in fact|en realidad|red herring|pista falsa|false|falsa|leads to|lleva a)\b"
    r"(?:\[\[[^\[\]]*\]\]|[^()\[\]])*[)\]][*_]{0,2}"
    rf"|[*_]{{0,2}}(?<![^\W_])(?<![^\W_] )(?i:{_SECRET}(?: only| notes?| del DJ)?)[*_]{{0,2}}:.*"
    r"|\b(?:GM|DM|DJ):.*|(?:→|(?<=\s)[-=]>).*)",
    re.DOTALL,
)
_COMMENT = re.compile(rf"[ \t]?(?:{COMMENT})", re.DOTALL)
_SUB_POINTS = re.compile(r"\n[ \t]*(?:\n|>|[-+*] |\d+[.)] )")
_ALIAS = re.compile(r"\[\[[^\[\]|]*\|([^\[\]]*)\]\]")


class Clue(Struct, frozen=True):
    text: str
    where: str = ""  # what may be the name of its scene or person


def item_text(block: Block) -> str:
    text = block.body
    box = _CHECKBOX.match(text) if block.shape is Shape.ITEM else None
    return bounded(tidy(text[box.end() :] if box else text), block.place)


def has_asides(text: str) -> bool:
    return bool(_ASIDE.search(text))


def public_part(clue: str) -> str:
    """A clue without the GM's asides, sub-points and rolls, or the true names behind aliases."""
    point = _SUB_POINTS.split(_COMMENT.sub("", clue), maxsplit=1)[0]
    text = _ALIAS.sub(r"\1", _ASIDE.sub("", point))
    for roll in reversed(list(rolls_in(text))):
        before, after = text[: roll.start].rstrip(), text[roll.end :]
        text = before + after if before else after.lstrip(":.,–—- ")
    return tidy(text.lstrip(" "))


def _listed(blocks: Sequence[Block]) -> tuple[Shape, ...]:
    """Paragraphs are entries only where there is no list."""
    shapes = (Shape.ITEM, Shape.TABLE, Shape.LITERAL)
    return shapes if any(block.shape in shapes for block in blocks) else (Shape.PARAGRAPH,)


def clues_in(section: Section, others: list[Block], doubts: Doubts) -> Iterator[Clue]:
    """What is not a clue, and the whole of any that was cut, is added to `others`."""
    shapes = _listed(section.blocks)
    for block in section.blocks:
        if block.shape not in shapes:
            others.append(block)
        elif block.shape is Shape.LITERAL:
            yield Clue(bounded(block.text, block.place))
        elif block.shape is Shape.TABLE:
            others.append(block)
            yield from _clue_rows(Table(block))
        else:
            written = item_text(block)
            clue = public_part(written)
            if clue != written:
                others.append(block)
                doubts.add(block.place, _("Part of this clue seems private, and is in the notes."))
            elif block.shape is Shape.PARAGRAPH:
                doubts.add(block.place, _("This paragraph was taken for a clue."))
            yield Clue(clue)


def _clue_rows(table: Table) -> Iterator[Clue]:
    texts = (
        n
        for n, cells in enumerate(table.columns)
        if not table.roles[n] and not all(cell[:1].isdigit() for cell in cells)
    )
    column = table.position(Column.CLUE)
    if column is None and (column := next(texts, None)) is None:
        return
    owner = table.position(Column.WHERE, Column.NAME)
    for row in table.rows:
        where = "" if owner is None else plain_text(row.cells[owner])
        yield Clue(bounded(public_part(row.cells[column]), row.place), where)


def steps_in(section: Section, others: list[Block]) -> Iterator[str]:
    """What is not a step is added to `others`."""
    shapes = _listed(section.blocks)
    for block in section.blocks:
        if block.shape not in shapes or (section.children and block.shape is Shape.PARAGRAPH):
            others.append(block)
        elif block.shape is Shape.TABLE:
            table = Table(block)
            others += [block] if table.has_idle_header else []
            yield from (bounded(_step_row(table, row), row.place) for row in table.rows)
        else:
            yield item_text(block)


def step_under_heading(section: Section) -> str:
    step = Notes(section.place)
    for part in section.walk():
        step.write(f"**{part.title}**")
        step.add(*part.blocks)
    return step.text()


def _step_row(table: Table, row: Row) -> str:
    """`Monday: the clocks run slow`, and then any other columns under their headers."""
    usual = [n for n, role in enumerate(table.roles) if role is Column.STEP]
    cells = [row.cells[n] for n in usual]
    if cells and cells[0].isdigit():
        unit = table.headers[usual[0]]  # “Day 2”; the countdown numbers its own steps
        cells[0] = f"{unit} {cells[0]}" if len(unit) > 2 else ""
    line = ": ".join(filter(None, cells))
    return "\n\n".join(filter(None, [line, table.described(row, without=usual)]))
