"""The notes as rows to review: each heading and listed item, with what it will be saved as."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tracker.campaign.events.limits import NAME_LENGTH
from tracker.campaign.events.notes_source import NotesPart, PartKind, SectionKind
from tracker.locale import _
from tracker.markdown.public import plain_line, public_passages
from tracker.notes.build.mystery_builder import BuiltParts
from tracker.notes.outline.items import Item, lists_among
from tracker.notes.outline.kinds import KIND_OF_PART, MARKS
from tracker.notes.outline.names import other_names
from tracker.notes.outline.sections import Section
from tracker.notes.phrasing.terms import written_terms

RowKey = tuple[int, int | None]
_COULD_BE_A_TITLE = re.compile(r"\w[^:\n]*\w")
"""This rules out a sentence, a list item and a labelled line."""


class NotesRow(NamedTuple):
    section: Section
    depth: int
    parts: Sequence[NotesPart]
    """The row will be saved as these parts, if there are any."""
    item: Item | None = None
    its_list: Sequence[Item] = ()
    called_for: Sequence[NotesPart] = ()
    """These Conflicts of a scene come from a heading, so they have no row of their own."""

    @property
    def key(self) -> RowKey:
        return self.section.id, self.item.line if self.item else None

    @property
    def list_key(self) -> RowKey:
        """Return the key of the first item in the row's list. A heading has its own key."""
        return (self.section.id, self.its_list[0].line) if self.its_list else self.key

    @property
    def kind(self) -> SectionKind:
        if self.parts:
            return KIND_OF_PART.get(self.parts[0].kind, SectionKind.NOTES)
        return SectionKind.NOTES if self.item else self.section.sorted_as

    @property
    def kind_in_words(self) -> str:
        if self.item and self.item.gives_traits:
            return _("trait")
        mark = MARKS[self.kind]
        return _(mark.one if len(self.parts) == 1 else mark.many)

    @property
    def saved_as(self) -> str:
        """Return the names of the row's parts, or their first lines. Notes give their own words."""
        names = (it.name or plain_line(it.text.partition("\n")[0]) for it in self.parts)
        return " · ".join(names) or self.as_written

    @property
    def terms(self) -> list[str]:
        """Return the skills, need and threat of each of the row's Conflicts."""
        conflicts = (it for it in (*self.parts, *self.called_for) if it.kind is PartKind.CONFLICT)
        return [written_terms(it, least_told=1) for it in conflicts]

    @property
    def has_a_name(self) -> bool:
        return len(self.parts) == 1 and self.parts[0].kind not in (PartKind.CLUE, PartKind.STEP)

    @property
    def other_names(self) -> list[str]:
        """Return names to choose among, taken from the row's own words.

        The Mystery's title may also be a short line of its text, or one of the first headings.
        """
        if self.depth:
            return other_names(self.as_written)
        lines = (it for it in public_passages(self.section.text) if len(it) <= NAME_LENGTH)
        short = [it for it in lines if _COULD_BE_A_TITLE.fullmatch(it)]
        headings = [it.shown for it in self.section.children if not (it.label or it.phase)]
        return [*other_names(self.as_written), *short[:1], *headings[:2]]

    @property
    def text(self) -> str:
        """Return the row's text as Markdown."""
        if self.item:
            return "\n\n".join(block.text for block in self.item.blocks)
        return self.section.text.strip("\n")

    @property
    def as_written(self) -> str:
        """Return the row's heading or first line as plain text."""
        return self.item.first_line if self.item else self.section.shown


def rows_of(root: Section, built: BuiltParts) -> Iterator[NotesRow]:
    made = (part for items in built.items.values() for item in items for part in item.made)
    with_a_row = {part.id for part in (*made, *built.own.values())}
    others = [it for it in built.parts if it.kind is PartKind.CONFLICT and it.id not in with_a_row]
    for section, depth in root.walk():
        own = built.own.get(section)
        called_for = [it for it in others if own and it.owner == own.id]
        yield NotesRow(section, depth, [own] if own else [], called_for=called_for)
        lists = lists_among(built.items.get(section, []))
        listed = sorted(((it, items) for items in lists for it in items), key=lambda it: it[0].line)
        yield from (NotesRow(section, depth + 1, it.made, it, items) for it, items in listed)
