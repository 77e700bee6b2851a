"""What importing some files would do to the party, worked out before anything changes."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from msgspec.structs import replace as replaced

from tracker.campaign.actions.party import kid_named, renames_anchor
from tracker.campaign.events import limits
from tracker.campaign.events.records import USUAL_ATTRIBUTE, Sheet
from tracker.campaign.model import sheets
from tracker.campaign.model.state import Campaign, Kid
from tracker.campaign.model.validation import in_range
from tracker.campaign.secrecy.kept_asides import unlisted_items, with_item_asides, with_old_asides
from tracker.errors import Refused
from tracker.importers.growing_texts import with_extras, with_missing_parts
from tracker.importers.spreadsheet import KidRow, read_sheet
from tracker.locale import _
from tracker.locale.formats import listed
from tracker.locale.terms import term
from tracker.markdown.asides import closed, without_asides
from tracker.markdown.withheld import withheld_parts
from tracker.rules.traits import Attribute
from tracker.text.strings import name_key


@dataclass
class ImportPlan:
    new: list[Sheet] = field(default_factory=list)
    changed: list[Sheet] = field(default_factory=list)
    """These are the sheets of kids already in the party, with the file's filled-in cells on top."""
    remarks: list[str] = field(default_factory=list)
    differences: list[str] = field(default_factory=list)
    """Each sentence says what would change in one of the changed sheets."""

    def sheets(self, update: bool) -> list[Sheet]:
        return self.new + (self.changed if update else [])


def plan_import(campaign: Campaign, paths: Iterable[Path]) -> ImportPlan:
    plan = ImportPlan()
    seen: dict[str, Sheet] = {}
    for path in paths:
        findings = read_sheet(path)
        plan.remarks += findings.remarks
        for row in findings.kids:
            sheet = row.sheet()
            key = name_key(sheet.name)
            if key not in seen:
                seen[key] = sheet
                _add_to_plan(campaign, row, sheet, plan)
                plan.remarks += _withheld_fields(row, sheet.name)
            elif seen[key] == sheet:
                plan.remarks.append(_("{name} appears twice, and counts once.", name=sheet.name))
            else:
                message = _("{name} appears twice, with different sheets.", name=sheet.name)
                raise Refused(f"{path.name}: {message}")
    return plan


def _merged(campaign: Campaign, kid: Kid, row: KidRow) -> Sheet:
    """Return the kid's sheet with the row's cells on top.

    An exported file has the lines about friends among its relationships, so those are skipped.
    """
    sheet, about_friends = kid.sheet, sheets.lines_about_friends(campaign, kid)
    lines = row.fields.get("relationships", "").split("\n")
    imported = "\n".join(line for line in lines if closed(line) not in about_friends)
    notes = with_missing_parts(sheet.notes, row.fields.get("notes", ""))
    relationships = with_missing_parts(sheet.relationships, imported)
    grown = {"notes": with_extras(notes, row.extras), "relationships": relationships}
    try:
        fields = _with_cells(campaign, kid, row.fields) | grown
        merged = with_item_asides(sheet, _with_items_kept(sheet, sheets.from_fields(fields)))
    except Refused as refusal:
        raise Refused(f"{sheet.name}: {refusal}") from None
    if Counter(merged.items) == Counter(sheet.items):
        merged = replaced(merged, items=sheet.items)
    same_type = "type" not in row.fields or (merged.archetype or merged.type) == sheet.type
    return replaced(merged, name=sheet.name, type=(sheet if same_type else merged).type)


def _with_cells(campaign: Campaign, kid: Kid, cells: dict[str, str]) -> dict[str, str]:
    """Return the kid's fields with these cells in their place, keeping the GM's asides."""
    old, anchor = sheets.to_fields(kid.sheet), cells.get("anchor", "")
    as_written = {"items", "notes", "relationships"}
    # An aside on the Anchor is about that person, so it does not pass to another.
    if anchor != without_asides(old["anchor"]) and not renames_anchor(campaign, kid, anchor):
        as_written.add("anchor")
    with_asides = {
        name: with_old_asides(old[name], cells[name], sheets.redactor_for(name))
        for name in cells.keys() - as_written
    }
    return old | cells | with_asides


def _with_items_kept(old: Sheet, new: Sheet) -> Sheet:
    """Keep the items that the file lacks, since the kid may have made or found them in play."""
    kept = unlisted_items(old.items, new.items)
    in_range(len(kept) + len(new.items), range(limits.ITEMS + 1), _(sheets.LABELS["items"]))
    return replaced(new, items=(*kept, *new.items))


def _missing_scores(row: KidRow, name: str) -> Iterator[str]:
    if missing := [attribute for attribute in Attribute if attribute not in row.fields]:
        yield _(
            "{name} has no score for {attributes}; a new kid gets {score}.",
            name=name,
            attributes=listed(map(term, missing)),
            score=USUAL_ATTRIBUTE,
        )


def _withheld_fields(row: KidRow, name: str) -> Iterator[str]:
    """Name the fields that hold an aside, but not its words: the players may see the report."""
    fields = [
        _(sheets.LABELS[field])
        for field, words in row.fields.items()
        if field != "notes" and withheld_parts(words, sheets.redactor_for(field))
    ]
    if fields:
        yield _(
            "{name}: the players will not get part of {fields}, which reads as an aside.",
            name=without_asides(name),
            fields=listed(fields),
        )


def _add_to_plan(campaign: Campaign, row: KidRow, sheet: Sheet, plan: ImportPlan) -> None:
    known = kid_named(campaign, sheet.name)
    if not known:
        plan.new.append(sheet)
        plan.remarks += _missing_scores(row, sheet.name)
        if campaign.further_rules and (warning := sheets.budget_warning(sheet)):
            plan.remarks.append(warning)
        return
    before = sheets.to_fields(known.sheet)
    merged = _merged(campaign, known, row)
    after = sheets.to_fields(merged)
    if different := [_(sheets.LABELS[each]) for each in before if before[each] != after[each]]:
        plan.changed.append(merged)
        plan.differences.append(
            _(
                "{name} is already in the party, and the file differs in {fields}.",
                name=known.name,
                fields=listed(different),
            )
        )
    else:
        plan.remarks.append(_("{name} is already in the party, unchanged.", name=known.name))
