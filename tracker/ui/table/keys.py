"""The table's commands."""

from tracker.locale import N_
from tracker.rules.outcomes import RollKind
from tracker.ui.game.keys import (
    IN_A_CAMPAIGN,
    OPTIONS_KEY,
    READ_AGAIN_KEY,
    RECAP_KEY,
    SECRETS_KEY,
    STATE_KEYS,
    STATS_KEY,
)
from tracker.ui.kit.commands import DIGITS, Command, Context

_MARK = (
    N_("Mark Upset"),
    N_("Mark Scared"),
    N_("Mark Exhausted"),
    N_("Mark Injured"),
    N_("Mark Broken"),
)
_CLEAR = (
    N_("Clear Upset"),
    N_("Clear Scared"),
    N_("Clear Exhausted"),
    N_("Clear Injured"),
    N_("Clear Broken"),
)
_MARKS = tuple(
    Command(f"mark_{state}", key, label, N_("State") if key != "b" else "", call=("mark", state))
    for (state, key), label in zip(STATE_KEYS.items(), _MARK, strict=True)
)
_CLEARS = tuple(
    Command(f"clear_{state}", key.upper(), label, call=("clear", state))
    for (state, key), label in zip(STATE_KEYS.items(), _CLEAR, strict=True)
)

TABLE = Context(
    "table",
    N_("The table"),
    (
        Command("select", DIGITS, N_("Select that kid"), numbered=True),
        Command("roll", "r", N_("Roll, or take up a parked roll"), N_("Roll")),
        *_MARKS,
        Command("anchor", "l", N_("Recover with the Ancla"), N_("Ancla")),
        Command("hideout", "g", N_("Recover in the Guarida"), N_("Guarida")),
        Command("note", "n", N_("Write a note"), N_("Note"), call=("note", False)),
        Command("private_note", "N", N_("Write a private note"), call=("note", True)),
        Command("read", "space :", N_("Read the scene’s text full-screen"), N_("Text")),
        Command("find_clue", "S", N_("The kids find a clue"), N_("Clue")),
        Command("countdown", "!", N_("Advance the countdown"), N_("Countdown")),
        Command("clue", "i", N_("Write down a clue")),
        Command("handout", "T", N_("Put on the players’ screen")),
        Command("meet", "M", N_("The kids meet somebody")),
        Command("loose_dice", "%", N_("Throw a d6, 2d6 or d66")),
        Command("star", "*", N_("Star the latest moment")),
        Command(
            "group",
            "R",
            N_("Roll a group Conflict"),
            N_("Everyone"),
            call=("together", RollKind.GROUP),
        ),
        Command("versus", "v", N_("Roll kid against kid")),
        Command("attack", "k", N_("Attack the selected kid")),
        Command("extended", "X", N_("Roll a shared or an Extended Conflict")),
        Command("holdings", "t", N_("What the kid holds: use, edit, drop")),
        Command("absent", "x", N_("Mark the kid absent, or back")),
        Command("new_conflict", "f", N_("Add a Conflict"), N_("Conflict")),
        Command("next_conflict", "tab", N_("Pick the next Conflict"), call=("pick", 1)),
        Command("previous_conflict", "shift+tab", N_("Pick the one before"), call=("pick", -1)),
        Command("conflict", "enter F", N_("The picked Conflict: close, edit, reveal")),
        Command("new_scene", "e", N_("Start a scene, or split the party"), N_("Scene")),
        Command("next_scene", ">", N_("Open the next prepared scene")),
        Command("go", "G", N_("Go to a scene, by its name")),
        Command("edit_scene", "E", N_("Edit the scene and its cast")),
        Command("swap_scene", "w", N_("Swap between open scenes")),
        Command("close_scene", "z", N_("Close the scene")),
        Command("session", "s", N_("Start or end the session"), N_("Session")),
        *_CLEARS,
        SECRETS_KEY,
        RECAP_KEY,
        Command("party", "p", N_("Party and sheets"), N_("Party")),
        Command("lives", "V", N_("The kids’ lives, and loose threads")),
        Command("players", "W", N_("Open the players’ screen")),
        Command("mystery", "m", N_("Mysteries and preparation"), N_("Mystery")),
        READ_AGAIN_KEY,
        Command("people", "I", N_("People and clues")),
        Command("log", "j", N_("Log"), N_("Log")),
        STATS_KEY,
        Command("rules", "/", N_("Rules reference")),
        OPTIONS_KEY,
        Command("campaigns", "Q", N_("Go to another campaign")),
    ),
    IN_A_CAMPAIGN,
)
