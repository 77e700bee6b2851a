"""Bytes become the text that was saved."""

import subprocess
import sys

import pytest

from tracker.errors import Refused
from tracker.storage.decoding import decode

TEXTS = [
    "", "name,notes\nAna,she’s\n", "name\nÉlodie\nsœur\n",
    "Nombre;Edad;Técnica;Corazón;Maña;Empatía\nÍñigo;12;4;1;1;0\nBegoña;11;1;5;0;2\n",
]  # fmt: skip
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_short_files_are_read_as_saved(encoding):
    assert [decode(text.encode(encoding)).text for text in TEXTS] == TEXTS


def test_so_is_a_sheet_from_a_mac():
    text = "Nombre;Técnica;Corazón;Maña;Empatía\nÍñigo;4;1;1;0\n"
    assert decode(text.encode("mac-roman")).text == text


def test_a_tie_goes_to_windows_and_a_legacy_encoding_is_named_with_its_cure():
    text, warning = decode("Nombre,Edad\r\nMaría,12\r\n".encode("cp1252"))
    assert "María" in text
    assert "Windows-1252" in warning
    assert "UTF-8" in warning


@pytest.mark.parametrize("encoding", [it for it in ENCODINGS if it.startswith("utf")])
def test_unicode_needs_no_warning(encoding):
    assert {decode(text.encode(encoding)).warning for text in TEXTS} == {""}


def test_what_is_not_text_is_refused():
    with pytest.raises(Refused, match="Save it as UTF-8"):
        decode(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR")


def test_a_campaign_opens_without_loading_the_detector(party, tmp_path):
    script = "import sys, tracker.cli as c; sys.exit(c.main() or 'chardet' in sys.modules)"
    command = [sys.executable, "-c", script, "party", party.save(tmp_path / "a.json")]
    result = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, check=False)
    assert result.returncode == 0
    assert result.stderr == b""
