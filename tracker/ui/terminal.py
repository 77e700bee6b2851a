"""What the terminal sends, as the keys that the GM pressed."""

import re
from collections.abc import Iterable

from textual import events
from textual._xterm_parser import XTermParser
from textual.message import Message

_LONE_ESCAPE = re.compile(r"\x1b(?=[^\[O])")
_NO_KEY = "\x1b[E"
"""A sequence that Textual ignores. Coming after an Esc, it makes that Esc stand alone."""

# Enter, when it is typed before the terminal is in raw mode.
_ALIASES = {"ctrl+j": "enter"}
_feed = XTermParser.feed


def _feed_with_escapes_apart(parser: XTermParser, data: str) -> Iterable[Message]:
    separated = _LONE_ESCAPE.sub(f"\x1b{_NO_KEY}", data)
    if getattr(parser, "ended_in_escape", False) and data and data[0] not in "[O":
        separated = _NO_KEY + separated
    parser.ended_in_escape = data.endswith("\x1b")  # type: ignore[attr-defined]
    return _feed(parser, separated)


def keep_escapes_apart() -> None:
    """Textual merges Esc with a key close behind: Esc, 2 arrives as ™. We use no Alt keys."""
    XTermParser.feed = _feed_with_escapes_apart  # type: ignore[method-assign, assignment]


def key_of(event: events.Key) -> str | None:
    """The character itself where there is one, or else the key's name."""
    if event.key == "<ignore>":
        return None
    if (
        event.character
        and event.key != "space"
        and event.character >= " "
        and event.key != "backspace"
    ):
        return event.character
    return _ALIASES.get(event.key, event.key)
