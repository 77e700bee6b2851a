"""Following a page's links from the keyboard."""

from functools import partial

from tracker.errors import Refused
from tracker.locale import N_, _
from tracker.reports.prepared.kinds import kind_of, title_of
from tracker.reports.wording.names import Names
from tracker.ui.game.views import GameView
from tracker.ui.kit.commands import Command
from tracker.ui.kit.menu import Menu, Option
from tracker.ui.kit.text import MUTED, text
from tracker.ui.mystery.pages import PagePanel

LINKS_KEY = Command("links", "tab", N_("Follow a link"), N_("Links"))


def choose_link(view: GameView, page: PagePanel) -> None:
    names = Names(view.shown_journal)
    options = [
        Option(
            text(title_of(thing, names), (f"  {_(kind_of(thing).label).lower()}", MUTED)),
            partial(view.follow, thing.id),
        )
        for thing in page.linked_things()
    ]
    if not options:
        raise Refused(_("This page names nobody and no other scene."))
    view.open(Menu(_("Follow a link"), options))
