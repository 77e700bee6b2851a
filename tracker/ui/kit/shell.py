"""The app without its subject: the queue that keys wait in, the message line, and ending well."""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import ClassVar, Protocol, cast

from textual import events
from textual.app import App
from textual.worker import WorkerFailed

from tracker.campaign.errors import Refused
from tracker.campaign.limits import printable
from tracker.ui.kit import ending, terminal
from tracker.ui.kit.commands import Command
from tracker.ui.kit.keymap import Keymap

_LONGEST_MESSAGE = 1000
"""More than the message lines can show, so that what is cut still gets its mark."""


class Receiver(Protocol):
    """What the shell asks of a view."""

    SEE_THROUGH: ClassVar[bool]
    ready: asyncio.Event

    def press(self, key: str) -> None: ...
    def pasted(self, pasted: str) -> None: ...
    def draw(self) -> None: ...


class Shell(App[None], inherit_bindings=False):
    ENABLE_COMMAND_PALETTE = False

    def __init__(self, keymap: Keymap) -> None:
        terminal.take_over_input()
        super().__init__()
        self.keymap = keymap
        self.failure: BaseException | None = None
        """What stopped the app, if it was an error."""
        self.message, self.message_is_refusal = "", False
        self.inputs: asyncio.Queue[Callable[[Receiver], None]] = asyncio.Queue()

    @property
    def view(self) -> Receiver:
        return cast(Receiver, self.screen)

    # What the app fills in

    def begin(self) -> None:
        """Open the first view."""
        raise NotImplementedError

    def offers(self, command: Command) -> bool:
        raise NotImplementedError

    def take_notices(self) -> list[str]:
        """What the user should hear about after a command, though it did not stop it."""
        raise NotImplementedError

    def show_help(self) -> None:
        raise NotImplementedError

    def show_palette(self) -> None:
        raise NotImplementedError

    # Starting and stopping

    def on_mount(self) -> None:
        self.begin()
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

    def say(self, message: str) -> None:
        self.message, self.message_is_refusal = printable(message[:_LONGEST_MESSAGE]), False

    def refuse(self, message: str) -> None:
        self.message, self.message_is_refusal = printable(message[:_LONGEST_MESSAGE]), True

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
        if notices := self.take_notices():
            self.refuse(" ".join(notices))
        self.redraw()

    def redraw(self) -> None:
        """The top view, and those that show from behind it."""
        for view in reversed(cast(list[Receiver], self.screen_stack[1:])):
            if view.ready.is_set():
                view.draw()
            if not view.SEE_THROUGH:
                break
