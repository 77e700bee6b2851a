"""What the GM wrote in a recap outlasts the line of the log that it was written for."""

import pytest

from tracker.campaign.actions import clues, handouts, health, people, recaps, scenes, sessions
from tracker.campaign.corrections import line_edits, roll_edits
from tracker.reports.recap.recap import THREADS, session_recap
from tracker.rules import Condition


def lines(party, session=1):
    sections = session_recap(party.game.players, session).sections
    return {key: words for section in sections for key, words in section.lines.items()}


def a_roll(party):
    party.settle(party.roll(party.nuria, sixes=1, conflict=party.conflict()))


MAKERS = {
    "note": lambda party: party.do(sessions.note, "first note"),
    "thread": lambda party: party.do(sessions.note, "first note", kept_open=True),
    "clue": lambda party: party.do(clues.improvise_clue, "A key"),
    "person": lambda party: party.do(people.meet, party.kid(party.nuria).anchor_id),
    "passage": lambda party: party.do(handouts.show_passage, "Dear Bo"),
    "picture": lambda party: party.do(handouts.show_picture, "0" * 24 + ".png", "A map"),
    "visit": lambda party: party.do(health.visit_anchor, party.nuria, "Tea"),
    "State": lambda party: party.mark(party.nuria, Condition.UPSET),
    "roll": a_roll,
}


@pytest.mark.parametrize("kind", MAKERS)
def test_a_rewording_and_the_lines_below_it_stay_when_their_line_is_struck_out(party, kind):
    party.do(scenes.start_scene, "Lake")
    party.do(sessions.note, "Before")
    before = lines(party)
    MAKERS[kind](party)
    entry = party.journal.entries[-1]
    (key,) = lines(party).keys() - before.keys()
    party.do(sessions.note, "After")
    party.do(recaps.reword_line, 1, key, "My words")
    party.do(recaps.add_line, 1, f"scene {party.campaign.scene.id}", key, "Below")
    if entry.roll:
        party.do(roll_edits.strike_roll, entry.roll)
    else:
        party.do(line_edits.strike, entry.seq, 0)
    told = [it for it in lines(party).values() if "fence" not in it]
    assert sorted(told) == ["After", "Before", "Below", "My words"]
    assert told[told.index("My words") + 1] == "Below"
    if kind not in ("thread", "State"):
        assert told == ["Before", "My words", "Below", "After"]


def test_a_line_that_was_left_out_stays_out(party):
    party.do(sessions.note, "first note")
    seq, (key,) = party.journal.next_seq - 1, lines(party)
    party.do(recaps.reword_line, 1, key, "My words")
    party.do(recaps.toggle_left_out, 1, key)
    party.do(line_edits.strike, seq, 1)
    assert lines(party) == {}


def test_a_thread_reworded_in_a_later_session_keeps_its_words_there(party):
    party.do(sessions.note, "Who?", kept_open=True)
    seq = party.journal.next_seq - 1
    party.do(sessions.start_session)
    party.do(recaps.reword_line, 2, *lines(party, 2), "My words")
    party.do(line_edits.strike, seq, 1)
    assert list(lines(party, 1).values()) == []
    assert list(lines(party, 2).values()) == ["My words"]


def test_the_rewording_of_a_note_that_is_made_private_is_not_told(party):
    party.do(sessions.note, "SECRET")
    seq = party.journal.next_seq - 1
    party.do(recaps.reword_line, 1, *lines(party), "SECRET, reworded")
    party.do(line_edits.make_private, seq, 1)
    assert lines(party) == {}


def test_a_closed_thread_is_told_with_what_it_was(party):
    party.do(sessions.note, "Who took the bike?", kept_open=True)
    party.do(sessions.close_thread, next(iter(party.campaign.threads)), "Bo did")
    assert list(lines(party).values()) == ["Settled: Who took the bike? — Bo did"]


def test_nor_is_it_told_when_that_note_is_then_struck_out(party):
    party.do(sessions.note, "SECRET")
    seq = party.journal.next_seq - 1
    party.do(recaps.reword_line, 1, *lines(party), "SECRET, reworded")
    party.do(line_edits.make_private, seq, 1)
    party.do(line_edits.strike, seq, 1)
    assert lines(party) == {}


def test_a_struck_threads_words_stay_out_with_the_loose_threads(party):
    party.do(sessions.note, "Who?", kept_open=True)
    seq = party.journal.next_seq - 1
    party.do(recaps.reword_line, 1, *lines(party), "SECRET")
    party.do(recaps.toggle_left_out, 1, THREADS)
    party.do(line_edits.strike, seq, 1)
    assert lines(party) == {}
