"""A Conflict in a list."""

from textual.content import Content

from tracker.campaign.state import Conflict
from tracker.locale.terms import term
from tracker.reports import phrases
from tracker.reports.names import Names
from tracker.ui.game.marks import OUTCOME_MARKS, PRIVATE
from tracker.ui.kit.text import MUTED, NO_BREAK, text, wrapped


def conflict_line(conflict: Conflict, names: Names, width: int, indent: str = "") -> list[Content]:
    challenge = conflict.challenge
    terms = ["/".join(map(term, challenge.skills))] if challenge.skills else []
    terms += [f"×{challenge.need}"] * (challenge.need > 1) + ["!"] * challenge.threat
    if conflict.outcome:
        terms = [phrases.status(conflict.outcome)]
    title = (names.title(conflict), PRIVATE if conflict.hidden else "")
    mark = ("◌", PRIVATE) if conflict.hidden else OUTCOME_MARKS[conflict.outcome]
    return wrapped(text(title, " ", (NO_BREAK.join(terms), MUTED)), width, text(indent, mark, " "))
