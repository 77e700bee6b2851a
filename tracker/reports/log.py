"""The log as a story: sessions, their scenes, and each roll as one block."""

from collections.abc import Iterable, Iterator
from datetime import datetime
from itertools import pairwise

from msgspec import Struct
from msgspec.structs import replace

from tracker.campaign import events as e
from tracker.campaign.events import Kind
from tracker.campaign.journal import Journal
from tracker.campaign.public import Reading
from tracker.campaign.records import Id
from tracker.locale.formats import long_date
from tracker.reports import phrases
from tracker.reports.lines import Line, lines_of
from tracker.reports.names import Names


class Heading(Struct, frozen=True):
    session: int
    scene: Id | None = None
    """None for the session's own heading."""
    started: datetime | None = None

    def title(self, names: Names) -> str:
        if self.scene:
            return names.scene(self.scene)
        title = phrases.session_title(self.session)
        return f"{title} · {long_date(self.started)}" if self.started else title


class Told(Struct, frozen=True, gc=False):
    """A line in its place in the story."""

    line: Line
    inside: bool
    """Whether it continues a block that an earlier line began."""


Row = Heading | Told


class Log:
    def __init__(self, journal: Reading, undone: Journal | None = None) -> None:
        """It shows all that `journal` holds. Given the GM's too, it adds what was undone there."""
        self.journal = journal
        self.names = Names(undone or journal)
        self._undone = undone

    def sessions(self) -> range:
        first = self.journal.live[0].session if self.journal.live else 0
        return range(min(first, 1), self.journal.campaign.session + 1)

    def lines(self, session: int, latest: int | None = None) -> list[Line]:
        """A session's lines in the order that they happened: all, or its `latest` entries'."""
        return [line for line in self._all_lines(session, latest) if not line.is_implied]

    def story(self, session: int, bookkeeping: bool = True) -> list[Row]:
        lines = (each for each in self.lines(session) if bookkeeping or each.kind is not Kind.SETUP)
        rows = arrange(session, lines)
        return [
            row
            for row, after in pairwise([*rows, None])
            if row and not _says_nothing_new(row, after)
        ]

    def backwards(self) -> Iterator[Line]:
        for entry in reversed(self.journal.live):
            lines = [line for line in lines_of(self.journal, entry) if not line.is_implied]
            yield from reversed(lines)

    def recoveries(self, kid: Id | None = None) -> Iterator[Line]:
        """Newest first: one kid's, or with none named, the visits to the Guarida."""
        visits = (e.AnchorVisited, e.HideoutVisited) if kid else (e.HideoutVisited,)
        return (
            _only_about(kid, line) if kid else line
            for entry in reversed(self.journal.live)
            if not entry.roll and any(isinstance(event, visits) for event in entry.events)
            for line in lines_of(self.journal, entry)
            if line.kind is Kind.RECOVERY and (not kid or kid in line.kids)
        )

    def _all_lines(self, session: int, latest: int | None) -> Iterator[Line]:
        journal, span = self.journal, self.journal.session_span(session)
        if not self._undone:
            for entry in journal.live[span[-latest:].start if latest else span.start : span.stop]:
                yield from lines_of(journal, entry)
            return
        # Everything entered from this session's first live entry up to the next session's.
        first = journal.live[span.start].seq - 1 if span and span.start else 0
        last = journal.live[span.stop].seq - 1 if span.stop < len(journal.live) else None
        for entry in self._undone.entries[first:last]:
            yield from lines_of(journal, entry, undone=not self._undone.is_live(entry))


def _only_about(kid: Id, line: Line) -> Line:
    if not isinstance(visit := line.event, e.HideoutVisited):
        return line
    return replace(line, event=replace(visit, cleared={kid: visit.cleared[kid]}))


def arrange(session: int, lines: Iterable[Line]) -> list[Row]:
    """Gather each roll's lines where it began, and head each change of scene."""
    blocks: dict[object, list[Line]] = {}
    for line in lines:
        blocks.setdefault(line.roll or (line.entry.seq, line.index), []).append(line)
    rows: list[Row] = []
    scene = None
    for first, *rest in blocks.values():
        if not rows:
            rows.append(Heading(session, started=first.entry.at))
        if first.scene not in (scene, None) and not _between_scenes(first):
            scene = first.scene
            rows.append(Heading(session, scene))
        rows.append(Told(first, inside=False))
        rows += (Told(line, inside=True) for line in rest)
    return rows


def _between_scenes(line: Line) -> bool:
    return isinstance(line.event, e.SessionStarted | e.MysteryStarted | e.SceneClosed)


def _says_nothing_new(row: Row, following: Row | None) -> bool:
    """Whether a line only repeats the heading above it, or the roll right after it."""
    if isinstance(row, Heading) or row.line.undone:
        return False
    match event := row.line.event:
        case e.SceneOpened():
            return not event.cast
        case e.SceneClosed():
            return not (event.expired or event.kept)
        case e.ConflictAdded(hidden=False, origin=None) if isinstance(following, Told):
            rolled = following.line.event
            return isinstance(rolled, e.RollOpened) and rolled.conflict == event.conflict
    return isinstance(event, e.SessionStarted | e.SceneFocused)
