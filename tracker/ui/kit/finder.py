"""A list that narrows as the GM types."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache

from textual.app import ComposeResult
from textual.content import Content

from tracker.errors import Refused
from tracker.locale import _
from tracker.markdown.asides import without_asides
from tracker.text.strings import begins_words, search_key, words_in
from tracker.ui.kit.audience import Audience, audience_note
from tracker.ui.kit.fields import TextField
from tracker.ui.kit.menu import CHROME, MENU, Option, close_and_run
from tracker.ui.kit.rows import Rows
from tracker.ui.kit.text import KEY, MUTED, cell, text, wrapped
from tracker.ui.kit.view import Dialog, run_all

KEY_COLUMN = 14
_LETTERS_OF_A_NAME = 3
"""A typed word needs this many letters to count as naming a row.

A shorter one may be the rest of a stray word, such as the o of “Go”.
"""
Finder = Callable[[str], Sequence[Option]]


def search_among(options: Iterable[Option]) -> Finder:
    """Return a search for the options that hold every word typed, in any order, accents aside."""
    labelled = [(option, search_key(text(option.label).plain)) for option in options]
    about = cache(search_key)

    def find(query: str) -> list[Option]:
        wanted = search_key(query).split()
        found = [
            (option, label.split())
            for option, label in labelled
            if all(word in label or word in about(option.about) for word in wanted)
        ]
        # Options in which each typed word begins a word come before those that merely contain it.
        found.sort(
            key=lambda each: sum(
                not any(word.startswith(typed) for word in each[1]) for typed in wanted
            )
        )
        return [option for option, _words in found]

    return find


class SearchMenu(Dialog):
    CONTEXT = MENU

    def __init__(
        self, title: str, hint: str, find: Finder, query: str = "", audience: Audience | None = None
    ) -> None:
        """Pass an `audience` if the typed words may themselves go to the players."""
        super().__init__()
        self._title, self._find = title, find
        self._query = TextField(query, hint, audience=audience)
        self._key_column, self._opened_with_text = 0, bool(query)
        self.rows = Rows(self._draw_option, spare=CHROME, heading=lambda it: it.heading)
        self.rows.empty = _("Nothing matches.")
        self._has_pointed = False

    def idle_status(self) -> Content:
        """The hint stays in sight when the field opens with some text."""
        field = self._query
        if field.audience and without_asides(field.value) != field.value:
            return audience_note(field.audience, field.value)
        if self.suggests("look"):
            return text((_("Enter gives it to the players as it stands."), "$warning"))
        return text((self._query.placeholder if self._opened_with_text else "", MUTED))

    @property
    def _is_deliberate(self) -> bool:
        """Return whether the GM has pointed at the current row, or typed the start of its words.

        A match in the middle of a word, or in text that the row does not show, does not count.
        """
        typed, option = self._query.value, self.rows.current
        is_a_name = any(len(word) >= _LETTERS_OF_A_NAME for word in words_in(typed))
        is_named = option and is_a_name and begins_words(typed, text(option.label).plain)
        return self._has_pointed or bool(is_named)

    def suggests(self, name: str) -> bool:
        option = self.rows.current
        return name != "look" or bool(option and option.send_at_once and self._is_deliberate)

    def do_step(self, by: int) -> None:
        self._has_pointed = True
        super().do_step(by)

    def pointed(self, moved: Rows.Moved) -> None:
        self._has_pointed = True
        super().pointed(moved)

    def heading(self) -> str:
        return self._title

    def body(self) -> ComposeResult:
        yield self._query
        yield self.rows

    def begin(self) -> None:
        self.set_focus(self._query)
        self._search()

    def _draw_option(self, option: Option, width: int) -> list[Content]:
        return wrapped(option.label, width, cell((option.key, KEY), self._key_column))

    def _search(self) -> None:
        found = self._find(self._query.value)
        self._key_column = KEY_COLUMN if any(option.key for option in found) else 0
        self.rows.show(found)
        self.rows.rewind()
        self._has_pointed = False

    @property
    def is_writing(self) -> bool:
        return True

    def bookmark(self) -> Callable[[], None]:
        return run_all(super().bookmark(), self._query.bookmark())

    def take_as_text(self, key: str) -> bool:
        taken = self._query.press(key)
        if taken:
            self._search()
        return taken

    def pasted(self, pasted: str) -> None:
        self._query.paste(pasted)
        self._search()

    def do_choose(self) -> None:
        if not (option := self.rows.current):
            raise Refused(_("Nothing matches."))
        close_and_run(self, option, self._is_deliberate)

    def do_look(self) -> None:
        if not ((option := self.rows.current) and option.send_at_once):
            raise Refused(_("Enter chooses it."))
        close_and_run(self, option, deliberately=False)
