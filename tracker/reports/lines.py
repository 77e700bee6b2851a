"""A line of the log: one event, with who it concerns and who may read it. Worded on demand."""

from collections.abc import Iterator
from enum import StrEnum, auto

from msgspec import Struct

from tracker.campaign import events as e
from tracker.campaign.journal import Journal
from tracker.campaign.records import Id
from tracker.locale import N_, _
from tracker.reports import phrases
from tracker.reports.names import Names
from tracker.reports.sentences import sentence
from tracker.reports.sentences.base import with_notes
from tracker.rules.dice import PushMode
from tracker.rules.outcomes import RollKind


class Kind(StrEnum):
    ROLL = auto()
    STATE = auto()
    RECOVERY = auto()
    NOTE = auto()
    CLUE = auto()
    HOLDING = auto()
    SCENE = auto()
    PARTY = auto()
    SETUP = auto()


KIND_NAMES = {
    Kind.ROLL: N_("Rolls"),
    Kind.STATE: N_("States"),
    Kind.RECOVERY: N_("Recoveries"),
    Kind.NOTE: N_("Notes"),
    Kind.CLUE: N_("Clues"),
    Kind.HOLDING: N_("Things won"),
    Kind.SCENE: N_("Scenes and Conflicts"),
    Kind.PARTY: N_("Party"),
    Kind.SETUP: N_("Preparation"),
}
_EVENTS_OF: dict[Kind, tuple[type, ...]] = {
    Kind.ROLL: (e.RollOpened, *e.AttemptEvent.__subclasses__(), e.RollSettled),
    Kind.STATE: (e.ConditionMarked, e.ConditionCleared, e.ThreatWaived),
    Kind.RECOVERY: (e.AnchorVisited, e.HideoutVisited),
    Kind.NOTE: (e.NoteAdded,),
    Kind.CLUE: (e.ClueFound,),
    Kind.HOLDING: (
        e.HoldingGained, e.HoldingEdited, e.HoldingSpent, e.HoldingDropped, e.ItemMade,
        e.RelationshipFormed,
    ),
    Kind.SCENE: (
        e.SessionStarted, e.SessionEnded, e.MysteryStarted, e.MysteryEnded, e.SceneOpened,
        e.CastChanged, e.SceneFocused, e.SceneClosed, e.ConflictAdded, e.ConflictRevealed,
        e.ConflictRuled,
    ),
    Kind.PARTY: (
        e.KidAdded, e.RetirementSet, e.AbsenceSet, e.ExperienceAwarded, e.SkillRaised,
        e.HideoutDescribed,
    ),
}  # fmt: skip
_KINDS = {event: kind for kind, events in _EVENTS_OF.items() for event in events}
_PREPARATION = (
    e.MysteryWritten, e.MysteryRemoved, e.SceneWritten, e.ScenesSwapped, e.SceneRemoved,
    e.ConflictEdited, e.ConflictsSwapped, e.ConflictRemoved, e.PersonWritten, e.PersonRemoved,
    e.ClueEdited, e.ClueRemoved,
)  # fmt: skip
_JOURNAL_EVENTS = (e.Undone, e.Redone, e.Starred, e.Amended)


class Line(Struct, frozen=True, gc=False):
    entry: e.Entry
    index: int
    event: e.Event
    corrected: bool = False
    undone: bool = False

    @property
    def kind(self) -> Kind:
        if isinstance(self.event, e.ConflictAdded) and self.event.hidden:
            return Kind.SETUP
        return _KINDS.get(type(self.event), Kind.SETUP)

    @property
    def roll(self) -> Id | None:
        """The block that it is in. A session that a roll started is not a part of that roll."""
        return None if self.kind is Kind.SCENE else self.entry.roll

    @property
    def scene(self) -> Id | None:
        return self.event.scene if isinstance(self.event, e.SceneClosed) else self.entry.scene

    @property
    def throw(self) -> e.Thrown | None:
        return self.event if isinstance(self.event, e.Thrown) else None

    @property
    def opens_roll(self) -> bool:
        return isinstance(self.event, e.RollOpened)

    @property
    def kids(self) -> list[Id]:
        match event := self.event:
            case e.Thrown() | e.DiceSkipped():
                return [event.kid, *event.helpers]
            case e.EffectBought(target=str(target)) if target != event.kid:
                return [event.kid, target]
            case e.RollOpened():
                return list(event.kids)
            case e.RollSettled():
                return list(event.outcomes)
            case e.HideoutVisited():
                return list(event.cleared)
            case e.SceneOpened() | e.CastChanged():
                return list(event.cast or ())
        kid = getattr(getattr(event, "holding", event), "kid", None)
        return [kid] if kid else []

    def is_private(self, names: Names) -> bool:
        match event := self.event:
            case e.NoteAdded():
                return event.private
            case e.ConflictAdded():
                return event.hidden
            case e.ClueFound():
                return not self.undone and event.clue.id not in names.journal.campaign.clues
        return isinstance(event, _PREPARATION)

    @property
    def is_implied(self) -> bool:
        """Whether the lines around it already say as much."""
        match event := self.event:
            case e.RollOpened(kind=RollKind.SOLO, conflict=None, need=1, threat=False):
                return True
            case e.HoldingSpent() | e.SubjectNamed():
                return True
            case e.ConflictRevealed():
                return self.entry.roll is not None
            case e.SuccessAdded():
                return event.boon is e.Boon.SACRIFICE
        return False

    def text(self, names: Names) -> str:
        said = sentence(self.event, names)
        if isinstance(self.event, e.ConflictAdded | e.ConflictEdited) and self.is_private(names):
            return with_notes(said, self.event.challenge.notes)
        return said

    def pool(self) -> str:
        """The parts of a throw's pool, where they are news."""
        throw = self.throw
        if not throw or throw.reason is e.Reason.LUCK:
            return ""
        if throw.reason is e.Reason.PUSH and throw.push is PushMode.KEEP:
            return ""
        return phrases.pool(throw.skill, throw.parts)


def lines_of(journal: Journal, entry: e.Entry, undone: bool = False) -> Iterator[Line]:
    events = journal.events(entry)
    for index, event in enumerate(events):
        if not isinstance(event, _JOURNAL_EVENTS):
            corrected = (
                index < len(entry.events)
                and events is not entry.events
                and event not in entry.events
            )
            yield Line(entry, index, event, corrected, undone)


def summary(journal: Journal, entry: e.Entry, secrets: bool = False) -> str:
    """What one entry did, for telling what was undone or redone."""
    names = Names(journal)
    if isinstance(entry.events[0], e.Amended):
        return _correction(entry.events[0], names, secrets)
    if isinstance(entry.events[0], _JOURNAL_EVENTS):
        return sentence(entry.events[0], names)
    every = lines_of(journal, entry, undone=not journal.is_live(entry))
    lines = [line for line in every if secrets or not line.is_private(names)]
    telling = [line for line in lines if not line.is_implied] or lines
    if len(telling) > 1:
        minor = e.SessionStarted | e.RollOpened
        telling = [line for line in telling if not isinstance(line.event, minor)] or telling
    return " ".join(line.text(names) for line in telling) or _("A private change is saved.")


def _correction(amendment: e.Amended, names: Names, secrets: bool) -> str:
    """By the first line that now reads differently, or else the first that is gone."""
    entry, before = names.journal.entry(amendment.entry), names.journal.reading_before(amendment)
    added = len(amendment.events) > len(before)
    for said, events, others in (
        (N_("Added: {line}") if added else N_("Corrected: {line}"), amendment.events, before),
        (N_("Struck out: {line}"), before, amendment.events),
    ):
        for line in (Line(entry, 0, event) for event in events if event not in others):
            if not line.is_implied and (secrets or not line.is_private(names)):
                return _(said, line=line.text(names))
    return sentence(amendment, names)
