"""The form for a new scene, which offers the prepared ones too."""

from collections.abc import Callable, Sequence
from typing import Any

from textual.app import ComposeResult
from textual.content import Content

from tracker.campaign.actions.scenes import Cast
from tracker.locale import _
from tracker.text.strings import matches
from tracker.ui.kit.fields_dialog import Fields
from tracker.ui.kit.form import Form
from tracker.ui.kit.menu import Option, close_and_run
from tracker.ui.kit.rows import Rows
from tracker.ui.kit.text import Piece, text, wrapped

_OTHER_LINES = 13
"""The form needs this many lines besides its intro and its list of scenes."""


class NewSceneForm(Form):
    rows: Rows[Option]

    def __init__(
        self,
        fields: Fields,
        start: Callable[..., None],
        then: Callable[[Any], object],
        prepared: Callable[[Cast], Sequence[Option]],
        intro: Sequence[Piece],
    ) -> None:
        super().__init__(_("New scene"), fields, start, then, intro)
        self._prepared = prepared
        self.rows = Rows(
            self._draw_scene, spare=_OTHER_LINES + len(intro), heading=self._heading_of
        )
        self.rows.cursor = None

    def body(self) -> ComposeResult:
        yield from super().body()
        yield self.rows

    def _draw_scene(self, scene: Option, width: int) -> list[Content]:
        return wrapped(scene.label, width)

    def _heading_of(self, scene: Option) -> str:
        return _("Or a prepared one: ↓ and Enter") if scene is self.rows.items[0] else ""

    def idle_status(self) -> Content:
        if (scene := self.rows.current) and scene.send_at_once:
            return text((_("Enter opens it under this title. Tab shows it first."), "$warning"))
        return super().idle_status()

    def update(self) -> None:
        values = self.values()
        prepared = self._prepared(values["cast"])
        self.rows.show([it for it in prepared if matches(values["title"], text(it.label).plain)])
        self.rows.display = bool(self.rows.items)

    def take_as_text(self, key: str) -> bool:
        is_choosing = self.rows.cursor is not None
        if key == "down" and self.rows.items:
            self.rows.step(1)
        elif key == "up" and is_choosing:
            self.rows.cursor = self.rows.cursor - 1 if self.rows.cursor else None
        elif key == "enter" and (scene := self.rows.current):
            close_and_run(self, scene, deliberately=True)
        elif key == "tab" and (scene := self.rows.current):
            close_and_run(self, scene, deliberately=False)
        else:
            self.rows.cursor = None
            return super().take_as_text(key)
        return True
