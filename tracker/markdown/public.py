"""The part of the GM's notes that the players may get, as plain words.

It lets through the tokens that it knows to be harmless, so any other syntax starts private.
"""

import re
from functools import lru_cache
from typing import TYPE_CHECKING

from tracker.markdown.asides import COMMENT_ENDS, LABEL, masked, without_asides
from tracker.markdown.plain import HARD_WRAPPED, has_marks, own_words
from tracker.text.strings import one_line, strip_controls

if TYPE_CHECKING:
    from tracker.markdown.parser import Node

_PUBLIC_CONTAINERS = ("inline", "strong", "em", "link", "td", "th", "thead", "tbody")
_PUBLIC_CALLOUTS = ("", "quote", "cite", "read-aloud", "readaloud", "handout", "clue", "pista")
_LISTS = ("bullet_list", "ordered_list")
_LONGEST_LINE = 1000

# These may begin a letter that the kids find, so they hide nothing at the very start.
_WEAK_LABEL = "(?:note|nota|truth|verdad)"
_HINT = "(?:really|actually|in fact|en realidad|red herring|pista falsa|fals[ea]|leads to|lleva a)"
# The four branches match the ends of “A boot (really Olga's)”, “A boot. Note: it is hers”,
# “A boot. GM - it is hers” and “A boot → the mill”.
_LIKELY_ASIDE = re.compile(
    rf"(?is)\s?[(\[](?:{LABEL}|{_WEAK_LABEL}|{_HINT})\b(?:[^()\[\]]|\([^()]*\))*[)\]]?"
    rf"|(?<=[^\w\s]\s){_WEAK_LABEL}(?: (?:to|para) \w+)?:.*"
    rf"|(?:^|(?<=[^\w\s]\s)){LABEL}\s[—–-]\s.*"
    r"|(?:→|(?<=\s)(?:-+|=)>)(?:(?!\n\n|\n•).)*"
)
_BRACKETS = re.compile(r"(?:^|\s+)(?:\((?:[^()]|\([^()]*\))*\)?|\[\w[^\[\]]*(?:\](?!\w)|$))")
_SYNTAX_OR_BRACKET = re.compile(
    r"\[\[.*?\]\]|(?<!\\)`[^`]*`|\^\[|\[[\^!]|\[[ xX]\]"
    r"|\[(?:[^\[\]]|\[[^\[\]]*\])*\](?:\((?:[^()]|\([^()]*\))*\)|\[[^\]]*\])"
    r"|(?P<bracket>(?<![^\W_])[(\[](?![)\]]))"
)
"""The brackets of links, code, footnotes, callouts and checkboxes are passed over."""
_AROUND_A_PICTURE = {"p", "a", "figure", "center"}
_FEW_WORDS = re.compile(r"(?:\S+ ){0,3}\S*[\w:)]")
_PICTURE_FILE = re.compile(r"(?i)\S\.(?:png|jpe?g|jfif|gif|webp|hei[cf]|avif|tiff?|bmp|svg)\b")
_WRAPPED_LINE = re.compile(rf"(.{{{HARD_WRAPPED}}})\n")


@lru_cache(maxsize=4096)
def public_text(markdown: str) -> str:
    """Return plain words without comments, hidden elements, link targets, sub-points or asides."""
    if not has_marks(markdown):
        return _without_asides(markdown)
    from tracker.markdown.parser import parse

    return _without_asides(_PublicWords(markdown).of_blocks(parse(markdown)))


def public_name(name: str) -> str:
    """Return a plain-text name or title without its asides. Any brackets count as an aside."""
    return _without_asides(_BRACKETS.sub("", without_asides(name))) or ("…" if name else "")


def with_brackets_as_asides(markdown: str) -> str:
    """Mark each bracket in a clue or a step as an aside, as it usually holds an explanation."""
    for found in reversed(list(_SYNTAX_OR_BRACKET.finditer(masked(markdown)))):
        if found["bracket"] and not _LIKELY_ASIDE.match(markdown, found.end() - 1):
            markdown = f"{markdown[: found.end()]}GM: {markdown[found.end() :]}"
    return markdown


def public_pictures(markdown: str) -> "list[Node]":
    """Return the images and `<img>` tags that are in no comment and no private callout."""
    from tracker.markdown.parser import parse

    reader = _PublicWords(markdown)
    reader.of_blocks(parse(markdown))
    return reader.pictures


def public_caption(caption: str) -> str:
    """Return the caption's public text, or nothing if it has a picture's file name.

    Editors fill captions in with the file's name, which may give anything away.
    """
    return "" if _PICTURE_FILE.search(caption) else public_text(caption)


def plain_line(markdown: str) -> str:
    """Return a heading or a cell as plain text. Asides such as `(GM: …)` are not removed."""
    if not has_marks(markdown := markdown[:_LONGEST_LINE]):
        return markdown.strip()
    from tracker.markdown.parser import parse_line

    return one_line(_PublicWords(markdown).of(parse_line(markdown))).strip()


def public_passages(markdown: str) -> list[str]:
    """Return each block that could be handed out. Quotes come first: most are for reading aloud."""
    from tracker.markdown.parser import parse

    reader = _PublicWords(markdown)
    blocks = [(block, _without_asides(reader.of(block))) for block in parse(markdown)]
    blocks.sort(key=lambda each: each[0].type != "blockquote")
    return [words for block, words in blocks if words and not _only_labels(block, words)]


def _only_labels(block: "Node", words: str) -> bool:
    """Return whether the block is a heading, a table or a label.

    A label is a few words that stand out or introduce a list, like “Clues”.
    """
    if block.type != "paragraph":
        return block.type in ("heading", "table")
    pieces = [
        each.type for each in block.children[0].children if each.type != "text" or each.content
    ]
    is_over_a_list = block.next_sibling and block.next_sibling.type in (*_LISTS, "table")
    stands_out = pieces in (["em"], ["strong"]) or words.endswith(":") or is_over_a_list
    return bool(stands_out and _FEW_WORDS.fullmatch(words))


def withholds_words(markdown: str) -> bool:
    """Return whether the players would miss something that the author wrote as text."""
    from tracker.markdown.parser import parse

    reader = _PublicWords(markdown)
    words = reader.of_blocks(parse(markdown)) if has_marks(markdown) else markdown
    return (
        reader.has_withheld or without_asides(words) != words or bool(_LIKELY_ASIDE.search(words))
    )


def _without_asides(words: str) -> str:
    """Remove the marked asides, and the words that look like asides."""
    kept = _LIKELY_ASIDE.sub("", without_asides(strip_controls(words)))
    return re.sub(r" +(?=\n)|(?<=\S ) (?=\S)", "", kept).strip()


class _PublicWords:
    """Reads one text's tokens in order, since a comment or an element may span many blocks."""

    def __init__(self, markdown: str) -> None:
        self._markdown = markdown
        self._awaited: list[str] = []
        """This is a stack of the marks and tags that will close the open comments and elements."""
        self.has_withheld = False
        self.pictures: list[Node] = []

    def of_blocks(self, blocks: "list[Node]") -> str:
        words = ""
        for block in blocks:
            is_sub_point = _is_sub_point(block) and not words.rstrip().endswith(":")
            more = self.of(block)
            words += self._withhold() if is_sub_point else more
        return words

    def of(self, node: "Node") -> str:
        """Return the node's public words, and collect its public pictures."""
        from tracker.markdown.parser import callout_of, tag_of

        tag, pictures_before = tag_of(node, self._markdown), len(self.pictures)
        is_a_picture = node.type == "image" or (tag and tag.name == "img")
        if is_a_picture and _AROUND_A_PICTURE.issuperset(self._awaited):
            self.pictures.append(node)
        if tag:
            return self._follow_tag(tag.name, tag.closes, tag.is_plain)
        if node.type == "comment_mark" and self._follow_comment(node.content):
            return ""
        if node.type in ("blockquote", "list_item"):
            words = self.of_blocks(node.children)
            is_private = node.type == "blockquote" and callout_of(node) not in _PUBLIC_CALLOUTS
            if is_private:
                del self.pictures[pictures_before:]
            return self._withhold() if is_private else words
        began_hidden = bool(self._awaited)
        parts = [self.of(child) for child in node.children]
        end = "" if self._awaited else "\n\n"
        match node.type:
            case "paragraph" | "heading":
                words = _WRAPPED_LINE.sub(r"\1 ", re.sub(" {2,}", " ", "".join(parts)))
                return words.strip("\n") + end if words.strip() else ""
            case "bullet_list" | "ordered_list":
                return ("".join(parts) if began_hidden else _listed(node, parts)) + end
            case "table":
                return "".join(parts).strip() + end
            case "tr":
                return " · ".join(filter(None, parts)) + "\n"
            case kind if kind in _PUBLIC_CONTAINERS:
                return "".join(parts)
        if not is_a_picture:
            del self.pictures[pictures_before:]
        return self._withhold() if self._awaited else self._of_leaf(node)

    def _of_leaf(self, node: "Node") -> str:
        match node.type:
            case "softbreak" | "hardbreak":
                return "\n"
            case "fence" | "code_block" if node.info in ("", "text"):
                return f"{node.content}\n"
            case "text" | "code_inline" | "html_inline" | "comment_mark" | "wiki_link":
                self.has_withheld |= node.type == "wiki_link" and bool(node.attrs["src"])
                return own_words(node)
            case "callout" | "highlight_mark" | "block_id" | "image" | "hr":
                return ""
        return self._withhold()

    def _withhold(self) -> str:
        self.has_withheld = True
        return ""

    def _follow_tag(self, name: str, closes: bool, is_plain: bool) -> str:
        if self._awaited[-1:] and self._awaited[-1] in COMMENT_ENDS.values():
            return ""
        if closes and self._awaited[-1:] == [name]:
            self._awaited.pop()
        elif not closes and (not is_plain or name in self._awaited):
            self._awaited.append(name)
        return "\n" if name == "br" and not self._awaited else ""

    def _follow_comment(self, mark: str) -> bool:
        """Track a comment mark, and return whether it opened or closed a comment."""
        if self._awaited[-1:] == [mark]:
            self._awaited.pop()
        elif mark in COMMENT_ENDS and not set(self._awaited) & set(COMMENT_ENDS.values()):
            self._awaited.append(COMMENT_ENDS[mark])
        else:
            return False
        return True


def _is_sub_point(block: "Node") -> bool:
    """Return whether the block is a list or a quote that hangs from the line above it."""
    above = block.previous_sibling
    if block.type not in (*_LISTS, "blockquote") or not above or above.type != "paragraph":
        return False
    in_an_item = bool(block.parent and block.parent.type == "list_item")
    return in_an_item or bool(above.map and block.map and above.map[1] == block.map[0])


def _listed(node: "Node", items: list[str]) -> str:
    numbered = enumerate(items, int(node.attrs.get("start", 1)))
    return "\n".join(
        f"{f'{number}.' if node.type == 'ordered_list' else '•'} {item.strip()}"
        for number, item in numbered
        if item.strip()
    )
