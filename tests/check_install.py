"""Install the tracker away from the checkout, from a wheel and from a git URL, and run its demo.

python -m tests.check_install
"""

import contextlib
import os
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

from tests.support.home import environment_at
from tests.support.pty import Terminal

ROOT = Path(__file__).resolve().parents[1]


def check(requirement, folder):
    venv.create(folder)
    python, tracker = folder / "bin" / "python", folder / "bin" / "tracker"
    pip = [sys.executable, "-m", "pip", "--python", python, "install", "-q", requirement]
    subprocess.run(pip, check=True)
    home = environment_at(folder)
    with Terminal(tracker, "demo", "--lang", "es", python=python, **home) as terminal:
        # The demo's campaign and the translations are data files, which a package can leave out.
        terminal.wait_for("Las campanas del embalse")
        terminal.wait_for("Cuenta atrás")
        terminal.send("jx\r")
        terminal.wait_for("Exportado")
        terminal.send("q")
        assert terminal.exit_status() == 0
    # So are the page's templates.
    subprocess.run([tracker, "new", folder / "a.json"], check=True, env=os.environ | home)
    book = subprocess.check_output([tracker, "book", folder / "a.json"], env=os.environ | home)
    assert b"</html>" in book
    subprocess.run([tracker, "--version"], check=True, env=os.environ | home)


def main():
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        subprocess.run([sys.executable, "-m", "pip", "wheel", "-q", "--no-deps", ROOT], check=True)
        check(next(Path(scratch).glob("*.whl")), Path(scratch, "from-wheel"))
        if (ROOT / ".git").exists():
            check(f"git+{ROOT.as_uri()}", Path(scratch, "from-git"))


if __name__ == "__main__":
    main()
