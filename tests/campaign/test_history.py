"""Undo, redo and corrections."""

import pytest
from msgspec.structs import replace

from tracker.campaign.actions import (
    health,
    history,
    improving,
    party as members,
    sessions,
    spending,
)
from tracker.campaign.corrections import line_edits, roll_edits
from tracker.campaign.corrections.blocked import CorrectionBlocked
from tracker.campaign.events import Boon
from tracker.campaign.journal.journal import CHECKPOINT_EVERY, Journal
from tracker.campaign.model.roll import EffectTarget
from tracker.campaign.model.state import Campaign
from tracker.errors import Refused
from tracker.reports.log.summaries import obstacle
from tracker.rules import Condition, Skill
from tracker.rules.effects import Effect, Use

UPSET, SCARED, EXHAUSTED, INJURED, BROKEN = Condition


def latest(party):
    entry = party.journal.live[-1]
    return entry.seq, len(entry.events) - 1


def ten_more_things(party):
    for number in range(10):
        party.do(sessions.note, f"Note {number}")


def test_undo_goes_back_to_nothing_and_redo_brings_back_the_same_faces(party):
    roll = party.roll(party.nuria, sixes=2)
    for number in range(2 * CHECKPOINT_EVERY):
        party.do(health.describe_hideout, f"Hut {number}", "")
    end, count = party.campaign, len(party.journal.live)
    for _each in range(count):
        party.do(history.undo)
    assert party.campaign == Campaign()
    with pytest.raises(Refused, match="nothing to undo"):
        party.do(history.undo)
    for _each in range(count):
        party.do(history.redo)
    assert party.campaign == end
    assert party.throw(roll, party.nuria).faces == (6, 6, 1)


def test_undo_steps_back_inside_a_roll_and_survives_a_restart(party):
    roll = party.roll(party.nuria)
    party.do(improving.push, roll, party.nuria, UPSET)
    party.do(history.undo)
    restarted = Journal(party.journal.entries)
    assert len(restarted.campaign.rolls[roll].attempts[party.nuria].throws) == 1
    assert restarted.campaign.kids[party.nuria].conditions == set()
    assert restarted.redoable.seq == party.journal.entries[-2].seq


def test_a_new_action_ends_what_could_be_redone(party):
    party.mark(party.nuria, UPSET)
    party.do(history.undo)
    party.mark(party.inigo, SCARED)
    with pytest.raises(Refused, match="nothing to redo"):
        party.do(history.redo)


def test_the_wrong_kid_and_the_wrong_state_are_corrected_without_losing_the_rest(party):
    party.mark(party.nuria, UPSET)
    mistake = latest(party)
    later = party.roll(party.nuria)
    ten_more_things(party)
    party.do(line_edits.change_kid, *mistake, party.inigo)
    party.do(line_edits.change_condition, *mistake, INJURED)
    assert party.states(party.nuria) == []
    assert party.states(party.inigo) == ["injured"]
    assert party.throw(later, party.nuria).dice == 2
    assert party.log()[-1] == "Note 9"
    party.do(history.undo)
    party.do(history.undo)
    assert party.states(party.nuria) == ["upset"]
    assert party.states(party.inigo) == []


def test_a_correction_respects_a_later_recovery_and_rewords_it(party):
    party.mark(party.nuria, UPSET)
    mistake = latest(party)
    party.do(health.visit_hideout, party.ids[:2])
    party.do(line_edits.change_kid, *mistake, party.inigo)
    assert party.states(party.inigo) == []
    assert party.log()[-1] == "Nuria and Íñigo rest in the Hideout. Íñigo recovers from Upset."


def test_a_correction_that_was_impossible_then_is_refused(party):
    party.mark(party.inigo, UPSET)
    party.mark(party.nuria, UPSET)
    with pytest.raises(Refused, match="Íñigo already has Upset marked"):
        party.do(line_edits.change_kid, *latest(party), party.inigo)


def test_a_roll_that_never_happened_takes_its_costs_and_gains_with_it(party):
    fence = party.conflict()
    roll = party.roll(party.inigo, conflict=fence)
    party.dice.sixes(3)
    party.do(improving.push, roll, party.inigo, UPSET)
    for kid in (party.nuria, party.marta):
        party.do(spending.buy, roll, party.inigo, Effect.GIFT, EffectTarget(kid))
    party.settle(roll)
    later = party.roll(party.nuria)
    party.do(improving.add_success, later, party.nuria, Boon.GIFT)
    party.do(history.undo)
    party.do(roll_edits.strike_roll, roll)
    assert party.states(party.inigo) == []
    assert party.holds(party.marta) == []
    assert party.now(fence).outcome is None
    assert party.outcome(later, party.nuria) == "failure"
    assert not any("Íñigo rolls" in line for line in party.log())


def test_striking_the_first_roll_of_a_session_keeps_the_session(party):
    party.do(roll_edits.strike_roll, party.roll(party.nuria))
    assert party.campaign.in_session
    assert party.campaign.rolls == {}


def test_a_roll_moves_to_the_kid_who_made_it(party):
    roll = party.roll(party.nuria, Skill.LEAD)
    party.dice.sixes(1)
    party.do(improving.push, roll, party.nuria, UPSET)
    party.settle(roll)
    party.do(roll_edits.change_roller, roll, party.nuria, party.marta)
    assert party.states(party.marta) == ["upset"]
    assert party.holds(party.marta) == [("reserve", 2, "")]
    assert party.states(party.nuria) == []
    assert party.holds(party.nuria) == []


def test_notes_are_added_to_and_corrected_in_a_past_session(party):
    party.do(sessions.note, "A robto")
    typo = latest(party)
    party.do(sessions.start_session)
    party.do(line_edits.reword, *typo, "A robot")
    party.do(line_edits.add_note_at, typo[0], "It was blue")
    assert party.log()[-3:] == ["A robot", "It was blue", "Session 2 begins."]


def test_a_renamed_kid_is_renamed_in_the_past_too(party):
    party.mark(party.nuria, UPSET)
    party.do(members.edit_sheet, party.nuria, replace(party.kid(party.nuria).sheet, name="Núria"))
    assert "The GM marks Núria as Upset." in party.log()


def test_a_roll_does_not_move_to_a_kid_who_could_not_have_paid_for_it(party):
    party.mark(party.inigo, UPSET)
    roll = party.roll(party.nuria)
    party.do(improving.push, roll, party.nuria, UPSET)
    price = party.journal.live[-1].seq
    party.settle(roll)
    with pytest.raises(Refused, match="Íñigo already has Upset marked"):
        party.do(roll_edits.change_roller, roll, party.nuria, party.inigo)
    with pytest.raises(Refused, match="not corrected here"):
        party.do(line_edits.change_kid, price, 0, party.marta)


def test_a_later_edit_of_the_sheet_does_not_keep_a_struck_item(party):
    roll = party.roll(party.pablo, Skill.TINKER, sixes=1)
    party.do(spending.choose_use, roll, party.pablo, Use.BUILD)
    party.settle(roll)
    party.do(members.edit_sheet, party.pablo, replace(party.kid(party.pablo).sheet, player="Ana"))
    party.do(roll_edits.strike_roll, roll)
    assert party.kid(party.pablo).sheet.items == ()
    assert party.kid(party.pablo).sheet.player == "Ana"


def test_striking_a_lead_roll_leaves_one_reserve(party):
    rolls = []
    for sixes in (1, 2, 3):
        rolls.append(party.roll(party.marta, Skill.LEAD, sixes))
        party.settle(rolls[-1])
    party.do(roll_edits.strike_roll, rolls[1])
    assert party.holds(party.marta) == [("reserve", 6, "")]


def test_an_unnamed_relationship_can_be_named_from_its_line(party):
    roll = party.roll(party.marta, Skill.CHARM, 2, party.conflict(description="Talk"))
    party.do(spending.buy, roll, party.marta, Effect.RELATIONSHIP)
    party.settle(roll)
    assert party.kid(party.marta).sheet.relationships == "someone won over in “Talk”"
    party.do(line_edits.reword, *latest(party), "The guard")
    assert party.kid(party.marta).sheet.relationships == "The guard"


def test_a_refused_correction_says_when_the_state_in_its_way_was_held(party):
    party.mark(party.nuria, Condition.UPSET)
    party.clock.advance(minutes=10)
    party.mark(party.marta, Condition.UPSET)
    mistaken = party.journal.live[-1].seq
    party.clock.advance(minutes=10)
    party.do(health.clear, party.nuria, Condition.UPSET)
    with pytest.raises(CorrectionBlocked) as refusal:
        party.do(line_edits.change_kid, mistaken, 0, party.nuria)
    said = obstacle(party.journal, refusal.value)
    assert said.endswith("It was held from 20:00 (Session 1) to 20:20 (Session 1).")


def test_every_step_back_and_forth_over_a_checkpoint_agrees_with_a_fresh_reading(party):
    for number in range(CHECKPOINT_EVERY + 5):
        party.do(health.describe_hideout, f"Hut {number}", "")
    for step in [history.undo] * 25 + [history.redo] * 25:
        party.do(step)
        assert party.campaign == Journal(party.journal.entries).campaign


def test_undo_returns_to_the_very_campaign_that_was_there(party):
    before = party.campaign
    party.mark(party.nuria, UPSET)
    party.do(history.undo)
    assert party.campaign is before
