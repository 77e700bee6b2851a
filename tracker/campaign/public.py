"""What the players may know. Everything that is meant for them reads only this.

`public_fields` says which fields they get, and this module which things, and in what words.
"""

from collections.abc import Callable, Sequence
from typing import Any, Generic, TypeVar, assert_never

from msgspec.structs import replace

from tracker.campaign import events as e
from tracker.campaign.journal import Journal
from tracker.campaign.public_fields import public_copy
from tracker.campaign.records import Challenge, Clue, Holding, Id, Record
from tracker.campaign.roll import Attempt, Roll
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
    Thread,
)
from tracker.campaign.things import StoredThing
from tracker.markdown.public import public_caption, public_name, public_text

Thing = TypeVar("Thing", bound=Record)


def public_words(thing: StoredThing) -> str:
    """Its title, name or text as the players get it, once it is theirs to know."""
    match thing:
        case Mystery() | Scene():
            return public_name(thing.told_as or thing.title)
        case Person() | Conflict():
            return public_name(thing.known_as)
        case Clue() | Step():
            return public_text(thing.told_as or thing.text) or "…"
    assert_never(thing)


def is_known(thing: StoredThing) -> bool:
    """Whether it has come into play, which is what gives the players its words."""
    match thing:
        case Mystery() | Scene():
            return thing.stage is not Stage.PREPARED
        case Conflict():
            return not thing.hidden
        case Person():
            return thing.met
        case Clue():
            return thing.found
        case Step():
            return thing.told
    assert_never(thing)


def public_challenge(conflict: Conflict) -> Challenge:
    return public_copy(conflict.challenge, description=public_words(conflict))


def _mystery(mystery: Mystery) -> Mystery | None:
    if not is_known(mystery):
        return None
    steps = filter(is_known, mystery.countdown.values())
    told = {step.id: public_copy(step, text=public_words(step)) for step in steps}
    return public_copy(mystery, title=public_words(mystery), countdown=told)


def _scene(scene: Scene) -> Scene | None:
    if not is_known(scene):
        return None
    met = {
        id: public_copy(conflict, challenge=public_challenge(conflict))
        for id, conflict in scene.conflicts.items()
        if is_known(conflict)
    }
    return public_copy(scene, title=public_words(scene), conflicts=met)


def _person(person: Person) -> Person | None:
    if not is_known(person):
        return None
    return public_copy(person, name=public_words(person), known=public_text(person.known))


def _clue(clue: Clue) -> Clue | None:
    return public_copy(clue, text=public_words(clue)) if is_known(clue) else None


def _thread(thread: Thread) -> Thread | None:
    return None if thread.private else public_copy(thread)


def _holding(held: Holding) -> Holding:
    """Its label may be the name of a person or a Conflict, brackets and all."""
    return public_copy(held, label=public_name(held.label))


def _anchor(person: Id | None, written: str, campaign: Campaign) -> str:
    """A sheet holds the name that its Ancla was prepared under."""
    known = campaign.people.get(person or "")
    return (
        public_words(known) if known else public_name(campaign.departed.get(person or "", written))
    )


def _kid(kid: Kid, campaign: Campaign) -> Kid:
    anchor = _anchor(kid.anchor_id, kid.sheet.anchor, campaign)
    return (
        kid if anchor == kid.sheet.anchor else replace(kid, sheet=replace(kid.sheet, anchor=anchor))
    )


def _roll(roll: Roll) -> Roll:
    def answered(attempt: Attempt) -> Attempt:
        answers = {question: public_text(each) for question, each in attempt.questions.items()}
        return public_copy(attempt, questions=answers)

    return public_copy(roll, attempts={kid: answered(each) for kid, each in roll.attempts.items()})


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


def _may_be_shown(handout: Handout | e.HandoutShown, today: Campaign) -> bool:
    if handout.person:
        return handout.person in today.people and today.people[handout.person].met
    return not handout.clue or _is_found(handout.clue, today)


def handout_words(handout: Handout | e.HandoutShown) -> str:
    return public_caption(handout.text) if handout.picture else public_text(handout.text)


def known_handout(campaign: Campaign) -> Handout | None:
    """What is up, unless the GM has since taken back the clue or the person."""
    handout = campaign.handout
    if handout and _may_be_shown(handout, campaign):
        return public_copy(handout, text=handout_words(handout))
    return None


def is_public(event: e.Event, today: Campaign) -> bool:
    if isinstance(event, e.NoteAdded):
        return not event.private
    if isinstance(event, e.ThreadClosed):
        return event.thread in today.threads and not today.threads[event.thread].private
    if isinstance(event, e.ConflictAdded):
        return not event.hidden
    if isinstance(event, e.ClueFound):
        return _is_found(event.clue.id, today)
    if isinstance(event, e.HandoutShown):
        return _may_be_shown(event, today) or event.person in today.departed
    return isinstance(event, e.Public)


def _as_it_arose(added: e.ConflictAdded, today: Campaign) -> Challenge:
    """With its terms as they were then, and in the words that the GM has since chosen."""
    conflict = today.conflict(added.scene, added.conflict)
    reworded = conflict.told_as if conflict else today.departed.get(added.conflict)
    return public_copy(
        added.challenge, description=public_name(reworded or added.challenge.description)
    )


def as_told(event: e.Event, today: Campaign) -> e.Event | None:
    if not is_public(event, today):
        return None
    match event:
        case e.ConflictAdded():
            return public_copy(event, challenge=_as_it_arose(event, today))
        case e.KidAdded():
            anchor = _anchor(event.anchor_id, event.sheet.anchor, today)
            return public_copy(event, sheet=public_copy(event.sheet, anchor=anchor))
        case e.AnchorVisited():
            return public_copy(event, anchor=_anchor(event.anchor_id, event.anchor, today))
        case e.HoldingEvent():
            return public_copy(event, holding=_holding(event.holding))
        case e.SceneClosed() | e.MysteryEnded() | e.SessionStarted() | e.SessionEnded() if (
            event.expired
        ):
            return public_copy(event, expired=tuple(map(_holding, event.expired)))
        case e.ClueFound():
            return public_copy(event, clue=_clue(today.clues[event.clue.id]))
        case e.HandoutShown():
            return public_copy(event, text=handout_words(event))
        case e.QuestionAnswered():
            return public_copy(event, answer=public_text(event.answer))
    return public_copy(event)


class _EntriesWithoutEvents(Sequence[e.Entry]):
    """When and where each entry stands. What it says is read with `PlayersJournal.events`."""

    def __init__(self, entries: list[e.Entry]) -> None:
        self._entries = entries

    def __len__(self) -> int:
        return len(self._entries)

    def __getitem__(self, at: Any) -> Any:
        if isinstance(at, slice):
            return _EntriesWithoutEvents(self._entries[at])
        return replace(self._entries[at], events=())


class PlayersJournal:
    """A journal with only what the players may know. It follows the journal as that grows."""

    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self._projections: dict[str, _Projection[Any]] = {
            "kids": _Projection(public_copy),
            "holdings": _Projection(_holding),
            "rolls": _Projection(_roll),
            "mysteries": _Projection(_mystery),
            "scenes": _Projection(_scene),
            "people": _Projection(_person),
            "clues": _Projection(_clue),
            "threads": _Projection(_thread),
        }
        self._today = Campaign(), Campaign()
        self.place, self.session_span = journal.place, journal.session_span
        self.is_amended, self.is_corrected = journal.is_amended, journal.is_corrected
        self.live = _EntriesWithoutEvents(journal.live)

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

    def pictures_shown(self) -> list[e.HandoutShown]:
        """Oldest first. It looks at no other event, which makes it quick in a long campaign."""
        journal = self._journal
        events = (event for entry in journal.live for event in journal.events(entry))
        pictures = (it for it in events if isinstance(it, e.HandoutShown) and it.picture)
        told = (as_told(each, journal.campaign) for each in pictures)
        return [each for each in told if isinstance(each, e.HandoutShown)]

    def project(self, campaign: Campaign) -> Campaign:
        things = {name: each(getattr(campaign, name)) for name, each in self._projections.items()}
        things["kids"] = {id: _kid(kid, campaign) for id, kid in things["kids"].items()}
        departed = {id: public_name(name) for id, name in campaign.departed.items()}
        return public_copy(campaign, handout=known_handout(campaign), departed=departed, **things)


JournalView = Journal | PlayersJournal
"""The journal as the GM reads it, or as the players may."""
