"""The log's screen: searching it, and acting on the line under the cursor."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from textual.app import ComposeResult

from tracker.campaign.actions import history
from tracker.locale import N_, _
from tracker.reports.log.lines import KIND_NAMES, Line
from tracker.reports.log.log import StoryHeading
from tracker.reports.log.search import LogFilter
from tracker.ui.game.chat_copy import copy_line, copy_scene
from tracker.ui.game.keys import (
    IN_A_CAMPAIGN,
    MYSTERY_KEY,
    PARTY_KEY,
    RECAP_KEY,
    SECRETS_KEY,
    STATS_KEY,
)
from tracker.ui.kit.commands import DIGITS, Command, Context
from tracker.ui.kit.fields import TextField
from tracker.ui.kit.menu import Menu, Option
from tracker.ui.kit.view import restorer_of, run_all
from tracker.ui.review import export_menu, line_menu
from tracker.ui.review.log_list import LogList
from tracker.ui.review.recap import show_recap
from tracker.ui.review.stats import StatsScreen

_KEYS = Context(
    "log",
    N_("Log"),
    (
        Command(
            "previous_session", "left", N_("Previous session"), N_("Session"), call=("turn", -1)
        ),
        Command("next_session", "right", N_("Next session"), N_("Session"), call=("turn", 1)),
        Command("previous_scene", "shift+tab <", N_("Previous scene"), call=("scene", -1)),
        Command("next_scene", "tab >", N_("Next scene"), call=("scene", 1)),
        Command("search", "/", N_("Search the whole campaign"), N_("Search")),
        Command("correct", "c", N_("Correct this line"), N_("Correct")),
        Command("export", "x", N_("Export"), N_("Export")),
        Command("filter", "f", N_("Show one kind of line"), N_("Filter")),
        Command("kid", DIGITS, N_("Show only that kid"), numbered=True),
        Command("open", "enter", N_("The line in detail, and the party then"), N_("Detail")),
        Command("star", "*", N_("Star this moment"), N_("Star")),
        Command("note", "n", N_("Add a note here"), N_("Note")),
        Command("copy", "C", N_("Copy this line, its whole roll, or the scene under this heading")),
        Command("undone", "z", N_("Show or hide what was undone")),
        SECRETS_KEY,
        RECAP_KEY,
        STATS_KEY,
        PARTY_KEY,
        MYSTERY_KEY,
    ),
    IN_A_CAMPAIGN,
)


class LogScreen(LogList):
    CONTEXT = _KEYS

    def __init__(self, at: Line | None = None) -> None:
        super().__init__(at)
        self._query = TextField(placeholder=_("Search the whole campaign"), id="search")

    def body(self) -> ComposeResult:
        yield self._query
        yield self.rows

    # Searching

    @property
    def is_writing(self) -> bool:
        return self.focused is self._query

    def bookmark(self) -> Callable[[], None]:
        def redisplay(writing: bool = self.is_writing) -> None:
            self.set_focus(self._query if writing else None)
            self.set_class(writing or bool(self._query.value), "-searching")
            self._built_for = None

        shown = restorer_of(self, "_session", "_filter", "_undone")
        return run_all(super().bookmark(), self._query.bookmark(), shown, redisplay)

    def take_as_text(self, key: str) -> bool:
        if not self.is_writing:
            return False
        if self._query.press(key):
            self._search_for_query()
            return True
        self.set_focus(None)
        self.set_class(bool(self._query.value), "-searching")
        return key == "enter"

    def pasted(self, pasted: str) -> None:
        self.do_search()
        self._query.paste(pasted)
        self._search_for_query()

    def _search_for_query(self) -> None:
        self._refilter(replace(self._filter, words=self._query.value.strip()))

    def do_search(self) -> None:
        self.add_class("-searching")
        self.set_focus(self._query)
        self._query.select_all()

    def do_kid(self, index: int) -> None:
        kid = self.kid_numbered(index + 1).id
        self._refilter(replace(self._filter, kid=None if self._filter.kid == kid else kid))

    def do_filter(self) -> None:
        unfiltered = replace(self._filter, kind=None, starred=False)
        choices = {_(name): replace(unfiltered, kind=kind) for kind, name in KIND_NAMES.items()}
        options = [Option(name, partial(self._refilter, each)) for name, each in choices.items()]
        starred = partial(self._refilter, replace(unfiltered, starred=True))
        options.append(Option(_("Starred moments"), starred, "*"))
        options.append(Option(_("Every kind"), partial(self._refilter, unfiltered), "0"))
        self.open(Menu(_("Show one kind of line"), options))

    def do_undone(self) -> None:
        self._undone = not self._undone
        shown, hidden = _("Undone lines are showing."), _("Undone lines are hidden.")
        self.tracker.say(shown if self._undone else hidden)

    def do_back(self) -> None:
        """End the search and jump to the found line. With no search, leave the log."""
        if not self._filter:
            self.close()
            return
        self._session, self._filter = self._session_here, LogFilter()
        self._query.clear()
        self.remove_class("-searching")
        self._load(keep_place=True)

    # The line under the cursor

    def do_open(self) -> None:
        line_menu.show_detail(self, self.line)

    def do_correct(self) -> None:
        line_menu.correct(self, self.line)

    def do_note(self) -> None:
        line_menu.add_note(self, self.line)

    def do_copy(self) -> None:
        if isinstance(row := self.rows.current, StoryHeading) and row.scene in self.campaign.scenes:
            copy_scene(self, self.campaign.scenes[row.scene])
        else:
            copy_line(self, self.line, self._search.log.names)

    def do_star(self) -> None:
        self.carry_out(history.star, self.line.entry.seq)

    def do_recap(self) -> None:
        show_recap(self, min(self._session_here, self.campaign.session))

    def do_stats(self) -> None:
        self.open(StatsScreen(min(self._session_here, self.campaign.session) or None))

    def do_export(self) -> None:
        export_menu.export_log(self, self._session_here)
