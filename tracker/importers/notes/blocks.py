"""Markdown cut into its outermost blocks, each with its text as it was written."""

import re
import unicodedata
from collections.abc import Iterator
from enum import Enum, auto
from functools import cache
from itertools import count

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.token import Token
from msgspec import Struct

from tracker.campaign.errors import Refused
from tracker.campaign.limits import NAME_LENGTH, printable
from tracker.locale import _

NESTING = 20
LITERAL = "<!-- literal -->"

_LITERAL_START = re.compile(r"<!-- (literal(?: \d+)?) -->")
_FRONT_MATTER = re.compile(
    r"---[ \t]*\n((?:\w[\w -]*:.*\n(?:[ \t].*\n|- .*\n|\n)*+)++)--- *(?=\n|\Z)"
)
# A Spanish Mac types # with Option, which turns the space after it into a no-break one.
_HARD_SPACE = re.compile("(?m)^(#+)\u00a0")
# Code and literal text are matched only so that a %% in them opens no comment.
_COMMENT_OR_CODE = re.compile(
    r"(?ms)^```.*?(?:^```|\Z)|`[^`\n]*`|^<!-- literal.{0,9}? -->$.*?(?:^<!-- /literal|\Z)"
    r"|(?P<comment>(?<!\\)%%.*?%%)"
)
_MARKER = re.compile(r" {0,3}(?:[-+*]|\d{1,9}[.)])(?: {1,4}(?! )|[ \t]|(?=\n)|$)")


class Shape(Enum):
    HEADING = auto()
    PARAGRAPH = auto()
    ITEM = auto()
    TABLE = auto()
    QUOTE = auto()
    RULE = auto()
    RAW = auto()  # code, HTML and comments
    LITERAL = auto()  # text between our two marks, in which nothing is looked for
    PROPERTIES = auto()  # front matter, and the like


_SHAPES = {
    "heading_open": Shape.HEADING,
    "paragraph_open": Shape.PARAGRAPH,
    "list_item_open": Shape.ITEM,
    "table_open": Shape.TABLE,
    "blockquote_open": Shape.QUOTE,
    "hr": Shape.RULE,
    "code_block": Shape.RAW,
    "fence": Shape.RAW,
    "html_block": Shape.RAW,
    "literal": Shape.LITERAL,
}


class Place(Struct, frozen=True):
    file: str = ""
    line: int = 0

    def naming(self, sentence: str) -> str:
        """The sentence, after where it applies. A loose passage is nowhere."""
        if not self.file:
            return sentence
        where = _("{file}, line {line}", file=self.file, line=self.line) if self.line else self.file
        return f"{where}: {sentence}"

    def below(self, lines: int) -> "Place":
        return Place(self.file, self.line + lines)


class Block(Struct, frozen=True):
    shape: Shape
    text: str  # of a heading, without its marks
    place: Place
    gap: str = "\n\n"  # the blank space before it
    level: int = 0  # of a heading

    @property
    def body(self) -> str:
        """The text without a list item's marker and indentation."""
        marker = _MARKER.match(self.text) if self.shape is Shape.ITEM else None
        if not marker:
            return self.text
        rest = self.text[marker.end() :]
        return tidy(re.sub(rf"\n(?: {{1,{marker.end()}}}|\t)", "\n", rest))


def tidy(text: str) -> str:
    """Without leading blank lines or trailing space."""
    first_word = len(text) - len(text.lstrip())
    return text[text.rfind("\n", 0, first_word) + 1 :].rstrip()


def normalised(text: str) -> str:
    """With one kind of line end and of accent, and nothing that a terminal would obey."""
    lines = (
        line if line.isprintable() else "\t".join(map(printable, line.split("\t")))
        for line in text.removeprefix("\ufeff").splitlines()
    )
    return unicodedata.normalize("NFC", "\n".join(lines))


def literal(text: str) -> str:
    """The text between two marks that Markdown viewers hide."""
    names = (f"literal {n}" if n > 1 else "literal" for n in count(1))
    name = next(name for name in names if f"<!-- /{name} -->" not in text)
    return f"<!-- {name} -->\n{text}\n<!-- /{name} -->"


def _literal_rule(state: StateBlock, first: int, end: int, silent: bool) -> bool:
    def line(number: int) -> str:
        return state.src[state.bMarks[number] : state.eMarks[number]].rstrip()

    start = None if state.level else _LITERAL_START.fullmatch(line(first))
    if not start:
        return False
    closing = f"<!-- /{start[1]} -->"
    last = next((n for n in range(first + 1, end) if line(n) == closing), end)
    state.line = min(last + 1, end)
    token = state.push("literal" if last < end else "html_block", "", 0)
    token.map = [first, state.line]
    return True


def _long_comments(text: str) -> dict[int, int]:
    """From the first line to the last, for each of Obsidian's comments that takes several."""
    comments, line, done = {}, 0, 0
    for found in _COMMENT_OR_CODE.finditer(text) if "%%" in text else ():
        line, done = line + text.count("\n", done, found.start()), found.start()
        if found["comment"] and "\n" in found[0] and (not done or text[done - 1] == "\n"):
            comments[line] = line + found[0].count("\n")
    return comments


def _comment_rule(state: StateBlock, first: int, end: int, silent: bool) -> bool:
    """What is commented out is one block, whatever headings and lists it holds."""
    if (last := state.env["comments"].get(first)) is None:
        return False
    if not silent:
        state.line = last + 1
        state.push("html_block", "", 0).map = [first, state.line]
    return True


@cache
def _parser() -> MarkdownIt:
    # A list takes two of the parser's levels. Link definitions would vanish, so they are prose.
    parser = MarkdownIt("commonmark", {"maxNesting": 2 * NESTING + 2}).enable("table")
    parser.disable(["reference", "inline", "text_join"])
    parser.block.ruler.before("table", "literal", _literal_rule)
    parser.block.ruler.before(
        "table", "comment", _comment_rule, {"alt": ["paragraph", "blockquote"]}
    )
    return parser


def parse(text: str, start: Place) -> list[Block]:
    """The blocks of normalised text. Each item of a list is a block of its own."""
    lines = text.split("\n")
    blocks, done = [], 0
    tokens = _parser().parse(_HARD_SPACE.sub(r"\1 ", text), {"comments": _long_comments(text)})
    for token, inner in _outermost(tokens, start):
        first, end = token.map or (0, 0)
        while end > first + 1 and not lines[end - 1].strip(" \t"):
            end -= 1
        shape, level = _SHAPES[token.type], 0
        written = "\n".join(lines[first:end])
        if shape is Shape.LITERAL:
            written = tidy("\n".join(lines[first + 1 : end - 1]))
        elif shape is Shape.HEADING and _is_heading(token, inner.content):
            written, level = inner.content, int(token.tag[1])
        elif shape is Shape.HEADING:
            shape = Shape.PARAGRAPH
        gap = "\n".join(["", *lines[done:first], ""])
        blocks.append(Block(shape, written, start.below(first), gap, level))
        done = end
    return blocks


def parse_file(text: str, name: str) -> list[Block]:
    """Front matter comes first, as a block of code."""
    text = normalised(text)
    front = _FRONT_MATTER.match(text)
    if not front:
        return parse(text, Place(name, 1))
    properties = Block(Shape.PROPERTIES, f"```yaml\n{front[1]}```", Place(name, 1))
    return [properties, *parse(text[front.end() :], Place(name, 1 + front[0].count("\n")))]


def _outermost(tokens: list[Token], start: Place) -> Iterator[tuple[Token, Token]]:
    """Each with the token after it."""
    depth = 0
    for token, following in zip(tokens, tokens[1:] + tokens[:1], strict=True):
        if token.type in _SHAPES and not depth:
            yield token, following
        if token.tag in ("li", "blockquote"):
            depth += token.nesting
            if depth > NESTING:
                why = _("Lists or quotes are nested more than {most} deep.", most=NESTING)
                raise Refused(start.below(token.map[0] if token.map else 0).naming(why))


def _is_heading(token: Token, text: str) -> bool:
    """To CommonMark, prose with a rule right under it is a heading too."""
    underlined = token.markup in ("-", "=")
    return not underlined or not ("\n" in text or text.endswith(".") or len(text) > NAME_LENGTH)
