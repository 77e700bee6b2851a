"""Every kind of roll, played with the real app and phones in Chromium."""

import asyncio

import pytest
from msgspec.structs import replace
from playwright.async_api import expect

from tests.support.browser import CHROMIUM, TV
from tests.support.party import sheet
from tests.support.phones import SMALLEST_PHONE, browsers, seated, tap, with_the_page
from tests.support.terminal import running, wait_for
from tracker.campaign.actions import conflicts, health, party as members
from tracker.campaign.events.records import Challenge
from tracker.rules import Condition, Skill

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="needs Chromium or Chrome on the PATH")
expect.set_options(timeout=20_000)

MARKUP = "<b>[/]&amp;{{ 7 * 7 }}"


@pytest.fixture
async def chromium():
    async with browsers() as browser:
        yield browser


def dock(page):
    return page.locator("#dock")


async def throw_with(page, skill):
    await page.get_by_role("radio", name=skill).check()
    await tap(page, "Throw")
    await expect(dock(page).locator(".dice")).to_be_visible()


async def test_a_roll_that_a_player_asks_for_costs_the_gm_three_keys(party, chromium):
    async with with_the_page(party) as gm:
        nuria, tv = await seated(gm, chromium, "Nuria"), await chromium.new_page(**TV)
        await tv.goto(gm.app.page.address_at())
        await tap(nuria, "Investigate")
        await nuria.get_by_label("Torch +1").check()
        await tap(nuria, "Ask to roll")
        await expect(dock(nuria)).to_contain_text("Waiting for the GM")
        await gm.type("J1")
        await tap(nuria, "Throw")
        await expect(tv.get_by_role("img", name="8 dice: no sixes")).to_be_visible()
        party.dice.sixes(1)
        await tap(nuria, "Push", "Scared", "What went on in this place?")
        await expect(dock(nuria)).to_contain_text("1 question to ask")
        await gm.type("⏎")
        await expect(dock(nuria)).to_contain_text("Success")
        assert gm.kid("Nuria").marked == (Condition.SCARED,)


async def test_no_tap_is_dropped_however_late_the_last_one_is_answered(party, chromium):
    async def answer_late(route):
        answer = await route.fetch()
        await asyncio.sleep(0.5)
        await route.fulfill(response=answer)

    async with with_the_page(party) as gm:
        nuria = await seated(gm, chromium, "Nuria")
        await nuria.route("**/tap?*", answer_late)
        await gm.type("rinv'")
        party.dice.load(*[1] * 7, 6)
        await tap(nuria, "Throw", "Push", "Scared", "What went on in this place?")
        await expect(dock(nuria)).to_contain_text("1 question to ask")


async def test_a_double_tap_does_not_press_what_its_first_half_unfolds(party, chromium):
    async with with_the_page(party) as gm:
        nuria = await seated(gm, chromium, "Nuria")
        await gm.type("rinv'")
        await tap(nuria, "Throw")
        await expect(nuria.get_by_role("button", name="Push", exact=True)).to_be_enabled()
        # With the page's timers stopped, the second tap is in time however slow the machine is.
        await nuria.clock.install(time=0)
        await nuria.clock.pause_at(60)
        await tap(nuria, "Push")
        scared = nuria.get_by_role("button", name="Scared", exact=True)
        await expect(scared).to_be_disabled()
        await scared.dispatch_event("click")
        await nuria.clock.resume()
        await tap(nuria, "Upset")
        await expect(dock(nuria)).to_contain_text("Pushed")
        assert gm.kid("Nuria").marked == (Condition.UPSET,)


async def test_a_double_tap_on_a_name_does_not_ask_for_the_seat(party, chromium):
    async with with_the_page(party) as gm:
        phone = await (await chromium.new_context(**SMALLEST_PHONE)).new_page()
        await phone.goto(gm.app.page.address_at())
        await expect(phone.get_by_role("button", name="Nuria", exact=True)).to_be_visible()
        await phone.clock.install(time=0)
        await phone.clock.pause_at(60)
        await tap(phone, "Nuria")
        await expect(phone.get_by_role("button", name="Take this seat")).to_be_disabled()


async def test_the_sections_can_be_read_while_a_tap_waits_for_its_answer(party, chromium):
    async with with_the_page(party) as gm:
        nuria = await seated(gm, chromium, "Nuria")
        await nuria.route("**/tap?*", lambda route: None)
        await gm.type("rinv'")
        await tap(nuria, "Throw")
        await nuria.get_by_role("link", name="Clues").tap()
        await expect(nuria.locator("body")).to_have_attribute("data-part", "clues")
        await expect(nuria.locator("#refusal")).to_be_hidden()


async def test_a_helper_has_the_roll_in_view_and_each_chooses_their_state(party, chromium):
    async with with_the_page(party) as gm:
        nuria, marta = [await seated(gm, chromium, name) for name in ("Nuria", "Marta")]
        await marta.get_by_role("link", name="Clues").tap()
        await gm.type("rsne!'")
        await tap(marta, "Help Nuria")
        await wait_for(gm, "J 1 request: Marta")
        await gm.type("J1")
        await expect(dock(nuria)).to_contain_text("help +1")
        await tap(nuria, "Throw", "Accept the failure", "Upset")
        await tap(marta, "Accept the failure", "Injured")
        await expect(dock(marta).locator(".dice")).to_be_in_viewport()
        await wait_for(gm, "Marta will mark Injured")
        await gm.type("⏎")
        assert gm.kid("Nuria").marked == (Condition.UPSET,)
        assert gm.kid("Marta").marked == (Condition.INJURED,)


async def test_a_group_rolls_on_its_phones_and_the_gm_throws_for_the_rest(party, chromium):
    async with with_the_page(party) as gm:
        nuria, marta = [await seated(gm, chromium, name) for name in ("Nuria", "Marta")]
        await gm.type("Rsne'⏎")
        await tap(marta, "Throw")
        await expect(dock(marta)).to_contain_text("0 successes")
        party.dice.sixes(2)
        await tap(nuria, "Throw", "Give a friend a success in a related roll…", "Marta")
        await expect(dock(marta)).to_contain_text("+1 as a gift")
        await gm.type("⏎")
        assert "Nuria and Marta succeed." in gm.message


async def test_rivals_each_pick_a_skill_and_type_their_real_sixes(party, chromium):
    async with with_the_page(party) as gm:
        nuria, marta = [await seated(gm, chromium, name) for name in ("Nuria", "Marta")]
        await gm.type("v3⏎/'")
        for page, skill, sixes in ((nuria, "Investigate", "1"), (marta, "Charm", "3")):
            await page.get_by_role("radio", name=sixes, exact=True).check()
            await throw_with(page, skill)
        await gm.type("⏎")
        assert "Marta wins" in gm.message


@pytest.mark.parametrize("extended", [False, True])
async def test_successes_add_up_and_a_state_buys_a_partial_win(further, chromium, extended):
    for kid in (further.inigo, further.pablo, further.sara):
        further.do(members.set_absent, kid, True)
    skills = (Skill.SNEAK, Skill.CHARM)
    further.do(conflicts.improvise, Challenge("Dam", skills, 3, shared=True, extended=extended))
    async with with_the_page(further) as gm:
        nuria, marta = [await seated(gm, chromium, name) for name in ("Nuria", "Marta")]
        await gm.type("⇥r'")
        for page, skill in ((nuria, "Sneak"), (marta, "Charm")):
            further.dice.sixes(1)
            await throw_with(page, skill)
        await tap(nuria, *(("Take a State", "Injured") if extended else ("Use Pride",)))
        await expect(dock(marta)).to_contain_text("3 of 3")
        await gm.type("⏎")
        assert ("in part, at a price" if extended else "succeed together") in gm.message


async def test_an_attack_comes_up_on_the_phone_and_luck_meets_it(further, chromium):
    async with with_the_page(further) as gm:
        nuria = await seated(gm, chromium, "Nuria")
        await gm.type("k1'")
        await tap(nuria, "Throw")
        await expect(dock(nuria)).to_contain_text("Costs 1 of 3 Luck.")
        further.dice.sixes(1)
        await tap(nuria, "Spend Luck")
        await expect(dock(nuria)).to_contain_text("1 success")
        await gm.type("⏎")
        assert gm.kid("Nuria").luck == 2


async def test_a_half_written_note_survives_play_and_a_reload_and_stays_text(party, chromium):
    async with with_the_page(party) as gm:
        nuria = await seated(gm, chromium, "Nuria")
        await tap(nuria, "Offer a note")
        await nuria.get_by_role("textbox").fill(MARKUP)
        await gm.type("d")
        await expect(nuria.locator("#sheet")).to_contain_text("Upset")
        await expect(nuria.get_by_role("textbox")).to_be_focused()
        await nuria.reload()
        await tap(nuria, "Offer a note", "Send to the GM")
        await expect(dock(nuria)).to_contain_text(MARKUP)
        await gm.type("J")
        assert MARKUP in await gm.screen()
        await gm.type("1")
        await expect(dock(nuria)).to_contain_text("The GM said yes")
        assert gm.saved.live[-1].events[-1].text == MARKUP


@pytest.mark.parametrize("ending", ["Cancel", "Send to the GM"])
async def test_unsent_words_stay_in_sight_when_their_field_changes(party, chromium, ending):
    async with with_the_page(party) as gm:
        page = await seated(gm, chromium, "Nuria")
        nuria, pal = gm.kid("Nuria"), gm.campaign.party[-1]
        edited = replace(nuria.sheet, drive="Theirs")
        for form, label, *change in [
            ("Change your sheet", "Drive", members.edit_sheet, nuria.id, edited),
            ("The other kids", pal.name, members.describe_friends, nuria.id, {pal.id: "Theirs"}),
            ("Our Hideout", "Name", health.describe_hideout, "Theirs", ""),
        ]:
            field = page.get_by_label(label, exact=True)
            reminder = page.locator(".earlier:visible span")
            await tap(page, form)
            await field.fill(MARKUP)
            gm.app.game.do(*change)
            await expect(field).to_have_value("Theirs")
            await field.fill("Ours")
            await page.reload()
            await tap(page, form)
            await expect(field).to_have_value("Ours")
            await expect(reminder).to_have_text(MARKUP)
            await tap(page, ending)
            if ending != "Cancel":
                await wait_for(gm, "1 request")
                await gm.type("J1")
            await tap(page, form)
            await expect(field).to_have_value("Theirs" if ending == "Cancel" else "Ours")
            await expect(reminder).to_have_count(0)
            await tap(page, "Cancel")


async def test_overtaken_words_outlast_a_refusal_and_another_field_but_not_cancel(party, chromium):
    async with with_the_page(party) as gm:
        page = await seated(gm, chromium, "Nuria")
        await tap(page, "Our Hideout")
        await page.get_by_label("Name", exact=True).fill("Mill")
        await tap(page, "Send to the GM")
        await wait_for(gm, "1 request")
        await gm.type("Jx⏎")
        await tap(page, "Our Hideout")
        await page.get_by_label("Description").fill("Damp")
        gm.app.game.do(health.describe_hideout, "Shed", "")
        await expect(page.locator(".earlier:visible span")).to_have_text("Mill")
        await tap(page, "Send to the GM")
        await wait_for(gm, "1 request")
        await gm.type("J1")
        await tap(page, "Our Hideout")
        await expect(page.locator(".earlier:visible span")).to_have_text(["Mill"])
        await tap(page, "Cancel")
        gm.app.game.do(health.describe_hideout, "", "")
        await tap(page, "Our Hideout")
        await expect(page.get_by_label("Description")).to_have_value("")
        await expect(page.get_by_label("Name", exact=True)).to_have_value("")


async def test_accepted_words_get_no_reminder_and_come_back_after_a_refusal(party, chromium):
    async with with_the_page(party) as gm:
        page = await seated(gm, chromium, "Nuria")
        items = page.get_by_label("Items")
        await tap(page, "Change your sheet")
        await items.fill("Rope")
        await tap(page, "Send to the GM")
        await wait_for(gm, "1 request")
        await gm.type("J1")
        await tap(page, "Change your sheet")
        await expect(items).to_have_value("Rope +1")
        await expect(page.locator(".earlier:visible")).to_have_count(0)
        await gm.type("u")
        await expect(items).to_have_count(0)
        await gm.type("Jx⏎")
        await tap(page, "Change your sheet")
        await expect(items).to_have_value("Rope")


async def test_a_seat_survives_a_restart_and_emptied_storage_but_not_its_removal(party, chromium):
    party.do(members.edit_sheet, party.nuria, sheet("Nuria", problem="Dad drinks"))
    async with with_the_page(party) as gm:
        nuria, path = await seated(gm, chromium, "Nuria"), gm.app.file.path
        await gm.type("d")
    async with running(path.parent, path, clock=party.clock) as gm:
        await wait_for(gm, "○ 0")
        while not gm.app.page.status.port:
            await gm.screen()
        # The port is another, so the page's storage is empty and only the cookie is left.
        await nuria.goto(gm.app.page.address_at())
        await tap(nuria, "Nuria")
        await expect(nuria.locator("#problem")).to_contain_text("Dad drinks")
        await gm.type("Js1")
        await expect(nuria.get_by_role("button", name="Take this seat")).to_be_visible()
        assert "Dad drinks" not in await nuria.content()
