"""Phones for the tests: ones that tap the desk directly, and ones in Chromium."""

import secrets
from contextlib import asynccontextmanager
from urllib.parse import urlencode

from bs4 import BeautifulSoup

from tests.support.browser import CHROMIUM
from tests.support.terminal import playing, wait_for
from tracker.campaign.game import local_time
from tracker.locale import Language, _, ngettext, speaking
from tracker.reports.players.archive import Archive
from tracker.reports.players.board import Board
from tracker.reports.players.seat import SeatCard
from tracker.seats.requests import Seat
from tracker.seats.seating import phone_of
from tracker.seats.taps import SeatView, Tap
from tracker.web.parts import Wanted, draw_part
from tracker.web.taps import tap_in

SMALLEST_PHONE = {"viewport": {"width": 320, "height": 568}, "is_mobile": True, "has_touch": True}


class Phone:
    """It reads the page's own HTML and sends its own forms, with no server between."""

    def __init__(self, game, desk, kid, language=Language.ENGLISH, secret=""):
        self.game, self.desk, self.kid = game, desk, kid
        self.language, self.real_dice = language, False
        self.secret = secret or secrets.token_urlsafe(24)
        self.id = phone_of(self.secret)

    @property
    def view(self):
        self.desk.follow()
        return self.desk.views(self.real_dice).get(self.id, SeatView())

    def tap_of(self, wish, kid=None):
        return Tap(self.id, kid or self.kid, self.view.turn, wish, self.language)

    def take(self, tap):
        return self.desk.take(tap, self.real_dice)

    def send(self, wish, kid=None):
        return self.take(self.tap_of(wish, kid))

    def sit(self, kid=None):
        assert self.send(Seat(), kid) == ""
        self.desk.grant(self.desk.seating.waiting[-1], self.game.do)
        return self

    def html(self, opened="", part="kid", kid=None, choices=""):
        players, now = self.game.players, self.game.clock()
        with speaking(self.language):
            wanted = Wanted(part, self.language, kid or self.kid, opened, choices)
            seat = SeatCard(players, self.view, now)
            return draw_part(wanted, Board("Title", players, now), Archive(players), seat)

    def pages(self, inside=""):
        """Return the sheet as it stands, and again with each of its forms unfolded."""
        folded = self.html()
        openers = BeautifulSoup(folded, "html.parser").select(f"{inside} [data-open]")
        return [folded, *(self.html(it["data-open"]) for it in openers if it["data-open"])]

    def taps(self, pages=None, text="words"):
        return [
            tap_in(it, self.id, self.language) for it in self.forms(pages or self.pages(), text)
        ]

    def forms(self, pages, text="words"):
        """List a tap for each button, and for each radio button that picks a choice or a skill."""
        found = []
        for page in pages:
            for form in BeautifulSoup(page, "html.parser").select("form"):
                fields = [(it["name"], it["value"]) for it in form.select("[type=hidden]")]
                fields += [(it["name"], it["value"]) for it in form.select("[type=checkbox]")[:1]]
                fields += [(it["name"], text) for it in form.select("textarea")[-1:]]
                fields += [("text", text), ("turn", self.view.turn)]
                picks = form.select("button[name], [type=radio]:not([name=sixes])")
                ways = [[(it["name"], it["value"])] for it in picks]
                can_send = form.select("button:not([type])")
                for way in (ways or [[]]) if can_send else ():
                    found.append(urlencode(fields + way))
        return list(dict.fromkeys(found))

    def choose(self, choice):
        (tap,) = (it for it in self.taps() if getattr(it.wish, "choice", "") == choice)
        return self.take(tap)


class AppPhone(Phone):
    """Its taps reach a running app, as those from the server do."""

    def __init__(self, gm, kid, secret=""):
        super().__init__(gm.app.game, gm.app.page.desk, kid, secret=secret)
        self.app = gm.app

    def take(self, tap):
        return self.app.page.take(tap)


@asynccontextmanager
async def with_the_page(party, size=(80, 24)):
    """The server is another process, so the party's clock is set to the real time."""
    party.clock.now = local_time()
    async with playing(party, size) as gm:
        await gm.type("W")
        await wait_for(gm, "127.0.0.1:")
        await gm.type("⎋")
        yield gm


@asynccontextmanager
async def browsers():
    from playwright.async_api import async_playwright

    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM)
        yield browser
        await browser.close()


async def tap(page, *names):
    for name in names:
        await page.get_by_role("button", name=name, exact=True).tap()


async def seated(gm, browser, name, device=SMALLEST_PHONE):
    context = await browser.new_context(**device)
    page = await context.new_page()
    await page.goto(gm.app.page.address_at())
    await tap(page, name, _("Take this seat"))
    await wait_for(gm, f"J {ngettext('{n} request', '{n} requests', 1)}")
    await gm.type("J1")
    await page.locator("#between").wait_for()
    return page
