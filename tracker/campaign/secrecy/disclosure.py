"""The gate between what the GM has prepared and what the players know.

It compares the campaign before a decision and after it, so no action has to declare what it gives
away, and none can forget to. `Game.do` saves nothing until the GM has approved those very words.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple, TypeVar

from tracker.campaign import events as e
from tracker.campaign.events.records import Id
from tracker.campaign.model.state import Campaign, Conflict, Person
from tracker.campaign.model.things import StoredThing
from tracker.campaign.model.wording import (
    as_typed,
    public_field,
    public_words,
    redactor_for,
    texts_of,
)
from tracker.campaign.secrecy.public import is_known
from tracker.errors import Refused
from tracker.locale import _
from tracker.markdown.asides import without_asides
from tracker.text.strings import strip_controls

Thing = TypeVar("Thing")


class Disclosure(NamedTuple):
    """Words that are about to become public, just as the players will get them."""

    words: str
    thing: Id | None = None
    """The words are this thing's title, name or text. It is None for a passage or a caption."""
    known: str = ""
    """For a person, this is what the kids know of them."""


class NotApproved(Refused):
    def __init__(self, disclosures: Sequence[Disclosure]) -> None:
        super().__init__(_("Not done: it would tell the players something that you have not seen."))
        self.disclosures = disclosures


def disclosure_of(thing: StoredThing) -> Disclosure:
    known = public_field(thing, "known") if isinstance(thing, Person) else ""
    return Disclosure(public_words(thing), thing.id, known)


def handout_disclosure(words: str) -> Disclosure:
    return Disclosure(without_asides(strip_controls(words)).strip())


def disclosed(before: Campaign, after: Campaign, events: Sequence[e.Event]) -> list[Disclosure]:
    """Return the prepared words and the handouts that a decision makes public.

    A thing made up on the spot is left out, since the GM has only just typed it.
    """
    was = {thing.id: thing for thing in _changed_things(before, after)}
    revealed = (
        thing
        for thing in _changed_things(after, before)
        if thing.id in was and is_known(thing) and not is_known(was[thing.id])
    )
    handouts = (it for it in events if isinstance(it, e.HandoutShown) and (it.text or it.picture))
    return [
        *(disclosure_of(thing) for thing in revealed if not _is_wordless(thing)),
        *(handout_disclosure(handout.text) for handout in handouts),
    ]


def _is_wordless(thing: StoredThing) -> bool:
    """Return whether it is a Conflict with no description for the players."""
    return isinstance(thing, Conflict) and not public_words(thing)


def typed_for_players(before: Campaign, after: Campaign) -> Iterator[e.TypedForPlayers]:
    """Yield the events that give the players each new text just as its form previewed it.

    A typed title such as `The barn (east)` needs one, or it would lose its brackets as notes do.
    """
    was = {thing.id: thing for thing in _changed_things(before, after)}
    for thing in _changed_things(after, before):
        old = was.get(thing.id)
        for field, words in texts_of(thing).items():
            if old and words == texts_of(old)[field]:
                continue
            shown = (redactor_for(old, field) if old else as_typed(thing, field))(words)
            if shown != public_field(thing, field):
                yield e.TypedForPlayers(thing.id, words)


def _changed_things(campaign: Campaign, other: Campaign) -> Iterator[StoredThing]:
    for scene in _changed(campaign.scenes, other.scenes):
        yield scene
        yield from scene.conflicts.values()
    for mystery in _changed(campaign.mysteries, other.mysteries):
        yield mystery
        yield from mystery.countdown.values()
    yield from _changed(campaign.people, other.people)
    yield from _changed(campaign.clues, other.clues)


def _changed(things: Mapping[Id, Thing], others: Mapping[Id, Thing]) -> list[Thing]:
    """Return the things that changed. State is never mutated, so comparing identity is enough."""
    return [] if things is others else [it for id, it in things.items() if others.get(id) is not it]
