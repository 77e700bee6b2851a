"""All the parts of a Mystery, while the reader gathers them."""

from collections.abc import Set
from typing import NamedTuple

from msgspec.structs import replace

from tracker.campaign.events.notes_source import NotesPart, PartKind
from tracker.locale import N_, _
from tracker.notes.build.part_builder import PartBuilder
from tracker.notes.doubts import Doubts
from tracker.notes.outline.items import Item
from tracker.notes.outline.links import NoteIndex
from tracker.notes.outline.names import may_be_a_role, name_of
from tracker.notes.outline.sections import Section
from tracker.notes.phrasing.prose import fitted, raw, says_more
from tracker.text.strings import name_key


class BuiltParts(NamedTuple):
    parts: list[NotesPart]
    """The root section's part comes first."""
    own: dict[Section, NotesPart]
    """This maps each heading that became a part to that part."""
    items: dict[Section, list[Item]]
    doubts: list[str]


class MysteryBuilder:
    def __init__(self, root: Section, unchanged: Set[int]) -> None:
        self.unchanged = unchanged
        """The sections with these ids are as they were last read, so the reader may skip them."""
        self.doubts = Doubts()
        self.notes = NoteIndex(root)
        self.own: dict[Section, NotesPart] = {}
        self.items: dict[Section, list[Item]] = {}
        self._named: list[PartBuilder] = []
        self._people: dict[str, PartBuilder] = {}
        self._clues_and_steps: list[NotesPart] = []

    def open(self, section: Section, kind: PartKind, is_section: bool = True) -> PartBuilder:
        """Begin the Mystery, a scene or a person. People who share a name are merged.

        `is_section` is false if the part is only an item in that section.
        """
        name = fitted(name_of(section, kind), section.place, self.doubts) or _("Untitled")
        builder = self._people.get(name_key(name)) if kind is PartKind.PERSON else None
        if not builder:
            id = str(len(self._named))
            part = NotesPart(kind, id, name, section=section.id, is_section=is_section)
            self._named.append(builder := PartBuilder(part, section))
        elif is_section and builder.part.is_section:
            doubt = N_("“{name}” comes twice, and was taken for one person.")
            self.doubts.add(section.place, doubt, name=name)
        elif is_section:
            builder.part = replace(builder.part, section=section.id, is_section=True)
        if kind is PartKind.PERSON:
            self._people[name_key(name)] = builder
            if may_be_a_role(section):
                doubt = N_("Of “{heading}”, the players will know only “{name}”.")
                self.doubts.add(section.place, doubt, heading=section.title[:80], name=name)
        self.own[section] = builder.part
        whole = section.shown if kind is PartKind.MYSTERY else section.title
        # A heading that says more than the name goes into the notes, so that no word is lost.
        loses_words = says_more(whole, name) or says_more(section.heading, section.shown)
        if loses_words and not section.is_literal:
            builder.notes.append(raw(section.heading))
        return builder

    def add(
        self, kind: PartKind, text: str, at: Section, under: PartBuilder, is_section: bool = False
    ) -> NotesPart:
        """Add a clue or a step. Only a clue in a scene or a person has an owner."""
        has_an_owner = kind is PartKind.CLUE and under.kind is not PartKind.MYSTERY
        id, owner = f"text {len(self._clues_and_steps)}", under.part.id if has_an_owner else None
        part = NotesPart(kind, id, "", text, owner, section=at.id, is_section=is_section)
        self._clues_and_steps.append(part)
        return part

    def result(self) -> BuiltParts:
        named = [part for builder in self._named for part in builder.finished(self.doubts)]
        return BuiltParts(
            named + self._clues_and_steps, self.own, self.items, self.doubts.sentences
        )
