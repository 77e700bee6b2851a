"""The recap tells the story in order, and what is still open."""

from pathlib import Path

import pytest

from tests.support import lake
from tracker.campaign.actions import (
    clues,
    conflicts,
    handouts,
    health,
    history,
    holdings,
    improving,
    mysteries,
    people,
    recaps,
    scenes,
    sessions,
    spending,
)
from tracker.campaign.actions.party import set_retired
from tracker.campaign.corrections import line_edits
from tracker.campaign.events.records import Challenge, Held
from tracker.campaign.model.roll import EffectTarget
from tracker.campaign.story.recap_keys import line_key
from tracker.cli import main
from tracker.reports.recap.recap import mystery_recap, session_recap
from tracker.rules import Condition
from tracker.rules.effects import Effect
from tracker.rules.outcomes import Outcome, RollKind
from tracker.rules.traits import Attack
from tracker.storage import database


def told(party, session=1):
    return [(it.title, it.items) for it in session_recap(party.game.players, session).sections]


def star(party):
    party.do(history.star, party.journal.live[-1].seq)


def test_each_scene_has_what_happened_in_it_in_order_and_no_bookkeeping(party):
    scene = party.do(scenes.start_scene, "Lake", "Secret")
    party.do(holdings.grant, party.marta, Held.INFORMATION, 1)
    party.do(sessions.note, "It rains.")
    party.do(people.meet_by_name, "Mr Oak", "a caretaker")
    party.settle(party.roll(party.sara, sixes=1))
    party.settle(party.roll(party.inigo, sixes=1, conflict=party.conflict()))
    party.conflict(description="The boat")
    party.do(conflicts.prepare_conflict, scene, Challenge("Secret"))
    party.do(scenes.start_scene, "Barn")
    party.do(clues.improvise_clue, "A wire")
    for private in (False, True):
        party.do(sessions.note, "Secret" if private else "Lights!", private)
        star(party)
    party.mark(party.nuria, Condition.UPSET)
    party.do(sessions.start_session)
    party.do(health.visit_anchor, party.nuria)
    assert told(party) == [
        (
            "Lake",
            ["It rains.", "They meet Mr Oak: a caretaker.", "The fence: Íñigo goes unnoticed."],
        ),
        ("Barn", ["Clue: A wire", "Lights!"]),
        ("How the kids stand", ["Nuria: Upset"]),
        ("Loose threads", ["The boat (Lake)"]),
    ]


def test_a_scene_left_open_is_not_told_again_and_old_states_are_no_news(party):
    party.do(scenes.start_scene, "Lake")
    party.mark(party.nuria, Condition.UPSET)
    party.mark(party.sara, Condition.SCARED)
    party.do(sessions.start_session)
    party.do(scenes.start_scene, "Barn")
    party.do(health.clear, party.sara, Condition.SCARED)
    assert told(party, 2) == [("How the kids stand", ["Sara: no States now"])]


def test_threads_and_open_conflicts_follow_the_campaign_until_they_are_closed(party):
    boat = party.conflict(description="The boat")
    party.do(sessions.note, "Nuria owes Sara a favour", kept_open=True)
    party.do(sessions.note, "Secret", private=True, kept_open=True)
    party.do(sessions.start_session)
    party.do(scenes.start_scene, "Barn")
    assert told(party, 2)[-1][1][1:] == ["Nuria owes Sara a favour"]
    assert told(party, 2)[-1][1][0].startswith("The boat")
    party.do(sessions.start_session)
    for thread in party.campaign.threads:
        party.do(sessions.close_thread, thread)
    party.do(conflicts.rule_on, party.now(boat), Outcome.SUCCESS, "")
    assert [line for _title, lines in told(party, 3) for line in lines] == [
        "Settled: Nuria owes Sara a favour",
        "The boat (overcome).",
    ]
    assert len(told(party, 2)[-1][1]) == 2


def test_a_starred_roll_says_who_did_what_and_how_it_went(party):
    party.do(scenes.start_scene, "Lake")
    roll = party.roll(party.nuria, conflict=party.conflict(), helpers=(party.sara,))
    party.dice.sixes(2)
    party.do(improving.push, roll, party.nuria, Condition.SCARED)
    star(party)
    party.do(spending.buy, roll, party.nuria, Effect.GIFT, EffectTarget(party.pablo))
    party.settle(roll)
    party.settle(party.together(RollKind.VERSUS, {party.inigo: 0, party.marta: 1}))
    assert told(party)[0][1] == [
        "The fence: Nuria gets help from Sara, pushes on and goes unnoticed, but ends up Scared. "
        "On top of that: give a friend a success in a related roll (Pablo).",
        "Marta gets the better of Íñigo.",
    ]


@pytest.mark.parametrize(
    ("sixes", "words"),
    [(0, "Sara falls victim to a lie and ends up Upset."), (1, "Sara is a match for a lie.")],
)
def test_an_attack_is_told_as_one(party, sixes, words):
    lie = conflicts.attack_on(party.campaign, party.sara, Attack.LIE)
    roll = party.roll(party.sara, Attack.LIE.skill, sixes, lie)
    party.settle(roll, None if sixes else {party.sara: Condition.UPSET})
    assert told(party)[0][1] == [words]


def test_what_is_tidied_after_a_session_does_not_change_how_it_ended(party):
    party.mark(party.sara, Condition.UPSET)
    party.do(sessions.end_session)
    party.do(set_retired, party.sara, True)
    assert told(party) == [("How the kids stand", ["Sara: Upset"])]


def test_a_line_stays_out_when_one_before_it_is_struck_out(party):
    party.do(sessions.note, "Struck")
    seq = party.journal.live[-1].seq
    for text in ("Left out", "Kept"):
        party.do(line_edits.add_note_at, seq, text)
    for key in list(session_recap(party.game.players, 1).sections[0].lines)[:2]:
        party.do(recaps.toggle_left_out, 1, key)
    party.do(line_edits.strike, seq, 1)
    assert told(party) == [("", ["Kept"])]
    party.do(history.undo)
    assert told(party) == [("", ["Kept"])]


def test_a_mystery_s_recap_runs_from_its_start_to_its_end_across_sessions(party):
    party.do(sessions.note, "Before")
    lake.prepare(party)
    for title in ("The boathouse", "The island"):
        party.do(scenes.open_scene, lake.scene(party.campaign, title).id)
        party.do(sessions.note, f"In {title}")
        party.do(sessions.start_session)
    mystery = party.campaign.mystery.id
    party.do(mysteries.end_mystery)
    party.do(sessions.note, "After")
    recap = mystery_recap(party.game.players, mystery)
    assert recap.heading == "The warm lake"
    assert [(it.title, it.items) for it in recap.sections] == [
        ("The boathouse", ["In The boathouse"]),
        ("The island", ["In The island"]),
        ("", ["The Mystery ends in session 3."]),
    ]


def test_for_discord_the_command_parts_a_long_one(party, tmp_path, capsys):
    party.do(sessions.note, "word " * 420)
    assert main(["recap", str(party.save(tmp_path / "a.json")), "--format", "discord"]) == 0
    first, second = capsys.readouterr().out.split("\n\n---\n\n")
    assert first.startswith("**Test**")
    assert f"{first} {second}".count("word") == 420


def test_the_command_gives_one_session_with_its_opening_and_without_what_is_left_out(
    party, tmp_path, capsys
):
    path = tmp_path / "a.json"
    assert main(["recap", str(party.save(tmp_path / "new.json"))]) == 1
    assert "No session has been played yet" in capsys.readouterr().err
    party.do(sessions.note, "Long ago")
    party.do(sessions.start_session)
    party.do(scenes.start_scene, "Lake")
    party.do(people.meet, party.do(people.write_person, name="Mr Oak", known="A caretaker."))
    for text in ("A wire", "A red herring"):
        party.do(clues.improvise_clue, text)
    party.do(sessions.end_session)
    party.do(recaps.write_opening, 2, "It was cold.")
    party.do(recaps.toggle_left_out, 2, f"clue {list(party.campaign.clues)[-1]}")
    assert main(["recap", str(party.save(path))]) == 0
    assert capsys.readouterr().out.splitlines() == [
        "Test", "Session 2 · 5 March 2026", "", "It was cold.", "",
        "Lake", "- They meet Mr Oak: A caretaker.", "- Clue: A wire",
    ]  # fmt: skip
    assert main(["recap", str(path), "--session", "1", "-o", "first.html"]) == 0
    assert ">Long ago<" in (tmp_path / "first.html").read_text("utf-8")
    assert [main(["recap", str(path), "--session", each]) for each in "03"] == [1, 1]
    assert main(["recap", str(path), "-o", str(path)]) == 1


def test_a_scene_with_nothing_in_it_has_no_heading(party):
    party.do(scenes.start_scene, "Lake")
    party.do(scenes.start_scene, "Mill")
    assert told(party) == []
    party.do(sessions.note, "The wheel turns.")
    assert told(party) == [("Mill", ["The wheel turns."])]


def test_a_passage_that_was_shown_is_told_once_unless_it_is_long(party):
    party.do(scenes.start_scene, "Lake")
    for passage in ("Meet me at\nmidnight.", "word " * 100, "Meet me at\nmidnight."):
        party.do(handouts.show_passage, passage)
    assert told(party) == [("Lake", ["“Meet me at midnight.”"])]


@pytest.mark.parametrize("out", ["Out", "A long one.\n\n" * 20])
def test_a_passage_stays_out_when_its_first_showing_is_struck_out(party, out):
    party.do(scenes.start_scene, "Lake")
    for passage in (out, "In", out):
        party.do(handouts.show_passage, passage)
    seq = party.journal.live[-3].seq
    party.do(recaps.toggle_left_out, 1, line_key(seq, 0))
    party.do(line_edits.strike, seq, 0)
    party.journal = database.read(party.save(Path("a.json").absolute()))[1]
    assert told(party) == [("Lake", ["“In”"])]


def test_a_passage_that_version_3_left_out_by_its_words_stays_out_when_corrected(party):
    party.do(scenes.start_scene, "Lake")
    party.do(handouts.show_passage, "Out")
    seq = party.journal.live[-1].seq
    party.do(recaps.toggle_left_out, 1, "passage Out")
    party.do(line_edits.reword, seq, 0, "Out, now")
    assert told(party) == []


def test_a_visit_to_the_ancla_is_told_without_the_game_term(party):
    party.do(health.visit_anchor, party.nuria, "Cocoa.")
    party.do(health.visit_anchor, party.marta, "A walk.")
    assert told(party) == [("", ["Nuria turns to Inés: Cocoa.", "Marta finds comfort: A walk."])]


def test_a_mystery_started_before_the_first_session_begins_in_its_recap(party):
    party.do(mysteries.start_mystery, party.do(mysteries.write_mystery, "The hum"))
    party.do(scenes.start_scene, "Lake")
    assert party.journal.live[-2].session == 0
    assert told(party)[0] == ("", ["A Mystery begins: “The hum”."])
