"""The server as a child of the GM's tracker, which it tells how it is doing, a line at a time."""

import subprocess
import sys
import threading
from collections.abc import Callable
from pathlib import Path

import msgspec

from tracker.locale import Language, _


class Request(msgspec.Struct, frozen=True):
    campaign: str
    key: str
    port: int
    lan: bool
    language: Language


class Status(msgspec.Struct, frozen=True):
    port: int = 0
    """0 until it is listening."""
    viewers: int = 0
    failure: str = ""


class ServerProcess:
    """It ends when its standard input closes, as that does even if the tracker is killed."""

    def __init__(self, request: Request, on_status: Callable[[Status], None]) -> None:
        """`on_status` is called from another thread."""
        self._is_stopping = False
        self._process = subprocess.Popen(
            [sys.executable, "-m", __package__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            # Where `-m` finds this very package, and no file of the GM's.
            cwd=Path(__file__).parents[2],
            # Away from the terminal, so that a Ctrl+C there is not for it.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
        assert self._process.stdin
        self._process.stdin.write(msgspec.json.encode(request) + b"\n")
        self._process.stdin.flush()
        threading.Thread(target=self._listen, args=[on_status], daemon=True).start()

    def _listen(self, on_status: Callable[[Status], None]) -> None:
        assert self._process.stdout
        status = Status()
        with self._process.stdout as lines:
            for line in lines:
                on_status(status := msgspec.json.decode(line, type=Status))
        if not (self._is_stopping or status.failure):
            on_status(Status(failure=_("The players’ page has stopped.")))

    def stop(self) -> None:
        """Its port is free once this returns."""
        self._is_stopping = True
        assert self._process.stdin
        self._process.stdin.close()
        try:
            self._process.wait(timeout=0.5)
        except subprocess.TimeoutExpired:
            self._process.kill()
            self._process.wait()
