"""What Google Docs, Notion, pandoc and Word add to notes, and their authors never wrote."""

import io
import re
import zipfile

from msgspec.structs import replace

from tracker.errors import Refused
from tracker.locale import _
from tracker.markdown.blocks import Block, Shape, parse
from tracker.storage.files import MEGABYTE

_UNPACKED_WORD_TEXT = 30 * MEGABYTE
_WORD_STYLES = """
p[style-name='Title'] => h1:fresh
p[style-name='Quote'] => blockquote > p:fresh
p[style-name='Intense Quote'] => blockquote > p:fresh
p[style-name='Block Text'] => blockquote > p:fresh
"""
_DATA = r"<?data:image/[\w.+-]+;base64,[\w+/=]*>?"
_PICTURE_DEFINITION = re.compile(rf"(?m)^\[([^\[\]\n]+)\]: *{_DATA} *$")
_PICTURE_IN_PLACE = re.compile(rf"!\[([^\[\]\n]*)\]\({_DATA}\)|{_DATA}")
_PICTURE_REFERENCE = re.compile(r"!\[([^\[\]\n]*)\]\[([^\[\]\n]+)\]")
_NOTION_ID = re.compile(r"(?: |%20)[0-9a-f]{32}(?=[./)]|$)")
_ANCHOR = re.compile(r" *\{[#.][^{}]*\}$")
_TAB = re.compile(r"(?i)\W*(?:tab|pestaña) \d+\W*")
# Only where the character would mean nothing without its backslash.
_NEEDLESS_ESCAPE = re.compile(
    r"(?<=[^\s\\])\\(?=[-+=#()]|!(?!\[))|(?<=[^\s\d\\])\\(?=\.)"
    r"|(?<=[^\s>.*+-] )\\(?=[-+=#(])|(?<=[^\W\d] \d)\\(?=\.)|(?<=[-=])\\(?=>)"
)
_HTML_TABLE = re.compile(r"(?s)<table\b(?!.*<!--).*</table>")
_TYPESET_BULLET = re.compile(r"(?m)^[ \t]*[•◦▪●■][ \t]*")


def without_pasted_pictures(text: str) -> str:
    """They are megabytes of base64. Their descriptions stay."""
    if "base64," not in text:
        return text
    names = set(_PICTURE_DEFINITION.findall(text))
    text = _PICTURE_IN_PLACE.sub(r"\1", _PICTURE_DEFINITION.sub("", text))
    return _PICTURE_REFERENCE.sub(lambda it: it[1] if it[2] in names else it[0], text)


def without_ids(name: str) -> str:
    """Of a heading, a file or a folder. Nothing is left of a Google Docs tab's usual name."""
    return "" if _TAB.fullmatch(name := _NOTION_ID.sub("", _ANCHOR.sub("", name))) else name


def as_typed(block: Block) -> list[Block]:
    if block.shape is Shape.PARAGRAPH and _HTML_TABLE.fullmatch(block.text):
        return parse(_as_markdown(block.text), block.place)
    if block.shape in (Shape.RAW, Shape.LITERAL, Shape.PROPERTIES):
        return [block]
    text = _NEEDLESS_ESCAPE.sub("", block.text) if "\\" in block.text else block.text
    if block.shape is Shape.PARAGRAPH and _TYPESET_BULLET.search(text):
        return parse(_TYPESET_BULLET.sub("- ", text), block.place)
    return [replace(block, text=_NOTION_ID.sub("", text) if "%20" in text else text)]


def _as_markdown(html: str) -> str:
    from markdownify import markdownify  # Here, because few GMs need it.

    return markdownify(html, heading_style="atx", bullets="-", table_infer_header=True)


def word_as_markdown(data: bytes) -> str:
    """Headings, lists, tables, quotes and emphasis. Pictures and comments are left out."""
    import mammoth  # Here, because few GMs need it.

    try:
        inside = zipfile.ZipFile(file := io.BytesIO(data)).infolist()
        if sum(it.file_size for it in inside if "media/" not in it.filename) > _UNPACKED_WORD_TEXT:
            raise Refused(
                _("Unpacked, it is over {size} MB.", size=_UNPACKED_WORD_TEXT // MEGABYTE)
            )
        page = mammoth.convert_to_html(file, style_map=_WORD_STYLES, convert_image=lambda image: [])
        return _as_markdown(page.value)
    except Refused:
        raise
    except Exception as error:  # The library lets out whatever its ZIP and XML parsers raise.
        raise Refused(_("This Word file is damaged, or has a password.")) from error
