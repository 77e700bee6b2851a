"""Rules 1 to 10: pools, Conflicts, States and pushing."""

import pytest

from tests.support.party import sheet
from tracker.campaign.actions import (
    conflicts,
    health,
    improving,
    party as members,
    scenes,
    sessions,
    settling,
    spending,
    throwing,
)
from tracker.campaign.actions.party import edit_sheet
from tracker.campaign.corrections import roll_edits
from tracker.campaign.events import Boon
from tracker.campaign.events.records import ThrowPlan
from tracker.campaign.rolling import pools
from tracker.campaign.rolling.stakes import usual_stakes
from tracker.errors import Refused
from tracker.rules import Condition, PushMode, Skill, chance
from tracker.rules.conditions import MILD
from tracker.rules.effects import Effect, Use
from tracker.rules.outcomes import Outcome, RollKind
from tracker.rules.traits import Attack

UPSET, SCARED, EXHAUSTED, INJURED, BROKEN = Condition


def test_rule_1_mind_4_and_comprehend_3_throw_seven_dice_and_sixes_succeed(party):
    party.dice.load(6, 5, 4, 6, 3, 2, 1)
    stakes = usual_stakes(RollKind.SOLO, [party.nuria])
    roll = party.do(throwing.roll, stakes, {party.nuria: ThrowPlan(Skill.COMPREHEND)})
    throw = party.throw(roll, party.nuria)
    assert throw.dice == 7
    assert throw.sixes == 2
    assert throw.faces == (6, 5, 4, 6, 3, 2, 1)


def test_rule_1_the_pool_lists_every_part(party):
    party.mark(party.nuria, UPSET, INJURED)
    items = {"item 0": 1, "item 1": 1}
    roll = party.roll(party.nuria, taken=items, helpers=(party.inigo,), modifier=-1)
    throw = party.throw(roll, party.nuria)
    assert [(str(part.source), part.dice) for part in throw.parts] == [
        ("attribute", 2), ("skill", 1), ("item", 1), ("item", 2),
        ("help", 1), ("modifier", -1), ("conditions", -2),
    ]  # fmt: skip
    assert throw.dice == len(throw.faces) == 4


def test_rule_1_the_floor_comes_last(party):
    weak = party.do(members.add_kid, sheet("Tim", attributes="1111"))
    party.mark(weak, UPSET, SCARED)
    assert party.throw(party.roll(weak, modifier=2), weak).dice == 1


@pytest.mark.parametrize(
    ("sixes", "outcome", "extras"), [(1, "failure", 0), (2, "success", 0), (4, "success", 2)]
)
def test_rule_2_successes_beyond_the_need_are_extras(party, sixes, outcome, extras):
    roll = party.roll(party.inigo, sixes=sixes, conflict=party.conflict(need=2))
    assert party.outcome(roll, party.inigo) == outcome
    assert party.campaign.rolls[roll].extras(party.inigo) == extras


def test_rule_2_outcomes_are_kept_for_each_kid_so_another_may_try(party):
    fence = party.conflict()
    party.settle(party.roll(party.nuria, conflict=fence))
    assert party.now(fence).outcome is Outcome.FAILURE
    party.settle(party.roll(party.inigo, sixes=1, conflict=fence))
    assert party.now(fence).outcome is Outcome.SUCCESS
    assert party.now(fence).outcomes == {party.nuria: "failure", party.inigo: "success"}


def test_rule_3_a_threat_costs_one_state_when_the_failure_is_settled(party):
    roll = party.roll(party.nuria, conflict=party.conflict(threat=True))
    assert party.states(party.nuria) == []
    with pytest.raises(Refused, match="Nuria must mark a State"):
        party.settle(roll)
    party.settle(roll, {party.nuria: SCARED})
    assert party.states(party.nuria) == ["scared"]


def test_rule_3_the_gm_may_waive_it_and_success_costs_nothing(party):
    fence = party.conflict(threat=True)
    party.settle(party.roll(party.nuria, conflict=fence), {party.nuria: None})
    party.settle(party.roll(party.nuria, sixes=1, conflict=fence), {party.nuria: SCARED})
    assert party.states(party.nuria) == []
    assert "The GM spares Nuria the State." in party.log()


@pytest.mark.parametrize(
    ("attack", "skill"),
    [("blow", "move"), ("lie", "charm"), ("humiliation", "charm"), ("ambush", "investigate")],
)
def test_rule_4_an_attack_is_a_conflict_for_its_target(party, attack, skill):
    conflict = conflicts.attack_on(party.campaign, party.marta, Attack(attack))
    challenge = conflict.challenge
    assert challenge.skills[0] == skill
    assert challenge.target == party.marta
    assert challenge.threat
    roll = party.roll(party.marta, Skill.FORCE, conflict=conflict)
    assert party.throw(roll, party.marta).skill is Skill.FORCE


def test_rule_5_states_add_up_and_the_fifth_is_broken(party):
    party.mark(party.nuria, *MILD)
    assert party.kid(party.nuria).penalty == -4
    assert not party.kid(party.nuria).broken
    party.mark(party.nuria, UPSET)
    assert party.kid(party.nuria).broken


def test_rule_5_a_state_is_not_marked_twice(party):
    party.mark(party.nuria, UPSET)
    before = len(party.journal.entries)
    with pytest.raises(Refused, match="Nuria already has Upset marked"):
        party.mark(party.nuria, UPSET)
    assert len(party.journal.entries) == before


def test_rule_6_a_broken_kid_fails_without_dice_and_nothing_rescues_it(further):
    kid = further.nuria
    further.mark(kid, BROKEN)
    roll = further.roll(kid, sixes=3, conflict=further.conflict(threat=True))
    assert further.outcome(roll, kid) == "failure"
    assert further.campaign.rolls[roll].attempts[kid].throws == ()
    for action, *arguments in [
        (improving.push, UPSET),
        (improving.use_luck,),
        (improving.add_success, Boon.GIFT),
        (improving.add_success, Boon.PRIDE),
        (improving.add_dice, ThrowPlan(modifier=1)),
    ]:
        with pytest.raises(Refused, match="nothing rescues"):
            further.do(action, roll, kid, *arguments)
    further.settle(roll)
    assert further.states(kid) == ["broken"]


def test_rule_6_a_broken_kid_cannot_help_and_takes_no_more_states(party):
    party.mark(party.inigo, BROKEN)
    with pytest.raises(Refused, match="cannot help"):
        party.roll(party.nuria, helpers=(party.inigo,))
    with pytest.raises(Refused, match="change nothing"):
        party.mark(party.inigo, UPSET)


def test_rule_7_the_ancla_clears_one_kid_and_the_guarida_whoever_is_there(party):
    for kid in party.ids[:4]:
        party.mark(kid, INJURED, BROKEN)
    party.do(health.visit_anchor, party.nuria, "Hot milk.")
    party.do(health.visit_hideout, [party.inigo, party.marta])
    assert [party.states(kid) for kid in party.ids[:4]] == [[], [], [], ["injured", "broken"]]
    assert party.log()[-2:] == [
        "Nuria turns to their Anchor (Inés) and recovers from Injured and Broken. “Hot milk.”",
        "Íñigo and Marta rest in the Hideout. Íñigo recovers from Injured and Broken. "
        "Marta recovers from Injured and Broken.",
    ]


def test_rule_8_what_heals_one_state_offers_broken_first(party):
    party.mark(party.nuria, UPSET)
    party.mark(party.inigo, SCARED, BROKEN)
    first, *others = spending.targets(party.campaign, party.marta, Effect.HEAL_OTHER)
    assert first.kid == party.inigo
    assert first.condition == BROKEN
    assert len(others) == 2
    roll = party.roll(party.marta, Skill.LEAD, 2)
    party.do(spending.choose_use, roll, party.marta, Use.COMFORT)
    party.do(spending.buy, roll, party.marta, Effect.HEAL_OTHER, first)
    assert party.states(party.inigo) == ["scared"]


def test_rule_9_the_gm_overrules_even_a_broken_kid_and_the_log_says_so(party):
    party.mark(party.nuria, BROKEN)
    roll = party.roll(party.nuria)
    party.do(settling.overrule, roll, party.nuria, Outcome.SUCCESS, "The dog helps.")
    party.settle(roll)
    party.do(health.clear, party.nuria, BROKEN)
    assert party.log()[-5:] == [
        "The GM marks Nuria as Broken.",
        "Nuria is Broken and cannot roll.",
        "The GM overrules the dice for Nuria: success. “The dog helps.”",
        "Nuria succeeds.",
        "The GM clears Broken for Nuria.",
    ]


def test_rule_10_a_push_keeps_sixes_and_its_state_counts_from_the_next_roll(party):
    roll = party.roll(party.inigo, sixes=1)
    party.dice.load(2, 6, 3, 4)
    party.do(improving.push, roll, party.inigo, EXHAUSTED)
    assert party.throw(roll, party.inigo).faces == (6, 2, 6, 3, 4)
    with pytest.raises(Refused, match="only once"):
        party.do(improving.push, roll, party.inigo, UPSET)
    party.settle(roll)
    assert party.throw(party.roll(party.inigo), party.inigo).dice == 4


def test_rule_10_a_failed_push_on_a_threat_costs_two_states(party):
    roll = party.roll(party.nuria, conflict=party.conflict(threat=True))
    party.do(improving.push, roll, party.nuria, EXHAUSTED)
    party.settle(roll, {party.nuria: INJURED})
    assert party.states(party.nuria) == ["exhausted", "injured"]


def test_rule_10_the_other_reading_throws_anew_with_the_new_state(party):
    party.do(sessions.configure, PushMode.ANEW, False)
    roll = party.roll(party.inigo, sixes=2)
    party.do(improving.push, roll, party.inigo, EXHAUSTED)
    assert party.throw(roll, party.inigo).faces == (1, 1, 1, 1)
    assert party.outcome(roll, party.inigo) == "failure"


@pytest.mark.parametrize("mode", PushMode)
def test_rule_10_with_four_states_the_push_counts_and_broken_follows(party, mode):
    party.do(sessions.configure, mode, False)
    party.mark(party.nuria, *MILD)
    roll = party.roll(party.nuria, Skill.COMPREHEND)
    party.dice.sixes(1)
    party.do(improving.push, roll, party.nuria, UPSET)
    assert party.throw(roll, party.nuria).dice == 3
    assert party.outcome(roll, party.nuria) == "success"
    party.settle(roll)
    assert party.outcome(party.roll(party.nuria, sixes=1), party.nuria) == "failure"


def test_the_odds_of_a_push_follow_the_setting_and_the_floor(party):
    roll = party.roll(party.inigo, sixes=1, conflict=party.conflict(need=2))

    def pushed():
        open_roll = party.campaign.rolls[roll]
        return pools.odds_after(party.campaign, open_roll, open_roll.attempts[party.inigo]).pushed

    assert pushed() == chance(4, 1)
    party.do(sessions.configure, PushMode.ANEW, False)
    assert pushed() == chance(4, 2)


def test_real_dice_are_a_total_of_sixes_or_the_faces_just_thrown(party):
    roll = party.together(RollKind.SOLO, {party.inigo: 2})
    assert party.throw(roll, party.inigo).sixes == 2
    assert party.throw(roll, party.inigo).faces is None
    for typed, complaint in [
        (1, "2 sixes stay"),
        (6, "type 2 to 5"),
        ((6, 1), "type 3 faces, not 2"),
    ]:
        with pytest.raises(Refused, match=complaint):
            party.do(improving.push, roll, party.inigo, UPSET, typed)
    assert party.states(party.inigo) == []
    party.do(improving.push, roll, party.inigo, UPSET, (6, 1, 2))
    assert party.throw(roll, party.inigo).faces == (6, 6, 6, 1, 2)
    party.do(roll_edits.recount, roll, party.inigo, 2)
    assert party.throw(roll, party.inigo).sixes == 2


def test_a_forgotten_item_adds_its_dice_once(party):
    roll = party.roll(party.nuria)
    party.dice.load(6, 2)
    party.do(improving.add_dice, roll, party.nuria, ThrowPlan(taken={"item 1": 1}))
    assert party.throw(roll, party.nuria).faces == (1, 1, 1, 6, 2)
    with pytest.raises(Refused, match="no longer has that"):
        party.do(improving.add_dice, roll, party.nuria, ThrowPlan(taken={"item 1": 1}))


def test_an_open_roll_holds_its_kid_and_its_scene(party):
    fence = party.conflict()
    party.roll(party.nuria, conflict=fence, helpers=(party.inigo,))
    for action, *arguments in [
        (members.set_retired, party.nuria, True),
        (members.set_absent, party.inigo, True),
        (scenes.close_scene, fence.scene),
        (conflicts.remove_conflict, fence),
    ]:
        with pytest.raises(Refused, match="settle it first"):
            party.do(action, *arguments)


def test_a_pool_has_a_limit(party):
    party.do(edit_sheet, party.nuria, sheet("Nuria", items="; ".join(["Saw +3"] * 33)))
    with pytest.raises(Refused, match="at most 100 dice"):
        party.roll(party.nuria, taken={f"item {index}": 1 for index in range(33)})
    with pytest.raises(Refused, match="from -20 to 20"):
        party.roll(party.nuria, modifier=21)
