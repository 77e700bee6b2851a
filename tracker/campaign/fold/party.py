"""Folds for kids, their States, and what they hold."""

from msgspec.structs import replace

from tracker.campaign import events as e
from tracker.campaign.fold.base import change_kid, drop_holdings, fold, require, swapped
from tracker.campaign.records import Held, Id
from tracker.campaign.state import Campaign, Kid


def _change_sheet(campaign: Campaign, kid: Id, **changes: object) -> Campaign:
    return change_kid(campaign, kid, sheet=replace(campaign.kids[kid].sheet, **changes))


@fold.register
def _kid_added(event: e.KidAdded, campaign: Campaign) -> Campaign:
    return replace(campaign, kids=campaign.kids | {event.kid: Kid(event.kid, event.sheet)})


@fold.register
def _sheet_edited(event: e.SheetEdited, campaign: Campaign) -> Campaign:
    changes = {field: getattr(event.sheet, field) for field in event.changed}
    return _change_sheet(campaign, event.kid, **changes)


@fold.register
def _kids_swapped(event: e.KidsSwapped, campaign: Campaign) -> Campaign:
    return replace(campaign, kids=swapped(campaign.kids, event.kid, event.other))


@fold.register
def _retirement_set(event: e.RetirementSet, campaign: Campaign) -> Campaign:
    return change_kid(campaign, event.kid, retired=event.retired)


@fold.register
def _absence_set(event: e.AbsenceSet, campaign: Campaign) -> Campaign:
    return change_kid(campaign, event.kid, absent=event.absent)


@fold.register
def _experience_awarded(event: e.ExperienceAwarded, campaign: Campaign) -> Campaign:
    experience = campaign.kids[event.kid].experience + event.points
    return change_kid(campaign, event.kid, experience=experience)


@fold.register
def _skill_raised(event: e.SkillRaised, campaign: Campaign) -> Campaign:
    kid = campaign.kids[event.kid]
    campaign = change_kid(campaign, kid.id, experience=kid.experience - event.cost)
    return _change_sheet(campaign, kid.id, skills=kid.sheet.skills | {event.skill: event.level})


@fold.register
def _item_made(event: e.ItemMade, campaign: Campaign) -> Campaign:
    items = campaign.kids[event.kid].sheet.items
    return _change_sheet(campaign, event.kid, items=(*items, event.item))


@fold.register
def _relationship_formed(event: e.RelationshipFormed, campaign: Campaign) -> Campaign:
    known = campaign.kids[event.kid].sheet.relationships
    relationships = f"{known}; {event.name}" if known else event.name
    return _change_sheet(campaign, event.kid, relationships=relationships)


@fold.register
def _condition_marked(event: e.ConditionMarked, campaign: Campaign) -> Campaign:
    conditions = campaign.kids[event.kid].conditions | {event.condition}
    return change_kid(campaign, event.kid, conditions=conditions)


@fold.register
def _condition_cleared(event: e.ConditionCleared, campaign: Campaign) -> Campaign:
    conditions = campaign.kids[event.kid].conditions - {event.condition}
    return change_kid(campaign, event.kid, conditions=conditions)


@fold.register
def _threat_waived(event: e.ThreatWaived, campaign: Campaign) -> Campaign:
    require(campaign.kids, event.kid)
    return campaign


@fold.register
def _anchor_visited(event: e.AnchorVisited, campaign: Campaign) -> Campaign:
    return change_kid(campaign, event.kid, conditions=frozenset())


@fold.register
def _hideout_visited(event: e.HideoutVisited, campaign: Campaign) -> Campaign:
    for kid in event.cleared:
        campaign = change_kid(campaign, kid, conditions=frozenset())
    return campaign


@fold.register
def _hideout_described(event: e.HideoutDescribed, campaign: Campaign) -> Campaign:
    return replace(campaign, hideout=event.name, hideout_description=event.description)


@fold.register
def _holding_gained(event: e.HoldingGained, campaign: Campaign) -> Campaign:
    require(campaign.kids, event.holding.kid)
    if event.holding.kind is Held.RESERVE:
        # Here and not in the action, so that no correction can leave a leader with two.
        campaign = drop_holdings(campaign, campaign.held_by(event.holding.kid, Held.RESERVE))
    return replace(campaign, holdings=campaign.holdings | {event.holding.id: event.holding})


@fold.register
def _holding_edited(event: e.HoldingEdited, campaign: Campaign) -> Campaign:
    if event.holding.id not in campaign.holdings:
        return campaign
    return fold(e.HoldingGained(event.holding), campaign)


@fold.register
def _holding_spent(event: e.HoldingSpent, campaign: Campaign) -> Campaign:
    held = campaign.holdings.get(event.holding.id)
    if held is None or held.amount <= event.amount:
        return drop_holdings(campaign, [event.holding])
    return fold(e.HoldingGained(replace(held, amount=held.amount - event.amount)), campaign)


@fold.register
def _holding_dropped(event: e.HoldingDropped, campaign: Campaign) -> Campaign:
    return drop_holdings(campaign, [event.holding])
