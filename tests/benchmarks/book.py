"""Saving the players' book with 200 photographs.

python -m tests.benchmarks.book
"""

import tempfile
import time
from pathlib import Path
from statistics import median

from PIL import Image

from tests.support.party import Party
from tracker.campaign.actions import handouts
from tracker.cli import main as tracker
from tracker.storage import pictures

PICTURES, ROUNDS = 200, 5


def photograph(path):
    """Draw smooth shapes with some grain, which compress about as a photograph does."""
    shapes = Image.merge("RGB", [Image.effect_noise((40, 30), 70) for _band in "RGB"])
    grain = Image.effect_noise((2000, 1500), 30).convert("RGB")
    Image.blend(shapes.resize(grain.size, Image.BICUBIC), grain, 0.1).save(path)
    return path


def main():
    with tempfile.TemporaryDirectory() as scratch:
        party, campaign, book = Party(), Path(scratch, "a.json"), Path(scratch, "book.html")
        for number in range(PICTURES):
            file = pictures.keep(campaign, photograph(Path(scratch, "a.jpg")))
            party.do(handouts.show_picture, file, f"Picture {number}")
        party.save(campaign)
        taken = []
        for _round in range(ROUNDS):
            book.unlink(missing_ok=True)
            start = time.perf_counter()
            tracker(["book", str(campaign), "-o", str(book)])
            taken.append(time.perf_counter() - start)
        verdict = "met" if median(taken) < 5 else "MISSED"
        print(
            f"The book: {median(taken):.2f} s, {book.stat().st_size / 1e6:.1f} MB; < 5 s, {verdict}"
        )


if __name__ == "__main__":
    main()
