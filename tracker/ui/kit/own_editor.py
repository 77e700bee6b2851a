"""Opening a field's text in the user's own editor, which VISUAL or EDITOR names."""

import os
import shlex
import shutil
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from textual.app import App

from tracker.errors import Refused
from tracker.locale import _
from tracker.storage import unsaved

LOOK_EVERY = 0.5
"""The editor's file is checked for changes at this interval, in seconds."""


class EditorFile:
    """A field's text, in a file for the editor.

    An editor with its own window may return at once, and save much later.
    """

    def __init__(self, path: Path, text: str) -> None:
        path.write_text(f"{text}\n" if text else "", "utf-8")
        self._path, self.last_read = path, text

    def merged_with(self, in_form: str) -> str:
        # An editor may take the file away, or empty it, for the instant that it saves.
        with suppress(Refused):
            if in_file := unsaved.read_edited(self._path):
                original, self.last_read = self.last_read, in_file
                return unsaved.with_edits(original, in_form, in_file)
        return in_form


def _command() -> list[str]:
    chosen = (os.environ.get("VISUAL") or os.environ.get("EDITOR") or "").strip()
    if not chosen:
        return ["notepad" if sys.platform == "win32" else "nano" if shutil.which("nano") else "vi"]
    if shutil.which(chosen):
        return [chosen]
    if sys.platform == "win32":
        return [word.strip('"') for word in shlex.split(chosen, posix=False)]
    return shlex.split(chosen)


def find() -> list[str]:
    """Return the editor's program and its arguments."""
    try:
        program, *arguments = _command()
    except ValueError as error:
        raise Refused(_("Your editor could not be opened: {why}.", why=error)) from None
    if not (found := shutil.which(program)):
        raise Refused(_("There is no editor “{name}”. Name yours in EDITOR.", name=program))
    return [found, *arguments]


def edit(app: App[None], editor: list[str], path: Path) -> None:
    """Hand the terminal to the editor until it closes."""
    waiting = _("Waiting for your editor. Save the text and close it, or press Ctrl+C to go back.")
    # An error must not escape `suspend`, or the app would not get the terminal back.
    with app.suspend(), suppress(OSError, UnicodeError):
        # Ctrl+C is for the editor alone. Ignoring the signal would make the editor ignore it too.
        before = signal.signal(signal.SIGINT, lambda _number, _frame: None)
        try:
            print(waiting, flush=True)
            subprocess.run([*editor, path], check=False)
        finally:
            signal.signal(signal.SIGINT, before)
