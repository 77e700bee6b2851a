"""Forms for writing Mysteries, scenes and Conflicts."""

from collections.abc import Callable

from msgspec.structs import replace

from tracker.campaign.actions import conflicts, mysteries, scenes
from tracker.campaign.records import Challenge, Id
from tracker.campaign.state import Conflict, Mystery, Scene
from tracker.locale import _
from tracker.locale.terms import term
from tracker.rules.traits import Skill
from tracker.ui.game.views import GameView
from tracker.ui.kit.fields import ChoiceField, DigitField, TextField, yes_or_no
from tracker.ui.kit.form import Fields, Form


def titled(title: str = "", notes: str | None = "") -> Fields:
    """A title, and private notes unless they are to stay out of sight."""
    fields: Fields = {"title": (_("Title"), TextField(title))}
    if notes is not None:
        fields["notes"] = (_("Private notes"), TextField(notes))
    return fields


def write_mystery(view: GameView, mystery: Mystery | None, then: Callable[[Id], None]) -> None:
    fields = titled(mystery.title, mystery.notes) if mystery else titled()
    write = view.deferred(mysteries.write_mystery, mystery=mystery.id if mystery else None)
    view.open(Form(_("Mystery"), fields, write, then))


def prepare_scene(view: GameView, mystery: Id | None, then: Callable[[Id], None]) -> None:
    prepare = view.deferred(scenes.prepare_scene, mystery=mystery)
    view.open(Form(_("Prepare a scene"), titled(), prepare, then))


def conflict_form(
    title: str,
    challenge: Challenge,
    save: Callable[[Challenge], object],
    then: Callable[[Conflict], None] = lambda conflict: None,
    *,
    secrets: bool,
) -> Form:
    def submit(need: str, skill: Skill | None, **values: object) -> object:
        return save(replace(challenge, need=int(need), skills=(skill,) if skill else (), **values))

    skills: dict[Skill | None, str] = {None: "—", **{skill: term(skill) for skill in Skill}}
    fields: Fields = {
        "description": (_("Description"), TextField(challenge.description)),
        "skill": (_("Skill"), ChoiceField(skills, next(iter(challenge.skills), None))),
        "need": (_("Successes needed"), DigitField(str(challenge.need))),
        "threat": (_("Threatens a State"), yes_or_no(challenge.threat)),
    }
    if secrets:
        fields["notes"] = (_("Private notes"), TextField(challenge.notes))
    return Form(title, fields, submit, then)


def prepare_conflict(view: GameView, scene: Scene, then: Callable[[Conflict], None]) -> None:
    prepare = view.deferred(conflicts.prepare_conflict, scene.id)
    view.open(conflict_form(_("Prepare a Conflict"), Challenge(), prepare, then, secrets=True))


def edit_conflict(view: GameView, conflict: Conflict, secrets: bool) -> None:
    save = view.deferred(conflicts.edit_conflict, conflict)
    view.open(conflict_form(_("Conflict"), conflict.challenge, save, secrets=secrets))
