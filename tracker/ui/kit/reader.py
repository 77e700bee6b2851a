"""A dialog that shows a page of text to scroll through."""

from collections.abc import Callable, Sequence

from textual.app import ComposeResult
from textual.content import Content

from tracker.locale import N_
from tracker.ui.kit.commands import Command, Context
from tracker.ui.kit.rows import Scroll
from tracker.ui.kit.view import Dialog

_KEYS = Context(
    "reader",
    N_("Pages of text"),
    (Command("back", "escape enter", N_("Close"), N_("Close")),),
    ("list", "everywhere"),
)


class ReadingDialog(Dialog):
    CONTEXT = _KEYS

    def __init__(
        self, title: str, draw: Callable[[int], Sequence[Content]], closes_on_any_key: bool = False
    ) -> None:
        """With `closes_on_any_key`, an unbound key closes it and goes to the view underneath."""
        super().__init__()
        self._title, self._closes_on_any_key = title, closes_on_any_key
        self.rows = Scroll(draw, spare=6)

    def heading(self) -> str:
        return self._title

    def body(self) -> ComposeResult:
        yield self.rows

    def take_as_text(self, key: str) -> bool:
        if not self._closes_on_any_key or any(key in keys for _command, keys in self.commands()):
            return False
        self.close()
        self.shell.view.press(key)
        return True
