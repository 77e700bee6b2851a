"""What must hold after any run of legal actions."""

from collections import Counter
from contextlib import suppress

import msgspec

from tests.support.random_gm import NothingToPick, RandomGM
from tests.support.secrets import for_the_players, numbered_words, secrets_in
from tests.support.seeds import seeded
from tracker.campaign import events as e
from tracker.campaign.actions import history
from tracker.campaign.corrections import restoring
from tracker.campaign.corrections.legality import rule_violations
from tracker.campaign.events import Entry, Reason
from tracker.campaign.events.records import Held
from tracker.campaign.fold import apply
from tracker.campaign.journal.journal import Journal
from tracker.campaign.model.state import Campaign
from tracker.errors import Refused
from tracker.rules.conditions import Condition
from tracker.rules.pool import Source

CAPS = {Held.RESERVE: 6, Held.INFORMATION: 3, Held.CONTACT_ITEM: 3}


def check_attempt(roll, attempt):
    for throw in attempt.throws:
        dice = Counter()
        for part in throw.parts:
            dice[part.source] += part.dice
        assert throw.dice == max(1, dice.total())
        assert dice[Source.INFORMATION] <= 3
        assert dice[Source.HELP] == bool(throw.helpers)
    reasons = Counter(throw.reason for throw in attempt.throws)
    assert max(reasons[Reason.FIRST], reasons[Reason.PUSH], reasons[Reason.LUCK]) <= 1
    assert len(attempt.bought) <= max(0, attempt.successes - roll.need)
    assert len(attempt.questions) <= 2 + len(attempt.bought)


@seeded(40)
def test_pools_add_up_no_cap_is_passed_and_no_roll_is_pushed_twice(seed):
    gm = RandomGM(seed)
    for _step in range(600):
        gm.step()
        campaign = gm.campaign
        for roll in campaign.rolls.values():
            for attempt in roll.attempts.values():
                check_attempt(roll, attempt)
        assert all(held.amount <= CAPS.get(held.kind, 99) for held in campaign.holdings.values())
        for kid in campaign.kids.values():
            assert len(campaign.held_by(kid.id, Held.RESERVE)) <= 1
            assert all(1 <= item.bonus <= 3 for item in kid.sheet.items)
            assert max(kid.sheet.skills.values()) <= 5


@seeded(40)
def test_replaying_what_was_saved_gives_the_live_campaign(seed):
    gm = RandomGM(seed).play(400)
    saved = msgspec.json.decode(msgspec.json.encode(gm.journal.entries), type=list[Entry])
    replayed = Journal(saved)
    assert replayed.campaign == gm.campaign
    assert replayed.live == gm.journal.live


@seeded(15)
def test_undo_goes_back_exactly_and_redo_then_changes_nothing(seed):
    gm = RandomGM(seed)
    for _step in range(400):
        before, live = gm.campaign, gm.journal.live.copy()
        gm.step()
        if gm.journal.live[:-1] == live:
            after = gm.campaign
            gm.do(history.undo)
            assert gm.campaign == before
            gm.do(history.redo)
            assert gm.campaign == after


@seeded(30)
def test_after_any_play_corrections_and_undo_every_live_event_was_legal(seed):
    gm = RandomGM(seed)
    for _step in range(500):
        gm.step()
        if gm.random.random() < 0.3:
            with suppress(Refused, NothingToPick):
                gm.in_the_past()
    check_every_event(gm)


def check_every_event(gm):
    campaign = Campaign()
    for entry in gm.journal.live:
        events = gm.journal.events(entry)
        assert rule_violations(events, campaign) == []
        for event in events:
            check_by_the_book(event, campaign)
            campaign = apply(campaign, [event])


def check_by_the_book(event, before):
    """Check a few of the rules without the code that judges corrections."""
    kid = before.kids.get(getattr(event, "kid", None))
    match event:
        case e.ConditionMarked():
            assert not {event.condition, Condition.BROKEN} & kid.conditions
            fifth = len(kid.conditions) == 4
            assert (event.condition is Condition.BROKEN) == fifth or (event.cause, fifth) == (
                e.Cause.GM,
                False,
            )
        case e.ConditionCleared():
            assert event.condition in kid.conditions
        case e.HoldingSpent():
            assert before.holdings[event.holding.id].amount >= event.amount
        case e.Thrown(reason=Reason.FIRST):
            assert not kid.broken
        case e.Thrown(reason=Reason.LUCK):
            assert kid.luck


@seeded(25)
def test_a_bookmark_leads_back_to_the_campaign_and_the_redo_of_its_moment(seed):
    gm = RandomGM(seed)
    for _run in range(60):
        if len(gm.journal.live) > 8 and gm.random.random() < 0.5:
            gm.do(history.undo)
        mark, redoable = history.bookmark(gm.journal), gm.journal.redoable
        before = gm.campaign, gm.journal.live.copy()
        for _key in range(gm.random.randrange(6)):
            with suppress(Refused, NothingToPick):
                gm.pick([gm.step, gm.in_the_past])()
        gm.do(history.rewind, mark)
        assert (gm.campaign, gm.journal.live) == before
        assert not redoable or gm.journal.redoable is redoable
        gm.play(gm.journal.next_seq + 3)
    assert Journal(gm.journal.entries).live == gm.journal.live


@seeded(25)
def test_whatever_is_brought_back_is_legal_and_gives_nothing_away(seed):
    gm, restored = RandomGM(seed, words=numbered_words()), 0
    for _round in range(60):
        gm.play(gm.journal.next_seq + 6)
        for _undo in range(gm.random.randint(1, 4)):
            gm.do(history.undo)
        gm.play(gm.journal.next_seq + 1)
        with suppress(Refused, NothingToPick):
            gm.do(restoring.restore, gm.pick(gm.undone_lately()[-8:]).seq)
            restored += 1
    assert restored
    check_every_event(gm)
    assert secrets_in(" ".join(for_the_players(gm.journal)), gm.campaign) == []
