"""Mysteries, their scenes and their Conflicts: the GM's preparation, and the story so far."""

from textual.app import ComposeResult
from textual.content import Content

from tracker.campaign.actions import conflicts, mysteries, scenes
from tracker.campaign.errors import Refused
from tracker.campaign.records import Id
from tracker.campaign.state import Conflict, Mystery, Scene, Stage
from tracker.locale import N_, _
from tracker.reports.names import Names, scene_title
from tracker.ui.game.keys import IN_A_CAMPAIGN, MOVE_KEYS
from tracker.ui.game.marks import PRIVATE
from tracker.ui.game.views import Page
from tracker.ui.kit.commands import Command, Context
from tracker.ui.kit.rows import Rows
from tracker.ui.kit.text import HEADING, MUTED, ends, text, wrapped
from tracker.ui.mystery import preparing, staging
from tracker.ui.mystery.drawing import conflict_line
from tracker.ui.mystery.people import PeopleScreen

Node = Mystery | Scene | Conflict

_STAGES = {
    Stage.PREPARED: (N_("to be played"), PRIVATE),
    Stage.OPEN: (N_("under way"), "bold $accent"),
    Stage.CLOSED: (N_("played"), MUTED),
}
_NOTE_LINES = 8

_KEYS = Context(
    "mystery",
    N_("Mysteries"),
    (
        Command(
            "play",
            "enter",
            N_("Start or end it, open it, or bring it to the table"),
            N_("Play"),
        ),
        Command("new_mystery", "m", N_("Prepare a Mystery"), N_("Mystery")),
        Command("new_scene", "e", N_("Prepare a scene"), N_("Scene")),
        Command("new_conflict", "f", N_("Prepare a Conflict"), N_("Conflict")),
        Command("edit", "E", N_("Edit"), N_("Edit")),
        Command("remove", "x delete", N_("Discard"), N_("Discard")),
        *MOVE_KEYS,
        Command("people", "I", N_("People and clues"), N_("People")),
    ),
    IN_A_CAMPAIGN,
)


class MysteryScreen(Page):
    CONTEXT = _KEYS

    rows: Rows[Node]

    def __init__(self) -> None:
        super().__init__()
        self.rows = Rows(self._draw_node, classes="panel")

    def body(self) -> ComposeResult:
        yield self.rows

    def begin(self) -> None:
        self.update()
        self.do_end(1)
        if current := self.campaign.scene or self.campaign.mystery:
            self._point_at(current.id)

    def update(self) -> None:
        by_mystery: dict[Id | None, list[Node]] = {None: []}
        by_mystery |= {each.id: [each] for each in self.campaign.mysteries.values()}
        played_first = sorted(self.campaign.scenes.values(), key=lambda s: (not s.number, s.number))
        for scene in played_first:
            by_mystery[scene.mystery] += (scene, *scene.conflicts.values())
        self.rows.show_following(
            [node for nodes in by_mystery.values() for node in nodes], lambda node: node.id
        )
        self.rows.frame(_("For the GM’s eyes"))
        self.rows.empty = _(
            "Nothing is prepared. {mystery} prepares a Mystery, {scene} a scene in it, and "
            "{conflict} a Conflict in that.",
            mystery=self.key_for("new_mystery"),
            scene=self.key_for("new_scene"),
            conflict=self.key_for("new_conflict"),
        )

    def _point_at(self, id: Id) -> None:
        self.update()
        self.rows.point_at(lambda node: node.id == id)

    def _draw_node(self, node: Node, width: int) -> list[Content]:
        if isinstance(node, Conflict):
            indent = "    "
            lines = conflict_line(node, Names(self.journal), width, indent)
            notes = node.challenge.notes
        else:
            indent = "  " if isinstance(node, Scene) else ""
            title = (
                (scene_title(node), "bold") if isinstance(node, Scene) else (node.title, HEADING)
            )
            stage, style = _STAGES[node.stage]
            lines, notes = [ends(text(indent, title), (_(stage), style), width - 1)], node.notes
        if notes and node is self.rows.current:
            lines += wrapped((notes, PRIVATE), width, indent + "  ")[:_NOTE_LINES]
        return lines

    @property
    def node(self) -> Node:
        if not self.rows.current:
            raise Refused(text(self.rows.empty).plain)
        return self.rows.current

    def _scene_here(self) -> Scene | None:
        node = self.rows.current
        if isinstance(node, Conflict):
            return self.campaign.scenes[node.scene]
        return node if isinstance(node, Scene) else None

    def do_new_mystery(self) -> None:
        preparing.write_mystery(self, None, self._point_at)

    def do_new_scene(self) -> None:
        node, scene = self.rows.current, self._scene_here()
        mystery = node.id if isinstance(node, Mystery) else scene.mystery if scene else None
        preparing.prepare_scene(self, mystery, self._point_at)

    def do_new_conflict(self) -> None:
        if not (scene := self._scene_here()):
            key = self.key_for("new_scene")
            raise Refused(_("A Conflict goes in a scene. {key} prepares one.", key=key))
        preparing.prepare_conflict(self, scene, lambda conflict: self._point_at(conflict.id))

    def do_edit(self) -> None:
        match node := self.node:
            case Mystery():
                preparing.write_mystery(self, node, self._point_at)
            case Scene():
                staging.edit_scene(self, node, secrets=True)
            case Conflict():
                preparing.edit_conflict(self, node, secrets=True)

    def do_remove(self) -> None:
        match node := self.node:
            case Mystery():
                self.carry_out(mysteries.remove_mystery, node.id)
            case Scene():
                self.carry_out(scenes.remove_scene, node.id)
            case Conflict():
                self.carry_out(conflicts.remove_conflict, node)

    def do_move(self, step: int) -> None:
        match node := self.node:
            case Mystery():
                raise Refused(_("It cannot move any further."))
            case Scene():
                self.carry_out(scenes.move_scene, node.id, step)
            case Conflict():
                self.carry_out(conflicts.move_conflict, node, step)

    def do_play(self) -> None:
        match node := self.node:
            case Mystery(stage=Stage.OPEN):
                self.carry_out(mysteries.end_mystery)
            case Mystery():
                self.carry_out(mysteries.start_mystery, node.id)
            case Scene():
                staging.open_scene(self, node)
            case Conflict() if self.campaign.scene and node.scene == self.campaign.scene.id:
                self.carry_out(conflicts.reveal, node)
                self.tracker.table().pick(node)
            case Conflict():
                returned = self.carry_out(conflicts.bring_back, node)
                self.tracker.table().pick(returned)

    def do_people(self) -> None:
        self.open(PeopleScreen())

    def shows_secrets(self) -> bool:
        return True
