"""“Previously…”: what happened in a session, and what it left hanging. Safe for the players."""

from collections import Counter
from dataclasses import dataclass
from types import UnionType

from tracker.campaign import events as e
from tracker.campaign.events import Kind
from tracker.campaign.public import PlayersJournal
from tracker.campaign.records import Id
from tracker.campaign.state import Campaign
from tracker.locale import N_, _
from tracker.reports import phrases
from tracker.reports.lines import Line
from tracker.reports.log import Log
from tracker.reports.names import Names
from tracker.rules.outcomes import RollKind


@dataclass(frozen=True)
class Section:
    title: str
    items: list[str]


def recap(journal: PlayersJournal, session: int, latest: int | None = None) -> list[Section]:
    """Of the whole session, or only of its `latest` entries."""
    log = Log(journal)
    lines, names = log.lines(session, latest), log.names
    # What is tidied between sessions must not change how this one ended.
    ends = [line.entry.seq for line in lines if isinstance(line.event, e.SessionEnded)]
    stop = journal.place(ends[-1]) + 1 if ends else journal.session_span(session).stop
    then = journal.campaign_at(stop)
    sections = [
        Section(_("Mystery"), _told(lines, e.MysteryStarted | e.StepTold | e.MysteryEnded, names)),
        Section(_("Scenes"), _scenes(lines, then, names)),
        Section(_("Moments to remember"), _moments(lines, journal.campaign.starred, names)),
        Section(_("People met"), _people(lines, names)),
        Section(
            _("Clues"),
            [line.event.clue.text for line in lines if isinstance(line.event, e.ClueFound)],
        ),
        Section(_("Won along the way"), _told(lines, e.ItemMade | e.RelationshipFormed, names)),
        Section(_("States still carried"), _states(then, names)),
        Section(_("Conflicts still open"), _open_conflicts(then, names)),
        Section(_("Rolls still open"), [names.kids(roll.attempts) for roll in then.rolls.values()]),
        Section(_("Still in hand"), _holdings(then, names)),
    ]
    if journal.campaign.further_rules:
        sections.append(Section(_("Further rules"), _further(lines, names)))
    return [section for section in sections if section.items]


def _told(lines: list[Line], kinds: type | UnionType, names: Names) -> list[str]:
    return [line.text(names) for line in lines if isinstance(line.event, kinds)]


def _scenes(lines: list[Line], then: Campaign, names: Names) -> list[str]:
    """Each scene, with how the Conflicts met in it this session ended."""
    met: dict[str, dict[str, None]] = {}
    for line in lines:
        if line.scene and not isinstance(line.event, e.SessionStarted | e.SceneClosed):
            conflicts = met.setdefault(line.scene, {})
            if isinstance(line.event, e.RollOpened | e.ConflictRuled) and line.event.conflict:
                conflicts[line.event.conflict] = None
    told = []
    for scene, conflicts in met.items():
        endings = [
            phrases.with_aside(names.conflict(scene, found.id), phrases.status(found.outcome))
            for conflict in conflicts
            if (found := then.conflict(scene, conflict)) and found.outcome
        ]
        told.append(
            f"{names.scene(scene)}: {'; '.join(dict.fromkeys(endings))}"
            if endings
            else names.scene(scene)
        )
    return told


def _moments(lines: list[Line], starred: frozenset[int], names: Names) -> list[str]:
    """A star on any step of a roll stands for the roll: what it was for, and how it ended."""
    starred_rolls = {line.roll for line in lines if line.entry.seq in starred} - {None}
    moments: dict[object, list[str]] = {}
    for line in lines:
        event = line.event
        if line.roll in starred_rolls and line.kind is not Kind.HOLDING:
            moments.setdefault(line.roll, []).append(_as_sentence(line, names))
        elif line.entry.seq in starred and not isinstance(event, e.SessionStarted):
            moments.setdefault(line.roll or line.entry.seq, []).append(line.text(names))
    return [" ".join(texts) for texts in moments.values()]


def _as_sentence(line: Line, names: Names) -> str:
    if isinstance(line.event, e.NoteAdded):
        return _("“{words}”", words=line.event.text)
    return f"{line.text(names)}." if line.opens_roll else line.text(names)


def _people(lines: list[Line], names: Names) -> list[str]:
    met = (line.event.person for line in lines if isinstance(line.event, e.PersonMet))
    return [names.person(person) for person in dict.fromkeys(met)]


def _states(then: Campaign, names: Names) -> list[str]:
    return [
        f"{names.kid(kid.id)}: {phrases.states(kid.marked)}" for kid in then.party if kid.conditions
    ]


def _open_conflicts(then: Campaign, names: Names) -> list[str]:
    """In the scenes still open, and in the rest of the Mystery under way."""
    mystery = then.mystery.id if then.mystery else None
    scenes = [
        scene
        for scene in then.scenes.values()
        if scene.id in then.open_scenes or (mystery and scene.mystery == mystery)
    ]
    conflicts = [conflict for scene in scenes for conflict in scene.conflicts.values()]
    latest = {conflict.origin: conflict for conflict in conflicts}
    return [
        phrases.with_aside(names.conflict(conflict.scene, conflict.id), names.scene(conflict.scene))
        for conflict in latest.values()
        if conflict.outcome is None
    ]


def _holdings(then: Campaign, names: Names) -> list[str]:
    return [
        f"{names.kid(kid.id)}: {phrases.holdings(held)}"
        for kid in then.party
        if (held := then.held_by(kid.id))
    ]


def _further(lines: list[Line], names: Names) -> list[str]:
    told = []
    luck: Counter[Id] = Counter()
    experience: Counter[Id] = Counter()
    for line in lines:
        match event := line.event:
            case e.Thrown(reason=e.Reason.LUCK):
                luck[event.kid] += 1
            case e.ExperienceAwarded():
                experience[event.kid] += event.points
            case e.SuccessAdded(boon=e.Boon.PRIDE) | e.SkillRaised():
                told.append(line.text(names))
            case e.RollSettled(kind=RollKind.EXTENDED):
                told.append(line.text(names))
    for said, tally in (
        (N_("Luck spent: {tally}."), luck),
        (N_("Experience: {tally}."), experience),
    ):
        if tally:
            each = (f"{names.kid(kid)} {tally[kid]}" for kid in names.in_order(tally))
            told.append(_(said, tally=", ".join(each)))
    return told
