"""What must hold after any run of legal actions."""

from collections import Counter

import msgspec
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.support.random_gm import RandomGM
from tracker.campaign.actions import history
from tracker.campaign.events import Entry, Reason
from tracker.campaign.journal import Journal
from tracker.campaign.records import Held
from tracker.locale import Language, speaking
from tracker.reports.exports import Format, Source, export
from tracker.rules.pool import Source as From

CAPS = {Held.RESERVE: 6, Held.INFORMATION: 3, Held.CONTACT_ITEM: 3}


def seeded(examples):
    checks = [HealthCheck.too_slow, HealthCheck.function_scoped_fixture]
    options = settings(
        max_examples=examples, derandomize=True, database=None, deadline=None,
        suppress_health_check=checks,
    )  # fmt: skip
    return lambda test: options(given(seed=st.integers(0, 10**6))(test))


def check_attempt(roll, attempt):
    for throw in attempt.throws:
        dice = Counter()
        for part in throw.parts:
            dice[part.source] += part.dice
        assert throw.dice == max(1, dice.total())
        assert dice[From.INFORMATION] <= 3
        assert dice[From.HELP] == bool(throw.helpers)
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
    assert (replayed.campaign, replayed.live) == (gm.campaign, gm.journal.live)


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


@seeded(12)
def test_every_export_can_be_made_and_keeps_secrets_from_the_players(seed):
    journal = RandomGM(seed).play(400).journal
    for format in Format:
        with speaking(list(Language)[seed % 2]):
            assert "SECRET" not in "".join(export(Source("Title", journal), format))
            assert "SECRET" in "".join(export(Source("Title", journal, gm=True), format))
