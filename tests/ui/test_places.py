"""The title bar leads to each place, and every command has a key that works."""

import pytest

from tests.support.terminal import click, playing
from tracker.ui.kit.commands import CONTEXTS

SCREENS = {
    "Party": "PartyScreen",
    "Mystery": "MysteryScreen",
    "Log": "LogScreen",
    "Table": "TableScreen",
}
TAKEN_BY_VS_CODE = {"ctrl+q", "ctrl+p", "ctrl+f", "ctrl+g", "f1", "f5", "f6"}


@pytest.mark.parametrize("keys", ["", "p", "m", "j"])
async def test_each_place_names_the_others_and_how_to_quit(begun, keys):
    async with playing(begun) as gm:
        await gm.type(keys)
        title, *_rest, bar = (await gm.screen()).splitlines()
        tabs = ["Esc Table", "p Party", "m Mystery", "j Log"]
        assert sum(tab in title for tab in tabs) == 3
        assert "q Quit" in bar


async def test_the_places_are_reached_from_each_other_by_key_and_by_click(begun):
    async with playing(begun) as gm:
        await gm.type("pmjp")
        assert gm.view == "PartyScreen"
        await gm.type("j/half typed")
        for name, view in SCREENS.items():
            await click(gm, name)
            assert gm.view == view


def test_every_command_has_a_key_that_vs_code_lets_through():
    blocked = [
        command.name
        for context in CONTEXTS.values()
        for command in context.commands
        if set(command.keys.split()) <= TAKEN_BY_VS_CODE
    ]
    assert blocked == ["palette"], "which opens the same search as help"


async def test_a_field_opens_full_screen_by_its_key_for_vs_code(party):
    async with playing(party) as gm:
        await gm.type("nA start‹ctrl+l›")
        assert gm.app.screen.context == "editor"
