"""Measure how fast `tracker show` follows, and what it costs at rest. Linux only.

python -m tests.benchmarks.showing
"""

import shutil
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path
from statistics import median

from tests.benchmarks.following import changes, on_new_campaigns, ready_game, verdict
from tests.support.timing import Timed
from tracker.storage.campaign_file import CampaignFile

TERMINALS = (80, 24), (240, 60)
IDLE = 32
"""This many seconds are enough for two pages to turn."""


def _follow(path, size):
    """Measure the time from each save to the screen's last byte, and the idle share of a core."""
    with ExitStack() as stack:
        file = stack.enter_context(CampaignFile(path))
        game = ready_game(file)
        screen = stack.enter_context(
            Timed("-m", "tracker", "show", path, "--lang", "en", size=size)
        )
        screen.painted(b"Ready")
        waits = []
        for note, stands in changes(game, longest_pause=0.1):
            saved = time.perf_counter()
            waits.append(screen.painted(note.encode() if stands else b"") - saved)
        before = screen.cpu_seconds()
        time.sleep(IDLE)
        return waits, (screen.cpu_seconds() - before) / IDLE


def measure_showing(small, large):
    """Print a table, given campaigns of 300 and 30,000 entries. It plays on copies of them."""
    print("| `tracker show` | 300 | 30,000 | Slowest | ≤ 250 ms | Ratio | ≤ 2× | Idle | < 1% |")
    print("|---|--:|--:|--:|---|--:|---|--:|---|")
    for size in TERMINALS:
        with tempfile.TemporaryDirectory() as scratch:
            (few, _idle), (many, idle) = (
                _follow(Path(shutil.copy(each, scratch)), size) for each in (small, large)
            )
        slowest, ratio = max(few + many), median(many) / median(few)
        print(
            f"| {size[0]}×{size[1]} | {median(few) * 1000:.0f} ms | {median(many) * 1000:.0f} ms "
            f"| {slowest * 1000:.0f} ms | {verdict(slowest <= 0.25)} "
            f"| {ratio:.2f}× | {verdict(ratio <= 2)} | {idle:.2%} | {verdict(idle < 0.01)} |"
        )


if __name__ == "__main__":
    on_new_campaigns(measure_showing)
