"""Bettering dice that have landed: a push, Luck, a forgotten die, a gift, Pride, a State."""

from contextlib import suppress

from msgspec.structs import replace

from tracker.campaign import events as e
from tracker.campaign.actions.health import take_condition
from tracker.campaign.actions.sessions import require_further_rules
from tracker.campaign.actions.throwing import (
    RealDice,
    attempt_in,
    require_helper,
    spend,
    with_result,
)
from tracker.campaign.events.records import Id, ThrowPlan
from tracker.campaign.journal.draft import Draft
from tracker.campaign.model.roll import Attempt, Roll
from tracker.campaign.model.state import Campaign, Kid
from tracker.campaign.rolling import pools
from tracker.errors import Refused
from tracker.locale import _
from tracker.rules import outcomes
from tracker.rules.conditions import Condition
from tracker.rules.dice import SUCCESS, PushMode
from tracker.rules.outcomes import Outcome, RollKind


def last_throw(campaign: Campaign, attempt: Attempt) -> e.Thrown:
    """Return the kid's latest throw. Refuse if there is none, or if dice no longer decide."""
    name = campaign.kids[attempt.kid].name
    if attempt.excuse is e.Excuse.BROKEN:
        raise Refused(_("{name} is Broken: nothing rescues this roll.", name=name))
    if not attempt.throws:
        raise Refused(_("{name} has thrown no dice.", name=name))
    if attempt.overruled:
        raise Refused(_("The GM has already ruled on this roll."))
    return attempt.throws[-1]


def _keeping_sixes(campaign: Campaign, last: e.Thrown, reason: e.Reason) -> e.Thrown:
    if last.sixes == last.dice:
        raise Refused(_("Every die is a six: there is nothing to throw again."))
    kept = last.sixes
    return replace(
        last, faces=None, reason=reason, left_dice=kept, left_sixes=kept, push=campaign.push
    )


def next_push(campaign: Campaign, attempt: Attempt) -> e.Thrown:
    """Return the throw that a push would make, still without its result."""
    last, kid = last_throw(campaign, attempt), campaign.kids[attempt.kid]
    if attempt.has_thrown_for(e.Reason.PUSH):
        raise Refused(_("A roll can be pushed only once."))
    if kid.broken:
        raise Refused(_("{name} is Broken and cannot pay for a push.", name=kid.name))
    if campaign.push is PushMode.KEEP:
        return _keeping_sixes(campaign, last, e.Reason.PUSH)
    if attempt.bought or attempt.questions:
        raise Refused(_("This push would replace successes that are already spent."))
    parts = pools.pushed_anew(kid, last.parts)
    return replace(
        last,
        parts=parts,
        dice=pools.size(parts),
        sixes=0,
        faces=None,
        reason=e.Reason.PUSH,
        left_dice=0,
        left_sixes=0,
        push=campaign.push,
    )


def push(draft: Draft, roll_id: Id, kid: Id, price: Condition, real: RealDice = None) -> None:
    _roll, attempt = attempt_in(draft, roll_id, kid)
    blank = next_push(draft.campaign, attempt)
    take_condition(draft, kid, price, e.Cause.PUSH)
    draft.emit(with_result(draft, blank, real, (SUCCESS,) * blank.left_sixes))


def next_luck(campaign: Campaign, attempt: Attempt) -> e.Thrown:
    last, kid = last_throw(campaign, attempt), campaign.kids[attempt.kid]
    if attempt.has_thrown_for(e.Reason.LUCK):
        raise Refused(_("Luck can be used only once in a roll."))
    if kid.sheet.age is None:
        raise Refused(_("Luck depends on age, and the sheet of {name} has none.", name=kid.name))
    if not kid.luck:
        raise Refused(_("{name} has no Luck left this session.", name=kid.name))
    return _keeping_sixes(campaign, last, e.Reason.LUCK)


def use_luck(draft: Draft, roll_id: Id, kid: Id, real: RealDice = None) -> None:
    require_further_rules(draft)
    _roll, attempt = attempt_in(draft, roll_id, kid)
    blank = next_luck(draft.campaign, attempt)
    draft.emit(with_result(draft, blank, real, (SUCCESS,) * blank.left_sixes))


def next_addition(campaign: Campaign, roll: Roll, attempt: Attempt, plan: ThrowPlan) -> e.Thrown:
    """Return the throw that adding forgotten dice would make, still without its result."""
    last, kid = last_throw(campaign, attempt), campaign.kids[attempt.kid]
    for helper in plan.helpers:
        require_helper(roll, kid.id, campaign.kids[helper])
    helpers = tuple(dict.fromkeys((*last.helpers, *plan.helpers)))
    added = pools.extra_parts(campaign, kid, plan, last.parts)
    if plan.modifier < 0 or not (added or helpers != last.helpers):
        raise Refused(_("That adds no die to this roll."))
    parts = (*last.parts, *added)
    return replace(
        last,
        parts=parts,
        dice=pools.size(parts),
        faces=None,
        reason=e.Reason.FORGOTTEN,
        left_dice=last.dice,
        left_sixes=last.sixes,
        helpers=helpers,
    )


def offers_still_addable(
    campaign: Campaign, roll: Roll, attempt: Attempt
) -> list[pools.Offer | Kid]:
    """Return the items, holdings and helpers that could still join a throw."""
    kid, used = campaign.kids[attempt.kid], last_throw(campaign, attempt).parts
    plans: list[tuple[pools.Offer | Kid, ThrowPlan]] = [
        *((each, ThrowPlan(taken={each.ref: 1})) for each in pools.offers(campaign, kid, used)),
        *((helper, ThrowPlan(helpers=(helper.id,))) for helper in campaign.present),
    ]
    found = []
    for each, plan in plans:
        with suppress(Refused):
            next_addition(campaign, roll, attempt, plan)
            found.append(each)
    return found


def add_dice(draft: Draft, roll_id: Id, kid: Id, plan: ThrowPlan, real: RealDice = None) -> None:
    roll, attempt = attempt_in(draft, roll_id, kid)
    campaign = draft.campaign
    blank, last = next_addition(campaign, roll, attempt, plan), attempt.throws[-1]
    taken = pools.taken_offers(campaign, campaign.kids[kid], plan, last.parts)
    draft.emit(with_result(draft, blank, real, last.faces))
    spend(draft, roll.id, kid, taken)


def add_success(draft: Draft, roll_id: Id, kid_id: Id, boon: e.Boon) -> None:
    """Add a gift, or Pride, after the dice have landed."""
    if boon is e.Boon.PRIDE:
        require_further_rules(draft)
    roll, attempt = attempt_in(draft, roll_id, kid_id)
    last_throw(draft.campaign, attempt)
    kid = draft.campaign.kids[kid_id]
    offer = next((each for each in pools.offers(draft.campaign, kid) if each.boon is boon), None)
    if not offer and boon is e.Boon.PRIDE:
        raise Refused(_("{name} has already used Pride in this Mystery.", name=kid.name))
    if not offer:
        raise Refused(_("Nobody has given {name} a success.", name=kid.name))
    spend(draft, roll.id, kid.id, [(offer, 1)])


def require_sacrifice_helps(roll: Roll, kid: Id) -> None:
    if roll.kind is not RollKind.EXTENDED:
        raise Refused(_("Only an Extended Conflict trades States for successes."))
    if roll.waiting:
        raise Refused(_("Everyone must throw first."))
    if roll.outcome(kid) is not Outcome.FAILURE:
        raise Refused(_("The threat is already met."))
    if not outcomes.within_reach(roll.total - roll.sacrifices, roll.need):
        raise Refused(_("Under half the threat, States cannot turn it round."))


def sacrifice(draft: Draft, roll_id: Id, kid: Id, price: Condition) -> None:
    roll, _attempt = attempt_in(draft, roll_id, kid)
    require_sacrifice_helps(roll, kid)
    take_condition(draft, kid, price, e.Cause.SACRIFICE)
    draft.emit(e.SuccessAdded(roll.id, kid, e.Boon.SACRIFICE))
