"""The story and the statistics of small campaigns worked out on paper."""

import msgspec

from tracker.campaign.actions import health, history, improving, party as members, scenes, sessions
from tracker.reports.log.log import Log, StoryHeading
from tracker.reports.stats import charts
from tracker.reports.stats.stats import statistics
from tracker.rules import Condition, Skill

UPSET, SCARED, EXHAUSTED, INJURED, BROKEN = Condition


def test_a_parked_roll_still_reads_as_one_block(party):
    party.do(scenes.start_scene, "Lake")
    roll = party.roll(party.nuria, conflict=party.conflict())
    party.do(sessions.note, "A dog barks.")
    party.settle(roll)
    log = Log(party.game.players)
    assert [
        row.title(log.names)
        if isinstance(row, StoryHeading)
        else "  " * row.inside + row.line.text(log.names)
        for row in log.story(1)
    ] == [
        "Session 1 · 5 March 2026",
        "Lake",
        "The fence (Sneak)",
        "  Nuria rolls Sneak, 3 dice: no sixes.",
        "  Nuria fails.",
        "A dog barks.",
    ]


def test_the_statistics_match_the_paper(party):
    nuria, inigo = party.nuria, party.inigo
    # Nuria, helped: 4 dice and no six. She pushes all 4 and gets 2: a rescue.
    roll = party.roll(nuria, helpers=(inigo,))
    party.dice.sixes(2)
    party.do(improving.push, roll, nuria, UPSET)
    party.settle(roll)
    # Nuria, now at −1: 6 dice and 1 six. She pushes the other 5 for nothing.
    roll = party.roll(nuria, Skill.COMPREHEND, sixes=1)
    party.do(improving.push, roll, nuria, SCARED)
    party.settle(roll)
    party.do(health.visit_anchor, nuria)
    # An undone roll counts for nothing.
    party.roll(nuria, sixes=3)
    party.do(history.undo)
    # Next session Íñigo fails a threat on 5 dice, and both rest.
    party.do(sessions.start_session)
    party.settle(party.roll(inigo, conflict=party.conflict(threat=True)), {inigo: INJURED})
    party.do(health.visit_hideout, [nuria, inigo])

    whole = msgspec.to_builtins(statistics(party.game.players))
    assert whole["rolls"] == 3
    assert whole["kids"][:2] == [
        {
            "name": "Nuria", "rolls": 2, "helps": 0, "scenes": 0, "absences": 0,
            "dice": 19, "sixes": 3, "expected_sixes": 3.17,
            "pushes": 2, "pushes_rescued": 1, "push_sixes": 2, "conditions_marked": 2,
            "conditions_over_time": [0, 1, 2, 0, 0, 0], "anchor_visits": 1, "hideout_visits": 1,
        },
        {
            "name": "Íñigo", "rolls": 1, "helps": 1, "scenes": 0, "absences": 0,
            "dice": 5, "sixes": 0, "expected_sixes": 0.83,
            "pushes": 0, "pushes_rescued": 0, "push_sixes": 0, "conditions_marked": 1,
            "conditions_over_time": [0, 0, 0, 0, 1, 0], "anchor_visits": 0, "hideout_visits": 1,
        },
    ]  # fmt: skip
    second = statistics(party.game.players, 2)
    assert second.rolls == 1
    assert second.kids[0].dice == 0
    assert second.kids[1].conditions_over_time == [0, 1, 0]


def test_a_bar_has_a_square_for_each_thing_until_there_is_no_room():
    def drawn(solid, faint, scale, width):
        return "".join(charts.drawn(charts.Bar("", "", solid, faint, scale=scale), width))

    assert drawn(0.2, 0.3, 10, 28) == "■■□       "
    assert drawn(0.4, 0.2, 10, 28) == "■■++      "
    assert drawn(0.5, 1, 400, 8) == "■■■■□□□□"


def test_a_kid_who_came_late_has_a_place_in_the_spotlight(party):
    party.do(sessions.start_session)
    for kid, is_absent in ((party.nuria, True), (party.sara, True), (party.nuria, False)):
        party.do(members.set_absent, kid, is_absent)
    party.settle(party.roll(party.nuria))
    present = [kid.name for kid in statistics(party.game.players, 1).present]
    assert present == ["Nuria", "Íñigo", "Marta", "Pablo"]
