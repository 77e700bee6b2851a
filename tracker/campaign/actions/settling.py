"""Ending a roll: the GM's last word, the States that failure costs, and what success wins."""

from collections.abc import Mapping

from tracker.campaign import events as e
from tracker.campaign import limits
from tracker.campaign.actions.conflicts import improvise
from tracker.campaign.actions.health import heal, suffer
from tracker.campaign.actions.holdings import grant
from tracker.campaign.actions.mysteries import write_person
from tracker.campaign.actions.spending import Target, healable
from tracker.campaign.actions.throwing import attempt_in
from tracker.campaign.draft import Draft
from tracker.campaign.errors import Refused
from tracker.campaign.records import Challenge, Held, Id, Item, Role
from tracker.campaign.roll import Attempt, Roll
from tracker.campaign.state import Campaign
from tracker.locale import _
from tracker.locale.formats import listed, plain
from tracker.rules import effects
from tracker.rules.conditions import Condition
from tracker.rules.effects import Effect, Use
from tracker.rules.outcomes import Outcome, possible_outcomes
from tracker.rules.traits import Skill

_ABOUT = 60
"""As much of a Conflict's description as leaves room for the words around it in a name."""


def overrule(draft: Draft, roll_id: Id, kid: Id, outcome: Outcome, reason: str = "") -> None:
    roll, _attempt = attempt_in(draft, roll_id, kid)
    _require_thrown(draft.campaign, roll)
    reason = limits.clean_text(reason, _("Reason"))
    if outcome not in possible_outcomes(roll.kind):
        raise Refused(_("This kind of roll cannot end that way."))
    draft.emit(e.Overruled(roll.id, kid, outcome, reason))


def _require_thrown(campaign: Campaign, roll: Roll) -> None:
    if roll.waiting:
        names = listed(campaign.kids[kid].name for kid in roll.waiting)
        raise Refused(_("Still to throw: {names}.", names=names))


def outcomes(roll: Roll) -> dict[Id, Outcome]:
    """How it ends for each kid. Helpers share their roller's result."""
    return {
        kid: roll.outcome(attempt.kid)
        for attempt in roll.attempts.values()
        for kid in (attempt.kid, *attempt.helpers)
    }


def threatened(campaign: Campaign, roll: Roll) -> list[Id]:
    """The kids who each owe a State when this roll is settled."""
    return [
        kid
        for kid, outcome in outcomes(roll).items()
        if roll.threat and outcome is Outcome.FAILURE and not campaign.kids[kid].broken
    ]


def _winners(roll: Roll) -> list[Attempt]:
    return [
        attempt
        for attempt in roll.attempts.values()
        if roll.kind.allows_effects and roll.outcome(attempt.kid) is Outcome.SUCCESS
    ]


def comforters(campaign: Campaign, roll: Roll) -> list[Id]:
    """The leaders who have earned the healing of a friend's State, and have one to heal."""
    return [
        attempt.kid
        for attempt in _winners(roll)
        if attempt.use is Use.COMFORT and healable(campaign, attempt.kid, own=False)
    ]


def settle(
    draft: Draft,
    roll_id: Id,
    prices: Mapping[Id, Condition | None] | None = None,
    comforted: Mapping[Id, Target] | None = None,
) -> None:
    """`prices` has each threatened kid's State, or None where the GM waives it."""
    roll = draft.campaign.rolls[roll_id]
    attempt_in(draft, roll.id, next(iter(roll.attempts)))
    _require_thrown(draft.campaign, roll)
    prices, owing = prices or {}, threatened(draft.campaign, roll)
    leaders = comforters(draft.campaign, roll)
    draft.emit(e.RollSettled(roll.id, outcomes(roll), roll.kind))
    for kid in owing:
        if kid not in prices:
            raise Refused(_("{name} must mark a State.", name=draft.campaign.kids[kid].name))
        if price := prices[kid]:
            suffer(draft, kid, price, e.Cause.FAILURE if kid in roll.attempts else e.Cause.HELP)
        else:
            draft.emit(e.ThreatWaived(kid))
    for leader, target in (comforted or {}).items():
        if leader not in leaders or target.kid == leader or not target.condition:
            raise Refused(_("That effect cannot go to that kid or State."))
        heal(draft, target.kid, target.condition, e.Cause.LEAD)
    for attempt in _winners(roll):
        _reward(draft, roll, attempt)


def _reward(draft: Draft, roll: Roll, attempt: Attempt) -> None:
    kid, bought = attempt.kid, attempt.bought
    conflict = draft.campaign.conflict(roll.scene, roll.conflict)
    about = attempt.subject or (conflict.challenge.description if conflict else "")
    if attempt.use in effects.MAKING:
        _make_item(draft, attempt)
    if attempt.use is Use.INSPIRE:
        grant(draft, kid, Held.RESERVE, effects.reserve_size(roll.extras(kid)))
    if bonus := effects.information_bonus(bought):
        grant(draft, kid, Held.INFORMATION, bonus, about)
    if Effect.RELATIONSHIP in bought:
        unnamed = (
            _("someone won over in “{conflict}”", conflict=about[:_ABOUT])
            if about
            else _("someone won over")
        )
        _form_relationship(draft, kid, attempt.subject or unnamed)
    if Effect.MASTERY in bought:
        if not conflict:
            # A stray roll becomes a Conflict, so that there is one to bring back.
            conflict = improvise(draft, Challenge(about, attempt.skill, roll.need, roll.threat))
            draft.emit(e.ConflictRuled(conflict.scene, conflict.id, Outcome.SUCCESS))
        grant(draft, kid, Held.MASTERY, 1, conflict.challenge.description, conflict.origin)
    if attempt.skill is Skill.CONTACT:
        _reward_contact(draft, attempt)


def _make_item(draft: Draft, attempt: Attempt) -> None:
    kid = draft.campaign.kids[attempt.kid]
    limits.in_range(len(kid.sheet.items) + 1, range(limits.ITEMS + 1), _("Items"))
    name = attempt.subject or (_("Contraption") if attempt.use is Use.BUILD else _("Device"))
    draft.emit(e.ItemMade(kid.id, Item(name, effects.item_bonus(attempt.bought))))


def _form_relationship(draft: Draft, kid: Id, name: str) -> None:
    draft.emit(e.RelationshipFormed(kid, name))
    limits.clean_text(draft.campaign.kids[kid].sheet.relationships, _("Relationships"))


def _reward_contact(draft: Draft, attempt: Attempt) -> None:
    name = attempt.subject
    won = {
        Held.CONTACT_HEALING: attempt.healings_kept,
        Held.CONTACT_ON_CALL: attempt.bought.count(Effect.CONTACT_ON_CALL),
        Held.CONTACT_ITEM: attempt.bought.count(Effect.CONTACT_AS_ITEM),
    }
    for kind, amount in won.items():
        if amount:
            grant(draft, attempt.kid, kind, amount, name)
    if name and all(plain(known.name) != plain(name) for known in draft.campaign.people.values()):
        write_person(draft, name, Role.CONTACT)
