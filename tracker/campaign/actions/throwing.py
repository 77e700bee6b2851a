"""Opening a roll, and each kid's first throw."""

from collections import Counter
from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from tracker.campaign import events as e
from tracker.campaign.actions.conflicts import improvise, reveal
from tracker.campaign.actions.party import require_present
from tracker.campaign.actions.sessions import (
    ensure_session,
    ensure_session_unless_just_ended,
    require_further_rules,
)
from tracker.campaign.events.records import Id, ThrowPlan
from tracker.campaign.journal.draft import Draft
from tracker.campaign.model.roll import Attempt, Roll
from tracker.campaign.model.state import Campaign, Conflict, Kid
from tracker.campaign.model.validation import in_range
from tracker.campaign.rolling import pools
from tracker.campaign.rolling.pools import Offer
from tracker.campaign.rolling.stakes import Stakes, as_rolled, counts_for
from tracker.errors import Refused
from tracker.locale import _, ngettext
from tracker.locale.terms import term
from tracker.rules import dice
from tracker.rules.outcomes import RollKind
from tracker.rules.pool import Source
from tracker.rules.traits import Skill

RealDice = int | tuple[int, ...] | None
"""An int counts the sixes on the table, and a tuple lists faces. With None, the tracker throws."""


def successes_aimed_for(roll: Roll | Stakes, kid: Id, skill: Skill) -> int:
    """Return how many successes the kid is throwing for.

    In a shared total or a contest, it is 1 for all but the last kid to throw.
    """
    if roll.kind.allows_effects:
        return roll.need_with(skill)
    return max(0, roll.shortfall(kid)) if isinstance(roll, Roll) and roll.waiting == [kid] else 1


def attempt_in(draft: Draft, roll_id: Id, kid: Id) -> tuple[Roll, Attempt]:
    """Look a kid's attempt up, and file this decision under its roll."""
    roll = draft.campaign.rolls[roll_id]
    ensure_session_unless_just_ended(draft)
    draft.roll, draft.scene = roll.id, roll.scene
    return roll, roll.attempts[kid]


def excuse_in(
    campaign: Campaign, kind: RollKind, kid: Kid, conflict: Conflict | None
) -> e.Excuse | None:
    """Return why the kid throws no dice, if there is a reason.

    Mastery gives no number of successes, so it does not apply in a contest or a shared total.
    """
    return pools.excuse(campaign, kid, conflict if kind.allows_effects else None)


def require_rollers(campaign: Campaign, kind: RollKind, kids: Sequence[Id]) -> None:
    if len(kids) < (2 if kind is RollKind.VERSUS else 1):
        raise Refused(_("There are too few kids for this roll."))
    for kid in (campaign.kids[each] for each in kids):
        if campaign.roll_of(require_present(kid).id):
            raise Refused(_("{name} is in an open roll: settle it first.", name=kid.name))


def able_to_roll(campaign: Campaign) -> list[Id]:
    """Return the kids in the scene on the table who are not already rolling."""
    return [kid.id for kid in campaign.cast(campaign.scene) if not campaign.roll_of(kid.id)]


def roll(draft: Draft, stakes: Stakes, plans: Mapping[Id, ThrowPlan], real: RealDice = None) -> Id:
    """Open a roll, and throw for the kids who have a plan. The others may follow later."""
    roll_id = _open(draft, stakes, plans, called=False)
    throw(draft, roll_id, plans, real)
    _excuse_the_waiting(draft, roll_id)
    return roll_id


def call(draft: Draft, stakes: Stakes, plans: Mapping[Id, ThrowPlan]) -> Id:
    """Open a roll, and leave the throwing to the players."""
    roll_id = _open(draft, stakes, plans, called=True)
    plan_throws(draft, roll_id, plans)
    return roll_id


def _open(draft: Draft, stakes: Stakes, plans: Mapping[Id, ThrowPlan], called: bool) -> Id:
    campaign, stakes = draft.campaign, as_rolled(stakes, list(plans.values()))
    require_rollers(campaign, stakes.kind, stakes.kids)
    if stakes.kind is RollKind.EXTENDED:
        require_further_rules(draft)
    in_range(stakes.difficulty, stakes.difficulties, _("Successes needed"))
    ensure_session(draft)
    conflict = stakes.conflict
    if conflict and not conflict.id:
        draft.scene = campaign.scene_of(stakes.kids[0])
        conflict = improvise(draft, conflict.challenge)
    elif conflict:
        reveal(draft, conflict)
    skills = {plan.skill for plan in plans.values()}
    opened = e.RollOpened(
        roll=draft.new_id(),
        kids=stakes.kids,
        kind=stakes.kind,
        skill=skills.pop() if stakes.kind.allows_effects and len(skills) == 1 else None,
        need=stakes.need,
        threat=stakes.threat and stakes.kind.allows_threat,
        scene=conflict.scene if conflict else campaign.scene_of(stakes.kids[0]),
        conflict=conflict.id if conflict else None,
        skill_needs=stakes.skill_needs,
        called=called,
    )
    draft.emit(opened)
    draft.roll, draft.scene = opened.roll, opened.scene
    return opened.roll


def _excuse_the_waiting(draft: Draft, roll_id: Id) -> None:
    campaign, roll = draft.campaign, draft.campaign.rolls[roll_id]
    conflict = campaign.conflict(roll.scene, roll.conflict)
    for kid in roll.waiting:
        if excuse := excuse_in(campaign, roll.kind, campaign.kids[kid], conflict):
            draft.emit(e.DiceSkipped(roll.id, kid, excuse, roll.attempts[kid].skill))


def plan_throws(draft: Draft, roll_id: Id, plans: Mapping[Id, ThrowPlan]) -> None:
    """Record the throw that each kid may make. A kid who needs no dice is done at once."""
    for kid, plan in plans.items():
        roll, skipped = _checked(draft, roll_id, draft.campaign.kids[kid], plan)
        if not skipped:
            # Each throw is built only to refuse now a pool that would be refused later.
            for skill in skills_allowed(draft.campaign, roll, plan):
                first_throw(draft.campaign, draft.campaign.kids[kid], replace(plan, skill=skill))
        draft.emit(skipped or e.ThrowPlanned(roll.id, kid, plan))


def add_to_plan(draft: Draft, roll_id: Id, kid: Id, more: ThrowPlan) -> None:
    """Add items or helpers to a throw that has not been made yet."""
    plan = plan_of(draft.campaign, draft.campaign.rolls[roll_id].attempts[kid])
    helpers = tuple(dict.fromkeys((*plan.helpers, *more.helpers)))
    taken = dict(Counter(plan.taken) | Counter(more.taken))
    if (wider := replace(plan, taken=taken, helpers=helpers)) == plan:
        raise Refused(_("That adds no die to this roll."))
    plan_throws(draft, roll_id, {kid: wider})


def plan_of(campaign: Campaign, attempt: Attempt) -> ThrowPlan:
    """Return a waiting kid's plan, without anything since used up or any helper since Broken."""
    plan = attempt.plan or ThrowPlan(attempt.skill, counts=bool(attempt.skill))
    able = tuple(helper for helper in plan.helpers if not campaign.kids[helper].broken)
    return pools.affordable(campaign, campaign.kids[attempt.kid], replace(plan, helpers=able))


def skills_allowed(campaign: Campaign, roll: Roll, plan: ThrowPlan) -> list[Skill]:
    conflict = campaign.conflict(roll.scene, roll.conflict)
    listed = conflict.challenge.skills if conflict else ()
    return [plan.skill] if plan.skill else list(listed or Skill)


def throw(draft: Draft, roll_id: Id, plans: Mapping[Id, ThrowPlan], real: RealDice = None) -> None:
    for kid, plan in plans.items():
        _throw_one(draft, roll_id, draft.campaign.kids[kid], plan, real)


def _checked(
    draft: Draft, roll_id: Id, kid: Kid, plan: ThrowPlan
) -> tuple[Roll, e.DiceSkipped | None]:
    """Refuse a plan that the rules forbid. Return its roll, and any reason to throw no dice."""
    roll, attempt = attempt_in(draft, roll_id, kid.id)
    campaign = draft.campaign
    if not attempt.waiting:
        raise Refused(_("{name} has already thrown.", name=kid.name))
    for helper in plan.helpers:
        require_helper(roll, kid.id, campaign.kids[helper])
    require_counting(conflict := campaign.conflict(roll.scene, roll.conflict), plan)
    skipped = no_dice(campaign, roll.kind, kid, conflict, plan)
    return roll, skipped and replace(skipped, roll=roll.id)


def _throw_one(draft: Draft, roll_id: Id, kid: Kid, plan: ThrowPlan, real: RealDice) -> None:
    roll, skipped = _checked(draft, roll_id, kid, plan)
    if skipped:
        draft.emit(skipped)
        return
    campaign = draft.campaign
    taken = pools.taken_offers(campaign, kid, plan)
    need = roll.need_with(plan.skill)
    blank = replace(first_throw(campaign, kid, plan), roll=roll.id, need=need, threat=roll.threat)
    draft.emit(with_result(draft, blank, real))
    spend(draft, roll.id, kid.id, taken)


def require_counting(conflict: Conflict | None, plan: ThrowPlan) -> None:
    if plan.skill and not counts_for(conflict, plan):
        raise Refused(_("This Conflict does not list {skill}.", skill=term(plan.skill)))


def first_throw(campaign: Campaign, kid: Kid, plan: ThrowPlan) -> e.Thrown:
    """Return the throw that a plan would make, still without its roll or its result."""
    if plan.skill is None:
        raise Refused(_("Choose a skill first."))
    parts = pools.pool(campaign, kid, plan.skill, plan)
    dice = pools.size(parts)
    return e.Thrown(
        "", kid.id, plan.skill, parts, dice, 0, helpers=plan.helpers, push=campaign.push
    )


def no_dice(
    campaign: Campaign, kind: RollKind, kid: Kid, conflict: Conflict | None, plan: ThrowPlan
) -> e.DiceSkipped | None:
    """Return the event that skips this plan's dice, or None. Its `roll` is left blank."""
    for offer, _times in pools.taken_offers(campaign, kid, plan):
        if offer.skips_dice:
            if plan.skill is not Skill.CONTACT or not kind.allows_effects:
                raise Refused(_("A contact on call only stands in for a Contact roll."))
            called = (e.Excuse.CONTACT, plan.skill, plan.helpers, offer.label, offer.who)
            return e.DiceSkipped("", kid.id, *called)
    excuse = excuse_in(campaign, kind, kid, conflict)
    return e.DiceSkipped("", kid.id, excuse, plan.skill, plan.helpers) if excuse else None


def require_helper(roll: Roll | Stakes, roller: Id, helper: Kid) -> None:
    if not roll.kind.allows_help:
        raise Refused(_("Nobody can help while everyone faces the same Conflict."))
    if helper.id in (roll.attempts if isinstance(roll, Roll) else roll.kids):
        raise Refused(_("{name} is rolling, and so cannot help.", name=helper.name))
    if isinstance(roll, Roll) and helper.id in roll.involved - {*roll.attempts[roller].helpers}:
        raise Refused(_("{name} already has a part in that roll.", name=helper.name))
    if require_present(helper).broken:
        raise Refused(_("{name} is Broken and cannot help.", name=helper.name))


def spend(draft: Draft, roll_id: Id, kid: Id, taken: Sequence[tuple[Offer, int]]) -> None:
    for offer, times in taken:
        if offer.holding:
            amount = offer.holding.amount if offer.source is Source.ITEM else times
            draft.emit(e.HoldingSpent(offer.holding, amount))
        if offer.boon:
            for _each in range(times):
                draft.emit(e.SuccessAdded(roll_id, kid, offer.boon))


def throw_loose(draft: Draft, kind: dice.LooseDice) -> None:
    draft.emit(e.LooseDiceThrown(kind, dice.throw(kind.size, draft.dice)))


def with_result(
    draft: Draft, blank: e.Thrown, real: RealDice, left_faces: tuple[int, ...] | None = ()
) -> e.Thrown:
    """Fill in a throw's result.

    `left_faces` has the faces of the dice that stayed on the table, or None if they are unknown.
    """
    fresh = blank.dice - blank.left_dice
    if isinstance(real, int):
        low, high = blank.left_sixes, blank.left_sixes + fresh
        if not low <= real <= high:
            raise Refused(_wrong_dice_count(real, low, high))
        return replace(blank, sixes=real, faces=None)
    thrown = dice.throw(fresh, draft.dice) if real is None else _fresh_faces(blank, real)
    sixes = blank.left_sixes + dice.count_sixes(thrown)
    return replace(blank, sixes=sixes, faces=None if left_faces is None else left_faces + thrown)


def _wrong_dice_count(typed: int, low: int, high: int) -> str:
    if typed < low:
        return ngettext(
            "{n} six stays on the table: type the total, counting it.",
            "{n} sixes stay on the table: type the total, counting them.",
            low,
        )
    return _(
        "{typed} sixes cannot fit these dice: type {low} to {high}.",
        typed=typed,
        low=low,
        high=high,
    )


def _fresh_faces(blank: e.Thrown, typed: tuple[int, ...]) -> tuple[int, ...]:
    fresh = blank.dice - blank.left_dice
    for face in typed:
        in_range(face, dice.FACES, _("Face"))
    if len(typed) != fresh:
        raise Refused(
            ngettext(
                "{n} die was thrown, so type one face, not {typed}.",
                "{n} dice were thrown, so type {n} faces, not {typed}.",
                fresh,
                typed=len(typed),
            )
        )
    return typed
