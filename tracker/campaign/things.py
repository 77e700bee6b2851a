"""Whatever can be prepared, and finding it by its id."""

from collections.abc import Iterator

from tracker.campaign.records import Clue, Id
from tracker.campaign.state import Campaign, Conflict, Mystery, Person, Scene, Step

Thing = Mystery | Step | Scene | Conflict | Person | Clue


def things_in(campaign: Campaign) -> Iterator[Thing]:
    for mystery in campaign.mysteries.values():
        yield mystery
        yield from mystery.countdown.values()
    for scene in campaign.scenes.values():
        yield scene
        yield from scene.conflicts.values()
    yield from campaign.people.values()
    yield from campaign.clues.values()


def thing_with(campaign: Campaign, id: Id) -> Thing | None:
    direct = campaign.scenes.get(id) or campaign.people.get(id) or campaign.clues.get(id)
    return direct or next((thing for thing in things_in(campaign) if thing.id == id), None)
