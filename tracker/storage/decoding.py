"""The one place where a user's bytes become text."""

from tracker.campaign.errors import Refused
from tracker.locale import _

_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252", "mac-roman")


def decode(data: bytes) -> str:
    # Imported here because most runs of the tracker read no such file.
    import chardet

    encoding = chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=len(data) + 1)[
        "encoding"
    ]
    if not encoding:
        raise Refused(_("This is not text in UTF-8, UTF-16 or Windows-1252."))
    return data.decode(encoding, errors="replace")
