"""Notes as Google Docs, Notion, pandoc and Word save them give the same Mystery as clean ones."""

import io
import zipfile

import pytest

from tests.importers.notes.test_files import folder
from tracker.errors import Refused
from tracker.importers.notes import editors
from tracker.importers.notes.sorting import read_notes, read_text

CLEAN = """\
# Fog

## Countdown

1. The mill stops - for good!

## Scenes

### The mill

Flour everywhere.

#### Conflicts

- Climb the wheel (Move or Force, ×2): it turns.

#### Clues

- A boot, size 46.
"""
ID = "0123456789abcdef0123456789abcdef"


def clean():
    return read_text(CLEAN, "Fog.md").outline


def word_file(paragraphs):
    """Each is its style and its text."""
    body = "".join(
        f'<w:p><w:pPr><w:pStyle w:val="{style}"/></w:pPr><w:r><w:t>{text}</w:t></w:r></w:p>'
        for style, text in paragraphs
    )
    namespace = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    document = f'<w:document xmlns:w="{namespace}"><w:body>{body}</w:body></w:document>'
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("word/document.xml", document)
    return file.getvalue()


def test_google_docs_with_anchors_escapes_and_a_large_picture(tmp_path):
    saved = "# Tab 1\n\n" + CLEAN.replace("### The mill", "### **The mill** {#the-mill}")
    saved = saved.replace("stops - for good!", r"stops \- for good\!")
    saved += f"\n![][image1]\n\n[image1]: <data:image/png;base64,{'QUJD' * 1_500_000}>\n"
    notes = read_notes(folder(tmp_path, {"Fog.md": saved}) / "Fog.md")
    assert notes.outline == clean()
    assert notes.doubts == ["Fog.md: Pictures pasted into the text were left out."]


def test_notion_with_ids_in_every_name(tmp_path):
    pages = {
        f"Fog {ID}.md": f"# Fog\n\n[Scenes](Fog%20{ID}/Scenes%20{ID}.md)",
        f"Fog {ID}/Scenes {ID}/The mill {ID}.md": "# The mill\n\nFlour.",
        f"Fog {ID}/People {ID}/Olga {ID}.md": "# Olga\n\nTall.",
    }
    fog = read_notes(folder(tmp_path / "Export", pages)).outline
    assert (fog.title, fog.scenes[0].title, fog.people[0].name) == ("Fog", "The mill", "Olga")
    assert ID not in repr(fog)


def test_pandoc_with_wrapped_lines():
    saved = CLEAN.replace("- Climb the wheel (Move or ", "-   Climb the wheel (Move or\n    ")
    assert read_text(saved.replace("## Scenes", "## Scenes {#scenes}"), "Fog.md").outline == clean()


def test_a_table_that_was_saved_as_html():
    rows = "<tr><th>Day</th><th>Event</th></tr><tr><td>Monday</td><td><p>Rain</p></td></tr>"
    fog = read_text(f"# Fog\n\n## Countdown\n\n<table>{rows}</table>", "Fog.md").outline
    assert fog.countdown == ("Monday: Rain",)


def test_a_word_file(tmp_path):
    lines = (line.partition(" ") for line in CLEAN.split("\n") if line)
    paragraphs = [
        (f"Heading{len(mark)}", rest) if mark[0] == "#" else ("Normal", f"{mark} {rest}")
        for mark, _space, rest in lines
    ]
    saved = folder(tmp_path, {"Fog.docx": word_file(paragraphs)})
    assert read_notes(saved / "Fog.docx").outline == clean()


def test_a_word_file_that_unpacks_to_too_much_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(editors, "_UNPACKED_WORD_TEXT", 10_000)
    saved = folder(tmp_path, {"Fog.docx": word_file([("Normal", "a" * 20_000)])})
    with pytest.raises(Refused, match="Unpacked, it is over"):
        read_notes(saved / "Fog.docx")


def test_plain_text_with_headings_in_capitals():
    fog = read_text("THE MILL\nFlour.\n\nTHE WEIR\nWater.\n\nCOUNTDOWN\n• Rain\n• Flood", "Fog.txt")
    assert [each.title for each in fog.outline.scenes] == ["THE MILL", "THE WEIR"]
    assert fog.outline.countdown == ("Rain", "Flood")
