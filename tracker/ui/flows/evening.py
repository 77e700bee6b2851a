"""Sessions, recaps, notes, clues and the Ancla."""

from collections.abc import Callable
from functools import partial

from tracker.campaign.actions import clues, health, sessions
from tracker.campaign.errors import Refused
from tracker.campaign.records import Id
from tracker.campaign.state import Kid
from tracker.locale import _
from tracker.reports import phrases
from tracker.reports.recap import recap
from tracker.ui.dialogs.form import Form, ask
from tracker.ui.dialogs.reader import Reader
from tracker.ui.text import MUTED, joined, state, text
from tracker.ui.view import View
from tracker.ui.widgets import drawings
from tracker.ui.widgets.fields import DigitField, TextField


def write_note(view: View, private: bool = False) -> None:
    title = _("Write a private note") if private else _("Write a note")
    view.open(ask(title, _("Note"), view.action(sessions.note, private=private)))


def write_clue(view: View) -> None:
    view.open(ask(_("Write down a clue"), _("Clue"), view.action(clues.improvise_clue)))


def visit_anchor(view: View, kid: Kid) -> None:
    def visit(story: str) -> Refused | None:
        try:
            view.act(health.visit_anchor, kid.id, story)
        except Refused as refusal:
            # With nothing typed to lose, the form closes, so that the next keys reach the table.
            if story:
                raise
            return refusal
        return None

    def report(refusal: Refused | None) -> None:
        if refusal:
            raise refusal

    states = joined(", ", map(state, kid.marked)) or text((_("no States"), MUTED))
    title = _("{name} turns to {anchor}", name=kid.name, anchor=phrases.anchor(kid.sheet.anchor))
    fields = {"story": (_("Story"), TextField(placeholder=_("optional")))}
    view.open(
        Form(title, fields, visit, report, [text((f"{_('Recovers from')}: ", MUTED), states)])
    )


def show_recap(view: View, session: int, in_passing: bool = False) -> None:
    view.tracker.say("")
    sections = recap(view.tracker.game.players, session)
    title = f"{_('Previously…')} {phrases.session_title(session)}"
    view.open(Reader(title, partial(drawings.recap, sections), in_passing))


def start_or_end_session(view: View) -> None:
    session = view.campaign.session
    if not view.campaign.in_session or sessions.is_stale(view.journal, view.tracker.game.clock()):
        view.act(sessions.start_session)
        if session:
            show_recap(view, session, in_passing=True)
    elif view.campaign.further_rules and view.campaign.present:
        _ask_experience(view, view.action(sessions.end_session), partial(show_recap, view, session))
    else:
        view.act(sessions.end_session)
        show_recap(view, session)


def award_experience(view: View) -> None:
    if not view.campaign.present:
        raise Refused(_("The party is empty."))
    _ask_experience(view, view.action(sessions.award_experience), lambda: None)


def _ask_experience(
    view: View, award: Callable[[dict[Id, int]], None], then: Callable[[], None]
) -> None:
    def submit(**points: str) -> None:
        award({kid: int(digit) for kid, digit in points.items()})

    party = enumerate(view.campaign.party, 1)
    fields = {kid.id: (f"{n} {kid.name}", DigitField("0")) for n, kid in party if not kid.absent}
    intro = [(_("One digit for each kid."), MUTED)]
    view.open(Form(_("Award experience"), fields, submit, lambda _result: then(), intro))
