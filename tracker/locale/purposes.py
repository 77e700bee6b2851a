"""What each skill is for, in the words that a player would ask with."""

from tracker.locale import N_, _
from tracker.rules.traits import Skill

_PURPOSES = {
    Skill.SNEAK: N_(
        "For not being seen or heard: to hide, creep past a guard, follow or spy on someone, "
        "eavesdrop, steal, or pick a pocket."
    ),
    Skill.FORCE: N_(
        "For strength and stamina: to lift, push or break something, kick a door down, fight, "
        "hit someone, or endure pain and cold."
    ),
    Skill.MOVE: N_(
        "For speed and agility: to run, flee, chase, climb, jump, swim, keep your balance, ride "
        "a bike, or dodge a punch."
    ),
    Skill.TINKER: N_(
        "For mechanical things: to build, repair, alter or sabotage a machine, pick a lock, or "
        "drive a car, a moped or any motor vehicle."
    ),
    Skill.PROGRAM: N_(
        "For electronic things: to write a program, hack a computer or give it a virus, crack a "
        "password, disable an alarm, or control a robot."
    ),
    Skill.CALCULATE: N_(
        "For working out how a device works and how to use it: to study a strange machine, a "
        "robot, a control panel or a blueprint."
    ),
    Skill.CONTACT: N_(
        "For knowing the right person: to phone a friend, ask a favour, borrow equipment, get a "
        "lift, or find an expert."
    ),
    Skill.CHARM: N_(
        "For winning people over: to persuade, convince, lie, bluff, haggle, flirt or make "
        "friends, and to stand up to a lie or a humiliation."
    ),
    Skill.LEAD: N_(
        "For keeping the party together: to encourage the others, organise a plan, or calm and "
        "comfort a friend."
    ),
    Skill.INVESTIGATE: N_(
        "For finding what is hidden: to search a room, look for clues, follow tracks, solve a "
        "puzzle, or notice a trap or an ambush."
    ),
    Skill.COMPREHEND: N_(
        "For knowing things, or where to read about them: to remember a fact, research in the "
        "library, translate a text, or decipher a code or an inscription."
    ),
    Skill.EMPATHIZE: N_(
        "For reading a person, an animal or a thinking machine: to sense their feelings, guess "
        "their intentions, or tell that they are lying."
    ),
}


def purpose(skill: Skill) -> str:
    return _(_PURPOSES[skill])
