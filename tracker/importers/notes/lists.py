"""Clues and the steps of a countdown."""

import re
from collections.abc import Iterator, Sequence

from msgspec import Struct

from tracker.importers.notes.drafts import Doubts, Notes, bounded
from tracker.importers.notes.rolls import rolls_in
from tracker.importers.notes.sections import Section
from tracker.importers.notes.tables import Table, TableRow
from tracker.importers.notes.vocabulary import Column
from tracker.locale import _
from tracker.markdown.blocks import Block, Shape, tidy
from tracker.markdown.plain import escape
from tracker.markdown.public import plain_line, public_text, withholds_words

_CHECKBOX = re.compile(r"\[[ xX]\] +")


class ParsedClue(Struct, frozen=True):
    text: str
    where: str = ""  # what may be the name of its scene or person


def item_text(block: Block) -> str:
    text = block.body
    box = _CHECKBOX.match(text) if block.shape is Shape.ITEM else None
    return bounded(tidy(text[box.end() :] if box else text), block.place)


def public_part(clue: str) -> str:
    """A clue without its rolls, and without whatever the players would not get of it."""
    text = escape(public_text(clue)) if withholds_words(clue) else clue
    text = text.partition("\n\n")[0]
    for roll in reversed(list(rolls_in(text))):
        before, after = text[: roll.start].rstrip(), text[roll.end :]
        text = before + after if before else after.lstrip(":.,–—- ")
    return tidy(text.lstrip(" "))


def _listed(blocks: Sequence[Block]) -> tuple[Shape, ...]:
    """Paragraphs are entries only where there is no list."""
    shapes = (Shape.ITEM, Shape.TABLE, Shape.LITERAL)
    return shapes if any(block.shape in shapes for block in blocks) else (Shape.PARAGRAPH,)


def clues_in(section: Section, others: list[Block], doubts: Doubts) -> Iterator[ParsedClue]:
    """What is not a clue, and the whole of any that was cut, is added to `others`."""
    shapes = _listed(section.blocks)
    for block in section.blocks:
        if block.shape not in shapes:
            others.append(block)
        elif block.shape is Shape.LITERAL:
            yield ParsedClue(bounded(block.text, block.place))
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
            yield ParsedClue(clue)


def _clue_rows(table: Table) -> Iterator[ParsedClue]:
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
        where = "" if owner is None else plain_line(row.cells[owner])
        yield ParsedClue(bounded(public_part(row.cells[column]), row.place), where)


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


def _step_row(table: Table, row: TableRow) -> str:
    """`Monday: the clocks run slow`, and then any other columns under their headers."""
    usual = [n for n, role in enumerate(table.roles) if role is Column.STEP]
    cells = [row.cells[n] for n in usual]
    if cells and cells[0].isdigit():
        unit = table.headers[usual[0]]  # “Day 2”; the countdown numbers its own steps
        cells[0] = f"{unit} {cells[0]}" if len(unit) > 2 else ""
    line = ": ".join(filter(None, cells))
    return "\n\n".join(filter(None, [line, table.described(row, without=usual)]))
