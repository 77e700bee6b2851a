"""Forms for writing a Mystery, and all that is in it."""

from collections.abc import Callable
from typing import Any, assert_never

from msgspec.structs import replace

from tracker.campaign.actions import clues, conflicts, countdown, mysteries, people, scenes
from tracker.campaign.actions.scenes import Cast
from tracker.campaign.events.records import Challenge, Clue, Id, Role
from tracker.campaign.model.state import Conflict, Mystery, Person, Scene, Step
from tracker.campaign.model.things import StoredThing, Thing
from tracker.campaign.model.wording import is_reworded, redactor_for, texts_of
from tracker.campaign.secrecy.public import is_known
from tracker.locale import _
from tracker.locale.terms import term
from tracker.notes import passage_edits
from tracker.reports.prepared.kinds import kind_of, title_of
from tracker.reports.wording import phrases
from tracker.reports.wording.names import Names, scene_title
from tracker.rules.outcomes import RollKind
from tracker.rules.traits import Skill
from tracker.ui.game.kids_field import CastField
from tracker.ui.game.views import GameView
from tracker.ui.kit.audience import Audience
from tracker.ui.kit.fields import ChoiceField, ChoicesField, NumberField, TextField, yes_or_no
from tracker.ui.kit.fields_dialog import Fields
from tracker.ui.kit.form import Editor, Form
from tracker.ui.kit.prose_field import ProseField


def _name_field(thing: StoredThing, field: str, audience: Audience) -> TextField:
    """Make a field for a thing's name. The players get that name, unless it has been reworded."""
    audience = Audience.GM if is_reworded(thing) else audience
    return TextField(texts_of(thing)[field], audience=audience, redact=redactor_for(thing, field))


def titled(thing: Mystery | Scene | None = None, with_notes: bool = True) -> Fields:
    thing = thing or Scene("")
    fields: Fields = {"title": (_("Title"), _name_field(thing, "title", Audience.IN_PLAY))}
    if with_notes:
        fields["notes"] = (_("Private notes"), ProseField(Audience.GM, thing.notes))
    return fields


def cast_field(view: GameView, cast: Cast = None) -> Fields:
    return {"cast": (_("Who is in it"), CastField(view.campaign.party, cast or ()))}


def write_mystery(view: GameView, mystery: Mystery | None, then: Callable[[Id], None]) -> None:
    fields = titled(mystery)
    write = view.deferred(mysteries.write_mystery, mystery=mystery.id if mystery else None)
    view.open(Form(_("Mystery"), fields, write, then))


def prepare_scene(view: GameView, mystery: Id | None, then: Callable[[Id], None]) -> None:
    prepare = view.deferred(scenes.prepare_scene, mystery=mystery)
    view.open(Form(_("Prepare a scene"), titled() | cast_field(view), prepare, then))


def conflict_form(
    view: GameView,
    title: str,
    save: Callable[[Challenge], object],
    then: Callable[[Conflict], None] = lambda conflict: None,
    *,
    secrets: bool,
    edited: Conflict | None = None,
) -> Form:
    conflict = edited or Conflict("", "", "", Challenge())
    challenge = conflict.challenge

    def submit(skill_needs: str, **values: object) -> object:
        if values.get("extended") or values["for_each_kid"]:
            values["shared"] = True
        values["skill_needs"] = conflicts.skill_needs_from(skill_needs)
        return save(replace(challenge, **values))

    skills = {skill: term(skill) for skill in Skill}
    fields: Fields = {
        "description": (_("Description"), _name_field(conflict, "description", Audience.IN_PLAY)),
        "skills": (_("Skills"), ChoicesField(skills, challenge.skills, _("any skill"))),
        "need": (_("Successes needed"), NumberField(challenge.need)),
        "threat": (_("Failing costs a State"), yes_or_no(challenge.threat)),
    }
    if not secrets and (is_reworded(conflict) or conflict.hidden):
        del fields["description"]
    if secrets:
        fields["notes"] = (_("Private notes"), ProseField(Audience.GM, challenge.notes))
    fields["shared"] = (_("Successes add up"), yes_or_no(challenge.shared))
    if view.campaign.further_rules:
        fields["extended"] = (term(RollKind.EXTENDED), yes_or_no(challenge.extended))
    fields["for_each_kid"] = (_("Successes for each kid"), yes_or_no(challenge.for_each_kid))
    own_needs = "; ".join(f"{term(skill)} {need}" for skill, need in challenge.skill_needs)
    fields["skill_needs"] = (_("Successes by skill"), TextField(own_needs, _("such as Force 3")))
    return Form(title, fields, submit, then)


def prepare_conflict(view: GameView, scene: Scene, then: Callable[[Conflict], None]) -> None:
    prepare = view.deferred(conflicts.prepare_conflict, scene.id)
    view.open(conflict_form(view, _("Prepare a Conflict"), prepare, then, secrets=True))


def edit_conflict(view: GameView, conflict: Conflict, secrets: bool) -> None:
    save = view.deferred(conflicts.edit_conflict, conflict)
    view.open(conflict_form(view, _("Conflict"), save, secrets=secrets, edited=conflict))


def write_person(view: GameView, person: Person, then: Callable[[Id], None]) -> None:
    """Open the form for a person, who is new if they have no id.

    While secrets are hidden, the form leaves out the secret fields that already hold something.
    """

    def save(**values: Any) -> Id:
        if "traits" in values:
            values["traits"] = people.traits_from(values["traits"])
        if not person.id:
            values["mysteries"] = person.mysteries
        return view.carry_out(people.write_person, person.id or None, **values)

    known_by = Audience.PLAYERS if person.met else Audience.ONCE_GIVEN
    roles = {role: _(phrases.ROLES[role]) for role in Role}
    traits = "; ".join(f"{trait.name} {trait.need}" for trait in person.traits)
    fields: Fields = {
        "name": (_("Name"), _name_field(person, "name", known_by)),
        "role": (_("Role"), ChoiceField(roles, person.role)),
        "notes": (_("Private notes"), ProseField(Audience.GM, person.notes)),
        "traits": (
            _("Traits"),
            TextField(traits, _("such as: Sharp ears 2; Stubborn 3"), audience=Audience.GM),
        ),
        "known": (
            _("What the kids know"),
            ProseField(known_by, person.known, redact=redactor_for(person, "known")),
        ),
    }
    for secret in () if view.shows_secrets() else ("notes", "traits"):
        if getattr(person, secret):
            del fields[secret]
    if person.told_as and not view.shows_secrets():
        del fields["name"]
    view.open(Form(_("Person"), fields, save, then))


def write_clue(view: GameView, clue: Clue, then: Callable[[Id], None]) -> None:
    """Open the form for a clue. A clue with no id is new, and stays hidden until it is found."""

    def save(**values: Any) -> Id:
        if not clue.id:
            place: dict[str, Any] = {
                "mystery": clue.mystery,
                "scene": clue.scene,
                "person": clue.person,
            }
            return view.carry_out(clues.prepare_clue, **place | values)
        view.carry_out(clues.edit_clue, clue.id, **values)
        return clue.id

    campaign = view.campaign
    fields: Fields = {"text": (_("Clue"), _field_for(clue))}
    if view.shows_secrets():
        places: dict[Id | None, str] = {None: "—"}
        places |= {
            each.id: scene_title(each)
            for each in campaign.scenes.values()
            if each.mystery == clue.mystery or each.id == clue.scene
        }
        holders: dict[Id | None, str] = {None: "—"}
        holders |= {each.id: each.name for each in campaign.people.values()}
        fields["scene"] = (
            _("In the scene"),
            ChoiceField(places, clue.scene if clue.scene in places else None),
        )
        fields["person"] = (
            _("With the person"),
            ChoiceField(holders, clue.person if clue.person in holders else None),
        )
    view.open(Form(_("Clue") if clue.id else _("Prepare a clue"), fields, save, then))


def write_step(view: GameView, step: Step, then: Callable[[Id], None]) -> None:
    """Open the form for a countdown step. A step with no id is new, and goes last."""
    write = view.deferred(countdown.write_step, step.mystery, step=step.id or None)
    view.open(Form(_("Countdown"), {"text": (_("Step"), _field_for(step))}, write, then))


def edit(
    view: GameView, thing: Mystery | Conflict | Person | Clue | Step, then: Callable[[Id], None]
) -> None:
    match thing:
        case Mystery():
            write_mystery(view, thing, then)
        case Conflict():
            edit_conflict(view, thing, secrets=True)
        case Person():
            write_person(view, thing, then)
        case Clue():
            write_clue(view, thing, then)
        case Step():
            write_step(view, thing, then)
        case _:
            assert_never(thing)


def write_text(view: GameView, thing: Thing) -> None:
    """Open a thing's long text in the full-screen editor."""
    title = title_of(thing, Names(view.journal))
    view.open(Editor(title, _field_for(thing), view.deferred(passage_edits.write_text, thing)))


def _field_for(thing: Thing) -> ProseField:
    """Make a field for a thing's long text.

    The players get a clue's or a step's text, unless it has been reworded. The rest is the GM's.
    """
    if not isinstance(thing, Clue | Step) or thing.told_as:
        return ProseField(Audience.GM, kind_of(thing).text(thing))
    audience = Audience.PLAYERS if is_known(thing) else Audience.ONCE_GIVEN
    return ProseField(audience, thing.text, redact=redactor_for(thing, "text"))
