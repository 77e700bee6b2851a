"""Screens give their room to what the GM needs."""

from tests.support.party import sheet
from tests.support.terminal import playing
from tracker.campaign.actions import party as members


async def test_the_selected_kids_items_are_whole_and_the_best_comes_first(party):
    items = "Bici +1; Detector de campos magnéticos +3; Tiza +1"
    party.do(members.edit_sheet, party.marta, sheet("Marta", items=items))
    async with playing(party) as gm:
        await gm.type("3")
        assert "Marta: Detector de campos magnéticos +3 · Tiza +1 · Bici +1" in await gm.screen()


async def test_the_scenes_text_gets_most_of_a_wide_table(begun):
    async with playing(begun, size=(120, 36)) as gm:
        await gm.type(".")
        screen = await gm.screen()
        assert gm.app.screen.scene_panel.size.width >= 70
    assert [
        each
        for each in ("People", "Clues still to find", "Next: Radios hiss")
        if each not in screen
    ] == []


async def test_the_outline_has_levels_and_marks_in_place_of_repeated_labels(begun):
    async with playing(begun) as gm:
        await gm.type("m")
        *lines, status, keys = (await gm.screen()).splitlines()
    assert [line[4:33].rstrip("● ") for line in lines[2:15]] == [
        "The hum", "Countdown", "• Radios hiss", "• The aerial goes",
        "Scenes", "• The gate", "  ! The dog", "  ? Tracks lead in", "  ? Dead batteries",
        "• El almacén", "  ! Get away", "People", "• Mr Oak",
    ]  # fmt: skip
    assert status == ""
    assert "+ Add" in keys


async def test_arrows_go_where_they_point_in_the_sheets_grid(party):
    async with playing(party) as gm:
        await gm.type("pnOle↓↓↓↓↓→↓3↓Rope⏎")
        written = gm.kid("Ole").sheet
        assert {skill for skill, level in written.skills.items() if level} == {"program"}
        assert [item.name for item in written.items] == ["Rope"]
