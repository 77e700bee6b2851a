"""A form's fields. Each takes its keys through `press`, at once, so none can be overtaken."""

from collections.abc import Mapping
from typing import Any, ClassVar, Generic, TypeVar

from textual import events
from textual.binding import Binding
from textual.content import Content
from textual.widgets import Input

from tracker.campaign.limits import printable
from tracker.locale import N_, _
from tracker.locale.formats import plain
from tracker.ui.kit.lines import Canvas
from tracker.ui.kit.text import KEY, MUTED, text

Value = TypeVar("Value")

_EDITING = {
    key: binding.action
    for binding in Input.BINDINGS
    if isinstance(binding, Binding)
    and binding.action.startswith(("cursor", "delete", "home", "end"))
    for key in binding.key.split(",")
    if "(" not in binding.action
}


class TextField(Input):
    def __init__(self, value: str = "", placeholder: str = "", id: str | None = None) -> None:
        super().__init__(value, placeholder, select_on_focus=False, id=id)
        # A blinking cursor would wake the processor twice a second.
        self.cursor_blink = False

    def on_mount(self) -> None:
        self.action_end()

    def press(self, key: str) -> bool:
        if len(key) == 1 or key == "space":
            self.paste(" " if key == "space" else key)
        elif action := _EDITING.get(key):
            getattr(self, f"action_{action}")()
        else:
            return False
        return True

    def paste(self, pasted: str) -> None:
        self.replace(printable(pasted), *self.selection)


class Field(Canvas, can_focus=True):
    HINT: ClassVar[str] = ""
    value: Any

    def press(self, key: str) -> bool:
        raise NotImplementedError

    @property
    def active(self) -> bool:
        return self.screen.focused is self


class DigitField(Field):
    """One digit, replaced by the next one typed."""

    def __init__(self, value: str) -> None:
        super().__init__()
        self.value = value

    def press(self, key: str) -> bool:
        if is_digit(key):
            self.value = key
        return is_digit(key)

    def lines(self, width: int) -> list[Content]:
        return [text((self.value, "reverse " + KEY if self.active else "bold"))]


class ChoiceField(Field, Generic[Value]):
    """One of a few values: arrows and Space step through them, and first letters find one."""

    HINT = N_("← → or its first letters choose.")

    def __init__(self, choices: Mapping[Value, str], value: Value) -> None:
        super().__init__()
        self.choices, self.value = choices, value
        self._typed = ""

    def press(self, key: str) -> bool:
        values = list(self.choices)
        if step := {"left": -1, "right": 1, "space": 1}.get(key):
            self.value, self._typed = values[(values.index(self.value) + step) % len(values)], ""
            return True
        for typed in (self._typed + plain(key), plain(key)) if len(key) == 1 else ():
            if found := [each for each in values if plain(self.choices[each]).startswith(typed)]:
                self.value, self._typed = found[0], typed
                return True
        return False

    def lines(self, width: int) -> list[Content]:
        arrows = KEY if self.active else MUTED
        chosen = text(self.choices[self.value]).truncate(width - 4, ellipsis=True)
        return [text(("‹ ", arrows), chosen, (" ›", arrows))]

    def on_click(self, _event: events.Click) -> None:
        self.press("right")
        self.redraw()


def yes_or_no(value: bool) -> ChoiceField[bool]:
    return ChoiceField({False: _("no"), True: _("yes")}, value)


def is_digit(key: str) -> bool:
    return len(key) == 1 and key in "0123456789"
