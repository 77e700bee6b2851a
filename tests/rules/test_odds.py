"""The odds, against icepool as an independent calculation."""

from fractions import Fraction
from itertools import product

import icepool
import pytest

import tracker.rules
from tracker.rules import PushMode, chance, chance_with_push
from tracker.rules.odds import chance_in_throws

POOLS = list(product([1, 2, 3, 7, 12, 20], [1, 2, 3, 5]))


def sixes(dice):
    return dice @ icepool.d6.map(lambda face: int(face == 6))


def rethrown(table, dice):
    return table.map(lambda kept: kept + sixes(dice - kept))


@pytest.mark.parametrize(("dice", "need"), POOLS)
def test_one_throw(dice, need):
    assert chance(dice, need) == sixes(dice).probability(">=", need)


@pytest.mark.parametrize(("dice", "need"), POOLS)
def test_a_push_that_keeps_sixes(dice, need):
    assert chance_with_push(dice, need) == rethrown(sixes(dice), dice).probability(">=", need)


@pytest.mark.parametrize(("dice", "need"), POOLS)
def test_a_push_that_throws_anew_with_one_die_fewer(dice, need):
    pushed = sixes(dice).map(lambda first: first if first >= need else sixes(max(1, dice - 1)))
    assert chance_with_push(dice, need, PushMode.ANEW) == pushed.probability(">=", need)


@pytest.mark.parametrize(("dice", "need"), POOLS)
def test_a_push_and_luck(dice, need):
    thrice = rethrown(rethrown(sixes(dice), dice), dice)
    assert chance_in_throws(dice, need, throws=3) == thrice.probability(">=", need)


def test_the_edges():
    assert chance(1) == Fraction(1, 6)
    assert chance(2, 3) == 0
    assert chance(2, 0) == 1
    with pytest.raises(ValueError, match="-1 dice"):
        chance(-1)


def test_the_public_names_stay():
    assert sorted(tracker.rules.__all__) == [
        "Attribute", "Condition", "PushMode", "Skill",
        "chance", "chance_with_push", "count_sixes", "pool_size",
    ]  # fmt: skip
