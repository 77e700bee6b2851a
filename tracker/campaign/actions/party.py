"""Who is in the party, and their sheets."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import zip_longest

from tracker.campaign import events as e
from tracker.campaign.actions.people import anchored_by, person_named, write_person
from tracker.campaign.actions.sessions import require_further_rules
from tracker.campaign.events import limits
from tracker.campaign.events.records import Id, Item, Sheet
from tracker.campaign.journal.draft import Draft
from tracker.campaign.model.state import Campaign, Kid
from tracker.campaign.model.validation import clean_name, clean_text, in_range
from tracker.errors import BadField, Refused
from tracker.locale import _
from tracker.locale.terms import term
from tracker.markdown.asides import without_asides
from tracker.rules.further import SKILL_COST
from tracker.rules.traits import ATTRIBUTE_RANGE, ITEM_RANGE, SKILL_RANGE, Attribute, Skill
from tracker.text.strings import name_key, one_line


def kid_named(campaign: Campaign, name: str) -> Kid | None:
    wanted = name_key(name)
    return next((it for it in campaign.kids.values() if name_key(it.sheet.name) == wanted), None)


def _require_free_name(campaign: Campaign, sheet: Sheet, owner: Id | None = None) -> None:
    def names_on(sheet: Sheet) -> dict[str, str]:
        names = {"name": sheet.name, "short_name": sheet.short_name}
        return {field: without_asides(name) or name for field, name in names.items() if name}

    others = (kid.sheet for kid in campaign.kids.values() if kid.id != owner)
    taken = {name_key(name): name for other in others for name in names_on(other).values()}
    for field, name in names_on(sheet).items():
        if namesake := taken.get(name_key(name)):
            raise BadField(field, _("There is already a kid called {name}.", name=namesake))


def _require_room(campaign: Campaign) -> None:
    if len(campaign.party) >= limits.KIDS:
        raise Refused(_("A party holds at most {most} kids.", most=limits.KIDS))


def add_kid(draft: Draft, sheet: Sheet, meet_anchor: bool = True) -> Id:
    """Add a kid to the party.

    Without `meet_anchor`, an Anchor whom the kids have not met stays unmet, and is only a name on
    the sheet.
    """
    _require_free_name(draft.campaign, sheet)
    _require_room(draft.campaign)
    kid = draft.new_id()
    draft.emit(e.KidAdded(kid, sheet, _anchor_named(draft, sheet.anchor, meet_anchor)))
    return kid


def _anchor_named(draft: Draft, name: str, meet: bool) -> Id | None:
    if not name:
        return None
    if not (known := person_named(draft.campaign, name)):
        return draft.new_id()
    return known.id if known.met or meet else None


def edit_sheet(
    draft: Draft, kid_id: Id, sheet: Sheet, meet_anchor: bool = True, may_rename_anchor: bool = True
) -> None:
    _require_free_name(draft.campaign, sheet, owner=kid_id)
    kid = draft.campaign.kids[kid_id]
    if may_rename_anchor and renames_anchor(draft.campaign, kid, sheet.anchor):
        write_person(draft, kid.anchor_id, name=sheet.anchor)
    _edit_items(draft, kid, sheet.items)
    before = draft.campaign.kids[kid.id].sheet
    changes = e.differences(before, sheet)
    for scores in {"attributes", "skills"} & changes.keys():
        was = getattr(before, scores)
        changes[scores] = {each: now for each, now in changes[scores].items() if now != was[each]}
    if "type" in changes:
        changes["archetype"] = changes.pop("type")
    if "anchor" in changes:
        changes["anchor_id"] = _anchor_named(draft, sheet.anchor, meet_anchor)
    if changes:
        draft.emit(e.SheetEdited(kid.id, **changes))


def renames_anchor(campaign: Campaign, kid: Kid, name: str) -> bool:
    """Return whether `name` renames the kid's Anchor rather than naming another person.

    An unused name renames the Anchor, unless another kid shares that Anchor.
    """
    if not name or not kid.anchor_id or name == kid.sheet.anchor:
        return False
    if named := person_named(campaign, name):
        return named.id == kid.anchor_id
    return kid.anchor_id in campaign.people and len(anchored_by(campaign, kid.anchor_id)) == 1


def _edit_items(draft: Draft, kid: Kid, items: Sequence[Item]) -> None:
    """Emit one event for each changed item, so that it can follow the item after a correction."""
    before, after = Counter(kid.sheet.items), Counter(items)
    for was, now in zip_longest((before - after).elements(), (after - before).elements()):
        draft.emit(e.ItemChanged(kid.id, was, now))


def describe_friends(draft: Draft, kid: Id, lines: Mapping[Id, str]) -> None:
    for friend, line in lines.items():
        text = clean_text(one_line(line).strip(), draft.campaign.kids[friend].name)
        if text != draft.campaign.kids[kid].friends.get(friend, ""):
            draft.emit(e.FriendDescribed(kid, friend, text))


def require_room_for_item(kid: Kid) -> None:
    in_range(len(kid.sheet.items) + 1, range(limits.ITEMS + 1), _("Items"))


def edit_item(draft: Draft, kid: Id, index: int, item: Item | None) -> None:
    """Change one of a kid's items or, with None, take it away."""
    was = draft.campaign.kids[kid].sheet.items[index]
    if item:
        name = clean_name(item.name, _("Name"), required=True)
        item = Item(name, in_range(item.bonus, ITEM_RANGE, name))
    if item != was:
        draft.emit(e.ItemChanged(kid, was, item))


def import_sheets(draft: Draft, sheets: Iterable[Sheet], meet_anchors: bool = True) -> None:
    """Add these kids in one step. A sheet with a known kid's name takes that kid's place."""
    draft.is_typed = False
    for sheet in sheets:
        if known := kid_named(draft.campaign, sheet.name):
            edit_sheet(draft, known.id, sheet, meet_anchors)
        else:
            add_kid(draft, sheet, meet_anchors)


def neighbour(order: list[Id], moved: Id, step: int) -> Id:
    """Return the id that `moved` would swap places with."""
    place = order.index(moved) + step if moved in order else -1
    if not 0 <= place < len(order):
        raise Refused(_("It cannot move any further."))
    return order[place]


def move_kid(draft: Draft, kid: Id, step: int) -> None:
    order = [each.id for each in draft.campaign.party]
    draft.emit(e.KidsSwapped(kid, neighbour(order, kid, step)))


def require_no_open_roll(campaign: Campaign, kid: Id) -> None:
    if any(kid in roll.involved for roll in campaign.rolls.values()):
        name = campaign.kids[kid].name
        raise Refused(_("{name} is in an open roll: settle it first.", name=name))


def set_retired(draft: Draft, kid: Id, retired: bool) -> None:
    require_no_open_roll(draft.campaign, kid)
    if not retired:
        _require_room(draft.campaign)
    draft.emit(e.RetirementSet(kid, retired))


def set_absent(draft: Draft, kid: Id, absent: bool) -> None:
    if absent:
        require_no_open_roll(draft.campaign, kid)
    draft.emit(e.AbsenceSet(kid, absent))


def require_present(kid: Kid) -> Kid:
    if kid.retired:
        raise Refused(_("{name} has left the party.", name=kid.name))
    if kid.absent:
        raise Refused(_("{name} is not here tonight.", name=kid.name))
    return kid


def raise_skill(draft: Draft, kid_id: Id, skill: Skill) -> None:
    require_further_rules(draft)
    kid = draft.campaign.kids[kid_id]
    level = kid.sheet.skills[skill] + 1
    if level not in SKILL_RANGE:
        raise Refused(_("{skill} is already at its highest.", skill=term(skill)))
    if kid.experience < SKILL_COST:
        raise Refused(
            _(
                "Raising a skill takes {cost} experience; {name} has {points}.",
                cost=SKILL_COST,
                name=kid.name,
                points=kid.experience,
            )
        )
    draft.emit(e.SkillRaised(kid.id, skill, level, SKILL_COST))


def next_age(kid: Kid) -> int:
    if kid.sheet.age is None:
        raise Refused(
            _("A birthday needs an age, and the sheet of {name} has none.", name=kid.name)
        )
    return in_range(kid.sheet.age + 1, range(1, limits.AGE + 1), _("Age"))


def can_rise(kid: Kid) -> list[Attribute]:
    return [each for each in Attribute if kid.sheet.attributes[each] + 1 in ATTRIBUTE_RANGE]


def have_birthday(draft: Draft, kid_id: Id, attribute: Attribute | None) -> None:
    """Make the kid a year older. `attribute` is None only if none of them can rise."""
    require_further_rules(draft)
    kid = draft.campaign.kids[kid_id]
    allowed: Sequence[Attribute | None] = can_rise(kid) or (None,)
    if attribute not in allowed:
        raise Refused(_("A birthday raises one attribute that is not yet at its highest."))
    raised = {attribute: kid.sheet.attributes[attribute] + 1} if attribute else {}
    draft.emit(e.BirthdayHad(kid.id, next_age(kid), raised))
