"""Real dice: the GM types what they show."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from textual.content import Content

from tracker.campaign import limits
from tracker.campaign.actions.throwing import RealDice
from tracker.campaign.errors import Refused
from tracker.campaign.events import Thrown
from tracker.locale import _
from tracker.reports import phrases
from tracker.rules.dice import FACES
from tracker.storage.preferences import DiceMode
from tracker.ui.roll import drawing
from tracker.ui.roll.phase import Phase
from tracker.ui.text import KEY, MUTED, faces, text, wrapped
from tracker.ui.widgets.fields import is_digit

if TYPE_CHECKING:
    from tracker.ui.roll.dialog import RollDialog


class Counting(Phase):
    CONTEXT = "count"

    def __init__(
        self, dialog: "RollDialog", blank: Thrown, submit: Callable[[RealDice], object]
    ) -> None:
        super().__init__(dialog)
        self._blank, self._submit = blank, submit
        self._faces: list[int] = []

    def draw(self, width: int) -> list[Content]:
        blank, mode = self._blank, self.dialog.dice_mode
        fresh = blank.dice - blank.left_dice
        order = _("{name} throws {dice}.", name=self.kid.name, dice=phrases.dice(fresh))
        if blank.left_sixes:
            order += " " + _(
                "Already on the table: {sixes}.", sixes=phrases.sixes(blank.left_sixes)
            )
        question = {
            DiceMode.SIXES: text((_("How many sixes are on the table in all?"), KEY)),
            DiceMode.FACES: text(
                (f"{_('Faces')}: ", KEY),
                faces(self._faces),
                (" _" * (fresh - len(self._faces)), MUTED),
            ),
            DiceMode.TRACKER: text((_("Enter has the tracker throw them."), KEY)),
        }[mode]
        lines = drawing.pool(blank.skill, blank.parts, width)
        return [*lines, *wrapped((order, "bold"), width), *wrapped(question, width)]

    def suggests(self, name: str) -> bool:
        return name != "accept" or self.dialog.dice_mode is not DiceMode.SIXES

    def typed(self, key: str) -> bool:
        mode = self.dialog.dice_mode
        if is_digit(key) and mode is DiceMode.SIXES:
            self._finish(int(key))
        elif is_digit(key) and mode is DiceMode.FACES:
            if len(self._faces) == self._blank.dice - self._blank.left_dice:
                raise Refused(_("That is every die. Enter accepts them."))
            self._faces.append(limits.in_range(int(key), FACES, _("Face")))
        else:
            return key == "space"
        return True

    def _finish(self, real: RealDice) -> None:
        self._submit(real)
        self.dialog.counting = None

    def do_accept(self) -> None:
        if self.dialog.dice_mode is DiceMode.SIXES:
            raise Refused(_("Type the number of sixes: 0 if there are none."))
        self._finish(tuple(self._faces) if self.dialog.dice_mode is DiceMode.FACES else None)

    def do_erase(self) -> None:
        del self._faces[-1:]

    def do_back(self) -> None:
        self.dialog.counting = None
