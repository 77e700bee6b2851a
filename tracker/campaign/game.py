"""A campaign in play: an action becomes an entry, the entry is saved, and only then it counts."""

import random
from collections.abc import Callable
from datetime import datetime
from typing import Concatenate, ParamSpec, TypeVar

from tracker.campaign.draft import Draft
from tracker.campaign.events import Entry
from tracker.campaign.journal import Journal
from tracker.campaign.state import Campaign
from tracker.rules.dice import Dice

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")
Clock = Callable[[], datetime]


def local_time() -> datetime:
    return datetime.now().astimezone()


class Game:
    def __init__(
        self,
        journal: Journal,
        save: Callable[[Entry], None],
        dice: Dice | None = None,
        clock: Clock = local_time,
    ) -> None:
        self.journal = journal
        self.clock = clock
        self.dice = dice or random.SystemRandom()
        self._save = save

    @property
    def campaign(self) -> Campaign:
        return self.journal.campaign

    def do(
        self,
        action: Callable[Concatenate[Draft, Arguments], Result],
        /,
        *args: Arguments.args,
        **kwargs: Arguments.kwargs,
    ) -> Result:
        """Carry an action out whole, or raise `Refused` and change nothing."""
        draft = Draft(self.journal, self.dice, self.clock())
        result = action(draft, *args, **kwargs)
        if draft.events:
            entry = draft.entry()
            self._save(entry)
            self.journal.append(entry)
        return result
