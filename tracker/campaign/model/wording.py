"""The words in which the players get a Mystery, scene, Conflict, person, clue or step.

Words that the GM typed into a form lose only their marked asides, because the form showed what
that would be. All other words come from notes that were written for the GM alone, so they also
lose whatever looks like an aside.
"""

import re

from tracker.campaign.events.records import Clue
from tracker.campaign.model.state import Conflict, Mystery, Person, Scene, Step
from tracker.campaign.model.things import StoredThing
from tracker.markdown.asides import without_asides
from tracker.markdown.public import public_name, public_text
from tracker.markdown.withheld import Redactor

NO_WORDS = "…"
_LINK = re.compile(r"\[\[|\]\(")


def texts_of(thing: StoredThing) -> dict[str, str]:
    """Return each text that may reach the players, by field, with the title, name or text first."""
    match thing:
        case Mystery() | Scene():
            own = {"title": thing.title}
        case Conflict():
            own = {"description": thing.challenge.description}
        case Person():
            own = {"name": thing.name, "known": thing.known}
        case Clue() | Step():
            own = {"text": thing.text}
    return own | {"told_as": thing.told_as}


def public_field(thing: StoredThing, field: str) -> str:
    words = texts_of(thing)[field]
    redact = without_asides if words in thing.typed else _as_notes(thing, field)
    return redact(words)


def redactor_for(thing: StoredThing, field: str) -> Redactor:
    """Return the function that makes an edit of this field public.

    A title from the notes, such as `The barn (a trap)`, hides its brackets although they are not
    marked as an aside. Mending a typo in it must not uncover them.
    """
    hides_unmarked_words = public_field(thing, field) != without_asides(texts_of(thing)[field])
    if hides_unmarked_words and field != "told_as":
        return _as_notes(thing, field)
    return as_typed(thing, field)


def as_typed(thing: StoredThing, field: str) -> Redactor:
    is_markdown = field != "told_as" and _as_notes(thing, field) is public_text
    return typed_markdown if is_markdown else without_asides


def typed_markdown(words: str) -> str:
    """Strip the asides from typed Markdown.

    A text with a link is read as notes are, since the GM's screen hides the link's target.
    """
    return public_text(words) if _LINK.search(words) else without_asides(words)


def _as_notes(thing: StoredThing, field: str) -> Redactor:
    return public_text if field == "known" or isinstance(thing, Clue | Step) else public_name


def is_reworded(thing: StoredThing) -> bool:
    return bool(thing.told_as) or (isinstance(thing, Conflict) and thing.withheld)


def public_words(thing: StoredThing) -> str:
    """Return the title, name or text that the players get. A scene or a Conflict may have none."""
    main_field = next(iter(texts_of(thing)))
    words = public_field(thing, "told_as" if is_reworded(thing) else main_field)
    return words if isinstance(thing, Conflict | Scene) else words or NO_WORDS
