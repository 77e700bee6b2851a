"""A sentence that is typed at the table, where letters are commands."""

import pytest
from textual import events

from tests.support.sentences import SENTENCES
from tests.support.terminal import playing
from tests.ui.rescue import left_to_ctrl_r, mid_evening, note_in_hand, standing
from tracker.locale import Language, language, set_language
from tracker.storage.preferences import Preferences
from tracker.ui.kit.terminal import KeyParser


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
        assert last.events[-1].text == sentence
        assert last.events[-1].private
        assert earlier == before[1]
        assert language() == Language.ENGLISH
        assert gm.view == "TableScreen"


async def test_only_the_last_run_is_taken_back(party):
    async with playing(party) as gm:
        await gm.type("d")
        await gm.type("ac", after=2, every=1.9)
        await gm.type("‹ctrl+r›")
        assert note_in_hand(gm) == "ac"
        assert gm.kid("Nuria").marked == ("upset",)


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
        assert exits == []
        assert gm.app._quitting is None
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


async def test_a_run_begins_after_an_enter_and_the_note_says_what_was_taken_back(evening):
    async with playing(evening) as gm:
        await gm.type("2cnThe dog is loose⏎dLu‹ctrl+r›", every=0.1)
        assert note_in_hand(gm) == "dLu"
        assert gm.saved.live[-1].events[-1].text == "The dog is loose"
        assert "The change of language." in await gm.prose()
        await gm.type("⎋⎋")
        await gm.type("uuah‹ctrl+r›")
        prose = await gm.prose()
        assert all(each in prose for each in ("Taken back:", "Scared", "Injured", "2 undos"))


@pytest.mark.parametrize(
    "keys", ["DACH  2", "2dLuu.j‹ctrl+r›", "3rsn⏎‹ctrl+r›", "3nHalf‹ctrl+r›", "2dQ‹ctrl+r›"]
)
async def test_one_key_puts_it_all_back(evening, keys):
    async def after(keys, every):
        set_language(Language.ENGLISH)
        Preferences().save()
        async with playing(evening) as gm:
            await gm.type(keys, every=every)
            selected = gm.app.playing and gm.app.table_behind.rows.cursor
            drafts = [each.words for each in gm.app.view.unsaved().values()]
            return standing(gm), gm.view, selected, drafts

    assert await after(keys + "‹ctrl+t›", 0.1) == await after(keys.removesuffix("‹ctrl+r›"), 3)


async def test_what_was_put_back_can_be_rescued_again_and_writing_is_not_dropped_unasked(party):
    async with playing(party) as gm:
        await gm.type("dach‹ctrl+r›‹ctrl+t›")
        await gm.type("‹ctrl+r›")
        assert note_in_hand(gm) == "dach"
        assert gm.kid("Nuria").marked == ()
        await gm.type(" and a good deal more besides‹ctrl+t›")
        assert gm.message.startswith("This is not saved")


@pytest.mark.parametrize("ending", ["", "⏎"])
async def test_a_paste_is_rescued_with_the_keys_around_it(party, ending):
    async with playing(party) as gm:
        await gm.type("new: ")
        gm.send(events.Paste("A long\r\nletter"), after=0.5)
        await gm.type(f".{ending}‹ctrl+r›", after=0.5)
        assert note_in_hand(gm) == "new: A long\nletter."


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ("nThe dogg is Rolf←←←←←←←←⌫", "nThe dog is Rolf"),
        ("nline one‹ctrl+n›line two⏎", "nline one\nline two"),
        ("new key‹home›X⌫⌫⌫⌫", "new key"),
        ("sThe mill⇥⇥⇥⇥‹home›", "sThe mill"),
    ],
)
async def test_what_went_into_a_field_is_rescued_as_the_field_held_it(party, keys, words):
    async with playing(party) as gm:
        await gm.type(f"{keys}‹ctrl+r›")
        assert note_in_hand(gm) == words


async def test_a_note_saved_as_private_comes_back_private(party):
    async with playing(party) as gm:
        await gm.type("nRolf is the spy")
        await gm.type("⇥", after=5)
        await gm.type("⇥y⏎‹ctrl+r›⏎⏎", after=0.1)
        assert "Rolf" not in str([entry.events for entry in party.game.players.live])


DROPPED = [
    "/c/Users/ada/dach.png",
    "c:\\Users\\Ada\\dach.png",
    "& 'd:\\My maps\\a b.png'",
    "'/home/ada/a b.png' ",
    "/home/ada/b.png",
]


@pytest.mark.parametrize("path", DROPPED)
def test_a_path_that_is_typed_in_one_read_is_a_paste(path):
    assert [each.text for each in KeyParser().feed(path)] == [path]


@pytest.mark.parametrize("path", DROPPED)
async def test_a_path_that_comes_key_by_key_changes_nothing(evening, path):
    async with playing(evening) as gm:
        before = standing(gm)
        await gm.type(path)
        assert standing(gm) == before
