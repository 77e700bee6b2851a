"""An outline, beside the page of whatever is selected in it."""

from collections.abc import Iterable
from typing import NamedTuple

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content

from tracker.campaign.records import Id
from tracker.campaign.state import Mystery, Scene
from tracker.campaign.things import Thing, thing_with
from tracker.errors import Refused
from tracker.locale import N_
from tracker.reports.kinds import kind_of, title_of
from tracker.reports.names import Names
from tracker.ui.game.views import FullScreenView
from tracker.ui.kit.commands import Command
from tracker.ui.kit.rows import Rows
from tracker.ui.kit.text import HEADING, cell, text
from tracker.ui.mystery import preparing, staging
from tracker.ui.mystery.drawing import mark_of
from tracker.ui.mystery.page_screen import choose_link
from tracker.ui.mystery.pages import PagePanel

READ_KEY = Command("read", "space", N_("Read it full-screen"), N_("Read"))

_STYLES: dict[type[Thing], str] = {Mystery: HEADING, Scene: "bold"}


class OutlineRow(NamedTuple):
    thing: Thing
    depth: int = 0


class OutlineScreen(FullScreenView):
    rows: Rows[OutlineRow]

    def __init__(self) -> None:
        super().__init__()
        self.rows = Rows(self._draw_node, id="outline", classes="panel")
        self.page = PagePanel(self, classes="panel rest")
        self._listed_for: object = None

    def body(self) -> ComposeResult:
        yield Horizontal(self.rows, self.page)

    def nodes(self) -> Iterable[OutlineRow]:
        raise NotImplementedError

    def update(self) -> None:
        if (wanted := (self.journal.next_seq, self.shows_secrets())) != self._listed_for:
            self._listed_for = wanted
            self.rows.show_following(list(self.nodes()), lambda node: node.thing.id)
        self.page.turn_to(self.selected_id or None)

    @property
    def selected_id(self) -> Id:
        return self.rows.current.thing.id if self.rows.current else ""

    def point_at(self, id: Id) -> None:
        self._listed_for = None
        self.update()
        self.rows.point_at(lambda node: node.thing.id == id)

    def _draw_node(self, node: OutlineRow, width: int) -> list[Content]:
        title = (
            title_of(self.as_listed(node.thing), Names(self.journal)),
            _STYLES.get(type(node.thing), ""),
        )
        return [cell(text(" " * node.depth, mark_of(node.thing), " ", title), width - 1)]

    def as_listed(self, thing: Thing) -> Thing:
        """In the players' words, while secrets are hidden."""
        return thing if self.shows_secrets() else thing_with(self.seen, thing.id) or thing

    @property
    def selected(self) -> Thing | None:
        """As the GM wrote it, whatever of it is on screen."""
        node = self.rows.current
        return thing_with(self.campaign, node.thing.id) if node else None

    @property
    def thing(self) -> Thing:
        if not (thing := self.selected):
            raise Refused(text(self.page.empty).plain)
        return thing

    def follow(self, target: str) -> None:
        if any(node.thing.id == target for node in self.rows.items):
            self.point_at(target)
        else:
            super().follow(target)

    def pointed(self, moved: Rows.Moved) -> None:
        if moved.again:
            self.do_read()

    def do_page(self, direction: int) -> None:
        self.page.page(direction)

    def do_read(self) -> None:
        self.tracker.show_page(self.thing.id)

    def do_links(self) -> None:
        choose_link(self, self.page)

    def do_write(self) -> None:
        preparing.write_text(self, self.thing)

    def do_edit(self) -> None:
        if isinstance(thing := self.thing, Scene):
            staging.edit_scene(self, thing, secrets=True)
        else:
            preparing.edit(self, thing, self.point_at)

    def do_remove(self) -> None:
        self.carry_out(kind_of(self.thing).remove, self.thing)
