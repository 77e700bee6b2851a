"""A Mystery as it is prepared: words only, with no ids and nothing that happened in play."""

from msgspec import Struct

from tracker.campaign.records import Trait
from tracker.rules.traits import Skill


class ConflictOutline(Struct, frozen=True):
    description: str
    skills: tuple[Skill, ...] = ()  # none means any
    need: int = 1
    threat: bool = False
    shared: bool = False
    notes: str = ""


class SceneOutline(Struct, frozen=True):
    """Its people are those whom its text names."""

    title: str
    notes: str = ""
    conflicts: tuple[ConflictOutline, ...] = ()
    clues: tuple[str, ...] = ()


class PersonOutline(Struct, frozen=True):
    name: str
    known: str = ""  # what the kids know: public once they meet
    notes: str = ""
    traits: tuple[Trait, ...] = ()
    clues: tuple[str, ...] = ()


class Outline(Struct, frozen=True):
    title: str
    notes: str = ""  # the truth, and any other text of the Mystery's own
    countdown: tuple[str, ...] = ()
    people: tuple[PersonOutline, ...] = ()
    clues: tuple[str, ...] = ()  # those of no scene or person
    scenes: tuple[SceneOutline, ...] = ()


class Passage(Struct, frozen=True):
    """Some lines of a thing's notes."""

    text: str
    start: int
    end: int
