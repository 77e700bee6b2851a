"""Dividing a section's text into items, each with a kind from its list or from the GM."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from msgspec.structs import replace

from tracker.campaign.events.notes_source import NotesPart, SectionKind as Kind
from tracker.markdown.blocks import Block, Shape, parse, table_cells
from tracker.markdown.public import plain_line
from tracker.markdown.syntax import CALLOUT
from tracker.notes.outline.entries import by_entry, entries_in, has_a_marked_name
from tracker.notes.outline.kinds import KIND_LISTED, LISTS, MARKS, NAMED
from tracker.notes.outline.sections import Section
from tracker.notes.phrasing.conflicts import has_rolls
from tracker.notes.phrasing.vocabulary import Label, line_label, speaks_of_secrets

# This matches “[!clue]”, “**Clues:**” or “Clue:”.
_LABEL = re.compile(
    rf"{CALLOUT}"
    r"|\*\*(?P<bold>[^*\n:]{3,30})(?::\*\*|\*\*(?::|[ \t]*$))"
    r"|(?P<bare>[^\W\d][\w ]{2,29}):",
    re.MULTILINE,
)
_ANY_LABEL = re.compile(r"(?m)^[\W\d]{0,40}(\w[\w '-]{2,29})[:*\]]")
_LABELLED = (Label.CLUES, Label.CONFLICTS, Label.TRAITS, Label.COUNTDOWN, Label.PEOPLE)
_LINE_IN_BOLD = re.compile(r"\*\*[^*\n]+(?::\*\*|\*\*:)")
_ONLY_A_PICTURE = re.compile(r"!\[\[[^\[\]]*\]\]|!\[[^\[\]]*\]\([^()]*\)")
_LIST_SHAPES = (Shape.ITEM, Shape.TABLE)


@dataclass(eq=False)
class Item:
    """A block of a section's text, with any that go with it."""

    blocks: list[Block]
    kind: Kind
    line: int
    """Lines are counted from the section's heading."""
    marked: bool = False
    name: str = ""
    made: list[NotesPart] = field(default_factory=list)
    """The reader adds the parts that it makes from this item."""
    gives_traits: bool = False

    @property
    def block(self) -> Block:
        return self.blocks[0]

    @property
    def first_line(self) -> str:
        """Return the first line as plain text."""
        line = self.block.body.partition("\n")[0]
        cells = table_cells(line) if self.block.shape is Shape.TABLE else [line]
        return " · ".join(map(plain_line, cells))

    @property
    def looks_listed(self) -> bool:
        return self.block.shape in _LIST_SHAPES or has_a_marked_name(self.block)


class Run(NamedTuple):
    """The items under one label such as `**Clues:**`, or between two such lists."""

    label: Label | None
    title: str
    items: list[Item]


def kind_listed_in(section: Section) -> Kind | None:
    """Return the kind of thing that the section lists.

    Return None if it is notes, or is itself one scene, person or clue.
    """
    kind = section.sorted_as
    says_so = bool(section.label) and section.label is MARKS[kind].listed_under
    if kind in NAMED:
        return kind if says_so and entries_of(section) else None
    # Under “Countdown”, a heading with bullets is one step. Under “Clues”, it is where some are.
    is_one_of_many = section.parent and section.parent.kind is kind and kind is not Kind.CLUES
    is_a_list = says_so or section.children or (section.has_list and not is_one_of_many)
    return kind if kind in LISTS and is_a_list and not section.conflict_name else None


def may_list_people(section: Section) -> bool:
    """Return whether the section may list people. It errs towards yes to avoid parsing the text."""
    return (
        (section.kind is Kind.PERSON and bool(kind_listed_in(section)))
        or any(mark.kind is Kind.PERSON for mark in section.item_marks.values())
        or Label.PEOPLE in map(line_label, _ANY_LABEL.findall(section.text))
    )


def entries_of(section: Section) -> list[Section]:
    """Return the people or places in the section's text, reading it as a list of them."""
    return [it for group in by_entry(_split_at_names(section.blocks)) for it in entries_in(group)]


def runs_in(section: Section, blocks: Sequence[Block]) -> Iterator[Run]:
    """Divide these blocks of the section's text into runs of items, with the GM's marks applied."""
    blocks, listed = _split_at_names(blocks), kind_listed_in(section)
    for label, title, run in [(None, "", blocks)] if listed else _by_label(blocks):
        kind = KIND_LISTED.get(label, Kind.NOTES) if label else listed or Kind.NOTES
        items: list[Item] = []
        for group, guess in _grouped(run, kind, in_prose=bool(label) or not section.children):
            item = Item(group, guess, group[0].place.line - section.place.line)
            if mark := section.item_marks.get(item.line):
                item.kind, item.marked, item.name = mark.kind or guess, bool(mark.kind), mark.name
            if items and _goes_with(item, items[-1]):
                items[-1].blocks += item.blocks
            else:
                items.append(item)
        yield Run(label, title, items)


def _goes_with(item: Item, above: Item) -> bool:
    """Return whether this is a bullet under a paragraph that the GM made a person or a scene."""
    is_named = above.marked and above.kind in NAMED and above.block.shape is Shape.PARAGRAPH
    return is_named and item.block.shape is Shape.ITEM and item.kind is Kind.NOTES


def items_in(section: Section) -> list[Item]:
    return [item for run in runs_in(section, section.blocks) for item in run.items]


def lists_among(items: Sequence[Item]) -> list[list[Item]]:
    """Group the items into lists.

    Consecutive bullets form a list, and so do all the paragraphs that open in bold.
    """
    lists: dict[object, list[Item]] = {}
    non_bullets = 0
    for item in items:
        non_bullets += item.block.shape is not Shape.ITEM
        if item.looks_listed or item.made or item.marked:
            is_prose = item.block.shape is Shape.PARAGRAPH
            key = "paragraphs" if is_prose else (item.block.shape, non_bullets)
            lists.setdefault(key, []).append(item)
    return list(lists.values())


def _grouped(blocks: list[Block], kind: Kind, in_prose: bool) -> list[tuple[list[Block], Kind]]:
    """Group the blocks of a list, and give each group either `kind` or notes.

    With `in_prose`, paragraphs count as items if the list has no bullets.
    """
    if kind in NAMED:
        return [(group, kind if entries_in(group) else Kind.NOTES) for group in by_entry(blocks)]
    shapes: tuple[Shape, ...] = (*_LIST_SHAPES, Shape.LITERAL)
    if in_prose and not any(block.shape in shapes for block in blocks):
        shapes = (Shape.PARAGRAPH,)
    groups: list[tuple[list[Block], Kind]] = []
    after_secrets = in_a_comment = False
    for block in blocks:
        # Clues go to the players, so nothing after a line like “Secrets:” or inside `%%` is one.
        after_secrets |= block.shape not in shapes and speaks_of_secrets(block.text)
        may_hide = kind is Kind.CLUES and block.shape is not Shape.LITERAL
        is_hidden = may_hide and (after_secrets or in_a_comment)
        in_a_comment ^= block.shape is Shape.ITEM and block.text.count("%%") % 2 == 1
        if is_hidden or _ONLY_A_PICTURE.fullmatch(block.text):
            groups.append(([block], Kind.NOTES))
        elif kind is not Kind.CONFLICTS:
            groups.append(([block], kind if block.shape in shapes else Kind.NOTES))
        elif block.shape is not Shape.LITERAL:
            # Beside bullets, `**Hide** (Sneak)` is one too.
            is_one = block.shape in shapes or (has_a_marked_name(block) and has_rolls([block]))
            groups.append(([block], kind if is_one else Kind.NOTES))
        elif groups and groups[-1][1] is kind:
            # An export puts a Conflict's notes in a literal block if they would be misread.
            groups[-1][0].append(block)
        else:
            groups.append(([block], Kind.NOTES))
    return groups


def _split_at_names(blocks: Sequence[Block]) -> list[Block]:
    """Split paragraphs at each line that opens with a label or a name in bold.

    Markdown treats such a line as part of the paragraph above.
    """
    split = []
    for block in blocks:
        lines = block.text.split("\n") if block.shape is Shape.PARAGRAPH else []
        starts = [
            at
            for at, line in enumerate(lines)
            if at and (_LINE_IN_BOLD.match(line) or _label_of(line))
        ]
        split.append(replace(block, text="\n".join(lines[: starts[0]])) if starts else block)
        for start, end in zip(starts, [*starts[1:], None], strict=False):
            text = "\n".join(lines[start:end])
            split.append(Block(Shape.PARAGRAPH, text, block.place.below(start), gap="\n"))
    return split


def _by_label(blocks: list[Block]) -> list[tuple[Label | None, str, list[Block]]]:
    """Divide the blocks into labelled runs and the unlabelled text between them.

    A label is written as `**Clues:**` over a list, as `Clue: text` or as `> [!clue]`.
    """
    runs: list[tuple[Label | None, str, list[Block]]] = []
    takes_a_list = False
    for block, following in zip(blocks, [*blocks[1:], None], strict=False):
        if takes_a_list and block.shape in _LIST_SHAPES:
            runs[-1][2].append(block)
            continue
        label, title, own = _labelled(block) or (None, "", [block])
        takes_a_list = not own and bool(following and following.shape in _LIST_SHAPES)
        if label and (own or takes_a_list):
            runs.append((label, title, own))
        elif runs and not runs[-1][0]:
            runs[-1][2].append(block)
        else:
            runs.append((None, "", [block]))
    return runs


def _label_of(text: str) -> tuple[Label, str, int] | None:
    """Return the label that opens the text, its words as written, and where it ends."""
    found = _LABEL.match(text)
    name = (found["words"] or found["bold"] or found["bare"]) if found else ""
    label = line_label(name) if name else None
    return (label, name, found.end()) if found and label and label in _LABELLED else None


def _labelled(block: Block) -> tuple[Label, str, list[Block]] | None:
    """Return the label that opens the block, its words as written, and the rest as blocks."""
    is_prose = block.shape in (Shape.PARAGRAPH, Shape.ITEM, Shape.QUOTE)
    if not (found := _label_of(block.body) if is_prose else None):
        return None
    label, name, end = found
    blocks = parse(block.body[end:].lstrip(" "), block.place)
    if blocks and blocks[0].shape is Shape.PARAGRAPH:
        if label in (Label.COUNTDOWN, Label.PEOPLE):
            return None
        blocks[0] = as_item(blocks[0].text, blocks[0])
    return label, name, blocks


def as_item(text: str, block: Block) -> Block:
    return replace(block, shape=Shape.ITEM, text="- " + text.replace("\n", "\n  "))
