"""A picture is a handout like any other, and a bad one harms nothing."""

import asyncio
import re
import subprocess
import sys
import threading
from pathlib import Path

import pytest
from PIL import Image, PngImagePlugin
from textual import events

from tests.support.terminal import GM, playing
from tracker.campaign.actions import handouts, mysteries, people, scenes
from tracker.cli import main
from tracker.errors import Refused
from tracker.reports.players.archive import Archive
from tracker.storage import picture_decoding, pictures
from tracker.storage.follower import CampaignFollower
from tracker.ui.players import app as text_screen
from tracker.ui.players.app import PlayersApp


def paint(name="SECRET lair.png", size=(40, 30)):
    about = PngImagePlugin.PngInfo()
    about.add_text("Comment", "SECRET")
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Image.linear_gradient("L").resize(size).convert("RGB").save(name, pnginfo=about)
    return Path(name).absolute()


def kept():
    return list(Path(pictures.FOLDER).glob("*.*"))


@pytest.mark.parametrize("written", ["![Map](art/SECRET%20lair.png)", "![[SECRET lair.png]]"])
async def test_one_in_the_notes_is_private_until_shown_and_then_is_in_the_web_recap(party, written):
    paint("notes/art/SECRET lair.png")
    Path("notes/lake.md").write_text(f"# Lake\n\n## Scenes\n\n### Pier\n\n{written}", "utf-8")
    async with playing(party) as gm:
        await gm.type("monotes/lake.md⏎⏎⎋⎋>1Ti1")
        path = gm.app.file.path
        assert gm.campaign.handout is None
        assert kept() == []
        await gm.type("1")
        (copy,) = kept()
        assert gm.campaign.handout.picture == copy.name
    assert b"SECRET" not in copy.name.encode() + copy.read_bytes()
    assert b"base64" not in path.read_bytes()
    assert main(["recap", str(path), "-o", "recap.html"]) == 0
    page = Path("recap.html").read_text("utf-8")
    assert 'href="data:image/png;base64,' in page
    assert "SECRET" not in page


async def test_one_dragged_onto_the_table_waits_for_a_key_of_its_own(party):
    async with playing(party) as gm:
        gm.app.post_message(events.Paste(f'"{paint()}"'))
        await gm.type("⏎⏎")
        assert gm.campaign.handout is None
        assert kept() == []
        await gm.type("eThe map⏎1")
        assert gm.campaign.handout.text == "The map"
        assert len(kept()) == 1


@pytest.mark.parametrize(
    ("spoil", "why"),
    [
        (Path.unlink, "map.png"),
        (lambda path: path.write_bytes(path.read_bytes()[:60]), "map.png.*damaged"),
        (lambda path: path.write_text("text"), "map.png.*damaged"),
        (lambda path: Image.new("1", (8000, 7000)).save(path), "map.png.*50 megapixels"),
        (lambda path: path.write_bytes(bytes(picture_decoding.MOST_BYTES + 1)), "map.png.*30 MB"),
    ],
)
def test_a_bad_one_is_named_and_nothing_is_kept(spoil, why):
    spoil(path := paint("map.png"))
    with pytest.raises(Refused, match=why):
        pictures.keep(Path("a.json"), path)
    assert kept() == []


def test_a_large_one_is_made_smaller_and_kept_once():
    names = {
        pictures.keep(Path("a.json"), paint(name, (4000, 2000))) for name in ("a.png", "b.png")
    }
    assert len(names) == 1
    assert picture_decoding.load(*kept()).size == (2000, 1000)


async def test_on_the_text_screen_a_key_opens_it_and_a_lost_one_is_named(
    party, monkeypatch, capsys
):
    path, opened = Path("a.json").absolute(), []
    monkeypatch.setattr(text_screen, "open_in_viewer", opened.append)
    party.do(handouts.show_picture, file := pictures.keep(path, paint()), "The map")
    party.save(path)

    async def players_screen():
        app = PlayersApp(CampaignFollower(path), clock=party.clock)
        async with app.run_test(size=(100, 30)) as pilot:
            await pilot.press("o")
            await app.inputs.join()
            return await GM(app, pilot).prose()

    assert "Press o to open it" in await players_screen()
    assert [each.name for each in opened] == [file]
    opened.pop().unlink()
    assert file in (await players_screen()).replace(" ", "")
    assert main(["recap", str(path), "-o", "recap.html"]) == 0
    assert opened == []
    assert file in capsys.readouterr().err
    assert "The map" in Path("recap.html").read_text("utf-8")


def test_the_libraries_for_pictures_names_and_the_page_load_only_when_used():
    script = """
import sys, tracker.ui.players.app
from tracker.ui.app import TrackerApp
TrackerApp.load_screens()
heavy = {"PIL", "faker", "jinja2", "segno", "starlette", "uvicorn"}
sys.exit(" ".join(heavy & set(sys.modules)) or 0)
"""
    assert subprocess.run([sys.executable, "-c", script], capture_output=True).stderr == b""


@pytest.mark.parametrize("alternative", ["SECRET lair.png", "SECRET-lair", "C:/art/SECRET.jpeg"])
async def test_a_file_s_name_is_never_its_caption(party, alternative):
    paint()
    party.do(scenes.start_scene, "Pier", f"![{alternative}](SECRET%20lair.png)")
    async with playing(party) as gm:
        await gm.type("Ti11")
        assert gm.campaign.handout.picture
        assert gm.campaign.handout.text == ""


async def test_play_goes_on_while_a_picture_is_made_ready(party, monkeypatch):
    go_on, keep = threading.Event(), pictures.keep
    monkeypatch.setattr(pictures, "keep", lambda *paths: go_on.wait() and keep(*paths))
    async with playing(party) as gm:
        for event in (events.Paste(str(paint())), events.Key("1", "1"), events.Key("d", "d")):
            gm.app.post_message(event)
        await gm.pilot.pause()
        await gm.app.inputs.join()
        meanwhile = gm.kid("Nuria").marked, gm.campaign.handout
        go_on.set()
        await gm.settle()
        assert meanwhile == (("upset",), None)
        assert gm.campaign.handout


async def test_a_missing_one_is_named_on_opening_and_by_check(party, capsys):
    party.do(handouts.show_picture, "0" * 24 + ".png", "The map")
    async with playing(party) as gm:
        assert "1 picture is missing: “The map” (Session 1" in gm.message
        path = gm.app.file.path
    assert main(["check", str(path)]) == 0
    said = capsys.readouterr().out
    assert "“The map”" in said
    assert "is sound" not in said


@pytest.fixture
def illustrated(party):
    """Prepare two scenes and a person, each with a picture."""
    mystery = party.do(mysteries.write_mystery, "Lake")
    for title, file in (("Pier", "map.png"), ("Lair", "map-gm.png")):
        party.do(scenes.prepare_scene, title, f"![]({paint(file).name})", mystery)
    portrait = f"![Olga Berg]({paint('olga.png', (30, 40)).name})"
    party.do(people.write_person, name="Olga", notes=portrait, mysteries=(mystery,))
    party.do(scenes.open_scene, next(iter(party.campaign.scenes)))
    return party


async def test_the_list_keeps_its_order_whatever_scene_is_open(illustrated):
    async with playing(illustrated) as gm:
        for keys in ("Ti", "⎋>1Ti"):
            await gm.type(keys)
            listed = re.findall(r"(\d) +(?:Olga Berg +)?(\S+)\.png", await gm.screen())
            assert listed == [("1", "map"), ("2", "map-gm"), ("3", "olga")]


async def test_a_scenes_picture_is_offered_with_it_and_seen_in_blocks_first(illustrated):
    async with playing(illustrated) as gm:
        await gm.type("Glair⏎2")
        await asyncio.gather(*(it.wait() for it in gm.app.workers if it.group == "thumbnail"))
        assert gm.campaign.scene.title == "Lair"
        assert gm.campaign.handout is None
        assert "▄▄▄▄" in await gm.screen()
        await gm.type("1")
        assert gm.campaign.handout.picture


async def test_a_persons_picture_stays_theirs_and_can_be_shown_again(illustrated):
    async with playing(illustrated) as gm:
        await gm.type("Molga⏎31")
        shown = gm.campaign.handout
        olga = Archive(gm.app.game.players).people[0]
        assert olga.name == "Olga"
        assert olga.picture == shown.picture
        assert shown.text == ""
        await gm.type("TxTi.⏎1")
        assert gm.campaign.handout == shown
        assert len(kept()) == 1


async def test_undo_stops_a_picture_that_is_being_made_ready_and_undoes_nothing(party, monkeypatch):
    go_on, keep = threading.Event(), pictures.keep
    monkeypatch.setattr(pictures, "keep", lambda *paths: go_on.wait() and keep(*paths))
    async with playing(party) as gm:
        before = gm.campaign
        for event in (events.Paste(str(paint())), events.Key("1", "1"), events.Key("u", "u")):
            gm.app.post_message(event)
        await gm.pilot.pause()
        await gm.app.inputs.join()
        go_on.set()
        assert "is not shown" in await gm.screen()
        assert gm.campaign == before
