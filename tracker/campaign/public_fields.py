"""The fields that the players may know. One that is not listed here reads as its default."""

from collections.abc import Iterator
from functools import cache
from typing import Any, TypeVar, get_args

from msgspec.structs import fields

from tracker.campaign import events as e
from tracker.campaign import records as r
from tracker.campaign import state as s
from tracker.campaign.roll import Attempt, Roll

AnyRecord = TypeVar("AnyRecord", bound=r.Record)

_ALLOWED: dict[type[r.Record], str] = {
    s.Campaign: """kids holdings rolls session in_session mysteries scenes scenes_played open_scenes
        people clues threads departed starred handout recaps hideout hideout_description push
        further_rules holds_recap""",
    s.Kid: "id name sheet conditions absent retired luck_spent pride_used experience anchor_id",
    r.Sheet: """name player age type attributes skills items anchor drive relationships iconic_item
        pride""",
    r.Item: "name bonus",
    r.Holding: "id kid kind amount label scene conflict person sole",
    s.Mystery: "id title stage countdown",
    s.Step: "id mystery text happened told",
    s.Scene: "id title mystery stage number cast conflicts people",
    s.Conflict: "id scene origin challenge outcomes ruling",
    r.Challenge: "description skills need threat attack target shared extended",
    s.Person: "id name role known met",
    r.Clue: "id text mystery found",
    s.Thread: "id text closed kid",
    s.Handout: "text clue person picture",
    s.RecapEdits: "opening left_out written added",
    s.AddedLine: "section after",
    Roll: "id attempts kind need threat scene conflict purpose",
    Attempt: """kid skill throws excuse helpers boons chosen_use subject bought healings_kept
        questions overruled""",
    r.Part: "source dice label ref who",
    e.KidAdded: "kid sheet anchor_id",
    e.SheetEdited: "kid",
    e.ItemChanged: "kid was now",
    e.KidsSwapped: "kid other",
    e.RetirementSet: "kid retired",
    e.AbsenceSet: "kid absent",
    e.ExperienceAwarded: "kid points",
    e.SkillRaised: "kid skill level cost",
    e.BirthdayHad: "kid age raised",
    e.ConditionMarked: "kid condition cause",
    e.ConditionCleared: "kid condition cause",
    e.ThreatWaived: "kid",
    e.AnchorVisited: "kid cleared anchor story anchor_id",
    e.HideoutVisited: "cleared hideout story",
    e.HideoutDescribed: "name description",
    e.HoldingGained: "holding",
    e.HoldingEdited: "holding amount label kid",
    e.HoldingSpent: "holding amount",
    e.HoldingDropped: "holding",
    e.ItemMade: "kid item",
    e.RelationshipFormed: "kid name",
    e.RollOpened: "roll kids kind skill need threat scene conflict",
    e.Thrown: """roll kid skill parts dice sixes faces reason left_dice left_sixes helpers
        need threat push""",
    e.DiceSkipped: "roll kid excuse skill helpers contact person",
    e.SuccessAdded: "roll kid boon",
    e.UseChosen: "roll kid use",
    e.SubjectNamed: "roll kid subject",
    e.PurposeNamed: "roll kid purpose",
    e.EffectBought: "roll kid effect target",
    e.QuestionAsked: "roll kid question",
    e.QuestionAnswered: "roll kid question answer clue",
    e.Overruled: "roll kid outcome reason others",
    e.RollSettled: "roll outcomes kind",
    e.SettingsChanged: "push further_rules",
    e.SessionStarted: "number expired",
    e.SessionEnded: "number expired holds_recap",
    e.MysteryStarted: "mystery",
    e.MysteryEnded: "mystery expired",
    e.SceneOpened: "scene cast",
    e.CastChanged: "scene cast",
    e.SceneFocused: "scene",
    e.SceneClosed: "scene expired kept",
    e.ConflictAdded: "scene conflict challenge hidden origin",
    e.ConflictRevealed: "scene conflict",
    e.ConflictRuled: "scene conflict outcome reason kid",
    e.ClueFound: "clue",
    e.NoteAdded: "text private thread kid",
    e.ThreadClosed: "thread how",
    e.PersonMet: "person scene",
    e.StepTold: "mystery step",
    e.HandoutShown: "text clue person picture",
    e.HandoutTakenOff: "",
}
ALLOWED = {kind: names.split() for kind, names in _ALLOWED.items()}


def public_copy(record: AnyRecord, **replacements: object) -> AnyRecord:
    """With only the allowed fields, in the records that it holds too."""
    kind = type(record)
    if not replacements and _is_wholly_public(kind):
        return record
    values = {name: getattr(record, name) for name in ALLOWED[kind]}
    for name in _holding_private_records(kind) - replacements.keys():
        values[name] = _copied(values[name])
    return kind(**values | replacements)


def _copied(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _copied(each) for key, each in value.items()}
    if isinstance(value, tuple):
        return tuple(map(_copied, value))
    return public_copy(value) if isinstance(value, r.Record) else value


@cache
def _is_wholly_public(kind: type[r.Record]) -> bool:
    """Most events are, and copying each of them would slow a long log."""
    return set(kind.__struct_fields__) <= set(ALLOWED[kind]) and not _holding_private_records(kind)


@cache
def _holding_private_records(kind: type[r.Record]) -> set[str]:
    """The allowed fields whose records have private fields of their own."""
    return {
        field.name
        for field in fields(kind)
        if field.name in ALLOWED[kind] and not all(map(_is_wholly_public, _records_in(field.type)))
    }


def _records_in(annotation: object) -> Iterator[type[r.Record]]:
    if isinstance(annotation, type) and issubclass(annotation, r.Record):
        yield annotation
    for argument in get_args(annotation):
        yield from _records_in(argument)
