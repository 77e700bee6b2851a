"""Something to read."""

from collections.abc import Callable, Sequence

from textual.app import ComposeResult
from textual.content import Content

from tracker.ui.view import Dialog
from tracker.ui.widgets.rows import Scroll


class Reader(Dialog):
    CONTEXT = "reader"

    def __init__(
        self, title: str, draw: Callable[[int], Sequence[Content]], in_passing: bool = False
    ) -> None:
        """`in_passing`, it gives way to any key that is not for reading it, and hands that on."""
        super().__init__()
        self._title, self._in_passing = title, in_passing
        self.rows = Scroll(draw, spare=6)

    def heading(self) -> str:
        return self._title

    def body(self) -> ComposeResult:
        yield self.rows

    def typed(self, key: str) -> bool:
        if not self._in_passing or any(key in keys for _command, keys in self.commands()):
            return False
        self.close()
        self.tracker.view.press(key)
        return True
