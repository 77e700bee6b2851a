"""The journal: every entry ever made, and the campaign that the live ones add up to."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from itertools import takewhile
from operator import attrgetter

from tracker.campaign.events import Amended, Entry, Event, Redone, Undone
from tracker.campaign.fold import apply
from tracker.campaign.state import Campaign

CHECKPOINT_EVERY = 150
_ABOUT_ENTRIES = frozenset({Undone, Redone, Amended})


class Inconsistent(Exception):
    """An entry refers to something that the entries before it do not hold."""

    def __init__(self, seq: int) -> None:
        super().__init__(f"entry {seq} does not follow from the entries before it")
        self.seq = seq


class Journal:
    """Entries are only ever appended. Undo, redo and corrections are entries too."""

    def __init__(self, entries: Iterable[Entry] = ()) -> None:
        self.entries: list[Entry] = []
        self.live: list[Entry] = []
        """The entries that are not undone, oldest first."""
        self._undone: list[Entry] = []
        self._amendments: dict[int, list[Amended]] = {}
        self._checkpoints = [Campaign()]
        self.campaign = Campaign()
        for entry in entries:
            self._resolve(entry)
        self._refold(0)

    def append(self, entry: Entry) -> None:
        folded = len(self.live)
        stale_from = self._resolve(entry)
        if stale_from == folded:
            self._fold_from(folded)
        else:
            self._refold(stale_from)

    @property
    def next_seq(self) -> int:
        return len(self.entries) + 1

    @property
    def undoable(self) -> Entry | None:
        return self.live[-1] if self.live else None

    @property
    def redoable(self) -> Entry | None:
        return self._undone[-1] if self._undone else None

    def entry(self, seq: int) -> Entry:
        return self.entries[seq - 1]

    def events(self, entry: Entry) -> Sequence[Event]:
        """An entry's events as they read today, after any correction."""
        amendments = self._amendments.get(entry.seq)
        return amendments[-1].events if amendments else entry.events

    def is_amended(self, entry: Entry) -> bool:
        return entry.seq in self._amendments

    def is_corrected(self, entry: Entry, index: int) -> bool:
        """Whether one of its events now reads differently. One that was added does not count."""
        events = self.events(entry)
        amended = events is not entry.events
        return amended and index < len(entry.events) and events[index] not in entry.events

    def reading_before(self, amendment: Amended) -> Sequence[Event]:
        """How an entry read before this correction, whether or not that has been undone."""
        earlier = list(
            takewhile(lambda each: each is not amendment, self._amendments[amendment.entry])
        )
        return earlier[-1].events if earlier else self.entry(amendment.entry).events

    def is_live(self, entry: Entry) -> bool:
        place = self.place(entry.seq)
        return place < len(self.live) and self.live[place] is entry

    def steps_of(self, roll: str) -> list[Entry]:
        return [entry for entry in self.live if entry.roll == roll]

    def place(self, seq: int) -> int:
        """How many live entries come before this one."""
        return bisect_left(self.live, seq, key=attrgetter("seq"))

    def session_span(self, number: int) -> range:
        """The places of a game session's live entries."""
        start, stop = (
            bisect_left(self.live, each, key=attrgetter("session")) for each in (number, number + 1)
        )
        return range(start, stop)

    def campaign_at(self, place: int) -> Campaign:
        """The campaign as it stood after the first `place` live entries."""
        checkpoint = place // CHECKPOINT_EVERY
        campaign = self._checkpoints[checkpoint]
        for entry in self.live[checkpoint * CHECKPOINT_EVERY : place]:
            campaign = apply(campaign, self.events(entry))
        return campaign

    def _resolve(self, entry: Entry) -> int:
        """Take an entry in, and return the first place whose folding it changes."""
        self.entries.append(entry)
        if type(entry.events[0]) not in _ABOUT_ENTRIES:
            self._undone.clear()
            self.live.append(entry)
            return len(self.live) - 1
        match entry.events[0]:
            case Undone(entry=seq):
                subject = self._take(self.live, seq, entry)
                self._undone.append(subject)
                amendments = _amendments_in(subject)
                for amendment in amendments:
                    self._amendments[amendment.entry].pop()
                return self._earliest(amendments, len(self.live))
            case Redone(entry=seq):
                subject = self._take(self._undone, seq, entry)
            case _:
                subject = entry
                self._undone.clear()
        amendments = _amendments_in(subject)
        for amendment in amendments:
            if not 0 < amendment.entry < subject.seq:
                raise Inconsistent(entry.seq)
            self._amendments.setdefault(amendment.entry, []).append(amendment)
        self.live.append(subject)
        return self._earliest(amendments, len(self.live) - 1)

    @staticmethod
    def _take(stack: list[Entry], seq: int, asking: Entry) -> Entry:
        if not stack or stack[-1].seq != seq:
            raise Inconsistent(asking.seq)
        return stack.pop()

    def _earliest(self, amendments: Sequence[Amended], otherwise: int) -> int:
        return self.place(min(each.entry for each in amendments)) if amendments else otherwise

    def _refold(self, stale_from: int) -> None:
        checkpoint = stale_from // CHECKPOINT_EVERY
        del self._checkpoints[checkpoint + 1 :]
        self.campaign = self._checkpoints[checkpoint]
        self._fold_from(checkpoint * CHECKPOINT_EVERY)

    def _fold_from(self, start: int) -> None:
        session = self.live[start - 1].session if start else 0
        for folded, entry in enumerate(self.live[start:], start + 1):
            try:
                self.campaign = apply(self.campaign, self.events(entry))
            except (LookupError, NotImplementedError) as error:
                raise Inconsistent(entry.seq) from error
            if entry.session < session or (
                entry.session != self.campaign.session and not _is_ahead(entry, self.campaign)
            ):
                raise Inconsistent(entry.seq)
            session = entry.session
            if folded % CHECKPOINT_EVERY == 0:
                self._checkpoints.append(self.campaign)


def _is_ahead(entry: Entry, campaign: Campaign) -> bool:
    """Between sessions an entry goes with the next one. In version 1 it went with the last."""
    return campaign.between_sessions and entry.session == campaign.session + 1


def _amendments_in(entry: Entry) -> Sequence[Amended]:
    # A correction's entry holds nothing else, so the first event tells.
    if type(entry.events[0]) is not Amended:
        return ()
    return [event for event in entry.events if isinstance(event, Amended)]
