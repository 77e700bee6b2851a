"""The one place where a user's bytes become text."""

import json

from tracker.campaign.errors import Refused
from tracker.locale import _

_ENCODINGS = (
    "ascii", "cp1252", "mac-roman", "utf-8", "utf-8-sig",
    "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be",
)  # fmt: skip
# One Ctrl+Z or Esc is enough for chardet to call a short file binary.
_WITHOUT_CONTROLS = bytes.maketrans(bytes(range(0x01, 0x20)), b" " * 0x1F)


def readings(data: bytes) -> list[str]:
    """The text: one reading, or Windows-1252's and then Mac Roman's where the bytes fit both.

    chardet's own ranking of those two is not kept, because a few accents are too little to go by.
    """
    # Imported here because most runs of the tracker read no such file.
    import chardet

    guesses = chardet.detect_all(
        data.translate(_WITHOUT_CONTROLS),
        include_encodings=_ENCODINGS,
        ignore_threshold=True,
        compat_names=False,
        max_bytes=len(data) + 1,
    )
    fitting = {guess["encoding"] for guess in guesses}
    texts = [data.decode(encoding, "replace") for encoding in _ENCODINGS if encoding in fitting]
    if not texts or "\0" in texts[0]:
        raise Refused(_("This is not text in UTF-8, UTF-16 or Windows-1252."))
    return texts


def decode(data: bytes) -> str:
    return readings(data)[0]


def decode_json(data: bytes, errors: str = "strict") -> str:
    """JSON is always Unicode, so nothing is guessed, and a stray byte is an error."""
    return data.decode(json.detect_encoding(data), errors)
