"""Folds for the GM's preparation."""

from typing import Any

from msgspec.structs import replace

from tracker.campaign import events as e
from tracker.campaign.events.notes_source import NotesSource
from tracker.campaign.events.records import Clue
from tracker.campaign.fold.base import (
    change_conflict,
    change_mystery,
    change_scene,
    fold,
    require,
    swapped,
    with_clue,
    with_person,
    without,
)
from tracker.campaign.model.state import Campaign, Conflict, Mystery, Person, Scene, Step
from tracker.campaign.model.things import StoredThing, thing_with
from tracker.campaign.model.wording import public_words
from tracker.markdown.asides import without_asides


@fold.register
def _mystery_written(event: e.MysteryWritten, campaign: Campaign) -> Campaign:
    known = campaign.mysteries.get(event.mystery) or Mystery(event.mystery)
    mystery = replace(known, **e.changes_in(event))
    return replace(campaign, mysteries=campaign.mysteries | {mystery.id: mystery})


@fold.register
def _notes_taken_in(event: e.NotesTakenIn, campaign: Campaign) -> Campaign:
    if not event.parts:
        return campaign
    last = campaign.mysteries[event.mystery].source or NotesSource()
    sections = {each.id: each for each in last.sections}
    parts = {each.id: each for each in last.parts}
    # An id stands for a section or a part that has not changed since the last reading.
    source = NotesSource(
        tuple(sections[each] if isinstance(each, int) else each for each in event.sections),
        tuple(parts[each] if isinstance(each, str) else each for each in event.parts),
        event.path,
        event.digest,
    )
    return change_mystery(campaign, event.mystery, source=source)


@fold.register
def _mystery_removed(event: e.MysteryRemoved, campaign: Campaign) -> Campaign:
    return replace(campaign, mysteries=without(campaign.mysteries, event.mystery))


@fold.register
def _step_written(event: e.StepWritten, campaign: Campaign) -> Campaign:
    steps = campaign.mysteries[event.mystery].countdown
    step = replace(steps.get(event.step) or Step(event.step, event.mystery), text=event.text)
    return change_mystery(campaign, event.mystery, countdown=steps | {step.id: step})


@fold.register
def _steps_swapped(event: e.StepsSwapped, campaign: Campaign) -> Campaign:
    steps = swapped(campaign.mysteries[event.mystery].countdown, event.step, event.other)
    return change_mystery(campaign, event.mystery, countdown=steps)


@fold.register
def _step_removed(event: e.StepRemoved, campaign: Campaign) -> Campaign:
    steps = without(campaign.mysteries[event.mystery].countdown, event.step)
    return change_mystery(campaign, event.mystery, countdown=steps)


def _with_former_name(former: tuple[str, ...], was: str, now: str) -> tuple[str, ...]:
    return former if was in ("", now, *former) else (*former, was)


@fold.register
def _scene_written(event: e.SceneWritten, campaign: Campaign) -> Campaign:
    known = campaign.scenes.get(event.scene) or Scene(event.scene)
    scene = replace(known, **e.changes_in(event))
    scene = replace(
        scene, former_names=_with_former_name(known.former_names, known.title, scene.title)
    )
    require(campaign.mysteries, scene.mystery)
    for kid in scene.cast or ():
        require(campaign.kids, kid)
    return replace(campaign, scenes=campaign.scenes | {scene.id: scene})


@fold.register
def _scenes_swapped(event: e.ScenesSwapped, campaign: Campaign) -> Campaign:
    return replace(campaign, scenes=swapped(campaign.scenes, event.scene, event.other))


@fold.register
def _scene_removed(event: e.SceneRemoved, campaign: Campaign) -> Campaign:
    still_open = tuple(scene for scene in campaign.open_scenes if scene != event.scene)
    return replace(campaign, scenes=without(campaign.scenes, event.scene), open_scenes=still_open)


@fold.register
def _conflicts_swapped(event: e.ConflictsSwapped, campaign: Campaign) -> Campaign:
    conflicts = swapped(campaign.scenes[event.scene].conflicts, event.conflict, event.other)
    return change_scene(campaign, event.scene, conflicts=conflicts)


@fold.register
def _conflict_edited(event: e.ConflictEdited, campaign: Campaign) -> Campaign:
    challenge = campaign.scenes[event.scene].conflicts[event.conflict].challenge
    edited = replace(challenge, **e.changes_in(event))
    return change_conflict(campaign, event.scene, event.conflict, challenge=edited)


@fold.register
def _conflict_removed(event: e.ConflictRemoved, campaign: Campaign) -> Campaign:
    conflicts = campaign.scenes[event.scene].conflicts
    if (gone := conflicts.get(event.conflict)) and not gone.hidden:
        departed = campaign.departed | {gone.id: public_words(gone)}
        campaign = replace(campaign, departed=departed)
    return change_scene(campaign, event.scene, conflicts=without(conflicts, event.conflict))


@fold.register
def _person_written(event: e.PersonWritten, campaign: Campaign) -> Campaign:
    known = campaign.people.get(event.person) or Person(event.person)
    person = replace(known, **e.changes_in(event))
    person = replace(
        person, former_names=_with_former_name(known.former_names, known.name, person.name)
    )
    return _with_person_and_labels(campaign, known, person)


def _with_person_and_labels(campaign: Campaign, before: Person, person: Person) -> Campaign:
    """Store the person, and relabel the holdings that go by their old public name."""
    relabelled = {
        held.id: replace(held, label=public_words(person))
        for held in campaign.holdings.values()
        if person.met
        and held.person == person.id
        and without_asides(held.label) == public_words(before)
    }
    return replace(with_person(campaign, person), holdings=campaign.holdings | relabelled)


@fold.register
def _person_removed(event: e.PersonRemoved, campaign: Campaign) -> Campaign:
    if (gone := campaign.people.get(event.person)) and gone.met:
        campaign = replace(campaign, departed=campaign.departed | {gone.id: public_words(gone)})
    return replace(campaign, people=without(campaign.people, event.person))


@fold.register
def _clue_prepared(event: e.CluePrepared, campaign: Campaign) -> Campaign:
    return with_clue(campaign, event.clue)


@fold.register
def _clue_edited(event: e.ClueEdited, campaign: Campaign) -> Campaign:
    return with_clue(campaign, replace(campaign.clues[event.clue], **e.changes_in(event)))


def _change_thing(campaign: Campaign, thing: StoredThing, **changes: Any) -> Campaign:
    match thing:
        case Mystery():
            return change_mystery(campaign, thing.id, **changes)
        case Scene():
            return change_scene(campaign, thing.id, **changes)
        case Conflict():
            return change_conflict(campaign, thing.scene, thing.id, **changes)
        case Person():
            return _with_person_and_labels(campaign, thing, replace(thing, **changes))
        case Clue():
            return with_clue(campaign, replace(thing, **changes))
        case Step():
            steps = campaign.mysteries[thing.mystery].countdown
            changed = steps | {thing.id: replace(thing, **changes)}
            return change_mystery(campaign, thing.mystery, countdown=changed)


@fold.register
def _reworded(event: e.Reworded, campaign: Campaign) -> Campaign:
    if not isinstance(thing := thing_with(campaign, event.thing), StoredThing):
        raise KeyError(event.thing)
    withheld = {"withheld": event.withheld} if isinstance(thing, Conflict) else {}
    return _change_thing(campaign, thing, told_as=event.told_as, **withheld)


@fold.register
def _typed_for_players(event: e.TypedForPlayers, campaign: Campaign) -> Campaign:
    """Ignore an unknown thing, since a correction may have struck out the line that added it."""
    if not isinstance(thing := thing_with(campaign, event.thing), StoredThing):
        return campaign
    return _change_thing(campaign, thing, typed=(*thing.typed, event.words))


@fold.register
def _clues_swapped(event: e.CluesSwapped, campaign: Campaign) -> Campaign:
    return replace(campaign, clues=swapped(campaign.clues, event.clue, event.other))


@fold.register
def _clue_removed(event: e.ClueRemoved, campaign: Campaign) -> Campaign:
    return replace(campaign, clues=without(campaign.clues, event.clue.id))
