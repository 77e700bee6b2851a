"""A line of the log, up close: its detail, a note beside it, or a correction."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial

from textual.content import Content

from tracker.campaign import events as e
from tracker.campaign.corrections import line_edits, roll_edits
from tracker.campaign.corrections.restoring import restore
from tracker.campaign.corrections.rewriting import not_correctable
from tracker.campaign.events.records import Id
from tracker.campaign.model.validation import clean_text
from tracker.locale import _
from tracker.locale.formats import clock_time, long_date
from tracker.reports.log.lines import Line, lines_of
from tracker.reports.wording.names import Names
from tracker.rules.conditions import Condition
from tracker.rules.outcomes import Outcome
from tracker.ui.game.keys import STATE_KEYS
from tracker.ui.game.kids_field import KidsField
from tracker.ui.game.log_lines import draw_line
from tracker.ui.game.marks import state
from tracker.ui.game.rulings import choose_price, ruling_fields
from tracker.ui.game.views import GameView
from tracker.ui.kit.audience import Audience
from tracker.ui.kit.fields import ChoiceField
from tracker.ui.kit.form import Form, ask_prose
from tracker.ui.kit.menu import Menu, Option
from tracker.ui.kit.prose_field import ProseField
from tracker.ui.kit.reader import ReadingDialog
from tracker.ui.kit.text import BLANK, HEADING, MUTED, fitted, text, wrapped
from tracker.ui.mystery import clue_and_step_menus, forms
from tracker.ui.party.sheet import standing
from tracker.ui.review.notes import note_fields


def show_detail(view: GameView, line: Line) -> None:
    journal, entry = view.journal, line.entry
    shown = view.shown_journal
    names = Names(journal if line.undone else shown)
    lines = list(lines_of(shown, entry, line.undone))
    if line.roll and not line.undone:
        lines = [each for step in journal.steps_of(line.roll) for each in lines_of(shown, step)]
    then = shown.campaign_at(journal.place(entry.seq + 1))

    def draw(width: int) -> list[Content]:
        drawn = []
        for each in (each for each in lines if not each.is_implied):
            drawn += draw_line(each, names, width)
        drawn += [BLANK, text((_("The party at that moment"), HEADING))]
        for kid in then.party:
            details = standing(then, kid, width - 2)
            calm = "" if details else text(("  " + _("no States"), MUTED))
            drawn += wrapped(text((names.kid(kid.id), "bold"), calm), width)
            drawn += (text("  ", each) for each in details)
        return drawn

    view.open(ReadingDialog(f"{long_date(entry.at)}, {clock_time(entry.at)}", draw))


def add_note(view: GameView, line: Line) -> None:
    fields = note_fields("", private=False)
    view.open(
        Form(_("Add a note here"), fields, view.deferred(line_edits.add_note_at, line.entry.seq))
    )


def correct(view: GameView, line: Line) -> None:
    if line.undone:
        label = _("Bring the whole roll back") if line.roll else _("Bring it back")
        options = [Option(label, view.deferred(restore, line.entry.seq), needs_its_key=True)]
    else:
        options = [*_line_corrections(view, line), *_roll_corrections(view, line)]
    if not options:
        raise not_correctable()
    said = fitted(line.text(Names(view.journal if line.undone else view.shown_journal)), 130)
    view.open(Menu(_("Correct this line"), options, [said.stylize(MUTED)]))


def _choose_kid(view: GameView, then: Callable[[Id], object], but: Iterable[Id]) -> None:
    options = (
        Option(kid.name, partial(then, kid.id), str(number) if number < 10 else "")
        for number, kid in enumerate(view.campaign.party, 1)
        if kid.id not in but
    )
    view.open(Menu(_("Who was it?"), options))


def _line_corrections(view: GameView, line: Line) -> Iterator[Option]:
    # The line may be the players' copy, and a rewording must start from the GM's whole text.
    event, place = view.journal.events(line.entry)[line.index], (line.entry.seq, line.index)
    if line_edits.is_movable(event):
        move = view.deferred(line_edits.change_kid, *place)
        yield Option(_("It was another kid"), partial(_choose_kid, view, move, line.kids))
    if isinstance(event, line_edits.STATE_CHANGES):
        change = view.deferred(line_edits.change_condition, *place)
        states = [
            Option(state(each), partial(change, each), STATE_KEYS[each])
            for each in Condition
            if each is not event.condition
        ]
        yield Option(_("It was another State"), lambda: view.open(Menu(_("Which State?"), states)))
    if isinstance(event, e.HideoutVisited):
        yield Option(_("Other kids were there"), partial(_change_resting, view, line, event))
    if (words := line_edits.editable_words(event)) is not None:
        reword = view.deferred(line_edits.reword, *place)
        audience = Audience.GM if _is_for_the_gm(view, event) else Audience.PLAYERS
        ask = partial(ask_prose, _("Reword it"), _("Text"), reword)
        yield Option(_("Reword it"), lambda: view.open(ask(ProseField(audience, words))))
    if isinstance(event, e.ClueFound) and (clue := view.campaign.clues.get(event.clue.id)):
        edit = partial(forms.edit, view, clue, lambda _id: None)
        yield Option(
            _("Reword it"),
            partial(clue_and_step_menus.make_known, view, clue) if clue.told_as else edit,
            "e",
        )
    if isinstance(event, e.NoteAdded) and not event.thread:
        yield Option(_("Keep it open, as a thread"), view.deferred(line_edits.keep_open, *place))
    if isinstance(event, e.NoteAdded) and not event.private:
        yield Option(_("Make it private"), view.deferred(line_edits.make_private, *place), "p")
    if isinstance(event, line_edits.STRIKABLE):
        yield Option(_("Strike out this line alone"), view.deferred(line_edits.strike, *place), "x")


def _is_for_the_gm(view: GameView, event: e.Event) -> bool:
    """Return whether an event's text is marked private.

    A public note that holds only an aside does not count: rewording it can make it visible.
    """
    if isinstance(event, e.ThreadClosed):
        return view.campaign.threads[event.thread].private
    return isinstance(event, e.NoteAdded) and event.private


def _change_resting(view: GameView, line: Line, visit: e.HideoutVisited) -> None:
    fields = {"kids": (_("Who rests"), KidsField(view.campaign.party, list(visit.cleared)))}
    change = view.deferred(line_edits.change_resting, line.entry.seq, line.index)
    view.open(Form(_("The Guarida"), fields, change))


def _roll_corrections(view: GameView, line: Line) -> Iterator[Option]:
    if not line.roll:
        return
    if isinstance(event := line.event, e.Thrown | e.ConditionMarked):
        move = view.deferred(roll_edits.change_roller, line.roll, event.kid)
        yield Option(_("Another kid made this roll"), partial(_choose_kid, view, move, line.kids))
    if line.roll not in view.campaign.rolls:
        yield Option(_("It ended otherwise"), partial(_overrule, view, line.roll, line.kids), "!")
    yield Option(
        _("The whole roll never happened"), view.deferred(roll_edits.strike_roll, line.roll), "r"
    )


def _overrule(view: GameView, roll_id: Id, concerned: Sequence[Id]) -> None:
    settled = roll_edits.settlement(view.journal, roll_id)
    roll, names = settled.roll, Names(view.journal)

    def ask_prices(ruling: tuple[Id, Outcome, str], prices: dict[Id, Condition | None]) -> None:
        """Ask each kid who would owe a State which one they take, and then apply the ruling."""
        ruled_kid, outcome, _reason = ruling
        owing = roll_edits.owing_if(settled, ruled_kid, outcome)
        if kid := next((each for each in owing if each.id not in prices), None):
            choose_price(view, kid, lambda price: ask_prices(ruling, prices | {kid.id: price}))
        else:
            view.carry_out(roll_edits.overrule, roll.id, *ruling, prices)

    kid = next((each for each in concerned if each in roll.attempts), next(iter(roll.attempts)))
    fields = ruling_fields(roll, kid)
    if len(roll.attempts) > 1:
        fields["kid"] = (
            _("For"),
            ChoiceField({each: names.kid(each) for each in roll.attempts}, kid),
        )

    def check(reason: str, outcome: Outcome, kid: Id = kid) -> tuple[Id, Outcome, str]:
        return kid, outcome, clean_text(reason, _("Reason"))

    title = f"{_('Overrule the outcome')} · {names.kids(roll.attempts)}"
    view.open(Form(title, fields, check, lambda ruling: ask_prices(ruling, {})))
