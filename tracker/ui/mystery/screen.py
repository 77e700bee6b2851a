"""Mysteries and all that is in them: the GM's preparation, and the story so far."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import TypeVar, assert_never

from tracker.campaign.records import Clue, Id
from tracker.campaign.state import Campaign, Conflict, Mystery, Person, Scene, Step
from tracker.campaign.things import Thing
from tracker.errors import Refused
from tracker.locale import N_, _
from tracker.reports.kinds import kind_of
from tracker.ui.game.keys import IN_A_CAMPAIGN, MOVE_KEYS
from tracker.ui.kit.commands import Command, Context
from tracker.ui.mystery import mending, notes, opening, preparing, revealing, staging
from tracker.ui.mystery.outline import READ_KEY, OutlineRow, OutlineScreen
from tracker.ui.mystery.page_screen import LINKS_KEY, WRITE_KEY
from tracker.ui.mystery.people import PeopleScreen

Found = TypeVar("Found", bound=Thing)

_KEYS = Context(
    "mystery",
    N_("Mysteries"),
    (
        Command(
            "play", "enter", N_("Start or end it, open it, or bring it to the table"), N_("Play")
        ),
        READ_KEY,
        WRITE_KEY,
        Command("edit", "E", N_("Edit"), N_("Edit")),
        Command("open_notes", "o", N_("A Mystery from your notes"), N_("Your notes")),
        Command("new_mystery", "m", N_("Prepare a Mystery"), N_("Mystery")),
        Command("new_scene", "e", N_("Prepare a scene"), N_("Scene")),
        Command("new_conflict", "f", N_("Prepare a Conflict"), N_("Conflict")),
        Command("new_clue", "i", N_("Prepare a clue"), N_("Clue")),
        Command("new_person", "n", N_("Prepare a person"), N_("Person")),
        Command("new_step", "c", N_("Add a step to the countdown"), N_("Countdown")),
        Command("remove", "x delete", N_("Discard"), N_("Discard")),
        *MOVE_KEYS,
        Command("mend", "w", N_("Make a passage a clue, a person, a Conflict or a step")),
        Command("export", "O", N_("Export the Mystery, with its secrets")),
        Command("previous", "left", N_("Previous scene"), call=("jump", -1)),
        Command("next", "right", N_("Next scene"), call=("jump", 1)),
        LINKS_KEY,
        Command("people", "I", N_("People and clues"), N_("People")),
    ),
    IN_A_CAMPAIGN,
)


def _outline(campaign: Campaign) -> Iterator[OutlineRow]:
    """Each Mystery with its countdown, scenes, people and loose clues. First, what is in none."""
    within: dict[Id | None, list[Thing]] = defaultdict(list)
    for mystery in campaign.mysteries.values():
        within[mystery.id] += mystery.countdown.values()
    for scene in sorted(
        campaign.scenes.values(), key=lambda scene: (not scene.number, scene.number)
    ):
        within[scene.mystery].append(scene)
        within[scene.id] += scene.conflicts.values()
    for person in campaign.people.values():
        homes = [each for each in person.mysteries if each in campaign.mysteries]
        # Those of no Mystery whom the kids know, such as the Anclas, are with the people.
        if homes or not person.met:
            within[homes[-1] if homes else None].append(person)
    shown = {thing.id for things in within.values() for thing in things} | campaign.mysteries.keys()
    for clue in campaign.clues.values():
        places = (each for each in (clue.scene, clue.person, clue.mystery) if each in shown)
        within[next(places, None)].append(clue)

    def branch(thing: Thing, depth: int) -> Iterator[OutlineRow]:
        yield OutlineRow(thing, depth)
        for each in within.get(thing.id, ()):
            yield from branch(each, depth + 1 + bool(depth))

    for thing in within[None]:
        yield from branch(thing, 1)
    for mystery in campaign.mysteries.values():
        yield from branch(mystery, 0)


class MysteryScreen(OutlineScreen):
    CONTEXT = _KEYS

    def shows_secrets(self) -> bool:
        return True

    def nodes(self) -> Iterable[OutlineRow]:
        return _outline(self.campaign)

    def begin(self) -> None:
        latest = next(reversed(self.campaign.mysteries.values()), None)
        if current := self.campaign.scene or self.campaign.mystery or latest:
            self.point_at(current.id)

    def update(self) -> None:
        super().update()
        self.rows.frame(_("For the GM’s eyes"))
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

    def _around(self, kind: type[Found]) -> Found | None:
        """What is selected, or what that is listed under, if it is of this kind."""
        depth = math.inf
        for node in reversed(self.rows.items[: (self.rows.cursor or 0) + 1]):
            if node.depth < depth and isinstance(node.thing, kind):
                return node.thing
            depth = min(depth, node.depth)
        return None

    def _id_around(self, kind: type[Mystery | Scene | Person]) -> Id | None:
        return found.id if (found := self._around(kind)) else None

    def do_jump(self, step: int) -> None:
        self.rows.step(step)
        while (
            self.rows.cursor not in (0, len(self.rows.items) - 1)
            and self.rows.current
            and not isinstance(self.rows.current.thing, Mystery | Scene)
        ):
            self.rows.step(step)

    def do_open_notes(self) -> None:
        notes.prepare_from_notes(self, self.point_at)

    def do_export(self) -> None:
        if not (mystery := self._around(Mystery)):
            raise Refused(_("Choose a Mystery first."))
        notes.export_mystery(self, mystery)

    def do_mend(self) -> None:
        if not isinstance(thing := self.thing, Mystery | Scene | Person):
            raise Refused(_("Choose a Mystery, a scene or a person first."))
        mending.mend(self, thing)

    def do_new_mystery(self) -> None:
        preparing.write_mystery(self, None, self.point_at)

    def do_new_scene(self) -> None:
        preparing.prepare_scene(self, self._id_around(Mystery), self.point_at)

    def do_new_conflict(self) -> None:
        if not (scene := self._around(Scene)):
            key = self.key_for("new_scene")
            raise Refused(_("A Conflict goes in a scene. {key} prepares one.", key=key))
        preparing.prepare_conflict(self, scene, lambda conflict: self.point_at(conflict.id))

    def do_new_clue(self) -> None:
        clue = Clue(
            "", "", self._id_around(Mystery), self._id_around(Scene), self._id_around(Person)
        )
        preparing.write_clue(self, clue, self.point_at)

    def do_new_person(self) -> None:
        mystery = self._id_around(Mystery)
        preparing.write_person(
            self, Person("", mysteries=(mystery,) if mystery else ()), self.point_at
        )

    def do_new_step(self) -> None:
        if not (mystery := self._id_around(Mystery)):
            key = self.key_for("new_mystery")
            raise Refused(_("A countdown goes in a Mystery. {key} prepares one.", key=key))
        preparing.write_step(self, Step("", mystery), self.point_at)

    def do_move(self, step: int) -> None:
        if not (move := kind_of(self.thing).move):
            raise Refused(_("It cannot move any further."))
        self.carry_out(move, self.thing, step)

    def do_play(self) -> None:
        match thing := self.thing:
            case Mystery():
                opening.start_or_end_mystery(self, thing)
            case Scene():
                opening.open_scene(self, thing)
            case Conflict():
                staging.bring_to_table(self, thing)
            case Step():
                revealing.step_menu(self, thing)
            case Person() | Clue():
                revealing.make_known(self, thing)
            case _:
                assert_never(thing)

    def do_people(self) -> None:
        self.open(PeopleScreen(secrets=True))
