"""Log lines, recaps and sheets as styled text, for whichever screen shows them."""

from collections.abc import Iterable, Sequence

from textual.content import Content

from tracker.campaign import events as e
from tracker.campaign import pools, sheets
from tracker.campaign.events import Kind
from tracker.campaign.state import Campaign, Kid
from tracker.locale import _
from tracker.locale.formats import clock_time, long_date
from tracker.locale.terms import term
from tracker.reports import phrases
from tracker.reports.lines import Line
from tracker.reports.names import Names
from tracker.reports.recap import Section
from tracker.reports.reference import Topic
from tracker.rules.further import KEY_SKILLS
from tracker.rules.outcomes import Outcome
from tracker.rules.traits import Attribute, Skill
from tracker.ui.text import (
    BLANK,
    HEADING,
    KEY,
    MUTED,
    OUTCOME_MARKS,
    PRIVATE,
    Piece,
    cell,
    faces,
    joined,
    state,
    text,
    unbroken,
    wrapped,
)

_KIND_STYLES = {
    Kind.RECOVERY: "$primary",
    Kind.NOTE: "italic",
    Kind.CLUE: "$warning",
    Kind.SCENE: MUTED,
    Kind.PARTY: MUTED,
    Kind.SETUP: MUTED,
}
_SKILL_COLUMN = 19


def _style(line: Line, names: Names) -> str:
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


def _styled(line: Line, names: Names, with_pool: bool) -> Content:
    pieces: list[Piece] = [(line.text(names), _style(line, names))]
    if line.entry.seq in names.campaign.starred:
        pieces.insert(0, ("★", KEY))
    if line.throw and line.throw.faces:
        pieces.append(text(("‹", MUTED), faces(line.throw.faces), ("›", MUTED)))
    asides = (
        unbroken(line.pool(names)) if with_pool else "",
        _("corrected") if line.corrected else "",
        _("undone") if line.undone else "",
    )
    return joined(" ", [*pieces, *((f"({aside})", MUTED) for aside in asides if aside)])


def told(
    line: Line, names: Names, width: int, *, inside: bool = False, with_pool: bool = False
) -> list[Content]:
    """After its time or, `inside` a roll that has begun, along that roll's rule."""
    said = _styled(line, names, with_pool)
    if not inside:
        return wrapped(said, width, (f"{clock_time(line.entry.at)} ", MUTED))
    rule = text(("    │ ", "$frame"))
    return [text(rule, each) for each in wrapped(said, width - len(rule))]


def dated(lines: Iterable[Line], names: Names, width: int) -> list[Content]:
    drawn = []
    for line in lines:
        when = f"{phrases.session_title(line.entry.session)}, {long_date(line.entry.at)}: "
        drawn += wrapped(text((when, MUTED), line.text(names)), width, "• ")
    return drawn


def recap(sections: Sequence[Section], width: int) -> list[Content]:
    lines = []
    for section in sections:
        lines.append(text((section.title, HEADING)))
        lines += (line for item in section.items for line in wrapped(item, width, ("• ", MUTED)))
    return lines or wrapped((_("Nothing has happened yet."), MUTED), width)


def topic(shown: Topic, width: int) -> list[Content]:
    lines: list[Content] = []
    for paragraph in shown.paragraphs:
        if paragraph.startswith("• "):
            lines += wrapped(paragraph[2:], width, ("• ", KEY))
        else:
            lines += [*([BLANK] if lines else []), *wrapped(paragraph, width)]
    return lines


def labelled(label: str, value: Piece, width: int) -> list[Content]:
    return wrapped(text((f"{label}: ", MUTED), value), width) if text(value) else []


def standing(campaign: Campaign, kid: Kid, width: int) -> list[Content]:
    """How a kid is doing: States, what they hold, and the further rules' points."""
    lines = labelled(_("States"), joined(", ", map(state, kid.marked)), width)
    lines += labelled(_("Holds"), phrases.holdings(campaign.held_by(kid.id)), width)
    if campaign.further_rules:
        points = _(
            "Luck {luck} · Pride {pride} · Experience {experience}",
            luck=kid.luck if kid.sheet.age else _("needs an age"),
            pride=_("used") if kid.pride_used else _("ready"),
            experience=kid.experience,
        )
        lines += wrapped((points, MUTED), width)
    return lines


def _scores(campaign: Campaign, kid: Kid, width: int, as_pools: bool) -> list[Content]:
    archetype = kid.sheet.archetype if campaign.further_rules else None

    def skill_line(skill: Skill) -> Content:
        star = "*" if archetype and skill in KEY_SKILLS[archetype] else ""
        value = (
            pools.size(pools.pool(campaign, kid, skill)) if as_pools else kid.sheet.skills[skill]
        )
        style = "bold" if kid.sheet.skills[skill] else MUTED
        return text(
            cell(term(skill) + star, _SKILL_COLUMN - 5),
            (" ✗   " if as_pools and kid.broken else f"{value:>2}   ", style),
        )

    columns = [
        [
            text((f"{term(each):<{_SKILL_COLUMN - 5}}{kid.sheet.attributes[each]:>2}   ", HEADING)),
            *map(skill_line, each.skills),
        ]
        for each in Attribute
    ]
    across = 4 if width >= 4 * _SKILL_COLUMN else 2
    return [
        text(*row)
        for start in range(0, len(columns), across)
        for row in zip(*columns[start : start + across], strict=True)
    ]


def sheet(campaign: Campaign, kid: Kid, width: int, *, as_pools: bool) -> list[Content]:
    fields = sheets.to_fields(kid.sheet)
    shown = ["items", "anchor", *(sheets.FURTHER_FIELDS if campaign.further_rules else ())]
    shown += ["drive", "relationships", "problem", "notes"]
    return [
        *(wrapped((who, MUTED), width) if (who := phrases.who(kid)) else ()),
        *standing(campaign, kid, width),
        BLANK,
        *_scores(campaign, kid, width, as_pools),
        *[text((_("* a key skill"), MUTED))] * bool(campaign.further_rules and kid.sheet.archetype),
        BLANK,
        *(line for name in shown for line in labelled(_(sheets.LABELS[name]), fields[name], width)),
    ]
