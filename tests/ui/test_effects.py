"""Each effect that changes the campaign, and each further rule, by keys."""

import re

import pytest

from tests.support.terminal import playing
from tracker.reports.log.log import Log
from tracker.rules import Condition, Skill


def holds(gm, name):
    return [(each.kind, each.amount, each.label) for each in gm.campaign.held_by(gm.kid(name).id)]


def log(gm):
    reading = Log(gm.saved)
    return " ".join(line.text(reading.names) for line in reading.lines(1))


async def test_a_gift_takes_three_keys_shows_on_the_table_and_joins_a_roll(party):
    party.dice.sixes(2)
    async with playing(party) as gm:
        await gm.type("2rs⏎" + "e11" + "⏎")
        assert "1 success" in await gm.screen()
        await gm.type("1rs")
        assert "gift of a success" in await gm.screen()
        await gm.type("⏎g⏎")
        assert log(gm).endswith("Nuria adds a friend’s gift of a success. Nuria succeeds.")


async def test_a_mastered_conflict_comes_back_and_needs_no_dice(party):
    party.conflict(Skill.FORCE)
    party.dice.sixes(2)
    async with playing(party) as gm:
        await gm.type("2⇥r⏎e6⏎eLater⏎m↑⏎")
        assert re.search("Íñigo.*no roll", await gm.screen())
        await gm.type("r⏎⏎")
        assert log(gm).endswith(
            "Íñigo has mastered this Conflict, and needs no dice. Íñigo succeeds."
        )


@pytest.mark.parametrize(("keys", "item"), [("t⏎⇥e13tSled⏎", ("Sled", 3)), ("p⏎⇥", ("Device", 1))])
async def test_building_and_creating_make_an_item_named_or_not(party, keys, item):
    party.dice.sixes(3)
    async with playing(party) as gm:
        await gm.type(f"4r{keys}⏎")
        assert [(each.name, each.bonus) for each in gm.kid("Pablo").sheet.items] == [item]


async def test_questions_are_logged_and_the_third_buys_information(party):
    party.dice.sixes(2)
    async with playing(party) as gm:
        await gm.type("ri⏎e136tA key⇥⇥⇥the shed⏎⏎")
        assert holds(gm, "Nuria") == [("information", 1, "the shed")]
        assert "Answer to “Is anything hidden, and where?”: A key" in log(gm)
        await gm.type("rs.3")
        assert "4 dice = Body 2, Sneak 1, information (the shed) +1" in await gm.screen()


async def test_more_information_from_comprehend(party):
    party.dice.sixes(3)
    async with playing(party) as gm:
        await gm.type("rcom⏎e11⏎")
        assert holds(gm, "Nuria") == [("information", 2, "")]


async def test_a_contact_heals_now_and_later(party):
    party.mark(party.marta, Condition.UPSET, Condition.SCARED)
    party.dice.sixes(3)
    async with playing(party) as gm:
        await gm.type("3rcon⏎e2120⏎")
        assert gm.kid("Marta").marked == ("scared",)
        await gm.type("t1a")
        assert gm.kid("Marta").marked == ()
        assert holds(gm, "Marta") == []


async def test_a_contact_on_call_comes_without_dice_until_the_mystery_ends(party):
    party.dice.sixes(2)
    async with playing(party) as gm:
        await gm.type("mmThe robot⏎⏎1⎋3rcon⏎e4tEva⏎⏎rcon.1⏎⏎")
        assert "Marta calls on Eva, and needs no dice." in log(gm)
        await gm.type("m⏎1")
        assert holds(gm, "Marta") == []


async def test_a_contact_as_an_item_is_spent_by_the_roll(party):
    party.dice.sixes(3)
    async with playing(party) as gm:
        await gm.type("3rcon⏎e66⏎")
        assert holds(gm, "Marta") == [("contact_item", 2, "")]
        await gm.type("rs.1⏎⏎")
        assert "Marta rolls Sneak, 4 dice" in log(gm)
        assert holds(gm, "Marta") == []


async def test_a_lasting_relationship(party):
    party.dice.sixes(2)
    async with playing(party) as gm:
        await gm.type("3rch⏎e2Eva⏎⏎")
        assert gm.kid("Marta").sheet.relationships == "Eva"


async def test_a_reserve_is_drawn_on_die_by_die_and_may_be_kept_past_the_scene(party):
    party.dice.sixes(3)
    async with playing(party) as gm:
        await gm.type("eLake⏎3rl⏎⏎2rs.1.1⏎⏎z2")
        assert holds(gm, "Marta") == [("reserve", 4, "")]
        await gm.type("3t1e3⏎")
        assert holds(gm, "Marta") == [("reserve", 3, "")]
        await gm.type("t1x")
        assert holds(gm, "Marta") == []


async def test_comfort_offers_broken_first_and_lead_s_effects_heal(party):
    party.mark(party.nuria, Condition.UPSET)
    party.mark(party.inigo, Condition.BROKEN)
    party.mark(party.marta, Condition.SCARED)
    party.dice.sixes(3)
    async with playing(party) as gm:
        await gm.type("3rl⏎⇥e1221⏎")
        assert "1  Íñigo: Broken" in await gm.screen()
        await gm.type("1")
        assert [kid.marked for kid in gm.campaign.party[:3]] == [(), (), ()]


async def test_luck_and_pride_are_single_keys_and_the_odds_follow(further):
    async with playing(further) as gm:
        await gm.type("rs.3")
        screen = await gm.screen()
        assert "5 dice = Body 2, Sneak 1, Map +2" in screen
        assert "60% for 1 success · 84% with a push · 94% with Luck too" in screen
        await gm.type(">⏎")
        further.dice.sixes(1)
        await gm.type("so⏎")
        assert gm.kid("Nuria").luck == 2
        assert gm.kid("Nuria").pride_used
        assert log(gm).endswith("Nuria succeeds.")


async def test_experience_comes_from_five_questions_and_raises_a_skill(further):
    async with playing(further) as gm:
        await gm.type("rs⏎o⏎s")
        screen = await gm.screen()
        assert "3 Did they use their Pride, or struggle with it?" in screen
        assert "1 [x]   2 [ ]   3 [x]   4 [ ]   5 [ ]   = 2" in screen
        await gm.type("245⇥2⇥1⏎")
        assert [kid.experience for kid in gm.campaign.party] == [5, 2, 0, 1, 1]
        await gm.type("⎋p+2")
        assert gm.kid("Nuria").sheet.skills["force"] == 1
        assert gm.kid("Nuria").experience == 0


async def test_a_sixteenth_birthday_warns_and_is_not_refused(further):
    async with playing(further) as gm:
        await gm.type("p5y")
        assert "a kid leaves the game at 16" in await gm.screen()
        await gm.type("2")
        assert gm.message == "Sara turns 16, and Tech rises to 4."
        await gm.type("1y")
        assert "leaves the game" not in await gm.screen()


@pytest.mark.parametrize(("key", "left"), [("⏎", []), ("2", [("reserve", 2, "")])])
async def test_ending_the_session_offers_to_keep_what_was_won_outside_a_scene(party, key, left):
    async with playing(party) as gm:
        await gm.type(f"3rl/1⏎s{key}")
        assert not gm.campaign.in_session
        assert holds(gm, "Marta") == left


async def test_a_new_kid_sees_key_skills_and_a_budget_warning(further):
    async with playing(further) as gm:
        await gm.type("pnLeo⇥⇥12⇥jock⇥")
        assert "Key skills: Force, Move and Contact" in await gm.screen()
        await gm.type("5⏎")
        assert "Leo is off budget: 14 attribute points for age 12" in gm.message
        assert gm.kid("Leo").sheet.type == "jock"


async def test_an_extended_conflict_fills_a_bar_and_states_buy_a_partial_win(further):
    async with playing(further) as gm:
        await gm.type("X/,3,4,5s1f1")
        assert "███████████████│░░░░░░░░░░░░░░░ 2 of 4" in await gm.screen()
        await gm.type("xd↓xh⏎")
        assert log(gm).endswith("The kids win the Extended Conflict in part, at a price.")


async def test_the_further_rules_are_offered_at_creation_and_hidden_when_off(further):
    async with playing(further, (140, 40)) as gm:
        assert "Luck 3" in await gm.screen()
        await gm.type("o↑↑b⏎rs")
        screen = await gm.screen()
        assert not any(word in screen for word in ("Luck", "Pride", "Map"))
        await gm.type("⎋QnOther⇥f⏎")
        assert gm.campaign.further_rules


async def test_the_menu_stays_open_while_there_is_something_to_choose(party):
    async with playing(party) as gm:
        await gm.type("4rcal/⏎2e11")
        assert gm.view == "EffectsMenu"
        assert gm.message == "That question has been asked."
        await gm.type("2")
        assert "1 extra to spend · Calculate · Pablo" in await gm.screen()
        await gm.type("3")
        (roll,) = gm.campaign.rolls.values()
        attempt = roll.attempts[party.pablo]
        assert gm.view == "RollDialog"
        assert attempt.sixes == 2
        assert len(attempt.questions) == 3


async def test_enter_after_a_purchase_leaves_the_menu_and_buys_nothing_more(party):
    async with playing(party) as gm:
        await gm.type("rcom/3e1⏎⏎")
        assert holds(gm, "Nuria") == [("information", 1, "")]


async def test_a_fourth_extra_question_promises_no_die(party):
    async with playing(party) as gm:
        await gm.type("ri/5e1234")
        assert "One more question (information +1)" in await gm.screen()
        await gm.type("5")
        assert "information +1" not in await gm.screen()
        await gm.type("6⏎")
        assert holds(gm, "Nuria") == [("information", 3, "")]
        assert "+1" not in log(gm)


async def test_two_successes_that_meet_a_need_of_two_make_a_reserve_of_four(party):
    async with playing(party) as gm:
        await gm.type("3rl/>⏎2")
        assert "a reserve of 4 dice" in await gm.screen()
        await gm.type("⏎")
        assert holds(gm, "Marta") == [("reserve", 4, "")]
