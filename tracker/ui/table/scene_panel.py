"""The table's scene: its Conflicts and, for the one picked, each kid's pool and chance."""

from textual.content import Content

from tracker.campaign import pools
from tracker.campaign.events import Excuse
from tracker.campaign.state import Conflict, Kid, Scene
from tracker.locale import _, ngettext
from tracker.locale.formats import listed, percent, shortened
from tracker.locale.terms import term
from tracker.reports.names import Names, scene_title
from tracker.rules.conditions import Condition
from tracker.ui.game.marks import OUTCOME_MARKS, PRIVATE
from tracker.ui.game.views import GameView
from tracker.ui.kit.rows import Rows
from tracker.ui.kit.text import KEY, MUTED, Piece, flowed, paragraphs, text, wrapped
from tracker.ui.mystery.drawing import conflict_line

_NAME = 8


class ScenePanel(Rows[Scene | Conflict]):
    def __init__(self, view: GameView) -> None:
        super().__init__(self._draw_item, id="scene", classes="panel")
        self._view = view
        self.cursor = None

    @property
    def picked(self) -> Conflict | None:
        return self.current if isinstance(self.current, Conflict) else None

    @property
    def conflicts(self) -> list[Conflict]:
        return [item for item in self.items if isinstance(item, Conflict)]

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
        self.cursor = None
        if conflict:
            self.point_at(lambda item: item.id == conflict.id)

    def update(self) -> None:
        view, picked = self._view, self.picked
        scene = view.seen.scene
        shown = list(scene.conflicts.values()) if scene else []
        self.show([*([scene] if scene and self._about(scene) else []), *shown])
        self.pick(picked)
        keys = {"scene": view.key_for("new_scene"), "conflict": view.key_for("new_conflict")}
        self.empty = _("{conflict} adds a Conflict. {scene} starts a new scene.", **keys)
        notes = []
        if hidden := self.hidden:
            self.empty = self.hidden_note()
            notes.append(_("“{key}” shows {n} more", key=view.key_for("secrets"), n=hidden))
        if len(view.campaign.open_scenes) > 1:
            notes.append(_("{key} other scene", key=view.key_for("swap_scene")))
        elif shown and not self.picked:
            notes.append(_("{key} picks", key=view.key_for("next_conflict")))
        self.frame(scene_title(scene) if scene else _("No scene"), " · ".join(notes))

    def _about(self, scene: Scene) -> list[Piece]:
        campaign, about = self._view.campaign, []
        if scene.cast is not None or len(campaign.open_scenes) > 1:
            about.append((listed(kid.name for kid in campaign.cast(scene)), MUTED))
        if scene.notes:
            about.append((scene.notes, PRIVATE))
        return [*about]

    def _draw_item(self, item: Scene | Conflict, width: int) -> list[Content]:
        if isinstance(item, Scene):
            return paragraphs(self._about(item), width)
        lines = conflict_line(item, Names(self._view.journal), width)
        if item is self.picked:
            if item.challenge.notes:
                lines += wrapped((item.challenge.notes, PRIVATE), width, "  ")
            campaign = self._view.campaign
            chances = [self._chance(item, kid) for kid in campaign.cast(campaign.scene)]
            lines += (text("  ", line) for line in flowed(filter(None, chances), width - 2))
        return lines

    def _chance(self, conflict: Conflict, kid: Kid) -> Content:
        campaign, challenge = self._view.campaign, conflict.challenge
        tried = (
            text(" ", OUTCOME_MARKS[conflict.outcomes[kid.id]])
            if kid.id in conflict.outcomes
            else ""
        )
        if excuse := pools.excuse(campaign, kid, conflict):
            chance = term(Condition.BROKEN) if excuse is Excuse.BROKEN else _("no roll")
        elif skill := pools.best_skill(campaign, kid, challenge.skills):
            parts = pools.pool(campaign, kid, skill)
            odds = pools.odds_before(campaign, kid, skill, pools.Plan(), challenge.need)
            shown = f" {percent(odds.now)}" if self._view.tracker.preferences.odds else ""
            chance = f"{pools.size(parts)}d{shown}"
        elif not tried:
            return text()
        else:
            chance = ""
        name = shortened(kid.name, _NAME)
        number = (f"{campaign.party.index(kid) + 1} ", KEY)
        return text(number, name, (f" {chance}".rstrip(), "$primary"), tried)
