"""Opening notes, exporting a Mystery and mending a guess, by keys."""

from pathlib import Path

import pytest
from textual import events

from tests.support.lake import LAKE, clue, person, prepare, scene
from tests.support.outline import outline_read
from tests.support.terminal import playing
from tracker.campaign.actions import mysteries
from tracker.notes.parsed_notes import read_notes, read_text
from tracker.rules import Skill

pytestmark = pytest.mark.usefixtures("secrets_chosen")

TO_THE_MYSTERY = "m‹home›"


@pytest.fixture(autouse=True)
def vault(isolated):
    folder = Path("my [vault]")
    folder.mkdir()
    (folder / "lake.md").write_text(LAKE + "\nThey roll **Swim** (diff. 2).\n", "utf-8")
    (folder / "map.png").write_bytes(b"")
    return folder.absolute()


def titles(gm):
    return [each.title for each in gm.campaign.mysteries.values()]


async def test_a_file_is_found_by_typing_previewed_added_and_undone(party):
    async with playing(party) as gm:
        await gm.type("movau⏎")
        listing = await gm.screen()
        assert "lake.md" in listing
        assert "map.png" not in listing
        await gm.type("lak⏎")
        preview = await gm.prose()
        assert "3 Conflicts" in preview
        assert "“Swim”" in preview
        assert titles(gm) == []
        await gm.type("⏎")
        assert titles(gm) == ["The warm lake"]
        await gm.type("u")
        assert titles(gm) == []


async def test_a_dragged_folder_is_read_whole_and_an_update_is_shown_first(party, vault):
    prepare(party)
    async with playing(party) as gm:
        await gm.type("mo")
        gm.app.post_message(events.Paste(f'"{vault}" '))
        await gm.type("⏎")
        assert "Changed: the scene “The island”" in await gm.prose()
        await gm.type("⏎")
        assert "Swim" in scene(gm.campaign, "The island").notes
        assert titles(gm) == ["The warm lake"]


async def test_the_picker_stays_open_when_a_file_is_refused(party):
    Path("book.pdf").write_bytes(b"%PDF-")
    async with playing(party) as gm:
        await gm.type("mobook.pdf⏎")
        assert gm.view == "FilePicker"
        assert "it is a PDF" in gm.message


async def test_an_export_reads_back_and_is_replaced_only_until_it_is_edited(party):
    prepare(party)
    async with playing(party) as gm:
        await gm.type(TO_THE_MYSTERY + "O⏎")
        assert outline_read(read_notes(Path("the-warm-lake.md"))) == outline_read(
            read_text(LAKE, "")
        )
        await gm.type("Othe-warm-lake⏎")
        assert gm.message.startswith("Exported")
        with Path("the-warm-lake.md").open("a") as file:
            file.write("\nA paragraph of my own.\n")
        await gm.type("Othe-warm-lake⏎")
        assert "has been edited" in gm.message


async def test_passages_become_a_clue_a_person_a_conflict_and_a_step(party):
    truth = "A wet boot.\n\n**Olle:** the ferryman.\n\n"
    truth += "They **Tinker** (diff. 2) it.\n\nIt hatches.\n\nEnd."
    mystery = prepare(party, "# Lake\n\n## Scenes\n\n### Pier\n\nWind.").mystery
    party.do(mysteries.write_mystery, "Lake", truth, mystery)
    async with playing(party) as gm:
        await gm.type(TO_THE_MYSTERY + "w11w12w131w14")
        campaign = gm.campaign
        (conflict,) = scene(campaign, "Pier").conflicts.values()
        assert conflict.challenge.skills == (Skill.TINKER,)
        assert conflict.hidden
        assert clue(campaign, "boot").mystery == mystery
        assert person(campaign, "Olle").notes == "the ferryman."
        assert campaign.mysteries[mystery].next_step.text == "It hatches."
        assert campaign.mysteries[mystery].notes == "End."
        await gm.type("uuuu")
        assert gm.campaign.mysteries[mystery].notes == truth


async def test_a_scene_becomes_notes(party):
    mystery = prepare(party, "# Lake\n\n## Credits\n\nBy Ada.").mystery
    async with playing(party) as gm:
        await gm.type(TO_THE_MYSTERY + "↓w0")
        assert gm.campaign.mysteries[mystery].notes == "## Credits\n\nBy Ada."
        assert not gm.campaign.scenes
