"""Reaching the players: opening their screen, and copying text for their chat."""

import sys
from functools import partial

from tracker.campaign.state import Scene
from tracker.errors import Refused
from tracker.locale import _, language
from tracker.reports import phrases
from tracker.reports.exports.prose import passage_text
from tracker.reports.log import Log
from tracker.shell_words import tracker_command, tracker_commands
from tracker.ui.game.views import GameView
from tracker.ui.kit.desktop import open_terminal
from tracker.ui.kit.menu import Menu, Option
from tracker.ui.kit.text import KEY, MUTED, Piece


def copy_text(view: GameView, words: str, done: str) -> None:
    """By the terminal, which works from afar, and by the system, since not every terminal can."""
    view.app.copy_to_clipboard(words)
    if not view.app.is_headless and _copied_by_the_system(words):
        view.tracker.say(done)
    else:
        # A terminal never says whether it has taken the text.
        view.tracker.refuse(
            _(
                "The terminal was asked to copy it, but not every one does. If nothing pastes, "
                "export it instead or, on Linux, install xclip or wl-clipboard."
            )
        )


def _copied_by_the_system(words: str) -> bool:
    # Imported here because most evenings copy nothing.
    import pyperclip

    try:
        pyperclip.copy(words)
        return pyperclip.paste().split() == words.split()
    except (pyperclip.PyperclipException, OSError, UnicodeError):
        return False


def copy_scene(view: GameView, scene: Scene) -> None:
    """What was played there, as the players know it."""
    log = Log(view.tracker.game.players)
    if scene.id not in log.journal.campaign.scenes:
        raise Refused(_("That scene has not been played: the players know nothing of it."))
    words = passage_text(log.scene_story(scene.id), log.names)
    copy_text(view, words, _("The scene is on the clipboard, without anything private."))


def _explain_players_screen(view: GameView) -> None:
    assert view.tracker.file
    shells = tracker_commands("show", view.tracker.file.path)
    intro: list[Piece] = [_("Run this in a second terminal, on a TV or in a shared window:")]
    options = []
    for key, (shell, command) in zip("cd", shells.items(), strict=False):
        intro += [(shell if len(shells) > 1 else "", MUTED), (command, KEY)]
        label = phrases.with_aside(_("Copy the command"), shell if len(shells) > 1 else "")
        copy = partial(copy_text, view, command, _("The command is on the clipboard."))
        options.append(Option(label, copy, key))
    intro.append((_("It follows play by itself, and shows only what the kids know."), MUTED))
    view.open(Menu(_("The players’ screen"), options, intro))


def open_players_screen(view: GameView) -> None:
    assert view.tracker.file
    command = [
        sys.executable,
        "-m",
        "tracker",
        "--lang",
        language(),
        "show",
        str(view.tracker.file.path.absolute()),
    ]
    if view.app.is_headless or not open_terminal(command):
        _explain_players_screen(view)
    else:
        opening = _(
            "The players’ screen is opening in a new window. If it does not, run: {command}",
            command=tracker_command("show", view.tracker.file.path),
        )
        view.tracker.say(opening)
