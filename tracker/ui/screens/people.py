"""The people of the campaign, and the clues found."""

from textual.app import ComposeResult
from textual.content import Content

from tracker.campaign.actions import clues, people
from tracker.campaign.errors import Refused
from tracker.campaign.records import Clue, Role
from tracker.campaign.state import Person
from tracker.locale import _
from tracker.locale.formats import listed, plain
from tracker.reports.phrases import ROLES
from tracker.ui.dialogs.form import AnyField, Form, ask
from tracker.ui.flows import evening
from tracker.ui.text import HEADING, MUTED, PRIVATE, text, wrapped
from tracker.ui.view import Page
from tracker.ui.widgets.fields import ChoiceField, TextField
from tracker.ui.widgets.rows import Rows

Item = str | Person | Clue
"""A string heads a group."""


class PeopleScreen(Page):
    CONTEXT = "people"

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
        fields: dict[str, tuple[str, AnyField]] = {
            "name": (_("Name"), TextField(person.name)),
            "role": (_("Role"), ChoiceField({role: _(ROLES[role]) for role in Role}, person.role)),
        }
        if self.tracker.secrets or not person.notes:
            fields["notes"] = (_("Private notes"), TextField(person.notes))
        write = self.action(people.write_person, person.id or None)
        self.open(Form(_("Person"), fields, write))

    def do_new_person(self) -> None:
        self._write(Person("", ""))

    def do_new_clue(self) -> None:
        evening.write_clue(self)

    def do_edit(self) -> None:
        if isinstance(item := self.item, Person):
            self._write(item)
        else:
            self.open(
                ask(
                    _("Clue"),
                    _("Clue"),
                    lambda words: self.act(clues.edit_clue, item.id, text=words),
                    item.text,
                )
            )

    def do_remove(self) -> None:
        if isinstance(item := self.item, Clue):
            self.act(clues.remove_clue, item.id)
        else:
            self.act(people.remove_person, item.id)
