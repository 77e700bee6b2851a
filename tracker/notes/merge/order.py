"""Merging the order of a Mystery's scenes, steps, clues and Conflicts."""

from collections import defaultdict
from collections.abc import Sequence

from tracker.campaign import events as e
from tracker.campaign.events.notes_source import NotesPart, PartKind
from tracker.campaign.events.records import Id
from tracker.campaign.journal.draft import Draft
from tracker.campaign.model.parts import parts_of
from tracker.text.three_way import merge_lists

Parts = Sequence[NotesPart]


def merge_order(draft: Draft, mystery: Id, base: Parts, app: Parts, new: Parts) -> list[NotesPart]:
    """Apply the merged order, and return the first part that moved in each reordered list."""
    sides = [_siblings(each) for each in (base, app, new)]
    in_notes, moved = {part.id: part for part in new}, []
    for (kind, owner), existing in _siblings(parts_of(draft.campaign, mystery)).items():
        if kind in (PartKind.MYSTERY, PartKind.PERSON):
            continue
        was, in_app, now = (side[kind, owner] for side in sides)
        wanted = _only(merge_lists(was, in_app, now), among=existing)
        order = _only(existing, among=wanted)
        # A part that only makes room for a new one does not count as moved.
        places = zip(_only(wanted, among=in_app), _only(order, among=in_app), strict=True)
        moved += [in_notes[id] for id, other in places if id != other and id in in_notes][:1]
        for at, id in enumerate(wanted):
            if order[at] != id:
                draft.emit(_swap(kind, owner or mystery, id, order[at]))
                order[order.index(id)], order[at] = order[at], id
    return moved


def _only(ids: list[Id], among: list[Id]) -> list[Id]:
    kept = set(among)
    return [id for id in ids if id in kept]


def _swap(kind: PartKind, owner: Id, one: Id, other: Id) -> e.Event:
    if kind is PartKind.STEP:
        return e.StepsSwapped(owner, one, other)
    if kind is PartKind.CONFLICT:
        return e.ConflictsSwapped(owner, one, other)
    return (e.ScenesSwapped if kind is PartKind.SCENE else e.CluesSwapped)(one, other)


def _siblings(among: Parts) -> dict[tuple[PartKind, Id | None], list[Id]]:
    siblings = defaultdict(list)
    for part in among:
        siblings[part.kind, part.owner].append(part.id)
    return siblings
