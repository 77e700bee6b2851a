"""The page of a Mystery, a scene, a person or anything else: all there is to read about it."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import groupby, islice
from typing import assert_never

from textual.content import Content
from textual.style import Style

from tracker.campaign.actions import people
from tracker.campaign.events.records import Clue, Id, Role
from tracker.campaign.model.headings import NotesHeading
from tracker.campaign.model.state import Conflict, Mystery, Person, Scene, Stage, Step
from tracker.campaign.model.things import Thing, thing_with, things_in
from tracker.campaign.model.wording import is_reworded
from tracker.campaign.secrecy.public import JournalView, PlayersJournal
from tracker.campaign.story.loose_ends import loose_ends_by_name
from tracker.campaign.story.name_links import everything_named
from tracker.campaign.story.scene_contents import clues_in, people_in
from tracker.campaign.story.scene_text import text_of
from tracker.locale import Language, _, language
from tracker.locale.formats import listed
from tracker.markdown.plain import escape
from tracker.reports.log.lines import Line
from tracker.reports.prepared.appearances import appearances
from tracker.reports.prepared.kinds import kind_of, title_of, words_of
from tracker.reports.wording import phrases
from tracker.reports.wording.names import Names
from tracker.ui.game.links import LINK, link, linker
from tracker.ui.game.marks import PRIVATE
from tracker.ui.game.views import GameView
from tracker.ui.kit.markdown import draw_markdown
from tracker.ui.kit.rows import Scroll
from tracker.ui.kit.text import (
    BLANK,
    HEADING,
    KEY,
    MUTED,
    clipped,
    fitted,
    labelled,
    paragraphs,
    text,
    wrapped,
)
from tracker.ui.mystery.list_lines import mark_of, marked_text, person_line

_WIDEST = 100
"""A page is at most this many columns wide, since longer lines are hard to read aloud."""
_LINES_OF_AN_APPEARANCE = 3
_LATEST_APPEARANCES = 100
_MOST_CLUES = 200
"""A Mystery's page lists at most this many clues. The outline lists them all."""


class PageDrawer:
    """Draws pages from one view of the journal, so the players' view yields no secrets."""

    def __init__(self, shown_journal: JournalView) -> None:
        self.shown_journal, self._campaign = shown_journal, shown_journal.campaign
        self._names, self._linked = Names(shown_journal), linker(shown_journal.campaign)
        self._drawn: dict[tuple[Id, int, Language], list[Content]] = {}

    def draw(self, thing: Thing, width: int) -> list[Content]:
        if (key := (thing.id, width, language())) not in self._drawn:
            sections = [each for each in self._sections(thing, width) if each]
            self._drawn[key] = [line for each in sections for line in (BLANK, *each)][1:]
        return self._drawn[key]

    def _sections(self, thing: Thing, width: int) -> Iterator[list[Content]]:
        if not isinstance(thing, NotesHeading):
            told_as = thing.told_as or (_("no words") if is_reworded(thing) else "")
            yield labelled(_("For the players"), (told_as, "$warning"), width)
        match thing:
            case Mystery():
                yield from self._mystery(thing, width)
            case Scene():
                yield from self._scene(thing, width)
            case Person():
                yield from self._person(thing, width)
            case Conflict():
                yield self._conflict(thing, width)
            case Step() | NotesHeading():
                yield self._prose(kind_of(thing).text(thing), width)
            case Clue():
                yield self._prose(thing.text, width)
                holders = (
                    self._campaign.scenes.get(thing.scene or ""),
                    self._campaign.people.get(thing.person or ""),
                )
                yield _headed(_("Where it is found"), self._listed(filter(None, holders), width))
            case _:
                assert_never(thing)
        if isinstance(thing, Scene | Person):
            ends = map(self._names.loose_end, loose_ends_by_name(self._campaign).get(thing.id, ()))
            open_lines = [
                line for end in ends for line in wrapped(self._linked(text(end)), width, "• ")
            ]
            yield _headed(_("Loose threads"), open_lines)
            yield _headed(_("Named in"), self._listed(self._things_naming(thing.id), width))
        yield _headed(_("Has come up"), self._appearances_of(thing, width))

    def _mystery(self, mystery: Mystery, width: int) -> Iterator[list[Content]]:
        yield self._prose(mystery.notes, width)
        title = f"{_('Countdown')} {phrases.progress(mystery)}"
        yield _headed(title, self._marked(mystery.countdown.values(), width))
        unfound = (
            each
            for each in self._campaign.clues.values()
            if each.mystery == mystery.id and not each.found
        )
        yield _headed(_("Clues still to find"), self._marked(islice(unfound, _MOST_CLUES), width))

    def _scene(self, scene: Scene, width: int) -> Iterator[list[Content]]:
        prepared_for = scene.cast if scene.stage is Stage.PREPARED else None
        yield labelled(_("Who is in it"), self._names.kids(prepared_for or ()), width)
        yield self._prose(text_of(self._campaign, scene), width)
        conflicts = scene.conflicts.values()
        yield _headed(
            _("Conflicts"), [line for each in conflicts for line in self._conflict(each, width)]
        )
        present = people_in(self._campaign, scene)
        lines = []
        for person in present:
            lines += person_line(person, width)
            lines += _indented(self._marked(self._clues_of(person), width - 2))
        yield _headed(_("People"), lines)
        yield _headed(_("Clues"), self._marked(clues_in(self._campaign, scene.id), width))

    def _conflict(self, conflict: Conflict, width: int) -> list[Content]:
        title = self._linked(text((self._names.title(conflict), "bold")))
        terms = phrases.challenge_terms(conflict.challenge)
        if not conflict.challenge.skills:
            terms = ", ".join(filter(None, (_("any skill"), terms)))
        heading = wrapped(text(title, "  ", (terms, MUTED)), width, text(mark_of(conflict), " "))
        return heading + _indented(self._prose(conflict.challenge.notes, width - 2))

    def _person(self, person: Person, width: int) -> Iterator[list[Content]]:
        kids = listed(kid.name for kid in people.anchored_by(self._campaign, person.id))
        role = "" if person.role is Role.OTHER else _(phrases.ROLES[person.role])
        if kids:
            role = _("Anchor of {names}", names=kids)
        yield [
            *paragraphs([(role, MUTED)], width),
            *labelled(_("Traits"), (phrases.traits(person), KEY), width),
        ]
        yield _headed(_("What the kids know"), self._prose(person.known, width))
        yield _headed(_("Private notes"), self._prose(person.notes, width))
        yield _headed(_("Clues"), self._marked(self._clues_of(person), width))

    def _things_naming(self, id: Id) -> list[Thing]:
        others = {each.id: each for each in things_in(self._campaign) if each.id != id}
        texts = {key: words_of(each) for key, each in others.items()}
        return [others[key] for key in everything_named(self._campaign).texts_naming(id, texts)]

    def _clues_of(self, person: Person) -> list[Clue]:
        return [clue for clue in self._campaign.clues.values() if clue.person == person.id]

    def _prose(self, source: str, width: int) -> list[Content]:
        return draw_markdown(self._as_markdown(source), width, self._linked)

    def _as_markdown(self, words: str) -> str:
        """Escape the players' text, which is plain: there `*` is only an asterisk."""
        return escape(words) if isinstance(self.shown_journal, PlayersJournal) else words

    def _marked(self, things: Iterable[Clue | Step], width: int) -> list[Content]:
        return [line for each in things for line in marked_text(each, width, self._linked)]

    def _listed(self, things: Iterable[Thing], width: int) -> list[Content]:
        return [
            text(
                mark_of(each),
                " ",
                link(
                    fitted((title_of(each, self._names), LINK), width - 2),
                    each.id,
                ),
            )
            for each in things
        ]

    @cached_property
    def _appearances(self) -> dict[Id, list[Line]]:
        return appearances(self.shown_journal)

    def _appearances_of(self, thing: Thing, width: int) -> list[Content]:
        every = (
            self._appearances.get(thing.id, []) if isinstance(thing, Scene | Person | Clue) else []
        )
        earlier = _("Earlier ones are in the log.") if len(every) > _LATEST_APPEARANCES else ""
        lines = paragraphs([(earlier, MUTED)], width)
        for session, told in groupby(every[-_LATEST_APPEARANCES:], lambda line: line.entry.session):
            lines.append(text((phrases.session_title(session), "bold")))
            for line in told:
                said = wrapped(
                    self._linked(text(line.text(self._names)[:1000])), width, ("• ", MUTED)
                )
                lines += clipped(said, _LINES_OF_AN_APPEARANCE, width)
        return lines


def _headed(title: str, lines: list[Content]) -> list[Content]:
    return [text((title, HEADING)), *lines] if lines else []


def _indented(lines: list[Content]) -> list[Content]:
    return [text("  ", line) for line in lines]


class PagePanel(Scroll):
    """The page of whatever its view has chosen."""

    def __init__(self, view: GameView, classes: str) -> None:
        super().__init__(self._draw_page, classes=classes)
        self._view = view
        self._thing: Thing | None = None
        self._pages: PageDrawer | None = None
        self._drawn_at = 0

    def turn_to(self, id: Id | None) -> None:
        view = self._view
        thing = thing_with(view.shown_campaign, id) if id else None
        if (thing and thing.id) != (self._thing and self._thing.id):
            self.rewind()
        has_same_view = self._pages and self._pages.shown_journal is view.shown_journal
        if not has_same_view or self._drawn_at != view.journal.next_seq:
            self._pages, self._drawn_at = PageDrawer(view.shown_journal), view.journal.next_seq
        self._thing = thing
        if not thing:
            self.frame("")
            return
        kind = kind_of(thing)
        title = title_of(thing, Names(view.shown_journal)) if kind.name else ""
        self.frame(title, f"{_(kind.label)} · {_(kind.standing(thing).word)}")

    def _draw_page(self, width: int) -> list[Content]:
        if not (self._pages and self._thing):
            return []
        page = self._pages.draw(self._thing, min(width, _WIDEST))
        person = self._view.campaign.people.get(self._thing.id)
        has_secrets = person and (person.notes or person.traits)
        if self._view.shows_secrets() or not has_secrets:
            return page
        note = _(
            "There is more, for you alone. “{key}” shows it.", key=self._view.key_for("secrets")
        )
        return [*wrapped((note, PRIVATE), width), *([BLANK] if page else []), *page]

    def linked_things(self) -> list[Thing]:
        """Return the things that the page links to, in the order that they appear."""
        spans = (span for line in self._draw_page(_WIDEST) for span in line.spans)
        ids = dict.fromkeys(
            span.style.meta.get("target") for span in spans if isinstance(span.style, Style)
        )
        found = (thing_with(self._view.shown_campaign, id) for id in ids if id)
        return [thing for thing in found if thing and thing != self._thing]
