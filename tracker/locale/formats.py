"""Lists, numbers and dates as each language writes them, and text as a search compares it."""

import re
import unicodedata
from collections.abc import Iterable
from datetime import datetime
from fractions import Fraction

from rich.cells import cell_len, set_cell_size

from tracker.locale import Language, _, language

_ACCENTS = re.compile("[\u0300-\u036f]")
# Letters that Unicode does not take apart into a base and an accent.
_WHOLE_LETTERS = {
    "æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ð": "d", "þ": "th",
    "ħ": "h", "ŧ": "t", "ŋ": "n", "\N{LATIN SMALL LETTER DOTLESS I}": "i",
}  # fmt: skip
_WHOLE_LETTER = re.compile(f"[{''.join(_WHOLE_LETTERS)}]")
_STARTS_WITH_I_SOUND = re.compile("h?i(?![aeo])")


def plain(text: str) -> str:
    """The text as a search compares it: without case or accents, and with ø as o and œ as oe."""
    if text.isascii():
        return text.lower()
    return _WHOLE_LETTER.sub(lambda letter: _WHOLE_LETTERS[letter[0]], unaccented(text))


def unaccented(text: str) -> str:
    """The text without case or accents. Saved names depend on it, so it must never fold more."""
    if text.isascii():
        return text.lower()
    return _ACCENTS.sub("", unicodedata.normalize("NFKD", text.casefold()))


def name_key(name: str) -> str:
    """Two names with the same key are the same person's."""
    return " ".join(unaccented(name).split())


def matches(query: str, text: str) -> bool:
    """Whether every word of the query is in the text, ignoring case and accents."""
    haystack = plain(text)
    return all(word in haystack for word in plain(query).split())


def listed(words: Iterable[str]) -> str:
    """`a, b and c`."""
    *others, last = list(words) or [""]
    if not others:
        return last
    if language() is Language.SPANISH:
        conjunction = "e" if _STARTS_WITH_I_SOUND.match(plain(last)) else "y"
    else:
        conjunction = "and"
    return f"{', '.join(others)} {conjunction} {last}"


def either(words: Iterable[str]) -> str:
    """`a, b or c`."""
    *others, last = list(words) or [""]
    return _("{these} or {that}", these=", ".join(others), that=last) if others else last


def first_line(text: str, most: int = 80) -> str:
    """How a long text is named in a list or a message. What is cut leaves a mark."""
    line, _break, rest = text.strip().partition("\n")
    return f"{line[:most].rstrip()}…" if rest or len(line) > most else line


def shortened(name: str, width: int) -> str:
    """Cut in the middle, because long names tend to differ at their ends."""
    if cell_len(name) <= width:
        return name
    tail = name[len(name) - width // 3 :]
    return f"{set_cell_size(name, width - cell_len(tail) - 1).rstrip()}…{tail}"


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def decimal(number: float) -> str:
    text = f"{number:.1f}"
    return text.replace(".", ",") if language() is Language.SPANISH else text


def percent(chance: Fraction) -> str:
    """Rounded, but never to a certainty that is not one."""
    rounded = round(100 * chance)
    if rounded == 100 and chance < 1:
        return ">99%"
    if rounded == 0 and chance > 0:
        return "<1%"
    return f"{rounded}%"


def clock_time(moment: datetime) -> str:
    return f"{moment.hour:02}:{moment.minute:02}"


def long_date(moment: datetime) -> str:
    months = _(
        "January February March April May June July August September October November December"
    )
    month = months.split()[moment.month - 1]
    return _("{day} {month} {year}", day=moment.day, month=month, year=moment.year)
