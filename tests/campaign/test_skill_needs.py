"""A Conflict in which each skill has its own need."""

import pytest

from tests.support.terminal import playing
from tracker.campaign.actions import conflicts, spending, throwing
from tracker.campaign.events.records import Challenge, ThrowPlan
from tracker.campaign.rolling import pools
from tracker.campaign.rolling.stakes import usual_stakes
from tracker.errors import Refused
from tracker.rules import Skill
from tracker.rules.outcomes import Outcome, RollKind

SNEAK, FORCE = BOTH = Skill.SNEAK, Skill.FORCE


@pytest.fixture
def guard(party):
    return party.do(conflicts.improvise, Challenge("The guard", BOTH, skill_needs=((FORCE, 3),)))


@pytest.mark.parametrize("kind", [RollKind.SOLO, RollKind.GROUP])
@pytest.mark.parametrize(("skill", "need"), [(SNEAK, 1), (FORCE, 3)])
@pytest.mark.parametrize("sixes", range(5))
def test_a_kid_needs_what_their_own_skill_does(party, guard, kind, skill, need, sixes):
    kids = [party.inigo] if kind is RollKind.SOLO else [party.nuria, party.inigo]
    other = {party.nuria: ThrowPlan(SNEAK)} if kids[1:] else {party.inigo: ThrowPlan(skill)}
    id = party.do(throwing.roll, usual_stakes(kind, kids, guard), other, 0 if kids[1:] else sixes)
    if kids[1:]:
        party.do(throwing.throw, id, {party.inigo: ThrowPlan(skill)}, sixes)
    for roll in (party.campaign.rolls[id], party.game.players.campaign.rolls[id]):
        assert (roll.outcome(party.inigo) is Outcome.SUCCESS) == (sixes >= need)
        assert roll.extras(party.inigo) == max(0, sixes - need)
        assert roll.shortfall(party.inigo) == party.throw(id, party.inigo).need == need
        assert spending.is_falling_short(roll, party.inigo) == (sixes < need)


def test_the_best_skill_is_the_likeliest_and_not_the_largest_pool(party, guard):
    assert pools.best_skill(party.campaign, party.kid(party.inigo), guard.challenge) is SNEAK


def test_one_set_of_needs_has_one_spelling(party):
    challenge = Challenge("Run", BOTH, need=3, skill_needs=((SNEAK, 1), (FORCE, 3)))
    saved = party.do(conflicts.improvise, challenge).challenge
    assert saved.need == 1
    assert saved.skill_needs == ((FORCE, 3),)


@pytest.mark.parametrize(
    ("terms", "why"),
    [
        ({"skill_needs": ((Skill.MOVE, 2),)}, "does not list Move"),
        ({"skill_needs": ((FORCE, 10),)}, "out of range"),
        ({"skill_needs": ((FORCE, 2),), "shared": True}, "add up"),
        ({"need": 5, "shared": True, "for_each_kid": True}, "out of range"),
    ],
)
def test_needs_that_cannot_be_rolled_are_refused(party, terms, why):
    with pytest.raises(Refused, match=why):
        party.do(conflicts.improvise, Challenge("Run", BOTH, **terms))


async def test_the_prompt_follows_the_skill_and_the_gm_can_still_change_the_need(party, guard):
    async with playing(party) as gm:
        await gm.type("2⇥r")
        assert "Needs 1 success" in await gm.screen()
        await gm.type("fo")
        assert "Needs 3 successes" in await gm.screen()
        await gm.type("<⏎")
        assert [roll.need for roll in gm.campaign.rolls.values()] == [2]


@pytest.mark.parametrize("written", ["Force 3", "fuerza: 3", "fo 3"])
def test_the_form_reads_a_skill_and_its_need(written):
    assert conflicts.skill_needs_from(written) == ((FORCE, 3),)
