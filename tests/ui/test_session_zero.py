"""Making kids in the terminal, and taking in those that the players make."""

from pathlib import Path

from tests.support.party import sheet
from tests.support.phones import AppPhone, with_the_page
from tests.support.terminal import playing
from tracker.campaign.actions.party import edit_sheet
from tracker.campaign.model import sheets
from tracker.cli import main
from tracker.seats import requests as asks


async def test_the_steps_count_the_points_as_they_are_typed_and_offer_ideas(further):
    async with playing(further) as gm:
        await gm.type("pN↓⏎↓↓↓⏎")
        assert "Bookworm, 12 years old · Luck 3" in await gm.prose()
        assert "4 points left" in await gm.prose()
        await gm.type("2335")
        assert "1 point too many" in await gm.prose()
        await gm.type("4⏎101002000330")
        assert "Investigate 7d" in await gm.prose()
        assert "All points spent" in await gm.prose()
        await gm.type("⏎Eva⏎Ana⏎↓⏎↓↓ Really.↓⏎⏎⏎")
        eva = gm.kid("Eva").sheet
        assert sheets.off_budget(eva) == []
        assert eva.problem == "My parents have already planned my next twenty years. Really."


async def test_a_name_is_enough_and_one_key_makes_a_guest(further):
    async with playing(further) as gm:
        await gm.type("pN‹ctrl+s›")
        assert gm.message.startswith("Name: this cannot be blank.")
        await gm.type("Eva‹ctrl+s›")
        await gm.type("G")
        assert gm.campaign.party[5].name == "Eva"
        assert sheets.off_budget(gm.campaign.party[6].sheet) == []


async def test_the_party_screen_has_the_hideout_and_the_lines_about_friends(party):
    async with playing(party) as gm:
        await gm.type("pgThe shed⇥Damp⏎f⇥Owes me⏎")
        shown = await gm.prose()
        assert "The shed" in shown
        assert "Damp" in shown
        assert "Relationships: Marta: Owes me" in shown


async def test_the_gm_sees_a_new_kids_budget_and_can_change_the_sheet_first(further):
    async with with_the_page(further) as gm:
        phone = AppPhone(gm, "")
        phone.send(asks.NewKid({"name": "Eva", "age": "10"}))
        await gm.type("J")
        assert "12 attribute points for age 10" in await gm.prose()
        await gm.type("⏎ Lind⏎")
        assert list(phone.view.kids) == [gm.kid("Eva").id]
        assert gm.kid("Eva").sheet.name == "Eva Lind"


async def test_a_change_is_shown_as_before_and_after_and_a_problem_only_on_request(party):
    async with with_the_page(party) as gm:
        AppPhone(gm, party.nuria).sit().send(asks.SheetChange({"sneak": "2", "problem": "Dad"}))
        await gm.type("J")
        assert "Sneak: 1 → 2 · A new problem" in await gm.prose()
        await gm.type("⏎")
        assert "Problem Dad" in await gm.prose()
        await gm.type("3 left⏎")
        assert gm.kid("Nuria").sheet.problem == "Dad left"
        assert gm.kid("Nuria").sheet.skills["sneak"] == 2


async def test_the_screen_and_the_command_give_the_same_blank_sheet(further):
    async with playing(further) as gm:
        await gm.type("pSscreen⏎")
        assert main(["party", str(gm.app.file.path), "--blank", "-o", "command.html"]) == 0
    page = Path("command.html").read_text("utf-8")
    assert page == Path("screen.html").read_text("utf-8")
    assert "Share out 10 points" in page
    assert "Nuria" not in page


async def test_the_gm_can_take_out_an_item_that_was_gained_while_a_change_waited(party):
    async with with_the_page(party) as gm:
        AppPhone(gm, party.sara).sit().send(asks.SheetChange({"items": "Rope"}))
        gm.app.game.do(edit_sheet, party.sara, sheet("Sara", items="Radio +3"))
        await gm.type("J⏎")
        assert "Radio +3 → Rope +1; Radio +3" in await gm.prose()
        await gm.type("3‹ctrl+u›Rope⏎")
        assert [it.name for it in gm.kid("Sara").sheet.items] == ["Rope"]
