"""What the benchmarks of the players' page and of `tracker show` share."""

import os
import random
import tempfile
import time
from pathlib import Path

from tests.benchmarks.make_campaign import make_campaign
from tests.support.home import environment_at
from tracker.campaign.actions import history, sessions
from tracker.campaign.game import Game

SMALL, LARGE = 300, 30_000
ACTIONS = 15


def ready_game(file):
    game = Game(file.journal, file.append)
    game.do(sessions.start_session)
    game.do(sessions.note, "Ready")
    return game


def changes(game, longest_pause):
    """Write notes and undo them. Once each is saved, yield its words and whether it stands."""
    for turn in range(ACTIONS):
        note = f"Note{turn}."
        for action, stands in (((sessions.note, note), True), ((history.undo,), False)):
            # At any moment between two of the follower's looks.
            time.sleep(random.random() * longest_pause)
            game.do(*action)
            yield note, stands


def verdict(met):
    return "met" if met else "MISSED"


def on_new_campaigns(measure):
    with tempfile.TemporaryDirectory() as scratch:
        os.environ.update(environment_at(scratch))
        measure(*(make_campaign(n, Path(scratch, f"{n}.json")) for n in (SMALL, LARGE)))
