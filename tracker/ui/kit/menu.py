"""A short list of things to do, each on one key.

The GM often types without looking, so a key that was meant for the table may land in a menu. Three
rules keep such a key from publishing anything:

1. An option with `needs_its_key` ignores Enter.
2. An option with `send_at_once` skips its preview only when it is chosen deliberately: by its
   number or a click, while its row is in sight. Enter leads to the preview. An Enter typed from
   habit just after such a choice does nothing, which the shell's `ignores_next_enter` sees to.
3. After a key that the menu does not know, the shell's `typing_is_stray` stays true until the
   typing pauses. Meanwhile nothing is sent at once, and the menu refuses letters and rule 1's keys.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from string import ascii_lowercase, digits

from textual.app import ComposeResult
from textual.content import Content

from tracker.errors import Refused
from tracker.locale import N_, _
from tracker.ui.kit.commands import CANCEL_KEY, Command, Context
from tracker.ui.kit.rows import Rows, Scroll
from tracker.ui.kit.text import KEY, MUTED, Piece, paragraphs, text, wrapped
from tracker.ui.kit.typing_runs import is_text
from tracker.ui.kit.view import Dialog

_KEYS = digits[1:] + ascii_lowercase
_SHOWN = 8
CHROME = 7
"""A dialog needs this many lines besides its list."""

MENU = Context(
    "menu",
    N_("Menus and searches"),
    (
        Command("choose", "enter", N_("Choose"), N_("Choose")),
        Command("look", "tab", N_("See it first, to reword it or show it"), N_("See it first")),
        CANCEL_KEY,
    ),
    ("list", "everywhere"),
    spelling=True,
)


@dataclass(frozen=True)
class Option:
    label: Piece
    run: Callable[[], object]
    key: str = ""
    also: str = ""
    """These keys choose it too."""
    about: str = ""
    """A search finds it by these words too."""
    heading: str = ""
    """The menu draws this above the option, which is the first of a group."""
    needs_its_key: bool = False
    """Enter does not choose it."""
    send_at_once: Callable[[], object] | None = None
    """A deliberate choice calls this in place of `run`, which would show a preview."""


def close_and_run(dialog: Dialog, option: Option, deliberately: bool) -> None:
    send = option.send_at_once if deliberately and not dialog.shell.typing_is_stray else None
    dialog.close()
    dialog.shell.attempt(send or option.run)
    dialog.shell.ignores_next_enter = bool(send)


class Menu(Dialog):
    CONTEXT = MENU

    def __init__(self, title: str, options: Iterable[Option], intro: Sequence[Piece] = ()) -> None:
        super().__init__()
        options = list(options)
        self._title, self.intro = title, list(intro)
        self._intro = Scroll(
            partial(paragraphs, self.intro), spare=CHROME + min(len(options), _SHOWN)
        )
        self._intro.display = bool(intro)
        self.rows = Rows(
            self._draw_option,
            spare=CHROME + (_SHOWN if intro else 0),
            heading=lambda it: it.heading,
        )
        self.offer(options)

    def offer(self, options: Sequence[Option]) -> None:
        free = (key for key in _KEYS if all(key != option.key for option in options))
        keyed = (replace(each, key=each.key or next(free, " ")) for each in options)
        # Past the ninth row the keys are letters, which a stray word could press.
        self.rows.show([it if it.key.isdigit() else replace(it, send_at_once=None) for it in keyed])

    def heading(self) -> str:
        return self._title

    def body(self) -> ComposeResult:
        yield self._intro
        yield self.rows

    def suggests(self, name: str) -> bool:
        option = self.rows.current
        if name == "look":
            return bool(option and option.send_at_once)
        return name != "choose" or not (option and (option.needs_its_key or option.send_at_once))

    def idle_status(self) -> Content:
        option = self.rows.current
        if option and option.needs_its_key:
            return text(
                (_("Press {key} to go ahead, or Esc to go back.", key=option.key), "$warning")
            )
        sends = any(each.send_at_once for each in self.rows.items)
        return text(
            (_("A number gives it to the players as it stands.") if sends else "", "$warning")
        )

    def _draw_option(self, option: Option, width: int) -> list[Content]:
        return wrapped(option.label, width, (f"{option.key}  ", KEY))

    def take_as_text(self, key: str) -> bool:
        for index, option in enumerate(self.rows.items):
            if key in (option.key, *option.also):
                self.rows.cursor = index
                self.take(option, deliberately=self.rows.is_in_sight(index))
                return True
        if is_text(key) or key == "backspace":
            self._note_stray_typing()
        return False

    def pasted(self, pasted: str) -> None:
        self._note_stray_typing()
        super().pasted(pasted)

    def _note_stray_typing(self) -> None:
        """The key was meant for somewhere else, so an Enter close behind it chooses nothing."""
        self.rows.cursor, self.shell.typing_is_stray = None, True

    def pointed(self, moved: Rows.Moved) -> None:
        if moved.clicked and self.rows.current:
            self.take(self.rows.current, self.rows.is_in_sight(self.rows.cursor or 0))

    def do_page(self, direction: int) -> None:
        (self._intro if self._intro.display else self.rows).page(direction)

    def do_choose(self) -> None:
        if not (option := self.rows.current):
            raise Refused(_("Choose one by its key, or leave with Esc."))
        if option.needs_its_key:
            raise Refused(self.idle_status().plain)
        self.take(option)

    def do_look(self) -> None:
        if not self.suggests("look"):
            raise Refused(_("Its key chooses it."))
        self.do_choose()

    def take(self, option: Option, deliberately: bool = False) -> None:
        # A letter may open a form, which the rest of a sentence would fill in and accept.
        is_a_letter = is_text(self.shell.last_key) and self.shell.last_key.isalpha()
        if self.shell.typing_is_stray and (option.needs_its_key or is_a_letter):
            raise Refused(
                _("That came amid other typing. Wait a moment, then press {key}.", key=option.key)
            )
        close_and_run(self, option, deliberately)


class UnaskedMenu(Menu):
    """A menu that opens by itself. It takes an arrow first, so no key for the table answers it."""

    def __init__(self, title: str, options: Iterable[Option], intro: Sequence[Piece]) -> None:
        how = _("Choose with the arrows and Enter, or leave it for later with Esc.")
        super().__init__(
            title, (replace(each, key=" ") for each in options), [*intro, (how, MUTED)]
        )
        self.rows.cursor = None

    def do_choose(self) -> None:
        if not self.rows.current:
            raise Refused(_("Choose with the arrows first."))
        super().do_choose()
