"""The GM's headings and lists as a tree, each row marked with what it is, before it is saved."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial

from textual.app import ComposeResult
from textual.content import Content

from tracker.campaign.events.notes_source import NotesSection, SectionKind
from tracker.campaign.model.validation import clean_name
from tracker.errors import Refused
from tracker.locale import N_, _, ngettext
from tracker.markdown.public import public_name
from tracker.notes.mark import heading_marks
from tracker.notes.outline.sections import Section
from tracker.notes.parsed_notes import ParsedNotes
from tracker.notes.rows import NotesRow, RowKey
from tracker.reports.prepared.mysteries import counts
from tracker.ui.game.views import FullScreenView
from tracker.ui.kit.audience import Audience
from tracker.ui.kit.commands import Command
from tracker.ui.kit.fields import TextField
from tracker.ui.kit.finder import SearchMenu, search_among
from tracker.ui.kit.lines import SideBySide
from tracker.ui.kit.menu import Option
from tracker.ui.kit.rows import Rows, Scroll, unfolded
from tracker.ui.kit.text import MUTED, paragraphs, spaced, text
from tracker.ui.kit.view import restorer_of, run_all
from tracker.ui.mystery.heading_menus import alike_lines_menu, one_line_menu
from tracker.ui.mystery.name_form import NameForm
from tracker.ui.mystery.sorting_keys import SORTING
from tracker.ui.mystery.sorting_rows import draw_page, draw_row

_NO_NAME = N_("Only the title, or a row of one scene, person or Conflict, can be renamed.")


class SortingScreen(FullScreenView):
    CONTEXT = SORTING

    rows: Rows[NotesRow]

    def __init__(self, notes: ParsedNotes, accept: Callable[[], None], start_at: int = 0) -> None:
        """`accept` saves the notes as they are marked when it is called, and may refuse to."""
        super().__init__()
        self.rows = Rows(self._draw_row, id="headings", classes="panel")
        self._page = Scroll(self._draw_page, classes="panel rest")
        self._notes, self._accept, self._start_at = notes, accept, start_at
        self._folded: set[int] = set()
        self._open_lists: set[RowKey] = set()
        """This holds the key of the first item of each list that is open.

        A list of plain notes takes one row until the GM opens it.
        """
        self._earlier: list[tuple[tuple[NotesSection, ...], RowKey]] = []
        """Undo restores these: the sections before each change, and the row that was selected."""
        self._just_marked: tuple[int, SectionKind] | None = None
        """If the last key marked a heading, this holds its id and the kind that it was given."""
        self._on_page: RowKey | None = None

    def body(self) -> ComposeResult:
        yield SideBySide(self.rows, self._page)

    def begin(self) -> None:
        self._select((self._start_at, None))

    def shows_secrets(self) -> bool:
        return True

    def bookmark(self) -> Callable[[], None]:
        tree = partial(self._notes.restore, self._notes.sections)
        view = restorer_of(self, "_folded", "_open_lists", "_earlier", "_just_marked")
        return run_all(super().bookmark(), tree, view)

    @property
    def _row(self) -> NotesRow:
        return self.rows.current or self._notes.rows[0]

    # Drawing

    def update(self) -> None:
        every = self._notes.rows
        self._open_lists |= {row.list_key for row in every if row.item and row.parts}
        listed = (row for row in every if row.key == row.list_key or not self._is_shut(row))
        shown = unfolded(listed, lambda row: not row.item and row.section.id in self._folded)
        self.rows.show_following(list(shown), lambda row: row.key)
        scenes = sum(len(row.parts) for row in every if row.kind is SectionKind.SCENE)
        self.rows.frame(_("Your notes"), ngettext("{n} scene", "{n} scenes", scenes))
        self._page.frame(self._row.section.shown)
        if self._on_page != self._row.key:
            self._on_page = self._row.key
            self._page.rewind()

    def _is_shut(self, row: NotesRow) -> bool:
        """Return whether the row is in a list that is folded into its first item."""
        return len(row.its_list) > 1 and row.list_key not in self._open_lists

    def idle_status(self) -> Content:
        row = self._row
        if not row.depth:
            hint = _("Nothing is saved yet. {key} changes the title.", key=self.key_for("rename"))
        elif self._is_shut(row):
            hint = _("A letter marks the whole list. {key} opens it.", key=self.key_for("fold"))
        elif row.item:
            hint = _("A letter marks this item; its capital, the whole list.")
        elif row.section.children:
            hint = _("A letter marks this heading; its capital, those under it.")
        elif self._first_list(row.section):
            hint = _("A letter marks this heading; its capital, the items of its list.")
        else:
            hint = _("A letter marks this heading; its capital, the rest at its level too.")
        if marked := self._marked_beside(row):
            key = self.key_for(f"all_{marked[1]}")
            hint = _("{key} now marks the rest at this level the same.", key=key)
        return text((hint, MUTED))

    def _draw_row(self, row: NotesRow, width: int) -> list[Content]:
        if row.item:
            hidden = len(row.its_list) - 1 if self._is_shut(row) else 0
        else:
            hidden = self._rows_under(row) if row.section.id in self._folded else 0
        return draw_row(row, hidden, width - 1)

    def _draw_page(self, width: int) -> list[Content]:
        row = self._row
        if self._is_shut(row):
            row = row._replace(item=None, parts=())
        if row.depth:
            return draw_page(row, width)
        try:
            doubts = [(doubt, "$warning") for doubt in self._notes.doubts]
            summary = spaced(
                paragraphs(counts(self._notes.parts), width), paragraphs(doubts, width)
            )
        except Refused as refusal:
            summary = paragraphs([(str(refusal), "$error")], width)
        return spaced(summary, draw_page(row, width))

    # Moving

    def _select(self, key: RowKey) -> None:
        for row in (it for it in self._notes.rows if it.key == key):
            above = row.section if row.item else row.section.parent
            self._open_lists |= {row.list_key} if row.key != row.list_key else set()
            while above:
                self._folded.discard(above.id)
                above = above.parent
        self.update()
        self.rows.point_at(lambda row: row.key == key)

    def _rows_under(self, row: NotesRow) -> int:
        items = sum(bool(it.item) for it in self._notes.rows if it.section is row.section)
        return items + len(row.section.children)

    def _move_to_next(self, wanted: Callable[[NotesRow], bool], direction: int = 1) -> None:
        self.update()
        at, rows = self.rows.cursor or 0, self.rows.items
        places = range(at + 1, len(rows)) if direction > 0 else range(at - 1, -1, -1)
        self.rows.cursor = next((n for n in places if wanted(rows[n])), at)

    def do_page(self, direction: int) -> None:
        self._page.page(direction)

    def do_heading(self, direction: int) -> None:
        self._move_to_next(lambda row: not row.item, direction)

    def do_skip(self) -> None:
        here = self._row
        if here.item:
            self._move_to_next(lambda row: row.list_key != here.list_key)
        else:
            self._move_to_next(lambda row: row.depth <= max(here.depth, 1))

    def do_fold(self) -> None:
        row = self._row
        if self._is_shut(row):
            self._open_lists.add(row.list_key)
        elif self._rows_under(row):
            self._folded ^= {row.section.id}
            self._select((row.section.id, None))
        else:
            raise Refused(_("There is nothing under it."))

    def do_search(self) -> None:
        options = (
            Option(row.saved_as, partial(self._select, row.key), row.kind_in_words, about=row.text)
            for row in sorted(self._notes.rows, key=lambda row: bool(row.item))
        )
        self.open(
            SearchMenu(_("Find a heading"), _("Type any of its words"), search_among(options))
        )

    # Marking

    def press(self, key: str) -> None:
        # After a refused rename, the name being typed must not mark rows, nor its Enter save them.
        if self.shell.typing_is_stray and key != "escape":
            raise Refused(_(_NO_NAME))
        super().press(key)

    def run(self, command: Command, index: int = 0) -> None:
        if not command.name.startswith("all_"):
            self._just_marked = None
        super().run(command, index)

    @contextmanager
    def _changing(self) -> Iterator[None]:
        self._earlier.append((self._notes.sections, self._row.key))
        with self._notes.changing():
            yield

    def _first_list(self, section: Section) -> NotesRow | None:
        return next((it for it in self._notes.rows if it.item and it.section is section), None)

    def _marked_beside(self, row: NotesRow) -> tuple[Section, SectionKind] | None:
        """Return the sibling of this row that the last key marked, if any, and its kind."""
        id, kind = self._just_marked or (0, SectionKind.NOTES)
        siblings = row.section.parent.children if row.section.parent and not row.item else []
        return next(((it, kind) for it in siblings if it.id == id and it is not row.section), None)

    def do_mark(self, kind: SectionKind) -> None:
        row = self._row
        if self._is_shut(row):
            self._mark_list(row, kind)
        elif row.item:
            with self._changing():
                heading_marks.mark_items(row.section, [row.item], kind)
            self._move_to_next(lambda row: True)
        elif not row.depth:
            raise Refused(_("That is the Mystery’s title. ↓ goes to its headings."))
        else:
            with self._changing():
                heading_marks.mark(row.section, kind)
            self._just_marked = row.section.id, kind
            self._move_to_next(lambda it: kind is SectionKind.NOTES or it.depth <= row.depth)
        self._check_conflicts(row, kind)

    def do_mark_all(self, kind: SectionKind) -> None:
        """Mark a row's subheadings, or else its list, or else the row and its later siblings.

        Straight after a heading was marked with this kind, mark that heading's later siblings.
        """
        row = self._row
        last, last_kind = self._marked_beside(row) or (None, None)
        self._just_marked = None
        if last and last_kind is kind:
            self._mark_from(last, kind)
        elif row.section.children and not row.item:
            with self._changing():
                heading_marks.mark_under(row.section, kind)
            self.do_skip()
        elif first := row if row.item else self._first_list(row.section):
            self._select(first.key)
            self._mark_list(first, kind)
        elif row.depth:
            self._mark_from(row.section, kind)
            self.do_skip()
        else:
            raise Refused(_("There is nothing under it."))
        self._check_conflicts(row, kind)

    def _mark_list(self, row: NotesRow, kind: SectionKind) -> None:
        with self._changing():
            heading_marks.mark_items(row.section, row.its_list, kind)
        self._move_to_next(lambda it: it.list_key != row.list_key)

    def _mark_from(self, section: Section, kind: SectionKind) -> None:
        with self._changing():
            heading_marks.mark_from_here(section, kind)

    def _check_conflicts(self, marked: NotesRow, kind: SectionKind) -> None:
        made = (it for it in self._notes.rows if it.section in marked.section and it.parts)
        if kind is SectionKind.CONFLICTS and not any(it.kind is kind for it in made):
            raise Refused(_("A Conflict goes in a scene. This stays notes until it is under one."))

    def do_rename(self) -> None:
        if not (row := self._row).has_a_name:
            self.shell.typing_is_stray = True
            raise Refused(_(_NO_NAME))

        def rename(typed: str) -> None:
            name = clean_name(typed, _("Name"))
            with self._changing():
                if row.item:
                    heading_marks.name_item(row.section, row.item, name)
                else:
                    row.section.name = name

        field = TextField(row.parts[0].name, audience=Audience.IN_PLAY, redact=public_name)
        self.open(NameForm(_("Save it as"), field, row.other_names, rename))

    def do_make_heading(self) -> None:
        self.open(one_line_menu(self._row.section, self._split))

    def do_make_headings(self) -> None:
        self.open(alike_lines_menu(self._row.section, self._split))

    def _split(self, lines: Sequence[int]) -> None:
        with self._changing():
            # Split from the bottom up, so that the earlier lines keep their numbers.
            *_later, first = map(self._row.section.split_at, reversed(lines))
        self._select((first.id, None))

    def do_unmark(self) -> None:
        if not self._earlier:
            raise Refused(_("There is nothing to undo."))
        sections, selected = self._earlier.pop()
        self._notes.restore(sections)
        self._select(selected)

    def do_accept(self) -> None:
        self._accept()

    def do_back(self) -> None:
        if self._earlier and not self.shell.key_was_repeated:
            warning = N_("This is not saved. {accept} saves it; the same key again discards it.")
            raise Refused(_(warning, accept=self.key_for("accept")))
        self.close()
