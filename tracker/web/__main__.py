"""The other end of `child.ServerProcess`. Users run `tracker serve`."""

import os
import sys
import threading
from pathlib import Path

import msgspec

from tracker.errors import Refused
from tracker.locale import set_language
from tracker.web.child import Request, Status
from tracker.web.server import PageServer, PortInUse, listen


def _tell(status: Status) -> None:
    sys.stdout.buffer.write(msgspec.json.encode(status) + b"\n")
    sys.stdout.buffer.flush()


def _end_with_the_tracker() -> None:
    sys.stdin.buffer.read()
    # It writes nothing, so there is nothing to finish.
    os._exit(0)


def main() -> None:
    request = msgspec.json.decode(sys.stdin.buffer.readline(), type=Request)
    set_language(request.language)
    try:
        server = PageServer(Path(request.campaign), request.key)
        try:
            listener = listen(request.port, request.lan)
        except PortInUse:
            listener = listen(0, request.lan)
    except Refused as refusal:
        _tell(Status(failure=str(refusal)))
        return
    threading.Thread(target=_end_with_the_tracker, daemon=True).start()
    _tell(Status(port := listener.getsockname()[1]))
    server.run(listener, lambda viewers: _tell(Status(port, viewers)))


if __name__ == "__main__":
    main()
