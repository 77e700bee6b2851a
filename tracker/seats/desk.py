"""The GM's side of the phones. It checks every tap against the seat and the rules."""

import random
from collections.abc import Callable
from pathlib import Path

from msgspec.structs import replace

from tracker.campaign.actions.choices import choices_in, choose
from tracker.campaign.events.records import Id
from tracker.campaign.game import Game
from tracker.campaign.journal.draft import Draft
from tracker.campaign.model.state import Conflict
from tracker.campaign.model.validation import clean_text
from tracker.campaign.story.merits import known_merits, latest_award
from tracker.errors import Refused
from tracker.locale import _, speaking
from tracker.markdown.asides import asides_in, without_asides
from tracker.seats import seating as seat_file
from tracker.seats.requests import (
    LONGEST_TEXT,
    Anchor,
    Ask,
    Experience,
    Joining,
    NewKid,
    NewRoll,
    Note,
    Seat,
    SheetChange,
    Writing,
    fields_allowed,
    grant,
)
from tracker.seats.seating import MOST_KIDS_FOR_A_PHONE, Phone, Request, Seating, Verdict
from tracker.seats.taps import Choose, OwnKid, SeatView, Tap, Withdraw, roll_version
from tracker.text.strings import shortened

MOST_WAITING_FOR_A_PHONE = 6
MOST_WAITING_FOR_SEATS = 20
_ANSWERS_KEPT = 40


class Desk:
    def __init__(self, game: Game, campaign: Path, warn: Callable[[str], None]) -> None:
        """`warn` tells the GM that something could not be saved."""
        self._game, self._path, self._warn = game, campaign, warn
        self.seating = seat_file.load(campaign)
        self._followed_to = 0

    # A phone's taps

    def take(self, tap: Tap, real_dice: bool) -> str:
        """Carry a tap out or queue it. Return any refusal in the phone's language, or else ""."""
        try:
            with speaking(tap.language):
                step = self._checked(tap, real_dice)
        except Refused as refusal:
            return str(refusal)
        try:
            step()
        except Refused as failure:
            # Only the GM gets the message, since it may hold a path on the GM's computer.
            self._warn(str(failure))
            with speaking(tap.language):
                return _("Not done: the GM’s computer could not save it.")
        return ""

    def _checked(self, tap: Tap, real_dice: bool) -> Callable[[], None]:
        """Check a tap, and return the function that carries it out.

        Every check reads the players' campaign, so that no refusal can tell a secret.
        """
        seating, wish = self.seating, tap.wish
        needs_a_seat = not isinstance(wish, Joining | Withdraw)
        if needs_a_seat and seating.seats.get(tap.kid) != tap.phone:
            raise Refused(_("This phone does not have that kid’s seat."))
        if tap.turn != seating.turns.get(tap.phone, 0):
            raise _moved_on()
        seating = replace(seating, turns=seating.turns | {tap.phone: tap.turn + 1})
        if isinstance(wish, Choose):
            action = self._checked_choice(tap.kid, wish, real_dice)

            def play() -> None:
                self._save(seating)
                self._game.do(action)

            return play
        if isinstance(wish, Withdraw):
            seating = _without(seating, tap.phone, wish)
        else:
            kid = "" if isinstance(wish, NewKid) else tap.kid
            seating = self._with_request(seating, tap.phone, kid, self._cleaned(kid, wish))
        return lambda: self._save(seating)

    def _checked_choice(self, kid: Id, wish: Choose, real_dice: bool) -> Callable[[Draft], None]:
        known = self._game.players.campaign
        roll = known.rolls.get(wish.roll)
        if not roll or kid not in roll.involved or wish.saw != roll_version(known, roll, kid):
            raise _moved_on()
        choice = next((it for it in choices_in(known, roll, kid) if it.id == wish.choice), None)
        if not choice:
            raise _moved_on()
        if wish.sixes is not None and not real_dice:
            raise Refused(_("At this table the tracker throws the dice."))

        def action(draft: Draft) -> None:
            choose(draft, wish.roll, kid, choice, wish.sixes, wish.text)

        self._try_out(action)
        return action

    def _cleaned(self, kid: Id, ask: Ask) -> Ask:
        """Strip control characters, and refuse a form with unknown fields or a GM's aside."""
        if isinstance(ask, Note | Anchor):
            return replace(ask, text=clean_text(ask.text, _("Note")))
        if not isinstance(ask, Writing):
            return ask
        if not ask.fields.keys() <= {*fields_allowed(self._game.players.campaign, kid, ask)}:
            raise _moved_on()
        fields = {name: clean_text(words, name) for name, words in ask.fields.items()}
        if not fields:
            raise Refused(_("Nothing has changed."))
        for words in fields.values():
            if asides := asides_in(words):
                marked = shortened(asides[0], 20)
                raise Refused(_("“{words}” is how the GM marks a secret. Reword it.", words=marked))
        if isinstance(ask, SheetChange):
            ask = replace(ask, items_then=self._game.players.campaign.kids[kid].sheet.items)
        return replace(ask, fields=fields)

    def _try_out(self, action: Callable[[Draft], object]) -> None:
        """Raise what the action would be refused for. It saves nothing and uses no real die."""
        draft = Draft(self._game.journal, random.Random(0), self._game.clock())
        try:
            action(draft.as_of(self._game.players.campaign))
        except KeyError:
            raise _moved_on() from None

    def _with_request(self, seating: Seating, phone: Phone, kid: Id, ask: Ask) -> Seating:
        self._try_out(lambda draft: grant(draft, kid, ask))
        own = [each for each in seating.waiting if each.phone == phone]
        for each in own:
            is_same_kind = each.kid == kid and type(each.ask) is type(ask)
            if is_same_kind and (each.ask == ask or not isinstance(ask, Note)):
                raise Refused(_("You have asked for that already."))
        if isinstance(ask, Joining):
            held = {*seating.kids_of(phone)} & {it.id for it in self._game.players.campaign.party}
            if kid in held:
                raise Refused(_("You have this seat already."))
            if len(held) + _count_joining(own) >= MOST_KIDS_FOR_A_PHONE:
                raise Refused(_("One phone can hold two kids, and no more."))
        is_crowded = _count_joining(seating.waiting) >= MOST_WAITING_FOR_SEATS
        if (is_crowded and isinstance(ask, Joining)) or len(own) >= MOST_WAITING_FOR_A_PHONE:
            raise Refused(_("Too many requests are waiting. Let the GM answer first."))
        request = Request(seating.requests_made + 1, phone, kid, ask, self._game.clock())
        return replace(seating, requests=(*seating.requests, request), requests_made=request.id)

    # The GM's answers

    def is_waiting(self, request: Request) -> bool:
        return any(each.id == request.id for each in self.seating.waiting)

    def require_waiting(self, request: Request) -> None:
        if not self.is_waiting(request):
            raise Refused(_("That request is no longer waiting."))

    def grant(
        self, request: Request, do: Callable[..., Id], conflict: Conflict | None = None
    ) -> Id:
        """Grant a request, which the GM may have edited, by running its action through `do`."""
        self.require_waiting(request)
        kid = do(grant, request.kid, request.ask, conflict)
        asked = next(it for it in self.seating.requests if it.id == request.id)
        request = replace(asked, kid=kid)
        seating = self.seating
        if isinstance(request.ask, Joining):
            # A seat has one phone. What the earlier one had asked for waits for the new one.
            requests = tuple(
                replace(it, phone=request.phone)
                if it.kid == request.kid and self.is_waiting(it) and not isinstance(it.ask, Joining)
                else it
                for it in seating.requests
            )
            seats = seating.seats | {request.kid: request.phone}
            seating = replace(seating, seats=seats, requests=requests)
        if not isinstance(request.ask, Seat):
            request = replace(request, entry=self._game.journal.next_seq - 1)
        self._answer(seating, request, Verdict.GRANTED)
        return kid

    def refuse(self, request: Request, reason: str = "") -> None:
        self.require_waiting(request)
        reason = clean_text(reason, _("Reason"), most=LONGEST_TEXT)
        self._answer(self.seating, replace(request, reason=reason), Verdict.REFUSED)

    def unseat(self, kid: Id) -> None:
        seats = {other: phone for other, phone in self.seating.seats.items() if other != kid}
        self._save(replace(self.seating, seats=seats))

    def as_answered_at(self, earlier: Seating) -> Seating:
        """Return today's seating, with the seats and the GM's refusals as in `earlier`.

        Other grants are left alone, since `follow` takes one back when its entry is undone.
        """
        then = {each.id: each for each in earlier.requests}

        def as_it_was(now: Request) -> Request:
            was = then.get(now.id, now)
            is_refusal = Verdict.REFUSED in (was.verdict, now.verdict)
            is_unanswered = Verdict.WAITING is was.verdict is now.verdict
            return was if is_refusal or is_unanswered or isinstance(now.ask, Seat) else now

        kept = {each.id: as_it_was(each) for each in self.seating.requests}
        # `_save` dropped these requests when their kids' seats changed hands.
        dropped = [
            it
            for it in earlier.waiting
            if self.seating.seats.get(it.kid) != earlier.seats.get(it.kid)
        ]
        by_id = {it.id: it for it in dropped} | kept
        requests = tuple(by_id[id] for id in sorted(by_id))
        return replace(self.seating, seats=earlier.seats, requests=requests)

    def go_back(self, earlier: Seating) -> None:
        if (seating := self.as_answered_at(earlier)) != self.seating:
            self._save(seating)

    def _answer(self, seating: Seating, request: Request, verdict: Verdict) -> None:
        answered = replace(request, verdict=verdict, at=self._game.clock())
        requests = tuple(answered if each.id == request.id else each for each in seating.requests)
        self._save(replace(seating, requests=requests))

    def _save(self, seating: Seating) -> None:
        """Save the seating.

        A phone that has lost a kid's seat loses its requests for that kid too.
        """
        held = [
            each
            for each in seating.requests
            if isinstance(each.ask, Joining) or seating.seats.get(each.kid) == each.phone
        ]
        answers = sorted((it for it in held if it.verdict is not Verdict.WAITING), key=_when)
        requests = tuple(each for each in held if each not in answers[:-_ANSWERS_KEPT])
        phones = {*seating.seats.values(), *(each.phone for each in requests)}
        turns = {phone: seating.turns.get(phone, 0) for phone in phones}
        seat_file.save(self._path, seating := replace(seating, requests=requests, turns=turns))
        self.seating = seating

    # Following play

    def follow(self) -> None:
        """A request lapses once play rules it out, and waits again if its entry is undone."""
        if self._followed_to == (seq := self._game.journal.next_seq):
            return
        self._followed_to = seq
        requests = tuple(map(self._as_it_stands, self.seating.requests))
        if requests != self.seating.requests:
            self.seating = replace(self.seating, requests=requests)
            try:
                self._save(self.seating)
            except Refused as failure:
                self._warn(str(failure))

    def _as_it_stands(self, request: Request) -> Request:
        journal = self._game.journal
        if 0 < request.entry < journal.next_seq:
            if journal.is_live(journal.entry(request.entry)):
                return replace(request, verdict=Verdict.GRANTED)
            if request.verdict is Verdict.GRANTED:
                request = replace(request, verdict=Verdict.WAITING)
        # A new kid never lapses. If its name has been taken meanwhile, the GM changes that.
        if request.verdict is not Verdict.WAITING or isinstance(request.ask, NewKid):
            return request
        try:
            self._try_out(lambda draft: grant(draft, request.kid, request.ask))
        except Refused:
            # The GM may have done the same thing from the keyboard, which answers the request.
            is_rolling = isinstance(request.ask, NewRoll) and journal.campaign.roll_of(request.kid)
            is_awarded = isinstance(request.ask, Experience) and latest_award(journal, request.kid)
            verdict = Verdict.GRANTED if is_rolling or is_awarded else Verdict.LAPSED
            return replace(request, verdict=verdict, at=self._game.clock(), entry=0)
        return request

    def views(self, real_dice: bool) -> dict[Phone, SeatView]:
        seating, campaign = self.seating, self._game.campaign
        asks_merits = campaign.further_rules and campaign.session and seating.seats
        merits = known_merits(self._game.journal) if asks_merits else {}

        def own(kid: Id) -> OwnKid:
            is_open = kid in merits and not latest_award(self._game.journal, kid)
            problem = self._game.players.problem_of(kid)
            return OwnKid(problem, frozenset(merits[kid]) if is_open else None)

        party = {kid.id for kid in campaign.party}
        return {
            phone: SeatView(
                {kid: own(kid) for kid in seating.kids_of(phone) if kid in party},
                tuple(
                    replace(it, reason=without_asides(it.reason))
                    for it in seating.requests
                    if it.phone == phone and (it.kid in party or isinstance(it.ask, NewKid))
                ),
                turn,
                real_dice,
            )
            for phone, turn in seating.turns.items()
        }


def _moved_on() -> Refused:
    return Refused(_("Not done: things have changed since. Look again."))


def _when(request: Request) -> float:
    return request.at.timestamp()


def _count_joining(requests: list[Request]) -> int:
    return sum(isinstance(each.ask, Joining) for each in requests)


def _without(seating: Seating, phone: Phone, wish: Withdraw) -> Seating:
    """Remove a request and the phone's answered ones, or an older answer would show again."""
    own = [each for each in seating.requests if each.phone == phone]
    if not any((each.id, each.verdict) == (wish.request, wish.verdict) for each in own):
        raise _moved_on()
    gone = [it for it in own if it.id == wish.request or it.verdict is not Verdict.WAITING]
    return replace(seating, requests=tuple(it for it in seating.requests if it not in gone))
