"""Asking the system for a window: its viewer for a file, or another terminal."""

import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

from tracker.errors import Refused
from tracker.locale import _

_TERMINALS = {
    "x-terminal-emulator": ["-e"], "gnome-terminal": ["--"], "konsole": ["-e"],
    "xfce4-terminal": ["-x"], "kitty": [], "alacritty": ["-e"], "foot": [], "xterm": ["-e"],
}  # fmt: skip
"""On Linux, each with the option that comes before a command."""


def _has_a_desktop() -> bool:
    if sys.platform in ("win32", "darwin"):
        return "SSH_CONNECTION" not in os.environ
    return bool(os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"))


def _start(command: list[str]) -> None:
    quiet = subprocess.DEVNULL
    subprocess.Popen(command, stdin=quiet, stdout=quiet, stderr=quiet, start_new_session=True)


def open_in_viewer(path: Path) -> None:
    refusal = Refused(_("No viewer could be opened here. The file is {path}", path=path))
    if not _has_a_desktop():
        raise refusal
    try:
        if sys.platform == "win32":
            os.startfile(path)
        else:
            _start(["open" if sys.platform == "darwin" else "xdg-open", str(path.absolute())])
    except OSError:
        raise refusal from None


def open_terminal(command: list[str]) -> bool:
    """Run it in a new window, and say whether the system has one to give."""
    if not _has_a_desktop():
        return False
    try:
        if sys.platform == "win32":
            subprocess.Popen(command, creationflags=subprocess.CREATE_NEW_CONSOLE)
        elif sys.platform == "darwin":
            script = ("on run argv", 'tell app "Terminal" to do script (item 1 of argv)', "end run")
            _start(["osascript", *(f"-e{line}" for line in script), shlex.join(command)])
        elif terminal := next(filter(shutil.which, _TERMINALS), None):
            _start([terminal, *_TERMINALS[terminal], *command])
        else:
            return False
    except OSError:
        return False
    return True
