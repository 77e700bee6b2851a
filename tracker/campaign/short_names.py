"""What a kid is called at the table: the first name, or as much more as tells the kids apart."""

from collections.abc import Iterable

from tracker.strings import words_in

_ARTICLES = ("el", "la", "the")


def short_name(name: str, others: Iterable[str]) -> str:
    words = name.split()
    taken = list(map(words_in, others))
    for count, last in enumerate(words, 1):
        start = words_in(" ".join(words[:count]))
        is_shared = not start or any(other[: len(start)] == start for other in taken)
        if not is_shared and not _needs_the_next_word(last, name):
            return " ".join(words[:count]).rstrip(",")
    return name


def _needs_the_next_word(word: str, name: str) -> bool:
    """As “de” does in “María de los Ángeles”, “El” in “El Rubio”, and “Mr.” in “Mr. T”."""
    is_a_particle = word.islower() and not name.islower()
    return is_a_particle or word.endswith(".") or word.lower() in _ARTICLES
