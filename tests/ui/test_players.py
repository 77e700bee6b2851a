"""The players' text screen, and what the GM gives them."""

import signal

import pytest

from tests.support.pty import tracker
from tests.support.systems import needs_unix
from tests.support.terminal import playing
from tracker.campaign.actions import clues, conflicts, handouts, mysteries, people, scenes, sessions
from tracker.campaign.actions.holdings import grant
from tracker.campaign.events.records import Challenge, Held
from tracker.reports.players.board import Board
from tracker.reports.wording import phrases
from tracker.rules import Condition, Skill
from tracker.rules.outcomes import RollKind
from tracker.ui.players.drawing import draw_board

SIZES = [(80, 24), (140, 40), (240, 60)]


def shown(party, size=SIZES[0], turns=0):
    lines = draw_board(Board("Title", party.game.players, party.clock.now), *size, turns)
    return " ".join(" ".join(line.plain for line in lines).replace("│", " ").split())


def missing(screen, *wanted):
    return [each for each in wanted if each not in screen]


@pytest.mark.parametrize("size", SIZES)
def test_it_shows_the_scene_the_kids_and_what_they_know(party, size):
    party.do(scenes.start_scene, "The [/]lake")
    party.conflict()
    party.do(clues.improvise_clue, "A wire")
    party.do(people.meet_by_name, "Mr Oak")
    party.mark(party.nuria, *Condition)
    party.do(grant, party.marta, Held.RESERVE, 4)
    for topic in "ab":
        party.do(grant, party.sara, Held.INFORMATION, 1, topic)
    wanted = "The [/]lake", "The fence", "• A wire", "• Mr Oak", "Injured", "Broken", "reserve 4"
    assert missing(shown(party, size), *wanted, "info +1 ×2") == []


@pytest.mark.parametrize("size", SIZES)
def test_a_roll_shows_what_its_extras_buy_and_lingers_once_settled(party, size):
    roll = party.roll(party.inigo, sixes=2, conflict=party.conflict())
    wanted = "The fence", "✓ 2 successes", "1 extra to spend", "Give a friend a success"
    assert missing(shown(party, size), *wanted, "[6] [6]") == []
    party.settle(roll)
    assert "✓ Success" in shown(party, size)
    assert "to spend" not in shown(party, size)
    party.clock.advance(minutes=1)
    assert missing(shown(party, size), "✓ Success", "✓ The fence") == ["✓ Success"]


def test_a_shared_conflict_shows_its_progress_parked_too(party):
    boat = party.do(conflicts.improvise, Challenge("The boat", need=6, shared=True))
    party.together(RollKind.SHARED, {party.nuria: 1, party.inigo: 2}, boat)
    assert "3 of 6" in shown(party)
    party.do(sessions.note, "A dog barks.")
    assert missing(shown(party), "3 of 6", "A dog barks.") == []


def test_previously_shows_from_a_session_s_end_until_the_next_is_played(party):
    assert "about to begin" in shown(party)
    party.do(sessions.note, "It rains.")
    assert "Previously" not in shown(party)
    for change in (lambda: party.clock.advance(days=7), lambda: party.do(sessions.start_session)):
        change()
        assert missing(shown(party), "Previously… Session 1", "It rains.") == []
    party.mark(party.sara, Condition.UPSET)
    assert "Previously" not in shown(party)


def test_a_long_handout_comes_in_pages_and_stays_in_sight_with_a_roll(party):
    party.do(handouts.show_passage, f"First {'word ' * 300}last")
    assert [missing(shown(party, turns=page), "First", "last") for page in (0, 1)] == [
        ["last"],
        ["First"],
    ]
    party.roll(party.nuria, Skill.INVESTIGATE, sixes=1)
    assert missing(shown(party), "First", "2 questions to ask") == []


async def test_the_gm_hands_out_a_passage_a_clue_and_a_person_and_takes_them_off(party):
    party.do(scenes.start_scene, "Lake", "A tip.\n\n> Mist on the *water*.")
    party.do(clues.prepare_clue, "A wire")
    party.do(people.write_person, name="Mr Oak")
    async with playing(party) as gm:
        await gm.type("T")
        screen = await gm.screen()
        assert "Mist" not in screen
        assert "A passage of your notes" in screen
        await gm.type(".1⏎")
        assert phrases.handout_note(gm.campaign) == "Handout: Mist on the water."
        handouts = {"c0wir⇥2": "A wire", "poak⇥2": "Mr Oak", "wRun!⏎": "Run!", "x": ""}
        for keys, note in handouts.items():
            await gm.type("T")
            await gm.type(keys)
            assert phrases.handout_note(gm.campaign).rpartition(": ")[2] == note
        known = gm.app.game.players.campaign
        assert len(known.clues) == 1
        assert len(known.people) == 2


async def test_the_recap_is_opened_trimmed_copied_and_exported_as_a_session_ends(party, tmp_path):
    party.do(clues.prepare_clue, "Unfound")
    for text in ("It rains.", "Pizza break."):
        party.do(sessions.note, text)
    async with playing(party) as gm:
        await gm.type("s↓↓ eIt was cold.⏎c")
        assert "✗ Pizza break." in await gm.screen()
        assert missing(gm.app.clipboard, "It was cold.", "It rains.", "Pizza") == ["Pizza"]
        await gm.type("x⏎⎋P.c")
        assert "Unfound" not in gm.app.clipboard
    assert "It was cold." in (tmp_path / "campaign-recap-1.html").read_text("utf-8")


async def test_a_line_and_a_scene_are_copied_from_the_log(party):
    party.do(scenes.start_scene, "Lake")
    for text, private in (("Secret", True), ("It rains.", False)):
        party.do(sessions.note, text, private)
    party.settle(party.roll(party.nuria, sixes=1))
    async with playing(party) as gm:
        await gm.type(".jC")
        roll = "Nuria rolls Sneak, 3 dice: 1 six → **6** 1 1\n**Nuria succeeds.**"
        assert gm.app.clipboard == roll
        await gm.type("<C")
        assert gm.app.clipboard == f"**◆ Lake**\nIt rains.\n\n{roll}"


async def test_a_line_is_copied_as_the_players_know_it_while_secrets_are_showing(party):
    party.do(clues.improvise_clue, "A wire %%planted%%")
    async with playing(party) as gm:
        await gm.type(".jC")
        assert gm.app.clipboard == "Clue: A wire"


async def test_the_log_opens_on_what_was_entered_for_the_next_session(party):
    party.do(sessions.note, "It rains.")
    party.do(sessions.end_session)
    async with playing(party) as gm:
        await gm.type("nA letter comes.⏎j")
        assert missing(await gm.screen(), "Before session 2", "A letter comes.") == []
        await gm.type("y⎋P⎋u")
        assert "It rains." in await gm.screen()


@needs_unix("a pseudo-terminal")
def test_both_programs_in_real_terminals(party, tmp_path):
    path = party.save(tmp_path / "a.json")
    with tracker("show", path) as screen:
        screen.wait_for("about to begin")
        with tracker("open", path) as gm:
            gm.send("NThe butler.\r3h")
            screen.wait_for("Injured")
            gm.send("ueThe tower\r")
            screen.wait_for("The tower")
            gm.send("2rs\r")
            screen.wait_for("Íñigo · Sneak")
            assert "Injured" not in screen.text
            assert "butler" not in screen.text
            gm.send("\rq")
            assert gm.exit_status() == 0
        away = path.rename(tmp_path / "away")
        screen.wait_for("waiting for")
        away.rename(path)
        with tracker("open", path) as gm:
            gm.send("iA wire\r")
            screen.wait_for("• A wire")
            gm.send("s\r")
            screen.wait_for("Tonight… Session 1")
        screen.send("q")
        assert screen.exit_status() == 0


@needs_unix("a pseudo-terminal")
def test_a_signal_ends_it_in_good_order(party, tmp_path):
    with tracker("show", party.save(tmp_path / "a.json"), NO_COLOR="1") as screen:
        screen.wait_for("Nuria")
        screen.process.kill(signal.SIGTERM)
        assert screen.exit_status() == 0


async def test_a_passage_of_the_mysterys_own_text_is_handed_out(party):
    lake = party.do(mysteries.write_mystery, "Lake", "The truth.\n\n> Come alone.")
    party.do(mysteries.start_mystery, lake)
    async with playing(party) as gm:
        await gm.type(".Tmalone⏎1")
        assert gm.campaign.handout.text == "Come alone."
