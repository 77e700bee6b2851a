"""In random play, a phone offers all that the rules allow its player, and tells no secret."""

import itertools
import random
from pathlib import Path

import pytest
from msgspec.structs import replace

from tests.support.phones import Phone
from tests.support.random_gm import RandomGM
from tests.support.secrets import numbered_words, secrets_in
from tests.support.seeds import seeded
from tracker.campaign.actions import improving, party as members, settling, spending, throwing
from tracker.campaign.actions.choices import Choice, Move
from tracker.campaign.events import Boon
from tracker.campaign.journal.draft import Draft
from tracker.campaign.model.roll import EffectTarget
from tracker.errors import Refused
from tracker.locale import Language
from tracker.rules import Condition, Skill
from tracker.rules.conditions import MILD
from tracker.rules.effects import Effect, Question, Use
from tracker.rules.outcomes import RollKind
from tracker.seats import requests
from tracker.seats.desk import Desk
from tracker.seats.taps import Choose
from tracker.web.parts import PARTS


def allowed(gm, roll, kid):
    """Find the choices independently, by trying each of the GM's own actions."""

    def changes(action, *arguments):
        draft = Draft(gm.journal, random.Random(0), gm.clock())
        try:
            action(draft, roll.id, *arguments)
        except (Refused, KeyError):
            return False
        return any(event.KIND == "roll" for event in draft.events)

    own, attempt = gm.campaign.kids[kid], roll.attempts.get(kid)
    whom = itertools.product(gm.campaign.kids, (None, *Condition))
    targets = [EffectTarget(*each) for each in whom]
    states = [it for it in Condition if it is Condition.BROKEN or not own.conditions >= set(MILD)]
    tried = [
        *((Choice(Move.PUSH, it), improving.push, kid, it) for it in states),
        *((Choice(Move.SACRIFICE, it), improving.sacrifice, kid, it) for it in states),
        (Choice(Move.LUCK), improving.use_luck, kid),
        (Choice(Move.PRIDE), improving.add_success, kid, Boon.PRIDE),
        (Choice(Move.GIFT), improving.add_success, kid, Boon.GIFT),
        *((Choice(Move.USE, it), spending.choose_use, kid, it) for it in Use),
        *((Choice(Move.ASK, it), spending.ask, kid, it) for it in Question),
    ]
    for effect, target in itertools.product(Effect, (None, *targets)):
        tried.append((Choice(Move.BUY, effect, target), spending.buy, kid, effect, target))
    for target in (it for it in targets if it != roll.chosen_states.get(kid)):
        is_own = target.kid == kid
        choice = (
            Choice(Move.PAY, target.condition) if is_own else Choice(Move.COMFORT, None, target)
        )
        tried.append((choice, settling.choose_state, kid, target))
    if attempt and attempt.waiting:
        plan = throwing.plan_of(gm.campaign, attempt)
        conflict = gm.campaign.conflict(roll.scene, roll.conflict)
        defences = conflict.challenge.skills if conflict and conflict.challenge.attack else Skill
        for skill in [plan.skill] if plan.skill else defences:
            plans = {kid: replace(plan, skill=skill)}
            tried.append((Choice(Move.THROW, skill), throwing.throw, plans))
    return {choice.id for choice, *action in tried if changes(*action)}


def table_of_phones(seed):
    gm = RandomGM(seed, words=numbered_words())
    desk = Desk(gm.game, Path("campaign.json"), pytest.fail)
    language = list(Language)[seed % 2]
    return gm, desk, [Phone(gm.game, desk, kid, language).sit() for kid in gm.ids]


@seeded(4)
def test_a_phone_offers_exactly_what_the_rules_allow_and_each_works(seed):
    gm, _desk, phones = table_of_phones(seed)
    done = set()
    for _step in range(250):
        gm.step()
        phone = gm.pick(phones)
        rolls = [it for it in gm.campaign.rolls.values() if phone.kid in it.involved]
        if not rolls or phone.kid not in phone.view.kids:
            continue
        taps = [it for it in phone.taps(phone.pages(inside="#dock")) if isinstance(it.wish, Choose)]
        for roll in rolls:
            offered = {it.wish.choice for it in taps if it.wish.roll == roll.id}
            assert offered - {Move.NAME} == allowed(gm, roll, phone.kid)
        if taps:
            tap = gm.pick(taps)
            assert phone.take(tap) == ""
            assert gm.journal.live[-1].by == phone.kid
            done.add(tap.wish.choice.partition("/")[0])
    assert len(done) >= 4


@seeded(4)
def test_no_page_or_reply_has_a_secret_or_the_problem_of_another_seat(seed):
    gm, desk, phones = table_of_phones(seed)
    for kid in gm.ids:
        sheet = replace(gm.kid(kid).sheet, problem=f"problem of {kid}! (GM: SECRET)")
        gm.do(members.edit_sheet, kid, sheet)
    phones.append(Phone(gm.game, desk, gm.nuria))
    earlier = []
    for _round in range(40):
        gm.play(gm.journal.next_seq + 8)
        phone = gm.pick(phones)
        pages = [*phone.pages(), *(phone.html(part=it, kid=gm.any_kid()) for it in PARTS)]
        earlier += gm.some(phone.taps(pages), 6)
        taps = (replace(it, phone=phone.id, turn=phone.view.turn) for it in gm.some(earlier, 8))
        told = " ".join([*pages, *map(phone.take, taps)])
        assert secrets_in(told, gm.campaign) == []
        assert {it for it in gm.ids if f"problem of {it}!" in told} <= set(phone.view.kids)
        for request in desk.seating.waiting[:1]:
            if isinstance(request.ask, requests.Seat):
                desk.refuse(request, "No (GM: SECRET)")
            elif desk.follow() or desk.is_waiting(request):
                desk.grant(request, gm.do)


def test_each_choice_says_what_it_costs_and_gives(further, desk):
    phone = Phone(further.game, desk, further.marta).sit()
    further.mark(further.marta, *MILD)
    further.roll(further.marta, Skill.LEAD, sixes=2)
    page = phone.html()
    assert "Costs a fifth State, which means Broken. Throws 2 dice again." in page
    assert "Costs 1 of 4 Luck." in page
    assert "costs 2 dice of the reserve" in page
    assert "heals a friend’s State, and gives no reserve" in page


def test_a_partial_win_within_reach_is_offered(further, desk):
    phone = Phone(further.game, desk, further.marta).sit()
    further.together(RollKind.EXTENDED, {further.marta: 1, further.nuria: 1})
    assert "2 more, from anyone, would make it a partial win." in phone.html()
