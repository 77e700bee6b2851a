"""The notes in a file or a folder, within limits, and nothing outside it."""

import os
import re
from itertools import islice
from pathlib import Path

from tracker.decoding import decode
from tracker.errors import Refused
from tracker.importers.notes.drafts import Doubts
from tracker.importers.notes.sections import FILE, FOLDER, Section, named_by_file, nested
from tracker.locale import N_, _
from tracker.markdown.blocks import Place, Shape, normalised, parse_file
from tracker.storage.errors import UnreadableFile, cause
from tracker.storage.files import MEGABYTE, read_bounded
from tracker.strings import one_line, search_key

SIZE = 5 * MEGABYTE
FILES = 500
ENTRIES = 10_000
DEPTH = 8

SUFFIXES = (".md", ".markdown", ".txt")
_PDF = N_("it is a PDF; copy its text into a Markdown or text file")
_WORD = N_("it is a Word file or the like; save it as Markdown or plain text")
_BY_SUFFIX = {".pdf": _PDF} | dict.fromkeys((".doc", ".docx", ".odt", ".rtf", ".pages"), _WORD)
_BY_START = {
    b"%PDF-": _PDF,
    b"{\\rtf": _WORD,
    b"\xd0\xcf\x11\xe0": _WORD,
    b"PK\x03\x04": N_("it is a Word file or a ZIP archive; save it as plain text, or unpack it"),
}
_HEADING = re.compile(r"(?m)^#{1,6} ")


def text_section(text: str, name: str, doubts: Doubts) -> Section:
    """`name` is the file's, as the GM knows it."""
    blocks = parse_file(text, name)
    last = blocks[-1] if blocks else None
    if last and last.shape is Shape.RAW and _HEADING.search(last.text) and _is_open(last.text):
        doubts.add(last.place, _("This code or HTML is never closed, so all after it is notes."))
    return nested(blocks, named_by_file(Path(name).stem, FILE, name))


def _is_open(raw: str) -> bool:
    return not raw.endswith(("```", "~~~", ">"))


def path_section(path: Path, doubts: Doubts) -> Section:
    try:
        if path.is_dir():
            return _Folder(path, doubts).read()
    except OSError as error:
        raise UnreadableFile(Path(error.filename or path), cause(error)) from error
    text = _text(path)
    if not normalised(text[:1000]).strip() and not text[1000:].strip():
        raise UnreadableFile(path, _("it is empty"))
    return text_section(text, _shown(path.name), doubts)


def _text(path: Path) -> str:
    if why := _BY_SUFFIX.get(path.suffix.lower()):
        raise UnreadableFile(path, _(why))
    data = read_bounded(path, SIZE)
    for start, why in _BY_START.items():
        if data.startswith(start):
            raise UnreadableFile(path, _(why))
    try:
        return decode(data)
    except Refused as refusal:
        raise Refused(f"{path}: {refusal}") from refusal


def _shown(name: str) -> str:
    return normalised(one_line(name))


def _in_order(entry: os.DirEntry[str]) -> tuple[list[str], str]:
    """2 before 10, whatever the disk's own order."""
    parts = re.split(r"([0-9]+)", search_key(Path(entry.name).stem))
    return [part.zfill(9) if part.isdigit() else part for part in parts], entry.name


class _Folder:
    def __init__(self, path: Path, doubts: Doubts) -> None:
        self.path = path
        self.root = path.resolve()
        self.doubts = doubts
        self.entries = 0
        self.size = 0
        self.notes: list[Path] = []
        self.documents: list[Path] = []

    def read(self) -> Section:
        # All is listed first, so that a folder past the limits is refused before any is parsed.
        self._list(self.root, depth=0)
        folders = {self.root: named_by_file(_shown(self.root.name), FOLDER, _shown(self.root.name))}
        for path in self.notes:
            name = self._name(path)
            note = text_section(_text(path), name, self.doubts)
            self._section(path.parent, folders).children.append(note)
        root = folders[self.root]
        if any(each.blocks or each.level > FILE for each in root.walk()):
            return root
        if self.documents:
            raise UnreadableFile(self.documents[0], _(_BY_SUFFIX[self.documents[0].suffix.lower()]))
        raise UnreadableFile(self.path, _("the folder holds no notes in Markdown or text files"))

    def _name(self, path: Path) -> str:
        return _shown(path.relative_to(self.root).as_posix())

    def _section(self, folder: Path, made: dict[Path, Section]) -> Section:
        if folder not in made:
            made[folder] = named_by_file(_shown(folder.name), FOLDER, self._name(folder))
            self._section(folder.parent, made).children.append(made[folder])
        return made[folder]

    def _list(self, folder: Path, depth: int) -> None:
        with os.scandir(folder) as listing:
            entries = list(islice(listing, ENTRIES + 1))
        self.entries += len(entries)
        self._limit(depth, DEPTH, N_("it has folders more than {most} deep"))
        self._limit(self.entries, ENTRIES, N_("it holds more than {most} files"))
        for entry in sorted(entries, key=_in_order):
            path, suffix = Path(entry.path), Path(entry.name).suffix.lower()
            if entry.name.startswith((".", "__MACOSX", "~$")):
                continue
            # Windows' junctions are not symlinks, but they resolve to somewhere else.
            if entry.is_symlink() or (entry.is_dir() and path.resolve() != path):
                self.doubts.add(Place(self._name(path)), _("It is a link, so it was not read."))
            elif entry.is_dir():
                self._list(path, depth + 1)
            elif suffix in _BY_SUFFIX:
                self.documents.append(path)
                why = _("It was not read: {why}.", why=_(_BY_SUFFIX[suffix]))
                self.doubts.add(Place(self._name(path)), why)
            elif suffix in SUFFIXES and entry.is_file():
                self._take(path, entry.stat().st_size)

    def _take(self, note: Path, size: int) -> None:
        self.notes.append(note)
        self.size += size
        self._limit(len(self.notes), FILES, N_("it holds more than {most} notes"))
        if self.size > SIZE:
            raise UnreadableFile(
                self.path, _("it is over the limit of {size} MB", size=SIZE // MEGABYTE)
            )

    def _limit(self, count: int, most: int, why: str) -> None:
        if count > most:
            raise UnreadableFile(self.path, _(why, most=most))
