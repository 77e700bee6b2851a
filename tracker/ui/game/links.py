"""Names drawn as links."""

from functools import lru_cache

from textual.content import Content

from tracker.campaign import links
from tracker.campaign.links import NameIndex
from tracker.campaign.records import Id
from tracker.campaign.state import Campaign
from tracker.ui.kit.markdown import Decorate
from tracker.ui.kit.text import Piece, leading_to, text

LINK = "underline"


def link(piece: Piece, id: Id) -> Content:
    return text(piece).stylize(leading_to(id))


@lru_cache(maxsize=8)
def _linker(index: NameIndex) -> Decorate:
    def linked(content: Content) -> Content:
        for start, end, id in index.mentions(content.plain):
            content = content.stylize(LINK, start, end).stylize(leading_to(id), start, end)
        return content

    return linked


def linker(campaign: Campaign) -> Decorate:
    """Links each person and scene that a text names. It stays the same while the names do."""
    return _linker(links.everything_named(campaign))
