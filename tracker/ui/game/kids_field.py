"""Choosing kids, the same way everywhere: the ticked are in, and a number changes a tick."""

from collections.abc import Collection, Sequence

from textual.content import Content

from tracker.campaign.records import Id
from tracker.campaign.state import Kid
from tracker.locale import N_
from tracker.ui.kit.fields import Field, is_digit, tick_box
from tracker.ui.kit.text import in_a_grid

ALL_OR_NONE = "0"


def kid_ticks(party: Sequence[Kid], ticked: Collection[Id], active: bool = True) -> list[Content]:
    return [tick_box(str(n), kid.id in ticked, active, kid.name) for n, kid in enumerate(party, 1)]


class KidsField(Field):
    DEFAULT_CSS = "KidsField { height: auto; }"
    HINT = N_("A number puts that kid in or out, and 0 all of them.")

    def __init__(self, party: Sequence[Kid], ticked: Collection[Id]) -> None:
        super().__init__()
        self._party = party
        self.restore(ticked)

    def restore(self, saved: Collection[Id]) -> None:
        self.value = [kid.id for kid in self._party if kid.id in saved]

    def press(self, key: str) -> bool:
        if key == ALL_OR_NONE:
            self.restore([] if self.value else [kid.id for kid in self._party if not kid.absent])
        elif is_digit(key) and int(key) <= len(self._party):
            self.restore(set(self.value) ^ {self._party[int(key) - 1].id})
        else:
            return False
        return True

    def lines(self, width: int) -> list[Content]:
        return in_a_grid(kid_ticks(self._party, self.value, self.active), width)
