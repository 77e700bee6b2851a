"""What the players have asked for, oldest first: to accept, to change or to refuse."""

from functools import partial
from itertools import chain, repeat

from msgspec.structs import replace
from textual.content import Content

from tracker.campaign.model import sheets
from tracker.campaign.model.state import Conflict, Kid
from tracker.campaign.rolling.stakes import counts_for, kind_for
from tracker.errors import Refused
from tracker.locale import N_, _
from tracker.markdown.asides import without_asides
from tracker.reports.wording.requests import Change, asker, changes_asked, request_words
from tracker.rules.further import Merit
from tracker.rules.outcomes import RollKind
from tracker.rules.traits import Attribute, Skill
from tracker.seats import requests as asks
from tracker.seats.seating import Request, phone_number
from tracker.text.strings import one_line, shortened
from tracker.ui.game.views import GameView
from tracker.ui.kit.audience import Audience
from tracker.ui.kit.commands import CANCEL_KEY, DIGITS, Command, Context
from tracker.ui.kit.fields import TextField, TicksField
from tracker.ui.kit.fields_dialog import AnyField
from tracker.ui.kit.form import Form, ask_prose
from tracker.ui.kit.menu import Menu, Option
from tracker.ui.kit.prose_field import ProseField
from tracker.ui.kit.text import HEADING, MUTED, Piece, text
from tracker.ui.party.experience import merit_questions
from tracker.ui.party.sheet_form import SheetForm, sheet_field
from tracker.ui.roll.dialog import RollDialog
from tracker.ui.roll.starting import RollStarter
from tracker.ui.table.screen import TableScreen

_KEYS = Context(
    "requests",
    N_("The players’ requests"),
    (
        Command("choose", "enter", N_("See the request, to change it"), N_("Open")),
        Command("refuse", "x", N_("Refuse the request"), N_("Refuse")),
        Command("seats", "s", N_("See who is seated, to remove one"), N_("Seats")),
        CANCEL_KEY,
    ),
    ("list", "everywhere"),
)


class RequestsMenu(Menu, GameView):
    CONTEXT = _KEYS

    def __init__(self, table: TableScreen) -> None:
        if not (page := table.tracker.page):
            key = table.key_for("players")
            raise Refused(_("The players’ page is off. {key} starts it.", key=key))
        super().__init__(_("The players’ requests"), ())
        self._table, self._desk = table, page.desk
        self._listed: dict[int, Request] = {}
        """This keeps answered requests too while the list is open, so that no number moves."""

    def update(self) -> None:
        self._listed |= {each.id: each for each in self._desk.seating.waiting}
        keys = chain(DIGITS.split(), repeat(" "))
        self.rows.show(list(map(self._option, self._listed.values(), keys)))
        self.rows.empty = (_("Nobody is waiting."), MUTED)

    def _option(self, request: Request, key: str) -> Option:
        """Make a row whose number accepts the request, and on which Enter reviews it."""
        accept, review = partial(self._accept, request), partial(self._review, request)
        return Option(self._label(request), review, key, send_at_once=accept)

    def _label(self, request: Request) -> Content:
        known = self.tracker.game.players.campaign
        if not (name := asker(known, request)):
            return text(("—", MUTED))
        label = text((name, "bold"), "  ", one_line(request_words(known, request)))
        if not self._desk.is_waiting(request):
            return label.stylize(f"strike {MUTED}")
        return text(label, "  ", (self._remark(request), "$warning"))

    def _remark(self, request: Request) -> str:
        if isinstance(request.ask, asks.NewRoll) and (conflict := self._conflict):
            is_for_it = counts_for(conflict, request.ask.plan)
            return f"→ {self.title_of_conflict(conflict)}" if is_for_it else ""
        if isinstance(request.ask, asks.Seat) and (
            old := self._desk.seating.seats.get(request.kid)
        ):
            return _("in place of phone {number}", number=phone_number(old))
        if isinstance(request.ask, asks.NewKid):
            how = "; ".join(sheets.off_budget(sheets.from_fields(request.ask.fields)))
            return _("off budget: {how}", how=how) if how else ""
        words = request.ask.text if isinstance(request.ask, asks.Note | asks.Anchor) else ""
        return _("(part of it is an aside)") if without_asides(words) != words else ""

    @property
    def _conflict(self) -> Conflict | None:
        """Return the Conflict picked on the table, unless the whole party must roll for it."""
        picked = self._table.scene_panel.picked
        return (
            picked
            if kind_for(self._table.campaign, RollKind.SOLO, picked) is RollKind.SOLO
            else None
        )

    def idle_status(self) -> Content:
        return text((_("A number accepts that request.") if self._listed else "", MUTED))

    def suggests(self, name: str) -> bool:
        return name not in ("choose", "refuse") or bool(self._listed)

    def take_as_text(self, key: str) -> bool:
        is_a_command = any(key in keys for _command, keys in self.commands())
        if is_a_command and not self.shell.typing_is_stray:
            # The menu would take the command's key for stray typing.
            return False
        return super().take_as_text(key)

    def _accept(self, request: Request, **changes: object) -> None:
        table, ask = self._table, replace(request.ask, **changes)
        kid = self._desk.grant(replace(request, ask=ask), table.carry_out, self._conflict)
        if isinstance(ask, asks.Joining):
            table.tracker.say(_("{name} is seated.", name=table.campaign.kids[kid].name))
        if isinstance(ask, asks.Rolling):
            table.tracker.say(_("Accepted: {request}", request=self._intro_for(request)))
        if isinstance(ask, asks.NewRoll) and (roll := table.campaign.roll_of(request.kid)):
            table.pick(None)
            table.open(RollDialog.resume(table.campaign, roll, request.kid).not_parked())

    def _review(self, request: Request) -> None:
        self._desk.require_waiting(request)
        table, accept = self._table, partial(self._accept, request)
        if isinstance(request.ask, asks.NewKid):
            made, rules = sheets.from_fields(request.ask.fields), table.campaign.further_rules
            table.open(
                SheetForm(made, rules, lambda it: accept(fields=sheets.to_fields(it)), is_new=True)
            )
            return
        kid = table.campaign.kids[request.kid]
        match ask := request.ask:
            case asks.Writing():
                self._show_changes(request, changes_asked(table.campaign, kid.id, ask))
            case asks.NewRoll():
                RollStarter(table, kid, self._conflict).as_asked(ask.plan)
            case asks.Note() | asks.Anchor():
                what = (
                    _("A note for the log") if isinstance(ask, asks.Note) else _("See their Anchor")
                )
                field = ProseField(Audience.PLAYERS, ask.text)
                form = ask_prose(
                    f"{what} · {kid.name}", _("Note"), lambda it: accept(text=it), field
                )
                table.open(form)
            case asks.Experience():
                fields = {"merits": (kid.name, TicksField(list(Merit), ask.merits))}
                table.open(Form(_("Award experience"), fields, accept, intro=merit_questions()))
            case _:
                self._ask_what_to_do(request, [self._intro_for(request)])

    def _ask_what_to_do(self, request: Request, intro: list[Piece], *more: Option) -> None:
        options = [
            Option(_("Accept"), partial(self._accept, request), needs_its_key=True),
            Option(_("Refuse"), partial(self._ask_why_not, request)),
        ]
        self._table.open(Menu(asker(self._table.campaign, request), [*options, *more], intro))

    def _show_changes(self, request: Request, changes: list[Change]) -> None:
        items = self.tracker.game.players.campaign.kids[request.kid].sheet.items
        # The form already has the changes made since the request, so the GM's list is final.
        seen = {"items_then": items} if isinstance(request.ask, asks.SheetChange) else {}

        def accept(**words: str) -> None:
            self._accept(request, fields={it.field: it.after for it in changes} | words, **seen)

        def field(change: Change) -> AnyField:
            if change.field in sheets.LABELS:
                return sheet_field(change.field, change.after)
            return ProseField(Audience.PLAYERS, change.after)

        def reword() -> None:
            fields = {it.field: (it.label, field(it)) for it in text_changes}
            self._table.open(Form(_("Reword it"), fields, accept))

        text_changes = [it for it in changes if it.field not in (*Attribute, *Skill)]
        intro: list[Piece] = [
            text(
                (f"{it.label}  ", HEADING),
                (f"{it.before} → " if it.before else "", MUTED),
                it.after or "—",
            )
            for it in changes
        ]
        rewording = [Option(_("Reword it"), reword)] if text_changes else []
        self._ask_what_to_do(request, intro, *rewording)

    def _intro_for(self, request: Request) -> str:
        known = self._table.tracker.game.players.campaign
        return (
            f"{asker(known, request)} · {shortened(one_line(request_words(known, request)), 200)}"
        )

    def do_refuse(self) -> None:
        if self.rows.cursor is None or not self._listed:
            raise Refused(_("Choose with the arrows first."))
        request = list(self._listed.values())[self.rows.cursor]
        self._desk.require_waiting(request)
        self.close()
        self._ask_why_not(request)

    def _ask_why_not(self, request: Request) -> None:
        def refuse(reason: str) -> None:
            self._desk.refuse(request, reason)
            self._table.tracker.say(_("The request is refused."))

        field = TextField(placeholder=_("optional"), audience=Audience.PLAYERS)
        fields = {"reason": (_("Reason"), field)}
        intro = [self._intro_for(request)]
        self._table.open(Form(_("Refuse the request"), fields, refuse, intro=intro))

    def do_seats(self) -> None:
        table, seats = self._table, self._desk.seating.seats

        def unseat(kid: Kid) -> None:
            self._desk.unseat(kid.id)
            table.tracker.say(_("{name} has no seat now.", name=kid.name))

        options = [
            Option(
                text(
                    kid.name, "  ", (_("phone {number}", number=phone_number(seats[kid.id])), MUTED)
                ),
                partial(unseat, kid),
                needs_its_key=True,
            )
            for kid in self.campaign.party
            if kid.id in seats
        ]
        if not options:
            raise Refused(_("Nobody is seated. A player picks their kid on the page, and asks."))
        self.close()
        table.open(Menu(_("Take a seat away"), options))
