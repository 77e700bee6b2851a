"""Checks that an event could have happened where it stands, using the same guards as play.

The size of a pool is not checked again: dice stand as they were thrown.
"""

from collections import Counter
from collections.abc import Sequence
from functools import singledispatch

from tracker.campaign import events as e
from tracker.campaign.actions import (
    conflicts,
    health,
    improving,
    party,
    scenes,
    settling,
    spending,
    throwing,
)
from tracker.campaign.events.records import Held, Id, Record
from tracker.campaign.fold import apply
from tracker.campaign.model.roll import Attempt, EffectTarget, Roll
from tracker.campaign.model.state import Campaign, Kid
from tracker.campaign.model.validation import clean_text
from tracker.campaign.rolling import pools
from tracker.errors import Refused
from tracker.locale import _
from tracker.rules.conditions import Condition
from tracker.rules.effects import Effect


class EventContext(Record, frozen=True):
    """The campaign just before an event, and the events around it in its entry."""

    campaign: Campaign
    previous: e.Event | None
    before_previous: Campaign
    following: Sequence[e.Event]

    def attempt(self, event: e.AttemptEvent) -> tuple[Roll, Attempt, Kid]:
        roll = self.campaign.rolls[event.roll]
        return roll, roll.attempts[event.kid], self.campaign.kids[event.kid]

    def require_paid(self, kid: Id, cause: e.Cause) -> Campaign:
        """Refuse unless the kid has just marked a State, and return the campaign before that."""
        if not (
            isinstance(price := self.previous, e.ConditionMarked)
            and (price.kid, price.cause) == (kid, cause)
        ):
            raise Refused(_("{name} must mark a State.", name=self.campaign.kids[kid].name))
        return self.before_previous


def rule_violations(events: Sequence[e.Event], campaign: Campaign) -> list[tuple[e.Event, str]]:
    """Return each of an entry's events that could not have happened, with the reason."""
    found = []
    previous, earlier = None, campaign
    for index, event in enumerate(events):
        try:
            _check(event, EventContext(campaign, previous, earlier, events[index + 1 :]))
        except (Refused, LookupError) as error:
            found.append((event, explanation(error)))
        try:
            previous, earlier, campaign = event, campaign, apply(campaign, [event])
        except LookupError as error:
            return [*found, (event, explanation(error))]
    return found


def explanation(error: Exception) -> str:
    return str(error) if isinstance(error, Refused) else _("What it tells of would not be there.")


def _require(holds: object, why: str) -> None:
    if not holds:
        raise Refused(why)


def _lacking(kid: Kid) -> str:
    return _("{name} no longer has that to add.", name=kid.name)


def _misdirected() -> str:
    return _("That effect cannot go to that kid or State.")


@singledispatch
def _check(event: e.Event, at: EventContext) -> None:
    """Refuse an event that could not have happened. Most kinds of event need no check.

    Some checks call a function such as `improving.next_luck` only because it may raise `Refused`.
    """


@_check.register
def _marked(event: e.ConditionMarked, at: EventContext) -> None:
    kid = at.campaign.kids[event.kid]
    if event.cause is e.Cause.GM and event.condition is Condition.BROKEN:
        health.conditions_to_choose_from(kid)
    elif health.condition_taken(kid, event.condition) is not event.condition:
        raise health.already_marked(kid, event.condition)


@_check.register
def _cleared(event: e.ConditionCleared, at: EventContext) -> None:
    kid = at.campaign.kids[event.kid]
    health.require_marked(kid, event.condition)
    if event.cause is e.Cause.LEAD:
        party.require_present(kid)


@_check.register
def _recovered(event: e.AnchorVisited | e.HideoutVisited, at: EventContext) -> None:
    visits = event.cleared if isinstance(event, e.HideoutVisited) else {event.kid: event.cleared}
    for kid, cleared in ((at.campaign.kids[id], cleared) for id, cleared in visits.items()):
        _require(
            party.require_present(kid).marked == cleared,
            _("{name} would have other States.", name=kid.name),
        )


@_check.register
def _left(event: e.AbsenceSet | e.RetirementSet, at: EventContext) -> None:
    if isinstance(event, e.RetirementSet) or event.absent:
        party.require_no_open_roll(at.campaign, event.kid)


@_check.register
def _item_gained(event: e.ItemMade | e.ItemChanged, at: EventContext) -> None:
    if isinstance(event, e.ItemMade) or not event.was:
        party.require_room_for_item(at.campaign.kids[event.kid])


@_check.register
def _relationship_formed(event: e.RelationshipFormed, at: EventContext) -> None:
    sheet = apply(at.campaign, [event]).kids[event.kid].sheet
    clean_text(sheet.relationships, _("Relationships"))


@_check.register
def _holding_used(
    event: e.HoldingSpent | e.HoldingEdited | e.HoldingDropped, at: EventContext
) -> None:
    held, owner = at.campaign.holdings.get(event.holding.id), at.campaign.kids[event.holding.kid]
    least = event.amount if isinstance(event, e.HoldingSpent) else 1
    _require(held and held.kid == owner.id and held.amount >= least, _lacking(owner))
    if isinstance(event, e.HoldingSpent) and event.holding.kind is Held.CONTACT_HEALING:
        healed = at.previous
        _require(isinstance(healed, e.ConditionCleared) and healed.kid == owner.id, _misdirected())


@_check.register
def _scene_closed(event: e.SceneClosed, at: EventContext) -> None:
    scenes.require_closable(at.campaign, event.scene)


@_check.register
def _conflict_removed(event: e.ConflictRemoved, at: EventContext) -> None:
    conflicts.require_removable(
        at.campaign, at.campaign.scenes[event.scene].conflicts[event.conflict]
    )


@_check.register
def _step_told(event: e.StepTold, at: EventContext) -> None:
    step = at.campaign.mysteries[event.mystery].countdown[event.step]
    _require(step.happened, _("That step would not have happened."))


@_check.register
def _opened(event: e.RollOpened, at: EventContext) -> None:
    throwing.require_rollers(at.campaign, event.kind, event.kids)


@_check.register
def _planned(event: e.ThrowPlanned, at: EventContext) -> None:
    roll, _attempt, kid = at.attempt(event)
    for helper in event.plan.helpers:
        throwing.require_helper(roll, kid.id, at.campaign.kids[helper])


def _excuse(event: e.Thrown | e.DiceSkipped, at: EventContext) -> e.Excuse | None:
    """Check who takes part, and return why the kid would throw no dice."""
    roll, attempt, kid = at.attempt(event)
    for helper in event.helpers:
        if helper not in attempt.helpers:
            throwing.require_helper(roll, kid.id, at.campaign.kids[helper])
    return throwing.excuse_in(
        at.campaign, roll.kind, kid, at.campaign.conflict(roll.scene, roll.conflict)
    )


@_check.register
def _thrown(event: e.Thrown, at: EventContext) -> None:
    (_roll, attempt, kid), excuse = at.attempt(event), _excuse(event, at)
    if event.reason is e.Reason.FIRST and excuse:
        broken = excuse is e.Excuse.BROKEN
        raise Refused(
            _("{name} is Broken and cannot roll.", name=kid.name)
            if broken
            else _("{name} has mastered this Conflict, and needs no dice.", name=kid.name)
        )
    if event.reason is e.Reason.PUSH:
        improving.next_push(at.require_paid(kid.id, e.Cause.PUSH), attempt)
    if event.reason is e.Reason.LUCK:
        improving.next_luck(at.campaign, attempt)
    counted = attempt.throws[-1].parts if attempt.throws else ()
    # The kid must still have each holding whose dice this throw adds.
    won = {part.ref for part in event.parts if pools.is_won(part)} - {part.ref for part in counted}
    _require(won <= {offer.ref for offer in pools.offers(at.campaign, kid)}, _lacking(kid))


@_check.register
def _dice_skipped(event: e.DiceSkipped, at: EventContext) -> None:
    kid, excuse = at.campaign.kids[event.kid], _excuse(event, at)
    if event.excuse is e.Excuse.CONTACT:
        _require(at.campaign.held_by(kid.id, Held.CONTACT_ON_CALL), _lacking(kid))
    else:
        _require(
            excuse is event.excuse, _("{name} would have had to throw the dice.", name=kid.name)
        )


@_check.register
def _success_added(event: e.SuccessAdded, at: EventContext) -> None:
    roll, attempt, kid = at.attempt(event)
    if event.boon is e.Boon.SACRIFICE:
        at.require_paid(kid.id, e.Cause.SACRIFICE)
        improving.require_sacrifice_helps(roll, kid.id)
        return
    improving.last_throw(at.campaign, attempt)
    if event.boon is e.Boon.PRIDE:
        _require(
            not kid.pride_used, _("{name} has already used Pride in this Mystery.", name=kid.name)
        )
    elif isinstance(at.previous, e.HoldingSpent):
        _require(at.previous.holding.kid == kid.id, _lacking(kid))


@_check.register
def _effect_bought(event: e.EffectBought, at: EventContext) -> None:
    roll, attempt, kid = at.attempt(event)
    spending.require_affordable(at.campaign, roll, attempt, event.effect)
    target = EffectTarget(event.target) if event.target else None
    if target and event.effect is not Effect.GIFT:
        healed = next(iter(at.following), None)
        if not isinstance(healed, e.ConditionCleared) or healed.kid != target.kid:
            raise Refused(_misdirected())
        target = EffectTarget(healed.kid, healed.condition)
    _require(target in spending.targets(at.campaign, kid.id, event.effect), _misdirected())


@_check.register
def _settled(event: e.RollSettled, at: EventContext) -> None:
    roll = at.campaign.rolls[event.roll]
    settling.require_thrown(at.campaign, roll)
    _require(event.outcomes == settling.outcomes(roll), _("The roll would have ended otherwise."))
    priced = {
        each.kid for each in at.following if isinstance(each, e.ConditionMarked | e.ThreatWaived)
    }
    for kid in set(settling.threatened(at.campaign, roll)) - priced:
        raise Refused(_("{name} must mark a State.", name=at.campaign.kids[kid].name))
    # Each leader heals at most one State, and never their own.
    leaders = settling.comforters(at.campaign, roll)
    comforted = Counter(each.kid for each in at.following if isinstance(each, e.ConditionCleared))
    _require(comforted.total() <= len(leaders), _misdirected())
    for kid, times in comforted.items():
        _require(times <= sum(leader != kid for leader in leaders), _misdirected())
