"""Some notes while they are sorted: the guesses, what the GM corrects, and what was so before."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import count
from pathlib import Path

from tracker.campaign.journal import Journal
from tracker.campaign.notes_source import (
    NotesPart,
    NotesSection,
    NotesSource,
    PartKind,
    SectionKind,
)
from tracker.campaign.outline import Outline, outline_of
from tracker.campaign.preparing.last_read import last_read, mystery_read_from
from tracker.campaign.preparing.pairing import pair
from tracker.campaign.preparing.text_changes import with_text_changes
from tracker.campaign.preparing.unstored_text import guessed_old_reading
from tracker.campaign.preparing.wording import Wording, phrases_in
from tracker.campaign.state import Mystery
from tracker.gc_pause import gc_paused
from tracker.importers.notes.doubts import Doubts
from tracker.importers.notes.files import (
    digest_of,
    file_section,
    is_unchanged,
    read_texts,
    tree_of,
    written_texts,
)
from tracker.importers.notes.guessing import guess_kinds
from tracker.importers.notes.line_headings import lines_to_split
from tracker.importers.notes.prose import bounded
from tracker.importers.notes.reader import read_parts
from tracker.importers.notes.sections import LINE, Section, compare_siblings
from tracker.importers.notes.terms import read_terms
from tracker.importers.notes.titles import titled
from tracker.importers.notes.vocabulary import column_named, line_label
from tracker.locale import _
from tracker.markdown.blocks import Place, normalised
from tracker.strings import name_key, one_line

_NAMED = (SectionKind.SCENE, SectionKind.PERSON)
_ITEMS = (SectionKind.CLUES, SectionKind.COUNTDOWN)


def read_notes(path: Path) -> "ParsedNotes":
    """A file of Markdown, plain text or Word, or a folder of them."""
    doubts = Doubts()
    with gc_paused():
        # Taken first, so that a save in between shows as a change.
        digest, texts = digest_of(path), read_texts(path, doubts)
        root = titled(tree_of(path, texts, doubts), doubts)
        return ParsedNotes(root, doubts.sentences, one_line(str(path.resolve())), digest)


def read_text(text: str, name: str) -> "ParsedNotes":
    """The same, for the text of a file called `name`."""
    doubts = Doubts()
    root = titled(file_section(normalised(text), name, doubts), doubts)
    return ParsedNotes(root, doubts.sentences)


def as_last_read(source: NotesSource) -> "ParsedNotes":
    notes = ParsedNotes(_tree_of(source.sections), [], source.path, source.digest)
    notes._stored, notes._old_reading = source.parts, notes._read[0]
    return notes


def _tree_of(stored: tuple[NotesSection, ...]) -> Section:
    path: list[Section] = []
    line = 0
    for it in stored:
        place, line = Place("", line), line + it.text.count("\n") + 2
        section = Section(it.heading, it.level, place, it.text, [], it.kind, it.marked, it.id)
        del path[max(it.depth, 1) :]
        for parent in path[-1:]:
            parent.children.append(section)
        path.append(section)
    return path[0]


class ParsedNotes:
    def __init__(self, root: Section, doubts: list[str], path: str = "", digest: str = "") -> None:
        self.root, self._doubts, self._path, self._digest = root, doubts, path, digest
        self._last_id = 0
        """Of the sections as last read. A new section must not pass for one that has gone."""
        self._stored: Sequence[NotesPart] = ()
        """The parts as they were last taken in, by whichever release."""
        self._old_reading: Sequence[NotesPart] = ()
        """The text that those came from, as today's reader takes it."""
        self._settle()

    def _settle(self) -> None:
        """After any change to the tree."""
        every = [section for section, _depth in self.root.walk()]
        unused = count(max(self._last_id, *(section.id for section in every)) + 1)
        for section in every:
            section.id = section.id or next(unused)
        compare_siblings(self.root)
        if not all(section.kind for section in every):
            guess_kinds(self.root)
        self.__dict__.pop("_read", None)

    @cached_property
    def _read(self) -> tuple[list[NotesPart], list[str]]:
        doubts = Doubts()
        with gc_paused():
            return read_parts(self.root, doubts), doubts.sentences

    @property
    def outline(self) -> Outline:
        return outline_of(self._read[0])

    @property
    def doubts(self) -> list[str]:
        no_scene = all(part.kind is not PartKind.SCENE for part in self._read[0])
        advice = [_("No scene was found. Any heading or line can be made one.")] if no_scene else []
        return [*self._doubts, *self._read[1], *advice]

    @property
    def sections(self) -> tuple[NotesSection, ...]:
        return tuple(
            NotesSection(
                it.id, depth, it.heading, it.sorted_as,
                _within_limit(it), it.level, it.marked,
            )
            for it, depth in self.root.walk()
        )  # fmt: skip

    @property
    def source(self) -> NotesSource:
        parts: Sequence[NotesPart] = self._read[0]
        if self._stored:
            marked = {section.id for section, _depth in self.root.walk() if section.marked}
            parts = with_text_changes(self._stored, self._old_reading, parts, marked)
        return NotesSource(self.sections, tuple(parts), self._path, self._digest)

    # The GM's corrections

    def mark(self, section: Section, kind: SectionKind) -> None:
        """What is under a person, or a list, is no scene unless the GM has said so."""
        section.kind, section.marked = kind, True
        for each, depth in section.walk():
            if depth and not each.marked and kind in _ITEMS:
                each.kind = kind
            elif depth and not each.marked and kind is SectionKind.PERSON and each.kind in _NAMED:
                each.kind = each.kind if section.label else SectionKind.NOTES
        self._settle()

    def mark_under(self, section: Section, kind: SectionKind) -> None:
        """Its own headings, but for lists and the like. As notes, all that is under it."""
        for each, depth in section.walk():
            if kind is SectionKind.NOTES or (depth != 1 and each.kind in _NAMED):
                each.kind, each.marked = SectionKind.NOTES, True
        for child in section.children:
            if kind in _ITEMS or child.kind not in _ITEMS:
                self.mark(child, kind)
        section.marked = True
        self._settle()

    def make_heading(self, section: Section, line: int) -> Section:
        parent = next((it for it, _depth in self.root.walk() if section in it.children), None)
        new = section.split_at(line, parent)
        self._settle()
        return new

    def restore(self, sections: tuple[NotesSection, ...]) -> None:
        self.root = _tree_of(sections)
        self._settle()

    # What was so before

    def recall_from(self, journal: Journal) -> Mystery | None:
        """Find the Mystery that these notes are of, if it is there, and recall it."""
        if mystery := mystery_read_from(journal, self.root.shown, self.sections, self._path):
            self.recall(journal, mystery)
        return mystery

    def recall(self, journal: Journal, mystery: Mystery) -> None:
        """Give each heading the id and the kind that it had, and the same lines their headings."""
        last = last_read(journal, mystery.id)
        self._stored, self._last_id = last.parts, max((it.id for it in last.sections), default=0)
        if not last.sections:
            self._recall_parts(last.parts)
            if last.parts:
                self._doubts.append(
                    _("Version 1.1 kept no copy of these notes, so check that small edits came in.")
                )
            return
        old = as_last_read(last)
        self._old_reading = old._old_reading
        if self._path and last.digest and is_unchanged(Path(self._path), last.digest):
            self.restore(last.sections)
            return
        for section, line in lines_to_split(old.root, self.root):
            self.make_heading(section, line)
        self._forget_guesses()
        self._recall_sections(old.root)
        self._settle()

    def _forget_guesses(self) -> None:
        for section, _depth in self.root.walk():
            section.id, section.kind = 0, None

    def _recall_sections(self, old: Section) -> None:
        was, now = list(_with_paths(old)), list(_with_paths(self.root))
        pairs = pair(
            was,
            now,
            lambda it: (it[1], it[0].text),
            lambda it: it[1],
            lambda it: (it[1][-1:], it[0].text),
            lambda it: it[0].text.strip() or object(),
            lambda it: tuple(child.title for child in it[0].children) or object(),
            wording=lambda it: f"{it[0].title} {it[0].text}",
        )
        for at, before in pairs.items():
            (section, path), (earlier, earlier_path) = now[at], was[before]
            section.id, section.marked = earlier.id, earlier.marked
            section.names_come_last |= earlier.names_come_last
            if earlier.marked or (
                path[:-1] == earlier_path[:-1] and section.label is earlier.label
            ):
                section.kind = earlier.kind
        for parent, _path in now:
            made_headings = [child for child in parent.children if child.level == LINE]
            if len(kinds := {it.kind for it in made_headings if it.marked}) == 1:
                for child in (it for it in made_headings if not it.id):
                    (child.kind,), child.marked = kinds, True

    def _recall_parts(self, parts: tuple[NotesPart, ...]) -> None:
        """Where no sections were stored, the things that the notes brought tell what they were."""
        named = (it for it in parts if it.kind in (PartKind.SCENE, PartKind.PERSON))
        kinds = {name_key(it.name): SectionKind(it.kind) for it in named}
        in_notes = Wording(part.text for part in parts)
        self._forget_guesses()
        guess_kinds(self.root)
        for section, depth in self.root.walk():
            own = phrases_in(section.title, section.text)
            if depth and (kind := kinds.get(name_key(section.title.partition(" (")[0]))):
                section.kind = kind
            elif section.kind is SectionKind.SCENE and own and all(it in in_notes for it in own):
                section.kind = SectionKind.NOTES
        self._settle()
        sections = (each for it, _depth in self.root.walk() for each in (it.heading, it.text))
        files = written_texts(Path(self._path)) if self._path else {"": "\n".join(sections)}
        self._old_reading = guessed_old_reading(parts, self._read[0], files, _is_formula)


def _is_formula(phrase: str) -> bool:
    words = phrase.rstrip("0123456789 ")
    return bool(line_label(words) or column_named(words) or not read_terms(phrase).unknown)


def _within_limit(section: Section) -> str:
    bounded(section.text, section.place)
    return section.text


def _with_paths(
    section: Section, path: tuple[str, ...] = ()
) -> Iterator[tuple[Section, tuple[str, ...]]]:
    yield section, path
    for child in section.children:
        yield from _with_paths(child, (*path, name_key(child.title)))
