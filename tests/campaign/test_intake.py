"""A Mystery from notes: added, updated, written out again and mended."""

import itertools
import random
from contextlib import suppress

import pytest
from msgspec.structs import replace
from tracker.campaign.preparing.outlining import MysteryContents, mystery_titled

from tests.importers.notes.test_properties import Inventor, invented, words_of
from tests.support.lake import LAKE, clue, person, prepare, scene
from tests.support.party import Party
from tests.support.random_gm import RandomGM
from tests.support.seeds import seeded
from tracker.campaign.actions import clues, conflicts, countdown, history, people, scenes
from tracker.campaign.outline import ConflictOutline, Outline, SceneOutline
from tracker.campaign.preparing import mending
from tracker.campaign.preparing.merge import take_in
from tracker.campaign.records import Challenge, Trait
from tracker.errors import Refused
from tracker.importers.notes.passages import as_clue, passages_of
from tracker.importers.notes.sorting import read_text
from tracker.importers.notes.writer import as_notes, write_notes
from tracker.reports.mysteries import mystery_data, news
from tracker.rules import Skill


def outline_of(party, mystery):
    return MysteryContents(party.campaign, mystery).outline()


def update(party, *edits):
    notes = LAKE
    for old, new in edits:
        assert old in notes
        notes = notes.replace(old, new)
    seen = party.game.players.campaign
    said = list(news(prepare(party, notes, update=True)))
    assert party.game.players.campaign == seen
    assert not prepare(party, notes, update=True).saves
    return said


@pytest.fixture
def played(party):
    mystery = prepare(party).mystery
    party.do(scenes.open_scene, scene(party.campaign, "The boathouse").id)
    party.do(conflicts.reveal, next(iter(party.campaign.scene.conflicts.values())))
    party.do(clues.find_clue, clue(party.campaign, "bitten").id)
    party.do(people.meet, person(party.campaign, "Vera Holm").id)
    party.do(countdown.advance, party.campaign.mysteries[mystery].next_step, tell=True)
    return party


def test_it_is_one_private_action_that_starts_no_session(party):
    before, seen, log = party.campaign, party.game.players.campaign, party.log()
    mystery = prepare(party).mystery
    assert outline_of(party, mystery) == read_text(LAKE, "").outline
    assert (party.game.players.campaign, party.log(), party.campaign.session) == (seen, log, 0)
    party.do(history.undo)
    assert party.campaign == before


def test_a_fault_in_the_last_scene_leaves_nothing_behind(party):
    before = party.campaign
    last = SceneOutline("Last", conflicts=(ConflictOutline("Too hard", need=10),))
    with pytest.raises(Refused, match="out of range"):
        party.do(take_in, Outline("Half", scenes=(SceneOutline("First"), last)))
    assert party.campaign is before


def test_the_same_title_is_neither_doubled_nor_replaced(party):
    prepare(party)
    with pytest.raises(Refused, match="already a Mystery"):
        prepare(party, LAKE.replace("The warm lake", "THE WÁRM LAKE"))


def test_somebody_in_the_campaign_loses_nothing_and_shows_nothing_new(party):
    fields = {"known": "A neighbour.", "notes": "Owes money.", "traits": (Trait("Quick", 3),)}
    vera = party.do(people.write_person, name="Véra holm", met=True, **fields)
    seen = party.game.players.campaign
    prepare(party)
    assert party.game.players.campaign == seen
    assert not prepare(party, update=True).saves
    update(party, ("She has been feeding it since autumn.", "Innocent."))
    now = party.campaign.people[vera]
    assert now.notes == "Innocent.\n\nShe rents out the boats.\n\nOwes money."
    assert now.traits == (Trait("Suspicious", 2), Trait("Quick", 3))


def test_an_update_tells_and_saves_only_what_changes(party):
    prepare(party)
    said = update(
        party,
        ("### The island", "### The nest"),
        ("drains the lake", "drains the whole lake"),
        ("- Haul in the net (any skill, ×5, shared)\n", ""),
        ("every morning.", "every morning.\n- A scale."),
    )
    assert said == [
        "Changed: the step “The army drains the lake.” → “The army drains the whole lake.”.",
        "Taken out: the Conflict “Haul in the net”.",
        "Changed: the scene “The island” → “The nest”.",
        "New: the clue “A scale.”.",
    ]
    assert len(party.journal.undoable.events) == 1 + len(said)


def test_what_the_players_have_seen_survives_rewording(played):
    before = played.campaign
    said = update(
        played,
        ("### The boathouse", "### The shed"),
        ("from inside.", "from inside, by Vera’s pet."),
        ("melts in January", "melts in January, at night"),
        ("×2, threat", "×3, threat"),
        ("Vera Holm", "Vera Lund"),
    )
    after = played.campaign
    assert [len(said), sum(each.startswith("Stays") for each in said)] == [6, 5]
    assert (after.clues, after.people, after.mysteries) == (
        before.clues, before.people, before.mysteries,
    )  # fmt: skip
    assert after.scene.notes.startswith("Vera Lund")


def test_emptied_notes_take_away_only_what_they_brought_and_was_not_played(played):
    mystery = played.campaign.mystery.id
    played.do(scenes.prepare_scene, "Typed", "By hand.", mystery)
    update(played, (LAKE, "# The warm lake\n\nNothing."))
    left = outline_of(played, mystery)
    assert [each.title for each in left.scenes] == ["The boathouse", "Typed"]
    assert left.scenes[0].clues == ("The net was bitten through from inside.",)
    assert (left.countdown, len(left.people)) == (("The ice melts in January.",), 1)


def test_edits_made_in_the_app_stay_until_the_notes_change_them(played):
    island, boathouse = scene(played.campaign, "The island"), played.campaign.scene
    haul = list(boathouse.conflicts.values())[1]
    played.do(conflicts.edit_conflict, haul, replace(haul.challenge, skills=(Skill.FORCE,)))
    notes = "Reeds, and a nest as big as a small car.\n\nIt rains."
    played.do(scenes.write_scene, island.id, title="The isle", notes=notes)
    assert update(played) == []
    update(played, ("big as a car", "big as a bus"))
    assert (
        played.campaign.scenes[island.id].notes == "Reeds, and a nest as big as a bus.\n\nIt rains."
    )


def test_a_conflict_that_was_brought_to_another_scene_does_not_come_back(played):
    haul = list(played.campaign.scene.conflicts.values())[1]
    played.do(scenes.open_scene, scene(played.campaign, "The island").id)
    played.do(conflicts.bring_back, haul)
    assert not prepare(played, update=True).saves


@seeded(60)
def test_an_update_follows_any_new_order_and_any_new_notes(seed):
    party, shuffled = Party(), random.Random(seed).sample
    first = outline_of(party, mystery := party.do(take_in, Inventor(seed).outline()).mystery)

    def mixed(items):
        return tuple(shuffled(items, len(items)))

    places = [
        replace(it, conflicts=mixed(it.conflicts), clues=mixed(it.clues)) for it in first.scenes
    ]
    reordered = replace(first, scenes=mixed(places), countdown=mixed(first.countdown))
    other = Party()
    copy = other.do(take_in, replace(Inventor(seed + 1).outline(), title=first.title)).mystery
    for wanted in (reordered, outline_of(other, copy)):
        party.do(take_in, wanted, update=True)
        now = outline_of(party, mystery)
        assert (now.countdown, now.clues) == (wanted.countdown, wanted.clues)
        assert [(it.title, it.clues, len(it.conflicts)) for it in now.scenes] == [
            (it.title, it.clues, len(it.conflicts)) for it in wanted.scenes
        ]
        assert words_of(wanted) <= words_of(now)
        assert not party.do(take_in, wanted, update=True).saves


@seeded(80)
def test_hostile_text_goes_from_a_campaign_to_markdown_to_an_equal_copy(seed):
    ours, theirs = Party(), Party()
    outline = Inventor(seed).outline()
    mystery = ours.do(take_in, outline).mystery
    assert words_of(outline) == words_of(outline_of(ours, mystery))
    shared = read_text(write_notes(outline_of(ours, mystery)), "shared.md").outline
    copy = theirs.do(take_in, shared).mystery
    assert mystery_data(theirs.campaign, copy) == mystery_data(ours.campaign, mystery)
    assert not ours.do(take_in, outline, update=True).saves
    assert not ours.do(take_in, shared, update=True).saves


@seeded(25)
def test_whatever_was_typed_and_played_its_export_changes_nothing(seed):
    inventor, turn = Inventor(seed), itertools.count()
    gm = RandomGM(seed, lambda kind: inventor.name() if next(turn) % 2 else "Cafe\u0301")
    prepare(gm)
    gm.play(300)
    for mystery in gm.campaign.mysteries.values():
        if mystery_titled(gm.campaign, mystery.title) is mystery:
            exported = read_text(write_notes(outline_of(gm, mystery.id)), "out.md").outline
            intake = gm.do(take_in, exported, update=True)
            assert (intake.saves, intake.changes) == (False, [])
    seen = gm.game.players.campaign
    prepare(gm, LAKE.replace("the", "a"), update=True)
    assert gm.game.players.campaign == seen


@seeded(60)
def test_mending_loses_no_word(seed):
    party = Party()
    mystery = party.do(take_in, Inventor(seed).outline()).mystery
    before = words_of(outline_of(party, mystery))
    for each in list(party.campaign.scenes.values()):
        party.do(mending.dissolve_scene, each, as_notes)
    whole = party.campaign.mysteries[mystery]
    with suppress(Refused):  # lists nested past the limit
        for passage in [it for it in passages_of(whole.notes) if invented(it.text)][seed % 3 :][:1]:
            party.do(mending.make_clue, whole, passage, as_clue(passage.text))
    assert words_of(outline_of(party, mystery)) == before
    assert not party.campaign.scenes


def test_a_played_scene_cannot_become_notes(played):
    played.do(conflicts.improvise, Challenge("Row"))
    with pytest.raises(Refused, match="has been played"):
        played.do(mending.dissolve_scene, played.campaign.scene, as_notes)
