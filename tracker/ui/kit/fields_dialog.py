"""A dialog of labelled fields: how they are laid out, and how keys move through them."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from rich.cells import cell_len
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content

from tracker.errors import Refused
from tracker.locale import _
from tracker.text.strings import shortened
from tracker.ui.kit.audience import audience_note
from tracker.ui.kit.fields import DigitField, Field, TextField
from tracker.ui.kit.lines import Lines
from tracker.ui.kit.prose_field import ProseField
from tracker.ui.kit.text import KEY, MUTED, POINTER, Piece, cell, link_style, paragraphs, text
from tracker.ui.kit.view import Dialog

AnyField = TextField | ProseField | Field
Fields = dict[str, tuple[str, AnyField]]
"""It maps each field's name to its label and its widget."""
_NARROWEST_LABEL, _WIDEST_LABEL = 21, 30


class FieldsDialog(Dialog):
    def __init__(
        self, title: str, fields: Mapping[str, tuple[str, AnyField]], intro: Sequence[Piece]
    ) -> None:
        super().__init__()
        self.fields, self._title, self._intro = fields, title, intro
        self._last_active: AnyField | None = None
        self._has_moved_on = False
        """It is true just after a digit has moved the cursor on to the next field."""

    def heading(self) -> str:
        return self._title

    def body(self) -> ComposeResult:
        yield Lines(partial(paragraphs, self._intro))
        longest = max((cell_len(label) for label, _field in self.fields.values()), default=0)
        width = min(max(longest + len(f"{POINTER}   "), _NARROWEST_LABEL), _WIDEST_LABEL)
        yield from (self.row(key, label_width=width) for key in self.fields)

    def row(self, key: str, style: str = MUTED, label_width: int | None = None) -> Horizontal:
        field = self.fields[key][1]

        def draw(width: int) -> list[Content]:
            name = shortened(self.label_of(key), width - 3)
            active = text((f"{POINTER} {name}", KEY))
            shown = cell(active if self.focused is field else (f"  {name}", style), width - 1)
            return [shown.stylize(link_style(key))]

        beside = Lines(draw, classes="label")
        beside.styles.width = label_width
        return Horizontal(beside, field, classes="field")

    def label_of(self, key: str) -> str:
        return self.fields[key][0]

    def follow(self, target: str) -> None:
        """A click on a label goes to its field."""
        self.set_focus(self.fields[target][1])

    @property
    def _widgets(self) -> list[AnyField]:
        return [field for _label, field in self.fields.values()]

    @property
    def _active(self) -> AnyField:
        """Textual clears the focus while the terminal's window is behind another."""
        fields = (each for each in self._widgets if each is self.focused)
        self._last_active = next(fields, self._last_active or self._widgets[0])
        return self._last_active

    def values(self) -> dict[str, Any]:
        return {name: field.value for name, (_label, field) in self.fields.items()}

    @property
    def is_writing(self) -> bool:
        return True

    @property
    def text_field(self) -> TextField | ProseField | None:
        return field if isinstance(field := self._active, TextField | ProseField) else None

    def begin(self) -> None:
        self.set_focus(self._widgets[0])

    def on_descendant_focus(self) -> None:
        self.draw()

    def idle_status(self) -> Content:
        if (typed := self.text_field) and typed.audience:
            return audience_note(typed.audience, typed.value, typed.redact)
        field = self._active
        return text((_(field.HINT) if isinstance(field, Field) else "", MUTED))

    def press(self, key: str) -> None:
        has_moved_on, self._has_moved_on = self._has_moved_on, False
        # Many people press Tab after every field, and the digit has moved on for them already.
        if not (key == "tab" and has_moved_on):
            super().press(key)

    def take_as_text(self, key: str) -> bool:
        field = self._active
        if field.press(key):
            digits = [each for each in self._widgets if isinstance(each, DigitField)]
            if len(digits) > 1 and field in digits and field is not self._widgets[-1]:
                self.do_step(1)
                self._has_moved_on = True
            return True
        if isinstance(field, DigitField) and key in ("backspace", "left", "right"):
            self.do_step(1 if key == "right" else -1)
            return True
        return False

    def pasted(self, pasted: str) -> None:
        if field := self.text_field:
            field.paste(pasted)
        else:
            super().pasted(pasted)

    def do_step(self, by: int) -> None:
        widgets = self._widgets
        if isinstance(field := self._active, Field):
            field.leave()
        self.set_focus(widgets[(widgets.index(self._active) + by) % len(widgets)])

    @property
    def _prose(self) -> ProseField:
        if not isinstance(field := self._active, ProseField):
            raise Refused(_("This field holds one line."))
        return field

    @property
    def _prose_name(self) -> str:
        return next(name for name, (_label, each) in self.fields.items() if each is self._prose)

    def do_new_line(self) -> None:
        self._prose.paste("\n")
