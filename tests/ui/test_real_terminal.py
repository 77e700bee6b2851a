"""The real program in a pseudo-terminal, where Pilot's pacing cannot hide anything."""

import signal

from tests.support.pty import tracker
from tracker.campaign.actions.sessions import start_session
from tracker.reports.log import Log
from tracker.storage import database
from tracker.storage.library import example_campaign


def throws(path):
    journal = database.read(path)[1]
    log = Log(journal)
    return [
        (log.names.kid(line.throw.kid), line.throw.skill) for line in log.lines(1) if line.throw
    ]


def test_two_whole_rolls_in_one_burst(party, tmp_path):
    path = party.save(tmp_path / "a.json")
    with tracker("open", path, "--lang", "es") as terminal:
        terminal.wait_for("Deshacer")
        terminal.send("1rsig\r\r2rmañ\r\rq")
        assert terminal.exit_status() == 0
    assert throws(path) == [("Nuria", "sneak"), ("Íñigo", "tinker")]
    assert database.read(path)[1].campaign.rolls == {}


def test_keys_typed_during_start_up_and_right_behind_an_escape(party, tmp_path):
    path = party.save(tmp_path / "a.json")
    with tracker("open", path) as terminal:
        terminal.send("3rs\r\r")
        terminal.wait_for("Marta rolls")
        terminal.send("rs\x1b2rs\r\x1bbp\x1b\x1b4h\x1bq")
        assert terminal.exit_status() == 0
    assert throws(path) == [("Marta", "sneak"), ("Íñigo", "sneak")]
    party_now = database.read(path)[1].campaign.party
    assert [kid.marked for kid in party_now] == [(), ("broken",), (), ("injured",), ()]


def test_a_paste_is_text_and_never_commands(party, tmp_path):
    path = party.save(tmp_path / "a.json")
    with tracker("open", path, NO_COLOR="1") as terminal:
        terminal.wait_for("▸ 1 Nuria")
        terminal.send("\x1b[200~dach\x1b[201~n\x1b[200~one\ntwo\x1b[201~\r")
        terminal.wait_for("one two")
    assert database.read(path)[1].campaign.party[0].marked == ()


def test_a_second_tracker_is_turned_away_and_a_killed_one_leaves_no_lock(party, tmp_path):
    path = party.save(tmp_path / "a.json")
    with tracker("open", path) as first:
        first.send("d")
        first.wait_for("■")
        with tracker("open", path) as second:
            second.wait_for("a.json is in use by another tracker.")
            assert second.exit_status() == 1
        with tracker("party", path) as reader:
            reader.wait_for("Sara")
            assert reader.exit_status() == 0
        first.process.kill(signal.SIGKILL)
        first.exit_status()
    with tracker("open", path) as third:
        third.wait_for("■")


def test_the_demo_is_a_marked_scratch_copy():
    before = example_campaign().read_bytes()
    with tracker("demo", LC_ALL="es_ES.UTF-8") as terminal:
        terminal.wait_for("DEMO  copia de prueba")
        terminal.send("hq")
        assert terminal.exit_status() == 0
    assert example_campaign().read_bytes() == before


def test_a_long_export_shows_its_progress(party, tmp_path):
    for _each in range(24):
        party.do(start_session)
    with tracker("log", party.save(tmp_path / "a.json"), "-o", "log.html") as terminal:
        terminal.wait_for("Exporting: session 25 of 25")
        assert terminal.exit_status() == 0
