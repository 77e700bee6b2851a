"""A real process in a real pseudo-terminal, and what a terminal would make of its output."""

import os
import sys
import time

import pexpect
import pyte

PATIENCE = 60


class Terminal:
    def __init__(self, *arguments, size=(80, 24), python=sys.executable, **environment):
        self.screen = pyte.Screen(*size)
        self._stream = pyte.ByteStream(self.screen)
        self.process = pexpect.spawn(
            str(python),
            list(map(str, arguments)),
            env=os.environ | {"TERM": "xterm-256color", **environment},
            dimensions=size[::-1],
        )
        self.process.delaybeforesend = None

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.process.close(force=True)

    @property
    def text(self):
        return "\n".join(self.screen.display)

    def send(self, keys):
        self.process.send(keys.encode())

    def read(self, timeout):
        data = self.process.read_nonblocking(1 << 16, timeout)
        arrived = time.perf_counter()
        self._stream.feed(data)
        return arrived

    def wait_for(self, wanted):
        """Return the time at which the bytes that showed it arrived."""
        arrived = time.perf_counter()
        deadline = arrived + PATIENCE
        while wanted not in self.text:
            try:
                arrived = self.read(max(0, deadline - time.perf_counter()))
            except (pexpect.TIMEOUT, pexpect.EOF):
                raise AssertionError(f"never saw {wanted!r}:\n{self.text}") from None
        return arrived

    def exit_status(self):
        self.process.expect(pexpect.EOF, timeout=PATIENCE)
        self.process.close()
        return self.process.exitstatus


def tracker(*arguments, **options):
    return Terminal("-m", "tracker", *arguments, **options)
