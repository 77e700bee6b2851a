"""Puts the parts together. Only the command line imports it."""

from typing import cast

from tracker.campaign.records import Id
from tracker.ui import finding
from tracker.ui.campaigns.chooser import ChooserScreen
from tracker.ui.campaigns.lost_play import offer_lost_play
from tracker.ui.game.app import GameApp
from tracker.ui.game.views import GameView
from tracker.ui.kit.view import View
from tracker.ui.mystery.page_screen import PageScreen
from tracker.ui.table.screen import TableScreen

WIDE = 120


class TrackerApp(GameApp):
    CSS_PATH = "styles.tcss"
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (WIDE, "-wide")]

    def show_table(self) -> None:
        self.push_screen(table := TableScreen())
        offer_lost_play(table)

    def show_chooser(self) -> None:
        self.push_screen(ChooserScreen())

    def show_page(self, id: Id) -> None:
        self.push_screen(PageScreen(id, cast(GameView, self.screen).shows_secrets()))

    def show_help(self) -> None:
        finding.show_help(cast(View, self.screen))

    def show_palette(self) -> None:
        finding.show_palette(cast(GameView, self.screen))
