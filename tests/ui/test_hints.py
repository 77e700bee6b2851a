"""Screens say what a key will do, and what to press next."""

from tests.support.mystery import prepare
from tests.support.terminal import playing
from tracker.campaign.actions import mysteries, people, sessions
from tracker.notes.merge.merge import take_in
from tracker.notes.parsed_notes import read_text


async def test_a_new_scene_is_blank_or_one_of_those_prepared(begun):
    async with playing(begun) as gm:
        await gm.type("e")
        assert "El almacén" in await gm.screen()
        await gm.type("↓↑El alm⏎")
        assert gm.campaign.scene.title == "El alm"
        await gm.type("e↓⇥⏎")
        assert gm.campaign.scene.title == "El alm"
        await gm.type("⎋e↓⏎")
        assert gm.campaign.scene.title == "El almacén"


async def test_a_note_says_who_sees_it_and_can_be_made_private_there(party):
    async with playing(party) as gm:
        await gm.type("nVera lies")
        assert "The players will see this." in await gm.screen()
        await gm.type("⇥⇥y⇥")
        assert "Only you will see this." in await gm.screen()
        await gm.type("⏎")
        assert gm.saved.live[-1].events[-1].private


async def test_a_state_that_is_marked_already_names_the_key_that_clears_it(party):
    async with playing(party) as gm:
        await gm.type("dd")
        assert gm.message.endswith("D clears it.")


async def test_listing_the_passages_of_the_notes_leaves_secrets_hidden(begun):
    async with playing(begun) as gm:
        await gm.type("T.")
        assert "whistles" in await gm.screen()
        assert not gm.app.secrets


async def test_a_clue_is_reworded_from_the_log(party):
    async with playing(party) as gm:
        await gm.type("iA burnt crad⏎jce⌫⌫⌫ard⏎")
        assert [clue.text for clue in gm.campaign.clues.values()] == ["A burnt card"]


async def test_scenes_of_another_mystery_are_not_said_to_be_unprepared(party):
    prepare(party)
    party.do(mysteries.start_mystery, party.do(mysteries.write_mystery, "An earlier one"))
    async with playing(party) as gm:
        await gm.type(">")
        assert gm.message.startswith("This Mystery has no scene left.")


async def test_the_bar_says_that_the_session_key_would_end_the_session(party):
    party.do(sessions.note, "It rains.")
    async with playing(party) as gm:
        assert "s End session" in await gm.screen()
        await gm.type("s⎋")
        assert "s Session" in await gm.screen()


async def test_the_log_says_how_to_see_its_private_lines(party):
    party.do(sessions.note, "The caretaker lies", private=True)
    async with playing(party) as gm:
        await gm.type("j")
        assert "Private lines are hidden. “.” shows them." in await gm.screen()


async def test_meeting_somebody_offers_the_people_of_the_mystery_whom_no_scene_names(begun):
    begun.do(people.write_person, None, name="Ulla Nyman", mysteries=(begun.campaign.mystery.id,))
    async with playing(begun) as gm:
        await gm.type("M")
        assert "Ulla Nyman" in await gm.screen()


async def test_a_passage_is_found_and_given_from_the_scenes_page(begun):
    async with playing(begun) as gm:
        await gm.type(" ?passage⏎11")
        assert gm.campaign.handout.text == "MR OAK whistles."


async def test_a_reworded_clue_is_announced_in_the_players_words_with_secrets_showing(begun):
    async with playing(begun) as gm:
        await gm.type(f".S⇥e{' and on' * 20}‹ctrl+u›Marks⏎1")
        assert gm.message == "Clue: Marks"


async def test_the_bar_offers_to_end_a_mystery_only_on_its_own_row(party):
    party.do(take_in, read_text("# Hum\n\n## The truth\n\nA robot.\n", "Hum").source)
    party.do(mysteries.start_mystery, next(iter(party.campaign.mysteries)))
    async with playing(party) as gm:
        await gm.type("m")
        assert "End it" in await gm.screen()
        await gm.type("↓")
        assert "End it" not in await gm.screen()
