"""The rules' own data."""

from tracker.rules import Attribute, Skill, pool_size
from tracker.rules.effects import EFFECTS, QUESTIONS, Effect, Question
from tracker.rules.outcomes import Outcome, contest, extended


def test_each_attribute_has_its_three_skills():
    assert {str(each): " ".join(each.skills) for each in Attribute} == {
        "body": "sneak force move",
        "tech": "tinker program calculate",
        "heart": "contact charm lead",
        "mind": "investigate comprehend empathize",
    }
    assert all(skill in skill.attribute.skills for skill in Skill)


def test_the_lists_hold_45_effects():
    assert [len(effects) for effects in EFFECTS.values()] == [
        2,
        7,
        3,
        3,
        5,
        2,
        5,
        1,
        6,
        6,
        2,
        1,
        1,
        1,
    ]
    assert {effect for effects in EFFECTS.values() for effect in effects} == set(Effect)


def test_three_skills_have_six_questions_each():
    assert {str(skill): (len(each), each[0], each[-1]) for skill, each in QUESTIONS.items()} == {
        "calculate": (6, Question.PURPOSE, Question.LEGALITY),
        "investigate": (6, Question.HIDDEN, Question.WHEREABOUTS),
        "empathize": (6, Question.WEAKNESS, Question.LYING),
    }


def test_the_floor_of_one_die_comes_last():
    assert pool_size([1, -2, 2]) == 1
    assert pool_size([1, -4]) == 1
    assert pool_size([4, 3]) == 7


def test_a_broken_kid_loses_a_contest_to_anyone_who_can_roll():
    assert contest({"a": None, "b": 0}) == {"a": Outcome.FAILURE, "b": Outcome.SUCCESS}
    assert list(contest({"a": None, "b": 0, "c": 0}).values()) == ["failure", "tie", "tie"]
    assert list(contest({"a": None, "b": None}).values()) == ["failure", "failure"]


def test_half_of_an_odd_threat_rounds_up():
    assert [extended(total, 9 - total, 9) for total in (4, 5, 9)] == [
        "failure",
        "partial",
        "success",
    ]
