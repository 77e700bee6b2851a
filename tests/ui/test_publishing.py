"""Nothing becomes public by habit, and prepared words are seen before they go."""

import random
import re

import msgspec
import pytest

from tests.support.mystery import prepare
from tests.support.secrets import for_the_players
from tests.support.terminal import playing
from tests.ui.rescue import note_in_hand
from tests.ui.test_every_screen import TOUR
from tracker.campaign.actions import clues, scenes
from tracker.campaign.secrecy.public import PlayersJournal

MARK = "zq"
"""Every prepared text ends with this."""


@pytest.fixture
def begun(party):
    prepare(party, MARK).do(scenes.open_scene, next(iter(party.campaign.scenes)))
    return party


def told(gm):
    """Return how much prepared text the players have, and how each Mystery stands."""
    journal = gm.app.game.journal
    players = PlayersJournal(journal)
    everything = msgspec.json.encode([players.campaign, *map(players.events, players.live)])
    texts = set(re.findall(rf"\w+\W?{MARK}|dials", everything.decode()))
    return texts, [each.stage for each in journal.campaign.mysteries.values()]


async def assert_enter_tells_nothing(gm, route):
    before = told(gm)
    for _press in range(5):
        # A throw is a deliberate act, and the roll shows the words that it reveals.
        if gm.app.screen.context in ("throw", "count") and gm.app.screen.conflict:
            return
        await gm.type("⏎")
        if not gm.app.playing:
            return
        assert told(gm) == before, route


@pytest.mark.parametrize(
    "keys",
    [
        "T.m", f"mfA secret{MARK}", "m‹home›", "m‹end›", "M", "Mak", "Moa", "M,", ">", "G", "Ga",
        "Glm", "S", "S0.", "!", "T.c", "T.p", "T.↓↓↓↓↓", "I.‹end›M", "⇥", ".⇥⏎",
        "m↓",
    ],
)  # fmt: skip
async def test_enter_alone_after_each_known_slip(begun, keys):
    async with playing(begun) as gm:
        await gm.type(keys)
        await assert_enter_tells_nothing(gm, keys)


@pytest.mark.parametrize("stop", [stop for stop in TOUR if TOUR[stop][1] != "chooser"])
async def test_enter_alone_from_every_screen_and_wherever_other_keys_lead_from_it(further, stop):
    party, dice = prepare(further, MARK), random.Random(stop)
    party.do(scenes.open_scene, next(iter(party.campaign.scenes)))
    party.settle(party.roll(party.nuria, sixes=1))
    async with playing(party) as gm:
        gm.app.exit = lambda: None
        route = [TOUR[stop][0]]
        await gm.type(route[0])
        for _turn in range(6):
            if not gm.app.playing:
                break
            # A number, a typed name or a key of its own may publish, so each ends in an arrow.
            keys = [key for _command, keys in gm.app.screen.commands() for key in keys]
            chosen = dice.choices([key for key in keys if key not in "Q"], k=dice.randint(0, 2))
            route.append("".join(f"‹{key}›" for key in chosen) + dice.choice(["↓", "↓↓", "↑"]))
            await gm.type(route[-1])
            # In a list with no numbers, pointing at a row is what makes Enter deliberate.
            if gm.app.playing and not gm.app.screen.idle_status().plain.startswith("Enter "):
                await assert_enter_tells_nothing(gm, route)


@pytest.mark.parametrize(
    ("keys", "shown", "confirm"),
    [
        ("S⇥", "Tracks lead in", "1"),
        ("!", "Radios hiss", "2"),
        (">", "El almacén", "1"),
        (f"Moak{MARK}⇥", "Mr Oak", "1"),
        ("Tc↓⏎", "Dead batteries", "1"),
        (".⇥⏎5", "The dog", "1"),
        (".⇥⏎1⏎", "The dog", "1"),
        ("m↓⏎", "The dog", "1"),
        (f"p2e{'‹shift+tab›' * 6}Mr Oak{MARK}⏎", "Mr Oak", "1"),
    ],
)
async def test_words_are_shown_first_and_one_key_rewords_them(begun, keys, shown, confirm):
    async with playing(begun) as gm:
        await gm.type(keys)
        assert shown + MARK in re.split("get it:|they get:", await gm.screen())[1]
        await gm.type(f"e‹ctrl+u›Other words⏎{confirm}")
        for_them = " ".join(for_the_players(gm.saved))
        assert "Other words" in for_them
        assert shown not in for_them
        assert shown + MARK in str(gm.campaign)


@pytest.mark.parametrize(
    ("keys", "words"),
    [("S2", "batteries"), ("TS2", "batteries"), (f"Moak{MARK}⏎", "Oak"),
     ("Galm⏎", "almacén"), ("e↓⏎", "almacén")],
)  # fmt: skip
@pytest.mark.parametrize("habit", ["", "⏎", "1"])
async def test_a_row_that_shows_it_all_is_sent_at_once_and_confirming_does_no_harm(
    begun, keys, words, habit
):
    async with playing(begun) as gm:
        before = len(gm.saved.entries)
        await gm.type(f".⇥{keys}{habit}")
        assert gm.view == "TableScreen"
        assert len(gm.saved.entries) == before + 1
        assert words + MARK in told(gm)[0]


async def test_what_a_row_cannot_show_whole_is_still_seen_first(begun):
    begun.do(clues.prepare_clue, "word " * 50, scene=begun.campaign.scene.id)
    async with playing(begun) as gm:
        await gm.type("S3")
        assert "As the players get it:" in await gm.screen()


async def test_a_number_that_confirms_by_habit_recounts_no_real_dice(begun):
    async with playing(begun) as gm:
        await gm.type("r/inv2S211")
        (roll,) = gm.campaign.rolls.values()
        attempt = roll.attempts[begun.nuria]
        assert attempt.sixes == 2
        assert [*attempt.questions.values()] == [f"Dead batteries{MARK}"]


async def test_with_no_clue_prepared_there_is_no_menu_of_one(party):
    async with playing(party) as gm:
        await gm.type("TcA feather⏎")
        assert [clue.text for clue in gm.campaign.clues.values()] == ["A feather"]


async def test_part_of_a_prepared_name_makes_nobody_new(begun):
    async with playing(begun) as gm:
        await gm.type("Moa⏎1")
        assert [each.name for each in gm.campaign.people.values() if each.met] == [
            "Inés",
            f"Mr Oak{MARK}",
        ]


async def test_the_next_scene_keeps_a_split_party_apart(begun):
    begun.do(scenes.start_scene, "The shed", cast=[begun.nuria, begun.sara])
    async with playing(begun) as gm:
        await gm.type(">1")
        campaign = gm.campaign
        assert [kid.name for kid in campaign.cast(campaign.scene)] == ["Nuria", "Sara"]
        assert len(campaign.open_scenes) == 2


async def test_a_contact_who_was_prepared_is_seen_before_the_roll_is_settled(begun):
    async with playing(begun) as gm:
        await gm.type(f"3rcon/1tMr Oak{MARK}⏎⏎⏎")
        assert "The caretaker" in (await gm.screen()).partition("As the players get it:")[2]
        assert "caretaker" not in " ".join(for_the_players(gm.saved))
        await gm.type("e⇥‹ctrl+u›A neighbour⏎1")
        for_them = " ".join(for_the_players(gm.saved))
        assert "A neighbour" in for_them
        assert "caretaker" not in for_them
        assert gm.campaign.rolls == {}
        assert "caretaker" in str(gm.campaign)


async def test_approval_does_not_outlast_the_dialog(begun):
    async with playing(begun) as gm:
        await gm.type("r=1/⏎⎋⎋")
        await gm.type("⇥⏎5")
        assert "As the players get it" in await gm.screen()


@pytest.mark.parametrize("sentence", ["> At 10 the bell rings", "! 2 guards arrive"])
async def test_a_sentence_that_passes_through_a_preview_publishes_nothing(begun, sentence):
    async with playing(begun) as gm:
        await gm.type(sentence, every=0.15)
        assert note_in_hand(gm) == sentence
        assert gm.saved.entries == begun.journal.entries


async def test_a_menu_that_refused_a_key_publishes_once_the_typing_has_stopped(begun):
    async with playing(begun) as gm:
        await gm.type(">z11", every=1)
        assert gm.campaign.scene.title == f"The gate{MARK}"
        await gm.type("1", after=2)
        assert gm.campaign.scene.title == f"El almacén{MARK}"


@pytest.mark.parametrize(
    "keys",
    ["Tower hides it⏎", "Two guards⏎", "Saw Rolf hide⏎", "> enter Rolf⏎", "! every guard⏎", ">⌫1"],
)
async def test_a_sentence_that_runs_into_a_menu_neither_publishes_nor_rewords(begun, keys):
    async with playing(begun) as gm:
        before = begun.campaign
        await gm.type(keys, after=0.1)
        after = gm.app.game.campaign
        assert after.scenes == before.scenes
        assert after.mysteries == before.mysteries
        assert after.clues == before.clues
        assert after.handout == before.handout


async def test_a_row_that_is_only_partly_in_sight_is_seen_first(begun):
    for _clue in range(6):
        begun.do(clues.prepare_clue, "word " * 32, scene=begun.campaign.scene.id)
    async with playing(begun) as gm:
        await gm.type("S")
        rows = gm.app.screen.rows
        await gm.screen()
        hidden = next(at for at in range(9) if not rows.is_in_sight(at))
        await gm.type(str(hidden + 1))
        assert "As the players get it:" in await gm.screen()
