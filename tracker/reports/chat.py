"""Text for a chat: in messages that it will take, and with nothing that it would obey."""

import re
from collections.abc import Iterator
from textwrap import wrap

MESSAGE = 2000
"""Characters. Discord's limit is the lowest of the usual chats'."""

_OBEYED = re.compile(r"@(?=[\w&!])|([|~`*_])(?=\1)|\](?=\()|<(?=[#:/])")
_ZERO_WIDTH_SPACE = "\u200b"
_CUTS = ("\n\n", "\n", " ")
"""Where a long text may be cut, best first: between scenes, between lines, between words."""


def as_plain_text(text: str) -> str:
    """An unseen space breaks up a mention or a spoiler. Not every chat would hide a backslash."""
    return _OBEYED.sub(rf"\g<0>{_ZERO_WIDTH_SPACE}", text)


def _length(text: str) -> int:
    """As chats count it, an emoji being two."""
    return len(text.encode("utf-16-le")) // 2


def messages(text: str) -> list[str]:
    return list(_parts(as_plain_text(text).strip(), _CUTS))


def _parts(text: str, cuts: tuple[str, ...]) -> Iterator[str]:
    if _length(text) < MESSAGE:
        yield text
    elif not cuts:
        yield from wrap(text, MESSAGE // 2 - 1)
    else:
        part = ""
        for piece in text.split(cuts[0]):
            longer = f"{part}{cuts[0]}{piece}" if part else piece
            if part and _length(longer) >= MESSAGE:
                yield from _parts(part, cuts[1:])
                longer = piece
            part = longer
        yield from _parts(part, cuts[1:])
