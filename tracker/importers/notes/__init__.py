"""A Mystery from a GM's Markdown, and back.

Reading goes from `files` to `blocks` to `sections`, which `reader` sorts into an outline.
"""

from tracker.importers.notes.exported import is_export_of
from tracker.importers.notes.files import SUFFIXES
from tracker.importers.notes.passages import as_clue, as_conflict, as_person, passages_of
from tracker.importers.notes.reader import ParsedNotes, read_notes, read_text
from tracker.importers.notes.writer import as_notes, write_notes

__all__ = [
    "SUFFIXES",
    "ParsedNotes",
    "as_clue",
    "as_conflict",
    "as_notes",
    "as_person",
    "is_export_of",
    "passages_of",
    "read_notes",
    "read_text",
    "write_notes",
]
