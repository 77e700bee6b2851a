"""Luck, Pride, the iconic item, experience, budgets and Extended Conflicts, through the core."""

import pytest

from tests.support.party import sheet
from tracker.campaign.actions import improving, mysteries, party as members, sessions, spending
from tracker.campaign.events import Boon
from tracker.campaign.model import sheets
from tracker.campaign.rolling import pools
from tracker.campaign.story.merits import known_merits
from tracker.errors import Refused
from tracker.rules import Attribute, Condition, PushMode, Skill
from tracker.rules.effects import Question
from tracker.rules.outcomes import RollKind

UPSET, SCARED = Condition.UPSET, Condition.SCARED


def test_luck_rethrows_non_sixes_once_a_roll_before_or_after_a_push(further):
    kid = further.nuria
    roll = further.roll(kid, sixes=1)
    further.do(improving.push, roll, kid, UPSET)
    further.dice.load(6, 3)
    further.do(improving.use_luck, roll, kid)
    assert further.throw(roll, kid).faces == (6, 6, 3)
    assert further.kid(kid).luck == 2
    assert further.states(kid) == ["upset"]
    with pytest.raises(Refused, match="only once"):
        further.do(improving.use_luck, roll, kid)


def test_luck_is_fifteen_less_age_and_refills_each_session(further):
    assert [kid.luck for kid in further.campaign.party] == [3, 2, 4, 1, 0]
    roll = further.roll(further.pablo)
    further.do(improving.use_luck, roll, further.pablo)
    further.settle(roll)
    with pytest.raises(Refused, match="no Luck left"):
        further.do(improving.use_luck, further.roll(further.pablo), further.pablo)
    further.do(sessions.start_session)
    assert further.kid(further.pablo).luck == 1


def test_pride_is_one_success_once_a_mystery(further):
    kid = further.nuria
    further.settle(further.roll(kid, taken={pools.PRIDE: 1}))
    further.do(mysteries.start_mystery, further.do(mysteries.write_mystery, "The robot"))
    further.settle(further.roll(kid, taken={pools.PRIDE: 1}))
    assert further.log()[-1] == "Nuria succeeds."
    roll = further.roll(kid)
    with pytest.raises(Refused, match="already used Pride"):
        further.do(improving.add_success, roll, kid, Boon.PRIDE)
    further.do(mysteries.end_mystery)
    further.do(improving.add_success, roll, kid, Boon.PRIDE)
    assert further.outcome(roll, kid) == "success"


def test_the_iconic_item_gives_its_owner_two_dice(further):
    roll = further.roll(further.nuria, taken={pools.ICONIC: 1})
    assert further.throw(roll, further.nuria).dice == 5
    with pytest.raises(Refused):
        further.roll(further.inigo, taken={pools.ICONIC: 1})


def test_five_experience_raises_a_skill_up_to_five(further):
    kid = further.nuria
    further.do(sessions.start_session)
    further.do(sessions.end_session, {kid: 14})
    for _each in range(2):
        further.do(members.raise_skill, kid, Skill.COMPREHEND)
    assert further.kid(kid).sheet.skills[Skill.COMPREHEND] == 5
    assert further.kid(kid).experience == 4
    for skill, complaint in [(Skill.COMPREHEND, "highest"), (Skill.FORCE, "Nuria has 4")]:
        with pytest.raises(Refused, match=complaint):
            further.do(members.raise_skill, kid, skill)


def test_a_new_kid_off_budget_is_warned_about_and_not_refused(further):
    assert sheets.off_budget(sheet("Ana", "12", "2334", "101002000330", type="Bookworm")) == []
    odd = sheet("Leo", "16", "5555", "030000000300", type="Ratón de biblioteca")
    assert sheets.off_budget(odd) == [
        "age 16 is not 10–15",
        "20 attribute points for age 16",
        "6 skill points, not 10",
        "too much in Force",
    ]
    assert further.kid(further.do(members.add_kid, odd)).sheet.type == "bookworm"


@pytest.mark.parametrize(("sixes", "outcome"), [((2, 3, 1), "success"), ((1, 1, 0), "failure")])
def test_an_extended_conflict_adds_everyone_up(further, sixes, outcome):
    roll = further.together(RollKind.EXTENDED, dict(zip(further.ids, sixes, strict=False)))
    assert further.campaign.rolls[roll].need == 6
    assert further.outcome(roll, further.marta) == outcome
    with pytest.raises(Refused):
        further.do(improving.sacrifice, roll, further.nuria, UPSET)


def test_from_half_the_threat_states_buy_a_partial_win(further):
    roll = further.together(RollKind.EXTENDED, {further.nuria: 1, further.inigo: 1})
    further.do(improving.sacrifice, roll, further.nuria, UPSET)
    assert further.outcome(roll, further.nuria) == "failure"
    further.do(improving.sacrifice, roll, further.inigo, SCARED)
    further.settle(roll)
    assert further.log()[-1] == "The kids win the Extended Conflict in part, at a price."


def test_turning_them_off_hides_them_and_loses_nothing(further):
    kid = further.nuria
    further.do(sessions.award_experience, {kid: 5})
    before = further.kid(kid)
    further.do(sessions.configure, PushMode.KEEP, False)
    assert [offer.label for offer in pools.offers(further.campaign, before)] == ["Torch", "Bike"]
    with pytest.raises(Refused, match="further rules"):
        further.do(improving.use_luck, further.roll(kid), kid)
    assert further.kid(kid) == before


def test_the_log_answers_the_experience_questions_of_this_session_only(further):
    fence = further.conflict(threat=True)
    further.settle(
        further.roll(
            further.nuria, conflict=fence, taken={pools.PRIDE: 1}, helpers=(further.inigo,)
        )
    )
    roll = further.roll(further.marta, Skill.EMPATHIZE, 1, helpers=(further.pablo,))
    further.do(spending.ask, roll, further.marta, Question.LYING)
    further.settle(roll)
    further.do(members.set_absent, further.sara, True)
    assert list(known_merits(further.journal).values()) == [
        {"took_part", "pride"},
        {"took_part", "risk"},
        {"took_part", "learned"},
        {"took_part"},
    ]
    further.do(sessions.start_session)
    assert list(known_merits(further.journal).values()) == [{"took_part"}] * 4


def test_a_birthday_raises_one_attribute_and_lowers_luck(further):
    for attribute in (Attribute.HEART, None):
        with pytest.raises(Refused, match="not yet at its highest"):
            further.do(members.have_birthday, further.marta, attribute)
    further.do(members.have_birthday, further.marta, Attribute.MIND)
    marta = further.kid(further.marta)
    assert marta.sheet.age == 12
    assert list(marta.sheet.attributes.values()) == [2, 2, 5, 3]
    assert marta.luck == 3
    assert further.log()[-1] == "Marta turns 12, and Mind rises to 3."


def test_a_birthday_needs_an_age_but_no_attribute_left_to_raise(further):
    ageless = further.do(members.add_kid, sheet("Ana"))
    with pytest.raises(Refused, match="needs an age"):
        further.do(members.have_birthday, ageless, Attribute.MIND)
    further.do(members.have_birthday, further.do(members.add_kid, sheet("Leo", "16", "5555")), None)
    assert further.log()[-1] == "Leo turns 17."
