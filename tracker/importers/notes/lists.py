"""Clues and the steps of a countdown, and the labels that bring them in without a heading."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from tracker.importers.notes.doubts import Doubts
from tracker.importers.notes.prose import bounded
from tracker.importers.notes.rolls import rolls_in
from tracker.importers.notes.tables import Table, TableRow
from tracker.importers.notes.vocabulary import Column, Label, line_label
from tracker.locale import N_
from tracker.markdown.blocks import Block, Shape, parse, tidy
from tracker.markdown.plain import escape
from tracker.markdown.public import plain_line, public_text, withholds_words

_CHECKBOX = re.compile(r"\[[ xX]\] +")
_LABEL = re.compile(
    r"\[!(?P<callout>\w+)\][+-]?"
    r"|\*\*(?P<bold>[^*\n:]{3,30})(?::\*\*|\*\*(?::|[ \t]*$))"
    r"|(?P<bare>[^\W\d][\w ]{2,29}):",
    re.MULTILINE,
)
_LABELLED = (Label.CLUES, Label.CONFLICTS, Label.TRAITS, Label.COUNTDOWN, Label.PEOPLE)
_LISTS = (Shape.ITEM, Shape.TABLE)


class ParsedClue(NamedTuple):
    text: str
    where: str = ""
    """What may be the name of its scene or person."""


class LabelledList(NamedTuple):
    label: Label
    title: str
    blocks: list[Block]


def labelled_lists(blocks: Sequence[Block]) -> tuple[list[LabelledList], list[Block]]:
    """`**Clues:**` over a list, `Clue: text` and `> [!clue]`; and the blocks that are none."""
    found: list[LabelledList] = []
    others: list[Block] = []
    collecting, blocks = False, [each for block in blocks for each in _split_at_labels(block)]
    for block, following in zip(blocks, [*blocks[1:], None], strict=False):
        if collecting and block.shape in _LISTS:
            found[-1].blocks.append(block)
            continue
        labelled = _labelled(block)
        collecting = bool(
            labelled and not labelled.blocks and following and following.shape in _LISTS
        )
        if labelled and (labelled.blocks or collecting):
            found.append(labelled)
        else:
            others.append(block)
    return found, others


def _label_of(text: str) -> tuple[Label, str, int] | None:
    found = _LABEL.match(text)
    name = (found["callout"] or found["bold"] or found["bare"]) if found else ""
    label = line_label(name) if name else None
    return (label, name, found.end()) if found and label and label in _LABELLED else None


def _split_at_labels(block: Block) -> list[Block]:
    """To Markdown, a label on the next line is still the same paragraph."""
    lines = block.text.split("\n") if block.shape is Shape.PARAGRAPH else []
    starts = [0, *(at for at, line in enumerate(lines) if at and _label_of(line))]
    return (
        [
            replace(
                block, text="\n".join(lines[start:end]).rstrip(), place=block.place.below(start)
            )
            for start, end in zip(starts, [*starts[1:], None], strict=True)
        ]
        if starts[1:]
        else [block]
    )


def _labelled(block: Block) -> LabelledList | None:
    is_prose = block.shape in (Shape.PARAGRAPH, Shape.ITEM, Shape.QUOTE)
    if not (found := _label_of(block.body) if is_prose else None):
        return None
    label, name, end = found
    blocks = parse(block.body[end:].lstrip(" "), block.place)
    if blocks and blocks[0].shape is Shape.PARAGRAPH:
        if label in (Label.COUNTDOWN, Label.PEOPLE):
            return None
        blocks[0] = as_item(blocks[0].text, blocks[0])
    return LabelledList(label, name, blocks)


def as_item(text: str, block: Block) -> Block:
    return replace(block, shape=Shape.ITEM, text="- " + text.replace("\n", "\n  "))


def item_text(block: Block) -> str:
    text = block.body
    box = _CHECKBOX.match(text) if block.shape is Shape.ITEM else None
    return bounded(tidy(text[box.end() :] if box else text), block.place)


def _public_part(clue: str) -> str:
    """A clue's first paragraph, without its rolls or whatever the players would not get of it."""
    text = (escape(public_text(clue)) if withholds_words(clue) else clue).partition("\n\n")[0]
    for roll in reversed(list(rolls_in(text))):
        before, after = text[: roll.start].rstrip(), text[roll.end :]
        text = before + after if before else after.lstrip(":.,–—- ")
    return tidy(text.lstrip(" "))


def _entry_shapes(blocks: Sequence[Block], paragraphs: bool) -> tuple[Shape, ...]:
    """Paragraphs are entries only where there is no list."""
    shapes = (*_LISTS, Shape.LITERAL)
    has_list = any(block.shape in shapes for block in blocks)
    return shapes if has_list or not paragraphs else (Shape.PARAGRAPH,)


def clues_in(
    blocks: Sequence[Block], others: list[Block], doubts: Doubts, paragraphs: bool = True
) -> Iterator[ParsedClue]:
    """What is not a clue, and the whole of any that was cut, is added to `others`."""
    shapes = _entry_shapes(blocks, paragraphs)
    for block in blocks:
        if block.shape not in shapes:
            others.append(block)
        elif block.shape is Shape.LITERAL:
            yield ParsedClue(bounded(block.text, block.place))
        elif block.shape is Shape.TABLE:
            others.append(block)
            yield from _clue_rows(Table(block))
        else:
            written = item_text(block)
            if (clue := _public_part(written)) != written:
                others.append(block)
                doubts.add(block.place, N_("Part of this clue seems private, and is in the notes."))
            elif block.shape is Shape.PARAGRAPH:
                doubts.add(block.place, N_("This paragraph was taken for a clue."))
            yield ParsedClue(bounded(clue, block.place))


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
        yield ParsedClue(bounded(_public_part(row.cells[column]), row.place), where)


def steps_in(
    blocks: Sequence[Block], others: list[Block], paragraphs: bool = True
) -> Iterator[str]:
    """What is not a step is added to `others`."""
    shapes = _entry_shapes(blocks, paragraphs)
    for block in blocks:
        if block.shape not in shapes:
            others.append(block)
        elif block.shape is Shape.TABLE:
            table = Table(block, of_steps=True)
            others += [block] if table.has_idle_header else []
            yield from (bounded(_step_row(table, row), row.place) for row in table.rows)
        else:
            yield item_text(block)


def _step_row(table: Table, row: TableRow) -> str:
    """`Monday: the clocks run slow`, and then any other columns under their headers."""
    usual = [
        n for n, role in enumerate(table.roles) if role is Column.STEP or not any(table.headers)
    ]
    cells = [row.cells[n] for n in usual]
    if cells and cells[0].isdigit():
        unit = table.headers[usual[0]]  # “Day 2”; the countdown numbers its own steps
        cells[0] = f"{unit} {cells[0]}" if len(unit) > 2 else ""
    line = ": ".join(filter(None, cells))
    return "\n\n".join(filter(None, [line, table.described(row, without=usual)]))
