"""Players act while the GM types, and no key is lost or misdirected."""

import pytest

from tests.support.phones import AppPhone, with_the_page
from tests.support.terminal import playing
from tracker.campaign.actions import conflicts, scenes
from tracker.campaign.events.records import Challenge
from tracker.rules import Skill
from tracker.rules.further import Merit
from tracker.seats import requests as asks
from tracker.seats.taps import Withdraw


def the_roll(gm):
    (roll,) = gm.campaign.rolls.values()
    return roll


async def test_with_no_phones_the_new_keys_only_say_why_not(party):
    async with playing(party) as gm:
        await gm.type("J")
        assert "The players’ page is off." in gm.message
        await gm.type("rsne'")
        assert gm.message.startswith("Nobody in this roll is seated at a phone.")


async def test_a_request_takes_no_key_and_moves_nothing_on_the_table(party):
    async with with_the_page(party) as gm:
        nuria = AppPhone(gm, party.nuria).sit()
        await gm.type("2")
        before = (await gm.screen()).splitlines()
        nuria.send(asks.Note("Hello"))
        after = (await gm.screen()).splitlines()
        assert after[1].strip() == "J 1 request: Nuria"
        assert after[2:] == before[2:]
        await gm.type("nHalf ")
        nuria.send(asks.NewRoll(Skill.SNEAK))
        await gm.type("a note⏎")
        assert gm.saved.live[-1].events[-1].text == "Half a note"


async def test_the_numbers_of_the_open_list_stay_put(party):
    async with with_the_page(party) as gm:
        nuria = AppPhone(gm, party.nuria).sit()
        for words in ("First", "Second"):
            nuria.send(asks.Note(words))
        await gm.type("J")
        first = gm.app.page.desk.seating.waiting[0]
        nuria.send(Withdraw(first.id, first.verdict))
        nuria.send(asks.Note("Third"))
        assert "3 Nuria A note for the log: Third" in await gm.prose()
        await gm.type("2")
        assert gm.saved.live[-1].events[-1].text == "Second"


async def test_the_gm_changes_a_request_or_refuses_it_with_a_word(party):
    async with with_the_page(party) as gm:
        nuria = AppPhone(gm, party.nuria).sit()
        nuria.send(asks.Note("Hello"))
        await gm.type("JxNot now⏎")
        assert "Not now" in nuria.html()
        nuria.send(asks.NewRoll(Skill.SNEAK, ("item 0",)))
        await gm.type("J⏎mov>'")
        nuria.choose("throw/move")
        throw = the_roll(gm).attempts[party.nuria].throws[0]
        assert throw.need == 2
        assert throw.parts[-1].label == "Torch"
        assert gm.app.page.desk.seating.waiting == []


async def test_a_sentence_admits_nobody(party):
    async with with_the_page(party) as gm:
        AppPhone(gm, party.nuria).send(asks.Seat())
        await gm.type("Jan 1 1⏎", every=0.1)
        assert gm.app.page.desk.seating.seats == {}


async def test_a_request_for_a_hidden_conflict_meets_the_gate(party):
    scene = party.do(scenes.start_scene, "The lake")
    party.do(conflicts.prepare_conflict, scene, Challenge("SECRET", (Skill.SNEAK,), need=2))
    async with with_the_page(party) as gm:
        nuria = AppPhone(gm, party.nuria).sit()
        nuria.send(asks.NewRoll(Skill.SNEAK))
        await gm.type(".⇥J1")
        assert "SECRET" not in nuria.html()
        await gm.type("1")
        assert the_roll(gm).need == 2


@pytest.mark.parametrize(("before", "late"), [("v2⏎' ", "sne⏎"), ("rsne'/ ", "2⏎")])
async def test_keys_meant_for_a_throw_do_nothing_if_the_player_is_quicker(further, before, late):
    async with with_the_page(further) as gm:
        nuria = AppPhone(gm, further.nuria).sit()
        await gm.type(before)
        nuria.choose("throw/sneak")
        entries = gm.saved.next_seq
        await gm.type(late)
        assert gm.message.startswith("Nuria has already thrown.")
        assert gm.saved.next_seq == entries
        assert gm.app.screen.context == "result"


async def test_while_a_phone_is_to_throw_neither_enter_nor_a_letter_acts(party):
    async with with_the_page(party) as gm:
        AppPhone(gm, party.nuria).sit()
        await gm.type("rsne'")
        for key in "⏎f⇥":
            await gm.type(key)
            assert gm.message == "The players have yet to throw."


@pytest.mark.parametrize(
    ("menu", "choice", "marked"),
    [("f", "push/upset", ["upset"]), ("⏎", "pay/upset", []), ("⏎", "luck", [])],
)
async def test_a_menu_that_a_player_has_overtaken_does_nothing(further, menu, choice, marked):
    async with with_the_page(further) as gm:
        nuria = AppPhone(gm, further.nuria).sit()
        await gm.type(f"rsne!⏎{menu}")
        nuria.choose(choice)
        await gm.type("a")
        assert list(gm.kid("Nuria").marked) == marked
        assert the_roll(gm).threat


async def test_the_phone_throws_what_the_gm_adds_and_what_the_gm_accepts(party):
    async with with_the_page(party) as gm:
        nuria, marta = (AppPhone(gm, kid).sit() for kid in (party.nuria, party.marta))
        await gm.type("rsne'+")
        marta.send(asks.Help(the_roll(gm).id, party.nuria))
        await gm.type("J1.1")
        nuria.choose("throw/sneak")
        assert the_roll(gm).attempts[party.nuria].throws[0].dice == 6


async def test_accepting_a_roll_keeps_the_prompt_that_was_open(party):
    async with with_the_page(party) as gm:
        AppPhone(gm, party.marta).sit().send(asks.NewRoll(Skill.LEAD))
        await gm.type("rsne++J1⎋⏎")
        assert gm.campaign.roll_of(party.nuria).attempts[party.nuria].throws[0].dice == 5


@pytest.mark.parametrize("keys", ["J1", "Js1"])
async def test_ctrl_r_takes_back_an_admission_or_a_removal(party, keys):
    async with with_the_page(party) as gm:
        AppPhone(gm, party.marta).send(asks.Seat())
        AppPhone(gm, party.nuria).sit().send(asks.Note("Hello"))
        before = gm.app.page.desk.seating
        await gm.type(f"{keys}‹ctrl+r›")
        assert "A seat, or an answer to a request." in await gm.prose()
        after = gm.app.page.desk.seating
        assert after.seats == before.seats
        assert after.waiting == before.waiting


async def test_the_gm_can_throw_with_what_was_allowed_or_withdraw_the_roll(party):
    async with with_the_page(party) as gm:
        nuria = AppPhone(gm, party.nuria).sit()
        await gm.type("rsne'_")
        assert gm.campaign.rolls == {}
        nuria.send(asks.NewRoll(Skill.SNEAK, ("item 1",)))
        await gm.type("J1 ")
        assert the_roll(gm).attempts[party.nuria].throws[0].dice == 5


async def test_the_gm_can_waive_a_state_that_the_player_has_chosen(party):
    async with with_the_page(party) as gm:
        nuria = AppPhone(gm, party.nuria).sit()
        await gm.type("rsne!⏎")
        nuria.choose("pay/scared")
        await gm.type("wx")
        assert gm.campaign.rolls == {}
        assert gm.kid("Nuria").marked == ()


async def test_ctrl_r_leaves_a_players_throw_and_undo_says_whose_it_was(party):
    async with with_the_page(party) as gm:
        nuria = AppPhone(gm, party.nuria).sit()
        await gm.type("rsne'⎋")
        await gm.type("2d")
        nuria.choose("throw/sneak")
        await gm.type("a‹ctrl+r›⎋⎋", after=0.1)
        assert gm.kid("Íñigo").marked == ()
        assert the_roll(gm).waiting == []
        await gm.type("u")
        assert gm.message.startswith("Undone, an action of the player of Nuria: Nuria rolls")


async def test_ending_the_session_counts_each_players_answers_once(further):
    async with with_the_page(further) as gm:
        await gm.type("s")
        for kid in (further.nuria, further.marta):
            AppPhone(gm, kid).sit().send(asks.Experience(frozenset(list(Merit)[:3])))
        await gm.type("J1s")
        AppPhone(gm, further.pablo).sit().send(asks.Experience(frozenset(Merit)))
        await gm.type("⏎")
        assert [kid.experience for kid in gm.campaign.party] == [3, 1, 3, 5, 1]
