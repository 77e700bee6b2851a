"""One passage read as what the GM says it is, to mend a wrong guess. No word of it is lost."""

import re

from msgspec.structs import replace

from tracker.campaign.outline import ConflictOutline, Passage, PersonOutline
from tracker.errors import Refused
from tracker.importers.notes.conflicts import attempt_alone, conflicts_in, whole_conflict
from tracker.importers.notes.drafts import Doubts, PartBuilder, bounded
from tracker.importers.notes.entries import entries, name_of
from tracker.importers.notes.lists import item_text
from tracker.importers.notes.parts import PersonReader
from tracker.importers.notes.sections import LABEL, Section, nested, section
from tracker.importers.notes.vocabulary import SectionKind
from tracker.locale import _
from tracker.markdown.blocks import Block, Place, Shape, normalised, parse, tidy

_NOWHERE = Place()


def _blocks(passage: str) -> list[Block]:
    blocks = parse(tidy(normalised(passage)), _NOWHERE)
    if not blocks:
        raise Refused(_("There is no text here."))
    return blocks


def passages_of(notes: str) -> list[Passage]:
    """Each paragraph, list item, quote or table. A heading's passage is all that is under it."""
    lines = notes.split("\n")
    blocks = [each for each in parse(notes, _NOWHERE) if each.text]
    passages = []
    for at, block in enumerate(blocks):
        following = (blocks[later] for later in range(at + 1, len(blocks)))
        closers = (each for each in following if not block.level or 0 < each.level <= block.level)
        start, end = block.place.line, next((each.place.line for each in closers), len(lines))
        if block.shape is not Shape.RULE:
            passages.append(Passage("\n".join(lines[start:end]).rstrip(), start, end))
    return passages


def as_clue(passage: str) -> str:
    """Or as a step: without the marks that make it one list item, quote or heading."""
    first, *others = _blocks(passage)
    if others:
        return bounded(tidy(normalised(passage)), _NOWHERE)
    if first.shape is Shape.QUOTE:
        return bounded(tidy(re.sub(r"^\[!\w+\][+-]? *", "", first.body)), _NOWHERE)
    return item_text(first)


def as_conflict(passage: str) -> ConflictOutline:
    """With no roll in it, its first clause is the description and any skill will do."""
    doubts, text = Doubts(), as_clue(passage)
    item = Block(Shape.ITEM, "- " + text.replace("\n", "\n  "), _NOWHERE)
    if whole := whole_conflict(item, doubts, expected=True):
        return whole
    mentioned = [each for block in _blocks(passage) for each in conflicts_in(block, doubts)]
    return replace(mentioned[0], notes=text) if mentioned else attempt_alone(item, doubts)


def as_person(passage: str) -> PersonOutline:
    """Named by its heading, its words in bold or before a colon, or else by its first line."""
    entry, doubts = _entry(_blocks(passage)), Doubts()
    person = PersonReader(PartBuilder("", _NOWHERE), doubts)
    person.draft.name = name_of(entry, SectionKind.PERSON, person.draft.notes, doubts)
    person.read(entry)
    return person.outline()


def _entry(blocks: list[Block]) -> Section:
    first, *others = blocks
    named, unnamed = entries([first])
    if len(named) == 1 and not unnamed:
        return nested(others, named[0])
    name, _break, rest = first.body.partition("\n")
    return nested([*parse(rest, _NOWHERE), *others], section(name, LABEL, _NOWHERE))
