"""What the help finds besides commands: kids, scenes, rules, preparation and the log."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import islice

from tracker.campaign.events import Kind
from tracker.campaign.model.state import Kid, Scene
from tracker.campaign.model.things import headings_of, things_in
from tracker.locale import _
from tracker.locale.terms import starting_with, term
from tracker.reports.log.lines import Line
from tracker.reports.log.log import Log
from tracker.reports.prepared.kinds import kind_of, title_of, words_of
from tracker.reports.reference import Topic, skill_topic, topics
from tracker.reports.wording.names import Names, distinct_titles
from tracker.rules.traits import Skill
from tracker.text.strings import first_line
from tracker.ui.game.views import FullScreenView, GameView
from tracker.ui.kit.menu import Option
from tracker.ui.kit.reader import ReadingDialog
from tracker.ui.kit.text import MUTED
from tracker.ui.kit.view import run_all
from tracker.ui.mystery import scene_opening
from tracker.ui.reference import draw_topic
from tracker.ui.review.log import LogScreen

_LATEST_LINES = 600
"""The help searches only this many log lines, since a whole campaign would delay the keys."""
_LONGEST_LINE = 110
_LETTERS_OF_A_SKILL = 4
"""A query needs this many letters to count as a skill. Fewer would also begin many commands."""


def options(view: GameView) -> list[Option]:
    """List what the help can find. In a dialog, list only what can be read without leaving it."""
    if not isinstance(view, FullScreenView):
        return [*_rules(view), *_pages(view)]
    return [*_kids(view), *_scenes(view), *_rules(view), *_pages(view), *_latest_lines(view)]


def skill_rule_first(found: Sequence[Option], query: str) -> list[Option]:
    """If the query begins a skill's name, put its rule above the rows that roll it for each kid."""
    skills = starting_with(query.strip()) if len(query.strip()) >= _LETTERS_OF_A_SKILL else ()
    titles = [skill_topic(skill).title for skill in skills]
    return sorted(found, key=lambda option: option.label not in titles)


def wider_searches(view: GameView, query: str, again: Callable[[], None]) -> Iterator[Option]:
    def search_log() -> None:
        log = LogScreen()
        log.after_begin = partial(log.pasted, query)
        _open_from_the_table(view, log)

    if isinstance(view, FullScreenView):
        yield Option((_("Search the whole log"), MUTED), search_log, "…")
        if not view.shows_secrets():
            label = (_("Search what is private too"), MUTED)
            yield Option(label, run_all(partial(view.toggle_secrets, remember=False), again), "…")


def _open_from_the_table(view: GameView, log: LogScreen) -> None:
    tracker = view.tracker
    tracker.table()
    tracker.push_screen(log)


def _kids(view: GameView) -> Iterator[Option]:
    def select(kid: Kid, skill: Skill | None = None) -> None:
        table = view.tracker.table()
        table.select(kid)
        if skill:
            table.handler("roll")(skill)

    for kid in view.campaign.party:
        yield Option(kid.name, partial(select, kid), _("kid"), about=kid.sheet.name)
    for kid in view.campaign.present:
        for skill in Skill:
            yield Option(f"{kid.name} · {term(skill)}", partial(select, kid, skill), _("roll"))


def _scenes(view: GameView) -> Iterator[Option]:
    titles = distinct_titles(view.shown_campaign)
    for scene in reversed(view.shown_campaign.scenes.values()):
        go = partial(scene_opening.open_scene, view, view.campaign.scenes[scene.id])
        yield Option(titles[scene.id], go, _("scene"))


def _rules(view: GameView) -> Iterator[Option]:
    def read(topic: Topic) -> None:
        view.open(ReadingDialog(topic.title, partial(draw_topic, topic)))

    for topic in topics(view.campaign.push, view.campaign.further_rules):
        yield Option(topic.title, partial(read, topic), _("rule"), about=topic.text)


def _pages(view: GameView) -> Iterator[Option]:
    names, things = Names(view.shown_journal), things_in(view.shown_campaign)
    for thing in (it for stored in things for it in (stored, *headings_of(stored))):
        read = partial(view.follow, thing.id)
        label = _("text") if isinstance(thing, Scene) else _(kind_of(thing).label).lower()
        yield Option(title_of(thing, names), read, label, about=words_of(thing))


def _latest_lines(view: GameView) -> Iterator[Option]:
    def show(line: Line) -> None:
        _open_from_the_table(view, LogScreen(at=line))

    log = Log(view.shown_journal)
    for line in islice(log.backwards(), _LATEST_LINES):
        if line.kind is not Kind.SETUP:
            words = line.text(log.names)
            label = first_line(words, _LONGEST_LINE)
            yield Option(label, partial(show, line), _("Log").lower(), about=words)
