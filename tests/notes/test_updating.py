"""Only what changed in the notes' text changes in the app, whichever release read them last.

Each campaign in `fixtures/prepared` was made by its own release, which misread the notes somehow.
"""

import shutil
from pathlib import Path

import pytest

from tests.storage.freeze import FIXTURES
from tests.support.lake import outline_in, person, scene
from tracker.campaign.events.notes_source import SectionKind
from tracker.campaign.game import Game
from tracker.notes.mark.heading_marks import mark, mark_items
from tracker.notes.merge.merge import take_in
from tracker.notes.parsed_notes import as_last_read, read_notes, read_text
from tracker.reports.exports import write_export
from tracker.reports.prepared.mysteries import news
from tracker.storage import database

NOTES = FIXTURES / "prepared" / "observatory.md"


def saved_as(name):
    return Game(database.read(FIXTURES / "prepared" / name)[1], lambda entry: None)


@pytest.fixture
def game():
    return saved_as("by-1.2.json")


def update(game, old="", new=""):
    text = NOTES.read_text("utf-8")
    assert old in text
    Path("observatory.md").write_text(text.replace(old, new), "utf-8")
    notes = read_notes(Path("observatory.md"))
    mystery = notes.recall_from(game.journal)
    return list(news(game.do(take_in, notes.source, mystery.id)))


def test_unchanged_notes_change_nothing_time_after_time(game):
    (mystery,) = game.campaign.mysteries
    before = outline_in(game.campaign, mystery)
    assert [update(game), update(game)] == [[], []]
    game.do(take_in, as_last_read(game.campaign.mysteries[mystery].source).source, mystery)
    assert outline_in(game.campaign, mystery) == before


def test_notes_of_which_no_copy_was_kept_are_read_afresh_once():
    game = saved_as("by-1.1.json")
    assert "New: the clue “The logbook ends in March.”." in update(game)
    assert update(game, "frozen flat", "bent double") == ["Changed: the scene “The shore”."]


@pytest.mark.parametrize("updated_before", [True, False])
@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("frozen flat", "bent double", "Changed: the scene “The shore”."),
        ("### The shore", "### The bank", "Changed: the scene “The shore” → “The bank”."),
        ("×2", "×3", "Changed: the Conflict “Distract Prof” → “Distract Prof. Ahl”."),
        ("Reeds, frozen flat.", "Reeds, flat.", "Changed: the scene “The shore”."),
        ("into the lake.", "into the lake.\n- Reeds.", "New: the clue “Reeds.”."),
        ("into the lake.", "into the lake.\n- A mitten.", "New: the clue “A mitten.”."),
        ("- A cable runs into the lake.", "", "Taken out: the clue “A cable runs into the lake.”."),
    ],
)
def test_one_change_to_the_text_is_one_change_in_the_app(game, updated_before, old, new, said):
    if updated_before:
        update(game)
    assert [update(game, old, new), update(game, old, new)] == [[said], []]


def test_somebody_whom_a_release_took_for_another_is_not_lost_with_them(game):
    update(game, "### Prof. Agda Norling\n\nBuilt the dish.\n\n- Absent-minded 2\n\n", "")
    (left,) = game.campaign.people.values()
    assert "Wants it switched off." in left.notes
    assert "dish" not in left.notes


CREW = """\
# Fog

## The mill

1. **Night watchman - Eva Ahl:**
   - Heard the wheel.
2. **Miller - Per Moe:**
   - Denies it.
"""


@pytest.fixture
def crew(party):
    notes = read_text(CREW, "fog.md")
    (mill,) = notes.root.children
    for line in (3, 1):
        with notes.changing():
            mark(mill.split_at(line), SectionKind.PERSON)
    party.do(take_in, notes.source)

    def after(old, new):
        assert old in CREW
        edited = read_text(CREW.replace(old, new), "fog.md")
        known = edited.recall_from(party.journal)
        party.do(take_in, edited.source, known.id)
        return {it.name: it.id for it in party.campaign.people.values() if it.mysteries}

    return after


def test_lines_that_were_made_headings_outlast_a_new_item_which_joins_them(crew):
    before = crew("", "")
    after = crew("2. **Miller", "2. **Cook - Ida Alm:**\n   - Bakes.\n3. **Miller")
    assert list(before) == ["Eva Ahl", "Per Moe"]
    assert after.items() > before.items()
    assert list(after)[-1] == "Ida Alm"


@pytest.mark.parametrize("reworded", ["Old miller - Per Moe", "Owner - Peter Moberg"])
def test_they_outlast_other_words(crew, reworded):
    assert list(crew("", "").values()) == list(crew("Miller - Per Moe", reworded).values())


@pytest.mark.parametrize("comment", ["<!--\n{}\n-->", "Old: %%\n{}\n%%", "```\n{}\n```"])
def test_a_copy_in_a_comment_is_not_the_heading(party, crew, comment):
    before = crew("", "")
    copy = comment.format("2. **Miller - Per Moe:**\n   - Confesses.")
    assert crew("Denies it.\n", f"Denies it.\n\n{copy}\n") == before
    assert "Confesses" not in person(party.campaign, "Per Moe").notes
    assert "Denies it." in person(party.campaign, "Per Moe").notes


def test_they_outlast_a_new_title_for_their_scene_and_one_another(party, crew):
    before = crew("", "")
    assert crew("The mill", "The weir") == before
    assert len(party.campaign.scenes) == 1
    assert list(crew("1. **Night watchman - Eva Ahl:**\n   - Heard the wheel.\n", "")) == [
        "Per Moe"
    ]


def test_another_list_below_them_is_not_people(crew):
    assert crew("", "") == crew(
        "Denies it.\n", "Denies it.\n\nLater:\n\n1. It burns.\n2. It rains."
    )


def test_an_export_among_the_notes_is_not_one_of_them():
    Path("notes").mkdir()
    shutil.copy(NOTES, "notes")
    before = read_notes(Path("notes")).source
    write_export(Path("notes/recap.md"), ["## Clues\n\n- Another Mystery's"], ())
    assert read_notes(Path("notes")).source == before


def test_a_folder_that_1_2_read_keeps_what_each_heading_was_and_its_conflicts():
    game = saved_as("quarry-by-1.2.json")
    (mystery,) = game.campaign.mysteries.values()
    crusher, titles = scene(game.campaign, "Crusher"), ["Pump house", "Crusher", "Showdown"]
    for is_the_first_time in (True, False):
        (notes := read_notes(FIXTURES / "prepared" / "The quarry")).recall_from(game.journal)
        assert bool(game.do(take_in, notes.source, mystery.id).changes) == is_the_first_time
    assert [it.title for it in game.campaign.scenes.values()] == titles
    assert scene(game.campaign, "Crusher") == crusher


def test_a_conflict_that_1_2_missed_comes_in_once_it_is_marked():
    game = saved_as("quarry-by-1.2.json")
    (mystery,) = game.campaign.mysteries.values()
    notes = as_last_read(mystery.source)
    (row,) = (it for it in notes.rows if it.saved_as == "The belt starts")
    with notes.changing():
        mark_items(row.section, [row.item], SectionKind.CONFLICTS)
    assert "New: the Conflict “The belt starts”." in news(
        game.do(take_in, notes.source, mystery.id)
    )


def test_editing_a_line_that_1_2_left_as_text_leaves_no_old_copy_of_it():
    game = saved_as("quarry-by-1.2.json")
    folder = Path(shutil.copytree(FIXTURES / "prepared" / "The quarry", "The quarry"))
    path = folder / "Locations" / "Crusher.md"
    path.write_text(path.read_text("utf-8").replace("belt", "drum"), "utf-8")
    mystery = (notes := read_notes(folder)).recall_from(game.journal)
    game.do(take_in, notes.source, mystery.id)
    crusher = repr(scene(game.campaign, "Crusher"))
    assert "belt" not in crusher
    assert "drum" in crusher
    assert "Dust" in crusher
