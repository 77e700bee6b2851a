"""Choosing kids in a form, by their numbers."""

from collections.abc import Collection, Sequence

from textual.content import Content

from tracker.campaign.records import Id
from tracker.campaign.state import Kid
from tracker.locale import N_
from tracker.strings import shortened
from tracker.ui.kit.fields import Field, is_digit, tick_box
from tracker.ui.kit.text import MUTED, cell, flowed

_NAME = 14


class KidsField(Field):
    """Some of the party: each kid's number puts them in or out."""

    DEFAULT_CSS = "KidsField { height: auto; }"
    HINT = N_("Type each kid’s number.")

    def __init__(self, party: Sequence[Kid], chosen: Sequence[Id], none: str = "") -> None:
        super().__init__()
        self._party, self._none = party, none
        self.restore(chosen)

    def restore(self, saved: Collection[Id]) -> None:
        self.value = [kid.id for kid in self._party if kid.id in saved]

    def press(self, key: str) -> bool:
        if not (is_digit(key) and 0 < int(key) <= len(self._party)):
            return False
        self.restore(set(self.value) ^ {self._party[int(key) - 1].id})
        return True

    def lines(self, width: int) -> list[Content]:
        kids = (
            tick_box(str(number), kid.id in self.value, self.active, shortened(kid.name, _NAME))
            for number, kid in enumerate(self._party, 1)
        )
        # The line is there either way, so that a click does not move the form.
        meaning = [cell(("" if self.value else self._none, MUTED), width)] if self._none else []
        return [*flowed(kids, width), *meaning]
