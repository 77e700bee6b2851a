"""Clues and the steps of a countdown."""

import re
from collections.abc import Iterator, Sequence

from msgspec import Struct

from tracker.importers.notes.blocks import Block, Shape, tidy
from tracker.importers.notes.drafts import Doubts, Notes, bounded
from tracker.importers.notes.inline import COMMENT, plain_text
from tracker.importers.notes.roll_tables import labelled
from tracker.importers.notes.rolls import rolls_in
from tracker.importers.notes.sections import Section
from tracker.importers.notes.vocabulary import Column, column_named, words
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
_SUB_POINTS = re.compile(r"\n[ \t]*(?:\n|>|[-+*] |\d+[.)] )")
_ALIAS = re.compile(r"\[\[[^\[\]|]*\|([^\[\]]*)\]\]")


class Clue(Struct, frozen=True):
    text: str
    where: str = ""  # what may be the name of its scene or person


def item_text(block: Block) -> str:
    text = block.body
    box = _CHECKBOX.match(text) if block.shape is Shape.ITEM else None
    return bounded(text[box.end() :] if box else text, block.place)


def has_asides(text: str) -> bool:
    return bool(_ASIDE.search(text))


def public_part(clue: str) -> str:
    """A clue without the GM's asides, sub-points and rolls, or the true names behind aliases."""
    text = _ALIAS.sub(r"\1", _ASIDE.sub("", _SUB_POINTS.split(clue, maxsplit=1)[0]))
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
            yield from _clue_rows(block)
        else:
            written = item_text(block)
            clue = public_part(written)
            if clue != written:
                others.append(block)
                doubts.add(block.place, _("Part of this clue seems private, and is in the notes."))
            elif block.shape is Shape.PARAGRAPH:
                doubts.add(block.place, _("This paragraph was taken for a clue."))
            yield Clue(clue)


def _clue_rows(table: Block) -> Iterator[Clue]:
    headers, rows = table.table()
    named = [column_named(header) for header in headers]
    texts = [
        n
        for n, role in enumerate(named)
        if role is None and not any(row[n][:1].isdigit() for _place, row in rows)
    ]
    column = named.index(Column.CLUE) if Column.CLUE in named else next(iter(texts), None)
    owner = next((n for n, role in enumerate(named) if role in (Column.WHERE, Column.NAME)), None)
    for place, row in rows if column is not None else ():
        where = "" if owner is None else plain_text(row[owner])
        yield Clue(bounded(public_part(row[column or 0]), place), where)


def steps_in(section: Section, others: list[Block]) -> Iterator[str]:
    """What is not a step is added to `others`."""
    shapes = _listed(section.blocks)
    for block in section.blocks:
        if block.shape not in shapes or (section.children and block.shape is Shape.PARAGRAPH):
            others.append(block)
        elif block.shape is Shape.TABLE:
            headers, rows = block.table()
            others += [] if rows else [block]
            yield from (bounded(_step_row(headers, row), place) for place, row in rows)
        else:
            yield item_text(block)


def step_under_heading(section: Section) -> str:
    step = Notes(section.place)
    for part in section.walk():
        step.write(f"**{part.title}**")
        step.add(*part.blocks)
    return step.text()


def _step_row(headers: list[str], row: list[str]) -> str:
    """`Monday: the clocks run slow`, and then any other columns under their headers."""
    plainly, others = [], []
    for position, (header, cell) in enumerate(zip(headers, row, strict=True)):
        usual = not words(header) or column_named(header) is Column.STEP
        if usual and cell.isdigit() and not position:
            plainly.append(f"{header} {cell}" if words(header) else "")
        elif usual:
            plainly.append(cell)
        elif cell:
            others.append(labelled(header, cell))
    return "\n\n".join(filter(None, [": ".join(filter(None, plainly)), *others]))
