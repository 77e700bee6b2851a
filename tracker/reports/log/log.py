"""The log as a story: sessions, their scenes, and each roll as one block."""

from collections.abc import Iterable, Iterator
from datetime import datetime
from itertools import pairwise

from msgspec import Struct
from msgspec.structs import replace

from tracker.campaign import events as e
from tracker.campaign.events import Kind
from tracker.campaign.events.records import Id
from tracker.campaign.journal.journal import Journal
from tracker.campaign.secrecy.public import JournalView
from tracker.locale import _
from tracker.locale.formats import long_date
from tracker.reports.log.lines import Line, lines_of
from tracker.reports.wording import phrases
from tracker.reports.wording.names import Names
from tracker.rules.effects import Question

_BETWEEN_SCENES = e.SessionStarted | e.SessionEnded | e.MysteryStarted | e.MysteryEnded


class StoryHeading(Struct, frozen=True):
    session: int
    scene: Id | None = None
    """The session's own heading has no scene."""
    started: datetime | None = None

    def title(self, names: Names) -> str:
        if self.scene:
            return names.scene(self.scene)
        if self.session > names.campaign.session:
            return _("Before session {number}", number=self.session)
        title = phrases.session_title(self.session)
        return f"{title} · {long_date(self.started)}" if self.started else title


class StoryLine(Struct, frozen=True, gc=False):
    """A line in its place in the story."""

    line: Line
    inside: bool
    """A line is inside if it continues a block that an earlier line began."""


StoryRow = StoryHeading | StoryLine


class Log:
    def __init__(self, journal: JournalView, full_journal: Journal | None = None) -> None:
        """Show what `journal` holds. With the GM's `full_journal`, show the undone lines too."""
        self.journal = journal
        self.names = Names(full_journal or journal)
        self._full_journal = full_journal

    def sessions(self) -> range:
        """Return the sessions played, and the next one too once it has anything to tell."""
        first = self.journal.live[0].session if self.journal.live else 0
        upcoming = self.journal.campaign.session + 1
        has_lines = self.journal.session_span(upcoming) and any(
            not line.is_implied for line in self._all_lines(upcoming)
        )
        last = upcoming if has_lines else upcoming - 1
        return range(min(first, 1), last + 1)

    def heading(self, session: int) -> StoryHeading:
        entries = map(self.journal.live.__getitem__, self.journal.session_span(session))
        starts = (
            entry.at
            for entry in entries
            if any(isinstance(event, e.SessionStarted) for event in self.journal.events(entry))
        )
        return StoryHeading(session, started=next(starts, None))

    def lines(self, session: int) -> list[Line]:
        """Return a session's lines in order."""
        return [line for line in self._all_lines(session) if not line.is_implied]

    def story(self, session: int, bookkeeping: bool = True) -> list[StoryRow]:
        lines = (each for each in self.lines(session) if bookkeeping or each.kind is not Kind.SETUP)
        return as_a_story(session, lines)

    def scene_story(self, scene: Id) -> list[StoryRow]:
        """Return all that was played in one scene, across sessions."""
        sessions = dict.fromkeys(each.session for each in self.journal.live if each.scene == scene)
        rows: list[StoryRow] = []
        for session in sessions:
            here = False
            for row in self.story(session, bookkeeping=False):
                here = row.scene == scene if isinstance(row, StoryHeading) else here
                if (
                    here
                    and isinstance(row, StoryLine)
                    and not isinstance(row.line.event, _BETWEEN_SCENES)
                ):
                    rows.append(row)
        return [StoryHeading(next(iter(sessions), 0), scene), *rows]

    def backwards(self) -> Iterator[Line]:
        for entry in reversed(self.journal.live):
            lines = [line for line in lines_of(self.journal, entry) if not line.is_implied]
            yield from reversed(lines)

    def recoveries(self, kid: Id | None = None) -> Iterator[Line]:
        """Yield one kid's recoveries or, with no kid, the visits to the Hideout, newest first."""
        visits = (e.AnchorVisited, e.HideoutVisited) if kid else (e.HideoutVisited,)
        return (
            _only_about(kid, line) if kid else line
            for entry in reversed(self.journal.live)
            if not entry.roll
            and any(isinstance(event, visits) for event in self.journal.events(entry))
            for line in lines_of(self.journal, entry)
            if line.kind is Kind.RECOVERY and (not kid or kid in line.kids)
        )

    def _all_lines(self, session: int) -> Iterator[Line]:
        journal, span = self.journal, self.journal.session_span(session)
        if not self._full_journal:
            for entry in journal.live[span.start : span.stop]:
                yield from lines_of(journal, entry)
            return
        # Take everything entered from this session's first live entry up to the next session's.
        first = journal.live[span.start].seq - 1 if span and span.start else 0
        last = journal.live[span.stop].seq - 1 if span.stop < len(journal.live) else None
        for entry in self._full_journal.entries[first:last]:
            yield from lines_of(journal, entry, undone=not self._full_journal.is_live(entry))


def _only_about(kid: Id, line: Line) -> Line:
    if not isinstance(visit := line.event, e.HideoutVisited):
        return line
    return replace(line, event=replace(visit, cleared={kid: visit.cleared[kid]}))


def as_a_story(session: int, lines: Iterable[Line]) -> list[StoryRow]:
    rows = pairwise([*arrange(session, lines), None])
    return [row for row, after in rows if row and not _says_nothing_new(row, after)]


def arrange(session: int, lines: Iterable[Line]) -> list[StoryRow]:
    """Gather each roll's lines where it began, and each scene's for as long as it stays open."""
    blocks: dict[object, list[Line]] = {}
    for line in lines:
        blocks.setdefault(line.roll or (line.entry.seq, line.index), []).append(line)
    if not blocks:
        return []
    firsts = [block[0] for block in blocks.values()]
    start = next((each for each in firsts if isinstance(each.event, e.SessionStarted)), firsts[0])
    sections: list[list[StoryRow]] = [[StoryHeading(session, started=start.entry.at)]]
    still_open: dict[Id | None, list[StoryRow]] = {}
    for first, *rest in map(with_answers_in_place, blocks.values()):
        if isinstance(first.event, e.SceneClosed):
            section = still_open.pop(first.scene, sections[-1])
        elif not first.scene or isinstance(first.event, _BETWEEN_SCENES):
            section = sections[-1]
        else:
            if first.scene not in still_open:
                sections.append([StoryHeading(session, first.scene)])
                still_open[first.scene] = sections[-1]
            section = still_open[first.scene]
        section.append(StoryLine(first, inside=False))
        section += (StoryLine(line, inside=True) for line in rest)
    return [row for section in sections for row in section]


def with_answers_in_place(block: list[Line]) -> list[Line]:
    """Return a roll's lines, with each answer moved to just under its question."""
    groups: list[list[Line]] = []
    questions: dict[tuple[Id, Question], list[Line]] = {}
    for line in block:
        answer = line.answers
        if answer and (asked := questions.get((answer.kid, answer.question))):
            asked.append(replace(line, under_question=True))
            continue
        groups.append([line])
        if isinstance(line.event, e.QuestionAsked):
            questions[line.event.kid, line.event.question] = groups[-1]
    return [line for group in groups for line in group]


def _says_nothing_new(row: StoryRow, following: StoryRow | None) -> bool:
    """Return whether a line only repeats the heading above it, or the line right after it."""
    if isinstance(row, StoryHeading) or row.line.undone:
        return False
    match event := row.line.event:
        case e.SceneOpened():
            return not event.cast
        case e.ItemChanged() | e.SheetEdited() if isinstance(following, StoryLine):
            edit = following.line
            is_edit = isinstance(edit.event, e.ItemChanged | e.SheetEdited)
            return is_edit and (edit.entry, edit.kids) == (row.line.entry, row.line.kids)
        case e.SceneClosed():
            return not (event.expired or event.kept)
        case e.ConflictAdded(hidden=False, origin=None) if isinstance(following, StoryLine):
            rolled = following.line.event
            return isinstance(rolled, e.RollOpened) and rolled.conflict == event.conflict
    return isinstance(event, e.SessionStarted | e.SceneFocused)
