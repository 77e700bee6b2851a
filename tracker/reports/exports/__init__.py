"""The log in each format, produced piece by piece so that a long one can show progress."""

import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from enum import StrEnum
from pathlib import Path

import msgspec

from tracker.campaign.actions.recaps import require_played
from tracker.campaign.errors import Refused
from tracker.campaign.public import PlayersJournal
from tracker.locale import _
from tracker.reports.exports import data, page, prose
from tracker.reports.exports.excerpt import Excerpt
from tracker.reports.log import Log
from tracker.reports.recap import recap
from tracker.storage.database import MAX_BYTES, might_be_campaign
from tracker.storage.decoding import decode_json
from tracker.storage.errors import cause
from tracker.storage.files import free_path, read_bounded, require_writable, write_atomically
from tracker.storage.shell import typed_path

__all__ = [
    "RECAP_FORMATS",
    "Excerpt",
    "Format",
    "export",
    "export_recap",
    "new_file",
    "write_export",
]

_REPORTS = ({"kids"}, {"mysteries"})


class Format(StrEnum):
    TEXT = "text"
    MARKDOWN = "md"
    HTML = "html"
    CSV = "csv"
    JSON = "json"

    @property
    def suffix(self) -> str:
        return ".txt" if self is Format.TEXT else f".{self}"


RECAP_FORMATS = (Format.TEXT, Format.MARKDOWN, Format.HTML)


def export(excerpt: Excerpt, format: Format) -> Iterator[str]:
    writers = {
        Format.TEXT: prose.text,
        Format.MARKDOWN: prose.markdown,
        Format.HTML: page.html,
        Format.CSV: data.csv,
        Format.JSON: data.json,
    }
    return writers[format](excerpt)


def export_recap(
    title: str, players: PlayersJournal, session: int, format: Format = Format.TEXT
) -> Iterator[str]:
    """One session's summary alone."""
    require_played(players.campaign, session)
    writers = {
        Format.TEXT: prose.recap_text,
        Format.MARKDOWN: prose.recap_markdown,
        Format.HTML: page.recap_html,
    }
    log = Log(players)
    return writers[format](title, log.heading(session).title(log.names), recap(players, session))


def _require_not_campaign(path: Path) -> None:
    if might_be_campaign(path) and not _is_report(path):
        raise Refused(_("{path} may be a campaign, and an export never replaces one.", path=path))


def _is_report(path: Path) -> bool:
    """An earlier `party` or `mystery --json`, which would pass for a damaged campaign."""
    with suppress(msgspec.DecodeError, UnicodeError, RecursionError):
        text = decode_json(read_bounded(path, MAX_BYTES))
        return msgspec.json.decode(text, type=dict[str, msgspec.Raw]).keys() in _REPORTS
    return False


def new_file(typed: str, usual_stem: str, suffix: str) -> Path:
    """Where the app exports to: never a file that exists, which may be the GM's own notes."""
    path = typed_path(typed).absolute()
    if os.path.isdir(path):  # noqa: PTH112  (Path.is_dir raises on a name too long)
        return free_path(path / f"{usual_stem}{suffix}")
    path = path if path.suffix else path.with_suffix(suffix)
    if os.path.lexists(path):
        raise Refused(_("{path} already exists.", path=path))
    if not os.path.isdir(path.parent):  # noqa: PTH112
        raise Refused(_("There is no folder {path}.", path=path.parent))
    return path


def write_export(path: Path, pieces: Iterable[str]) -> None:
    encoded = (piece.encode() for piece in pieces)
    try:
        if path.exists() and not path.is_file():
            # A device or a pipe, such as /dev/null, must not be renamed over.
            with path.open("wb") as stream:
                stream.writelines(encoded)
            return
        real = Path(os.path.realpath(path))
        _require_not_campaign(real)
        require_writable(real)
        write_atomically(real, encoded)
    except OSError as error:
        raise Refused(_("Cannot write {path}: {why}.", path=path, why=cause(error))) from error
