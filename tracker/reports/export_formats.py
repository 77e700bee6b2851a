"""The formats of an export, apart from their writers, which a start has no need to load."""

from enum import StrEnum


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
