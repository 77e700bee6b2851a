"""Taking notes in: a three-way merge of the notes as last read, the notes now, and the app.

Only what the notes have changed since they were last read is touched. A new Mystery is the same
merge, with nothing read before.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from tracker.campaign import events as e
from tracker.campaign.actions.people import write_person
from tracker.campaign.draft import Draft
from tracker.campaign.notes_source import NotesPart, NotesSource, PartKind
from tracker.campaign.preparing import parts
from tracker.campaign.preparing.changes import Change, ChangeKind, Intake
from tracker.campaign.preparing.last_read import last_read
from tracker.campaign.preparing.pairing import pair
from tracker.campaign.preparing.parts import part_of, parts_of
from tracker.campaign.preparing.three_way import both_rewrote, merge_lists, paragraphs
from tracker.campaign.preparing.wording import FIELDS, ONE_TEXT, content_of, own_section, wording_of
from tracker.campaign.records import Id
from tracker.campaign.things import things_in
from tracker.strings import name_key


def take_in(draft: Draft, notes: NotesSource, mystery: Id | None = None) -> Intake:
    """Into the Mystery given, or else as a new one."""
    last = last_read(draft.journal, mystery) if mystery else NotesSource()
    merger = MysteryMerger(draft, mystery or "", last.parts)
    unchanged = bool(last.parts) and notes.parts == last.parts
    read = replace(notes, parts=last.parts if unchanged else merger.merge(notes.parts))
    if draft.events or read != draft.campaign.mysteries[merger.mystery].source:
        stored = draft.campaign.mysteries[merger.mystery].source or NotesSource()
        same = {*stored.sections, *stored.parts}
        sections = tuple(each.id if each in same else each for each in read.sections)
        new_parts = tuple(each.id if each in same else each for each in read.parts)
        draft.emit(e.NotesTakenIn(merger.mystery, sections, new_parts, read.path, read.digest))
    return Intake(merger.mystery, not mystery, merger.changes)


def _name_or_text(part: NotesPart) -> object:
    """A Conflict is never taken for one in another scene."""
    scene = part.owner if part.kind is PartKind.CONFLICT else None
    return scene, name_key(part.name) or part.skills or part.text


class MysteryMerger:
    def __init__(self, draft: Draft, mystery: Id, base: Sequence[NotesPart]) -> None:
        self.draft, self.mystery, self._base = draft, mystery, base
        self.changes: list[Change] = []
        self._things = {thing.id: thing for thing in things_in(draft.campaign)}
        self._app = parts_of(draft.campaign, mystery) if mystery else []
        self._ids: dict[Id | None, Id] = {}
        """From a part's id in the notes now to that of its thing."""
        self._kept_beside: set[Id] = set()
        """The app's own versions of clues and steps that the notes have rewritten too."""

    def merge(self, notes: Sequence[NotesPart]) -> tuple[NotesPart, ...]:
        """Return the parts under their things' ids."""
        merged = []
        for kind in PartKind:
            new = [replace(it, owner=self._ids.get(it.owner)) for it in notes if it.kind is kind]
            for part, base in zip(new, self._bases_of(kind, new), strict=True):
                self._ids[part.id] = id = self._merge_part(base, part, notes)
                self.mystery = id if kind is PartKind.MYSTERY else self.mystery
                merged.append(replace(part, id=id))
        self._remove_all_but({part.id for part in merged} | self._kept_beside)
        if self._app:
            self._arrange(merged)
        return tuple(merged)

    def _tell(self, kind: ChangeKind, part: NotesPart, was: NotesPart | None = None) -> None:
        if (change := Change(kind, part, was)) not in self.changes[-3:]:
            self.changes.append(change)

    # Which part is which

    def _bases_of(self, kind: PartKind, new: list[NotesPart]) -> list[NotesPart | None]:
        """What the notes said before. A thing that they never spoke of has a blank base."""
        if kind is PartKind.MYSTERY:
            return [self._base[0] if self._base else _blank(self._app[0]) if self._app else None]
        base = [part for part in self._base if part.kind is kind]
        known = {part.id: part for part in base}
        # People outlive a Mystery, so any of the campaign's may be the one meant.
        people = (
            [*map(part_of, self.draft.campaign.people.values())] if kind is PartKind.PERSON else []
        )
        in_app = people or [it for it in self._app if it.kind is kind]
        # The notes may have caught up with the app, in part or, as an export has, in whole.
        if list(map(content_of, new)) == list(map(content_of, in_app)):
            return [known.get(it.id) or _blank(it) for it in in_app]
        found: dict[int, NotesPart] = {}
        for old, key, wording in (
            (base, content_of, None),
            (in_app, content_of, None),
            (base, _name_or_text, None),
            (in_app, _name_or_text, None),
            (base, own_section, wording_of),
        ):
            taken = {part.id for part in found.values()}
            free = [part for part in old if part.id not in taken]
            waiting = [at for at in range(len(new)) if at not in found]
            for at, was in pair(free, [new[at] for at in waiting], key, wording=wording).items():
                if kind is not PartKind.CONFLICT or free[was].owner == new[waiting[at]].owner:
                    found[waiting[at]] = known.get(free[was].id) or _blank(free[was])
        return [found.get(at) for at in range(len(new))]

    # One part

    def _merge_part(self, base: NotesPart | None, new: NotesPart, notes: Sequence[NotesPart]) -> Id:
        if not base:
            return self._create(ChangeKind.ADDED, new)
        if base.id not in self._things:
            is_unchanged = self._is_unchanged(base, new, notes)
            return base.id if is_unchanged else self._create(ChangeKind.RETURNED, new)
        app = part_of(self._things[base.id])
        if new.kind in ONE_TEXT and len({base.text, app.text, new.text}) == 3:
            self._kept_beside.add(app.id)
            return self._create(ChangeKind.BOTH, new)
        merged = self._merged_fields(base, app, new)
        if merged != app:
            parts.rewrite(self.draft, self._things[app.id], merged)
        if new.kind is PartKind.PERSON and base not in self._base:
            self._join(new, app.id)
        elif merged != app:
            only_moved = replace(merged, owner=app.owner) == app
            self._tell(ChangeKind.MOVED if only_moved else ChangeKind.CHANGED, merged, app)
        return app.id

    def _create(self, why: ChangeKind, part: NotesPart) -> Id:
        self._tell(why, part)
        return parts.create(self.draft, part, self.mystery)

    def _join(self, part: NotesPart, person: Id) -> None:
        mysteries = self.draft.campaign.people[person].mysteries
        if all(each.id != person for each in self._app):
            write_person(self.draft, person, mysteries=(*mysteries, self.mystery))
            self._tell(ChangeKind.JOINED, part)
        elif self.draft.campaign.people[person] != self._things[person]:
            self._tell(ChangeKind.CHANGED, part)

    def _is_unchanged(self, base: NotesPart, new: NotesPart, notes: Sequence[NotesPart]) -> bool:
        """With its Conflicts, which cannot stand without their scene."""

        def words(part: NotesPart, among: Sequence[NotesPart]) -> list[object]:
            conflicts = (it for it in among if it.kind is PartKind.CONFLICT and it.owner == part.id)
            return [content_of(replace(each, owner=None)) for each in (part, *conflicts)]

        return words(base, self._base) == words(new, notes)

    def _merged_fields(self, base: NotesPart, app: NotesPart, new: NotesPart) -> NotesPart:
        fixed = parts.fixed_fields(self.draft.campaign, self._things[app.id])
        merged: dict[str, Any] = {}
        set_aside = []
        for field in FIELDS:
            was, ours, theirs = (getattr(part, field) for part in (base, app, new))
            if theirs in (was, ours):
                continue
            if ours == was and field not in fixed:
                merged[field] = theirs
            elif field == "traits":
                merged[field] = tuple(self._merged_list(app, was, ours, theirs))
            elif field == "text" and new.kind not in ONE_TEXT:
                sides = map(paragraphs, (was, ours, theirs))
                merged[field] = "\n\n".join(self._merged_list(app, *sides))
            else:
                self._tell(ChangeKind.SEEN if ours == was else ChangeKind.BOTH, new, app)
                if field == "known" or (field == "name" and ours != was):
                    set_aside.append(theirs)
        if set_aside:
            text = merged.get("text", app.text)
            merged["text"] = "\n\n".join(
                [text, *(it for it in set_aside if it not in text)]
            ).strip()
        return replace(app, **merged)

    def _merged_list(self, part: NotesPart, *sides: Sequence[Any]) -> list[Any]:
        if both_rewrote(*sides):
            self._tell(ChangeKind.BOTH, part)
        return merge_lists(*sides)

    # What is gone, and the order of the rest

    def _remove_all_but(self, wanted: set[Id]) -> None:
        """Clues and Conflicts go first, so that a scene or a person is judged without them."""
        in_app = {part.id: part for part in self._app}
        gone = [it for it in self._base if it.id not in wanted and it.id in in_app]
        for base in sorted(
            gone, key=lambda part: part.kind not in (PartKind.CLUE, PartKind.CONFLICT)
        ):
            campaign, thing = self.draft.campaign, self._things[base.id]
            scene = campaign.scenes.get(base.id)
            holds_clues = any(base.id in (it.scene, it.person) for it in campaign.clues.values())
            holds = holds_clues or bool(scene and scene.conflicts)
            edited = content_of(in_app[base.id]) != content_of(base)
            if holds or edited or parts.is_in_use(campaign, thing):
                self._tell(ChangeKind.KEPT, in_app[base.id])
            else:
                parts.remove(self.draft, thing)
                self._tell(ChangeKind.REMOVED, base)

    def _arrange(self, notes: Sequence[NotesPart]) -> None:
        sides = [_siblings(each) for each in (self._base, self._app, notes)]
        named = {part.id: part for part in notes}
        for (kind, owner), now in _siblings(parts_of(self.draft.campaign, self.mystery)).items():
            if kind in (PartKind.MYSTERY, PartKind.PERSON):
                continue
            was, ours, theirs = (side[kind, owner] for side in sides)
            wanted = list(filter(set(now).__contains__, merge_lists(was, ours, theirs)))
            order = list(filter(set(wanted).__contains__, now))
            stayed = set(wanted) & set(ours)
            pairs = zip(*(filter(stayed.__contains__, it) for it in (wanted, order)), strict=True)
            if moved := next((id for id, other in pairs if id != other and id in named), None):
                self._tell(ChangeKind.MOVED, named[moved])
            for at, id in enumerate(wanted):
                if order[at] != id:
                    self.draft.emit(self._swap(kind, owner, id, order[at]))
                    order[order.index(id)], order[at] = order[at], id

    def _swap(self, kind: PartKind, owner: Id | None, one: Id, other: Id) -> e.Event:
        if kind is PartKind.STEP:
            return e.StepsSwapped(self.mystery, one, other)
        if kind is PartKind.CONFLICT and owner:
            return e.ConflictsSwapped(owner, one, other)
        return (e.ScenesSwapped if kind is PartKind.SCENE else e.CluesSwapped)(one, other)


def _blank(app: NotesPart) -> NotesPart:
    """So that what the app has written counts as its own addition, and is kept."""
    return app if app.kind in ONE_TEXT else replace(app, text="", known="", traits=())


def _siblings(among: Sequence[NotesPart]) -> dict[tuple[PartKind, Id | None], list[Id]]:
    siblings = defaultdict(list)
    for part in among:
        siblings[part.kind, part.owner].append(part.id)
    return siblings
