"""`-o` and `--semicolons`."""

from pathlib import Path

import pytest

from tests.support.cli import run
from tracker.cli import main


@pytest.fixture
def campaign(party, tmp_path):
    return str(party.save(tmp_path / "a.json"))


@pytest.mark.parametrize(("name", "option"), [("kids.CSV", "--csv"), ("kids.json", "--json")])
def test_the_ending_chooses_the_party_s_format_and_an_export_is_replaced(campaign, name, option):
    assert [main(["party", campaign, "-o", name]) for _time in range(2)] == [0, 0]
    assert Path(name).read_bytes() == run("party", campaign, option).stdout


def test_any_other_ending_gives_text(campaign):
    main(["party", campaign, "-o", "kids.md"])
    assert Path("kids.md").read_text("utf-8").startswith("1 Nuria")


@pytest.mark.parametrize("length", [None, 40])
def test_the_party_never_replaces_a_campaign_whole_or_damaged(campaign, length, capsys):
    Path("b.json").write_bytes(before := Path(campaign).read_bytes()[:length])
    assert main(["party", campaign, "-o", "b.json"]) == 1
    assert "never replaces" in capsys.readouterr().err
    assert Path("b.json").read_bytes() == before


@pytest.mark.parametrize(("command", "start"), [("party", "Name;Player;"), ("log", "entry;time;")])
def test_semicolons_mean_csv(campaign, command, start, capsys):
    assert run(command, campaign, "--semicolons").stdout.decode("utf-8-sig").startswith(start)
    assert main([command, campaign, "--semicolons", "-o", "out.json"]) == 1
    assert "only for CSV" in capsys.readouterr().err
