"""Measure how soon a tap shows, and what five seated phones cost the GM's keys. Linux only.

python -m tests.benchmarks.phones
"""

import os
import random
import shutil
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path
from statistics import median

from tests.benchmarks.following import verdict
from tests.benchmarks.make_campaign import make_campaign
from tests.support.browser import PHONE, TV, chromium
from tests.support.home import environment_at
from tests.support.timing import Timed
from tracker.campaign.corrections import roll_edits
from tracker.campaign.game import Game
from tracker.storage.campaign_file import CampaignFile

ENTRIES, TAPS, KEYS = 3000, 20, 31
NOTE_TIMES = """addEventListener("click", () => { window.tappedAt = Date.now() }, true);
    new MutationObserver(() => {
        const hasDice = Boolean(document.querySelector(".dice"));
        window.shownAt = hasDice ? window.shownAt || Date.now() : 0;
    }).observe(document.querySelector("main"), { childList: true, subtree: true })"""


def _table(stack, path):
    with CampaignFile(Path(path)) as file:
        game = Game(file.journal, file.append)
        for roll in game.campaign.rolls:
            game.do(roll_edits.strike_roll, roll)
    terminal = stack.enter_context(Timed("-m", "tracker", "open", path, "--lang", "en"))
    terminal.painted(b"Nuria")
    terminal.answer("1lRested\r")
    return terminal


def _seat(stack, browser, gm, address, place):
    page = stack.enter_context(browser.new_context(**PHONE, reduced_motion="reduce")).new_page()
    page.goto(address)
    page.locator("#whose button").nth(place).tap()
    page.get_by_role("button", name="Take this seat").tap()
    page.locator(".request.waiting").wait_for()
    gm.answer("J1", b"is seated")
    return page


def _taps(gm, phone, tv):
    """Measure the seconds from each tap on Throw to the dice, on that phone and on the TV."""
    for page in (phone, tv):
        page.evaluate(NOTE_TIMES)
    for _tap in range(TAPS):
        gm.answer("1rsne'", b"Waiting for")
        (throw := phone.get_by_role("button", name="Throw")).wait_for()
        time.sleep(random.random())
        throw.tap()
        gm.painted(b"Settle")
        for page in (phone, tv):
            page.locator(".dice").first.wait_for()
        tapped = phone.evaluate("window.tappedAt")
        yield [(page.evaluate("window.shownAt") - tapped) / 1000 for page in (phone, tv)]
        gm.answer("\x1b", b"parked")
        gm.answer("uu")
        for page in (phone, tv):
            page.locator(".dice").first.wait_for(state="detached")


def measure_phones(usual):
    """Print a table, given a campaign of 3,000 entries. It plays on copies of it."""
    with ExitStack() as stack:
        scratch = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        gm, alone = (_table(stack, shutil.copy(usual, scratch / f"{it}.json")) for it in "ab")
        gm.send("W")
        gm.process.expect(rb"127\.0\.0\.1:\d+/\w{8}")
        address = f"http://{gm.process.after.decode()}/"
        gm.answer("\x1b")
        browser = stack.enter_context(chromium())
        phones = [_seat(stack, browser, gm, address, place) for place in range(5)]
        (tv := browser.new_page(**TV, reduced_motion="reduce")).goto(address)
        on_the_phone, on_the_tv = zip(*_taps(gm, phones[0], tv), strict=True)
        marks = {gm: [], alone: []}
        for _key in range(KEYS):
            for terminal, times in marks.items():
                times.append(terminal.answer("d", "■".encode()))
                terminal.answer("u", b"Undone")
    print("| Five phones, 3,000 entries | Median | Slowest | Target |\n|---|--:|--:|---|")
    for name, waits in (("A tap, on its phone", on_the_phone), ("A tap, on the TV", on_the_tv)):
        figures = f"{median(waits) * 1000:.0f} ms | {max(waits) * 1000:.0f} ms"
        print(f"| {name} | {figures} | ≤ 250 ms, {verdict(max(waits) <= 0.25)} |")
    seated, usual_key = (median(times) * 1000 for times in marks.values())
    against = f"≤ 1.1× of {usual_key:.1f} ms with no page, {verdict(seated <= 1.1 * usual_key)}"
    print(f"| Mark a State | {seated:.1f} ms | | {against} |")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(environment_at(home))
        measure_phones(make_campaign(ENTRIES, Path(home, "usual.json")))
