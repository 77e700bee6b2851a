"""The gate between what the GM has prepared and what the players know.

It compares the campaign before a decision and after it, so no action has to declare what it gives
away, and none can forget to. `Game.do` saves nothing until the GM has approved those very words.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple, TypeVar

from tracker.campaign import events as e
from tracker.campaign.public import handout_words, is_known, public_words
from tracker.campaign.records import Id
from tracker.campaign.state import Campaign, Conflict, Person
from tracker.campaign.things import StoredThing
from tracker.errors import Refused
from tracker.locale import _
from tracker.markdown.public import public_text

Thing = TypeVar("Thing")


class Disclosure(NamedTuple):
    """Words that are about to become public, just as the players will get them."""

    words: str
    thing: Id | None = None
    """What they are the title, name or text of. None for a passage or a caption."""
    known: str = ""
    """Of a person, what the kids know."""


class NotApproved(Refused):
    def __init__(self, disclosures: Sequence[Disclosure]) -> None:
        super().__init__(_("Not done: it would tell the players something that you have not seen."))
        self.disclosures = disclosures


def disclosure_of(thing: StoredThing) -> Disclosure:
    known = public_text(thing.known) if isinstance(thing, Person) else ""
    return Disclosure(public_words(thing), thing.id, known)


def disclosed(before: Campaign, after: Campaign, events: Sequence[e.Event]) -> list[Disclosure]:
    """What is made up on the spot is not among it: the GM has only just typed that."""
    was = {thing.id: thing for thing in _changed_things(before, after)}
    revealed = (
        thing
        for thing in _changed_things(after, before)
        if thing.id in was and is_known(thing) and not is_known(was[thing.id])
    )
    handouts = (it for it in events if isinstance(it, e.HandoutShown) and (it.text or it.picture))
    return [
        *(disclosure_of(thing) for thing in revealed if not _is_wordless(thing)),
        *(Disclosure(handout_words(handout)) for handout in handouts),
    ]


def _is_wordless(thing: StoredThing) -> bool:
    """A Conflict may be no more than its skills."""
    return isinstance(thing, Conflict) and not thing.known_as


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
    """State is never mutated, so what has not changed is the very same object."""
    return [] if things is others else [it for id, it in things.items() if others.get(id) is not it]
