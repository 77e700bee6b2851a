"""An update never undoes the GM, whatever they did in the app and in their notes."""

import itertools
import random
import re
from contextlib import suppress

import pytest
from msgspec.structs import replace

from tests.notes.test_properties import Inventor, invented, words_of
from tests.support.lake import LAKE, clue, outline_in, prepare, scene
from tests.support.party import Party
from tests.support.seeds import seeded
from tracker.campaign import events as e
from tracker.campaign.actions import clues, conflicts, countdown, people, scenes
from tracker.campaign.events.notes_source import PartKind, SectionKind
from tracker.campaign.events.records import Clue
from tracker.campaign.model.headings import passages_of
from tracker.campaign.model.parts import part_of
from tracker.campaign.model.state import Conflict, Mystery, Person, Scene, Step
from tracker.campaign.model.things import things_in
from tracker.errors import Refused
from tracker.notes import passage_edits
from tracker.notes.mark.heading_marks import mark
from tracker.notes.merge import applying
from tracker.notes.merge.changes import CLASHES, ChangeKind
from tracker.notes.merge.merge import take_in
from tracker.notes.parsed_notes import as_last_read, read_text
from tracker.notes.passages import as_parts
from tracker.reports.prepared.kinds import kind_of


def tidy_notes(seed):
    """Every line holds words that are nowhere else."""
    inventor = Inventor(seed)

    def some(pattern, least=0):
        return "".join(inventor.one_of([pattern]) for _ in range(inventor.random.randint(least, 3)))

    def place():
        rolls, found = some("- @ @ (Sneak): @\n"), some("- @ @ @\n")
        text = some("@ @ @.\n\n", 1) + some("#### @\n\n@ @.\n\n")
        heading = inventor.one_of(["### @ @"])
        return f"{heading}\n\n{text}#### Conflicts\n{rolls}\n#### Clues\n{found}\n"

    truth, steps = some("@ @ @.\n\n", 1), some("- @ @ @\n", 1)
    cast = some("### @ @\n\n@ @.\n\n- @ 2\n\n", 1)
    return (
        f"# Fog\n\n## The truth\n\n{truth}## Countdown\n\n{steps}\n## People\n\n{cast}"
        f"## Scenes\n\n{place()}{place()}{place()}"
    )


def prepare_as_version_2(party, notes):
    """An earlier release wrote the same things, and kept nothing of the notes."""

    def without_the_source(draft):
        draft.is_typed = False
        rehearsal = draft.as_of(draft.campaign)
        mystery = take_in(rehearsal, read_text(notes, "lake.md").source).mystery
        for event in (*rehearsal.events[:-1], e.NotesTakenIn(mystery)):
            draft.emit(event)
        return mystery

    return party.do(without_the_source)


class Meddler:
    """This GM edits, moves, sorts, discards and plays at random."""

    def __init__(self, party, mystery, seed):
        self.party, self.mystery, self.random = party, mystery, random.Random(seed)
        self.words = ("Zq" + "".join(each) for each in itertools.product("mnprstv", repeat=5))

    def meddle(self, times):
        acts = [self.rewrite, self.rewrite, self.rename, self.move, self.discard, self.play]
        for act in self.random.choices([*acts, self.cut_out, self.sort], k=times):
            with suppress(Refused):
                act(self.random.choice(list(things_in(self.party.campaign))))

    def rewrite(self, thing):
        kept = self.random.choice(["", part_of(thing).text + "\n\n"])
        self.party.do(applying.write_text, thing, kept + next(self.words))

    def rename(self, thing):
        self.party.do(applying.rewrite, thing, replace(part_of(thing), name=next(self.words)))

    def move(self, thing):
        if move := kind_of(thing).move:
            self.party.do(move, thing, self.random.choice([-1, 1]))
        elif isinstance(thing, Clue):
            place = self.random.choice([None, *self.party.campaign.scenes])
            self.party.do(clues.edit_clue, thing.id, scene=place)

    def discard(self, thing):
        if not isinstance(thing, Mystery):
            self.party.do(applying.remove, thing)

    def play(self, thing):
        by_id = {Scene: scenes.open_scene, Clue: clues.find_clue, Person: people.meet}
        if action := by_id.get(type(thing)):
            self.party.do(action, thing.id)
        elif isinstance(thing, Step):
            self.party.do(countdown.advance, thing, tell=True)
        elif isinstance(thing, Conflict):
            self.party.do(conflicts.bring_back, thing)

    def cut_out(self, thing):
        if isinstance(thing, Mystery | Scene) and (passages := passages_of(thing.notes)):
            passage = self.random.choice(passages)
            kind = self.random.choice([PartKind.CLUE, PartKind.STEP, PartKind.SCENE])
            self.party.do(passage_edits.cut_out, thing, passage.lines, as_parts(passage.text, kind))

    def sort(self, thing):
        if source := self.party.campaign.mysteries[self.mystery].source:
            notes = as_last_read(source)
            if sections := [section for section, depth in notes.root.walk() if depth]:
                with notes.changing():
                    mark(self.random.choice(sections), self.random.choice(list(SectionKind)))
                self.party.do(take_in, notes.source, self.mystery)


def meddled_with(notes, seed, version):
    party = Party()
    mystery = prepare(party, notes).mystery if version == 3 else prepare_as_version_2(party, notes)
    Meddler(party, mystery, seed).meddle(12)
    return party, mystery


def update(party, mystery, notes):
    parsed = read_text(notes, "lake.md")
    assert parsed.recall_from(party.journal).id == mystery
    return party.do(take_in, parsed.source, mystery).changes


def every_part(party):
    return [part_of(thing) for thing in things_in(party.campaign)]


@pytest.mark.parametrize("version", [2, 3])
@pytest.mark.parametrize("write", [tidy_notes, lambda seed: Inventor(seed).notes()])
@seeded(60)
def test_unchanged_notes_change_nothing(version, write, seed):
    party, mystery = meddled_with(notes := write(seed), seed, version)
    before, seen = every_part(party), party.game.players.campaign
    assert update(party, mystery, notes) == []
    assert every_part(party) == before
    assert party.game.players.campaign == seen


def test_a_person_with_a_number_in_their_name_is_still_themselves_when_rewritten(party):
    notes = "# Fog\n## People\n### Unit 7\nIt sleeps at the gate.\n"
    mystery = party.do(take_in, read_text(notes, "lake.md").source).mystery
    party.do(people.meet, unit := list(party.campaign.people)[-1])
    update(party, mystery, notes.replace("It sleeps at the gate.", "A child in disguise."))
    assert party.campaign.people[unit].notes == "A child in disguise."


@pytest.mark.parametrize("version", [2, 3])
@seeded(100)
def test_where_both_sides_changed_no_new_word_is_lost(version, seed):
    party, mystery = meddled_with(notes := tidy_notes(seed), seed, version)
    fresh = ("Zq" + "".join(each) for each in itertools.product("wxyz", repeat=5))
    chance = random.Random(seed).random
    edited = re.sub(r"Zq\w+", lambda word: next(fresh) if chance() < 0.1 else word[0], notes)
    edited = "\n".join(line for line in edited.split("\n") if line[:1] != "-" or chance() > 0.1)
    before, seen = words_of(every_part(party)), party.game.players.campaign

    changes = update(party, mystery, edited)
    now, told = (
        words_of(every_part(party)),
        words_of([(it.part, it.was) for it in changes if it.kind in CLASHES]),
    )
    assert before - invented(notes) <= now
    assert before & invented(edited) <= now | told
    assert invented(edited) - invented(notes) <= now | told
    assert party.game.players.campaign == seen
    assert update(party, mystery, edited) == []


@pytest.mark.parametrize("version", [2, 3])
def test_a_clue_rewritten_on_both_sides_is_kept_twice(party, version):
    mystery = prepare(party).mystery if version == 3 else prepare_as_version_2(party, LAKE)
    party.do(clues.edit_clue, clue(party.campaign, "herring").id, text="Fish bones.")
    changes = update(party, mystery, LAKE.replace("every morning", "every evening"))
    assert [change.kind for change in changes] == [ChangeKind.SIMILAR]
    assert set(outline_in(party.campaign, mystery).scenes[0].clues[1:]) == {
        "Fish bones.",
        "Somebody buys herring every evening.",
    }


def test_what_was_discarded_comes_back_only_when_the_notes_change_it(party):
    mystery = prepare(party).mystery
    party.do(scenes.remove_scene, scene(party.campaign, "The island").id)
    update(party, mystery, notes := LAKE.replace("cracked", "burst"))
    assert len(party.campaign.scenes) == 1
    (change,) = update(party, mystery, notes.replace("Reeds", "Rushes"))
    assert change.kind == ChangeKind.RETURNED
    assert len(party.campaign.scenes) == 2


def test_a_mystery_is_known_by_its_notes_when_its_title_changes(party):
    mystery = prepare(party).mystery
    update(party, mystery, LAKE.replace("The warm lake", "Thin ice"))
    assert [each.title for each in party.campaign.mysteries.values()] == ["Thin ice"]
    assert read_text("# Fog\n## Mill\nDark.", "lake.md").recall_from(party.journal) is None
