"""Lines of the log as styled text, for whichever screen shows them."""

from collections.abc import Iterable, Sequence

from textual.content import Content

from tracker.campaign import events as e
from tracker.campaign.events import Kind
from tracker.locale import _
from tracker.locale.formats import clock_time, long_date
from tracker.reports.log.lines import Line
from tracker.reports.recap.sections import RecapSection
from tracker.reports.wording import phrases
from tracker.reports.wording.names import Names
from tracker.rules.outcomes import Outcome
from tracker.ui.game.marks import OUTCOME_MARKS, PRIVATE, thrown_faces
from tracker.ui.kit.markdown import Decorate
from tracker.ui.kit.text import (
    HEADING,
    KEY,
    MUTED,
    Piece,
    joined,
    paragraphs,
    text,
    unbroken,
    wrapped,
)

BULLET = ("• ", MUTED)
_KIND_STYLES = {
    Kind.RECOVERY: "$primary",
    Kind.NOTE: "italic",
    Kind.CLUE: "$warning",
    Kind.SCENE: MUTED,
    Kind.PARTY: MUTED,
    Kind.SETUP: MUTED,
}


def style_of(line: Line, names: Names) -> str:
    if line.undone:
        return f"strike {MUTED}"
    if line.is_private(names):
        return PRIVATE
    match event := line.event:
        case e.ConditionMarked():
            return f"${event.condition}"
        case e.RollOpened():
            return "bold"
        case e.RollSettled():
            won = Outcome.SUCCESS in event.outcomes.values()
            best = Outcome.SUCCESS if won else next(iter(event.outcomes.values()), None)
            return OUTCOME_MARKS[best][1]
    return _KIND_STYLES.get(line.kind, "")


def _styled(line: Line, names: Names) -> Content:
    pieces: list[Piece] = [(line.words(names), style_of(line, names))]
    if line.entry.seq in names.campaign.starred:
        pieces.insert(0, ("★", KEY))
    if line.throw and line.throw.faces:
        pieces.append(thrown_faces(line.throw.faces))
    asides = (
        unbroken(line.pool(names)),
        line.credit(names),
        _("corrected") if line.corrected else "",
        _("undone") if line.undone else "",
    )
    return joined(" ", [*pieces, *((f"({aside})", MUTED) for aside in asides if aside)])


def draw_line(
    line: Line,
    names: Names,
    width: int,
    *,
    inside: bool = False,
    linked: Decorate = text,
) -> list[Content]:
    """Draw a log line after its time.

    With `inside`, draw it as a later step of a roll, behind a vertical bar.
    """
    said = linked(_styled(line, names))
    if not inside:
        return wrapped(said, width, (f"{clock_time(line.entry.at)} ", MUTED))
    rule = text(("    │ ", "$frame"))
    return [text(rule, each) for each in wrapped(said, width - len(rule))]


def draw_dated_lines(lines: Iterable[Line], names: Names, width: int) -> list[Content]:
    drawn = []
    for line in lines:
        when = f"{phrases.session_title(line.entry.session)}, {long_date(line.entry.at)}: "
        drawn += wrapped(text((when, MUTED), line.text(names)), width, "• ")
    return drawn


def draw_recap(sections: Sequence[RecapSection], width: int) -> list[Content]:
    lines = []
    for section in sections:
        if section.title:
            lines += wrapped((section.title, HEADING), width)
            lines += (line for item in section.items for line in wrapped(item, width, BULLET))
        else:
            lines += paragraphs(((item, "italic") for item in section.items), width)
    return lines or wrapped((_("Nothing has happened yet."), MUTED), width)
