"""Everything that can happen to a campaign. Class and field names are the file format.

Events hold facts under stable ids, so replaying them never throws a die or judges a rule.
"""

import re
from datetime import datetime
from enum import StrEnum, auto
from typing import Annotated

from msgspec import Meta

from tracker.campaign.limits import POOL, Amount, DiceCount, Name, Need, Text
from tracker.campaign.records import (
    Challenge,
    Clue,
    Holding,
    Id,
    Item,
    Part,
    Person,
    Record,
    Sheet,
    SheetField,
    SkillLevel,
)
from tracker.rules.conditions import Condition
from tracker.rules.dice import FACES, SUCCESS, PushMode
from tracker.rules.effects import Effect, Question, Use
from tracker.rules.outcomes import Outcome, RollKind
from tracker.rules.traits import Skill

Faces = Annotated[
    tuple[Annotated[int, Meta(ge=FACES[0], le=FACES[-1])], ...], Meta(max_length=POOL)
]


def _snake_case(name: str) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "_", name).lower()


class _Event(Record, frozen=True, tag=_snake_case):
    pass


# The party


class KidAdded(_Event, frozen=True):
    kid: Id
    sheet: Sheet


class SheetEdited(_Event, frozen=True):
    kid: Id
    sheet: Sheet
    changed: tuple[SheetField, ...]
    """Only these are applied, so that correcting an earlier gain is not undone by this edit."""


class KidsSwapped(_Event, frozen=True):
    kid: Id
    other: Id


class RetirementSet(_Event, frozen=True):
    kid: Id
    retired: bool


class AbsenceSet(_Event, frozen=True):
    kid: Id
    absent: bool


class ExperienceAwarded(_Event, frozen=True):
    kid: Id
    points: Amount


class SkillRaised(_Event, frozen=True):
    kid: Id
    skill: Skill
    level: SkillLevel
    cost: Amount


# States and recovery


class Cause(StrEnum):
    GM = auto()
    PUSH = auto()
    FAILURE = auto()
    HELP = auto()
    SACRIFICE = auto()
    LEAD = auto()
    CONTACT = auto()


class ConditionMarked(_Event, frozen=True):
    kid: Id
    condition: Condition
    cause: Cause


class ConditionCleared(_Event, frozen=True):
    kid: Id
    condition: Condition
    cause: Cause


class AnchorVisited(_Event, frozen=True):
    kid: Id
    cleared: tuple[Condition, ...]
    anchor: Name = ""
    story: Text = ""


class HideoutVisited(_Event, frozen=True):
    cleared: dict[Id, tuple[Condition, ...]]
    hideout: Name = ""
    story: Text = ""


class HideoutDescribed(_Event, frozen=True):
    name: Name
    description: Text


# What kids hold


class HoldingGained(_Event, frozen=True):
    holding: Holding


class HoldingEdited(_Event, frozen=True):
    holding: Holding


class HoldingSpent(_Event, frozen=True):
    holding: Holding
    amount: Amount


class HoldingDropped(_Event, frozen=True):
    holding: Holding


class ItemMade(_Event, frozen=True):
    kid: Id
    item: Item


class RelationshipFormed(_Event, frozen=True):
    kid: Id
    name: Name


# Sessions, Mysteries, scenes and Conflicts


class SettingsChanged(_Event, frozen=True):
    push: PushMode
    further_rules: bool


class SessionStarted(_Event, frozen=True):
    number: Annotated[int, Meta(ge=1)]


class SessionEnded(_Event, frozen=True):
    number: int


class MysteryWritten(_Event, frozen=True):
    mystery: Id
    title: Name
    notes: Text = ""


class MysteryStarted(_Event, frozen=True):
    mystery: Id


class MysteryEnded(_Event, frozen=True):
    mystery: Id
    expired: tuple[Holding, ...] = ()


class MysteryRemoved(_Event, frozen=True):
    mystery: Id


class SceneWritten(_Event, frozen=True):
    scene: Id
    title: Name = ""
    notes: Text = ""
    mystery: Id | None = None


class ScenesSwapped(_Event, frozen=True):
    scene: Id
    other: Id


class SceneRemoved(_Event, frozen=True):
    scene: Id


class SceneOpened(_Event, frozen=True):
    scene: Id
    cast: tuple[Id, ...] | None = None
    """None stands for everyone present who is not in another scene."""


class CastChanged(_Event, frozen=True):
    scene: Id
    cast: tuple[Id, ...] | None = None


class SceneFocused(_Event, frozen=True):
    scene: Id


class SceneClosed(_Event, frozen=True):
    scene: Id
    expired: tuple[Holding, ...] = ()
    kept: bool = False


class ConflictAdded(_Event, frozen=True):
    scene: Id
    conflict: Id
    challenge: Challenge
    hidden: bool = False
    origin: Id | None = None
    """For a Conflict brought back, the id that it had when it first appeared."""


class ConflictEdited(_Event, frozen=True):
    scene: Id
    conflict: Id
    challenge: Challenge


class ConflictsSwapped(_Event, frozen=True):
    scene: Id
    conflict: Id
    other: Id


class ConflictRevealed(_Event, frozen=True):
    scene: Id
    conflict: Id


class ConflictRuled(_Event, frozen=True):
    """The GM closes a Conflict without dice, or reopens it with no outcome."""

    scene: Id
    conflict: Id
    outcome: Outcome | None = None
    reason: Text = ""


class ConflictRemoved(_Event, frozen=True):
    scene: Id
    conflict: Id


class PersonWritten(_Event, frozen=True):
    person: Person


class PersonRemoved(_Event, frozen=True):
    person: Person


class ClueFound(_Event, frozen=True):
    clue: Clue


class ClueEdited(_Event, frozen=True):
    clue: Clue


class ClueRemoved(_Event, frozen=True):
    clue: Clue


class NoteAdded(_Event, frozen=True):
    text: Text
    private: bool = False


# Rolls


class RollOpened(_Event, frozen=True):
    roll: Id
    kids: Annotated[tuple[Id, ...], Meta(min_length=1)]
    kind: RollKind = RollKind.SOLO
    skill: Skill | None = None
    need: Need = 1
    threat: bool = False
    scene: Id | None = None
    conflict: Id | None = None


class AttemptEvent(_Event, frozen=True):
    """Something that happens to one kid's part in a roll."""

    roll: Id
    kid: Id


class Reason(StrEnum):
    FIRST = auto()
    PUSH = auto()
    LUCK = auto()
    FORGOTTEN = auto()


class Thrown(AttemptEvent, frozen=True):
    """Dice land. `parts`, `dice`, `sixes` and `faces` describe the whole table afterwards."""

    skill: Skill
    parts: tuple[Part, ...]
    dice: DiceCount
    sixes: DiceCount
    faces: Faces | None = None
    reason: Reason = Reason.FIRST
    left_dice: DiceCount = 0
    """How many of the dice stayed on the table from the throw before."""
    left_sixes: DiceCount = 0
    helpers: tuple[Id, ...] = ()
    need: Need = 1
    threat: bool = False
    push: PushMode = PushMode.KEEP

    def __post_init__(self) -> None:
        if self.sixes > self.dice:
            raise ValueError("more sixes than dice")
        faces = self.faces
        if faces is not None and (len(faces) != self.dice or faces.count(SUCCESS) != self.sixes):
            raise ValueError("the faces do not match the dice and sixes")


class Excuse(StrEnum):
    BROKEN = auto()
    MASTERED = auto()
    CONTACT = auto()


class DiceSkipped(AttemptEvent, frozen=True):
    excuse: Excuse
    skill: Skill | None = None
    helpers: tuple[Id, ...] = ()
    contact: Name = ""


class Boon(StrEnum):
    GIFT = auto()
    PRIDE = auto()
    SACRIFICE = auto()


class SuccessAdded(AttemptEvent, frozen=True):
    boon: Boon


class UseChosen(AttemptEvent, frozen=True):
    use: Use


class SubjectNamed(AttemptEvent, frozen=True):
    """The name of what the roll is about: the item made, the contact, the topic."""

    subject: Name


class EffectBought(AttemptEvent, frozen=True):
    effect: Effect
    target: Id | None = None


class QuestionAsked(AttemptEvent, frozen=True):
    question: Question


class QuestionAnswered(AttemptEvent, frozen=True):
    question: Question
    answer: Text


class Overruled(AttemptEvent, frozen=True):
    outcome: Outcome
    reason: Text = ""


class ThreatWaived(_Event, frozen=True):
    kid: Id


class RollSettled(_Event, frozen=True):
    roll: Id
    outcomes: dict[Id, Outcome]
    """For every roller, and for every helper, who shares the roller's."""
    kind: RollKind = RollKind.SOLO


# The journal itself


class Undone(_Event, frozen=True):
    entry: int


class Redone(_Event, frozen=True):
    entry: int


class Starred(_Event, frozen=True):
    entry: int
    starred: bool


class Amended(_Event, frozen=True):
    """From now on, an earlier entry reads as these events instead of its own."""

    entry: int
    events: "tuple[Fact, ...]"


Fact = (
    KidAdded | SheetEdited | KidsSwapped | RetirementSet | AbsenceSet
    | ExperienceAwarded | SkillRaised
    | ConditionMarked | ConditionCleared | AnchorVisited | HideoutVisited | HideoutDescribed
    | HoldingGained | HoldingEdited | HoldingSpent | HoldingDropped | ItemMade | RelationshipFormed
    | SettingsChanged | SessionStarted | SessionEnded
    | MysteryWritten | MysteryStarted | MysteryEnded | MysteryRemoved
    | SceneWritten | ScenesSwapped | SceneRemoved | SceneOpened | CastChanged | SceneFocused
    | SceneClosed
    | ConflictAdded | ConflictEdited | ConflictsSwapped | ConflictRevealed | ConflictRuled
    | ConflictRemoved
    | PersonWritten | PersonRemoved | ClueFound | ClueEdited | ClueRemoved | NoteAdded
    | RollOpened | Thrown | DiceSkipped | SuccessAdded | UseChosen | SubjectNamed | EffectBought
    | QuestionAsked | QuestionAnswered | Overruled | ThreatWaived | RollSettled
)  # fmt: skip
Event = Fact | Undone | Redone | Starred | Amended


class Entry(Record, frozen=True):
    """One decision of the GM: the unit of saving and of undo."""

    seq: int
    at: Annotated[datetime, Meta(tz=True)]
    events: Annotated[tuple[Event, ...], Meta(min_length=1)]
    session: int = 0
    """The latest game session to have started; 0 before the first."""
    scene: Id | None = None
    roll: Id | None = None
