"""What taking in an outline did, and what it left alone."""

from enum import Enum, auto

from msgspec import Struct

from tracker.campaign.records import Id


class Subject(Enum):
    MYSTERY = auto()
    STEP = auto()
    PERSON = auto()
    SCENE = auto()
    CONFLICT = auto()
    CLUE = auto()


class ChangeKind(Enum):
    ADDED = auto()
    CHANGED = auto()
    MOVED = auto()
    REMOVED = auto()
    JOINED = auto()  # a person who was in the campaign already
    SEEN = auto()  # the notes differ from what the players have seen, which stays
    KEPT = auto()  # not in the notes, but played or written in the app


class Change(Struct, frozen=True):
    fate: ChangeKind
    subject: Subject
    name: str
    was: str = ""


class Intake(Struct, frozen=True):
    mystery: Id
    is_new: bool
    saves: bool
    changes: list[Change]
