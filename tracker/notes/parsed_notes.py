"""Notes between reading and saving, with the guessed kinds and the GM's corrections.

For an update, they also hold the notes as they were last read.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from itertools import count
from pathlib import Path

from tracker.campaign.events.notes_source import NotesPart, NotesSection, NotesSource, PartKind
from tracker.campaign.journal.journal import Journal
from tracker.campaign.model.state import Mystery
from tracker.errors import Refused
from tracker.locale import _
from tracker.markdown.blocks import normalised
from tracker.notes.build.mystery_builder import BuiltParts
from tracker.notes.build.reader import read_tree
from tracker.notes.build.rebuilding import rebuilt
from tracker.notes.doubts import Doubts
from tracker.notes.load.files import digest_of, read_texts, stored_path
from tracker.notes.mark.guessing import guess_kinds
from tracker.notes.merge.which_mystery import last_read, mystery_read_from
from tracker.notes.outline.carrying_over import carry_over_sections
from tracker.notes.outline.line_headings import lines_to_split
from tracker.notes.outline.play_order import put_in_play_order
from tracker.notes.outline.sections import Section, compare_siblings
from tracker.notes.outline.stored_sections import as_stored, from_stored
from tracker.notes.outline.titles import titled
from tracker.notes.outline.tree import file_section, tree_of
from tracker.notes.rows import NotesRow, rows_of
from tracker.storage.gc_pause import gc_paused


def read_notes(path: Path) -> "ParsedNotes":
    """Read a file of Markdown, plain text or Word, or a folder of such files."""
    # The digest is taken first, so that a save during the reading shows as a change.
    digest, doubts = digest_of(path), Doubts()
    with gc_paused():
        root = _arranged(tree_of(path, read_texts(path, doubts), doubts), doubts)
    return ParsedNotes(root, doubts.sentences, stored_path(path), digest)


def read_text(text: str, name: str) -> "ParsedNotes":
    """Read notes from `text`, as if it were in a file called `name`."""
    doubts = Doubts()
    root = _arranged(file_section(normalised(text), name, doubts), doubts)
    return ParsedNotes(root, doubts.sentences)


def _arranged(tree: Section, doubts: Doubts) -> Section:
    root = titled(tree, doubts)
    compare_siblings(root)
    put_in_play_order(root)
    return root


def as_last_read(source: NotesSource) -> "ParsedNotes":
    notes = ParsedNotes(from_stored(source.sections), [], source.path, source.digest)
    with notes.changing():
        notes._last = source
    return notes


class ParsedNotes:
    def __init__(self, root: Section, doubts: list[str], path: str = "", digest: str = "") -> None:
        self._root, self._doubts, self._path, self._digest = root, doubts, path, digest
        self._last = NotesSource()
        """An update is compared with these notes, which are the ones last read."""

    @property
    def root(self) -> Section:
        """Return the tree, guessing its kinds at first use.

        The delay saves an update from guessing kinds that it can recall.
        """
        if not self._root.id:
            self._mark()
        return self._root

    def _mark(self) -> None:
        """Give each section an id and a kind."""
        # A new section must not pass for one that has gone.
        unused = count(max(it.id for it in (*self._root, *self._last.sections)) + 1)
        for section in self._root:
            section.id = section.id or next(unused)
        compare_siblings(self._root)
        if not all(section.kind for section in self._root):
            with gc_paused():
                guess_kinds(self._root)

    @property
    def title(self) -> str:
        return self._root.shown

    @contextmanager
    def changing(self) -> Iterator[None]:
        """Wrap any change to the tree in this, so that caches are cleared and new kinds guessed."""
        yield
        for cached in ("built", "rows", "_to_save"):
            self.__dict__.pop(cached, None)
        self._mark()

    @cached_property
    def built(self) -> BuiltParts:
        with gc_paused():
            return read_tree(self.root)

    @cached_property
    def rows(self) -> list[NotesRow]:
        """Return the rows.

        If some text is too long to read, return only the headings, so that the GM can divide it.
        """
        try:
            return list(rows_of(self.root, self.built))
        except Refused:
            return list(rows_of(self.root, BuiltParts([], {}, {}, [])))

    @cached_property
    def _to_save(self) -> BuiltParts:
        if not self._last.sections:
            return self.built
        with gc_paused():
            return rebuilt(self._old_root, self._last.parts, self.root)

    @cached_property
    def _old_root(self) -> Section:
        return as_last_read(self._last).root

    @property
    def source(self) -> NotesSource:
        """Return the notes in the form that `take_in` merges and stores."""
        return NotesSource(self.sections, tuple(self.parts), self._path, self._digest)

    @property
    def parts(self) -> list[NotesPart]:
        return self._to_save.parts

    @property
    def doubts(self) -> list[str]:
        no_scene = all(part.kind is not PartKind.SCENE for part in self.parts)
        advice = [_("No scene was found. Any heading or line can be made one.")] if no_scene else []
        return [*self._doubts, *self._to_save.doubts, *advice]

    @property
    def sections(self) -> tuple[NotesSection, ...]:
        return as_stored(self.root)

    def restore(self, sections: tuple[NotesSection, ...]) -> None:
        with self.changing():
            self._root = from_stored(sections)

    def recall_from(self, journal: Journal) -> Mystery | None:
        """Find the Mystery that these notes are of, if it is there, and recall it."""
        if mystery := mystery_read_from(journal, self.title, as_stored(self._root), self._path):
            self.recall(journal, mystery)
        return mystery

    def recall(self, journal: Journal, mystery: Mystery) -> None:
        """Give each section its old id and kind, and redo the headings that the GM made."""
        self._last = last_read(journal, mystery)
        if self._digest and self._digest == self._last.digest:
            self.restore(self._last.sections)
        elif self._last.sections:
            with self.changing(), gc_paused():
                for section, line in lines_to_split(self._old_root, self._root):
                    section.split_at(line)
                    compare_siblings(self._root)
                carry_over_sections(self._old_root, self._root)
