"""The GM's tracker starts the page, knows who is looking, and takes it along when it ends."""

import re
import signal
import socket
from http.client import IncompleteRead
from pathlib import Path

import pytest
import zxingcpp
from PIL import Image

from tests.support.browser import ask, until
from tests.support.pty import tracker
from tests.support.systems import needs_unix
from tests.support.terminal import playing, running, wait_for
from tracker.campaign.actions import handouts
from tracker.rules import Condition
from tracker.ui.game import page_dialog, served_page
from tracker.ui.kit.pixels import qr_code
from tracker.web import address as addresses


def is_listening(address):
    try:
        return bool(ask(address))
    except IncompleteRead:  # It died while it answered, so the next question tells.
        return True
    except OSError:
        return False


async def test_one_key_opens_it_and_the_table_says_who_is_looking(party, monkeypatch):
    opened = []
    monkeypatch.setattr(page_dialog, "open_in_browser", lambda it: opened.append(it) or True)
    party.do(handouts.show_passage, "Mist")
    async with playing(party) as gm:
        await wait_for(gm, "Handout: Mist (W opens their page)")
        await gm.type("W")
        await wait_for(gm, "Nobody is looking")
        await gm.type("⎋")
        await wait_for(gm, "(nobody is looking)")
        address = gm.app.page.address_at()
        for viewer in "ab":
            ask(f"{address}part/table?viewer={viewer}")
        assert "◉ 2" in await wait_for(gm, "(2 pages open)")
        await wait_for(gm, "(nobody is looking)")
    assert opened == [address]
    assert not is_listening(address)


async def test_with_no_browser_it_gives_the_address(party):
    async with playing(party) as gm:
        await gm.type("W")
        await wait_for(gm, "No browser could be opened here")
        assert gm.app.page.address_at() in gm.message


async def test_one_more_key_offers_it_to_phones_with_a_code_that_fits(party, monkeypatch):
    monkeypatch.setattr(addresses, "network_hosts", lambda: ["192.168.100.200"])
    async with playing(party) as gm:
        await gm.type("Wp")
        screen = await wait_for(gm, "192.168.100.200:")
        assert (await gm.screen()).count("\n") < 25
        assert "▄▄▄▄▄" in screen
        assert "firewall" in screen


async def test_a_stray_word_does_not_offer_it_to_the_network(party):
    async with playing(party) as gm:
        await gm.type("Whip")
        assert gm.app.page.hosts == []


async def test_a_renewed_address_ends_the_old_one_on_the_same_port(party):
    async with playing(party) as gm:
        await gm.type("W")
        await wait_for(gm, "Nobody is looking")
        old = gm.app.page.address_at()
        await gm.type("n1")
        await wait_for(gm, "Nobody is looking")
        assert ask(old).status == 404
        assert ask(gm.app.page.address_at()).status == 200


async def test_a_port_in_use_is_said_and_another_is_taken(party, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as other:
        for module in (served_page, page_dialog):
            monkeypatch.setattr(module, "USUAL_PORT", other.getsockname()[1])
        async with playing(party) as gm:
            await gm.type("W")
            await wait_for(gm, "is in use or reserved")
            assert ask(gm.app.page.address_at()).status == 200


@pytest.mark.parametrize(("now_on", "hosts"), [("10.0.0.7", ["10.0.0.7"]), ("10.9.9.9", [])])
async def test_it_comes_back_after_a_restart_and_to_phones_on_the_same_network(
    party, monkeypatch, now_on, hosts
):
    party.mark(party.nuria, Condition.UPSET)
    monkeypatch.setattr(addresses, "network_hosts", lambda: ["10.0.0.7"])
    async with running(
        Path(), path := party.save(Path("a.json").absolute()), clock=party.clock
    ) as gm:
        await gm.type("Wp")
        await wait_for(gm, "10.0.0.7:")
    monkeypatch.setattr(addresses, "network_hosts", lambda: [now_on])
    async with running(Path(), path, clock=party.clock) as gm:
        assert gm.message == "The players’ page is back."
        assert gm.app.page.hosts == hosts
        await gm.type("Wx")
    async with running(Path(), path, clock=party.clock) as gm:
        assert gm.app.page is None


async def test_on_another_evening_the_table_only_reminds_the_gm(party):
    async with running(
        Path(), path := party.save(Path("a.json").absolute()), clock=party.clock
    ) as gm:
        await gm.type("W")
        await wait_for(gm, "Nobody is looking")
    async with running(Path(), path, clock=party.clock) as gm:
        assert gm.message == "The players’ page is off. W starts it."
        assert gm.app.page is None


@pytest.mark.parametrize("gap", [0, 0.17])
@pytest.mark.parametrize("host", ["10.0.0.7", "192.168.100.200"])
def test_the_code_scans_even_with_gaps_between_the_lines(host, gap):
    lines = qr_code(address := f"http://{host}:8686/abcdefgh/")
    width, height, pitch = 10, 20, round(20 * (1 + gap))
    screen = Image.new("RGB", (width * (lines[0].cell_length + 8), pitch * (len(lines) + 4)))
    for row, line in enumerate(lines, 2):
        for span in line.spans:
            ink, paper = span.style.split(" on ")
            left, top = width * (span.start + 4), pitch * row
            screen.paste(paper, (left, top, left + width, top + pitch))
            if line.plain[span.start] == "▄":
                screen.paste(ink, (left, top + pitch - height // 2, left + width, top + pitch))
    assert {each for line in lines for each in line.plain} == {" ", "▄"}
    assert [it.text for it in zxingcpp.read_barcodes(screen)] == [address]


@needs_unix("a pseudo-terminal")
def test_it_ends_with_a_tracker_that_is_killed(party, tmp_path):
    with tracker("open", party.save(tmp_path / "a.json")) as gm:
        gm.send("W")
        gm.wait_for("Nobody is looking")
        address = f"http://{re.search(r'127.0.0.1:[0-9]+/[a-z0-9]+', gm.text)[0]}/"
        assert ask(address).status == 200
        gm.process.kill(signal.SIGKILL)
        assert until(lambda: not is_listening(address))
