"""Menus that bring prepared things into play: clues, people and the countdown's steps."""

from collections.abc import Callable
from functools import partial

from tracker.campaign.actions import clues, countdown, handouts, people, throwing
from tracker.campaign.events.records import Clue, Id
from tracker.campaign.model.state import Person, Step
from tracker.campaign.model.wording import public_words, typed_markdown
from tracker.campaign.secrecy.disclosure import disclosure_of
from tracker.campaign.story.scene_contents import clues_at_hand
from tracker.errors import Refused
from tracker.locale import _
from tracker.reports.prepared.kinds import title_of
from tracker.reports.wording import phrases
from tracker.reports.wording.names import Names
from tracker.rules.dice import LooseDice
from tracker.text.strings import first_line
from tracker.ui.game.marks import PRIVATE
from tracker.ui.game.previews import as_a_row, preview, publishing_option, with_send_at_once
from tracker.ui.game.views import GameView
from tracker.ui.kit.audience import Audience
from tracker.ui.kit.finder import SearchMenu, search_among
from tracker.ui.kit.form import ask_prose
from tracker.ui.kit.menu import Menu, Option
from tracker.ui.kit.prose_field import ProseField
from tracker.ui.kit.text import NO_BREAK, text
from tracker.ui.kit.view import run_all
from tracker.ui.mystery.pictures import picture_options


def write_clue(view: GameView) -> None:
    write = view.deferred(clues.improvise_clue)
    field = ProseField(Audience.PLAYERS, redact=typed_markdown)
    view.open(ask_prose(_("Write down a clue"), _("Clue"), write, field))


def find_clue(view: GameView, answer: Callable[[Id], object] | None = None) -> None:
    """List the clues that the kids could find. Those at hand take one key each.

    In a roll, pass `answer`: it gets the id of the clue that is chosen to answer a question.
    """
    campaign, names = view.campaign, Names(view.journal)
    at_hand = clues_at_hand(campaign)
    every = sorted(campaign.clues.values(), key=lambda clue: clue.found)
    others = [clue for clue in every if clue not in at_hand and not (answer and clue.found)]

    def option(clue: Clue) -> Option:
        holder = campaign.people.get(clue.person or "") or campaign.scenes.get(clue.scene or "")
        where = title_of(holder, names) if holder and holder is not campaign.scene else ""
        words = as_a_row(public_words(clue))
        aside = _("found") if clue.found else where.replace(" ", NO_BREAK)
        label = text(words, (f" [{aside}]" if aside else "", PRIVATE))
        look = partial(answer, clue.id) if answer else partial(make_known, view, clue)
        find = look if answer else view.deferred(clues.find_clue, clue.id)
        row = Option(label, look, about=clue.text)
        return row if clue.found else with_send_at_once(view, disclosure_of(clue), find, row)

    def search() -> None:
        find = search_among(map(option, (*at_hand, *others)))
        view.open(SearchMenu(_("Clues"), _("Type any of its words"), find))

    options = list(map(option, at_hand))
    if others:
        options.append(Option(_("Another, from elsewhere…"), search, "0"))
    if not answer:
        options.append(Option(_("Write one down…"), partial(write_clue, view), "w"))
    if not (at_hand or others):
        raise Refused(_("No prepared clue is left to find."))
    view.open(Menu(_("The kids find a clue"), options))


def make_known(view: GameView, thing: Person | Clue) -> None:
    """Preview a clue or a person, and offer to make it known to the kids.

    What they know already can still be reworded here, or put on their screen.
    """
    if isinstance(thing, Clue):
        title, is_known, label = _("Clue"), thing.found, _("The kids find it")
        on_screen = _("They find it, and it goes on their screen")
        tell: Callable[..., object] = clues.find_clue
        show: Callable[..., object] = handouts.show_clue
    else:
        here = view.campaign.scene
        is_known = thing.met and (not here or thing.id in here.people)
        title, label = _("Person"), _("The kids meet them")
        on_screen = _("They meet them, and it goes on their screen")
        tell, show = people.meet, handouts.show_person
    options = [] if is_known else [publishing_option(label, view.deferred(tell, thing.id))]
    also = _("Put it on their screen") if is_known else on_screen
    options.append(publishing_option(also, view.deferred(show, thing.id)))
    if isinstance(thing, Person):
        options += picture_options(
            view, thing, run_all() if is_known else view.deferred(tell, thing.id)
        )
    preview(view, title, [thing.id], options)


def advance_countdown(view: GameView) -> None:
    """Offer the next step. If none is left, offer the latest that happened and was not told."""
    mystery = view.campaign.mystery
    steps = list(mystery.countdown.values()) if mystery else []
    latest_untold = [step for step in steps if step.happened and not step.told][-1:]
    if mystery and not mystery.next_step and latest_untold:
        step_menu(view, latest_untold[0])
    else:
        step_menu(view, countdown.next_step(view.campaign), *latest_untold)


def step_menu(view: GameView, step: Step, *untold: Step) -> None:
    # The first choice never tells the players anything, so that it can be made by habit.
    happen = view.deferred(countdown.advance, step)
    tell = partial(happen, tell=True)
    if step.told:
        options = [Option(_("It has happened, and the players know"), lambda: None)]
    elif step.happened:
        leave = Option(_("It has happened. Leave it untold"), lambda: None)
        options = [leave, publishing_option(_("Tell the players"), tell)]
    else:
        unseen = Option(_("It happens, unseen"), happen)
        options = [unseen, publishing_option(_("It happens, and the players are told"), tell)]
    options += (
        Option(
            _("The step before: {text}", text=first_line(each.text, 40)),
            partial(step_menu, view, each),
        )
        for each in untold
        if each != step
    )
    progress = phrases.progress(view.campaign.mysteries[step.mystery])
    as_written = [(step.text, PRIVATE)] if step.text != public_words(step) else []
    preview(view, f"{_('Countdown')} {progress}", [step.id], options, as_written)


def throw_loose_dice(view: GameView) -> None:
    options = (Option(str(dice), view.deferred(throwing.throw_loose, dice)) for dice in LooseDice)
    view.open(Menu(_("Throw a d6, 2d6 or d66"), options))
