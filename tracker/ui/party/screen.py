"""The party, and each kid's sheet."""

import random
from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain, islice

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content

from tracker.campaign.actions import party
from tracker.campaign.creation.ideas import whole_kid
from tracker.campaign.events.records import Id
from tracker.campaign.model import sheets
from tracker.campaign.model.state import Kid
from tracker.errors import Refused
from tracker.locale import N_, _
from tracker.locale.terms import term
from tracker.reports.exports import target_path, write_export
from tracker.reports.exports.sheets import blank_sheet_html, problems_warning, sheets_html
from tracker.reports.log.lines import Line
from tracker.reports.log.log import Log
from tracker.reports.post.summaries import sheet_told
from tracker.reports.wording import phrases
from tracker.reports.wording.names import Names
from tracker.rules.further import SKILL_COST
from tracker.rules.traits import Skill
from tracker.text.strings import words_in
from tracker.ui.game.chat_copy import copy_document
from tracker.ui.game.keys import IN_A_CAMPAIGN, LOG_KEY, MOVE_KEYS, MYSTERY_KEY
from tracker.ui.game.log_lines import draw_dated_lines
from tracker.ui.game.views import FullScreenView
from tracker.ui.kit.audience import Audience
from tracker.ui.kit.commands import DIGITS, Command, Context
from tracker.ui.kit.form import Form, ask
from tracker.ui.kit.lines import Lines, SideBySide
from tracker.ui.kit.menu import Menu, Option
from tracker.ui.kit.prose_field import ProseField
from tracker.ui.kit.rows import Rows, Scroll
from tracker.ui.kit.text import BLANK, HEADING, KEY, MUTED, in_a_grid, text, wrapped
from tracker.ui.party import import_preview
from tracker.ui.party.experience import award_experience, celebrate_birthday
from tracker.ui.party.guided_form import GuidedForm
from tracker.ui.party.hideout import describe_hideout, draw_hideout
from tracker.ui.party.sheet import draw_sheet
from tracker.ui.party.sheet_form import SheetForm

_RECOVERIES = 30
_WAYS_TO_BEGIN = ("add", "guided", "guest", "import", "blank")

_KEYS = Context(
    "party",
    N_("Party"),
    (
        Command("select", DIGITS, N_("Select that kid"), numbered=True),
        Command("add", "n", N_("Add a kid"), N_("New kid")),
        Command("guided", "N", N_("Make a kid step by step, with ideas"), N_("Step by step")),
        Command("guest", "G", N_("Add a ready-made kid, such as for a guest"), N_("Ready-made")),
        Command("edit", "enter e", N_("Edit the sheet"), N_("Edit")),
        Command("friends", "f", N_("Write what the kid thinks of the others"), N_("Friends")),
        Command("hideout", "g", N_("Name and describe the Guarida")),
        Command("import", "i", N_("Import kids from a spreadsheet"), N_("Import")),
        Command("print", "s", N_("Save sheets to print and hand out"), N_("Sheets")),
        Command("copy", "C", N_("Copy the sheet for a chat or a forum")),
        Command("blank", "S", N_("Save a blank sheet to print"), N_("Blank sheet")),
        Command("absent", "x", N_("Mark the kid absent, or back"), N_("Absent")),
        Command("retire", "R", N_("Retire the kid, or bring them back"), N_("Retire")),
        *MOVE_KEYS,
        Command("raise_skill", "+", N_("Spend experience on a skill"), N_("Raise"), optional=True),
        Command("award", "X", N_("Award experience"), optional=True),
        Command("birthday", "y", N_("Celebrate the kid’s birthday"), N_("Birthday"), optional=True),
        MYSTERY_KEY,
        LOG_KEY,
    ),
    IN_A_CAMPAIGN,
)


class PartyScreen(FullScreenView):
    CONTEXT = _KEYS

    rows: Rows[Kid]

    def __init__(self, selected: int = 0) -> None:
        super().__init__()
        self.rows = Rows(self._draw_kid, classes="panel")
        self._hideout = Lines(partial(draw_hideout, self, "hideout", 4), classes="panel")
        self.rows.cursor = selected
        self._sheet = Scroll(self._draw_sheet, classes="panel rest")
        self._recoveries: list[Line] = []
        self._shown: tuple[Id, int] | None = None

    def body(self) -> ComposeResult:
        yield SideBySide(Vertical(self.rows, self._hideout, classes="side"), self._sheet)

    def update(self) -> None:
        self.rows.show_following(
            sorted(self.campaign.kids.values(), key=lambda kid: kid.retired), lambda kid: kid.id
        )
        self.rows.frame(_("Kids"))
        self._hideout.frame(
            self.shown_campaign.hideout or _("The Guarida"),
            f"{self.key_for('hideout')} {_('Guarida')}",
        )
        kid = self.rows.current
        scrolling = f"{self.key_for('page_up')} {self.key_for('page_down')}"
        self._sheet.frame(kid.sheet.name if kid else _("Session zero"), scrolling if kid else "")
        if kid and self._shown != (kid.id, self.journal.next_seq):
            self._shown = kid.id, self.journal.next_seq
            self._recoveries = list(islice(Log(self.journal).recoveries(kid.id), _RECOVERIES + 1))
            self._sheet.rewind()

    @property
    def selected_id(self) -> Id:
        return self.rows.current.id if self.rows.current else ""

    def point_at(self, id: Id) -> None:
        self.update()
        self.rows.point_at(lambda kid: kid.id == id)

    def _no_kids(self) -> str:
        keys = {"add": self.key_for("add"), "load": self.key_for("import")}
        return _("{add} adds a kid. {load} imports them from a spreadsheet.", **keys)

    def _draw_kid(self, kid: Kid, width: int) -> list[Content]:
        number = "" if kid.retired else str(self.campaign.party.index(kid) + 1)
        note = _("has left") if kid.retired else _("absent") if kid.absent else ""
        name = text((f"{number:<2}", KEY), (kid.name, MUTED if note else "bold"))
        return in_a_grid([name, text((f"  {note}", MUTED))] if note else [name], width)

    def _draw_ways_to_begin(self, width: int) -> list[Content]:
        phones = _(
            "Your players can make their own kids, all at once. At the table, {page} opens their "
            "page, and {phones} offers it to their phones.",
            page=self.key_for("players", "table"),
            phones=self.key_for("phones", "players_page"),
        )
        ways = (it for it in _KEYS.commands if it.name in _WAYS_TO_BEGIN)
        lines = (wrapped(_(it.label), width, (f"{self.key_for(it.name)}  ", KEY)) for it in ways)
        return [*wrapped(phones, width), BLANK, *chain(*lines)]

    def suggests(self, name: str) -> bool:
        if self.rows.current:
            return name != "blank"
        return name in (*_WAYS_TO_BEGIN, "back", "help", "quit")

    def _draw_sheet(self, width: int) -> list[Content]:
        if not (kid := self.rows.current):
            return self._draw_ways_to_begin(width)
        past = draw_dated_lines(self._recoveries[:_RECOVERIES], Names(self.journal), width)
        if len(self._recoveries) > _RECOVERIES:
            past += wrapped((_("Earlier ones are in the log."), MUTED), width)
        return [
            *draw_sheet(self.campaign, kid, width, as_pools=False),
            BLANK,
            text((_("Recoveries"), HEADING)),
            *(past or wrapped((_("None yet."), MUTED), width)),
        ]

    @property
    def kid(self) -> Kid:
        if not self.rows.current:
            raise Refused(self._no_kids())
        return self.rows.current

    def do_page(self, direction: int) -> None:
        self._sheet.page(direction)

    def do_select(self, index: int) -> None:
        self.rows.cursor = self.rows.items.index(self.kid_numbered(index + 1))

    def _show_added(self, added: Id) -> None:
        self.point_at(added)
        if self.campaign.further_rules and (warning := sheets.budget_warning(self.kid.sheet)):
            self.tracker.refuse(f"{self.tracker.message} {warning}")

    def do_add(self) -> None:
        add = self.deferred(party.add_kid)
        self.open(SheetForm(None, self.campaign.further_rules, add, self._show_added))

    def do_guided(self) -> None:
        self.open(GuidedForm(self.campaign, self.deferred(party.add_kid), self._show_added))

    def do_guest(self) -> None:
        sheet = sheets.from_fields(whole_kid(self.campaign, random.getrandbits(32)))
        self._show_added(self.carry_out(party.add_kid, sheet))

    def do_friends(self) -> None:
        kid = self.kid
        fields = {
            it.id: (it.name, ProseField(Audience.PLAYERS, kid.friends.get(it.id, "")))
            for it in self.campaign.party
            if it.id != kid.id
        }
        if not fields:
            raise Refused(_("There is no other kid."))

        def save(**lines: str) -> None:
            self.carry_out(party.describe_friends, kid.id, lines)

        self.open(Form(_("What {name} thinks of the others", name=kid.name), fields, save))

    def do_hideout(self) -> None:
        describe_hideout(self)

    def do_edit(self) -> None:
        save = self.deferred(party.edit_sheet, self.kid.id)
        self.open(SheetForm(self.kid.sheet, self.campaign.further_rules, save))

    def do_import(self) -> None:
        import_preview.import_kids(self)

    def do_print(self) -> None:
        if not self.campaign.party:
            raise Refused(self._no_kids())
        page = partial(sheets_html, self.tracker.campaign_title, self.journal)
        title, warning = _("Save sheets to print and hand out"), problems_warning(self.journal)
        self._ask_where(title, _("Sheets"), page, warning)

    def do_copy(self) -> None:
        told = sheet_told(self.tracker.game.players, self.kid.id)
        copy_document(self, told, _("The sheet is on the clipboard, without the kid’s problem."))

    def do_blank(self) -> None:
        page = partial(blank_sheet_html, self.tracker.campaign_title, self.campaign.further_rules)
        self._ask_where(_("Save a blank sheet to print"), _("Blank sheet"), page)

    def _ask_where(
        self, title: str, usual_name: str, page: Callable[[], Iterator[str]], warning: str = ""
    ) -> None:
        def write(name: str) -> None:
            path = target_path(name, "-".join(words_in(usual_name)), ".html")
            write_export(path, page(), self.tracker.notes_paths())
            self.tracker.say(phrases.exported(path, warning))

        self.open(ask(title, _("File"), write, hint=_("a new file in the current folder")))

    def do_absent(self) -> None:
        self.carry_out(party.set_absent, self.kid.id, not self.kid.absent)

    def do_retire(self) -> None:
        self.carry_out(party.set_retired, self.kid.id, not self.kid.retired)

    def do_move(self, step: int) -> None:
        self.carry_out(party.move_kid, self.kid.id, step)

    def do_award(self) -> None:
        award_experience(self)

    def do_birthday(self) -> None:
        celebrate_birthday(self, self.kid)

    def do_raise_skill(self) -> None:
        kid = self.kid
        options = (
            Option(
                f"{term(skill)} {kid.sheet.skills[skill]}",
                self.deferred(party.raise_skill, kid.id, skill),
            )
            for skill in Skill
        )
        title = _(
            "Raise a skill for {cost} experience, of {points}",
            cost=SKILL_COST,
            points=kid.experience,
        )
        self.open(Menu(title, options))
