"""A success's effects and questions. The menu stays open while there is something to choose."""

from functools import partial

from tracker.campaign.actions import spending
from tracker.campaign.actions.choices import Choice, Move, choices_in
from tracker.campaign.model.roll import Attempt, EffectTarget, Roll
from tracker.errors import Refused
from tracker.locale import _
from tracker.locale.terms import term
from tracker.reports.wording.choices import effect_terms
from tracker.reports.wording.phrases import with_aside
from tracker.rules import effects
from tracker.rules.effects import Effect, Question
from tracker.ui.kit.menu import Menu, Option
from tracker.ui.kit.text import MUTED, text
from tracker.ui.roll import drawing
from tracker.ui.roll.choices import ask_who_is_won_over, choose_target
from tracker.ui.roll.view import RollView


class EffectsMenu(Menu):
    def __init__(self, dialog: RollView, roll: Roll) -> None:
        super().__init__("", ())
        self._dialog, self._roll_id = dialog, roll.id
        self._skill = spending.successful_skill(roll, self._attempt)
        self._use = self._attempt.use
        """Keep the use from when the menu opened, so no number moves if the player switches it."""
        if not self._has_choices():
            raise Refused(_("There is nothing left to buy or to ask."))

    @property
    def _roll(self) -> Roll:
        return self._dialog.campaign.rolls[self._roll_id]

    @property
    def _attempt(self) -> Attempt:
        return self._roll.attempts[self._dialog.kid]

    @property
    def _choices(self) -> list[Choice]:
        return choices_in(self._dialog.campaign, self._roll, self._dialog.kid)

    def _has_choices(self) -> bool:
        return any(each.move in (Move.ASK, Move.BUY) for each in self._choices)

    def heading(self) -> str:
        name = self._dialog.campaign.kids[self._dialog.kid].name
        return " · ".join([*drawing.to_spend(self._roll, self._attempt), term(self._skill), name])

    def update(self) -> None:
        menu = effects.menu_of(self._skill, self._use)
        options = (
            self._question(it) if isinstance(it, Question) else self._effect(it) for it in menu
        )
        self.offer([*options, Option(_("That is all"), self.close, "0")])

    def _question(self, question: Question) -> Option:
        asked = question in self._attempt.questions
        label = text((term(question), MUTED if asked else ""), ("  ✓" if asked else "", "$success"))
        return Option(label, partial(self._ask, question))

    def _effect(self, effect: Effect) -> Option:
        attempt = self._attempt
        name = with_aside(term(effect), effect_terms(attempt, effect))
        affordable = any(each.option is effect for each in self._choices)
        times = attempt.bought.count(effect)
        label = text(
            (name, "" if affordable else MUTED), (f"  ✓×{times}" if times else "", "$success")
        )
        return Option(label, partial(self._aim, effect))

    def take_as_text(self, key: str) -> bool:
        """A letter is one of the roll's own commands, and leaves the menu to carry it out."""
        if len(key) == 1 and key.isalpha():
            self.close()
            self._dialog.press(key)
            return True
        return super().take_as_text(key)

    def take(self, option: Option, deliberately: bool = False) -> None:
        # Move to “That is all”, so that an Enter close behind leaves and buys nothing twice.
        self.do_end(1)
        option.run()

    def _ask(self, question: Question) -> None:
        self._dialog.carry_out(spending.ask, self._roll_id, self._dialog.kid, question)
        self._close_if_spent()

    def _aim(self, effect: Effect) -> None:
        campaign = self._dialog.campaign
        spending.require_affordable(campaign, self._roll, self._attempt, effect)
        if effect is Effect.RELATIONSHIP and not self._attempt.subject:
            win_over = self._dialog.deferred(spending.win_over, self._roll_id, self._dialog.kid)
            ask_who_is_won_over(self._dialog, win_over, self._close_if_spent)
        elif (targets := spending.targets(campaign, self._dialog.kid, effect)) == [None]:
            self._buy(effect, None)
        else:
            buy = partial(self._buy, effect)
            choose_target(self._dialog, term(effect), targets, buy, _("Keep it for later"))

    def _buy(self, effect: Effect, target: EffectTarget | None) -> None:
        self._dialog.carry_out(spending.buy, self._roll_id, self._dialog.kid, effect, target)
        self._close_if_spent()

    def _close_if_spent(self) -> None:
        if not self._has_choices():
            self.close()
