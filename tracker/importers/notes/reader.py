"""Sorting sections into a Mystery. Any section of no known kind is a scene."""

import re
from collections import Counter
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from tracker.campaign.outline import Outline, SceneOutline
from tracker.gc_pause import gc_paused
from tracker.importers.notes.conflicts import conflicts_in, has_rolls
from tracker.importers.notes.drafts import Doubts, Notes, PartBuilder
from tracker.importers.notes.entries import entries, is_roster, name_of
from tracker.importers.notes.files import path_section, text_section
from tracker.importers.notes.lists import ParsedClue, clues_in, step_under_heading, steps_in
from tracker.importers.notes.parts import PersonReader, SceneReader, keep_leftovers
from tracker.importers.notes.sections import FILE, FOLDER, Section
from tracker.importers.notes.titles import titled
from tracker.importers.notes.vocabulary import SectionKind
from tracker.locale import _
from tracker.markdown.blocks import Block, Shape
from tracker.markdown.public import plain_line
from tracker.strings import words_in

_STRUCTURE = (
    SectionKind.COUNTDOWN,
    SectionKind.PEOPLE,
    SectionKind.PERSON,
    SectionKind.SCENES,
    SectionKind.CLUES,
)
_OF_A_SCENE = (SectionKind.CLUES, SectionKind.CONFLICTS, SectionKind.DETAIL)
_ACT = re.compile(r"(?i)\W*(?:act|acto|part|parte|chapter|cap[ií]tulo) (?:\d+|[IVX]+)\b")


class ParsedNotes(Struct, frozen=True):
    outline: Outline
    doubts: list[str]


def read_notes(path: Path) -> ParsedNotes:
    """The Mystery in a Markdown file or a folder of them."""
    doubts = Doubts()
    with gc_paused():
        return _MysteryReader(path_section(path, doubts), doubts).reading()


def read_text(text: str, name: str) -> ParsedNotes:
    """The same, for the text of a file called `name`."""
    doubts = Doubts()
    return _MysteryReader(text_section(text, name, doubts), doubts).reading()


def _key(name: str) -> str:
    return " ".join(words_in(name)) or name


class _MysteryReader:
    def __init__(self, root: Section, doubts: Doubts) -> None:
        self.doubts = doubts
        self.root = titled(root, doubts)
        self.notes = Notes(root.place)
        self.titles = Counter(section.title for section in root.walk())
        self.steps: list[str] = []
        self.clues: list[ParsedClue] = []
        self.people: list[PersonReader] = []
        self.by_name: dict[str, PersonReader] = {}
        self.scenes: list[Section] = []  # read last, when all the people are known

    def reading(self) -> ParsedNotes:
        root = self.root
        title = name_of(replace(root, title=root.heading), None, self.notes, self.doubts)
        self.notes.add(*root.blocks)
        self._sort(root.children, among_scenes=False)
        scenes = self._read_scenes()
        clues = self._hand_out_clues(scenes)
        outlines = [scene.outline() for scene in scenes] + self._scene_for_stray_rolls(title)
        if not outlines:
            self.doubts.add(root.place, _("No scene was found. Give each one a heading."))
        people = tuple(person.outline() for person in self.people)
        steps = tuple(filter(None, self.steps))
        outline = Outline(title, self.notes.text(), steps, people, clues, tuple(outlines))
        return ParsedNotes(outline, self.doubts.sentences)

    def _sort(self, sections: list[Section], *, among_scenes: bool) -> None:
        # With every heading at one level, a scene's parts follow it instead of being under it.
        kinds = Counter(section.kind for section in sections)
        scene = None
        for section in sections:
            recurs = section.kind in _OF_A_SCENE and kinds[section.kind] > 1
            if scene and section.level > FILE and (recurs or section.kind is SectionKind.CONFLICTS):
                scene.children.append(section)
                continue
            scene = None
            if section.kind in _STRUCTURE:
                self._structure(section)
            elif section.kind not in (None, SectionKind.CONFLICTS) and not among_scenes:
                self._own_notes(section, level=2)
            elif self._is_group(section, among_scenes):
                self._group_of_scenes(section, among_scenes)
            else:
                self.scenes.append(scene := section)

    def _structure(self, section: Section) -> None:
        match section.kind:
            case SectionKind.COUNTDOWN:
                self._countdown(section)
            case SectionKind.PEOPLE:
                self._people(section)
            case SectionKind.PERSON:
                self._person(section)
            case SectionKind.CLUES:
                self._clues(section)
            case _:
                places, others = (
                    ([], section.blocks) if section.children else entries(section.blocks)
                )
                keep_leftovers(section, others, self.notes)
                self._sort(places + section.children, among_scenes=True)

    def _own_notes(self, section: Section, level: int) -> None:
        opens_them = section.kind is SectionKind.TRUTH and not (
            self.notes.blocks or section.has_own_words
        )
        if not opens_them:
            self.notes.add(section.heading_block(level))
        self.notes.add(*section.blocks)
        for child in section.children:
            if child.kind in _STRUCTURE:
                self._structure(child)
            else:
                self._own_notes(child, level + 1)

    def _countdown(self, section: Section) -> None:
        others: list[Block] = []
        self.steps += steps_in(section, others)
        keep_leftovers(section, others, self.notes)
        for child in section.children:
            if child.kind:
                self._sort([child], among_scenes=False)
            else:
                self.steps.append(step_under_heading(child))

    def _clues(self, section: Section) -> None:
        for part in section.walk():
            others: list[Block] = []
            if part.kind in (None, SectionKind.CLUES):
                where = "" if part is section else plain_line(part.title)
                found = clues_in(part, others, self.doubts)
                self.clues += [ParsedClue(clue.text, clue.where or where) for clue in found]
            else:
                others = part.blocks
            keep_leftovers(part, others, self.notes)

    def _people(self, section: Section) -> None:
        people, others = entries(section.blocks)
        keep_leftovers(section, others, self.notes)
        for child in people + section.children:
            if child.kind in _STRUCTURE:
                self._structure(child)
            elif child.kind:
                self._own_notes(child, level=2)
            elif _is_group_of_people(child):
                self._people(child)
            else:
                self._person(child)

    def _person(self, section: Section) -> None:
        """Someone in a table who also has a note of their own is one person."""
        epithet = Notes(section.place)
        name = name_of(section, SectionKind.PERSON, epithet, self.doubts)
        person = None if section.literal else self.by_name.get(_key(name))
        if not person:
            person = PersonReader(PartBuilder(name, section.place), self.doubts)
            self.people.append(person)
            self.by_name[_key(name)] = person
        person.draft.notes.add(*epithet.blocks)
        person.read(section)

    def _is_group(self, section: Section, among_scenes: bool) -> bool:
        """Whether its subsections are scenes, and not the parts of one."""
        children = section.children
        if section.level == FOLDER or any(child.kind is SectionKind.SCENES for child in children):
            return True
        if section.literal or not children or any(child.kind in _OF_A_SCENE for child in children):
            return False
        if _ACT.match(section.title) or all(child.numbered for child in children):
            return True
        if section.numbered or any(self.titles[child.title] > 1 for child in children):
            return False
        if any(part.kind in _OF_A_SCENE for child in children for part in child.children):
            return not among_scenes or not section.has_text
        return not among_scenes and not section.has_text

    def _group_of_scenes(self, group: Section, among_scenes: bool) -> None:
        if group.has_text:
            self.scenes.append(replace(group, children=[]))
        else:
            self.notes.label(group.title, ": " + ", ".join(child.title for child in group.children))
            self.notes.add(*(block for block in group.blocks if block.shape is not Shape.RULE))
        self._sort(group.children, among_scenes=among_scenes)

    def _read_scenes(self) -> list[SceneReader]:
        scenes = []
        for section in self.scenes:
            if section.level == FILE and _key(plain_line(section.title)) in self.by_name:
                self._person(section)
                continue
            scene = SceneReader(PartBuilder("", section.place), self.doubts)
            scene.draft.name = name_of(section, SectionKind.SCENES, scene.draft.notes, self.doubts)
            scene.read(section)
            scenes.append(scene)
            self._meet_those_listed_in(section)
        return scenes

    def _meet_those_listed_in(self, scene: Section) -> None:
        """Their text stays in the scene too, since a scene's people are those whom it names."""
        for part in scene.walk():
            if part.kind is SectionKind.PEOPLE:
                listed = entries(part.blocks)[0] + [one for one in part.children if not one.kind]
            else:
                listed = [part] if part.kind is SectionKind.PERSON else []
            for entry in listed:
                name = name_of(entry, SectionKind.PERSON, Notes(entry.place), Doubts())
                if _key(name) not in self.by_name:
                    self._person(entry)

    def _hand_out_clues(self, scenes: list[SceneReader]) -> tuple[str, ...]:
        """Those that say where they are go there. The rest are the Mystery's own."""
        owners = {_key(part.draft.name): part.draft for part in (*self.people, *reversed(scenes))}
        own: list[str] = []
        for clue in self.clues:
            owner = owners.get(_key(clue.where)) if clue.where else None
            (owner.clues if owner else own).append(clue.text)
        return tuple(filter(None, own))

    def _scene_for_stray_rolls(self, title: str) -> list[SceneOutline]:
        for person in self.people:
            if has_rolls(person.draft.notes.blocks):
                doubt = _("A roll in the notes on {name} was left there.", name=person.draft.name)
                self.doubts.add(person.draft.notes.place, doubt)
        conflicts = []
        for block in self.notes.blocks:
            if found := conflicts_in(block, self.doubts):
                conflicts += found
                doubt = _("Rolls outside any scene went to one called “{title}”.", title=title)
                self.doubts.add(block.place, doubt)
        return [SceneOutline(title, conflicts=tuple(conflicts))] if conflicts else []


def _is_group_of_people(section: Section) -> bool:
    if section.literal:
        return False
    only_others = section.children and not any(child.kind for child in section.children)
    is_list = section.level != FILE and only_others and not section.has_text
    return bool(section.level == FOLDER or is_list or any(map(is_roster, section.blocks[:1])))
