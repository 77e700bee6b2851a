"""Mending a wrong guess: a passage becomes what it is, and a scene becomes plain notes."""

from collections.abc import Callable

from msgspec.structs import asdict

from tracker.campaign.actions import clues, conflicts, countdown, mysteries, people, scenes
from tracker.campaign.draft import Draft
from tracker.campaign.outline import ConflictOutline, Passage, PersonOutline, SceneOutline
from tracker.campaign.preparing.outlining import MysteryContents
from tracker.campaign.records import Challenge, Id
from tracker.campaign.state import Campaign, Mystery, Person, Scene
from tracker.errors import Refused
from tracker.locale import _

Noted = Mystery | Scene | Person


def mystery_of(campaign: Campaign, thing: Noted) -> Id | None:
    """A person's is the one under way if they are in it, or else their latest."""
    if not isinstance(thing, Person):
        return thing.id if isinstance(thing, Mystery) else thing.mystery
    running = campaign.mystery.id if campaign.mystery else None
    return running if running in thing.mysteries or not thing.mysteries else thing.mysteries[-1]


def _require_mystery(campaign: Campaign, thing: Noted) -> Id:
    if not (mystery := mystery_of(campaign, thing)):
        raise Refused(_("This belongs to no Mystery."))
    return mystery


def _cut(draft: Draft, thing: Noted, passage: Passage, leaving: str = "") -> None:
    """Always last, or the entry would pass for an intake of notes: see `Provenance`."""
    lines = thing.notes.split("\n")
    above = "\n".join(lines[: passage.start]).rstrip()
    below = "\n".join(lines[passage.end :])
    in_a_list = (
        passage.start and lines[passage.start - 1].strip() and lines[passage.end - 1].strip()
    )
    notes = ("\n" if in_a_list and not leaving else "\n\n").join(
        filter(None, (above, leaving, below))
    )
    match thing:
        case Mystery():
            mysteries.write_mystery(draft, thing.title, notes, thing.id)
        case Scene():
            scenes.write_scene(draft, thing.id, notes=notes)
        case Person():
            people.write_person(draft, thing.id, notes=notes)


def make_clue(draft: Draft, thing: Noted, passage: Passage, text: str) -> None:
    scene = thing.id if isinstance(thing, Scene) else None
    person = thing.id if isinstance(thing, Person) else None
    clues.prepare_clue(draft, text, mystery_of(draft.campaign, thing), scene, person)
    _cut(draft, thing, passage)


def make_step(draft: Draft, thing: Noted, passage: Passage, text: str) -> None:
    countdown.write_step(draft, _require_mystery(draft.campaign, thing), text)
    _cut(draft, thing, passage)


def make_conflict(
    draft: Draft, thing: Noted, passage: Passage, conflict: ConflictOutline, scene: Id
) -> None:
    conflicts.prepare_conflict(draft, scene, Challenge(**asdict(conflict)))
    _cut(draft, thing, passage)


def make_person(draft: Draft, thing: Noted, passage: Passage, new: PersonOutline) -> None:
    """Someone of that name gains the words. A scene keeps the name, which is what links them."""
    mystery = mystery_of(draft.campaign, thing)
    person = people.person_named(draft.campaign, new.name) or Person("", new.name)
    if person.id == thing.id:
        raise Refused(_("There is already somebody called {name}.", name=person.name))
    private = (person.notes, new.notes, new.known if person.id else "")
    id = people.write_person(
        draft,
        person.id or None,
        name=person.name,
        known=person.known if person.id else new.known,
        notes="\n\n".join(filter(None, private)),
        traits=tuple(dict.fromkeys(person.traits + new.traits)),
        mysteries=tuple(dict.fromkeys(filter(None, (*person.mysteries, mystery)))),
    )
    for text in new.clues:
        clues.prepare_clue(draft, text, mystery, person=id)
    _cut(draft, thing, passage, leaving=person.name if isinstance(thing, Scene) else "")


def dissolve_scene(draft: Draft, scene: Scene, worded: Callable[[SceneOutline], str]) -> None:
    """Its text and Conflicts go to the end of its Mystery's notes. Its clues stay clues."""
    contents = MysteryContents(draft.campaign, _require_mystery(draft.campaign, scene))
    scenes.remove_scene(draft, scene.id)
    mystery = contents.mystery
    notes = f"{mystery.notes}\n\n{worded(contents.scene_outline(scene))}"
    mysteries.write_mystery(draft, mystery.title, notes, mystery.id)
