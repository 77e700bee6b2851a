"""Measure how fast the players' page follows, and what open pages cost. Linux only.

python -m tests.benchmarks.page
"""

import shutil
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path
from statistics import median

from tests.benchmarks.following import LARGE, SMALL, changes, on_new_campaigns, ready_game, verdict
from tests.support.browser import PHONE, TV, chromium
from tests.support.timing import Timed
from tracker.storage.campaign_file import CampaignFile

PAGES, IDLE = 10, 20
NOTE_CHANGES = """new MutationObserver(() => { window.changedAt = Date.now() })
    .observe(document.querySelector("main"), { childList: true })"""


def _follow(path, browser):
    """Measure the seconds from each save to the page's change, and ten pages' share of a core."""
    with ExitStack() as stack:
        file = stack.enter_context(CampaignFile(path))
        game = ready_game(file)
        server = stack.enter_context(Timed("-m", "tracker", "serve", path, "--port", "0"))
        server.process.expect(rb"http://\S+/")
        address, context = (
            server.process.after.decode(),
            stack.enter_context(browser.new_context(**TV)),
        )
        (tv := context.new_page()).goto(address)
        tv.get_by_text("Ready").first.wait_for()
        tv.evaluate(NOTE_CHANGES)
        waits = []
        for note, stands in changes(game, longest_pause=0.2):
            saved, state = time.time(), "attached" if stands else "detached"
            tv.locator("#latest").get_by_text(note).wait_for(state=state)
            waits.append(tv.evaluate("window.changedAt") / 1000 - saved)
        for number in range(1, PAGES):
            phone = stack.enter_context(browser.new_context(**PHONE)).new_page()
            phone.goto(f"{address}#kid/{game.campaign.party[number % 5].id}")
        before = server.cpu_seconds()
        time.sleep(IDLE)
        return waits, (server.cpu_seconds() - before) / IDLE


def measure_page(small, large):
    """Print a table, given campaigns of 300 and 30,000 entries. It plays on copies of them."""
    print("| The players' page | A change | Slowest | ≤ 300 ms | Ten pages | < 5% |")
    print("|---|--:|--:|---|--:|---|")
    with chromium() as browser:
        for size, path in ((SMALL, small), (LARGE, large)):
            with tempfile.TemporaryDirectory() as scratch:
                waits, share = _follow(Path(shutil.copy(path, scratch)), browser)
            print(
                f"| {size:,} entries | {median(waits) * 1000:.0f} ms | {max(waits) * 1000:.0f} ms "
                f"| {verdict(max(waits) <= 0.3)} | {share:.1%} | {verdict(share < 0.05)} |"
            )


if __name__ == "__main__":
    on_new_campaigns(measure_page)
