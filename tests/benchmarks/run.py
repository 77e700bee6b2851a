"""Measure every performance target beside its yardstick. Linux only; see docs/performance.md.

python -m tests.benchmarks.run
"""

import compileall
import io
import os
import shutil
import subprocess
import sys
import tarfile
import tempfile
import time
from collections import defaultdict
from contextlib import ExitStack
from datetime import UTC, datetime
from pathlib import Path
from statistics import median

import msgspec
from tinydb import TinyDB

import tracker
from tests.benchmarks import book, minimal_app, page, phones, preparing, showing
from tests.benchmarks.make_campaign import make_campaign
from tests.benchmarks.make_mystery import make_mystery
from tests.support.home import environment_at
from tests.support.outline import outline_read
from tests.support.timing import Timed
from tracker.campaign.actions import mysteries, scenes, sessions
from tracker.campaign.corrections import roll_edits
from tracker.campaign.game import Game
from tracker.campaign.model.state import Stage
from tracker.campaign.secrecy.public import PlayersJournal
from tracker.notes.merge.merge import take_in
from tracker.notes.parsed_notes import read_text
from tracker.reports.log.log import Log
from tracker.reports.log.search import LogFilter, LogSearch, wording
from tracker.storage import database
from tracker.storage.campaign_file import CampaignFile
from tracker.storage.folders import config_folder
from tracker.storage.library import create_at
from tracker.storage.preferences import Preferences

SIZES = SMALL, USUAL, LARGE = 300, 3_000, 30_000
OLD_USUAL, OLD_LARGE = (f"{size} in version 1" for size in (USUAL, LARGE))
ROOT, VERSION_1 = Path(__file__).parents[2], "d064504"
STARTS, KEYS, SEARCHES = 11, 31, 5
IDLE = 10
RESUME = "lRested\r2h1"
"""These keys clear the first kid's States, and mark another's so that the evening is under way."""
REMAPPING = '[table]\nnote = "ñ"\n\n[result]\npush = "F"\n'

samples = defaultdict(list)


def table(path, language="en"):
    return Timed("-m", "tracker", "open", path, "--lang", language), b"Nuria"


def minimal(*path):
    return Timed(minimal_app.__file__, *path), b"ready"


def loading(path):
    return Timed("-m", "tests.benchmarks.loading_app", path), b"ready"


def timed(name, work, *arguments):
    start = time.perf_counter()
    work(*arguments)
    samples[name].append(time.perf_counter() - start)


def measure_start(name, launch, *arguments):
    start = time.perf_counter()
    terminal, marker = launch(*arguments)
    with terminal:
        painted = terminal.painted(marker) - start
        samples["start", name].append(painted + terminal.answer("."))
    # The key is remembered, and the next start must be like this one.
    msgspec.structs.replace(Preferences.load(), secrets=False).save()


def measure_starts(files):
    remapping = config_folder() / "keys.toml"
    for _round in range(STARTS):
        measure_start("minimal", minimal)
        for name, path in files.items():
            measure_start(name, table, path)
        for size in (USUAL, LARGE):
            measure_start(("loading", size), loading, files[size])
        measure_start("Spanish", table, files[USUAL], "es")
        remapping.write_text(REMAPPING, "utf-8")
        measure_start("keys.toml", table, files[USUAL], "es")
        remapping.unlink()


def measure_keys(files, folder):
    apps = {size: table(files[size]) for size in (*SIZES, OLD_USUAL)}
    apps["served"] = table(shutil.copy(files[USUAL], folder / "served.json"))
    apps["minimal"] = minimal(shutil.copy(files[USUAL], folder / "bare.json"))
    with ExitStack() as stack:
        for terminal, marker in apps.values():
            stack.enter_context(terminal).painted(marker)
        tables = {size: apps[size][0] for size in (*SIZES, OLD_USUAL, "served")}
        tables["served"].answer("W", b"is looking")
        tables["served"].answer("\x1b")
        for terminal in tables.values():
            terminal.answer(RESUME)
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
            terminal.process.expect_exact(b"find a command")
            samples["key in search", size].append(time.perf_counter() - start)
            terminal.answer("\x1b", b" lines")
            samples["memory after search", size].append(terminal.status(r"VmHWM:\s*(\d+)") / 1000)
            terminal.answer("\x1b\x1b", b"Holds")
        before = {name: terminal.cpu_seconds() for name, (terminal, _marker) in apps.items()}
        time.sleep(IDLE)
        for name, (terminal, _marker) in apps.items():
            samples["idle", name].append(100 * (terminal.cpu_seconds() - before[name]) / IDLE)


def in_version_1(size, folder):
    """Have the first release play a campaign. Its code is taken from git."""
    release, path = folder / "release", folder / f"{size}-version-1.json"
    if not release.exists():
        archive = subprocess.check_output(["git", "-C", ROOT, "archive", VERSION_1])
        with tarfile.open(fileobj=io.BytesIO(archive)) as tar:
            tar.extractall(release, filter="data")
    script = release / "tests" / "benchmarks" / "make_campaign.py"
    environment = os.environ | {"PYTHONPATH": str(release)}
    subprocess.run([sys.executable, script, str(size), path], env=environment, check=True)
    return path


def with_a_mystery(path, folder):
    """Copy the campaign, and add 60 scenes in 200 KB and a scene of 20,000 characters."""
    title, journal = database.read(path)
    game = Game(journal, lambda entry: None, clock=lambda: journal.entries[-1].at)
    notes = read_text(make_mystery(200_000), "Benchmark")
    game.do(take_in, notes.source)
    first, *_others, long = (
        it.id for it in game.campaign.scenes.values() if it.stage is Stage.PREPARED
    )
    text = (outline_read(notes).scenes[0].notes * 20)[:20_000]
    game.do(scenes.write_scene, long, title="Longhand", notes=text)
    for roll in game.campaign.rolls:
        game.do(roll_edits.strike_roll, roll)
    game.do(mysteries.end_mystery)
    game.do(scenes.open_scene, first)
    return create_at(folder / "mystery.json", title, journal.entries)


def measure_mystery(path):
    """Each text is opened once, in a scene of its own, so that none has been drawn before."""
    terminal, marker = table(path)
    with terminal:
        terminal.painted(marker)
        for _round in range(STARTS):
            terminal.answer(">1", b"opens")
            samples["text", "mystery"].append(terminal.answer(" ", b"Links"))
            terminal.answer(" ")
            samples["log", "mystery"].append(terminal.answer("j", b"Correct"))
            terminal.answer("\x1b")
        terminal.answer(RESUME)
        for _round in range(KEYS):
            samples["mark", "mystery"].append(terminal.answer("d", "■".encode()))
            terminal.answer("u", b"Undone")
        terminal.answer("GLonghand\t1 t", b"Markdown")
        for turn in range(KEYS):
            samples["type", "mystery"].append(terminal.answer("word "[turn % 5]))


def measure_previously(folder):
    """Measure a session of 30,000 entries that was never ended.

    Marking an absence is saved, and leaves the session stale.
    """
    terminal, _marker = table(make_campaign(LARGE, folder / "unended.json", one_session=True))
    with terminal:
        terminal.painted(b"Previously")
        for turn in range(KEYS):
            samples["previously", "select"].append(terminal.answer("21"[turn % 2]))
            samples["previously", "save"].append(terminal.answer("x"))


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
        log = Log(PlayersJournal(journal))
        return [wording(line, log.names) for each in log.sessions() for line in log.lines(each)]

    for _round in range(SEARCHES):
        timed("wording", word_everything)
        search = LogSearch(Log(PlayersJournal(journal)))
        timed("first search", list, search.run(LogFilter("camion")))
        timed("later search", list, search.run(LogFilter("tunel")))


def report():
    def row(measure, ours, against, theirs, target, unit="ms"):
        scale = 1000 if unit == "ms" else 1
        mine, other = median(samples[ours]) * scale, median(samples[theirs]) * scale
        verdict = f"≤ {target}×, {'met' if mine / other <= target else 'MISSED'}" if target else ""
        print(f"| {measure} | {mine:.1f} {unit} | {against} | {other:.1f} {unit} ", end="")
        print(f"| {mine / other:.2f}× | {verdict} |")

    print("| Measure | | Against | | Ratio | Target |\n|---|--:|---|--:|--:|---|")
    bare, writing = ("a minimal app", ("start", "minimal")), "a minimal app that writes"
    row("Start, 3,000", ("start", USUAL), *bare, 1.6)
    row("The same, in Spanish", ("start", "Spanish"), *bare, 1.6)
    row("The same, with a `keys.toml`", ("start", "keys.toml"), *bare, 1.6)
    row("Start, 30,000", ("start", LARGE), *bare, 3)
    for size in (USUAL, LARGE):
        row(f"Loading alone, {size:,}", ("start", ("loading", size)), *bare, None)
    row("Mark a State, 3,000", ("mark", USUAL), writing, ("mark", "minimal"), 1.5)
    row("The same, with the page served", ("mark", "served"), "without it", ("mark", USUAL), 1.1)
    row("Save an action, 30,000", "save", "a bare write", "bare write", 2.5)
    row("Stock TinyDB's insert, 30,000", "stock", "a bare write", "bare write", None)
    row("Undo, 30,000", ("undo", LARGE), "marking a State there", ("mark", LARGE), 1.3)
    row("Peak memory, 30,000", ("memory", LARGE), "itself at 300", ("memory", SMALL), 3, "MB")
    after = "memory after search"
    row("The same after a search", (after, LARGE), "itself at 300", (after, SMALL), 3, "MB")
    row("Open the log, 30,000", ("log", LARGE), "itself at 300", ("log", SMALL), 2)
    row("First search, 30,000", "first search", "wording the log", "wording", 1.5)
    row("A later search, 30,000", "later search", "the first", "first search", 0.1)
    during = "key in search"
    row("A key during the first search", (during, LARGE), "itself at 300", (during, SMALL), None)
    row("Start, 3,000 in version 1", ("start", OLD_USUAL), *bare, 1.6)
    row("Start, 30,000 in version 1", ("start", OLD_LARGE), *bare, 3)
    row("Mark a State, 3,000 in version 1", ("mark", OLD_USUAL), writing, ("mark", "minimal"), 1.5)
    marking = "marking a State at 30,000"
    row("A key under “Previously…”, 30,000", ("previously", "select"), marking, ("mark", LARGE), 1)
    row("The same, if it saves", ("previously", "save"), marking, ("mark", LARGE), None)
    row("Start, with a 200 KB Mystery", ("start", "mystery"), "without it", ("start", USUAL), 1.2)
    row("Open a scene's text", ("text", "mystery"), "opening the log", ("log", "mystery"), 2)
    row(
        "A key in 20,000 characters", ("type", "mystery"), "marking a State", ("mark", "mystery"), 2
    )
    ours, theirs = (samples["idle", name][0] for name in (LARGE, "minimal"))
    print(f"\nIdle for {IDLE} s: {ours:.1f}% of one core; the minimal app, {theirs:.1f}%.")


def main():
    # As pip does on installing. Otherwise only the yardstick might start from bytecode.
    compileall.compile_dir(Path(tracker.__file__).parent, quiet=1)
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        # So that `W` opens no browser.
        os.environ.update(DISPLAY="", WAYLAND_DISPLAY="")
        os.environ.update(environment_at(scratch), PYTHONPATH=str(ROOT))
        files = {size: make_campaign(size, folder / f"{size}.json") for size in SIZES}
        print(
            ", ".join(f"{n:,} entries: {p.stat().st_size / 1e6:.2f} MB" for n, p in files.items())
        )
        files |= {OLD_USUAL: in_version_1(USUAL, folder), OLD_LARGE: in_version_1(LARGE, folder)}
        files["mystery"] = with_a_mystery(files[USUAL], folder)
        measure_starts(files)
        measure_mystery(files["mystery"])
        measure_previously(folder)
        measure_keys(files, folder)
        measure_saving(files[LARGE], folder)
        measure_search(files[LARGE])
        report()
        preparing.main()
        book.main()
        page.measure_page(files[SMALL], files[LARGE])
        print()
        phones.measure_phones(files[USUAL])
        showing.measure_showing(files[SMALL], files[LARGE])


if __name__ == "__main__":
    main()
