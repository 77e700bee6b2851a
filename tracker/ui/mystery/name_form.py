"""A form for one name, with others on offer."""

from collections.abc import Callable, Sequence

from tracker.locale import _
from tracker.ui.kit.fields import TextField
from tracker.ui.kit.form import Form
from tracker.ui.kit.text import MUTED

_STEPS = {"down": 1, "up": -1}

_MOST_OFFERS = 10


class NameForm(Form):
    """A form whose name starts selected, so typing replaces it. The arrows offer other names."""

    def __init__(
        self,
        title: str,
        field: TextField,
        others: Sequence[str],
        save: Callable[[str], object],
        then: Callable[[], None] = lambda: None,
    ) -> None:
        self._names = list(dict.fromkeys((field.value, *others)))[: _MOST_OFFERS + 1]
        self._field, self._at = field, 0
        offers = [f"• {it}" for it in self._names[1:]]
        intro = [(line, MUTED) for line in (_("↓ offers:"), *offers) if offers]
        fields = {"name": (_("Name"), self._field)}
        super().__init__(title, fields, lambda name: save(name), lambda _saved: then(), intro)

    def begin(self) -> None:
        super().begin()
        self._field.select_all()

    def take_as_text(self, key: str) -> bool:
        # What the GM has typed is not given up for a suggestion.
        if key not in _STEPS or self._field.value not in self._names:
            return super().take_as_text(key)
        self._at = (self._at + _STEPS[key]) % len(self._names)
        self._field.rewrite(self._names[self._at])
        self._field.select_all()
        return True
