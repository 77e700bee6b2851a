"""A line of the log, up close: its detail, a note beside it, or a correction."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from textual.content import Content

from tracker.campaign import events as e
from tracker.campaign.actions import history
from tracker.campaign.records import Id
from tracker.locale import _
from tracker.locale.formats import clock_time, long_date
from tracker.reports.lines import Line, lines_of
from tracker.reports.log import Log
from tracker.reports.names import Names
from tracker.rules.conditions import Condition
from tracker.ui.dialogs.form import AnyField, Form, ask
from tracker.ui.dialogs.menu import Menu, Option
from tracker.ui.dialogs.reader import Reader
from tracker.ui.flows.staging import roster
from tracker.ui.keys.registry import STATE_KEYS
from tracker.ui.text import BLANK, HEADING, MUTED, state, text, wrapped
from tracker.ui.view import View
from tracker.ui.widgets import drawings
from tracker.ui.widgets.fields import KidsField, TextField, yes_or_no


def show_detail(view: View, line: Line) -> None:
    journal, entry = view.journal, line.entry
    log = Log(journal, secrets=view.shows_secrets())
    lines = list(lines_of(journal, entry, line.undone))
    if line.roll and not line.undone:
        lines = [each for step in journal.steps_of(line.roll) for each in lines_of(journal, step)]
    then = journal.campaign_at(journal.place(entry.seq + 1))

    def draw(width: int) -> list[Content]:
        drawn = []
        for each in filter(log.shows, lines):
            drawn += drawings.told(each, log.names, width, with_pool=True)
        drawn += [BLANK, text((_("The party at that moment"), HEADING))]
        for kid in then.party:
            standing = drawings.standing(then, kid, width - 2)
            calm = "" if standing else text(("  " + _("no States"), MUTED))
            drawn += wrapped(text((log.names.kid(kid.id), "bold"), calm), width)
            drawn += (text("  ", each) for each in standing)
        return drawn

    view.open(Reader(f"{long_date(entry.at)}, {clock_time(entry.at)}", draw))


def add_note(view: View, line: Line) -> None:
    fields: dict[str, tuple[str, AnyField]] = {
        "text": (_("Note"), TextField()),
        "private": (_("Private"), yes_or_no(False)),
    }
    view.open(Form(_("Add a note here"), fields, view.action(history.add_note_at, line.entry.seq)))


def correct(view: View, line: Line) -> None:
    options = [*_line_corrections(view, line), *_roll_corrections(view, line)]
    if not options:
        raise history.not_correctable()
    said = text(line.text(Names(view.journal))).truncate(130, ellipsis=True)
    view.open(Menu(_("Correct this line"), options, [said.stylize(MUTED)]))


def _choose_kid(view: View, then: Callable[[Id], object], but: Iterable[Id]) -> None:
    options = (
        Option(kid.name, partial(then, kid.id), str(number) if number < 10 else "")
        for number, kid in enumerate(view.campaign.party, 1)
        if kid.id not in but
    )
    view.open(Menu(_("Who was it?"), options))


def _line_corrections(view: View, line: Line) -> Iterator[Option]:
    event, place = line.event, (line.entry.seq, line.index)
    if history.is_movable(event):
        move = view.action(history.change_kid, *place)
        yield Option(_("It was another kid"), partial(_choose_kid, view, move, line.kids))
    if isinstance(event, history.STATE_CHANGES):
        change = view.action(history.change_condition, *place)
        states = [
            Option(state(each), partial(change, each), STATE_KEYS[each])
            for each in Condition
            if each is not event.condition
        ]
        yield Option(_("It was another State"), lambda: view.open(Menu(_("Which State?"), states)))
    if isinstance(event, e.HideoutVisited):
        yield Option(_("Other kids were there"), partial(_change_resting, view, line, event))
    if (words := history.words_of(event)) is not None:
        reword = view.action(history.reword, *place)
        yield Option(
            _("Reword it"), lambda: view.open(ask(_("Reword it"), _("Text"), reword, words))
        )
    if isinstance(event, history.STRIKABLE):
        yield Option(_("Strike out this line alone"), view.action(history.strike, *place), "x")


def _change_resting(view: View, line: Line, visit: e.HideoutVisited) -> None:
    fields = {"kids": (_("Who rests"), KidsField(view.campaign.party, list(visit.cleared)))}
    change = view.action(history.change_resting, line.entry.seq, line.index)
    view.open(Form(_("The Guarida"), fields, change, intro=[roster(view)]))


def _roll_corrections(view: View, line: Line) -> Iterator[Option]:
    if not line.roll or line.undone:
        return
    if isinstance(event := line.event, e.Thrown | e.ConditionMarked):
        move = view.action(history.change_roller, line.roll, event.kid)
        yield Option(_("Another kid made this roll"), partial(_choose_kid, view, move, line.kids))
    yield Option(
        _("The whole roll never happened"), view.action(history.strike_roll, line.roll), "r"
    )
