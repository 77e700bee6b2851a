"""What is generated and committed is what the code would generate today."""

import re
import runpy
from pathlib import Path

import pytest

from tracker.storage import database
from tracker.storage.library import example_campaign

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


def test_the_example_is_what_its_script_plays_and_is_left_mid_scene(tmp_path):
    runpy.run_path(ROOT / "campaigns" / "make_example.py")["main"](tmp_path / "example.json")
    assert (tmp_path / "example.json").read_bytes() == example_campaign().read_bytes()
    campaign = database.read(example_campaign())[1].campaign
    assert (campaign.session, campaign.rolls) == (2, {})
    assert len(campaign.cast(campaign.scene)) == len(campaign.party) == 4
