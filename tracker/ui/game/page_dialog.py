"""Starting the players' page, opening it in the browser, and offering it to phones."""

import asyncio
from functools import partial
from itertools import zip_longest

from textual.app import ComposeResult
from textual.content import Content

from tracker.campaign.actions import sessions
from tracker.errors import Refused
from tracker.locale import N_, _
from tracker.ui.game.app import GameApp
from tracker.ui.game.chat_copy import copy_text
from tracker.ui.game.served_page import ServedPage
from tracker.ui.game.views import GameView
from tracker.ui.kit.commands import Command, Context
from tracker.ui.kit.desktop import open_in_browser
from tracker.ui.kit.fields import TextField
from tracker.ui.kit.form import Form
from tracker.ui.kit.keymap import shown
from tracker.ui.kit.menu import Menu, Option
from tracker.ui.kit.pixels import qr_code
from tracker.ui.kit.rows import Scroll
from tracker.ui.kit.text import BLANK, KEY, MUTED, Piece, paragraphs, text
from tracker.ui.kit.typing_runs import is_text
from tracker.ui.kit.view import Dialog
from tracker.web import USUAL_PORT
from tracker.web.address import THIS_COMPUTER, firewall_hint
from tracker.web.tunnel import USUAL_TUNNEL_PORT, Tunnel

_KEYS = Context(
    "players_page",
    N_("The players’ page"),
    (
        Command("phones", "p", N_("Offer it to phones, or stop doing so"), N_("Phones")),
        Command("next_host", "tab", N_("Try this computer’s next address"), N_("Other address")),
        Command(
            "tunnel",
            "i",
            N_("Give the address of your own tunnel, for remote players"),
            N_("Internet"),
        ),
        Command("browser", "o", N_("Open it in the browser"), N_("Open")),
        Command("copy", "c", N_("Copy the address"), N_("Copy")),
        Command("renew", "n", N_("Renew the address"), N_("Renew")),
        Command("stop", "x", N_("Stop the page"), N_("Stop")),
        Command("back", "escape enter", N_("Back"), N_("Back")),
    ),
    ("everywhere",),
)
_READY_EVERY = 0.05
"""The app checks at this interval, in seconds, whether the page's server is listening yet."""


def open_players_page(view: GameView) -> None:
    """Start the page and show its dialog. Open the browser too, unless somebody is viewing it."""
    app = view.tracker
    assert app.file
    app.page = app.page or ServedPage(app, app.file.path, partial(_show_status, app))
    view.open(PageDialog(app.page))
    if not app.page.status.viewers:
        _open_browser(app, app.page)


def resume_players_page(app: GameApp) -> None:
    """Restart the page if it was left on and the session is still under way.

    If the session is over or stale, only remind the GM how to start the page.
    """
    if app.page or not app.file or (host := app.preferences.pages.get(str(app.file.path))) is None:
        return
    if app.game.campaign.in_session and not sessions.is_stale(app.game.journal, app.game.clock()):
        app.page = ServedPage(app, app.file.path, partial(_show_status, app), host)
        app.say(_("The players’ page is back."))
    else:
        key = shown(app.keymap.keys("table", "players")[0])
        app.say(_("The players’ page is off. {key} starts it.", key=key))


def _remember_page(app: GameApp) -> None:
    if app.file and not app.demo:
        pages = {it: host for it, host in app.preferences.pages.items() if it != str(app.file.path)}
        pages |= {str(app.file.path): "".join(app.page.hosts[:1])} if app.page else {}
        if pages != app.preferences.pages:
            app.prefer(pages=pages)


def _show_status(app: GameApp) -> None:
    if app.page and (failure := app.page.status.failure):
        app.stop_page()
        app.refuse(failure)
    _remember_page(app)
    app.redraw()


def _open_browser(app: GameApp, page: ServedPage) -> None:
    async def once_it_listens() -> None:
        while app.page is page and not page.status.port:
            await asyncio.sleep(_READY_EVERY)
        address = page.address_at()
        if app.page is page and not await asyncio.to_thread(open_in_browser, address):
            app.refuse(
                _("No browser could be opened here. The page is at {address}", address=address)
            )
            app.redraw()

    app.run_worker(once_it_listens(), group="browser", exclusive=True)


class PageDialog(Dialog, GameView):
    CONTEXT = _KEYS

    def __init__(self, page: ServedPage) -> None:
        super().__init__()
        self._page = page
        self.rows = Scroll(self._draw, spare=5)

    def body(self) -> ComposeResult:
        yield self.rows

    @property
    def _served(self) -> ServedPage:
        if self.tracker.page is not self._page:
            raise Refused(_("The players’ page has stopped."))
        return self._page

    @property
    def _address(self) -> str:
        return self._page.address_at(*self._page.hosts[:1])

    def _draw(self, width: int) -> list[Content]:
        page = self._page
        if self.tracker.page is not page:
            return paragraphs([_("The players’ page has stopped.")], width)
        if not page.status.port:
            return paragraphs([(_("Starting…"), MUTED)], width)
        code = qr_code(self._address) if page.hosts else []
        gap = "  " if code else ""
        room = width - (code[0].cell_length if code else 0) - len(gap)
        words = paragraphs(self._words(), room)
        blank = text(" " * (width - room - len(gap)))
        rows = zip_longest(code, words, fillvalue=BLANK)
        return [text(left or blank, gap, right) for left, right in rows]

    def _words(self) -> list[Piece]:
        page, port = self._page, self._page.status.port
        if page.hosts:
            what, advice = _("Scan this, or type:"), firewall_hint(port)
        else:
            what = _("Drag its window to the TV, or share it in a call. It is at:")
            advice = _(
                "Only this computer can open it. {key} offers it to phones.",
                key=self.key_for("phones"),
            )
        moved = _(
            "Port {port} is in use or reserved, so this is not the usual address.",
            port=USUAL_PORT,
        )
        if tunnel := page.tunnel:
            return [
                *self._through(tunnel),
                " ",
                what,
                (self._address.removeprefix("http://").rstrip("/"), KEY),
                " ",
                self._audience,
            ]
        return [
            what,
            (self._address.removeprefix("http://").rstrip("/"), KEY),
            " ",
            self._audience,
            " ",
            (moved if port != USUAL_PORT else "", "$warning"),
            (advice, MUTED),
        ]

    @property
    def _audience(self) -> Piece:
        return (
            self._page.audience.capitalize(),
            "$success" if self._page.status.viewers else "$warning",
        )

    def _through(self, tunnel: Tunnel) -> list[Piece]:
        port = self._page.status.tunnel_port
        where = _("Your tunnel must lead to {address}.", address=f"{THIS_COMPUTER}:{port}")
        return [
            _("{key} copies the address for remote players:", key=self.key_for("copy")),
            (tunnel.address, KEY),
            (where, MUTED if port == tunnel.port else "$warning"),
        ]

    def suggests(self, name: str) -> bool:
        return name != "next_host" or len(self._page.hosts) > 1

    def hint_of(self, command: Command) -> str:
        return N_("No phones") if command.name == "phones" and self._page.hosts else command.hint

    def take_as_text(self, key: str) -> bool:
        """Refuse command keys that come amid other typing.

        Otherwise a sentence that begins with this dialog's key could offer the page to the network.
        """
        is_command = any(key in keys for _command, keys in self.commands())
        self.shell.typing_is_stray |= is_text(key) and not is_command
        if self.shell.typing_is_stray and is_text(key) and is_command:
            raise Refused(
                _("That came amid other typing. Wait a moment, then press {key}.", key=key)
            )
        return False

    def do_phones(self) -> None:
        self._served.offer_to_phones(not self._page.hosts)

    def do_tunnel(self) -> None:
        about = _(
            "Start your own tunnel or reverse proxy to {address}, and give its public address "
            "here. Leave this empty to close the page to the internet.",
            address=f"{THIS_COMPUTER}:{USUAL_TUNNEL_PORT}",
        )
        field = TextField(
            it.origin if (it := self._page.tunnel) else "", "https://loop.example.org"
        )
        fields = {"typed": (_("Address"), field)}
        self.open(Form(_("Remote players"), fields, self._served.use_tunnel, intro=[about]))

    def do_next_host(self) -> None:
        if len(hosts := self._served.hosts) < 2:
            raise Refused(_("There is no other address."))
        hosts.append(hosts.pop(0))
        _remember_page(self.tracker)

    def do_browser(self) -> None:
        _open_browser(self.tracker, self._served)

    def do_copy(self) -> None:
        if not self._served.status.port:
            raise Refused(_("Starting…"))
        address = it.address if (it := self._page.tunnel) else self._address
        copy_text(self, address, _("The address is on the clipboard."))

    def do_renew(self) -> None:
        """Ask before renewing the address, because that cannot be undone."""
        renew = Option(_("Renew it"), lambda: self._served.renew_address(), needs_its_key=True)
        warning = _("The old address stops working, on every phone and TV.")
        self.open(Menu(_("Renew the address"), [renew], [warning]))

    def do_stop(self) -> None:
        self.tracker.stop_page()
        _remember_page(self.tracker)
        self.close()
        self.tracker.say(_("The players’ page has stopped."))
