"""What the players' screen is about just now, worked out from what the players may know."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from itertools import islice
from typing import TypeVar

from tracker.campaign import events as e
from tracker.campaign.actions.sessions import LONG_GAP
from tracker.campaign.events import Kind
from tracker.campaign.public import PlayersJournal
from tracker.campaign.records import Id
from tracker.campaign.roll import Roll
from tracker.campaign.state import Stage
from tracker.reports.log import Log
from tracker.reports.recap import EVENING, session_recap

Thing = TypeVar("Thing")

SETTLED_ROLL_SHOWN_FOR = timedelta(seconds=30)
"""How long a settled roll stays up, since the GM may settle it the moment that it lands."""
_NEW_SUBJECTS = (Kind.SCENE, Kind.NOTE, Kind.CLUE)


class BoardState:
    def __init__(self, title: str, players: PlayersJournal, now: datetime) -> None:
        log = Log(players)
        self.title, self.campaign, self.names = title, players.campaign, log.names
        self.latest = [
            each for each in islice(log.backwards(), EVENING) if each.kind is not Kind.SETUP
        ]
        """Lines of the log, newest first."""
        events = [line.event for line in self.latest]
        found = (each.clue.id for each in events if isinstance(each, e.ClueFound))
        met = (each.person for each in events if isinstance(each, e.PersonMet))
        solved = {it.id for it in self.campaign.mysteries.values() if it.stage is Stage.CLOSED}
        clues = _newest_first(self.campaign.clues, found)
        self.clues = [clue for clue in clues if clue.mystery not in solved]
        self.people = _newest_first(self.campaign.people, met)
        self.roll = self._roll_in_sight(players, now)
        self.picture_note = ""
        """What to say in place of a picture that is not drawn."""
        # A GM may never end a session, and a week later it is still the last one.
        forgotten = bool(self.latest) and now - self.latest[0].entry.at > LONG_GAP
        just_begun = bool(events) and isinstance(events[0], e.SessionStarted)
        resting = forgotten or just_begun or not self.campaign.in_session
        self.last_session = self.campaign.session - just_begun
        self.previously = (
            session_recap(players, self.last_session, EVENING).sections if resting else []
        )

    def _roll_in_sight(self, players: PlayersJournal, now: datetime) -> Roll | None:
        """The one that the table is talking about. A roll that is parked gives way to the story."""
        line = next((each for each in self.latest if each.roll or each.kind in _NEW_SUBJECTS), None)
        if not line or not line.roll or line.roll in self.campaign.rolls:
            return self.campaign.rolls.get(line.roll or "") if line else None
        for each in self.latest:
            settles = isinstance(each.event, e.RollSettled) and each.roll == line.roll
            if settles and now - each.entry.at < SETTLED_ROLL_SHOWN_FOR:
                return players.campaign_at(players.place(each.entry.seq)).rolls.get(line.roll)
        return None

    @property
    def picture(self) -> str:
        """The file of the one that is up. It gives way to a roll."""
        return self.campaign.handout.picture if self.campaign.handout and not self.roll else ""

    def is_open(self, roll: Roll) -> bool:
        return roll.id in self.campaign.rolls


def _newest_first(things: dict[Id, Thing], latest: Iterable[Id]) -> list[Thing]:
    return [things[id] for id in dict.fromkeys([*latest, *reversed(things)]) if id in things]
