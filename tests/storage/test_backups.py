"""Backups are thinned out, but never at the cost of play that the campaign lacks."""

import json
import shutil
import stat
from datetime import datetime, timedelta

import pytest

from tests.support.notes import lose, note, notes, sitting
from tracker.campaign.actions import sessions
from tracker.errors import Refused
from tracker.storage import backup_manager, backups, database, recovery
from tracker.storage.campaign_file import CampaignFile
from tracker.storage.database import Database
from tracker.storage.library import Library

START = datetime(2026, 1, 1, 10)


@pytest.fixture
def path(party, tmp_path):
    return party.save(tmp_path / "a.json")


@pytest.fixture
def parsed(monkeypatch):
    """Collect the files that get read entry by entry."""
    paths, read = [], database.read
    monkeypatch.setattr(database, "read", lambda path: paths.append(path) or read(path))
    return paths


def sizes(path):
    return [backup.entries for backup in backups.backups_of(path)]


def offered(path):
    """Return the notes of each backup that opening the campaign would offer."""
    with CampaignFile(path) as file:
        return [notes(lost.backup.path) for lost in file.lost_play]


def back_up_at(party, path, moments):
    """Add an entry, and make a backup, at each moment."""
    for moment in moments:
        party.do(sessions.note, "x")
        entries = party.journal.entries
        backup_manager.BackupManager(path).back_up(
            Database.new("Test", entries).chunks(), entries, moment
        )


def lay_out_again(path):
    path.write_text(json.dumps(json.loads(path.read_bytes()), indent=2))


def test_backups_are_made_on_opening_every_hundred_entries_and_on_closing(path):
    sitting(path, *"x" * 100)
    sitting(path)
    made = backups.backups_of(path)
    assert [len(database.read(each.path)[1].entries) for each in made] == [105, 100, 5]
    assert offered(path) == []


def test_rotation_keeps_the_latest_five_and_the_last_of_ten_days(party, path):
    back_up_at(party, path, (START + timedelta(days=n // 4, minutes=n) for n in range(60)))
    assert sizes(path) == [65, 64, 63, 62, 61, 57, 53, 49, 45, 41, 37, 33, 29]


def test_after_the_clock_goes_back_the_new_backups_are_the_ones_kept(party, path):
    back_up_at(party, path, (START + timedelta(days=n) for n in range(12)))
    back_up_at(party, path, (START - timedelta(days=400, minutes=n) for n in range(7)))
    assert sizes(path) == [24, 23, 22, 21, 20, *range(17, 8, -1)]


def test_play_that_an_older_copy_replaced_is_offered_and_outlives_rotation(path):
    lose(path, "one", "two")
    for number in range(12):
        assert offered(path) == [["one", "two"]]
        sitting(path, f"later {number}")
    with CampaignFile(path) as file:
        (lost,) = file.lost_play
        assert lost.shared == 5
        assert len(lost.missing) == 2
        assert not file.is_behind(lost)
    assert sizes(path)[:5] == [17, 16, 15, 14, 13]


def test_an_older_copy_that_comes_back_just_before_quitting_loses_nothing(path):
    older = path.read_bytes()
    with CampaignFile(path) as file:
        note(file, "tonight")
        path.write_bytes(older)
    assert path.read_bytes() == older
    assert offered(path) == [["tonight"]]


def test_another_laptops_copy_with_as_many_entries_gets_its_own_backup(path, tmp_path):
    laptop = shutil.copy(path, tmp_path / "laptop.json")
    sitting(laptop, "theirs")
    sitting(path, "ours")
    shutil.copyfile(laptop, path)
    assert offered(path) == [["ours"]]
    assert sorted(notes(each.path) for each in backups.backups_of(path)) == [
        [],
        ["ours"],
        ["theirs"],
    ]


def test_each_loss_is_offered_until_it_is_restored_or_declined_and_then_still_kept(path):
    lose(path, "first", "second")
    lose(path, "other")
    with CampaignFile(path) as file:
        restored, declined = file.lost_play
    assert notes(recovery.restore(path, restored.backup)) == ["first", "second"]
    assert offered(path) == [["other"]]
    backup_manager.dismiss(path, declined)
    for number in range(8):
        sitting(path, f"later {number}")
    assert offered(path) == []
    assert notes(restored.backup.path) == ["first", "second"]
    assert notes(declined.backup.path) == ["other"]


def test_a_campaign_that_is_only_behind_catches_up_in_place(path):
    older = path.read_bytes()
    sitting(path, *"x" * 160)
    whole = path.read_bytes()
    path.write_bytes(older)
    with CampaignFile(path) as file:
        file.catch_up(file.lost_play[0])
        assert path.read_bytes() == whole
        assert file.lost_play == []
        note(file, "next")
    assert notes(path)[-2:] == ["x", "next"]
    assert offered(path) == []


def test_closing_twice_makes_no_stale_backup(path):
    first = CampaignFile(path)
    first.close()
    for number in range(6):
        sitting(path, f"later {number}")
    before = backups.backups_of(path)
    first.close()
    assert backups.backups_of(path) == before
    assert before[0].entries == 11


@pytest.mark.parametrize("ledger", [None, b"", b"[1", b'{"latest": 3}'])
def test_entries_decide_and_not_bytes_or_the_ledger(path, ledger):
    sitting(path, "kept")
    lose(path, "lost")
    for backup in backups.backups_of(path):
        lay_out_again(backup.path)
    record = backups.folder_of(path) / ".ledger"
    record.unlink()
    if ledger is not None:
        record.write_bytes(ledger)
    assert offered(path) == [["kept", "lost"]]
    assert sizes(path) == [7, 6, 5]


def test_an_ordinary_opening_parses_no_backup_even_without_a_ledger(path, parsed):
    for number in range(4):
        sitting(path, f"evening {number}")
    (backups.folder_of(path) / ".ledger").unlink()
    assert offered(path) == []
    assert parsed == []


def test_backups_in_another_layout_are_parsed_only_once(path, parsed):
    for number in range(3):
        sitting(path, f"evening {number}")
    for backup in backups.backups_of(path):
        lay_out_again(backup.path)
    sitting(path, "one more")
    assert offered(path) == []
    assert len(parsed) == 1


def test_a_damaged_backup_is_neither_offered_nor_relied_on(path):
    sitting(path, "kept")
    damaged = backups.backups_of(path)[0].path
    damaged.write_bytes(damaged.read_bytes()[:-40])
    assert offered(path) == []
    assert notes(backups.backups_of(path)[0].path) == ["kept"]
    assert damaged.exists()


def test_the_backup_of_a_read_only_campaign_can_be_removed(path):
    path.chmod(stat.S_IREAD)
    sitting(path)
    (backup,) = backups.backups_of(path)
    assert backup.path.stat().st_mode & stat.S_IWUSR
    backup.path.unlink()


def test_a_backup_that_was_left_read_only_is_rotated_like_any_other(party, path):
    back_up_at(party, path, [START])
    backups.backups_of(path)[0].path.chmod(stat.S_IREAD)
    back_up_at(party, path, [START] * 5)
    assert sizes(path) == [11, 10, 9, 8, 7]


def test_a_backup_that_fails_is_reported_and_stops_nothing(path, tmp_path):
    (tmp_path / ".backups").write_text("in the way")
    with CampaignFile(path) as file:
        note(file, "kept")
        assert file.notices[0].startswith("No backup was made")
    assert notes(path) == ["kept"]


def test_a_backup_is_not_played_in_nor_inherited_by_a_namesake(party, path, tmp_path):
    sitting(path)
    with pytest.raises(Refused, match="That is a backup"):
        CampaignFile(backups.backups_of(path)[0].path)
    path.unlink()
    party.save(path)
    assert backups.backups_of(path) == []
    assert backups.orphaned(tmp_path) == [tmp_path / "a.earlier.json"]


def test_a_renamed_campaign_takes_its_own_backups_and_not_a_vanished_namesakes(party, path):
    sitting(vanished := party.save(path.with_name("b.json")), "theirs")
    vanished.unlink()
    lose(path, "ours")
    assert offered(Library(path.parent).rename(path, "B")) == [["ours"]]
