"""Between Mysteries: the kids' own lives, threads, and people made up on the spot."""

from tests.support import lake
from tests.support.party import sheet
from tests.support.terminal import playing
from tracker.campaign.actions import conflicts, party as members, people, scenes, sessions
from tracker.campaign.events.records import Challenge
from tracker.campaign.story.loose_ends import loose_ends_by_name
from tracker.locale.person_names import COUNTRIES, suggested_names
from tracker.reports.players.board import Board
from tracker.rules.outcomes import RollKind


async def test_the_page_has_each_kid_s_life_and_starts_a_scene_of_their_own(party):
    party.do(members.edit_sheet, party.sara, sheet("Sara", problem="Dad left", drive="Truth"))
    async with playing(party, size=(120, 36)) as gm:
        assert "Dad left" not in await gm.screen()
        await gm.type("V")
        screen = await gm.screen()
        assert "Dad left" in screen
        assert "Truth" in screen
        assert screen.count("none yet") == 5
        await gm.type("5⏎At home⏎")
        assert gm.view == "TableScreen"
        assert gm.app.screen.selected_id == party.sara
        assert gm.campaign.scene.title == "At home"
        assert gm.campaign.scene.cast == (party.sara,)
        await gm.type("V")
        assert "Own scene: Session 1" in await gm.screen()


async def test_a_scene_prepared_for_a_kid_selects_them_and_the_next_is_for_everyone(party):
    party.do(scenes.prepare_scene, "Marta at home", cast=[party.marta])
    party.do(scenes.prepare_scene, "School")
    async with playing(party) as gm:
        await gm.type(">1")
        assert gm.campaign.scene.cast == (party.marta,)
        assert gm.app.screen.selected_id == party.marta
        await gm.type(">1")
        assert gm.campaign.scene.title == "School"
        assert gm.campaign.scene.cast is None


async def test_a_thread_is_opened_from_a_note_or_the_page_and_closed_there(party):
    party.do(people.meet_by_name, "Sixten")
    async with playing(party) as gm:
        await gm.type("nNuria owes Sixten a favour⇥y⏎V2Nlies⏎")
        threads = [(it.text, it.private) for it in gm.campaign.threads.values()]
        assert threads == [("Nuria owes Sixten a favour", False), ("lies", True)]
        await gm.type("x1⏎")
        assert [it.closed for it in gm.campaign.threads.values()] == [False, True]
        await gm.type("⎋I‹end›")
        assert "• Nuria owes Sixten a favour" in await gm.prose()


def test_a_thread_is_listed_under_all_whom_it_names(party):
    oak = party.do(people.meet_by_name, "Mr Oak")
    for text in ("Sara and Nuria fear Mr Oak", "The dam leaks"):
        party.do(sessions.note, text, kept_open=True)
    assert {
        id: [it.text for it in ends] for id, ends in loose_ends_by_name(party.campaign).items()
    } == {
        **{id: ["Sara and Nuria fear Mr Oak"] for id in (party.sara, party.nuria, oak)},
        None: ["The dam leaks"],
    }


async def test_somebody_new_gets_a_name_from_the_campaign_s_country_and_a_few_words(party):
    party.do(sessions.set_country, "pl_PL")
    offered = suggested_names("pl_PL", 1000 * party.journal.next_seq)[0]
    async with playing(party) as gm:
        await gm.type("M↓⏎sells fuses⏎")
        person = lake.person(gm.campaign, offered)
        assert person.met
        assert person.known == "sells fuses"


def test_every_country_has_names_of_its_own():
    assert len({tuple(suggested_names(country, 1)) for country in COUNTRIES}) == len(COUNTRIES)


async def test_a_finished_mystery_folds_away_with_its_clues_and_has_a_recap(party):
    lake.prepare(party)
    lake.prepare(party, "# The hum\n\n## Scenes\n\n### The boathouse\n\nAgain.")
    async with playing(party) as gm:
        await gm.type(">1S1⏎")
        assert len(Board("", gm.app.game.players, party.clock.now).clues) == 1
        await gm.type("m‹home›⏎1")
        assert gm.view == "RecapDialog"
        assert "bitten through" in await gm.prose()
        assert Board("", gm.app.game.players, party.clock.now).clues == []
        await gm.type("⎋⎋m")
        assert [it.thing.title for it in gm.app.screen.rows.items[:2]] == [
            "The warm lake",
            "The hum",
        ]
        await gm.type("⎋Gboat")
        screen = await gm.screen()
        assert "The boathouse (The warm lake)" in screen
        assert "The boathouse (The hum)" in screen


async def test_a_prepared_showdown_is_an_extended_conflict(further):
    scene = further.do(scenes.start_scene, "Dam")
    showdown = Challenge("Stop it", need=10, shared=True, extended=True)
    further.do(conflicts.prepare_conflict, scene, showdown)
    async with playing(further) as gm:
        await gm.type(".⇥rsn⏎1")
        (roll,) = gm.campaign.rolls.values()
        assert roll.kind == RollKind.EXTENDED
        assert roll.need == 10


async def test_scenes_of_the_kids_own_lives_follow_one_another(party):
    async with playing(party) as gm:
        await gm.type("".join(f"V{number}⏎At home⏎" for number in range(1, 6)))
        assert [gm.campaign.scenes[id].cast for id in gm.campaign.open_scenes] == [(party.sara,)]


async def test_somebody_made_up_in_play_is_in_the_outline_and_their_card_tells_of_secrets(party):
    async with playing(party) as gm:
        await gm.type("MOlga⏎m")
        assert "Olga" in (await gm.screen()).splitlines()[3]
        await gm.type("tA spy‹ctrl+s›⎋I‹end›")
        screen = await gm.prose()
        assert "There is more, for you alone" in screen
        assert "A spy" not in screen


async def test_a_kid_who_is_alone_with_a_conflict_stays_there(party):
    party.do(scenes.start_scene, "Roof", cast=[party.nuria])
    party.conflict()
    async with playing(party) as gm:
        await gm.type("V2⏎At home⏎")
        assert len(gm.campaign.open_scenes) == 2
