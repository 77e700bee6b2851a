"""Mysteries, and the people and clues in them."""

from msgspec.structs import replace

from tracker.campaign import events as e
from tracker.campaign import limits
from tracker.campaign.actions.holdings import ending_with_mystery
from tracker.campaign.actions.scenes import close_scene
from tracker.campaign.actions.sessions import ensure_session_unless_just_ended
from tracker.campaign.draft import Draft
from tracker.campaign.errors import Refused
from tracker.campaign.records import Clue, Id, Person, Role
from tracker.campaign.state import Stage
from tracker.locale import _


def write_mystery(draft: Draft, title: str, notes: str = "", mystery: Id | None = None) -> Id:
    """Prepare a Mystery, or edit the one given."""
    title = limits.clean_name(title, _("Title"), required=True)
    notes = limits.clean_text(notes, _("Private notes"))
    mystery = mystery or draft.new_id()
    known = draft.campaign.mysteries.get(mystery)
    if not known or (known.title, known.notes) != (title, notes):
        draft.emit(e.MysteryWritten(mystery, title, notes))
    return mystery


def start_mystery(draft: Draft, mystery: Id) -> None:
    if running := draft.campaign.mystery:
        raise Refused(_("“{title}” is still under way: end it first.", title=running.title))
    draft.emit(e.MysteryStarted(mystery))


def end_mystery(draft: Draft) -> None:
    mystery = draft.campaign.mystery
    if not mystery:
        raise Refused(_("No Mystery is under way."))
    for scene in draft.campaign.open_scenes:
        if draft.campaign.scenes[scene].mystery == mystery.id:
            close_scene(draft, scene)
    draft.emit(e.MysteryEnded(mystery.id, ending_with_mystery(draft.campaign)))


def remove_mystery(draft: Draft, mystery: Id) -> None:
    scenes = [scene for scene in draft.campaign.scenes.values() if scene.mystery == mystery]
    stages = {draft.campaign.mysteries[mystery].stage, *(scene.stage for scene in scenes)}
    if stages != {Stage.PREPARED}:
        raise Refused(_("That Mystery has been played: it is part of the story."))
    draft.emit(e.MysteryRemoved(mystery))
    for scene in scenes:
        draft.emit(e.SceneRemoved(scene.id))


def write_person(
    draft: Draft, name: str, role: Role, notes: str = "", person: Id | None = None
) -> None:
    written = Person(
        person or draft.new_id(),
        limits.clean_name(name, _("Name"), required=True),
        role,
        limits.clean_text(notes, _("Private notes")),
    )
    if written != draft.campaign.people.get(written.id):
        draft.emit(e.PersonWritten(written))


def remove_person(draft: Draft, person: Id) -> None:
    draft.emit(e.PersonRemoved(draft.campaign.people[person]))


def find_clue(draft: Draft, text: str) -> None:
    text = limits.clean_text(text, _("Clue"), required=True)
    ensure_session_unless_just_ended(draft)
    mystery = draft.campaign.mystery
    draft.emit(e.ClueFound(Clue(draft.new_id(), text, mystery.id if mystery else None)))


def edit_clue(draft: Draft, clue: Id, text: str) -> None:
    known = draft.campaign.clues[clue]
    edited = replace(known, text=limits.clean_text(text, _("Clue"), required=True))
    if edited != known:
        draft.emit(e.ClueEdited(edited))


def remove_clue(draft: Draft, clue: Id) -> None:
    draft.emit(e.ClueRemoved(draft.campaign.clues[clue]))
