"""Telling the GM that a Mystery's notes have changed on disk."""

import asyncio

from tracker.campaign.notes_source import NotesSource
from tracker.campaign.state import Stage
from tracker.locale import _
from tracker.ui.game.app import GameApp
from tracker.ui.game.views import GameView

LOOK_EVERY = 3
"""Seconds."""


def _have_changed(source: NotesSource) -> bool:
    # Imported here because a campaign with no notes never needs their reader.
    from tracker.importers.notes.watching import have_changed

    return have_changed(source)


async def look_at_notes(app: GameApp) -> None:
    """In a thread, since a large folder or a Word file takes a while."""
    if not app.playing:
        return
    before, changed = app.game.campaign.mysteries, set()
    for mystery in before.values():
        source = mystery.source
        is_watched = source and source.path and mystery.stage is not Stage.CLOSED
        if source and is_watched and await asyncio.to_thread(_have_changed, source):
            changed.add(mystery.id)
    if changed != app.changed_notes and app.game.campaign.mysteries is before:
        app.changed_notes = changed
        app.redraw()


def changed_notes_hint(view: GameView) -> str:
    if view.tracker.changed_notes.isdisjoint(view.campaign.mysteries):
        return ""
    return _("Your notes have changed. {key} takes them in.", key=view.key_for("read_again"))
