"""The next post: what is new, what is corrected, and who is to answer."""

import pytest

from tests.support.random_gm import RandomGM
from tests.support.secrets import numbered_words, secrets_in
from tests.support.seeds import seeded
from tracker.campaign.actions import (
    clues,
    history,
    improving,
    people,
    posting,
    rewording,
    scenes,
    sessions,
)
from tracker.campaign.corrections import line_edits
from tracker.campaign.events.records import Dialect
from tracker.cli import main
from tracker.reports.post.dialects import written
from tracker.reports.post.next_post import next_post
from tracker.reports.recap.briefing import briefing
from tracker.rules import Condition, Skill


def draft(party, **options):
    return written(next_post(party.journal, **options).with_narration(), Dialect.TEXT)


def post(party):
    text = draft(party)
    party.do(posting.mark_as_posted)
    return text


def test_a_post_has_the_scene_each_roll_whole_and_the_numbered_choices(party):
    party.do(scenes.start_scene, "The boathouse")
    party.do(sessions.note, "The door is chained. (GM: a trap)")
    party.do(sessions.note, "Mine", private=True)
    roll = party.roll(party.nuria, Skill.MOVE, conflict=party.conflict(Skill.MOVE, threat=True))
    assert post(party).split("\n") == [
        "◆ The boathouse", "The door is chained.", "",
        "The fence (Move, threatens a State)",
        "Nuria rolls Move, 3 dice: no sixes → 1 1 1", "",
        "Waiting for Nuria · The fence · failing, 0 successes",
        "• Push: Costs a State. Throws 3 dice again. Upset, Scared, Exhausted or Injured.",
        "• Accept the failure: Failing costs a State. Upset, Scared, Exhausted or Injured.", "",
        "Over to Íñigo, Marta, Pablo and Sara", "", "Nobody has a State.",
    ]  # fmt: skip
    party.dice.load(6, 2, 6)
    party.do(improving.push, roll, party.nuria, Condition.SCARED)
    second = post(party)
    assert "chained" not in second
    assert "no sixes → 1 1 1\nNuria pushes the roll and marks Scared.\n" in second
    assert "→ 6 2 6" in second
    assert "1 extra to spend:\n(1) " in second
    assert "Nuria: Scared · " in second


def test_a_note_that_looks_like_a_heading_is_still_a_paragraph(party):
    party.do(sessions.note, "◆ Dawn")
    party.do(sessions.note, "It rains.")
    assert draft(party).startswith("◆ Dawn\n\nIt rains.")


def test_undo_takes_a_post_back_and_going_past_it_is_told_as_a_correction(party):
    for words in ("It rains.", "It snows."):
        party.do(sessions.note, words)
    first = post(party)
    party.do(history.undo)
    assert draft(party) == first
    party.do(history.undo)
    assert draft(party, undone_was_sent=False).startswith("It rains.\n\nOver")
    assert post(party).startswith("Correction\n• This did not happen: It snows.\n\nOver")
    assert "Correction" not in draft(party)


@pytest.mark.parametrize(
    ("correct", "told"),
    [
        (lambda party, seq: party.do(line_edits.strike, seq, 0), "This did not happen: Old words"),
        (lambda party, seq: party.do(line_edits.make_private, seq, 0), "has been withdrawn."),
        (lambda party, seq: party.do(line_edits.reword, seq, 0, "New"), "It should have said: New"),
    ],
)
def test_a_correction_of_any_earlier_post_is_told_once(party, correct, told):
    party.do(sessions.start_session)
    party.do(sessions.note, "Old words")
    seq = party.journal.next_seq - 1
    post(party)
    post(party)
    correct(party, seq)
    text = post(party)
    assert told in text
    assert ("Old" in text) is ("Old" in told)
    assert "Correction" not in draft(party)


def test_a_reworded_clue_or_person_is_told_anew_and_a_private_note_never(party):
    party.do(sessions.start_session)
    party.do(sessions.note, "Dad is the robot")
    note = party.journal.next_seq - 1
    party.do(clues.improvise_clue, "Red key")
    oak = party.do(people.meet_by_name, "Mr Oak")
    post(party)
    party.do(rewording.reword, {next(iter(party.campaign.clues)): "Blue key", oak: "Mr Elm"})
    party.do(line_edits.make_private, note, 0)
    party.do(line_edits.strike, note, 0)
    assert draft(party).split("\n")[1:4] == [
        "• Something that was posted has been withdrawn.",
        "• It should have said: Clue: Blue key",
        "• It should have said: The kids meet Mr Elm.",
    ]


def test_an_undone_roll_is_one_correction_and_a_wrong_state_is_named(party):
    party.do(sessions.start_session)
    party.mark(party.sara, Condition.INJURED)
    marked = party.journal.next_seq - 1
    party.settle(party.roll(party.nuria))
    post(party)
    for _entry in range(3):
        party.do(history.undo)
    party.do(line_edits.change_condition, marked, 0, Condition.SCARED)
    assert draft(party).split("\n")[1:4] == [
        "• It should have said: Sara is Scared. (and not: Sara is Injured.)",
        "• This roll does not count: Nuria rolls Sneak, 3 dice: no sixes.",
        "",
    ]


def test_a_game_by_post_goes_on_for_days_and_says_who_owes_what(party):
    party.roll(party.marta)
    party.clock.advance(days=1)
    party.roll(party.nuria, Skill.INVESTIGATE, sixes=1)
    post(party)
    party.clock.advance(days=3)
    assert not sessions.is_stale(party.journal, party.clock())
    assert briefing(party.journal, party.game.players, 0)[0].items == [
        "Marta, since 5 March, 20:00: push",
        "Nuria, since 6 March, 20:00: 2 questions to ask or push",
    ]


@seeded(6)
def test_a_post_has_no_secret_but_what_it_takes_back(seed):
    gm, sent = RandomGM(seed, words=numbered_words()), ""
    for _post in range(40):
        gm.play(gm.journal.next_seq + 8)
        text = post(gm)
        assert "SECRET" not in text
        was_public = text.partition("\n\n")[0] if text.startswith("Correction") else ""
        assert secrets_in(text.removeprefix(was_public), gm.campaign) == []
        sent += text
    assert "Correction" in sent


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ([], "4*7*2 [b]"),
        (["--format", "discord"], r"4\*7\*2 \[b]"),
        (["--format", "bbcode"], "4*7*2 [\N{ZERO WIDTH SPACE}b]"),
        (["--format", "html"], "<p>4*7*2 [b]</p>"),
    ],
)
def test_the_command_prints_it_and_marks_nothing(party, tmp_path, capsys, options, words):
    party.do(sessions.note, "4*7*2 [b]")
    saved = (path := party.save(tmp_path / "a.json")).read_bytes()
    assert main(["post", str(path), *options]) == 0
    assert capsys.readouterr().out.startswith(words)
    assert path.read_bytes() == saved
