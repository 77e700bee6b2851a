"""Each effect that changes the campaign, through the core."""

import pytest

from tracker.campaign.actions import (
    conflicts,
    holdings,
    improving,
    mysteries,
    scenes,
    sessions,
    settling,
    spending,
    standing,
)
from tracker.campaign.actions.choices import choices_in
from tracker.campaign.corrections import line_edits, roll_edits
from tracker.campaign.events import Boon, MysteryEnded
from tracker.campaign.events.records import Held, Item
from tracker.campaign.model.roll import EffectTarget
from tracker.campaign.rolling import pools
from tracker.errors import Refused
from tracker.rules import Condition, Skill
from tracker.rules.effects import EFFECTS, QUESTIONS, Effect, Use
from tracker.rules.outcomes import Outcome

UPSET, SCARED, EXHAUSTED, INJURED, BROKEN = Condition


def win(party, kid, skill, extras, *effects, use=None, subject="", conflict=None):
    roll = party.roll(kid, skill, 1 + extras, conflict, modifier=5)
    if use:
        party.do(spending.choose_use, roll, kid, use)
    for effect in effects:
        party.do(spending.buy, roll, kid, *(effect if isinstance(effect, tuple) else [effect]))
    party.do(spending.write_details, roll, kid, subject)
    return roll


def everything_held(party):
    return {
        holding.id: holding.amount if holding.kind is Held.RESERVE else 1
        for holding in party.campaign.holdings.values()
    }


@pytest.mark.parametrize(
    ("skill", "use", "effect"),
    [(skill, use, effect) for (skill, use), effects in EFFECTS.items() for effect in effects],
)
def test_each_of_the_45_takes_one_extra_and_is_logged(party, skill, use, effect):
    party.mark(party.sara, UPSET)
    party.mark(party.nuria, UPSET)
    target = spending.targets(party.campaign, party.sara, effect)[0]
    use = Use.COMFORT if effect is Effect.HEAL_OTHER else use
    roll = win(party, party.sara, skill, 1, (effect, target), use=use)
    assert party.campaign.rolls[roll].extras(party.sara) == 0
    assert any(line.startswith("Sara buys an effect: ") for line in party.log())


def test_an_effect_must_be_the_skills_own_affordable_and_under_its_cap(party):
    roll = win(party, party.inigo, Skill.SNEAK, 2, Effect.FIND_MORE)
    for effect, complaint in [(Effect.PIN, "not an effect of Sneak"), (Effect.FIND_MORE, "again")]:
        with pytest.raises(Refused, match=complaint):
            party.do(spending.buy, roll, party.inigo, effect)
    party.do(spending.buy, roll, party.inigo, Effect.GIFT, EffectTarget(party.nuria))
    with pytest.raises(Refused, match="no extra success"):
        party.do(spending.buy, roll, party.inigo, Effect.GIFT, EffectTarget(party.nuria))


def test_a_gift_is_held_joins_a_later_roll_and_cannot_buy_another_gift(party):
    party.settle(win(party, party.inigo, Skill.MOVE, 1, (Effect.GIFT, EffectTarget(party.nuria))))
    assert party.holds(party.nuria) == [("gift", 1, "")]
    roll = party.roll(party.nuria, sixes=1)
    party.do(improving.add_success, roll, party.nuria, Boon.GIFT)
    assert party.holds(party.nuria) == []
    with pytest.raises(Refused, match="cannot buy another gift"):
        party.do(spending.buy, roll, party.nuria, Effect.GIFT, EffectTarget(party.inigo))
    party.do(spending.buy, roll, party.nuria, Effect.FIND_MORE)


def test_a_mastered_conflict_passes_without_dice_in_any_scene_even_when_broken(party):
    door = party.conflict(Skill.FORCE)
    party.settle(win(party, party.inigo, Skill.FORCE, 1, Effect.MASTERY, conflict=door))
    party.do(scenes.start_scene, "Later")
    again = party.do(conflicts.bring_back, party.now(door))
    party.mark(party.inigo, BROKEN)
    assert (
        party.outcome(party.roll(party.inigo, Skill.FORCE, conflict=again), party.inigo)
        == "success"
    )
    assert (
        party.outcome(party.roll(party.nuria, Skill.FORCE, conflict=again), party.nuria)
        == "failure"
    )


def test_mastering_a_stray_roll_makes_a_conflict_to_bring_back(party):
    party.settle(win(party, party.inigo, Skill.FORCE, 1, Effect.MASTERY, subject="The gate"))
    (gate,) = party.campaign.scene.conflicts.values()
    assert gate.challenge.description == "The gate"
    assert gate.outcome == "success"
    assert pools.excuse(party.campaign, party.kid(party.inigo), gate) == "mastered"
    assert "Íñigo has overcome “The gate”." in party.log()
    assert not any("GM" in line for line in party.log())


@pytest.mark.parametrize(("skill", "use"), [(Skill.TINKER, Use.BUILD), (Skill.PROGRAM, Use.CREATE)])
@pytest.mark.parametrize("improvements", [0, 1, 2])
def test_making_gives_an_item_of_one_to_three(party, skill, use, improvements):
    bought = [Effect.VERSATILE] * improvements
    roll = win(party, party.pablo, skill, 3, *bought, use=use, subject="Scanner")
    if improvements == 2:
        with pytest.raises(Refused, match="again"):
            party.do(spending.buy, roll, party.pablo, Effect.VERSATILE)
    party.settle(roll)
    assert party.kid(party.pablo).sheet.items == (Item("Scanner", 1 + improvements),)


def test_manipulating_makes_no_item(party):
    party.settle(win(party, party.pablo, Skill.TINKER, 0))
    assert party.kid(party.pablo).sheet.items == ()


@pytest.mark.parametrize("skill", QUESTIONS)
@pytest.mark.parametrize(("extras", "information"), [(0, 0), (1, 1), (3, 3), (4, 3)])
def test_two_questions_and_one_more_for_each_extra(party, skill, extras, information):
    roll, questions = win(party, party.nuria, skill, extras, subject="the robot"), QUESTIONS[skill]
    for question in questions[: 2 + extras]:
        party.do(spending.ask, roll, party.nuria, question)
    with pytest.raises(Refused):
        party.do(spending.ask, roll, party.nuria, questions[-1])
    party.do(spending.write_details, roll, party.nuria, "", {questions[0]: "Nobody knows."})
    party.settle(roll)
    assert party.holds(party.nuria) == [("information", information, "the robot")] * bool(extras)
    assert sum(" asks: " in line for line in party.log()) == 2 + extras
    assert any(line.endswith(": Nobody knows.") for line in party.log())


def test_information_counts_only_when_applied_and_adds_at_most_three(party):
    for _each in range(2):
        party.settle(win(party, party.nuria, Skill.COMPREHEND, 2, *[Effect.INFORMATION] * 2))
    plain = party.roll(party.nuria)
    assert party.throw(plain, party.nuria).dice == 3
    party.settle(plain)
    assert party.throw(party.roll(party.nuria, taken=everything_held(party)), party.nuria).dice == 6
    assert party.holds(party.nuria) == [("information", 2, "")] * 2


def test_a_contact_heals_now_or_later(party):
    party.mark(party.marta, UPSET, SCARED)
    now = (Effect.CONTACT_HEALS, EffectTarget(party.marta, UPSET))
    party.settle(
        win(party, party.marta, Skill.CONTACT, 2, now, Effect.CONTACT_HEALS, subject="Eva")
    )
    assert party.states(party.marta) == ["scared"]
    assert party.holds(party.marta) == [("contact_healing", 1, "Eva")]
    party.do(holdings.heal_with_contact, *party.campaign.holdings, SCARED)
    assert party.states(party.marta) == []
    assert party.holds(party.marta) == []


def test_a_contact_on_call_needs_no_dice_until_the_mystery_ends(party):
    party.do(mysteries.start_mystery, party.do(mysteries.write_mystery, "The robot"))
    party.settle(win(party, party.marta, Skill.CONTACT, 1, Effect.CONTACT_ON_CALL, subject="Eva"))
    party.do(holdings.grant, party.marta, Held.INFORMATION)
    assert [person.name for person in party.game.players.campaign.people.values()] == [
        "Inés",
        "Eva",
    ]
    assert "The kids meet Eva." in party.log()
    party.settle(party.roll(party.marta, Skill.CONTACT, taken=everything_held(party)))
    assert party.log()[-2:] == ["Marta calls on Eva, and needs no dice.", "Marta succeeds."]
    party.do(mysteries.end_mystery)
    assert party.holds(party.marta) == []


def test_a_contact_as_an_item_is_used_once(party):
    roll = win(party, party.marta, Skill.CONTACT, 4, *[Effect.CONTACT_AS_ITEM] * 3)
    with pytest.raises(Refused, match="again"):
        party.do(spending.buy, roll, party.marta, Effect.CONTACT_AS_ITEM)
    party.settle(roll)
    assert party.throw(party.roll(party.marta, taken=everything_held(party)), party.marta).dice == 5
    assert party.holds(party.marta) == []


def test_a_lasting_relationship_goes_on_the_sheet(party):
    for name in ("Eva", "Leo"):
        party.settle(win(party, party.marta, Skill.CHARM, 1, Effect.RELATIONSHIP, subject=name))
    assert party.kid(party.marta).sheet.relationships == "Eva; Leo"


@pytest.mark.parametrize(("extras", "reserve"), [(0, 2), (1, 4), (2, 6), (3, 6)])
def test_inspiring_makes_a_reserve_that_replaces_the_last(party, extras, reserve):
    party.settle(win(party, party.marta, Skill.LEAD, 1))
    party.settle(win(party, party.marta, Skill.LEAD, extras))
    assert party.holds(party.marta) == [("reserve", reserve, "")]


def test_only_the_other_kids_draw_on_a_reserve(party):
    party.settle(win(party, party.marta, Skill.LEAD, 1))
    (reserve,) = party.campaign.holdings
    with pytest.raises(Refused):
        party.roll(party.marta, taken={reserve: 1})
    assert party.throw(party.roll(party.nuria, taken={reserve: 3}), party.nuria).dice == 6
    assert party.holds(party.marta) == [("reserve", 1, "")]


def test_comforting_heals_another_kid_and_makes_no_reserve(party):
    party.mark(party.nuria, UPSET, SCARED)
    roll = win(party, party.marta, Skill.LEAD, 0, use=Use.COMFORT)
    party.settle(roll, comforted={party.marta: EffectTarget(party.nuria, SCARED)})
    assert party.states(party.nuria) == ["upset"]
    assert party.holds(party.marta) == []


@pytest.mark.parametrize(("sixes", "reserve"), [(2, 4), (3, 6), (4, 6)])
def test_the_successes_that_meet_a_higher_need_fill_the_reserve_too(party, sixes, reserve):
    party.settle(party.roll(party.marta, Skill.LEAD, sixes, party.conflict(Skill.LEAD, need=2)))
    assert party.holds(party.marta) == [("reserve", reserve, "")]


def test_a_lead_that_the_gm_rules_a_success_gives_two_dice(party):
    roll = party.roll(party.marta, Skill.LEAD)
    party.do(settling.overrule, roll, party.marta, Outcome.SUCCESS)
    party.settle(roll)
    assert party.holds(party.marta) == [("reserve", 2, "")]


def test_an_extra_of_lead_is_spent_once_on_healing_or_the_reserve(party):
    party.mark(party.marta, SCARED)
    own = (Effect.HEAL_SELF, EffectTarget(party.marta, SCARED))
    party.settle(win(party, party.marta, Skill.LEAD, 2, own))
    assert party.states(party.marta) == []
    assert party.holds(party.marta) == [("reserve", 4, "")]


def test_healing_one_more_state_belongs_to_comforting(party):
    party.mark(party.nuria, UPSET, SCARED)
    roll, other = win(party, party.marta, Skill.LEAD, 1), EffectTarget(party.nuria, UPSET)
    with pytest.raises(Refused, match="belongs to comforting"):
        party.do(spending.buy, roll, party.marta, Effect.HEAL_OTHER, other)
    party.do(spending.choose_use, roll, party.marta, Use.COMFORT)
    party.do(spending.buy, roll, party.marta, Effect.HEAL_OTHER, other)
    with pytest.raises(Refused, match="other use"):
        party.do(spending.choose_use, roll, party.marta, Use.INSPIRE)


@pytest.mark.parametrize("skill", Skill)
def test_a_mastered_conflict_is_a_bare_pass_with_any_skill(party, skill):
    door = party.conflict(Skill.FORCE)
    party.settle(win(party, party.inigo, Skill.FORCE, 1, Effect.MASTERY, conflict=door))
    before = party.holds(party.inigo), party.kid(party.inigo)
    opened = party.roll(party.inigo, skill, conflict=party.now(door))
    roll = party.campaign.rolls[opened]
    assert choices_in(party.campaign, roll, party.inigo) == []
    for question in QUESTIONS.get(skill, ()):
        with pytest.raises(Refused, match="wins nothing more"):
            party.do(spending.ask, roll.id, party.inigo, question)
    party.settle(roll.id)
    assert party.log()[-1] == "Íñigo succeeds."
    assert (party.holds(party.inigo), party.kid(party.inigo)) == before


def test_a_contact_s_healing_and_a_contact_as_an_item_last_for_the_mystery(party):
    party.do(mysteries.start_mystery, party.do(mysteries.write_mystery, "The robot"))
    scene = party.do(scenes.start_scene, "The kiosk")
    bought = Effect.CONTACT_HEALS, Effect.CONTACT_AS_ITEM
    party.settle(win(party, party.marta, Skill.CONTACT, 2, *bought))
    party.do(scenes.close_scene, scene)
    assert len(party.holds(party.marta)) == 2
    party.do(mysteries.end_mystery)
    assert party.holds(party.marta) == []


@pytest.mark.parametrize(
    ("skill", "sixes", "extras", "questions"),
    [
        (Skill.SNEAK, 1, 0, 0),
        (Skill.SNEAK, 3, 2, 0),
        (Skill.EMPATHIZE, 0, 0, 0),
        (Skill.EMPATHIZE, 2, 1, 2),
        (Skill.LEAD, 3, 0, 0),
        (Skill.LEAD, 4, 1, 0),
    ],
)
def test_what_settling_would_give_up(party, skill, sixes, extras, questions):
    party.mark(party.sara, UPSET)
    roll = party.roll(party.sara, skill, sixes, modifier=3)
    left = standing.unspent_success(party.campaign, party.campaign.rolls[roll])
    assert left == standing.UnspentSuccess(extras, questions, partial_win=False)


def test_information_past_its_cap_is_not_offered_as_a_forgotten_die(party):
    first, _second = (party.do(holdings.grant, party.sara, Held.INFORMATION, 3) for _each in "12")
    opened = party.roll(party.sara, taken={first.id: 1})
    roll = party.campaign.rolls[opened]
    offered = improving.offers_still_addable(party.campaign, roll, roll.attempts[party.sara])
    assert offered == party.campaign.party[:4]


@pytest.mark.parametrize(("keep", "left"), [(False, 1), (True, 3)])
def test_gifts_and_reserves_go_with_the_scene_unless_kept(party, keep, left):
    scene = party.do(scenes.start_scene, "The tower")
    for kind in (Held.GIFT, Held.RESERVE, Held.INFORMATION):
        party.do(holdings.grant, party.nuria, kind)
    party.do(scenes.close_scene, scene, keep)
    assert len(party.holds(party.nuria)) == left


def test_the_gm_edits_and_drops_what_is_held_within_its_cap(party):
    held = party.do(holdings.grant, party.nuria, Held.INFORMATION).id
    with pytest.raises(Refused, match="from 1 to 3"):
        party.do(holdings.edit_holding, held, 4, "")
    party.do(holdings.edit_holding, held, 3, "maps")
    assert party.holds(party.nuria) == [("information", 3, "maps")]
    party.do(holdings.drop_holding, held)
    assert party.holds(party.nuria) == []


@pytest.mark.parametrize("ending", [sessions.end_session, sessions.start_session])
@pytest.mark.parametrize("keep", [False, True])
def test_what_is_won_outside_a_scene_goes_with_the_session_unless_kept(party, ending, keep):
    party.settle(win(party, party.marta, Skill.LEAD, 0))
    party.do(holdings.grant, party.marta, Held.INFORMATION)
    party.do(scenes.start_scene, "The tower")
    party.do(holdings.grant, party.marta, Held.GIFT)
    party.do(ending, keep=keep)
    kinds = [kind for kind, _amount, _label in party.holds(party.marta)]
    assert kinds == ["reserve"] * keep + ["information", "gift"]
    assert ("Marta loses a reserve of 2 dice" in party.log()[-1]) != keep


def test_a_reserve_won_by_a_correction_goes_with_its_session_too(party):
    party.settle(roll := party.roll(party.marta, Skill.LEAD))
    party.do(sessions.end_session)
    party.do(roll_edits.overrule, roll, party.marta, Outcome.SUCCESS)
    assert party.holds(party.marta) == []


def test_a_correction_leaves_a_contact_who_outlasted_a_mystery_as_played(party):
    mystery = party.do(mysteries.write_mystery, "The robot")
    party.do(mysteries.start_mystery, mystery)
    party.mark(party.nuria, UPSET)
    marked = party.journal.live[-1]
    party.do(holdings.grant, party.marta, Held.CONTACT_ITEM)
    party.do(lambda draft: draft.emit(MysteryEnded(mystery)))
    party.do(line_edits.change_condition, marked.seq, len(marked.events) - 1, SCARED)
    assert party.states(party.nuria) == ["scared"]
    assert len(party.holds(party.marta)) == 1
