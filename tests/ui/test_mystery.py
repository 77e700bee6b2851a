"""Preparing a Mystery and playing it, by keys alone."""

import pytest
from textual import events

from tests.support.mystery import prepare
from tests.support.party import Party
from tests.support.terminal import click, playing
from tracker.campaign.actions import people, scenes
from tracker.campaign.events.records import Challenge, Trait
from tracker.campaign.secrecy.public import PlayersJournal
from tracker.campaign.story.scene_contents import people_in
from tracker.reports.exports import Format, export
from tracker.reports.exports.excerpt import Excerpt
from tracker.ui.kit.terminal import KeyParser


@pytest.fixture
def prepared(party):
    return prepare(party)


def told(gm):
    return "".join(export(Excerpt("Title", gm.saved), Format.TEXT))


def found(gm):
    return [clue.text for clue in PlayersJournal(gm.saved).campaign.clues.values()]


async def test_all_of_it_is_prepared_without_a_session_or_a_word_to_the_players(party):
    async with playing(party) as gm:
        before = told(gm)
        await gm.type("mmHum⇥Truth⏎cFirst⏎cSecond⏎<nOak⇥⇥Lies⇥Ears 3; Wary⇥Old⏎iKey⏎")
        await gm.type("eGate⏎fDog⇥s,ch⇥12⇥⇥Barks⇥→⏎iTracks⏎IiLoose⏎")
        campaign = gm.campaign
        assert campaign.session == 0
        assert told(gm) == before
    (mystery,), (scene,) = campaign.mysteries.values(), campaign.scenes.values()
    assert [step.text for step in mystery.countdown.values()] == ["Second", "First"]
    oak = people.person_named(campaign, "oak")
    assert oak.notes == "Lies"
    assert oak.known == "Old"
    assert oak.traits == (Trait("Ears", 3), Trait("Wary", 2))
    (dog,) = scene.conflicts.values()
    assert dog.challenge == Challenge("Dog", ("sneak", "charm"), 12, notes="Barks", shared=True)
    places = {clue.text: (clue.scene, clue.person) for clue in campaign.clues.values()}
    assert places == {"Key": (None, oak.id), "Tracks": (scene.id, None), "Loose": (None, None)}


async def test_a_scene_is_opened_by_part_of_its_name_and_keeps_what_was_left(prepared):
    async with playing(prepared) as gm:
        await gm.type("G")
        assert "gate" not in await gm.screen()
        await gm.type("gat⏎1S1⏎Galmacen⏎1Ggate⏎.")
        screen = await gm.screen()
        assert "• Dead batteries" in screen
        assert "• The dog" in screen
        assert "• Tracks" not in screen


async def test_a_clue_is_found_in_three_keys_or_as_an_answer_or_on_the_spot(prepared):
    async with playing(prepared) as gm:
        await gm.type(">1S2⏎")
        assert found(gm) == ["Dead batteries"]
        prepared.dice.sixes(1)
        await gm.type("ri⏎e1")
        await gm.type("⎋" * (gm.view == "Menu") + "S2")
        assert gm.view == "RollDialog"
        assert found(gm) == ["An oily key", "Dead batteries"]
        (roll,) = gm.campaign.rolls.values()
        assert list(roll.attempts[prepared.nuria].questions.values()) == ["An oily key"]
        await gm.type("⎋iA feather⏎")
        assert "A feather" in told(gm)
        assert "Tracks" not in told(gm)


async def test_the_countdown_is_private_until_told_and_is_undone(prepared):
    async with playing(prepared) as gm:
        await gm.type(">1!⏎")
        screen = await gm.screen()
        assert gm.message == "The countdown advances: 1/2."
        assert "Countdown 1/2" in screen
        assert "Radios" not in screen + told(gm)
        await gm.type(".")
        assert "Next: The aerial goes" in await gm.screen()
        await gm.type("!32")
        assert "Meanwhile: Radios hiss" in told(gm)
        assert "aerial" not in told(gm)
        await gm.type("uu")
        assert "Countdown 0/2" in await gm.screen()


async def test_people_are_met_or_made_up_and_every_message_names_them(prepared):
    async with playing(prepared) as gm:
        await gm.type(">1M⏎1")
        assert gm.message == "The kids meet Mr Oak."
        await gm.type("MMr O↓⏎")
        assert [each.name for each in people_in(gm.campaign, gm.campaign.scene)] == [
            "Mr Oak",
            "Mr O",
        ]
        await gm.type("I↓x")
        assert gm.message == "Discarded: Mr O"
        await gm.type("⎋u")
        assert gm.message == "Undone: The GM takes Mr O off the list."
        assert "The kids meet Mr O." in told(gm)
        assert "batteries" not in told(gm)


async def test_a_trait_sets_the_need_and_each_kid_starts_on_their_best_skill(prepared):
    async with playing(prepared) as gm:
        await gm.type(">1.3⇥r*1⏎1")
        (roll,) = gm.campaign.rolls.values()
        assert roll.need == 3
        assert roll.attempts[prepared.marta].skill == "charm"
        assert "It only barks" in (await gm.screen()).partition("Marta · The dog")[2]
        await gm.type("⎋.r")
        assert "It only barks" not in await gm.screen()
        await gm.type("⏎⇥R⏎")
        (roll,) = gm.campaign.rolls.values()
        assert [each.skill for each in roll.attempts.values()][1:3] == ["sneak", "charm"]


@pytest.mark.parametrize(
    ("key", "further_rules", "kind"),
    [("r", False, "shared"), ("X", False, "shared"), ("X", True, "extended")],
)
async def test_a_shared_conflict_adds_up_to_its_prepared_need(key, further_rules, kind):
    party = prepare(Party(further_rules))
    async with playing(party) as gm:
        await gm.type(f"Galm⏎1.⇥{key}/s1f0m0i1e0")
        (roll,) = gm.campaign.rolls.values()
        assert roll.kind == kind
        assert roll.need == 2
        assert roll.total == 2
        await gm.type("⏎")
        assert [each.outcome for each in gm.campaign.scene.conflicts.values()] == ["success"]


async def test_the_text_the_rules_and_loose_dice_are_at_hand_in_mid_roll(prepared):
    async with playing(prepared) as gm:
        await gm.type("Galm⏎1rs:")
        screen = await gm.screen()
        for drawn in ("┃ Forty dials", "Mr Oak is here, and knows.", "1–3  The weather", "• two"):
            assert drawn in screen
        prepared.dice.load(4, 2)
        await gm.type("%3")
        assert gm.message == "A loose d66: 42."
        await gm.type("/push⎋:⏎")
        assert [
            each.skill for roll in gm.campaign.rolls.values() for each in roll.attempts.values()
        ] == ["sneak"]
        assert "d66" not in told(gm)


async def test_names_are_links_and_a_page_tells_where_they_came_up(prepared):
    prepared.do(
        people.write_person, people.person_named(prepared.campaign, "Mr Oak").id, name="Mr Ash"
    )
    async with playing(prepared) as gm:
        await gm.type(">1nmr oak waves⏎s⎋s⎋nMr Ash again⏎ ⇥1")
        screen = await gm.prose()
        for shown in ("─ Mr Ash ─", "Sharp ears 3", "El almacén"):
            assert shown in screen
        await gm.type("‹end›")
        assert "Session 1 • mr oak waves Session 2 • Mr Ash again" in await gm.prose()
        await gm.type("⎋")
        await click(gm, "MR OAK")
        assert "Feeds it batteries" in await gm.screen()


async def test_the_palette_finds_prepared_text_in_any_order_but_keeps_secrets(prepared):
    async with playing(prepared) as gm:
        for words in ("dark dials", "batteries feeds", "oily", "aerial"):
            await gm.type(f"‹ctrl+p›{words}")
            assert "▸ …             Search the whole log" in await gm.screen()
            await gm.type("⎋.‹ctrl+p›" + words + "⏎")
            assert gm.view == "PageScreen"
            screen = (await gm.screen()).lower()
            assert all(word in screen for word in words.split())
            await gm.type("⎋.")


async def test_showing_the_secrets_is_remembered(prepared):
    async with playing(prepared) as gm:
        await gm.type(".")
    async with playing(prepared) as gm:
        await gm.type(">1")
        assert "The dog" in await gm.screen()


@pytest.mark.parametrize(
    ("place", "scroll"),
    [("", "pagedown"), (" ", "pagedown"), ("m", "pagedown"), ("", None), ("m", None)],
)
async def test_a_long_text_is_read_to_its_end_by_keys_and_by_wheel(party, place, scroll):
    party.do(scenes.start_scene, "Long", "\n\n".join(f"Paragraph {n}." for n in range(20)))
    party.conflict()
    async with playing(party) as gm:
        await gm.type(f".⇥⎋{place}")
        screen = await gm.screen()
        assert "Paragraph 0." in screen
        assert "↓" in screen
        if scroll:
            await gm.type(f"‹{scroll}›" * 8)
        for _turn in range(0 if scroll else 40):
            wheel = KeyParser().feed(f"\x1b[<65;{60 if place else 10};15M")
            gm.app.post_message(next(iter(wheel)))
        await gm.settle()
        assert "Paragraph 19." in await gm.screen()


async def test_a_quick_note_keeps_the_breaks_of_what_is_pasted(party):
    async with playing(party) as gm:
        await gm.type("n")
        gm.app.post_message(events.Paste("One\r\n\r\n\x1b[2JTwo"))
        await gm.type("‹ctrl+n›Three⏎")
        assert gm.saved.live[-1].events[-1].text == "One\n\nTwo\nThree"


async def test_the_editor_selects_undoes_and_holds_a_hundred_thousand_characters(party):
    party.do(scenes.start_scene, "Long", long := "All work and no play.\n" * 5000 + "End")
    async with playing(party) as gm:
        await gm.type(" t⏎one two‹ctrl+shift+left›‹ctrl+c›⌫‹ctrl+z›‹end›‹ctrl+v›⎋")
        assert gm.message.startswith("This is not saved. Ctrl+S saves it")
        await gm.type("‹ctrl+s›")
        assert gm.campaign.scene.notes == f"{long}\none twotwo"


async def test_a_sheet_s_long_fields_take_paragraphs(party):
    async with playing(party) as gm:
        await gm.type("pe‹shift+tab›‹shift+tab›‹ctrl+f›One⏎⏎Two‹ctrl+s›⏎")
        assert gm.kid("Nuria").sheet.notes == "One\n\nTwo"


async def test_the_keys_that_advance_the_countdown_unseen_never_tell_it(prepared):
    async with playing(prepared) as gm:
        await gm.type(">1!⏎!1!⏎!1")
        assert "Meanwhile" not in told(gm)
        await gm.type("!2")
        assert "Meanwhile: The aerial goes" in told(gm)


async def test_a_clue_given_before_any_question_asks_which_one_it_answers(prepared):
    async with playing(prepared) as gm:
        await gm.type(">11rinv/⏎1S131")
        (roll,) = gm.campaign.rolls.values()
        (attempt,) = roll.attempts.values()
        assert len(attempt.questions) == 1
        assert attempt.unanswered is None
        assert len(found(gm)) == 1


async def test_a_handout_comes_off_when_another_scene_opens(prepared):
    async with playing(prepared) as gm:
        await gm.type(">1TwKeep out <!-- a trap -->⏎")
        assert gm.app.game.players.campaign.handout.text == "Keep out"
        await gm.type(">1")
        assert not gm.campaign.handout


async def test_the_log_opens_on_the_latest_line_of_a_split_party(prepared):
    async with playing(prepared) as gm:
        await gm.type("eHere⇥1⏎eThere⇥2⏎nEarlier⏎wnLatest⏎jC")
        assert gm.app.clipboard == "Latest"
