"""What can still be done about a kid's dice, once they have landed."""

from collections.abc import Callable
from enum import StrEnum, auto

from tracker.campaign import pools
from tracker.campaign.actions import improving, spending
from tracker.campaign.errors import Refused
from tracker.campaign.events import Boon
from tracker.campaign.roll import Attempt, Roll
from tracker.campaign.state import Campaign
from tracker.rules.effects import QUESTIONS


class Move(StrEnum):
    PUSH = auto()
    LUCK = auto()
    SACRIFICE = auto()
    GIFT = auto()
    PRIDE = auto()
    FORGOTTEN = auto()
    EFFECTS = auto()
    USE = auto()
    NAME = auto()


def _passes(check: Callable[..., object], *arguments: object) -> bool:
    try:
        check(*arguments)
    except Refused:
        return False
    return True


def has_won(roll: Roll, attempt: Attempt) -> bool:
    """Whether it has a success of the kind that wins anything."""
    return _passes(spending.successful_skill, roll, attempt)


def within_reach(roll: Roll, attempt: Attempt) -> bool:
    return _passes(improving.require_sacrifice_helps, roll, attempt.kid)


def legal_moves(campaign: Campaign, roll: Roll, attempt: Attempt) -> set[Move]:
    kid, won = campaign.kids[attempt.kid], has_won(roll, attempt)
    thrown = _passes(improving.last_throw, campaign, attempt)
    boons = {offer.boon for offer in pools.offers(campaign, kid)} if thrown else set()
    asks = attempt.skill in QUESTIONS and spending.questions_left(attempt)
    legal = {
        Move.PUSH: _passes(improving.next_push, campaign, attempt),
        Move.LUCK: campaign.further_rules and _passes(improving.next_luck, campaign, attempt),
        Move.SACRIFICE: within_reach(roll, attempt) and not kid.broken,
        Move.GIFT: Boon.GIFT in boons,
        Move.PRIDE: Boon.PRIDE in boons,
        Move.FORGOTTEN: thrown,
        Move.EFFECTS: won and bool(roll.extras(kid.id) or asks),
        Move.USE: won and bool(spending.uses_of(attempt)),
        Move.NAME: won and spending.has_subject(attempt),
    }
    return {move for move, allowed in legal.items() if allowed}
