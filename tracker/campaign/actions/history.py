"""Undo, redo and stars."""

from collections.abc import Sequence

from tracker.campaign import events as e
from tracker.campaign.draft import Draft
from tracker.campaign.errors import Refused
from tracker.campaign.journal import Journal
from tracker.locale import _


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
    story_of(draft.journal, seq)
    draft.emit(e.Starred(seq, starred=seq not in draft.campaign.starred))


def story_of(journal: Journal, seq: int) -> Sequence[e.Event]:
    """An entry's events as they read today, if it is one that tells of play."""
    entry = journal.entry(seq)
    if not journal.is_live(entry) or isinstance(entry.events[0], e.Amended | e.Starred):
        raise Refused(_("That line is not part of the story."))
    return journal.events(entry)
