"""Suggestions for each field of a new kid, and random kids that are made of them."""

import random
import tomllib
from functools import cache
from pathlib import Path
from typing import NamedTuple

from tracker.campaign.creation.steps import steps
from tracker.campaign.model.state import Campaign
from tracker.locale import _, language
from tracker.locale.formats import listed
from tracker.locale.person_names import suggested_names
from tracker.locale.terms import term
from tracker.rules import further
from tracker.rules.further import Archetype
from tracker.rules.traits import Attribute, Skill
from tracker.text.strings import words_in

_SHOWN_WITHOUT_A_TYPE = 3


class Idea(NamedTuple):
    words: str
    remark: str = ""


@cache
def _lives(language: str) -> dict[str, dict[str, list[str]]]:
    """Load the ideas for each part of a kid's life, by type of kid."""
    return tomllib.loads(Path(__file__).with_name(f"ideas-{language}.toml").read_text("utf-8"))


def ideas_for(field: str, kind: Archetype | None, campaign: Campaign, seed: int) -> list[Idea]:
    """Return suggestions for a field.

    Another seed gives other names, and a kid of no listed type gets ideas from all the types.
    """
    if field == "type":
        return [Idea(term(it), listed(map(term, further.KEY_SKILLS[it]))) for it in Archetype]
    if field == "age":
        return [Idea(str(age), _what_it_gives(age, campaign.further_rules)) for age in further.AGES]
    if field == "name":
        names = suggested_names(campaign.country, seed)
        taken = {word for kid in campaign.kids.values() for word in words_in(kid.sheet.name)[:1]}
        return [Idea(name) for name in names if words_in(name)[0] not in taken] or [Idea(names[0])]
    lives = _lives(language())
    if kind:
        return list(map(Idea, lives[kind].get(field, ())))
    every = [Idea(words) for life in lives.values() for words in life.get(field, ())]
    return random.Random(seed).sample(every, min(len(every), _SHOWN_WITHOUT_A_TYPE))


def _what_it_gives(age: int, further_rules: bool) -> str:
    points = _("{n} attribute points", n=age)
    return f"{points} · {_('Luck')} {further.luck_points(age)}" if further_rules else points


def whole_kid(campaign: Campaign, seed: int) -> dict[str, str]:
    """Make up the fields of a kid within every budget, preferring a type that the party lacks."""
    seed += len(campaign.kids)
    chance = random.Random(seed)
    taken = {kid.sheet.archetype for kid in campaign.party}
    kind = chance.choice([it for it in Archetype if it not in taken] or list(Archetype))
    fields = {
        field: chance.choice(ideas).words
        for step in steps(campaign.further_rules)
        for field in step.fields
        if (ideas := ideas_for(field, kind, campaign, seed))
    }
    scores = _scores(kind, int(fields["age"]), chance)
    return fields | {"type": term(kind)} | {str(it): str(score) for it, score in scores.items()}


def _scores(kind: Archetype, age: int, chance: random.Random) -> dict[Attribute | Skill, int]:
    """Share out the points at random, favouring what the type is good at."""
    key = further.KEY_SKILLS[kind]
    strong = {skill.attribute for skill in key}
    # Each item of these lists is a point that may be drawn, on top of the scores in `start`.
    attributes = [it for it in Attribute for _point in range(3 if it in strong else 2)]
    skills = [*key, *(it for it in Skill if it not in key)]
    start: dict[Attribute | Skill, int] = dict.fromkeys((*Attribute, *key), 2)
    drawn = [
        *chance.sample(attributes, age - 2 * len(Attribute)),
        *chance.sample(skills, further.SKILL_POINTS - 2 * len(key)),
    ]
    return {it: start.get(it, 0) + drawn.count(it) for it in (*Attribute, *Skill)}
