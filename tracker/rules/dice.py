"""Throwing dice and throwing them again."""

from collections.abc import Iterable
from enum import StrEnum, auto
from typing import Protocol

FACES = range(1, 7)
SUCCESS = 6


class Dice(Protocol):
    """Where faces come from. A `random.Random` will do."""

    def randint(self, a: int, b: int) -> int: ...


class PushMode(StrEnum):
    KEEP = auto()
    """Sixes stay and the other dice are thrown again."""
    ANEW = auto()
    """The whole pool is thrown again, with the new State counted."""


def count_sixes(faces: Iterable[int]) -> int:
    return sum(face == SUCCESS for face in faces)


def throw(count: int, dice: Dice) -> tuple[int, ...]:
    return tuple(dice.randint(FACES[0], FACES[-1]) for _ in range(count))
