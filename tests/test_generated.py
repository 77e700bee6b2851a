"""What is generated and committed is what the code would generate today."""

import re
import runpy
from pathlib import Path

import pytest

from screenshots import evening
from tracker.locale import Language, speaking
from tracker.storage import database
from tracker.storage.example import example_campaign

ROOT = Path(__file__).parents[1]
SCREENSHOTS = runpy.run_path(ROOT / "screenshots" / "make.py")


def without_ids(svg):
    return re.sub(r"terminal-\d+", "terminal", svg)


@pytest.mark.parametrize("name", SCREENSHOTS["SHOTS"])
async def test_the_screens_match_their_snapshots(name):
    """After a deliberate change, run `python -m screenshots.make` and look at the result."""
    kept = (ROOT / "screenshots" / f"{name}.svg").read_text("utf-8")
    same = without_ids(await SCREENSHOTS["take"](name)) == without_ids(kept)
    assert same


@pytest.mark.parametrize("language", Language)
async def test_the_guides_first_evening_looks_as_its_pictures_do(language):
    pictures, _recap = await evening.play(language)
    assert len(pictures) == 4
    for name, svg in pictures.items():
        kept = (ROOT / "screenshots" / f"{name}.svg").read_text("utf-8")
        assert (without_ids(svg) == without_ids(kept)) is True, name


@pytest.mark.parametrize("seed", range(4))
async def test_the_first_evening_ends_the_same_whatever_the_dice(seed):
    _pictures, recap = await evening.play(Language.ENGLISH, seed)
    assert recap.splitlines()[3:] == [
        "**The boathouse**",
        "• The door is chained, and something hums inside.",
        "• Pick the lock: Erik pushes on and gets the better of the mechanism, but ends up Scared.",
        "• Clue: A hard hat, far too big for a human",
    ]


@pytest.mark.parametrize(
    "page", [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))], ids=lambda it: it.stem
)
def test_every_link_in_the_docs_leads_somewhere(page):
    for found in re.finditer(r'(?:\]\(|src=")(?!http)([^)"#]*)#?([^)"]*)', page.read_text("utf-8")):
        target = page.parent / found[1] if found[1] else page
        assert target.exists(), found[0]
        if found[2]:
            headings = re.findall(r"(?m)^#+ (.+)", target.read_text("utf-8"))
            anchors = [re.sub(r"[^\w -]", "", it.lower()).replace(" ", "-") for it in headings]
            assert found[2] in anchors, found[0]


def test_the_page_of_keys_matches_the_registry():
    page = runpy.run_path(ROOT / "docs" / "make_keys.py")["page"]()
    assert page == (ROOT / "docs" / "keys.md").read_text("utf-8")


@pytest.mark.parametrize("language", Language)
def test_the_example_is_what_its_script_plays_and_is_left_mid_scene(tmp_path, language):
    runpy.run_path(ROOT / "campaigns" / "make_example.py")["main"](tmp_path)
    with speaking(language):
        example = example_campaign()
    assert (tmp_path / example.name).read_bytes() == example.read_bytes()
    campaign = database.read(example)[1].campaign
    assert campaign.session == 2
    assert campaign.rolls == {}
    assert len(campaign.cast(campaign.scene)) == len(campaign.party) == 4
    assert campaign.scene.notes
    assert [clue.found for clue in campaign.clues.values()].count(False) == 3
    assert len(campaign.mystery.countdown) == 4
