"""Writing an export to a file. One rule for the app and every command: no writing is destroyed."""

import os
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

import msgspec

from tracker.decoding import decode_json
from tracker.errors import Refused
from tracker.locale import _
from tracker.reports.exports.shapes import is_shaped_like_an_export
from tracker.shell_words import typed_path
from tracker.storage import export_record
from tracker.storage.database import MAX_BYTES, might_be_campaign
from tracker.storage.errors import cause
from tracker.storage.files import free_path, read_bounded, require_writable, write_atomically

Recogniser = Callable[[Path], bool]
_REPORTS = ({"kids"}, {"mysteries"})


def target_path(typed: str, usual_stem: str, suffix: str) -> Path:
    """The file that the GM has named in the app, or a new one in the folder that they named."""
    path = typed_path(typed).absolute()
    if os.path.isdir(path):  # noqa: PTH112  (Path.is_dir raises on a name too long)
        return free_path(path / f"{usual_stem}{suffix}")
    if not os.path.isdir(path.parent):  # noqa: PTH112
        raise Refused(_("There is no folder {path}.", path=path.parent))
    return path if path.suffix else path.with_suffix(suffix)


def write_export(
    path: Path,
    pieces: Iterable[str],
    is_earlier_export: Recogniser | None = None,
    notes: Iterable[str] = (),
) -> str:
    """Return what the user should be told besides, if anything.

    `is_earlier_export` is for a format whose shape is too free to tell it from the GM's notes.
    `notes` are the files and folders that Mysteries were read from.
    """
    text = "".join(pieces)
    try:
        if path.exists() and not path.is_file():
            # A device or a pipe, such as /dev/null, must not be renamed over.
            path.write_bytes(text.encode())
            return ""
        real = Path(os.path.realpath(path))
        _require_not_campaign(real)
        require_writable(real)
        is_notes = any(map(real.is_relative_to, notes))
        copy = _make_way(real, text, is_earlier_export, is_notes) if real.exists() else None
        write_atomically(real, [text.encode()])
    except OSError as error:
        raise Refused(_("Cannot write {path}: {why}.", path=path, why=cause(error))) from error
    export_record.remember(real, text)
    return _("It replaced an earlier export, which is kept in {path}", path=copy) if copy else ""


def _make_way(
    path: Path, new: str, is_earlier_export: Recogniser | None, is_notes: bool
) -> Path | None:
    """Refuse unless the file may be replaced. Where that is only likely, return a copy of it."""
    old = "\n".join(read_bounded(path, MAX_BYTES).decode(errors="replace").splitlines()) + "\n"
    exported = export_record.digests_of(path)
    lines_lost = {line for line in old.splitlines() if line.strip()} - set(new.splitlines())
    if not (lines_lost or is_notes) or export_record.digest(old) in exported:
        return None
    if exported:
        why = _("{path} has been edited since it was exported, so it is not replaced.", path=path)
    elif not is_notes and (
        is_shaped_like_an_export(old, new, lines_lost)
        or (is_earlier_export and is_earlier_export(path))
    ):
        return export_record.keep_copy(path)
    else:
        why = _("{path} may hold your own notes, so it is not replaced.", path=path)
    raise Refused(f"{why} {_('Choose another name, or delete it first.')}")


def _require_not_campaign(path: Path) -> None:
    if might_be_campaign(path) and not _is_report(path):
        raise Refused(_("{path} may be a campaign, and an export never replaces one.", path=path))


def _is_report(path: Path) -> bool:
    """An earlier `party` or `mystery --json`, which would pass for a damaged campaign."""
    with suppress(msgspec.DecodeError, UnicodeError, RecursionError):
        text = decode_json(read_bounded(path, MAX_BYTES))
        return msgspec.json.decode(text, type=dict[str, msgspec.Raw]).keys() in _REPORTS
    return False
