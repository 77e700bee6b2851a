"""The log, or a recap, as one self-contained web page."""

from collections.abc import Iterator
from pathlib import Path

from tracker.campaign import sheets
from tracker.campaign.records import Sheet
from tracker.campaign.state import Campaign
from tracker.locale import _, language
from tracker.locale.terms import term
from tracker.reports import charts, phrases, reference
from tracker.reports.exports.excerpt import Excerpt
from tracker.reports.log import StoryHeading, StoryLine, StoryRow
from tracker.reports.recap import RecapSection
from tracker.reports.stats import statistics
from tracker.rules import Attribute, Condition, Skill, pool_size
from tracker.storage import pictures

TIMELINE_STEPS = 60


def _render(template: str, title: str, **values: object) -> Iterator[str]:
    # Imported here because it would add a tenth to every start-up.
    from jinja2 import Environment, PackageLoader, StrictUndefined

    environment = Environment(
        loader=PackageLoader(__package__, "."),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    footer = _("Kept with Loop Tracker, an unofficial fan tool for Tales from the Loop.")
    return environment.get_template(template).generate(
        title=title, language=language(), footer=footer, **values
    )


def recap_html(
    title: str, heading: str, sections: list[RecapSection], campaign: Path | None
) -> Iterator[str]:
    """A picture that cannot be read is left as its caption."""
    files = {file for section in sections for file in section.pictures.values()}
    addresses = {file: pictures.data_address(campaign, file) for file in files if campaign}
    return _render("recap.html", title, heading=heading, sections=sections, pictures=addresses)


def sheets_html(title: str, known: Campaign) -> Iterator[str]:
    """A page to print for each kid, from the campaign as the players know it."""
    return _render(
        "sheets.html",
        title,
        kids=known.party,
        who=phrases.who,
        term=term,
        attributes=list(Attribute),
        states=list(Condition),
        dice=lambda kid, skill: pool_size(
            [kid.sheet.attributes[skill.attribute], kid.sheet.skills[skill]]
        ),
        facts=lambda kid: _facts(kid.sheet, known.further_rules),
        skills={skill: reference.winnings(skill) for skill in Skill},
        words={
            "dice": _("dice for each skill"),
            "states": _("States"),
            "rule": _(
                "Each six is a success. Each mild State takes a die away; Broken fails every roll."
            ),
            "extras": _("What extra successes buy"),
        },
    )


def _facts(sheet: Sheet, further_rules: bool) -> dict[str, str]:
    """The problem is the GM's to keep, so it is a blank to fill in."""
    names = ["items", "anchor", *(sheets.FURTHER_FIELDS if further_rules else ())]
    fields = sheets.to_fields(sheet)
    return {
        _(sheets.LABELS[name]): fields[name]
        for name in (*names, "drive", "relationships", "problem")
    }


def html(excerpt: Excerpt) -> Iterator[str]:
    return _render(
        "log.html",
        excerpt.title,
        excerpt=excerpt,
        known=excerpt.known(),
        names=excerpt.log.names,
        who=phrases.who,
        states=phrases.states,
        scenes=_scenes,
        pictures={},
        charts=lambda: charts.charts(statistics(excerpt.players, excerpt.session)),
        timeline=lambda series: charts.resampled(series, TIMELINE_STEPS),
        most_states=charts.MOST_STATES,
        words={
            "party": _("Party"),
            "sessions": _("Sessions"),
            "in_short": _("In short"),
            "statistics": _("Statistics"),
            "people": _("People met"),
            "clues": _("Clues"),
        },
    )


def _scenes(rows: list[StoryRow]) -> list[tuple[StoryHeading | None, list[list[StoryLine]]]]:
    """The rows nested as the page shows them: scenes of blocks of lines."""
    scenes: list[tuple[StoryHeading | None, list[list[StoryLine]]]] = [(None, [])]
    for row in rows:
        if isinstance(row, StoryHeading):
            scenes.append((row, []))
        elif row.inside:
            scenes[-1][1][-1].append(row)
        else:
            scenes[-1][1].append([row])
    return scenes
