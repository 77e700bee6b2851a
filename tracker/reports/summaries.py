"""What one decision did, for telling the GM as it is made, undone or redone."""

from collections.abc import Sequence

from tracker.campaign import events as e
from tracker.campaign.corrections.rewriting import InTheWay
from tracker.campaign.fold import apply
from tracker.campaign.journal import Journal
from tracker.campaign.public import is_public
from tracker.locale import N_, _
from tracker.locale.formats import clock_time, first_line
from tracker.reports import phrases
from tracker.reports.lines import Line, lines_of
from tracker.reports.names import Names
from tracker.reports.sentences import sentence

_MOST_LINES = 12


def summary(journal: Journal, entry: e.Entry, secrets: bool = False) -> str:
    if isinstance(first := entry.events[0], e.Amended):
        return _correction(journal, first, secrets)
    if isinstance(first, e.ABOUT_ENTRIES):
        return sentence(first, Names(journal))
    # What has just been undone is named as it stood.
    undone = not journal.is_live(entry)
    names = Names(journal, apply(journal.campaign, journal.events(entry)) if undone else None)
    lines = [line for line in lines_of(journal, entry) if secrets or not line.is_private(names)]
    telling = [line for line in lines if not line.is_implied] or lines
    minor = e.SessionStarted | e.RollOpened | e.SceneWritten
    hints = [] if secrets else _hints(journal.events(entry), names)
    major = [line for line in telling if not isinstance(line.event, minor)]
    telling = major if major or hints else telling
    said = [*hints, *(line.text(names) for line in telling[:_MOST_LINES])]
    return " ".join(said) or _("A private change is saved.")


def _hints(events: Sequence[e.Event], names: Names) -> list[str]:
    """As much of what is private as the GM needs to hear, on a screen that others may see."""
    hints = []
    for event in events:
        match event:
            case e.StepHappened():
                progress = phrases.progress(names.campaign.mysteries[event.mystery])
                hints.append(_("The countdown advances: {progress}.", progress=progress))
            case e.LooseDiceThrown() | e.RecapOpened() | e.RecapLineSet():
                hints.append(sentence(event, names))
            case e.PersonRemoved() if event.person in names.campaign.departed:
                hints.append(sentence(event, names))
            case e.PersonWritten() if len(events) == 1 and names.campaign.people[event.person].met:
                hints.append(_("The GM writes up {person}.", person=names.person(event.person)))
    return hints


def _correction(journal: Journal, amendment: e.Amended, secrets: bool) -> str:
    """By the first line that now reads differently, or else the first that is gone."""
    entry, before = journal.entry(amendment.entry), journal.reading_before(amendment)
    added, names = len(amendment.events) > len(before), Names(journal)
    for said, events, others in (
        (N_("Added: {line}") if added else N_("Corrected: {line}"), amendment.events, before),
        (N_("Struck out: {line}"), before, amendment.events),
    ):
        for line in (Line(entry, 0, event) for event in events if event not in others):
            if not line.is_implied and (secrets or not line.is_private(names)):
                return _(said, line=line.text(names))
    return sentence(amendment, names)


def obstacle(journal: Journal, refusal: InTheWay, secrets: bool) -> str:
    """Why a correction was refused, with the words of the line that is in its way."""
    if not (secrets or is_public(refusal.event, journal.campaign)):
        return str(refusal)
    entry = refusal.entry
    return _(
        "Not corrected. In the way: “{line}” ({session}, {time}). {why}",
        line=first_line(sentence(refusal.event, Names(journal))),
        session=phrases.session_title(entry.session),
        time=clock_time(entry.at),
        why=refusal.why,
    )
