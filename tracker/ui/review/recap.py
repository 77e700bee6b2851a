"""“Previously…”, on screen: to read, to trim, and to send to the players."""

from functools import partial
from typing import NamedTuple

from textual.app import ComposeResult
from textual.content import Content

from tracker.campaign.actions import recaps
from tracker.errors import Refused
from tracker.locale import N_, _
from tracker.reports import phrases
from tracker.reports.briefing import briefing
from tracker.reports.exports import export_recap
from tracker.reports.recap import RecapSection, recap, uncut_recap
from tracker.ui.game.handouts import copy_text
from tracker.ui.game.keys import SECRETS_KEY, UNDO_KEYS
from tracker.ui.game.log_lines import BULLET, draw_recap
from tracker.ui.game.marks import PRIVATE
from tracker.ui.game.views import GameView
from tracker.ui.kit.commands import Command, Context
from tracker.ui.kit.form import ask_prose
from tracker.ui.kit.reader import ReadingDialog
from tracker.ui.kit.rows import Rows
from tracker.ui.kit.text import HEADING, MUTED, text, wrapped
from tracker.ui.kit.view import Dialog
from tracker.ui.review import exporting

_KEYS = Context(
    "recap",
    N_("Previously…"),
    (
        Command("copy", "c", N_("Copy the recap for the players’ chat"), N_("Copy")),
        Command("opening", "e", N_("Write its opening paragraph"), N_("Opening")),
        Command("leave_out", "space", N_("Leave this line out, or put it back"), N_("Leave out")),
        Command("export", "x", N_("Export"), N_("Export")),
        SECRETS_KEY,
        *UNDO_KEYS,
        Command("back", "escape enter", N_("Close"), N_("Close")),
    ),
    ("list", "everywhere"),
)
_WIDTH, _CHROME = 69, 7
"""Columns of text in a dialog, and those beside them."""


def _title(session: int) -> str:
    return f"{_('Previously…')} {phrases.session_title(session)}"


def _briefing(view: GameView, session: int) -> list[RecapSection]:
    lines = briefing(view.journal, session, view.shows_secrets())
    return (
        [RecapSection(_("For the GM alone"), dict(zip(lines, lines, strict=True)))] if lines else []
    )


def show_recap(view: GameView, session: int, briefed: bool = True) -> None:
    """`briefed`, it opens with what only the GM should hear."""
    view.tracker.say("")
    view.open(RecapDialog(session, briefed))


def show_previously(view: GameView, session: int) -> None:
    """As an evening starts. It gives way to the first key of play."""
    view.tracker.say("")
    sections = _briefing(view, session) + recap(view.tracker.game.players, session)
    view.open(ReadingDialog(_title(session), partial(draw_recap, sections), closes_on_any_key=True))


class _RecapRow(NamedTuple):
    """One line on screen, so that a long paragraph can be read to its end."""

    drawn: Content
    key: str = ""
    """Of the recap's line that it is a part of."""
    is_title: bool = False


class RecapDialog(Dialog, GameView):
    CONTEXT = _KEYS

    rows: Rows[_RecapRow]

    def __init__(self, session: int, briefed: bool) -> None:
        super().__init__()
        self._session, self._briefed = session, briefed
        self._shown: object = None
        self.rows = Rows(lambda row, _width: [row.drawn], spare=7)
        self.rows.empty = _("Nothing has happened yet.")

    def heading(self) -> str:
        return _title(self._session)

    def body(self) -> ComposeResult:
        yield self.rows

    def update(self) -> None:
        width = min(_WIDTH, self.app.size.width - _CHROME)
        if (wanted := (self.journal.next_seq, self.shows_secrets(), width)) != self._shown:
            self._shown = wanted
            self.rows.show(self._rows(width))

    def _rows(self, width: int) -> list[_RecapRow]:
        rows: list[_RecapRow] = []
        if self._briefed:
            for section in _briefing(self, self._session):
                rows += (_RecapRow(line.stylize(PRIVATE)) for line in draw_recap([section], width))
        left_out = self.campaign.recap_edits(self._session).left_out
        for section in uncut_recap(self.tracker.game.players, self._session):
            if section.title:
                rows.append(_RecapRow(text((section.title, HEADING)), is_title=True))
            for key, words in section.lines.items():
                if key in left_out:
                    lines = wrapped((words, f"strike {MUTED}"), width, ("✗ ", "$error"))
                elif section.title:
                    lines = wrapped(words, width, BULLET)
                else:
                    lines = wrapped((words, "italic"), width)
                rows += (_RecapRow(line, key) for line in lines)
        return rows

    def do_step(self, by: int) -> None:
        self.rows.step(by)
        if self.rows.current and self.rows.current.is_title:
            self.rows.step(by)

    def do_copy(self) -> None:
        title, players = self.tracker.campaign_title, self.tracker.game.players
        words = "".join(export_recap(title, players, self._session))
        copy_text(self, words, _("The recap is on the clipboard, without anything private."))

    def do_opening(self) -> None:
        recaps.require_played(self.campaign, self._session)
        write = self.deferred(recaps.write_opening, self._session)
        written = self.campaign.recap_edits(self._session).opening
        self.open(ask_prose(_("Write its opening paragraph"), _("Opening"), write, written))

    def do_leave_out(self) -> None:
        if not (row := self.rows.current) or not row.key:
            raise Refused(_("Choose a line of the recap first."))
        self.carry_out(recaps.leave_out, self._session, row.key)

    def do_export(self) -> None:
        recaps.require_played(self.campaign, self._session)
        exporting.export_one_recap(self, self._session)
