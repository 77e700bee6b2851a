"""What is generated and committed is what the code would generate today."""

import re
import runpy
from pathlib import Path

import pytest

from tracker.locale import Language, speaking
from tracker.storage import database
from tracker.storage.example import example_campaign

ROOT = Path(__file__).parents[1]
SCREENSHOTS = runpy.run_path(ROOT / "screenshots" / "make.py")


def without_ids(svg):
    return re.sub(r"terminal-\d+", "terminal", svg)


@pytest.mark.parametrize("name", SCREENSHOTS["SHOTS"])
async def test_the_screens_match_their_snapshots(name):
    """After a deliberate change, run `python screenshots/make.py` and look at the result."""
    kept = (ROOT / "screenshots" / f"{name}.svg").read_text("utf-8")
    same = without_ids(await SCREENSHOTS["take"](name)) == without_ids(kept)
    assert same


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
    assert (campaign.session, campaign.rolls) == (2, {})
    assert len(campaign.cast(campaign.scene)) == len(campaign.party) == 4
    assert campaign.scene.notes
    assert [clue.found for clue in campaign.clues.values()].count(False) == 3
    assert len(campaign.mystery.countdown) == 4
