"""The demo's hints. Each stays until the GM has done what it says, in whatever order."""

from collections.abc import Callable
from itertools import cycle
from random import Random
from typing import NamedTuple

from tracker.campaign import events as e
from tracker.campaign.actions.standing import unspent_success
from tracker.campaign.events import Event, Kind
from tracker.campaign.journal.journal import Journal
from tracker.locale import N_, _
from tracker.storage.preferences import DiceMode
from tracker.ui.kit.keymap import Keymap, shown
from tracker.ui.kit.text import NO_BREAK


class Lesson(NamedTuple):
    hints: dict[str, str]
    """Maps a context's name to the hint shown there. `{roll}` stands for that command's key."""
    is_done_by: Callable[[Event], bool] | str
    """The lesson ends when an event passes this test, or after a visit to the context named."""


_THROW = N_("Letters choose the skill, and Enter throws. To use real dice, press {dice_mode}.")
_REAL_DICE = {
    DiceMode.SIXES: N_(
        "Letters choose the skill. Throw that many real dice, and type the number of sixes."
    ),
    DiceMode.FACES: N_(
        "Letters choose the skill. Throw that many real dice, and type their faces."
    ),
}
_SETTLE = N_("Each six is a success. Enter settles the roll.")
_COUNT_SIXES = N_("Throw the real dice, and type how many sixes are on the table.")
_COUNT_FACES = N_("Throw the real dice, type the face of each one, and press Enter.")
_SPEND = N_("There is more to be had from this roll. {effects} spends it, before you settle.")
_SPEND_MORE = N_("{effects} spends the rest. Whatever is left when you settle is lost.")


def _spends_a_success(event: Event) -> bool:
    return isinstance(event, e.EffectBought | e.QuestionAsked)


_LESSONS = (
    Lesson(
        {
            "table": N_(
                "Read the yellow lines aloud. Then Maggie talks to the old man: "
                "{next_conflict} picks that Conflict, 3 selects her, and {roll} rolls."
            ),
            "throw": _THROW,
        },
        lambda event: isinstance(event, e.RollOpened) and bool(event.conflict),
    ),
    Lesson(
        {
            "table": N_("Each six beyond those needed buys an effect. Try again with {roll}."),
            "throw": _THROW,
            "menu": N_("Each six beyond those needed buys an effect. Choose one by its number."),
        },
        _spends_a_success,
    ),
    Lesson(
        {
            "table": N_("Roll again with {roll}. This time, a friend helps."),
            "throw": N_(
                "{helper} and a number adds a helper. With one added, type a skill and Enter."
            ),
        },
        lambda event: isinstance(event, e.Thrown) and bool(event.helpers),
    ),
    Lesson(
        {
            "table": N_("Roll again with {roll}. This time, push the roll."),
            "throw": _THROW,
            "result": N_("{push} pushes: the kid takes a State, and throws again."),
        },
        lambda event: isinstance(event, e.Thrown) and event.reason is e.Reason.PUSH,
    ),
    Lesson(
        {"table": N_("Each State costs a die. {anchor} and Enter: her Anchor heals them all.")},
        lambda event: event.KIND is Kind.RECOVERY,
    ),
    Lesson(
        {"table": N_("The old man lets something slip. {handout} gives the players a clue.")},
        lambda event: isinstance(event, e.ClueFound),
    ),
    Lesson(
        {"table": N_("A player says something worth keeping. {note} writes it in the log.")},
        lambda event: isinstance(event, e.NoteAdded),
    ),
    Lesson(
        {"table": N_("Make a mistake: {mark_injured} marks Injured. Then {undo} undoes it.")},
        lambda event: isinstance(event, e.Undone),
    ),
    Lesson(
        {
            "table": N_("That is enough for tonight. {session} ends the session, with its recap."),
            "recap": N_("{copy} copies it for your players’ chat. It holds no secrets."),
        },
        "recap",
    ),
)
_FAREWELL = N_(
    "That is a whole evening. {help} finds the rest; {campaigns} starts your own campaign."
)


class Lessons:
    """This picks the demo's next hint. It also throws the demo's dice, which it loads."""

    def __init__(self, journal: Journal, keymap: Keymap) -> None:
        self.showing = True
        self._journal, self._keymap, self._first_entry = journal, keymap, len(journal.entries)
        self._visited: set[str] = set()
        self._dice, self._loaded_turns = Random(), cycle((True, False))

    def hint_for(self, context: str, dice: DiceMode) -> str:
        self._visited.add(context)
        to_do = [each for each in _LESSONS if not self._is_done(each, context)]
        hints = to_do[0].hints if to_do else {"table": _FAREWELL}
        if to_do:
            spend = _SPEND_MORE if self._has_happened(_spends_a_success) else _SPEND
            hints = {"result": spend if self._would_waste_a_success() else _SETTLE} | hints
            hints["count"] = _COUNT_FACES if dice is DiceMode.FACES else _COUNT_SIXES
        if not self.showing or context not in hints:
            return ""
        commands = self._keymap.commands(context)
        keys = {it.name: shown(self._keymap.keys(context, it.name)[0]) for it, _keys in commands}
        progress = f"{_LESSONS.index(to_do[0]) + 1}/{len(_LESSONS)} " if to_do else ""
        words = _REAL_DICE.get(dice, _THROW) if hints[context] == _THROW else hints[context]
        hint = f"{progress}{_(words, **keys)}"
        is_first_or_farewell = not to_do or to_do[0] is _LESSONS[0]
        if context != "table" or not is_first_or_farewell:
            return hint
        dismissal = _("{key} hides this", key=_("“{words}”", words=keys["lessons"]))
        return f"{hint} ({dismissal.replace(' ', NO_BREAK)})"

    def _is_done(self, lesson: Lesson, context: str) -> bool:
        if isinstance(lesson.is_done_by, str):
            # A visit counts once the GM has left that screen.
            return lesson.is_done_by in self._visited - {context}
        return self._has_happened(lesson.is_done_by)

    def _has_happened(self, is_it: Callable[[Event], bool]) -> bool:
        entries = self._journal.entries[self._first_entry :]
        return any(is_it(event) for entry in entries for event in entry.events)

    def _would_waste_a_success(self) -> bool:
        campaign = self._journal.campaign
        unspent = (unspent_success(campaign, roll) for roll in campaign.rolls.values())
        return any(each.extras or each.questions for each in unspent)

    def randint(self, low: int, high: int) -> int:
        """Throw a die for the demo. Until a success has been spent, every other die is a six."""
        is_loaded = self.showing and not self._has_happened(_spends_a_success)
        return high if is_loaded and next(self._loaded_turns) else self._dice.randint(low, high)
