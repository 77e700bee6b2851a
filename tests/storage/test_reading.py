"""Files as editors re-save them, as accidents leave them, and as earlier releases wrote them."""

import json
from pathlib import Path

import pytest

from tracker.campaign.actions import sessions
from tracker.campaign.events import VERSION
from tracker.campaign.game import Game
from tracker.errors import Refused
from tracker.reports.exports import Excerpt, Format, export
from tracker.storage import database, recovery
from tracker.storage.campaign_file import CampaignFile
from tracker.storage.errors import DamagedFile
from tracker.storage.library import Library

FIXTURES = Path(__file__).parents[1] / "fixtures"
VERSION_1 = FIXTURES / "version-1.json"


@pytest.fixture
def path(party, tmp_path):
    party.settle(party.roll(party.nuria, sixes=1))
    party.do(sessions.note, "The end")
    return party.save(tmp_path / "a.json")


def whole_log(journal):
    return list(export(Excerpt("Title", journal, gm=True), Format.JSON))


def edited(change):
    def edit(data):
        tables = json.loads(data)
        change(tables["meta"]["1"], tables["journal_0001"])
        return json.dumps(tables).encode()

    return edit


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_that_an_editor_saved_again_opens_as_before(tmp_path, encoding):
    text = json.dumps(
        json.loads(VERSION_1.read_bytes()), indent=4, sort_keys=True, ensure_ascii=False
    )
    path = tmp_path / "a.json"
    path.write_text(text, encoding, newline="\r\n")
    with CampaignFile(path) as file:
        original = database.read(VERSION_1)[1]
        assert file.journal.campaign == original.campaign
        assert whole_log(file.journal) == whole_log(original)
        Game(file.journal, file.append).do(sessions.note, "ñ")
    assert path.read_bytes().isascii()
    assert database.read(path)[1].campaign == file.journal.campaign


@pytest.mark.parametrize(
    ("damage", "place", "sound"),
    [
        (lambda data: b"", "it is empty", 0),
        (lambda data: data[:-30], "it is cut short at line 13", 7),
        (lambda data: data.replace(b'"4":{', b'"4":{,'), "the JSON breaks at line 9, column 6", 3),
        (lambda data: data.replace(b'"tech":5', b'"t\xff":5'), "line 9 is not UTF-8", 3),
        (lambda data: data.replace(b'"tech":5', b'"tech":9'), "entry 4 .*sheet.attributes", 3),
        (lambda data: data.replace(b"[6,1,1]", b"[6,6,1]"), r"entry 6 .* events\[2\]", 5),
        (lambda data: data.replace(b"The end", rb"\u001b[2J"), r"entry 8 .* events\[0\].text", 7),
        (lambda data: data.replace(b'"text"', b'"txet"'), "entry 8 .*txet", 7),
        (lambda data: data.replace(b'"text":"', rb'"text":"\ud83d'), "not valid JSON", 7),
        (lambda data: data.replace(b'"text"', rb'"text\ud83d"'), "not valid JSON", 7),
        (lambda data: data.replace(b'"kids":["1.1"]', b'"kids":["9"]'), "entry 6 does not", 5),
        (edited(lambda meta, entries: entries.pop("3")), "entry 3 is missing", 2),
        (edited(lambda meta, entries: entries.pop("8")), "entry 8 is missing", 7),
        (edited(lambda meta, entries: meta.update(entries=7)), "entry 8 is one too many", 8),
        (edited(lambda meta, entries: meta.update(version="1")), "meta has .* in version", 8),
        (edited(lambda meta, entries: entries.update({"2": 5})), "is not a table of entries", 1),
        (lambda data: b'{"name": "left-pad"}', "not a Loop Tracker campaign", 0),
        (lambda data: b"[1, 2]", "not a Loop Tracker campaign", 0),
        (lambda data: b'{"a":' + b"[" * 100_000, "nested too deeply", 0),
    ],
)  # fmt: skip
def test_damage_is_named_left_untouched_and_its_beginning_salvaged(path, damage, place, sound):
    original = database.read(path)[1].entries
    path.write_bytes(damaged := damage(path.read_bytes()))
    with pytest.raises(DamagedFile, match=place):
        CampaignFile(path)
    if sound:
        assert database.read(recovery.salvage(path))[1].entries == original[:sound]
    else:
        with pytest.raises(Refused, match=r"Nothing in a\.json"):
            recovery.salvage(path)
    assert path.read_bytes() == damaged


def test_a_newer_version_is_refused_by_name(path):
    path.write_bytes(edited(lambda meta, entries: meta.update(version=7))(path.read_bytes()))
    with pytest.raises(Refused, match=f"version 7, and this tracker reads up to version {VERSION}"):
        CampaignFile(path)


def test_a_missing_file_does_not_become_a_new_campaign(tmp_path):
    with pytest.raises(Refused, match="no such file"):
        CampaignFile(tmp_path / "typo" / "a.json")
    assert not (tmp_path / "typo").exists()


def test_a_file_over_the_limit_is_refused_unread(path):
    with path.open("ab") as file:
        file.truncate(database.MAX_BYTES + 1)
    with pytest.raises(Refused, match="limit of 200 MB"):
        database.read(path)


def test_no_name_escapes_the_folder_or_collides(tmp_path):
    library = Library(tmp_path / "folder")
    titles = ["Año", "Ano", "a/b", "a.b", "../../up", "..", "con", "🎲", "夏", ".hidden", "é" * 120]
    paths = [library.create(title) for title in titles]
    assert {path.parent for path in paths} == {library.folder}
    assert [library.find(title) for title in titles] == paths
    assert len(library.campaigns()) == len(titles)
    with pytest.raises(Refused, match="already a campaign"):
        library.create("AÑO")
