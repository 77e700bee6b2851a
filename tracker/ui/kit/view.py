"""What every screen and dialog shares: keys become commands, and a refusal becomes a message."""

import asyncio
from collections.abc import Callable, Iterator
from copy import copy
from functools import partial
from typing import Any, ClassVar, cast

from textual import events
from textual.app import ComposeResult
from textual.content import Content
from textual.geometry import Size
from textual.screen import Screen

from tracker.errors import Refused
from tracker.locale import _, language
from tracker.storage.unsaved import Origin, UnsavedText
from tracker.ui.kit.commands import CONTEXTS, Command, Context
from tracker.ui.kit.keybar import key_bar
from tracker.ui.kit.keymap import Keys, shown
from tracker.ui.kit.lines import Box, Canvas, Lines, Unscrolled
from tracker.ui.kit.rows import Rows
from tracker.ui.kit.shell import HoldsText, NothingToDo, Shell
from tracker.ui.kit.terminal import WORD_KEYS
from tracker.ui.kit.text import BLANK, clipped, fitted, joined, text, wrapped

SMALLEST = (80, 24)
_STATUS_LINES = 3


def run_all(*steps: Callable[[], object]) -> Callable[[], None]:
    def run() -> None:
        for step in steps:
            step()

    return run


def restorer_of(owner: object, *names: str) -> Callable[[], None]:
    """Return a function that sets these attributes back to the values that they have now."""
    return run_all(*(partial(setattr, owner, name, copy(getattr(owner, name))) for name in names))


class View(Screen[None], Unscrolled):
    CONTEXT: ClassVar[Context]
    SEE_THROUGH: ClassVar[bool] = False
    KEY_LINES: ClassVar[int] = 2
    AUTO_FOCUS = ""
    ALLOW_SELECT = False

    rows: Rows[Any]
    """The arrow keys move in this list."""

    def __init__(self) -> None:
        super().__init__()
        self.ready = asyncio.Event()
        """The shell holds keys back until this is set."""
        self.origin: Origin | None = None
        """This tells which command opened the view, so that an unsaved form can be reopened."""
        self.after_begin: Callable[[], None] | None = None
        """Whoever opens the view may set this. It runs once, after the first drawing."""
        self._canvases: list[Canvas] = []
        self._drawn_for = Size(0, 0)

    @property
    def shell(self) -> Shell:
        return cast(Shell, self.app)

    @property
    def context(self) -> str:
        return self.CONTEXT.name

    # What a subclass fills in

    def body(self) -> ComposeResult:
        raise NotImplementedError

    def heading(self) -> str:
        return _(CONTEXTS[self.context].title)

    def begin(self) -> None:
        """Set the view up. This is called once, when the widgets exist and before any key."""

    def update(self) -> None:
        """Bring lists and titles in line with the campaign, just before drawing."""

    def take_as_text(self, key: str) -> bool:
        """Take a key as text, before it is tried as a command. Return whether it was taken."""
        return False

    @property
    def is_writing(self) -> bool:
        """Return whether letters go into a field just now."""
        return False

    @property
    def text_field(self) -> HoldsText | None:
        """Return the form's field that takes the keys just now, if there is one."""
        return None

    def bookmark(self) -> Callable[[], None]:
        """Return a function that restores all that keys can change in the view itself."""
        return self.rows.bookmark()

    def unsaved(self) -> dict[object, UnsavedText]:
        """Return the text that has been typed here and not accepted, keyed by its form."""
        return {}

    def pasted(self, pasted: str) -> None:
        raise Refused(_("There is nowhere to paste text here."))

    def suggests(self, name: str) -> bool:
        """Return whether the key bar should show this command now."""
        return True

    def hint_of(self, command: Command) -> str:
        """Return the word that the key bar shows for this command now."""
        return command.hint

    def idle_status(self) -> Content:
        return text()

    def handler(self, name: str) -> Callable[..., None]:
        return cast(Callable[..., None], getattr(self, f"do_{name}"))

    # Keys and commands

    def commands(self) -> Iterator[tuple[Command, Keys]]:
        every = self.shell.keymap.commands(self.context)
        return (each for each in every if self.shell.offers(each[0]))

    def key_for(self, name: str, context: str | None = None) -> str:
        return shown(self.shell.keymap.keys(context or self.context, name)[0])

    def press(self, key: str) -> None:
        if self.take_as_text(key):
            return
        for command, keys in sorted(self.commands(), key=lambda each: each[0].numbered):
            if key in keys:
                self.run(command, keys.index(key))
                return
        if key not in WORD_KEYS.values():
            raise NothingToDo(_("“{key}” does nothing here.", key=shown(key)))

    def run(self, command: Command, index: int = 0) -> None:
        name, *arguments = command.call or (command.name,)
        self.handler(str(name))(*arguments, *([index] if command.numbered else []))

    def open(self, view: "View") -> None:
        self.app.push_screen(view)

    def close(self) -> None:
        if self.app.screen is self:
            self.app.pop_screen()

    # Drawing

    def footer(self) -> ComposeResult:
        yield Lines(self._lesson, id="lesson")
        yield Lines(self._status, id="status")
        yield Lines(self._key_bar, id="keys")

    def size_warning(self) -> Lines:
        def draw(width: int) -> list[Content]:
            message = _(
                "This terminal is too small: {width}×{height}. The tracker needs {least}.",
                width=self.app.size.width,
                height=self.app.size.height,
                least="×".join(map(str, SMALLEST)),
            )
            return wrapped((message, "bold"), width)

        return Lines(draw, id="too-small")

    def _lesson(self, width: int) -> list[Content]:
        words = self.shell.lesson_for(self.context)
        return wrapped((words, "bold $warning"), width, ("» ", "$warning")) if words else []

    def _status(self, width: int) -> list[Content]:
        message = self.shell.message
        if self.app.screen is not self:
            return [BLANK]
        if not message:
            return clipped(wrapped(self.idle_status(), width), _STATUS_LINES, width)
        if self.shell.message_is_refusal:
            refusal = wrapped((message, "$error"), width, ("! ", "bold $error"))
            return clipped(refusal, _STATUS_LINES, width)
        first, *rest = wrapped((message, "$success"), width)
        return [first, fitted(joined(" ", rest), width)] if rest else [first]

    def _key_bar(self, width: int) -> list[Content]:
        suggested = tuple(
            (self.hint_of(command), command, keys)
            for command, keys in self.commands()
            if keys and command.hint and self.suggests(command.name)
        )
        return key_bar(suggested, width, self.KEY_LINES, language())

    def draw(self) -> None:
        self.update()
        for canvas in self._canvases:
            canvas.redraw()

    def on_mount(self) -> None:
        self._canvases = self.walk_children(Canvas)
        self.begin()
        self.draw()
        if self.after_begin:
            self.shell.perform(self.after_begin)
        self.ready.set()

    def on_resize(self, event: events.Resize) -> None:
        # Textual tells a new screen its size twice.
        if event.size == self._drawn_for:
            return
        width, height = self._drawn_for = event.size
        self.set_class(width < SMALLEST[0] or height < SMALLEST[1], "-too-small")
        self.draw()

    # The mouse

    def on_click(self, event: events.Click) -> None:
        for key in event.style.meta.get("keys", ()):
            self.shell.queue_key(key)
        if (target := event.style.meta.get("target")) and self.app.screen is self:
            self.shell.perform_click(lambda: self.follow(target))

    def follow(self, target: str) -> None:
        """Go where a link leads."""

    def on_rows_moved(self, moved: Rows.Moved) -> None:
        if self.app.screen is self:
            perform = self.shell.perform_click if moved.clicked else self.shell.perform
            perform(lambda: self.pointed(moved))

    def pointed(self, moved: Rows.Moved) -> None:
        """A second click on a row does what Enter would."""
        if moved.again:
            self.press("enter")

    # Commands that most screens have

    def do_step(self, by: int) -> None:
        self.rows.step(by)

    def do_page(self, direction: int) -> None:
        self.rows.page(direction)

    def do_end(self, direction: int) -> None:
        self.rows.step(direction * len(self.rows.items))

    def do_back(self) -> None:
        self.close()

    def do_quit(self) -> None:
        self.shell.quit_unless_typing()

    def do_quit_now(self) -> None:
        self.do_quit()

    def do_that_was_a_note(self) -> None:
        self.shell.take_back_typing()

    def do_help(self) -> None:
        self.shell.show_help()

    def do_palette(self) -> None:
        self.do_help()


class Dialog(View):
    """A view in a box, over the page that opened it."""

    SEE_THROUGH = True

    def compose(self) -> ComposeResult:
        with Box(id="box"):
            yield from self.body()
            yield from self.footer()
        yield self.size_warning()

    def draw(self) -> None:
        super().draw()
        self.query_one("#box", Box).frame(self.heading())

    def on_screen_suspend(self) -> None:
        """Hide this dialog while another covers it, or scraps of its border would show."""
        self.add_class("-covered")

    def on_screen_resume(self) -> None:
        self.remove_class("-covered")

    def do_palette(self) -> None:
        raise Refused(_("Finish here first, or leave with Esc."))
