"""Text that was typed into a form and never accepted. It waits among the campaign's backups.

Each form has one JSON file. While the GM's own editor has one of its fields, a Markdown file
beside it holds that field.
"""

from contextlib import suppress
from datetime import datetime
from pathlib import Path

import msgspec

from tracker.decoding import decode
from tracker.errors import Refused
from tracker.storage import backups
from tracker.storage.files import MEGABYTE, free_path, read_bounded, write_atomically
from tracker.strings import strip_controls

_MAX_BYTES = 20 * MEGABYTE


class Origin(msgspec.Struct, frozen=True):
    """How to open a form again."""

    screen: str
    selected: str
    command: str
    next_seq: int
    """After any further play, the same command might do something else."""


class UnsavedText(msgspec.Struct, frozen=True):
    title: str
    values: dict[str, str | int]
    """By field, where they differ from what the form opened with."""
    origin: Origin | None = None

    @property
    def words(self) -> str:
        texts = (value for value in self.values.values() if isinstance(value, str) and value)
        return strip_controls("\n\n".join(texts))


def _folder_of(campaign: Path) -> Path:
    return backups.folder_of(campaign) / "unsaved"


def new_path(campaign: Path) -> Path:
    return free_path(_folder_of(campaign) / f"{datetime.now():%Y%m%d-%H%M%S}.json")


def editor_path(path: Path, field: str) -> Path:
    return path.with_suffix(f".{field}.md")


def write(path: Path, text: UnsavedText, campaign: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(path, [msgspec.json.encode(text)], like=campaign)


def read_edited(path: Path) -> str:
    return strip_controls(decode(read_bounded(path, _MAX_BYTES))).removesuffix("\n")


def _editor_files(path: Path) -> dict[str, Path]:
    return {each.suffixes[-2][1:]: each for each in path.parent.glob(f"{path.stem}.*.md")}


def waiting(campaign: Path) -> dict[Path, UnsavedText]:
    """Oldest first. A file that cannot be read is left where it is."""
    found = {}
    for path in sorted(_folder_of(campaign).glob("*.json")):
        with suppress(Refused, ValueError, RecursionError, msgspec.MsgspecError):
            text = msgspec.json.decode(read_bounded(path, _MAX_BYTES), type=UnsavedText)
            edited = {field: read_edited(file) for field, file in _editor_files(path).items()}
            if (text := msgspec.structs.replace(text, values=text.values | edited)).words:
                found[path] = text
    return found


def discard(path: Path) -> None:
    with suppress(OSError):
        for each in (*_editor_files(path).values(), path):
            each.unlink()
