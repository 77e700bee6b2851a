"""What a player can ask the GM for, and what granting it does."""

from collections import Counter
from typing import Annotated, assert_never

from msgspec import Meta, Struct
from msgspec.structs import replace

from tracker.campaign.actions import health, party, sessions, throwing
from tracker.campaign.creation import patches
from tracker.campaign.events.records import Id, Item, Items, Sheet, ThrowPlan
from tracker.campaign.journal.draft import Draft
from tracker.campaign.model import sheets
from tracker.campaign.model.state import Campaign, Conflict
from tracker.campaign.model.wording import NO_WORDS
from tracker.campaign.rolling.stakes import usual_stakes
from tracker.campaign.secrecy.public_fields import public_copy
from tracker.campaign.story.merits import latest_award
from tracker.errors import Refused
from tracker.locale import _
from tracker.rules.further import Merit
from tracker.rules.outcomes import RollKind
from tracker.rules.traits import Skill
from tracker.text.pairing import Pairing
from tracker.text.strings import name_key
from tracker.text.three_way import merge_lists

LONGEST_TEXT = 1000
FIELD_PREFIX = "field-"
Words = Annotated[str, Meta(max_length=LONGEST_TEXT)]


class Wish(Struct, frozen=True, tag=str.lower):
    """One of the page's forms, as a phone sends it."""


class Seat(Wish, frozen=True):
    pass


class NewRoll(Wish, frozen=True):
    skill: Skill
    taken: tuple[str, ...] = ()
    """This has the `ref` of each offer, once for each time that it is taken."""

    @property
    def plan(self) -> ThrowPlan:
        return ThrowPlan(self.skill, dict(Counter(self.taken)))


class MoreDice(Wish, frozen=True):
    roll: Id
    taken: tuple[str, ...] = ()


class Help(Wish, frozen=True):
    roll: Id
    friend: Id


class Anchor(Wish, frozen=True):
    text: Words = ""


class Note(Wish, frozen=True):
    text: Words = ""


class Experience(Wish, frozen=True):
    merits: frozenset[Merit] = frozenset()


class RaiseSkill(Wish, frozen=True):
    skill: Skill


class Writing(Wish, frozen=True):
    """A form sends each of its fields under `FIELD_PREFIX` and the field's name."""

    fields: dict[str, Words] = {}


class NewKid(Writing, frozen=True):
    token: int = 0
    """The phone names its half-made kid by this number until the request is granted."""


class SheetChange(Writing, frozen=True):
    items_then: Items = ()
    """The kid had these items when the request was sent."""

    def fields_for(self, sheet: Sheet) -> dict[str, str]:
        """Return the fields to apply, keeping any change to the items since the request."""
        if "items" not in self.fields:
            return self.fields
        sent = sheets.from_fields({"name": NO_WORDS, "items": self.fields["items"]})
        items = _merged_items(self.items_then, public_copy(sheet).items, sent.items)
        return self.fields | {"items": sheets.to_fields(replace(sent, items=tuple(items)))["items"]}


def _merged_items(then: Items, now: Items, sent: Items) -> list[Item]:
    """Merge the GM's items with the player's. Where both changed an item, the GM's change wins."""

    def versions_in(later: Items) -> dict[int, Item]:
        return Pairing(later, then).by(lambda it: it).by(lambda it: name_key(it.name)).found

    wanted, gms = list(sent), versions_in(now)
    for at, players in versions_in(sent).items():
        if then[at] not in (players, gms.get(at)):
            wanted.remove(players)
    return merge_lists(then, now, wanted)


class Friends(Writing, frozen=True):
    """Its fields are the ids of the other kids."""


class Hideout(Writing, frozen=True):
    pass


Joining = Seat | NewKid
"""A phone needs no seat to ask for these."""
Rolling = NewRoll | MoreDice | Help
Ask = Joining | Rolling | Anchor | Note | Experience | RaiseSkill | SheetChange | Friends | Hideout


def fields_allowed(campaign: Campaign, kid: Id, ask: Writing) -> list[str]:
    if isinstance(ask, Friends):
        return [friend.id for friend in campaign.party if friend.id != kid]
    return ["name", "description"] if isinstance(ask, Hideout) else list(patches.PLAYERS_FIELDS)


def grant(draft: Draft, kid: Id, ask: Ask, conflict: Conflict | None = None) -> Id:
    """Carry a request out, and return its kid.

    A new roll is for `conflict`, if its skill counts.
    """
    if isinstance(ask, NewKid):
        kid = party.add_kid(draft, sheets.from_fields(ask.fields))
    draft.asked_by, own = kid, draft.campaign.kids[kid]
    match ask:
        case Seat() | NewKid():
            if own.retired:
                raise Refused(_("{name} has left the party.", name=own.name))
        case NewRoll():
            throwing.call(draft, usual_stakes(RollKind.SOLO, [kid], conflict), {kid: ask.plan})
        case MoreDice():
            throwing.add_to_plan(draft, ask.roll, kid, ThrowPlan(taken=dict(Counter(ask.taken))))
        case Help():
            throwing.add_to_plan(draft, ask.roll, ask.friend, ThrowPlan(helpers=(kid,)))
        case Anchor():
            health.visit_anchor(draft, kid, ask.text)
        case Note():
            sessions.note(draft, ask.text)
        case Experience():
            _award(draft, kid, len(ask.merits))
        case RaiseSkill():
            party.raise_skill(draft, kid, ask.skill)
        case SheetChange():
            patches.patch_sheet(draft, kid, ask.fields_for(own.sheet))
        case Friends():
            patches.patch_friends(draft, kid, ask.fields)
        case Hideout():
            patches.patch_hideout(draft, ask.fields)
        case _:
            assert_never(ask)
    return kid


def _award(draft: Draft, kid: Id, points: int) -> None:
    name = party.require_present(draft.campaign.kids[kid]).name
    if not draft.campaign.session or latest_award(draft.journal, kid):
        raise Refused(_("{name} has no session to answer for.", name=name))
    if not points:
        raise Refused(_("Tick at least one."))
    sessions.award_experience(draft, {kid: points})
