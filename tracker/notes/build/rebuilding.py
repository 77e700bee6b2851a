"""Building the parts of edited notes. Unchanged sections keep their stored parts.

A later release may read the same text otherwise, and that must not change a Mystery by itself.
"""

from collections.abc import Sequence

from tracker.campaign.events.notes_source import NotesPart, PartKind
from tracker.notes.build.groups import unchanged_sections
from tracker.notes.build.mystery_builder import BuiltParts
from tracker.notes.build.reader import read_tree
from tracker.notes.outline.sections import Section

_IN_WRITTEN_ORDER = (PartKind.STEP, PartKind.SCENE, PartKind.CLUE)


def rebuilt(old: Section, stored: Sequence[NotesPart], new: Section) -> BuiltParts:
    """Return the stored parts of unchanged sections, and fresh parts for the rest.

    A stored part has the id of its thing in the campaign. A fresh one has a temporary id from the
    reader.
    """
    unchanged = unchanged_sections(old, stored, new)
    built = read_tree(new, unchanged=unchanged)
    kept = [part for part in stored if part.section in unchanged]
    fresh = [part for part in built.parts if part.section not in unchanged]
    kinds, places = list(PartKind), {section.id: at for at, section in enumerate(new)}

    def order(part: NotesPart) -> tuple[int, int]:
        return kinds.index(part.kind), places[part.section] if part.kind in _IN_WRITTEN_ORDER else 0

    return built._replace(parts=sorted((*kept, *fresh), key=order))
