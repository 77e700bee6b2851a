"""Noticing that a Mystery's notes have changed since they were read. It only ever reads them."""

from pathlib import Path

from tracker.campaign.notes_source import NotesSource
from tracker.errors import Refused
from tracker.importers.notes.doubts import Doubts
from tracker.importers.notes.files import digest_of, notes_in, read_texts

_digests: dict[Path, tuple[object, str]] = {}
"""Of each path, with the sizes and times that its files had."""


def have_changed(source: NotesSource) -> bool:
    """Notes that cannot be read, as on another computer, have not."""
    path = Path(source.path)
    try:
        files = [(file, file.stat()) for file in notes_in(path, Doubts())]
        stamp = [(file, status.st_size, status.st_mtime_ns) for file, status in files]
        if path not in _digests or _digests[path][0] != stamp:
            _digests[path] = stamp, source.digest
            _digests[path] = stamp, digest_of(read_texts(path, Doubts()))
    except (OSError, Refused):
        return False
    return _digests[path][1] != source.digest
