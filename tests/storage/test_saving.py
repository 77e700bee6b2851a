"""Whatever goes wrong while saving, the file holds all that was shown."""

import errno
import json
import os
import resource
import shutil
import stat
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from datetime import datetime, timedelta
from pathlib import Path

import pytest
from tinydb import TinyDB

from tracker.campaign.actions import sessions
from tracker.campaign.errors import Refused
from tracker.campaign.game import Game
from tracker.storage import backups, database
from tracker.storage.campaign_file import CampaignFile
from tracker.storage.errors import InUse, NotSaved

NOBODY = 65534


@pytest.fixture
def path(party, tmp_path):
    return party.save(tmp_path / "a.json")


def note(file, text):
    Game(file.journal, file.append).do(sessions.note, text)


def notes(path):
    entries = database.read(path)[1].entries
    return [event.text for entry in entries for event in entry.events if hasattr(event, "text")]


@contextmanager
def no_room_to_grow(path):
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (path.stat().st_size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


@contextmanager
def with_mode(path, mode):
    """Permissions do not bind root, so root steps down for a moment."""
    before, root = path.stat().st_mode, os.geteuid() == 0
    path.chmod(mode)
    if root:
        os.seteuid(NOBODY)
    try:
        yield
    finally:
        if root:
            os.seteuid(0)
        path.chmod(before)


@contextmanager
def failing_renames(_path):
    def refuse(*_arguments):
        raise OSError(errno.EIO, "Input/output error")

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Path, "replace", refuse)
        yield


@pytest.fixture
def reachable_path(party):
    """Somewhere that any user can get to, which pytest's own folders are not."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder).chmod(0o777)
        yield party.save(Path(folder, "a.json"))


def test_killed_at_any_moment_it_loses_nothing():
    script = Path(__file__).with_name("kills.py")
    output = subprocess.check_output([sys.executable, script, "20"], text=True)
    assert output.startswith("kills: 20")
    assert output.endswith("lost: 0\n")


@pytest.mark.parametrize(
    ("trouble", "cause"),
    [
        (no_room_to_grow, "takes no file that large"),
        (lambda path: with_mode(path.parent, 0o555), "permission is denied"),
        (lambda path: with_mode(path, 0o444), "permission is denied"),
        (failing_renames, "Input/output error"),
    ],
)
def test_a_failed_save_changes_nothing_and_play_goes_on(reachable_path, trouble, cause):
    path = reachable_path
    with CampaignFile(path) as file:
        before, campaign = path.read_bytes(), file.journal.campaign
        with trouble(path), pytest.raises(NotSaved, match=cause):
            note(file, "lost")
        assert (path.read_bytes(), file.journal.campaign) == (before, campaign)
        assert not list(path.parent.glob("*.tmp"))
        note(file, "kept")
    assert notes(path) == ["kept"]


def test_a_campaign_in_a_read_only_folder_opens_and_saves_once_it_can(reachable_path):
    for lock in reachable_path.parent.glob(".*.lock"):
        lock.unlink()
    with with_mode(reachable_path.parent, 0o555):
        file = CampaignFile(reachable_path)
    with file:
        note(file, "kept")
        with pytest.raises(InUse):
            CampaignFile(reachable_path)
    assert notes(reachable_path) == ["kept"]


def test_a_file_changed_underneath_is_never_overwritten(path, tmp_path):
    with CampaignFile(shutil.copy(path, tmp_path / "laptop.json")) as elsewhere:
        note(elsewhere, "theirs")
    with CampaignFile(path) as file:
        shutil.copyfile(elsewhere.path, path)
        note(file, "ours")
        note(file, "and more")
    assert (notes(path), notes(tmp_path / "a-copy.json")) == (["theirs"], ["ours", "and more"])


@pytest.mark.parametrize("meddle", [Path.touch, Path.unlink])
def test_a_file_only_touched_or_deleted_is_saved_in_place(path, meddle):
    with CampaignFile(path) as file:
        meddle(path)
        note(file, "kept")
    assert (file.path, notes(path)) == (path, ["kept"])


def test_saving_keeps_a_symlink_and_the_permissions_and_locks_the_real_file(path, tmp_path):
    link = tmp_path / "link.json"
    link.symlink_to(path)
    path.chmod(0o600)
    with CampaignFile(link) as file:
        note(file, "kept")
        with pytest.raises(InUse):
            CampaignFile(path)
    assert (link.is_symlink(), notes(path)) == (True, ["kept"])
    for each in (path, backups.backups_of(link)[0].path):
        assert stat.S_IMODE(each.stat().st_mode) == 0o600


def test_stock_tinydb_reads_what_is_written_in_any_locale(path):
    with CampaignFile(path) as file:
        for _each in range(150):
            note(file, "Íñigo 🎲")
    with TinyDB(path, encoding="ascii", access_mode="r") as stock:
        assert stock.tables() == {"meta", "journal_0001", "journal_0002"}
        assert stock.table("journal_0002").get(doc_id=155)["events"][0]["text"] == "Íñigo 🎲"
    assert json.loads(path.read_bytes())["meta"]["1"]["entries"] == 155


def test_backups_are_made_on_opening_every_hundred_entries_and_on_closing(path):
    with CampaignFile(path) as file:
        for _each in range(100):
            note(file, "x")
    CampaignFile(path).close()
    made = backups.backups_of(path)
    assert [len(database.read(each.path)[1].entries) for each in made] == [105, 100, 5]


def test_rotation_keeps_the_latest_five_and_the_last_of_ten_days(path):
    start = datetime(2026, 1, 1, 10)
    for number in range(1, 61):
        backups.back_up(
            path, [b"{}"], number, start + timedelta(days=(number - 1) // 4, minutes=number)
        )
    kept = [each.entries for each in backups.backups_of(path)]
    assert kept == [60, 59, 58, 57, 56, 52, 48, 44, 40, 36, 32, 28, 24]


def test_a_backup_that_fails_is_reported_and_stops_nothing(path, tmp_path):
    (tmp_path / ".backups").write_text("in the way")
    with CampaignFile(path) as file:
        note(file, "kept")
        assert file.notices[0].startswith("No backup was made")
    assert notes(path) == ["kept"]


def test_a_backup_is_not_played_in_nor_inherited_by_a_namesake(party, path, tmp_path):
    CampaignFile(path).close()
    with pytest.raises(Refused, match="That is a backup"):
        CampaignFile(backups.backups_of(path)[0].path)
    path.unlink()
    party.save(path)
    assert backups.backups_of(path) == []
    assert backups.orphaned(tmp_path) == [tmp_path / "a.earlier.json"]


def test_what_another_program_added_to_the_file_is_kept(path):
    added = {"comment": "mío", "theirs": {"1": {"a": 1}}}
    path.write_text(json.dumps(json.loads(path.read_bytes()) | added))
    with CampaignFile(path) as file:
        note(file, "kept")
    assert json.loads(path.read_bytes()).items() >= added.items()
