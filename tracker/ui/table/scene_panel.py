"""The table's scene: its Conflicts, with each kid's chance at the one picked, and its text."""

from collections.abc import Iterable

from textual.content import Content

from tracker.campaign import pools
from tracker.campaign.actions import scenes
from tracker.campaign.events import Excuse
from tracker.campaign.records import Clue, Id
from tracker.campaign.scene_contents import clues_in, people_in
from tracker.campaign.state import Conflict, Kid, Scene, Step
from tracker.locale import _, ngettext
from tracker.locale.formats import listed, percent
from tracker.locale.terms import term
from tracker.reports import phrases
from tracker.reports.names import Names, scene_title
from tracker.rules.conditions import Condition
from tracker.strings import shortened
from tracker.ui.game.links import link, linker
from tracker.ui.game.marks import OUTCOME_MARKS, PRIVATE
from tracker.ui.game.views import GameView
from tracker.ui.kit.markdown import draw_markdown
from tracker.ui.kit.rows import MARGIN, Scroll, highlighted
from tracker.ui.kit.text import KEY, MUTED, clipped, flowed, text, wrapped
from tracker.ui.mystery.drawing import conflict_line, marked_text, person_line

_NAME = 8


class ScenePanel(Scroll):
    def __init__(self, view: GameView) -> None:
        super().__init__(self._draw_scene, id="scene", classes="panel")
        self._view = view
        self._scene: Id | None = None
        self._picked: Id | None = None
        self._just_picked = False

    @property
    def conflicts(self) -> list[Conflict]:
        scene = self._view.seen.scene
        return list(scene.conflicts.values()) if scene else []

    @property
    def picked(self) -> Conflict | None:
        return next((each for each in self.conflicts if each.id == self._picked), None)

    @property
    def hidden(self) -> int:
        scene = self._view.campaign.scene
        return len(scene.conflicts) - len(self.conflicts) if scene else 0

    def hidden_note(self) -> str:
        return ngettext(
            "{n} prepared Conflict is hidden. Press {key} to show it.",
            "{n} prepared Conflicts are hidden. Press {key} to show them.",
            self.hidden,
            key=_("“{words}”", words=self._view.key_for("secrets")),
        )

    def pick(self, conflict: Conflict | None) -> None:
        self._picked, self._just_picked = conflict.id if conflict else None, True
        self.rewind()

    def update(self) -> None:
        view = self._view
        scene = view.seen.scene
        if self._scene != (scene.id if scene else None):
            self._scene = scene.id if scene else None
            self.rewind()
        self._picked = self._picked if self.picked else None
        self.empty = self._why_empty()
        notes = []
        if hidden := self.hidden:
            notes.append(_("“{key}” shows {n} more", key=view.key_for("secrets"), n=hidden))
        if len(view.campaign.open_scenes) > 1:
            notes.append(_("{key} other scene", key=view.key_for("swap_scene")))
        elif self.conflicts and not self.picked:
            notes.append(_("{key} picks", key=view.key_for("next_conflict")))
        self.frame(scene_title(scene) if scene else _("No scene"), " · ".join(notes))

    def _why_empty(self) -> str:
        view, scene = self._view, self._view.campaign.scene
        if not scene and scenes.next_prepared(view.campaign):
            return _("{key} opens the next prepared scene.", key=view.key_for("next_scene"))
        hints = [self.hidden_note()] if self.hidden else []
        if scene and scene.notes:
            hints.insert(0, _("{key} shows this scene’s text.", key=view.key_for("read")))
        keys = {"scene": view.key_for("new_scene"), "conflict": view.key_for("new_conflict")}
        return "\n".join(hints) or _(
            "{conflict} adds a Conflict. {scene} starts a new scene.", **keys
        )

    def _draw_scene(self, width: int) -> list[Content]:
        seen = self._view.seen
        if not (scene := seen.scene):
            return []
        lines = _in_margin(self._cast(scene, width))
        lines += _title(_("Conflicts")) if self.conflicts else []
        for conflict in self.conflicts:
            first = len(lines)
            lines += self._draw_conflict(conflict, width)
            if conflict.id == self._picked and self._just_picked:
                self.bring_into_view(first, len(lines) - 1)
        self._just_picked = False
        return lines + self._prepared(scene, width)

    def _cast(self, scene: Scene, width: int) -> list[Content]:
        seen, lines = self._view.seen, []
        if scene.cast is not None or len(seen.open_scenes) > 1:
            lines += wrapped((listed(kid.name for kid in seen.cast(scene)), MUTED), width)
        return lines

    def _prepared(self, scene: Scene, width: int) -> list[Content]:
        seen, linked = self._view.seen, linker(self._view.seen)
        people = [line for each in people_in(seen, scene) for line in person_line(each, width)]
        unfound = [clue for clue in clues_in(seen, scene.id) if not clue.found]
        step = seen.mystery and seen.mystery.next_step

        def briefly(things: Iterable[Clue | Step]) -> list[Content]:
            return [
                line for it in things for line in clipped(marked_text(it, width, linked), 2, width)
            ]

        sections = {
            _("Next in the countdown"): briefly([step] if step else []),
            _("Text"): draw_markdown(scene.notes, width, linked),
            _("People"): people,
            _("Clues still to find"): briefly(unfound),
        }
        return [
            line
            for title, lines in sections.items()
            if lines
            for line in (*_title(title), *_in_margin(lines))
        ]

    def _draw_conflict(self, conflict: Conflict, width: int) -> list[Content]:
        view = self._view
        lines = [
            link(line, conflict.id) for line in conflict_line(conflict, Names(view.reading), width)
        ]
        if conflict.id != self._picked:
            return _in_margin(lines)
        notes = draw_markdown(conflict.challenge.notes, width - 2)
        chances = (self._chance(conflict, kid) for kid in view.seen.cast(view.seen.scene))
        details = [
            *flowed(filter(None, chances), width - 2),
            *(line.stylize_before(PRIVATE) for line in notes),
        ]
        lines += (text("  ", line) for line in details)
        return highlighted(lines, width + MARGIN)

    def _chance(self, conflict: Conflict, kid: Kid) -> Content:
        campaign, challenge = self._view.seen, conflict.challenge
        tried = (
            text(" ", OUTCOME_MARKS[conflict.outcomes[kid.id]])
            if kid.id in conflict.outcomes
            else ""
        )
        if excuse := pools.excuse(campaign, kid, conflict):
            chance = term(Condition.BROKEN) if excuse is Excuse.BROKEN else _("no roll")
        elif skill := pools.best_skill(campaign, kid, challenge.skills):
            parts = pools.pool(campaign, kid, skill)
            odds = pools.odds_before(campaign, kid, skill, pools.ThrowPlan(), challenge.need)
            shown = f", {percent(odds.now)}" if self._view.tracker.preferences.odds else ""
            chance = phrases.dice(pools.size(parts)) + shown
        elif not tried:
            return text()
        else:
            chance = ""
        name = shortened(kid.name, _NAME)
        number = (f"{campaign.party.index(kid) + 1} ", KEY)
        return text(number, name, (f" {chance}".rstrip(), "$primary"), tried)


def _title(words: str) -> list[Content]:
    return [text((words, "$primary"))]


def _in_margin(lines: Iterable[Content]) -> list[Content]:
    return [text(" " * MARGIN, line) for line in lines]
