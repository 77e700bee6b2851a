"""A whole evening by keys alone, from an empty folder to next week."""

import pytest

from tests.support.party import Clock, LoadedDice
from tests.support.terminal import keys_in, playing, running
from tracker.locale import Language, set_language
from tracker.reports.log.log import Log
from tracker.storage import database
from tracker.storage.preferences import Preferences


@pytest.mark.parametrize(
    ("language", "sneak", "tinker", "previously"),
    [(Language.ENGLISH, "s", "t", "Previously…"), (Language.SPANISH, "s", "mañ", "Anteriormente…")],
)
async def test_an_evening_and_the_week_after(tmp_path, language, sneak, tinker, previously):
    set_language(language)
    dice, clock = LoadedDice(), Clock()
    async with running(tmp_path, dice=dice, clock=clock) as gm:
        await gm.pilot.press(*keys_in("n86⏎"))
        await gm.type("pnNuria⇥Ana⇥12⇥⇥2334101002000330Torch +1⇥Inés⏎nÍñigo⏎⎋")
        dice.load(6, 2, 3, 4)
        await gm.pilot.press(*keys_in(f"1r{sneak}.1⏎⏎"))
        await gm.type(f"eThe tower⏎fThe hatch⇥{tinker}⇥2⇥→⏎")
        await gm.type("2r⏎fc⏎h")
        await gm.type("nA light [/] below⏎1al⏎gnCocoa⏎")
        await gm.type(f"2dr{sneak}⏎⎋")
        await gm.pilot.press("q")

    journal = database.read(tmp_path / "86.json")[1]
    nuria, inigo = journal.campaign.party
    assert nuria.sheet.player == "Ana"
    assert nuria.sheet.attributes["mind"] == 4
    assert nuria.sheet.anchor == "Inés"
    assert nuria.marked == ()
    assert inigo.marked == ("upset",)
    (hatch,) = journal.campaign.scene.conflicts.values()
    assert hatch.challenge.need == 2
    assert hatch.challenge.threat
    assert hatch.outcome == "failure"
    throws = [line.throw.faces for line in Log(journal).lines(1) if line.throw]
    assert throws == [(6, 2, 3, 4), (1, 1, 1), (1, 1, 1), (1, 1)]

    clock.advance(days=7)
    async with running(tmp_path, dice=dice, clock=clock) as gm:
        await gm.type("⏎")
        assert previously in await gm.screen()
        await gm.type("s⏎2r⏎")
        assert gm.campaign.session == 2
        assert gm.campaign.rolls == {}
        await gm.type("u")
        assert len(gm.campaign.rolls) == 1


async def test_an_empty_campaign_says_what_to_press(tmp_path):
    async with running(tmp_path) as gm:
        assert "There is no campaign yet. n creates one," in await gm.screen()
        await gm.type("nNew⏎")
        assert "Press p to add the first" in await gm.screen()
        await gm.type("p")
        assert "n  Add a kid" in await gm.screen()


async def test_the_fixed_keys_mark_and_clear_states(party):
    async with playing(party) as gm:
        await gm.type("2dd")
        assert gm.message == "Íñigo already has Upset marked. D clears it."
        await gm.type("achd")
        assert gm.kid("Íñigo").broken
        assert "BROKEN" in await gm.screen()
        await gm.type("BDAC3b")
        assert gm.kid("Íñigo").marked == ("injured",)
        assert gm.kid("Marta").marked == ("broken",)
        await gm.type("u")
        assert gm.message == "Undone: Marta is Broken."
        await gm.type("U")
        assert gm.message == "Redone: Marta is Broken."


@pytest.mark.parametrize(
    ("keys", "why"),
    [
        ("9", "There is no kid 9."),
        ("D", "Nuria does not have Upset marked. Is Caps Lock on?"),
        ("l⏎", "Nuria has no State to recover from."),
        ("g⏎", "Nobody here has a State to recover from."),
        ("w", "The party is not split: there is no other open scene."),
        ("z", "No scene is open. e starts one."),
        ("U", "There is nothing to redo. Is Caps Lock on?"),
        ("Z", "“Z” does nothing here. Is Caps Lock on?"),
        ("!", "No Mystery is under way."),
    ],
)
async def test_a_key_that_cannot_act_says_why_and_leaves_us_at_the_table(party, keys, why):
    async with playing(party) as gm:
        await gm.type(keys)
        assert gm.message == why
        assert gm.view == "TableScreen"
        assert len(gm.saved.entries) == len(party.journal.entries)


async def test_the_guarida_takes_the_scene_s_cast_and_digits_change_it(party):
    async with playing(party) as gm:
        await gm.type("1d2d3d4deCellar⇥123⏎g34⏎")
        assert [len(kid.marked) for kid in gm.campaign.party] == [0, 0, 1, 0, 0]
        await gm.type("geThe hut⇥Damp⏎")
        screen = await gm.prose()
        assert all(each in screen for each in ("The hut", "Damp", "Pablo recovers from Upset"))
        await gm.type("⎋p4")
        assert "Pablo rests in the Hideout and recovers from Upset." in await gm.prose()


async def test_bad_input_names_its_cause_and_what_was_typed_stays(party):
    async with playing(party) as gm:
        await gm.type("pn⇥Ana⇥⇥⇥9⏎")
        assert gm.message == "Name: this cannot be blank."
        await gm.type("Leo⏎")
        assert gm.message == "Body: 9 is out of range; it runs from 1 to 5."
        await gm.type("5⏎")
        assert gm.kid("Leo").sheet.player == "Ana"
        assert gm.kid("Leo").sheet.attributes["body"] == 5


async def test_kids_are_edited_reordered_retired_and_marked_absent(party):
    async with playing(party) as gm:
        await gm.type("p2e⌫⌫⌫aki⏎<5R⎋3x4d")
        assert [kid.name for kid in gm.campaign.party] == ["Íñaki", "Nuria", "Marta", "Pablo"]
        assert gm.kid("Marta").absent
        assert gm.kid("Pablo").marked == ("upset",)


async def test_one_key_swaps_between_the_halves_of_a_split_party(party):
    async with playing(party) as gm:
        await gm.type("eLake⏎eCellar⇥45⏎w")
        assert gm.campaign.scene.title == "Lake"
        await gm.type("wE⌫⌫⌫⏎z")
        assert [(s.title, s.stage) for s in gm.campaign.scenes.values()] == [
            ("Lake", "open"),
            ("Cel", "closed"),
        ]


async def test_a_conflict_is_closed_without_dice(party):
    async with playing(party) as gm:
        await gm.type("fThe dog⏎⏎1It is asleep⏎")
        assert "✓ The dog (overcome)" in await gm.screen()


async def test_what_is_prepared_stays_off_the_table_until_a_key_shows_it(party):
    async with playing(party) as gm:
        await gm.type("mmThe robot⇥SECRET1⏎eTower⇥SECRET2⏎fSECRET3⇥t⇥1⇥⇥SECRET4⏎⎋>1NSECRET5⏎")
        for keys in ("", "u", "U", "j", "⎋"):
            await gm.type(keys)
            assert "SECRET" not in await gm.screen()
        await gm.type(".⇥")
        screen = await gm.screen()
        assert all(f"SECRET{number}" in screen for number in (2, 3, 4, 5))
        await gm.type("r⏎⏎.")
        assert "✗ SECRET3" in await gm.screen()


async def test_people_and_clues_are_kept(party):
    async with playing(party) as gm:
        await gm.type("iA blue wire⏎InEva⇥c⇥Owes a favour⏎")
        screen = await gm.screen()
        assert all(each in screen for each in ("Inés", "Eva", "blue wire"))
        assert "favour" not in screen
        await gm.type("‹end›e!⏎↑x")
        assert [clue.text for clue in gm.campaign.clues.values()] == ["A blue wire!"]
        assert [each.name for each in gm.campaign.people.values()] == ["Inés"]


async def test_the_language_is_switched_in_the_app_and_remembered(party):
    async with playing(party) as gm:
        await gm.type("L")
        assert "Disgustado" in await gm.screen()
    async with playing(party) as gm:
        assert gm.app.preferences.language is Language.SPANISH


@pytest.mark.parametrize(("spoken", "kept"), [(Language.ENGLISH, None), (Language.SPANISH, "es")])
async def test_the_options_keep_a_language_unless_it_is_the_systems(party, spoken, kept):
    set_language(spoken)
    async with playing(party) as gm:
        await gm.type("o⏎")
    assert Preferences.load().language == kept


async def test_showing_a_scene_s_secrets_does_not_show_the_rest_of_the_plot(party):
    async with playing(party) as gm:
        await gm.type("meFirst⏎fThe door⏎eThe finale⏎fA finale too⏎⎋>1")
        assert "Tab picks the prepared Conflict." in await gm.prose()
        await gm.type(".")
        screen = await gm.screen()
        assert "The door" in screen
        assert "finale" not in screen


async def test_one_stray_escape_does_not_lose_a_sheet(party):
    async with playing(party) as gm:
        await gm.type("pnLeo⎋⏎nEva⎋⎋")
        assert [kid.name for kid in gm.campaign.party[5:]] == ["Leo"]
        assert gm.view == "PartyScreen"


async def test_the_recap_of_a_new_session_gives_way_to_play(party):
    async with playing(party) as gm:
        await gm.type("ss⏎s2d")
        assert gm.kid("Íñigo").marked == ("upset",)


async def test_items_show_on_the_table_and_are_edited_there(party):
    async with playing(party) as gm:
        assert "Bike +2 · Torch +1" in await gm.screen()
        await gm.type("t2e3⏎t1x")
        assert [(item.name, item.bonus) for item in gm.kid("Nuria").sheet.items] == [("Bike", 3)]
