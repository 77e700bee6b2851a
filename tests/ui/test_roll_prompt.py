"""A GM who has read no manual finds every kind of roll from the prompt."""

import pytest

from tests.support.terminal import click, playing
from tracker.campaign.actions import conflicts
from tracker.campaign.events.records import Challenge
from tracker.locale import Language, _, set_language
from tracker.rules import Skill
from tracker.storage.preferences import DiceMode, Preferences
from tracker.ui.game.options import DICE_MODES


@pytest.mark.parametrize(
    ("keys", "kind", "kids"),
    [
        ("=R", "group", 5),
        ("=X", "shared", 5),
        ("=v3⏎", "versus", 2),
        ("=k1", "solo", 1),
        ("=R=r", "solo", 1),
    ],
)
async def test_the_prompt_leads_to_every_kind_of_roll(party, keys, kind, kids):
    async with playing(party) as gm:
        await gm.type(f"r{keys}for⏎")
        (roll,) = gm.campaign.rolls.values()
        assert roll.kind == kind
        assert len(roll.attempts) == kids
        assert len(gm.app.screen_stack) == 3


async def test_the_prompt_offers_a_prepared_conflict_without_naming_it(begun):
    async with playing(begun) as gm:
        await gm.type("2r")
        screen = await gm.screen()
        assert "= A prepared Conflict" in screen
        assert "The dog" not in screen
        await gm.type("=⏎⏎")
        (roll,) = gm.campaign.rolls.values()
        conflict = gm.campaign.conflict(roll.scene, roll.conflict)
        assert conflict.challenge.description == "The dog"
        assert list(roll.attempts) == [begun.inigo]


async def test_an_open_conflict_is_named_in_the_prompt_and_can_be_clicked(party):
    async with playing(party) as gm:
        await gm.type("fThe fence⏎⎋r")
        await click(gm, "=1 The fence")
        assert gm.app.screen.conflict.challenge.description == "The fence"


async def test_owed_questions_are_named_on_the_keys_that_ask_and_give_them_up(party):
    async with playing(party) as gm:
        party.dice.sixes(1)
        await gm.type("rinv⏎")
        assert "⏎ Settle without asking  f Push  e Questions" in await gm.screen()
        await gm.type("⏎")
        assert "Left unused: 2 questions" in gm.message


async def test_the_sixes_of_real_dice_can_be_clicked(party):
    async with playing(party) as gm:
        await gm.type("r/inv⏎")
        await click(gm, " 0   1   2 ", offset=9)
        (roll,) = gm.campaign.rolls.values()
        assert roll.attempts[party.nuria].sixes == 2


@pytest.mark.parametrize("language", Language)
@pytest.mark.parametrize("mode", DiceMode)
async def test_the_prompt_shows_all_the_stakes_and_the_dice_mode(party, language, mode):
    set_language(language)
    Preferences(dice=mode).save()
    skills = (Skill.SNEAK, Skill.MOVE, Skill.INVESTIGATE)
    party.do(conflicts.improvise, Challenge("The fence", skills, need=2, threat=True))
    async with playing(party) as gm:
        await gm.type("⇥r")
        dialog = (await gm.prose()).rpartition("The fence")[2]
    assert _("threatens a State") in dialog
    assert _(DICE_MODES[mode]) in dialog
