"""The commands that several screens of the game share."""

from tracker.locale import N_
from tracker.rules.conditions import Condition
from tracker.ui.kit.commands import HELP_KEY, Command, Context, Task

STATE_KEYS = dict(zip(Condition, "dachb", strict=True))
SECRETS_KEY = Command("secrets", ".", N_("Show or hide what is private"), task=Task.SESSION)
GIVE_KEY = Command(
    "handout", "T", N_("Give the players a clue, person, passage or picture"), N_("Clues, people")
)
RECAP_KEY = Command("recap", "P", N_("The recap: “Previously…”"), task=Task.SESSION)
NEXT_TIME_KEY = Command("next_time", "n", N_("Write a note for next time"), N_("For next time"))
STATS_KEY = Command("stats", "y", N_("Statistics"), task=Task.PLACES)
OPTIONS_KEY = Command(
    "options", "o", N_("Options: language, theme, dice, rules"), N_("Options"), task=Task.PLACES
)
MOVE_KEYS = (
    Command("move_up", "< shift+up", N_("Move it earlier"), N_("Reorder"), call=("move", -1)),
    Command("move_down", "> shift+down", N_("Move it later"), N_("Reorder"), call=("move", 1)),
)
UNDO_KEYS = (
    Command("undo", "u", N_("Undo"), N_("Undo"), task=Task.MISTAKES),
    Command("redo", "U", N_("Redo"), task=Task.MISTAKES),
)
READ_AGAIN_KEY = Command("read_again", "=", N_("Take in the changes to your notes"))
PARTY_KEY = Command("party", "p", N_("Party and sheets"), call=("place", "party"), task=Task.PLACES)
MYSTERY_KEY = Command(
    "mystery", "m", N_("Mysteries and preparation"), call=("place", "mystery"), task=Task.PLACES
)
LOG_KEY = Command("log", "j", N_("Log"), call=("place", "log"), task=Task.PLACES)
PLACES = {"table": N_("Table"), "party": N_("Party"), "mystery": N_("Mystery"), "log": N_("Log")}
"""The screens that the title bar names. Each is a context, and a command that leads to it."""
IN_A_CAMPAIGN = ("campaign", "page", "list", "everywhere")


PAGE = Context(
    "page",
    N_("On any screen"),
    (
        Command("language", "L", N_("Switch between Spanish and English")),
        Command("back", "escape", N_("Back"), N_("Back")),
        HELP_KEY,
        Command("quit", "q", N_("Quit"), N_("Quit")),
    ),
)
CAMPAIGN = Context(
    "campaign",
    N_("On any screen of a campaign"),
    UNDO_KEYS,
)
