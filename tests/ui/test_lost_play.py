"""The offer of play that only a backup holds, and paths that are dragged into forms."""

from pathlib import Path

import pytest

from tests.support.notes import lose, notes, sitting
from tests.support.terminal import playing, running
from tracker.storage.backups import backups_of
from tracker.storage.campaign_file import CampaignFile

OFFER = "A backup holds 2 entries that a.json lacks"


@pytest.fixture
def path(party, tmp_path):
    lose(path := party.save(tmp_path / "a.json"), "one", "two")
    return path


async def test_play_is_put_back_in_a_campaign_that_is_only_behind(path):
    async with running(path.parent, path) as gm:
        assert OFFER in await gm.prose()
        await gm.type("↓⏎nthree⏎")
        assert gm.view == "TableScreen"
    assert notes(path) == ["one", "two", "three"]


async def test_a_campaign_that_went_another_way_has_the_backup_restored_beside_it(path):
    sitting(path, "other")
    async with running(path.parent) as gm:
        await gm.type("⏎")
        assert OFFER in await gm.prose()
        await gm.type("↓⏎")
        assert gm.message == "Created a-restored.json"
        assert notes(gm.app.file.path) == ["one", "two"]
        with CampaignFile(path) as original:
            assert original.lost_play == []
            assert notes(path) == ["other"]


async def test_keys_meant_for_the_table_answer_nothing(path):
    before = path.read_bytes()
    async with running(path.parent, path) as gm:
        await gm.type("⏎1d2rsn⏎⏎3 ⏎uUl⏎nA note⏎")
        assert gm.view == "UnaskedMenu"
        assert path.read_bytes() == before
        await gm.type("⎋Q⏎")
        assert OFFER in await gm.prose()


async def test_a_declined_backup_is_kept_and_not_offered_again(path):
    async with running(path.parent, path) as gm:
        await gm.type("↓↓↓⏎Q⏎")
        assert gm.view == "TableScreen"
    assert ["one", "two"] in [notes(backup.path) for backup in backups_of(path)]


async def test_the_import_and_export_forms_take_dragged_paths(party):
    Path("my kids.csv").write_text("name,body\nLeo,5\n")
    async with playing(party) as gm:
        await gm.type("pi& 'my kids.csv'⏎⏎⎋")
        assert gm.kid("Leo")
        await gm.type('jx⇥⇥⇥"my log.html" ⏎')
        assert Path("my log.html").exists()
