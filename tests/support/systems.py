"""Marks for the tests that need one kind of system."""

import sys
import tempfile
from pathlib import Path

import pytest

WINDOWS = sys.platform == "win32"


def _makes_symlinks():
    # Windows wants a privilege for it, and Wine pretends to succeed.
    with tempfile.TemporaryDirectory() as folder:
        link = Path(folder, "link")
        try:
            link.symlink_to(__file__)
        except OSError:
            return False
        return link.is_symlink()


def needs_unix(what):
    return pytest.mark.skipif(WINDOWS, reason=f"needs Unix: {what}")


needs_windows = pytest.mark.skipif(not WINDOWS, reason="needs Windows")
needs_symlinks = pytest.mark.skipif(not _makes_symlinks(), reason="needs symbolic links")
