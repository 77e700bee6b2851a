"""The user's own text editor."""

import os
import shlex
import shutil
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

from textual.app import App, SuspendNotSupported

from tracker.campaign.errors import Refused
from tracker.campaign.limits import in_paragraphs
from tracker.locale import _
from tracker.storage.decoding import decode
from tracker.storage.files import MEGABYTE, read_bounded


def _command() -> list[str]:
    chosen = (os.environ.get("VISUAL") or os.environ.get("EDITOR") or "").strip()
    if not chosen:
        return ["notepad" if sys.platform == "win32" else "nano" if shutil.which("nano") else "vi"]
    if shutil.which(chosen):
        return [chosen]
    if sys.platform == "win32":
        return [word.strip('"') for word in shlex.split(chosen, posix=False)]
    return shlex.split(chosen)


def edit(app: App[None], words: str) -> str:
    """The text as the editor leaves it."""
    with tempfile.TemporaryDirectory(prefix="loop-tracker-", ignore_cleanup_errors=True) as folder:
        path = Path(folder, "text.md")
        try:
            program, *arguments = _command()
            if not (found := shutil.which(program)):
                raise Refused(_("There is no editor “{name}”. Name yours in EDITOR.", name=program))
            path.write_text(f"{words}\n" if words else "", "utf-8")
            # An error must not escape `suspend`, which would leave the screen given away.
            with app.suspend(), suppress(OSError):
                subprocess.run([found, *arguments, path], check=False)
        except (OSError, ValueError, SuspendNotSupported) as error:
            raise Refused(_("Your editor could not be opened: {why}.", why=error)) from None
        return in_paragraphs(decode(read_bounded(path, 2 * MEGABYTE))).removesuffix("\n")
