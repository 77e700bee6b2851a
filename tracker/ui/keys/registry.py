"""Every command. A screen answers `name` with its method `do_name`."""

from dataclasses import dataclass

from tracker.locale import N_
from tracker.rules.conditions import Condition
from tracker.rules.outcomes import RollKind


@dataclass(frozen=True)
class Command:
    name: str
    keys: str
    """Separated by spaces."""
    label: str
    hint: str = ""
    """Its word on the key bar. Neighbours with the same word share a place."""
    call: tuple[str, object] | None = None
    """The method and argument that answer it, where several commands share one."""
    numbered: bool = False
    """Whether its method is told which of its keys was pressed."""
    further: bool = False


@dataclass(frozen=True)
class Context:
    title: str
    commands: tuple[Command, ...]
    includes: tuple[str, ...] = ()


C = Command
DIGITS = "1 2 3 4 5 6 7 8 9"
STATE_KEYS = dict(zip(Condition, "dachb", strict=True))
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
    C(f"mark_{state}", key, label, N_("State") if key != "b" else "", ("mark", state))
    for (state, key), label in zip(STATE_KEYS.items(), _MARK, strict=True)
)
_CLEARS = tuple(
    C(f"clear_{state}", key.upper(), label, call=("clear", state))
    for (state, key), label in zip(STATE_KEYS.items(), _CLEAR, strict=True)
)
_SECRETS = C("secrets", ".", N_("Show or hide what is private"))
_RECAP = C("recap", "P", N_("Previously…"))
_STATS = C("stats", "y", N_("Statistics"))
_OPTIONS = C("options", "o", N_("Options: language, theme, dice, rules"), N_("Options"))
_MOVES = (
    C("move_up", "< shift+up", N_("Move it earlier"), N_("Reorder"), ("move", -1)),
    C("move_down", "> shift+down", N_("Move it later"), N_("Reorder"), ("move", 1)),
)
_UNDO = (C("undo", "u", N_("Undo"), N_("Undo")), C("redo", "U", N_("Redo")))
_HELP = C("help", "?", N_("Help"), N_("Help"))
_CANCEL = C("back", "escape", N_("Cancel"), N_("Cancel"))
_PAGE = ("campaign", "page", "list", "everywhere")

CONTEXTS: dict[str, Context] = {
    "table": Context(
        N_("The table"),
        (
            C("select", DIGITS, N_("Select that kid"), numbered=True),
            C("roll", "r", N_("Roll, or take up a parked roll"), N_("Roll")),
            *_MARKS,
            C("anchor", "l", N_("Recover with the Ancla"), N_("Ancla")),
            C("hideout", "g", N_("Recover in the Guarida"), N_("Guarida")),
            C("note", "n", N_("Write a note"), N_("Note"), ("note", False)),
            C("private_note", "N", N_("Write a private note"), call=("note", True)),
            C("clue", "i", N_("Write down a clue")),
            C("star", "*", N_("Star the latest moment")),
            C(
                "group",
                "R",
                N_("Roll a group Conflict"),
                N_("Everyone"),
                ("together", RollKind.GROUP),
            ),
            C("versus", "v", N_("Roll kid against kid")),
            C("attack", "k", N_("Attack the selected kid")),
            C(
                "extended",
                "X",
                N_("Roll an Extended Conflict"),
                call=("together", RollKind.EXTENDED),
                further=True,
            ),
            C("holdings", "t", N_("What the kid holds: use, edit, drop")),
            C("absent", "x", N_("Mark the kid absent, or back")),
            C("new_conflict", "f", N_("Add a Conflict"), N_("Conflict")),
            C("next_conflict", "tab", N_("Pick the next Conflict"), call=("pick", 1)),
            C("previous_conflict", "shift+tab", N_("Pick the one before"), call=("pick", -1)),
            C("conflict", "enter F", N_("The picked Conflict: close, edit, reveal")),
            C("new_scene", "e", N_("Start a scene, or split the party"), N_("Scene")),
            C("next_scene", ">", N_("Open the next prepared scene")),
            C("edit_scene", "E", N_("Edit the scene and its cast")),
            C("swap_scene", "w", N_("Swap between open scenes")),
            C("close_scene", "z", N_("Close the scene")),
            C("session", "s", N_("Start or end the session"), N_("Session")),
            *_CLEARS,
            _SECRETS,
            _RECAP,
            C("party", "p", N_("Party and sheets"), N_("Party")),
            C("mystery", "m", N_("Mysteries and preparation"), N_("Mystery")),
            C("people", "I", N_("People and clues")),
            C("log", "j", N_("Log"), N_("Log")),
            _STATS,
            C("rules", "/", N_("Rules reference")),
            _OPTIONS,
            C("campaigns", "Q", N_("Go to another campaign")),
        ),
        _PAGE,
    ),
    "throw": Context(
        N_("A roll, before the throw"),
        (
            C("throw", "enter", N_("Throw"), N_("Throw")),
            C("throw_one", "space", N_("In a group, throw for this kid alone")),
            C(
                "helper",
                ",",
                N_("Then a kid’s number: helps, or joins or leaves a group"),
                N_("Helper"),
            ),
            C("offer", ".", N_("Then a number: add an item, information, a gift…")),
            C("more", "+", N_("One die more"), N_("Dice"), ("modify", 1)),
            C("fewer", "-", N_("One die fewer"), N_("Dice"), ("modify", -1)),
            C("easier", "<", N_("Need fewer successes"), N_("Need"), ("need", -1)),
            C("harder", ">", N_("Need more successes"), N_("Need"), ("need", 1)),
            C("threat", "!", N_("Threaten a State, or not"), N_("Threat")),
            C("next_skill", "tab right", N_("Next skill"), call=("cycle_skill", 1)),
            C("previous_skill", "shift+tab left", N_("Previous skill"), call=("cycle_skill", -1)),
            C("erase", "backspace", N_("Erase a letter")),
            _CANCEL,
        ),
        ("roll", "everywhere"),
    ),
    "count": Context(
        N_("A roll, typing real dice"),
        (
            C("accept", "enter", N_("Accept the faces typed"), N_("Accept")),
            C("erase", "backspace", N_("Erase a face")),
            _CANCEL,
        ),
        ("roll", "everywhere"),
    ),
    "result": Context(
        N_("A roll, after the throw"),
        (
            C("settle", "enter", N_("Settle the roll"), N_("Settle")),
            C("push", "f p", N_("Push, for a State"), N_("Push")),
            C("effects", "e", N_("Buy an effect, or ask a question"), N_("Effects")),
            C("use", "tab", N_("Switch the skill’s use"), N_("Other use")),
            C("name", "t", N_("Name what was won, or write an answer"), N_("Name, answers")),
            C("gift", "g", N_("Add a gift of a success"), N_("Gift")),
            C("luck", "s", N_("Spend Luck"), N_("Luck"), further=True),
            C("pride", "o", N_("Use Pride"), N_("Pride"), further=True),
            C("sacrifice", "x", N_("Take a State for a success"), N_("State for +1"), further=True),
            C("forgotten", "+", N_("Add a forgotten die"), N_("Die")),
            C("pay", "d a c h", N_("Settle a failure with that State"), numbered=True),
            C("overrule", "!", N_("Overrule the outcome"), N_("Overrule")),
            C("star", "*", N_("Star this roll")),
            C("note", "n", N_("Write a note")),
            *_UNDO,
            C("back", "escape", N_("Park the roll, to take it up later"), N_("Park")),
        ),
        ("roll", "everywhere"),
    ),
    "roll": Context(
        N_("In any roll"),
        (
            C("previous_kid", "up", N_("Previous kid"), N_("Kid"), ("step", -1)),
            C("next_kid", "down", N_("Next kid"), N_("Kid"), ("step", 1)),
            C(
                "dice_mode",
                "/",
                N_("The tracker’s dice, typed sixes or typed faces"),
                N_("Dice mode"),
            ),
            C("odds", "%", N_("Show or hide the odds")),
            _HELP,
        ),
    ),
    "hideout": Context(
        N_("The Guarida"),
        (
            C("rest", "enter", N_("Rest and recover"), N_("Rest")),
            C("toggle", DIGITS, N_("Put that kid in or out"), N_("In or out"), numbered=True),
            C("story", "n tab", N_("Rest, with a line of story"), N_("With a story")),
            C("describe", "e", N_("Name and describe the Guarida"), N_("Edit")),
        ),
        _PAGE,
    ),
    "party": Context(
        N_("Party"),
        (
            C("select", DIGITS, N_("Select that kid"), numbered=True),
            C("add", "n", N_("Add a kid"), N_("New kid")),
            C("edit", "enter e", N_("Edit the sheet"), N_("Edit")),
            C("import", "i", N_("Import kids from a spreadsheet"), N_("Import")),
            C("absent", "x", N_("Mark the kid absent, or back"), N_("Absent")),
            C("retire", "R", N_("Retire the kid, or bring them back"), N_("Retire")),
            *_MOVES,
            C("raise_skill", "+", N_("Spend experience on a skill"), N_("Raise"), further=True),
            C("award", "X", N_("Award experience"), further=True),
        ),
        _PAGE,
    ),
    "mystery": Context(
        N_("Mysteries"),
        (
            C(
                "play",
                "enter",
                N_("Start or end it, open it, or bring it to the table"),
                N_("Play"),
            ),
            C("new_mystery", "m", N_("Prepare a Mystery"), N_("Mystery")),
            C("new_scene", "e", N_("Prepare a scene"), N_("Scene")),
            C("new_conflict", "f", N_("Prepare a Conflict"), N_("Conflict")),
            C("edit", "E", N_("Edit"), N_("Edit")),
            C("remove", "x delete", N_("Discard"), N_("Discard")),
            *_MOVES,
            C("people", "I", N_("People and clues"), N_("People")),
        ),
        _PAGE,
    ),
    "people": Context(
        N_("People and clues"),
        (
            C("new_person", "n", N_("Add a person"), N_("Person")),
            C("new_clue", "i", N_("Write down a clue"), N_("Clue")),
            C("edit", "enter e", N_("Edit"), N_("Edit")),
            C("remove", "x delete", N_("Discard"), N_("Discard")),
            C("secrets", ".", N_("Show or hide what is private"), N_("Private notes")),
        ),
        _PAGE,
    ),
    "log": Context(
        N_("Log"),
        (
            C("previous_session", "left", N_("Previous session"), N_("Session"), ("turn", -1)),
            C("next_session", "right", N_("Next session"), N_("Session"), ("turn", 1)),
            C("previous_scene", "shift+tab <", N_("Previous scene"), call=("scene", -1)),
            C("next_scene", "tab >", N_("Next scene"), call=("scene", 1)),
            C("search", "/", N_("Search the whole campaign"), N_("Search")),
            C("correct", "c", N_("Correct this line"), N_("Correct")),
            C("export", "x", N_("Export"), N_("Export")),
            C("filter", "f", N_("Show one kind of line"), N_("Filter")),
            C("kid", DIGITS, N_("Show only that kid"), numbered=True),
            C("open", "enter", N_("The line in detail, and the party then"), N_("Detail")),
            C("star", "*", N_("Star this moment"), N_("Star")),
            C("note", "n", N_("Add a note here"), N_("Note")),
            C("undone", "z", N_("Show or hide what was undone")),
            _SECRETS,
            _RECAP,
            _STATS,
        ),
        _PAGE,
    ),
    "stats": Context(
        N_("Statistics"),
        (
            C("previous", "left", N_("Previous session"), N_("Session"), ("turn", -1)),
            C(
                "next",
                "right",
                N_("Next session, or the whole campaign"),
                N_("Session"),
                ("turn", 1),
            ),
        ),
        _PAGE,
    ),
    "rules": Context(
        N_("Rules reference"),
        (C("back", "escape", N_("Back"), N_("Back")), _HELP),
        ("list", "everywhere"),
    ),
    "chooser": Context(
        N_("Campaigns"),
        (
            C("open", "enter", N_("Open the campaign"), N_("Open")),
            C("new", "n", N_("Create a campaign"), N_("New")),
            C("rename", "e", N_("Rename"), N_("Rename")),
            C("remove", "x delete", N_("Remove, recoverably"), N_("Remove")),
            C("removed", "u", N_("Bring a removed campaign back"), N_("Bring back")),
            C("backups", "b", N_("Restore a backup"), N_("Backups")),
            _OPTIONS,
        ),
        ("page", "list", "everywhere"),
    ),
    "menu": Context(
        N_("Menus and searches"),
        (
            C("choose", "enter", N_("Choose"), N_("Choose")),
            _CANCEL,
        ),
        ("list", "everywhere"),
    ),
    "form": Context(
        N_("Forms"),
        (
            C("submit", "enter", N_("Accept"), N_("Accept")),
            C("next", "tab down", N_("Next field"), N_("Next field"), ("step", 1)),
            C("previous", "shift+tab up", N_("Previous field"), call=("step", -1)),
            _CANCEL,
        ),
        ("everywhere",),
    ),
    "reader": Context(
        N_("Pages of text"),
        (C("back", "escape enter", N_("Close"), N_("Close")),),
        ("list", "everywhere"),
    ),
    "campaign": Context(N_("On any screen of a campaign"), _UNDO),
    "page": Context(
        N_("On any screen"),
        (
            C("language", "L", N_("Switch between Spanish and English")),
            C("back", "escape", N_("Back"), N_("Back")),
            _HELP,
            C("quit", "q", N_("Quit")),
        ),
    ),
    "list": Context(
        N_("In any list"),
        (
            C("up", "up", N_("Up"), call=("step", -1)),
            C("down", "down", N_("Down"), call=("step", 1)),
            C("page_up", "pageup", N_("A page up"), call=("page", -1)),
            C("page_down", "pagedown", N_("A page down"), call=("page", 1)),
            C("first", "home", N_("To the top"), call=("end", -1)),
            C("last", "end", N_("To the bottom"), call=("end", 1)),
        ),
    ),
    "everywhere": Context(
        N_("Everywhere"),
        (
            C("palette", "ctrl+p", N_("Find a command, kid, scene or rule")),
            C("quit_now", "ctrl+q ctrl+c", N_("Quit, even from a dialog")),
        ),
    ),
}
