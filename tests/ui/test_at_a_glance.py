"""A kid's row hides nothing in silence, and whatever looks clickable is."""

import re

import pytest
from msgspec.structs import replace
from rich.cells import cell_len

from tests.support.party import sheet
from tests.support.terminal import playing
from tracker.campaign.actions import holdings, party as members, scenes
from tracker.campaign.events.records import Held
from tracker.locale import Language, set_language
from tracker.locale.terms import term
from tracker.reports.wording.phrases import holding_tag
from tracker.rules.conditions import MILD


async def click(gm, words, after=""):
    """Click the first of these words to follow `after`, on the lowest line that has both."""
    lines = (await gm.screen()).splitlines()
    pattern = re.compile(f"{re.escape(after)}.*?({re.escape(words)})")
    y, found = [(y, found) for y, line in enumerate(lines) if (found := pattern.search(line))][-1]
    await gm.pilot.click(offset=(cell_len(lines[y][: found.start(1)]), y))
    await gm.settle()


@pytest.mark.parametrize("language", Language)
@pytest.mark.parametrize("crowded", [False, True])
@pytest.mark.parametrize("split", [False, True])
async def test_a_row_shows_all_that_is_held_or_counts_the_rest(party, language, crowded, split):
    set_language(language)
    long = replace(party.kid(party.sara).sheet, name="María de los Ángeles Larrañaga")
    party.do(members.edit_sheet, party.sara, long)
    if crowded:
        party.do(members.add_kid, sheet("Leo"))
    if split:
        party.do(scenes.start_scene, "The shed", cast=party.ids[:1])
        party.do(scenes.start_scene, "The lake", cast=party.ids[1:])
    held = [party.do(holdings.grant, party.nuria, kind) for kind in Held]
    async with playing(party) as gm:
        await gm.type("1")
        screen = await gm.screen()
    assert all(term(each) in screen for each in MILD)
    lines = screen.splitlines()
    row, below = lines[3], next(line for line in lines if "Nuria: " in line)
    tags = [*map(holding_tag, held), "Bike +2", "Torch +1"]
    shown = {piece.strip("│ …") for piece in re.split(" · |  |: ", f"{row}  {below}")}
    uncounted = int(re.search(r"· (\d+) m", below)[1])
    assert len(shown.intersection(tags)) + uncounted == len(tags)


async def test_the_party_panel_s_states_and_holdings_are_clickable(party):
    party.do(holdings.grant, party.marta, Held.RESERVE, 4)
    async with playing(party) as gm:
        await click(gm, "Scared", after="Upset")
        assert gm.kid("Nuria").marked == ("scared",)
        await click(gm, "reserve 4", after="3 Marta")
        assert "What Marta holds" in await gm.screen()


async def test_the_cast_of_a_scene_is_chosen_by_clicks(party):
    async with playing(party) as gm:
        await gm.type("eThe shed")
        for name in ("Íñigo", "Sara", "Marta", "Sara"):
            await click(gm, name)
        await gm.type("⏎")
        assert gm.campaign.scene.title == "The shed"
        assert gm.campaign.scene.cast == (party.inigo, party.marta)


async def test_each_arrow_of_a_choice_goes_its_own_way(party):
    async with playing(party) as gm:
        await gm.type("t+")
        await click(gm, "‹")
        assert "‹ A contact as an item ›" in await gm.screen()
        await click(gm, "›")
        await click(gm, "Accept")
        assert [each.kind for each in gm.campaign.holdings.values()] == ["gift"]


async def test_a_conflict_s_skill_is_chosen_by_a_click(party):
    async with playing(party) as gm:
        await gm.type("fThe fence")
        await click(gm, "›", after="Skills")
        await gm.type("⏎")
        (conflict,) = gm.campaign.scene.conflicts.values()
        assert conflict.challenge.skills == ("sneak",)


async def test_a_roll_is_played_by_clicks(party):
    party.dice.sixes(2)
    async with playing(party) as gm:
        await gm.type("4r")
        for words in ("Tinker", "Helper"):
            await click(gm, words)
        await click(gm, "Íñigo", after="[ ]")
        for words in ("Throw", "○ build", "1 extra to spend", "sturdier", "Settle"):
            await click(gm, words)
        assert [(each.name, each.bonus) for each in gm.kid("Pablo").sheet.items] == [
            ("Contraption", 2)
        ]
        assert gm.message.startswith("Íñigo and Pablo succeed.")


async def test_a_click_turns_to_a_kid_of_a_group_and_types_no_sixes(party):
    async with playing(party) as gm:
        await gm.type("Rs")
        await click(gm, "the tracker throws")
        await click(gm, "Pablo", after="4 ")
        await gm.type("2")
        (roll,) = gm.campaign.rolls.values()
        assert [each.sixes for each in roll.attempts.values()] == [0, 0, 0, 2, 0]


async def test_a_click_on_a_label_goes_to_its_field(party):
    async with playing(party) as gm:
        await gm.type("eThe shed")
        await click(gm, "Who is in it")
        await gm.type("2⏎")
        assert gm.campaign.scene.cast == (party.inigo,)


async def test_the_tables_log_tells_the_game_and_the_whole_log_says_who_decided(party):
    async with playing(party) as gm:
        await gm.type("d2")
        assert "Nuria is Upset." in (screen := await gm.screen())
        assert "GM" not in screen
        await gm.type("j")
        assert "The GM marks Nuria as Upset." in await gm.screen()
