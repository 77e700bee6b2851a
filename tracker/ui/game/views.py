"""A view of the open campaign: it carries out actions, and says what they did."""

from collections.abc import Callable
from functools import partial
from typing import Concatenate, ParamSpec, TypeVar, cast

from msgspec.structs import replace
from textual.app import ComposeResult
from textual.content import Content

from tracker.campaign.actions import history
from tracker.campaign.corrections.blocked import CorrectionBlocked
from tracker.campaign.events import Entry
from tracker.campaign.events.records import Id
from tracker.campaign.journal.draft import Draft
from tracker.campaign.journal.journal import Journal
from tracker.campaign.model.state import Campaign, Conflict, Kid
from tracker.campaign.secrecy.public import JournalView, PlayersJournal, is_public, public_conflict
from tracker.campaign.secrecy.public_fields import public_value
from tracker.errors import Refused
from tracker.locale import N_, _, other_language
from tracker.reports.log.summaries import obstacle, summary
from tracker.reports.wording.names import Names
from tracker.storage.unsaved import Origin
from tracker.ui.game.app import GameApp
from tracker.ui.game.keys import PLACES
from tracker.ui.kit.commands import Command
from tracker.ui.kit.lines import Lines
from tracker.ui.kit.text import HEADING, KEY, MUTED, Piece, joined, link_style, text
from tracker.ui.kit.theme import title_bar
from tracker.ui.kit.view import Dialog, View

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")
Value = TypeVar("Value")

PICTURE_ON_ITS_WAY = "picture"
"""The workers that prepare a picture belong to this group, so that undo can cancel them."""


class GameView(View):
    @property
    def tracker(self) -> GameApp:
        return cast(GameApp, self.app)

    @property
    def journal(self) -> Journal:
        return self.tracker.game.journal

    @property
    def campaign(self) -> Campaign:
        return self.journal.campaign

    @property
    def shown_journal(self) -> JournalView:
        """Return the journal as this view may show it: whole, or only what the players know."""
        return self._players_if_hiding or self.journal

    @property
    def shown_campaign(self) -> Campaign:
        return self.shown_journal.campaign

    def carry_out(
        self,
        action: Callable[Concatenate[Draft, Arguments], Result],
        /,
        *args: Arguments.args,
        **kwargs: Arguments.kwargs,
    ) -> Result:
        """Carry an action out, and say what it did."""
        before = self.journal.next_seq
        try:
            result = self.tracker.game.do(action, *args, **kwargs)
        except CorrectionBlocked as refusal:
            raise Refused(obstacle(self.journal, refusal, self._players_if_hiding)) from None
        if self.journal.next_seq > before:
            self.tracker.say(self.summary(self.journal.entries[-1]))
        return result

    def deferred(
        self, action: Callable[..., Result], /, *args: object, **kwargs: object
    ) -> Callable[..., Result]:
        """Return a function that carries the action out, for a menu or a form to call later.

        The caller may add more arguments.
        """
        return partial(cast(Callable[..., Result], self.carry_out), action, *args, **kwargs)

    def summary(self, entry: Entry) -> str:
        """Describe what an entry did.

        A public entry is described in the players' words, or a rewording would seem to have failed.
        """
        is_all_public = all(is_public(event, self.campaign) for event in entry.events)
        players = self.tracker.game.players if is_all_public else self._players_if_hiding
        return summary(self.journal, entry, players)

    @property
    def _players_if_hiding(self) -> PlayersJournal | None:
        return None if self.shows_secrets() else self.tracker.game.players

    def shows_secrets(self) -> bool:
        return self.tracker.secrets

    def as_seen(self, value: Value) -> Value:
        """Return a text or a record without its private parts, unless this view shows secrets."""
        return value if self.shows_secrets() else cast(Value, public_value(value))

    def conflict_as_seen(self, conflict: Conflict) -> Conflict:
        """Return the Conflict in the players' words, even a hidden one, unless secrets show."""
        if self.shows_secrets():
            return conflict
        return replace(public_conflict(conflict), hidden=conflict.hidden)

    def title_of_conflict(self, conflict: Conflict) -> str:
        return Names(self.shown_journal).title(self.conflict_as_seen(conflict))

    @property
    def selected_id(self) -> Id:
        """Return the id of the thing that this view's commands act on, or "" if there is none."""
        return ""

    def point_at(self, id: Id) -> None:
        """Select the thing that has this id."""

    def run(self, command: Command, index: int = 0) -> None:
        selected, was_open = self.selected_id, self.app.screen_stack[:]
        before = self.journal.next_seq if self.tracker.playing else 0
        super().run(command, index)
        if (opened := self.shell.screen) not in was_open and isinstance(opened, Dialog):
            opened.origin = Origin(self.context, selected, command.name, before)

    def kid_numbered(self, number: int) -> Kid:
        party = self.campaign.party
        if not 0 < number <= len(party):
            raise Refused(_("There is no kid {number}.", number=number))
        return party[number - 1]

    def follow(self, target: str) -> None:
        self.tracker.show_page(target)

    def do_undo(self) -> None:
        """Cancel a picture that is still being prepared, or else undo the last action."""
        if waiting := [
            it for it in self.app.workers if it.group == PICTURE_ON_ITS_WAY and not it.is_finished
        ]:
            waiting[0].cancel()
            self.tracker.say(_("The picture is not shown."))
            return
        undone = self.tracker.game.do(history.undo)
        said = N_("Undone, an action of {player}: {what}") if undone.by else N_("Undone: {what}")
        player = Names(self.shown_journal).player(undone.by) if undone.by else ""
        self.tracker.say(_(said, what=self.summary(undone), player=player))

    def do_redo(self) -> None:
        redone = self.tracker.game.do(history.redo)
        self.tracker.say(_("Redone: {what}", what=self.summary(redone)))

    def do_secrets(self) -> None:
        self.toggle_secrets(remember=True)

    def toggle_secrets(self, remember: bool) -> None:
        self.tracker.secrets = not self.tracker.secrets
        if remember and not self.tracker.demo:
            self.tracker.prefer(secrets=self.tracker.secrets, has_chosen_secrets=True)
        key = self.key_for("secrets", "table")
        showing = _("Secrets are showing. At the table, “{key}” hides them.", key=key)
        self.tracker.say(showing if self.tracker.secrets else _("Secrets are hidden."))


class FullScreenView(GameView):
    """A view that fills the terminal."""

    def compose(self) -> ComposeResult:
        yield Lines(self._title_bar, id="title")
        yield from self.body()
        yield from self.footer()
        yield self.size_warning()

    def _title_bar(self, width: int) -> list[Content]:
        campaign = (self.tracker.campaign_title, "bold")
        if self.context in PLACES:
            titles: tuple[Piece, Piece] = joined(" ", map(self._tab, PLACES)), campaign
        else:
            titles = campaign, (self.heading(), HEADING)
        private = (_("PRIVATE") + "  ", "bold $scared") if self.tracker.secrets else ""
        demo = (_("DEMO") + "  ", KEY) if self.tracker.demo else ""
        status = text(self._viewers(), private, demo, (self.tracker.saved_note(), MUTED))
        return [title_bar(*titles, status=status, width=width)]

    def _viewers(self) -> Piece:
        if not (page := self.tracker.page):
            return ""
        viewers = page.status.viewers
        return (f"◉ {viewers}  ", "$success") if viewers else ("○ 0  ", "$warning")

    def _tab(self, place: str) -> Content:
        name = _(PLACES[place])
        if place == self.context:
            return text((f" {name} ", f"{HEADING} reverse"))
        key = self.key_for("back" if place == "table" else place)
        return text(" ", (key, KEY), f" {name} ").stylize(link_style(place))

    def follow(self, target: str) -> None:
        if target in PLACES:
            self.do_place(target)
        else:
            super().follow(target)

    def do_place(self, place: str) -> None:
        table = self.tracker.table()
        if place != "table":
            table.handler(place)()

    def do_language(self) -> None:
        self.tracker.prefer(language=other_language())
