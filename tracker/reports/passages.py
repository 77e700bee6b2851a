"""The passages of a Markdown text that could be handed out, as the plain words that they show."""

import re
from typing import TYPE_CHECKING

from tracker.campaign.limits import in_paragraphs
from tracker.campaign.visible import visible

if TYPE_CHECKING:
    from markdown_it.tree import SyntaxTreeNode

# An editor also hides all that follows a comment left open, and a callout's kind.
_UNSEEN = re.compile(r"(?:<!--|%%).*|\[![\w-]+\][-+]?", re.DOTALL)
# A line this long was ended by the margin, and a shorter one on purpose.
_HARD_WRAPPED = re.compile(r"(.{60})\n")


def passages(markdown: str) -> list[str]:
    """Block quotes first, since they are usually meant to be read aloud."""
    # Imported here because most evenings hand nothing out.
    from markdown_it import MarkdownIt
    from markdown_it.tree import SyntaxTreeNode

    source = _UNSEEN.sub("", visible(markdown))
    blocks = SyntaxTreeNode(MarkdownIt().enable("table").parse(source)).children
    prose = [block for block in blocks if block.type not in ("heading", "table")]
    ordered = sorted(prose, key=lambda block: block.type != "blockquote")
    return [words for block in ordered if (words := _words(block).strip())]


def _words(node: "SyntaxTreeNode") -> str:
    parts = list(map(_words, node.children))
    match node.type:
        case "text" | "code_inline" | "fence" | "code_block":
            # The parser decodes entities, and what is escaped in a link's address.
            return in_paragraphs(node.content)
        case "softbreak" | "hardbreak":
            return "\n"
        case "inline":
            return _HARD_WRAPPED.sub(r"\1 ", "".join(parts))
        case "image":
            return ""
        case "blockquote":
            return "\n\n".join(part.strip() for part in parts if part.strip())
        case "bullet_list" | "ordered_list":
            return "\n".join(f"• {part}" for part in parts)
        case "list_item":
            return " ".join(parts)
    return "".join(parts)
