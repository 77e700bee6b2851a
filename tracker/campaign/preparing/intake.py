"""Taking an outline into a campaign. A new Mystery is an update of an empty one.

What the players see never changes, and only what the same notes brought is ever taken away.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from operator import itemgetter

from msgspec.structs import asdict, replace

from tracker.campaign import events as e
from tracker.campaign.actions import clues, conflicts, countdown, mysteries, people, scenes
from tracker.campaign.draft import Draft
from tracker.campaign.outline import ConflictOutline, Outline, PersonOutline, SceneOutline
from tracker.campaign.preparing.changes import Change, ChangeKind, Intake, Subject
from tracker.campaign.preparing.cleaning import cleaned
from tracker.campaign.preparing.outlining import MysteryContents, conflict_outline, mystery_titled
from tracker.campaign.preparing.pairing import pair
from tracker.campaign.preparing.persons import is_dispensable, recognise, write_over
from tracker.campaign.preparing.provenance import Provenance, terms_of
from tracker.campaign.records import Challenge, Clue, Id
from tracker.campaign.state import Conflict, Scene, Stage
from tracker.errors import Refused
from tracker.locale import _
from tracker.locale.formats import either
from tracker.locale.terms import term
from tracker.strings import name_key, nfc

Held = tuple[Id | None, str]
"""A clue's scene or person, and its text."""


class AlreadyPrepared(Refused):
    pass


def take_in(draft: Draft, outline: Outline, update: bool = False) -> Intake:
    outline = cleaned(outline)
    known = mystery_titled(draft.campaign, outline.title)
    if known and not update:
        raise AlreadyPrepared(_("There is already a Mystery called “{title}”.", title=known.title))
    mystery = known.id if known else mysteries.write_mystery(draft, outline.title, outline.notes)
    taker = MysteryMerger(draft, mystery, Provenance(draft.journal, known.id if known else None))
    taker.take(outline)
    if draft.events:
        draft.emit(e.NotesTakenIn(mystery))
    return Intake(mystery, not known, bool(draft.events), taker.changes)


def _name(conflict: ConflictOutline) -> str:
    return conflict.description or either(map(term, conflict.skills))


def _conflict_wording(conflict: ConflictOutline) -> str:
    return " ".join((conflict.description, *conflict.skills, conflict.notes))


def _scene_wording(scene: SceneOutline) -> str:
    return " ".join((scene.title, scene.notes, *map(_name, scene.conflicts), *scene.clues))


class MysteryMerger:
    def __init__(self, draft: Draft, mystery: Id, provenance: Provenance) -> None:
        self.draft, self.mystery, self.provenance = draft, mystery, provenance
        self.before = MysteryContents(draft.campaign, mystery)
        self.changes: list[Change] = []

    def take(self, outline: Outline) -> None:
        mystery = self.before.mystery
        notes = self.provenance.notes(mystery.id, mystery.notes, outline.notes)
        if notes != mystery.notes:
            mysteries.write_mystery(self.draft, mystery.title, notes, mystery.id)
            self._tell(ChangeKind.CHANGED, Subject.MYSTERY, mystery.title)
        self._countdown(outline.countdown)
        cast, places = self._people(outline.people), self._scenes(outline.scenes)
        holders: dict[Id | None, tuple[str, ...]] = {
            **{id: person.clues for id, person in zip(cast, outline.people, strict=True)},
            None: outline.clues,
            **{id: scene.clues for id, scene in zip(places, outline.scenes, strict=True)},
        }
        self._clues([(holder, text) for holder, texts in holders.items() for text in texts])
        # Only now, when their clues have gone wherever the notes put them.
        self._drop_scenes(set(places))
        self._drop_people(set(cast))

    def _tell(self, fate: ChangeKind, subject: Subject, name: str, was: str = "") -> None:
        self.changes.append(Change(fate, subject, name, "" if was == name else was))

    def _drop(self, subject: Subject, name: str, may_go: bool) -> bool:
        self._tell(ChangeKind.REMOVED if may_go else ChangeKind.KEPT, subject, name)
        return may_go

    def _tell_of_order(self, subject: Subject, old: Iterable[Id], names: dict[Id, str]) -> None:
        """Report a move only if the things that were there before have changed their order."""
        was = [id for id in old if id in names]
        now = filter(set(was).__contains__, names)
        if moved := next((id for id, other in zip(now, was, strict=True) if id != other), None):
            self._tell(ChangeKind.MOVED, subject, names[moved])

    def _arrange(
        self, present: Iterable[Id], wanted: list[Id], swap: Callable[[Id, Id], e.Event]
    ) -> None:
        """Those that the notes lack keep their places."""
        order = list(filter(set(wanted).__contains__, present))
        for at, id in enumerate(wanted):
            if order[at] != id:
                self.draft.emit(swap(id, order[at]))
                order[order.index(id)], order[at] = order[at], id

    def _countdown(self, texts: Sequence[str]) -> None:
        old = list(self.before.mystery.countdown.values())
        pairs = pair([nfc(step.text) for step in old], texts, wording=str)
        write = partial(countdown.write_step, self.draft, self.mystery)
        ids = {}
        for at, text in enumerate(texts):
            if at not in pairs:
                ids[write(text)] = text
                self._tell(ChangeKind.ADDED, Subject.STEP, text)
                continue
            step = old[pairs[at]]
            ids[step.id] = text
            if self.provenance.is_news(step.id, nfc(step.text), text):
                self._tell(
                    ChangeKind.SEEN if step.told else ChangeKind.CHANGED,
                    Subject.STEP,
                    text,
                    step.text,
                )
                write(step.text if step.told else text, step.id)
        for step in old:
            may_go = not step.happened and self.provenance.brought(step.id)
            if step.id not in ids and self._drop(Subject.STEP, step.text, may_go):
                countdown.remove_step(self.draft, step)
        self._tell_of_order(Subject.STEP, self.before.mystery.countdown, ids)
        present = self.draft.campaign.mysteries[self.mystery].countdown
        self._arrange(present, list(ids), partial(e.StepsSwapped, self.mystery))

    def _people(self, outlines: Sequence[PersonOutline]) -> list[Id]:
        known = recognise(self.draft.campaign, self.before, self.provenance, outlines)
        ids = []
        for at, new in enumerate(outlines):
            if person := known.get(at):
                self.changes += write_over(self.draft, person, new, self.before, self.provenance)
                ids.append(person.id)
            else:
                write = partial(people.write_person, self.draft, mysteries=(self.mystery,))
                ids.append(
                    write(name=new.name, known=new.known, notes=new.notes, traits=new.traits)
                )
                self._tell(ChangeKind.ADDED, Subject.PERSON, new.name)
        return ids

    def _drop_people(self, wanted: set[Id]) -> None:
        for person in self.before.people:
            if person.id not in wanted:
                may_go = is_dispensable(self.draft.campaign, person, self.provenance)
                if self._drop(Subject.PERSON, person.name, may_go):
                    people.remove_person(self.draft, person.id)

    def _scenes(self, outlines: Sequence[SceneOutline]) -> list[Id]:
        old = [self.before.scene_outline(scene) for scene in self.before.scenes]
        pairs = pair(old, outlines, lambda scene: name_key(scene.title), wording=_scene_wording)
        ids = {}
        for at, new in enumerate(outlines):
            if at in pairs:
                id = self._rewrite_scene(self.before.scenes[pairs[at]], old[pairs[at]].title, new)
            else:
                id = scenes.prepare_scene(self.draft, new.title, new.notes, self.mystery)
                self._tell(ChangeKind.ADDED, Subject.SCENE, new.title)
            ids[id] = new.title
            self._conflicts(self.draft.campaign.scenes[id], new.conflicts)
        self._tell_of_order(Subject.SCENE, (scene.id for scene in self.before.scenes), ids)
        self._arrange(self.draft.campaign.scenes, list(ids), e.ScenesSwapped)
        return list(ids)

    def _rewrite_scene(self, scene: Scene, was: str, new: SceneOutline) -> Id:
        title = new.title if self.provenance.is_news(scene.id, was, new.title) else scene.title
        if title != scene.title and scene.stage is not Stage.PREPARED:
            self._tell(ChangeKind.SEEN, Subject.SCENE, new.title, was)
            title = scene.title
        notes = self.provenance.notes(scene.id, scene.notes, new.notes)
        if (title, notes) != (scene.title, scene.notes):
            scenes.write_scene(self.draft, scene.id, title=title, notes=notes)
            self._tell(ChangeKind.CHANGED, Subject.SCENE, title or was, was)
        return scene.id

    def _drop_scenes(self, wanted: set[Id]) -> None:
        for scene in self.before.scenes:
            if scene.id not in wanted:
                may_go = (
                    scene.stage is Stage.PREPARED
                    and self.provenance.brought(scene.id, scene.notes)
                    and all(map(self._is_dispensable, scene.conflicts.values()))
                )
                if self._drop(Subject.SCENE, self.before.scene_outline(scene).title, may_go):
                    scenes.remove_scene(self.draft, scene.id)

    def _is_dispensable(self, conflict: Conflict) -> bool:
        unplayed = conflict.hidden and not conflict.outcomes
        return unplayed and self.provenance.brought(conflict.id, conflict.challenge.notes)

    def _conflicts(self, scene: Scene, outlines: Sequence[ConflictOutline]) -> None:
        old = list(scene.conflicts.values())
        was = [conflict_outline(each.challenge) for each in old]
        pairs = pair(was, outlines, lambda it: name_key(_name(it)), wording=_conflict_wording)
        ids = {}
        for at, new in enumerate(outlines):
            if at in pairs:
                conflict = old[pairs[at]]
                self._rewrite_conflict(conflict, was[pairs[at]], new)
            elif self.provenance.played_elsewhere(scene.id, new):
                continue
            else:
                conflict = conflicts.prepare_conflict(
                    self.draft, scene.id, Challenge(**asdict(new))
                )
                self._tell(ChangeKind.ADDED, Subject.CONFLICT, _name(new))
            ids[conflict.id] = _name(new)
        for conflict, outline in zip(old, was, strict=True):
            may_go = self._is_dispensable(conflict)
            if conflict.id not in ids and self._drop(Subject.CONFLICT, _name(outline), may_go):
                conflicts.remove_conflict(self.draft, conflict)
        self._tell_of_order(Subject.CONFLICT, scene.conflicts, ids)
        present = self.draft.campaign.scenes[scene.id].conflicts
        self._arrange(present, list(ids), partial(e.ConflictsSwapped, scene.id))

    def _rewrite_conflict(self, old: Conflict, was: ConflictOutline, new: ConflictOutline) -> None:
        notes = self.provenance.notes(old.id, old.challenge.notes, new.notes)
        challenge = replace(old.challenge, notes=notes)
        if self.provenance.is_news(old.id, terms_of(was), terms_of(new)):
            if old.hidden:
                challenge = replace(challenge, **asdict(new) | {"notes": notes})
            else:
                self._tell(ChangeKind.SEEN, Subject.CONFLICT, _name(new), _name(was))
        if challenge != old.challenge:
            conflicts.edit_conflict(self.draft, old, challenge)
            self._tell(
                ChangeKind.CHANGED, Subject.CONFLICT, _name(new if old.hidden else was), _name(was)
            )

    def _place(self, holder: Id | None) -> dict[str, Id | None]:
        in_scene = holder in self.draft.campaign.scenes
        return {"scene": holder if in_scene else None, "person": None if in_scene else holder}

    def _clues(self, wanted: Sequence[Held]) -> None:
        old = self.before.clues()
        was = [(holder, nfc(clue.text)) for holder, clue in old]
        pairs = pair(was, wanted, itemgetter(1), wording=itemgetter(1))
        held: dict[Id | None, dict[Id, str]] = {}
        for at, (holder, text) in enumerate(wanted):
            if at in pairs:
                id = self._rewrite_clue(old[pairs[at]][1], was[pairs[at]], (holder, text))
            else:
                id = clues.prepare_clue(self.draft, text, self.mystery, **self._place(holder))
                self._tell(ChangeKind.ADDED, Subject.CLUE, text)
            held.setdefault(holder, {})[id] = text
        paired = set(pairs.values())
        for at, (_holder, clue) in enumerate(old):
            may_go = not clue.found and self.provenance.brought(clue.id)
            if at not in paired and self._drop(Subject.CLUE, clue.text, may_go):
                clues.remove_clue(self.draft, clue.id)
        if old:
            self._arrange_clues(held)

    def _rewrite_clue(self, clue: Clue, was: Held, new: Held) -> Id:
        (holder, text), (old_holder, old_text) = new, was
        if holder != old_holder:
            clues.edit_clue(self.draft, clue.id, **self._place(holder))
            self._tell(ChangeKind.MOVED, Subject.CLUE, old_text)
        if self.provenance.is_news(clue.id, old_text, text):
            self._tell(
                ChangeKind.SEEN if clue.found else ChangeKind.CHANGED, Subject.CLUE, text, old_text
            )
            clues.edit_clue(self.draft, clue.id, text=clue.text if clue.found else text)
        return clue.id

    def _arrange_clues(self, held: dict[Id | None, dict[Id, str]]) -> None:
        """Clues stand in the order they were prepared in, so one out of place is prepared again."""
        every = self.draft.campaign.clues
        places = {id: at for at, id in enumerate(every)}
        for holder, texts in held.items():
            unfound = {id: text for id, text in texts.items() if not every[id].found}
            self._tell_of_order(
                Subject.CLUE, (it.id for it in self.before.held_by(holder)), unfound
            )
            last = -1
            for id in unfound:
                if places[id] < last:
                    clues.remove_clue(self.draft, id)
                    self.draft.emit(e.CluePrepared(every[id]))
                    places[id] = len(places)
                last = places[id]
