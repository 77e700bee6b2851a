"""The log as a list to move in: a session at a time, or what a filter finds in all of them."""

import asyncio
from collections.abc import Iterator

from textual.content import Content

from tracker.campaign.events import Starred
from tracker.errors import Refused
from tracker.locale import _, language, ngettext
from tracker.reports.log.lines import KIND_NAMES, Line
from tracker.reports.log.log import Log, StoryHeading, StoryLine, StoryRow
from tracker.reports.log.search import LogFilter, LogSearch
from tracker.reports.wording import phrases
from tracker.ui.game.links import linker
from tracker.ui.game.log_lines import draw_line
from tracker.ui.game.views import FullScreenView
from tracker.ui.kit.markdown import Decorate
from tracker.ui.kit.rows import Rows
from tracker.ui.kit.text import BLANK, HEADING, KEY, MUTED, clipped, text, wrapped

_SLICE = 0.004
"""A search runs for this many seconds, and then lets the keys have a turn."""
_LINES_PER_ROW = 15


class LogList(FullScreenView):
    """The list itself. `LogScreen` adds the keys that set its filter and correct its lines."""

    rows: Rows[StoryRow]
    _search: LogSearch
    _linked: Decorate

    def __init__(self, at: Line | None = None) -> None:
        super().__init__()
        self._opened_at = at
        self.rows = Rows(self._draw_row, classes="panel")
        self._session = 0
        self._filter = LogFilter()
        self._undone = False
        """If true, the list shows undone lines too."""
        self._built_for: object = None
        """The log was last built for these settings: secrets, undone lines and language."""
        self._entries_seen = 0
        self._unsearched: Iterator[list[StoryRow]] | None = None
        self._found: list[StoryRow] = []
        self._return_to: tuple[int, int] | None = None
        """The cursor goes back to this line, given as its entry's `seq` and its index there."""

    def begin(self) -> None:
        self._session = Log(self.shown_journal).sessions()[-1]
        if line := self._opened_at:
            self._session = line.entry.session
            self.rows.show([StoryLine(line, inside=False)])

    def update(self) -> None:
        new = self.journal.entries[self._entries_seen :]
        # Words that the GM is looking for may well have been undone by a slip.
        undone = self._undone or bool(self._filter.words)
        settings = (self.tracker.secrets, undone, language())
        # A star changes no line's words, so the log's cached wording stays good.
        has_news = any(type(entry.events[0]) is not Starred for entry in new)
        is_stale = settings != self._built_for or has_news
        if is_stale:
            log = Log(self.shown_journal, self.journal if undone else None)
            self._search, self._linked = LogSearch(log), linker(log.names.campaign)
        self._built_for, self._entries_seen = settings, len(self.journal.entries)
        if is_stale or new:
            self._session = min(self._session, self._last_session)
            self._load(keep_place=True)
        self.rows.frame(self._scope(), self._tally())
        self.rows.empty = self._why_empty()

    def _why_empty(self) -> str:
        if not self._filter:
            return _("Nothing has happened yet.")
        if self.shows_secrets():
            return _("Nothing matches.")
        return _(
            "Nothing matches. ⏎ and then “{key}” searches what is private too.",
            key=self.key_for("secrets"),
        )

    def idle_status(self) -> Content:
        if isinstance(row := self.rows.current, StoryLine) and row.line.undone:
            hint = _("This line was undone. {key} brings it back.", key=self.key_for("correct"))
        elif not self.shows_secrets():
            hint = _("Private lines are hidden. “{key}” shows them.", key=self.key_for("secrets"))
        else:
            hint = ""
        return text((hint, MUTED))

    def _load(self, keep_place: bool = False) -> None:
        row = self.rows.current
        here = (row.line.entry.seq, row.line.index) if isinstance(row, StoryLine) else None
        self._return_to = here if keep_place else None
        if self._filter:
            self._found, self._unsearched = [], self._search.run(self._filter)
            self.run_worker(self._search_meanwhile())
        else:
            self._unsearched = None
            self._show(self._search.log.story(self._session))

    async def _search_meanwhile(self) -> None:
        clock = asyncio.get_running_loop().time
        while self._unsearched:
            deadline = clock() + _SLICE
            while self._search_a_session() and clock() < deadline:
                pass
            await asyncio.sleep(_SLICE / 10 if self._unsearched else 0)
        self.draw()

    def _search_a_session(self) -> bool:
        """Search one more session. If none is left, show what was found and return False."""
        rows = next(self._unsearched, None) if self._unsearched else None
        if rows is not None:
            self._found += rows
        elif self._unsearched:
            self._unsearched = None
            self._show(self._found)
        return rows is not None

    def _show(self, rows: list[StoryRow]) -> None:
        """Show the rows, with the cursor at or before `_return_to`, or else on the last line."""
        self.rows.show(rows)
        places = {
            (row.line.entry.seq, row.line.index): at
            for at, row in enumerate(rows)
            if isinstance(row, StoryLine)
        }
        wanted = self._return_to or (len(self.journal.entries) + 1, 0)
        up_to_wanted = [place for place in places if place <= wanted]
        self.rows.cursor = places[max(up_to_wanted)] if up_to_wanted else 0

    def _scope(self) -> str:
        wanted = self._filter
        if not wanted and self._session > self.campaign.session:
            return StoryHeading(self._session).title(self._search.log.names)
        if not wanted:
            return phrases.session_title(self._session)
        terms = (
            _("“{words}”", words=wanted.words) if wanted.words else "",
            self._search.log.names.kid(wanted.kid) if wanted.kid else "",
            _(KIND_NAMES[wanted.kind]) if wanted.kind else "",
            "★" if wanted.starred else "",
        )
        return " · ".join(filter(None, (_("The whole campaign"), *terms)))

    def _tally(self) -> str:
        if self._unsearched:
            return _("searching…")
        if self._filter:
            found = sum(isinstance(row, StoryLine) for row in self.rows.items)
            return ngettext("{n} line", "{n} lines", found)
        return f"{self._session}/{self._last_session}"

    def _draw_row(self, row: StoryRow, width: int) -> list[Content]:
        names = self._search.log.names
        if isinstance(row, StoryHeading):
            title = (row.title(names), HEADING) if row.scene else (row.title(names).upper(), KEY)
            first = row is self.rows.items[0]
            return [*([] if first else [BLANK]), *wrapped(title, width)]
        lines = draw_line(row.line, names, width - 1, inside=row.inside, linked=self._linked)
        return clipped(lines, _LINES_PER_ROW, width - 1, f"… {self.key_for('open')}")

    def _refilter(self, wanted: LogFilter) -> None:
        self._filter = wanted
        self._load()

    @property
    def line(self) -> Line:
        """Return the line under the cursor. Any search that is under way is finished first."""
        while self._search_a_session():
            pass
        if not isinstance(row := self.rows.current, StoryLine):
            raise Refused(_("Choose a line first."))
        return row.line

    @property
    def _last_session(self) -> int:
        return self._search.log.sessions()[-1]

    @property
    def _session_here(self) -> int:
        row = self.rows.current
        if isinstance(row, StoryLine):
            return min(row.line.entry.session, self._last_session)
        return row.session if row else self._session

    # Moving

    def do_step(self, by: int) -> None:
        before = self.rows.cursor
        self.rows.step(by)
        stuck = self.rows.cursor == before and not self._filter
        if stuck and self._session + by in self._search.log.sessions():
            self.do_turn(by)
            self.do_end(-by)

    def do_turn(self, step: int) -> None:
        if self._filter:
            self._to_heading(step, scenes=False)
            return
        if self._session + step not in self._search.log.sessions():
            raise Refused(_("There is no other session that way."))
        self._session += step
        self._load()
        self.rows.rewind()

    def do_scene(self, step: int) -> None:
        if not self._to_heading(step, scenes=True):
            self.do_end(step)
            self.do_step(step)

    def _to_heading(self, step: int, scenes: bool) -> bool:
        rows = self.rows.items
        for at in range((self.rows.cursor or 0) + step, len(rows) if step > 0 else -1, step):
            if isinstance(row := rows[at], StoryHeading) and bool(row.scene) == scenes:
                self.rows.jump_to(at)
                return True
        return False
