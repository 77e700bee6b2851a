"""What a kid holds: using it, editing it, dropping it, or being given something."""

from functools import partial

from tracker.campaign.actions import holdings, party
from tracker.campaign.records import Held, Holding, Item
from tracker.campaign.state import Kid
from tracker.locale import _
from tracker.locale.terms import term
from tracker.reports import phrases
from tracker.rules.conditions import healing_order
from tracker.ui.dialogs.form import AnyField, Form
from tracker.ui.dialogs.menu import Menu, Option
from tracker.ui.keys.registry import STATE_KEYS
from tracker.ui.view import View
from tracker.ui.widgets.fields import ChoiceField, DigitField, TextField


def show_holdings(view: View, kid: Kid) -> None:
    options = [
        Option(phrases.holding(held), partial(_show_holding, view, kid, held))
        for held in view.campaign.held_by(kid.id)
    ]
    options += (
        Option(f"{item.name} +{item.bonus}", partial(_show_item, view, kid, index))
        for index, item in enumerate(kid.sheet.items)
    )
    options.append(Option(_("Give them something…"), partial(_grant, view, kid), "+"))
    view.open(Menu(_("What {name} holds", name=kid.name), options))


def _show_holding(view: View, kid: Kid, held: Holding) -> None:
    options = [
        Option(
            _("Heal {state}", state=term(condition)),
            view.action(holdings.heal_with_contact, held.id, condition),
            STATE_KEYS[condition],
        )
        for condition in healing_order(kid.conditions)
        if held.kind is Held.CONTACT_HEALING
    ]
    options += [
        Option(_("Edit"), partial(_edit, view, held), "e"),
        Option(_("Discard"), view.action(holdings.drop_holding, held.id), "x"),
    ]
    view.open(Menu(f"{kid.name}: {phrases.holding(held)}", options))


def _show_item(view: View, kid: Kid, index: int) -> None:
    item, change = kid.sheet.items[index], view.action(party.edit_item, kid.id, index)

    def edit() -> None:
        fields = _fields(item.bonus, item.name)
        view.open(Form(item.name, fields, lambda amount, label: change(Item(label, int(amount)))))

    options = [Option(_("Edit"), edit, "e"), Option(_("Discard"), partial(change, None), "x")]
    view.open(Menu(f"{kid.name}: {item.name}", options))


def _fields(amount: int, label: str) -> dict[str, tuple[str, AnyField]]:
    return {
        "amount": (_("Amount"), DigitField(str(amount))),
        "label": (_("Name"), TextField(label)),
    }


def _edit(view: View, held: Holding) -> None:
    def save(amount: str, label: str) -> None:
        view.act(holdings.edit_holding, held.id, int(amount), label)

    view.open(Form(_(phrases.HELD[held.kind]), _fields(held.amount, held.label), save))


def _grant(view: View, kid: Kid) -> None:
    def grant(kind: Held, amount: str, label: str) -> None:
        view.act(holdings.grant, kid.id, kind, int(amount), label)

    # A mastery is of one particular Conflict, so only a roll can win it.
    kinds = {kind: _(name) for kind, name in phrases.HELD.items() if kind is not Held.MASTERY}
    fields = {"kind": (_("What"), ChoiceField(kinds, Held.GIFT)), **_fields(1, "")}
    view.open(Form(_("What {name} holds", name=kid.name), fields, grant))
