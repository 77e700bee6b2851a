"""A sentence that is typed at the table, where letters are commands."""

import pytest

from tests.support.sentences import SENTENCES
from tests.support.terminal import playing
from tests.ui.rescue import left_to_ctrl_r, mid_evening, note_in_hand, standing
from tracker.locale import Language, language, set_language


@pytest.fixture
def evening(party):
    return mid_evening(party)


@pytest.mark.parametrize("spoken", Language)
async def test_sentences_are_rescued_and_half_of_them_unasked(spoken):
    sample = SENTENCES[spoken][::10]
    assert len(await left_to_ctrl_r(spoken, sample)) <= len(sample) / 2


@pytest.mark.parametrize(
    "sentence", ["cada uno busca la llave", "Lucía encuentra una llave", "que vengan"]
)
async def test_plain_prose_needs_no_key(sentence):
    assert await left_to_ctrl_r(Language.SPANISH, [sentence]) == {}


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
