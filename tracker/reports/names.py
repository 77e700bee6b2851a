"""Today's name for each id, so that a rename needs no rewrite of the past."""

from collections.abc import Iterable
from functools import cached_property

from tracker.campaign import events as e
from tracker.campaign.journal import Journal
from tracker.campaign.records import Challenge, Id
from tracker.campaign.state import Conflict, Scene
from tracker.locale import _
from tracker.locale.formats import listed
from tracker.locale.terms import term

UNKNOWN = "?"


class Names:
    def __init__(self, journal: Journal) -> None:
        self.journal = journal

    def kid(self, kid: Id | None) -> str:
        found = self.journal.campaign.kids.get(kid or "")
        return found.name if found else self._gone.get(kid or "", UNKNOWN)

    def kids(self, kids: Iterable[Id]) -> str:
        return listed(map(self.kid, self.in_order(kids)))

    def in_order(self, kids: Iterable[Id]) -> list[Id]:
        """In table order. An event's own order may be that of JSON keys, which editors sort."""
        places = {kid: place for place, kid in enumerate(self.journal.campaign.kids)}
        return sorted(kids, key=lambda kid: places.get(kid, len(places)))

    def scene(self, scene: Id) -> str:
        found = self.journal.campaign.scenes.get(scene)
        return scene_title(found) if found else self._gone.get(scene) or _("Untitled scene")

    def mystery(self, mystery: Id) -> str:
        found = self.journal.campaign.mysteries.get(mystery)
        return found.title if found else self._gone.get(mystery, UNKNOWN)

    def conflict(self, scene: Id | None, conflict: Id) -> str:
        found = self.journal.campaign.conflict(scene, conflict)
        return self.title(found) if found else self._gone.get(conflict) or _("Conflict")

    def title(self, conflict: Conflict) -> str:
        return self.challenge(conflict.challenge)

    def challenge(self, challenge: Challenge) -> str:
        if challenge.attack and not challenge.description:
            target = self.kid(challenge.target)
            return _("{attack} aimed at {name}", attack=term(challenge.attack), name=target)
        if challenge.skill and not challenge.description:
            return _("A test of {skill}", skill=term(challenge.skill))
        return challenge.description

    @cached_property
    def _gone(self) -> dict[Id, str]:
        """The names of things since undone or removed. Few readings need them."""
        names = {}
        for entry in self.journal.entries:
            for event in entry.events:
                match event:
                    case e.KidAdded():
                        names[event.kid] = event.sheet.name
                    case e.SceneWritten():
                        names[event.scene] = event.title
                    case e.MysteryWritten():
                        names[event.mystery] = event.title
                    case e.ConflictAdded():
                        names[event.conflict] = event.challenge.description
        return names


def scene_title(scene: Scene) -> str:
    return scene.title or _("Scene {number}", number=scene.number)
