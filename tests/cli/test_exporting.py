"""`-o` and `--semicolons`."""

import shutil
from pathlib import Path

import pytest
from msgspec.structs import replace

from tests.support.cli import run
from tracker.campaign.actions import mysteries, party as members
from tracker.campaign.game import Game
from tracker.cli import main
from tracker.storage.campaign_file import CampaignFile
from tracker.storage.example import example_campaign
from tracker.storage.folders import state_folder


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


EXPORTS = [
    *(("log", f"out.{ending}") for ending in ("txt", "md", "html", "csv", "json")),
    *(("recap", f"out.{ending}") for ending in ("txt", "md", "html")),
    *(("party", f"out.{ending}") for ending in ("txt", "csv", "json")),
    *(("mystery", f"out.{ending}") for ending in ("md", "json")),
]
PARAGRAPH = "\nThe robot hides, and I must remember to say so.\n"


def play_on(campaign):
    """Change the campaign so that every export loses some line."""
    with CampaignFile(campaign) as file:
        game = Game(file.journal, file.append)
        kid, mystery = game.campaign.party[0], game.campaign.mystery
        game.do(members.edit_sheet, kid.id, replace(kid.sheet, name="Renamed"))
        game.do(mysteries.write_mystery, "Retitled", "Another truth.", mystery.id)


def forget_the_record():
    """Forget the exports, as if an older release or another computer had written them."""
    shutil.rmtree(state_folder())


@pytest.fixture(params=["en", "es"])
def export(request, tmp_path):
    path = shutil.copy(example_campaign(), tmp_path / "example.json")
    return lambda command, name: main([command, str(path), "--lang", request.param, "-o", name])


@pytest.mark.parametrize("recorded", [True, False])
@pytest.mark.parametrize(("command", "name"), EXPORTS)
def test_an_untouched_export_is_replaced_if_it_is_in_the_record(
    export, command, name, recorded, tmp_path
):
    assert export(command, name) == 0
    before = Path(name).read_bytes()
    if not recorded:
        forget_the_record()
    play_on(tmp_path / "example.json")
    assert export(command, name) == (0 if recorded else 1)
    assert (Path(name).read_bytes() != before) == recorded


@pytest.mark.parametrize(("command", "name"), EXPORTS)
def test_an_edited_export_and_the_gm_s_own_notes_are_not_replaced(export, command, name):
    export(command, name)
    for text in (Path(name).read_text("utf-8") + PARAGRAPH, "# Ideas\n\n- more fog\n"):
        Path(name).write_text(text, "utf-8")
        assert export(command, name) == 1
        assert Path(name).read_text("utf-8") == text
    forget_the_record()
    assert export(command, name) == 1


def test_other_line_ends_are_no_edit_and_an_empty_file_is_no_writing(export, tmp_path):
    Path("out.md").touch()
    assert export("log", "out.md") == 0
    Path("out.md").write_bytes(Path("out.md").read_bytes().replace(b"\n", b"\r\n"))
    play_on(tmp_path / "example.json")
    assert export("log", "out.md") == 0


@pytest.mark.parametrize("name", ["kids.csv", "kids.json"])
def test_the_party_s_secrets_are_pointed_out(party, tmp_path, name, capsys):
    main(["party", str(party.save(tmp_path / "plain.json")), "-o", name])
    assert capsys.readouterr().err == ""
    secretive = replace(party.kid(party.sara).sheet, problem="Her father drinks")
    party.do(members.edit_sheet, party.sara, secretive)
    main(["party", str(party.save(tmp_path / "secret.json")), "-o", name])
    assert "with their secrets" in capsys.readouterr().err
    assert b"secrets" in run("party", "--help").stdout


@pytest.mark.parametrize("notes", ["notes", "notes/out.md"])
@pytest.mark.parametrize("command", ["log", "recap", "party", "mystery"])
def test_every_export_refuses_a_mystery_s_notes_however_much_they_look_like_one(
    export, command, notes
):
    Path("notes").mkdir()
    export(command, "notes/out.md")
    forget_the_record()
    assert main(["prepare", str(Path("example.json").absolute()), notes, "--update"]) == 0
    assert export(command, "notes/out.md") == 1
