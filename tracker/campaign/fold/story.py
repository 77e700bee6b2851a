"""Folds for sessions, Mysteries, scenes, Conflicts, people and clues."""

from msgspec.structs import replace

from tracker.campaign import events as e
from tracker.campaign.fold.base import (
    change_conflict,
    change_every_kid,
    change_scene,
    drop_holdings,
    fold,
    require,
    swapped,
    without,
)
from tracker.campaign.records import Id
from tracker.campaign.state import Campaign, Conflict, Mystery, Scene, Stage


@fold.register
def _settings_changed(event: e.SettingsChanged, campaign: Campaign) -> Campaign:
    return replace(campaign, push=event.push, further_rules=event.further_rules)


@fold.register
def _session_started(event: e.SessionStarted, campaign: Campaign) -> Campaign:
    return replace(change_every_kid(campaign, luck_spent=0), session=event.number, in_session=True)


@fold.register
def _session_ended(event: e.SessionEnded, campaign: Campaign) -> Campaign:
    return replace(change_every_kid(campaign, absent=False), in_session=False)


def _stage_mystery(campaign: Campaign, mystery: Id, stage: Stage) -> Campaign:
    staged = replace(campaign.mysteries[mystery], stage=stage)
    return replace(campaign, mysteries=campaign.mysteries | {mystery: staged})


@fold.register
def _mystery_written(event: e.MysteryWritten, campaign: Campaign) -> Campaign:
    known = campaign.mysteries.get(event.mystery) or Mystery(event.mystery, "")
    mystery = replace(known, title=event.title, notes=event.notes)
    return replace(campaign, mysteries=campaign.mysteries | {mystery.id: mystery})


@fold.register
def _mystery_started(event: e.MysteryStarted, campaign: Campaign) -> Campaign:
    return _stage_mystery(change_every_kid(campaign, pride_used=False), event.mystery, Stage.OPEN)


@fold.register
def _mystery_ended(event: e.MysteryEnded, campaign: Campaign) -> Campaign:
    campaign = change_every_kid(drop_holdings(campaign, event.expired), pride_used=False)
    return _stage_mystery(campaign, event.mystery, Stage.CLOSED)


@fold.register
def _mystery_removed(event: e.MysteryRemoved, campaign: Campaign) -> Campaign:
    return replace(campaign, mysteries=without(campaign.mysteries, event.mystery))


@fold.register
def _scene_written(event: e.SceneWritten, campaign: Campaign) -> Campaign:
    require(campaign.mysteries, event.mystery)
    known = campaign.scenes.get(event.scene) or Scene(event.scene)
    scene = replace(known, title=event.title, notes=event.notes, mystery=event.mystery)
    return replace(campaign, scenes=campaign.scenes | {scene.id: scene})


@fold.register
def _scenes_swapped(event: e.ScenesSwapped, campaign: Campaign) -> Campaign:
    return replace(campaign, scenes=swapped(campaign.scenes, event.scene, event.other))


@fold.register
def _scene_removed(event: e.SceneRemoved, campaign: Campaign) -> Campaign:
    scenes = without(campaign.scenes, event.scene)
    return replace(campaign, scenes=scenes, open_scenes=_other_scenes(campaign, event.scene))


def _other_scenes(campaign: Campaign, scene: Id) -> tuple[Id, ...]:
    return tuple(other for other in campaign.open_scenes if other != scene)


@fold.register
def _scene_opened(event: e.SceneOpened, campaign: Campaign) -> Campaign:
    number = campaign.scenes[event.scene].number or campaign.scenes_played + 1
    return replace(
        change_scene(campaign, event.scene, stage=Stage.OPEN, cast=event.cast, number=number),
        scenes_played=max(number, campaign.scenes_played),
        open_scenes=(event.scene, *_other_scenes(campaign, event.scene)),
    )


@fold.register
def _cast_changed(event: e.CastChanged, campaign: Campaign) -> Campaign:
    return change_scene(campaign, event.scene, cast=event.cast)


@fold.register
def _scene_focused(event: e.SceneFocused, campaign: Campaign) -> Campaign:
    place = {scene: index for index, scene in enumerate(campaign.open_scenes)}[event.scene]
    return replace(
        campaign, open_scenes=campaign.open_scenes[place:] + campaign.open_scenes[:place]
    )


@fold.register
def _scene_closed(event: e.SceneClosed, campaign: Campaign) -> Campaign:
    campaign = change_scene(drop_holdings(campaign, event.expired), event.scene, stage=Stage.CLOSED)
    return replace(campaign, open_scenes=_other_scenes(campaign, event.scene))


@fold.register
def _conflict_added(event: e.ConflictAdded, campaign: Campaign) -> Campaign:
    require(campaign.kids, event.challenge.target)
    origin = event.origin or event.conflict
    conflict = Conflict(event.conflict, event.scene, origin, event.challenge, event.hidden)
    conflicts = campaign.scenes[event.scene].conflicts | {conflict.id: conflict}
    return change_scene(campaign, event.scene, conflicts=conflicts)


@fold.register
def _conflict_edited(event: e.ConflictEdited, campaign: Campaign) -> Campaign:
    require(campaign.kids, event.challenge.target)
    return change_conflict(campaign, event.scene, event.conflict, challenge=event.challenge)


@fold.register
def _conflicts_swapped(event: e.ConflictsSwapped, campaign: Campaign) -> Campaign:
    conflicts = swapped(campaign.scenes[event.scene].conflicts, event.conflict, event.other)
    return change_scene(campaign, event.scene, conflicts=conflicts)


@fold.register
def _conflict_revealed(event: e.ConflictRevealed, campaign: Campaign) -> Campaign:
    return change_conflict(campaign, event.scene, event.conflict, hidden=False)


@fold.register
def _conflict_ruled(event: e.ConflictRuled, campaign: Campaign) -> Campaign:
    if event.outcome is None:
        campaign = change_conflict(campaign, event.scene, event.conflict, outcomes={})
    return change_conflict(
        campaign, event.scene, event.conflict, ruling=event.outcome, hidden=False
    )


@fold.register
def _conflict_removed(event: e.ConflictRemoved, campaign: Campaign) -> Campaign:
    conflicts = without(campaign.scenes[event.scene].conflicts, event.conflict)
    return change_scene(campaign, event.scene, conflicts=conflicts)


@fold.register
def _person_written(event: e.PersonWritten, campaign: Campaign) -> Campaign:
    return replace(campaign, people=campaign.people | {event.person.id: event.person})


@fold.register
def _person_removed(event: e.PersonRemoved, campaign: Campaign) -> Campaign:
    return replace(campaign, people=without(campaign.people, event.person.id))


@fold.register
def _clue_written(event: e.ClueFound | e.ClueEdited, campaign: Campaign) -> Campaign:
    return replace(campaign, clues=campaign.clues | {event.clue.id: event.clue})


@fold.register
def _clue_removed(event: e.ClueRemoved, campaign: Campaign) -> Campaign:
    return replace(campaign, clues=without(campaign.clues, event.clue.id))
