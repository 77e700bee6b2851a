"""Turning marked sections into a Mystery's parts.

Each heading has an owner: the scene or the person that it is under, or else the Mystery. And each
is one of these:

| It is                              | So                                                  |
|------------------------------------|-----------------------------------------------------|
| one scene or person                | it owns all that is under it                        |
| one clue, step or Conflict         | its heading and its text are that thing's words     |
| a list of any of those             | its items are read, and the rest goes to the owner  |
| a person's “What the kids know”    | its text is that                                    |
| notes                              | it goes to the owner's notes, heading and all       |
"""

from collections.abc import Set
from itertools import takewhile

from tracker.campaign.events.notes_source import PartKind, SectionKind as Kind
from tracker.markdown.blocks import Block, Shape
from tracker.markdown.plain import escape
from tracker.markdown.public import public_text, with_brackets_as_asides, withholds_words
from tracker.notes.build.groups import is_one, with_followers
from tracker.notes.build.item_reader import ItemReader, read_items
from tracker.notes.build.mystery_builder import BuiltParts, MysteryBuilder
from tracker.notes.build.part_builder import PartBuilder
from tracker.notes.outline.items import Item, as_item
from tracker.notes.outline.kinds import LISTS, NAMED
from tracker.notes.outline.sections import LINE, Section, has_text
from tracker.notes.phrasing.prose import as_label, bounded, joined, raw, says_more
from tracker.notes.phrasing.rolls import rolls_in
from tracker.notes.phrasing.vocabulary import Label

# Scenes and people are written at level 3, so the headings in their notes start below it.
_FIRST_LEVEL = {PartKind.MYSTERY: 2, PartKind.SCENE: 4, PartKind.PERSON: 4}


def read_tree(
    root: Section, kind: PartKind = PartKind.MYSTERY, unchanged: Set[int] = frozenset()
) -> BuiltParts:
    """Read the tree into parts, skipping any scene whose id is in `unchanged`."""
    mystery = MysteryBuilder(root, unchanged)
    _read_named(mystery, root, kind)
    return mystery.result()


def _read_named(mystery: MysteryBuilder, section: Section, kind: PartKind) -> PartBuilder:
    named = mystery.open(section, kind)
    named.notes += read_items(mystery, section, named, _own_blocks(section))
    _read_children(mystery, section, named, _FIRST_LEVEL[kind])
    return named


def _read_children(
    mystery: MysteryBuilder, parent: Section, owner: PartBuilder, level: int
) -> None:
    """Read the headings under `parent`. Those kept in the owner's notes start at `level`."""
    for child, followers in with_followers(parent):
        if child.id in mystery.unchanged and is_one(child, Kind.SCENE):
            continue
        if is_one(child, *NAMED):
            named = _read_named(mystery, child, PartKind(child.sorted_as))
            after = child.blocks[len(_own_blocks(child)) :]
            owner.notes += [*owner.naming(named.part), *read_items(mystery, child, owner, after)]
            for follower in followers:
                _read_heading(mystery, follower, named, _FIRST_LEVEL[PartKind.SCENE])
        else:
            _read_heading(mystery, child, owner, level)


def _read_heading(
    mystery: MysteryBuilder, section: Section, owner: PartBuilder, level: int
) -> None:
    has_no_scene = section.kind is Kind.CONFLICTS and owner.kind is not PartKind.SCENE
    kind = Kind.NOTES if has_no_scene else section.sorted_as
    if is_one(section, *LISTS) and not has_no_scene:
        _read_clue_step_or_conflict(mystery, section, owner)
    elif kind is not Kind.NOTES or _is_over_a_list(section, owner):
        owner.notes += _under_its_label(
            section, read_items(mystery, section, owner, section.blocks)
        )
    elif _is_what_the_kids_know(section, owner):
        for block in section.blocks:
            is_aside = block.shape is not Shape.LITERAL and withholds_words(block.text)
            (owner.notes if is_aside else owner.known).append(block)
    else:
        owner.notes += _as_heading(section, owner, level)
        owner.notes += read_items(mystery, section, owner, section.blocks)
        level += 1
    _read_children(mystery, section, owner, level)


def _read_clue_step_or_conflict(
    mystery: MysteryBuilder, section: Section, owner: PartBuilder
) -> None:
    private = [
        it for it in section.blocks if section.kind is Kind.CLUES and not public_text(it.text)
    ]
    words = [raw(_title_in_bold(section)), *(it for it in section.blocks if it not in private)]
    text = joined(words, section.place)
    if section.kind is not Kind.CONFLICTS:
        kind = PartKind.CLUE if section.kind is Kind.CLUES else PartKind.STEP
        text = bounded(with_brackets_as_asides(text), section.place)
        mystery.own[section] = mystery.add(kind, text, section, owner, is_section=True)
    else:
        block = as_item(text, Block(Shape.ITEM, "", section.place))
        item = Item([block], Kind.CONFLICTS, 0, name=section.name)
        owner.notes += ItemReader(mystery, section, owner, None).read(item)
        if item.made:
            mystery.own[section] = item.made[0]
    if private or says_more(section.heading, section.shown):
        owner.notes += _under_its_label(section, private)


def _title_in_bold(section: Section) -> str:
    """Return the title in bold.

    A Conflict's bracketed roll stays outside the bold, so that the words before it are read as the
    name.
    """
    if section.kind is not Kind.CONFLICTS:
        return f"**{escape(section.title)}**"
    name, bracket, rest = (section.conflict_name or section.title).partition(" (")
    if any(rolls_in(bracket + rest)):
        return f"**{escape(name)}**{bracket}{rest}"
    return f"**{escape(name + bracket + rest)}**"


def _is_over_a_list(section: Section, owner: PartBuilder) -> bool:
    is_traits = section.label is Label.TRAITS and owner.kind is PartKind.PERSON
    return is_traits or section.label in (Label.PEOPLE, Label.SCENES)


def _is_what_the_kids_know(section: Section, owner: PartBuilder) -> bool:
    return (
        owner.kind is PartKind.PERSON and section.label is Label.KNOWN and section.is_only_a_label
    )


def _under_its_label(section: Section, blocks: list[Block]) -> list[Block]:
    """Return what is left of a list, under the list's heading in italics.

    A heading that says only “Clues” is dropped if no text is left.
    """
    if has_text(blocks):
        return [as_label(section.heading), *blocks]
    properties = [block for block in blocks if block.shape is not Shape.RULE]
    return properties if section.is_only_a_label else [as_label(section.heading), *properties]


def _as_heading(section: Section, owner: PartBuilder, level: int) -> list[Block]:
    """Return the heading as a block. Drop a bare “The truth” that opens a Mystery's notes."""
    opens_them = section.label is Label.TRUTH and owner.kind is PartKind.MYSTERY and not owner.notes
    if opens_them and section.is_only_a_label:
        return []
    marks = "#" * min(max(level, 0 if section.level == LINE else section.level), 6)
    return [Block(Shape.HEADING, f"{marks} {section.heading}", section.place)]


def _own_blocks(section: Section) -> list[Block]:
    """Return the blocks that belong to the section itself.

    A person who was a line of a list owns what is indented under that line, and not what follows.
    """
    indented = list(takewhile(lambda block: block.text[:1].isspace(), section.blocks))
    was_an_item = indented and section.kind is Kind.PERSON and section.level == LINE
    return indented if was_an_item else section.blocks
