"""Previews of prepared text as the players will get it, with a key to reword it first.

`secrecy/disclosure.py` stops prepared text from going public until the GM has approved it.
Choosing to publish in a preview gives that approval.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from tracker.campaign.actions import rewording
from tracker.campaign.events.records import Id
from tracker.campaign.model.state import Campaign, Conflict, Person
from tracker.campaign.model.things import StoredThing, thing_with
from tracker.campaign.model.wording import public_words, redactor_for
from tracker.campaign.secrecy.disclosure import Disclosure, disclosure_of
from tracker.locale import _
from tracker.reports.prepared.kinds import kind_of
from tracker.reports.wording import phrases
from tracker.text.strings import shortened
from tracker.ui.game.views import GameView
from tracker.ui.kit.audience import Audience
from tracker.ui.kit.fields import TextField
from tracker.ui.kit.fields_dialog import Fields
from tracker.ui.kit.form import Form
from tracker.ui.kit.menu import Menu, Option
from tracker.ui.kit.prose_field import ProseField
from tracker.ui.kit.text import MUTED, Piece, text
from tracker.ui.kit.view import run_all

_LONGEST_ROW = 180
"""A list cuts text at this many characters. Text that was cut needs a preview before it is sent."""
_PUBLIC = "bold $warning"


def publishing_option(label: Piece, publish: Callable[[], object], key: str = "") -> Option:
    return Option(label, publish, key, needs_its_key=True)


def as_a_row(words: str) -> str:
    return shortened(" ".join(words.split()), _LONGEST_ROW)


def with_send_at_once(
    view: GameView, shown: Disclosure, send: Callable[[], object], option: Option
) -> Option:
    """Let an option send its text with no preview, if its label shows all that the players get."""
    row = " ".join(text(option.label).plain.split())
    if not all(" ".join(words.split()) in row for words in (shown.words, shown.known)):
        return option
    return replace(option, send_at_once=run_all(partial(view.tracker.approved.add, shown), send))


def preview(
    view: GameView,
    title: str,
    ids: Sequence[Id],
    options: Sequence[Option],
    more: Sequence[Piece] = (),
) -> None:
    """Preview the prepared things that have these ids. After a rewording, preview them again."""
    things = _things(view.campaign, ids)
    again = partial(preview, view, title, ids, options, more)
    reword = _rewording(view, things, again)
    preview_words(view, title, list(map(disclosure_of, things)), options, reword, more)


def ask_approval(
    view: GameView, disclosures: Sequence[Disclosure], retry: Callable[[], None]
) -> None:
    """Preview the text that stopped an action because the GM had not approved it.

    Both approving and rewording call `retry`. After a rewording, that opens this preview again.
    """
    things = _things(view.campaign, [each.thing for each in disclosures if each.thing])
    reword = _rewording(view, things, retry)
    title = _(kind_of(things[0]).label) if things else _("Handout")
    preview_words(
        view, title, disclosures, [publishing_option(_("Go on, and tell them"), retry)], reword
    )


def _rewording(
    view: GameView, things: Sequence[StoredThing], then: Callable[[], None]
) -> Option | None:
    worded = [thing for thing in things if public_words(thing)]
    return rewording_option(partial(ask_for_rewording, view, worded, then)) if worded else None


def rewording_option(reword: Callable[[], None]) -> Option:
    return Option(_("Reword it for them"), reword, "e")


def preview_words(
    view: GameView,
    title: str,
    disclosures: Sequence[Disclosure],
    options: Sequence[Option],
    reword: Option | None,
    more: Sequence[Piece] = (),
) -> Menu:
    """Open a menu under the words. Choosing an option that has `needs_its_key` approves them."""
    approve = partial(view.tracker.approved.update, disclosures)
    options = [
        replace(it, run=run_all(approve, it.run)) if it.needs_its_key else it for it in options
    ]
    options += [reword] if reword else []
    words = (
        line for each in disclosures for line in _drawn(view.campaign, each, len(disclosures) > 1)
    )
    lead = (
        _("As the players get it:")
        if options[0].needs_its_key
        else _("If you tell them, they get:")
    )
    view.open(menu := Menu(title, options, [(lead, MUTED), *words, *more, " "]))
    return menu


def _things(campaign: Campaign, ids: Sequence[Id]) -> list[StoredThing]:
    found = (thing_with(campaign, id) for id in ids)
    return [thing for thing in found if isinstance(thing, StoredThing)]


def _drawn(campaign: Campaign, disclosure: Disclosure, labelled: bool) -> list[Piece]:
    thing = thing_with(campaign, disclosure.thing or "")
    label = f"{_(kind_of(thing).label)}: " if thing and labelled else ""
    terms = phrases.challenge_terms(thing.challenge) if isinstance(thing, Conflict) else ""
    return [
        text((label, MUTED), (disclosure.words, _PUBLIC)),
        (disclosure.known or terms, "$warning"),
    ]


def ask_for_rewording(
    view: GameView, things: Sequence[StoredThing], then: Callable[[], None] = lambda: None
) -> None:
    def submit(**values: str) -> None:
        wordings = {thing.id: values[thing.id] for thing in things}
        known = {it.id: values[f"{it.id} known"] for it in things if isinstance(it, Person)}
        view.tracker.game.do(rewording.reword, wordings, known)

    fields: Fields = {}
    for thing in things:
        kind, words = kind_of(thing), public_words(thing)
        field = (
            TextField(words, audience=Audience.PLAYERS)
            if kind.name
            else ProseField(Audience.PLAYERS, words)
        )
        fields[thing.id] = _(kind.label), field
        if isinstance(thing, Person):
            known = ProseField(Audience.PLAYERS, thing.known, redact=redactor_for(thing, "known"))
            fields[f"{thing.id} known"] = _("What the kids know"), known
    intro = [(_("The players get these words. What you prepared stays yours."), MUTED)]
    if any(isinstance(thing, Conflict) and public_words(thing) for thing in things):
        intro.append((_("To withhold a Conflict’s words, clear them with Ctrl+U."), MUTED))
    view.open(Form(_("Reword it for them"), fields, submit, lambda _result: then(), intro))
