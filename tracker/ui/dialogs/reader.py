"""Something to read."""

from collections.abc import Callable, Sequence

from textual.app import ComposeResult
from textual.content import Content

from tracker.ui.view import Dialog
from tracker.ui.widgets.rows import Scroll


class Reader(Dialog):
    CONTEXT = "reader"

    def __init__(self, title: str, draw: Callable[[int], Sequence[Content]]) -> None:
        super().__init__()
        self._title = title
        self.rows = Scroll(draw, spare=6)

    def heading(self) -> str:
        return self._title

    def body(self) -> ComposeResult:
        yield self.rows
