"""What one phone can do: its kids' rolls, what they may ask for, and the GM's answers."""

from datetime import datetime, timedelta
from typing import NamedTuple

from tracker.campaign.actions import settling, throwing
from tracker.campaign.actions.standing import passes
from tracker.campaign.creation.patches import PLAYERS_FIELDS
from tracker.campaign.events.records import Id
from tracker.campaign.model import sheets
from tracker.campaign.model.roll import Roll
from tracker.campaign.model.state import Kid
from tracker.campaign.rolling import pools
from tracker.campaign.secrecy.public import PlayersJournal
from tracker.locale import N_, _
from tracker.reports.players.rolls import AttemptCard, RollCard, roll_card
from tracker.reports.wording import phrases
from tracker.reports.wording.choices import ChoiceGroup, choice_groups, offer_name
from tracker.reports.wording.names import Names
from tracker.reports.wording.requests import asker, request_words
from tracker.rules.further import SKILL_COST
from tracker.rules.pool import Source
from tracker.rules.traits import SKILL_RANGE, Attribute, Skill
from tracker.seats import requests as asks
from tracker.seats.seating import MOST_KIDS_FOR_A_PHONE, Request, Verdict, phone_number
from tracker.seats.taps import SeatView, roll_version

YES_SHOWN_FOR, NO_SHOWN_FOR = timedelta(seconds=20), timedelta(minutes=2)
_VERDICTS = {
    Verdict.WAITING: N_("Waiting for the GM"),
    Verdict.GRANTED: N_("The GM said yes"),
    Verdict.REFUSED: N_("The GM said no"),
    Verdict.LAPSED: N_("Play has moved on"),
}
_FORMS = {
    "friends": N_("The other kids"),
    "hideout": N_("Our Hideout"),
    "sheetchange": N_("Change your sheet"),
}


class RequestCard(NamedTuple):
    id: int
    kid: Id
    verdict: Verdict
    heading: str
    words: str
    reason: str


class RollExtra(NamedTuple):
    """Something to tick for a roll. It has a box for each time that it can be taken."""

    ref: str
    label: str
    times: int


class OwnRoll(NamedTuple):
    """A roll that one of the phone's kids makes or helps."""

    kid: Id
    card: RollCard
    attempt: AttemptCard
    version: str
    choices: list[ChoiceGroup]
    has_chosen_a_state: bool
    extras: list[RollExtra]
    """The player may still ask to add these."""


class ChanceToHelp(NamedTuple):
    kid: Kid
    roll: Id
    friend: Kid
    threat: bool


class SeatCard:
    """All that the page's templates need to draw the controls of one phone."""

    def __init__(
        self, players: PlayersJournal, view: SeatView, now: datetime, token: int = 0
    ) -> None:
        """`token` identifies this phone's draft of a new kid."""
        self.campaign, self._names = players.campaign, Names(players)
        self.view, self._now, self._token = view, now, token
        self.kids = {id: self.campaign.kids[id] for id in view.kids if id in self.campaign.kids}

    def has_asked(self, kid: Id, kind: str) -> bool:
        """Return whether such a request is waiting."""
        return any(it.verdict is Verdict.WAITING for it in self._requests_of(kid, kind))

    def _requests_of(self, kid: Id, kind: str) -> list[Request]:
        """`kind` is the `type` that a request's form sends."""
        own = (it for it in self.view.requests if it.kid == kid)
        return [it for it in own if type(it.ask).__name__.lower() == kind]

    @property
    def has_room(self) -> bool:
        return len(self.kids) < MOST_KIDS_FOR_A_PHONE

    @property
    def has_asked_for_a_kid(self) -> bool:
        waiting = (it for it in self.view.requests if it.verdict is Verdict.WAITING)
        return any(isinstance(it.ask, asks.NewKid) for it in waiting)

    @property
    def accepted_kid(self) -> Id:
        """Return the id of the kid made on this phone, or "" until the GM accepts them."""
        return next((it.kid for it in self._sent if it.verdict is Verdict.GRANTED), "")

    @property
    def is_unaccepted(self) -> bool:
        """Return whether the new kid has been sent to the GM, and is waiting or was sent back."""
        return bool(self._sent) and not self.accepted_kid

    @property
    def _sent(self) -> list[Request]:
        return [it for it in self.view.requests if getattr(it.ask, "token", None) == self._token]

    def available_forms(self, kid: Id) -> dict[str, str]:
        """Return the label of each form that the kid's player can fill in now, by its `type`."""
        kinds = (it for it in _FORMS if it != "friends" or len(self.campaign.party) > 1)
        return {kind: _(_FORMS[kind]) for kind in kinds if not self.has_asked(kid, kind)}

    def was_accepted(self, kid: Id, kind: str, field: str) -> bool:
        """Return whether the GM accepted the latest words that were sent for this form's field."""
        verdicts = [
            it.verdict
            for it in self._requests_of(kid, kind)
            if isinstance(it.ask, asks.Writing) and field in it.ask.fields
        ]
        return verdicts[-1:] == [Verdict.GRANTED]

    def unfilled_forms(self, kid: Id) -> list[str]:
        """Return the `type` of each form of session zero that the player has yet to fill in."""
        lines = self.kids[kid].friends
        others = (it.id for it in self.campaign.party if it.id != kid)
        is_missing = {
            "friends": not all(map(lines.get, others)),
            "hideout": not self.campaign.hideout,
        }
        return [kind for kind in self.available_forms(kid) if is_missing.get(kind)]

    def editable_fields(self, kid: Id) -> dict[str, str]:
        """Return the sheet's fields as its player knows them, without the scores."""
        fields = sheets.to_fields(self.kids[kid].sheet) | {"problem": self.view.kids[kid].problem}
        hidden = (*Attribute, *Skill, "short_name")
        hidden += () if self.campaign.further_rules else sheets.FURTHER_FIELDS
        return {field: fields[field] for field in PLAYERS_FIELDS if field not in hidden}

    @property
    def requests(self) -> list[RequestCard]:
        """Return the waiting requests, and the latest answer unless the page shows it elsewhere."""
        known = [it for it in self.view.requests if asker(self.campaign, it)]
        waiting = [it for it in known if it.verdict is Verdict.WAITING]
        answered = sorted((it for it in known if it not in waiting), key=lambda it: it.at)
        news = [it for it in answered[-1:] if self._is_news(it, waiting)]
        return [
            RequestCard(
                it.id, it.kid, it.verdict, _(_VERDICTS[it.verdict]), self._brief(it), it.reason
            )
            for it in (*news, *waiting)
        ]

    def _is_news(self, answered: Request, waiting: list[Request]) -> bool:
        """Return whether to show this answer. Refused writing stays in sight until it is resent."""
        age, ask = self._now - answered.at, answered.ask
        if answered.verdict is Verdict.GRANTED:
            return age < YES_SHOWN_FOR and not isinstance(ask, asks.Joining | asks.Rolling)
        if any(type(it.ask) is type(ask) for it in waiting):
            return False
        return age < NO_SHOWN_FOR or isinstance(ask, asks.Writing)

    def _brief(self, request: Request) -> str:
        """Sum a request up without its written words, which would fill a small screen."""
        if isinstance(ask := request.ask, asks.NewKid):
            words = _("phone {number}", number=phone_number(request.phone))
        elif isinstance(ask, asks.Writing):
            words = _(_FORMS[type(ask).__name__.lower()])
        else:
            words = request_words(self.campaign, request)
        return f"{asker(self.campaign, request)} · {words}"

    @property
    def rolls(self) -> list[OwnRoll]:
        """Return the rolls of this phone's kids, with those yet to be thrown first."""
        rolls = self.campaign.rolls.values()
        own = (self._own(roll, kid) for roll in rolls for kid in self.kids if kid in roll.involved)
        return sorted(own, key=lambda it: bool(it.attempt.faces))

    def _own(self, roll: Roll, kid: Id) -> OwnRoll:
        campaign, card = self.campaign, roll_card(self.campaign, roll, self._names)
        attempt = roll.attempt_with(kid)
        may_add = attempt.waiting and attempt.kid == kid and not self.has_asked(kid, "moredice")
        taken = throwing.plan_of(campaign, attempt).taken
        return OwnRoll(
            kid,
            card,
            next(each for each in card.attempts if each.kid == attempt.kid),
            roll_version(campaign, roll, kid),
            choice_groups(campaign, roll, kid),
            kid in settling.chosen_states(campaign, roll),
            [it for it in self.roll_extras(kid, attempt.skill) if may_add and it.ref not in taken],
        )

    def roll_extras(self, kid: Id, skill: Skill | None) -> list[RollExtra]:
        """Return what the kid may add before the throw.

        Pride and gifts are left out, since they lose nothing by waiting for the dice.
        """
        return [
            RollExtra(
                offer.ref,
                phrases.part_name(offer.source, offer.label)
                if offer.source is Source.RESERVE
                else offer_name(offer),
                offer.times,
            )
            for offer in pools.offers(self.campaign, self.kids[kid])
            if offer.source or (offer.skips_dice and skill is Skill.CONTACT)
        ]

    @property
    def chances_to_help(self) -> list[ChanceToHelp]:
        campaign = self.campaign
        return [
            ChanceToHelp(kid, roll.id, campaign.kids[friend], roll.threat)
            for roll in campaign.rolls.values()
            for friend in roll.waiting
            for kid in self.kids.values()
            if kid.id not in roll.involved
            and not self.has_asked(kid.id, "help")
            and passes(throwing.require_helper, roll, friend, kid)
        ]

    def can_ask_to_roll(self, kid: Id) -> bool:
        is_free = not self.campaign.roll_of(kid) and not self.has_asked(kid, "newroll")
        return kid in self.kids and not self.kids[kid].absent and is_free

    def skills_to_raise(self, kid: Id) -> dict[Skill, int]:
        own = self.kids[kid]
        can_pay = self.campaign.further_rules and own.experience >= SKILL_COST
        levels = own.sheet.skills.items() if can_pay else ()
        return {skill: level for skill, level in levels if level + 1 in SKILL_RANGE}
