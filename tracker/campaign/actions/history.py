"""Undo, redo, and corrections to the past."""

from collections.abc import Callable, Mapping, Sequence
from typing import cast

from msgspec.structs import replace

from tracker.campaign import events as e
from tracker.campaign import limits
from tracker.campaign.actions.holdings import ending_with_mystery, ending_with_scene
from tracker.campaign.actions.improving import last_throw
from tracker.campaign.actions.throwing import RealDice, land
from tracker.campaign.draft import Draft
from tracker.campaign.errors import Refused
from tracker.campaign.fold import apply
from tracker.campaign.journal import Journal
from tracker.campaign.records import Id, Item
from tracker.campaign.state import Campaign, Kid
from tracker.locale import _
from tracker.locale.terms import term
from tracker.rules.conditions import Condition
from tracker.rules.effects import Effect

Rewrites = Mapping[int, Sequence[e.Event]]

STATE_CHANGES = e.ConditionMarked | e.ConditionCleared
STRIKABLE = STATE_CHANGES | e.AnchorVisited | e.HideoutVisited | e.NoteAdded | e.ConflictRuled

# What a roll's entries may hold that later entries rely on, or that is not the roll's doing.
_OUTLIVES_ROLL = (
    e.SessionStarted | e.SceneWritten | e.SceneOpened | e.ConflictAdded | e.ConflictRevealed
    | e.PersonWritten | e.NoteAdded
)  # fmt: skip


def undo(draft: Draft) -> e.Entry:
    if not (entry := draft.journal.undoable):
        raise Refused(_("There is nothing to undo."))
    draft.emit(e.Undone(entry.seq))
    return entry


def redo(draft: Draft) -> e.Entry:
    if not (entry := draft.journal.redoable):
        raise Refused(_("There is nothing to redo."))
    draft.emit(e.Redone(entry.seq))
    return entry


def star(draft: Draft, seq: int) -> None:
    _live(draft.journal, seq)
    draft.emit(e.Starred(seq, starred=seq not in draft.campaign.starred))


def add_note_at(draft: Draft, seq: int, text: str, private: bool = False) -> None:
    note = e.NoteAdded(limits.clean_text(text, _("Note"), required=True), private)
    _amend(draft, {seq: (*_live(draft.journal, seq), note)})


def words_of(event: e.Event) -> str | None:
    """The GM's own words in an event, where it has any that `reword` can change."""
    match event:
        case (
            e.NoteAdded(text=words)
            | e.AnchorVisited(story=words)
            | e.HideoutVisited(story=words)
            | e.RelationshipFormed(name=words)
            | e.ItemMade(item=Item(name=words))
        ):
            return words
    return None


def is_movable(event: e.Event) -> bool:
    """Whether it can go to another kid alone. What a roll cost goes only with that roll."""
    if isinstance(event, STATE_CHANGES):
        return event.cause not in (e.Cause.PUSH, e.Cause.FAILURE, e.Cause.HELP, e.Cause.SACRIFICE)
    return isinstance(event, e.AnchorVisited)


def reword(draft: Draft, seq: int, index: int, text: str) -> None:
    match event := _live(draft.journal, seq)[index]:
        case e.NoteAdded():
            text = limits.clean_text(text, _("Note"), required=True)
            _replace(draft, seq, index, replace(event, text=text))
        case e.AnchorVisited() | e.HideoutVisited():
            _replace(draft, seq, index, replace(event, story=limits.clean_text(text, _("Story"))))
        case e.RelationshipFormed():
            name = limits.clean_name(text, _("Name"), required=True)
            _replace(draft, seq, index, replace(event, name=name))
        case e.ItemMade():
            item = replace(event.item, name=limits.clean_name(text, _("Name"), required=True))
            _replace(draft, seq, index, replace(event, item=item))
        case _:
            raise not_correctable()


def change_condition(draft: Draft, seq: int, index: int, condition: Condition) -> None:
    event = _live(draft.journal, seq)[index]
    if not isinstance(event, STATE_CHANGES):
        raise not_correctable()
    _replace(draft, seq, index, _possible(draft, seq, index, replace(event, condition=condition)))


def change_kid(draft: Draft, seq: int, index: int, kid_id: Id) -> None:
    """Move a State or a visit to the Ancla to the kid whom it really happened to."""
    event = _live(draft.journal, seq)[index]
    before = _before(draft.journal, seq, index)
    _require_known(draft, before, kid_id)
    if not is_movable(event):
        raise not_correctable()
    if isinstance(event, STATE_CHANGES):
        _replace(draft, seq, index, _possible(draft, seq, index, replace(event, kid=kid_id)))
    elif isinstance(event, e.AnchorVisited):
        anchor = before.kids[kid_id].sheet.anchor
        _replace(draft, seq, index, replace(event, kid=kid_id, anchor=anchor))


def change_resting(draft: Draft, seq: int, index: int, kids: Sequence[Id]) -> None:
    event = _live(draft.journal, seq)[index]
    if not isinstance(event, e.HideoutVisited):
        raise not_correctable()
    if not kids:
        raise Refused(_("Nobody is in the Guarida."))
    _require_known(draft, _before(draft.journal, seq, index), *kids)
    _replace(draft, seq, index, replace(event, cleared=dict.fromkeys(kids, ())))


def strike(draft: Draft, seq: int, index: int) -> None:
    events = list(_live(draft.journal, seq))
    if not isinstance(events.pop(index), STRIKABLE):
        raise not_correctable()
    _amend(draft, {seq: events})


def strike_roll(draft: Draft, roll: Id) -> None:
    """The roll never happened, and neither did what it cost or won."""
    _rewrite_roll(draft, roll, lambda event: event if isinstance(event, _OUTLIVES_ROLL) else None)


def change_roller(draft: Draft, roll: Id, wrong: Id, right: Id) -> None:
    """Give a roll to the kid who really made it. The dice stand as thrown."""
    entries = draft.journal.steps_of(roll)
    then = _before(draft.journal, entries[0].seq, 0)
    _require_known(draft, then, right)
    events = [event for entry in entries for event in draft.journal.events(entry)]
    _require_reassignable(events, wrong, then.kids[right])

    def swap(kid: Id) -> Id:
        return right if kid == wrong else kid

    def reassign(event: e.Event) -> e.Event:
        match event:
            case e.RollOpened():
                return replace(event, kids=tuple(map(swap, event.kids)))
            case e.RollSettled():
                return replace(event, outcomes={swap(k): v for k, v in event.outcomes.items()})
            case e.HoldingGained():
                return replace(event, holding=replace(event.holding, kid=swap(event.holding.kid)))
        return replace(event, kid=right) if getattr(event, "kid", None) == wrong else event

    _rewrite_roll(draft, roll, reassign)


def _require_reassignable(events: Sequence[e.Event], wrong: Id, right: Kid) -> None:
    if not any(isinstance(event, e.RollOpened) and wrong in event.kids for event in events):
        raise not_correctable()
    if not any(isinstance(event, e.RollSettled) for event in events):
        raise Refused(_("That roll is still open: settle it, or undo it."))
    for event in events:
        match event:
            case e.RollSettled(outcomes=kids) if right.id in kids:
                raise Refused(_("{name} already has a part in that roll.", name=right.name))
            case e.EffectBought(target=target):
                fits = target not in (wrong, right.id)
            case e.ConditionMarked(kid=kid, condition=condition) if kid == wrong:
                fits = condition in right.next_conditions
                right = replace(right, conditions=right.conditions | {condition})
            case e.HoldingSpent(holding=held):
                fits = held.kid not in (wrong, right.id)
            case _:
                fits = not isinstance(event, e.DiceSkipped | e.SuccessAdded)
        if not fits:
            raise Refused(
                _(
                    "That roll could not have gone so for {name}: strike it out and roll again.",
                    name=right.name,
                )
            )


def recount(draft: Draft, roll_id: Id, kid: Id, real: RealDice) -> None:
    """Correct the result just typed in for real dice."""
    roll = draft.campaign.rolls[roll_id]
    attempt = roll.attempts[kid]
    last = last_throw(draft.campaign, attempt)
    left_faces = None if last.faces is None else last.faces[: last.left_dice]
    recounted = land(draft, last, real, left_faces if last.left_dice else ())
    spent = roll.need + len(attempt.bought) if attempt.bought or attempt.questions else 0
    gave = Effect.GIFT in attempt.bought
    if recounted.sixes < last.sixes and (gave or recounted.sixes + len(attempt.boons) < spent):
        raise Refused(_("Those successes are already spent: undo that first."))
    for entry in draft.journal.steps_of(roll_id):
        for index, event in enumerate(draft.journal.events(entry)):
            if event is last:
                _replace(draft, entry.seq, index, recounted)


def not_correctable() -> Refused:
    return Refused(
        _(
            "That line is not corrected here. Sheets are edited with the party, and scenes with "
            "the Mysteries."
        )
    )


def _live(journal: Journal, seq: int) -> Sequence[e.Event]:
    entry = journal.entry(seq)
    if not journal.is_live(entry) or isinstance(entry.events[0], e.Amended | e.Starred):
        raise Refused(_("That line is not part of the story."))
    return journal.events(entry)


def _before(journal: Journal, seq: int, index: int) -> Campaign:
    earlier = journal.events(journal.entry(seq))[:index]
    return apply(journal.campaign_at(journal.place(seq)), earlier)


def _require_known(draft: Draft, then: Campaign, *kids: Id) -> None:
    for kid in kids:
        if kid not in then.kids:
            name = draft.campaign.kids[kid].name
            raise Refused(_("{name} was not in the party yet.", name=name))


def _possible(
    draft: Draft, seq: int, index: int, event: e.ConditionMarked | e.ConditionCleared
) -> e.Event:
    kid = _before(draft.journal, seq, index).kids[event.kid]
    marking = isinstance(event, e.ConditionMarked)
    if marking == (event.condition in kid.conditions):
        state = term(event.condition)
        if marking:
            raise Refused(_("{name} already had {state} marked then.", name=kid.name, state=state))
        raise Refused(_("{name} did not have {state} marked then.", name=kid.name, state=state))
    return event


def _rewrite_roll(draft: Draft, roll: Id, rewrite: Callable[[e.Event], e.Event | None]) -> None:
    rewrites = {
        entry.seq: [new for old in draft.journal.events(entry) if (new := rewrite(old))]
        for entry in draft.journal.steps_of(roll)
    }
    _amend(draft, rewrites)


def _replace(draft: Draft, seq: int, index: int, event: e.Event) -> None:
    events = list(_live(draft.journal, seq))
    events[index] = event
    _amend(draft, {seq: events})


def _amend(draft: Draft, rewrites: Rewrites) -> None:
    """Emit the rewrites, and bring up to date every later line that tells what it swept away."""
    journal = draft.journal
    start = journal.place(min(rewrites))
    campaign = journal.campaign_at(start)
    for entry in journal.live[start:]:
        current, restated = journal.events(entry), []
        for event in rewrites.get(entry.seq, current):
            restated.append(_restate(event, campaign))
            campaign = apply(campaign, restated[-1:])
        if restated != list(current):
            draft.emit(e.Amended(entry.seq, cast(tuple[e.Fact, ...], tuple(restated))))


def _restate(event: e.Event, before: Campaign) -> e.Event:
    match event:
        case e.AnchorVisited():
            return replace(event, cleared=before.kids[event.kid].marked)
        case e.HideoutVisited():
            return replace(event, cleared={kid: before.kids[kid].marked for kid in event.cleared})
        case e.SceneClosed(kept=False):
            return replace(event, expired=ending_with_scene(before, event.scene))
        case e.MysteryEnded():
            return replace(event, expired=ending_with_mystery(before))
    return event
