"""Preparing a Mystery, whole: reading its notes, adding it to a campaign, and saving that.

python -m tests.benchmarks.preparing
"""

import io
import tempfile
import time
from argparse import Namespace
from collections import defaultdict
from contextlib import redirect_stdout
from pathlib import Path
from statistics import median

from markdown_it import MarkdownIt

from tests.benchmarks.make_mystery import make_mystery
from tracker.campaign.game import Game
from tracker.cli import preparing
from tracker.notes.load.files import digest_of
from tracker.notes.merge.merge import take_in
from tracker.notes.parsed_notes import read_notes
from tracker.storage import database
from tracker.storage.campaign_file import CampaignFile
from tracker.storage.library import create_at
from tracker.ui.mystery.pages import PageDrawer

SMALL, LARGE = 200_000, 2_000_000
ROUNDS = 7


def prepare(notes, campaign):
    source = read_notes(notes).source
    with CampaignFile(campaign) as file:
        Game(file.journal, file.append).do(take_in, source)


def update(notes, campaign):
    """Do what `tracker prepare --update` does, once its arguments are parsed."""
    given = Namespace(campaign=str(campaign), dir=None, path=notes, update=True, dry_run=False)
    with redirect_stdout(io.StringIO()):
        preparing.prepare(given)


def open_and_hash(notes, campaign):
    with CampaignFile(campaign):
        digest_of(notes)


def first_pages(campaign):
    """Measure the seconds to draw the Mystery's own page, and then a scene's."""
    journal = database.read(campaign)[1]
    drawer, taken = PageDrawer(journal), []
    for things in (journal.campaign.mysteries, journal.campaign.scenes):
        start = time.perf_counter()
        drawer.draw(next(iter(things.values())), 80)
        taken.append(time.perf_counter() - start)
    return taken


def measure_preparing(folder):
    """Return the seconds for each measure, under keys such as ("prepare", SMALL)."""
    samples = defaultdict(list)

    def timed(name, work, *arguments):
        start = time.perf_counter()
        work(*arguments)
        samples[name].append(time.perf_counter() - start)

    notes = {size: folder / f"mystery-{size}.md" for size in (SMALL, LARGE)}
    for size, path in notes.items():
        path.write_bytes(make_mystery(size).encode())
    parser, text = MarkdownIt("commonmark").enable("table"), notes[SMALL].read_text("utf-8")
    for turn in range(ROUNDS):
        timed(("parse", SMALL), parser.parse, text)
        for size, path in notes.items():
            campaign = create_at(folder / f"prepared-{size}-{turn}.json", "Benchmark", [])
            timed(("prepare", size), prepare, path, campaign)
        timed(("open and hash", LARGE), open_and_hash, path, campaign)
        timed(("unchanged", LARGE), update, path, campaign)
        written = path.read_bytes()
        middle = written.index(b". ", len(written) // 2)
        path.write_bytes(written[:middle] + b" again" + written[middle:])
        timed(("one word", LARGE), update, path, campaign)
        path.write_bytes(written)
    for turn in range(ROUNDS):
        for size in notes:
            # Other words each time, since what has been drawn once is cached.
            path = folder / "pages.md"
            path.write_bytes(make_mystery(size, seed=turn + 1, title="Mr").encode())
            prepare(path, campaign := create_at(folder / f"pages-{size}-{turn}.json", "Pages", []))
            for page, seconds in zip(("mystery", "scene"), first_pages(campaign), strict=True):
                samples[page, size].append(seconds)
    return dict(samples)


def main():
    with tempfile.TemporaryDirectory() as scratch:
        took = {name: median(each) for name, each in measure_preparing(Path(scratch)).items()}
    for measure, ours, against, theirs, target in (
        ("200 KB", ("prepare", SMALL), "the parser alone", ("parse", SMALL), 3),
        ("2 MB", ("prepare", LARGE), "200 KB", ("prepare", SMALL), 12),
        ("Unchanged", ("unchanged", LARGE), "opening and hashing", ("open and hash", LARGE), 1),
        ("One word changed", ("one word", LARGE), "preparing", ("prepare", LARGE), 1),
        ("Its first page", ("mystery", LARGE), "200 KB", ("mystery", SMALL), 12),
        ("A scene's page", ("scene", LARGE), "200 KB", ("scene", SMALL), 12),
    ):
        ratio = took[ours] / took[theirs]
        print(f"{measure}: {1000 * took[ours]:.0f} ms, {ratio:.2f}× {against} ", end="")
        print(
            f"({1000 * took[theirs]:.0f} ms); ≤ {target}×, {'met' if ratio <= target else 'MISSED'}"
        )


if __name__ == "__main__":
    main()
