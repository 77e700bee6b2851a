"""A correction restates what follows it, or is refused for the line in its way."""

import pytest
from msgspec.structs import replace

from tests.support.party import sheet
from tracker.campaign.actions import (
    health,
    holdings,
    improving,
    party as members,
    sessions,
    spending,
)
from tracker.campaign.corrections import line_edits, roll_edits
from tracker.campaign.corrections.blocked import CorrectionBlocked
from tracker.campaign.events import Boon
from tracker.campaign.events.records import Held, Item
from tracker.campaign.model.roll import EffectTarget
from tracker.reports.exports import Format, export
from tracker.reports.exports.excerpt import Excerpt
from tracker.reports.log.summaries import obstacle
from tracker.rules.conditions import Condition
from tracker.rules.effects import Effect, Use
from tracker.rules.outcomes import Outcome, RollKind
from tracker.rules.traits import Skill

UPSET, SCARED, EXHAUSTED, INJURED, BROKEN = Condition


def latest(party, index=-1):
    entry = party.journal.live[-1]
    return entry.seq, index % len(entry.events)


def refused(party, line, correction, *arguments):
    before = party.campaign
    with pytest.raises(CorrectionBlocked) as refusal:
        party.do(correction, *arguments)
    assert line in obstacle(party.journal, refusal.value, party.game.players)
    assert party.campaign is before


def built(party, kid):
    roll = party.roll(kid, Skill.TINKER, sixes=1)
    party.do(spending.choose_use, roll, kid, Use.BUILD)
    party.settle(roll)
    return roll


def items(party, kid):
    return [(item.name, item.bonus) for item in party.kid(kid).sheet.items]


def test_no_state_is_marked_twice_or_cleared_unmarked(party):
    party.mark(party.nuria, UPSET)
    mistake = latest(party)
    party.mark(party.inigo, UPSET)
    refused(party, "The GM marks Íñigo as Upset.", line_edits.change_kid, *mistake, party.inigo)
    party.clock.advance(minutes=5)
    party.do(health.clear, party.nuria, UPSET)
    refused(party, "The GM clears Upset for Nuria.", line_edits.strike, *mistake)


def test_a_push_is_never_free_but_a_threat_can_be_waived(party):
    roll = party.roll(party.nuria, conflict=party.conflict(threat=True))
    party.do(improving.push, roll, party.nuria, UPSET)
    refused(party, "Nuria throws 3 dice again", line_edits.strike, *latest(party, 0))
    party.settle(roll, {party.nuria: SCARED})
    party.do(line_edits.strike, *latest(party))
    assert party.states(party.nuria) == ["upset"]
    assert party.log()[-1] == "The GM spares Nuria the State."


def test_a_holding_that_is_gone_is_not_spent(party):
    roll = party.roll(party.inigo, sixes=2)
    party.do(spending.buy, roll, party.inigo, Effect.GIFT, EffectTarget(party.nuria))
    party.settle(roll)
    party.do(improving.add_success, party.roll(party.nuria), party.nuria, Boon.GIFT)
    refused(party, "Nuria draws on a gift", roll_edits.strike_roll, roll)


def test_a_fifth_state_becomes_the_fourth_but_the_gm_s_own_broken_stands(party):
    for kid, then in ((party.nuria, (SCARED, EXHAUSTED, INJURED, UPSET)), (party.inigo, (BROKEN,))):
        party.mark(kid, UPSET)
        mistake = latest(party)
        party.mark(kid, *then)
        party.do(line_edits.strike, *mistake)
    assert party.states(party.nuria) == ["upset", "scared", "exhausted", "injured"]
    assert party.states(party.inigo) == ["broken"]


def test_without_the_visit_to_the_ancla_the_next_state_is_the_fifth(party):
    party.mark(party.nuria, UPSET, SCARED, EXHAUSTED, INJURED)
    party.do(health.visit_anchor, party.nuria)
    visit = latest(party)
    party.mark(party.nuria, UPSET)
    party.do(line_edits.strike, *visit)
    assert party.kid(party.nuria).broken
    assert party.log()[-1] == "The GM marks Nuria as Broken."


def test_a_roll_does_not_go_to_a_broken_kid_or_luck_to_a_kid_with_none(further):
    further.mark(further.inigo, BROKEN)
    roll = further.roll(further.nuria)
    further.do(improving.use_luck, roll, further.nuria)
    further.settle(roll)
    for kid, why in ((further.inigo, "Broken and cannot roll"), (further.sara, "no Luck left")):
        refused(further, why, roll_edits.change_roller, roll, further.nuria, kid)


def test_a_comfort_does_not_go_to_the_leader_who_gave_it(party):
    for kid in (party.nuria, party.marta):
        party.mark(kid, UPSET)
    roll = party.roll(party.marta, Skill.LEAD, sixes=1)
    party.do(spending.choose_use, roll, party.marta, Use.COMFORT)
    party.settle(roll, comforted={party.marta: EffectTarget(party.nuria, UPSET)})
    refused(party, "cannot go to that kid", line_edits.change_kid, *latest(party), party.marta)
    refused(
        party, "cannot go to that kid", roll_edits.change_roller, roll, party.marta, party.nuria
    )


@pytest.mark.parametrize("on_the_sheet", [False, True])
def test_an_edited_item_follows_its_roll(party, on_the_sheet):
    roll = built(party, party.pablo)
    if on_the_sheet:
        edited = replace(party.kid(party.pablo).sheet, items=(Item("Contraption", 3),))
        party.do(members.edit_sheet, party.pablo, edited)
    else:
        party.do(members.edit_item, party.pablo, 0, Item("Contraption", 3))
    party.do(roll_edits.change_roller, roll, party.pablo, party.sara)
    party.do(line_edits.reword, party.journal.steps_of(roll)[-1].seq, 1, "Radio")
    assert items(party, party.pablo) == []
    assert items(party, party.sara) == [("Radio", 3)]
    party.do(roll_edits.strike_roll, roll)
    assert items(party, party.sara) == []


def test_an_item_does_not_go_to_a_kid_who_has_fifty(party):
    party.do(members.edit_sheet, party.sara, sheet("Sara", items="; ".join(["Saw"] * 50)))
    refused(
        party,
        "Items: 51",
        roll_edits.change_roller,
        built(party, party.pablo),
        party.pablo,
        party.sara,
    )


def test_an_edited_reserve_follows_its_roll_and_its_leader_s_name(party):
    party.settle(roll := party.roll(party.marta, Skill.LEAD, sixes=1))
    (reserve,) = party.campaign.holdings
    party.do(holdings.edit_holding, reserve, 5, "")
    party.settle(party.roll(party.nuria, taken={reserve: 2}))
    party.do(roll_edits.change_roller, roll, party.marta, party.sara)
    party.do(members.edit_sheet, party.sara, replace(party.kid(party.sara).sheet, name="Sarah"))
    assert party.holds(party.marta) == []
    assert party.holds(party.sara) == [("reserve", 3, "")]
    assert "Sarah’s reserve +2" in "".join(export(Excerpt("Title", party.journal), Format.TEXT))


def test_a_relationship_that_was_written_over_does_not_move(party):
    roll = party.roll(party.marta, Skill.CHARM, 2)
    party.do(spending.buy, roll, party.marta, Effect.RELATIONSHIP)
    party.settle(roll)
    party.do(
        members.edit_sheet, party.marta, replace(party.kid(party.marta).sheet, relationships="Eva")
    )
    refused(party, "edits Marta’s sheet", roll_edits.change_roller, roll, party.marta, party.sara)


def test_a_settled_roll_is_overruled_with_its_threat_and_what_it_won(party):
    fence = party.conflict(Skill.LEAD, threat=True)
    roll = party.roll(party.marta, Skill.LEAD, 1, fence, helpers=(party.sara,))
    party.settle(roll)
    party.do(sessions.note, "Later")
    prices = {party.marta: UPSET, party.sara: None}
    party.do(roll_edits.overrule, roll, party.marta, Outcome.FAILURE, "A cocked die", prices)
    assert party.now(fence).outcome == "failure"
    assert party.states(party.marta) == ["upset"]
    assert party.holds(party.marta) == []
    party.do(roll_edits.overrule, roll, party.marta, Outcome.SUCCESS)
    assert party.now(fence).outcome == "success"
    assert party.states(party.marta) == []
    assert party.holds(party.marta) == [(Held.RESERVE, 2, "")]
    assert party.log()[-1] == "Later"


def test_overruling_one_kid_of_a_group_leaves_the_others_as_they_were(party):
    sixes = {party.nuria: 0, party.inigo: 0}
    roll = party.together(RollKind.GROUP, sixes, party.conflict(threat=True))
    party.settle(roll, {party.nuria: UPSET, party.inigo: SCARED})
    party.do(roll_edits.overrule, roll, party.nuria, Outcome.SUCCESS)
    assert party.states(party.nuria) == []
    assert party.states(party.inigo) == ["scared"]
