"""One page, on the whole screen."""

from collections.abc import Callable
from functools import partial

from textual.app import ComposeResult

from tracker.campaign.records import Id
from tracker.campaign.things import thing_with
from tracker.errors import Refused
from tracker.locale import N_, _
from tracker.reports.kinds import kind_of, title_of
from tracker.reports.names import Names
from tracker.ui.game.keys import SECRETS_KEY
from tracker.ui.game.views import FullScreenView, GameView
from tracker.ui.kit.commands import Command, Context
from tracker.ui.kit.menu import Menu, Option
from tracker.ui.kit.text import MUTED, text
from tracker.ui.kit.view import restorer_of, run_all
from tracker.ui.mystery import preparing, revealing
from tracker.ui.mystery.pages import PagePanel
from tracker.ui.reference import RulesScreen

LINKS_KEY = Command("links", "tab", N_("Follow a link"), N_("Links"))
WRITE_KEY = Command("write", "t", N_("Write its text"), N_("Write"))

_KEYS = Context(
    "text",
    N_("A page of the Mystery"),
    (
        Command("close", "space :", N_("Back"), N_("Back")),
        LINKS_KEY,
        WRITE_KEY,
        Command("find_clue", "S", N_("The kids find a clue"), N_("Clue")),
        Command("loose_dice", "%", N_("Throw a d6, 2d6 or d66"), N_("Dice")),
        Command("rules", "/", N_("Rules reference"), N_("Rules")),
        SECRETS_KEY,
    ),
    # Without undo, since a roll may be waiting underneath.
    ("page", "list", "everywhere"),
)


def choose_link(view: GameView, page: PagePanel) -> None:
    names = Names(view.reading)
    options = [
        Option(
            text(title_of(thing, names), (f"  {_(kind_of(thing).label).lower()}", MUTED)),
            partial(view.follow, thing.id),
        )
        for thing in page.linked_things()
    ]
    if not options:
        raise Refused(_("This page names nobody and no other scene."))
    view.open(Menu(_("Follow a link"), options))


def read_scene(view: GameView) -> None:
    """Asking for it is asking for its secrets, as opening the Mysteries is."""
    if not (here := view.campaign.scene or view.campaign.mystery):
        raise Refused(
            _("No scene is open. {key} starts one.", key=view.key_for("new_scene", "table"))
        )
    view.open(PageScreen(here.id, secrets=True))


class PageScreen(FullScreenView):
    CONTEXT = _KEYS

    rows: PagePanel

    def __init__(self, id: Id, secrets: bool) -> None:
        super().__init__()
        self._thing, self._secrets = id, secrets
        self.rows = PagePanel(self, classes="panel")

    def shows_secrets(self) -> bool:
        return self._secrets

    @property
    def selected_id(self) -> Id:
        return self._thing

    def bookmark(self) -> Callable[[], None]:
        return run_all(super().bookmark(), restorer_of(self, "_secrets"))

    def heading(self) -> str:
        return _("For the GM’s eyes") if self._secrets else _("What the kids know")

    def body(self) -> ComposeResult:
        yield self.rows

    def update(self) -> None:
        self.rows.turn_to(self._thing)
        self.rows.empty = (
            _("Nothing is written here. {key} writes it.", key=self.key_for("write"))
            if self._secrets
            else _(
                "The kids know no more than this. {key} shows the rest.",
                key=self.key_for("secrets"),
            )
        )

    def suggests(self, name: str) -> bool:
        return name != "back"

    def do_close(self) -> None:
        self.close()

    def do_secrets(self) -> None:
        self._secrets = not self._secrets

    def do_links(self) -> None:
        choose_link(self, self.rows)

    def do_write(self) -> None:
        if thing := thing_with(self.campaign, self._thing):
            preparing.write_text(self, thing)

    def do_find_clue(self) -> None:
        revealing.find_clue(self)

    def do_loose_dice(self) -> None:
        revealing.throw_loose_dice(self)

    def do_rules(self) -> None:
        self.open(RulesScreen())
