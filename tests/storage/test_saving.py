"""Whatever goes wrong while saving, the file holds all that was shown."""

import errno
import json
import os
import shutil
import stat
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest
from tinydb import TinyDB

from tests.support.notes import note, notes
from tests.support.systems import WINDOWS, needs_symlinks, needs_unix
from tracker.storage import backups
from tracker.storage.campaign_file import CampaignFile
from tracker.storage.errors import CampaignInUse, NotSaved

NOBODY = 65534


@pytest.fixture
def path(party, tmp_path):
    return party.save(tmp_path / "a.json")


@contextmanager
def no_room_to_grow(path):
    import resource

    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (path.stat().st_size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


@contextmanager
def with_mode(path, mode):
    """Permissions do not bind root, so root steps down for a moment."""
    before, root = path.stat().st_mode, not WINDOWS and os.geteuid() == 0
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
    """Use a folder that any user can reach. Those of pytest are private."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder).chmod(0o777)
        yield party.save(Path(folder, "a.json"))


@needs_unix("fork")
def test_killed_at_any_moment_it_loses_nothing():
    script = Path(__file__).with_name("kills.py")
    output = subprocess.check_output([sys.executable, script, "20"], text=True)
    assert output.startswith("kills: 20")
    assert output.endswith("lost: 0\n")


@pytest.mark.parametrize(
    ("trouble", "cause"),
    [
        pytest.param(no_room_to_grow, "takes no file that large", marks=needs_unix("setrlimit")),
        pytest.param(
            lambda path: with_mode(path.parent, 0o555),
            "permission is denied",
            marks=needs_unix("a folder's mode"),
        ),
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
        assert path.read_bytes() == before
        assert file.journal.campaign == campaign
        assert not list(path.parent.glob("*.tmp"))
        note(file, "kept")
    assert notes(path) == ["kept"]


@needs_unix("a folder's mode")
def test_a_campaign_in_a_read_only_folder_opens_and_saves_once_it_can(reachable_path):
    for lock in reachable_path.parent.glob(".*.lock"):
        lock.unlink()
    with with_mode(reachable_path.parent, 0o555):
        file = CampaignFile(reachable_path)
    with file:
        note(file, "kept")
        with pytest.raises(CampaignInUse):
            CampaignFile(reachable_path)
    assert notes(reachable_path) == ["kept"]


def test_a_file_changed_underneath_is_never_overwritten(path, tmp_path):
    with CampaignFile(shutil.copy(path, tmp_path / "laptop.json")) as elsewhere:
        note(elsewhere, "theirs")
    with CampaignFile(path) as file:
        shutil.copyfile(elsewhere.path, path)
        note(file, "ours")
        note(file, "and more")
    assert notes(path) == ["theirs"]
    assert notes(tmp_path / "a-copy.json") == ["ours", "and more"]


@pytest.mark.parametrize("meddle", [Path.touch, Path.unlink])
def test_a_file_only_touched_or_deleted_is_saved_in_place(path, meddle):
    with CampaignFile(path) as file:
        meddle(path)
        note(file, "kept")
    assert file.path == path
    assert notes(path) == ["kept"]


@needs_unix("a file's mode")
@needs_symlinks
def test_saving_keeps_a_symlink_and_the_permissions_and_locks_the_real_file(path, tmp_path):
    link = tmp_path / "link.json"
    link.symlink_to(path)
    path.chmod(0o600)
    with CampaignFile(link) as file:
        note(file, "kept")
        with pytest.raises(CampaignInUse):
            CampaignFile(path)
    assert link.is_symlink()
    assert notes(path) == ["kept"]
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


def test_what_another_program_added_to_the_file_is_kept(path):
    added = {"comment": "mío", "theirs": {"1": {"a": 1}}}
    path.write_text(json.dumps(json.loads(path.read_bytes()) | added))
    with CampaignFile(path) as file:
        note(file, "kept")
    assert json.loads(path.read_bytes()).items() >= added.items()
