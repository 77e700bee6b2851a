"""The chooser, importing from the app, and trouble with the file while playing."""

import errno
import os
from pathlib import Path

from tests.support.terminal import playing, running
from tracker.storage import database
from tracker.storage.campaign_file import CampaignFile


async def test_campaigns_are_created_renamed_removed_and_brought_back(tmp_path):
    async with running(tmp_path) as gm:
        await gm.type("n⏎")
        assert gm.message == "Name: this cannot be blank."
        await gm.type("Año⏎pnLeo⏎⎋Qe 86⏎x")
        assert not list(tmp_path.glob("*.json"))
        await gm.type("u⏎⏎")
        assert gm.app.file.path.name == "ano-86.json"
        assert gm.app.file.title == "Año 86"
        assert gm.kid("Leo")


async def test_a_campaign_opened_from_elsewhere_is_listed(party, tmp_path):
    async with playing(party):
        pass
    async with running(tmp_path / "empty", size=(160, 24)) as gm:
        assert str(tmp_path / "campaign.json") in await gm.screen()


async def test_a_campaign_in_use_is_not_opened(party, tmp_path):
    with CampaignFile(party.save(tmp_path / "a.json")):
        async with running(tmp_path) as gm:
            for keys in ("⏎", "x"):
                await gm.type(keys)
                assert gm.message == "a.json is in use by another tracker."


async def test_a_damaged_file_is_left_alone_and_offers_its_ways_out(party, tmp_path):
    path = party.save(tmp_path / "a.json")
    CampaignFile(path).close()
    path.write_bytes(damaged := path.read_bytes()[:-60])
    async with running(tmp_path) as gm:
        assert "cannot be opened" in await gm.screen()
        await gm.type("⏎")
        screen = await gm.screen()
        assert "a.json is damaged: it is cut short" in screen
        assert "▸ 1  Restore the backup" in screen
        assert "Salvage its first 4" in screen
        await gm.type("s")
        assert gm.app.file.title == "Test (salvaged)"
        assert len(gm.campaign.party) == 4
        await gm.type("Q‹end›b1")
        assert gm.app.file.title == "Test (restored)"
        assert len(gm.campaign.party) == 5
    assert path.read_bytes() == damaged


async def test_an_action_that_is_not_saved_is_not_shown_and_play_goes_on(party, monkeypatch):
    def full(_descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    async with playing(party) as gm:
        with monkeypatch.context() as patch:
            patch.setattr(os, "fsync", full)
            await gm.type("d")
            screen = await gm.screen()
            assert "Not saved, because the disk is full" in screen
            assert "■" not in screen
            await gm.type("nA long thought⏎")
        await gm.type("⏎a")
        assert gm.kid("Nuria").marked == ("scared",)
        assert "A long thought" in await gm.screen()


async def test_the_gm_is_told_when_the_file_changed_underneath(party):
    async with playing(party) as gm:
        Path("campaign.json").write_text("theirs")
        await gm.type("d")
        assert "play goes on in campaign-copy.json" in gm.message
    assert database.read(Path("campaign-copy.json"))[1].campaign.party[0].marked == ("upset",)


async def test_an_import_is_previewed_and_undone_in_one_step(party):
    Path("kids.csv").write_text("name,body,shoe\nLeo,5,38\nEva,1,\nNuria,4,\n")
    async with playing(party) as gm:
        await gm.type("pikids.csv⏎")
        screen = await gm.screen()
        assert all(each in screen for each in ("Leo  Body 5", "“shoe”", "differs in Body"))
        assert len(gm.campaign.party) == 5
        await gm.type("⏎")
        assert len(gm.campaign.party) == 7
        assert gm.kid("Nuria").sheet.attributes["body"] == 2
        await gm.type("u")
        assert len(gm.campaign.party) == 5


async def test_a_deleted_campaign_comes_back_from_its_backups(party, tmp_path):
    CampaignFile(party.save(tmp_path / "a.json")).close()
    (tmp_path / "a.json").unlink()
    async with running(tmp_path) as gm:
        await gm.type("u⏎⏎")
        assert len(gm.campaign.party) == 5
