"""Finishing a recap, getting ready for the next evening, and how threads and Mysteries end."""

import pytest

from tests.support.mystery import prepare
from tests.support.terminal import playing
from tracker.campaign.actions import handouts, mysteries, party as members, recaps, scenes, sessions
from tracker.campaign.corrections import line_edits
from tracker.reports.exports import RECAP_FORMATS, export_recap
from tracker.reports.players.archive import Archive
from tracker.reports.players.board import Board
from tracker.reports.recap.recap import mystery_recap, session_recap
from tracker.rules import Condition, Skill
from tracker.rules.outcomes import RollKind


def told(game):
    return [
        line for it in session_recap(game.players, 1).sections for line in (it.title, *it.items)
    ]


@pytest.fixture
def evening(party):
    party.do(scenes.start_scene, "Lake")
    for text in ("One", "Two"):
        party.do(sessions.note, text)
    return party


async def test_lines_are_reworded_and_added_in_place_for_every_format_but_not_the_log(evening):
    async with playing(evening) as gm:
        await gm.type("sr at dusk⏎↓r, truly⏎aBetween⏎")
        game = gm.app.game
        assert told(game) == ["Lake at dusk", "One, truly", "Between", "Two"]
        for format in RECAP_FORMATS:
            assert "Between" in "".join(export_recap("", session_recap(game.players, 1), format))
        await gm.type("⏎j")
        assert "One" in (log := await gm.screen())
        assert "truly" not in log


async def test_emptied_a_line_has_the_drafts_words_again_and_one_that_was_added_goes(evening):
    async with playing(evening) as gm:
        await gm.type("s↓r!⏎aMore⏎r‹ctrl+u›⏎↑r‹ctrl+u›⏎")
        assert told(gm.app.game) == ["Lake", "One", "Two"]


def test_the_gms_words_outlast_corrections_of_the_lines_around_them(evening):
    seq = evening.journal.live[-1].seq
    for text in ("Three", "Four"):
        evening.do(line_edits.add_note_at, seq, text)
    (section,) = session_recap(evening.game.players, 1).sections
    _one, two, _three, four = section.lines
    evening.do(recaps.reword_line, 1, four, "Last")
    evening.do(recaps.add_line, 1, section.key, two, "Mine")
    evening.do(recaps.add_line, 1, section.key, four, "Very last")
    evening.do(line_edits.strike, seq, 0)
    assert told(evening.game) == ["Lake", "One", "Mine", "Three", "Last", "Very last"]


async def test_an_edit_in_a_mysterys_recap_goes_with_the_session_of_its_line(party):
    prepare(party).do(scenes.open_scene, next(iter(party.campaign.scenes)))
    for text in ("First evening", "Second evening"):
        party.do(sessions.note, text)
        party.do(sessions.end_session)
        if text == "First evening":
            party.do(sessions.start_session)
    mystery = party.campaign.mystery.id
    party.do(mysteries.end_mystery)
    async with playing(party) as gm:
        await gm.type("m‹home›P")
        gm.app.screen.rows.point_at(lambda row: row.words == "First evening")
        await gm.type("r!⏎aMine⏎")
        game = gm.app.game
        assert told(game)[-2:] == ["First evening!", "Mine"]
        assert "Mine" not in "".join(export_recap("", session_recap(game.players, 2)))
        whole = "".join(export_recap("", mystery_recap(game.players, mystery)))
        assert "- First evening!\n- Mine\n- Second evening" in whole


def test_a_line_added_to_a_scene_does_not_stray_into_a_glance_at_the_latest(evening):
    (lake,) = session_recap(evening.game.players, 1).sections
    evening.do(recaps.add_line, 1, lake.key, "", "Mine")
    evening.do(scenes.start_scene, "Home")
    evening.do(sessions.note, "Three")
    latest = session_recap(evening.game.players, 1, latest=2)
    assert [(it.title, it.items) for it in latest.sections] == [("Home", ["Three"])]


async def test_each_visit_to_a_scene_has_its_own_heading_and_all_are_left_out_as_one(evening):
    lake = evening.campaign.scene.id
    evening.do(scenes.start_scene, "Home")
    evening.do(scenes.open_scene, lake)
    evening.do(sessions.note, "Three")
    async with playing(evening) as gm:
        await gm.type("sr at dawn⏎‹end›↑r at night⏎")
        assert told(gm.app.game) == ["Lake at dawn", "One", "Two", "Lake at night", "Three"]
        await gm.type("‹home› ")
        assert told(gm.app.game) == []


async def test_leaving_out_a_return_takes_the_whole_scene_and_what_was_added_to_it(evening):
    lake = evening.campaign.scene.id
    evening.do(scenes.start_scene, "Home")
    evening.do(scenes.open_scene, lake)
    evening.do(sessions.note, "Three")
    async with playing(evening) as gm:
        await gm.type("s‹end›↑aMine⏎↑ ")
        assert told(gm.app.game) == []


def test_a_thread_that_was_left_out_stays_out_when_it_is_closed(evening):
    evening.do(sessions.note, "A debt", kept_open=True)
    (thread,) = evening.campaign.threads
    evening.do(recaps.toggle_left_out, 1, f"thread {thread}")
    evening.do(sessions.close_thread, thread)
    assert told(evening.game) == ["Lake", "One", "Two"]


def test_a_mysterys_threads_are_reworded_in_its_last_session_and_stay_so(party):
    prepare(party).do(scenes.open_scene, next(iter(party.campaign.scenes)))
    party.do(sessions.note, "A debt", kept_open=True)
    mystery, key = party.campaign.mystery.id, f"thread {next(iter(party.campaign.threads))}"
    party.do(recaps.reword_line, 1, key, "First")
    for step in (sessions.end_session, sessions.start_session, sessions.end_session):
        party.do(step)
    party.do(mysteries.end_mystery)
    session = mystery_recap(party.game.players, mystery).session_of(key)
    party.do(recaps.reword_line, session, key, "Last")
    party.do(sessions.start_session)
    assert mystery_recap(party.game.players, mystery).sections[-1].items == ["Last"]
    assert told(party.game)[-1] == "First"


async def test_a_rewording_outlasts_the_notes_becoming_a_thread(evening):
    async with playing(evening) as gm:
        await gm.type("P↓r‹ctrl+u›Mine⏎⏎j‹end›↑c2")
        assert told(gm.app.game) == ["Lake", "Two", "Loose threads", "Mine"]


async def test_it_reaches_the_players_when_the_gm_leaves_it(evening):
    def has_reached_them():
        players = gm.app.game.players
        board = Board("", players, evening.clock.now)
        return bool(board.previously), list(Archive(players).sessions())

    async with playing(evening) as gm:
        await gm.type("s")
        assert has_reached_them() == (False, [])
        await gm.type("⏎")
        assert has_reached_them() == (True, [1])


async def test_a_long_one_is_copied_a_part_at_a_time(party):
    for title in "AB":
        party.do(scenes.start_scene, title)
        party.do(sessions.note, "@everyone " * 150)
    async with playing(party) as gm:
        await gm.type("Pc")
        first = gm.app.clipboard
        await gm.type("c")
        assert first.startswith("**Test**")
        assert "@everyone" not in first
        assert gm.app.clipboard.startswith("**B**\n")


def test_the_draft_tells_who_was_absent_or_broken_and_no_bare_skill_or_picture(evening):
    evening.do(members.set_absent, evening.sara, True)
    evening.settle(evening.roll(evening.marta, Skill.CHARM))
    evening.settle(evening.together(RollKind.GROUP, {evening.marta: 1, evening.pablo: 0}))
    evening.do(handouts.show_picture, "0" * 24 + ".png", "")
    evening.mark(evening.nuria, Condition.BROKEN)
    text = "".join(export_recap("", session_recap(evening.game.players, 1)))
    assert "Sara was not there.\n\nLake\n- One\n- Two\n- Nuria is Broken.\n" in text


async def test_a_roll_with_no_conflict_is_told_by_its_purpose(evening):
    async with playing(evening) as gm:
        await gm.type("rsn⏎tGet past the dog⏎⏎")
        assert told(gm.app.game)[-1] == "Get past the dog: Nuria is noticed."


async def test_weeks_later_the_table_leads_with_promises_and_one_page_has_the_rest(party):
    prepare(party).do(members.set_absent, party.sara, True)
    party.do(scenes.open_scene, next(iter(party.campaign.scenes)))
    party.do(sessions.note, "A promise", kept_open=True)
    party.do(sessions.note, "Oak lied", private=True)
    party.do(scenes.start_scene, "At home", cast=[party.nuria])
    party.do(sessions.end_session)
    party.do(sessions.write_for_next_time, "Open with the bell")
    party.clock.advance(days=21)
    async with playing(party, size=(100, 40)) as gm:
        table = await gm.prose()
        assert "A promise" in table
        assert "K gets you ready" in table
        assert "the bell" not in table
        await gm.type("K")
        page = await gm.prose()
        wanted = ["A promise", "Open with the bell", "Oak lied", "Absent: Sara."]
        wanted += ["no scene of their own: Íñigo", "Next: Radios hiss", "An oily key", "El almacén"]
        assert [each for each in wanted if each not in page] == []
        assert sorted(wanted, key=page.index) == wanted


def test_a_note_for_next_time_lasts_through_the_session_that_it_was_for(evening):
    evening.do(sessions.write_for_next_time, "Bring the map")
    seen = []
    for step in (sessions.end_session, sessions.start_session, sessions.end_session):
        evening.do(step)
        seen.append(sessions.next_time(evening.campaign))
    assert seen == ["Bring the map", "Bring the map", ""]


async def test_a_thread_is_the_kids_without_their_name_and_its_end_is_told_as_written(evening):
    async with playing(evening) as gm:
        await gm.type("V3nOwes Gunnel a bike⏎")
        (thread,) = gm.campaign.threads.values()
        assert thread.text == "Owes Gunnel a bike"
        assert thread.kid == evening.marta
        assert told(gm.app.game)[-1] == "Marta: Owes Gunnel a bike"
        await gm.type("x1Marta hands over her own.⏎")
        assert (
            told(gm.app.game)[-1]
            == "Settled: Marta: Owes Gunnel a bike — Marta hands over her own."
        )


async def test_a_mysterys_end_takes_its_handout_down_and_offers_each_kids_change(further):
    prepare(further).do(scenes.open_scene, next(iter(further.campaign.scenes)))
    further.do(handouts.show_passage, "Mist")
    async with playing(further) as gm:
        await gm.type("m‹home›⏎12A new debt⇥Never late⏎⏎")
        changed = gm.kid("Íñigo").sheet
        assert changed.problem == "A new debt"
        assert changed.pride == "Never late"
        assert gm.campaign.handout is None
        assert gm.view == "RecapDialog"
