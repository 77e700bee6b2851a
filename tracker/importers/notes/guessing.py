"""A first guess at what each section is. A missed scene costs one key, a false one much more."""

import re
from collections import Counter
from enum import Enum, auto

from tracker.campaign.notes_source import SectionKind as Kind
from tracker.importers.notes.conflicts import has_rolls
from tracker.importers.notes.entries import entries, is_roster
from tracker.importers.notes.sections import FILE, FOLDER, LINE, Section
from tracker.importers.notes.vocabulary import Label, line_label
from tracker.strings import name_key, words_in

_ACT = re.compile(
    r"(?i)\W*(?:act|acto|part|parte|chapter|cap[ií]tulo|day|d[ií]a) "
    r"(?:\d+|[IVX]+|one|two|three|four|five|uno|dos|tres|cuatro|cinco)\b"
)
_FINALE = frozenset(words_in("showdown finale climax confrontation enfrentamiento confrontación"))
_LONGEST_TITLE = 12
"""Words. A longer heading is a sentence."""
_OF_A_SCENE = (Label.CLUES, Label.CONFLICTS, Label.DETAIL)


class Among(Enum):
    """What the sections under a heading are likely to be."""

    ANYTHING = auto()
    SCENES = auto()
    PEOPLE = auto()
    NOTES = auto()
    CLUES = auto()
    STEPS = auto()
    DETAILS = auto()  # of one scene or person


_UNDER = {
    Kind.SCENE: Among.DETAILS,
    Kind.PERSON: Among.DETAILS,
    Kind.CLUES: Among.CLUES,
    Kind.COUNTDOWN: Among.STEPS,
    Kind.NOTES: Among.NOTES,
}


def guess_kinds(root: Section) -> None:
    """For the sections that have none yet."""
    root.kind = Kind.NOTES
    _Guesser(root).guess_children(root, Among.ANYTHING)


class _Guesser:
    def __init__(self, root: Section) -> None:
        every = [section for section, depth in root.walk() if depth]
        self._titles = Counter(section.title for section in every)
        self._says_where_scenes_are = (
            sum(each.is_called_a_scene for each in every) > 1
            or any(map(_lists_acts, (root, *every)))
            or any(
                (it.label is Label.SCENES or _ACT.match(it.shown)) and it.children for it in every
            )
        )
        self._people = {
            name_key(entry.title)
            for each in every
            if each.label is Label.PEOPLE
            for entry in entries(each.blocks)[0]
        }

    def guess_children(self, parent: Section, among: Among) -> None:
        sorted_by_hand = {child.kind for child in parent.children if child.marked}
        if among is Among.SCENES and sum(it.is_called_a_scene for it in parent.children) > 1:
            among = Among.SCENES if parent.label else Among.ANYTHING
        for child in parent.children:
            kind, under = self._guess(child, among)
            if among is Among.SCENES and _only_wraps(child, parent):
                kind, under = Kind.NOTES, among
            if not child.kind and not child.label and len(sorted_by_hand) == 1 and parent.marked:
                (child.kind,) = sorted_by_hand
            child.kind = child.kind or kind
            self.guess_children(child, under if child.kind is kind else _UNDER[child.kind])

    def _guess(self, section: Section, among: Among) -> tuple[Kind, Among]:
        label = section.label or _type_in_front_matter(section)
        if label is Label.CLUES or (among is Among.CLUES and not label):
            return Kind.CLUES, Among.CLUES
        if label is Label.PERSON:
            return Kind.PERSON, Among.DETAILS
        if label is Label.PEOPLE:
            return Kind.PERSON if entries(section.blocks)[0] else Kind.NOTES, Among.PEOPLE
        if among is Among.DETAILS:
            return Kind.NOTES, Among.DETAILS
        if label is Label.COUNTDOWN:
            return Kind.COUNTDOWN, Among.STEPS
        if label is Label.SCENES:
            listed = not section.children and entries(section.blocks)[0]
            return Kind.SCENE if listed else Kind.NOTES, Among.SCENES
        if among is Among.STEPS and not label:
            return Kind.COUNTDOWN, Among.DETAILS
        if among is Among.PEOPLE and not label:
            return self._among_people(section)
        if section.level == FILE and name_key(section.title) in self._people:
            return Kind.PERSON, Among.DETAILS
        return self._scene_or_notes(section, label, among)

    def _among_people(self, section: Section) -> tuple[Kind, Among]:
        if not section.is_literal and any(map(is_roster, section.blocks[:1])):
            return Kind.PERSON, Among.PEOPLE
        only_names = all(not it.label and self._titles[it.title] == 1 for it in section.children)
        is_list = section.level != FILE and section.children and only_names and not section.has_text
        if not section.is_literal and (section.level == FOLDER or is_list):
            return Kind.NOTES, Among.PEOPLE
        return Kind.PERSON, Among.DETAILS

    def _scene_or_notes(
        self, section: Section, label: Label | None, among: Among
    ) -> tuple[Kind, Among]:
        if _ACT.match(section.shown) and section.children and not _has_scene_parts(section):
            return (
                (Kind.SCENE, Among.DETAILS)
                if _has_only_asides(section)
                else (Kind.NOTES, Among.SCENES)
            )
        is_declared = section.is_called_a_scene or label is Label.SCENE
        if among is Among.ANYTHING and _lists_acts(section):
            return Kind.NOTES, Among.SCENES
        if not is_declared and among is not Among.SCENES:
            if label is Label.DETAIL and among is Among.ANYTHING:
                return Kind.NOTES, among
            if label or among is not Among.ANYTHING or len(section.title.split()) > _LONGEST_TITLE:
                return Kind.NOTES, Among.NOTES
            if self._says_where_scenes_are and not _shows_it_is_a_scene(section):
                return Kind.NOTES, Among.NOTES
        elif label is Label.CONFLICTS or (
            label is Label.DETAIL and self._titles[section.title] > 1
        ):
            return Kind.NOTES, Among.DETAILS
        if self._groups_scenes(section, among):
            return Kind.NOTES, among
        return Kind.SCENE, Among.DETAILS

    def _groups_scenes(self, section: Section, among: Among) -> bool:
        """Whether its subsections are scenes, and not the parts of one."""
        children = section.children
        if section.level == FOLDER or any(child.label is Label.SCENES for child in children):
            return True
        if section.is_literal or not children or _has_scene_parts(section):
            return False
        if section.prefix or any(self._titles[child.title] > 1 for child in children):
            return False
        if all(child.prefix for child in children) or sum(map(_has_scene_parts, children)) > 1:
            return True
        return not section.has_text and (
            among is not Among.SCENES or any(map(_has_scene_parts, children))
        )


def _lists_acts(section: Section) -> bool:
    acts = sum(bool(_ACT.match(child.shown)) for child in section.children)
    return acts > 1 and not (section.label or section.prefix or section.is_literal)


def _has_only_asides(act: Section) -> bool:
    """Headings that skip a level, beside text of its own, are boxes in it and not its scenes."""
    skip_a_level = all(LINE > child.level > act.level + 1 for child in act.children)
    return act.level > FILE and act.has_text and skip_a_level


def _only_wraps(section: Section, file: Section) -> bool:
    """Whether it is no more than the title of a file of scenes."""
    is_title = file.level == FILE and file.children == [section]
    unlabelled = len(section.children) > 1 and not any(it.label for it in section.children)
    return is_title and unlabelled and not (section.has_text or section.prefix)


def _has_scene_parts(section: Section) -> bool:
    labels = [child.label for child in section.children]
    numbered_scenes = any(child.is_called_a_scene for child in section.children)
    return not numbered_scenes and any(label in _OF_A_SCENE for label in labels)


def _shows_it_is_a_scene(section: Section) -> bool:
    is_finale = not _FINALE.isdisjoint(words_in(section.title))
    parts = {child.label for child in section.children} & {Label.CLUES, Label.CONFLICTS}
    return bool(is_finale or parts or _ACT.match(section.shown) or has_rolls(section.blocks))


def _type_in_front_matter(section: Section) -> Label | None:
    """`type: npc`, or a tag."""
    words = words_in(
        section.front_matter("type|tipo") + " " + section.front_matter("tags|etiquetas")
    )
    labels = map(line_label, words)
    return next((label for label in labels if label in (Label.PERSON, Label.SCENE)), None)
