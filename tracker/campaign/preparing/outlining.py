"""A campaign's Mystery as an outline, spelled as it would be read back from a file."""

from collections import defaultdict
from collections.abc import Iterable

from tracker.campaign.outline import ConflictOutline, Outline, PersonOutline, SceneOutline
from tracker.campaign.records import Challenge, Clue, Id, Trait
from tracker.campaign.state import Campaign, Mystery, Person, Scene
from tracker.strings import name_key, nfc

NAMELESS = "…"
"""For what has no name in the app and needs one in a file. It is the same in every language."""


def mystery_titled(campaign: Campaign, title: str) -> Mystery | None:
    """Of several, the one under way, or else the latest."""
    candidates = filter(None, (campaign.mystery, *reversed(campaign.mysteries.values())))
    return next((each for each in candidates if name_key(each.title) == name_key(title)), None)


def conflict_outline(it: Challenge) -> ConflictOutline:
    description = nfc(it.description) or ("" if it.skills else NAMELESS)
    return ConflictOutline(description, it.skills, it.need, it.threat, it.shared, nfc(it.notes))


def _texts(clues: Iterable[Clue]) -> tuple[str, ...]:
    return tuple(nfc(clue.text) for clue in clues)


def holder_of(clue: Clue) -> Id | None:
    return clue.scene or clue.person


class MysteryContents:
    """All that belongs to one Mystery."""

    def __init__(self, campaign: Campaign, mystery: Id) -> None:
        self.mystery = campaign.mysteries[mystery]
        self.scenes = [scene for scene in campaign.scenes.values() if scene.mystery == mystery]
        self._held: dict[Id | None, list[Clue]] = defaultdict(list)
        for clue in campaign.clues.values():
            if clue.mystery == mystery:
                holder = holder_of(clue)
                # A clue found in a scene stays behind if that scene moves to another Mystery.
                scene = campaign.scenes.get(holder or "")
                here = scene.mystery == mystery if scene else holder in campaign.people
                self._held[holder if here else None].append(clue)
        self.people = [
            person
            for person in campaign.people.values()
            if mystery in person.mysteries or person.id in self._held
        ]

    def held_by(self, holder: Id | None) -> list[Clue]:
        return self._held.get(holder, [])

    def clues(self) -> list[tuple[Id | None, Clue]]:
        """With their holders, in the outline's order."""
        holders = (*(each.id for each in self.people), None, *(each.id for each in self.scenes))
        return [(holder, clue) for holder in holders for clue in self.held_by(holder)]

    def scene_outline(self, scene: Scene) -> SceneOutline:
        return SceneOutline(
            nfc(scene.title) or NAMELESS,
            nfc(scene.notes),
            tuple(conflict_outline(each.challenge) for each in scene.conflicts.values()),
            _texts(self.held_by(scene.id)),
        )

    def person_outline(self, person: Person) -> PersonOutline:
        return PersonOutline(
            nfc(person.name),
            nfc(person.known),
            nfc(person.notes),
            tuple(Trait(nfc(trait.name), trait.need) for trait in person.traits),
            _texts(self.held_by(person.id)),
        )

    def outline(self) -> Outline:
        return Outline(
            nfc(self.mystery.title),
            nfc(self.mystery.notes),
            tuple(nfc(step.text) for step in self.mystery.countdown.values()),
            tuple(map(self.person_outline, self.people)),
            _texts(self.held_by(None)),
            tuple(map(self.scene_outline, self.scenes)),
        )
