"""An outline, beside the page of whatever is selected in it."""

from collections.abc import Callable, Iterable

from textual.app import ComposeResult
from textual.content import Content

from tracker.campaign.events.records import Clue, Id
from tracker.campaign.model.headings import NotesHeading
from tracker.campaign.model.state import Conflict, Mystery, Scene, Stage
from tracker.campaign.model.things import Thing, thing_with
from tracker.errors import Refused
from tracker.locale import N_, _
from tracker.notes import passage_edits
from tracker.reports.prepared.kinds import kind_of, title_of
from tracker.reports.prepared.outline_tree import OutlineRow
from tracker.reports.wording.names import Names
from tracker.ui.game.views import FullScreenView
from tracker.ui.kit.commands import Command
from tracker.ui.kit.lines import SideBySide
from tracker.ui.kit.rows import Rows, unfolded
from tracker.ui.kit.text import HEADING, KEY, MUTED, cell, text
from tracker.ui.kit.view import restorer_of, run_all
from tracker.ui.mystery import forms, scene_menus
from tracker.ui.mystery.list_lines import mark_of
from tracker.ui.mystery.page_links import choose_link
from tracker.ui.mystery.pages import PagePanel

READ_KEY = Command("read", "space", N_("Read it full-screen"), N_("Read"))

_STYLES: dict[type[Thing], str] = {Mystery: f"{HEADING} underline", Scene: "bold"}
_SIGNS: dict[type[Thing], str] = {Conflict: "!", Clue: "?", Mystery: "", NotesHeading: "§"}


def _indent(row: OutlineRow) -> str:
    return " " * max(0, 2 * row.depth - 2)


def _group_heading(row: OutlineRow) -> str:
    return _indent(row) + _(row.group) if row.group else ""


class OutlineScreen(FullScreenView):
    rows: Rows[OutlineRow]

    def __init__(self) -> None:
        super().__init__()
        self.rows = Rows(self._draw_node, heading=_group_heading, id="outline", classes="panel")
        self.page = PagePanel(self, classes="panel rest")
        self._listed_for: object = None
        self.every_row: list[OutlineRow] = []
        self.folded: set[str] = set()

    def body(self) -> ComposeResult:
        yield SideBySide(self.rows, self.page)

    def nodes(self) -> Iterable[OutlineRow]:
        raise NotImplementedError

    def bookmark(self) -> Callable[[], None]:
        return run_all(super().bookmark(), restorer_of(self, "folded"))

    def update(self) -> None:
        if (wanted := (self.journal.next_seq, self.shows_secrets())) != self._listed_for:
            self._listed_for = wanted
            self.every_row = list(self.nodes())
        shown = list(unfolded(self.every_row, lambda row: row.key in self.folded))
        self.rows.show_following(shown, lambda row: row.key)
        self.page.turn_to(self.selected_id or None)

    @property
    def selected_id(self) -> Id:
        return self.rows.current.thing.id if self.rows.current else ""

    def point_at(self, id: Id) -> None:
        """Select a thing's row, and unfold whatever hides it."""
        self._listed_for = None
        self.update()
        self.folded -= {row.key for row in self.rows_above(id)[1:]}
        self.update()
        self.rows.point_at(lambda row: row.key == id)

    def rows_above(self, key: str) -> list[OutlineRow]:
        """Return the row that has this key, followed by its ancestors from the nearest up."""
        found: list[OutlineRow] = []
        for row in reversed(self.every_row):
            is_wanted = (row.depth < found[-1].depth) if found else (row.key == key)
            if is_wanted:
                found.append(row)
        return found

    def _draw_node(self, row: OutlineRow, width: int) -> list[Content]:
        kind, mark = type(row.thing), mark_of(row.thing)
        sign = (f"{_SIGNS.get(kind, '•')} ".lstrip(), MUTED)
        words = text(sign, (self.title_of(row), _STYLES.get(kind, "")))
        has_come_up = kind_of(row.thing).standing(row.thing).stage is not Stage.PREPARED
        if row.is_heading:
            words, has_come_up = text((row.label, "$primary")), False
        folded = ("+ " if row.key in self.folded else "", KEY)
        # A Conflict with no outcome has the same small dot as a prepared thing, yet is in play.
        tick = mark if mark[0] != "•" else ("●", KEY)
        return [
            text(cell(text(_indent(row), folded, words), width - 2), tick if has_come_up else "")
        ]

    def title_of(self, row: OutlineRow) -> str:
        return row.label or title_of(self.as_listed(row.thing), Names(self.journal))

    def as_listed(self, thing: Thing) -> Thing:
        """Return the thing in the players' words while secrets are hidden, if they know of it."""
        return thing if self.shows_secrets() else thing_with(self.shown_campaign, thing.id) or thing

    @property
    def selected(self) -> Thing | None:
        """Return the selected thing as the GM wrote it, even if the screen shows less of it."""
        node = self.rows.current
        return thing_with(self.campaign, node.thing.id) if node else None

    @property
    def thing(self) -> Thing:
        if not (thing := self.selected):
            raise Refused(text(self.page.empty).plain)
        if self.rows.current and self.rows.current.is_heading:
            raise Refused(_("That is only a heading. Choose something under it."))
        return thing

    def follow(self, target: str) -> None:
        if any(row.key == target for row in self.every_row):
            self.point_at(target)
        else:
            super().follow(target)

    def pointed(self, moved: Rows.Moved) -> None:
        if moved.again:
            self.do_read()

    def do_page(self, direction: int) -> None:
        self.page.page(direction)

    def do_read(self) -> None:
        self.tracker.show_page(self.selected_id or self.thing.id)

    def do_links(self) -> None:
        choose_link(self, self.page)

    def do_write(self) -> None:
        forms.write_text(self, self.thing)

    def do_edit(self) -> None:
        if isinstance(thing := self.thing, Scene):
            scene_menus.edit_scene(self, thing, secrets=True)
        elif isinstance(thing, NotesHeading):
            self.do_write()
        else:
            forms.edit(self, thing, self.point_at)

    def do_remove(self) -> None:
        self.carry_out(passage_edits.discard, self.thing)
