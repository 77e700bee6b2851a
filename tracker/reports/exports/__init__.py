"""The log in each format, produced piece by piece so that a long one can show progress."""

from collections.abc import Iterator
from enum import StrEnum

from tracker.campaign.actions.recaps import require_played
from tracker.campaign.public import PlayersJournal
from tracker.reports.exports import data, page, prose
from tracker.reports.exports.excerpt import Excerpt
from tracker.reports.exports.writing import target_path, write_export
from tracker.reports.log import Log
from tracker.reports.recap import recap

__all__ = [
    "RECAP_FORMATS",
    "Excerpt",
    "Format",
    "export",
    "export_recap",
    "target_path",
    "write_export",
]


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
