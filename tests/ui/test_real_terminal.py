"""The real program in a pseudo-terminal, where Pilot's pacing cannot hide anything."""

import re
import signal
from pathlib import Path
from unittest.mock import Mock

import pytest

from tests.support.pty import Terminal, tracker
from tests.support.systems import needs_unix
from tracker.campaign.actions.sessions import start_session
from tracker.reports.log.log import Log
from tracker.storage import backups, database
from tracker.storage.campaign_file import CampaignFile
from tracker.storage.example import example_campaign
from tracker.ui.kit import signals

pytestmark = needs_unix("a pseudo-terminal")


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
        terminal.send("rs\x1b2rs\r\x1bcp\x1b\x1b4h\x1bq")
        assert terminal.exit_status() == 0
    assert throws(path) == [("Marta", "sneak"), ("Íñigo", "sneak")]
    party_now = database.read(path)[1].campaign.party
    assert [kid.marked for kid in party_now] == [(), ("exhausted",), (), ("injured",), ()]


def test_a_paste_is_text_and_never_commands(party, tmp_path):
    path = party.save(tmp_path / "a.json")
    with tracker("open", path, NO_COLOR="1") as terminal:
        terminal.wait_for("▸ 1 Nuria")
        terminal.send("\x1b[200~dach\x1b[201~n\x1b[200~one\ntwo\x1b[201~\r")
        terminal.send("q")
        assert terminal.exit_status() == 0
    assert database.read(path)[1].live[-1].events[-1].text == "one\ntwo"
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


def test_what_windows_terminal_and_a_mac_send_never_runs_as_commands(party, tmp_path):
    path = party.save(tmp_path / "a.json")
    with tracker("open", path) as terminal:
        terminal.wait_for("Undo")
        terminal.send("d\x1b[27u\x00\x1bb\x1b[?1;2c\x1b[112;5u")
        terminal.wait_for("Type to find a command")
        terminal.process.send(b"\xff")
        terminal.send("\x1b[27unblue wire\x1bbthin \x1b\x1b[27;2u\r\x1b[113;5u")
        assert terminal.exit_status() == 0
    journal = database.read(path)[1]
    assert journal.campaign.party[0].marked == ("upset",)
    assert journal.live[-1].events[0].text == "blue thin wire"


def assert_restored(terminal):
    output = terminal.process.before
    assert b"\x1b[?1049l" in output
    assert b"\x1b[?25h" in output
    return re.split(rb"\x1b\[\?\d+l", output)[-1].decode().splitlines()


@pytest.mark.parametrize("ending", ["SIGTERM", "SIGINT", "a closed terminal"])
def test_a_signal_or_a_closed_terminal_ends_as_quitting_does(party, tmp_path, ending):
    path = party.save(tmp_path / "a.json")
    with tracker("open", path) as terminal:
        terminal.send("d")
        terminal.wait_for("■")
        if ending == "a closed terminal":
            terminal.process.ptyproc.fileobj.close()
            assert terminal.process.wait() == 0
        else:
            terminal.process.kill(getattr(signal, ending))
            assert terminal.exit_status() == 0
            assert assert_restored(terminal) == []
    assert database.read(backups.backups_of(path)[0].path)[1].campaign.party[0].marked
    CampaignFile(path).close()


def test_output_to_a_closed_terminal_does_not_stop_the_thread_that_writes_it():
    from textual.drivers import linux_driver

    signals.survive_a_closed_terminal()
    closed = Mock(write=Mock(side_effect=OSError), flush=Mock(side_effect=OSError))
    writer = linux_driver.WriterThread(closed)
    writer.start()
    for text in ("one", "two"):
        writer.write(text)
    writer.stop()
    assert closed.write.call_count == 2


def test_an_unexpected_error_is_three_lines_and_a_file(party, tmp_path):
    path = party.save(tmp_path / "a.json")
    script = """
from tests.support.systems import needs_unix
from tracker.campaign.actions import health
from tracker.cli import main
health.clear = lambda *arguments: 1 / 0
raise SystemExit(main(["open", "a.json"]))
"""
    with Terminal("-c", script, TMPDIR=str(tmp_path)) as terminal:
        terminal.send("dD")
        assert terminal.exit_status() == 1
        what, saved, where = assert_restored(terminal)
    assert "ZeroDivisionError" in what
    assert "played is saved" in saved
    assert "in do_clear" in Path(re.search(r"/\S+", where)[0]).read_text()
    with CampaignFile(path) as file:
        assert file.journal.campaign.party[0].marked == ("upset",)


def test_the_gm_s_own_editor_is_one_key_away(party, tmp_path):
    path = party.save(tmp_path / "a.json")
    with tracker("open", path, VISUAL='sh -c \'printf "\\nañadido" >> "$0"\'') as terminal:
        terminal.wait_for("Undo")
        terminal.send("nTyped\x07")
        terminal.wait_for("añadido")
        terminal.send("\rq")
        assert terminal.exit_status() == 0
    assert database.read(path)[1].live[-1].events[-1].text == "Typed\n\nañadido"


def test_an_empty_chooser_offers_the_demo_in_its_own_language(tmp_path):
    with tracker("--dir", tmp_path / "none", "--lang", "en") as terminal:
        terminal.wait_for("d opens an example")
        terminal.send("d")
        terminal.wait_for("The summer fair")
        terminal.wait_for("Read the yellow lines")
        terminal.send("Q")
        terminal.wait_for("There is no campaign yet")
