"""Replaying all that follows a correction: each event is restated, checked, and folded."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from tracker.campaign import events as e
from tracker.campaign.actions.history import story_of
from tracker.campaign.actions.recaps import line_key, passage_key
from tracker.campaign.corrections.blocked import CorrectionBlocked
from tracker.campaign.corrections.legality import explanation, rule_violations
from tracker.campaign.corrections.restating import restated
from tracker.campaign.draft import Draft
from tracker.campaign.fold import apply
from tracker.campaign.journal import Journal
from tracker.campaign.records import Id
from tracker.campaign.state import Campaign
from tracker.errors import Refused
from tracker.locale import _

Rewrites = Mapping[int, Sequence[e.Event]]
_GONE = "gone"
"""The key of no line of a recap."""


def amend(draft: Draft, rewrites: Rewrites) -> None:
    """Emit the rewrites and whatever later lines they restate, or raise `CorrectionBlocked`."""
    journal = draft.journal
    rewrites = {**_recap_choices_moved(journal, rewrites), **rewrites}
    start = journal.place(min(rewrites))
    old = new = journal.campaign_at(start)
    for entry in journal.live[start:]:
        if old is new and entry.seq > max(rewrites):
            return
        was = journal.events(entry)
        now = _replay(entry, was, rewrites.get(entry.seq), old, new)
        if now != list(was):
            draft.emit(e.Amended(entry.seq, tuple(now)))
        old, new = apply(old, was), apply(new, now)
        # Once the corrected campaign equals the old one, no later entry needs restating.
        new = old if _same(old, new) else new
    draft.campaign = new


def _same(one: Campaign, other: Campaign) -> bool:
    return one == other and list(one.holdings) == list(other.holdings)


def _replay(
    entry: e.Entry,
    was: Sequence[e.Event],
    rewritten: Sequence[e.Event] | None,
    old: Campaign,
    new: Campaign,
) -> list[e.Event]:
    """What an entry becomes. The GM's own rewriting is only checked, and never restated."""
    now = list(rewritten) if rewritten is not None else _restate_all(entry, was, old, new)
    # A contradiction that was there before this correction must not block it.
    standing = {(type(event), why) for event, why in rule_violations(was, old)}
    for event, why in rule_violations(now, new):
        if (type(event), why) not in standing:
            raise CorrectionBlocked(entry, event, why)
    return now


def _restate_all(
    entry: e.Entry, was: Sequence[e.Event], old: Campaign, new: Campaign
) -> list[e.Event]:
    now: list[e.Event] = []
    for event in was:
        try:
            anew = restated(event, old, new)
            old, new = apply(old, [event]), apply(new, anew)
        except (Refused, LookupError) as error:
            raise CorrectionBlocked(entry, event, explanation(error)) from None
        now += anew
    return now


def replace_line(draft: Draft, seq: int, index: int, *instead: e.Event) -> None:
    events = list(story_of(draft.journal, seq))
    events[index : index + 1] = instead
    amend(draft, {seq: events})


def _recap_choices_moved(journal: Journal, rewrites: Rewrites) -> Rewrites:
    """A recap knows a line by its place in the entry, so the GM's edits must move with it."""
    new_keys: dict[str, str | None] = {}
    for seq, now in rewrites.items():
        was = journal.events(journal.entry(seq))
        for old_place, place in enumerate(_new_places(was, now)):
            event, own = was[old_place], None if place is None else line_key(seq, place)
            # The same passage may have been shown again, and must stay out then too.
            by_words = passage_key(event.text) if isinstance(event, e.HandoutShown) else None
            if place != old_place:
                new_keys[line_key(seq, old_place)] = own or by_words
            elif by_words and now[old_place] != event:
                new_keys[by_words] = own
    moved: dict[int, Sequence[e.Event]] = {}
    for entry in journal.live[journal.place(min(rewrites)) :] if new_keys else ():
        match journal.events(entry):
            case [e.RecapLineSet() | e.RecapLineWritten() as edit, *others] if (
                edit.line in new_keys
            ):
                key = new_keys[edit.line]
                moved[entry.seq] = [replace(edit, line=key), *others] if key else others
            case [e.RecapLineAdded() as added, *others] if added.after in new_keys:
                moved[entry.seq] = [replace(added, after=new_keys[added.after] or _GONE), *others]
    return moved


def _new_places(was: Sequence[e.Event], now: Sequence[e.Event]) -> list[int | None]:
    """Where each event stands after a correction, or None. One that was edited keeps its place."""
    kept = {id(event): place for place, event in enumerate(now)}
    is_edited = len(was) == len(now)
    return [kept.get(id(event), place if is_edited else None) for place, event in enumerate(was)]


def not_correctable() -> Refused:
    return Refused(
        _(
            "That line is not corrected here. Sheets are edited with the party, and scenes with "
            "the Mysteries."
        )
    )


def campaign_before(journal: Journal, seq: int, index: int) -> Campaign:
    earlier = journal.events(journal.entry(seq))[:index]
    return apply(journal.campaign_at(journal.place(seq)), earlier)


def require_known(draft: Draft, then: Campaign, *kids: Id) -> None:
    for kid in kids:
        if kid not in then.kids:
            name = draft.campaign.kids[kid].name
            raise Refused(_("{name} was not in the party yet.", name=name))
