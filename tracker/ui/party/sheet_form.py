"""A kid's sheet as a form. The sixteen scores are typed straight through, a digit each."""

from collections.abc import Callable
from itertools import chain
from typing import Any

from textual.app import ComposeResult
from textual.containers import Grid, Horizontal
from textual.content import Content

from tracker.campaign.events.records import Sheet
from tracker.campaign.model import sheets
from tracker.campaign.secrecy.public_fields import ALLOWED
from tracker.errors import Refused
from tracker.locale import N_, _
from tracker.locale.formats import listed
from tracker.locale.terms import term
from tracker.markdown.withheld import withheld_parts
from tracker.rules.further import KEY_SKILLS, Archetype
from tracker.rules.traits import Attribute, Skill
from tracker.ui.kit.audience import Audience
from tracker.ui.kit.fields import DigitField, TextField
from tracker.ui.kit.fields_dialog import AnyField
from tracker.ui.kit.form import Form
from tracker.ui.kit.prose_field import ProseField
from tracker.ui.kit.text import HEADING, MUTED, text

_IDENTITY = ("name", "player", "age", "type")
_HINTS = {
    "name": N_("the only thing required"),
    "items": N_("such as: Torch +1; Bike +2"),
    "short_name": N_("what the table calls them, if not the first name"),
}
_SCORES = (*Attribute, *Skill)
_GRID = (*Attribute, *chain(*zip(*(attribute.skills for attribute in Attribute), strict=True)))
"""This lists the scores row by row. On screen each attribute heads a column of its skills."""
_ARROWS = {"left": -1, "right": 1, "up": -len(Attribute), "down": len(Attribute)}


def sheet_field(name: str, value: str) -> AnyField:
    if name in _SCORES:
        return DigitField(value)
    if name == "problem":
        return ProseField(Audience.OWN_PLAYER, value, redact=sheets.redactor_for(name))
    hint = _(_HINTS[name]) if name in _HINTS else ""
    audience = Audience.PLAYERS if name in ALLOWED[Sheet] else Audience.GM
    if name in (*sheets.LONG_TEXTS, "items"):
        return ProseField(audience, value, hint)
    return TextField(value, hint, audience=audience)


class SheetForm(Form):
    def __init__(
        self,
        sheet: Sheet | None,
        further_rules: bool,
        save: Callable[[Sheet], Any],
        then: Callable[[Any], object] = lambda result: None,
        is_new: bool = False,
    ) -> None:
        self._before = sheets.to_fields(sheet or Sheet(""))
        self._further_rules, self._is_new = further_rules, is_new or sheet is None
        fields = {
            name: (_(sheets.LABELS[name]), sheet_field(name, self._before[name]))
            for name in sheets.LABELS
            if further_rules or name not in sheets.FURTHER_FIELDS
        }
        title = sheet.name if sheet else _("New kid")
        super().__init__(title, fields, lambda **_values: save(self._sheet()), then)

    def _sheet(self) -> Sheet:
        # Fields that are hidden with the further rules keep what they had.
        return sheets.from_fields(self._before | self.values())

    def body(self) -> ComposeResult:
        yield self.row("name")
        yield Horizontal(*map(self.row, _IDENTITY[1:]), id="who")
        with Grid(id="scores"):
            yield from (
                self.row(it, HEADING if isinstance(it, Attribute) else MUTED) for it in _GRID
            )
        yield from (self.row(name) for name in self.fields if name not in (*_IDENTITY, *_SCORES))

    def take_as_text(self, key: str) -> bool:
        """Move through the grid of scores by the arrows. Digits advance in the sheet's order."""
        at = next(
            (at for at, name in enumerate(_GRID) if self.fields[name][1] is self.focused), None
        )
        if at is None or key not in _ARROWS:
            return super().take_as_text(key)
        if 0 <= (to := at + _ARROWS[key]) < len(_GRID):
            self.follow(_GRID[to])
        else:
            # Leave the grid, for the field before its first score or the one after its last.
            self.follow(_SCORES[0 if to < 0 else -1])
            self.do_step(-1 if to < 0 else 1)
        return True

    def idle_status(self) -> Content:
        if (field := self.text_field) and withheld_parts(field.value, field.redact):
            return super().idle_status()
        if self._further_rules and self.focused is self.fields["type"][1]:
            return text((", ".join(map(term, Archetype)), MUTED))
        try:
            sheet = self._sheet() if self._further_rules else None
        except Refused:
            sheet = None
        if isinstance(self.focused, DigitField):
            hints = [_("Each digit moves on to the next box: attributes first, then skills.")]
            if sheet and sheet.archetype:
                skills = listed(map(term, KEY_SKILLS[sheet.archetype]))
                hints.append(_("Key skills: {skills}", skills=skills))
            return text(("\n".join(hints), MUTED))
        warning = sheets.budget_warning(sheet) if sheet and self._is_new else ""
        return text((warning, "$warning")) if warning else super().idle_status()
