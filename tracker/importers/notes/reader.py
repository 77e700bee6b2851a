"""Turning a tree of marked sections into a Mystery's parts. It guesses at no heading."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import takewhile

from msgspec.structs import asdict, replace

from tracker.campaign.notes_source import NotesPart, PartKind, SectionKind
from tracker.campaign.outline import ConflictOutline
from tracker.campaign.records import Trait
from tracker.importers.notes.conflicts import conflicts_in, has_rolls, whole_conflicts
from tracker.importers.notes.doubts import Doubts
from tracker.importers.notes.entries import entries, is_roster
from tracker.importers.notes.lists import ParsedClue, clues_in, labelled_lists, steps_in
from tracker.importers.notes.prose import bounded, fitted, joined, raw, says_more
from tracker.importers.notes.sections import FILE, LINE, ROLE_AND_NAME, Section
from tracker.importers.notes.traits import listed_traits, mentioned_traits
from tracker.importers.notes.vocabulary import NOT_AFTER_AN_ABBREVIATION, Label
from tracker.locale import N_, _
from tracker.markdown.blocks import Block, Shape
from tracker.markdown.plain import escape
from tracker.markdown.public import public_text, withholds_words
from tracker.strings import name_key, words_in

# A name becomes public, so what else its heading says goes to the notes.
_BEYOND_THE_NAME = {
    PartKind.MYSTERY: re.compile(r"$"),
    PartKind.SCENE: re.compile(r"\s*\([^()]*\)$"),
    PartKind.PERSON: re.compile(
        rf"\s*\(|[:,](?:\s|$)|\s[–—/-]\s|(?<=[a-zá-ú]{{2}}){NOT_AFTER_AN_ABBREVIATION}\.(?:\s|$)"
    ),
}
# Scenes and people are written at level 3, so the headings in their notes start below it.
_FIRST_LEVEL = {PartKind.MYSTERY: 2, PartKind.SCENE: 4, PartKind.PERSON: 4}
_LISTED = {PartKind.SCENE: Label.CONFLICTS, PartKind.PERSON: Label.TRAITS}
_GROUPS = (Label.PEOPLE, Label.SCENES)


@dataclass(eq=False)
class PartBuilder:
    """The Mystery, a scene or a person, while it is read."""

    part: NotesPart
    section: Section
    notes: list[Block] = field(default_factory=list)
    known: list[Block] = field(default_factory=list)
    traits: list[Trait] = field(default_factory=list)
    conflicts: list[tuple[ConflictOutline, int]] = field(default_factory=list)
    """Each with the id of the section that lists it."""


def read_parts(root: Section, doubts: Doubts, kind: PartKind = PartKind.MYSTERY) -> list[NotesPart]:
    """The root's own comes first."""
    return _PartsReader(root, kind, doubts).parts()


class _PartsReader:
    def __init__(self, root: Section, kind: PartKind, doubts: Doubts) -> None:
        self._doubts = doubts
        self._builders: list[PartBuilder] = []
        self._people: dict[str, PartBuilder] = {}
        self._items: list[tuple[NotesPart, str]] = []
        """Steps and clues, each with what may be the name of its scene or person."""
        self._read_named(root, kind, root.id)

    # Sections

    def _read_named(self, section: Section, kind: PartKind, listed_in: int) -> PartBuilder:
        whole = section.shown if kind is PartKind.MYSTERY else section.title
        named_last = ROLE_AND_NAME.fullmatch(whole) if section.names_come_last else None
        name = whole if section.is_literal else _BEYOND_THE_NAME[kind].split(whole)[0].strip()
        name = named_last["name"] if named_last and kind is PartKind.PERSON else name
        name = fitted(name or whole, section.place, self._doubts) or _("Untitled")
        builder = self._people.get(name_key(name)) if kind is PartKind.PERSON else None
        is_section = listed_in == section.id
        if not builder:
            id = str(len(self._builders))
            part = NotesPart(kind, id, name, section=listed_in, is_section=is_section)
            self._builders.append(builder := PartBuilder(part, section))
        elif is_section and builder.part.is_section:
            doubt = N_("“{name}” comes twice, and was taken for one person.")
            self._doubts.add(section.place, doubt, name=name)
        elif is_section:
            builder.part = replace(builder.part, section=listed_in, is_section=True)
        if kind is PartKind.PERSON:
            self._people[name_key(name)] = builder
        left_out = says_more(whole, name) or says_more(section.heading, section.shown)
        if left_out and not section.is_literal:
            builder.notes.append(raw(section.heading))
        self._read_text(section.blocks[: _own_blocks(section, kind)], builder, listed_in)
        self._read_children(section, builder, _FIRST_LEVEL[kind])
        return builder

    def _read_children(self, section: Section, owner: PartBuilder, level: int) -> None:
        labels, scene = Counter(child.label for child in section.children), None
        for child in section.children:
            # With every heading at one level, a scene's parts follow it instead of being under it.
            recurs = child.label in (Label.CLUES, Label.DETAIL) and labels[child.label] > 1
            follows = child.level > FILE and (recurs or child.label is Label.CONFLICTS)
            if scene and follows and child.kind in (SectionKind.NOTES, SectionKind.CLUES):
                self._read_section(child, section, scene, _FIRST_LEVEL[PartKind.SCENE])
            else:
                scene = self._read_section(child, section, owner, level)

    def _read_section(
        self, section: Section, parent: Section, owner: PartBuilder, level: int
    ) -> PartBuilder | None:
        """Return the scene, if it is one."""
        if section.kind in (SectionKind.CLUES, SectionKind.COUNTDOWN):
            self._read_items(section, parent, owner)
        elif section.kind is SectionKind.NOTES:
            level = self._read_notes(section, owner, level)
        else:
            kind = PartKind.SCENE if section.kind is SectionKind.SCENE else PartKind.PERSON
            is_list = section.label in _GROUPS or any(map(is_roster, section.blocks[:1]))
            is_list = is_list and (kind is PartKind.PERSON or section.label is Label.SCENES)
            if not (is_list and entries(section.blocks)[0]):
                named = self._read_named(section, kind, section.id)
                self._link(named, owner)
                self._read_text(section.blocks[_own_blocks(section, kind) :], owner, parent.id)
                return named if kind is PartKind.SCENE else None
            self._keep(section, self._read_entries(section.blocks, kind, owner, section.id), owner)
        self._read_children(section, owner, level)
        return None

    def _link(self, named: PartBuilder, owner: PartBuilder) -> None:
        """A scene's people are those whom its text names."""
        if (named.part.kind, owner.part.kind) == (PartKind.PERSON, PartKind.SCENE):
            owner.notes.append(raw(f"**{escape(named.part.name)}**"))

    def _read_notes(self, section: Section, owner: PartBuilder, level: int) -> int:
        """Return the level of the headings under it."""
        label, kind = section.label, owner.part.kind
        if label and label is _LISTED.get(kind):
            self._keep(section, self._take(section.blocks, owner, section.id, expected=True), owner)
        elif label is Label.KNOWN and kind is PartKind.PERSON and section.is_only_a_label:
            for block in section.blocks:
                is_aside = block.shape is not Shape.LITERAL and withholds_words(block.text)
                (owner.notes if is_aside else owner.known).append(block)
        elif label in _GROUPS:
            self._keep(section, section.blocks, owner)
        else:
            opens_them = label is Label.TRUTH and kind is PartKind.MYSTERY and not owner.notes
            if not (opens_them and section.is_only_a_label):
                marks = "#" * min(max(level, 0 if section.level == LINE else section.level), 6)
                owner.notes.append(
                    Block(Shape.HEADING, f"{marks} {section.heading}", section.place)
                )
            self._read_text(section.blocks, owner, section.id)
            return level + 1
        return level

    def _read_items(self, section: Section, parent: Section, owner: PartBuilder) -> None:
        is_step = section.kind is SectionKind.COUNTDOWN
        is_headed = (
            section.label in (Label.CLUES, Label.COUNTDOWN) or parent.kind is not section.kind
        )
        is_list = section.has_list and (is_headed or not is_step)
        if is_list or section.label in (Label.CLUES, Label.COUNTDOWN) or section.children:
            others = self._read_list(section.blocks, is_step, owner, section, not section.children)
            self._keep(section, others, owner)
            return
        words = [each for each in section.blocks if is_step or public_text(each.text)]
        text = joined([raw(f"**{escape(section.title)}**"), *words], section.place)
        self._add_item(is_step, ParsedClue(text), owner, section.id, is_section=True)
        if says_more(section.heading, section.shown) or len(words) < len(section.blocks):
            self._keep(section, [each for each in section.blocks if each not in words], owner)

    def _keep(self, section: Section, blocks: Sequence[Block], owner: PartBuilder) -> None:
        """What a list held besides, under its words, in a form that is not read as a list again."""
        has_text = any(block.shape not in (Shape.RULE, Shape.PROPERTIES) for block in blocks)
        if has_text or not section.is_only_a_label:
            owner.notes.append(raw(f"*{section.heading.strip('*_: ')}*"))
        owner.notes += (block for block in blocks if has_text or block.shape is not Shape.RULE)

    # Blocks

    def _read_text(self, blocks: Sequence[Block], owner: PartBuilder, id: int) -> None:
        lists, others = labelled_lists(blocks)
        owner.notes += self._take(others, owner, id, expected=False)
        for label, title, listed in lists:
            section = Section(title, LINE, listed[0].place, id=id)
            if label in (Label.CLUES, Label.COUNTDOWN):
                listed = self._read_list(listed, label is Label.COUNTDOWN, owner, section, True)
            elif label is Label.PEOPLE:
                listed = self._read_entries(listed, PartKind.PERSON, owner, id)
            elif label is _LISTED.get(owner.part.kind):
                listed = self._take(listed, owner, id, expected=True)
            if listed:
                self._keep(section, listed, owner)

    def _read_entries(
        self, blocks: list[Block], kind: PartKind, owner: PartBuilder, id: int
    ) -> list[Block]:
        """Return what stays in the notes: in a scene, all of it, since it names who is there."""
        found, others = entries(blocks)
        for entry in found:
            entry.id = -1
            self._read_named(entry, kind, id)
        return blocks if owner.part.kind is PartKind.SCENE else others

    def _read_list(
        self, blocks: list[Block], is_step: bool, owner: PartBuilder, section: Section, prose: bool
    ) -> list[Block]:
        others: list[Block] = []
        if is_step:
            items: Iterable[ParsedClue] = map(ParsedClue, steps_in(blocks, others, prose))
        else:
            items = clues_in(blocks, others, self._doubts, prose)
        heading = "" if section.label is Label.CLUES else section.title
        for item in items:
            self._add_item(is_step, ParsedClue(item.text, item.where or heading), owner, section.id)
        return others

    def _add_item(
        self, is_step: bool, item: ParsedClue, owner: PartBuilder, id: int, is_section: bool = False
    ) -> None:
        kind = PartKind.STEP if is_step else PartKind.CLUE
        holder = None if is_step or owner.part.kind is PartKind.MYSTERY else owner.part.id
        part = NotesPart(kind, "", "", item.text, holder, section=id, is_section=is_section)
        if item.text:
            self._items.append((part, "" if is_step or holder else item.where))

    def _take(
        self, blocks: Iterable[Block], owner: PartBuilder, id: int, *, expected: bool
    ) -> list[Block]:
        """Take a scene's Conflicts or a person's traits, and return the rest."""
        others: list[Block] = []
        found: Sequence[object] = ()
        for block in blocks:
            if owner.part.kind is PartKind.PERSON:
                owner.traits += (found := listed_traits(block, expected=expected))
            elif block.shape is Shape.LITERAL and expected and found:
                last, listed_in = owner.conflicts[-1]
                notes = bounded("\n\n".join(filter(None, [last.notes, block.text])), block.place)
                owner.conflicts[-1] = replace(last, notes=notes), listed_in
            elif owner.part.kind is PartKind.SCENE:
                found = conflicts = whole_conflicts(block, self._doubts, expected=expected)
                owner.conflicts += ((each, id) for each in conflicts)
            if not found:
                others.append(block)
        return others

    # The result

    def parts(self) -> list[NotesPart]:
        parts = [part for builder in self._builders for part in self._finished(builder)]
        named = (each.part for each in reversed(self._builders[1:]))
        holders = {tuple(words_in(part.name)): part.id for part in named}
        for part, where in self._items:
            holder = holders.get(tuple(words_in(where))) if where else None
            parts.append(replace(part, id=f"item {len(parts)}", owner=part.owner or holder))
        return parts

    def _finished(self, builder: PartBuilder) -> list[NotesPart]:
        """Rolls and traits in its notes come last, unless they are listed too, as in our files."""
        part, place, conflicts = builder.part, builder.section.place, builder.conflicts
        listed: set[object] = {*builder.traits, *(conflict for conflict, _id in conflicts)}
        for block in builder.notes:
            if part.kind is PartKind.PERSON:
                builder.traits += (it for it in mentioned_traits(block) if it not in listed)
                listed.update(builder.traits)
            if part.kind is not PartKind.SCENE and has_rolls([block]):
                self._doubts.add(block.place, N_("This roll is in no scene, so it stays as text."))
            elif any(each not in listed for each in conflicts_in(block, Doubts())):
                new = (each for each in conflicts_in(block, self._doubts) if each not in listed)
                conflicts += ((each, part.section) for each in new)
        words = {"text": joined(builder.notes, place), "known": joined(builder.known, place)}
        return [
            replace(part, traits=tuple(builder.traits), **words),
            *(conflict_part(it, part.id, id, at) for at, (it, id) in enumerate(conflicts)),
        ]


def _own_blocks(section: Section, kind: PartKind) -> int:
    """A person who was an item of a list has what is indented under them, and not what follows."""
    indented = len(list(takewhile(lambda block: block.text[:1].isspace(), section.blocks)))
    was_an_item = indented and kind is PartKind.PERSON and section.level == LINE and section.id > 0
    return indented if was_an_item else len(section.blocks)


def conflict_part(it: ConflictOutline, scene: str, section: int = 0, number: int = 0) -> NotesPart:
    terms = asdict(it)
    name, text = terms.pop("description"), terms.pop("notes")
    id = f"{scene} conflict {number}"
    return NotesPart(PartKind.CONFLICT, id, name, text, scene, section=section, **terms)
