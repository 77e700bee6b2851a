"""Fields whose words outlast a crash, and can be written in the user's own editor.

The shell saves what `unsaved` returns after every key, and offers it again on opening.
"""

from collections.abc import Mapping, Sequence
from functools import partial

from msgspec import to_builtins
from textual.app import SuspendNotSupported
from textual.timer import Timer

from tracker.errors import Refused
from tracker.locale import _
from tracker.storage import unsaved
from tracker.storage.unsaved import UnsavedText
from tracker.text.strings import one_line, strip_controls
from tracker.ui.kit import own_editor
from tracker.ui.kit.fields import DigitField, Field, NumberField, TextField
from tracker.ui.kit.fields_dialog import AnyField, FieldsDialog
from tracker.ui.kit.prose_field import ProseField
from tracker.ui.kit.text import Piece

_TYPED = TextField | ProseField | DigitField | NumberField


class DraftingDialog(FieldsDialog):
    def __init__(
        self, title: str, fields: Mapping[str, tuple[str, AnyField]], intro: Sequence[Piece]
    ) -> None:
        super().__init__(title, fields, intro)
        self.untouched = self._typed_values()
        """The typed fields hold these values until something is written that could be lost."""
        self._editor_files: dict[str, own_editor.EditorFile] = {}
        """The user's own editor has been given these fields."""
        self._edit_timer: Timer | None = None

    def _typed_values(self) -> dict[str, str | int]:
        fields = ((name, field) for name, (_label, field) in self.fields.items())
        return {name: field.value for name, field in fields if isinstance(field, _TYPED)}

    def unsaved(self) -> dict[object, UnsavedText]:
        text = self._unsaved_text()
        return {self._owner: text} if text.values or text.in_editor else {}

    def _unsaved_text(self) -> UnsavedText:
        typed = self._typed_values().items()
        changed = {name: value for name, value in typed if value != self.untouched[name]}
        choices = {name: to_builtins(field.value) for name, field in self._choices().items()}
        in_editor = {name: each.last_read for name, each in self._editor_files.items()}
        return UnsavedText(self._title, changed, self.origin, choices, in_editor)

    def _choices(self) -> dict[str, Field]:
        fields = ((name, field) for name, (_label, field) in self.fields.items())
        return {name: field for name, field in fields if not isinstance(field, _TYPED)}

    @property
    def _owner(self) -> "DraftingDialog":
        """Return the dialog that will save what is typed here."""
        return self

    def fill_in(self, draft: UnsavedText) -> bool:
        """Put unsaved text back, and say whether each value had a field to go in."""
        kinds = {name: type(value) for name, value in self._typed_values().items()}
        if any(kinds.get(name) is not type(value) for name, value in draft.values.items()):
            return False
        if not self._choices().keys() <= draft.choices.keys():
            return False
        self.choose(draft.choices)
        for name, value in draft.values.items():
            if isinstance(field := self.fields[name][1], ProseField):
                field.load_text(strip_controls(str(value)))
            else:
                field.value = one_line(value) if isinstance(value, str) else value
        return True

    def choose(self, choices: Mapping[str, object]) -> None:
        for name, field in self._choices().items():
            if name in choices:
                field.restore(choices[name])

    def do_own_editor(self) -> None:
        name, editor, autosave = self._prose_name, own_editor.find(), self.shell.autosave
        self.shell.end_typing_run()
        self._take_in_edits()
        try:
            path = unsaved.editor_path(autosave.write(self._owner, self._unsaved_text()), name)
            self._owner._editor_files[name] = own_editor.EditorFile(path, self._prose.value)
            autosave.write(self._owner, self._unsaved_text())
            own_editor.edit(self.shell, editor, path)
        except (OSError, SuspendNotSupported) as error:
            raise Refused(_("Your editor could not be opened: {why}.", why=error)) from None
        self._watch_the_editor()
        self._owner._watch_the_editor()
        if not self._take_in_edits():
            self.shell.say(_("If your editor is still open, what you save there will appear here."))

    def _watch_the_editor(self) -> None:
        if not self._edit_timer:
            self._edit_timer = self.set_interval(own_editor.LOOK_EVERY, self._look_for_edits)

    def _take_in_edits(self) -> bool:
        """Say whether the user's own editor had saved anything new."""
        before = self.values()
        for name, file in self._owner._editor_files.items():
            if name in self.fields and isinstance(field := self.fields[name][1], ProseField):
                field.rewrite(file.merged_with(field.value))
        if has_changed := self.values() != before:
            self.shell.end_typing_run()
            self.shell.note_unsaved_text()
        return has_changed

    def _look_for_edits(self) -> None:
        if self.shell.screen is self and self._take_in_edits():
            self.shell.perform(
                partial(self.shell.say, _("The text has come back from your editor."))
            )
