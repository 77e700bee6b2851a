"""A scene or a person, from its section and all under it."""

from collections.abc import Iterable

from msgspec.structs import replace

from tracker.campaign.outline import ConflictOutline, PersonOutline, SceneOutline
from tracker.importers.notes.attempts import is_attempt
from tracker.importers.notes.conflicts import (
    attempt_alone,
    conflicts_in,
    has_rolls,
    whole_conflict,
)
from tracker.importers.notes.drafts import Doubts, Notes, PartBuilder, bounded
from tracker.importers.notes.lists import clues_in
from tracker.importers.notes.roll_tables import is_plainly_of_rolls
from tracker.importers.notes.sections import Section
from tracker.importers.notes.tables import Table
from tracker.importers.notes.traits import listed_traits, mentioned_traits
from tracker.importers.notes.vocabulary import SectionKind
from tracker.locale import _
from tracker.markdown.blocks import Block, Shape
from tracker.markdown.public import withholds_words

# Scenes and people are written at level 3, so the headings in their notes start below it.
_FIRST_SUBHEADING = 4


def keep_leftovers(section: Section, blocks: list[Block], notes: Notes) -> None:
    """What a section of a known kind held besides, under its words."""
    has_text = any(block.shape not in (Shape.RULE, Shape.PROPERTIES) for block in blocks)
    if has_text or section.has_own_words:
        notes.label(section.title)
    notes.add(*(block for block in blocks if has_text or block.shape is not Shape.RULE))


class _PartReader:
    """What scenes and people have in common: notes, subsections and clues."""

    LISTED: SectionKind  # the subsection that lists what `take` takes

    def __init__(self, draft: PartBuilder, doubts: Doubts) -> None:
        self.draft = draft
        self.doubts = doubts

    def take(self, blocks: Iterable[Block], *, expected: bool) -> list[Block]:
        """Take what is more than notes, and return the rest."""
        raise NotImplementedError

    def read(self, section: Section, level: int = _FIRST_SUBHEADING) -> None:
        self.draft.notes.add(*self.take(section.blocks, expected=False))
        for child in section.children:
            self.read_child(child, level)

    def read_child(self, child: Section, level: int) -> None:
        notes = self.draft.notes
        if child.kind is SectionKind.CLUES:
            for part in child.walk():
                others: list[Block] = []
                if part is child or part.kind in (None, SectionKind.CLUES):
                    self.draft.clues += [clue.text for clue in clues_in(part, others, self.doubts)]
                else:
                    others = part.blocks
                keep_leftovers(part, others, notes)
        elif child.kind is self.LISTED:
            keep_leftovers(child, self.take(child.blocks, expected=True), notes)
            for grandchild in child.children:
                self.read_child(grandchild, level)
        elif child.kind is SectionKind.PEOPLE:
            notes.label(child.title)
            self.read(child, level)
        else:
            notes.add(child.heading_block(level))
            self.read(child, level + 1)

    def clues(self) -> tuple[str, ...]:
        return tuple(filter(None, self.draft.clues))


class SceneReader(_PartReader):
    LISTED = SectionKind.CONFLICTS

    def take(self, blocks: Iterable[Block], *, expected: bool) -> list[Block]:
        conflicts, others = self.draft.conflicts, []
        listed_last = False
        for block in blocks:
            if block.shape is Shape.LITERAL and expected and listed_last:
                notes = "\n\n".join(filter(None, [conflicts[-1].notes, block.text]))
                conflicts[-1] = replace(conflicts[-1], notes=bounded(notes, block.place))
                continue
            found = self._conflicts(block, expected)
            conflicts += found
            listed_last = bool(found)
            if not found:
                others.append(block)
        return others

    def _conflicts(self, block: Block, expected: bool) -> list[ConflictOutline]:
        if block.shape is Shape.TABLE:
            return conflicts_in(block, self.doubts) if is_plainly_of_rolls(Table(block)) else []
        if conflict := whole_conflict(block, self.doubts, expected=expected):
            return [conflict]
        listed = expected and block.shape is Shape.ITEM
        if listed and is_attempt(block.body) and not has_rolls([block]):
            self.doubts.add(block.place, _("This Conflict names no skill, so any will do."))
            return [attempt_alone(block, self.doubts)]
        return []

    def outline(self) -> SceneOutline:
        """Rolls in its notes come last, unless they are listed too, as in a file of ours."""
        draft = self.draft
        listed = set(draft.conflicts)
        conflicts = draft.conflicts.copy()
        for block in draft.notes.blocks:
            doubts = Doubts()
            if new := [each for each in conflicts_in(block, doubts) if each not in listed]:
                conflicts += new
                self.doubts.sentences += doubts.sentences
        return SceneOutline(draft.name, draft.notes.text(), tuple(conflicts), self.clues())


class PersonReader(_PartReader):
    LISTED = SectionKind.TRAITS

    def take(self, blocks: Iterable[Block], *, expected: bool) -> list[Block]:
        others = []
        for block in blocks:
            traits = listed_traits(block, expected=expected)
            self.draft.traits += traits
            if not traits:
                others.append(block)
        return others

    def read_child(self, child: Section, level: int) -> None:
        if child.kind is not SectionKind.KNOWN:
            super().read_child(child, level)
            return
        for block in child.blocks:
            (self.draft.notes if _is_aside(block) else self.draft.known).add(block)
        for grandchild in child.children:
            super().read_child(grandchild, level)

    def outline(self) -> PersonOutline:
        draft = self.draft
        listed = set(draft.traits)
        mentioned = (trait for block in draft.notes.blocks for trait in mentioned_traits(block))
        traits = [*draft.traits, *dict.fromkeys(each for each in mentioned if each not in listed)]
        known, notes = draft.known.text(), draft.notes.text()
        return PersonOutline(draft.name, known, notes, tuple(traits), self.clues())


def _is_aside(block: Block) -> bool:
    """A callout, a comment or a word to the GM, even under “What the kids know”."""
    return block.shape is not Shape.LITERAL and withholds_words(block.text)
