"""Sorting the headings of some notes, and following the notes as they change."""

from pathlib import Path

import pytest

from tests.support.lake import person, scene
from tests.support.party import sheet
from tests.support.terminal import playing, running
from tracker.campaign.actions.party import edit_sheet
from tracker.campaign.story.scene_text import text_of, written_for
from tracker.cli import main
from tracker.notes.merge.merge import take_in
from tracker.notes.parsed_notes import read_notes, read_text
from tracker.reports.prepared.outline_rows import outline_rows
from tracker.ui.game.changed_notes import look_at_notes

pytestmark = pytest.mark.usefixtures("secrets_chosen")

NOTES = """\
# Fog

## Setting the mood

Dim the lights.

## The mill

Flour everywhere.

### Olga

She lies.

## Later

Whenever they like.

### The weir

Water.
The tower
Bells.
"""
OPEN = "moFog.md⏎"
SORT = "↓n↓pE"


@pytest.fixture(autouse=True)
def notes(isolated):
    (path := Path("Fog.md")).write_text(NOTES, "utf-8")
    return path


def cast(gm):
    scenes, people = gm.campaign.scenes.values(), gm.campaign.people.values()
    return [each.title for each in scenes], [each.name for each in people if each.mysteries]


async def test_nothing_is_saved_until_enter_and_each_key_can_be_undone(party):
    async with playing(party) as gm:
        await gm.type(OPEN + SORT)
        assert "person      Olga" in await gm.screen()
        await gm.type("uu⎋")
        assert gm.view == "SortingScreen"
        assert gm.campaign.mysteries == {}
        await gm.type("⏎")
        assert cast(gm) == (["The mill", "Later"], [])


async def test_marks_and_new_headings_outlast_a_change_to_the_notes(party, notes):
    async with playing(party) as gm:
        await gm.type(OPEN + SORT + "‹end›htower⏎e⏎⎋")
        assert cast(gm) == (["The mill", "The weir", "The tower"], ["Olga"])

        notes.write_text(edited := NOTES.replace("Bells.", "No bells.") + "### The bridge", "utf-8")
        await look_at_notes(gm.app)
        await gm.type("1")
        assert "Your notes have changed. = takes them in." in await gm.prose()
        await gm.type("=")
        assert "Changed: the scene “The tower”" in await gm.prose()
        assert cast(gm) == (["The mill", "The weir", "The tower", "The bridge"], ["Olga"])
        assert scene(gm.campaign, "The tower").notes == "No bells."
        assert notes.read_text("utf-8") == edited


async def test_it_can_be_sorted_later_even_when_the_notes_are_gone(party, notes):
    async with playing(party) as gm:
        await gm.type(OPEN + "⏎")
        notes.unlink()
        await gm.type("s" + SORT + "⏎")
        assert cast(gm) == (["The mill", "The weir"], ["Olga"])


async def test_every_heading_is_a_row_to_fold_find_and_play(party):
    async with playing(party) as gm:
        await gm.type(OPEN + "↓n⏎")
        rows = [line[:28].strip("│▸•§ ") for line in (await gm.screen()).splitlines()[2:10]]
        assert rows[:7] == [
            "Fog",
            "Setting the mood",
            "Scenes",
            "The mill",
            "Olga",
            "Later",
            "The weir",
        ]
        await gm.type("z")
        assert "The mill" not in await gm.screen()
        await gm.type("/weir⏎⏎1")
        assert gm.campaign.scene is None
        await gm.type("1")
        assert gm.campaign.scene.title == "The weir"


def moved_to_another_computer(party, notes, *, with_its_notes):
    """Return the campaign's path on the new computer. Its notes have been edited since."""
    old, new = Path("old/Loop").absolute(), Path("new").absolute()
    (old / "notes").mkdir(parents=True)
    party.do(take_in, read_notes(notes.rename(old / "notes/Fog.md")).source)
    (old / "campaigns").mkdir()
    party.save(old / "campaigns/a.json")
    old.rename(new)
    (new / "notes/Fog.md").write_text(NOTES.replace("Flour", "Dust"), "utf-8")
    if not with_its_notes:
        (new / "notes/Fog.md").rename("Renamed.md")
    return new / "campaigns/a.json"


async def test_notes_that_moved_along_with_the_campaign_are_found(party, notes):
    path = moved_to_another_computer(party, notes, with_its_notes=True)
    async with running(path.parent, path) as gm:
        await look_at_notes(gm.app)
        await gm.type("=")
        assert scene(gm.campaign, "The mill").notes.startswith("Dust")


async def test_otherwise_the_gm_is_asked_where_they_are(party, notes, capsys):
    path = moved_to_another_computer(party, notes, with_its_notes=False)
    assert main(["check", str(path)]) == 0
    assert "no longer at" in capsys.readouterr().out
    async with running(path.parent, path) as gm:
        await gm.type("m=")
        assert "Where are your notes now?" in await gm.screen()
        await gm.type("Renamed⏎1")
        assert scene(gm.campaign, "The mill").notes.startswith("Dust")
        await gm.type("=")
        assert "is up to date" in gm.message


CREW = """\
# Fog

## The mill

1. **Night watchman - Eva Ahl:**
   - Heard the wheel.
2. **Miller - Per Moe:**
   - Denies it.

<!--
2. **Miller - Per Moe:** confesses.
-->

## The weir (where it hides)

- A boot
- The sluice sticks. Force, or become Injured
- A glove
"""


async def take_in_edit(gm, notes, old, new):
    text = notes.read_text("utf-8")
    assert old in text
    notes.write_text(text.replace(old, new), "utf-8")
    await gm.type("⎋=" if gm.view == "ReadingDialog" else "=")


@pytest.mark.parametrize("keys", ["↓P", "↓↓p", "↓↓z↓P"])
async def test_one_key_makes_a_list_people_and_a_new_item_joins_them(party, notes, keys):
    notes.write_text(CREW, "utf-8")
    async with playing(party) as gm:
        await gm.type(OPEN + keys)
        assert "• Per Moe" in await gm.screen()
        await gm.type("⏎")
        assert cast(gm) == (["The mill", "The weir"], ["Eva Ahl", "Per Moe"])
        await take_in_edit(gm, notes, "Denies it.\n", "Denies it.\n3. **Cook - Ida Alm:** bakes.\n")
        await take_in_edit(
            gm, notes, "1. **Night watchman - Eva Ahl:**\n   - Heard the wheel.\n", ""
        )
        assert cast(gm)[1] == ["Per Moe", "Ida Alm"]
        assert "confesses" not in person(gm.campaign, "Per Moe").notes


async def test_a_misread_item_is_mended_on_its_row_and_stays_so(party, notes):
    notes.write_text(CREW, "utf-8")
    async with playing(party) as gm:
        await gm.type(OPEN + "‹end›i↓f↑rOpen the sluice⏎⏎")
        await take_in_edit(gm, notes, "- A boot", "- A sock\n- A wet boot")
        (conflict,) = scene(gm.campaign, "The weir").conflicts.values()
        assert conflict.challenge.description == "Open the sluice"
        assert conflict.challenge.threat
        assert "A glove" in [clue.text for clue in gm.campaign.clues.values()]


async def test_a_row_shows_its_name_and_r_changes_it_the_title_too(party, notes):
    notes.write_text(CREW, "utf-8")
    async with playing(party) as gm:
        await gm.type(OPEN)
        assert "where it hides" not in await gm.screen()
        await gm.type("rMist [/]⏎↓P↑r↓⏎⏎")
        await take_in_edit(gm, notes, "Denies it.", "Admits it.")
        assert [it.title for it in gm.campaign.mysteries.values()] == ["Mist [/]"]
        assert cast(gm)[1] == ["Eva Ahl", "Miller"]
        assert "Admits it." in person(gm.campaign, "Miller").notes


@pytest.mark.parametrize("keys", ["↓nP↓E", "↓npP↓E"])
async def test_a_capital_settles_the_headings_at_one_level(party, notes, keys):
    headings = ["Vorwort", "Ida Alm", "Per Moe", "Mühle", "Wehr", "Countdown"]
    notes.write_text("# Fog\n" + "".join(f"## {it}\nText.\n" for it in headings), "utf-8")
    async with playing(party) as gm:
        await gm.type(OPEN + keys + "⏎")
        assert cast(gm) == (["Mühle", "Wehr"], ["Ida Alm", "Per Moe"])
        assert [len(it.countdown) for it in gm.campaign.mysteries.values()] == [1]


async def test_a_conflict_outside_any_scene_stays_notes_and_says_so(party, notes):
    notes.write_text(CREW, "utf-8")
    async with playing(party) as gm:
        await gm.type(OPEN + "↓nf")
        assert "goes in a scene" in gm.message
        await gm.type("⏎")
        assert "Heard the wheel" in next(iter(gm.campaign.mysteries.values())).notes


async def test_a_line_for_one_kid_is_on_the_page_of_their_own_scene(party, notes):
    first, second = (kid.name for kid in party.campaign.party[:2])
    lines = f"- **{first}:** a lost bike.\n- For {second} — a long detention."
    notes.write_text(f"# Fog\n## Introducing the kids\n{lines}\n## Mill\nFlour.", "utf-8")
    async with playing(party) as gm:
        await gm.type(OPEN + "⏎⎋")
        await gm.type(f"{gm.app.screen.key_for('lives')}2⏎At school⏎")
        assert "detention" not in await gm.prose()
        await gm.type(" ")
        assert "detention" in (page := await gm.prose())
        assert "bike" not in page
        assert text_of(gm.app.game.players.campaign, gm.app.game.players.campaign.scene) == ""


async def test_a_kids_line_is_that_of_the_last_scene_begun_that_has_one(party, notes):
    kid = party.campaign.party[0]
    scenes = (
        f"## Introducing the kids\n- {kid.name} loses a bike.\n## Aftermath\n- {kid.name} finds it."
    )
    notes.write_text(f"# Fog\n{scenes}", "utf-8")
    async with playing(party) as gm:
        await gm.type(OPEN + "⏎⎋")
        assert written_for(gm.campaign, kid) == [f"- {kid.name} loses a bike."]
        await gm.type("GAfter⏎1")
        assert gm.campaign.scene.title == "Aftermath"
        assert written_for(gm.campaign, kid) == [f"- {kid.name} finds it."]


def test_a_kids_line_goes_by_the_name_that_the_table_calls_them(party):
    names = "María de los Ángeles Ruiz", "María José Vega", "El Rubio"
    for kid, name in zip(party.ids, names, strict=False):
        party.do(edit_sheet, kid, sheet(name))
    lines = ["- María de los Ángeles llora.", "- María José ríe.", "- El Rubio huye."]
    text = "\n".join(["# Niebla", "## Presentación de los niños", *lines, "- El perro ladra."])
    party.do(take_in, read_text(text, "Niebla.md").source)
    written = [written_for(party.campaign, kid) for kid in party.campaign.party[:3]]
    assert written == [[line] for line in lines]


@pytest.mark.parametrize(
    "before", ["It is grey.", "GM: Anna did it", "<details>\n\nAnna did it\n\n</details>",
               "Grey. %% so\n\nAnna did it\n\nthen %%"]
)  # fmt: skip
async def test_a_title_that_is_only_a_line_of_text_is_offered(party, notes, before):
    notes.write_text(f"{before}\n\nLow tide\n\n## Mill\nFlour.\n## Weir\nWater.", "utf-8")
    async with playing(party) as gm:
        await gm.type(OPEN + "r↓⏎⏎")
        assert [it.title for it in gm.campaign.mysteries.values()] == ["Low tide"]


async def test_the_outline_names_a_kind_once_though_notes_come_between(party, notes):
    headings = ["Introducing the kids", "Background", "Showdown", "Handouts", "Aftermath"]
    notes.write_text("# Fog\n" + "".join(f"## {it}\nText.\n" for it in headings), "utf-8")
    async with playing(party) as gm:
        await gm.type(OPEN + "⏎")
        assert [it.group for it in outline_rows(gm.campaign)].count("Scenes") == 1


async def test_a_name_typed_for_a_row_that_has_none_marks_and_saves_nothing(party):
    async with playing(party) as gm:
        await gm.type(OPEN + "↓n↑")
        before = [row.kind for row in gm.app.screen.rows.items]
        await gm.type("rPenny⏎")
        assert [row.kind for row in gm.app.screen.rows.items] == before


@pytest.mark.parametrize(
    "heading", ["+ {}", "== {} ==", "> [!room|wide] {} (chase)", "Rum 7: {}", "++ {}:"]
)
async def test_one_key_makes_headings_of_the_lines_that_begin_alike(party, notes, heading):
    mill, weir, gone = map(heading.format, ("Mill", "Weir", "Gone"))
    notes.write_text(f"{mill}\n\nFlour.\n\n{weir}\n\nWater.\n\n<!--\n{gone}\n-->", "utf-8")
    async with playing(party) as gm:
        await gm.type(OPEN + "H⏎⏎")
        await take_in_edit(gm, notes, "Flour.", "Dust.")
        assert cast(gm) == (["Mill", "Weir"], [])
        assert scene(gm.campaign, "Mill").notes.endswith("Dust.")


async def test_a_capital_makes_scenes_of_headings_that_were_taken_for_clues(party, notes):
    leads = "## Clues\n### The mill\nFlour.\n### The weir\nWater."
    notes.write_text(f"# Fog\n{leads}", "utf-8")
    async with playing(party) as gm:
        await gm.type(OPEN + "↓E⏎")
        assert cast(gm) == (["The mill", "The weir"], [])
        assert gm.campaign.clues == {}


def test_a_row_that_gives_a_trait_says_so():
    notes = read_text("# Fog\n## People\n### Olga\n- Stubborn 2\n- Likes cats\n", "Fog.md")
    assert [row.kind_in_words for row in notes.rows if row.item] == ["trait", "notes"]
