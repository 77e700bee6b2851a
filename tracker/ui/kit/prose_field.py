"""A field for paragraphs: Textual's editor, taking its keys at once like every other field."""

from collections.abc import Callable

from textual.binding import Binding
from textual.content import Content
from textual.geometry import Region
from textual.strip import Strip
from textual.widgets import TextArea
from textual.widgets.text_area import Selection

from tracker.markdown.asides import without_asides
from tracker.markdown.withheld import Redactor
from tracker.text.strings import strip_controls
from tracker.ui.kit.audience import Audience
from tracker.ui.kit.fields import KeepsFocus, with_ellipses

_EDITING = {
    key: binding.action
    for binding in TextArea.BINDINGS
    if isinstance(binding, Binding)
    for key in binding.key.split(",")
} | {
    # Textual's own action for this key stops where the paragraph wraps.
    "ctrl+u": "delete_start_of_line",
    # Textual's own action for this key is a coroutine, and it has none for the other four.
    "ctrl+k": "delete_rest_of_line",
    "ctrl+home": "cursor_text_start",
    "ctrl+end": "cursor_text_end",
    "ctrl+shift+home": "cursor_text_start(True)",
    "ctrl+shift+end": "cursor_text_end(True)",
}


class ProseField(KeepsFocus, TextArea):
    def __init__(
        self,
        audience: Audience | Callable[[], Audience],
        value: str = "",
        placeholder: str = "",
        redact: Redactor = without_asides,
    ) -> None:
        """Pass a function as `audience` if another field decides who will see the text."""
        super().__init__(
            value, compact=True, highlight_cursor_line=False, placeholder=Content(placeholder)
        )
        # A blinking cursor would wake the processor twice a second.
        self.cursor_blink = False
        self.match_cursor_bracket = False
        self._audience, self.redact = audience, redact

    @property
    def audience(self) -> Audience:
        return self._audience() if callable(self._audience) else self._audience

    @property
    def value(self) -> str:
        return self.text

    @property
    def lines_out_of_sight(self) -> int:
        return max(0, self.wrapped_document.height - self.size.height) if self.size else 0

    def render_lines(self, crop: Region) -> list[Strip]:
        """Mark text that is out of sight with an ellipsis, unless there is a scroll bar."""
        above, is_marked = self.scroll_offset.y, not self.styles.scrollbar_size_vertical
        cuts = is_marked and above > 0, is_marked and self.lines_out_of_sight > above
        return with_ellipses(self, super().render_lines, crop, *cuts)

    def watch_scroll_y(self, old_value: float, new_value: float) -> None:
        super().watch_scroll_y(old_value, new_value)
        # Textual repaints only the text, and the ellipses are in the margin.
        self.refresh()

    def on_mount(self) -> None:
        self.selection = Selection.cursor(self.document.end)
        self.call_after_refresh(lambda: None if self.has_focus else self.on_blur())

    def on_resize(self) -> None:
        if self.has_focus:
            self.call_after_refresh(self.scroll_cursor_visible)

    def on_blur(self) -> None:
        self.scroll_home(animate=False)

    def press(self, key: str) -> bool:
        if len(key) == 1 or key == "space":
            self.paste(" " if key == "space" else key)
            return True
        action, selects, _argument = _EDITING.get(key, "").partition("(")
        if not action or self._belongs_to_the_form(key):
            return False
        getattr(self, f"action_{action}")(*([True] if selects else []))
        return True

    def action_delete_start_of_line(self) -> None:
        row, _column = self.cursor_location
        self.delete((row, 0), self.cursor_location)

    def action_delete_rest_of_line(self) -> None:
        if self.cursor_at_end_of_line:
            self.action_delete_right()
        else:
            row, _column = self.cursor_location
            self.delete(self.cursor_location, (row, len(self.document[row])))

    def action_cursor_text_start(self, select: bool = False) -> None:
        self.move_cursor((0, 0), select=select)

    def action_cursor_text_end(self, select: bool = False) -> None:
        self.move_cursor(self.document.end, select=select)

    def _belongs_to_the_form(self, key: str) -> bool:
        if key == "up":
            return self.navigator.is_first_wrapped_line(self.cursor_location)
        if key == "down":
            return self.navigator.is_last_wrapped_line(self.cursor_location)
        return _EDITING[key] == "copy" and self.selection.is_empty

    def paste(self, pasted: str) -> None:
        self.replace(strip_controls(pasted), *self.selection, maintain_selection_offset=False)

    def rewrite(self, value: str) -> None:
        """Replace the whole text, as one step to undo."""
        if value != self.value:
            self.select_all()
            self.paste(value)
