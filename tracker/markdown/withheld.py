"""Finding the words of a text that the players do not get."""

import re
from collections.abc import Callable

from tracker.markdown.asides import asides_in, without_asides

Redactor = Callable[[str], str]
"""A redactor turns the GM's words into those that the players get."""

_WORD = re.compile(r"[^\W_]+")


def withheld_parts(typed: str, redact: Redactor) -> list[str]:
    """Return the runs of words that `redact` drops. It must keep the other words in order."""
    if (public := redact(typed)) == without_asides(typed):
        return asides_in(typed)
    kept = _WORD.findall(public)[::-1]
    runs: list[list[re.Match[str]]] = [[]]
    for word in _WORD.finditer(typed):
        if kept[-1:] == [word[0]]:
            kept.pop()
            runs.append([])
        else:
            runs[-1].append(word)
    return [typed[run[0].start() : run[-1].end()] for run in runs if run]
