"""Bytes become the text that was saved."""

import subprocess
import sys

import pytest

from tracker.campaign.errors import Refused
from tracker.storage.decoding import decode, readings

TEXTS = [
    "name,notes\nAna,she’s\n", "name\nÉlodie\nsœur\n", "name\nJosé", "name\nSøren\x1a",
    "name\n\x1b[1mAna\n", "BMX\nname\n", "ID3,name\n", '<meta charset="macintosh"> é',
]  # fmt: skip
UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-be"]


@pytest.mark.parametrize("encoding", [*UNICODE, "cp1252"])
def test_short_files_are_read_as_saved(encoding):
    assert [decode(text.encode(encoding)) for text in TEXTS] == TEXTS


@pytest.mark.parametrize("encoding", UNICODE)
def test_unicode_has_one_reading(encoding):
    assert readings("name\nŁucja 🎲\n".encode(encoding)) == ["name\nŁucja 🎲\n"]


def test_mac_roman_is_among_the_readings():
    assert "name\nÁngel\n" in readings("name\nÁngel\n".encode("mac-roman"))


@pytest.mark.parametrize("data", [b"name\nA\0na\n", b"name\0\0\0\xff\x01\x02"])
def test_what_is_not_text_is_refused(data):
    with pytest.raises(Refused, match="not text"):
        decode(data)


def test_a_campaign_opens_without_loading_the_detector(party, tmp_path):
    script = "import sys, tracker.cli as c; sys.exit(c.main() or 'chardet' in sys.modules)"
    command = [sys.executable, "-c", script, "party", party.save(tmp_path / "a.json")]
    result = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, check=False)
    assert (result.returncode, result.stderr) == (0, b"")
