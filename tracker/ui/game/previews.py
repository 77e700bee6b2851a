"""Prepared words as the players will get them, before they go, with a key to reword them."""

from collections.abc import Callable, Sequence

from tracker.campaign.actions import rewording
from tracker.campaign.public import Rewordable, public_words
from tracker.campaign.records import Id
from tracker.campaign.state import Person
from tracker.campaign.things import thing_with
from tracker.locale import _
from tracker.markdown.public import public_text
from tracker.reports.kinds import kind_of
from tracker.ui.game.views import GameView
from tracker.ui.kit.fields import TextField
from tracker.ui.kit.form import Fields, Form
from tracker.ui.kit.menu import Menu, Option
from tracker.ui.kit.prose_field import ProseField
from tracker.ui.kit.text import MUTED, Piece, text

_PUBLIC = "bold $warning"


def publishing(label: Piece, publish: Callable[[], object], key: str = "") -> Option:
    return Option(label, publish, key, by_key_only=True)


def preview_words(
    view: GameView,
    title: str,
    words: Sequence[Piece],
    options: Sequence[Option],
    reword: Callable[[], None],
    more: Sequence[Piece] = (),
) -> None:
    shown = [text(each).stylize_before(_PUBLIC) for each in words]
    intro = [(_("As the players get it:"), MUTED), *shown, *more, " "]
    view.open(Menu(title, [*options, Option(_("Reword it for them"), reword, "e")], intro))


def preview(
    view: GameView,
    title: str,
    ids: Sequence[Id],
    options: Sequence[Option],
    more: Sequence[Piece] = (),
) -> None:
    """Of Mysteries, scenes, people, clues and steps. Rewording them comes back here."""
    found = (thing_with(view.campaign, id) for id in ids)
    things = [thing for thing in found if isinstance(thing, Rewordable)]

    def reword() -> None:
        _ask_for_rewording(view, things, lambda: preview(view, title, ids, options, more))

    words = [line for thing in things for line in _as_told(thing, labelled=len(things) > 1)]
    preview_words(view, title, words, options, reword, more)


def _as_told(thing: Rewordable, labelled: bool) -> list[Piece]:
    label = (f"{_(kind_of(thing).label)}: ", f"not bold {MUTED}") if labelled else ""
    known = public_text(thing.known) if isinstance(thing, Person) else ""
    return [text(label, public_words(thing)), (known, "not bold")]


def _ask_for_rewording(
    view: GameView, things: Sequence[Rewordable], then: Callable[[], None]
) -> None:
    def submit(**wordings: str) -> None:
        view.carry_out(rewording.reword, wordings)

    fields: Fields = {
        thing.id: (
            _(kind_of(thing).label),
            (TextField if kind_of(thing).name else ProseField)(public_words(thing)),
        )
        for thing in things
    }
    intro = [(_("The players get these words. What you prepared stays yours."), MUTED)]
    view.open(Form(_("Reword it for them"), fields, submit, lambda _result: then(), intro))
