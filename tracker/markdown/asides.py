"""Asides: words that the GM marks as their own, inside a text that the players get.

An aside is `(GM: …)`, `%% … %%`, `<!-- … -->`, or all that follows `GM:`. One that is never
closed runs to the end of the text.
"""

import re
from collections.abc import Iterator

_GM = r"(?:(?:for the|para el|s[oó]lo(?: para el)?) )?(?:GM|DM|DJ|keeper|referee|m[aá]ster)"
_OWN = r"(?:['’]s)?(?: only| notes?)?"
LABEL = rf"(?:{_GM}{_OWN}|secreto?|spoiler|notas? (?:del|para el) \w+)"
_INITIALS = "(?-i:GM|DM|DJ)"
# The three branches match “%%”, “(GM:” and “**Secret:”. The last does not match “her secret:”.
_OPENING = re.compile(
    r"(?i)(?P<comment>%%|<!--)"
    rf"|(?P<bracket>[(\[{{])[\s*_]*(?:{LABEL}[\s*_]*(?:[:—–]|-\s)|{_INITIALS}\b)"
    rf"|(?<![*_])[*_]*(?:(?<![^\W_])(?<!\w[ -]){LABEL}|(?<![^\W_]){_INITIALS}{_OWN})[*_]* ?:"
)
_MAY_OPEN = re.compile(r"[:(\[{%<]")
COMMENT_ENDS = {"%%": "%%", "<!--": "-->"}
_BRACKETS = {"(": ")", "[": "]", "{": "}"}


def aside_spans(text: str) -> Iterator[tuple[int, int]]:
    end = 0
    while opening := _OPENING.search(text, end):
        if opening["comment"]:
            closing = COMMENT_ENDS[opening["comment"]]
            found = text.find(closing, opening.end())
            end = len(text) if found < 0 else found + len(closing)
        else:
            end = _end_of_bracket(text, opening.start(), end) if opening["bracket"] else len(text)
        yield opening.start(), end


def asides_in(text: str) -> list[str]:
    return [text[start:end] for start, end in aside_spans(text)]


def _end_of_bracket(text: str, start: int, since: int) -> int:
    """Return where the bracketed aside at `start` ends.

    A spare closing bracket in the paragraph moves the end, as in `(GM: a) lies, b) runs)`.
    """
    opening, closing = text[start], _BRACKETS[text[start]]
    before = text[since:start].rpartition("\n\n")[2]
    open_around_it = max(0, before.count(opening) - before.count(closing))
    depth, end = 0, None
    for mark in re.compile(f"[\\{opening}\\{closing}]|\n\n").finditer(text, start):
        if end and not depth and (mark[0] == "\n\n" or _OPENING.match(text, mark.start())):
            break
        if mark[0] != closing:
            depth += mark[0] == opening
        elif depth:
            depth -= 1
            end = end or (None if depth else mark.end())
        elif open_around_it:
            open_around_it -= 1
        elif ends_in_an_open_aside(text[end : mark.end()]):
            # The bracket is inside another aside, whose rest must not become public.
            return len(text)
        else:
            end = mark.end()
    return end or len(text)


def without_asides(text: str) -> str:
    """A text that has no aside comes back as the very same object."""
    if not _MAY_OPEN.search(text) or not (spans := list(aside_spans(text))):
        return text
    starts, ends = zip(*spans, strict=True)
    kept = text[: starts[0]]
    for end, next_start in zip(ends, (*starts[1:], len(text)), strict=True):
        rest = text[end:next_start]
        if not kept or kept.endswith("\n"):
            kept += rest.lstrip(" ").removeprefix("\n")
        else:
            kept = (kept if rest[:1].isalnum() else kept.rstrip(" ")) + rest
    return kept.strip()


def masked(text: str) -> str:
    """Replace each character of an aside with `x`, so that no separator is found inside one."""
    for start, end in aside_spans(text):
        text = text[:start] + "x" * (end - start) + text[end:]
    return text


def split_outside_asides(separator: str, text: str, most: int = 0) -> list[str]:
    """Split like `re.split`, but never inside an aside, whose second half would become public."""
    cuts = [found.span() for found in re.finditer(separator, masked(text))][: most or None]
    starts, ends = [0, *(end for _start, end in cuts)], [*(start for start, _end in cuts), None]
    return [text[start:end] for start, end in zip(starts, ends, strict=True)]


def ends_in_an_open_aside(text: str) -> bool:
    return masked(f"{text};").endswith("x")


def closed(text: str) -> str:
    """Close a comment or a bracket that is left open, before another text is joined on.

    A mark in that other text could close it instead, and turn the rest of its own aside public.
    """
    comments = (f" {end}" for end in COMMENT_ENDS.values())
    brackets = (end * text.count(start) for start, end in _BRACKETS.items())
    tried = (text + ending for ending in ("", *comments, *brackets))
    return next((it for it in tried if not ends_in_an_open_aside(it)), text)


def with_more(text: str, more: str) -> str:
    """Add `more` to a list separated by semicolons.

    It goes first if the text ends in an open aside, which would hide it, and otherwise last.
    """
    pieces = (closed(more), text) if ends_in_an_open_aside(text) else (text, more)
    return "; ".join(filter(None, pieces))
