"""The phase of a roll in which the GM types what the real dice show."""

from textual.content import Content

from tracker.campaign.actions.throwing import RealDice
from tracker.errors import Refused
from tracker.locale import _
from tracker.reports.wording import phrases
from tracker.rules.dice import FACES
from tracker.storage.preferences import DiceMode
from tracker.ui.game.marks import faces
from tracker.ui.kit.fields import is_digit
from tracker.ui.kit.text import KEY, MUTED, clickable, flowed, text, wrapped
from tracker.ui.roll import drawing
from tracker.ui.roll.keys import COUNT
from tracker.ui.roll.phase import Phase
from tracker.ui.roll.view import PendingCount, RollView


class CountPhase(Phase):
    CONTEXT = COUNT

    def __init__(self, dialog: RollView, count: PendingCount) -> None:
        super().__init__(dialog)
        self._count = count

    def draw(self, width: int) -> list[Content]:
        blank, mode = self._count.blank, self.dialog.dice_mode
        fresh = self._count.fresh
        order = _("{name} throws {dice}.", name=self.kid.name, dice=phrases.dice(fresh))
        if blank.left_sixes:
            order += " " + _(
                "Already on the table: {sixes}.", sixes=phrases.sixes(blank.left_sixes)
            )
        question = {
            DiceMode.SIXES: text((_("How many sixes are on the table in all?"), KEY)),
            DiceMode.FACES: text(
                (f"{_('Faces')}: ", KEY),
                faces(self._count.faces),
                (" _" * (fresh - len(self._count.faces)), MUTED),
            ),
            DiceMode.TRACKER: text((_("Enter has the tracker throw them."), KEY)),
        }[mode]
        lines = drawing.pool(self.dialog, blank.skill, blank.parts, width)
        return [
            *lines,
            *wrapped((order, "bold"), width),
            *wrapped(question, width),
            *self._buttons(width),
        ]

    def _buttons(self, width: int) -> list[Content]:
        digits = {
            DiceMode.SIXES: range(
                self._count.blank.left_sixes,
                min(9, self._count.blank.left_sixes + self._count.fresh) + 1,
            ),
            DiceMode.FACES: FACES,
            DiceMode.TRACKER: range(0),
        }[self.dialog.dice_mode]
        return flowed(
            (clickable((f" {n} ", f"{KEY} on $panel"), str(n)) for n in digits), width, " "
        )

    def suggests(self, name: str) -> bool:
        return name != "accept" or self.dialog.dice_mode is not DiceMode.SIXES

    def take_as_text(self, key: str) -> bool:
        mode = self.dialog.dice_mode
        if is_digit(key) and mode is DiceMode.SIXES:
            self._finish(int(key))
        elif is_digit(key) and mode is DiceMode.FACES:
            self._count.add(int(key))
        else:
            return key == "space"
        return True

    def _finish(self, real: RealDice) -> None:
        self._count.submit(real)
        self.dialog.count = None

    def do_accept(self) -> None:
        if self.dialog.dice_mode is DiceMode.SIXES:
            raise Refused(_("Type the number of sixes: 0 if there are none."))
        self._finish(tuple(self._count.faces) if self.dialog.dice_mode is DiceMode.FACES else None)

    def do_erase(self) -> None:
        del self._count.faces[-1:]

    def do_back(self) -> None:
        self.dialog.count = None
