"""“Previously…”, on screen: to read, to trim, and to send to the players."""

from functools import partial
from typing import NamedTuple

from textual.app import ComposeResult
from textual.content import Content

from tracker.campaign.actions import recaps
from tracker.campaign.records import Id
from tracker.campaign.state import Mystery, Stage
from tracker.errors import Refused
from tracker.locale import N_, _
from tracker.reports import phrases
from tracker.reports.briefing import briefing
from tracker.reports.exports import export_recap, length_warning
from tracker.reports.names import Names
from tracker.reports.recap import Recap, RecapSection, mystery_recap, session_recap
from tracker.strings import words_in
from tracker.ui.game.keys import SECRETS_KEY, UNDO_KEYS
from tracker.ui.game.log_lines import BULLET, draw_recap
from tracker.ui.game.marks import PRIVATE
from tracker.ui.game.sharing import copy_text
from tracker.ui.game.views import GameView
from tracker.ui.kit.commands import Command, Context
from tracker.ui.kit.fields import Audience
from tracker.ui.kit.form import ask_prose
from tracker.ui.kit.prose_field import ProseField
from tracker.ui.kit.reader import ReadingDialog
from tracker.ui.kit.rows import Rows
from tracker.ui.kit.text import HEADING, MUTED, Piece, text, wrapped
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


def show_mystery_recap(view: GameView, mystery: Mystery) -> None:
    if mystery.stage is Stage.PREPARED:
        raise Refused(_("That Mystery has not begun."))
    view.tracker.say("")
    view.open(RecapDialog(view.campaign.session, briefed=False, mystery=mystery.id))


def show_previously(view: GameView, session: int) -> None:
    """As an evening starts. It gives way to the first key of play."""
    view.tracker.say("")
    sections = _briefing(view, session) + session_recap(view.tracker.game.players, session).sections
    view.open(ReadingDialog(_title(session), partial(draw_recap, sections), closes_on_any_key=True))


class _RecapRow(NamedTuple):
    """One line on screen, so that a long paragraph can be read to its end."""

    drawn: Content
    key: str = ""
    """Of the recap's line that it is a part of."""


class RecapDialog(Dialog, GameView):
    CONTEXT = _KEYS

    rows: Rows[_RecapRow]

    def __init__(self, session: int, briefed: bool, mystery: Id | None = None) -> None:
        """It is the session's recap, unless it is given a Mystery."""
        super().__init__()
        self._session, self._briefed, self._mystery = session, briefed, mystery
        self._shown: object = None
        self._warning = ""
        self.rows = Rows(lambda row, _width: [row.drawn], spare=8)
        self.rows.empty = _("Nothing has happened yet.")

    @property
    def _recap(self) -> Recap:
        players = self.tracker.game.players
        return (
            mystery_recap(players, self._mystery)
            if self._mystery
            else session_recap(players, self._session)
        )

    def heading(self) -> str:
        return (
            Names(self.tracker.game.players).mystery(self._mystery)
            if self._mystery
            else _title(self._session)
        )

    def body(self) -> ComposeResult:
        yield self.rows

    def update(self) -> None:
        width = min(_WIDTH, self.app.size.width - _CHROME)
        if (wanted := (self.journal.next_seq, self.shows_secrets(), width)) != self._shown:
            self._shown, recap = wanted, self._recap
            self.rows.show(self._rows(recap, width))
            self._warning = length_warning(self._as_text(recap))

    def idle_status(self) -> Content:
        return text((self._warning, "$warning"))

    def suggests(self, name: str) -> bool:
        return name != "opening" or not self._mystery

    def _as_text(self, recap: Recap) -> str:
        return "".join(export_recap(self.tracker.campaign_title, recap))

    def _rows(self, recap: Recap, width: int) -> list[_RecapRow]:
        rows: list[_RecapRow] = []
        if self._briefed:
            for section in _briefing(self, self._session):
                rows += (_RecapRow(line.stylize(PRIVATE)) for line in draw_recap([section], width))

        def add(key: str, words: str, style: str, lead: Piece, within: str = "") -> None:
            if key in recap.left_out or within in recap.left_out:
                style, lead = f"strike {MUTED}", ("✗ ", "$error")
            rows.extend(_RecapRow(line, key) for line in wrapped((words, style), width, lead))

        for section in recap.uncut:
            if section.title:
                add(section.key, section.title, HEADING, "")
            style, lead = ("", BULLET) if section.title else ("italic", "")
            for key, words in section.lines.items():
                add(key, words, style, lead, section.key)
        return rows

    def do_copy(self) -> None:
        done = _("The recap is on the clipboard, without anything private.")
        copy_text(self, self._as_text(self._recap), f"{done} {self._warning}")

    def do_opening(self) -> None:
        if self._mystery:
            raise Refused(_("Only a session’s recap has an opening."))
        recaps.require_played(self.campaign, self._session)
        write = self.deferred(recaps.write_opening, self._session)
        written = self.campaign.recap_edits(self._session).opening
        field = ProseField(Audience.PLAYERS, written)
        self.open(ask_prose(_("Write its opening paragraph"), _("Opening"), write, field))

    def do_leave_out(self) -> None:
        if not (row := self.rows.current) or not row.key:
            raise Refused(_("Choose a line of the recap first."))
        recap = self._recap
        self.carry_out(recaps.leave_out, recap.left_out.get(row.key, recap.last_session), row.key)

    def do_export(self) -> None:
        recaps.require_played(self.campaign, self._session)
        name = "-".join(words_in(self.heading()))[:60] if self._mystery else str(self._session)
        exporting.export_one_recap(self, self._recap, name)
