"""What the players may know. Everything that is meant for them reads only this.

Each record is built anew from the fields that are allowed, so a field added later starts private.
"""

from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from msgspec.structs import replace

from tracker.campaign import events as e
from tracker.campaign.journal import Journal
from tracker.campaign.records import Challenge, Clue, Id, Record, Sheet
from tracker.campaign.state import (
    Campaign,
    Conflict,
    Handout,
    Kid,
    Mystery,
    Person,
    Scene,
    Stage,
    Step,
)
from tracker.campaign.visible import visible

Thing = TypeVar("Thing", bound=Record)

_ALLOWED: dict[type[Record], str] = {
    Campaign: """kids holdings rolls session in_session mysteries scenes scenes_played open_scenes
        people clues departed starred recaps hideout hideout_description push
        further_rules""",
    Kid: "id sheet conditions absent retired luck_spent pride_used experience anchor_id",
    Sheet: """name player age type attributes skills items anchor drive relationships iconic_item
        pride""",
    Mystery: "id title stage countdown",
    Step: "id mystery text happened told",
    Scene: "id title mystery stage number cast conflicts people",
    Conflict: "id scene origin challenge outcomes ruling",
    Challenge: "description skills need threat attack target shared",
    Person: "id name role known met",
    Clue: "id text mystery found",
}
ALLOWED = {kind: fields.split() for kind, fields in _ALLOWED.items()}
_IN_PART = e.NoteAdded | e.ConflictAdded | e.KidAdded | e.SheetEdited | e.ClueFound | e.HandoutShown
_TOLD_WHOLE = {
    kind for kind in e.EVERY_KIND if issubclass(kind, e.Public) and not issubclass(kind, _IN_PART)
}


def _allowed(record: Thing, **projected: object) -> Thing:
    fields = {name: getattr(record, name) for name in ALLOWED[type(record)]}
    return type(record)(**fields | projected)


Rewordable = Mystery | Scene | Person | Clue | Step


def public_words(thing: Rewordable) -> str:
    """Its title, name or text as the players get it, once it is theirs to know."""
    match thing:
        case Mystery() | Scene():
            return thing.told_as or thing.title
        case Person():
            return thing.public_name
        case Clue() | Step():
            return visible(thing.told_as or thing.text)


def _kid(kid: Kid) -> Kid:
    return _allowed(kid, sheet=_allowed(kid.sheet))


def _mystery(mystery: Mystery) -> Mystery | None:
    steps = (step for step in mystery.countdown.values() if step.told)
    told = {step.id: _allowed(step, text=public_words(step)) for step in steps}
    known = _allowed(mystery, title=public_words(mystery), countdown=told)
    return None if mystery.stage is Stage.PREPARED else known


def _scene(scene: Scene) -> Scene | None:
    met = {
        id: _allowed(conflict, challenge=_allowed(conflict.challenge))
        for id, conflict in scene.conflicts.items()
        if not conflict.hidden
    }
    known = _allowed(scene, title=public_words(scene), conflicts=met)
    return None if scene.stage is Stage.PREPARED else known


def _person(person: Person) -> Person | None:
    known = _allowed(person, name=public_words(person), known=visible(person.known))
    return known if person.met else None


def _as_found(clue: Clue) -> Clue:
    return _allowed(clue, text=public_words(clue))


def _clue(clue: Clue) -> Clue | None:
    return _as_found(clue) if clue.found else None


class _Projection(Generic[Thing]):
    """Of one collection. The state is never mutated, so only what is new is projected again."""

    def __init__(self, project: Callable[[Thing], Thing | None]) -> None:
        self._project = project
        self._source: dict[Id, Thing] = {}
        self._known: dict[Id, Thing] = {}

    def __call__(self, things: dict[Id, Thing]) -> dict[Id, Thing]:
        if things is not self._source:
            each = (
                (id, self._known.get(id) if self._source.get(id) is thing else self._project(thing))
                for id, thing in things.items()
            )
            self._known = {id: known for id, known in each if known is not None}
            self._source = things
        return self._known


def _is_found(clue: Id, today: Campaign) -> bool:
    """A clue that the GM has withdrawn or reworded is so in the past too."""
    return clue in today.clues and today.clues[clue].found


def _is_known(handout: Handout | e.HandoutShown, today: Campaign) -> bool:
    if handout.person:
        return handout.person in today.people and today.people[handout.person].met
    return not handout.clue or _is_found(handout.clue, today)


def known_handout(campaign: Campaign) -> Handout | None:
    """What is up, unless the GM has since taken back the clue or the person."""
    handout = campaign.handout
    return handout if handout and _is_known(handout, campaign) else None


def is_public(event: e.Event, today: Campaign) -> bool:
    if isinstance(event, e.NoteAdded):
        return not event.private
    if isinstance(event, e.ConflictAdded):
        return not event.hidden
    if isinstance(event, e.ClueFound):
        return _is_found(event.clue.id, today)
    if isinstance(event, e.HandoutShown):
        return _is_known(event, today) or event.person in today.departed
    return isinstance(event, e.Public)


def as_told(event: e.Event, today: Campaign) -> e.Event | None:
    if type(event) in _TOLD_WHOLE:
        return event
    match event:
        case _ if not is_public(event, today):
            return None
        case e.ConflictAdded():
            return replace(event, challenge=_allowed(event.challenge))
        case e.KidAdded():
            return replace(event, sheet=_allowed(event.sheet))
        case e.SheetEdited():
            return e.SheetEdited(event.kid)
        case e.ClueFound():
            return e.ClueFound(_as_found(today.clues[event.clue.id]))
    return event


class PlayersJournal:
    """A journal with only what the players may know. It follows the journal as that grows."""

    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self._kids, self._mysteries = _Projection(_kid), _Projection(_mystery)
        self._scenes, self._people = _Projection(_scene), _Projection(_person)
        self._clues = _Projection(_clue)
        self._today = Campaign(), Campaign()
        self.place, self.session_span = journal.place, journal.session_span
        self.is_amended, self.is_corrected = journal.is_amended, journal.is_corrected
        self.live = journal.live
        """For when and where each entry stands. What it says is read with `events`."""

    @property
    def campaign(self) -> Campaign:
        if (today := self._journal.campaign) is not self._today[0]:
            self._today = today, self.project(today)
        return self._today[1]

    def campaign_at(self, place: int) -> Campaign:
        return self.project(self._journal.campaign_at(place))

    def events(self, entry: e.Entry) -> Sequence[e.Event | None]:
        """None stands in for each that is held back, so that the rest keep their places."""
        today = self._journal.campaign
        return [as_told(event, today) for event in self._journal.events(entry)]

    def project(self, campaign: Campaign) -> Campaign:
        return _allowed(
            campaign,
            handout=known_handout(campaign),
            kids=self._kids(campaign.kids),
            mysteries=self._mysteries(campaign.mysteries),
            scenes=self._scenes(campaign.scenes),
            people=self._people(campaign.people),
            clues=self._clues(campaign.clues),
        )


Reading = Journal | PlayersJournal
"""The journal as the GM reads it, or as the players may."""
