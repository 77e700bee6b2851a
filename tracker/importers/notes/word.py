"""A Word file as Markdown. Its footnotes and hidden text become footnotes written in place."""

import io
import re
import zipfile
from xml.etree import ElementTree
from xml.etree.ElementTree import Element
from xml.parsers import expat

from tracker.errors import Refused
from tracker.importers.notes.editors import html_as_markdown
from tracker.locale import _
from tracker.storage.files import MEGABYTE

_UNPACKED = 30 * MEGABYTE
_MOST_ELEMENTS = 300_000
_STYLES = """
p[style-name='Title'] => h1:fresh
p[style-name='Quote'] => blockquote > p:fresh
p[style-name='Intense Quote'] => blockquote > p:fresh
p[style-name='Block Text'] => blockquote > p:fresh
"""
_BODY = re.compile(r"word/document\d*\.xml")
_MAY_HAVE_ASIDES = re.compile(rb"vanish|noteReference")
_OFF = ("0", "false", "off")
_OPENS, _CLOSES = "\ufdd0", "\ufdd1"
"""Around an aside until it is Markdown. Unicode keeps these out of any real text."""
# Each of these could end a footnote, or open something that runs on past it.
_DEFUSED = str.maketrans("[]<>`|\\*_\n", "()‹›'//   ")


def word_as_markdown(data: bytes, most_text: int, asides: bool = True) -> str:
    """Headings, lists, tables, quotes and emphasis. Pictures and comments are left out.

    Without `asides`, hidden text is like any other, and footnotes are a list at the end.
    """
    import mammoth  # Here, because few GMs need it.

    try:
        parts = _unpacked(data)
        bodies = list(filter(_BODY.fullmatch, parts))
        for name in bodies:
            _require_within_limits(parts[name], most_text)
        if asides and any(map(_MAY_HAVE_ASIDES.search, parts.values())):
            data = _packed(parts | {name: _with_asides(parts[name], parts) for name in bodies})
        page = mammoth.convert_to_html(
            io.BytesIO(data), style_map=_STYLES, convert_image=lambda image: []
        )
        markdown = html_as_markdown(page.value)
    except Refused:
        raise
    except Exception as error:  # The libraries let out whatever their ZIP and XML parsers raise.
        raise Refused(_("This Word file is damaged, or has a password.")) from error
    return "\n".join(map(_with_footnote_marks, markdown.split("\n")))


def _with_footnote_marks(line: str) -> str:
    if _OPENS not in line:
        return line
    # The author's own backslash or backticks must not turn the marks into text.
    line = line.replace(f"\\{_OPENS}", f"\\ {_OPENS}").replace("`", "\\`")
    return line.replace(_CLOSES + _OPENS, "").replace(_OPENS, "^[").replace(_CLOSES, "]")


def _unpacked(data: bytes) -> dict[str, bytes]:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        wanted = [it for it in archive.infolist() if "media/" not in it.filename]
        if sum(it.file_size for it in wanted) > _UNPACKED:
            raise Refused(_("Unpacked, it is over {size} MB.", size=_UNPACKED // MEGABYTE))
        return {it.filename: archive.read(it) for it in wanted}


def _packed(parts: dict[str, bytes]) -> bytes:
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for name, part in parts.items():
            archive.writestr(name, part)
    return file.getvalue()


def _require_within_limits(xml: bytes, most_text: int) -> None:
    """Before converting it, which takes a second and 50 MB for every 30,000 elements."""
    lengths: list[int] = []
    parser = expat.ParserCreate()
    parser.CharacterDataHandler = lambda text: lengths.append(len(text.strip()))
    parser.Parse(xml, True)
    if sum(lengths) > most_text:
        raise Refused(_("Its text is over the limit of {size} MB.", size=most_text // MEGABYTE))
    if xml.count(b"<") - xml.count(b"</") > _MOST_ELEMENTS:
        raise Refused(_("It is too long to read as a Word file. Split it, or save it as text."))


def _with_asides(xml: bytes, parts: dict[str, bytes]) -> bytes:
    """mammoth shows hidden text, and moves footnotes away from their passage."""
    body, hidden_styles = ElementTree.fromstring(xml), _hidden_styles(parts)
    notes = {
        (kind, _attribute(note, "id")): " ".join(map(_text_of, note.iterfind(".//{*}p")))
        for kind in ("footnote", "endnote")
        for note in _part(parts, f"{kind}s")
    }
    for paragraph in body.findall(".//{*}p"):
        is_all_hidden = _attribute(paragraph.find("{*}pPr/{*}pStyle")) in hidden_styles
        for run in paragraph.findall(".//{*}r"):
            by_style = is_all_hidden or _attribute(run.find("{*}rPr/{*}rStyle")) in hidden_styles
            if _is_hidden(run, by_style) and (words := _text_of(run)):
                references = [each for each in run if each.tag.endswith("noteReference")]
                run[:] = [_aside(run, words), *references]
            for at, child in enumerate(run):
                kind = child.tag.rpartition("}")[2].removesuffix("Reference")
                if (key := (kind, _attribute(child, "id"))) in notes:
                    run[at] = _aside(run, notes[key].strip())
    return ElementTree.tostring(body, "unicode").encode()


def _aside(run: Element, words: str) -> Element:
    aside = Element(run.tag.removesuffix("r") + "t")
    aside.text = f"{_OPENS}{words.translate(_DEFUSED)}{_CLOSES}" if words.strip() else words
    return aside


def _hidden_styles(parts: dict[str, bytes]) -> set[str]:
    styles = {_attribute(each, "styleId"): each for each in _part(parts, "styles")}
    hidden: set[str] = set()
    while more := {
        id
        for id, style in styles.items()
        if id
        and id not in hidden
        and _is_hidden(style, _attribute(style.find("{*}basedOn")) in hidden)
    }:
        hidden |= more
    return hidden


def _is_hidden(element: Element, inherited: bool) -> bool:
    vanish = element.find("{*}rPr/{*}vanish")
    return inherited if vanish is None else _attribute(vanish) not in _OFF


def _part(parts: dict[str, bytes], name: str) -> Element:
    return ElementTree.fromstring(parts.get(f"word/{name}.xml", b"<none/>"))


def _attribute(element: Element | None, name: str = "val") -> str:
    """Whatever its namespace, of which Word has two."""
    attributes = element.items() if element is not None else ()
    return next((value for key, value in attributes if key.endswith("}" + name)), "")


def _text_of(element: Element) -> str:
    return "".join(each.text or "" for each in element.iterfind(".//{*}t"))
