"""Reaching the players: a handout on their screen, or some text for their chat."""

from collections.abc import Iterable
from functools import partial

from tracker.campaign.actions import handouts
from tracker.campaign.records import Clue
from tracker.campaign.state import Campaign, Mystery, Person, Scene
from tracker.errors import Refused
from tracker.locale import _
from tracker.markdown.public import public_passages
from tracker.reports import phrases
from tracker.reports.exports.prose import passage_text
from tracker.reports.log import Log
from tracker.shell_words import tracker_commands
from tracker.strings import first_line
from tracker.ui.game.previews import preview, preview_words, publishing
from tracker.ui.game.views import GameView
from tracker.ui.kit.finder import SearchMenu, search_among
from tracker.ui.kit.form import Form, ask_prose
from tracker.ui.kit.menu import Menu, Option
from tracker.ui.kit.prose_field import ProseField
from tracker.ui.kit.text import KEY, MUTED, Piece

_PREVIEW = 120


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


def explain_players_screen(view: GameView) -> None:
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


def _hand_out(view: GameView, thing: Clue | Person) -> None:
    show = view.deferred(
        handouts.show_clue if isinstance(thing, Clue) else handouts.show_person, thing.id
    )
    if thing.found if isinstance(thing, Clue) else thing.met:
        show()
    else:
        preview(view, _("Handout"), [thing.id], [publishing(_("Put it on their screen"), show)])


def _hand_out_passage(view: GameView, words: str) -> None:
    def reword() -> None:
        fields = {"words": (_("Text"), ProseField(words))}
        again = partial(_hand_out_passage, view)
        view.open(
            Form(_("Reword it for them"), fields, lambda words: handouts.as_shown(words), again)
        )

    show = publishing(_("Put it on their screen"), view.deferred(handouts.show_passage, words))
    preview_words(view, _("Handout"), [handouts.as_shown(words)], [show], reword)


def choose_handout(view: GameView) -> None:
    seen, scene = view.seen, view.seen.scene
    show = view.deferred(handouts.show_passage)
    options = _passages(view, scene.notes if scene else "")
    clues = [(clue.text, clue.found, clue) for clue in _clues_in_order(seen)]
    people = [(person.name, person.met, person) for person in reversed(seen.people.values())]
    fixed = [
        Option(_("A clue…"), partial(_choose, view, _("Clues"), clues), "c"),
        Option(_("A person…"), partial(_choose, view, _("People"), people), "p"),
        Option(
            _("Write something…"), lambda: view.open(ask_prose(_("Handout"), _("Text"), show)), "w"
        ),
        Option(_("How to start the players’ screen"), partial(explain_players_screen, view), "?"),
    ]
    if view.shows_secrets() and (mystery := view.campaign.mystery):
        choose = partial(_choose_passage, view, mystery)
        fixed.insert(2, Option(_("A passage of the Mystery’s own text…"), choose, "m"))
    if not view.shows_secrets():
        fixed.insert(0, Option(_("Show what is private too"), partial(_with_secrets, view), "."))
    if note := phrases.handout_note(view.campaign):
        fixed.insert(0, Option(_("Take the handout off"), view.deferred(handouts.take_off), "x"))
    menu = Menu(_("Put on the players’ screen"), fixed + options, [(note, MUTED)] if note else [])
    view.open(menu)


def _passages(view: GameView, markdown: str) -> list[Option]:
    show = partial(_hand_out_passage, view)
    return [
        Option(first_line(" ".join(each.split()), _PREVIEW), partial(show, each), about=each)
        for each in public_passages(markdown)
    ]


def _choose_passage(view: GameView, mystery: Mystery) -> None:
    options = search_among(_passages(view, mystery.notes))
    view.open(SearchMenu(mystery.title, _("Type to search; Enter chooses"), options))


def _with_secrets(view: GameView) -> None:
    view.do_secrets()
    choose_handout(view)


def _clues_in_order(campaign: Campaign) -> list[Clue]:
    """This scene's first, then this Mystery's."""
    scene, mystery = (each.id if each else "" for each in (campaign.scene, campaign.mystery))
    clues = campaign.clues.values()
    return sorted(clues, key=lambda clue: (clue.scene != scene, clue.mystery != mystery))


def _choose(view: GameView, title: str, things: Iterable[tuple[str, bool, Clue | Person]]) -> None:
    options = [
        Option(
            first_line(words, _PREVIEW),
            partial(_hand_out, view, thing),
            "" if known else _("private"),
            about=words,
        )
        for words, known, thing in things
    ]
    view.open(SearchMenu(title, _("Type to search; Enter chooses"), search_among(options)))
