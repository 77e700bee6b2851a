"""“Previously…”: what happened in a session, and what it left hanging. Safe for the players."""

from collections import Counter
from dataclasses import dataclass
from types import UnionType

from tracker.campaign import events as e
from tracker.campaign.actions.recaps import line_key
from tracker.campaign.public import PlayersJournal
from tracker.campaign.records import Id
from tracker.campaign.state import Campaign
from tracker.locale import N_, _
from tracker.locale.terms import term
from tracker.reports import phrases
from tracker.reports.lines import Line
from tracker.reports.log import Log
from tracker.reports.moments import conflict_as_story, roll_as_story
from tracker.reports.names import Names
from tracker.rules.outcomes import RollKind

EVENING = 200
"""Entries: as many as a glance back needs of a session that was never ended."""
OPENING = "opening"

Texts = dict[str, str]
"""Each line under what it tells of. Campaigns store these keys for the lines left out."""


@dataclass(frozen=True)
class RecapSection:
    title: str
    """Empty for the GM's opening paragraph."""
    lines: Texts

    @property
    def items(self) -> list[str]:
        return list(self.lines.values())


def recap(journal: PlayersJournal, session: int, latest: int | None = None) -> list[RecapSection]:
    """Of the whole session, or only of its `latest` entries, less what the GM has left out."""
    left_out = journal.campaign.recap_edits(session).left_out
    kept = (
        RecapSection(
            each.title, {key: text for key, text in each.lines.items() if key not in left_out}
        )
        for each in uncut_recap(journal, session, latest)
    )
    return [section for section in kept if section.lines]


def uncut_recap(
    journal: PlayersJournal, session: int, latest: int | None = None
) -> list[RecapSection]:
    if not 0 < session <= journal.campaign.session:
        return []
    log = Log(journal)
    lines, names = log.lines(session, latest), log.names
    # Entries made after the session's end must not change how it ended.
    ends = [line.entry.seq for line in lines if isinstance(line.event, e.SessionEnded)]
    stop = journal.place(ends[-1]) + 1 if ends else journal.session_span(session).stop
    then = journal.campaign_at(stop)
    opening = journal.campaign.recap_edits(session).opening
    moments = _moments(lines, journal.campaign.starred, names)
    sections = [
        RecapSection("", {OPENING: opening} if opening else {}),
        RecapSection(
            _("Mystery"), _told(lines, e.MysteryStarted | e.StepTold | e.MysteryEnded, names)
        ),
        RecapSection(_("Scenes"), _scenes(lines, then, names)),
        RecapSection(_("Moments to remember"), moments),
        # Where the GM has starred nothing, the notes are what there is to remember.
        RecapSection(_("Notes"), {} if moments else _told(lines, e.NoteAdded, names)),
        RecapSection(_("People met"), _people(lines, names)),
        RecapSection(_("Clues"), _clues(lines)),
        RecapSection(
            _("Won along the way"), _told(lines, e.ItemMade | e.RelationshipFormed, names)
        ),
        RecapSection(_("How the kids stand"), _standing(then, names)),
        RecapSection(_("Loose threads"), _open_conflicts(then, names) | _open_rolls(then, names)),
    ]
    if journal.campaign.further_rules:
        sections.append(RecapSection(_("Further rules"), _further(lines, names)))
    return [section for section in sections if section.lines]


def _key(line: Line) -> str:
    return line_key(line.entry.seq, line.index)


def _told(lines: list[Line], kinds: type | UnionType, names: Names) -> Texts:
    return {_key(line): line.text(names) for line in lines if isinstance(line.event, kinds)}


def _scenes(lines: list[Line], then: Campaign, names: Names) -> Texts:
    """Each scene, with how the Conflicts met in it this session ended."""
    met: dict[Id, dict[Id, None]] = {}
    for line in lines:
        if line.scene and not isinstance(line.event, e.SessionStarted | e.SceneClosed):
            conflicts = met.setdefault(line.scene, {})
            if isinstance(line.event, e.RollOpened | e.ConflictRuled) and line.event.conflict:
                conflicts[line.event.conflict] = None
    told = {}
    for scene, conflicts in met.items():
        ended = (then.conflict(scene, conflict) for conflict in conflicts)
        endings = (conflict_as_story(each, names) for each in ended if each and each.outcome)
        story = " ".join(dict.fromkeys(endings))
        told[f"scene {scene}"] = f"{names.scene(scene)}: {story}" if story else names.scene(scene)
    return told


def _moments(lines: list[Line], starred: frozenset[int], names: Names) -> Texts:
    """A star on any step of a roll stands for the whole roll."""
    rolls = {line.roll for line in lines if line.entry.seq in starred} - {None}
    moments: dict[str, list[Line]] = {}
    for line in lines:
        if line.roll in rolls:
            moments.setdefault(f"roll {line.roll}", []).append(line)
        elif line.entry.seq in starred and not isinstance(line.event, e.SessionStarted):
            moments.setdefault(f"entry {line.entry.seq}", []).append(line)
    told = {
        key: roll_as_story(block, names)
        if block[0].roll
        else " ".join(line.text(names) for line in block)
        for key, block in moments.items()
    }
    return {key: text for key, text in told.items() if text}


def _people(lines: list[Line], names: Names) -> Texts:
    met = (line.event.person for line in lines if isinstance(line.event, e.PersonMet))
    people = names.campaign.people
    return {
        f"person {id}": phrases.introduction(people[id]) if id in people else names.person(id)
        for id in met
    }


def _clues(lines: list[Line]) -> Texts:
    """Those found, and the answers that the GM wrote down."""
    told = {}
    for line in lines:
        match event := line.event:
            case e.ClueFound():
                told[f"clue {event.clue.id}"] = event.clue.text
            case e.QuestionAnswered(clue=None) if event.answer:
                told[f"answer {event.roll} {event.kid} {event.question}"] = (
                    f"{term(event.question)} {event.answer}"
                )
    return told


def _standing(then: Campaign, names: Names) -> Texts:
    """A line for each kid with something to tell, and one for all the rest."""
    told, rest = {}, []
    for kid in then.party:
        held = [names.holding(each) for each in then.held_by(kid.id)]
        said = f"{names.kid(kid.id)}: {phrases.states(kid.marked) or _('no States')}"
        if held:
            said = _("{standing}; holds {holdings}", standing=said, holdings=phrases.holdings(held))
        if held or kid.conditions:
            told[f"kid {kid.id}"] = said
        else:
            rest.append(kid.id)
    return told | ({"other kids": f"{names.kids(rest)}: {_('no States')}"} if rest else {})


def _open_conflicts(then: Campaign, names: Names) -> Texts:
    """In the scenes still open, and in the rest of the Mystery under way."""
    mystery = then.mystery.id if then.mystery else None
    scenes = [
        scene
        for scene in then.scenes.values()
        if scene.id in then.open_scenes or (mystery and scene.mystery == mystery)
    ]
    conflicts = [conflict for scene in scenes for conflict in scene.conflicts.values()]
    latest = {conflict.origin: conflict for conflict in conflicts}
    return {
        f"conflict {conflict.id}": phrases.with_aside(
            names.conflict(conflict.scene, conflict.id), names.scene(conflict.scene)
        )
        for conflict in latest.values()
        if conflict.outcome is None
    }


def _open_rolls(then: Campaign, names: Names) -> Texts:
    return {
        f"open roll {roll.id}": _(
            "A roll is still open for {names}", names=names.kids(roll.attempts)
        )
        for roll in then.rolls.values()
    }


def _further(lines: list[Line], names: Names) -> Texts:
    told = {}
    luck: Counter[Id] = Counter()
    experience: Counter[Id] = Counter()
    for line in lines:
        match event := line.event:
            case e.Thrown(reason=e.Reason.LUCK):
                luck[event.kid] += 1
            case e.ExperienceAwarded():
                experience[event.kid] += event.points
            case e.SuccessAdded(boon=e.Boon.PRIDE) | e.SkillRaised() | e.BirthdayHad():
                told[_key(line)] = line.text(names)
            case e.RollSettled(kind=RollKind.EXTENDED):
                told[_key(line)] = line.text(names)
    for key, said, tally in (
        ("luck", N_("Luck spent: {tally}."), luck),
        ("experience", N_("Experience: {tally}."), experience),
    ):
        if tally:
            each = (f"{names.kid(kid)} {tally[kid]}" for kid in names.in_order(tally))
            told[key] = _(said, tally=", ".join(each))
    return told
