"""The log screen: moving, finding, correcting, exporting."""

from pathlib import Path

import pytest

from tests.support.terminal import playing
from tracker.campaign.actions import history, sessions
from tracker.rules import Condition


@pytest.fixture
def played(party):
    party.do(sessions.note, "El CAMIÓN azul")
    party.mark(party.nuria, Condition.UPSET)
    party.settle(party.roll(party.inigo, sixes=1, conflict=party.conflict()))
    party.do(sessions.note, "Never mind")
    party.do(history.undo)
    party.do(sessions.start_session)
    for number in range(10):
        party.do(sessions.note, f"Later {number}")
    return party


async def test_it_opens_on_the_latest_session_and_moves_by_session_and_scene(played):
    async with playing(played) as gm:
        await gm.type("j")
        assert "▸ 20:00 Later 9" in await gm.screen()
        await gm.type("←⇥")
        screen = await gm.screen()
        assert "▸ Scene 1" in screen
        assert "│ Íñigo rolls Sneak, 5 dice: 1 six. ‹[6] 1 1 1 1› (Body 4, Sneak 1)" in screen
        assert "Never mind" not in screen
        await gm.type("z")
        assert "Never mind (undone)" in await gm.screen()


async def test_search_ignores_case_and_accents_and_leads_back_to_the_line(played):
    async with playing(played) as gm:
        await gm.type("j/camion")
        screen = await gm.screen()
        assert "1 line" in screen
        assert "Later" not in screen
        await gm.type("⏎⎋")
        screen = await gm.screen()
        assert "▸ 20:00 El CAMIÓN azul" in screen
        assert "as Upset" in screen


@pytest.mark.parametrize(
    ("keys", "shown", "hidden"), [("2", "Íñigo rolls", "Upset"), ("f2", "Upset", "Íñigo rolls")]
)
async def test_filters_by_kid_and_kind(played, keys, shown, hidden):
    async with playing(played) as gm:
        await gm.type(f"j{keys}")
        screen = await gm.screen()
        assert shown in screen
        assert hidden not in screen


async def test_a_line_opens_to_how_the_party_stood(played):
    async with playing(played) as gm:
        await gm.type("Dj/rolls⏎⏎")
        assert "States: Upset" in await gm.screen()


async def test_mistakes_are_corrected_from_their_lines(played):
    async with playing(played) as gm:
        await gm.type("j/marks⏎c13c2h")
        assert gm.message == "Corrected: The GM marks Marta as Injured."
        await gm.type("/rolls⏎cr")
        assert gm.kid("Nuria").marked == ()
        assert gm.kid("Marta").marked == ("injured",)
        assert [each.outcome for each in gm.campaign.scene.conflicts.values()] == [None]
        await gm.type("⎋→")
        assert "Later 9" in await gm.screen()


async def test_a_past_note_is_reworded_added_to_and_starred_into_the_recap(played):
    async with playing(played) as gm:
        await gm.type("j/camion⏎c1!⏎nAnd rusty⏎")
        assert gm.message == "Added: And rusty"
        await gm.type("*P")
        screen = await gm.screen()
        assert "Previously…" in screen
        assert "El CAMIÓN azul!" in screen
        assert gm.campaign.starred


async def test_the_recap_shows_as_a_session_ends_and_as_the_next_begins(played):
    async with playing(played) as gm:
        for _end_then_start in range(2):
            await gm.type("s")
            screen = await gm.screen()
            assert "Previously… Session 2" in screen
            assert "Later 3" in screen
            await gm.type("⏎")


async def test_statistics_for_the_campaign_or_a_session(played):
    async with playing(played) as gm:
        await gm.type("y")
        assert "The whole campaign · 1 roll" in await gm.screen()
        await gm.type("←")
        assert "Session 2 · 0 rolls" in await gm.screen()


async def test_an_export_from_the_app_overwrites_nothing(played):
    async with playing(played) as gm:
        await gm.type("j←x⏎xm⇥t⏎x↑campaign.json⏎")
        assert "never replaces" in gm.message
    assert "CAMIÓN" in Path("campaign-1.html").read_text("utf-8")
    assert "Later 9" in Path("campaign-log.md").read_text("utf-8")


async def test_undoing_a_clue_names_it(party):
    async with playing(party) as gm:
        await gm.type("iOdd tracks⏎u")
        assert gm.message == "Undone: Clue: Odd tracks"
