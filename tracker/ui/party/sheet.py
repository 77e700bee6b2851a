"""A kid's sheet as styled text."""

from textual.content import Content

from tracker.campaign import pools, sheets
from tracker.campaign.state import Campaign, Kid
from tracker.locale import _
from tracker.locale.terms import term
from tracker.reports import phrases
from tracker.rules.further import KEY_SKILLS
from tracker.rules.traits import Attribute, Skill
from tracker.ui.game.marks import state
from tracker.ui.kit.text import (
    BLANK,
    HEADING,
    MUTED,
    cell,
    joined,
    labelled,
    text,
    wrapped,
)

_SKILL_COLUMN = 19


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


def draw_sheet(campaign: Campaign, kid: Kid, width: int, *, as_pools: bool) -> list[Content]:
    fields = sheets.to_fields(kid.sheet)
    shown = ["items", "anchor", *(sheets.FURTHER_FIELDS if campaign.further_rules else ())]
    shown += ["drive", "relationships", "problem", "notes"]
    return [
        *(wrapped((who, MUTED), width) if (who := phrases.who(kid)) else ()),
        *standing(campaign, kid, width),
        BLANK,
        *_scores(campaign, kid, width, as_pools),
        *(
            [text((_("* a key skill"), MUTED))]
            if campaign.further_rules and kid.sheet.archetype
            else []
        ),
        BLANK,
        *(line for name in shown for line in labelled(_(sheets.LABELS[name]), fields[name], width)),
    ]
