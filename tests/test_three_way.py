"""Merging a list that two sides have changed. Each letter is an item."""

import pytest

from tracker.text.strings import paragraphs_in
from tracker.text.three_way import both_rewrote, merge_lists


@pytest.mark.parametrize(
    ("base", "ours", "theirs", "merged"),
    [
        ("abc", "abc", "abc", "abc"),
        ("abc", "ac", "abc", "ac"),
        ("abc", "abc", "ab", "ab"),
        ("abc", "bc", "ab", "b"),
        ("abc", "xabc", "abcy", "xabcy"),
        ("abc", "axzbc", "abyc", "axzbyc"),
        ("ab", "axzb", "aywb", "aywxzb"),
        ("ab", "axb", "axb", "axb"),
        ("abc", "abc", "cab", "cab"),
        ("abc", "bac", "acb", "bac"),
        ("abc", "cba", "abyc", "cbya"),
        ("aa", "aaa", "aa", "aaa"),
        ("aba", "ab", "abax", "abx"),
    ],
)
def test_what_either_side_added_stays_and_what_either_removed_goes(base, ours, theirs, merged):
    assert "".join(merge_lists(base, ours, theirs)) == merged


@pytest.mark.parametrize(
    ("ours", "theirs", "both"),
    [
        ("ax", "ay", True),
        ("a", "ay", True),
        ("ax", "ax", False),
        ("ax", "aby", False),
        ("abx", "ay", False),
    ],
)
def test_both_rewrote_only_where_they_put_different_things_in_one_place(ours, theirs, both):
    assert both_rewrote("ab", ours, theirs) is both


def test_paragraphs_keep_their_indentation():
    assert paragraphs_in("a\nb\n\n\n  c\n\n \n\nd\n") == ["a\nb", "  c", "d"]
