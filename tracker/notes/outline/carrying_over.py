"""Carrying ids, kinds, names and marks over from the notes as last read to the edited ones.

A mark is a kind that the GM chose for a heading or an item, in place of the tracker's guess.
"""

from collections.abc import Iterator

from tracker.campaign.events.limits import NAME_LENGTH
from tracker.campaign.events.notes_source import ItemMark
from tracker.notes.outline.items import Item, items_in, lists_among
from tracker.notes.outline.kinds import NAMED
from tracker.notes.outline.names import other_names
from tracker.notes.outline.sections import LINE, Section
from tracker.text.pairing import Pairing, are_alike, is_distinctive, is_generic_name
from tracker.text.strings import name_key

Titles = tuple[str, ...]
_ENOUGH_TO_COMPARE = 2000
"""Only this many characters from the start of a section's text are compared."""


def carry_over_sections(old: Section, new: Section) -> None:
    """Copy ids, kinds, names and marks from the old sections to the matching new ones.

    A section is left to be guessed if it is new, or if what its kind was guessed from has changed.
    """
    for section in new:
        section.id, section.kind, section.name, section.item_marks = 0, None, "", {}
    for section, earlier in _same_sections(old, new).items():
        section.id, section.marked = earlier.id, earlier.marked
        section.name = _name_after_edit(earlier.name, earlier.shown, section.shown)
        if earlier.marked or not _needs_a_new_guess(earlier, section):
            section.kind = earlier.kind
        if earlier.item_marks:
            _carry_over_items(earlier, section)
    for parent in new:
        _follow_marked_siblings(parent)


def _needs_a_new_guess(old: Section, new: Section) -> bool:
    """Return whether anything has changed that the section's kind was guessed from."""

    def place(it: Section) -> object:
        return it.parent and (it.label, it.parent.id, it.parent.label)

    def words(it: Section) -> object:
        return it.parent and (it.heading, it.text, [child.title for child in it.children])

    # Editing the text of a scene or a person must not change its kind.
    is_scene_or_person = old.kind in NAMED and not old.label
    return place(old) != place(new) or (not is_scene_or_person and words(old) != words(new))


def _same_sections(old: Section, new: Section) -> dict[Section, Section]:
    """Map each new section to its old one. Text counts before titles, which get renumbered."""
    paths = dict((*_paths(old), *_paths(new)))
    under = {it: "\n".join(_text_under(it)).strip() for it in paths}

    def opening(it: Section) -> str:
        return under[it][:_ENOUGH_TO_COMPARE]

    # Each pass pairs some of the sections that are left, and the surest passes come first.
    found = (
        Pairing(list(old), sections := list(new))
        .by(lambda it: it is old or it is new)
        # The section has not changed, or it has only moved.
        .by(lambda it: (paths[it], under[it]))
        .by(lambda it: under[it] and (paths[it][-1], under[it]))
        # It was retitled, and its text is unmistakable.
        .by(lambda it: is_distinctive(under[it]) and (len(paths[it]), under[it]))
        # It was rewritten, and its titles are unmistakable.
        .by(lambda it: not is_generic_name(" ".join(paths[it])) and paths[it])
        # Its text is the same, however short.
        .by(lambda it: under[it] and (len(paths[it]), under[it]))
        .by(lambda it: it.text.strip())
        # Its text is similar.
        .by(paths.get, only_if=lambda was, now: are_alike(opening(was), opening(now)))
        .by_likeness(lambda it: f"{it.title} {opening(it)}", among=lambda it: len(paths[it]))
        # Only its titles, its subheadings or some of its words are the same.
        .by(paths.get)
        .by(lambda it: tuple(child.title for child in it.children if not child.label))
        .by_likeness(lambda it: f"{it.title} {it.text}")
        .found
    )
    return {sections[at]: found[at] for at in sorted(found)}


def _paths(section: Section, path: Titles = ()) -> Iterator[tuple[Section, Titles]]:
    """Yield each section with the titles from the top down to its own."""
    yield section, path
    for child in section.children:
        yield from _paths(child, (*path, name_key(child.title)))


def _text_under(section: Section) -> Iterator[str]:
    yield section.text
    for child in section.children:
        yield child.title
        yield from _text_under(child)


def _name_after_edit(name: str, was: str, now: str) -> str:
    """Return the name after an edit. A name picked from the author's words changes with them."""
    before, after = other_names(was), other_names(now)
    if name in before and name not in after and len(before) == len(after):
        return after[before.index(name)][:NAME_LENGTH]
    return name


def _follow_marked_siblings(parent: Section) -> None:
    """Give a new heading the kind that the GM gave to all the headings beside it."""
    for is_a_line in (False, True):
        alike = [it for it in parent.children if (it.level == LINE) == is_a_line and not it.label]
        known = [it for it in alike if it.id]
        # One marked heading is no rule, unless it was made from a line or its parent is marked too.
        is_a_rule = known and (is_a_line or parent.marked or len(known) > 1)
        if is_a_rule and all(it.marked and it.kind is known[0].kind for it in known):
            for child in (it for it in alike if not it.id):
                child.kind, child.marked = known[0].kind, True


def _carry_over_items(earlier: Section, section: Section) -> None:
    """Carry the items' marks over. A new item gets the kind that the GM gave to all its list."""
    was, now = items_in(earlier), items_in(section)
    before = _same_items(was, now)
    for item, old in before.items():
        if mark := earlier.item_marks.get(old.line):
            name = _name_after_edit(mark.name, old.first_line, item.first_line)
            section.item_marks[item.line] = ItemMark(item.line, mark.kind, name)
    old_lists = {item: items for items in lists_among(was) for item in items}
    for items in lists_among(now):
        others = next((old_lists.get(before[it], []) for it in items if it in before), [])
        if others and all(it.marked and it.kind is others[0].kind for it in others):
            for item in (it for it in items if it not in before):
                section.item_marks[item.line] = ItemMark(item.line, others[0].kind)


def _same_items(was: list[Item], now: list[Item]) -> dict[Item, Item]:
    """Map each new item to the old one that has its words, its name, or most of its words."""
    found = (
        Pairing(was, now)
        .by(lambda it: it.block.body)
        .by(lambda it: (it.block.shape, *other_names(it.first_line)[:1]))
        .by_likeness(lambda it: it.block.body)
        .found
    )
    return {now[at]: old for at, old in found.items()}
