"""The rules reference. Typing searches it."""

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content

from tracker.locale import _
from tracker.locale.formats import matches
from tracker.reports.reference import Topic, topics
from tracker.ui.text import wrapped
from tracker.ui.view import Page
from tracker.ui.widgets import drawings
from tracker.ui.widgets.fields import TextField
from tracker.ui.widgets.rows import Rows, Scroll


class RulesScreen(Page):
    CONTEXT = "rules"

    rows: Rows[Topic]

    def __init__(self) -> None:
        super().__init__()
        self._query = TextField(placeholder=_("Type to search the rules"))
        self._page = Scroll(self._draw_topic, classes="panel rest")
        self.rows = Rows(lambda topic, width: wrapped(topic.title, width), classes="panel side")
        self.rows.empty = _("Nothing matches.")

    def body(self) -> ComposeResult:
        yield self._query
        yield Horizontal(self.rows, self._page)

    def begin(self) -> None:
        self.set_focus(self._query)

    def update(self) -> None:
        query = self._query.value
        found = [
            topic
            for topic in topics(self.campaign.push, self.campaign.further_rules)
            if matches(query, topic.text)
        ]
        self.rows.show(sorted(found, key=lambda topic: not matches(query, topic.title)))
        self._page.frame(self.rows.current.title if self.rows.current else "")

    def _draw_topic(self, width: int) -> list[Content]:
        return drawings.topic(self.rows.current, width) if self.rows.current else []

    def typed(self, key: str) -> bool:
        if key in self.tracker.keymap.keys(self.context, "help") or not self._query.press(key):
            return False
        self.do_step(-len(self.rows.items))
        return True

    def pasted(self, pasted: str) -> None:
        self._query.paste(pasted)

    def do_page(self, direction: int) -> None:
        self._page.page(direction)

    def do_step(self, by: int) -> None:
        self.rows.step(by)
        self._page.rewind()
