"""One line of Markdown as plain text, and back."""

import re
from functools import cache

from markdown_it import MarkdownIt

from tracker.campaign.limits import printable
from tracker.campaign.visible import COMMENT

_COMMENT = re.compile(COMMENT, re.DOTALL)
_WIKI_LINK = re.compile(r"!?\[\[(?:[^\[\]|]*\|)?([^\[\]]*)\]\]")
_MARKUP = re.compile(r"[\\*_`\[<&~]")
_SPECIAL = re.compile(r"[\\*_`\[\]<~|]|&(?=#?\w+;)|%(?=%)|#$")
_LONGEST_PARSED = 1000


@cache
def _parser() -> MarkdownIt:
    return MarkdownIt("commonmark").enable("strikethrough")


def plain_text(markdown: str) -> str:
    """What a reader would see of its start, on one line."""
    text = _WIKI_LINK.sub(r"\1", _COMMENT.sub("", markdown)[:_LONGEST_PARSED])
    if _MARKUP.search(text):
        tokens = _parser().parseInline(text)[0].children or []
        text = "".join(
            " " if token.type.endswith("break") else token.content
            for token in tokens
            if token.type != "html_inline"
        )
    return printable(text).strip()


def softened(text: str) -> str:
    """With ordinary spaces for the no-break ones that pasting brings, and of the same length."""
    return text.replace("\u00a0", " ")


def escaped(text: str) -> str:
    return _SPECIAL.sub(r"\\\g<0>", text)
