"""Fields to fill in. Enter accepts from any of them, and a refusal leaves all that was typed."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content

from tracker.campaign.errors import BadField, Refused
from tracker.locale import N_, _
from tracker.locale.formats import shortened
from tracker.ui.kit.commands import CANCEL_KEY, Command, Context
from tracker.ui.kit.fields import DigitField, Field, TextField
from tracker.ui.kit.lines import Lines
from tracker.ui.kit.text import KEY, MUTED, POINTER, Piece, cell, paragraphs, text
from tracker.ui.kit.view import Dialog

AnyField = TextField | Field
Fields = dict[str, tuple[str, AnyField]]
"""Each field's label and widget, under the name by which `submit` takes its value."""

_KEYS = Context(
    "form",
    N_("Forms"),
    (
        Command("submit", "enter", N_("Accept"), N_("Accept")),
        Command("next", "tab down", N_("Next field"), N_("Next field"), ("step", 1)),
        Command("previous", "shift+tab up", N_("Previous field"), call=("step", -1)),
        CANCEL_KEY,
    ),
    ("everywhere",),
    spelling=True,
)


class Form(Dialog):
    CONTEXT = _KEYS

    def __init__(
        self,
        title: str,
        fields: Mapping[str, tuple[str, AnyField]],
        submit: Callable[..., Any],
        then: Callable[[Any], object] = lambda result: None,
        intro: Sequence[Piece] = (),
    ) -> None:
        """`then` gets the result of `submit`, once the form has closed."""
        super().__init__()
        self.fields = fields
        self._title, self._submit, self._then, self._intro = title, submit, then, intro
        self._untouched = self._typed_values()
        self._warned = False

    def heading(self) -> str:
        return self._title

    def body(self) -> ComposeResult:
        yield Lines(partial(paragraphs, self._intro))
        yield from map(self.row, self.fields)

    def row(self, name: str, style: str = MUTED) -> Horizontal:
        label, field = self.fields[name]

        def draw(width: int) -> list[Content]:
            name = shortened(label, width - 3)
            active = text((f"{POINTER} {name}", KEY))
            return [cell(active if self.focused is field else (f"  {name}", style), width - 1)]

        return Horizontal(Lines(draw, classes="label"), field, classes="field")

    @property
    def _widgets(self) -> list[AnyField]:
        return [field for _label, field in self.fields.values()]

    @property
    def _active(self) -> AnyField:
        return next((each for each in self._widgets if each is self.focused), self._widgets[0])

    def values(self) -> dict[str, Any]:
        return {name: field.value for name, (_label, field) in self.fields.items()}

    def _typed_values(self) -> list[object]:
        return [each.value for each in self._widgets if isinstance(each, TextField | DigitField)]

    def begin(self) -> None:
        self.set_focus(self._widgets[0])

    def on_descendant_focus(self) -> None:
        self.draw()

    def suggests(self, name: str) -> bool:
        return name != "next" or len(self.fields) > 1

    def idle_status(self) -> Content:
        field = self._active
        return text((_(field.HINT) if isinstance(field, Field) else "", MUTED))

    def press(self, key: str) -> None:
        warned = self._warned
        try:
            super().press(key)
        finally:
            # A warning holds for the next key only.
            self._warned &= not warned

    def typed(self, key: str) -> bool:
        field = self._active
        if field.press(key):
            # Only within a run of digits. After a lone one, the GM's own Tab would skip a field.
            digits = [each for each in self._widgets if isinstance(each, DigitField)]
            if len(digits) > 1 and field in digits and field is not self._widgets[-1]:
                self.do_step(1)
            return True
        if isinstance(field, DigitField) and key in ("backspace", "left", "right"):
            self.do_step(1 if key == "right" else -1)
            return True
        return False

    def pasted(self, pasted: str) -> None:
        self._warned = False
        if isinstance(field := self._active, TextField):
            field.paste(pasted)
        else:
            super().pasted(pasted)

    def do_step(self, by: int) -> None:
        widgets = self._widgets
        self.set_focus(widgets[(widgets.index(self._active) + by) % len(widgets)])

    def _guard_typing(self, warning: str) -> None:
        if not self._warned and self._typed_values() != self._untouched:
            self._warned = True
            raise Refused(_(warning, accept=self.key_for("submit")))

    def do_back(self) -> None:
        self._guard_typing(
            N_("This is not saved. {accept} saves it; the same key again discards it.")
        )
        super().do_back()

    def do_quit(self) -> None:
        self._guard_typing(N_("This is not saved. {accept} saves it; the same key again quits."))
        super().do_quit()

    def do_submit(self) -> None:
        try:
            result = self._submit(**self.values())
        except BadField as bad:
            if bad.field in self.fields:
                self.set_focus(self.fields[bad.field][1])
            raise
        self.close()
        self._then(result)


def ask(
    title: str, label: str, submit: Callable[[str], object], value: str = "", hint: str = ""
) -> Form:
    """A form for one line of text."""
    return Form(title, {"line": (label, TextField(value, hint))}, lambda line: submit(line))
