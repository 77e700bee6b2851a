"""A player's request in words, for the GM's list and for the phone that waits."""

from collections import Counter
from typing import NamedTuple, assert_never

from tracker.campaign.events.records import Id
from tracker.campaign.model import sheets
from tracker.campaign.model.state import Campaign
from tracker.campaign.rolling import pools
from tracker.locale import _, ngettext
from tracker.locale.formats import listed
from tracker.locale.terms import term
from tracker.reports.wording import phrases
from tracker.reports.wording.choices import offer_name
from tracker.rules.further import Merit
from tracker.seats import requests as asks
from tracker.seats.seating import Request, Verdict, phone_number
from tracker.text.strings import one_line


def request_words(campaign: Campaign, request: Request) -> str:
    match ask := request.ask:
        case asks.Seat():
            return _("A seat for phone {number}", number=phone_number(request.phone))
        case asks.NewRoll():
            said = _("Roll {skill}", skill=term(ask.skill))
            return phrases.with_aside(said, _things(campaign, request.kid, ask.taken))
        case asks.MoreDice():
            return _("Add to the roll: {things}", things=_things(campaign, request.kid, ask.taken))
        case asks.Help():
            friend = campaign.kids.get(ask.friend)
            return _("Help {name}", name=friend.name if friend else "?")
        case asks.Anchor():
            return ": ".join(filter(None, (_("See their Anchor"), ask.text)))
        case asks.Note():
            return f"{_('A note for the log')}: {ask.text}"
        case asks.Experience():
            numbers = listed(str(n) for n, merit in enumerate(Merit, 1) if merit in ask.merits)
            return ngettext(
                "{n} point of experience, for question {numbers}",
                "{n} points of experience, for questions {numbers}",
                len(ask.merits),
                numbers=numbers,
            )
        case asks.RaiseSkill():
            level = campaign.kids[request.kid].sheet.skills[ask.skill]
            was = level - (request.verdict is Verdict.GRANTED)
            return f"{_('Raise {skill}', skill=term(ask.skill))} {was} → {was + 1}"
        case asks.NewKid():
            who = phrases.described(sheets.from_fields(ask.fields))
            made = _("A new kid, from phone {number}", number=phone_number(request.phone))
            return f"{made}: {who}" if who else made
        case asks.SheetChange() | asks.Friends() | asks.Hideout():
            changes = changes_asked(campaign, request.kid, ask)
            return " · ".join(it.in_words for it in changes)
    assert_never(ask)


class Change(NamedTuple):
    field: str
    label: str
    before: str
    after: str

    @property
    def in_words(self) -> str:
        if self.field == "problem":
            return _("A new problem")
        is_news = self.before and self.before != self.after
        return f"{self.label}: {f'{self.before} → ' if is_news else ''}{self.after or '—'}"


def changes_asked(campaign: Campaign, kid: Id, ask: asks.Writing) -> list[Change]:
    sheet = campaign.kids[kid].sheet
    if isinstance(ask, asks.Friends):
        labels = {id: _("About {name}", name=it.name) for id, it in campaign.kids.items()}
        before = campaign.kids[kid].friends
    elif isinstance(ask, asks.Hideout):
        labels = {"name": _("Hideout"), "description": _("Description")}
        before = {"name": campaign.hideout, "description": campaign.hideout_description}
    else:
        labels = {field: _(label) for field, label in sheets.LABELS.items()}
        before = sheets.to_fields(sheet)
    after = ask.fields_for(sheet) if isinstance(ask, asks.SheetChange) else ask.fields
    return [
        Change(field, label, before.get(field, ""), after[field])
        for field, label in labels.items()
        if field in after
    ]


def asker(campaign: Campaign, request: Request) -> str:
    """Return the name of the kid whom the request is for, or "" if that kid has been undone."""
    if kid := campaign.kids.get(request.kid):
        return kid.name
    return one_line(request.ask.fields["name"]) if isinstance(request.ask, asks.NewKid) else ""


def _things(campaign: Campaign, kid: Id, taken: tuple[str, ...]) -> str:
    times = Counter(taken)
    return ", ".join(
        f"{times[offer.ref]}× {offer_name(offer)}" if offer.times > 1 else offer_name(offer)
        for offer in pools.offers(campaign, campaign.kids[kid])
        if offer.ref in times
    )
