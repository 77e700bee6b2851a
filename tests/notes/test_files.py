"""Files and folders as they are really saved, and those that are refused."""

import unicodedata
from pathlib import Path

import pytest

from tests.support.outline import outline_read
from tracker.errors import Refused
from tracker.notes.load import files
from tracker.notes.parsed_notes import read_notes

MARSH = Path(__file__).with_name("mysteries") / "pantano"
NOTES = "# Añil\n\n## Cuenta atrás\n\n1. Lluvia…\n\n## El desván\n\n- Abrir el baúl (Maña)\n"


def folder(root, contents):
    for name, content in contents.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return root


def titles(path):
    return [scene.title for scene in outline_read(read_notes(path)).scenes]


@pytest.mark.parametrize(
    "saved",
    [
        NOTES.encode("utf-8-sig"),
        NOTES.replace("\n", "\r\n").encode("utf-16"),
        NOTES.replace("\n", "\r").encode(),
        NOTES.replace("\n", "\r\n").encode("cp1252"),
        unicodedata.normalize("NFD", NOTES).encode(),
        NOTES.replace("Lluvia", "\x1b[31mLluvia\u202e").encode(),
        NOTES.replace("## ", "##\u00a0").replace("El ", "El\u00a0").encode(),
        NOTES.replace("\n", " \n").encode(),
    ],
    ids=["bom", "utf-16", "cr", "cp1252", "decomposed", "escapes", "no-break", "trailing"],
)
def test_a_file_however_saved_reads_as_a_clean_one(tmp_path, saved):
    folder(tmp_path, {"clean.md": NOTES, "saved.md": saved})
    reading = read_notes(tmp_path / "saved.md")
    assert outline_read(reading) == outline_read(read_notes(tmp_path / "clean.md"))
    assert outline_read(reading).countdown == ("Lluvia…",)
    assert outline_read(reading).scenes[0].title == "El desván"


def test_a_vaults_clutter_and_decomposed_names_change_nothing(tmp_path):
    notes = {
        unicodedata.normalize("NFD", str(path.relative_to(MARSH))): path.read_bytes()
        for path in MARSH.rglob("*.md")
    }
    clutter = [".obsidian/help.md", ".trash/Old.md", "._a.md", "__MACOSX/a.md", "img/map.png"]
    vault = folder(tmp_path / "pantano", notes | dict.fromkeys(clutter, b"# \x89PNG\0"))
    assert read_notes(vault).sections == read_notes(MARSH).sections


def test_notes_come_in_the_order_of_their_numbers_under_the_folders_name(tmp_path, monkeypatch):
    vault = folder(tmp_path / "Fog", {"10 Weir.md": "a", "9_Mill.txt": "b", "Fog.md": "Thick."})
    monkeypatch.chdir(vault)
    outline = outline_read(read_notes(Path()))
    assert outline.title == "Fog"
    assert outline.notes == "Thick."
    assert titles(vault) == ["Mill", "Weir"]


@pytest.mark.parametrize(
    ("notes", "title", "scenes"),
    [
        ({"README.md": "# Thick fog\nHello.", "Mill.md": "a"}, "Thick fog", ["Mill"]),
        ({"1 Background.md": "# What began in 1974\na", "Mill.md": "a"}, "Fog", ["Mill"]),
        ({"Fog.md": "- Cross it (Move)", "Mill.md": "a"}, "Fog", ["Fog", "Mill"]),
        ({"a.md": "# Mill\na\n## Countdown\n- b", "b.md": "# Weir\nc"}, "Fog", ["Mill", "Weir"]),
        ({"Places.md": "# Around town\n## Mill\na\n## Weir\nb"}, "Fog", ["Mill", "Weir"]),
    ],
)
def test_a_folder_takes_its_title_only_from_a_note_about_the_whole(tmp_path, notes, title, scenes):
    vault = folder(tmp_path / "Fog", notes)
    assert outline_read(read_notes(vault)).title == title
    assert titles(vault) == scenes


def test_nothing_outside_the_folder_is_read(tmp_path):
    outside = folder(tmp_path / "outside", {"diary.md": "PRIVATE"})
    vault = folder(tmp_path / "Fog", {"Mill.md": "![[../outside/diary]] [a](../outside/diary.md)"})
    try:
        (vault / "file.md").symlink_to(outside / "diary.md")
        (vault / "folder").symlink_to(outside, target_is_directory=True)
        (vault / "loop").symlink_to(vault, target_is_directory=True)
    except OSError:
        pytest.skip("This user cannot make links.")
    if not (vault / "loop").is_symlink():
        pytest.skip("This system makes no links.")
    reading = read_notes(vault)
    assert "PRIVATE" not in repr(reading.source)
    assert reading.doubts[:1] == ["file.md: It is a link, so it was not read. And 2 more like it."]


def test_a_pdf_among_notes_is_reported(tmp_path):
    reading = read_notes(folder(tmp_path / "Fog", {"Mill.md": "a", "map.PDF": b"%PDF-1.4"}))
    assert reading.doubts == [
        "map.PDF: It was not read: it is a PDF; copy its text into a Markdown or text file.",
        "Fog: No heading is plainly the title, so it is “Fog”.",
    ]


REFUSED = {
    "pdf": ({"a.pdf": b"%PDF-1.7"}, "a.pdf", "it is a PDF"),
    "renamed pdf": ({"a.md": b"%PDF-1.7\n"}, "a.md", "it is a PDF"),
    "word": ({"a.docx": b"PK\x03\x04"}, "a.docx", "Word file is damaged"),
    "rich text": ({"a.txt": b"{\\rtf1 a}"}, "a.txt", "document that is not read"),
    "only old Word": ({"f/a.doc": b"x"}, "f", "document that is not read"),
    "picture": (
        {"a.png": b"\x89PNG\r\n\x1a\n" + bytes(range(256)) * 9},
        "a.png",
        "a.png: This could not be read as text",
    ),
    "missing": ({}, "a.md", "no such file"),
    "blank": ({"a.md": "\ufeff \r\n"}, "a.md", "it is empty"),
    "no notes": ({"f/.obsidian/a.md": "a", "f/b.md": "", "f/c.png": "c"}, "f", "holds no notes"),
    "large file": ({"a.md": b"a" * (files.SIZE + 1)}, "a.md", "limit of 5 MB"),
    "large folder": ({f"f/{n}.md": b"a" * 2_600_000 for n in "ab"}, "f", "limit of 5 MB"),
    "many notes": ({f"f/{n}.md": "a" for n in range(501)}, "f", "more than 500 notes"),
    "deep folders": ({"f/" * 10 + "a.md": "a"}, "f", "more than 8 deep"),
    "deep quotes": ({"a.md": "a\n\n" + ">" * 5000}, "a.md", "line 3: .* more than 20 deep"),
    "deep lists": ({"a.md": "- " * 21 + "a"}, "a.md", "more than 20 deep"),
    "long scene": ({"a.md": "# a\n## b\n" + "c" * 200_001}, "a.md", "200000 characters"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_a_refusal_names_its_cause(tmp_path, case):
    contents, path, cause = REFUSED[case]
    with pytest.raises(Refused, match=cause):
        assert read_notes(folder(tmp_path, contents) / path).source


def test_a_folder_of_too_many_other_files_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "ENTRIES", 3)
    with pytest.raises(Refused, match="more than 3 files"):
        read_notes(folder(tmp_path / "f", {f"{n}.png": "a" for n in range(4)}))


def test_the_deepest_nesting_allowed_loses_nothing(tmp_path):
    folder(tmp_path, {"f/" * 9 + "Mill.md": "- " * 20 + "deep\n\nAfter."})
    assert outline_read(read_notes(tmp_path / "f")).scenes[0].notes == "- " * 20 + "deep\n\nAfter."
