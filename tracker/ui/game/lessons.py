"""The demo's hints. Each stays until the GM has done what it says, in whatever order."""

from collections.abc import Callable
from typing import NamedTuple

from tracker.campaign import events as e
from tracker.campaign.events import Event, Kind
from tracker.campaign.journal import Journal
from tracker.locale import N_, _
from tracker.ui.kit.keymap import Keymap, shown


class Lesson(NamedTuple):
    hints: dict[str, str]
    """For each context that it passes through. `{roll}` stands for the key of that command."""
    is_done_by: Callable[[Event], bool] | str
    """Something in the log, or a visit to this context."""


_CHOOSE_A_SKILL = N_("Type the first letters of a skill, and Enter throws.")
_LESSONS = (
    Lesson(
        {
            "table": N_("You are the GM, and the Mystery begins. {read} shows this scene’s text."),
            "text": N_("Read the barred lines aloud; the rest is yours. {close} goes back."),
        },
        "text",
    ),
    Lesson(
        {
            "table": N_(
                "One of the kids talks to the old sexton. 3 selects her, and {roll} rolls."
            ),
            "throw": _CHOOSE_A_SKILL,
            "result": N_("Each six is a success. Enter settles the roll."),
        },
        lambda event: isinstance(event, e.RollSettled),
    ),
    Lesson(
        {
            "table": N_("Roll again with {roll}. This time, push the roll."),
            "throw": _CHOOSE_A_SKILL,
            "result": N_("{push} pushes: the kid takes a State, and throws again."),
        },
        lambda event: isinstance(event, e.Thrown) and event.reason is e.Reason.PUSH,
    ),
    Lesson(
        {
            "result": N_("Each six is a success. Enter settles the roll."),
            "table": N_("Each State costs a die. {anchor} and Enter: her Ancla heals them all."),
        },
        lambda event: event.KIND is Kind.RECOVERY,
    ),
    Lesson(
        {"table": N_("The sexton lets something slip. {handout} gives the players a clue.")},
        lambda event: isinstance(event, e.ClueFound),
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
    def __init__(self, journal: Journal, keymap: Keymap) -> None:
        self.showing = True
        self._journal, self._keymap, self._first_entry = journal, keymap, len(journal.entries)
        self._visited: set[str] = set()

    def hint_for(self, context: str) -> str:
        self._visited.add(context)
        to_do = [each for each in _LESSONS if not self._is_done(each, context)]
        hints = to_do[0].hints if to_do else {"table": _FAREWELL}
        if not self.showing or context not in hints:
            return ""
        commands = self._keymap.commands(context)
        keys = {it.name: shown(self._keymap.keys(context, it.name)[0]) for it, _keys in commands}
        if context != "table":
            return _(hints[context], **keys)
        place = f"{_LESSONS.index(to_do[0]) + 1}/{len(_LESSONS)} " if to_do else ""
        dismissal = _("{key} hides this", key=_("“{words}”", words=keys["lessons"]))
        return f"{place}{_(hints[context], **keys)} ({dismissal})"

    def _is_done(self, lesson: Lesson, context: str) -> bool:
        if isinstance(lesson.is_done_by, str):
            return lesson.is_done_by in self._visited - {context}
        entries = self._journal.entries[self._first_entry :]
        return any(lesson.is_done_by(event) for entry in entries for event in entry.events)
