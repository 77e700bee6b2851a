"""Rules 11 to 13: help, group Conflicts, and kid against kid."""

import pytest

from tracker.campaign.actions import improving, settling, spending, throwing
from tracker.campaign.events.records import ThrowPlan
from tracker.campaign.model.roll import EffectTarget
from tracker.campaign.rolling.stakes import usual_stakes
from tracker.errors import Refused
from tracker.rules import Condition, Skill
from tracker.rules.effects import Effect, Use
from tracker.rules.outcomes import Outcome, RollKind

UPSET, SCARED, EXHAUSTED, INJURED, BROKEN = Condition


def test_rule_11_help_is_one_die_and_helpers_pass_with_the_roller(party):
    fence = party.conflict()
    roll = party.roll(party.nuria, sixes=1, conflict=fence, helpers=(party.inigo, party.marta))
    assert party.throw(roll, party.nuria).dice == 4
    party.settle(roll)
    assert party.now(fence).outcomes == dict.fromkeys(party.ids[:3], "success")


def test_rule_11_each_helper_chooses_a_state_but_only_the_roller_pays_for_the_push(party):
    helpers = (party.inigo, party.marta)
    roll = party.roll(party.nuria, conflict=party.conflict(threat=True), helpers=helpers)
    party.do(improving.push, roll, party.nuria, EXHAUSTED)
    party.settle(roll, {party.nuria: UPSET, party.inigo: SCARED, party.marta: INJURED})
    states = [party.states(kid) for kid in party.ids[:3]]
    assert states == [["upset", "exhausted"], ["scared"], ["injured"]]


def test_rule_11_nobody_helps_themselves(party):
    with pytest.raises(Refused, match="Nuria is rolling"):
        party.roll(party.nuria, helpers=(party.nuria,))


def test_rule_12_nobody_helps_in_a_group(party):
    stakes = usual_stakes(RollKind.GROUP, party.ids[:2])
    with pytest.raises(Refused, match="Nobody can help"):
        party.do(
            throwing.roll, stakes, {party.nuria: ThrowPlan(Skill.SNEAK, helpers=(party.sara,))}
        )


def test_rule_12_a_gift_saves_a_friend_before_the_one_settling(party):
    fence = party.conflict(threat=True)
    roll = party.together(RollKind.GROUP, {party.nuria: 0, party.inigo: 2, party.marta: 0}, fence)
    party.do(spending.buy, roll, party.inigo, Effect.GIFT, EffectTarget(party.nuria))
    assert settling.threatened(party.campaign, party.campaign.rolls[roll]) == [party.marta]
    party.settle(roll, {party.marta: SCARED})
    assert list(party.now(fence).outcomes.values()) == ["success", "success", "failure"]
    assert party.states(party.nuria) == []
    assert party.holds(party.nuria) == []


def test_rule_12_it_waits_for_everyone_who_has_dice_to_throw(party):
    party.mark(party.marta, BROKEN)
    stakes = usual_stakes(RollKind.GROUP, party.ids[:3])
    roll = party.do(throwing.roll, stakes, {party.nuria: ThrowPlan(Skill.SNEAK)})
    with pytest.raises(Refused, match=r"Still to throw: Íñigo\."):
        party.settle(roll)


@pytest.mark.parametrize(
    ("sixes", "outcomes"),
    [
        ((2, 1, 0), ["success", "failure", "failure"]),
        ((2, 2, 1), ["tie", "tie", "failure"]),
        ((0, 0, 0), ["tie", "tie", "tie"]),
    ],
)
def test_rule_13_the_most_successes_wins_and_a_tie_has_no_winner(party, sixes, outcomes):
    roll = party.together(RollKind.VERSUS, dict(zip(party.ids, sixes, strict=False)))
    assert [party.outcome(roll, kid) for kid in party.ids[:3]] == outcomes


def test_rule_13_each_may_push_and_no_effects_are_bought(party):
    roll = party.together(RollKind.VERSUS, {party.nuria: 1, party.inigo: 0})
    party.do(improving.push, roll, party.inigo, UPSET, 3)
    with pytest.raises(Refused, match="buys no effects"):
        party.do(spending.buy, roll, party.inigo, Effect.FIND_MORE)
    party.settle(roll)
    assert party.log()[-1] == "Íñigo wins, and decides what happens."


def test_overruling_a_contest_decides_it_for_everyone(party):
    roll = party.together(RollKind.VERSUS, {party.nuria: 2, party.inigo: 1})
    for kid, ruling, outcomes in [
        (party.inigo, Outcome.SUCCESS, ["failure", "success"]),
        (party.nuria, Outcome.SUCCESS, ["success", "failure"]),
        (party.nuria, Outcome.TIE, ["tie", "tie"]),
    ]:
        party.do(settling.overrule, roll, kid, ruling)
        assert [party.outcome(roll, each) for each in party.ids[:2]] == outcomes


def test_a_kid_need_not_beat_a_rival_who_was_ruled_out(party):
    roll = party.together(RollKind.VERSUS, {party.nuria: 2, party.inigo: 1, party.marta: 0})
    party.do(settling.overrule, roll, party.nuria, Outcome.FAILURE)
    assert party.outcome(roll, party.inigo) == "success"
    assert party.campaign.rolls[roll].shortfall(party.inigo) == 1
    assert party.campaign.rolls[roll].shortfall(party.marta) == 2


def test_nobody_helps_both_rivals(party):
    plan = ThrowPlan(Skill.FORCE, helpers=(party.sara,))
    stakes = usual_stakes(RollKind.VERSUS, party.ids[:2])
    with pytest.raises(Refused, match="Sara already has a part"):
        party.do(throwing.roll, stakes, dict.fromkeys(party.ids[:2], plan))


def test_a_kid_can_fail_into_broken_and_be_comforted_in_one_settling(party):
    party.mark(party.nuria, UPSET, SCARED, EXHAUSTED, INJURED)
    sixes = {party.nuria: 0, party.marta: 1}
    roll = party.together(RollKind.GROUP, sixes, party.conflict(threat=True), Skill.LEAD)
    party.do(spending.choose_use, roll, party.marta, Use.COMFORT)
    party.settle(roll, {party.nuria: BROKEN}, {party.marta: EffectTarget(party.nuria, UPSET)})
    assert party.states(party.nuria) == ["scared", "exhausted", "injured", "broken"]


def test_rule_13_a_helper_shares_the_win_but_does_not_decide(party):
    stakes = usual_stakes(RollKind.VERSUS, [party.marta, party.sara])
    roll = party.do(
        throwing.roll, stakes, {party.sara: ThrowPlan(Skill.FORCE, helpers=(party.nuria,))}, 1
    )
    party.do(throwing.throw, roll, {party.marta: ThrowPlan(Skill.FORCE)}, 0)
    party.settle(roll)
    assert party.log()[-1] == "Sara wins with help from Nuria, and decides what happens."


def test_something_forgotten_that_adds_no_die_says_so(party):
    roll = party.roll(party.nuria, modifier=-5, helpers=(party.sara,))
    for late in (ThrowPlan(modifier=1), ThrowPlan(helpers=(party.marta,))):
        party.do(improving.add_dice, roll, party.nuria, late)
        assert party.log()[-1] == "Nuria counts something forgotten, but the pool stays at 1 die."
