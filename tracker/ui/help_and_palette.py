"""Help and the command palette, both read from the registry of commands."""

from collections.abc import Iterator
from functools import partial

from tracker.campaign.state import Kid, Scene
from tracker.campaign.things import headings_of, things_in
from tracker.locale import _
from tracker.locale.terms import term
from tracker.reports.kinds import kind_of, title_of, words_of
from tracker.reports.names import Names, distinct_titles
from tracker.reports.reference import Topic, topics
from tracker.rules.traits import Skill
from tracker.ui.game.views import FullScreenView, GameView
from tracker.ui.kit.commands import CONTEXTS, Command
from tracker.ui.kit.finder import SearchMenu, search_among
from tracker.ui.kit.keybar import keys_shown
from tracker.ui.kit.menu import Option
from tracker.ui.kit.reader import ReadingDialog
from tracker.ui.kit.view import View
from tracker.ui.mystery import opening
from tracker.ui.reference import draw_topic


def _commands(view: View) -> list[Option]:
    def run(command: Command) -> None:
        if command.numbered:
            view.shell.say(_(command.label))
        else:
            view.run(command)

    return [
        Option(_(command.label), partial(run, command), keys_shown(command, keys))
        for command, keys in view.commands()
    ]


def show_help(view: View) -> None:
    title = f"{_('Help')} · {_(CONTEXTS[view.context].title)}"
    hint = _("Type to search; Enter does it")
    options = _commands(view)
    view.open(SearchMenu(title, hint, search_among(options)))


def show_palette(view: GameView) -> None:
    options = _commands(view)
    if view.tracker.playing:
        if isinstance(view, FullScreenView):
            options += (*_table_commands(view), *_kids(view), *_scenes(view))
        options += (*_rules(view), *_pages(view))
    title = _("Find a command, kid, rule or anything prepared")
    view.open(SearchMenu(title, _("A kid and a skill start that roll"), search_among(options)))


def _table_commands(view: GameView) -> Iterator[Option]:
    """From any other page, the table's commands go back to it first."""

    def run(command: Command) -> None:
        view.tracker.table().run(command)

    if view.context != "table":
        for command in CONTEXTS["table"].commands:
            if not command.numbered and view.tracker.offers(command):
                yield Option(_(command.label), partial(run, command), _("table"))


def _kids(view: GameView) -> Iterator[Option]:
    def select(kid: Kid, skill: Skill | None = None) -> None:
        table = view.tracker.table()
        table.select(kid)
        if skill:
            table.handler("roll")(skill)

    for kid in view.campaign.party:
        yield Option(kid.name, partial(select, kid), _("kid"))
    for kid in view.campaign.present:
        for skill in Skill:
            yield Option(f"{kid.name} · {term(skill)}", partial(select, kid, skill), _("roll"))


def _scenes(view: GameView) -> Iterator[Option]:
    titles = distinct_titles(view.seen)
    for scene in reversed(view.seen.scenes.values()):
        go = partial(opening.open_scene, view, view.campaign.scenes[scene.id])
        yield Option(titles[scene.id], go, _("scene"))


def _pages(view: GameView) -> Iterator[Option]:
    names = Names(view.reading)
    for thing in (it for stored in things_in(view.seen) for it in (stored, *headings_of(stored))):
        read = partial(view.follow, thing.id)
        label = _("text") if isinstance(thing, Scene) else _(kind_of(thing).label).lower()
        yield Option(title_of(thing, names), read, label, about=words_of(thing))


def _rules(view: GameView) -> Iterator[Option]:
    def read(topic: Topic) -> None:
        view.open(ReadingDialog(topic.title, partial(draw_topic, topic)))

    for topic in topics(view.campaign.push, view.campaign.further_rules):
        yield Option(topic.title, partial(read, topic), _("rule"), about=topic.text)
