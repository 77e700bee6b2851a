"""Pairing the things in an edited list or text with the things that were there before.

A sign is a key, computed from a thing, on which an old thing and a new one are matched.
"""

import re
from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Sequence
from typing import Generic, Self, TypeVar

from tracker.text.strings import search_key

Item = TypeVar("Item")

_WORD = re.compile(r"\w+")
_FEW_WORDS = 5
_ALIKE = 0.55
"""Two texts are alike if the words that they share hold at least this share of their letters."""


class Pairing(Generic[Item]):
    """Pairs old things with new.

    Each call pairs some of those left, so use the surest sign first.
    """

    def __init__(self, old: Sequence[Item], new: Sequence[Item]) -> None:
        self._old, self._new = dict(enumerate(old)), dict(enumerate(new))
        self.found: dict[int, Item] = {}
        """This maps the index of each paired new thing to its old thing."""

    def by(
        self,
        sign: Callable[[Item], Hashable],
        old_sign: Callable[[Item], Hashable] | None = None,
        only_if: Callable[[Item, Item], bool] | None = None,
    ) -> Self:
        """Pair things with equal signs, in order. A thing with a falsy sign is not paired."""
        if not (self._old and self._new):
            return self
        waiting: dict[Hashable, deque[int]] = defaultdict(deque)
        for at, old in self._old.items():
            waiting[(old_sign or sign)(old)].append(at)
        for at, new in list(self._new.items()):
            same = waiting.get(sign(new) or object())
            if same and (not only_if or only_if(self._old[same[0]], new)):
                self._pair(same.popleft(), at)
        return self

    def by_likeness(
        self, wording: Callable[[Item], str], among: Callable[[Item], Hashable] = type
    ) -> Self:
        """The most alike are paired first. Only things that are equal by `among` are compared."""
        if not (self._old and self._new):
            return self
        others: dict[Hashable, list[tuple[int, _Words]]] = defaultdict(list)
        for at, old in self._old.items():
            others[among(old)].append((at, _Words(wording(old))))
        new_words = {at: _Words(wording(new)) for at, new in self._new.items()}
        scores = [
            (-likeness, old_at, at)
            for at, new in self._new.items()
            for old_at, old_words in others[among(new)]
            if (likeness := new_words[at].likeness(old_words)) >= _ALIKE
        ]
        for _score, old_at, at in sorted(scores):
            if old_at in self._old and at in self._new:
                self._pair(old_at, at)
        return self

    def _pair(self, old_at: int, new_at: int) -> None:
        self.found[new_at] = self._old.pop(old_at)
        del self._new[new_at]


def is_distinctive(text: str) -> bool:
    """Return whether the text has enough words to outweigh a name. “To be written” does not."""
    return len(text.split(maxsplit=_FEW_WORDS)) > _FEW_WORDS


def is_generic_name(name: str) -> bool:
    """Return whether the name is empty or has a number, as “Scene 2” may be “Scene 3” tomorrow."""
    return not name or any(map(str.isdigit, name))


def are_alike(one: str, other: str, at_least: float = _ALIKE) -> bool:
    return _Words(one).likeness(_Words(other)) >= at_least


class _Words:
    """A text's words, weighed by their length so that articles count for little in any language."""

    def __init__(self, text: str) -> None:
        self._words = set(_WORD.findall(search_key(text)))
        self._letters = sum(map(len, self._words))

    def likeness(self, other: "_Words") -> float:
        shared = sum(map(len, self._words & other._words))
        return 2 * shared / (self._letters + other._letters or 1)
