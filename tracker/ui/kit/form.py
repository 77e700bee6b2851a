"""Fields to fill in. Enter accepts from any of them, and a refusal leaves all that was typed."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from msgspec import to_builtins
from msgspec.structs import replace
from textual.app import ComposeResult
from textual.content import Content

from tracker.errors import BadField, Refused
from tracker.locale import N_, _
from tracker.storage.unsaved import UnsavedText
from tracker.ui.kit.audience import Audience
from tracker.ui.kit.commands import CANCEL_KEY, Command, Context
from tracker.ui.kit.drafting_dialog import DraftingDialog
from tracker.ui.kit.fields import Field, TextField
from tracker.ui.kit.fields_dialog import AnyField
from tracker.ui.kit.prose_field import ProseField
from tracker.ui.kit.text import MUTED, Piece, text
from tracker.ui.kit.view import run_all

_OWN_EDITOR = Command(
    "own_editor", "ctrl+o ctrl+g", N_("Write it in your own editor"), N_("Own editor")
)
PROSE_KEYS = (
    Command("new_line", "ctrl+n shift+enter alt+enter", N_("Start a new line"), N_("New line")),
    Command("enlarge", "ctrl+l ctrl+f", N_("Write it full-screen"), N_("Full screen")),
    _OWN_EDITOR,
)

_EDITOR_KEYS = Context(
    "editor",
    N_("The editor"),
    (
        Command("submit", "ctrl+s", N_("Accept"), N_("Accept")),
        Command("new_line", "enter", N_("Start a new line")),
        _OWN_EDITOR,
        CANCEL_KEY,
    ),
    ("everywhere",),
    spelling=True,
)
_KEYS = Context(
    "form",
    N_("Forms"),
    (
        Command("submit", "enter", N_("Accept"), N_("Accept")),
        Command("next", "tab down", N_("Next field"), N_("Next field"), call=("step", 1)),
        Command("previous", "shift+tab up", N_("Previous field"), call=("step", -1)),
        *PROSE_KEYS,
        CANCEL_KEY,
    ),
    ("everywhere",),
    spelling=True,
)


class Form(DraftingDialog):
    CONTEXT = _KEYS

    def __init__(
        self,
        title: str,
        fields: Mapping[str, tuple[str, AnyField]],
        submit: Callable[..., Any],
        then: Callable[[Any], object] = lambda result: None,
        intro: Sequence[Piece] = (),
    ) -> None:
        """Make a form. `fields` maps each field's name to its label and its widget.

        `submit` gets the values as keyword arguments. `then` gets its result, once the form closes.
        """
        super().__init__(title, fields, intro)
        self._submit, self._then = submit, then
        self._was_accepted = False
        self._warned: tuple[str, object] | None = None
        """This holds the last key's warning, and the text that it was about."""

    def bookmark(self) -> Callable[[], None]:
        texts = (each for each in self._widgets if isinstance(each, TextField | ProseField))
        others = (each for each in self._widgets if isinstance(each, Field))
        rewrite = run_all(*(partial(each.rewrite, each.value) for each in texts))
        restore = run_all(*(partial(each.restore, to_builtins(each.value)) for each in others))
        # Accepted choices stay, or a note that was saved as private would come back public.
        return lambda: rewrite() if self._was_accepted else run_all(rewrite, restore)()

    def suggests(self, name: str) -> bool:
        if name in ("new_line", "enlarge", "own_editor"):
            return isinstance(self._active, ProseField)
        return name != "next" or len(self.fields) > 1

    def press(self, key: str) -> None:
        earlier = self._warned
        try:
            super().press(key)
        finally:
            # A warning holds for the next key only.
            if self._warned == earlier:
                self._warned = None

    def do_enlarge(self) -> None:
        self.open(_EnlargedField(self, self._prose_name))

    def guard_typing(self, warning: str) -> None:
        """Refuse a key that would lose typed text, unless the previous key got that warning."""
        typed = self._typed_values()
        if typed != self.untouched and self._warned != (warning, typed):
            self._warned = warning, typed
            raise Refused(_(warning, accept=self.key_for("submit")))

    def do_back(self) -> None:
        self._take_in_edits()
        self.guard_typing(
            N_("This is not saved. {accept} saves it; the same key again discards it.")
        )
        super().do_back()

    def do_quit(self) -> None:
        self.guard_typing(N_("This is not saved. {accept} saves it; the same key again quits."))
        super().do_quit()

    def _require_listed_choices(self) -> None:
        for name, (label, field) in self.fields.items():
            if isinstance(field, Field) and (words := field.unmatched):
                why = _(
                    "{field}: “{words}” is not on the list. ← → go through it.",
                    field=label,
                    words=words,
                )
                raise BadField(name, why)

    def do_submit(self) -> None:
        self.do_step(0)
        self._take_in_edits()
        try:
            self._require_listed_choices()
            result = self._submit(**self.values())
        except BadField as bad:
            if bad.field in self.fields:
                self.set_focus(self.fields[bad.field][1])
            raise
        self._was_accepted = True
        self.close()
        self.shell.attempt(partial(self._then, result))


class Editor(Form):
    """It edits one text on the whole screen, where Enter starts a new line."""

    CONTEXT = _EDITOR_KEYS
    SEE_THROUGH = False

    def __init__(
        self, title: str, field: ProseField, submit: Callable[[str], object], name: str = "words"
    ) -> None:
        super().__init__(title, {name: (title, field)}, lambda **values: submit(values[name]))

    def body(self) -> ComposeResult:
        yield self._prose

    def take_as_text(self, key: str) -> bool:
        return super().take_as_text(key) or key in ("up", "down")

    def idle_status(self) -> Content:
        markdown = _("Markdown. A line that begins with > is for reading aloud.")
        is_notes = self._prose.audience is Audience.GM
        return text(super().idle_status(), (f" {markdown}" if is_notes else "", MUTED))


class _EnlargedField(Editor):
    """It edits one field of a form, which stays open underneath."""

    def __init__(self, form: Form, name: str) -> None:
        label, field = form.fields[name][0], form._prose
        enlarged = ProseField(field.audience, field.value, redact=field.redact)
        super().__init__(f"{form.heading()} · {label}", enlarged, field.rewrite, name)
        self._form = form

    def begin(self) -> None:
        super().begin()
        if self._form._editor_files:
            self._watch_the_editor()

    @property
    def _owner(self) -> Form:
        return self._form

    def _unsaved_text(self) -> UnsavedText:
        whole = self._form._unsaved_text()
        return replace(whole, values=whole.values | super()._unsaved_text().values)


def ask(
    title: str, label: str, submit: Callable[[str], object], value: str = "", hint: str = ""
) -> Form:
    """Return a form for one line of text."""
    return Form(title, {"line": (label, TextField(value, hint))}, lambda line: submit(line))


def ask_prose(title: str, label: str, submit: Callable[[str], object], field: ProseField) -> Form:
    """Return a form for a text that may run to paragraphs."""
    return Form(title, {"words": (label, field)}, lambda words: submit(words))
