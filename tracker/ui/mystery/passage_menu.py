"""Correcting how notes were sorted: the GM chooses a passage, and says what it is.

The reader of notes is imported late, because most evenings never need it.
"""

from functools import partial

from msgspec.structs import replace

from tracker.campaign.events.notes_source import NotesPart, PartKind
from tracker.campaign.events.records import Id
from tracker.campaign.model.headings import Passage, passages_of
from tracker.campaign.model.parts import part_of
from tracker.campaign.model.state import Scene, Stage
from tracker.errors import Refused
from tracker.locale import _
from tracker.notes import passage_edits
from tracker.notes.passage_edits import ThingWithNotes
from tracker.reports.wording.names import scene_title
from tracker.text.strings import first_line
from tracker.ui.game.views import GameView
from tracker.ui.kit.menu import Menu, Option
from tracker.ui.kit.text import KEY

_LONGEST_LABEL = 110


def choose_passage(view: GameView, thing: ThingWithNotes) -> None:
    options = [
        Option(
            first_line(passage.text, _LONGEST_LABEL), partial(ask_what_it_is, view, thing, passage)
        )
        for passage in passages_of(thing.notes)
    ]
    if isinstance(thing, Scene) and thing.stage is Stage.PREPARED and thing.mystery:
        label = (_("This is no scene: make it notes of its Mystery"), KEY)
        options.insert(0, Option(label, partial(_dissolve, view, thing), key="0"))
    if not options:
        raise Refused(_("There are no notes here to mend."))
    menu = Menu(_("Which passage?"), options)
    menu.rows.point_at(lambda option: option.key == "1")
    view.open(menu)


def _dissolve(view: GameView, scene: Scene) -> None:
    from tracker.notes.writer import as_notes

    words = as_notes(part_of(scene), list(map(part_of, scene.conflicts.values())))
    view.carry_out(passage_edits.dissolve_scene, scene, words)


def cut_out(
    view: GameView, thing: ThingWithNotes, passage: Passage, kind: PartKind, scene: Id = ""
) -> Id:
    from tracker.notes.passages import as_parts

    first, *others = as_parts(passage.text, kind)
    made: list[NotesPart] = [replace(first, owner=scene or None), *others]
    return view.carry_out(passage_edits.cut_out, thing, passage.lines, made)


def ask_what_it_is(view: GameView, thing: ThingWithNotes, passage: Passage) -> None:
    make = partial(cut_out, view, thing, passage)
    options = [
        Option(_("A clue"), partial(make, PartKind.CLUE)),
        Option(_("A person"), partial(make, PartKind.PERSON)),
        Option(_("A Conflict"), partial(_make_conflict, view, thing, passage)),
        Option(_("A step of the countdown"), partial(make, PartKind.STEP)),
        Option(_("A scene"), partial(make, PartKind.SCENE)),
    ]
    view.open(Menu(_("What is it?"), options, [passage.text.expandtabs(4)]))


def _make_conflict(view: GameView, thing: ThingWithNotes, passage: Passage) -> None:
    make = partial(cut_out, view, thing, passage, PartKind.CONFLICT)
    if isinstance(thing, Scene):
        make(thing.id)
        return
    mystery = passage_edits.mystery_of(view.campaign, thing)
    scenes = [scene for scene in view.campaign.scenes.values() if scene.mystery == mystery]
    if not scenes:
        raise Refused(_("A Conflict goes in a scene, and this Mystery has none yet."))
    options = (Option(scene_title(scene), partial(make, scene.id)) for scene in scenes)
    view.open(Menu(_("In which scene?"), options))
