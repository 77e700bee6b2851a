"""What the server lets through to the GM's tracker, and what it answers."""

import asyncio
import re
import signal

import pytest

from tests.support.browser import ask, until
from tests.support.phones import AppPhone, Phone, with_the_page
from tests.support.pty import tracker
from tests.support.systems import needs_unix
from tracker.seats.desk import Desk
from tracker.storage import database
from tracker.web import taps


async def post(gm, phone, body, language="en", **headers):
    address = f"{gm.app.page.address_at()}tap?lang={language}"
    headers = {"X-Secret": phone.secret} | headers
    return await asyncio.to_thread(ask, address, "POST", body, **headers)


def note(phone, text="Hello"):
    return f"type=note&kid={phone.kid}&turn={phone.view.turn}&text={text}"


async def test_only_the_page_itself_with_its_secret_can_tap(party):
    async with with_the_page(party) as gm:
        nuria = AppPhone(gm, party.nuria).sit()
        forged = (
            {"Origin": "http://127.0.0.1:1"},
            {"Origin": "null"},
            {"X-Secret": "", "Cookie": f"secret={nuria.secret}"},
        )
        for headers in forged:
            assert (await post(gm, nuria, note(nuria), **headers)).status == 403
        assert gm.app.page.desk.seating.waiting == []
        answer = await post(gm, nuria, note(nuria))
        assert answer.status == 204
        assert f"Path=/{gm.app.page.address_at().split('/')[3]}/" in answer.headers["Set-Cookie"]


async def test_what_is_malformed_too_long_or_too_quick_is_refused_in_words(party):
    async with with_the_page(party) as gm:
        nuria = AppPhone(gm, party.nuria).sit()
        bodies = ("", b"\xff", "type=settle", note(nuria, "x" * 1001), f"{note(nuria)}&turn=1e99")
        for body in (*bodies, note(nuria) + "&a=" + "x" * taps.MOST_BYTES):
            answer = await post(gm, nuria, body, "es")
            assert answer.status == 400
            assert answer.body[:12] == b"Es demasiado"
        answers = await asyncio.gather(*(post(gm, nuria, "") for _n in range(2 * taps.MOST_TAPS)))
        assert 429 in {it.status for it in answers}
        assert gm.app.page.desk.seating.waiting == []


@needs_unix("a pseudo-terminal")
def test_a_throw_that_a_phone_was_told_is_done_survives_a_kill(party, tmp_path):
    path = party.save(tmp_path / "a.json")
    phone = Phone(party.game, Desk(party.game, path, pytest.fail), party.nuria).sit()
    with tracker("open", path) as gm:
        gm.send("W")
        gm.wait_for("Nobody is looking")
        address = f"http://{re.search(r'127.0.0.1:[0-9]+/[a-z0-9]+', gm.text)[0]}/"
        gm.send("\rrsne'")
        gm.wait_for("Waiting for Nuria")
        header = {"X-Secret": phone.secret}
        until(lambda: b'name="saw"' in ask(f"{address}part/kid", **header).body)
        (throw,) = (
            it for it in phone.forms([ask(f"{address}part/kid", **header).body]) if "saw=" in it
        )
        assert ask(f"{address}tap", "POST", throw, **header).status == 204
        gm.process.kill(signal.SIGKILL)
    assert database.read(path)[1].live[-1].by == party.nuria
