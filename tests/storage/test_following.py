"""Keeping up with a campaign that another program saves."""

import json
import shutil
import threading

import pytest

from tests.storage.freeze import FIXTURES
from tests.support.party import Party
from tests.support.random_gm import RandomGM
from tracker.campaign.actions import sessions
from tracker.campaign.game import Game
from tracker.campaign.secrecy.public import PlayersJournal
from tracker.storage import database, follower
from tracker.storage.campaign_file import CampaignFile
from tracker.storage.follower import CampaignFollower


@pytest.fixture
def path(party, tmp_path):
    party.do(sessions.note, "First")
    return party.save(tmp_path / "a.json")


def note(path, text):
    with CampaignFile(path) as file:
        Game(file.journal, file.append).do(sessions.note, text)


def assert_catches_up(following):
    assert following.follow()
    title, journal = database.read(following.path)
    assert following.is_up_to_date
    assert following.title == title
    assert list(following.players.live) == list(PlayersJournal(journal).live)
    assert following.players.campaign == PlayersJournal(journal).campaign
    assert not following.follow()


def test_play_undo_and_corrections_are_followed_by_the_tail_alone(tmp_path, monkeypatch):
    gm = RandomGM(2, words=lambda kind: f"{kind} ñ")
    following = CampaignFollower(gm.save(tmp_path / "a.json"))
    monkeypatch.delattr(follower, "read_bounded")
    with CampaignFile(following.path) as file:
        # Several saves may pass between two looks, and the tables end at 150 and 300.
        for entries in (7, 8, 10, 99, 100, 149, 150, 151, 299, 305):
            for entry in gm.play(entries).journal.entries[file.journal.next_seq - 1 :]:
                file.append(entry)
                file.journal.append(entry)
            assert_catches_up(following)


def test_it_outlasts_a_missing_and_a_damaged_file_and_keeps_what_it_had(path):
    following, whole = CampaignFollower(path), path.read_bytes()
    before = following.players.campaign
    for spoil in (path.unlink, lambda: path.write_bytes(whole[:-30]), lambda: path.write_text("")):
        spoil()
        assert [following.follow(), following.follow(), following.is_up_to_date] == [
            True,
            False,
            False,
        ]
        assert following.players.campaign == before
        path.write_bytes(whole)
        assert_catches_up(following)


def test_a_new_entry_that_makes_no_sense_is_not_taken_in(path):
    following = CampaignFollower(path)
    note(path, "Second")
    whole = path.read_bytes()
    path.write_bytes(whole.replace(b'"note_added","text":"Second"', b'"person_met","person":"9"'))
    assert [following.follow(), following.is_up_to_date] == [True, False]
    assert len(following.players.live) == 6
    path.write_bytes(whole)
    assert_catches_up(following)


def test_it_follows_an_older_a_diverged_and_an_unrelated_copy(path, tmp_path):
    older = shutil.copy(path, tmp_path / "older.json")
    diverged = shutil.copyfile(path, tmp_path / "diverged.json")
    note(path, "Mine")
    for text in ("Ours", "More"):
        note(diverged, text)
    unrelated = Party(further_rules=True).save(tmp_path / "other.json", "Other")
    following = CampaignFollower(path)
    for copy in (diverged, older, unrelated, FIXTURES / "version-1.json"):
        shutil.copyfile(copy, path)
        assert_catches_up(following)
    note(path, "In the new format")
    assert_catches_up(following)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_it_follows_a_file_that_an_editor_has_laid_out_anew(path, encoding):
    following = CampaignFollower(path)
    path.write_text(json.dumps(json.loads(path.read_bytes()), indent=2, sort_keys=True), encoding)
    assert_catches_up(following)
    for text in ("One", "Two"):
        note(path, text)
        assert_catches_up(following)


def test_it_leaves_no_trace_and_never_makes_a_save_fail(path):
    before = sorted(path.parent.iterdir())
    following, done = CampaignFollower(path), threading.Event()
    assert sorted(path.parent.iterdir()) == before

    def follow_eagerly():
        # On Windows even looking holds the file for an instant, so it may not look without pause.
        while not done.wait(0.02):
            following.follow()

    reader = threading.Thread(target=follow_eagerly)
    reader.start()
    try:
        with CampaignFile(path) as file:
            game = Game(file.journal, file.append)
            for number in range(200):
                game.do(sessions.note, f"Note {number}")
    finally:
        done.set()
        reader.join()
    following.follow()
    assert len(following.players.live) == len(file.journal.live)


def test_play_is_followed_into_the_copy_after_a_sync_conflict_and_back(path):
    def last_note():
        following.follow()
        return following.players.events(following.players.live[-1])[-1].text

    following = CampaignFollower(path)
    with CampaignFile(path) as file:
        for conflict in ("first", "second"):
            file.path.write_bytes(file.path.read_bytes() + b"\n")
            Game(file.journal, file.append).do(sessions.note, f"After the {conflict}")
            assert last_note() == f"After the {conflict}"
        assert following.path == CampaignFollower(path).path == file.path != path
    note(path, "Back in the original")
    assert last_note() == "Back in the original"
