"""Merging the three versions of one part, a field at a time.

`base` is the part as last read, `app` is the campaign's version, and `new` is in the notes now.
"""

from collections.abc import Sequence, Set
from typing import Any

from msgspec.structs import replace

from tracker.campaign.events.notes_source import NotesPart, PartKind
from tracker.campaign.model.parts import TERMS
from tracker.notes.merge.changes import Change, ChangeKind
from tracker.text.strings import paragraphs_in
from tracker.text.three_way import both_rewrote, merge_lists

_FIELDS = ("name", "text", "owner", "known", "traits", *TERMS)
ONE_TEXT = (PartKind.STEP, PartKind.CLUE)
"""Their text goes to the players whole, so two versions of it are never mixed."""


def content_of(part: NotesPart) -> tuple[object, ...]:
    return tuple(getattr(part, field) for field in _FIELDS)


def merge_fields(
    base: NotesPart, app: NotesPart, new: NotesPart, fixed: Set[str]
) -> tuple[NotesPart, list[Change]]:
    """Return the merged part and any clashes. The notes may not change the `fixed` fields."""
    merged: dict[str, Any] = {}
    clashes, set_aside = [], []

    def merged_list(*sides: Sequence[Any]) -> list[Any]:
        if both_rewrote(*sides):
            clashes.append(Change(ChangeKind.BOTH, app))
        return merge_lists(*sides)

    for field in _FIELDS:
        was, in_app, now = sides = [getattr(part, field) for part in (base, app, new)]
        if now in (was, in_app):
            continue
        if in_app == was and field not in fixed:
            merged[field] = now
        elif field == "traits":
            merged[field] = tuple(merged_list(*sides))
        elif field == "text" and new.kind not in ONE_TEXT:
            merged[field] = "\n\n".join(merged_list(*map(paragraphs_in, sides)))
        else:
            clashes.append(Change(ChangeKind.SEEN if in_app == was else ChangeKind.BOTH, new, app))
            if field == "known" or (field == "name" and in_app != was):
                set_aside.append(now)
    # The app's version has won, and the notes' words go to the private text rather than be lost.
    if set_aside:
        text = merged.get("text", app.text)
        merged["text"] = "\n\n".join([text, *(it for it in set_aside if it not in text)]).strip()
    return replace(app, **merged), clashes
