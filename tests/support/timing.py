"""A program in a pseudo-terminal, for the benchmarks. Linux only."""

import os
import re
import time
from contextlib import suppress
from pathlib import Path

import pexpect

from tests.support.pty import PATIENCE, Terminal

QUIET = 0.25
"""A screen counts as painted after this many seconds without output."""


class Timed(Terminal):
    """This times the raw bytes, since emulating the terminal would cost more than drawing it."""

    def painted(self, marker=b""):
        """Wait for a burst that holds the marker, and return when its last byte arrived."""
        output, last = b"", 0
        with suppress(pexpect.TIMEOUT):
            while True:
                done = output and marker in output
                output += self.process.read_nonblocking(1 << 16, QUIET if done else PATIENCE)
                last = time.perf_counter()
        assert output, "nothing was painted"
        assert marker in output, re.sub(rb"\x1b\[[\d;?]*\w", b"", output).decode()[-3000:]
        return last

    def answer(self, keys, marker=b""):
        start = time.perf_counter()
        self.send(keys)
        return self.painted(marker) - start

    def status(self, pattern):
        return int(re.search(pattern, Path(f"/proc/{self.process.pid}/status").read_text())[1])

    def cpu_seconds(self):
        fields = Path(f"/proc/{self.process.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")
