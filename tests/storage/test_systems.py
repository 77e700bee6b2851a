"""What Windows and macOS do differently with folders, files and languages."""

import ctypes
import errno
import os
import plistlib
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from tests.support.notes import note, notes
from tests.support.systems import needs_windows
from tracker.errors import Refused
from tracker.locale import system_language
from tracker.storage import database, files, folders
from tracker.storage.campaign_file import CampaignFile
from tracker.storage.library import Library

STORE = "Packages/PythonSoftwareFoundation.Python.3.12_qbz5n2kfra8p0/LocalCache/Local"
HELD = "another program has the file open"


@pytest.fixture
def path(party, tmp_path):
    return party.save(tmp_path / "a.json")


def pretend(monkeypatch, module, platform):
    """Only that module is told, since Python's own would be misled."""
    monkeypatch.setattr(f"{module}.sys", SimpleNamespace(platform=platform))


def test_no_test_sees_the_real_users_folders(tmp_path):
    for folder in (Path.home(), folders.config_folder(), Library.usual().folder):
        assert folder.is_relative_to(tmp_path)


def test_on_windows_campaigns_move_out_of_app_data_once_nobody_is_playing_them(party, monkeypatch):
    for module in ("folders", "upgrades.old_folders"):
        pretend(monkeypatch, f"tracker.storage.{module}", "win32")
    old, new = Path.home() / "loop-tracker/campaigns", Path.home() / "Loop Tracker/campaigns"
    in_use = party.save(old / "a.json", "Plain")
    party.save(old / ".removed/b.json", "Removed")
    party.save(Path.home() / STORE / "loop-tracker/campaigns/a.json", "Store")
    (old / "tracker-pictures").mkdir()
    (old / "tracker-pictures/a.png").touch()
    with CampaignFile(in_use):
        assert list(map(Library.usual().find, ("Plain", "Store"))) == [in_use, new / "a.json"]
    library = Library.usual()
    assert [library.find("Plain"), library.create("New")] == [new / "a-2.json", new / "new.json"]
    assert [it.title for it in library.removed()] == ["Removed"]
    assert not in_use.exists()
    assert (new / "tracker-pictures/a.png").exists()


@pytest.mark.parametrize(
    ("failure", "synced"), [(None, ["full"]), (errno.ENOTSUP, ["plain"]), (errno.EIO, [])]
)
def test_on_macos_a_save_is_flushed_from_the_drives_cache(monkeypatch, failure, synced):
    target, before_rename = Path("saved"), []

    def record(kind):
        if not target.exists():
            before_rename.append(kind)

    def fcntl(_descriptor, command):
        if failure:
            raise OSError(failure, os.strerror(failure))
        record(command)

    pretend(monkeypatch, "tracker.storage.files", "darwin")
    monkeypatch.setitem(sys.modules, "fcntl", SimpleNamespace(fcntl=fcntl, F_FULLFSYNC="full"))
    monkeypatch.setattr(os, "fsync", lambda _descriptor: record("plain"))
    if synced:
        files.write_atomically(target, [b"play"])
    else:
        with pytest.raises(OSError, match=os.strerror(failure)):
            files.write_atomically(target, [b"play"])
    assert before_rename == synced
    assert target.exists() == bool(synced)


@needs_windows
def test_a_file_that_another_program_reads_is_named_as_such(path):
    with CampaignFile(path) as file:
        with path.open("rb"), pytest.raises(Refused, match=HELD):
            note(file, "lost")
        note(file, "kept")
    with path.open("rb"), pytest.raises(Refused, match=HELD):
        Library(path.parent).remove(path)
    assert notes(path) == ["kept"]


@needs_windows
def test_a_file_that_another_program_keeps_to_itself_is_named_as_such(path):
    import _winapi

    handle = _winapi.CreateFile(str(path), _winapi.GENERIC_READ, 0, 0, _winapi.OPEN_EXISTING, 0, 0)
    try:
        with pytest.raises(Refused, match=HELD):
            database.read(path)
    finally:
        _winapi.CloseHandle(handle)


@pytest.mark.parametrize(
    ("variables", "expected"),
    [
        ({"LANGUAGE": "es", "LANG": "en_GB.UTF-8"}, "es"),
        ({"LANGUAGE": "ca:es_ES:en", "LC_ALL": "ca_ES.UTF-8"}, "es"),
        ({"LANGUAGE": "en:es", "LANG": "es_ES.UTF-8"}, "en"),
        ({"LANGUAGE": "eu", "LANG": "es_ES@euro"}, "es"),
        ({"LANGUAGE": "", "LANG": "es_MX.UTF-8"}, "es"),
        ({"LC_ALL": "C", "LANG": "es_ES.UTF-8"}, "en"),
        ({"LANG": "et_EE.UTF-8"}, "en"),
    ],
)
def test_the_language_follows_the_environment(monkeypatch, variables, expected):
    monkeypatch.delenv("LC_ALL")
    for variable, value in variables.items():
        monkeypatch.setenv(variable, value)
    assert system_language() == expected


@pytest.mark.parametrize(
    ("identifier", "expected"), [(0x0C0A, "es"), (0x580A, "es"), (0x0809, "en"), (0x1400, "en")]
)
def test_on_windows_it_follows_the_display_language(monkeypatch, identifier, expected):
    kernel = SimpleNamespace(GetUserDefaultUILanguage=lambda: identifier)
    with monkeypatch.context() as patch:
        patch.delenv("LC_ALL")
        pretend(patch, "tracker.locale.system", "win32")
        patch.setattr(ctypes, "windll", SimpleNamespace(kernel32=kernel), raising=False)
        assert system_language() == expected


@pytest.mark.parametrize(
    ("languages", "expected"), [(["gl-ES", "es-419"], "es"), (["en-ES", "es"], "en"), (None, "en")]
)
def test_on_macos_it_follows_the_preferred_languages(monkeypatch, languages, expected):
    monkeypatch.delenv("LC_ALL")
    pretend(monkeypatch, "tracker.locale.system", "darwin")
    if languages:
        settings = Path.home() / "Library/Preferences/.GlobalPreferences.plist"
        settings.parent.mkdir(parents=True)
        settings.write_bytes(plistlib.dumps({"AppleLanguages": languages}, fmt=plistlib.FMT_BINARY))
    assert system_language() == expected
