"""The players' page in a real browser, following a campaign that the test plays."""

import http.client
import shutil
import threading
import time
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import urlsplit

from tests.support.terminal import PATIENCE
from tracker.storage.campaign_file import CampaignFile
from tracker.web.address import THIS_COMPUTER, address, key_of
from tracker.web.server import PageServer, listen

TV = {"viewport": {"width": 1920, "height": 1080}}
PHONE = {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True}
CHROMIUM = next(
    filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
)


@contextmanager
def chromium():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM)
        yield browser
        browser.close()


@contextmanager
def saved_as_played(party, title="Test"):
    """Save all that the party does from now on, and give the file's path."""
    path = party.save(Path("campaign.json").absolute(), title)
    with CampaignFile(path) as file:
        party.play_on(file)
        yield path


@contextmanager
def serving(path, clock, port=0):
    """Serve the page, and give its address."""
    server = PageServer(path, key := key_of(path), clock)
    with listen(port, lan=False) as listener:
        thread = threading.Thread(target=server.run, args=[listener])
        thread.start()
        try:
            yield address(THIS_COMPUTER, listener.getsockname()[1], key)
        finally:
            server.stop()
            thread.join()


def ask(address, method="GET", body=None, **headers):
    """The path goes exactly as it is written, and no redirection is followed."""
    where = urlsplit(address)
    connection = http.client.HTTPConnection(where.hostname, where.port, timeout=PATIENCE)
    try:
        connection.request(method, f"{where.path}?{where.query}", body, headers)
        answer = connection.getresponse()
        return SimpleNamespace(status=answer.status, headers=answer.headers, body=answer.read())
    finally:
        connection.close()


def until(holds):
    deadline = time.monotonic() + PATIENCE
    while not holds():
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return True
