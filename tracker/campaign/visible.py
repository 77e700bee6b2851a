"""What a GM's Markdown editor hides, and so must not come to light with the words around it."""

import re

COMMENT = r"(?<!\\)<!--(?:(?!<!--).)*?-->|(?<!\\)%%.*?%%"

_HIDDEN = re.compile(rf"[ \t]?(?:{COMMENT}|!\[\[[^\[\]]*\]\]|!\[[^\[\]]*\]\([^()]*\))", re.DOTALL)
_WIKI_LINK = re.compile(r"\[\[(?:[^\[\]|]*\|)?([^\[\]]*)\]\]")
# A web address may be the very thing that is handed out.
_LINK_TO_A_NOTE = re.compile(r"\[([^\[\]]*)\]\((?!\w+:)[^()]*\)")


def visible(markdown: str) -> str:
    """Without comments, embedded files, or the names of the notes that its links lead to."""
    text = _LINK_TO_A_NOTE.sub(r"\1", _WIKI_LINK.sub(r"\1", _HIDDEN.sub("", markdown)))
    return markdown if text == markdown else text.strip()
