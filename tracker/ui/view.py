"""What every screen and dialog shares: keys become commands, and a refusal becomes a message."""

import asyncio
from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING, Any, ClassVar, Concatenate, ParamSpec, TypeVar, cast

from textual import events
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.screen import Screen

from tracker.campaign.actions import history
from tracker.campaign.corrections.rewriting import InTheWay
from tracker.campaign.draft import Draft
from tracker.campaign.errors import Refused
from tracker.campaign.events import Entry
from tracker.campaign.journal import Journal
from tracker.campaign.public import Reading
from tracker.campaign.state import Campaign, Kid
from tracker.locale import Language, _, language
from tracker.reports.summaries import obstacle, summary
from tracker.ui.keys.keymap import Keys, shown
from tracker.ui.keys.registry import CONTEXTS, Command
from tracker.ui.terminal import WORD_KEYS
from tracker.ui.text import BLANK, HEADING, KEY, MUTED, ends, text, wrapped
from tracker.ui.widgets.keybar import key_bar
from tracker.ui.widgets.lines import Canvas, Lines
from tracker.ui.widgets.rows import Rows

if TYPE_CHECKING:
    from tracker.ui.app import TrackerApp

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

SMALLEST = (80, 24)
_BAR_LINES = 2
_STATUS_LINES = 3


class View(Screen[None]):
    CONTEXT: ClassVar[str]
    AUTO_FOCUS = ""
    ALLOW_SELECT = False

    rows: Rows[Any]
    """The list that the arrows move in."""

    def __init__(self) -> None:
        super().__init__()
        self.ready = asyncio.Event()
        """Keys wait for this."""
        self._canvases: list[Canvas] = []

    @property
    def tracker(self) -> "TrackerApp":
        return cast("TrackerApp", self.app)

    @property
    def journal(self) -> Journal:
        return self.tracker.game.journal

    @property
    def campaign(self) -> Campaign:
        return self.journal.campaign

    @property
    def reading(self) -> Reading:
        """The journal as this view may show it: whole, or only what the players know."""
        return self.journal if self.shows_secrets() else self.tracker.game.players

    @property
    def seen(self) -> Campaign:
        return self.reading.campaign

    @property
    def context(self) -> str:
        return self.CONTEXT

    # What a subclass fills in

    def body(self) -> ComposeResult:
        raise NotImplementedError

    def heading(self) -> str:
        return _(CONTEXTS[self.context].title)

    def begin(self) -> None:
        """Called once, when the widgets exist and before any key."""

    def update(self) -> None:
        """Bring lists and titles in line with the campaign, just before drawing."""

    def typed(self, key: str) -> bool:
        """Take a key that is text here, and not a command."""
        return False

    def pasted(self, pasted: str) -> None:
        raise Refused(_("There is nowhere to paste text here."))

    def suggests(self, name: str) -> bool:
        """Whether a command is worth its place on the key bar just now."""
        return True

    def idle_status(self) -> Content:
        return text()

    def handler(self, name: str) -> Callable[..., None]:
        return cast(Callable[..., None], getattr(self, f"do_{name}"))

    # Keys and commands

    def commands(self) -> Iterator[tuple[Command, Keys]]:
        further = self.tracker.playing and self.campaign.further_rules
        every = self.tracker.keymap.commands(self.context)
        return (each for each in every if further or not each[0].further)

    def key_for(self, name: str, context: str | None = None) -> str:
        return shown(self.tracker.keymap.keys(context or self.context, name)[0])

    def press(self, key: str) -> None:
        if self.typed(key):
            return
        for command, keys in self.commands():
            if key in keys:
                self.run(command, keys.index(key))
                return
        if key not in WORD_KEYS.values():
            raise Refused(_("“{key}” does nothing here.", key=shown(key)))

    def run(self, command: Command, index: int = 0) -> None:
        name, *arguments = command.call or (command.name,)
        self.handler(str(name))(*arguments, *([index] if command.numbered else []))

    def act(
        self,
        action: Callable[Concatenate[Draft, Arguments], Result],
        /,
        *args: Arguments.args,
        **kwargs: Arguments.kwargs,
    ) -> Result:
        """Carry an action out, and say what it did."""
        before = self.journal.next_seq
        try:
            result = self.tracker.game.do(action, *args, **kwargs)
        except InTheWay as refusal:
            raise Refused(obstacle(self.journal, refusal, self.shows_secrets())) from None
        if self.journal.next_seq > before:
            self.tracker.say(self.summary(self.journal.entries[-1]))
        return result

    def action(
        self, action: Callable[..., Result], /, *args: object, **kwargs: object
    ) -> Callable[..., Result]:
        """An action for a menu or a form to carry out later, with the arguments that it adds."""
        return partial(cast(Callable[..., Result], self.act), action, *args, **kwargs)

    def summary(self, entry: Entry) -> str:
        return summary(self.journal, entry, self.shows_secrets())

    def shows_secrets(self) -> bool:
        return self.tracker.secrets

    def kid_numbered(self, number: int) -> Kid:
        party = self.campaign.party
        if not 0 < number <= len(party):
            raise Refused(_("There is no kid {number}.", number=number))
        return party[number - 1]

    def open(self, view: "View") -> None:
        self.app.push_screen(view)

    def close(self) -> None:
        if self.app.screen is self:
            self.app.pop_screen()

    # Drawing

    def footer(self) -> ComposeResult:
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

    def _status(self, width: int) -> list[Content]:
        message = self.tracker.message
        if self.app.screen is not self:
            return [BLANK]
        if not message:
            return wrapped(self.idle_status(), width)[:_STATUS_LINES]
        if self.tracker.message_is_refusal:
            return wrapped((message, "$error"), width, ("! ", "bold $error"))[:_STATUS_LINES]
        first, *rest = wrapped((message, "$success"), width)
        return [first, text(" ").join(rest).truncate(width, ellipsis=True)] if rest else [first]

    def _key_bar(self, width: int) -> list[Content]:
        suggested = tuple(
            each for each in self.commands() if each[0].hint and self.suggests(each[0].name)
        )
        return key_bar(suggested, width, _BAR_LINES, language())

    def draw(self) -> None:
        self.update()
        for canvas in self._canvases:
            canvas.redraw()

    def on_mount(self) -> None:
        self._canvases = self.walk_children(Canvas)
        self.begin()
        self.draw()
        self.ready.set()

    def on_resize(self, event: events.Resize) -> None:
        width, height = event.size
        self.set_class(width < SMALLEST[0] or height < SMALLEST[1], "-too-small")
        self.draw()

    # The mouse

    def on_click(self, event: events.Click) -> None:
        for key in event.style.meta.get("keys", ()):
            self.tracker.queue_key(key)

    def on_rows_moved(self, moved: Rows.Moved) -> None:
        if self.app.screen is self:
            self.tracker.perform(lambda: self.pointed(moved))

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
        self.app.exit()

    def do_quit_now(self) -> None:
        self.do_quit()

    def do_help(self) -> None:
        self.tracker.show_help(self)

    def do_palette(self) -> None:
        self.tracker.show_palette(self)

    def do_undo(self) -> None:
        undone = self.tracker.game.do(history.undo)
        self.tracker.say(_("Undone: {what}", what=self.summary(undone)))

    def do_redo(self) -> None:
        redone = self.tracker.game.do(history.redo)
        self.tracker.say(_("Redone: {what}", what=self.summary(redone)))

    def do_secrets(self) -> None:
        self.tracker.secrets = not self.tracker.secrets
        self.tracker.say(
            _("Private notes and prepared Conflicts are showing.")
            if self.tracker.secrets
            else _("Private notes and prepared Conflicts are hidden.")
        )


class Page(View):
    """A view that fills the terminal."""

    def compose(self) -> ComposeResult:
        yield Lines(self._title_bar, id="title")
        yield from self.body()
        yield from self.footer()
        yield self.size_warning()

    def _title_bar(self, width: int) -> list[Content]:
        stripes = text(("▌", "$error"), ("▌", "$accent"), ("▌", "$primary"), " ")
        name = self.tracker.campaign_title
        left = text(stripes, (name, "bold"), (" · ", MUTED), (self.heading(), HEADING))
        private = (_("PRIVATE") + "  ", "bold $scared") if self.tracker.secrets else ""
        demo = (_("DEMO") + "  ", KEY) if self.tracker.demo else ""
        return [ends(left, text(private, demo, (self.tracker.saved_note(), MUTED)), width)]

    def do_language(self) -> None:
        other = Language.ENGLISH if language() is Language.SPANISH else Language.SPANISH
        self.tracker.prefer(language=other)


class Dialog(View):
    """A view in a box, over the page that opened it."""

    def compose(self) -> ComposeResult:
        with Vertical(id="box"):
            yield from self.body()
            yield from self.footer()
        yield self.size_warning()

    def draw(self) -> None:
        super().draw()
        self.query_one("#box").border_title = Content(self.heading())

    def do_palette(self) -> None:
        raise Refused(_("Finish here first, or leave with Esc."))
