"""The log as a story, and the GM's briefing."""

import json

from tests.support.party import sheet
from tracker.campaign.actions import (
    clues,
    countdown,
    handouts,
    history,
    mysteries,
    scenes,
    sessions,
    spending,
)
from tracker.campaign.actions.party import add_kid, set_absent
from tracker.campaign.corrections import line_edits
from tracker.reports.exports import Excerpt, Format, export
from tracker.reports.log.log import Log, StoryHeading
from tracker.reports.recap.briefing import briefing
from tracker.reports.recap.previously import before_the_evening
from tracker.rules import Skill
from tracker.rules.effects import QUESTIONS


def story(party, session=1):
    log = Log(party.game.players)
    return [
        f"# {row.title(log.names)}" if isinstance(row, StoryHeading) else row.line.text(log.names)
        for row in log.story(session)
    ]


def exported(party, format, **options):
    return "".join(export(Excerpt("Title", party.journal, **options), format))


def test_a_split_party_s_scene_is_one_section_but_json_keeps_the_order_of_play(party):
    lake = party.do(scenes.start_scene, "Lake")
    party.do(sessions.note, "one")
    barn = party.do(scenes.start_scene, "Barn", cast=[party.sara])
    for text in ("two", "three", "four"):
        party.do(sessions.note, text)
        party.do(scenes.swap_scene)
    party.do(scenes.close_scene, barn)
    party.do(scenes.close_scene, lake)
    party.do(scenes.open_scene, lake)
    party.do(sessions.note, "five")
    assert story(party)[1:] == [
        "# Lake", "one", "three", "# Barn", "“Barn” opens, with Sara.", "two", "four",
        "# Lake", "five",
    ]  # fmt: skip
    lines = json.loads(exported(party, Format.JSON))
    notes = [line["text"] for line in lines if line["kind"] == "note"]
    assert notes == ["one", "two", "three", "four", "five"]


def test_an_answer_stands_with_its_question_in_words_or_as_a_clue(party):
    at = party.roll(party.nuria, Skill.INVESTIGATE, sixes=1), party.nuria
    first, second = QUESTIONS[Skill.INVESTIGATE][:2]
    for question in (first, second):
        party.do(spending.ask, *at, question)
    party.do(spending.answer_with_clue, *at, party.do(clues.prepare_clue, "A wire"))
    party.do(spending.write_details, *at, "", {second: "Nothing."})
    assert [line.partition(" asks")[0] for line in story(party)[2:]] == [
        "Nuria", "Clue: A wire", "Nuria", "Answer: Nothing.",
    ]  # fmt: skip


def test_what_is_entered_between_sessions_goes_with_the_next(party):
    party.do(scenes.start_scene, "Lake")
    party.do(sessions.end_session)
    party.do(history.star, party.journal.live[-2].seq)
    assert list(Log(party.game.players).sessions()) == [0, 1]
    party.clock.advance(days=3)
    party.do(add_kid, sheet("Leo"))
    assert story(party, 2) == ["# Before session 2", "Leo joins the party."]
    for format in Format:
        assert ["Leo" in exported(party, format, session=each) for each in (1, 2)] == [False, True]
    party.clock.advance(days=4)
    party.do(sessions.start_session)
    assert story(party, 2) == ["# Session 2 · 12 March 2026", "Leo joins the party."]


def test_the_page_opens_with_the_party_and_ends_with_what_was_known_by_then(party):
    party.do(clues.improvise_clue, "A wire")
    party.do(sessions.start_session)
    party.do(clues.improvise_clue, "A key")
    page = exported(party, Format.HTML, session=1)
    marks = ["<b>Nuria", 'href="#session-1"', 'id="session-1"', "<b>Inés", "A wire"]
    places = [page.rindex(mark) for mark in marks]
    assert places == sorted(places)
    assert "A key" not in page


def test_a_handout_stays_in_the_log_until_what_it_showed_is_taken_back(party):
    clue = party.do(clues.prepare_clue, "A wire")
    party.do(handouts.show_passage, "Keep out.")
    party.do(handouts.show_clue, clue)
    shown = party.journal.live[-1].seq
    party.do(handouts.take_off)
    assert party.log()[-3:] == ["Handout: Keep out.", "Clue: A wire", "Handout: A wire"]
    party.do(history.undo)
    party.do(line_edits.strike, shown, 0)
    assert party.log()[-1] == "Handout: Keep out."
    assert party.game.players.campaign.handout is None


def briefed(party):
    return {it.title: it.items for it in briefing(party.journal, party.game.players, 1)}


def test_the_briefing_is_of_the_mystery_under_way_and_then_the_next(party):
    mystery = party.do(mysteries.write_mystery, "Bells", "")
    party.do(countdown.write_step, mystery, "The dam breaks")
    party.do(clues.prepare_clue, "A wire", mystery)
    party.do(clues.prepare_clue, "Another story", party.do(mysteries.write_mystery, "Next", ""))
    party.do(mysteries.start_mystery, mystery)
    for kid in party.ids[:4]:
        party.settle(party.roll(kid))
    assert briefed(party) == {
        "The kids": [
            "Had no scene of their own: Nuria, Íñigo, Marta, Pablo and Sara.",
            "Least spotlight: Sara (0 rolls).",
        ],
        "Countdown 0/1": ["Next: The dam breaks"],
        "Clues still to find": ["A wire"],
        "Coming up": ["The Mystery “Next”"],
    }


def test_the_spotlight_counts_a_kid_s_own_scene_and_leaves_out_the_absent(party):
    party.do(sessions.start_session)
    party.do(set_absent, party.sara, True)
    party.do(scenes.start_scene, "At home", cast=[party.pablo])
    for kid in (party.nuria, party.inigo):
        party.settle(party.roll(kid))
    party.do(sessions.note, "A debt", private=True, kept_open=True)
    assert briefed(party) == {
        "Loose threads": ["A debt (private)"],
        "The kids": [
            "Absent: Sara.",
            "Had no scene of their own: Nuria, Íñigo and Marta.",
            "Least spotlight: Marta (0 rolls).",
        ],
    }
    (threads, *_story) = before_the_evening(party.journal, party.game.players, 1, secrets=False)
    assert threads.items == ["1 private thread is open."]
