"""The one place where a user's bytes become text."""

import json

from tracker.errors import Refused
from tracker.locale import _

_ENCODINGS = (
    "ascii", "cp1252", "mac-roman", "utf-8", "utf-8-sig",
    "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be",
)  # fmt: skip


def decode(data: bytes) -> str:
    # Imported here because most runs of the tracker read no such file.
    import chardet

    found = chardet.detect(
        data, include_encodings=_ENCODINGS, compat_names=False, max_bytes=len(data) + 1
    )
    try:
        return data.decode(found["encoding"] or "")
    except (LookupError, UnicodeDecodeError):
        raise Refused(_("This could not be read as text. Save it as UTF-8.")) from None


def decode_json(data: bytes, errors: str = "strict") -> str:
    """JSON is always Unicode, so nothing is guessed, and a stray byte is an error."""
    return data.decode(json.detect_encoding(data), errors)
