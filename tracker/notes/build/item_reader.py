"""Reading a section's text. Each item becomes what its kind says, or stays in its owner's notes."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from tracker.campaign.events.notes_source import PartKind, SectionKind as Kind
from tracker.markdown.blocks import LITERAL, Block, Shape
from tracker.markdown.public import withholds_words
from tracker.notes.build.mystery_builder import MysteryBuilder
from tracker.notes.build.part_builder import PartBuilder
from tracker.notes.outline.entries import as_entry, entries_in
from tracker.notes.outline.items import Item, runs_in
from tracker.notes.outline.sections import Section, has_text
from tracker.notes.phrasing.clues_and_steps import clues_in, steps_in
from tracker.notes.phrasing.conflicts import whole_conflicts
from tracker.notes.phrasing.prose import as_label, bounded
from tracker.notes.phrasing.tables import Table
from tracker.notes.phrasing.traits import listed_traits
from tracker.notes.phrasing.vocabulary import Label

_ONLY_AN_EMBED = re.compile(r"!\[\[[^\[\]]*\]\]")


def read_items(
    mystery: MysteryBuilder, section: Section, owner: PartBuilder, blocks: Sequence[Block]
) -> list[Block]:
    """Read these blocks of the section's text, and return those that stay in the owner's notes."""
    stays: list[Block] = []
    for label, title, items in runs_in(section, blocks):
        mystery.items.setdefault(section, []).extend(items)
        reader = ItemReader(mystery, section, owner, label or section.label)
        left = [block for item in items for block in reader.read(item)]
        stays += [as_label(title), *left] if label and left else left
    return stays


class ItemReader:
    """Turns items into parts.

    The method for each kind returns whether it used up all of the item's words.
    """

    def __init__(
        self, mystery: MysteryBuilder, section: Section, owner: PartBuilder, label: Label | None
    ) -> None:
        self._mystery, self._section, self._owner, self._label = mystery, section, owner, label

    def read(self, item: Item) -> list[Block]:
        """Make what parts the item describes, and return the blocks that stay in the notes."""
        if item.marked and item.kind is Kind.NOTES:
            return item.blocks
        make = {
            Kind.SCENE: self._scenes_or_people,
            Kind.PERSON: self._scenes_or_people,
            Kind.CLUES: self._clues_or_steps,
            Kind.COUNTDOWN: self._clues_or_steps,
            Kind.CONFLICTS: self._conflicts,
            Kind.NOTES: self._traits if self._owner.kind is PartKind.PERSON else self._conflicts,
        }
        if make[item.kind](item):
            return []
        self._owner.to_search.append(item)
        renamed = [block for part in item.made if item.name for block in self._owner.naming(part)]
        return [*(each for block in item.blocks for each in self._with_embeds(block)), *renamed]

    def _scenes_or_people(self, item: Item) -> bool:
        is_a_table = item.block.shape is Shape.TABLE
        entries = entries_in(item.blocks) or ([] if is_a_table else [as_entry(item.blocks)])
        for entry in entries:
            entry.id, entry.name = self._section.id, "" if is_a_table else item.name
            named = self._mystery.open(entry, PartKind(item.kind), is_section=False)
            named.notes += read_items(self._mystery, entry, named, entry.blocks)
            item.made.append(named.part)
        if is_a_table and (not entries or Table(item.block).has_idle_header):
            return False
        # In a scene, a list of people also says what they are doing there.
        return not (item.kind is Kind.PERSON and self._owner.kind is PartKind.SCENE)

    def _clues_or_steps(self, item: Item) -> bool:
        kind = PartKind.CLUE if item.kind is Kind.CLUES else PartKind.STEP
        doubts, block = self._mystery.doubts, item.block
        texts, is_whole = clues_in(block, doubts) if kind is PartKind.CLUE else steps_in(block)
        item.made += (self._mystery.add(kind, it, self._section, self._owner) for it in texts if it)
        return is_whole and len(item.blocks) == 1

    def _conflicts(self, item: Item) -> bool:
        """Add the item's Conflicts to the scene. An item of notes counts if it is only a roll."""
        if self._owner.kind is not PartKind.SCENE:
            return False
        found = whole_conflicts(
            item.block, self._mystery.doubts, listed=item.kind is Kind.CONFLICTS
        )
        for conflict in found:
            name = item.name if item.name and len(found) == 1 else conflict.description
            notes = ["" if name == conflict.description else conflict.description, conflict.notes]
            notes += (block.text for block in item.blocks[1:] if conflict is found[-1])
            text = bounded("\n\n".join(filter(None, notes)), item.block.place)
            whole = replace(conflict, description=name, notes=text)
            is_exact = LITERAL in item.block.text
            item.made.append(self._owner.add_conflict(whole, self._section.id, is_exact))
        return bool(found)

    def _traits(self, item: Item) -> bool:
        found = listed_traits(item.block, expected=self._label is Label.TRAITS)
        self._owner.traits += found
        item.gives_traits = bool(found)
        return item.gives_traits and len(item.blocks) == 1

    def _with_embeds(self, block: Block) -> list[Block]:
        """In a scene or a person, expand `![[note]]` to that note's text if it is only notes."""
        notes = [it for it in self._mystery.notes.embedded_by(block.text) if it.kind is Kind.NOTES]
        # An embed in a comment or a private callout is not expanded, because its passages would
        # then be offered for the players.
        if not notes or self._owner.kind is PartKind.MYSTERY or withholds_words(block.text):
            return [block]
        blocks = [] if _ONLY_AN_EMBED.fullmatch(block.body.strip()) else [block]
        for section in (each for note in notes for each in note):
            if section not in self._owner.embedded:
                self._owner.embedded.add(section)
                blocks += [
                    as_label(section.heading),
                    *(it for it in section.blocks if has_text([it])),
                ]
        return blocks
