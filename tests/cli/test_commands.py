"""The command line, as real processes."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.cli import COMMAND, run
from tests.support.notes import lose
from tests.support.systems import WINDOWS, needs_symlinks
from tracker import __version__
from tracker.campaign.actions import sessions
from tracker.locale import Language, speaking
from tracker.rules import Condition
from tracker.storage import backups, database
from tracker.storage.campaign_file import CampaignFile
from tracker.storage.example import example_campaign


@pytest.fixture
def example():
    with speaking(Language.SPANISH):
        return Path(shutil.copy(example_campaign(), "example.json"))


def test_new_creates_by_name_in_the_campaigns_folder_and_never_overwrites(tmp_path):
    assert run("new", "Año/86").returncode == 0
    folder = "Loop Tracker" if WINDOWS else "loop-tracker"
    assert (tmp_path / "home" / folder / "campaigns/ano-86.json").exists()
    Path("campaigns").mkdir()
    run("new", "Here")
    run("new", "There", TRACKER_CAMPAIGNS="env")
    run("new", "Yonder", "--dir", "flag", TRACKER_CAMPAIGNS="env")
    made = {path.as_posix() for path in Path().glob("[!h]*/*.json")}
    assert made == {"campaigns/here.json", "env/there.json", "flag/yonder.json"}
    for again in ("here", "campaigns/here.json"):
        assert b"already" in run("new", again).stderr
    assert json.loads(run("party", "Here", "--json").stdout) == {"kids": []}


def test_party_json(party):
    party.mark(party.nuria, Condition.UPSET, Condition.BROKEN)
    nuria = json.loads(run("party", party.save(Path("a.json")), "--json").stdout)["kids"][0]
    assert nuria["attributes"] == {"body": 2, "tech": 3, "heart": 3, "mind": 4}
    assert nuria["name"] == "Nuria"
    assert nuria["anchor"] == "Inés"
    assert nuria["skills"]["sneak"] == 1
    assert nuria["conditions"] == ["upset"]
    assert nuria["broken"] is True
    assert nuria["items"] == [{"name": "Torch", "bonus": 1}, {"name": "Bike", "bonus": 2}]


def test_odds():
    odds = json.loads(run("odds", 7, "--json").stdout)
    assert (odds["chance"], odds["chance_with_push"]) == pytest.approx((0.72092, 0.92211), abs=1e-5)
    said = run("odds", 7, "--need", 2, "--push", "anew", "--lang", "es").stdout.decode()
    assert said == f"7 dados para sacar 2 éxitos: 33%, o 51% si se fuerza.{os.linesep}"


def test_stats_and_log_take_a_session(example):
    assert json.loads(run("stats", example, "--session", 1, "--json").stdout)["rolls"] == 4
    lines = json.loads(run("log", example, "--session", 2, "--format", "json").stdout)
    assert {line["session"] for line in lines} == {2}


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["party", "nowhere"], "There is no campaign “nowhere”"),
        (["party", "../example", "--dir", "."], "There is no campaign"),
        (["log", "missing.json"], "no such file"),
        (["open", "x" * 300], "There is no campaign"),
        (["open", "example.json"], "needs a terminal"),
        (["log", "example.json", "--session", "9"], "no session 9"),
        (["log", "example.json", "-o", "no/where.txt"], "no such file or folder"),
        (["log", "example.json", "--format", "json", "-o", "example.json"], "never replaces"),
        (["odds", "0"], "from 1 to 100"),
        (["new", " "], "cannot be blank"),
        (["import", "example.json", "missing.csv"], "no such file"),
    ],
)
def test_errors_name_their_cause_without_a_traceback(example, arguments, cause):
    result = run(*arguments)
    assert result.returncode == 1
    assert result.stdout == b""
    assert cause in result.stderr.decode()
    assert b"Traceback" not in result.stderr
    with speaking(Language.SPANISH):
        assert example.read_bytes() == example_campaign().read_bytes()


def test_an_export_replaces_an_earlier_one_but_not_a_damaged_campaign(example):
    for _twice in range(2):
        assert run("log", example, "-o", "log.json").returncode == 0
    Path("cut.json").write_bytes(example.read_bytes()[:20])
    assert b"never replaces" in run("log", example, "-o", "cut.json").stderr


@needs_symlinks
def test_an_export_does_not_replace_a_campaign_through_a_link(example):
    Path("link.txt").symlink_to(example)
    assert b"never replaces" in run("log", example, "-o", "link.txt").stderr


@pytest.mark.parametrize(
    "arguments", [["--help"], ["--version"], ["odds", "3"], ["party", "example.json", "--json"]]
)
def test_output_to_a_pipe_that_is_already_closed_is_quiet(example, arguments):
    reading, writing = os.pipe()
    os.close(reading)
    with os.fdopen(writing, "wb") as pipe:
        result = subprocess.run([*COMMAND, *arguments], stdout=pipe, stderr=subprocess.PIPE)
    assert result.returncode == 0
    assert result.stderr == b""


def test_log_into_head_ends_quietly(party):
    for _each in range(100):
        party.do(sessions.note, "long " * 900)
    arguments = [*COMMAND, "log", party.save(Path("a.json"))]
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert process.stdout.readline().rstrip() == b"Test"
        process.stdout.close()
        assert process.stderr.read() == b""
        assert process.wait() == 0


@pytest.mark.parametrize("command", ["log", "party", "stats"])
def test_output_in_a_locale_that_is_not_utf_8(example, command):
    result = run(command, example, "--lang", "es", LC_ALL="C", PYTHONIOENCODING="ascii")
    assert result.returncode == 0
    assert result.stderr == b""
    assert "??igo" in result.stdout.decode("ascii")


def test_check_names_the_place_and_the_ways_out(example):
    assert b"is sound" in run("check", example).stdout
    CampaignFile(example).close()
    example.write_bytes(example.read_bytes().replace(b'"seq":9,', b'"seq":"nine",'))
    result = run("check", example)
    assert result.returncode == 1
    for wanted in (b"entry 9 has a wrong value in seq", b"latest backup", b"first 8 entries"):
        assert wanted in result.stderr
    assert run("check", example, "--salvage").returncode == 1
    assert len(database.read(Path("example-salvaged.json"))[1].entries) == 8


def test_the_command_that_check_prints_works_as_it_is_copied(example):
    damaged = Path("D&D's games (2).json")
    damaged.write_bytes(example.read_bytes()[:-40])
    command = run("check", damaged).stderr.decode().rpartition("new file: ")[2].strip()
    subprocess.run(command, shell=True, capture_output=True)
    assert Path("D&D's games (2)-salvaged.json").exists()


def test_check_says_when_a_backup_holds_play_that_the_file_lacks(example):
    assert b"backup" not in run("check", example).stdout
    lose(example, "one", "two")
    kept = backups.backups_of(example)
    result = run("check", example)
    assert result.returncode == 0
    assert backups.backups_of(example) == kept
    for wanted in ("2 entries that example.json lacks", kept[0].name, "tracker open example.json"):
        assert wanted in result.stdout.decode()


def test_check_names_a_backup_that_it_cannot_judge(example):
    lose(example, "one")
    cut = backups.backups_of(example)[0].path
    cut.write_bytes(cut.read_bytes()[:-40])
    assert f"This backup cannot be read: {cut}" in run("check", example).stdout.decode()


def test_an_import_of_several_files_is_all_or_nothing(example):
    for name, text in {"a": "Leo,5", "b": "Eva,9", "c": "Aitana,5"}.items():
        Path(f"{name}.csv").write_text(f"name,body\n{text}\n")
    assert b"b.csv: row 2, column B" in run("import", example, "a.csv", "b.csv").stderr
    before = database.read(example)[1]
    assert len(before.campaign.party) == 4
    assert b"add --update" in run("import", example, "c.csv").stdout
    run("import", example, "a.csv", "c.csv", "--update")
    after = database.read(example)[1]
    assert len(after.entries) == len(before.entries) + 1
    assert [kid.sheet.attributes["body"] for kid in after.campaign.party] == [5, 4, 3, 2, 5]


def test_help_and_version():
    assert run("--version").stdout.decode() == f"tracker {__version__}{os.linesep}"
    spanish = run("--help", "--lang", "es").stdout.decode()
    assert spanish.startswith("uso: tracker")
    assert "crea una campaña vacía" in spanish
    assert "falta CAMPAÑA" in run("log", "--lang", "es").stderr.decode()


def test_commands_that_draw_no_screen_do_not_import_textual(example):
    script = """
import sys
from tracker.cli import main
for command in ("party", "log", "stats", "check", "new"):
    main([command, "example.json"])
main(["odds", "3"])
main(["import", "example.json", "none.csv"])
sys.exit("textual" in sys.modules)
"""
    assert subprocess.run([sys.executable, "-c", script], capture_output=True).returncode == 0
