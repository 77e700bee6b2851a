"""Mending a wrong guess: a passage becomes a thing such as a clue, or a scene becomes notes."""

from msgspec.structs import replace

from tracker.campaign.actions import people, scenes
from tracker.campaign.events.notes_source import NotesPart, PartKind
from tracker.campaign.events.records import Id
from tracker.campaign.journal.draft import Draft
from tracker.campaign.model.headings import NotesHeading
from tracker.campaign.model.parts import part_of
from tracker.campaign.model.state import Campaign, Mystery, Person, Scene
from tracker.campaign.model.things import Thing, thing_with
from tracker.errors import Refused
from tracker.locale import _
from tracker.notes.merge import applying

ThingWithNotes = Mystery | Scene | Person


def mystery_of(campaign: Campaign, thing: ThingWithNotes) -> Id | None:
    """Return the thing's Mystery.

    For a person, that is the one under way if they are in it or in none, and otherwise their
    latest.
    """
    if not isinstance(thing, Person):
        return thing.id if isinstance(thing, Mystery) else thing.mystery
    running = campaign.mystery.id if campaign.mystery else None
    return running if running in thing.mysteries or not thing.mysteries else thing.mysteries[-1]


def _require_mystery(campaign: Campaign, thing: ThingWithNotes) -> Id:
    if not (mystery := mystery_of(campaign, thing)):
        raise Refused(_("This belongs to no Mystery."))
    return mystery


def replace_lines(draft: Draft, thing: ThingWithNotes, lines: range, leaving: str = "") -> None:
    every = thing.notes.split("\n")
    above, below = "\n".join(every[: lines.start]).rstrip(), "\n".join(every[lines.stop :])
    in_a_list = lines.start and every[lines.start - 1].strip() and every[lines.stop - 1].strip()
    gap = "\n" if in_a_list and not leaving else "\n\n"
    applying.write_text(draft, thing, gap.join(filter(None, (above, leaving, below))))


def cut_out(draft: Draft, thing: ThingWithNotes, lines: range, made: list[NotesPart]) -> Id:
    """Replace those lines with the parts in `made`, and return the id of the first part."""
    first = made[0]
    mystery = mystery_of(draft.campaign, thing) or ""
    if first.kind is PartKind.STEP:
        _require_mystery(draft.campaign, thing)
    if first.kind is PartKind.CLUE and not isinstance(thing, Mystery):
        first = replace(first, owner=thing.id)
    if first.kind is PartKind.CONFLICT and first.owner and not first.name:
        first = replace(first, name=part_of(draft.campaign.scenes[first.owner]).name)
    namesake = people.person_named(draft.campaign, first.name)
    if first.kind is PartKind.PERSON and namesake:
        id = _add_to(draft, namesake, first, mystery, thing)
    else:
        id = applying.create(draft, first, mystery)
    for part in made[1:]:
        applying.create(draft, replace(part, owner=id if part.owner else None), mystery)
    # A scene's people are those whom its text names.
    links_them = first.kind is PartKind.PERSON and isinstance(thing, Scene)
    replace_lines(draft, thing, lines, leaving=first.name if links_them else "")
    return id


def _add_to(
    draft: Draft, person: Person, new: NotesPart, mystery: Id, source: ThingWithNotes
) -> Id:
    if person.id == source.id:
        raise Refused(_("There is already somebody called {name}.", name=person.name))
    return people.write_person(
        draft,
        person.id,
        notes="\n\n".join(filter(None, (person.notes, new.text, new.known))),
        traits=tuple(dict.fromkeys(person.traits + new.traits)),
        mysteries=tuple(dict.fromkeys(filter(None, (*person.mysteries, mystery)))),
    )


def dissolve_scene(draft: Draft, scene: Scene, as_notes: str) -> None:
    """Move the scene's text and Conflicts to the end of its Mystery's notes. Keep its clues."""
    mystery = draft.campaign.mysteries[_require_mystery(draft.campaign, scene)]
    scenes.remove_scene(draft, scene.id)
    applying.write_text(draft, mystery, f"{mystery.notes}\n\n{as_notes}")


def owner_of(campaign: Campaign, heading: NotesHeading) -> ThingWithNotes:
    owner = thing_with(campaign, heading.owner)
    assert isinstance(owner, ThingWithNotes)
    return owner


def write_text(draft: Draft, thing: Thing, text: str) -> None:
    if isinstance(thing, NotesHeading):
        replace_lines(draft, owner_of(draft.campaign, thing), thing.passage.lines, leaving=text)
    else:
        applying.write_text(draft, thing, text)


def discard(draft: Draft, thing: Thing) -> None:
    if isinstance(thing, NotesHeading):
        write_text(draft, thing, "")
    else:
        applying.remove(draft, thing)
