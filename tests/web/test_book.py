"""The book, and the web recap, are small enough to send."""

import random
import threading
from pathlib import Path

from PIL import Image

from tests.support.terminal import playing, wait_for
from tracker.campaign.actions import clues, handouts
from tracker.cli import main
from tracker.storage import pictures


def test_thirty_photographs_make_under_ten_megabytes_and_each_is_there_once(party, path):
    noise = random.Random(1)
    pictures.path_of(path, "").mkdir()
    for number in range(30):
        # Noise is harder to compress than any photograph.
        grain = Image.frombytes("RGB", (800, 600), noise.randbytes(3 * 800 * 600))
        grain.save(pictures.path_of(path, file := f"{number:024x}.jpg"), quality=88)
        party.do(handouts.show_picture, file, "")
    for command in ("book", "recap"):
        assert main([command, str(path), "-o", f"{command}.html"]) == 0
        page = Path(f"{command}.html").read_bytes()
        assert len(page) < 10_000_000
        assert page.count(b"data:image/") == 30


def test_a_picture_that_is_lost_is_named_and_the_rest_is_written(party, path, capsys):
    party.do(handouts.show_picture, file := "0" * 24 + ".png", "The map")
    assert main(["book", str(path), "-o", "book.html"]) == 0
    assert file in capsys.readouterr().err
    assert "The map" in Path("book.html").read_text("utf-8")


async def test_it_is_saved_from_the_app(party):
    party.do(clues.improvise_clue, "A wire")
    async with playing(party) as gm:
        await gm.type("O⏎")
        await wait_for(gm, "Exported")
        assert "campaign-book.html" in gm.message
    assert "A wire" in Path("campaign-book.html").read_text("utf-8")


def test_each_small_copy_is_made_once_when_its_picture_is_kept(party, path, monkeypatch):
    Image.frombytes("RGB", (2000, 450), random.Random(1).randbytes(2_700_000)).save("wide.jpg")
    file = pictures.keep(path, Path("wide.jpg"))
    monkeypatch.delattr(pictures, "smaller_copy")
    monkeypatch.setattr(pictures, "_ALL_EMBEDDED", 60_000)
    assert len(pictures.embedded(path, [file])[file].address) < 100_000


async def test_play_goes_on_while_it_is_saved_and_what_is_undone_stays_out(party, monkeypatch):
    party.do(clues.improvise_clue, "A slip")
    go_on = threading.Event()
    monkeypatch.setattr(pictures, "embedded", lambda *_arguments: go_on.wait() and {})
    async with playing(party) as gm:
        try:
            await gm.type("O⏎a")
            assert gm.kid("Nuria").marked == ("scared",)
            await gm.type("uu")
        finally:
            go_on.set()
        await wait_for(gm, "Exported")
    assert "A slip" not in Path("campaign-book.html").read_text("utf-8")
