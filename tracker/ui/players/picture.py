"""A picture over the whole of the players' screen, where the terminal can draw one."""

from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from textual.app import App, SuspendNotSupported
from textual.containers import Container
from textual.widget import Widget

from tracker.errors import Refused
from tracker.locale import _
from tracker.storage import picture_decoding
from tracker.ui.kit.desktop import open_in_viewer


@cache
def _picture_widget(app: App[None]) -> Any:
    """None where the library would only draw coloured blocks, which are no use for a map."""
    # It asks the terminal what it can do as it is imported, so the app must not be listening.
    with suppress(SuspendNotSupported), app.suspend():
        from textual_image import renderable, widget

        if renderable.Image in (renderable.SixelImage, renderable.TGPImage):
            return widget.Image
    return None


class PictureFrame(Container):
    DEFAULT_CSS = """
    PictureFrame { display: none; height: 1fr; align: center middle; }
    PictureFrame > * { width: auto; height: auto; }
    """

    def __init__(self) -> None:
        super().__init__()
        self._path: Path | None = None
        self.note = ""
        """Why the picture is not drawn, or what can be done about it."""

    def show(self, path: Path | None) -> None:
        if path == self._path:
            return
        self._path, self.display, self.note = path, False, ""
        self.remove_children()
        if path and (drawn := self._drawn(path)):
            self.mount(drawn)
            self.display = True

    def _drawn(self, path: Path) -> Widget | None:
        try:
            picture = picture_decoding.load(path)
        except Refused as refusal:
            self.note = str(refusal)
            return None
        self.note = _("Press o to open it in the picture viewer.")
        widget = _picture_widget(self.app)
        return widget(picture) if widget else None

    def open_in_viewer(self) -> None:
        try:
            if self._path:
                picture_decoding.load(self._path)
                open_in_viewer(self._path)
        except Refused as refusal:
            self.note = str(refusal)
