"""What is prepared comes into play: a clue is found, a person met, the countdown moves."""

from collections.abc import Callable, Iterable
from functools import partial

from tracker.campaign.actions import clues, countdown, people, throwing
from tracker.campaign.public import public_words
from tracker.campaign.records import Clue, Id
from tracker.campaign.scene_contents import clues_at_hand, people_in
from tracker.campaign.state import Person, Step
from tracker.errors import Refused
from tracker.locale import _
from tracker.reports import phrases
from tracker.reports.kinds import title_of
from tracker.reports.names import Names
from tracker.rules.dice import LooseDice
from tracker.strings import first_line, matches, search_key
from tracker.ui.game.marks import PRIVATE
from tracker.ui.game.previews import preview, publishing
from tracker.ui.game.views import GameView
from tracker.ui.kit.finder import SearchMenu, search_among
from tracker.ui.kit.form import ask_prose
from tracker.ui.kit.menu import Menu, Option
from tracker.ui.kit.text import MUTED, text


def write_clue(view: GameView) -> None:
    view.open(ask_prose(_("Write down a clue"), _("Clue"), view.deferred(clues.improvise_clue)))


def find_clue(view: GameView, find: Callable[[Id], object]) -> None:
    """Those at hand take one key each, and any other is searched for."""
    campaign, names = view.campaign, Names(view.journal)
    unfound, at_hand = (
        [each for each in campaign.clues.values() if not each.found],
        clues_at_hand(campaign),
    )

    def option(clue: Clue) -> Option:
        holder = campaign.people.get(clue.person or "") or campaign.scenes.get(clue.scene or "")
        where = title_of(holder, names) if holder and holder is not campaign.scene else ""
        return Option(
            text(title_of(clue, names), "  ", (where, MUTED)),
            partial(_preview_clue, view, clue.id, partial(find, clue.id)),
            about=clue.text,
        )

    def search() -> None:
        view.open(SearchMenu(title, _("Type any of its words"), search_among(map(option, unfound))))

    if not unfound:
        raise Refused(_("No prepared clue is left to find."))
    title = _("The kids find a prepared clue")
    elsewhere = (
        [Option(_("Another, from elsewhere…"), search, "0")] if len(at_hand) < len(unfound) else []
    )
    view.open(Menu(title, [*map(option, at_hand), *elsewhere]))


def _preview_clue(view: GameView, clue: Id, find: Callable[[], object]) -> None:
    preview(view, _("Clue"), [clue], [publishing(_("The kids find it"), find)])


def _preview_person(view: GameView, person: Id) -> None:
    meet = publishing(_("The kids meet them"), view.deferred(people.meet, person))
    preview(view, _("Person"), [person], [meet])


def _meet(view: GameView, person: Person) -> None:
    if person.met:
        view.carry_out(people.meet, person.id)
    else:
        _preview_person(view, person.id)


def meet_somebody(view: GameView) -> None:
    """The scene's people are listed. Any other is found by name, or else made up."""
    campaign = view.campaign
    here = people_in(campaign, campaign.scene) if campaign.scene else []

    def option(person: Person) -> Option:
        return Option(
            public_words(person),
            partial(_meet, view, person),
            _("met") if person.met else _("not met yet"),
        )

    def names_of(person: Person) -> str:
        return f"{person.name} {person.told_as}"

    def find(query: str) -> list[Option]:
        if not (words := search_key(query).split()):
            return [option(each) for each in sorted(here, key=lambda person: person.met)]
        alike = sorted(
            (each for each in campaign.people.values() if matches(query, names_of(each))),
            key=lambda each: len(each.name),
        )
        named = [each for each in alike if _begin_words(words, names_of(each))]
        new = Option(query.strip(), view.deferred(people.meet_by_name, query), _("somebody new"))
        newcomer = [] if people.person_named(campaign, query) else [new]
        return [
            *map(option, named),
            *newcomer,
            *(option(each) for each in alike if each not in named),
        ]

    view.open(SearchMenu(_("The kids meet somebody"), _("Type a name"), find))


def _begin_words(typed: Iterable[str], name: str) -> bool:
    words = search_key(name).split()
    return all(any(word.startswith(each) for word in words) for each in typed)


def advance_countdown(view: GameView) -> None:
    mystery = view.campaign.mystery
    steps = list(mystery.countdown.values()) if mystery else []
    untold = [step for step in steps if step.happened and not step.told][-1:]
    ended = mystery and not mystery.next_step
    step_menu(view, untold[0] if ended and untold else countdown.next_step(view.campaign), *untold)


def step_menu(view: GameView, step: Step, *untold: Step) -> None:
    # The first choice never tells the players anything, so that it can be made by habit.
    happen = view.deferred(countdown.advance, step)
    tell = partial(happen, tell=True)
    if step.told:
        options = [Option(_("It has happened, and the players know"), lambda: None)]
    elif step.happened:
        leave = Option(_("It has happened. Leave it untold"), lambda: None)
        options = [leave, publishing(_("Tell the players"), tell)]
    else:
        unseen = Option(_("It happens, unseen"), happen)
        options = [unseen, publishing(_("It happens, and the players are told"), tell)]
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


def make_known(view: GameView, thing: Person | Clue) -> None:
    """What the kids know of already can still be reworded here."""
    if isinstance(thing, Clue):
        _preview_clue(view, thing.id, view.deferred(clues.find_clue, thing.id))
    else:
        _preview_person(view, thing.id)


def throw_loose_dice(view: GameView) -> None:
    options = (Option(str(dice), view.deferred(throwing.throw_loose, dice)) for dice in LooseDice)
    view.open(Menu(_("Throw a d6, 2d6 or d66"), options))
