"""Which heading or name, if any, is the title of the whole Mystery."""

import re

from tracker.importers.notes.blocks import Shape
from tracker.importers.notes.conflicts import has_rolls
from tracker.importers.notes.drafts import Doubts, says_more
from tracker.importers.notes.inline import escaped, plain_text
from tracker.importers.notes.sections import FILE, FOLDER, LABEL, Section, as_one
from tracker.importers.notes.vocabulary import Kind, words
from tracker.locale import _

_TITLE_PROPERTY = re.compile(r"""(?im)^(?:title|t[ií]tulo): *["']?(.+?)["']?$""")
_WHOLE = (Kind.TRUTH, Kind.COUNTDOWN, Kind.SCENES)


def titled(root: Section, doubts: Doubts) -> Section:
    """The tree with the Mystery's title as the heading of its root."""
    if root.level == FOLDER:
        _title_folder(root)
    elif heading := _title_heading(root):
        _promote(heading, root)
        root.heading, root.place = heading.heading, heading.place
    elif title := _title_property(root):
        root.heading = title
    else:
        title = plain_text(root.heading)
        doubts.add(
            root.place, _("No heading is plainly the title, so it is “{title}”.", title=title)
        )
    return root


def _title_folder(root: Section) -> None:
    for file in root.children:
        heading = _title_heading(file) if file.level == FILE else None
        if heading and heading.level == 1 and _names_the_folder(heading, file, root):
            _promote(heading, file)
            _promote(file, root)
            root.heading, root.place = heading.heading, heading.place
            break
    for folder in [each for each in root.walk() if each.level == FOLDER]:
        folder.children = [as_one(one) if one.level == FILE else one for one in folder.children]
    for file in root.children:
        # A folder's own note, as Obsidian has it.
        if file.level == FILE and words(file.title) == words(root.heading):
            _promote(file, root)
            break


def _names_the_folder(heading: Section, file: Section, folder: Section) -> bool:
    return (
        file.kind in (Kind.TRUTH, Kind.NOTES)
        or words(heading.title) == words(folder.title)
        or any(child.kind in _WHOLE for child in heading.children)
        or (len(folder.children) == 1 and not file.kind)
    )


def _title_heading(file: Section) -> Section | None:
    headings = [child for child in file.children if child.level != LABEL]
    if not headings or (headings[0].kind and not _has_subtitle(headings[0])):
        return None
    first, *others = headings
    if not others:
        return first if first.level == 1 or any(not each.kind for each in first.children) else None
    if first.numbered or has_rolls(first.blocks):
        return None
    plainly = (
        not (first.has_text or first.children)
        or not says_more(file.title, first.title)
        or any(child.kind in _WHOLE for child in first.children)
        or others[0].numbered
        or others[0].kind in _WHOLE
        or (first.level == 1 and others[0].kind in (Kind.PEOPLE, Kind.NOTES))
    )
    return first if plainly else None


def _has_subtitle(heading: Section) -> bool:
    """“Countdown: the last summer” can be a title, if sections of the Mystery are under it."""
    return heading.has_own_words and any(child.kind in _WHOLE for child in heading.children)


def _title_property(file: Section) -> str:
    properties = [block.text for block in file.blocks if block.shape is Shape.PROPERTIES]
    title = _TITLE_PROPERTY.search("\n".join(properties))
    return escaped(title[1]) if title else ""


def _promote(child: Section, parent: Section) -> None:
    """Put all that a section holds in its place."""
    index = next(n for n, each in enumerate(parent.children) if each is child)
    parent.children[index : index + 1] = child.children
    parent.blocks += child.blocks
