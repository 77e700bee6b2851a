"""People or places that have no heading: rows of a table, or `**Name:** text`."""

import re
from collections.abc import Iterator, Sequence

from tracker.importers.notes.conflicts import has_rolls
from tracker.importers.notes.sections import LINE, Section
from tracker.importers.notes.tables import Table
from tracker.importers.notes.vocabulary import Column, line_label
from tracker.markdown.blocks import Block, Place, Shape, tidy
from tracker.strings import words_in

_MARKED_NAME = re.compile(
    r"(?:\*\*(?P<bold>[^*\n]{1,200})\*\*|(?P<link>\[\[[^\[\]\n]+\]\]))"
    r"(?P<joint> *[:,.]| +[–—-] | *(?=\()| *$)?",
    re.MULTILINE,
)
_BARE_NAME = re.compile(r"(?P<name>[^\W\d][^\n:,(–—]{0,50}?)(?:[:,] | [–—-] | (?=\()|$)", re.M)
_LINE_IN_BOLD = re.compile(r"\n(?=\*\*[^*\n]+(?::\*\*|\*\*:))")


def entries(blocks: Sequence[Block]) -> tuple[list[Section], list[Block]]:
    """A section for each entry, and the blocks that belong to none."""
    found: list[Section] = []
    others: list[Block] = []
    leader = None  # the block that opened the entry to which what follows belongs
    for block in _by_entry(blocks):
        in_prose = leader is not None and leader.shape is Shape.PARAGRAPH
        if (
            block.shape is Shape.TABLE
            and not in_prose
            and (rows := _rows(table := Table(block), block))
        ):
            found += rows
            others += [block] if table.has_idle_header else []
            leader = None
        elif not (in_prose and block.shape is Shape.ITEM) and (entry := _entry(block)):
            found.append(entry)
            leader = block
        else:
            (found[-1].blocks if in_prose else others).append(block)
    return found, others


def is_roster(block: Block) -> bool:
    """Whether it is a table of people, wherever it stands."""
    return block.shape is Shape.TABLE and Table(block).roles[0] is Column.NAME


def _by_entry(blocks: Sequence[Block]) -> Iterator[Block]:
    """Entries on consecutive lines are one paragraph to Markdown."""
    for block in blocks:
        if block.shape is not Shape.PARAGRAPH:
            yield block
            continue
        place = block.place
        for part in _LINE_IN_BOLD.split(block.text):
            yield Block(block.shape, part, place)
            place = place.below(part.count("\n") + 1)


def _rows(table: Table, block: Block) -> list[Section]:
    column = table.position(Column.NAME)
    if column is None:
        if has_rolls([block]):
            return []
        unnumbered = (n for n, cells in enumerate(table.columns) if not "".join(cells).isdigit())
        column = next(unnumbered, 0)
    if not all(map(words_in, table.columns[column])):
        return []
    said_by_the_name = table.roles[column] or not words_in(table.headers[column])
    without = [column] if said_by_the_name else []
    return [
        _section(row.cells[column], table.described(row, without=without), row.place)
        for row in table.rows
    ]


def _entry(block: Block) -> Section | None:
    if block.shape not in (Shape.PARAGRAPH, Shape.ITEM):
        return None
    text = block.body
    if marked := _MARKED_NAME.match(text):
        name = marked["bold"] or marked["link"]
        # “**Mr Oak** is the caretaker” reads better whole.
        apart = marked["joint"] is not None or name.endswith((":", "."))
        rest = text[marked.end() :] if apart else text
    elif (bare := _BARE_NAME.match(text)) and _could_be_a_name(bare, block):
        name, rest = bare["name"], text[bare.end() :]
    else:
        return None
    if line_label(name) or not words_in(name):
        return None
    return _section(name.rstrip(":. "), rest, block.place)


def _could_be_a_name(bare: re.Match[str], block: Block) -> bool:
    name = bare["name"]
    set_apart = block.shape is Shape.ITEM or bare[0].endswith(": ")
    return set_apart and name[0].isupper() and len(name.split()) <= 4 and not name.endswith(".")


def _section(name: str, text: str, place: Place) -> Section:
    return Section(name, LINE, place.below(-1), tidy(text.lstrip(" ")))
