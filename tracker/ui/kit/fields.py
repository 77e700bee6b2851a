"""A form's fields. Each takes its keys through `press`, at once, so none can be overtaken."""

from collections.abc import Callable, Mapping, Sequence, Set
from functools import partial
from typing import Any, ClassVar, Generic, TypeVar

from msgspec import json
from rich.cells import cell_len
from rich.segment import Segment
from textual.binding import Binding
from textual.content import Content
from textual.events import Hide
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget
from textual.widgets import Input

from tracker.locale import N_, _
from tracker.markdown.asides import without_asides
from tracker.markdown.withheld import Redactor
from tracker.text.strings import one_line, search_key
from tracker.ui.kit.audience import Audience
from tracker.ui.kit.lines import Canvas
from tracker.ui.kit.text import KEY, MUTED, clickable, fitted, joined, text
from tracker.ui.kit.typing_runs import is_text, with_key

Value = TypeVar("Value")

_CHOICES_IN_SIGHT = 3
_EDITING = {
    key: binding.action
    for binding in Input.BINDINGS
    if isinstance(binding, Binding)
    and binding.action.startswith(("cursor", "delete", "home", "end"))
    for key in binding.key.split(",")
    if "(" not in binding.action
}


class KeepsFocus:
    def on_hide(self, event: Hide) -> None:
        """Keep the focus, which Textual would move away when another dialog covers this one."""
        event.prevent_default()


class TextField(KeepsFocus, Input):
    def __init__(
        self,
        value: str = "",
        placeholder: str = "",
        id: str | None = None,
        audience: Audience | None = None,
        redact: Redactor = without_asides,
    ) -> None:
        super().__init__(value, placeholder, select_on_focus=False, id=id)
        self.audience, self.redact = audience, redact
        # A blinking cursor would wake the processor twice a second.
        self.cursor_blink = False

    def on_mount(self) -> None:
        self.action_end()

    def render_lines(self, crop: Region) -> list[Strip]:
        """Draw the field, with an ellipsis in the margin at each end where the text goes on."""
        is_cut_after = cell_len(self.value) > self.scroll_offset.x + self.size.width
        return with_ellipses(
            self, super().render_lines, crop, self.scroll_offset.x > 0, is_cut_after
        )

    def press(self, key: str) -> bool:
        if len(key) == 1 or key == "space":
            self.paste(" " if key == "space" else key)
        elif action := _EDITING.get(key):
            getattr(self, f"action_{action}")()
        else:
            return False
        return True

    def paste(self, pasted: str) -> None:
        self.replace(one_line(pasted), *self.selection)

    def rewrite(self, value: str) -> None:
        self.value = value
        self.action_end()

    def bookmark(self) -> Callable[[], None]:
        return partial(self.rewrite, self.value)


def with_ellipses(
    field: Widget, render: Callable[[Region], list[Strip]], crop: Region, before: bool, after: bool
) -> list[Strip]:
    """Draw a field, and mark its first line's left margin and its last line's right margin."""
    if not (before or after):
        return render(crop)
    width = field.outer_size.width
    lines = render(Region(0, crop.y, width, crop.height))
    mark = Strip([Segment("…", field.rich_style)])
    if before and crop.y == 0:
        lines[0] = Strip.join([mark, lines[0].crop(1)])
    if after and crop.bottom == field.outer_size.height:
        lines[-1] = Strip.join([lines[-1].crop(0, width - 1), mark])
    return [line.crop(crop.x, crop.right) for line in lines]


class Field(KeepsFocus, Canvas, can_focus=True):
    HINT: ClassVar[str] = ""
    value: Any

    def press(self, key: str) -> bool:
        raise NotImplementedError

    def leave(self) -> None:
        """The form calls this when it moves on to another field."""

    def restore(self, saved: Any) -> None:
        """Take a value that was saved as JSON.

        Fields with choices skip one that is no longer offered.
        """
        self.value = saved

    @property
    def unmatched(self) -> str:
        """Return the text typed here if it matches none of the choices."""
        return ""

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


class NumberField(Field):
    """A small number. The first digit typed replaces it, and those right after add to it."""

    def __init__(self, value: int) -> None:
        super().__init__()
        self.value, self._typed = value, ""

    def press(self, key: str) -> bool:
        if not is_digit(key) and key != "backspace":
            return False
        self._typed = (self._typed + key)[-3:] if is_digit(key) else self._typed[:-1]
        self.value = int(self._typed or 0)
        return True

    def leave(self) -> None:
        self._typed = ""

    def lines(self, width: int) -> list[Content]:
        return [text((str(self.value), "reverse " + KEY if self.active else "bold"))]


class ChoiceField(Field, Generic[Value]):
    """One of a few values: arrows and Space step through them, and first letters find one."""

    HINT = N_("← → or its first letters choose.")

    def __init__(self, choices: Mapping[Value, str], value: Value) -> None:
        super().__init__()
        self.choices, self.value = choices, value
        self._typed = ""

    @property
    def _matches(self) -> list[Value]:
        typed = search_key(self._typed)
        return [each for each, name in self.choices.items() if search_key(name).startswith(typed)]

    @property
    def unmatched(self) -> str:
        return "" if self._matches else self._typed

    def press(self, key: str) -> bool:
        values = list(self.choices)
        if step := {"left": -1, "right": 1, "space": 0 if self._typed else 1}.get(key):
            self.value, self._typed = values[(values.index(self.value) + step) % len(values)], ""
        elif is_text(key) or (key == "backspace" and self._typed):
            self._typed = with_key(self._typed, key)
            self.value = self._matches[0] if self._typed and self._matches else self.value
        else:
            return False
        return True

    def leave(self) -> None:
        self._typed = self.unmatched

    def restore(self, saved: Any) -> None:
        # Compare both sides as JSON, because saving turns a tuple into a list.
        same = (it for it in self.choices if json.encode(it) == json.encode(saved))
        self.value = next(same, self.value)
        self._typed = ""

    def lines(self, width: int) -> list[Content]:
        """Show all the choices if they are few and fit, so that the field reads as a question."""
        row = joined("   ", map(self._draw_choice, self.choices))
        if len(self.choices) > _CHOICES_IN_SIGHT or row.cell_length > width or self.unmatched:
            return [_between_arrows(self, self.choices[self.value], width)]
        return [row]

    def _draw_choice(self, choice: Value) -> Content:
        if choice == self.value:
            return text((f"● {self.choices[choice]}", KEY if self.active else "bold"))
        values = list(self.choices)
        steps = (values.index(choice) - values.index(self.value)) % len(values)
        return clickable((f"○ {self.choices[choice]}", MUTED), *["right"] * steps)


class ChoicesField(Field, Generic[Value]):
    """Any number of a few values. Each is chosen as in a `ChoiceField`."""

    HINT = N_("Type its first letters. A comma adds another, and ⌫ takes the last away.")

    def __init__(self, choices: Mapping[Value, str], chosen: Sequence[Value], none: str) -> None:
        super().__init__()
        self._choices: dict[Value | None, str] = {None: none}
        self._choices.update(choices.items())
        self.restore(chosen)

    def restore(self, saved: Any) -> None:
        chosen = [it for each in saved for it in self._choices if it is not None and it == each]
        self._earlier = chosen[:-1]
        self._edit(chosen[-1] if chosen else None)

    def _edit(self, last: Value | None) -> None:
        # A dash replaces the label of the empty choice, so that typed letters do not match it.
        self._last = ChoiceField(self._choices | {None: "—"}, last)
        self._gather()

    @property
    def unmatched(self) -> str:
        return self._last.unmatched

    def leave(self) -> None:
        self._last.leave()

    def _gather(self) -> None:
        last = self._last.value
        self.value = tuple(dict.fromkeys(self._earlier + ([] if last is None else [last])))

    def press(self, key: str) -> bool:
        if key == "space" and self._earlier and self._last.value is None and not self.unmatched:
            pass  # Ignore a space after a comma, as in `sneak, charm`.
        elif key in (",", "+", "/") and not self.unmatched:
            self._earlier = list(self.value)
            self._edit(None)
        elif key == "backspace" and not self.unmatched:
            self._earlier = list(self.value[:-1])
            self._edit(None)
        elif self._last.press(key):
            self._gather()
        else:
            return False
        return True

    def lines(self, width: int) -> list[Content]:
        names = [self._choices[each] for each in self.value or (None,)]
        waiting = ["…"] if self.active and self.value and self._last.value is None else []
        return [_between_arrows(self, ", ".join(names + waiting), width)]


class TicksField(Field, Generic[Value]):
    """A yes or a no for each of a few values, and a count of the yeses."""

    HINT = N_("A number changes that answer.")

    def __init__(self, choices: Sequence[Value], ticked: Set[Value]) -> None:
        super().__init__()
        self._choices = {str(number): each for number, each in enumerate(choices, 1)}
        self.restore(ticked)

    def restore(self, saved: Any) -> None:
        self.value = frozenset(each for each in self._choices.values() if each in saved)

    def press(self, key: str) -> bool:
        if key in self._choices:
            self.value ^= {self._choices[key]}
        return key in self._choices

    def lines(self, width: int) -> list[Content]:
        boxes = (
            tick_box(key, each in self.value, self.active) for key, each in self._choices.items()
        )
        return [text(joined("   ", boxes), ("   = ", MUTED), (str(len(self.value)), "bold"))]


def tick(ticked: bool, label: str = "") -> Content:
    box = ("[x]", "bold $success") if ticked else ("[ ]", MUTED)
    return text(box, (f" {label}" if label else "", "bold" if ticked else MUTED))


def tick_box(key: str, ticked: bool, active: bool, label: str = "") -> Content:
    """Draw a tick box beside the key that toggles it. A click presses that key."""
    return clickable(text((f"{key} ", KEY if active else MUTED), tick(ticked, label)), key)


def _between_arrows(field: Field, chosen: str, width: int) -> Content:
    arrows = KEY if field.active else MUTED
    words = (
        (_("“{words}” is not on the list", words=field.unmatched), "$error")
        if field.unmatched
        else chosen
    )
    onward = text(fitted(words, width - 4), (" ›", arrows))
    return text(clickable(("‹ ", arrows), "left"), clickable(onward, "right"))


def yes_or_no(value: bool) -> ChoiceField[bool]:
    return ChoiceField({False: _("no"), True: _("yes")}, value)


def is_digit(key: str) -> bool:
    return len(key) == 1 and key in "0123456789"
