"""What is prepared comes into play: a clue is found, a person met, the countdown moves."""

from collections.abc import Callable
from functools import partial

from tracker.campaign import links
from tracker.campaign.actions import clues, countdown, people, throwing
from tracker.campaign.errors import Refused
from tracker.campaign.records import Clue, Id
from tracker.campaign.state import Person, Step
from tracker.locale import _
from tracker.locale.formats import first_line, matches, plain
from tracker.reports import phrases
from tracker.reports.names import Names
from tracker.rules.dice import LooseDice
from tracker.ui.game.marks import PRIVATE
from tracker.ui.game.views import GameView
from tracker.ui.kit.finder import Finder, searching
from tracker.ui.kit.form import ask_prose
from tracker.ui.kit.menu import Menu, Option
from tracker.ui.kit.text import MUTED, text
from tracker.ui.mystery.drawing import title_of


def write_clue(view: GameView) -> None:
    view.open(ask_prose(_("Write down a clue"), _("Clue"), view.deferred(clues.improvise_clue)))


def find_clue(view: GameView, find: Callable[[Id], object]) -> None:
    """Those at hand take one key each, and any other is searched for."""
    campaign, names = view.campaign, Names(view.journal)
    unfound, at_hand = (
        [each for each in campaign.clues.values() if not each.found],
        links.clues_at_hand(campaign),
    )

    def option(clue: Clue) -> Option:
        holder = campaign.people.get(clue.person or "") or campaign.scenes.get(clue.scene or "")
        where = title_of(holder, names) if holder and holder is not campaign.scene else ""
        return Option(
            text(title_of(clue, names), "  ", (where, MUTED)),
            partial(find, clue.id),
            about=clue.text,
        )

    def search() -> None:
        view.open(Finder(title, _("Type any of its words"), searching(map(option, unfound))))

    if not unfound:
        raise Refused(_("No prepared clue is left to find."))
    title = _("The kids find a prepared clue")
    elsewhere = [Option(_("Another, from elsewhere…"), search, "0")] * (len(at_hand) < len(unfound))
    view.open(Menu(title, [*map(option, at_hand), *elsewhere]))


def meet_somebody(view: GameView) -> None:
    """The scene's people are listed. Any other is found by name, or else made up."""
    campaign = view.campaign
    here = links.people_in(campaign, campaign.scene) if campaign.scene else []

    def option(person: Person) -> Option:
        return Option(
            person.name,
            view.deferred(people.meet, person.id),
            _("met") if person.met else _("not met yet"),
        )

    def find(query: str) -> list[Option]:
        if not (words := set(plain(query).split())):
            return [option(each) for each in sorted(here, key=lambda person: person.met)]
        alike = sorted(
            (each for each in campaign.people.values() if matches(query, each.name)),
            key=lambda each: len(each.name),
        )
        # Half a word is more likely the start of a new name than a slip for a secret one.
        named = [each for each in alike if words <= set(plain(each.name).split())]
        new = Option(query.strip(), view.deferred(people.meet_by_name, query), _("somebody new"))
        newcomer = [] if people.person_named(campaign, query) else [new]
        return [
            *map(option, named),
            *newcomer,
            *(option(each) for each in alike if each not in named),
        ]

    view.open(Finder(_("The kids meet somebody"), _("Type a name"), find))


def advance_countdown(view: GameView) -> None:
    mystery = view.campaign.mystery
    steps = list(mystery.countdown.values()) if mystery else []
    untold = [step for step in steps if step.happened and not step.told][-1:]
    ended = mystery and not mystery.next_step
    step_menu(view, untold[0] if ended and untold else countdown.next_step(view.campaign), *untold)


def step_menu(view: GameView, step: Step, *earlier: Step) -> None:
    advance = view.deferred(countdown.advance)
    # The first choice never tells the players anything, so that it can be made by habit.
    options = (
        [Option(_("It has happened. Leave it untold"), lambda: None)]
        if step.happened
        else [
            Option(_("It happens, unseen"), partial(advance, step)),
            Option(_("It happens, and the players are told"), partial(advance, step, tell=True)),
        ]
    )
    options += (
        Option(
            _("Tell the players: {text}", text=first_line(each.text, 40)),
            partial(advance, each, tell=True),
        )
        for each in dict.fromkeys((step, *earlier))
        if each.happened
    )
    progress = phrases.progress(view.campaign.mysteries[step.mystery])
    view.open(Menu(f"{_('Countdown')} {progress}", options, [(step.text, PRIVATE)]))


def make_known(view: GameView, thing: Person | Clue) -> None:
    """It asks, so that one Enter too many while preparing tells the players nothing."""
    if isinstance(thing, Person):
        option = Option(
            _("The kids meet {person}.", person=thing.name), view.deferred(people.meet, thing.id)
        )
    else:
        option = Option(_("The kids find this clue."), view.deferred(clues.find_clue, thing.id))
    view.open(
        Menu(
            title_of(thing, Names(view.journal))[:50], [option, Option(_("Not yet"), lambda: None)]
        )
    )


def throw_loose_dice(view: GameView) -> None:
    options = (Option(str(dice), view.deferred(throwing.throw_loose, dice)) for dice in LooseDice)
    view.open(Menu(_("Throw a d6, 2d6 or d66"), options))
