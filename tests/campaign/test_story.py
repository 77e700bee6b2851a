"""The party, sessions, scenes and Mysteries."""

import pytest

from tests.support.party import sheet
from tracker.campaign.actions import (
    conflicts,
    holdings,
    mysteries,
    party as members,
    scenes,
    sessions,
)
from tracker.campaign.events.records import Challenge, Held, Item
from tracker.campaign.model import sheets
from tracker.errors import Refused
from tracker.rules import Skill
from tracker.rules.outcomes import Outcome


def casts(party):
    campaign = party.campaign
    open_scenes = [campaign.scenes[scene] for scene in campaign.open_scenes]
    return [
        (each.title, "".join(kid.name[0] for kid in campaign.cast(each))) for each in open_scenes
    ]


@pytest.mark.parametrize(
    ("fields", "complaint"),
    [
        ({"name": " "}, "Name: this cannot be blank"),
        ({"name": "A", "body": "9"}, "Body: 9 is out of range; it runs from 1 to 5"),
        ({"name": "A", "sneak": "1,5"}, "Sneak: “1,5” is not a whole number"),
        ({"name": "A", "items": "Bike +4"}, "Bike: 4 is out of range"),
        ({"name": "A" * 121}, "the limit is 120"),
        ({"name": "A", "notes": "x" * 200_001}, "the limit is 200000"),
    ],
)
def test_a_bad_sheet_names_the_cause(fields, complaint):
    with pytest.raises(Refused, match=complaint):
        sheets.from_fields(fields)


def test_text_stays_as_typed_but_for_what_a_terminal_would_obey():
    assert sheet("[b]Íñigo[/] 👨‍👩‍👧\x1b[31m\n\u202ex").name == "[b]Íñigo[/] 👨‍👩‍👧 x"


@pytest.mark.parametrize("written", ["Torch; R2-2 +2", "Torch +1, R2-2 (+2)", "Torch\nR2-2+2"])
def test_items_are_read_as_people_write_them(written):
    assert sheet("A", items=written).items == (Item("Torch", 1), Item("R2-2", 2))


def test_two_kids_cannot_share_a_name(party):
    with pytest.raises(Refused, match="already a kid called Íñigo"):
        party.do(members.add_kid, sheet("inigo"))


def test_the_absent_keep_their_place_and_are_back_next_session(party):
    party.do(members.set_absent, party.inigo, True)
    party.settle(party.roll(party.nuria))
    assert [kid.id for kid in party.campaign.party] == party.ids
    with pytest.raises(Refused, match="Íñigo is not here tonight"):
        party.roll(party.inigo)
    party.do(sessions.end_session)
    assert not party.kid(party.inigo).absent


def test_a_session_that_starts_by_itself_shares_its_first_action_s_entry(party):
    party.roll(party.nuria)
    kinds = [type(event).__name__ for event in party.journal.entries[-1].events]
    assert kinds == ["SessionStarted", "RollOpened", "Thrown"]


def test_after_a_long_gap_a_new_session_keeps_only_tonights_absences(party):
    party.settle(party.roll(party.nuria))
    party.do(members.set_absent, party.inigo, True)
    assert not sessions.is_stale(party.journal, party.clock())
    party.clock.advance(days=7)
    party.do(members.set_absent, party.marta, True)
    assert sessions.is_stale(party.journal, party.clock())
    party.do(sessions.start_session)
    assert [kid.name for kid in party.campaign.party if kid.absent] == ["Marta"]


def test_an_afterthought_does_not_start_the_next_session(party):
    party.do(sessions.note, "First")
    party.do(sessions.end_session)
    party.do(sessions.note, "Bring crisps")
    assert party.campaign.session == 1
    assert not party.campaign.in_session


def test_the_party_splits_swaps_and_comes_back_together(party):
    party.do(scenes.start_scene, "Lake")
    cellar = party.do(scenes.start_scene, "Cellar", cast=party.ids[:2])
    assert casts(party) == [("Cellar", "NÍ"), ("Lake", "MPS")]
    party.do(scenes.start_scene, "Roof", cast=[party.inigo, party.sara])
    party.do(scenes.swap_scene)
    assert casts(party) == [("Cellar", "N"), ("Lake", "MP"), ("Roof", "ÍS")]
    party.do(scenes.close_scene, cellar)
    assert casts(party) == [("Lake", "NMP"), ("Roof", "ÍS")]
    party.do(scenes.start_scene, "Home")
    assert casts(party) == [("Home", "NÍMPS")]


def test_closing_one_half_of_a_split_leaves_the_other_half_s_gifts(party):
    party.do(scenes.start_scene, "Lake")
    party.do(holdings.grant, party.sara, Held.GIFT)
    party.do(scenes.close_scene, party.do(scenes.start_scene, "Cellar", cast=[party.nuria]))
    assert party.holds(party.sara) == [("gift", 1, "")]


def test_prepared_scenes_come_in_order_and_start_their_mystery(party):
    mystery = party.do(mysteries.write_mystery, "The robot")
    first, second = (party.do(scenes.prepare_scene, title, "", mystery) for title in "AB")
    hatch = party.do(conflicts.prepare_conflict, second, Challenge("Hatch", (Skill.TINKER,)))
    party.do(scenes.move_scene, second, -1)
    party.do(scenes.open_scene, scenes.next_prepared(party.campaign).id)
    assert party.campaign.scene.title == "B"
    assert party.campaign.mystery.id == mystery
    assert party.now(hatch).hidden
    party.settle(party.roll(party.nuria, conflict=hatch))
    assert not party.now(hatch).hidden
    assert scenes.next_prepared(party.campaign).id == first


def test_a_conflict_closes_and_reopens_without_dice(party):
    fence = party.conflict()
    party.do(conflicts.rule_on, fence, Outcome.FAILURE, "Too late.")
    assert party.log()[-1] == "The GM declares the Conflict “The fence” failed. “Too late.”"
    party.do(conflicts.rule_on, fence, None)
    assert party.now(fence).outcome is None


def test_a_roll_belongs_to_the_scene_that_its_kid_is_in(party):
    lake = party.do(scenes.start_scene, "Lake")
    party.do(scenes.start_scene, "Cellar", cast=[party.sara])
    party.roll(party.nuria)
    assert party.journal.live[-1].scene == lake


def test_settling_a_roll_just_after_the_session_ends_starts_no_other(party):
    roll = party.roll(party.nuria)
    party.do(sessions.end_session)
    party.settle(roll)
    assert party.campaign.session == 1
    assert not party.campaign.in_session


def test_a_conflict_that_was_never_met_moves_on_and_arises_as_new(party):
    first = party.do(scenes.start_scene, "Lake")
    hatch = party.do(conflicts.prepare_conflict, first, Challenge("Hatch"))
    party.do(scenes.start_scene, "Tower")
    party.do(conflicts.bring_back, hatch)
    assert party.now(hatch) is None
    assert party.log()[-1] == "A Conflict arises: Hatch."


def test_the_next_scene_is_never_one_that_was_skipped(party):
    mystery = party.do(mysteries.write_mystery, "Lake")
    titles = ("Start", "Pier", "Showdown", "Aftermath")
    start, pier, showdown, aftermath = (
        party.do(scenes.prepare_scene, title, mystery=mystery) for title in titles
    )
    party.do(scenes.open_scene, start)
    party.do(scenes.start_scene, "Made up on the way")
    assert scenes.next_prepared(party.campaign).id == pier
    party.do(scenes.open_scene, showdown)
    assert scenes.next_prepared(party.campaign).id == aftermath
    party.do(scenes.open_scene, aftermath)
    assert scenes.next_prepared(party.campaign) is None
    assert [each.id for each in scenes.still_to_play(party.campaign)] == [pier]


@pytest.mark.parametrize("has_a_scene", [True, False])
def test_a_conflict_added_between_sessions_starts_none_and_waits_unseen(party, has_a_scene):
    party.do(scenes.start_scene if has_a_scene else sessions.start_session)
    party.do(sessions.end_session)
    added = party.do(conflicts.add_to_table, Challenge("SECRET"))
    assert party.campaign.session == 1
    assert not party.campaign.in_session
    assert added in party.campaign.scene.conflicts.values()
    assert "SECRET" not in " ".join(party.log())


def test_a_split_party_is_reunited_in_the_scene_on_the_table(party):
    party.do(scenes.start_scene, "Lake")
    with pytest.raises(Refused, match="not split"):
        party.do(scenes.reunite)
    barn = party.do(scenes.start_scene, "Barn", cast=[party.nuria])
    party.do(scenes.reunite)
    assert party.campaign.open_scenes == (barn,)
    assert party.campaign.cast(party.campaign.scene) == party.campaign.present
