"""Which rolls count for a Conflict, and what the kids in one roll can do for each other."""

import pytest

from tests.support.terminal import playing
from tracker.campaign.actions import scenes, throwing
from tracker.campaign.events.records import ThrowPlan
from tracker.campaign.rolling.stakes import usual_stakes
from tracker.errors import Refused
from tracker.rules.outcomes import RollKind
from tracker.rules.traits import Skill


@pytest.mark.parametrize(("counts", "terms"), [(False, (False, 1, False)), (True, (True, 2, True))])
def test_an_unlisted_skill_makes_a_roll_of_its_own_unless_the_gm_says(party, counts, terms):
    guard = party.conflict(Skill.SNEAK, need=2, threat=True)
    id = party.roll(party.nuria, Skill.INVESTIGATE, 2, guard, counts=counts)
    roll = party.campaign.rolls[id]
    assert (bool(roll.conflict), roll.need, roll.threat) == terms


def test_an_unlisted_skill_adds_nothing_to_a_shared_total(party):
    stakes = usual_stakes(RollKind.SHARED, party.ids, party.conflict(Skill.SNEAK))
    with pytest.raises(Refused, match="does not list Charm"):
        party.do(throwing.roll, stakes, {party.nuria: ThrowPlan(Skill.CHARM)})


@pytest.mark.parametrize(("keys", "outcome"), [("", None), ("&", "success"), ("&&", None)])
async def test_the_prompt_says_so_and_one_key_makes_it_count(party, keys, outcome):
    guard = party.conflict(Skill.SNEAK)
    party.dice.sixes(1)
    async with playing(party) as gm:
        await gm.type("⇥rinv")
        assert "A roll of its own" in await gm.screen()
        await gm.type(f"{keys}⏎⏎")
        assert gm.campaign.conflict(guard.scene, guard.id).outcome == outcome


async def test_a_roll_of_its_own_has_its_own_need(party):
    party.conflict(Skill.SNEAK, need=3)
    async with playing(party) as gm:
        await gm.type("⇥rinv>⏎")
        assert [roll.need for roll in gm.campaign.rolls.values()] == [2]


async def test_a_friends_spare_success_is_offered_to_the_kid_who_failed(party):
    async with playing(party) as gm:
        await gm.type("R/sn20111")
        assert "Nuria has a success to spare. g gives it to Íñigo." in await gm.prose()
        await gm.type("g0")
        (roll,) = gm.campaign.rolls.values()
        assert roll.outcome(party.inigo) == "success"
        assert roll.extras(party.nuria) == 0


@pytest.mark.parametrize(("sixes", "said"), [("12", "Íñigo is winning"), ("11", "Nobody is")])
async def test_a_duel_says_who_is_winning(party, sixes, said):
    async with playing(party) as gm:
        await gm.type(f"v2⏎/sn{sixes}")
        assert said in await gm.screen()


async def test_a_roll_that_undo_reopens_was_not_parked(party):
    party.dice.sixes(1)
    async with playing(party) as gm:
        await gm.type("rinv⏎⏎ue")
        assert gm.view == "EffectsMenu"


async def test_a_roll_starts_from_the_scenes_page(party):
    party.do(scenes.start_scene, "Lake", "Mist.")
    async with playing(party) as gm:
        await gm.type(" 3rsn⏎")
        assert [list(roll.attempts) for roll in gm.campaign.rolls.values()] == [[party.marta]]


@pytest.mark.parametrize("keys", [">>!inv", "inv>>!&"])
async def test_the_terms_that_the_gm_types_hold_for_either_kind_of_roll(party, keys):
    party.conflict(Skill.SNEAK)
    async with playing(party) as gm:
        await gm.type(f"⇥r{keys}⏎")
        assert [(roll.need, roll.threat) for roll in gm.campaign.rolls.values()] == [(3, True)]


async def test_only_the_skill_that_was_allowed_counts(party):
    party.conflict(Skill.SNEAK)
    async with playing(party) as gm:
        await gm.type("⇥Xinv&⏎cha⏎")
        assert gm.message == "This Conflict does not list Charm."
