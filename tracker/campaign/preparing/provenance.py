"""What a Mystery's notes brought and what was written in the app, as the journal tells."""

from collections.abc import Callable, Hashable, Sequence
from typing import TypeVar

from msgspec.structs import replace

from tracker.campaign import events as e
from tracker.campaign.journal import Journal
from tracker.campaign.outline import ConflictOutline
from tracker.campaign.preparing.outlining import conflict_outline
from tracker.campaign.preparing.pairing import pair
from tracker.campaign.records import Challenge, Id, Trait
from tracker.strings import nfc

Part = TypeVar("Part", str, Trait)
_GAP = "\n\n"


def _paragraphs(notes: str) -> list[str]:
    return [each.strip("\n") for each in nfc(notes).split(_GAP) if each.strip()]


def terms_of(conflict: ConflictOutline) -> ConflictOutline:
    """What the players see of it."""
    return replace(conflict, notes="")


class Provenance:
    """Each thing, and each wording or paragraph of it, belongs to whoever wrote it first."""

    def __init__(self, journal: Journal, mystery: Id | None) -> None:
        self._from_notes: dict[Hashable, bool] = {}
        self._challenges: dict[Id, Challenge] = {}
        self._brought_forward: set[tuple[Id, ConflictOutline]] = set()
        if mystery:
            for entry in journal.live:
                intake = e.NotesTakenIn(mystery or "") in entry.events
                for thing, parts in filter(None, map(self._written, entry.events)):
                    for key in (thing, *((thing, part) for part in parts)):
                        self._from_notes.setdefault(key, intake)
                if not intake:
                    self._follow_conflicts(entry.events)

    def _written(self, event: e.Event) -> tuple[Id, Sequence[Hashable]] | None:
        match event:
            case e.MysteryWritten():
                return event.mystery, _paragraphs(event.notes or "")
            case e.SceneWritten():
                return event.scene, (event.title, *_paragraphs(event.notes or ""))
            case e.PersonWritten():
                # What the kids know is wrapped, since the same words may be a paragraph too.
                notes, known = _paragraphs(event.notes or ""), (event.known,)
                return event.person, (event.name, known, *notes, *(event.traits or ()))
            case e.ConflictAdded():
                return self._challenged(event.conflict, event.challenge)
            case e.ConflictEdited():
                before = self._challenges.get(event.conflict, Challenge())
                return self._challenged(event.conflict, replace(before, **e.changes_in(event)))
            case e.CluePrepared():
                return event.clue.id, (event.clue.text,)
            case e.ClueEdited():
                return event.clue, (event.text,)
            case e.StepWritten():
                return event.step, (event.text,)
        return None

    def _challenged(self, conflict: Id, challenge: Challenge) -> tuple[Id, Sequence[Hashable]]:
        self._challenges[conflict] = challenge
        return conflict, (terms_of(conflict_outline(challenge)), *_paragraphs(challenge.notes))

    def _follow_conflicts(self, events: Sequence[e.Event]) -> None:
        if isinstance(added := events[-1], e.ConflictAdded):
            for left in (event for event in events if isinstance(event, e.ConflictRemoved)):
                self._brought_forward.add((left.scene, terms_of(conflict_outline(added.challenge))))

    def played_elsewhere(self, scene: Id, conflict: ConflictOutline) -> bool:
        return (scene, terms_of(conflict)) in self._brought_forward

    def brought(self, thing: Id, notes: str = "") -> bool:
        """Whether the notes brought it, and every paragraph that it now has."""
        keys = (thing, *((thing, paragraph) for paragraph in _paragraphs(notes)))
        return all(map(self._from_notes.get, keys))

    def is_news(self, thing: Id, old: Hashable, new: Hashable) -> bool:
        """Not if the notes only say again what has since been edited in the app."""
        stale = self._from_notes.get((thing, new)) and not self._from_notes.get((thing, old))
        return new != old and not stale

    def _merged(
        self, thing: Id, old: Sequence[Part], new: Sequence[Part], by: Callable[[Part], str] | None
    ) -> list[Part]:
        """The new parts, and after them the old ones that were written somewhere else."""
        pairs = pair(old, new, wording=by)
        merged = list(new)
        for at, was in pairs.items():
            if not self.is_news(thing, old[was], new[at]):
                merged[at] = old[was]
        replaced = set(pairs.values())
        left = (part for at, part in enumerate(old) if at not in replaced)
        return merged + [part for part in left if not self._from_notes.get((thing, part))]

    def notes(self, thing: Id, old: str, new: str, *, rewording: bool = True) -> str:
        before, after = _paragraphs(old), _paragraphs(new)
        merged = self._merged(thing, before, after, str if rewording else None)
        if merged == before:
            return old
        return new if merged == after else _GAP.join(merged)

    def traits(
        self, person: Id, old: tuple[Trait, ...], new: tuple[Trait, ...], *, rewording: bool
    ) -> tuple[Trait, ...]:
        return tuple(self._merged(person, old, new, (lambda it: it.name) if rewording else None))
