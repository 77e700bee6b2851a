"""Each step of the upgrade from version 1, on plain JSON."""

from copy import deepcopy

import pytest

from tracker.storage.upgrades.from_1 import From1


def upgraded(*events, **entry):
    """Upgrade each event in an entry of its own, and return the last."""
    upgrade = From1()
    for seq, event in enumerate(events, 1):
        upgrade({"seq": seq, "events": [event], **entry})
    return events[-1]


def person(id, name):
    return {"type": "person_written", "person": {"id": id, "name": name}}


def kid(anchor):
    return {"type": "kid_added", "sheet": {"anchor": anchor}}


def test_only_a_contact_named_in_a_roll_has_been_met():
    written = {
        "type": "person_written",
        "person": "1.1",
        "name": "Eva",
        "role": "other",
        "notes": "",
    }
    assert upgraded(person("1.1", "Eva")) == written
    assert upgraded(person("1.1", "Eva"), roll="1.2") == written | {"met": True}


def test_a_correction_is_upgraded_as_the_entry_that_it_corrects():
    upgrade, contact = From1(), person("1.1", "Eva")
    upgrade({"seq": 1, "roll": "1.2", "events": []})
    upgrade({"seq": 2, "events": [{"type": "amended", "entry": 1, "events": [contact]}]})
    assert contact["met"] is True


def test_a_person_named_as_an_ancla_is_that_ancla_but_only_the_first():
    assert upgraded(kid("Inés"), person("2.1", "INES"))["person"] == "anchor ines"
    assert upgraded(kid("Inés"), person("2.1", "Inés"), person("3.1", "Inés"))["person"] == "3.1"
    assert upgraded(person("1.1", "Inés"), kid("ines"))["anchor_id"] == "1.1"
    removed = {"type": "person_removed", "person": {"id": "2.1"}}
    assert upgraded(kid("Inés"), person("2.1", "Inés"), removed)["person"] == "anchor ines"
    assert upgraded({"type": "kid_added", "sheet": {}})["anchor_id"] is None


@pytest.mark.parametrize(
    ("kind", "outcome", "others"),
    [
        ("extended", "failure", "failure"),
        ("versus", "tie", "tie"),
        ("versus", "success", "failure"),
        ("versus", "failure", None),
        ("group", "success", None),
    ],
)
def test_a_ruling_says_what_becomes_of_the_other_kids(kind, outcome, others):
    opened = {"type": "roll_opened", "roll": "1.1", "kind": kind}
    ruling = upgraded(opened, {"type": "overruled", "roll": "1.1", "outcome": outcome})
    assert ruling.get("others") == others


@pytest.mark.parametrize(("kind", "sole", "who"), [("reserve", True, "1.1"), ("gift", None, None)])
def test_a_reserve_replaces_the_last_and_its_dice_name_the_leader(kind, sole, who):
    held, part = {"id": "2.1", "kid": "1.1", "kind": kind}, {"ref": "2.1"}
    upgraded({"type": "holding_gained", "holding": held}, {"type": "thrown", "parts": [{}, part]})
    assert held.get("sole") == sole
    assert part.get("who") == who


@pytest.mark.parametrize(
    ("event", "fields"),
    [
        ({"type": "mystery_written"}, {"notes": ""}),
        ({"type": "scene_written"}, {"title": "", "notes": "", "mystery": None}),
        (
            {"type": "conflict_edited", "challenge": {"skill": "move"}},
            {"description": "", "skills": ["move"], "need": 1, "threat": False, "notes": ""},
        ),
        (
            {
                "type": "sheet_edited",
                "sheet": {"type": "jock"},
                "changed": ["type", "age", "anchor"],
            },
            {"archetype": "jock", "age": None, "anchor": "", "anchor_id": None},
        ),
        (
            {"type": "clue_edited", "clue": {"id": "1.1", "text": "Oil"}},
            {"clue": "1.1", "text": "Oil"},
        ),
    ],
)
def test_an_edit_clears_the_fields_that_it_left_out(event, fields):
    assert upgraded(deepcopy(event)) == {"type": event["type"], **fields}


@pytest.mark.parametrize("written", [{}, {"amount": 3, "label": "Map"}])
def test_an_edit_to_a_holding_says_all_that_it_becomes(written):
    edit = upgraded({"type": "holding_edited", "holding": {"kid": "1.1", **written}})
    assert edit.items() >= ({"kid": "1.1", "amount": 1, "label": ""} | written).items()


def test_an_edited_ancla_is_linked_and_what_was_never_written_keeps_its_id():
    edit = {"type": "sheet_edited", "sheet": {"anchor": "eva"}, "changed": ["anchor"]}
    assert upgraded(person("1.1", "Eva"), edit)["anchor_id"] == "1.1"
    assert upgraded({"type": "person_removed", "person": {"id": "7.1"}})["person"] == "7.1"
    assert upgraded({"type": "conflict_added", "challenge": {}})["challenge"] == {}
