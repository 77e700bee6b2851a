"""The sheets that the players print."""

import re
from pathlib import Path

import pytest

from tests.support.browser import CHROMIUM, chromium
from tests.support.party import sheet
from tests.support.terminal import playing
from tracker.campaign.actions import health
from tracker.campaign.actions.party import edit_sheet
from tracker.cli import main
from tracker.locale import Language, speaking
from tracker.locale.terms import term
from tracker.rules import Condition, Skill


def pages(html):
    return [" ".join(re.sub("<[^>]+>", " ", it).split()) for it in html.split("<article")[1:]]


def saved(party, language="en"):
    path = party.save(Path("a.json").absolute())
    assert main(["--lang", language, "party", str(path), "-o", "sheets.html"]) == 0
    return Path("sheets.html").absolute()


def test_each_kid_has_a_page_with_their_dice_and_problem_and_none_of_the_gm_s_notes(party, capsys):
    words = {"problem": "Debts (GM: SECRET)", "notes": "SECRET"}
    party.do(edit_sheet, party.sara, sheet("<b>Sara", "12", "4233", "2" + "0" * 11, **words))
    html = saved(party, "es").read_text("utf-8")
    *others, sara = pages(html)
    assert len(others) == 4
    assert "SECRET" not in html
    assert "<b>Sara" not in html
    wanted = "&lt;b&gt;Sara", "Sigilo 2 6", "Abatido", "Problema Debts", "¿Qué pasó en este lugar?"
    assert [each for each in wanted if each not in sara] == []
    assert "Debts" not in "".join(others)
    assert "solo la suya" in capsys.readouterr().err


def test_with_the_further_rules_it_has_luck_pride_experience_and_the_hideout(further):
    further.do(health.describe_hideout, "The loft", "")
    further.do(
        edit_sheet, further.nuria, sheet("Nuria", "12", relationships="Bo: a pal; Cy: a foe")
    )
    html = saved(further).read_text("utf-8")
    wanted = "Luck", "Pride used", "Experience", "Iconic item +2", "Hideout The loft"
    assert [each for each in wanted if each not in pages(html)[0]] == []
    assert "Luck</b> <i></i><i></i><i></i></span>" in html
    assert '>Bo: a pal</dd><dd class="words">Cy: a foe<' in html


@pytest.mark.skipif(not CHROMIUM, reason="needs Chromium or Chrome on the PATH")
@pytest.mark.parametrize("language", ["en", "es"])
def test_each_kid_fits_one_page_of_either_paper_with_up_to_fifty_lines_of_their_own(
    further, language
):
    for kid, friends in zip(further.ids, (0, 6, 20, 30, 42), strict=True):
        relationships = "; ".join(
            ["Bo: we walk home together, and quarrel all of the way"] * friends
        )
        words = dict.fromkeys(("drive", "problem", "pride"), "A long sentence, that goes on. " * 3)
        name = further.kid(kid).name
        further.do(edit_sheet, kid, sheet(name, "10", relationships=relationships, **words))
    with chromium() as browser:
        page = browser.new_page()
        page.goto(saved(further, language).as_uri())
        for paper in ("A4", "Letter"):
            assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 5, paper
        for page_of_a_kid in page.locator(".sheet").all():
            printed = page_of_a_kid.locator(".winnings b").all_inner_texts()
            named = "".join(page_of_a_kid.locator(".winnings + p").all_inner_texts())
            with speaking(Language(language)):
                assert [
                    it for it in map(term, Skill) if it not in printed and it not in named
                ] == []


def test_the_states_that_are_marked_are_ticked(party):
    party.mark(party.nuria, Condition.SCARED)
    assert re.findall(r'class="ticked"></i>(\w+)', saved(party).read_text("utf-8")) == ["Scared"]


async def test_a_key_on_the_party_screen_writes_them(party):
    party.do(edit_sheet, party.sara, sheet("Sara", problem="Debts"))
    async with playing(party) as gm:
        await gm.type("ps⏎")
        assert "give each player only their own" in gm.message
    (written,) = Path().glob("*.html")
    assert len(pages(written.read_text("utf-8"))) == 5
