"""The rules reference. Typing searches it."""

from collections.abc import Callable

from textual.app import ComposeResult
from textual.content import Content

from tracker.locale import N_, _
from tracker.reports.reference import Topic, topics
from tracker.text.strings import matches
from tracker.ui.game.views import FullScreenView
from tracker.ui.kit.commands import HELP_KEY, Command, Context
from tracker.ui.kit.fields import TextField
from tracker.ui.kit.lines import SideBySide
from tracker.ui.kit.rows import Rows, Scroll
from tracker.ui.kit.text import BLANK, KEY, wrapped
from tracker.ui.kit.view import run_all

_KEYS = Context(
    "rules",
    N_("Rules reference"),
    (Command("back", "escape", N_("Back"), N_("Back")), HELP_KEY),
    ("list", "everywhere"),
    spelling=True,
)


class RulesScreen(FullScreenView):
    CONTEXT = _KEYS

    rows: Rows[Topic]

    def __init__(self) -> None:
        super().__init__()
        self._query = TextField(placeholder=_("Type to search the rules"))
        self._page = Scroll(self._draw_topic, classes="panel rest")
        self.rows = Rows(lambda topic, width: wrapped(topic.title, width), classes="panel side")

    def body(self) -> ComposeResult:
        yield self._query
        yield SideBySide(self.rows, self._page)

    def begin(self) -> None:
        self.set_focus(self._query)

    def update(self) -> None:
        query = self._query.value
        self.rows.empty = _("No rule matches. {key} searches everything.", key=self.key_for("help"))
        found = [
            topic
            for topic in topics(self.campaign.push, self.campaign.further_rules)
            if matches(query, topic.text)
        ]
        self.rows.show(sorted(found, key=lambda topic: not matches(query, topic.title)))
        self._page.frame(self.rows.current.title if self.rows.current else "")

    def _draw_topic(self, width: int) -> list[Content]:
        return draw_topic(self.rows.current, width) if self.rows.current else []

    @property
    def is_writing(self) -> bool:
        return True

    def bookmark(self) -> Callable[[], None]:
        return run_all(super().bookmark(), self._query.bookmark())

    def take_as_text(self, key: str) -> bool:
        if key in self.tracker.keymap.keys(self.context, "help") or not self._query.press(key):
            return False
        self.do_step(-len(self.rows.items))
        return True

    def do_help(self) -> None:
        self.tracker.show_help(self._query.value)

    def pasted(self, pasted: str) -> None:
        self._query.paste(pasted)

    def do_page(self, direction: int) -> None:
        self._page.page(direction)

    def do_step(self, by: int) -> None:
        self.rows.step(by)
        self._page.rewind()


def draw_topic(shown: Topic, width: int) -> list[Content]:
    lines: list[Content] = []
    for paragraph in shown.paragraphs:
        if paragraph.startswith("• "):
            lines += wrapped(paragraph[2:], width, ("• ", KEY))
        else:
            lines += [*([BLANK] if lines else []), *wrapped(paragraph, width)]
    return lines
