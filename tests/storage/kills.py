"""Kill a process while it saves, again and again, and see that nothing it had shown is lost.

python tests/storage/kills.py [KILLS]
"""

import os
import random
import signal
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from tracker.campaign.actions import sessions
from tracker.campaign.game import Game
from tracker.storage import database
from tracker.storage.campaign_file import CampaignFile
from tracker.storage.library import create_at

KILLS_PER_CAMPAIGN = 50


def play_forever(path, shown):
    file = CampaignFile(path)
    game = Game(file.journal, file.append)
    while True:
        game.do(sessions.note, "A long note. " * 300)
        os.write(shown, b"%d\n" % len(game.journal.entries))


def kill_once(path, delay):
    """Return how many entries the process had reported as done."""
    reading, writing = os.pipe()
    if not (child := os.fork()):
        try:
            play_forever(path, writing)
        finally:
            os._exit(1)
    os.close(writing)
    with os.fdopen(reading, "rb") as reports:
        first = reports.readline()
        time.sleep(delay)
        os.kill(child, signal.SIGKILL)
        os.waitpid(child, 0)
        return int([first, *reports][-1])


def kill_many(folder, kills, seed):
    delays, tally = random.Random(seed), Counter()
    for kill in range(kills):
        path = folder / f"{kill // KILLS_PER_CAMPAIGN}.json"
        if not path.exists():
            create_at(path, "Kills")
        shown = kill_once(path, delays.uniform(0, 0.03))
        tally["kills"] += 1
        tally["inside a write"] += path.with_name(f".{path.name}.tmp").exists()
        tally["lost"] += len(database.read(path)[1].entries) < shown
    return tally


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        result = kill_many(Path(scratch), int(sys.argv[1]) if len(sys.argv) > 1 else 1000, seed=1)
    print(", ".join(f"{name}: {count}" for name, count in result.items()))
    sys.exit(bool(result["lost"]))
