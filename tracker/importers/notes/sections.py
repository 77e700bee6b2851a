"""Headings, files and folders as one tree of sections."""

import re
from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from tracker.importers.notes.drafts import says_more
from tracker.importers.notes.vocabulary import SectionKind, heading_kind, label_kind
from tracker.markdown.blocks import LITERAL, Block, Place, Shape, parse
from tracker.markdown.plain import escape
from tracker.markdown.public import plain_line
from tracker.strings import ordinary_spaces, words_in

FILE, FOLDER, LABEL = 0, -1, 7  # levels, beside those of headings

_NUMBER = re.compile(
    r"(?i:scene|escena|location|lugar|localizaci[oó]n)"
    r"(?: \d{1,3}[a-z]?\b[\s.:)–—-]*+|: +)(?=\S)"
    r"|(?:\d{1,3}[a-z]?(?:\.\d)*|[IVX]{1,4})(?:[.):]\s+|\s+[–—-]\s+)"
    r"|(?:0\d{1,2}|\d(?:\.\d)+)[\s_-]+(?=\w)"
)
_BARE_NUMBER = re.compile(r"\d{1,3}[\s._-]+(?=[^\W\d])")
_SUBTITLE = re.compile(r"\s*[:(]|\s[–—-]\s")
_LABEL = re.compile(
    r"\[!(?P<callout>\w+)\][+-]?"
    r"|\*\*(?P<bold>[^*\n:]{3,30})(?::\*\*|\*\*(?::|[ \t]*$))"
    r"|(?P<bare>[^\W\d][\w ]{2,29}):",
    re.MULTILINE,
)
_LABELLED = (
    SectionKind.CLUES,
    SectionKind.CONFLICTS,
    SectionKind.TRAITS,
    SectionKind.COUNTDOWN,
    SectionKind.PEOPLE,
)
_OF_THE_MYSTERY = (
    SectionKind.TRUTH,
    SectionKind.NOTES,
    SectionKind.COUNTDOWN,
    SectionKind.PEOPLE,
    SectionKind.PERSON,
    SectionKind.SCENES,
)
_TYPE = re.compile(r"(?im)^(?:type|tipo|tags|etiquetas):(.*(?:\n\s*- .*)*)")


class Section(Struct):
    heading: str  # Markdown, as written
    level: int
    place: Place
    title: str = ""  # the heading without its number
    kind: SectionKind | None = None
    has_own_words: bool = True  # beyond those that give its kind
    blocks: list[Block] = []
    children: list["Section"] = []

    @property
    def literal(self) -> bool:
        return self.heading.endswith(LITERAL)

    @property
    def numbered(self) -> bool:
        return self.heading != self.title

    @property
    def has_text(self) -> bool:
        return any(block.shape not in (Shape.RULE, Shape.PROPERTIES) for block in self.blocks)

    def walk(self) -> Iterator["Section"]:
        yield self
        for child in self.children:
            yield from child.walk()

    def heading_block(self, level: int) -> Block:
        marks = "#" * min(max(level, self.level), 6)
        return Block(Shape.HEADING, f"{marks} {self.heading}", self.place)


def section(heading: str, level: int, place: Place, *, among_numbered: bool = False) -> Section:
    if heading.endswith(LITERAL):
        return Section(heading, level, place, title=heading)
    heading = ordinary_spaces(heading)
    number = _NUMBER.match(heading) or (among_numbered and _BARE_NUMBER.match(heading))
    found = Section(heading, level, place, title=heading[number.end() :] if number else heading)
    seen = plain_line(found.title)
    if number := _NUMBER.match(seen):  # it was inside emphasis
        seen = seen[number.end() :]
        found.title = found.title.replace(number[0], "", 1)
    head, *subtitle = _SUBTITLE.split(seen, maxsplit=1)
    found.kind = heading_kind(head)
    is_synonym = bool(subtitle) and heading_kind(subtitle[0]) is found.kind  # “People (NPCs)”
    found.has_own_words = not found.kind or says_more(found.title, seen if is_synonym else head)
    if found.kind is SectionKind.KNOWN and found.has_own_words:
        found.kind = SectionKind.DETAIL
    elif subtitle and label_kind(head) is SectionKind.PERSON and f"{head}: " in found.title:
        found.kind, found.title = SectionKind.PERSON, found.title.replace(f"{head}: ", "", 1)
    return found


def nested(blocks: Sequence[Block], root: Section) -> Section:
    """The root, with the blocks under their headings."""
    headings = [block for block in blocks if block.shape is Shape.HEADING]
    numbers = [block.level for block in headings if block.text[:1].isdigit()]
    # “12 Elm Street” keeps its number, unless its fellows have one too.
    counted = {level for level in range(1, 7) if numbers.count(level) > 1}
    path = [root]
    for block in blocks:
        if block.shape is not Shape.HEADING:
            path[-1].blocks.append(block)
        elif block.text:
            while len(path) > 1 and path[-1].level >= block.level:
                path.pop()
            new = section(
                block.text, block.level, block.place, among_numbered=block.level in counted
            )
            path[-1].children.append(new)
            path.append(new)
    for each in list(root.walk()):
        lift_labels(each)
    return root


def lift_labels(parent: Section) -> None:
    """`**Clues:**` over a list, `Clue: text` and `> [!clue]` are sections in all but name."""
    if parent.kind in (SectionKind.KNOWN, SectionKind.SCENES, *_LABELLED):
        return
    blocks, parent.blocks = parent.blocks, []
    lifted: list[Section] = []
    collecting = False
    for index, block in enumerate(blocks):
        if collecting and block.shape in (Shape.ITEM, Shape.TABLE):
            lifted[-1].blocks.append(block)
            continue
        labelled = _labelled(block)
        listed = any(
            each.shape in (Shape.ITEM, Shape.TABLE) for each in blocks[index + 1 : index + 2]
        )
        collecting = bool(labelled and not labelled.blocks and listed)
        if labelled and (labelled.blocks or collecting):
            lifted.append(labelled)
        else:
            parent.blocks.append(block)
    parent.children[:0] = lifted


def _labelled(block: Block) -> Section | None:
    if block.shape not in (Shape.PARAGRAPH, Shape.ITEM, Shape.QUOTE):
        return None
    text = block.body
    label = _LABEL.match(text)
    name = label and (label["callout"] or label["bold"] or label["bare"])
    if not label or not name or (kind := label_kind(name)) not in _LABELLED:
        return None
    blocks = parse(text[label.end() :].lstrip(" "), block.place)
    if blocks and blocks[0].shape is Shape.PARAGRAPH:
        if kind in (SectionKind.COUNTDOWN, SectionKind.PEOPLE):
            return None
        item = "- " + blocks[0].text.replace("\n", "\n  ")
        blocks[0] = replace(blocks[0], shape=Shape.ITEM, text=item)
    return Section(name, LABEL, block.place, name, kind, has_own_words=False, blocks=blocks)


def named_by_file(name: str, level: int, path: str) -> Section:
    return section(escape(name.replace("_", " ")), level, Place(path), among_numbered=True)


def sole_heading(file: Section) -> Section | None:
    """The one heading that all the rest of a file is under."""
    headings = [child for child in file.children if child.level != LABEL]
    if len(headings) == 1 and (headings[0].level == 1 or not file.has_text):
        return headings[0]
    return None


def as_one(file: Section) -> Section:
    """A note in a folder, under its own title where it has one."""
    top = sole_heading(file)
    is_part = top and top.kind and not file.kind and top.kind not in _OF_THE_MYSTERY
    is_entry = top and top.level > 1 and says_more(file.title, top.title)
    if top and not is_part and not is_entry:
        blocks = file.blocks + top.blocks
        if file.has_own_words and says_more(file.title, top.heading):
            blocks.append(Block(Shape.PROPERTIES, f"*{file.title}*", file.place))
        children = [child for child in file.children if child is not top] + top.children
        kind = top.kind or file.kind
        file = replace(top, level=FILE, kind=kind, blocks=blocks, children=children)
    if not file.kind and any(_says_person(block) for block in file.blocks):
        file.kind = SectionKind.PERSON
    return file


def _says_person(block: Block) -> bool:
    """`type: npc`, in front matter."""
    types = _TYPE.findall(block.text) if block.shape is Shape.PROPERTIES else []
    return any(label_kind(word) is SectionKind.PERSON for word in words_in(" ".join(types)))
