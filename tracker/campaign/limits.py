"""Bounds far above real use, and the one gate that users' text comes in by."""

import re
from typing import Annotated

from msgspec import Meta

from tracker.campaign.errors import Refused
from tracker.locale import _

NAME_LENGTH = 120
TEXT_LENGTH = 200_000
POOL = 100
MODIFIER = 20
NEED = 9
SHARED_NEED = 120
AGE = 99
ITEMS = 50
KIDS = 30
AMOUNT = 99
NEEDS = range(1, NEED + 1)
SHARED_NEEDS = range(1, SHARED_NEED + 1)

# Control characters, line separators and the overrides that would reorder a terminal's line.
_UNSAFE = r"\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069"
_BREAK = re.compile(r"\r\n|[\v\f\r\x85\u2028\u2029]")
_BREAKS = re.compile(r"[\t\n]+")
_DROPPED = re.compile(rf"\x1b\[[0-9;]*[A-Za-z]|[{_UNSAFE}\ud800-\udfff]")
_BLANK_OPENING = re.compile(r"\A(?:\s*\n)?(?: {1,3}(?=\S))?")

Name = Annotated[str, Meta(max_length=NAME_LENGTH, pattern=rf"\A[^\t\n{_UNSAFE}]*\Z")]
Text = Annotated[str, Meta(max_length=TEXT_LENGTH, pattern=rf"\A[^{_UNSAFE}]*\Z")]
DiceCount = Annotated[int, Meta(ge=0, le=POOL)]
Need = Annotated[int, Meta(ge=1, le=SHARED_NEED)]
Amount = Annotated[int, Meta(ge=1, le=AMOUNT)]


def in_paragraphs(text: str) -> str:
    """The text with its lines and tabs, but without anything that a terminal would obey."""
    return _DROPPED.sub("", _BREAK.sub("\n", text))


def printable(text: str) -> str:
    """The same, on one line."""
    return _BREAKS.sub(" ", in_paragraphs(text))


def clean_text(text: str, field: str, *, required: bool = False, most: int = TEXT_LENGTH) -> str:
    # A deeper indent means something in Markdown, and stays.
    cleaned = _BLANK_OPENING.sub("", in_paragraphs(text)).rstrip()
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
    return clean_text(printable(text).strip(), field, required=required, most=NAME_LENGTH)


def check_modifier(modifier: int) -> int:
    return in_range(modifier, range(-MODIFIER, MODIFIER + 1), _("Modifier"))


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
