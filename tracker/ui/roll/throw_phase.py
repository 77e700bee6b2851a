"""The keys before the throw: letters choose the skill, and punctuation does the rest."""

from tracker.campaign.actions import throwing
from tracker.campaign.events.records import Id
from tracker.campaign.model.state import Kid
from tracker.campaign.model.validation import check_modifier
from tracker.errors import Refused
from tracker.locale import _
from tracker.rules.outcomes import RollKind
from tracker.rules.traits import Skill
from tracker.storage.preferences import DiceMode
from tracker.ui.game.previews import ask_for_rewording
from tracker.ui.kit.fields import is_digit
from tracker.ui.roll import calling, choices
from tracker.ui.roll.first_throw import require_ready, throw_for
from tracker.ui.roll.throw_prompt import ThrowPrompt

_LONGEST_SKILL = 13


class ThrowPhase(ThrowPrompt):
    def take_as_text(self, key: str) -> bool:
        asking, self.asking = self.asking, ""
        if asking == "offer" and key in self.offers():
            self.setup.take(self.kid.id, self.offers()[key])
        elif asking and is_digit(key):
            self._number(asking, int(key))
        elif asking and key in ("escape", "backspace"):
            pass
        elif len(key) == 1 and key.isalpha():
            self._require_own_throw()
            self.setup.letters = (self.setup.letters + key)[:_LONGEST_SKILL]
        elif is_digit(key):
            self._digit(key)
        else:
            return False
        return True

    def _number(self, asking: str, number: int) -> None:
        if asking == "offer":
            raise Refused(_("There is nothing to add under that number."))
        other = self.dialog.kid_numbered(number)
        if self.dialog.kind.allows_help or self.dialog.roll:
            self._toggle_helper(other)
        else:
            self._toggle_member(other)

    def _toggle_helper(self, helper: Kid) -> None:
        roll = self.dialog.stakes
        throwing.require_helper(roll, self.kid.id, helper)
        if self.campaign.scene_of(helper.id) != self.campaign.scene_of(self.kid.id):
            self.dialog.tracker.refuse(_("Note: {name} is in another scene.", name=helper.name))
        helpers = set(self.plan.helpers) ^ {helper.id}
        self.setup.change(self.kid.id, helpers=self._in_order(helpers))

    def _toggle_member(self, kid: Kid) -> None:
        kids = self._in_order(set(self.dialog.kids) ^ {kid.id})
        if kid.id in kids:
            throwing.require_rollers(self.campaign, self.dialog.kind, [kid.id])
        elif not kids:
            # The last kid may not leave, and this check refuses a roll with nobody in it.
            throwing.require_rollers(self.campaign, self.dialog.kind, [])
        self.setup.change_kids(kids)
        self.dialog.turn_to(kids[0])

    def _in_order(self, kids: set[Id]) -> tuple[Id, ...]:
        return tuple(kid for kid in self.campaign.kids if kid in kids)

    def _digit(self, key: str) -> None:
        if self.dialog.dice_mode is not DiceMode.TRACKER:
            throw_for(self.dialog, [self.kid.id], key)
        elif len(self.dialog.kids) > 1:
            self.dialog.go_to(int(key))
        else:
            keys = {name: self.key_for(name) for name in ("helper", "dice_mode")}
            raise Refused(
                _("{helper} and a number adds a helper; {dice_mode} is for real dice.", **keys)
            )

    def _require_own_throw(self) -> None:
        """Refuse while a player may throw, since the GM's next letters would then run commands."""
        if self.is_on_the_phone:
            raise Refused(_("The players have yet to throw."))

    def do_helper(self) -> None:
        self.asking = "helper"

    def do_counts(self) -> None:
        if not (self.is_unlisted and self.plan.skill):
            raise Refused(_("That is for a skill which the picked Conflict does not list."))
        self.setup.counted ^= {self.plan.skill}

    def do_reword(self) -> None:
        if not (conflict := self.hidden_conflict):
            raise Refused(_("That is for a Conflict that the players have yet to meet."))
        ask_for_rewording(self.dialog, [conflict])

    def do_offer(self) -> None:
        self.asking = "offer"

    def do_others(self) -> None:
        if self.dialog.roll:
            raise Refused(_("Dice have landed, so the stakes are set."))
        self.dialog.offer_others()

    def do_erase(self) -> None:
        self.setup.letters = self.setup.letters[:-1]

    def do_cycle_skill(self, step: int) -> None:
        self._require_own_throw()
        skills = list(Skill)
        place = skills.index(self.setup.skill) + step if self.setup.skill else min(step, 0)
        self.setup.choose(skills[place % len(skills)])

    def do_modify(self, step: int) -> None:
        self.setup.change(self.kid.id, modifier=check_modifier(self.plan.modifier + step))

    def _require_open_stakes(self) -> None:
        if self.dialog.roll:
            raise Refused(_("Dice have landed, so the stakes are set."))
        if not self.dialog.kind.allows_threat:
            raise Refused(_("The most successes wins"))

    def do_need(self, step: int) -> None:
        self._require_open_stakes()
        self.setup.set_need(self.setup.stakes.as_for(self.plan.skill).harder(step))

    def do_trait(self) -> None:
        def require(need: int) -> None:
            self.setup.set_need(self.setup.stakes.needing(need))

        self._require_open_stakes()
        choices.choose_trait(self.dialog, require)

    def do_threat(self) -> None:
        self._require_open_stakes()
        self.setup.toggle_threat()

    def do_throw(self) -> None:
        dialog = self.dialog
        # Enter never throws for a phone. If the player were quicker, it would settle the roll.
        on_phones = calling.on_their_phones(dialog)
        others = [kid for kid in calling.still_to_throw(dialog) if kid not in on_phones]
        if not others:
            raise Refused(_("The players have yet to throw."))
        if dialog.kind is RollKind.GROUP and dialog.dice_mode is DiceMode.TRACKER:
            throw_for(self.dialog, others)
        elif self.is_on_the_phone:
            dialog.turn_to(others[0])
        else:
            self.do_throw_one()

    def do_call(self) -> None:
        if not calling.can_call(self.dialog):
            raise Refused(_("Nobody in this roll is seated at a phone."))
        require_ready(self.dialog)
        calling.call(self.dialog)

    def do_withdraw(self) -> None:
        calling.withdraw(self.dialog)

    def do_throw_one(self) -> None:
        """Throw for this kid. If their player was to pick the skill, first let the GM pick it."""
        if self.is_on_the_phone and not self.setup.called[self.kid.id].skill:
            self.setup.taken_over.add(self.kid.id)
        else:
            throw_for(self.dialog, [self.kid.id])
