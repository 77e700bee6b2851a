"""A sheet as text fields, the way a form or a spreadsheet holds it, and back."""

import csv
import re
from collections.abc import Iterable, Mapping

from tracker.campaign.events import limits
from tracker.campaign.events.records import USUAL_ATTRIBUTE, Item, Sheet
from tracker.campaign.model.state import Campaign, Kid
from tracker.campaign.model.validation import clean_name, clean_text, in_range, whole_number
from tracker.errors import BadField, Refused
from tracker.locale import N_, _, ngettext
from tracker.locale.formats import listed
from tracker.locale.terms import NAMES, named_exactly, term
from tracker.markdown.asides import aside_spans, closed, ends_in_an_open_aside, without_asides
from tracker.markdown.public import public_text
from tracker.markdown.withheld import Redactor
from tracker.rules import further
from tracker.rules.further import Archetype
from tracker.rules.traits import ATTRIBUTE_RANGE, ITEM_RANGE, SKILL_RANGE, Attribute, Skill

LABELS: dict[str, str] = {
    "name": N_("Name"),
    "player": N_("Player"),
    "age": N_("Age"),
    "type": N_("Type"),
    **{str(trait): label for kind in (Attribute, Skill) for trait, label in NAMES[kind].items()},
    "items": N_("Items"),
    "anchor": N_("Anchor"),
    "drive": N_("Drive"),
    "problem": N_("Problem"),
    "relationships": N_("Relationships"),
    "notes": N_("Notes"),
    "iconic_item": N_("Iconic item"),
    "pride": N_("Pride"),
    "short_name": N_("Short name"),
}
FURTHER_FIELDS = ("iconic_item", "pride")

_SHORT_TEXTS = ("name", "player", "anchor", "iconic_item", "short_name")
LONG_TEXTS = ("drive", "problem", "relationships", "notes", "pride")
# This splits a name from a bonus at its end: `Torch +1`, `Torch (+1)` or `Torch -1`.
_BONUS = re.compile(r"(.*?)\s*(?:\(\s*([+-]\s*\d+)\s*\)|(\+\s*\d+|(?<=\s)-\d+))")
# This finds a bonus anywhere, as in `Saw (+2 Tinker)`. It skips `2+2`, `+2kg` and `+1.5`.
_INNER_BONUS = re.compile(r"(?:(?<![\d+])\+\s*|(?<=\()-)\d+(?!\w|[.,]\d)")
_COMMA_AFTER_BONUS = re.compile(
    r"(\+\s*\d+(?:[^,;]|,(?=[^(;]{0,60}\))){0,120}),(?![^(;]{0,60}\))"  # A comma in brackets stays.
)
_QUOTED_NAME = re.compile(r'(?:^|(?<=;)) *"(?:[^"]|"")*"')
_FIRST_STAND_IN = 0xF0000  # Unicode reserves the characters from here on for private use.


def to_fields(sheet: Sheet) -> dict[str, str]:
    fields = {field: getattr(sheet, field) for field in (*_SHORT_TEXTS, *LONG_TEXTS)}
    fields |= {str(trait): str(score) for trait, score in sheet.attributes.items()}
    fields |= {str(trait): str(level) for trait, level in sheet.skills.items()}
    fields["age"] = "" if sheet.age is None else str(sheet.age)
    fields["type"] = sheet.type_name
    fields["items"] = "; ".join(f"{_quoted(item.name)} +{item.bonus}" for item in sheet.items)
    return {field: fields[field] for field in LABELS}


def from_fields(fields: Mapping[str, str]) -> Sheet:
    """Build a sheet, with defaults for missing fields. Raise `BadField` for the first wrong one."""
    values = {}
    for field in LABELS:
        try:
            values[field] = parse_field(field, fields.get(field, "").strip())
        except Refused as refusal:
            raise BadField(field, str(refusal)) from None
    attributes = {attribute: values.pop(attribute) for attribute in Attribute}
    skills = {skill: values.pop(skill) for skill in Skill}
    return Sheet(attributes=attributes, skills=skills, **values)  # type: ignore[arg-type]


def parse_field(field: str, text: str) -> object:
    label = _(LABELS[field])

    def number(allowed: range, default: int | None) -> int | None:
        return in_range(whole_number(text, label), allowed, label) if text else default

    if field in tuple(Attribute):
        return number(ATTRIBUTE_RANGE, USUAL_ATTRIBUTE)
    if field in tuple(Skill):
        return number(SKILL_RANGE, 0)
    if field == "age":
        return number(range(1, limits.AGE + 1), None)
    if field == "items":
        return _items(text, label)
    if field == "type":
        return str(named_exactly(Archetype, text) or clean_name(text, label))
    if field in LONG_TEXTS:
        return clean_text(text, label)
    return clean_name(text, label, required=field == "name")


def redactor_for(field: str) -> Redactor:
    """Return what makes a field fit for a player. A problem is read as the GM's notes are."""
    return public_text if field == "problem" else without_asides


def _quoted(name: str) -> str:
    """Quote a name that would otherwise read as several items, or swallow the next item."""
    several = ";" in name or name.startswith('"') or re.search(r"\+\s*\d|\(-\d", name)
    return (
        '"{}"'.format(name.replace('"', '""')) if several or ends_in_an_open_aside(name) else name
    )


def _items(text: str, label: str) -> tuple[Item, ...]:
    """Parse a list such as `Torch +1; Bike +2`.

    A new line, or a comma after a bonus, separates items too.
    """
    text, asides = _with_stand_ins(
        clean_text(text, label, most=2 * limits.ITEMS * limits.NAME_LENGTH)
    )
    text = re.sub(r"\s+", " ", text.replace("\n", ";"))
    if '"' not in text:
        text = _COMMA_AFTER_BONUS.sub(r"\1;", text)
    for piece in _QUOTED_NAME.sub("…", text).split(";"):
        _require_one_bonus(piece.strip(), asides)
    pieces: list[str] = []
    for piece in filter(None, map(str.strip, _split(text))):
        is_only_asides = all(ord(each) in asides or each == " " for each in piece)
        if pieces and is_only_asides:
            pieces[-1] += f" {piece}"
        else:
            pieces.append(piece)
    in_range(len(pieces), range(limits.ITEMS + 1), label)
    return tuple(_item(piece, asides, label) for piece in pieces)


def _with_stand_ins(text: str) -> tuple[str, dict[int, str]]:
    """Replace each aside with one character, so that none of it reads as a separator or bonus."""
    unquoted = _QUOTED_NAME.sub(lambda name: "x" * len(name[0]), text)
    asides = {}
    for code, (start, end) in enumerate(reversed(list(aside_spans(unquoted))), _FIRST_STAND_IN):
        asides[code], text = text[start:end], text[:start] + chr(code) + text[end:]
    return text, asides


def _item(written: str, asides: dict[int, str], label: str) -> Item:
    """Parse one item. Its bonus may be anywhere: `Saw (+2 Tinker)` is `Saw (Tinker)`, +2."""
    name, bonus = written, "1"
    if last := _BONUS.fullmatch(written):
        name, bonus = last[1], last[2] or last[3]
    elif bonuses := _INNER_BONUS.findall(written):
        _require_one_bonus(written, asides)
        before, after = (part.strip() for part in _INNER_BONUS.split(written))
        # Taking the bonus out may leave stray punctuation inside brackets, or empty brackets.
        name = re.sub(r"(?<=[(\[])[ ,:]+|[ ,:]+(?=[)\]])", "", f"{before} {after}")
        name, bonus = re.sub(r" ?(\(\)|\[\])", "", name), bonuses[0]
    name = clean_name(name.translate(asides), label, required=True)
    number = whole_number("".join(bonus.split()), name)
    return Item(name, in_range(number, ITEM_RANGE, name))


def _require_one_bonus(written: str, asides: dict[int, str]) -> None:
    if len(_INNER_BONUS.findall(written)) > 1:
        item = written.translate(asides)[:40]
        raise Refused(
            _(
                "“{item}” has more than one bonus. Keep only one, or put its name in quotes.",
                item=item,
            )
        )


def _split(text: str) -> Iterable[str]:
    return next(csv.reader([text], delimiter=";", skipinitialspace=True), [])


def budget_warning(sheet: Sheet) -> str:
    how = "; ".join(off_budget(sheet))
    return _("{name} is off budget: {how}.", name=sheet.name, how=how) if how else ""


def off_budget(sheet: Sheet) -> list[str]:
    """List how a new kid departs from the further rules' budget. Real sheets often do."""
    off = further.off_budget(sheet.age, sheet.archetype, sheet.attributes, sheet.skills)
    warnings = []
    if off.age is not None:
        low, high = further.AGES[0], further.AGES[-1]
        warnings.append(_("age {age} is not {low}–{high}", age=off.age, low=low, high=high))
    if (points := off.attribute_points) is not None:
        warnings.append(_("{points} attribute points for age {age}", points=points, age=sheet.age))
    if (points := off.skill_points) is not None:
        warnings.append(
            ngettext(
                "{n} skill point, not {budget}",
                "{n} skill points, not {budget}",
                points,
                budget=further.SKILL_POINTS,
            )
        )
    if off.skills_too_high:
        skills = listed(map(term, off.skills_too_high))
        warnings.append(_("too much in {skills}", skills=skills))
    return warnings


def lines_about_friends(campaign: Campaign, kid: Kid) -> list[str]:
    """Return the kid's line about each friend, led by the friend's name, in table order."""
    friends = (it for it in campaign.kids.values() if kid.friends.get(it.id))
    return [closed(f"{friend.name}: {kid.friends[friend.id]}") for friend in friends]


def fields_of(campaign: Campaign, kid: Kid) -> dict[str, str]:
    """Return a kid's fields for display, with the lines about friends among the relationships."""
    relationships = filter(None, (*lines_about_friends(campaign, kid), kid.sheet.relationships))
    return to_fields(kid.sheet) | {"relationships": "\n".join(relationships)}
