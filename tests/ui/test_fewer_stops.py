"""The table goes on without stopping, and says how to do what a newcomer looks for."""

from pathlib import Path

import pytest

from tests.support.lake import LAKE
from tests.support.mystery import prepare
from tests.support.party import sheet
from tests.support.secrets import for_the_players
from tests.support.terminal import playing, running
from tracker.campaign.actions import clues, party as members, scenes
from tracker.locale import Language, set_language
from tracker.locale.terms import term
from tracker.rules import Skill
from tracker.rules.effects import QUESTIONS
from tracker.storage.preferences import Preferences


@pytest.fixture
def begun(party):
    prepare(party).do(scenes.open_scene, next(iter(party.campaign.scenes)))
    return party


async def test_tab_leads_to_a_hidden_conflict_and_the_throw_approves_its_words(begun):
    async with playing(begun) as gm:
        await gm.type("⇥r")
        assert "The players get: The dog" in await gm.screen()
        assert "The dog" not in " ".join(for_the_players(gm.saved))
        await gm.type("⏎")
        assert gm.app.screen.context == "result"
        assert "The dog" in " ".join(for_the_players(gm.saved))


@pytest.mark.parametrize(("typed", "told"), [("Barking", "Barking"), ("", "A test of Sneak")])
@pytest.mark.parametrize("throw", ["⏎", "/2"])
async def test_one_key_in_the_roll_rewords_or_withholds_them(begun, typed, told, throw):
    async with playing(begun) as gm:
        await gm.type(f"⇥r;‹ctrl+u›{typed}⏎")
        assert f"The players get: {told}" in await gm.screen()
        await gm.type(throw)
        for_them = " ".join(for_the_players(gm.saved))
        assert told in for_them
        assert "The dog" not in for_them


async def test_the_first_mystery_asks_once_who_sees_the_screen(party):
    Path("lake.md").write_text(LAKE, "utf-8")
    Path("fog.md").write_text("# Fog\n\n## Scenes\n\n### The mill\n\nFlour.", "utf-8")
    async with playing(party) as gm:
        await gm.type("molake.md⏎⏎")
        assert "Can the players see this screen?" in await gm.screen()
        await gm.type("2")
        assert gm.app.secrets
        assert Preferences.load().secrets
        await gm.type("⎋.mofog.md⏎⏎")
        assert gm.view == "MysteryScreen"


async def test_a_new_campaign_offers_both_sets_of_rules():
    async with running(Path.cwd()) as gm:
        await gm.type("nSummer⇥")
        assert "● basic   ○ further, with Luck and Pride" in await gm.screen()
        await gm.type("→⏎")
        assert gm.campaign.further_rules


async def test_a_kid_with_a_problem_and_a_long_name_has_odds(party):
    party.do(members.edit_sheet, party.nuria, sheet("Wolfgangamadeus Berg", problem="Bullied"))
    party.conflict()
    async with playing(party) as gm:
        await gm.type("⇥")
        (row,) = (it for it in (await gm.screen()).splitlines() if " 1 Wolf" in it)
        assert "42%" in row


async def test_a_question_keeps_its_number_after_another_is_asked(party):
    clue = party.do(clues.prepare_clue, "A wire")
    party.dice.sixes(1)
    async with playing(party) as gm:
        await gm.type("rinv⏎e10tOil⏎S0wire⏎3")
        (roll,) = gm.campaign.rolls.values()
        assert roll.attempts[party.nuria].clues == {QUESTIONS[Skill.INVESTIGATE][2]: clue}


async def test_somebody_who_is_made_up_can_have_a_secret_and_be_opened_from_the_table(party):
    async with playing(party) as gm:
        await gm.type("eLake⏎MUlla, a nurse↓⏎A robot⏎")
        ulla = list(gm.campaign.people.values())[-1]
        assert ulla.name == "Ulla"
        assert ulla.known == "a nurse"
        assert ulla.notes == "A robot"
        await gm.type("⇥⏎")
        assert gm.view == "PageScreen"
        assert "a nurse" in await gm.screen()


@pytest.mark.parametrize("language", Language)
async def test_a_search_for_a_skill_puts_its_rule_first(party, language):
    set_language(language)
    async with playing(party) as gm:
        for skill in Skill:
            await gm.type(f"?{term(skill)}")
            assert gm.app.screen.rows.current.label == f"{term(skill)} ({term(skill.attribute)})"
            await gm.type("⎋")


async def test_the_table_names_the_players_page_and_how_to_reunite(begun):
    set_language(Language.SPANISH)
    begun.do(scenes.start_scene, "Barn", cast=[begun.nuria])
    async with playing(begun) as gm:
        screen = await gm.screen()
        assert "W Página de jugadores" in screen
        assert "Con 0 lo reúnes" in screen
        await gm.type("0")
        assert len(gm.campaign.open_scenes) == 1


async def test_tab_after_a_digit_skips_no_score(party):
    async with playing(party) as gm:
        await gm.type("pnEva⇥⇥⇥⇥2⇥4⇥⇥5⏎")
        assert list(gm.kid("Eva").sheet.attributes.values()) == [2, 4, 3, 5]


@pytest.mark.parametrize("keys", ["e", "n", "pe"])
async def test_a_long_field_shows_which_end_is_hidden(party, keys):
    async with playing(party) as gm:
        await gm.type(f"{keys}‹ctrl+u›START ⟦{'word ' * 160}⟧END")
        screen = await gm.screen()
        assert "END" in screen
        assert screen.count("…") == 1
        before = screen.index("…")
        await gm.type("‹home›" if keys != "n" else "‹ctrl+home›")
        screen = await gm.screen()
        assert "START" in screen
        assert screen.rindex("…") > before


async def test_only_the_top_dialog_is_drawn(party):
    party.dice.sixes(3)
    async with playing(party) as gm:
        for keys in ("rsn⏎", "e", "1", "⎋", "⎋"):
            await gm.type(keys)
            frames = [it.query_one("#box") for it in gm.app.screen_stack[2:]]
            await gm.screen()
            assert [it.visible for it in frames] == [False] * (len(frames) - 1) + [True]


async def test_the_demos_hints_follow_the_dice_mode():
    async with running(Path.cwd(), demo=True) as gm:
        await gm.type("⇥r/")
        assert "type the number of sixes" in await gm.prose()
        await gm.type("/⏎")
        assert "type the face of each one" in await gm.prose()


async def test_a_prepared_scene_opens_with_the_kids_who_are_ticked(begun):
    async with playing(begun) as gm:
        await gm.type("e⇥12↓⏎1")
        assert gm.campaign.scene.cast == (begun.nuria, begun.inigo)
        screen = await gm.prose()
        assert "0 reunites" in screen
        assert "Tab picks the prepared" in screen


@pytest.mark.parametrize("covering", ["‹ctrl+l›‖‹ctrl+s›", "‹ctrl+l›‖⎋", "‹f1›‖⎋"])
async def test_a_form_that_was_covered_keeps_its_field(party, covering):
    async with playing(party) as gm:
        for keys in f"mnUlla⇥⇥{covering}".split("‖"):
            await gm.type(keys)
            await gm.screen()
        await gm.type("A robot⏎")
        ulla = list(gm.campaign.people.values())[-1]
        assert ulla.name == "Ulla"
        assert ulla.notes == "A robot"
