"""Text that was typed into a form and never accepted. It waits among the campaign's backups.

Each form has one JSON file. Once the GM's own editor has had one of its fields, a Markdown file
beside it holds that field. An editor with a window may write that at any time, even after the form
has closed.
"""

from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Any

import msgspec

from tracker.errors import Refused
from tracker.locale import _
from tracker.storage import backups
from tracker.storage.decoding import decode
from tracker.storage.files import MEGABYTE, free_path, read_bounded, write_atomically
from tracker.text.strings import strip_controls

_MAX_BYTES = 20 * MEGABYTE


class Origin(msgspec.Struct, frozen=True):
    """How to open a form again."""

    screen: str
    selected: str
    command: str
    next_seq: int
    """The journal's position is kept, as the command might do something else after more play."""


class UnsavedText(msgspec.Struct, frozen=True):
    title: str
    values: dict[str, str | int]
    """This holds only the fields that differ from what the form opened with."""
    origin: Origin | None = None
    choices: dict[str, Any] = {}
    """These are the values of the form's other fields, such as whether it was private."""
    in_editor: dict[str, str] = msgspec.field(default={}, name="lent")
    """This maps each field to what its file for the GM's own editor held when it was last read."""

    @property
    def words(self) -> str:
        texts = (value for value in self.values.values() if isinstance(value, str) and value)
        return strip_controls("\n\n".join(texts))


def _folder_of(campaign: Path) -> Path:
    return backups.folder_of(campaign) / "unsaved"


def new_path(campaign: Path) -> Path:
    return free_path(_folder_of(campaign) / f"{datetime.now():%Y%m%d-%H%M%S-%f}.json")


def editor_path(path: Path, field: str) -> Path:
    return path.with_suffix(f".{field}.md")


def write(path: Path, text: UnsavedText, campaign: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(path, [msgspec.json.encode(text)], like=campaign)


def read_edited(path: Path) -> str:
    return strip_controls(decode(read_bounded(path, _MAX_BYTES)).text).removesuffix("\n")


def with_edits(original: str, in_form: str, in_file: str) -> str:
    """Merge a field's text from the form and from the editor's file. Both began as `original`.

    If both have changed, the file's text follows the form's. It replaces the file's earlier text,
    if the last merge left that there.
    """
    if in_file in (original, in_form):
        return in_form
    own = "" if in_form == original else in_form.removesuffix(f"\n\n{original}")
    return f"{own}\n\n{in_file}" if own else in_file


def _editor_files(path: Path) -> dict[str, Path]:
    files = path.parent.glob(f"{path.stem}.*.md")
    return {each.stem.removeprefix(f"{path.stem}."): each for each in files}


def waiting(campaign: Path) -> dict[Path, UnsavedText]:
    """Return the unsaved texts, oldest first. A file that cannot be read is left where it is."""
    folder, found = _folder_of(campaign), {}
    files = (*folder.glob("*.json"), *folder.glob("*.*.md"))
    for path in sorted({folder / f"{each.name.partition('.')[0]}.json" for each in files}):
        with suppress(Refused, ValueError, RecursionError, msgspec.MsgspecError):
            if (text := _read(path)).words:
                found[path] = text
    return found


def _read(path: Path) -> UnsavedText:
    text = UnsavedText(_("From your own editor"), {})
    if path.exists():
        text = msgspec.json.decode(read_bounded(path, _MAX_BYTES), type=UnsavedText)
    values = dict(text.values)
    for field, file in _editor_files(path).items():
        original = text.in_editor.get(field, str(values.get(field, "")))
        if (edited := read_edited(file)) != original:
            values[field] = with_edits(original, str(values.get(field, original)), edited)
    return msgspec.structs.replace(text, values=values)


def discard(path: Path) -> None:
    with suppress(OSError):
        for each in (*_editor_files(path).values(), path):
            each.unlink()


def close(path: Path, text: UnsavedText) -> None:
    """Remove a closed form's files, except those with edits that the form never read."""
    with suppress(OSError, Refused):
        path.unlink()
        for field, file in _editor_files(path).items():
            if read_edited(file) == text.in_editor.get(field):
                file.unlink()
