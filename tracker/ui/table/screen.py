"""The table: the one screen that an evening is played on."""

from collections.abc import Callable
from functools import partial

from textual.app import ComposeResult
from textual.content import Content

from tracker.campaign.actions import sessions
from tracker.campaign.events.records import Id
from tracker.campaign.model.state import Conflict, Kid, Mystery
from tracker.campaign.story.scene_text import text_of
from tracker.locale import N_, _, language
from tracker.markdown.public import plain_line
from tracker.reports.log.log import Log
from tracker.reports.recap.previously import before_the_evening
from tracker.reports.recap.sections import RecapSection
from tracker.reports.wording import phrases
from tracker.storage import picture_decoding
from tracker.text.shell_words import typed_path
from tracker.ui.game.changed_notes import changed_notes_hint
from tracker.ui.game.log_lines import draw_recap
from tracker.ui.game.views import FullScreenView
from tracker.ui.kit.commands import Command
from tracker.ui.kit.lines import Lines, SideBySide
from tracker.ui.kit.rows import Rows, Scroll
from tracker.ui.kit.text import MUTED, clipped, text
from tracker.ui.kit.view import restorer_of, run_all
from tracker.ui.party.sheet import draw_sheet
from tracker.ui.table.keys import TABLE
from tracker.ui.table.latest import draw_latest
from tracker.ui.table.party_panel import PartyPanel
from tracker.ui.table.scene_panel import ScenePanel
from tracker.ui.table.waiting_line import draw_waiting


def _countdown(mystery: Mystery, with_next_step: bool) -> str:
    progress = f"{_('Countdown')} {phrases.progress(mystery)}" if mystery.countdown else ""
    if with_next_step and (step := mystery.next_step):
        return _("{progress} · Next: {step}", progress=progress, step=plain_line(step.text))
    return progress


class TableScreen(FullScreenView):
    CONTEXT = TABLE

    rows: Rows[Kid]

    def __init__(self, commands: "Callable[[TableScreen], object]") -> None:
        super().__init__()
        self._commands = commands
        """This returns the `TableCommands`, which has most `do_` methods and is imported late."""
        self.scene_panel = ScenePanel(self)
        self._party = PartyPanel(self, lambda: self.scene_panel.picked)
        self._latest = Lines(self._draw_latest, id="latest", classes="panel")
        self._card = Scroll(self._draw_card, id="card", classes="panel")
        self._aside = SideBySide(self._card, self._latest, id="aside")
        self.rows = self._party.rows
        self._scene_shown = ""
        self._cached_recap: tuple[object, list[RecapSection]] = None, []

    def body(self) -> ComposeResult:
        yield Lines(partial(draw_waiting, self), id="waiting")
        yield self._party
        yield SideBySide(self.scene_panel.text, self.scene_panel, self._aside)

    def begin(self) -> None:
        if parked := next(iter(self.campaign.rolls.values()), None):
            self.select(self.campaign.kids[next(iter(parked.attempts))])

    def bookmark(self) -> Callable[[], None]:
        panel = self.scene_panel
        shown = restorer_of(self, "_scene_shown")
        return run_all(super().bookmark(), shown, partial(panel.pick, panel.picked_thing))

    def handler(self, name: str) -> Callable[..., None]:
        return getattr(self._commands(self), f"do_{name}", None) or super().handler(name)

    def _frame_party(self) -> None:
        campaign, mystery = self.campaign, self.campaign.mystery
        session = phrases.session_title(campaign.session) if campaign.in_session else ""
        story = self.shown_campaign.mysteries[mystery.id].title if mystery else ""
        title = " · ".join(filter(None, (session, story))) or _("Kids")
        self._party.frame(title, _countdown(mystery, self.shows_secrets()) if mystery else "")

    def update(self) -> None:
        self.scene_panel.update()
        self._party.update()
        self._follow_scene()
        self.rows.empty = self.no_kids()
        self._frame_party()
        shown = self.shown_campaign
        self._aside.set_class(bool(text_of(shown, shown.scene)), "-reading")
        self._aside.set_class(self.scene_panel.text.display, "-text-apart")
        page = f"{self.key_for('players')} {_('Players’ page')}"
        self._latest.frame(_("Previously…") if self.between_evenings() else _("Log"), page)
        kid = self.rows.current
        self._card.frame(kid.name if kid else "", _("dice to throw now") if kid else "")

    def _follow_scene(self) -> None:
        """When another scene comes on the table, select somebody who is in it."""
        scene = self.shown_campaign.scene
        if scene and scene.id != self._scene_shown:
            cast = self.shown_campaign.cast(scene)
            if cast and self.rows.current not in cast:
                self.select(cast[0])
            self._scene_shown = scene.id

    def no_kids(self) -> str:
        return _(
            "There are no kids yet. Press {key} to add the first, or {page} to let"
            " the players make theirs on their phones.",
            key=self.key_for("party"),
            page=self.key_for("players"),
        )

    def between_evenings(self) -> bool:
        ended = self.campaign.session > 0 and not self.campaign.in_session
        return ended or sessions.is_stale(self.journal, self.tracker.game.clock())

    @property
    def last_session(self) -> int:
        """Return the number of the latest session before tonight's."""
        is_tonight = self.campaign.in_session and not self.between_evenings()
        return self.campaign.session - is_tonight

    def idle_status(self) -> Content:
        page = self.tracker.page
        audience = (
            page.audience if page else _("{key} opens their page", key=self.key_for("players"))
        )
        if note := phrases.handout_note(self.campaign, audience) or changed_notes_hint(self):
            return text((note, "$warning"))
        if self.campaign.holds_recap:
            held = _(
                "The players do not have the recap yet. {key} opens it.", key=self.key_for("recap")
            )
            return text((held, "$warning"))
        if self.between_evenings():
            offer = _(
                "A new evening? {briefing} gets you ready, and {start} starts session {number}.",
                start=self.key_for("session"),
                number=self.campaign.session + 1,
                briefing=self.key_for("briefing"),
            )
            return text((offer, "$warning"))
        scene, mystery = self.campaign.scene, self.campaign.mystery
        if scene and mystery and scene.mystery not in (None, mystery.id):
            aside = _(
                "This scene is from another Mystery. {key} is where to end one and start another.",
                key=self.key_for("mystery"),
            )
            return text((aside, MUTED))
        if scene and self.campaign.cast(scene) != self.campaign.present:
            split = _(
                "The party is split. {key} brings everyone to this scene.",
                key=self.key_for("reunite"),
            )
            return text((split, MUTED))
        if self.campaign.mysteries and self.tracker.has_yet_to_choose_secrets:
            offer = _(
                "If the players cannot see this screen, “{key}” shows your secrets.",
                key=self.key_for("secrets"),
            )
            return text((offer, MUTED))
        if self.rows.items and not self.campaign.session:
            first = _("A number selects a kid, and {key} rolls for them.", key=self.key_for("roll"))
            return text((first, MUTED))
        return text()

    def hint_of(self, command: Command) -> str:
        if command.name == "session" and self.campaign.in_session and not self.between_evenings():
            return N_("End session")
        return N_("Help/search") if command.name == "help" else command.hint

    def suggests(self, name: str) -> bool:
        campaign = self.campaign
        match name:
            case "read":
                return bool(text_of(campaign, campaign.scene))
            case "post":
                return campaign.by_post
            case "briefing":
                return self.between_evenings()
            case "countdown":
                return bool(campaign.mystery and campaign.mystery.next_step)
        return name != "back" and (bool(self.rows.items) or name in ("options", "help", "quit"))

    def _draw_latest(self, width: int) -> list[Content]:
        if self.between_evenings():
            return clipped(draw_recap(self._last_evening(), width), self._latest.size.height, width)
        return draw_latest(Log(self.shown_journal), width, self._latest.size.height)

    def _last_evening(self) -> list[RecapSection]:
        secrets, players = self.shows_secrets(), self.tracker.game.players
        cache_key = self.journal.next_seq, language(), secrets
        if self._cached_recap[0] != cache_key:
            sections = before_the_evening(self.journal, players, self.campaign.session, secrets)
            self._cached_recap = cache_key, sections
        return self._cached_recap[1]

    def _draw_card(self, width: int) -> list[Content]:
        kid, shown = self.rows.current, self.shown_campaign
        return draw_sheet(shown, shown.kids[kid.id], width, as_pools=True) if kid else []

    def pointed(self, moved: Rows.Moved) -> None:
        if moved.again:
            self.handler("roll")()

    def follow(self, target: str) -> None:
        """A click picks a Conflict, and a second opens its menu."""
        conflict = next((each for each in self.scene_panel.conflicts if each.id == target), None)
        if not conflict:
            super().follow(target)
        elif conflict == self.scene_panel.picked:
            self.handler("conflict")()
        else:
            self.pick(conflict)

    def pasted(self, pasted: str) -> None:
        """A picture that is dragged onto the terminal arrives as its path."""
        if (path := typed_path(pasted)).suffix.lower() in picture_decoding.SUFFIXES:
            self.handler("dropped_file")(path)
        else:
            super().pasted(pasted)

    def do_page(self, direction: int) -> None:
        panel = self.scene_panel
        (panel.text if panel.text.display else panel).page(direction)

    @property
    def selected_id(self) -> Id:
        return self.rows.current.id if self.rows.current else ""

    def point_at(self, id: Id) -> None:
        self.rows.show(self.shown_campaign.party)
        self.rows.point_at(lambda kid: kid.id == id)

    def select(self, kid: Kid) -> None:
        self.point_at(kid.id)

    def pick(self, conflict: Conflict | None) -> None:
        self.scene_panel.pick(conflict)
