"""Cells that no field of a sheet takes, kept in the kid's notes as `Header: text`."""

import re
from collections.abc import Mapping

SEPARATOR = "; "


def is_in_notes(notes: str, text: str) -> bool:
    """Whether this text is one of the notes already, perhaps with more written after it."""
    return bool(re.search(rf"(?:^|{SEPARATOR}){re.escape(text)}(?!\w)", notes))


def with_extras(notes: str, extras: Mapping[str, str]) -> str:
    """Each cell once: a new value takes the place of the old one under the same header."""
    for header, text in extras.items():
        label = f"{header}: " if header else ""
        if is_in_notes(notes, label + text):
            continue
        parts = notes.split(SEPARATOR) if notes else []
        earlier = (index for index, part in enumerate(parts) if label and part.startswith(label))
        place = next(earlier, len(parts))
        parts[place : place + 1] = [label + text]
        notes = SEPARATOR.join(parts)
    return notes
