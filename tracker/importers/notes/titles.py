"""Which heading or name, if any, is the title of the whole Mystery."""

import re

from tracker.importers.notes.conflicts import has_rolls
from tracker.importers.notes.drafts import Doubts, says_more
from tracker.importers.notes.sections import FILE, FOLDER, LABEL, Section, as_one
from tracker.importers.notes.vocabulary import SectionKind
from tracker.locale import _
from tracker.markdown.blocks import Shape
from tracker.markdown.plain import escape
from tracker.markdown.public import plain_line
from tracker.strings import words_in

_TITLE_PROPERTY = re.compile(r"""(?im)^(?:title|t[ií]tulo): *["']?(.+?)["']?$""")
_FRONT_PAGES = frozenset(words_in("readme index cover léeme índice portada"))


def titled(root: Section, doubts: Doubts) -> Section:
    """The tree, with the Mystery's title as the heading of its root."""
    if root.level == FOLDER:
        _title_folder(root)
    elif heading := _title_heading(root):
        _promote(heading, root)
        root.heading, root.place = heading.heading, heading.place
    elif title := _title_property(root):
        root.heading = title
    else:
        doubt = _(
            "No heading is plainly the title, so it is “{title}”.", title=plain_line(root.heading)
        )
        doubts.add(root.place, doubt)
    return root


def _title_folder(root: Section) -> None:
    if front := next((file for file in root.children if _is_front_page(file, root)), None):
        heading = _title_heading(front)
        if heading and heading.level == 1:
            _promote(heading, front)
            root.heading, root.place = heading.heading, heading.place
        _promote(front, root)
    for folder in [each for each in root.walk() if each.level == FOLDER]:
        folder.children = [as_one(one) if one.level == FILE else one for one in folder.children]


def _is_front_page(file: Section, folder: Section) -> bool:
    """Whether a note is about the whole Mystery."""
    if file.level != FILE:
        return False
    heading = _title_heading(file)
    parts = {child.kind for child in heading.children} if heading else set()
    if heading and (_holds_the_whole(heading) or (file.kind and SectionKind.COUNTDOWN in parts)):
        return True
    page = heading or file
    if has_rolls(page.blocks) or any(each.kind is SectionKind.CONFLICTS for each in page.children):
        return False
    return (
        words_in(folder.title) in (words_in(file.title), words_in(page.title))
        or " ".join(words_in(file.title)) in _FRONT_PAGES
        or bool(heading and len(folder.children) == 1 and not file.kind)
    )


def _title_heading(file: Section) -> Section | None:
    headings = [child for child in file.children if child.level != LABEL]
    if not headings:
        return None
    first, *others = headings
    if first.kind and not (first.has_own_words and _holds_the_whole(first)):
        return None
    if not others:
        return first if first.level == 1 or _holds_the_whole(first) else None
    if first.level > 1 or first.numbered or has_rolls(first.blocks):
        return None
    # Every section has a first-level heading, so the first may be only a scene.
    plainly = (
        not (first.has_text or first.children)
        or not says_more(file.title, first.title)
        or _holds_the_whole(first)
        or others[0].numbered
        or others[0].kind
        in (SectionKind.COUNTDOWN, SectionKind.PEOPLE, SectionKind.SCENES, SectionKind.NOTES)
        or any(other.kind is SectionKind.TRUTH for other in others)
    )
    return first if plainly else None


def _holds_the_whole(heading: Section) -> bool:
    """A countdown alone does not show it: a scene may have its own."""
    kinds = {child.kind for child in heading.children if child.level != LABEL}
    return (
        bool(kinds & {SectionKind.TRUTH, SectionKind.SCENES})
        or {SectionKind.COUNTDOWN, SectionKind.PEOPLE} <= kinds
    )


def _title_property(file: Section) -> str:
    properties = [block.text for block in file.blocks if block.shape is Shape.PROPERTIES]
    title = _TITLE_PROPERTY.search("\n".join(properties))
    return escape(title[1]) if title else ""


def _promote(child: Section, parent: Section) -> None:
    """Put all that a section holds in its place."""
    index = next(n for n, each in enumerate(parent.children) if each is child)
    parent.children[index : index + 1] = child.children
    parent.blocks += child.blocks
