"""The demo teaches an evening, one hint at a time."""

from pathlib import Path

import pytest

from tests.support.terminal import running
from tracker.locale import Language, set_language
from tracker.storage.preferences import Preferences


@pytest.mark.parametrize("language", Language)
async def test_the_demo_teaches_a_whole_evening_one_step_at_a_time(language, party):
    set_language(language)
    steps = ["⇥3r⏎1", "e1⏎", "r,1→⏎⏎", "r→⏎fd⏎", "l⏎", "S1", "nHm⏎", "hu", "s⎋"]
    party.dice.sixes(2)
    async with running(Path.cwd(), demo=True, dice=party.dice) as gm:
        assert "┃" in (screen := await gm.screen())
        assert "1986" in screen
        for number, keys in enumerate(steps, 1):
            assert f"» {number}/9" in await gm.screen()
            await gm.type(keys)
        assert "»" in (screen := await gm.screen())
        assert "9/9" not in screen


async def test_the_demo_gives_an_effect_to_buy_and_never_says_to_waste_it():
    async with running(Path.cwd(), demo=True) as gm:
        await gm.type("⇥3r")
        assert "To use real dice, press /." in await gm.prose()
        await gm.type("⏎1")
        screen = await gm.prose()
        assert "e spends it" in screen
        assert "Enter settles" not in screen
    assert not Preferences.load().secrets


async def test_the_demos_hints_are_dismissed_and_never_follow_into_a_real_campaign():
    async with running(Path.cwd(), demo=True) as gm:
        await gm.type("-")
        assert "1/9" not in await gm.screen()
        await gm.type("-")
        assert "1/9" in await gm.screen()
        await gm.type("QnOurs⏎")
        assert gm.view == "TableScreen"
        assert "1/9" not in await gm.screen()
