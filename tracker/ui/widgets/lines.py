"""A block of text that is drawn afresh, for its width, from the campaign."""

from collections.abc import Callable, Iterable

from textual.content import Content
from textual.geometry import Size
from textual.widget import Widget


class Canvas(Widget):
    """Repaints only when its lines have changed, and lays out only when their number has."""

    DEFAULT_CSS = "Canvas { text-wrap: nowrap; text-overflow: clip; }"

    _drawn: tuple[Size, list[Content]] | None = None
    _framed = ("", "")

    def lines(self, width: int) -> list[Content]:
        raise NotImplementedError

    def wanted_height(self, width: int) -> int:
        return len(self.lines(width))

    def redraw(self) -> None:
        before, size = self._drawn, self.size
        lines = self.lines(size.width) if size.width else []
        self._drawn = size, lines
        auto = self.styles.height is not None and self.styles.height.is_auto
        if (
            before is None
            or not size.width
            or (auto and self.wanted_height(size.width) != size.height)
        ):
            self.refresh(layout=auto)
        elif len(lines) != len(before[1]) or not all(map(Content.is_same, lines, before[1])):
            self.refresh()

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return self.wanted_height(width)

    def render(self) -> Content:
        if self._drawn is None or self._drawn[0] != self.size:
            self._drawn = self.size, self.lines(self.size.width)
        return Content("\n").join(self._drawn[1])

    def frame(self, title: str, subtitle: str = "") -> None:
        if (title, subtitle) != self._framed:
            self._framed = title, subtitle
            self.border_title, self.border_subtitle = Content(title), Content(subtitle)


class Lines(Canvas):
    def __init__(
        self,
        draw: Callable[[int], Iterable[Content]],
        *,
        id: str | None = None,
        classes: str | None = None,
    ) -> None:
        super().__init__(id=id, classes=classes)
        self._draw = draw

    def lines(self, width: int) -> list[Content]:
        return list(self._draw(width))
