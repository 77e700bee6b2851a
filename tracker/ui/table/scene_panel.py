"""The table's scene: its Conflicts, its text, its people and its clues."""

from collections.abc import Iterable

from textual.content import Content

from tracker.campaign.actions import scenes
from tracker.campaign.events.records import Id
from tracker.campaign.model.state import Conflict, Person, Scene
from tracker.campaign.story.scene_contents import clues_in, people_in
from tracker.campaign.story.scene_text import text_of
from tracker.locale import _, ngettext
from tracker.locale.formats import listed
from tracker.reports.wording.names import Names, scene_title
from tracker.ui.game.links import link, linker
from tracker.ui.game.marks import PRIVATE
from tracker.ui.game.views import GameView
from tracker.ui.kit.markdown import draw_markdown
from tracker.ui.kit.rows import MARGIN, Scroll, highlighted
from tracker.ui.kit.text import MUTED, clipped, fitted, spaced, text, wrapped
from tracker.ui.mystery.list_lines import (
    conflict_line,
    conflict_title,
    mark_of,
    marked_text,
    person_line,
)

_ROOM_FOR_TEXT = 170
"""In a terminal this many columns wide, the scene's text gets a panel of its own."""
_ROOM_FOR_TERMS = 14
"""In a panel of fewer lines than this, a Conflict that is not picked takes only one line."""


class ScenePanel(Scroll):
    def __init__(self, view: GameView) -> None:
        super().__init__(self._draw_scene, id="scene", classes="panel")
        self._view = view
        self._scene: Id | None = None
        self._picked: Id | None = None
        self._just_picked = False
        self.text = Scroll(self._draw_text, id="text", classes="panel")

    @property
    def conflicts(self) -> list[Conflict]:
        """Return all the scene's Conflicts.

        With secrets off, a hidden one is drawn only if picked.
        """
        scene = self._view.campaign.scene
        return list(scene.conflicts.values()) if scene else []

    @property
    def people(self) -> list[Person]:
        seen = self._view.shown_campaign
        return people_in(seen, seen.scene) if seen.scene else []

    @property
    def picked(self) -> Conflict | None:
        return next((each for each in self.conflicts if each.id == self._picked), None)

    @property
    def picked_thing(self) -> Conflict | Person | None:
        people = self.people if self._picked else ()
        return self.picked or next((each for each in people if each.id == self._picked), None)

    def _is_drawn(self, conflict: Conflict) -> bool:
        return not conflict.hidden or self._view.shows_secrets() or conflict.id == self._picked

    @property
    def _out_of_sight(self) -> int:
        return sum(not self._is_drawn(each) for each in self.conflicts)

    def pick(self, thing: Conflict | Person | None) -> None:
        self._picked, self._just_picked = thing.id if thing else None, True
        self.rewind()

    def update(self) -> None:
        view = self._view
        scene = view.shown_campaign.scene
        if self._scene != (scene.id if scene else None):
            self._scene = scene.id if scene else None
            self.rewind()
            self.text.rewind()
        self._picked = self._picked if self.picked_thing else None
        self.empty = self._why_empty()
        title = scene_title(scene) if scene else _("No scene")
        self.text.display = (
            bool(text_of(view.shown_campaign, scene)) and self.app.size.width >= _ROOM_FOR_TEXT
        )
        self.text.frame(title)
        self.frame(
            _("In this scene") if self.text.display else title, " · ".join(self._keys_to_try())
        )

    def _keys_to_try(self) -> list[str]:
        view, key = self._view, self._view.key_for
        if len(view.campaign.open_scenes) > 1:
            return [
                _("{key} other scene", key=key("swap_scene")),
                _("{key} reunites", key=key("reunite")),
            ]
        hidden = self._out_of_sight
        notes = [_("“{key}” shows {n} more", key=key("secrets"), n=hidden)] if hidden else []
        if self._picked and not self.picked:
            notes.append(_("{key} opens", key=key("conflict")))
        elif not self._picked and (self.conflicts or self.people):
            notes.append(_("{key} picks", key=key("next_conflict")))
        return notes

    def _hidden_note(self) -> str:
        hidden, key = self._out_of_sight, self._view.key_for("next_conflict")
        note = ngettext(
            "{key} picks the prepared Conflict.",
            "{key} picks one of {n} prepared Conflicts.",
            hidden,
            key=key,
        )
        return note if hidden and not self._picked else ""

    def _why_empty(self) -> str:
        view, scene = self._view, self._view.campaign.scene
        if not scene and scenes.still_to_play(view.campaign):
            return _("{key} opens a prepared scene, or a new one.", key=view.key_for("new_scene"))
        hints = [self._hidden_note()] if self._out_of_sight else []
        if text_of(view.campaign, scene):
            hints.insert(0, _("{key} shows this scene’s text.", key=view.key_for("read")))
        keys = {"scene": view.key_for("new_scene"), "conflict": view.key_for("new_conflict")}
        return "\n".join(hints) or _(
            "{conflict} adds a Conflict. {scene} starts a new scene.", **keys
        )

    def _draw_scene(self, width: int) -> list[Content]:
        seen = self._view.shown_campaign
        if not (scene := seen.scene):
            return []
        lines = _in_margin(self._cast(scene, width))
        conflicts = list(filter(self._is_drawn, self.conflicts))
        lines += _title(_("Conflicts")) if conflicts and self.text.display else []
        for conflict in conflicts:
            self._add(lines, conflict.id, self._draw_conflict(conflict, width), width)
        if lines and (note := self._hidden_note()):
            lines += _in_margin(wrapped((note, MUTED), width))
        lines = spaced(lines, [] if self.text.display else self._draw_text(width))
        people = self.people
        lines = spaced(lines, _title(_("People")) if people else [])
        for person in people:
            self._add(lines, person.id, person_line(person, width), width)
        self._just_picked = False
        return spaced(lines, self._clues(scene, width))

    def _add(self, lines: list[Content], id: Id, drawn: list[Content], width: int) -> None:
        if id == self._picked and self._just_picked:
            self.bring_into_view(len(lines), len(lines) + len(drawn) - 1)
        lines += highlighted(drawn, width + MARGIN) if id == self._picked else _in_margin(drawn)

    def _draw_text(self, width: int) -> list[Content]:
        seen = self._view.shown_campaign
        return draw_markdown(text_of(seen, seen.scene), width, linker(seen)) if seen.scene else []

    def _cast(self, scene: Scene, width: int) -> list[Content]:
        seen, lines = self._view.shown_campaign, []
        if scene.cast is not None or len(seen.open_scenes) > 1:
            lines += wrapped((listed(kid.name for kid in seen.cast(scene)), MUTED), width)
        return lines

    def _clues(self, scene: Scene, width: int) -> list[Content]:
        seen, linked = self._view.shown_campaign, linker(self._view.shown_campaign)
        unfound = [clue for clue in clues_in(seen, scene.id) if not clue.found]
        clues = [
            line for it in unfound for line in clipped(marked_text(it, width, linked), 2, width)
        ]
        return [*_title(_("Clues still to find")), *_in_margin(clues)] if clues else []

    def _draw_conflict(self, conflict: Conflict, width: int) -> list[Content]:
        """Draw a Conflict.

        In a small panel it takes one line unless picked, to leave room for text.
        """
        names, is_picked = Names(self._view.shown_journal), conflict.id == self._picked
        conflict = self._view.conflict_as_seen(conflict)
        lines = conflict_line(conflict, names, width)
        if len(lines) > 1 and not is_picked and self.size.height < _ROOM_FOR_TERMS:
            lines = [fitted(text(mark_of(conflict), " ", conflict_title(conflict, names)), width)]
        lines = [link(line, conflict.id) for line in lines]
        notes = draw_markdown(conflict.challenge.notes, width - 2) if is_picked else []
        return [*lines, *(text("  ", line.stylize_before(PRIVATE)) for line in notes)]


def _title(words: str) -> list[Content]:
    return [text((words, "$primary"))]


def _in_margin(lines: Iterable[Content]) -> list[Content]:
    return [text(" " * MARGIN, line) for line in lines]
