"""New kids, and changes to a sheet, as the desk takes them."""

import pytest

from tests.support.party import sheet
from tests.support.phones import Phone
from tests.support.secrets import for_the_players
from tracker.campaign.actions import health, history, party as members
from tracker.campaign.creation.patches import PLAYERS_FIELDS
from tracker.campaign.model import sheets
from tracker.rules import Attribute, Skill
from tracker.seats import requests as asks
from tracker.seats.desk import Desk
from tracker.seats.seating import Verdict

WORDS = [it for it in PLAYERS_FIELDS if it not in (*Attribute, *Skill, "age", "items", "anchor")]


def accept(party, desk):
    return desk.grant(desk.seating.waiting[0], party.do)


def test_accepting_a_new_kid_seats_the_phone_and_undoing_that_makes_it_wait_again(further, desk):
    phone = Phone(further.game, desk, "")
    assert phone.send(asks.NewKid({"name": "Eva", "problem": "Dad left"}, 7)) == ""
    assert "Eva" not in " ".join(for_the_players(further.journal))
    eva = accept(further, desk)
    assert phone.view.kids[eva].problem == "Dad left"
    assert further.journal.live[-1].asked_by == eva
    further.do(history.undo)
    assert phone.view.kids == {}
    assert "Waiting for the GM" in phone.html()
    again = accept(further, desk)
    assert list(phone.view.kids) == [again]


def test_a_new_kid_waits_over_a_restart_and_for_a_name_that_is_taken_meanwhile(further, desk):
    Phone(further.game, desk, "").send(asks.NewKid({"name": "Eva"}))
    further.do(members.add_kid, sheet("Eva"))
    desk = Desk(further.game, desk._path, pytest.fail)
    desk.follow()
    assert [it.verdict for it in desk.seating.requests] == [Verdict.WAITING]


def test_a_kid_who_is_sent_back_stays_on_the_phone_with_the_gms_word(further, desk):
    phone = Phone(further.game, desk, "")
    phone.send(asks.NewKid({"name": "Eva"}))
    desk.refuse(desk.seating.waiting[0], "Too strong")
    further.clock.advance(hours=1)
    assert "Too strong" in phone.html(kid="new-6")
    assert phone.send(asks.NewKid({"name": "Eva"})) == ""


@pytest.mark.parametrize(
    ("fields", "why"),
    [
        ({"name": ""}, "Name: this cannot be blank."),
        ({"name": "nuria"}, "There is already a kid called Nuria."),
        ({"name": "Eva", "body": "6"}, "Body: 6 is out of range"),
        ({"name": "Eva", "notes": "mine"}, "Not done"),
        ({"name": "Eva", "drive": "100 %% sure"}, "is how the GM marks a secret"),
    ],
)
def test_a_kid_that_cannot_be_is_refused_with_the_cause(further, desk, fields, why):
    assert why in Phone(further.game, desk, "").send(asks.NewKid(fields))
    assert desk.seating.requests == ()


@pytest.mark.parametrize("kind", [asks.SheetChange, asks.Friends, asks.Hideout])
def test_only_a_seat_can_write_and_only_in_its_own_fields(further, desk, kind):
    phone = Phone(further.game, desk, further.sara)
    assert "does not have that kid’s seat" in phone.send(kind({"name": "Eva"}))
    for field in ("notes", further.sara):
        assert "Not done" in phone.sit().send(kind({field: "Eva"}))
        desk.unseat(further.sara)


@pytest.mark.parametrize(
    "aside", [" (GM: SECRET)", " %% SECRET %%", ". Secret: SECRET", " GM: SECRET"]
)
@pytest.mark.parametrize("field", WORDS)
def test_a_patch_changes_its_field_alone_and_keeps_what_the_gm_hid(further, desk, field, aside):
    written = {"name": "Sara", "notes": "Mine", "drive": "Fun", field: f"Old{aside}"}
    further.do(members.edit_sheet, further.sara, sheet(**written))
    phone = Phone(further.game, desk, further.sara).sit()
    assert "SECRET" not in phone.html("sheetchange")
    assert phone.send(asks.SheetChange({field: "New"})) == ""
    further.do(members.edit_sheet, further.sara, sheet(**written, age="11"))
    before = sheets.to_fields(further.kid(further.sara).sheet)
    accept(further, desk)
    after = sheets.to_fields(further.kid(further.sara).sheet)
    assert [it for it in after if after[it] != before[it]] == [field]
    assert after[field].startswith("New ")
    assert "SECRET" in after[field]
    assert "SECRET" not in " ".join((*for_the_players(further.journal), *phone.pages()))


def test_a_problem_with_unmarked_secrets_is_kept_whole_as_an_aside(further, desk):
    further.do(members.edit_sheet, further.sara, sheet("Sara", problem="Dad ~~is a robot~~ is odd"))
    phone = Phone(further.game, desk, further.sara).sit()
    phone.send(asks.SheetChange({"problem": "Dad is very odd"}))
    accept(further, desk)
    assert further.kid(further.sara).sheet.problem.endswith("GM: Dad ~~is a robot~~ is odd")
    assert phone.view.kids[further.sara].problem == "Dad is very odd"


def test_a_new_anchor_is_another_person(further, desk):
    Phone(further.game, desk, further.nuria).sit().send(asks.SheetChange({"anchor": "My dog"}))
    accept(further, desk)
    assert [it.name for it in further.campaign.people.values()] == ["Inés", "My dog"]


def test_items_friends_and_the_hideout_keep_their_asides_too(further, desk):
    further.do(members.edit_sheet, further.sara, sheet("Sara", items="Key (GM: cursed) +1"))
    further.do(members.describe_friends, further.sara, {further.marta: "Nice (GM: envy)"})
    further.do(health.describe_hideout, "Shed", "Damp (GM: bugged)")
    phone = Phone(further.game, desk, further.sara).sit()
    phone.send(asks.SheetChange({"items": "Key +2; Rope +1"}))
    phone.send(asks.Friends({further.marta: "Bossy"}))
    phone.send(asks.Hideout({"description": "Dry"}))
    for _request in range(3):
        accept(further, desk)
    sara = further.kid(further.sara)
    assert sheets.to_fields(sara.sheet)["items"] == "Key (GM: cursed) +2; Rope +1"
    assert sara.friends == {further.marta: "Bossy (GM: envy)"}
    assert further.campaign.hideout == "Shed"
    assert further.campaign.hideout_description == "Dry (GM: bugged)"


@pytest.mark.parametrize(
    ("before", "sent", "after", "noted"),
    [
        ("Key %%a%%; Key %%b%%", "Key; Key +2", "Key %%a%% +1; Key %%b%% +2", ""),
        ("Key %%a%%; Key %%b%%", "KEY; Rope", "KEY %%a%% +1; Rope +1", "; Key %%b%%"),
        ("Key; Key %%a%% +2", "Key; Key +2; Rope", "Key +1; Key %%a%% +2; Rope +1", ""),
        ("Key %%a%%; Key +2", "Key +2", "Key +2", "; Key %%a%%"),
        ("Key %%a%%", "Brass key", "Brass key +1", "; Key %%a%%"),
        ("%%a%% +2; Rope", "… +2; Rope +3", "%%a%% +2; Rope +3", ""),
    ],
)
def test_an_items_aside_stays_on_it_or_goes_to_the_notes(further, desk, before, sent, after, noted):
    further.do(members.edit_sheet, further.sara, sheet("Sara", items=before, notes="Shy"))
    Phone(further.game, desk, further.sara).sit().send(asks.SheetChange({"items": sent}))
    accept(further, desk)
    fields = sheets.to_fields(further.kid(further.sara).sheet)
    assert fields["items"] == after
    assert fields["notes"] == f"Shy{noted}"


@pytest.mark.parametrize(
    ("since", "after"),
    [
        ("Torch; Bike; Radio (GM: bugged) +3", "Torch +1; Rope +1; Radio (GM: bugged) +3"),
        ("Torch; Bike; Torch", "Torch +1; Rope +1; Torch +1"),
        ("Torch +3; Bike", "Rope +1; Torch +3"),
        ("Bike", "Rope +1"),
        ("Torch; Bike; Rope", "Torch +1; Rope +1"),
    ],
)
def test_the_gms_changes_to_the_items_outlast_a_waiting_request(further, desk, since, after):
    further.do(members.edit_sheet, further.sara, sheet("Sara", items="Torch; Bike"))
    Phone(further.game, desk, further.sara).sit().send(asks.SheetChange({"items": "Torch; Rope"}))
    further.do(members.edit_sheet, further.sara, sheet("Sara", items=since))
    accept(further, desk)
    assert sheets.to_fields(further.kid(further.sara).sheet)["items"] == after


@pytest.mark.parametrize("since", ["Torch +3; Bike +1", "Torch +2; Bike +1", "Bike +1"])
def test_an_item_that_both_have_changed_is_as_the_gm_left_it(further, desk, since):
    further.do(members.edit_sheet, further.sara, sheet("Sara", items="Torch; Bike"))
    change = asks.SheetChange({"items": "Torch +2; Bike; Rope"})
    Phone(further.game, desk, further.sara).sit().send(change)
    further.do(members.edit_sheet, further.sara, sheet("Sara", items=since))
    accept(further, desk)
    items = sheets.to_fields(further.kid(further.sara).sheet)["items"]
    assert sorted(items.split("; ")) == sorted([*since.split("; "), "Rope +1"])


@pytest.mark.parametrize(
    ("before", "sent", "since", "after"),
    [
        ("Key; Key +2", "Key +3; Key +2", "Key", "Key +3"),
        ("Key; Key +2", "Key; Key +3", "Key +2", "Key +3"),
        ("Key; Key +2", "Key +3; Key +2", "Key; Key", "Key +1; Key +3"),
        ("Key; Key", "Key +2; Key", "Key +3; Key", "Key +1; Key +3"),
        ("Key", "Key; Key +2", "Key +3", "Key +2; Key +3"),
        ("Key", "KEY +2", "Key +3", "Key +3"),
        ("%%a%%; %%b%% +2", "… +3; … +2", "%%a%%", "%%a%% +3"),
    ],
)
def test_items_that_share_a_name_are_merged_one_by_one(further, desk, before, sent, since, after):
    further.do(members.edit_sheet, further.sara, sheet("Sara", items=before))
    Phone(further.game, desk, further.sara).sit().send(asks.SheetChange({"items": sent}))
    further.do(members.edit_sheet, further.sara, sheet("Sara", items=since))
    accept(further, desk)
    items = sheets.to_fields(further.kid(further.sara).sheet)["items"]
    assert sorted(items.split("; ")) == after.split("; ")


@pytest.mark.parametrize("choices", ["", "token=x&field-age=0&field-body=²&shuffles=-1", "&=&%"])
@pytest.mark.parametrize("page", ["new-", "new-0", "new-4", "new-99", "new-x"])
def test_any_address_of_the_maker_draws_a_step(further, desk, page, choices):
    assert 'class="maker' in Phone(further.game, desk, "").html(kid=page, choices=choices)
