"""A sentence that is typed at the table, where letters are commands."""

import pytest

from tests.support.mystery import prepare
from tests.support.sentences import SENTENCES
from tests.support.terminal import playing
from tracker.campaign.actions import history, scenes, sessions
from tracker.locale import Language, language, set_language

CAUGHT_UNASKED = {Language.ENGLISH: 124, Language.SPANISH: 127}


@pytest.fixture
def evening(party):
    """With a note to lose, and another to redo."""
    prepare(party).do(scenes.open_scene, next(iter(party.campaign.scenes)))
    party.do(sessions.note, "Kept")
    party.do(sessions.note, "To redo")
    party.do(history.undo)
    return party


def standing(gm):
    app, journal = gm.app, gm.app.game.journal
    return journal.campaign, journal.live[:], journal.redoable, language(), app.secrets, app.theme


def note_in_hand(gm):
    return gm.app.screen.values().get("text") if gm.view == "Form" else None


@pytest.mark.parametrize("spoken", Language)
async def test_every_sentence_is_rescued(evening, spoken):
    set_language(spoken)
    unasked = 0
    async with playing(evening) as gm:
        before = standing(gm)
        for sentence in SENTENCES[spoken]:
            await gm.type(sentence, every=0.15)
            unasked += note_in_hand(gm) == sentence
            await gm.type("‹ctrl+r›")
            assert (note_in_hand(gm), standing(gm)) == (sentence, before)
            await gm.type("⎋⎋")
            assert gm.view == "TableScreen", sentence
        assert gm.saved.live == before[1]
    assert (len(SENTENCES[spoken]), unasked) == (200, CAUGHT_UNASKED[spoken])


@pytest.mark.parametrize("ending", ["", "⏎", "⎋"])
@pytest.mark.parametrize("sentence", ["dach", "nice one", "Lu", "mxp"])
async def test_the_note_is_private_and_a_late_enter_or_esc_is_part_of_the_run(
    evening, sentence, ending
):
    async with playing(evening) as gm:
        before = standing(gm)
        await gm.type(sentence)
        await gm.type(ending, after=60)
        await gm.type("‹ctrl+r›‹ctrl+r›⏎‹ctrl+r›", after=60)
        *earlier, last = gm.saved.live
        assert (last.events[-1].text, last.events[-1].private) == (sentence, True)
        assert (earlier, language(), gm.view) == (before[1], Language.ENGLISH, "TableScreen")


async def test_only_the_last_run_is_taken_back(party):
    async with playing(party) as gm:
        await gm.type("d")
        await gm.type("ac", after=2, every=1.9)
        await gm.type("‹ctrl+r›")
        assert (note_in_hand(gm), gm.kid("Nuria").marked) == ("ac", ("upset",))


@pytest.mark.parametrize(
    "keys",
    [
        "2dach3bB", "nthe dog is loose⏎", "nno one came⏎", "ia wet boot⏎", "eThe old mill⏎",
        "3rsn⏎⏎", "fJump the ditch⏎", "MOlle from the ferry⏎", "dl⏎cg⏎", "uUuU", "2d ⎋",
        "j/the key⏎⎋⎋", "Nshe lied⏎", "1a2a3a ⎋",
    ],
)  # fmt: skip
@pytest.mark.parametrize("spoken", Language)
async def test_commands_typed_ahead_are_not_taken_for_prose(evening, keys, spoken):
    set_language(spoken)
    async with playing(evening) as gm:
        await gm.type(keys.replace("rsn", "rsi" if spoken is Language.SPANISH else "rsn"))
        assert gm.view == "TableScreen"
        assert "Rewound" not in str(gm.saved.entries)


async def test_a_q_quits_only_on_its_own(party):
    async with playing(party) as gm:
        exits = []
        gm.app.exit = lambda: exits.append(gm.view)
        for word in ("que vengan", "aquí", "Iraq", "a torque"):
            await gm.type(f"{word}‹ctrl+r›⎋⎋")
        assert (exits, gm.app._quitting) == ([], None)
        await gm.type("qq")
        assert exits == ["TableScreen"]


async def test_a_search_finds_what_was_undone_and_it_comes_back_after_later_play(party):
    async with playing(party) as gm:
        await gm.type("nA rusty key⏎u")
        await gm.type("2c")
        await gm.type("j/rusty⏎")
        assert "This line was undone" in await gm.screen()
        await gm.type("c1")
        assert gm.saved.live[-1].events[-1].text == "A rusty key"
        assert gm.kid("Íñigo").marked == ("exhausted",)


async def test_a_capital_that_cannot_act_mentions_caps_lock(party):
    async with playing(party) as gm:
        await gm.type("D")
        assert "Caps Lock" in gm.message
