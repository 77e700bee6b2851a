"""What is being exported."""

from collections.abc import Callable, Iterator

from tracker.campaign.errors import Refused
from tracker.campaign.journal import Journal
from tracker.campaign.public import PlayersJournal
from tracker.locale import _
from tracker.reports.log import Heading, Log, Row, Told
from tracker.reports.recap import Section, recap


def require_session(journal: Journal, session: int | None) -> None:
    played = journal.campaign.session
    if session is not None and not 1 <= session <= played:
        raise Refused(
            _(
                "There is no session {number}. Sessions played: {played}.",
                number=session,
                played=played,
            )
        )


class Excerpt:
    def __init__(
        self,
        title: str,
        journal: Journal,
        session: int | None = None,
        gm: bool = False,
        semicolons: bool = False,
    ) -> None:
        require_session(journal, session)
        self.title = title
        self.players = PlayersJournal(journal)
        self.gm = gm
        self.session = session
        self.semicolons = semicolons
        """Between the cells of a CSV. The other formats ignore it."""
        self.log = Log(journal if gm else self.players)
        self.progress: Callable[[int, int], None] = lambda done, total: None
        """Told how many sessions are done, and of how many."""

    def sessions(self) -> Iterator[int]:
        numbers = self.log.sessions() if self.session is None else [self.session]
        for done, number in enumerate(numbers, 1):
            yield number
            self.progress(done, len(numbers))

    def stories(self) -> Iterator[tuple[int, str, list[Row]]]:
        """Each session that has anything to tell: its number, its heading and its rows."""
        for number in self.sessions():
            if story := self.log.story(number, bookkeeping=self.gm):
                heading, *rows = story
                assert isinstance(heading, Heading)
                yield (
                    number,
                    heading.title(self.log.names),
                    rows,
                )

    def recap(self, session: int) -> list[Section]:
        return recap(self.players, session) if session else []

    def marks(self, told: Told) -> str:
        return "★ " if told.line.entry.seq in self.players.campaign.starred else ""
