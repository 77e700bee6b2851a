"""Notes as Google Docs, Notion, pandoc and Word save them give the same Mystery as clean ones."""

import io
import zipfile

import pytest
from PIL import Image

from tests.notes.test_files import folder
from tests.support.outline import outline_read
from tracker.errors import Refused
from tracker.markdown.public import public_text
from tracker.notes.load import word
from tracker.notes.load.pictures import file_of, pictures_in
from tracker.notes.mark.heading_lines import lines_that_begin_alike
from tracker.notes.parsed_notes import read_notes, read_text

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
    return outline_read(read_text(CLEAN, "Fog.md"))


def word_file(paragraphs, **parts):
    """Make a Word file of (style, text) pairs. Other parts, such as footnotes, go by name."""
    body = "".join(
        f'<w:p><w:pPr><w:pStyle w:val="{style}"/></w:pPr><w:r><w:t>{text}</w:t></w:r></w:p>'
        for style, text in paragraphs
    )
    namespace = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    document = f'<w:document xmlns:w="{namespace}"><w:body>{body}</w:body></w:document>'
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("word/document.xml", document)
        for name, xml in parts.items():
            archive.writestr(
                f"word/{name}.xml", f'<w:{name} xmlns:w="{namespace}">{xml}</w:{name}>'
            )
    return file.getvalue()


def test_google_docs_with_anchors_escapes_and_a_large_picture(tmp_path):
    saved = "# Tab 1\n\n" + CLEAN.replace("### The mill", "### **The mill** {#the-mill}")
    saved = saved.replace("stops - for good!", r"stops \- for good\!")
    saved += f"\n![][image1]\n\n[image1]: <data:image/png;base64,{'QUJD' * 1_500_000}>\n"
    notes = read_notes(folder(tmp_path, {"Fog.md": saved}) / "Fog.md")
    assert outline_read(notes) == clean()
    assert notes.doubts == ["Fog.md: Pictures pasted into the text were left out."]


def test_notion_with_ids_in_every_name(tmp_path):
    pages = {
        f"Fog {ID}.md": f"# Fog\n\n[Scenes](Fog%20{ID}/Scenes%20{ID}.md)",
        f"Fog {ID}/Scenes {ID}/The mill {ID}.md": "# The mill\n\nFlour.",
        f"Fog {ID}/People {ID}/Olga {ID}.md": "# Olga\n\nTall.",
    }
    fog = outline_read(read_notes(folder(tmp_path / "Export", pages)))
    assert fog.title == "Fog"
    assert fog.scenes[0].title == "The mill"
    assert fog.people[0].name == "Olga"
    assert ID not in repr(fog)


def test_pandoc_with_wrapped_lines():
    saved = CLEAN.replace("- Climb the wheel (Move or ", "-   Climb the wheel (Move or\n    ")
    assert (
        outline_read(read_text(saved.replace("## Scenes", "## Scenes {#scenes}"), "Fog.md"))
        == clean()
    )


def test_a_word_file(tmp_path):
    lines = (line.partition(" ") for line in CLEAN.split("\n") if line)
    paragraphs = [
        (f"Heading{len(mark)}", rest) if mark[0] == "#" else ("Normal", f"{mark} {rest}")
        for mark, _space, rest in lines
    ]
    saved = folder(tmp_path, {"Fog.docx": word_file(paragraphs)})
    assert outline_read(read_notes(saved / "Fog.docx")) == clean()


def run_with(properties, text=""):
    """Return XML that goes inside a paragraph's text."""
    return f"</w:t></w:r><w:r>{properties}<w:t>{text}</w:t></w:r><w:r><w:t>"


@pytest.mark.parametrize(
    "aside",
    [
        run_with('<w:footnoteReference w:id="2"/>'),
        run_with("<w:rPr><w:vanish/></w:rPr>", "SECRET] too"),
        run_with("<w:rPr><w:dstrike/></w:rPr>", "SECRET"),
        run_with('<w:rPr><w:rStyle w:val="Quieter"/></w:rPr>', "SECRET"),
    ],
)
def test_a_word_file_s_footnotes_and_hidden_text_stay_in_their_scene_s_notes(tmp_path, aside):
    paragraphs = [
        ("Heading1", "Fog"), ("Heading2", "Scene 1: The mill"), ("Heading3", "Conflicts"),
        ("Normal", f"- Climb{aside} (Move)"), ("Heading3", "Clues"),
        ("Normal", f"- A `boot [R.]{aside}`"),
        ("Heading2", "Scene 2: The weir"), ("Heading3", "Clues"), ("Normal", "- A glove"),
    ]  # fmt: skip
    file = word_file(
        paragraphs,
        footnotes='<w:footnote w:id="2"><w:p><w:r><w:t>SECRET. Yes</w:t></w:r></w:p></w:footnote>',
        styles='<w:style w:type="character" w:styleId="Quieter"><w:basedOn w:val="Quiet"/>'
        "</w:style>"
        '<w:style w:type="character" w:styleId="Quiet"><w:rPr><w:vanish/></w:rPr></w:style>',
    )
    mill, weir = outline_read(read_notes(folder(tmp_path, {"Fog.docx": file}) / "Fog.docx")).scenes
    assert mill.clues == (r"A \`boot\`",)
    assert weir.clues == ("A glove",)
    assert mill.conflicts[0].description == "Climb"
    assert "SECRET" in mill.notes
    assert "SECRET" not in public_text(mill.notes)
    assert "SECRET" not in repr(weir)


def test_a_word_file_with_too_much_text_is_refused_before_it_is_converted(tmp_path, monkeypatch):
    monkeypatch.delattr("mammoth.convert_to_html")
    saved = folder(tmp_path, {"Fog.docx": word_file([("Normal", "a" * 1000)] * 5001)})
    with pytest.raises(Refused, match="text is over the limit of 5 MB"):
        read_notes(saved / "Fog.docx")


def test_a_word_file_that_unpacks_to_too_much_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(word, "_UNPACKED", 10_000)
    saved = folder(tmp_path, {"Fog.docx": word_file([("Normal", "a" * 20_000)])})
    with pytest.raises(Refused, match="Unpacked, it is over"):
        read_notes(saved / "Fog.docx")


def test_plain_text_with_headings_in_capitals_gets_them_all_at_once():
    fog = read_text("THE MILL\nFlour.\n\nTHE WEIR\nWater.\n\nCOUNTDOWN\n• Rain\n• Flood", "Fog.txt")
    with fog.changing():
        for line in reversed(lines_that_begin_alike(fog.root)[0]):
            fog.root.split_at(line)
    assert [each.title for each in outline_read(fog).scenes] == ["THE MILL", "THE WEIR"]
    assert outline_read(fog).countdown == ("Rain", "Flood")


@pytest.mark.parametrize("rule", ["|---|---|\n", ""])
@pytest.mark.parametrize(
    "first", ["Dawn | Rain falls.", "Dawn | Rain", "Dawn | It rains on the mill"]
)
def test_a_countdown_table_with_no_header_has_a_step_for_each_row(first, rule):
    fog = read_text(f"# Fog\n\n## Countdown\n\n| {first} |\n{rule}| Noon | Flood |", "Fog.md")
    assert outline_read(fog).countdown == (first.replace(" |", ":"), "Noon: Flood")


@pytest.mark.parametrize("name", ["Prof. Eva Ahl", "Srta. Vidal", "Old Capt. Moe", "J. R. Holm"])
def test_a_title_is_part_of_a_name(name):
    text = f"# Fog\n## People\n### {name}. A liar\n## Scenes\n### Mill\n- Fool {name} (Charm, ×2)"
    fog = outline_read(read_text(text, "Fog.md"))
    assert fog.people[0].name == name
    assert fog.scenes[0].conflicts[0].description == f"Fool {name}"


@pytest.mark.parametrize("form", ["### {}\nTall.", "- {}: tall", "- **{}** is tall"])
@pytest.mark.parametrize("name", ["Rvdo. Luis Paz", "Qzx. de la Vega", "Hr. Dr. Moe"])
def test_so_is_any_abbreviation_that_begins_it(form, name):
    (person,) = outline_read(read_text(f"# Fog\n## People\n{form.format(name)}", "Fog.md")).people
    assert person.name == name


@pytest.mark.parametrize(
    ("heading", "name", "is_doubted"),
    [
        ("The culprit - Ida Alm, 41", "Ida Alm", True),
        ("The culprit - Ida", "The culprit", True),
        ("Ida - The Night Watchman", "Ida", False),
        ("Ida Alm - Night Watchman", "Ida Alm", False),
    ],
)
def test_a_role_is_never_a_name_in_silence(heading, name, is_doubted):
    fog = read_text(f"# Fog\n## Mill\nDark.\n## People\n### {heading}", "Fog.md")
    assert outline_read(fog).people[0].name == name
    assert bool(fog.doubts) == is_doubted


def test_a_word_files_title_and_second_level_bullets(tmp_path):
    paragraphs = [("T", "Fog"), ("Heading1", "Mill"), ("Heading2", "Clues")]
    styles = style("T", name="Title", level="0") + style("B", name="List Bullet 2")
    first_level = '<w:lvl w:ilvl="0"><w:pStyle w:val="A"/><w:numFmt w:val="bullet"/></w:lvl>'
    numbering = f'<w:abstractNum w:abstractNumId="0">{first_level}</w:abstractNum>'
    paragraphs += [("A", "Oil"), ("B", "SECRET")]
    file = word_file(paragraphs, styles=styles, numbering=numbering)
    fog = outline_read(read_notes(folder(tmp_path, {"x.docx": file}) / "x.docx"))
    assert fog.title == "Fog"
    assert [it.title for it in fog.scenes] == ["Mill"]
    assert fog.scenes[0].clues == ("Oil",)


def style(id, based_on="", name="", level=""):
    outline = f'<w:pPr><w:outlineLvl w:val="{level}"/></w:pPr>' if level else ""
    return (
        f'<w:style w:type="paragraph" w:styleId="{id}"><w:name w:val="{name or id}"/>'
        f'<w:basedOn w:val="{based_on}"/>{outline}</w:style>'
    )


def test_word_styles_that_are_based_on_headings_are_headings(tmp_path):
    styles = [
        style("Ttulo1", name="heading 1"), style("Ttulo2", name="heading 2"),
        style("Cover", "Ttulo1"), style("Place", "Ttulo2", "A GM's place"), style("Dark", "Place"),
        style("Outlined", level="1"), style("TOCHeading", "Ttulo1", level="9"),
        style("Loop", "Loop"),
    ]  # fmt: skip
    paragraphs = [
        ("Cover", "Fog"),
        ("TOCHeading", "In here"),
        ("Place", "Mill"),
        ("Loop", "Flour."),
    ]
    file = word_file([*paragraphs, ("Dark", "Weir"), ("Outlined", "Loft")], styles="".join(styles))
    fog = outline_read(read_notes(folder(tmp_path, {"a.docx": file}) / "a.docx"))
    assert fog.title == "Fog"
    assert [it.title for it in fog.scenes] == ["Mill", "Weir", "Loft"]


def word_file_with_a_picture(picture, name="image1.png", crop="", turn=""):
    office = "http://schemas.openxmlformats.org"
    drawing = (
        f'</w:t><w:drawing xmlns:wp="{office}/drawingml/2006/wordprocessingDrawing"'
        f' xmlns:a="{office}/drawingml/2006/main" xmlns:pic="{office}/drawingml/2006/picture"'
        f' xmlns:r="{office}/officeDocument/2006/relationships">'
        '<wp:inline><wp:docPr descr="A [map]"/><a:graphic><a:graphicData><pic:pic><pic:blipFill>'
        f'<a:blip r:embed="r1"/><a:srcRect {crop}/></pic:blipFill><pic:spPr><a:xfrm {turn}/>'
        "</pic:spPr></pic:pic></a:graphicData></a:graphic></wp:inline>"
        "</w:drawing><w:t>"
    )
    paragraphs = [("Heading1", "Fog"), ("Heading2", "Mill"), ("Normal", drawing)]
    with zipfile.ZipFile(file := io.BytesIO(word_file(paragraphs)), "a") as archive:
        archive.writestr(f"word/media/{name}", picture)
        archive.writestr(
            "word/_rels/document.xml.rels",
            f'<Relationships xmlns="{office}/package/2006/relationships">'
            f'<Relationship Id="r1" Type="image" Target="media/{name}"/></Relationships>',
        )
    return file.getvalue()


RED, BLUE = (255, 0, 0, 255), (0, 0, 255, 255)


@pytest.mark.parametrize(
    ("crop", "turn", "size", "corner"),
    [
        ('r="50000"', "", (20, 10), RED),
        ('l="50%" t="-9000"', "", (20, 10), BLUE),
        ("", 'rot="5400000"', (10, 40), RED),
        ("", 'rot="5400000" flipH="1"', (10, 40), BLUE),
    ],
)
def test_a_word_files_picture_is_cropped_and_turned(tmp_path, crop, turn, size, corner):
    (whole := Image.new("RGBA", (40, 10), RED)).paste(BLUE, (20, 0, 40, 10))
    whole.save(png := io.BytesIO(), "PNG")
    (path := tmp_path / "Fog.docx").write_bytes(word_file_with_a_picture(png.getvalue()))
    (before,) = pictures_in(outline_read(read_notes(path)).scenes[0].notes)
    path.write_bytes(word_file_with_a_picture(png.getvalue(), crop=crop, turn=turn))
    (picture,) = pictures_in(outline_read(read_notes(path)).scenes[0].notes)
    with Image.open(file_of(picture, path)) as shown:
        assert shown.size == size
        assert shown.getpixel((0, 0)) == corner
        assert picture.caption == "A"
    with pytest.raises(Refused, match="no longer"):
        file_of(before, path)


@pytest.mark.parametrize(
    "hidden",
    [
        "%% {} %%",
        "(GM: {})",
        "~~{}~~",
        "<!--\n{}\n-->",
        "> [!secret]\n> {}",
        "<details>\n\n{}\n\n</details>",
    ],
)
@pytest.mark.parametrize("picture", ["![](a.png)", "![[a.png]]", '<img src="a.png">'])
def test_a_picture_that_its_author_hid_is_not_offered(hidden, picture):
    offered = pictures_in(f"{hidden.format(picture)}\n\n{picture.replace('a.', 'b.')}")
    assert [it.address for it in offered] == ["b.png"]


def test_a_word_files_picture_is_found_again_whatever_word_has_renumbered(tmp_path):
    (path := tmp_path / "Fog.docx").write_bytes(word_file_with_a_picture(b"pixels"))
    (mill,) = outline_read(read_notes(path)).scenes
    (picture,) = pictures_in(mill.notes)
    assert picture.alternative_text == "A (map)"

    path.write_bytes(word_file_with_a_picture(b"pixels", "image7.png"))
    assert outline_read(read_notes(path)).scenes == (mill,)
    assert file_of(picture, path).read_bytes() == b"pixels"

    path.write_bytes(word_file_with_a_picture(b"other pixels"))
    with pytest.raises(Refused, match="no longer in your Word file"):
        file_of(picture, path)


def test_a_word_title_stands_above_first_level_headings(tmp_path):
    paragraphs = [("T", "Fog"), ("Normal", "By me."), ("H", "Mill"), ("Normal", "a"), ("H", "Weir")]
    file = word_file(paragraphs, styles=style("T", name="Title") + style("H", name="heading 1"))
    fog = outline_read(read_notes(folder(tmp_path, {"a.docx": file}) / "a.docx"))
    assert fog.title == "Fog"
    assert [it.title for it in fog.scenes] == ["Mill", "Weir"]
