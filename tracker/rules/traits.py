"""Attributes, skills, and the skills that answer an attack."""

from enum import StrEnum, auto

ATTRIBUTE_RANGE = range(1, 6)
SKILL_RANGE = range(6)
ITEM_RANGE = range(1, 4)


class Attribute(StrEnum):
    BODY = auto()
    TECH = auto()
    HEART = auto()
    MIND = auto()

    @property
    def skills(self) -> tuple["Skill", ...]:
        return _SKILLS[self]


class Skill(StrEnum):
    SNEAK = auto()
    FORCE = auto()
    MOVE = auto()
    TINKER = auto()
    PROGRAM = auto()
    CALCULATE = auto()
    CONTACT = auto()
    CHARM = auto()
    LEAD = auto()
    INVESTIGATE = auto()
    COMPREHEND = auto()
    EMPATHIZE = auto()

    @property
    def attribute(self) -> Attribute:
        return _ATTRIBUTES[self]


class Attack(StrEnum):
    """The GM never rolls: an attack is a Conflict for its target."""

    BLOW = auto()
    LIE = auto()
    HUMILIATION = auto()
    AMBUSH = auto()

    @property
    def skill(self) -> Skill:
        return _DEFENCES[self]


_SKILLS = {
    Attribute.BODY: (Skill.SNEAK, Skill.FORCE, Skill.MOVE),
    Attribute.TECH: (Skill.TINKER, Skill.PROGRAM, Skill.CALCULATE),
    Attribute.HEART: (Skill.CONTACT, Skill.CHARM, Skill.LEAD),
    Attribute.MIND: (Skill.INVESTIGATE, Skill.COMPREHEND, Skill.EMPATHIZE),
}
_ATTRIBUTES = {skill: attribute for attribute, skills in _SKILLS.items() for skill in skills}
_DEFENCES = {
    Attack.BLOW: Skill.MOVE,
    Attack.LIE: Skill.CHARM,
    Attack.HUMILIATION: Skill.CHARM,
    Attack.AMBUSH: Skill.INVESTIGATE,
}
