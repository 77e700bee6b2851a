"""The people of the campaign, and the clues found."""

from textual.app import ComposeResult
from textual.content import Content

from tracker.campaign.actions import clues, people
from tracker.campaign.errors import Refused
from tracker.campaign.records import Clue, Role
from tracker.campaign.state import Person
from tracker.locale import N_, _
from tracker.locale.formats import listed, plain
from tracker.reports.phrases import ROLES
from tracker.ui.game.keys import IN_A_CAMPAIGN
from tracker.ui.game.marks import PRIVATE
from tracker.ui.game.views import GameView, Page
from tracker.ui.kit.commands import Command, Context
from tracker.ui.kit.fields import ChoiceField, TextField
from tracker.ui.kit.form import Fields, Form, ask
from tracker.ui.kit.rows import Rows
from tracker.ui.kit.text import HEADING, MUTED, text, wrapped

Item = str | Person | Clue
"""A string heads a group."""

_KEYS = Context(
    "people",
    N_("People and clues"),
    (
        Command("new_person", "n", N_("Add a person"), N_("Person")),
        Command("new_clue", "i", N_("Write down a clue"), N_("Clue")),
        Command("edit", "enter e", N_("Edit"), N_("Edit")),
        Command("remove", "x delete", N_("Discard"), N_("Discard")),
        Command("secrets", ".", N_("Show or hide what is private"), N_("Private notes")),
    ),
    IN_A_CAMPAIGN,
)


class PeopleScreen(Page):
    CONTEXT = _KEYS

    rows: Rows[Item]

    def __init__(self) -> None:
        super().__init__()
        self.rows = Rows(self._draw_item, classes="panel")

    def body(self) -> ComposeResult:
        yield self.rows

    def _people(self) -> list[Person]:
        return sorted(
            self.campaign.people.values(),
            key=lambda each: (list(Role).index(each.role), plain(each.name)),
        )

    def update(self) -> None:
        groups: dict[str, list[Person | Clue]] = {_("People"): [*self._people()]}
        for clue in self.campaign.clues.values():
            mystery = self.campaign.mysteries.get(clue.mystery or "")
            title = f"{_('Clues')} · {mystery.title}" if mystery else _("Clues")
            groups.setdefault(title, []).append(clue)
        self.rows.show([row for title, items in groups.items() if items for row in (title, *items)])
        if isinstance(self.rows.current, str):
            self.rows.step(1)
        self.rows.frame(_("For the GM’s eyes"))
        keys = {"person": self.key_for("new_person"), "clue": self.key_for("new_clue")}
        self.rows.empty = _("{person} adds a person. {clue} writes down a clue.", **keys)

    def _draw_item(self, item: Item, width: int) -> list[Content]:
        if isinstance(item, str):
            return [text((item, HEADING))]
        if isinstance(item, Clue):
            return wrapped(item.text, width, ("• ", "$warning"))
        kids = [kid.name for kid in people.anchored_by(self.campaign, item.id)]
        role = _("Ancla of {names}", names=listed(kids)) if kids else _(ROLES[item.role])
        lines = wrapped(text((item.name, "bold"), (f"  {role}", MUTED)), width)
        if item.notes and self.tracker.secrets:
            lines += wrapped((item.notes, PRIVATE), width, "  ")
        return lines

    @property
    def item(self) -> Person | Clue:
        if not isinstance(item := self.rows.current, Person | Clue):
            raise Refused(text(self.rows.empty).plain)
        return item

    def do_step(self, by: int) -> None:
        self.rows.step(by)
        if isinstance(self.rows.current, str):
            self.rows.step(by)

    def _write(self, person: Person) -> None:
        fields: Fields = {
            "name": (_("Name"), TextField(person.name)),
            "role": (_("Role"), ChoiceField({role: _(ROLES[role]) for role in Role}, person.role)),
        }
        if self.tracker.secrets or not person.notes:
            fields["notes"] = (_("Private notes"), TextField(person.notes))
        write = self.deferred(people.write_person, person.id or None)
        self.open(Form(_("Person"), fields, write))

    def do_new_person(self) -> None:
        self._write(Person("", ""))

    def do_new_clue(self) -> None:
        write_clue(self)

    def do_edit(self) -> None:
        if isinstance(item := self.item, Person):
            self._write(item)
        else:
            self.open(
                ask(
                    _("Clue"),
                    _("Clue"),
                    lambda words: self.carry_out(clues.edit_clue, item.id, text=words),
                    item.text,
                )
            )

    def do_remove(self) -> None:
        if isinstance(item := self.item, Clue):
            self.carry_out(clues.remove_clue, item.id)
        else:
            self.carry_out(people.remove_person, item.id)


def write_clue(view: GameView) -> None:
    view.open(ask(_("Write down a clue"), _("Clue"), view.deferred(clues.improvise_clue)))
