"""One dialog for every kind of roll. Which phase it is in follows from the campaign."""

from collections.abc import Callable
from copy import deepcopy
from functools import partial
from typing import Self

from textual.app import ComposeResult
from textual.content import Content

from tracker.campaign.events.records import Id
from tracker.campaign.model.roll import Roll
from tracker.campaign.model.state import Campaign, Conflict
from tracker.campaign.rolling import pools
from tracker.campaign.rolling.stakes import Stakes
from tracker.campaign.story.scene_text import text_of
from tracker.errors import Refused
from tracker.locale import _
from tracker.locale.terms import starting_with, term
from tracker.rules.outcomes import RollKind
from tracker.rules.traits import Skill
from tracker.storage.preferences import DiceMode
from tracker.ui.kit.commands import Command
from tracker.ui.kit.rows import Scroll
from tracker.ui.kit.view import restorer_of, run_all
from tracker.ui.mystery.page_screen import read_scene
from tracker.ui.roll import calling, drawing
from tracker.ui.roll.count_phase import CountPhase
from tracker.ui.roll.phase import Phase
from tracker.ui.roll.result_phase import ResultPhase
from tracker.ui.roll.setup import RollSetup
from tracker.ui.roll.throw_phase import ThrowPhase
from tracker.ui.roll.view import RollView


def _best_skills(campaign: Campaign, conflict: Conflict | None) -> dict[Id, Skill | None]:
    if not (conflict and conflict.challenge.skills):
        return {}
    return {kid.id: pools.best_skill(campaign, kid, conflict.challenge) for kid in campaign.party}


class RollDialog(RollView):
    def __init__(self, setup: RollSetup, kid: Id, roll_id: Id | None) -> None:
        super().__init__(setup, kid, roll_id)
        self._stray_keys: list[str] | None = [] if roll_id else None
        """These keys were refused since a parked roll was resumed. None turns the check off."""
        self._preparing: tuple[Id, int] | None = None
        """This holds the kid whom the GM is about to throw for, and their count of throws."""
        self._is_overtaken = False
        """If the player threw first, the GM's keys do nothing up to the next Enter or Esc."""
        self._throwing, self._deciding = ThrowPhase(self), ResultPhase(self)
        self.rows = Scroll(self._draw_roll, spare=6)

    @classmethod
    def prepare(cls, campaign: Campaign, stakes: Stakes, skill: Skill | None) -> Self:
        setup = RollSetup(stakes, skill, _best_skills(campaign, stakes.conflict))
        return cls(setup, stakes.kids[0], None)

    @classmethod
    def resume(cls, campaign: Campaign, roll: Roll, kid: Id) -> Self:
        stakes = Stakes(tuple(roll.attempts), roll.kind)
        best = _best_skills(campaign, campaign.conflict(roll.scene, roll.conflict))
        setup = RollSetup(stakes, roll.attempts[kid].skill or best.get(kid), best)
        setup.counted = {each.skill for each in roll.attempts.values() if each.skill}
        return cls(setup, kid, roll.id)

    @property
    def phase(self) -> Phase:
        waiting = not self.roll or self.roll.attempts[self.kid].waiting
        if self.count:
            return CountPhase(self, self.count)
        return self._throwing if waiting else self._deciding

    @property
    def context(self) -> str:
        return self.phase.CONTEXT.name

    def bookmark(self) -> Callable[[], None]:
        setup = partial(setattr, self, "setup", deepcopy(self.setup))
        return run_all(setup, restorer_of(self, "kid", "roll_id", "count", "_stray_keys"))

    def body(self) -> ComposeResult:
        yield self.rows

    def heading(self) -> str:
        who = self.campaign.kids[self.kid].name if self.kind is RollKind.SOLO else term(self.kind)
        if not self.conflict:
            purpose = self.as_seen(self.roll.purpose) if self.roll else ""
            return f"{who} · {purpose}" if purpose else who
        attack = self.conflict.challenge.attack
        return f"{who} · {term(attack) if attack else self.title_of_conflict(self.conflict)}"

    def _draw_roll(self, width: int) -> list[Content]:
        return [
            *drawing.stakes(self, width),
            *drawing.party(self, width),
            *self.phase.draw(width),
            *drawing.note(self, width),
        ]

    def update(self) -> None:
        attempts = self.roll.attempts if self.roll else {}
        self.setup.called = {kid: each.plan for kid, each in attempts.items() if each.plan}
        throws = len(attempts[self.kid].throws) if self.kid in attempts else 0
        player_acted_last = (latest := self.journal.undoable) and latest.by
        kid_has_just_thrown = self._preparing == (self.kid, throws - 1)
        if player_acted_last and kid_has_just_thrown:
            self._is_overtaken, self.count = True, None
        gm_will_throw = self.phase is not self._deciding and not self._throwing.is_on_the_phone
        self._preparing = (self.kid, throws) if gm_will_throw or self.count else None

    def press(self, key: str) -> None:
        page = self.tracker.page
        if (
            page
            and page.desk.seating.seats
            and key in self.tracker.keymap.keys("table", "requests")
        ):
            self.tracker.table_behind.handler("requests")()
        elif self._is_overtaken:
            self._is_overtaken = key not in ("enter", "escape")
            thrown = _("{name} has already thrown.", name=self.campaign.kids[self.kid].name)
            raise Refused(f"{thrown} {_('Enter goes on with it.') if self._is_overtaken else ''}")
        else:
            super().press(key)
            calling.send_changes(self)

    def take_as_text(self, key: str) -> bool:
        self._refuse_stray_typing(key)
        return self.phase.take_as_text(key)

    def not_parked(self) -> Self:
        """Note that the GM opened this roll on purpose, so no key is meant for a new roll."""
        self._stray_keys = None
        return self

    def _refuse_stray_typing(self, key: str) -> None:
        """Refuse keys that seem meant for a new roll when a parked one has been resumed.

        A GM who has forgotten the parked roll may type `r cal⏎`, which must not play on with it.
        """
        strays, self._stray_keys = self._stray_keys, None
        if strays is None or self.phase is not self._deciding or key == "escape":
            return
        command = next((each for each, keys in self.commands() if key in keys), None)
        letter = len(key) == 1 and key.isalpha()
        may_begin_a_skill = letter and (not command or starting_with(key))
        is_suspect = strays or may_begin_a_skill
        is_confirmed_by_repeating = command and strays == [key]
        if is_confirmed_by_repeating or not is_suspect:
            return
        self._stray_keys = None if key == "enter" else [*strays, key]
        name = self.campaign.kids[self.kid].name
        if command and not strays:
            again = _("Press {key} again for “{command}”.", key=key, command=_(command.label))
        elif key == "enter":
            again = _("Its keys work now. Finish it before a new roll.")
        else:
            again = _("Press Enter to take it up.")
        raise Refused(f"{_('{name} had this roll parked.', name=name)} {again}")

    def handler(self, name: str) -> Callable[..., None]:
        return getattr(self.phase, f"do_{name}", None) or super().handler(name)

    def suggests(self, name: str) -> bool:
        if name in ("previous_kid", "next_kid"):
            return len(self.kids) > 1 and not self.count
        if name == "read":
            return bool(text_of(self.campaign, self.campaign.scene))
        return self.phase.suggests(name)

    def hint_of(self, command: Command) -> str:
        return self.phase.hint_of(command)

    def do_step(self, by: int) -> None:
        if len(self.kids) == 1 or self.count:
            self.rows.step(by)
        else:
            self.turn_to(self.kids[(self.kids.index(self.kid) + by) % len(self.kids)])

    def do_dice_mode(self) -> None:
        modes = list(DiceMode)
        self.tracker.prefer(dice=modes[(modes.index(self.dice_mode) + 1) % len(modes)])

    def do_read(self) -> None:
        read_scene(self)

    def do_odds(self) -> None:
        self.tracker.prefer(odds=not self.tracker.preferences.odds)

    def do_back(self) -> None:
        self.close()
        if self.roll:
            kid, key = self.campaign.kids[self.kid], self.key_for("roll", "table")
            self.tracker.table_behind.select(kid)
            self.tracker.say(
                _(
                    "The roll is parked. With {name} selected, {key} takes it up again.",
                    name=kid.name,
                    key=key,
                )
            )

    def do_undo(self) -> None:
        super().do_undo()
        self._leave_if_gone()

    def do_redo(self) -> None:
        super().do_redo()
        self._leave_if_gone()

    def _leave_if_gone(self) -> None:
        if not self.roll:
            self.close()

    def do_palette(self) -> None:
        self.do_help()
