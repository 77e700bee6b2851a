"""The command line, as a real process."""

import os
import subprocess
import sys

COMMAND = [sys.executable, "-m", "tracker"]


def run(*arguments, **environment):
    return subprocess.run(
        [*COMMAND, *map(str, arguments)],
        capture_output=True,
        # Into a pipe, Windows would write in its own code page.
        env=os.environ | {"PYTHONIOENCODING": "utf-8"} | environment,
        stdin=subprocess.DEVNULL,
        check=False,
    )
