"""One line for each thing that can be prepared, as lists show it."""

import re

from textual.content import Content

from tracker.campaign.links import Thing
from tracker.campaign.records import Clue
from tracker.campaign.state import Conflict, Mystery, Person, Scene, Stage, Step
from tracker.locale import N_, _
from tracker.locale.formats import first_line
from tracker.locale.terms import term
from tracker.reports import phrases
from tracker.reports.names import Names, scene_title
from tracker.ui.game.links import LINK, link
from tracker.ui.game.marks import OUTCOME_MARKS, PRIVATE
from tracker.ui.kit.markdown import Decorate, draw_markdown
from tracker.ui.kit.text import KEY, MUTED, NO_BREAK, text, unbroken, wrapped

STAGES = {
    Stage.PREPARED: (N_("to be played"), PRIVATE),
    Stage.OPEN: (N_("under way"), KEY),
    Stage.CLOSED: (N_("played"), MUTED),
}
_SCENE_MARKS = {Stage.PREPARED: "◇", Stage.OPEN: "◆", Stage.CLOSED: "◆"}
_MARKUP = re.compile(r"\*\*|__|`|\[\[(?:[^\[\]|]*\|)?|\]\]|^[>#\s]+")


def title_of(thing: Thing, names: Names) -> str:
    match thing:
        case Mystery():
            return thing.title
        case Scene():
            return scene_title(thing)
        case Conflict():
            return names.title(thing)
        case Person():
            return thing.name
    return first_line(_MARKUP.sub("", thing.text[:400]), most=160)


def kind_of(thing: Thing) -> str:
    """What it is, and how it stands."""
    match thing:
        case Mystery() | Scene():
            kind = _("Mystery") if isinstance(thing, Mystery) else _("Scene")
            return f"{kind} · {_(STAGES[thing.stage][0])}"
        case Conflict():
            standing = _("hidden") if thing.hidden else phrases.status(thing.outcome)
            return f"{_('Conflict')} · {standing}"
        case Person():
            return f"{_('Person')} · {_('met') if thing.met else _('not met yet')}"
        case Clue():
            return f"{_('Clue')} · {_('found') if thing.found else _('not found yet')}"
    standing = _("told") if thing.told else _("happened") if thing.happened else _("still to come")
    return f"{_('Countdown')} · {standing}"


def mark_of(thing: Thing) -> tuple[str, str]:
    """Its shape tells what it is, and whether the kids have come to it."""
    match thing:
        case Mystery():
            return "▌", STAGES[thing.stage][1].removeprefix("italic ")
        case Scene():
            return _SCENE_MARKS[thing.stage], STAGES[thing.stage][1].removeprefix("italic ")
        case Conflict():
            return ("◌", PRIVATE) if thing.hidden else OUTCOME_MARKS[thing.outcome]
        case Person():
            return ("☻", "$primary") if thing.met else ("☺", "$scared")
        case Clue():
            return ("•", "$warning") if thing.found else ("?", "bold $scared")
    return ("●", "$error") if thing.happened else ("◷", "$scared")


def conflict_line(conflict: Conflict, names: Names, width: int) -> list[Content]:
    challenge = conflict.challenge
    terms = ["/".join(map(term, challenge.skills))] * bool(challenge.skills)
    terms += [f"{'Σ' if challenge.shared else '×'}{challenge.need}"] * (
        challenge.need > 1 or challenge.shared
    )
    terms += ["!"] * challenge.threat
    if conflict.outcome:
        terms = [phrases.status(conflict.outcome)]
    title = (names.title(conflict), PRIVATE if conflict.hidden else "")
    return wrapped(
        text(title, " ", (NO_BREAK.join(terms), MUTED)), width, text(mark_of(conflict), " ")
    )


def person_line(person: Person, width: int) -> list[Content]:
    name = link((person.name, LINK), person.id)
    traits = (unbroken(phrases.traits(person)), MUTED)
    return wrapped(text(name, "  ", traits), width, text(mark_of(person), " "))


def marked_text(thing: Clue | Step, width: int, linked: Decorate) -> list[Content]:
    lines = draw_markdown(thing.text, max(1, width - 2), linked)
    mark = link(mark_of(thing), thing.id)
    return [text("  " if at else text(mark, " "), line) for at, line in enumerate(lines)]
