"""The commands that several screens of the game share."""

from tracker.locale import N_
from tracker.rules.conditions import Condition
from tracker.ui.kit.commands import HELP_KEY, Command, Context

STATE_KEYS = dict(zip(Condition, "dachb", strict=True))
SECRETS_KEY = Command("secrets", ".", N_("Show or hide what is private"))
RECAP_KEY = Command("recap", "P", N_("Previously…"))
STATS_KEY = Command("stats", "y", N_("Statistics"))
OPTIONS_KEY = Command("options", "o", N_("Options: language, theme, dice, rules"), N_("Options"))
MOVE_KEYS = (
    Command("move_up", "< shift+up", N_("Move it earlier"), N_("Reorder"), call=("move", -1)),
    Command("move_down", "> shift+down", N_("Move it later"), N_("Reorder"), call=("move", 1)),
)
UNDO_KEYS = (Command("undo", "u", N_("Undo"), N_("Undo")), Command("redo", "U", N_("Redo")))
IN_A_CAMPAIGN = ("campaign", "page", "list", "everywhere")


PAGE = Context(
    "page",
    N_("On any screen"),
    (
        Command("language", "L", N_("Switch between Spanish and English")),
        Command("back", "escape", N_("Back"), N_("Back")),
        HELP_KEY,
        Command("quit", "q", N_("Quit")),
    ),
)
CAMPAIGN = Context(
    "campaign",
    N_("On any screen of a campaign"),
    UNDO_KEYS,
)
READ_AGAIN_KEY = Command("read_again", "=", N_("Take in the changes to your notes"))
