"""Mysteries and all that is in them: the GM's preparation, and the story so far."""

from collections.abc import Iterable
from functools import partial
from itertools import pairwise
from typing import TypeVar, assert_never

from textual.content import Content

from tracker.campaign.events.notes_source import PartKind
from tracker.campaign.events.records import Clue, Id
from tracker.campaign.model.headings import NotesHeading
from tracker.campaign.model.state import Conflict, Mystery, Person, Scene, Stage, Step
from tracker.campaign.model.things import Thing
from tracker.errors import Refused
from tracker.locale import N_, _
from tracker.notes.passage_edits import owner_of
from tracker.reports.prepared.kinds import kind_of, words_of
from tracker.reports.prepared.outline_rows import outline_rows
from tracker.reports.prepared.outline_tree import OutlineRow
from tracker.ui.game.changed_notes import changed_notes_hint
from tracker.ui.game.keys import IN_A_CAMPAIGN, LOG_KEY, MOVE_KEYS, PARTY_KEY, READ_AGAIN_KEY
from tracker.ui.game.previews import publishing_option
from tracker.ui.kit.commands import Command, Context
from tracker.ui.kit.finder import SearchMenu, search_among
from tracker.ui.kit.menu import Menu, Option
from tracker.ui.kit.text import text
from tracker.ui.mystery import (
    clue_and_step_menus,
    forms,
    mystery_menu,
    notes,
    passage_menu,
    scene_menus,
    scene_opening,
)
from tracker.ui.mystery.outline import READ_KEY, OutlineScreen
from tracker.ui.mystery.page_links import LINKS_KEY
from tracker.ui.mystery.page_screen import WRITE_KEY
from tracker.ui.mystery.people import PeopleScreen
from tracker.ui.mystery.sorting_keys import FOLD_KEY
from tracker.ui.party.changes import offer_changes

Found = TypeVar("Found", bound=Thing)

_KEYS = Context(
    "mystery",
    N_("Mysteries"),
    (
        Command(
            "play", "enter", N_("Start or end it, open it, or bring it to the table"), N_("Play")
        ),
        Command("add", "+", N_("Add a scene, a clue, a person, your notes…"), N_("Add")),
        WRITE_KEY,
        READ_KEY,
        Command("edit", "E", N_("Edit"), N_("Edit")),
        Command("open_notes", "o", N_("A Mystery from your notes"), N_("Your notes")),
        Command("sort", "s", N_("Say what each heading of the notes is"), N_("Sort")),
        READ_AGAIN_KEY,
        Command("new_mystery", "m", N_("Prepare a Mystery")),
        Command("new_scene", "e", N_("Prepare a scene")),
        Command("new_conflict", "f", N_("Prepare a Conflict")),
        Command("new_clue", "i", N_("Prepare a clue")),
        Command("new_person", "n", N_("Prepare a person")),
        Command("new_step", "c", N_("Add a step to the countdown")),
        Command("remove", "x delete", N_("Discard"), N_("Discard")),
        *MOVE_KEYS,
        Command("mend", "w", N_("Make a passage a clue, a person, a Conflict or a step")),
        Command("export", "O", N_("Export the Mystery, with its secrets")),
        Command("recap", "P", N_("The recap of the whole Mystery")),
        Command("previous", "left", N_("Previous scene"), call=("jump", -1)),
        Command("next", "right", N_("Next scene"), call=("jump", 1)),
        LINKS_KEY,
        FOLD_KEY,
        Command("search", "/", N_("Find a heading"), N_("Find")),
        Command("people", "I", N_("People and clues"), N_("People")),
        PARTY_KEY,
        LOG_KEY,
    ),
    IN_A_CAMPAIGN,
)


class MysteryScreen(OutlineScreen):
    CONTEXT = _KEYS
    KEY_LINES = 1

    def shows_secrets(self) -> bool:
        return True

    def nodes(self) -> Iterable[OutlineRow]:
        return outline_rows(self.campaign)

    def begin(self) -> None:
        every = self.campaign.mysteries.values()
        self.folded = {each.id for each in every if each.stage is Stage.CLOSED}
        first_unfinished = next((it for it in every if it.id not in self.folded), None)
        last = next(reversed(every), None)
        if current := self.campaign.scene or self.campaign.mystery or first_unfinished or last:
            self.point_at(current.id)

    def update(self) -> None:
        super().update()
        self.rows.frame(_("For the GM’s eyes"), _("! Conflict  ? clue  ● in play"))
        self.page.empty = _("Nothing is written here. {key} writes it.", key=self.key_for("write"))
        if not self.rows.items:
            self.page.empty = _(
                "Nothing is prepared. {notes} brings a Mystery in from your Markdown notes. Or "
                "{mystery} prepares one here, {scene} a scene in it, and {conflict} a Conflict.",
                notes=self.key_for("open_notes"),
                mystery=self.key_for("new_mystery"),
                scene=self.key_for("new_scene"),
                conflict=self.key_for("new_conflict"),
            )

    def idle_status(self) -> Content:
        return text((changed_notes_hint(self), "$warning"))

    def hint_of(self, command: Command) -> str:
        is_a_heading = self.rows.current and self.rows.current.is_heading
        mystery = None if is_a_heading else self.selected
        if command.name == "play" and isinstance(mystery, Mystery):
            return N_("End it") if mystery.stage is Stage.OPEN else N_("Start it")
        return command.hint

    def suggests(self, name: str) -> bool:
        mystery = self._around(Mystery)
        return name != "sort" or bool(mystery and mystery.source)

    def _selected_and_above(self) -> list[OutlineRow]:
        key = self.rows.current.key if self.rows.current else ""
        return self.rows_above(key)

    def _around(self, kind: type[Found]) -> Found | None:
        """Return the selected thing or its nearest ancestor of this kind, if there is one."""
        things = (row.thing for row in self._selected_and_above())
        return next((thing for thing in things if isinstance(thing, kind)), None)

    @property
    def _mystery(self) -> Mystery:
        if not (mystery := self._around(Mystery)):
            raise Refused(_("Choose a Mystery first."))
        return mystery

    def _id_around(self, kind: type[Mystery | Scene | Person]) -> Id | None:
        return found.id if (found := self._around(kind)) else None

    def do_jump(self, step: int) -> None:
        """Move to the next or previous scene or Mystery, or else to that end of the list."""
        self.rows.step(step)
        while self.rows.cursor not in (0, len(self.rows.items) - 1) and (row := self.rows.current):
            if isinstance(row.thing, Mystery | Scene) and not row.is_heading:
                break
            self.rows.step(step)

    def do_open_notes(self) -> None:
        def show(mystery: Id) -> None:
            self.point_at(mystery)
            self.rows.jump_to(self.rows.cursor or 0)

        notes.prepare_from_notes(self, show)

    def do_export(self) -> None:
        notes.export_mystery(self, self._mystery)

    def do_mend(self) -> None:
        if isinstance(thing := self.thing, NotesHeading):
            passage_menu.ask_what_it_is(self, owner_of(self.campaign, thing), thing.passage)
        elif isinstance(thing, Mystery | Scene | Person):
            passage_menu.choose_passage(self, thing)
        else:
            raise Refused(_("Choose a Mystery, a scene or a person first."))

    def do_sort(self) -> None:
        section = next((row.section for row in self._selected_and_above() if row.section), 0)
        notes.sort_again(self, self._around(Mystery), section)

    def do_read_again(self) -> None:
        notes.read_notes_again(self, self._around(Mystery))

    def do_fold(self) -> None:
        """Fold or unfold the selected row. If it has nothing under it, fold its parent."""
        parents = {row.key for row, after in pairwise(self.every_row) if after.depth > row.depth}
        if not (row := next((it for it in self._selected_and_above() if it.key in parents), None)):
            raise Refused(_("There is nothing under it."))
        self.folded ^= {row.key}
        self.point_at(row.key)

    def do_search(self) -> None:
        def option(row: OutlineRow) -> Option:
            words = "" if row.is_heading else words_of(row.thing)
            return Option(self.title_of(row), partial(self.point_at, row.key), about=words)

        options = map(option, self.every_row)
        self.open(
            SearchMenu(_("Find a heading"), _("Type any of its words"), search_among(options))
        )

    def do_add(self) -> None:
        """Open a menu of things to add. Each has the key that adds it without the menu."""
        options = (
            Option(_(command.label), partial(self.run, command), keys[0])
            for command, keys in self.commands()
            if keys and (command.name.startswith("new_") or command.name == "open_notes")
        )
        self.open(Menu(_("Add"), options))

    def do_new_mystery(self) -> None:
        forms.write_mystery(self, None, self.point_at)

    def do_new_scene(self) -> None:
        forms.prepare_scene(self, self._id_around(Mystery), self.point_at)

    def do_new_conflict(self) -> None:
        if not (scene := self._around(Scene)):
            key = self.key_for("new_scene")
            raise Refused(_("A Conflict goes in a scene. {key} prepares one.", key=key))
        forms.prepare_conflict(self, scene, lambda conflict: self.point_at(conflict.id))

    def do_new_clue(self) -> None:
        clue = Clue(
            "", "", self._id_around(Mystery), self._id_around(Scene), self._id_around(Person)
        )
        forms.write_clue(self, clue, self.point_at)

    def do_new_person(self) -> None:
        mystery = self._id_around(Mystery)
        forms.write_person(self, Person("", mysteries=(mystery,) if mystery else ()), self.point_at)

    def do_new_step(self) -> None:
        if not (mystery := self._id_around(Mystery)):
            key = self.key_for("new_mystery")
            raise Refused(_("A countdown goes in a Mystery. {key} prepares one.", key=key))
        forms.write_step(self, Step("", mystery), self.point_at)

    def do_move(self, step: int) -> None:
        if not (move := kind_of(self.thing).move):
            raise Refused(_("It cannot move any further."))
        self.carry_out(move, self.thing, step)

    def _offer_as_scene(self, row: OutlineRow) -> None:
        def play() -> None:
            if row.section and (mystery := self._around(Mystery)):
                id = notes.mark_as_scene(self, mystery, row.section)
            else:
                assert isinstance(row.thing, NotesHeading)
                owner = owner_of(self.campaign, row.thing)
                id = passage_menu.cut_out(self, owner, row.thing.passage, PartKind.SCENE)
            self.point_at(id)
            if id in self.campaign.scenes:
                scene_opening.open_scene(self, self.campaign.scenes[id])

        self.open(Menu(self.title_of(row), [publishing_option(_("Play it as a scene"), play)]))

    def do_play(self) -> None:
        if (row := self.rows.current) and row.is_heading:
            self._offer_as_scene(row)
            return
        match thing := self.thing:
            case NotesHeading():
                assert row
                self._offer_as_scene(row)
            case Mystery():
                mystery_menu.start_or_end_mystery(self, thing, partial(self._ended, thing.id))
            case Scene():
                scene_opening.open_scene(self, thing)
            case Conflict():
                scene_menus.bring_to_table(self, thing)
            case Step():
                clue_and_step_menus.step_menu(self, thing)
            case Person() | Clue():
                clue_and_step_menus.make_known(self, thing)
            case _:
                assert_never(thing)

    def _ended(self, mystery: Id) -> None:
        self.folded.add(mystery)
        recap = partial(self.tracker.show_mystery_recap, mystery)
        if self.campaign.further_rules and self.campaign.party:
            offer_changes(self, then=recap)
        else:
            recap()

    def do_recap(self) -> None:
        self.tracker.show_mystery_recap(self._mystery.id)

    def do_people(self) -> None:
        self.open(PeopleScreen(secrets=True))
