"""Every released version of the format opens whole. Each fixture was written by its own release."""

import json
import shutil

import pytest

from tests.storage.freeze import FIXTURES, RELEASED, digest_of, log_of, state_of
from tests.support.schema import schema_of
from tracker.campaign import events as e
from tracker.campaign.actions import people, sessions
from tracker.campaign.corrections import line_edits
from tracker.campaign.events import EVERY_KIND, VERSION, Entry
from tracker.campaign.game import Game
from tracker.errors import Refused
from tracker.reports.exports.party import party_data
from tracker.rules.conditions import Condition
from tracker.storage import backups, database, recovery
from tracker.storage.campaign_file import CampaignFile

CAMPAIGNS = [
    "version-1",
    "version-1-contradictions",
    "version-2",
    "version-3",
    "version-4",
    "version-5",
]
# What the upgrade writes out, so that today's default does not matter to version 1.
RESHAPED_FROM_1 = {
    "sheet_edited", "mystery_written", "scene_written", "conflict_edited", "person_written",
    "person_removed", "clue_edited", "Person",
}  # fmt: skip
RENAMED_FROM_1 = ("Challenge", "skill")
DROPPED_FROM_4 = {"first_read_in"}


def frozen(name):
    return json.loads((FIXTURES / f"{name}.json").read_bytes())


def journal_of(name):
    return database.read(FIXTURES / f"{name}.json")[1]


@pytest.fixture
def old(tmp_path):
    return shutil.copyfile(FIXTURES / "version-1-contradictions.json", tmp_path / "old.json")


def cut_to(found, expected):
    """Drop the fields that later versions have added, and put `skills` as version 1 had it."""
    if isinstance(found, dict) and isinstance(expected, dict) and expected:
        if "attack" in expected and "skill" in expected:
            (found["skill"],) = found["skills"] or [None]
        for key in DROPPED_FROM_4:
            expected.pop(key, None)
        return {key: cut_to(found[key], each) for key, each in expected.items()}
    if isinstance(found, list) and isinstance(expected, list) and len(found) == len(expected):
        return list(map(cut_to, found, expected))
    return found


def in_todays_words(line, journal):
    """Up to version 3, sentences had whole names, and the Spanish for Anchor and Hideout."""
    words = line["text"].replace("Ancla", "Anchor").replace("Guarida", "Hideout")
    for kid in journal.campaign.kids.values():
        words = words.replace(kid.sheet.name, kid.name)
    return line | {"text": words}


@pytest.mark.parametrize("name", CAMPAIGNS)
def test_the_whole_state_and_log_are_as_its_release_read_them(name):
    journal, expected = journal_of(name), frozen(f"{name}.state")
    found = state_of(journal.campaign)
    if name.startswith("version-1"):
        # Version 1 listed each sheet's Ancla without storing a person for them.
        written = {each["name"]: each for _id, each in expected.pop("people")}
        anchors = {kid.sheet.anchor for kid in journal.campaign.kids.values()} - {"", "Inés"}
        people = {each.name: each for each in journal.campaign.people.values()}
        assert people.keys() - {"Inés"} == written.keys() | anchors
        assert all(
            (people[n].role, people[n].notes) == (p["role"], p["notes"]) for n, p in written.items()
        )
    assert cut_to(found, expected) == expected
    assert log_of(journal) == [in_todays_words(line, journal) for line in frozen(f"{name}.log")]


@pytest.mark.parametrize("version", RELEASED)
def test_a_released_version_s_fixtures_never_change(version):
    assert digest_of(version) == RELEASED[version]


@pytest.mark.parametrize("version", RELEASED)
def test_a_released_version_gives_the_same_party_json(version):
    expected = frozen(f"version-{version}.party")
    found = json.loads(json.dumps(party_data(journal_of(f"version-{version}").campaign)))
    assert cut_to(found, expected) == expected


def test_the_schema_and_its_defaults_are_those_of_the_version():
    """To change them after a release, raise VERSION, add an upgrade, and freeze new fixtures."""
    assert schema_of(Entry) == frozen(f"version-{VERSION}.schema")


@pytest.mark.parametrize("version", RELEASED)
def test_what_a_released_version_left_out_still_means_the_same(version):
    today = schema_of(Entry)
    for record, fields in frozen(f"version-{version}.schema").items():
        for name in fields.keys() - DROPPED_FROM_4:
            field = fields[name]
            if version > 1 or not (record in RESHAPED_FROM_1 or (record, name) == RENAMED_FROM_1):
                now = today[record][name]
                assert now["required"] <= field["required"], (record, name)
                assert field["required"] or now.get("default") == field.get("default")


def test_the_current_fixture_has_every_kind_of_event():
    entries = journal_of(f"version-{VERSION}").entries
    assert {type(event) for entry in entries for event in entry.events} == set(EVERY_KIND)


def test_reading_never_writes_and_the_first_save_keeps_the_original_for_good(old):
    original, before = old.read_bytes(), database.read(old)[1]
    with CampaignFile(old) as file:
        assert old.read_bytes() == original
        for number in range(2):
            Game(file.journal, file.append).do(sessions.note, f"Note {number}")
    kept = backups.folder_of(old) / "version-1.json"
    assert file.notices == [f"Saved in a newer format. The file as it was is kept in {kept}"]
    for _sitting in range(backups.KEEP_LATEST + 2):
        with CampaignFile(old) as file:
            Game(file.journal, file.append).do(sessions.note, "More")
            assert file.notices == []
            assert file.lost_play == []
    assert kept.read_bytes() == original
    assert database.read_meta(old).version == VERSION
    assert database.read(old)[1].entries[: len(before.entries)] == before.entries


def test_backups_and_salvage_are_upgraded_too(old):
    entries = database.read(old)[1].entries
    CampaignFile(old).close()
    restored = recovery.restore(old, backups.backups_of(old)[0])
    old.write_bytes(old.read_bytes()[:-40].replace(b'"meta"', b"???"))
    assert database.read(restored)[1].entries == entries
    assert database.read(recovery.salvage(old))[1].entries == entries[:-1]


def test_an_upgraded_campaign_is_renamed_and_corrected_around_its_contradictions(old):
    with CampaignFile(old) as file:
        game = Game(file.journal, file.append)
        nuria = game.campaign.party[0]
        game.do(people.write_person, nuria.anchor_id, name="Agnes")
        game.do(line_edits.add_note_at, 7, "An afterthought")
        game.do(line_edits.change_condition, 7, 1, Condition.INJURED)
    campaign = database.read(old)[1].campaign
    assert [each.name for each in campaign.people.values()] == ["Agnes", "Eva"]
    assert campaign.party[0].sheet.anchor == "Agnes"
    assert campaign.party[1].marked == ("upset", "injured")


def test_an_entry_that_would_not_open_again_is_not_saved(party):
    before = party.journal.next_seq
    with pytest.raises(Refused, match="cannot hold that"):
        party.do(lambda draft: draft.emit(e.ExperienceAwarded(party.nuria, 1000)))
    assert party.journal.next_seq == before
