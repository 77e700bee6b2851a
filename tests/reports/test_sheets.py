"""The sheets that the players print."""

import re
from pathlib import Path

from tests.support.party import sheet
from tests.support.terminal import playing
from tracker.campaign.actions.party import edit_sheet
from tracker.cli import main


def pages(html):
    return [" ".join(re.sub("<[^>]+>", " ", it).split()) for it in html.split("<article")[1:]]


def test_each_kid_has_a_page_with_their_dice_and_none_of_the_gm_s_words(party):
    secrets = {"problem": "SECRET", "notes": "SECRET"}
    party.do(edit_sheet, party.sara, sheet("<b>Sara", "12", "4233", "2" + "0" * 11, **secrets))
    path = party.save(Path("a.json").absolute())
    assert main(["--lang", "es", "party", str(path), "-o", "sheets.html"]) == 0
    html = Path("sheets.html").read_text("utf-8")
    *others, sara = pages(html)
    assert (len(others), "SECRET" in html, "<b>Sara" in html) == (4, False, False)
    for wanted in (
        "&lt;b&gt;Sara",
        "Sigilo 2 6",
        "Asustado",
        "Abatido",
        "¿Qué pasó en este lugar?",
    ):
        assert wanted in sara


async def test_a_key_on_the_party_screen_writes_them(party):
    async with playing(party) as gm:
        await gm.type("ps⏎")
    (written,) = Path().glob("*.html")
    assert len(pages(written.read_text("utf-8"))) == 5
