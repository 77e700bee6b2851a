"""The keys of the roll dialog after the throw."""

from tracker.campaign.actions import health, history, improving, settling, spending
from tracker.campaign.actions.throwing import RealDice
from tracker.campaign.corrections import roll_edits
from tracker.campaign.events import Boon
from tracker.campaign.model.roll import EffectTarget
from tracker.errors import Refused
from tracker.locale import _
from tracker.rules import effects
from tracker.rules.conditions import MILD, Condition
from tracker.rules.effects import Effect
from tracker.storage.preferences import DiceMode
from tracker.ui.game.chat_copy import copy_roll
from tracker.ui.game.rulings import choose_state
from tracker.ui.kit.fields import is_digit
from tracker.ui.review.notes import write_note
from tracker.ui.roll import choices
from tracker.ui.roll.effects_menu import EffectsMenu
from tracker.ui.roll.result_prompt import ResultPrompt
from tracker.ui.roll.view import RollView


class ResultPhase(ResultPrompt):
    def __init__(self, dialog: RollView) -> None:
        super().__init__(dialog)
        self._no_menu: Refused | None = None
        """This says why no menu opened. A digit meant for that menu must not recount the dice."""

    def take_as_text(self, key: str) -> bool:
        """Take a digit as a recount of real dice, or else as the number of a kid to turn to."""
        dialog, refusal, self._no_menu = self.dialog, self._no_menu, None
        if not is_digit(key):
            return False
        if dialog.dice_mode is not DiceMode.TRACKER:
            if refusal:
                raise refusal
            dialog.take_early_digit(
                key, improving.last_throw(self.campaign, self.attempt), self._recount
            )
        elif len(dialog.kids) > 1:
            dialog.go_to(int(key))
        else:
            raise Refused(_("Settle this roll with Enter first, or park it with Esc."))
        return True

    def _recount(self, real: RealDice) -> None:
        before, last = self.attempt.sixes, self.attempt.throws[-1]
        journal = self.dialog.journal
        steps_by_players = (it for it in journal.steps_of(self.roll.id) if it.by)
        if any(last in journal.events(it) for it in steps_by_players):
            raise Refused(_("{name} has already thrown.", name=self.kid.name))
        self.dialog.carry_out(roll_edits.recount, self.roll.id, self.kid.id, real)
        if (after := self.attempt.sixes) != before:
            # The recount is shown as a warning, since the digit may have been meant for a kid.
            self.dialog.tracker.refuse(
                _(
                    "{name}’s sixes are now {after}, not {before}. Press {undo} to undo.",
                    name=self.kid.name,
                    before=before,
                    after=after,
                    undo=self.key_for("undo"),
                )
            )

    def do_settle(self) -> None:
        if waiting := self.roll.waiting:
            self.dialog.turn_to(waiting[0])
        else:
            choices.settle(self.dialog, self.roll, {}, {})

    def do_waive(self) -> None:
        settling.require_thrown(self.campaign, self.roll)
        if not settling.chosen_states(self.campaign, self.roll):
            raise Refused(_("Settle this roll with Enter first, or park it with Esc."))
        choices.settle(self.dialog, self.roll, {}, {}, keep_players_choices=False)

    def do_pay(self, index: int) -> None:
        if self.roll.waiting or self.kid.id not in settling.threatened(self.campaign, self.roll):
            raise Refused(_("Settle this roll with Enter first, or park it with Esc."))
        kid, price = self.kid.id, health.condition_taken(self.kid, MILD[index])
        # In a game by post the other kids' answers may be days away, so only record this choice.
        if self.campaign.by_post and len(self.roll.involved) > 1:
            self.dialog.carry_out(
                settling.choose_state, self.roll.id, kid, EffectTarget(kid, price)
            )
        else:
            choices.settle(self.dialog, self.roll, {kid: price}, {})

    def do_push(self) -> None:
        dialog, blank = self.dialog, improving.next_push(self.campaign, self.attempt)

        def push(price: Condition) -> None:
            dialog.throw_or_ask(
                blank, dialog.deferred(improving.push, self.roll.id, self.kid.id, price)
            )

        choose_state(dialog, _("The push costs {name} a State", name=self.kid.name), self.kid, push)

    def do_luck(self) -> None:
        blank = improving.next_luck(self.campaign, self.attempt)
        self.dialog.throw_or_ask(
            blank, self.dialog.deferred(improving.use_luck, self.roll.id, self.kid.id)
        )

    def do_gift(self) -> None:
        def take_from(giver: EffectTarget | None) -> None:
            assert giver
            gift = Effect.GIFT, EffectTarget(self.kid.id)
            self.dialog.carry_out(spending.buy, self.roll.id, giver.kid, *gift)

        givers: list[EffectTarget | None] = [EffectTarget(each.id) for each in self._givers]
        if len(givers) > 1:
            choices.choose_target(self.dialog, _("Who gives it?"), givers, take_from, "")
        elif givers:
            self._no_menu = Refused(_("Nothing is waiting for a number."))
            take_from(givers[0])
        else:
            self.dialog.carry_out(improving.add_success, self.roll.id, self.kid.id, Boon.GIFT)

    def do_pride(self) -> None:
        self.dialog.carry_out(improving.add_success, self.roll.id, self.kid.id, Boon.PRIDE)

    def do_sacrifice(self) -> None:
        improving.require_sacrifice_helps(self.roll, self.kid.id)
        pay = self.dialog.deferred(improving.sacrifice, self.roll.id, self.kid.id)
        title = _("{name} takes a State for a success", name=self.kid.name)
        choose_state(self.dialog, title, self.kid, pay)

    def do_use(self) -> None:
        skill = spending.successful_skill(self.roll, self.attempt)
        uses = effects.USES.get(skill, tuple(effects.Use))
        other = next(use for use in uses if use is not self.attempt.use)
        self.dialog.carry_out(spending.choose_use, self.roll.id, self.kid.id, other)

    def do_effects(self) -> None:
        try:
            self.dialog.open(EffectsMenu(self.dialog, self.roll))
        except Refused as refusal:
            self._no_menu = refusal
            raise

    def do_find_clue(self) -> None:
        self._no_menu = Refused(_("Nothing is waiting for a number."))
        choices.answer_with_clue(self.dialog, self.roll, self.attempt)

    def do_name(self) -> None:
        choices.write_details(self.dialog, self.roll, self.attempt)

    def do_forgotten(self) -> None:
        choices.add_forgotten(self.dialog, self.roll, self.attempt)

    def do_overrule(self) -> None:
        choices.overrule(self.dialog, self.roll, self.kid)

    def do_star(self) -> None:
        self.dialog.carry_out(history.star, self.dialog.journal.steps_of(self.roll.id)[0].seq)

    def do_copy(self) -> None:
        copy_roll(self.dialog, self.roll.id)

    def do_post(self) -> None:
        self.dialog.close()
        self.dialog.tracker.table_behind.handler("post")()

    def do_note(self) -> None:
        write_note(self.dialog)
