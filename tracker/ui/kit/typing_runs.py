"""Telling whether a run of keys was a sentence, typed by mistake where keys are commands.

A run is a series of keys with no pause between them.
"""

import re
from collections.abc import Iterable

from tracker.locale import _
from tracker.text.strings import unaccented

PAUSE = 2.0
"""A run of typing ends after this many seconds without a key, or at Enter."""
ENDINGS = ("enter", "escape")
"""These count as a run's last key, even after `PAUSE`."""

_OPENING_MARKS = "¿¡\"'«“(—-"
_TWO_WORDS = re.compile(r"([^\W\d_]+)['’]?\w*[,:;.!?]* +\S")
_KEYS_BEFORE_A_WORD = re.compile(r"[\W\d_]* ")
_START_OF_A_PATH = re.compile(r"""(?:& )?['"]?(?:[A-Za-z]:\\|~?/\w+/)""")
_PRONOUNCEABLE = re.compile(r"(?!.*[^aeiouy]{4})(?!.*(.)\1\1).*[aeiouy]")
"""Such a word has a vowel, and neither four consonants in a row nor a letter three times over."""


def is_text(key: str) -> bool:
    return len(key) == 1 or key == "space"


def with_key(text: str, key: str) -> str:
    """Return the text as a field would hold it after this key."""
    if key == "backspace":
        return text[:-1]
    return text + (key if len(key) == 1 else {"space": " ", "enter": "\n"}.get(key, ""))


def added_text(before: str, now: str) -> str:
    """Return the text added at either end of a field. After any other edit, return all its text."""
    return now.removeprefix(before) if now.startswith(before) else now.removesuffix(before)


def is_prose(typed: str, as_commands: str, refusals: int, names: Iterable[str]) -> bool:
    """Return whether typing reads as a sentence. It must never be true of intended commands.

    That includes commands which go on to fill in a field. `as_commands` is the part that came
    before any field took the keys, and `refusals` counts the keys that could not act.
    """
    # As commands, “qu” would be Quit and then Undo, so it is taken for a word such as “que”.
    if "qu" in as_commands.lower() or _START_OF_A_PATH.fullmatch(as_commands):
        return True
    if refusals and (opening := _KEYS_BEFORE_A_WORD.match(typed)):
        typed = typed[opening.end() :]
    if not (words := _TWO_WORDS.match(typed.lstrip(_OPENING_MARKS))):
        return False
    first = words[1]
    if first in names or first in _common_first_words():
        return True
    one_case = first.isupper() or first[1:] == first[1:].lower()
    return refusals >= 2 and one_case and bool(_PRONOUNCEABLE.match(unaccented(first)))


def _common_first_words() -> set[str]:
    # A word is left out if it is also a command and its text: “nice” is `n` and then “ice”. A word
    # that is listed with a capital has that trouble only in lower case.
    words = _(
        "after all an and as at but everybody everyone finds for found from he her his if in is it "
        "later let last looks my next no nobody not nothing now one she so some someone that the "
        "their then there they this Two we what when who with you Each Every Inside Look New"
    ).split()
    return {form for word in words for form in (word, word.capitalize(), word.upper())}
