"""An update never takes one thing for another. Every sentence here is unique, so each is traced."""

import itertools
import random
from contextlib import suppress
from dataclasses import dataclass, field

import pytest

from tests.support.lake import outline_in, prepare
from tests.support.outline import outline_read
from tests.support.party import Party
from tests.support.seeds import seeded
from tracker.campaign.actions import clues, conflicts, countdown, people, scenes
from tracker.campaign.model.parts import part_of
from tracker.campaign.model.state import Conflict, Mystery, Person, Scene, Step
from tracker.campaign.model.things import things_in
from tracker.errors import Refused
from tracker.notes.merge import applying
from tracker.notes.parsed_notes import read_text

# Alike enough to be taken for one another, as the sentences of one author are.
SENTENCE = "Somebody leaves the {} under the floorboards."


@dataclass
class Place:
    title: str
    text: str
    clues: list = field(default_factory=list)
    rolls: list = field(default_factory=list)


class Author:
    """The author adds, deletes and moves whole sentences. Some scenes have only a number."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self._words = ("Zq" + "".join(each) for each in itertools.product("bcdfgh", repeat=5))
        self.steps, self.people = self.some(self.sentence), self.some(self.person)
        self.places = self.some(self.place)

    def some(self, make):
        return [make() for _ in range(self.random.randint(1, 3))]

    def sentence(self):
        return SENTENCE.format(next(self._words))

    def person(self):
        return next(self._words), self.sentence()

    def roll(self):
        return f"Lift the {next(self._words)} (Force): {self.sentence()}"

    def place(self):
        title = self.random.choice(["", next(self._words)])
        text = " ".join(next(self._words) for _ in range(3))
        return Place(title, text, self.some(self.sentence), self.some(self.roll))

    def edit(self):
        place = self.random.choice(self.places)
        items, make = self.random.choice(
            [
                (self.steps, self.sentence),
                (self.people, self.person),
                (self.places, self.place),
                (place.clues, self.sentence),
                (place.rolls, self.roll),
            ]
        )
        taken = items.pop(self.random.randrange(len(items)))
        for each in self.random.choice([[taken], [make()], [taken, make()], []]) or [taken]:
            items.insert(self.random.randint(0, len(items)), each)

    @property
    def notes(self):
        def listed(heading, items):
            return "\n".join([heading, *(f"- {each}" for each in items)])

        pieces = ["# Fog", listed("## Countdown", self.steps), "## People"]
        pieces += (f"### {name}\n\n{text}" for name, text in self.people)
        pieces.append("## Scenes")
        for number, it in enumerate(self.places, 1):
            pieces += [f"### {it.title or f'Scene {number}'}", it.text]
            pieces += [listed("#### Conflicts", it.rolls), listed("#### Clues", it.clues)]
        return "\n\n".join(pieces)


def play(party, thing):
    match thing:
        case Step():
            party.do(countdown.advance, thing, tell=False)
        case Conflict():
            party.do(conflicts.reveal, thing)
        case _:
            action = {Scene: scenes.open_scene, Person: people.meet}.get(type(thing))
            party.do(action or clues.find_clue, thing.id)


def traced(campaign):
    """Map each thing's sentence to whether it is played, and to any words that the GM added."""
    found = {}
    for thing in things_in(campaign):
        if (part := part_of(thing)).text and not isinstance(thing, Mystery):
            sentence, *added = sorted(part.text.split("\n\n"), key=lambda it: "Typed" in it)
            assert sentence not in found
            found[sentence] = applying.is_in_use(campaign, thing), added
    return found


@seeded(300)
def test_what_was_played_or_added_stays_with_its_own_sentence(seed):
    author, party = Author(seed), Party()
    mystery = prepare(party, author.notes).mystery
    prepared = [it for it in things_in(party.campaign) if part_of(it).text]
    for number, thing in enumerate(author.random.sample(prepared, 4)):
        if number % 2 and isinstance(thing, Scene | Person):
            party.do(applying.write_text, thing, f"{thing.notes}\n\nTyped {number}.")
        else:
            with suppress(Refused):
                play(party, thing)
    before = traced(party.campaign)
    for _ in range(author.random.randint(1, 5)):
        author.edit()
    prepare(party, author.notes, update=True)

    after, untouched = traced(party.campaign), (False, [])
    assert {it: state for it, state in after.items() if state != untouched} == {
        it: state for it, state in before.items() if state != untouched
    }
    landed = {it.notes.partition("\n")[0]: it for it in outline_in(party.campaign, mystery).scenes}
    for place in author.places:
        (there,) = (it for it in landed.values() if place.text in it.notes)
        assert [it for it in there.clues if it in author.notes] == place.clues
        rolls = [f"{it.description} (Force): {it.notes}" for it in there.conflicts]
        assert [it for it in rolls if it in author.notes] == place.rolls
    steps = outline_in(party.campaign, mystery).countdown
    assert [it for it in steps if it in author.notes] == author.steps


@seeded(150)
def test_an_unplayed_mystery_ends_up_as_if_it_were_prepared_afresh(seed):
    author, party = Author(seed), Party()
    mystery = prepare(party, author.notes).mystery
    for _ in range(4):
        author.edit()
        prepare(party, author.notes, update=True)
        ours, fresh = outline_in(party.campaign, mystery), outline_read(read_text(author.notes, ""))
        assert ours.countdown == fresh.countdown
        assert ours.scenes == fresh.scenes
        assert set(ours.people) == set(fresh.people)


SCATTERED = """\
# Fog

## People

### Eva Ahl

Keeps the keys.

## Scenes

### Mill

{label}
- **Eva Ahl:** sweeps up.
"""


@pytest.mark.parametrize("label", ["**People:**", "NPCs:", "> [!npcs]\n", "#### People"])
@pytest.mark.parametrize(("old", "new"), [("keys", "books"), ("sweeps", "locks")])
def test_somebody_who_is_described_in_two_places_keeps_both(party, label, old, new):
    mystery = prepare(party, notes := SCATTERED.format(label=label)).mystery
    prepare(party, edited := notes.replace(old, new), update=True)
    assert outline_in(party.campaign, mystery) == outline_read(read_text(edited, ""))


def test_another_mysterys_person_is_not_taken_for_a_new_one(party):
    for title, name in (("One", "Vera"), ("Two", "Nils")):
        prepare(party, f"# {title}\n## People\n### {name}\nTeaches maths at the upper school.")
    assert [it.name for it in party.campaign.people.values() if it.mysteries] == ["Vera", "Nils"]


@pytest.mark.parametrize("under", ["Scenes", "People"])
@pytest.mark.parametrize("after", ["### Weir\nTBD\n### Mill\nFlour.", "### Weir\nTBD"])
def test_a_few_words_do_not_outweigh_a_name(party, under, after):
    prepare(party, f"# Fog\n## {under}\n### Mill\nTBD")
    (mill,) = (it for it in things_in(party.campaign) if part_of(it).name == "Mill")
    party.do(applying.write_text, mill, "TBD\n\nTyped.")
    prepare(party, f"# Fog\n## {under}\n{after}", update=True)
    parts = map(part_of, things_in(party.campaign))
    assert [it.name for it in parts if "Typed." in it.text] == ["Mill"]


TABLE = "## Clues\n| Clue | Where |\n|-|-|\n| Oil | Dock |\n## Scenes\n### Mill\na"
SHAPES = [
    "## People\nTBD\n## Scenes\nTBD",
    "## People\n- **Vera:** a teacher\n## Scenes\n- **Mill:** flour\n- **Dock:** boats",
    "## People\n### Vera\na teacher\n## Scenes\n### Mill\nflour\n### Dock\nboats",
    "## Scenes\n### Mill\n#### Clues\n##### In the cellar\n- Oil",
    "## Scenes\n### Mill\n#### Clues\n##### Secrets of the cellar\n- Oil",
    TABLE,
    f"{TABLE}\n### Dock\nb",
]


@pytest.mark.parametrize(("before", "after"), list(itertools.permutations(SHAPES, 2)))
def test_notes_that_change_their_shape_are_read_as_if_afresh(party, before, after):
    mystery = prepare(party, f"# Fog\n{before}").mystery
    prepare(party, notes := f"# Fog\n{after}", update=True)
    assert outline_in(party.campaign, mystery) == outline_read(read_text(notes, ""))


def test_a_found_clue_is_still_itself_when_only_its_brackets_change(party):
    prepare(
        party, "# Fog\n## Mill\n### Clues\n<!-- literal -->\nOil (a robot's)\n<!-- /literal -->"
    )
    party.do(clues.find_clue, *party.campaign.clues)
    prepare(party, "# Fog\n## Mill\n### Clues\n- Oil (a robot's)", update=True)
    assert [it.found for it in party.campaign.clues.values()] == [True]
