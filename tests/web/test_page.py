"""The page in Chromium, as a TV and as a phone."""

from pathlib import Path
from urllib.parse import urlsplit

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.support.browser import CHROMIUM, PHONE, TV, saved_as_played, serving
from tests.support.crowd import crowd
from tests.support.party import sheet
from tracker.campaign.actions import (
    clues,
    handouts,
    history,
    party as members,
    people,
    scenes,
    sessions,
)
from tracker.cli import main
from tracker.rules import Condition, Skill
from tracker.rules.outcomes import RollKind
from tracker.storage import pictures
from tracker.web.address import renew_key
from tracker.web.parts import PARTS

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="needs Chromium or Chrome on the PATH")
expect.set_options(timeout=20_000)

MARKUP = "<img src=x onerror=alert(1)><b>&amp;{{ 7 * 7 }}"


@pytest.fixture
def phone(browser, address):
    page = browser.new_page(**PHONE)
    page.goto(address)
    return page


def show_a_picture(party, path, size=(800, 450)):
    Image.new("RGB", size, "teal").save("map.png")
    party.do(handouts.show_picture, pictures.keep(path, Path("map.png")), "The map")


def test_the_tv_follows_play_and_what_is_undone_leaves_it(party, tv):
    expect(tv.locator("#stage")).to_contain_text("about to begin")
    party.do(scenes.start_scene, "The lake")
    party.do(clues.improvise_clue, "A wire")
    party.mark(party.sara, Condition.SCARED)
    expect(tv.locator("#party li").last).to_contain_text("Scared")
    expect(tv.locator("#newest")).to_contain_text("A wire")
    party.do(history.undo)
    party.do(history.undo)
    expect(tv.locator("#newest")).to_have_count(0)
    assert "A wire" not in tv.content()


def test_a_picture_fills_the_tv_and_dice_fall_beside_it(party, path, tv):
    show_a_picture(party, path)
    picture = tv.get_by_alt_text("The map")
    expect(picture).to_have_js_property("naturalWidth", 800)
    assert picture.bounding_box()["height"] > 0.8 * TV["viewport"]["height"]
    picture.evaluate("(it) => { it.isTheSameElement = true }")
    party.roll(party.nuria, Skill.INVESTIGATE, sixes=2)
    expect(tv.get_by_role("img", name="7 dice: 2 sixes")).to_be_visible()
    box, roll = picture.bounding_box(), tv.locator("#roll").bounding_box()
    assert box["x"] + box["width"] <= roll["x"]
    assert picture.evaluate("(it) => it.isTheSameElement")


def test_real_dice_show_the_sixes_and_no_invented_face(party, tv):
    party.together(RollKind.GROUP, {party.nuria: 1})
    expect(tv.locator(".dice i")).to_have_class(["d6", "d0", "d0"])


def test_a_player_picks_their_kid_once_and_gets_their_sheet_and_choices(party, phone):
    phone.get_by_role("button", name="Nuria").tap()
    investigate = phone.get_by_role("row", name="Investigate").get_by_role("cell")
    expect(investigate).to_have_text("7d")
    phone.goto(phone.url.partition("#")[0])
    party.mark(party.nuria, Condition.UPSET)
    expect(investigate).to_have_text("6d")
    party.settle(party.roll(party.marta, sixes=1))
    party.roll(party.nuria, Skill.INVESTIGATE, sixes=2)
    expect(phone.locator("#roll h3")).to_have_text(["2 questions to ask", "1 extra to spend"])


def test_a_phone_can_reread_everything_by_keyboard_in_either_language(party, path, phone):
    party.do(clues.improvise_clue, "A wire")
    party.do(people.meet_by_name, "Mr Oak", "The caretaker")
    party.do(sessions.note, "A debt", kept_open=True)
    show_a_picture(party, path)
    party.do(sessions.start_session)
    wanted = {"Clues": "A debt", "People": "The caretaker", "Pictures": "The map"}
    for tab, words in (wanted | {"Story so far": "Session 2", "Session 1": "A wire"}).items():
        phone.get_by_role("link", name=tab).press("Enter")
        expect(phone.locator("main")).to_contain_text(words)
    phone.get_by_role("button", name="Español").press("Enter")
    expect(phone.locator("main")).to_contain_text("Pista: A wire")
    phone.goto(phone.url.partition("?")[0])
    expect(phone.locator("html")).to_have_attribute("lang", "es")


def test_a_screen_reader_hears_what_happens(party, phone):
    expect(phone.get_by_role("heading", name="Who do you play?")).to_be_visible()
    party.mark(party.sara, Condition.SCARED)
    expect(phone.locator("[aria-live]")).to_have_text("Sara is Scared.")


def test_the_theme_follows_the_phone_until_it_is_chosen(phone):
    body, light, dark = phone.locator("body"), "rgb(250, 245, 234)", "rgb(17, 23, 31)"
    expect(body).to_have_css("background-color", light)
    phone.emulate_media(color_scheme="dark")
    expect(body).to_have_css("background-color", dark)
    phone.get_by_role("button", name="Light or dark").tap()
    expect(body).to_have_css("background-color", light)


def test_it_says_when_it_has_lost_the_tracker_and_catches_up_by_itself(party, path, browser):
    phone = browser.new_page(**PHONE)
    with serving(path, party.clock) as address:
        phone.goto(f"{address}#clues")
        expect(phone.locator("main")).to_contain_text("No clue")
    expect(phone.get_by_role("alert")).to_contain_text("out of reach", use_inner_text=True)
    party.do(clues.improvise_clue, "A wire")
    with serving(path, party.clock, urlsplit(address).port):
        expect(phone.locator("main")).to_contain_text("A wire")
        expect(phone.locator("#lost")).to_be_hidden()
    renew_key(path)
    with serving(path, party.clock, urlsplit(address).port):
        expect(phone.locator("#renewed")).to_be_visible()
        assert "A wire" not in phone.content()


def test_a_tv_says_so_too_under_the_recap_that_opens_an_evening(party, path, browser):
    party.do(sessions.note, "Last week")
    party.do(sessions.end_session)
    party.do(sessions.start_session)
    tv = browser.new_page(**TV)
    with serving(path, party.clock) as address:
        tv.goto(address)
        expect(tv.locator("#stage.recap")).to_contain_text("Last week")
    expect(tv.locator("#lost")).to_be_visible()


def test_users_text_stays_text_and_nothing_comes_from_elsewhere(party, browser, address):
    party.do(members.edit_sheet, party.nuria, sheet(MARKUP, drive=MARKUP))
    party.do(sessions.note, MARKUP, kept_open=True)
    phone, asked = browser.new_page(**PHONE), []
    phone.on("request", lambda request: asked.append(request.url))
    for part in ("table", f"kid/{party.nuria}", "clues", "story"):
        phone.goto(f"{address}#{part}")
        expect(phone.locator("body")).to_have_attribute("data-part", part.partition("/")[0])
        expect(phone.locator("main")).to_contain_text(MARKUP)
        assert phone.locator("main img").count() == 0
    assert all(each.startswith(address) for each in asked)


@pytest.mark.parametrize("language", ["en", "es"])
def test_six_long_names_fit_a_small_phone_and_a_tv(browser, language):
    party = crowd()
    party.together(RollKind.GROUP, {kid: 1 for kid in party.ids if not party.kid(kid).broken})
    with saved_as_played(party) as path, serving(path, party.clock) as address:
        phone, tv = browser.new_page(**PHONE), browser.new_page(**TV)
        for part in PARTS:
            phone.goto(f"{address}?lang={language}#{part}/{party.nuria}")
            expect(phone.locator("body")).to_have_attribute("data-part", part)
            assert phone.evaluate("document.documentElement.scrollWidth") == 360, part
        tv.goto(f"{address}?lang={language}")
        expect(tv.locator(".attempt").last).to_be_in_viewport(ratio=1)
        expect(tv.locator("#party")).to_be_in_viewport(ratio=1)


def test_the_book_needs_no_server_and_no_script(party, path, browser):
    party.do(clues.improvise_clue, "A wire")
    show_a_picture(party, path)
    assert main(["book", str(path), "-o", "book.html"]) == 0
    page = browser.new_page(**PHONE, java_script_enabled=False)
    page.goto(Path("book.html").absolute().as_uri())
    expect(page.locator("#clues")).to_contain_text("A wire")
    expect(page.locator("#sheets")).to_contain_text("Bike +2")
    assert (
        page.locator("#pictures").get_by_role("img", name="The map").bounding_box()["width"] > 300
    )


def test_a_clue_is_seen_beside_a_picture_and_marked_on_a_phone(party, path, tv, phone):
    show_a_picture(party, path)
    phone.get_by_role("button", name="Nuria").tap()
    expect(phone.locator("#sheet")).to_be_visible()
    party.do(clues.improvise_clue, "A wire")
    expect(tv.locator("#newest")).to_contain_text("A wire")
    phone.locator("nav .new", has_text="Clues").tap()
    party.roll(party.nuria)
    phone.get_by_role("link", name="Your roll").tap()
    expect(phone.locator("#roll")).to_contain_text("Push: Costs a State.")


def test_a_picture_whose_download_failed_is_asked_for_again(party, path, tv):
    tv.route("**/picture/*", lambda route: route.abort(), times=1)
    show_a_picture(party, path)
    expect(tv.get_by_alt_text("The map")).to_have_js_property("naturalWidth", 800)


def test_every_passage_can_be_read_again_and_clues_come_as_they_were_found(party, phone, address):
    first, second = (party.do(clues.prepare_clue, it) for it in ("A wire", "A boot"))
    party.do(handouts.show_passage, passage := "A long letter. " * 40)
    for clue in (second, first):
        party.do(clues.find_clue, clue)
    phone.goto(f"{address}#clues")
    expect(phone.locator(".slips li")).to_have_text(["A wire", "A boot", passage])


@pytest.mark.parametrize(
    ("tab", "act"),
    [
        ("Clues", lambda party, path: party.do(clues.improvise_clue, "A wire")),
        ("Clues", lambda party, path: party.do(sessions.note, "A debt", kept_open=True)),
        ("Clues", lambda party, path: party.do(handouts.show_passage, "A letter")),
        ("People", lambda party, path: party.do(people.meet_by_name, "Mr Oak")),
        ("Pictures", show_a_picture),
        ("Story so far", lambda party, path: party.do(sessions.end_session)),
    ],
)
def test_a_dot_stays_through_a_reload_until_its_thing_is_seen(party, path, phone, tab, act):
    party.do(sessions.note, "It rains")
    expect(phone.locator("#whose")).to_be_visible()
    act(party, path)
    expect(phone.locator("nav .new")).to_have_text([tab])
    phone.reload()
    phone.locator("nav .new").tap()
    expect(phone.locator("nav .new")).to_have_count(0)


def test_the_reading_place_survives_a_reload_and_pictures_wait_to_be_seen(party, path, phone):
    for width in range(300, 340):
        show_a_picture(party, path, (width, 200))
    asked = []
    phone.on("request", lambda request: asked.append(request.url))
    phone.get_by_role("link", name="Pictures").tap()
    expect(phone.locator("figure")).to_have_count(40)
    expect(phone.locator("figure img").first).to_have_js_property("naturalWidth", 339)
    assert 0 < sum("/small/" in it for it in asked) < 15
    phone.evaluate("new Promise((done) => { addEventListener('scroll', done); scrollTo(0, 900) })")
    phone.reload()
    phone.wait_for_function("() => Math.round(scrollY) === 900")
    for width in (400, 401):
        show_a_picture(party, path, (width, 200))
    phone.wait_for_function("() => scrollY > 1000")


def test_a_phone_on_its_side_is_still_a_phone(browser, address):
    phone = browser.new_page(**PHONE | {"viewport": {"width": 932, "height": 430}})
    phone.goto(f"{address}#table")
    expect(phone.locator("#stage")).to_have_css("font-size", "16px")
    expect(phone.locator("body > nav")).to_have_css("opacity", "1")


def test_a_renewed_address_says_to_ask_the_gm_and_the_new_one_keeps_the_choices(
    party, path, browser
):
    phone = browser.new_page(**PHONE)
    with serving(path, party.clock) as old:
        phone.goto(old)
        phone.get_by_role("button", name="Nuria").tap()
        phone.get_by_role("button", name="Light or dark").tap()
        phone.get_by_role("button", name="Español").tap()
        expect(phone.locator("#sheet")).to_contain_text("Sigilo")
    renew_key(path)
    with serving(path, party.clock, urlsplit(old).port) as new:
        assert phone.goto(old).status == 404
        assert "Ask the GM" in phone.content()
        assert "Test" not in phone.content()
        phone.goto(new)
        expect(phone.locator("#sheet")).to_contain_text("Sigilo")
        expect(phone.locator("html")).to_have_attribute("data-theme", "dark")


def test_the_printed_book_has_each_picture_once_and_within_a_page(party, path, browser):
    show_a_picture(party, path, (1500, 2000))
    assert main(["book", str(path), "-o", "book.html"]) == 0
    page = browser.new_page(viewport={"width": 700, "height": 950})
    page.emulate_media(media="print")
    page.goto(Path("book.html").absolute().as_uri())
    (figure,) = page.locator("figure:has(.picture:visible)").all()
    assert page.locator(".picture:visible").count() == 1
    assert figure.bounding_box()["height"] < 950 / 2
    expect(figure).to_have_text("The map")
