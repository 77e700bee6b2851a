"""A kid's sheet as a form. The sixteen scores are typed straight through, a digit each."""

from collections.abc import Callable
from itertools import chain
from typing import Any

from textual.app import ComposeResult
from textual.containers import Grid
from textual.content import Content

from tracker.campaign import sheets
from tracker.campaign.public_fields import ALLOWED
from tracker.campaign.records import Sheet
from tracker.errors import Refused
from tracker.locale import _
from tracker.locale.formats import listed
from tracker.locale.terms import term
from tracker.rules.further import KEY_SKILLS, Archetype
from tracker.rules.traits import Attribute, Skill
from tracker.ui.kit.fields import Audience, DigitField, TextField
from tracker.ui.kit.form import AnyField, Form
from tracker.ui.kit.prose_field import ProseField
from tracker.ui.kit.text import HEADING, MUTED, text

_IDENTITY = ("name", "player", "age", "type")
_SCORES = (*Attribute, *Skill)
_GRID = (*Attribute, *chain(*zip(*(attribute.skills for attribute in Attribute), strict=True)))
"""The scores as they stand on screen, row by row."""
_ARROWS = {"left": -1, "right": 1, "up": -len(Attribute), "down": len(Attribute)}


class SheetForm(Form):
    def __init__(
        self,
        sheet: Sheet | None,
        further_rules: bool,
        save: Callable[[Sheet], Any],
        then: Callable[[Any], object] = lambda result: None,
    ) -> None:
        self._before = sheets.to_fields(sheet or Sheet(""))
        self._further_rules, self._is_new = further_rules, sheet is None
        fields = {
            name: (_(label), self._field(name))
            for name, label in sheets.LABELS.items()
            if further_rules or name not in sheets.FURTHER_FIELDS
        }
        title = sheet.name if sheet else _("New kid")
        super().__init__(title, fields, lambda **_values: save(self._sheet()), then)

    def _field(self, name: str) -> AnyField:
        if name in _SCORES:
            return DigitField(self._before[name])
        hints = {"name": _("the only thing required"), "items": _("such as: Torch +1; Bike +2")}
        audience = Audience.PLAYERS if name in ALLOWED[Sheet] else Audience.GM
        if name in (*sheets.LONG_TEXTS, "items"):
            return ProseField(audience, self._before[name], hints.get(name, ""))
        return TextField(self._before[name], hints.get(name, ""), audience=audience)

    def _sheet(self) -> Sheet:
        # Fields that are hidden with the further rules keep what they had.
        return sheets.from_fields(self._before | self.values())

    def body(self) -> ComposeResult:
        yield from map(self.row, _IDENTITY)
        with Grid(id="scores"):
            yield from (
                self.row(it, HEADING if isinstance(it, Attribute) else MUTED) for it in _GRID
            )
        yield from (self.row(name) for name in self.fields if name not in (*_IDENTITY, *_SCORES))

    def typed(self, key: str) -> bool:
        """Digits go through the scores in the sheet's order, and arrows as they point."""
        at = next(
            (at for at, name in enumerate(_GRID) if self.fields[name][1] is self.focused), None
        )
        if at is None or key not in _ARROWS:
            return super().typed(key)
        if 0 <= (to := at + _ARROWS[key]) < len(_GRID):
            self.follow(_GRID[to])
        else:
            self.follow(_SCORES[0 if to < 0 else -1])
            self.do_step(-1 if to < 0 else 1)
        return True

    def idle_status(self) -> Content:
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
