"""The one place where a user's bytes become text."""

import json
from contextlib import suppress

from tracker.campaign.errors import Refused
from tracker.locale import _

_ENCODINGS = (
    "ascii", "cp1252", "utf-8", "utf-8-sig",
    "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be",
)  # fmt: skip
# A few accents are too little for chardet to tell these apart, so it is not asked to.
_ALIKE = {"cp1252": ("cp1252", "mac-roman")}
# ASCII says nothing about the encoding, and chardet takes a Ctrl+Z, or “BMX” first, for binary.
_ASCII_MASKED = bytes.maketrans(bytes(range(0x03, 0x80)), b"x" * 0x7D)


def readings(data: bytes) -> list[str]:
    """The text: one reading, or Windows-1252's and then Mac Roman's where the bytes fit both."""
    # Imported here because most runs of the tracker read no such file.
    import chardet

    found = chardet.detect(
        data.translate(_ASCII_MASKED),
        include_encodings=_ENCODINGS,
        compat_names=False,
        max_bytes=len(data) + 1,
    )["encoding"]
    texts = []
    for encoding in _ALIKE.get(found, (found,)) if found else ():
        with suppress(UnicodeDecodeError):
            texts.append(data.decode(encoding))
    if not texts or "\0" in texts[0]:
        raise Refused(_("This is not text in UTF-8, UTF-16 or Windows-1252."))
    return texts


def decode(data: bytes) -> str:
    return readings(data)[0]


def decode_json(data: bytes, errors: str = "strict") -> str:
    """JSON is always Unicode, so nothing is guessed, and a stray byte is an error."""
    return data.decode(json.detect_encoding(data), errors)
