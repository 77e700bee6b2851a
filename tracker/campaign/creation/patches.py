"""Applying a player's changes to a sheet or the Hideout, while keeping the GM's secret asides."""

from collections.abc import Mapping

from msgspec.structs import replace

from tracker.campaign.actions import health, party
from tracker.campaign.events.records import Id
from tracker.campaign.journal.draft import Draft
from tracker.campaign.model import sheets
from tracker.campaign.secrecy.kept_asides import with_item_asides, with_old_asides

PLAYERS_FIELDS = tuple(field for field in sheets.LABELS if field != "notes")


def patch_sheet(draft: Draft, kid: Id, patch: Mapping[str, str]) -> None:
    """Apply a player's changes to their sheet.

    A new Anchor is another person, so the old one keeps their name and their asides.
    """
    old = draft.campaign.kids[kid].sheet
    fields = sheets.to_fields(old)
    for field, words in patch.items():
        redact = sheets.redactor_for(field)
        # `with_item_asides` puts the items' asides back below.
        as_written = field in ("items", "anchor")
        fields[field] = words if as_written else with_old_asides(fields[field], words, redact)
    new = sheets.from_fields(fields)
    # Reading the fields back may respell them, so these two are taken only if they were patched.
    new = replace(new, **{it: getattr(old, it) for it in ("items", "type") if it not in patch})
    party.edit_sheet(draft, kid, with_item_asides(old, new), may_rename_anchor=False)


def patch_friends(draft: Draft, kid: Id, patch: Mapping[Id, str]) -> None:
    old = draft.campaign.kids[kid].friends
    lines = {friend: with_old_asides(old.get(friend, ""), it) for friend, it in patch.items()}
    party.describe_friends(draft, kid, lines)


def patch_hideout(draft: Draft, patch: Mapping[str, str]) -> None:
    old = {"name": draft.campaign.hideout, "description": draft.campaign.hideout_description}
    new = {field: with_old_asides(old[field], words) for field, words in patch.items()}
    health.describe_hideout(draft, **old | new)
