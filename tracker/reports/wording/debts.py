"""Who owes which choice in the open rolls, and since when."""

from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple

from tracker.campaign import events as e
from tracker.campaign.actions.choices import BETTERING, Move
from tracker.campaign.actions.settling import chosen_states
from tracker.campaign.events.records import Id
from tracker.campaign.model.roll import Roll
from tracker.campaign.secrecy.public import PlayersJournal
from tracker.locale import _
from tracker.locale.formats import clock_time, day_and_month, either
from tracker.reports.wording.choices import ChoiceGroup, choice_groups
from tracker.reports.wording.names import Names
from tracker.rules.outcomes import Outcome, RollKind


class Debt(NamedTuple):
    """An open roll that waits for a kid's player.

    The player may have to choose something, such as a State. They may also be free to better the
    dice with a push, Luck, Pride or a gift.
    """

    kid: Id
    roll: Roll
    choices: list[ChoiceGroup]
    since: datetime

    @property
    def required(self) -> list[ChoiceGroup]:
        """Return the choices other than bettering the dice or changing the skill's use."""
        return [it for it in self.choices if it.move not in (Move.USE, *BETTERING)]

    @property
    def is_winning(self) -> bool:
        attempt = self.roll.attempt_with(self.kid)
        return not attempt.waiting and self.roll.outcome(attempt.kid) is Outcome.SUCCESS

    def in_words(self, names: Names) -> str:
        """Return a line such as `Maja, since 3 March, 21:10: accept the failure or push`."""
        bettering = [it for it in self.choices if it.move in BETTERING]
        # One of each kind fits the line: the choice that ends the roll, and the usual bettering.
        shown = [*self.required[-1:], *bettering[:1]]
        what = either(it.heading[0].lower() + it.heading[1:] for it in shown)
        when = f"{day_and_month(self.since)}, {clock_time(self.since)}"
        return _("{name}, since {when}: {what}", name=names.kid(self.kid), what=what, when=when)


def debts(players: PlayersJournal, before: datetime | None = None) -> list[Debt]:
    """Return the choices that players owe in the open rolls, oldest first.

    With `before`, only those that have been owed since before that time are returned.
    """
    rolls = players.campaign.rolls.values()
    found = (it for roll in rolls for it in _debts_in(players, roll, before))
    return sorted(found, key=lambda debt: debt.since)


def _debts_in(players: PlayersJournal, roll: Roll, before: datetime | None) -> Iterator[Debt]:
    """Yield a debt for each kid whom the roll waits for.

    It does not wait for a failing kid who has chosen a State, or for a winner in a group who has
    nothing to spend.
    """
    campaign = players.campaign
    for kid in (it for it in campaign.kids if it in roll.involved):
        since = _latest_step(players, roll, kid)
        if before and since >= before:
            continue
        choices = [it for it in choice_groups(campaign, roll, kid) if it.move is not Move.NAME]
        debt = Debt(kid, roll, choices, since)
        may_better = any(it.move in BETTERING for it in choices)
        is_content = debt.is_winning and roll.kind not in (RollKind.SOLO, RollKind.VERSUS)
        has_chosen = kid in chosen_states(campaign, roll) and not debt.is_winning
        if not has_chosen and (debt.required or (may_better and not is_content)):
            yield debt


def _latest_step(players: PlayersJournal, roll: Roll, kid: Id) -> datetime:
    roller = roll.attempt_with(kid).kid
    steps = (entry for entry in reversed(players.live) if entry.roll == roll.id)
    return next(
        entry.at
        for entry in steps
        for event in players.events(entry)
        if isinstance(event, e.RollOpened)
        or (isinstance(event, e.AttemptEvent) and event.kid == roller)
    )
