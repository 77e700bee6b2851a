"""The kids meet somebody: one of the Mystery's people, anybody by name, or somebody new."""

from dataclasses import replace
from functools import cache, partial

from tracker.campaign.actions import people
from tracker.campaign.model.state import Person
from tracker.campaign.model.wording import typed_markdown
from tracker.campaign.secrecy.disclosure import disclosure_of
from tracker.campaign.story.scene_contents import people_in, people_still_to_meet
from tracker.locale import _
from tracker.locale.person_names import suggested_names
from tracker.markdown.asides import split_outside_asides
from tracker.text.strings import begins_words, matches, words_in
from tracker.ui.game.previews import as_a_row, with_send_at_once
from tracker.ui.game.views import GameView
from tracker.ui.kit.audience import Audience
from tracker.ui.kit.fields import TextField
from tracker.ui.kit.fields_dialog import Fields
from tracker.ui.kit.finder import SearchMenu
from tracker.ui.kit.form import Form
from tracker.ui.kit.menu import Option
from tracker.ui.kit.prose_field import ProseField
from tracker.ui.kit.text import MUTED, text
from tracker.ui.mystery.clue_and_step_menus import make_known
from tracker.ui.mystery.pictures import has_a_picture


def meet_somebody(view: GameView, shuffles: int = 0) -> None:
    """Open the search. `shuffles` counts how often the GM has asked for other made-up names."""
    campaign = view.campaign
    here = people_in(campaign, campaign.scene) if campaign.scene else []
    expected = [each for each in people_still_to_meet(campaign) if each not in here]

    def option(person: Person) -> Option:
        status = _("met") if person.met else _("not met yet")
        shown = disclosure_of(person)
        known = as_a_row(shown.known)
        label = text(shown.words, "  ", (known, MUTED))
        row = Option(label, partial(make_known, view, person), status)
        is_here = person.met and (not campaign.scene or person.id in campaign.scene.people)
        if is_here or has_a_picture(person):
            return row
        return with_send_at_once(view, shown, view.deferred(people.meet, person.id), row)

    @cache
    def suggestions() -> list[Option]:
        names = suggested_names(campaign.country, 1000 * view.journal.next_seq + shuffles)
        free = (name for name in names if not people.person_named(campaign, name))
        # This option comes first, so that Enter alone never makes somebody up.
        others = Option((_("Other names…"), MUTED), partial(meet_somebody, view, shuffles + 1))
        new = _("somebody new")
        return [others, *(Option(it, partial(_invent, view, it), new) for it in free)]

    def find(query: str) -> list[Option]:
        """List the options for a query such as “Ana” or “Ana, a tall nurse”."""
        name, *after_comma = map(str.strip, split_outside_asides("[,:]", query, most=1))
        known = "".join(after_comma)
        if not name:
            present = [] if shuffles else sorted(here, key=lambda person: person.met) + expected
            return [*map(option, present), *suggestions()]
        alike = [each for each in campaign.people.values() if matches(name, _names_of(each))]
        alike.sort(key=lambda each: len(each.name))
        named = [each for each in alike if begins_words(name, _names_of(each))]
        meet = view.deferred(people.meet_by_name, name, known)
        new = Option(text(name, "  ", (known, MUTED)), meet, _("somebody new"))
        with_a_secret = Option(
            (_("Give them a secret…"), MUTED), partial(_invent, view, name, known)
        )
        newcomer = [] if people.person_named(campaign, name) else [new, with_a_secret]
        # “Ana” may be somebody new, and so must not bring in Anabel unseen.
        likely = (
            option(it) if _has_words(it, name) else replace(option(it), send_at_once=None)
            for it in named
        )
        return [*likely, *newcomer, *(option(it) for it in alike if it not in named)]

    hint = _("A name and, after a comma, what the kids see of them")
    view.open(SearchMenu(_("The kids meet somebody"), hint, find, audience=Audience.PLAYERS))


def _invent(view: GameView, name: str, known: str = "") -> None:
    fields: Fields = {
        "name": (_("Name"), TextField(name, audience=Audience.PLAYERS)),
        "known": (
            _("What the kids see"),
            ProseField(Audience.PLAYERS, known, redact=typed_markdown),
        ),
        "notes": (_("Their secret"), ProseField(Audience.GM, placeholder=_("optional"))),
    }
    view.open(form := Form(_("The kids meet somebody"), fields, view.deferred(people.meet_by_name)))
    # The filled-in name and description count as typing, so Esc warns before it discards them.
    form.untouched |= {"name": "", "known": ""}
    form.after_begin = partial(form.follow, "notes" if known else "known")


def _names_of(person: Person) -> str:
    return f"{person.name} {person.told_as}"


def _has_words(person: Person, typed: str) -> bool:
    return set(words_in(typed)) <= set(words_in(_names_of(person)))
