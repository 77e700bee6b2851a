"""Merging a list that two sides have changed, so that neither loses what it added."""

from collections import Counter
from collections.abc import Hashable, Sequence
from typing import TypeVar

Item = TypeVar("Item", bound=Hashable)


def _numbered(items: Sequence[Item]) -> list[tuple[Item, int]]:
    """Pair each item with its occurrence number, so that equal items can be told apart."""
    seen: Counter[Item] = Counter()
    numbered = []
    for item in items:
        seen[item] += 1
        numbered.append((item, seen[item]))
    return numbered


def merge_lists(base: Sequence[Item], ours: Sequence[Item], theirs: Sequence[Item]) -> list[Item]:
    """Merge the lists, dropping what either side removed.

    The order is ours if we have changed it, and otherwise theirs.
    """
    was, our_items, their_items = _numbered(base), _numbered(ours), _numbered(theirs)
    old, in_ours = set(was), set(our_items)
    removed = old - (in_ours & set(their_items))
    reordered = [it for it in our_items if it in old] != [it for it in was if it in in_ours]
    leading, other = (our_items, their_items) if reordered else (their_items, our_items)
    merged, at = [each for each in leading if each not in removed], 0
    in_leading, in_other = set(merged), set(other)
    for each in other:
        if each in in_leading:
            at = merged.index(each) + 1
        elif each not in removed:
            # What both sides added at one place stays in two runs.
            while at < len(merged) and merged[at] not in in_other:
                at += 1
            merged.insert(at, each)
            at += 1
    return [item for item, _number in merged]


def both_rewrote(base: Sequence[Item], ours: Sequence[Item], theirs: Sequence[Item]) -> bool:
    """Return whether both sides removed some item and put different things in its place."""
    old = set(base)
    return bool(old - set(ours) - set(theirs)) and set(ours) - old != set(theirs) - old
