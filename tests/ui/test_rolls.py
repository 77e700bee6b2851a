"""Every kind of roll by keys, within the keys that each may take."""

import re

import pytest

from tests.support.terminal import keys_in, playing
from tracker.campaign.actions import holdings, sessions
from tracker.campaign.events.records import Held
from tracker.locale import Language, set_language
from tracker.locale.terms import term
from tracker.reports.log.log import Log
from tracker.rules import Condition, PushMode, Skill
from tracker.rules.conditions import MILD
from tracker.text.strings import search_key


def throws(gm):
    return [line.throw for line in Log(gm.saved).lines(1) if line.throw]


def last_lines(gm, count):
    log = Log(gm.saved)
    return [line.text(log.names) for line in log.lines(1)[-count:]]


@pytest.mark.parametrize("language", Language)
async def test_a_plain_roll_of_any_skill_takes_at_most_seven_keys(party, language):
    set_language(language)
    async with playing(party) as gm:
        for skill in Skill:
            party.dice.sixes(1)
            script = f"5r{search_key(term(skill))[:3]}⏎⏎"
            await gm.type(script)
            assert len(keys_in(script)) == 7
            assert gm.view == "TableScreen"
        assert [throw.skill for throw in throws(gm)] == list(Skill)


async def test_the_pool_and_odds_shown_are_the_pool_thrown(party):
    party.mark(party.nuria, Condition.UPSET)
    async with playing(party) as gm:
        await gm.type("rcom.2+,3>")
        screen = await gm.screen()
        assert "10 dice = Mind 4, Comprehend 3, Bike +2, help +1, modifier +1, States −1" in screen
        assert "52% for 2 successes · 86% with a push" in screen
        await gm.type("%")
        assert "52%" not in await gm.screen()
        party.dice.load(2, 6)
        await gm.type("%⏎")
        assert throws(gm)[0].dice == 10
        assert throws(gm)[0].need == 2
        screen = await gm.screen()
        assert "│ 2 │ ║ 6 ║ │ 1 │" in screen
        assert "To succeed: 81% with a push" in screen


async def test_an_ambiguous_prefix_never_throws(party):
    async with playing(party) as gm:
        await gm.type("rco⏎")
        assert gm.message == "Contact and Comprehend all begin so: type another letter."
        await gm.type("x⏎⎋")
        assert throws(gm) == []
        assert gm.view == "TableScreen"


async def test_a_broken_kid_s_roll_does_not_run_on_and_heal_her(party):
    party.mark(party.marta, Condition.BROKEN)
    async with playing(party) as gm:
        await gm.type("3rcal⏎⏎")
        assert gm.kid("Marta").marked == ("broken",)
        assert last_lines(gm, 1) == ["Marta fails."]


async def test_a_push_is_two_keys_and_a_failed_one_on_a_threat_two_states(party):
    async with playing(party) as gm:
        await gm.type("rs!⏎" + "fc" + "⏎h")
        assert gm.kid("Nuria").marked == ("exhausted", "injured")
        await gm.type("2rs!⏎⏎x" + "3rs!⏎a")
        assert gm.kid("Íñigo").marked == ()
        assert gm.kid("Marta").marked == ("scared",)


async def test_the_price_of_a_fifth_state_is_shown(party):
    party.do(sessions.configure, PushMode.ANEW, False)
    party.mark(party.nuria, *MILD)
    async with playing(party) as gm:
        await gm.type("rcom⏎f")
        assert "b  Broken" in await gm.screen()
        await gm.type("c⏎")
        assert gm.kid("Nuria").broken


async def test_a_parked_roll_waits_while_play_goes_on(party):
    async with playing(party) as gm:
        await gm.type("rs⏎⎋")
        assert "ROLLING" in await gm.screen()
        await gm.type("2rs⏎⏎nA noise⏎1rffc")
        assert [(t.kid, t.reason) for t in throws(gm)][-1] == (party.nuria, "push")
        await gm.type("uu")
        assert gm.kid("Nuria").marked == ()


async def test_a_conflict_fills_in_the_roll_and_is_let_go_afterwards(party):
    party.conflict(Skill.TINKER, need=2, threat=True)
    async with playing(party) as gm:
        await gm.type("⇥")
        assert re.search("2 Íñigo.* 7d  33%", await gm.screen())
        await gm.type("2r⏎⏎xre⏎⏎")
        terms = [(each.skill, each.need, each.threat) for each in throws(gm)]
        assert terms == [("tinker", 2, True), ("empathize", 1, False)]


async def test_an_attack_opens_its_target_s_roll(party):
    async with playing(party) as gm:
        await gm.type("2k4⏎⏎a")
        assert last_lines(gm, 4)[0] == "An ambush aimed at Íñigo (Investigate, threatens a State)"
        assert gm.kid("Íñigo").marked == ("scared",)


async def test_rule_11_helpers_take_two_keys_each_and_choose_their_own_states(party):
    async with playing(party) as gm:
        await gm.type("rs!" + ",2" + ",3" + "⏎⏎dah")
        assert throws(gm)[0].dice == 4
        assert [kid.marked for kid in gm.campaign.party[:3]] == [
            ("upset",),
            ("scared",),
            ("injured",),
        ]


async def test_rule_12_a_group_throws_at_once_and_a_gift_saves_a_friend(party):
    party.dice.load(1, 1, 1, 6, 6)
    async with playing(party) as gm:
        await gm.type("Rs!,4,5⏎" + "2e11" + "⏎c")
        assert last_lines(gm, 2) == [
            "Nuria and Íñigo succeed. Marta fails.",
            "Marta marks Exhausted for failing.",
        ]


async def test_five_kids_real_dice_in_a_group_take_under_twelve_keys(party):
    async with playing(party) as gm:
        await gm.type("r/⎋")
        script = "Rcom" + "10210" + "⏎"
        await gm.type(script)
        assert len(keys_in(script)) <= 12
        assert [(each.sixes, each.faces) for each in throws(gm)] == [
            (n, None) for n in (1, 0, 2, 1, 0)
        ]
        assert gm.campaign.rolls == {}


async def test_rule_13_each_rival_picks_a_skill_and_may_push(party):
    async with playing(party) as gm:
        await gm.type("v3⏎s⏎ch⏎")
        assert "A tie" in await gm.screen()
        party.dice.sixes(1)
        await gm.type("3fd⏎")
        assert [each.skill for each in throws(gm)] == ["sneak", "charm", "charm"]
        assert last_lines(gm, 1) == ["Marta wins, and decides what happens."]


async def test_real_dice_a_digit_is_the_total_of_sixes_and_the_choice_is_remembered(party):
    async with playing(party) as gm:
        await gm.type("2rs/⏎7")
        assert gm.message == "7 sixes cannot fit these dice: type 0 to 5."
        await gm.type("1fc0")
        assert gm.message == "1 six stays on the table: type the total, counting it."
        await gm.type("32⏎")
        assert [each.sixes for each in throws(gm)] == [1, 2]
    async with playing(party) as gm:
        await gm.type("rs1⏎")
        assert last_lines(gm, 1) == ["Nuria succeeds."]


async def test_real_dice_as_faces_with_a_push_and_a_forgotten_item(party):
    async with playing(party) as gm:
        await gm.type("rs//62⏎")
        assert gm.message == "3 dice were thrown, so type 3 faces, not 2."
        await gm.type("4⏎fc35⏎+16⏎")
        assert [each.faces for each in throws(gm)] == [(6, 2, 4), (6, 3, 5), (6, 3, 5, 6)]


async def test_the_gm_overrules_with_a_reason(party):
    async with playing(party) as gm:
        await gm.type("rs⏎!Nobody is looking⏎⏎")
        assert last_lines(gm, 2) == [
            "The GM overrules the dice for Nuria: success. “Nobody is looking”",
            "Nuria succeeds.",
        ]


async def test_a_resize_in_mid_roll_loses_nothing_and_a_small_terminal_says_so(party):
    async with playing(party) as gm:
        await gm.type("rs+")
        await gm.pilot.resize_terminal(50, 12)
        assert "This terminal is too small: 50×12" in await gm.screen()
        await gm.pilot.resize_terminal(140, 40)
        screen = await gm.screen()
        assert "too small" not in screen
        assert "Items: Torch +1; Bike +2" in screen
        await gm.type("⏎")
        assert throws(gm)[0].dice == 4


@pytest.mark.parametrize(
    "letters", ["cal", "mov", "for", "f", "prog", "emp", "tin", "Sneak", "lid"]
)
async def test_a_new_roll_typed_over_a_parked_one_plays_nothing(party, letters):
    party.roll(party.marta, sixes=2, conflict=party.conflict(threat=True))
    async with playing(party) as gm:
        await gm.type(f"3r{letters}⏎")
        assert gm.view == "RollDialog"
        assert (
            gm.message
            == "Marta had this roll parked. Its keys work now. Finish it before a new roll."
        )
        assert len(gm.saved.entries) == len(party.journal.entries)


async def test_a_digit_that_recounts_says_so_and_a_refused_effect_s_number_does_not(party):
    async with playing(party) as gm:
        await gm.type("Rs/10000e1")
        assert [each.sixes for each in throws(gm)] == [1, 0, 0, 0, 0]
        await gm.type("3")
        assert gm.message == "Íñigo’s sixes are now 3, not 0. Press u to undo."


async def test_two_kids_may_plan_on_the_same_reserve(party):
    party.do(holdings.grant, party.sara, Held.RESERVE, 2)
    async with playing(party) as gm:
        await gm.type("Rs↓.1.1↓.1.1 ⏎")
        assert {each.kid: each.dice for each in throws(gm)}[party.inigo] == 5


async def test_a_push_that_throws_anew_shows_its_risk(party):
    party.do(sessions.configure, PushMode.ANEW, False)
    party.dice.sixes(1)
    async with playing(party) as gm:
        await gm.type("2rs⏎")
        assert "A push replaces this result: 48% to fail." in await gm.screen()


async def test_a_group_leaves_out_a_kid_whose_own_roll_is_parked(party):
    party.roll(party.nuria)
    async with playing(party) as gm:
        await gm.type("Rs⏎")
        assert [each.kid for each in throws(gm)] == party.ids


async def test_rivals_keep_their_own_skills_as_the_arrows_move(party):
    async with playing(party) as gm:
        await gm.type("v2⏎f↓ch↑⏎⏎")
        assert [each.skill for each in throws(gm)] == ["force", "charm"]


async def test_sixes_can_be_corrected_as_far_as_they_are_unspent(party):
    async with playing(party) as gm:
        await gm.type("ri/4e1⎋20")
        assert gm.message == "Those successes are already spent: undo that first."
        assert throws(gm)[0].sixes == 2


async def test_an_attack_cancelled_before_the_throw_leaves_nothing(party):
    async with playing(party) as gm:
        await gm.type("k1⎋")
        assert gm.campaign == party.campaign


async def test_a_resumed_roll_asks_twice_only_for_a_key_that_begins_a_skill(party):
    party.roll(party.marta, conflict=party.conflict(threat=True))
    async with playing(party) as gm:
        await gm.type("3rf")
        assert gm.message == "Marta had this roll parked. Press f again for “Push, for a State”."
        await gm.type("fc⎋" + "rd")
        assert gm.kid("Marta").marked == ("upset", "exhausted")
        assert gm.campaign.rolls == {}


async def test_a_contest_opens_no_effects_and_the_number_meant_for_them_recounts_nothing(party):
    async with playing(party) as gm:
        await gm.type("v2⏎/s31↑" + "e1")
        assert gm.view == "RollDialog"
        assert gm.message == "This kind of roll buys no effects."
        assert [each.sixes for each in throws(gm)] == [3, 1]


async def test_a_broken_rival_loses_to_a_throw_with_no_sixes(party):
    party.mark(party.inigo, Condition.BROKEN)
    async with playing(party) as gm:
        await gm.type("v2⏎s⏎⏎")
        assert last_lines(gm, 1) == ["Nuria wins, and decides what happens."]


async def test_settling_says_what_is_given_up_and_takes_no_more_keys(party):
    async with playing(party) as gm:
        await gm.type("ri/2")
        assert "Settling now gives up 1 extra success and 2 questions." in await gm.screen()
        await gm.type("⏎")
        assert gm.view == "TableScreen"
        assert (
            gm.message
            == "Nuria succeeds. Left unused: 1 extra success and 2 questions. u reopens the roll."
        )
        await gm.type("2rs1")
        assert "gives up" not in await gm.screen()
        await gm.type("⏎")
        assert gm.message == "Íñigo succeeds."


async def test_settling_says_that_a_partial_win_is_given_up(further):
    async with playing(further) as gm:
        await gm.type("X/,3,4,5s1f1")
        assert "Settling now gives up the chance of a partial win." in await gm.screen()
        await gm.type("⏎")
        assert "Left unused: the chance of a partial win." in gm.message
