"""The log, or a recap, as one self-contained web page."""

from collections.abc import Iterator

from tracker.locale import _, language
from tracker.reports import charts, phrases
from tracker.reports.exports.excerpt import Excerpt
from tracker.reports.log import StoryHeading, StoryLine, StoryRow
from tracker.reports.recap import RecapSection
from tracker.reports.stats import statistics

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


def recap_html(title: str, heading: str, sections: list[RecapSection]) -> Iterator[str]:
    return _render("recap.html", title, heading=heading, sections=sections)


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
