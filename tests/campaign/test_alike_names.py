"""Names that only a search takes for the same."""

from tests.support.party import sheet
from tracker.campaign.actions.party import add_kid, edit_sheet
from tracker.storage.library import Library, create_at


def test_kids_whose_names_fold_alike_are_two_and_editable(party):
    party.do(add_kid, sheet("Soren"))
    kid = party.do(add_kid, sheet("Søren"))
    party.do(edit_sheet, kid, sheet("Søren", anchor="Mor"))
    assert [each.sheet.anchor for each in party.campaign.party[-2:]] == ["", "Mor"]


def test_a_file_name_keeps_its_whole_letters(tmp_path):
    path = create_at(tmp_path / "tromsø-86.json", "Tromsø 86")
    assert Library(tmp_path).find("TROMSØ, 86") == path
