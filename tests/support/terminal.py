"""Driving the app by keys, and reading what it shows."""

import asyncio
import io
import re
import time
from contextlib import asynccontextmanager
from pathlib import Path

from rich.console import Console
from textual import events

from tracker.storage import database
from tracker.storage.campaign_file import CampaignFile
from tracker.storage.files import free_path
from tracker.storage.library import Library
from tracker.ui.app import TrackerApp

PATIENCE = 60
SYMBOLS = {
    "⏎": "enter", "⎋": "escape", "⇥": "tab", "⌫": "backspace", " ": "space",
    "↑": "up", "↓": "down", "←": "left", "→": "right",
}  # fmt: skip


def keys_in(script):
    """Each character is a key. `⏎ ⎋ ⇥ ⌫` and arrows are as drawn, and others as `‹ctrl+p›`."""
    return [name or SYMBOLS.get(key, key) for name, key in re.findall(r"‹(.+?)›|(.)", script)]


class GM:
    def __init__(self, app, pilot):
        self.app, self.pilot = app, pilot
        self._now = 0.0

    async def type(self, script, after=10.0, every=0.0):
        """Send the keys in one burst, ahead of the screen. The seconds are only stamped on them.

        What is between `⟦` and `⟧` is pasted, which spares a long text a redraw for each key.
        """
        self._now += after
        for pasted, typed in re.findall(r"⟦(.*?)⟧|([^⟦]+)", script):
            if pasted:
                self.send(events.Paste(pasted), after=every)
            for key in keys_in(typed):
                self.send(events.Key(key, key if len(key) == 1 else None), after=every)
        await self.settle()

    def send(self, event, after):
        self._now += after
        event.time = self._now
        self.app.post_message(event)

    async def settle(self):
        await self.pilot.pause(0)
        # An app that has crashed or quit takes no more keys: fail, rather than wait for ever.
        waits = map(asyncio.create_task, (self.app.inputs.join(), self.app._exception_event.wait()))
        done, pending = await asyncio.wait(
            list(waits), timeout=PATIENCE, return_when=asyncio.FIRST_COMPLETED
        )
        for task in pending:
            task.cancel()
        assert done, "the keys were never taken"
        for worker in [each for each in self.app.workers if each.node is not self.app]:
            await worker.wait()

    async def screen(self):
        await self.pilot.pause()
        await self.pilot.pause()
        width, height = self.app.size
        console = Console(
            width=width, height=height, file=io.StringIO(), record=True, legacy_windows=False
        )
        with self.app._context():
            stack = self.app._background_screens
            console.print(self.app.screen._compositor.render_update(True, stack))
        text = console.export_text().replace("\u00a0", " ")
        return "\n".join(line.rstrip() for line in text.splitlines())

    async def prose(self):
        """Return the screen without frames and line breaks, for text that may have wrapped."""
        return " ".join((await self.screen()).replace("│", " ").split())

    @property
    def message(self):
        return self.app.message

    @property
    def view(self):
        return type(self.app.screen).__name__

    @property
    def saved(self):
        """Return the journal as it is on disk."""
        return database.read(self.app.file.path)[1]

    @property
    def campaign(self):
        return self.saved.campaign

    def kid(self, name):
        return next(kid for kid in self.campaign.kids.values() if kid.name == name)


@asynccontextmanager
async def running(folder, path=None, size=(80, 24), **options):
    app = TrackerApp(Library(folder), CampaignFile(path) if path else None, **options)
    async with app.run_test(size=size) as pilot:
        await pilot.pause()
        yield GM(app, pilot)


def playing(party, size=(80, 24)):
    """Run the app on a party's campaign, with that party's dice and clock."""
    path = party.save(free_path(Path("campaign.json").absolute()))
    return running(path.parent, path, size, dice=party.dice, clock=party.clock)


async def click(gm, wanted, offset=0):
    rows = (await gm.screen()).splitlines()
    y = next(index for index, row in enumerate(rows) if wanted in row)
    await gm.pilot.click(offset=(rows[y].index(wanted) + offset, y))
    await gm.settle()


async def wait_for(gm, words):
    deadline = time.monotonic() + PATIENCE
    while words not in (screen := await gm.prose()):
        assert time.monotonic() < deadline, screen
        await asyncio.sleep(0.05)
    return screen
