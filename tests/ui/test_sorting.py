"""Sorting the headings of some notes, and following the notes as they change."""

from pathlib import Path

import pytest

from tests.support.lake import scene
from tests.support.terminal import playing
from tracker.ui.game.changed_notes import look_at_notes

NOTES = """\
# Fog

## Setting the mood

Dim the lights.

## The mill

Flour everywhere.

### Olga

She lies.

## Later

Whenever they like.

### The weir

Water.
The tower
Bells.
"""
OPEN = "moFog.md⏎"
SORT = "↓n↓pE"


@pytest.fixture(autouse=True)
def notes(isolated):
    (path := Path("Fog.md")).write_text(NOTES, "utf-8")
    return path


def cast(gm):
    scenes, people = gm.campaign.scenes.values(), gm.campaign.people.values()
    return [each.title for each in scenes], [each.name for each in people if each.mysteries]


async def test_nothing_is_saved_until_enter_and_each_key_can_be_undone(party):
    async with playing(party) as gm:
        await gm.type(OPEN + SORT)
        assert "person      Olga" in await gm.screen()
        await gm.type("uu⎋")
        assert (gm.view, gm.campaign.mysteries) == ("SortingScreen", {})
        await gm.type("⏎")
        assert cast(gm) == (["The mill", "Later"], [])


async def test_marks_and_new_headings_outlast_a_change_to_the_notes(party, notes):
    async with playing(party) as gm:
        await gm.type(OPEN + SORT + "‹end›htower⏎e⏎⎋")
        assert cast(gm) == (["The mill", "The weir", "The tower"], ["Olga"])

        notes.write_text(edited := NOTES.replace("Bells.", "No bells.") + "### The bridge", "utf-8")
        await look_at_notes(gm.app)
        await gm.type("1")
        assert "Your notes have changed. = takes them in." in await gm.prose()
        await gm.type("=")
        assert "Changed: the scene “The tower”" in await gm.prose()
        assert cast(gm) == (["The mill", "The weir", "The tower", "The bridge"], ["Olga"])
        assert scene(gm.campaign, "The tower").notes == "No bells."
        assert notes.read_text("utf-8") == edited


async def test_it_can_be_sorted_later_even_when_the_notes_are_gone(party, notes):
    async with playing(party) as gm:
        await gm.type(OPEN + "⏎")
        notes.unlink()
        await gm.type("s" + SORT + "⏎")
        assert cast(gm) == (["The mill", "The weir"], ["Olga"])
        await gm.type("=")
        assert "no such file" in gm.message


async def test_every_heading_is_a_row_to_fold_find_and_play(party):
    async with playing(party) as gm:
        await gm.type(OPEN + "↓n⏎")
        rows = [line[:28].strip("│▸• ") for line in (await gm.screen()).splitlines()[2:10]]
        assert rows[:7] == [
            "Fog",
            "Setting the mood",
            "Scenes",
            "The mill",
            "Olga",
            "Later",
            "The weir",
        ]
        await gm.type("z")
        assert "The mill" not in await gm.screen()
        await gm.type("/weir⏎⏎1")
        assert gm.campaign.scene is None
        await gm.type("1")
        assert gm.campaign.scene.title == "The weir"
