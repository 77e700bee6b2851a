"""The table: the one screen that an evening is played on."""

from itertools import chain, pairwise

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content

from tracker.campaign import links
from tracker.campaign.actions import clues, health, history, party, scenes, sessions
from tracker.campaign.actions.throwing import able_to_roll
from tracker.campaign.errors import Refused
from tracker.campaign.events import Kind
from tracker.campaign.records import Id
from tracker.campaign.stakes import adding_up, kind_for, usual_stakes
from tracker.campaign.state import Conflict, Kid, Scene
from tracker.locale import _, language
from tracker.reports import phrases
from tracker.reports.log import Log
from tracker.reports.recap import EVENING, Section, recap
from tracker.rules.conditions import Condition
from tracker.rules.outcomes import RollKind
from tracker.rules.traits import Skill
from tracker.ui.game.links import linker
from tracker.ui.game.log_lines import told
from tracker.ui.game.options import show_options
from tracker.ui.game.sharing import choose_handout, handout_note
from tracker.ui.game.views import Page
from tracker.ui.kit.lines import Lines
from tracker.ui.kit.rows import Rows, Scroll
from tracker.ui.kit.text import MUTED, clipped, text
from tracker.ui.mystery import revealing, staging
from tracker.ui.mystery.page_screen import read_scene
from tracker.ui.mystery.people import PeopleScreen
from tracker.ui.mystery.screen import MysteryScreen
from tracker.ui.party.anchor import visit_anchor
from tracker.ui.party.hideout import HideoutScreen
from tracker.ui.party.holdings import show_holdings
from tracker.ui.party.screen import PartyScreen
from tracker.ui.party.sheet import draw_sheet
from tracker.ui.reference import RulesScreen
from tracker.ui.review.log import LogScreen
from tracker.ui.review.notes import write_note
from tracker.ui.review.recap import draw_recap, show_recap
from tracker.ui.review.stats import StatsScreen
from tracker.ui.roll.dialog import RollDialog
from tracker.ui.table.keys import TABLE
from tracker.ui.table.party_panel import PartyPanel
from tracker.ui.table.scene_panel import ScenePanel
from tracker.ui.table.sessions import start_or_end_session


class TableScreen(Page):
    CONTEXT = TABLE

    rows: Rows[Kid]

    def __init__(self) -> None:
        super().__init__()
        self._party = PartyPanel(self)
        self._scene = ScenePanel(self)
        self._latest = Lines(self._draw_latest, id="latest", classes="panel")
        self._card = Scroll(self._draw_card, id="card", classes="panel")
        self.rows = self._party.rows
        self._scene_shown = ""
        self._recap: tuple[object, list[Section]] = None, []

    def body(self) -> ComposeResult:
        with Horizontal():
            with Vertical():
                yield self._party
                yield Horizontal(self._scene, self._latest)
            yield self._card

    def begin(self) -> None:
        if parked := next(iter(self.campaign.rolls.values()), None):
            self.select(self.campaign.kids[next(iter(parked.attempts))])

    def heading(self) -> str:
        campaign = self.campaign
        session = phrases.session_title(campaign.session) if campaign.in_session else ""
        mystery = campaign.mystery
        progress = f"◷ {phrases.progress(mystery)}" if mystery and mystery.countdown else ""
        return (
            " · ".join(filter(None, (session, mystery.title if mystery else "", progress)))
            or super().heading()
        )

    def update(self) -> None:
        self.rows.show_following(self.campaign.party, lambda kid: kid.id)
        self._follow_scene()
        self.rows.empty = self._no_kids()
        if self._party.border_title != _("Kids"):
            self._party.border_title = Content(_("Kids"))
        self._scene.update()
        self._latest.frame(_("Previously…") if self._between_evenings() else _("Log"))
        kid = self.rows.current
        self._card.frame(kid.name if kid else "", _("dice for each skill") if kid else "")

    def _follow_scene(self) -> None:
        """As another scene comes on the table, the selection goes to somebody who is in it."""
        scene = self.campaign.scene
        if scene and scene.id != self._scene_shown:
            cast = self.campaign.cast(scene)
            if self._scene_shown and cast and self.rows.current not in cast:
                self.select(cast[0])
            self._scene_shown = scene.id

    def _no_kids(self) -> str:
        return _("There are no kids yet. Press {key} to add the first.", key=self.key_for("party"))

    def _between_evenings(self) -> bool:
        ended = self.campaign.session > 0 and not self.campaign.in_session
        return ended or sessions.is_stale(self.journal, self.tracker.game.clock())

    def idle_status(self) -> Content:
        if note := handout_note(self.campaign):
            return text((note, "$warning"))
        if self.tracker.demo:
            hint = _(
                "Try it: {read} reads the scene, {roll} rolls, {clue} finds a clue, {help} helps.",
                read=self.key_for("read"),
                roll=self.key_for("roll"),
                clue=self.key_for("find_clue"),
                help=self.key_for("help"),
            )
            return text((hint, "$warning"))
        if self._between_evenings():
            offer = _(
                "A new evening? {start} starts session {number}, and {recap} recaps the last.",
                start=self.key_for("session"),
                number=self.campaign.session + 1,
                recap=self.key_for("recap"),
            )
            return text((offer, "$warning"))
        if self.rows.items and not self.campaign.session:
            first = _("A number selects a kid, and {key} rolls for them.", key=self.key_for("roll"))
            return text((first, MUTED))
        return text()

    def suggests(self, name: str) -> bool:
        campaign = self.campaign
        match name:
            case "read":
                return bool(campaign.scene and campaign.scene.notes)
            case "find_clue":
                return bool(links.clues_at_hand(campaign))
            case "countdown":
                return bool(campaign.mystery and campaign.mystery.next_step)
        return name != "back" and (bool(self.rows.items) or name in ("party", "options", "help"))

    def _draw_latest(self, width: int) -> list[Content]:
        if self._between_evenings():
            return clipped(draw_recap(self._last_evening(), width), self._latest.size.height, width)
        log, height = Log(self.reading), self._latest.size.height
        linked = linker(log.names.campaign)
        drawn: list[Content] = []
        # Never the preparation: showing this scene's secrets must not show the whole plot.
        played = (line for line in log.backwards() if line.kind is not Kind.SETUP)
        for line, before in pairwise(chain(played, [None])):
            assert line
            inside = bool(line.roll and before and before.roll == line.roll)
            lines = told(line, log.names, width, inside=inside, linked=linked)
            if drawn and len(drawn) + len(lines) > height:
                break
            drawn[:0] = lines
        return clipped(drawn, height, width)

    def _last_evening(self) -> list[Section]:
        """Of a session that was never ended, only as much as an evening holds."""
        if self._recap[0] != (wanted := (self.journal.next_seq, language())):
            self._recap = wanted, recap(self.tracker.game.players, self.campaign.session, EVENING)
        return self._recap[1]

    def _draw_card(self, width: int) -> list[Content]:
        kid = self.rows.current
        return draw_sheet(self.seen, self.seen.kids[kid.id], width, as_pools=True) if kid else []

    def pointed(self, moved: Rows.Moved) -> None:
        if moved.again:
            self.do_roll()

    def follow(self, target: str) -> None:
        """A click picks a Conflict, and a second opens its menu."""
        conflict = next((each for each in self._scene.conflicts if each.id == target), None)
        if not conflict:
            super().follow(target)
        elif conflict == self._scene.picked:
            self.do_conflict()
        else:
            self.pick(conflict)

    def do_page(self, direction: int) -> None:
        self._scene.page(direction)

    @property
    def kid(self) -> Kid:
        if not self.rows.current:
            raise Refused(self._no_kids())
        return self.campaign.kids[self.rows.current.id]

    @property
    def scene(self) -> Scene:
        if not self.campaign.scene:
            raise Refused(_("No scene is open. {key} starts one.", key=self.key_for("new_scene")))
        return self.campaign.scene

    def select(self, kid: Kid) -> None:
        self.rows.show(self.campaign.party)
        self.rows.point_at(lambda each: each.id == kid.id)

    def pick(self, conflict: Conflict | None) -> None:
        self._scene.pick(conflict)

    # The selected kid

    def do_select(self, index: int) -> None:
        self.select(self.kid_numbered(index + 1))

    def do_mark(self, condition: Condition) -> None:
        self.carry_out(health.mark, self.kid.id, condition)

    def do_clear(self, condition: Condition) -> None:
        self.carry_out(health.clear, self.kid.id, condition)

    def do_absent(self) -> None:
        self.carry_out(party.set_absent, self.kid.id, not self.kid.absent)

    def do_anchor(self) -> None:
        visit_anchor(self, self.kid)

    def do_holdings(self) -> None:
        show_holdings(self, self.kid)

    # Rolls

    def _roll(
        self,
        kind: RollKind,
        kids: list[Id],
        skill: Skill | None = None,
        attack: Conflict | None = None,
    ) -> None:
        stakes = usual_stakes(kind, kids, attack or self._scene.picked)
        self.open(
            RollDialog.prepare(self.campaign, stakes, skill, on_thrown=lambda: self.pick(None))
        )

    def do_roll(self, skill: Skill | None = None) -> None:
        """The prompt opens even for a kid who cannot roll, so that the next letters are safe."""
        if roll := self.campaign.roll_of(self.kid.id):
            self.open(RollDialog.resume(self.campaign, roll, self.kid.id))
        elif (kind := kind_for(RollKind.SOLO, self._scene.picked)) is not RollKind.SOLO:
            self.do_together(kind)
        else:
            self._roll(RollKind.SOLO, [self.kid.id], skill)

    def do_extended(self) -> None:
        self.do_together(adding_up(self.campaign))

    def do_together(self, kind: RollKind) -> None:
        kind = kind_for(kind, self._scene.picked)
        if parked := next(
            (
                each
                for each in self.campaign.rolls.values()
                if each.kind is kind or (each.kind.adds_up and kind.adds_up)
            ),
            None,
        ):
            self.open(
                RollDialog.resume(
                    self.campaign, parked, next(iter(parked.waiting or parked.attempts))
                )
            )
        else:
            self._roll(kind, able_to_roll(self.campaign) or [self.kid.id])

    def do_versus(self) -> None:
        staging.choose_rivals(self, self.kid, lambda kids: self._roll(RollKind.VERSUS, kids))

    def do_attack(self) -> None:
        kid = self.kid
        staging.attack(self, kid, lambda attack: self._roll(RollKind.SOLO, [kid.id], attack=attack))

    # The scene

    def do_pick(self, step: int) -> None:
        choices = [None, *self._scene.conflicts]
        if len(choices) == 1 and self._scene.hidden:
            raise Refused(self._scene.hidden_note())
        if len(choices) == 1:
            key = self.key_for("new_conflict")
            raise Refused(_("There is no Conflict to pick. {key} adds one.", key=key))
        picked = self._scene.picked
        # From nothing, go straight to the first that is still to be played.
        unplayed = [each for each in choices[1:] if each and not each.outcome]
        if not picked and step > 0 and unplayed:
            self.pick(unplayed[0])
        else:
            self.pick(choices[(choices.index(picked) + step) % len(choices)])

    def do_conflict(self) -> None:
        if not (picked := self._scene.picked):
            key = self.key_for("next_conflict")
            raise Refused(_("No Conflict is picked. {key} picks one.", key=key))
        staging.conflict_menu(
            self, self.campaign.scenes[picked.scene].conflicts[picked.id], lambda: self.pick(None)
        )

    def do_new_conflict(self) -> None:
        staging.improvise_conflict(self, self.pick)

    def do_new_scene(self) -> None:
        staging.start_scene(self)

    def do_next_scene(self) -> None:
        staging.open_next_scene(self)

    def do_go(self) -> None:
        staging.go_to_scene(self)

    def do_read(self) -> None:
        read_scene(self)

    def do_edit_scene(self) -> None:
        staging.edit_scene(self, self.scene, self.tracker.secrets)

    def do_close_scene(self) -> None:
        staging.close_scene(self, self.scene)

    def do_swap_scene(self) -> None:
        self.carry_out(scenes.swap_scene)

    def do_back(self) -> None:
        if not self._scene.picked:
            keys = {"quit": self.key_for("quit"), "campaigns": self.key_for("campaigns")}
            self.tracker.say(
                _("This is the table. {quit} quits; {campaigns} changes campaign.", **keys)
            )
        self.pick(None)

    # The evening

    def do_note(self, private: bool) -> None:
        write_note(self, private)

    def do_clue(self) -> None:
        revealing.write_clue(self)

    def do_find_clue(self) -> None:
        revealing.find_clue(self, self.deferred(clues.find_clue))

    def do_meet(self) -> None:
        revealing.meet_somebody(self)

    def do_countdown(self) -> None:
        revealing.advance_countdown(self)

    def do_loose_dice(self) -> None:
        revealing.throw_loose_dice(self)

    def do_star(self) -> None:
        if not (latest := next(Log(self.tracker.game.players).backwards(), None)):
            raise Refused(_("Nothing has happened yet."))
        self.carry_out(history.star, latest.entry.seq)

    def do_session(self) -> None:
        start_or_end_session(self)

    def do_handout(self) -> None:
        choose_handout(self)

    def do_recap(self) -> None:
        just_begun = self.campaign.in_session and not self._between_evenings()
        show_recap(self, max(1, self.campaign.session - just_begun))

    # Other screens

    def do_hideout(self) -> None:
        self.open(HideoutScreen())

    def do_party(self) -> None:
        self.open(PartyScreen(self.rows.cursor or 0))

    def do_mystery(self) -> None:
        self.open(MysteryScreen())

    def do_people(self) -> None:
        self.open(PeopleScreen(self.shows_secrets()))

    def do_log(self) -> None:
        self.open(LogScreen())

    def do_stats(self) -> None:
        self.open(StatsScreen())

    def do_rules(self) -> None:
        self.open(RulesScreen())

    def do_options(self) -> None:
        show_options(self)

    def do_campaigns(self) -> None:
        self.tracker.leave_campaign()
