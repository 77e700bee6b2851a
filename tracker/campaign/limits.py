"""Bounds far above real use, and the one gate that users' text comes in by."""

import re
from typing import Annotated

from msgspec import Meta

from tracker.campaign.errors import Refused
from tracker.locale import _

NAME_LENGTH = 120
TEXT_LENGTH = 5000
POOL = 100
NEED = 9
AGE = 99
ITEMS = 50
KIDS = 30
AMOUNT = 99

# Control characters, line separators and the overrides that would reorder a terminal's line.
_UNSAFE = r"\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069"
_SAFE_TEXT = rf"\A[^{_UNSAFE}]*\Z"
_BREAKS = re.compile(r"[\t\n\v\f\r\x85\u2028\u2029]+")
_DROPPED = re.compile(rf"\x1b\[[0-9;]*[A-Za-z]|[{_UNSAFE}\ud800-\udfff]")

Name = Annotated[str, Meta(max_length=NAME_LENGTH, pattern=_SAFE_TEXT)]
Text = Annotated[str, Meta(max_length=TEXT_LENGTH, pattern=_SAFE_TEXT)]
DiceCount = Annotated[int, Meta(ge=0, le=POOL)]
Need = Annotated[int, Meta(ge=1, le=4 * KIDS)]
Amount = Annotated[int, Meta(ge=1, le=AMOUNT)]


def printable(text: str) -> str:
    """The text on one line, without anything that a terminal would obey."""
    return _DROPPED.sub("", _BREAKS.sub(" ", text))


def clean_text(text: str, field: str, *, required: bool = False, most: int = TEXT_LENGTH) -> str:
    cleaned = printable(text).strip()
    if required and not cleaned:
        raise Refused(_("{field}: this cannot be blank.", field=field))
    if len(cleaned) > most:
        raise Refused(
            _(
                "{field}: {length} characters is too long; the limit is {most}.",
                field=field,
                length=len(cleaned),
                most=most,
            )
        )
    return cleaned


def clean_name(text: str, field: str, *, required: bool = False) -> str:
    return clean_text(text, field, required=required, most=NAME_LENGTH)


def in_range(number: int, allowed: range, field: str) -> int:
    if number not in allowed:
        raise Refused(
            _(
                "{field}: {number} is out of range; it runs from {low} to {high}.",
                field=field,
                number=number,
                low=allowed[0],
                high=allowed[-1],
            )
        )
    return number


def whole_number(text: str, field: str) -> int:
    """A number as people and spreadsheets write it: `3`, `+3`, `3.0` or `3,0`."""
    match = re.fullmatch(r"([+-]?\d{1,9})(?:[.,]0{0,2})?", text.strip().replace("−", "-"))
    if not match:
        shown = printable(text)[:20]
        raise Refused(_("{field}: “{text}” is not a whole number.", field=field, text=shown))
    return int(match[1])
