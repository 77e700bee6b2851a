"""Send keys, pastes, clicks, resizes and taps at random, then check and export the campaign.

python -m tests.ui.monkey [INPUTS [FIRST_SEED]]
"""

import asyncio
import contextlib
import os
import random
import re
import sys
import tempfile
import traceback
from collections import Counter
from pathlib import Path

from textual import events
from textual.geometry import Size

from tests.notes.test_properties import Inventor
from tests.support.home import environment_at
from tests.support.phones import AppPhone
from tests.support.random_gm import RandomGM
from tests.support.sentences import SENTENCES
from tests.support.terminal import keys_in, playing
from tracker.locale import Language, language, set_language
from tracker.reports.exports import Excerpt, Format, export
from tracker.storage import database
from tracker.ui.kit.terminal import KeyParser

INPUTS_PER_RUN = 1000
TEXTS = [
    "[/]ñ[herido]🎲",
    "Íñigo",
    "12",
    "W" * 130,
    "# a\n\n> b\r\n\n|c|\n|-|\n|\t|",
    "\x1b[2J\u202e",
    " ",
]
BYTES = ["\x1b[27u", "\x1bb", "\x1bf", "\x00", "\x1b[?1;2c", "\x1b[1;2D", "\x7f", "\x1bh", "\x17"]
SIZES = [(80, 24)] * 4 + [(120, 40), (140, 40), (40, 10), (79, 5), (12, 30), (1, 1)]
ENDINGS = ["", "⏎", "‹ctrl+r›", "⏎‹ctrl+r›⏎", "⎋‹ctrl+r›‹ctrl+r›⎋⎋"]
ANSWERS = ["", "", "", "J1", "J1", "⎋⎋J1", "J⏎", "Jx⏎", "rsn'", "Rsn'", "Xin'"]
PHRASES = ["r s enter", "r i enter", "r l enter", "/ enter 6 1 1 enter", "e 1", "R s enter"]


class Monkey:
    def __init__(self, gm, seed, kids=()):
        """Each of `kids` has a player with a phone."""
        self.secrets = {kid: f"{kid}{'x' * 32}" for kid in kids}
        self.gm, self.app, self.random = gm, gm.app, random.Random(seed)
        self.pick, self.taps_done = self.random.choice, 0

    def command(self):
        view = self.app.screen
        # Leaving the campaign is one key, and coming back takes luck.
        keys = [keys for each, keys in view.commands() if each.name != "campaigns" or self.rarely()]
        return [events.Key(self.pick(self.pick(keys)), None)]

    def rarely(self):
        return self.random.random() < 0.1

    def key(self):
        return [events.Key(self.pick([*"0123456sciñ", "escape", "enter", "enter", "enter"]), None)]

    def phrase(self):
        return [events.Key(key, None) for key in self.pick(PHRASES).split()]

    def notes(self):
        """Luck would never type the name of a file of notes."""
        if self.app.screen.context != "table":
            return self.leave()
        Path("notes.md").write_text(Inventor(self.random.randrange(3)).notes(), "utf-8")
        return [events.Key(key, None) for key in keys_in("monotes.md⏎")]

    def sentence(self):
        keys = keys_in(self.pick(SENTENCES[language()]) + self.pick(ENDINGS))
        return [events.Key(key, None) for key in keys]

    def leave(self):
        """Press Esc twice, since a form that holds text asks first."""
        return [events.Key("escape", None), events.Key("escape", None)]

    def raw(self):
        return list(KeyParser().feed(self.pick(BYTES)))

    def paste(self):
        return [events.Paste(self.pick(TEXTS))]

    def mouse(self):
        x, y = (self.random.randint(1, side) for side in self.app.size)
        button = self.pick([0, 0, 0, 2, 64, 65])
        release = f"\x1b[<{button};{x};{y}m" * (button < 64)
        return list(KeyParser().feed(f"\x1b[<{button};{x};{y}M{release}"))

    def phone(self):
        """The GM often answers straight away, since luck would seldom find those keys."""
        if not self.app.page:
            return [events.Key(key, None) for key in keys_in("⎋⎋W⎋")]
        kid = self.pick(list(self.secrets))
        phone = AppPhone(self.gm, kid, self.secrets[kid])
        pages = [folded := phone.html()]
        if names := re.findall(r'data-open="([^"]+)"', folded):
            pages.append(phone.html(self.pick(names)))
        if taps := phone.taps(pages, self.pick(TEXTS)):
            self.taps_done += not phone.take(self.pick(taps))
        return [events.Key(key, None) for key in keys_in(self.pick(ANSWERS))]

    def resize(self):
        size = Size(*self.pick(SIZES))
        self.app._driver._size = size
        return [events.Resize(size, size)]

    async def play(self, inputs):
        """Return how many inputs each context got."""
        moves = {
            self.command: 50, self.key: 28, self.phrase: 2, self.raw: 3, self.paste: 6,
            self.mouse: 9, self.resize: 2, self.sentence: 1, self.leave: 5, self.notes: 2,
            self.phone: 50 if self.secrets else 0,
        }  # fmt: skip
        seen = Counter()
        while seen.total() < inputs and not self.app.failure:
            seen[self.app.screen.context] += 1
            pause = self.pick([0.2, 0.2, 5])
            for event in self.random.choices(list(moves), list(moves.values()))[0]():
                self.gm.send(event, after=pause)
                pause = 0.1
            await self.gm.settle()
        return seen


async def run(seed, inputs, phones=False):
    set_language(list(Language)[seed % 2])
    party = RandomGM(seed, words=lambda kind: f"{kind} {TEXTS[0]}".ljust(seed % 3 * 20, "W"))
    async with playing(party.play(seed % 4 * 80)) as gm:
        gm.app.exit = lambda: None
        monkey = Monkey(gm, seed, party.ids if phones else ())
        seen = await monkey.play(inputs)
        assert monkey.taps_done or not phones
        assert not gm.app.playing or gm.campaign == gm.app.game.campaign
    for listing in gm.app.library.campaigns():
        for format in Format:
            assert "".join(export(Excerpt(*database.read(listing.path), gm=True), format))
    return seen


def main(inputs=100_000, first_seed=0):
    seen, failed = Counter(), []
    for seed in range(first_seed, first_seed + inputs // INPUTS_PER_RUN):
        with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
            os.environ.update(environment_at(scratch))
            try:
                seen += asyncio.run(run(seed, INPUTS_PER_RUN, phones=seed % 3 == 0))
            except Exception:
                failed.append(seed)
                print(f"Seed {seed}:", traceback.format_exc(), flush=True)
    print(f"{seen.total()} inputs: {dict(seen)}\nSeeds that failed: {failed or 'none'}")
    return bool(failed)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
