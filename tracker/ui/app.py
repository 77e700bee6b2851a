"""The app: the open campaign, the user's preferences, and the queue that keys wait in."""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import cast

from textual import events
from textual.app import App
from textual.worker import WorkerFailed

from tracker.campaign.errors import Refused
from tracker.campaign.game import Clock, Game, local_time
from tracker.campaign.limits import printable
from tracker.locale import _, set_language
from tracker.locale.formats import clock_time
from tracker.rules.dice import Dice
from tracker.storage.campaign_file import CampaignFile
from tracker.storage.folders import config_folder as config_folder
from tracker.storage.library import Library
from tracker.storage.preferences import Preferences
from tracker.ui import ending, terminal, theme
from tracker.ui.flows import finding, lost_play
from tracker.ui.keys.keymap import Keymap
from tracker.ui.screens.chooser import ChooserScreen
from tracker.ui.screens.table import TableScreen
from tracker.ui.view import Dialog, View

WIDE = 120


class TrackerApp(App[None], inherit_bindings=False):
    TITLE = "Loop Tracker"
    CSS_PATH = "styles.tcss"
    ENABLE_COMMAND_PALETTE = False
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (WIDE, "-wide")]

    game: Game

    def __init__(
        self,
        library: Library,
        file: CampaignFile | None = None,
        *,
        demo: bool = False,
        dice: Dice | None = None,
        clock: Clock = local_time,
    ) -> None:
        terminal.take_over_input()
        super().__init__()
        self.failure: BaseException | None = None
        """What stopped the app, if it was an error."""
        self.library, self.file, self.demo = library, file, demo
        self.preferences = Preferences.load()
        self.keymap = Keymap.load(config_folder() / "keys.toml")
        self.secrets = False
        self.message, self.message_is_refusal = "", False
        self.inputs: asyncio.Queue[Callable[[View], None]] = asyncio.Queue()
        self._dice, self._clock = dice, clock
        for look in theme.looks(self.console.color_system):
            self.register_theme(look)
        # Assigning the theme, even this early, would have every stylesheet parsed twice.
        self.set_reactive(App.theme, self._preferred_theme())
        self.stylesheet.set_variables(self.get_css_variables())

    @property
    def view(self) -> View:
        return cast(View, self.screen)

    @property
    def playing(self) -> bool:
        return self.file is not None

    @property
    def campaign_title(self) -> str:
        return self.file.title if self.file else self.TITLE

    def saved_note(self) -> str:
        if self.demo:
            return _("a scratch copy")
        if not self.file or not (entries := self.game.journal.entries):
            return ""
        today = entries[-1].at.date() == self._clock().date()
        return _("saved {time}", time=clock_time(entries[-1].at)) if today else _("saved")

    def on_mount(self) -> None:
        if self.file:
            self.play(self.file)
        else:
            self.push_screen(ChooserScreen())
        if self.keymap.problems:
            self.refuse(" ".join(self.keymap.problems))
        self.run_worker(self._deliver_inputs())
        if not self.is_headless:
            ending.on_signals(self.exit)

    def _handle_exception(self, error: Exception) -> None:
        self.failure = self.failure or (error.error if isinstance(error, WorkerFailed) else error)
        super()._handle_exception(error)

    def _print_error_renderables(self) -> None:
        """Whoever runs the app reports `failure`, in fewer words."""

    def on_unmount(self) -> None:
        if self.file:
            self.file.close()

    def play(self, file: CampaignFile) -> None:
        self._clear_screens()
        self.file, self.secrets = file, False
        self.game = Game(file.journal, file.append, self._dice, self._clock)
        if not self.demo:
            self.preferences.remember(file.path)
        self.push_screen(table := TableScreen())
        lost_play.offer_lost_play(table)

    def leave_campaign(self) -> None:
        self._clear_screens()
        if self.file:
            self.file.close()
        self.file, self.demo, self.secrets = None, False, False
        self.push_screen(ChooserScreen())

    def _clear_screens(self) -> None:
        while len(self.screen_stack) > 1:
            self.pop_screen()

    def table(self) -> TableScreen:
        """Go back to the table from wherever we are."""
        while not isinstance(self.screen, TableScreen):
            self.pop_screen()
        return self.screen

    def show_help(self, view: View) -> None:
        finding.show_help(view)

    def show_palette(self, view: View) -> None:
        finding.show_palette(view)

    def prefer(self, **changes: object) -> None:
        for name, value in changes.items():
            setattr(self.preferences, name, value)
        self.preferences.save()
        if "language" in changes and self.preferences.language:
            set_language(self.preferences.language)
        self.theme = self._preferred_theme()

    def _preferred_theme(self) -> str:
        return (theme.LIGHT if self.preferences.light else theme.DARK).name

    def say(self, message: str) -> None:
        self.message, self.message_is_refusal = printable(message), False

    def refuse(self, message: str) -> None:
        self.message, self.message_is_refusal = printable(message), True

    # Textual would hand a burst of keys to the screen that was there before the first of them.
    # Instead they queue, and each goes to the view that the one before it left on top.

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key):
            self.queue_key(terminal.key_of(event))
        elif isinstance(event, events.Paste):
            self.inputs.put_nowait(lambda view: view.pasted(event.text))
        else:
            await super().on_event(event)

    def queue_key(self, key: str) -> None:
        self.inputs.put_nowait(lambda view: view.press(key))

    async def _deliver_inputs(self) -> None:
        while not self._exit:
            deliver = await self.inputs.get()
            try:
                await self.view.ready.wait()
                self.perform(partial(deliver, self.view))
                await self.view.ready.wait()
            finally:
                self.inputs.task_done()
            await asyncio.sleep(0)

    def perform(self, command: Callable[[], None]) -> None:
        """Run what a key or a click asked for, and then show how things stand."""
        self.say("")
        try:
            command()
        except Refused as refusal:
            self.refuse(str(refusal))
        if self.file and self.file.notices:
            self.refuse(" ".join(self.file.notices))
            self.file.notices.clear()
        self.redraw()

    def redraw(self) -> None:
        """The top view, and those that show from behind it."""
        for view in reversed(self.screen_stack):
            if isinstance(view, View) and view.ready.is_set():
                view.draw()
            if not isinstance(view, Dialog):
                break
