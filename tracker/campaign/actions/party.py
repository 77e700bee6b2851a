"""Who is in the party, and their sheets."""

from collections.abc import Iterable

from msgspec.structs import asdict, replace

from tracker.campaign import events as e
from tracker.campaign import limits
from tracker.campaign.actions.sessions import require_further_rules
from tracker.campaign.draft import Draft
from tracker.campaign.errors import Refused
from tracker.campaign.records import Id, Item, Sheet
from tracker.campaign.sheets import BadField
from tracker.campaign.state import Campaign, Kid
from tracker.locale import _
from tracker.locale.formats import plain
from tracker.locale.terms import term
from tracker.rules.further import SKILL_COST
from tracker.rules.traits import ITEM_RANGE, SKILL_RANGE, Skill


def name_key(name: str) -> str:
    """Two names with the same key are the same kid's."""
    return " ".join(plain(name).split())


def namesake(campaign: Campaign, name: str) -> Kid | None:
    wanted = name_key(name)
    return next((kid for kid in campaign.kids.values() if name_key(kid.name) == wanted), None)


def _require_free_name(campaign: Campaign, sheet: Sheet, owner: Id | None = None) -> None:
    other = namesake(campaign, sheet.name)
    if other and other.id != owner:
        raise BadField("name", _("There is already a kid called {name}.", name=other.name))


def _require_room(campaign: Campaign) -> None:
    if len(campaign.party) >= limits.KIDS:
        raise Refused(_("A party holds at most {most} kids.", most=limits.KIDS))


def add_kid(draft: Draft, sheet: Sheet) -> Id:
    _require_free_name(draft.campaign, sheet)
    _require_room(draft.campaign)
    kid = draft.new_id()
    draft.emit(e.KidAdded(kid, sheet))
    return kid


def edit_sheet(draft: Draft, kid: Id, sheet: Sheet) -> None:
    _require_free_name(draft.campaign, sheet, owner=kid)
    before = asdict(draft.campaign.kids[kid].sheet)
    if changed := tuple(field for field, value in asdict(sheet).items() if value != before[field]):
        draft.emit(e.SheetEdited(kid, sheet, changed))


def edit_item(draft: Draft, kid: Id, index: int, item: Item | None) -> None:
    """Change one of a kid's items or, with None, take it away."""
    sheet = draft.campaign.kids[kid].sheet
    items = list(sheet.items)
    if item:
        name = limits.clean_name(item.name, _("Name"), required=True)
        items[index] = Item(name, limits.in_range(item.bonus, ITEM_RANGE, name))
    else:
        del items[index]
    edit_sheet(draft, kid, replace(sheet, items=tuple(items)))


def import_sheets(draft: Draft, sheets: Iterable[Sheet]) -> None:
    """Add these kids in one step. A sheet with a known kid's name takes that kid's place."""
    for sheet in sheets:
        if known := namesake(draft.campaign, sheet.name):
            edit_sheet(draft, known.id, sheet)
        else:
            add_kid(draft, sheet)


def neighbour(order: list[Id], moved: Id, step: int) -> Id:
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
