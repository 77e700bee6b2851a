"""Mending a wrong guess: choose a passage of some notes, and say what it is."""

from functools import partial

from tracker.campaign.outline import ConflictOutline, Passage
from tracker.campaign.preparing import mending
from tracker.campaign.preparing.mending import Noted
from tracker.campaign.state import Scene, Stage
from tracker.errors import Refused
from tracker.locale import _
from tracker.reports.names import scene_title
from tracker.strings import first_line
from tracker.ui.game.views import GameView
from tracker.ui.kit.menu import Menu, Option
from tracker.ui.kit.text import KEY

_LABEL = 110


def mend(view: GameView, thing: Noted) -> None:
    # Imported here because most evenings never need the Markdown reader.
    from tracker.importers.notes import as_notes, passages_of

    options = [
        Option(first_line(passage.text, _LABEL), partial(_ask_what_it_is, view, thing, passage))
        for passage in passages_of(thing.notes)
    ]
    if isinstance(thing, Scene) and thing.stage is Stage.PREPARED and thing.mystery:
        label = (_("This is no scene: make it notes of its Mystery"), KEY)
        dissolve = view.deferred(mending.dissolve_scene, thing, as_notes)
        options.insert(0, Option(label, dissolve, key="0"))
    if not options:
        raise Refused(_("There are no notes here to mend."))
    menu = Menu(_("Which passage?"), options)
    menu.rows.point_at(lambda option: option.key == "1")
    view.open(menu)


def _ask_what_it_is(view: GameView, thing: Noted, passage: Passage) -> None:
    from tracker.importers.notes import as_clue, as_conflict, as_person

    words = passage.text
    clue, person, conflict = as_clue(words), as_person(words), as_conflict(words)
    options = [
        Option(_("A clue"), view.deferred(mending.make_clue, thing, passage, clue)),
        Option(
            _("A person: {name}", name=first_line(person.name, 40)),
            view.deferred(mending.make_person, thing, passage, person),
        ),
        Option(_("A Conflict"), partial(_make_conflict, view, thing, passage, conflict)),
        Option(
            _("A step of the countdown"),
            view.deferred(mending.make_step, thing, passage, clue),
        ),
    ]
    view.open(Menu(_("What is it?"), options, [words.expandtabs(4)]))


def _make_conflict(
    view: GameView, thing: Noted, passage: Passage, conflict: ConflictOutline
) -> None:
    make = view.deferred(mending.make_conflict, thing, passage, conflict)
    if isinstance(thing, Scene):
        make(thing.id)
        return
    mystery = mending.mystery_of(view.campaign, thing)
    scenes = [scene for scene in view.campaign.scenes.values() if scene.mystery == mystery]
    if not scenes:
        raise Refused(_("A Conflict goes in a scene, and this Mystery has none yet."))
    options = (Option(scene_title(scene), partial(make, scene.id)) for scene in scenes)
    view.open(Menu(_("In which scene?"), options))
