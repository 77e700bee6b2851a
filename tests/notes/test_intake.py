"""A Mystery from notes: added, updated, written out again and mended."""

import itertools
import random
from collections import Counter
from contextlib import suppress

import pytest
from msgspec.structs import replace

from tests.notes.test_properties import Inventor, invented, words_of
from tests.support.lake import LAKE, clue, outline_in, person, prepare, scene
from tests.support.outline import outline_read, write_notes
from tests.support.party import Party
from tests.support.random_gm import RandomGM
from tests.support.seeds import seeded
from tracker.campaign.actions import clues, conflicts, countdown, history, people, scenes
from tracker.campaign.events.notes_source import NotesSource, PartKind
from tracker.campaign.events.records import Challenge, Trait
from tracker.campaign.model.headings import passages_of
from tracker.campaign.model.parts import part_of
from tracker.errors import Refused
from tracker.notes import passage_edits
from tracker.notes.merge.merge import take_in
from tracker.notes.merge.which_mystery import mystery_titled
from tracker.notes.parsed_notes import read_text
from tracker.notes.passages import as_parts
from tracker.notes.writer import as_notes
from tracker.reports.prepared.mysteries import mystery_data, news
from tracker.rules import Skill


def outline_of(party, mystery):
    return outline_in(party.campaign, mystery)


def take(party, outline, update=False):
    return prepare(party, write_notes(outline), update)


def changes_nothing(party, notes=LAKE):
    saved = party.journal.next_seq
    return not prepare(party, notes, update=True).changes and party.journal.next_seq == saved


def update(party, *edits):
    notes = LAKE
    for old, new in edits:
        assert old in notes
        notes = notes.replace(old, new)
    seen = party.game.players.campaign
    said = list(news(prepare(party, notes, update=True)))
    assert party.game.players.campaign == seen
    assert changes_nothing(party, notes)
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
    assert outline_of(party, mystery) == outline_read(read_text(LAKE, ""))
    assert party.game.players.campaign == seen
    assert party.log() == log
    assert party.campaign.session == 0
    party.do(history.undo)
    assert party.campaign == before


def test_a_fault_in_the_last_scene_leaves_nothing_behind(party):
    before = party.campaign
    parts = read_text(LAKE, "").source.parts
    too_hard = [replace(it, need=10) if it.name == "Borrow a boat" else it for it in parts]
    with pytest.raises(Refused, match="out of range"):
        party.do(take_in, NotesSource(parts=tuple(too_hard)))
    assert party.campaign is before


def test_somebody_in_the_campaign_loses_nothing_and_shows_nothing_new(party):
    fields = {"known": "A neighbour.", "notes": "Owes money.", "traits": (Trait("Quick", 3),)}
    vera = party.do(people.write_person, name="Véra holm", met=True, **fields)
    seen = party.game.players.campaign
    prepare(party)
    assert party.game.players.campaign == seen
    assert changes_nothing(party)
    update(party, ("She has been feeding it since autumn.", "Innocent."))
    now = party.campaign.people[vera]
    assert now.notes == "Innocent.\n\nOwes money.\n\nShe rents out the boats."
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
        "Changed: the scene “The island” → “The nest”.",
        "New: the clue “A scale.”.",
        "Taken out: the Conflict “Haul in the net”.",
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
    openings = Counter(each.split()[0] for each in said)
    assert openings == {"Stays": 3, "Changed:": 1, "Much": 2}
    assert after.clues.items() > before.clues.items()
    assert after.people == before.people
    assert after.mystery.countdown.items() > before.mystery.countdown.items()
    assert after.scene.notes.startswith("Vera Lund")


def test_emptied_notes_take_away_only_what_they_brought_and_was_not_played(played):
    mystery = played.campaign.mystery.id
    played.do(scenes.prepare_scene, "Typed", "By hand.", mystery)
    update(played, (LAKE, "# The warm lake\n\nNothing."))
    left = outline_of(played, mystery)
    assert [each.title for each in left.scenes] == ["The boathouse", "Typed"]
    assert left.scenes[0].clues == ("The net was bitten through from inside.",)
    assert left.countdown == ("The ice melts in January.",)
    assert len(left.people) == 1


def test_a_paragraph_rewritten_on_both_sides_is_kept_twice_and_the_gm_is_told(played):
    island, boathouse = scene(played.campaign, "The island"), played.campaign.scene
    haul = list(boathouse.conflicts.values())[1]
    played.do(conflicts.edit_conflict, haul, replace(haul.challenge, skills=(Skill.FORCE,)))
    notes = "Reeds, and a nest as big as a small car.\n\nIt rains."
    played.do(scenes.write_scene, island.id, title="The isle", notes=notes)
    assert update(played) == []
    assert update(played, ("big as a car", "big as a bus"))[0] == (
        "Changed both here and in the notes, so yours is kept too: the scene “The isle”."
    )
    assert (
        played.campaign.scenes[island.id].notes == f"Reeds, and a nest as big as a bus.\n\n{notes}"
    )


def test_a_conflict_that_was_brought_to_another_scene_does_not_come_back(played):
    haul = list(played.campaign.scene.conflicts.values())[1]
    played.do(scenes.open_scene, scene(played.campaign, "The island").id)
    played.do(conflicts.bring_back, haul)
    assert changes_nothing(played)


@seeded(60)
def test_an_update_follows_any_new_order_and_any_new_notes(seed):
    party, shuffled = Party(), random.Random(seed).sample
    first = outline_of(party, mystery := take(party, Inventor(seed).outline()).mystery)

    def mixed(items):
        return tuple(shuffled(items, len(items)))

    places = [
        replace(it, conflicts=mixed(it.conflicts), clues=mixed(it.clues)) for it in first.scenes
    ]
    reordered = replace(first, scenes=mixed(places), countdown=mixed(first.countdown))
    other = Party()
    copy = take(other, replace(Inventor(seed + 1).outline(), title=first.title)).mystery
    for wanted in (reordered, outline_of(other, copy)):
        take(party, wanted, update=True)
        now = outline_of(party, mystery)
        assert now.countdown == wanted.countdown
        assert now.clues == wanted.clues
        assert [(it.title, it.clues, len(it.conflicts)) for it in now.scenes] == [
            (it.title, it.clues, len(it.conflicts)) for it in wanted.scenes
        ]
        assert words_of(wanted) <= words_of(now)
        assert changes_nothing(party, write_notes(wanted))


@seeded(80)
def test_hostile_text_goes_from_a_campaign_to_markdown_to_an_equal_copy(seed):
    ours, theirs = Party(), Party()
    outline = Inventor(seed).outline()
    mystery = take(ours, outline).mystery
    assert words_of(outline) == words_of(outline_of(ours, mystery))
    copy = take(theirs, outline_of(ours, mystery)).mystery
    assert mystery_data(theirs.campaign, copy) == mystery_data(ours.campaign, mystery)
    assert changes_nothing(ours, write_notes(outline))
    assert not take(ours, outline_of(ours, mystery), update=True).changes


@seeded(25)
def test_whatever_was_typed_and_played_its_export_changes_nothing(seed):
    inventor, turn = Inventor(seed), itertools.count()
    gm = RandomGM(seed, lambda kind: inventor.name() if next(turn) % 2 else "Cafe\u0301")
    prepare(gm)
    gm.play(300)
    for mystery in gm.campaign.mysteries.values():
        if mystery_titled(gm.campaign, mystery.title) is mystery:
            before = outline_of(gm, mystery.id)
            take(gm, before, update=True)
            assert outline_of(gm, mystery.id) == before
    seen = gm.game.players.campaign
    prepare(gm, LAKE.replace("the", "a"), update=True)
    assert gm.game.players.campaign == seen


@seeded(60)
def test_mending_loses_no_word(seed):
    party = Party()
    mystery = take(party, Inventor(seed).outline()).mystery
    before = words_of(outline_of(party, mystery))
    for each in party.campaign.scenes.values():
        words = as_notes(part_of(each), list(map(part_of, each.conflicts.values())))
        party.do(passage_edits.dissolve_scene, each, words)
    whole = party.campaign.mysteries[mystery]
    with suppress(Refused):  # lists nested past the limit
        for passage in [it for it in passages_of(whole.notes) if invented(it.text)][seed % 3 :][:1]:
            party.do(
                passage_edits.cut_out, whole, passage.lines, as_parts(passage.text, PartKind.CLUE)
            )
    assert words_of(outline_of(party, mystery)) == before
    assert not party.campaign.scenes


def test_a_played_scene_cannot_become_notes(played):
    played.do(conflicts.improvise, Challenge("Row"))
    with pytest.raises(Refused, match="has been played"):
        played.do(passage_edits.dissolve_scene, played.campaign.scene, "## The boathouse")
