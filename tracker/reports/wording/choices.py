"""A kid's choices in words: what each costs, and what it gives."""

from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from msgspec.structs import replace

from tracker.campaign.actions import improving, spending, throwing
from tracker.campaign.actions.choices import Choice, Move, choices_in
from tracker.campaign.events import Boon, Thrown
from tracker.campaign.events.records import Id
from tracker.campaign.model.roll import Attempt, Roll
from tracker.campaign.model.state import Campaign
from tracker.campaign.rolling import pools
from tracker.locale import N_, _, ngettext
from tracker.locale.terms import term
from tracker.reports.wording import phrases
from tracker.rules import effects
from tracker.rules.conditions import Condition
from tracker.rules.effects import Effect, Question, Use
from tracker.rules.pool import Source
from tracker.rules.traits import Skill

_HEADINGS = {
    Move.THROW: N_("Throw"),
    Move.USE: N_("What for?"),
    Move.NAME: N_("Name it"),
    Move.COMFORT: N_("Comfort a friend"),
    Move.PUSH: N_("Push"),
    Move.LUCK: N_("Spend Luck"),
    Move.PRIDE: N_("Use Pride"),
    Move.GIFT: N_("Use the gift"),
    Move.SACRIFICE: N_("Take a State"),
    Move.PAY: N_("Accept the failure"),
}
_FIXED_TERMS = {
    Move.NAME: N_("The item, the contact or the person that this roll wins."),
    Move.COMFORT: N_("Heals one State when the roll is settled."),
    Move.PRIDE: N_("Adds a success, once in a Mystery."),
    Move.GIFT: N_("Adds a success that a friend gave."),
}


class Option(NamedTuple):
    id: str
    label: str
    whom: str
    terms: str
    number: int
    """This is a question's or an effect's key in the GM's menu. Other options have 0."""


class ChoiceGroup(NamedTuple):
    """The choices of one move. A move with no alternatives has a single, unlabelled option."""

    move: Move
    heading: str
    terms: str
    options: list[Option]
    sixes: range
    """The table could show these numbers of sixes afterwards. It is empty if no dice are thrown."""

    @property
    def by_label(self) -> list[list[Option]]:
        """Group the options that differ only in whom they are for."""
        return [list(options) for _label, options in groupby(self.options, attrgetter("label"))]


def choice_groups(campaign: Campaign, roll: Roll, kid: Id) -> list[ChoiceGroup]:
    groups = groupby(choices_in(campaign, roll, kid), attrgetter("move"))
    return [_group(campaign, roll, kid, move, list(choices)) for move, choices in groups]


def _group(
    campaign: Campaign, roll: Roll, kid: Id, move: Move, choices: list[Choice]
) -> ChoiceGroup:
    throws = [it for choice in choices if (it := _throw_of(campaign, roll, kid, choice))]
    most = max((throw.dice for throw in throws), default=-1)
    return ChoiceGroup(
        move,
        _(_HEADINGS[move]) if move in _HEADINGS else _to_spend(roll, roll.attempts[kid], move),
        _terms(campaign, roll, kid, move, throws),
        [_option(campaign, roll, kid, choice) for choice in choices],
        range(throws[0].left_sixes if throws else 0, most + 1),
    )


def _throw_of(campaign: Campaign, roll: Roll, kid: Id, choice: Choice) -> Thrown | None:
    if choice.move is Move.PUSH:
        return improving.next_push(campaign, roll.attempts[kid])
    if choice.move is Move.LUCK:
        return improving.next_luck(campaign, roll.attempts[kid])
    if isinstance(choice.option, Skill):
        plan = replace(throwing.plan_of(campaign, roll.attempts[kid]), skill=choice.option)
        return throwing.first_throw(campaign, campaign.kids[kid], plan)
    return None


def _to_spend(roll: Roll, attempt: Attempt, move: Move) -> str:
    if move is Move.BUY:
        return ngettext("{n} extra to spend", "{n} extras to spend", roll.extras(attempt.kid))
    if left := spending.questions_left(attempt):
        return ngettext("{n} question to ask", "{n} questions to ask", left)
    return _("Ask another, for an extra")


def _terms(campaign: Campaign, roll: Roll, kid_id: Id, move: Move, throws: list[Thrown]) -> str:
    kid = campaign.kids[kid_id]
    is_fifth = kid.next_conditions == (Condition.BROKEN,)
    price = _("Costs a fifth State, which means Broken.") if is_fifth else _("Costs a State.")
    match move:
        case Move.THROW if len(throws) == 1:
            return (
                f"{phrases.dice(throws[0].dice)}: {phrases.pool(throws[0].skill, throws[0].parts)}"
            )
        case Move.USE if use := roll.attempts[kid.id].use:
            return _("Now: {use}. Or:", use=term(use))
        case Move.PUSH:
            return f"{price} {_again(throws[0], roll.attempts[kid.id])}"
        case Move.LUCK:
            cost = _("Costs 1 of {n} Luck.", n=kid.luck)
            return f"{cost} {_again(throws[0], roll.attempts[kid.id])}"
        case Move.SACRIFICE:
            gain = ngettext(
                "{n} more would make it a partial win.",
                "{n} more, from anyone, would make it a partial win.",
                roll.need - roll.total,
            )
            return f"{price} {gain}"
        case Move.PAY:
            broken = N_("Failing costs a fifth State, which means Broken.")
            return _(broken) if is_fifth else _("Failing costs a State.")
    return _(_FIXED_TERMS.get(move, ""))


def _again(throw: Thrown, attempt: Attempt) -> str:
    dice = phrases.dice(throw.dice - throw.left_dice)
    if attempt.sixes and not throw.left_sixes:
        return _("Throws {dice} in place of this result.", dice=dice)
    return _("Throws {dice} again.", dice=dice)


def _option(campaign: Campaign, roll: Roll, kid: Id, choice: Choice) -> Option:
    label, terms = term(choice.option) if choice.option else "", ""
    match choice.option:
        case Skill() as skill:
            plan = throwing.plan_of(campaign, roll.attempts[kid])
            terms = phrases.dice(pools.size(pools.pool(campaign, campaign.kids[kid], skill, plan)))
        case Use() as use:
            label, terms = label.capitalize(), _use_terms(roll.attempts[kid], use)
        case Effect() as effect:
            terms = effect_terms(roll.attempts[kid], effect)
    whom = _("Keep it for later") if choice.option is Effect.CONTACT_HEALS else ""
    if target := choice.target:
        state = term(target.condition) if target.condition else ""
        whom = ": ".join(filter(None, (campaign.kids[target.kid].name, state)))
    attempt, number = roll.attempt_with(kid), 0
    if attempt.skill and isinstance(choice.option, Question | Effect):
        number = effects.menu_of(attempt.skill, attempt.use).index(choice.option) + 1
    return Option(choice.id, label, whom, terms, number)


def _use_terms(attempt: Attempt, use: Use) -> str:
    if use is Use.INSPIRE:
        dice = phrases.dice(effects.reserve_size(attempt.unspent))
        return _("a reserve of {dice} for the others", dice=dice)
    if use is Use.COMFORT:
        return _("heals a friend’s State, and gives no reserve")
    return _("makes an item of +1") if use in effects.MAKING else _("makes no item")


def effect_terms(attempt: Attempt, effect: Effect) -> str:
    """Say what buying the effect gives or costs, beyond its own words and one extra success."""
    if effects.adds_information(effect, attempt.bought):
        return _("information +{n}", n=1)
    lost = effects.reserve_size(attempt.unspent) - effects.reserve_size(attempt.unspent - 1)
    if attempt.use is Use.INSPIRE and lost:
        return _("costs {dice} of the reserve", dice=phrases.dice(lost))
    return ""


def winnings(attempt: Attempt) -> list[str]:
    """List what a success will leave behind once it is settled."""
    won = []
    if bonus := effects.information_bonus(attempt.bought):
        won.append(_("information +{n}", n=bonus))
    if attempt.use in effects.MAKING:
        won.append(f"{attempt.subject or _('an item')} +{effects.item_bonus(attempt.bought)}")
    elif attempt.subject:
        won.append(_("“{words}”", words=attempt.subject))
    if attempt.use is Use.INSPIRE:
        won.append(_use_terms(attempt, Use.INSPIRE))
    return won


def offer_name(offer: pools.Offer) -> str:
    if offer.boon:
        return _("Pride") if offer.boon is Boon.PRIDE else _("gift of a success")
    if not offer.source:
        return _("call on {contact}", contact=offer.label or _("a contact"))
    name = phrases.part_name(offer.source, offer.label)
    return f"{name} ({offer.times})" if offer.source is Source.RESERVE else f"{name} +{offer.dice}"
