"""People are linked by id, and by the names that a text mentions."""

import pytest
from msgspec.structs import replace

from tracker.campaign import events as e
from tracker.campaign.actions import health, people, spending
from tracker.campaign.actions.party import edit_sheet
from tracker.campaign.corrections import line_edits
from tracker.campaign.story import name_links
from tracker.errors import Refused
from tracker.rules.effects import Effect
from tracker.rules.traits import Skill


def names(party):
    return [person.name for person in party.campaign.people.values()]


def with_anchor(party, kid, name):
    party.do(edit_sheet, kid, replace(party.kid(kid).sheet, anchor=name))


def test_an_ancla_renamed_on_the_sheet_or_in_the_list_is_still_one_person(party):
    party.do(health.visit_anchor, party.nuria, "Tea")
    with_anchor(party, party.nuria, "Grandma Inés")
    assert names(party) == ["Grandma Inés"]
    party.do(people.write_person, party.kid(party.nuria).anchor_id, name="Agnes")
    assert names(party) == ["Agnes"]
    assert party.kid(party.nuria).sheet.anchor == "Agnes"
    assert "Nuria spends a while with their Anchor (Agnes). “Tea”" in party.log()


def test_a_shared_ancla_stays_with_the_other_kid(party):
    with_anchor(party, party.inigo, "ines")
    assert names(party) == ["Inés"]
    with_anchor(party, party.inigo, "Uncle Leo")
    assert names(party) == ["Inés", "Uncle Leo"]
    assert party.kid(party.nuria).sheet.anchor == "Inés"
    with pytest.raises(Refused, match="Inés is the Anchor of Nuria"):
        party.do(people.remove_person, party.kid(party.nuria).anchor_id)


def test_a_contact_follows_a_rename_into_holdings_and_the_log(party):
    roll = party.roll(party.marta, Skill.CONTACT, 2)
    party.do(spending.buy, roll, party.marta, Effect.CONTACT_ON_CALL)
    party.do(spending.write_details, roll, party.marta, "Eva")
    party.settle(roll)
    party.do(people.write_person, people.person_named(party.campaign, "eva").id, name="Evie")
    assert party.holds(party.marta) == [("contact_on_call", 1, "Evie")]
    assert party.log()[-2:] == ["The kids meet Evie.", "Marta gains a contact on call (Evie)."]


def test_a_holding_does_not_give_away_the_new_name_of_somebody_no_longer_met(party):
    roll = party.roll(party.marta, Skill.CONTACT, 2)
    party.do(spending.buy, roll, party.marta, Effect.CONTACT_ON_CALL)
    party.do(spending.write_details, roll, party.marta, "Eva")
    party.settle(roll)
    settled = party.journal.live[-1]
    party.do(line_edits.strike, settled.seq, list(map(type, settled.events)).index(e.PersonMet))
    party.do(people.write_person, people.person_named(party.campaign, "eva").id, name="The spy")
    assert party.holds(party.marta) == [("contact_on_call", 1, "Eva")]


@pytest.mark.parametrize(
    ("words", "mentioned"),
    [
        ("DONA PURA y doña Pura", ["DONA PURA", "doña Pura"]),
        ("**Don\u0303a** Pura", ["Don\u0303a** Pura"]),
        ("Pura waits; purasangre", ["Pura"]),
        ("[[Doña Pura|la farera]]", ["Doña Pura"]),
    ],
)
def test_a_name_is_found_whole_without_case_or_accents(words, mentioned):
    index = name_links.NameIndex([("Doña Pura", "1"), ("Pura", "2")])
    assert [words[each.start : each.end] for each in index.mentions(words)] == mentioned
