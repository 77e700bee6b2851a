"""The people of the campaign, and its clues."""

from collections.abc import Callable, Iterable

from tracker.campaign.events.records import Clue, Id, Role
from tracker.campaign.model.state import Person
from tracker.campaign.model.things import Thing
from tracker.locale import N_, _
from tracker.reports.prepared.kinds import title_of
from tracker.reports.prepared.outline_rows import in_groups
from tracker.reports.prepared.outline_tree import OutlineRow
from tracker.reports.wording.names import Names
from tracker.text.strings import search_key
from tracker.ui.game.keys import IN_A_CAMPAIGN
from tracker.ui.kit.commands import Command, Context
from tracker.ui.kit.view import restorer_of, run_all
from tracker.ui.mystery import clue_and_step_menus, forms
from tracker.ui.mystery.outline import READ_KEY, OutlineScreen
from tracker.ui.mystery.page_links import LINKS_KEY

_KEYS = Context(
    "people",
    N_("People and clues"),
    (
        Command("new_person", "n", N_("Prepare a person"), N_("Person")),
        Command("new_clue", "i", N_("Prepare a clue"), N_("Clue")),
        Command("edit", "enter e", N_("Edit"), N_("Edit")),
        Command(
            "make_known",
            "M S",
            N_("The kids meet this person, or find this clue"),
            N_("Met, found"),
        ),
        READ_KEY,
        LINKS_KEY,
        Command("remove", "x delete", N_("Discard"), N_("Discard")),
        Command("secrets", ".", N_("Show or hide what is private"), N_("Secrets")),
    ),
    IN_A_CAMPAIGN,
)


class PeopleScreen(OutlineScreen):
    CONTEXT = _KEYS

    def __init__(self, secrets: bool) -> None:
        super().__init__()
        self._secrets = secrets
        self._written_here: set[Id] = set()
        """These are listed even while secrets are hidden, since the GM has only just typed them."""

    def shows_secrets(self) -> bool:
        return self._secrets

    def bookmark(self) -> Callable[[], None]:
        return run_all(super().bookmark(), restorer_of(self, "_secrets"))

    def nodes(self) -> Iterable[OutlineRow]:
        campaign, seen = self.campaign, self.shown_campaign
        listed = seen.people.keys() | seen.clues.keys() | self._written_here
        by_role = sorted(
            campaign.people.values(),
            key=lambda each: (list(Role).index(each.role), search_key(each.name)),
        )
        every: list[Thing] = [*by_role, *campaign.clues.values()]
        return in_groups(OutlineRow(thing) for thing in every if thing.id in listed)

    def update(self) -> None:
        super().update()
        hidden = len(self.campaign.people) + len(self.campaign.clues) - len(self.rows.items)
        more = _("“{key}” shows {n} more", key=self.key_for("secrets"), n=hidden) if hidden else ""
        self.rows.frame(_("For the GM’s eyes") if self._secrets else _("What the kids know"), more)
        keys = {"person": self.key_for("new_person"), "clue": self.key_for("new_clue")}
        self.page.empty = (
            "" if self.rows.items else _("{person} prepares a person, and {clue} a clue.", **keys)
        )

    def _written(self, id: Id) -> None:
        self._written_here.add(id)
        self.point_at(id)
        self.tracker.say(
            _("Saved: {what}", what=title_of(self.as_listed(self.thing), Names(self.journal)))
        )

    def do_new_person(self) -> None:
        mystery = self.campaign.mystery
        forms.write_person(
            self, Person("", mysteries=(mystery.id,) if mystery else ()), self._written
        )

    def do_new_clue(self) -> None:
        mystery, thing = self.campaign.mystery, self.selected
        # An Anchor may be selected only because Anchors come first, so the clue is not theirs.
        holder = thing.id if isinstance(thing, Person) and thing.role is not Role.ANCHOR else None
        forms.write_clue(
            self, Clue("", "", mystery.id if mystery else None, person=holder), self._written
        )

    def do_make_known(self) -> None:
        if isinstance(thing := self.thing, Person | Clue):
            clue_and_step_menus.make_known(self, thing)

    def do_remove(self) -> None:
        name = title_of(self.as_listed(self.thing), Names(self.journal))
        super().do_remove()
        self.tracker.say(_("Discarded: {what}", what=name))

    def do_secrets(self) -> None:
        self._secrets = not self._secrets
