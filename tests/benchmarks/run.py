"""Measure every performance target beside its yardstick. Linux only; see docs/performance.md.

python -m tests.benchmarks.run
"""

import compileall
import os
import re
import shutil
import tempfile
import time
from collections import defaultdict
from contextlib import ExitStack, suppress
from datetime import UTC, datetime
from pathlib import Path
from statistics import median

import msgspec
import pexpect
from tinydb import TinyDB

import tracker
from tests.benchmarks import minimal_app
from tests.benchmarks.make_campaign import make_campaign
from tests.support.home import environment_at
from tests.support.pty import PATIENCE, Terminal
from tracker.campaign.actions import sessions
from tracker.campaign.game import Game
from tracker.reports.log import Log
from tracker.reports.search import Filter, Search, wording
from tracker.storage import database
from tracker.storage.campaign_file import CampaignFile

SIZES = SMALL, USUAL, LARGE = 300, 3_000, 30_000
STARTS, KEYS, SEARCHES = 11, 31, 5
QUIET = 0.25
"""Seconds without output, after which a screen counts as painted."""
IDLE = 10

samples = defaultdict(list)


class Timed(Terminal):
    """Timed by the raw bytes, because emulating the terminal would cost more than drawing it."""

    def painted(self, marker=b""):
        """When the last byte arrived, of a burst that holds the marker."""
        output, last = b"", 0
        with suppress(pexpect.TIMEOUT):
            while True:
                done = output and marker in output
                output += self.process.read_nonblocking(1 << 16, QUIET if done else PATIENCE)
                last = time.perf_counter()
        assert output, "nothing was painted"
        assert marker in output
        return last

    def answer(self, keys, marker=b""):
        start = time.perf_counter()
        self.send(keys)
        return self.painted(marker) - start

    def status(self, pattern):
        return int(re.search(pattern, Path(f"/proc/{self.process.pid}/status").read_text())[1])

    def cpu_seconds(self):
        fields = Path(f"/proc/{self.process.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def table(path):
    return Timed("-m", "tracker", "open", path, "--lang", "en"), b"Nuria"


def minimal(*path):
    return Timed(minimal_app.__file__, *path), b"ready"


def timed(name, work, *arguments):
    start = time.perf_counter()
    work(*arguments)
    samples[name].append(time.perf_counter() - start)


def measure_starts(files):
    for _round in range(STARTS):
        for name in ("minimal", *SIZES):
            start = time.perf_counter()
            terminal, marker = minimal() if name == "minimal" else table(files[name])
            with terminal:
                painted = terminal.painted(marker) - start
                samples["start", name].append(painted + terminal.answer("."))


def measure_keys(files, folder):
    apps = {size: table(files[size]) for size in SIZES}
    apps["minimal"] = minimal(shutil.copy(files[USUAL], folder / "bare.json"))
    with ExitStack() as stack:
        for terminal, marker in apps.values():
            stack.enter_context(terminal).painted(marker)
        tables = {size: apps[size][0] for size in SIZES}
        for terminal in tables.values():
            terminal.answer("lRested\r", b"Rested")
        for _round in range(KEYS):
            samples["mark", "minimal"].append(apps["minimal"][0].answer("d"))
            for size, terminal in tables.items():
                samples["mark", size].append(terminal.answer("d", "■".encode()))
                samples["undo", size].append(terminal.answer("u", b"Undone"))
        for size, terminal in tables.items():
            for _round in range(STARTS):
                samples["log", size].append(terminal.answer("j", b"Correct"))
                terminal.answer("\x1b")
            samples["memory", size].append(terminal.status(r"VmHWM:\s*(\d+)") / 1000)
            terminal.answer("j/")
            terminal.send("\x1b[200~camion\x1b[201~\r")
            start = time.perf_counter()
            terminal.send("?")
            terminal.process.expect_exact(b"to search")
            samples["key in search", size].append(time.perf_counter() - start)
            terminal.answer("\x1b", b" lines")
            samples["memory after search", size].append(terminal.status(r"VmHWM:\s*(\d+)") / 1000)
            terminal.answer("\x1b\x1b", b"Kids")
        before = {name: terminal.cpu_seconds() for name, (terminal, _marker) in apps.items()}
        time.sleep(IDLE)
        for name, (terminal, _marker) in apps.items():
            samples["idle", name].append(100 * (terminal.cpu_seconds() - before[name]) / IDLE)


def measure_saving(path, folder):
    data = path.read_bytes()
    with CampaignFile(path) as file, TinyDB(shutil.copy(path, folder / "stock.json")) as stock:
        game = Game(file.journal, file.append, clock=lambda: datetime.now(UTC))
        for turn in range(KEYS):
            timed("save", game.do, sessions.note, "A note")
            timed("bare write", minimal_app.bare_write, folder / "bare.json", data)
            if turn < SEARCHES:
                document = msgspec.to_builtins(file.journal.entries[-1])
                timed("stock", stock.table("journal_0001").insert, document)


def measure_search(path):
    journal = database.read(path)[1]

    def word_everything():
        log = Log(journal)
        return [wording(line, log.names) for each in log.sessions() for line in log.lines(each)]

    for _round in range(SEARCHES):
        timed("wording", word_everything)
        search = Search(Log(journal))
        timed("first search", list, search.run(Filter("camion")))
        timed("later search", list, search.run(Filter("tunel")))


def report():
    def row(measure, ours, against, theirs, target, unit="ms"):
        scale = 1000 if unit == "ms" else 1
        mine, other = median(samples[ours]) * scale, median(samples[theirs]) * scale
        verdict = f"≤ {target}×, {'met' if mine / other <= target else 'MISSED'}" if target else ""
        print(f"| {measure} | {mine:.1f} {unit} | {against} | {other:.1f} {unit} ", end="")
        print(f"| {mine / other:.2f}× | {verdict} |")

    print("| Measure | | Against | | Ratio | Target |\n|---|--:|---|--:|--:|---|")
    row("Start, 3,000", ("start", USUAL), "a minimal app", ("start", "minimal"), 2)
    row("Start, 30,000", ("start", LARGE), "itself at 300", ("start", SMALL), 2)
    row("Mark a State, 3,000", ("mark", USUAL), "a minimal app that writes", ("mark", "minimal"), 2)
    row("Save an action, 30,000", "save", "a bare write", "bare write", 2.5)
    row("Stock TinyDB's insert, 30,000", "stock", "a bare write", "bare write", None)
    row("Undo, 30,000", ("undo", LARGE), "marking a State there", ("mark", LARGE), 1.5)
    row("Peak memory, 30,000", ("memory", LARGE), "itself at 300", ("memory", SMALL), 3, "MB")
    after = "memory after search"
    row("The same after a search", (after, LARGE), "itself at 300", (after, SMALL), 3, "MB")
    row("Open the log, 30,000", ("log", LARGE), "itself at 300", ("log", SMALL), 2)
    row("First search, 30,000", "first search", "wording the log", "wording", 1.5)
    row("A later search, 30,000", "later search", "the first", "first search", 0.1)
    during = "key in search"
    row("A key during the first search", (during, LARGE), "itself at 300", (during, SMALL), None)
    ours, theirs = (samples["idle", name][0] for name in (LARGE, "minimal"))
    print(f"\nIdle for {IDLE} s: {ours:.1f}% of one core; the minimal app, {theirs:.1f}%.")


def main():
    # As pip does on installing. Otherwise only the yardstick might start from bytecode.
    compileall.compile_dir(Path(tracker.__file__).parent, quiet=1)
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        os.environ.update(environment_at(scratch))
        files = {size: make_campaign(size, folder / f"{size}.json") for size in SIZES}
        print(
            ", ".join(f"{n:,} entries: {p.stat().st_size / 1e6:.2f} MB" for n, p in files.items())
        )
        measure_starts(files)
        measure_keys(files, folder)
        measure_saving(files[LARGE], folder)
        measure_search(files[LARGE])
    report()


if __name__ == "__main__":
    main()
