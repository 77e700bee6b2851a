"""Every prepared word that becomes public passes the gate, whichever action gives it away."""

from pathlib import Path

import msgspec
import pytest

from tests.support.mystery import prepare
from tests.support.party import sheet
from tests.support.random_gm import RandomGM
from tests.support.secrets import for_the_players, numbered_words, still_hidden
from tests.support.seeds import seeded
from tracker.campaign import events as e
from tracker.campaign.actions import (
    conflicts,
    handouts,
    health,
    party as members,
    people,
    rewording,
    scenes,
    spending,
)
from tracker.campaign.events.records import Challenge
from tracker.campaign.game import Game
from tracker.campaign.secrecy.disclosure import NotApproved, disclosure_of
from tracker.cli import main
from tracker.rules import Skill
from tracker.rules.effects import Effect
from tracker.storage import database
from tracker.storage.campaign_file import CampaignFile


class EveryApproval(list):
    """It approves anything, and remembers what it was asked."""

    def __contains__(self, disclosure):
        self.append(disclosure)
        return True


def gated(party, approved):
    party.game = Game(party.journal, lambda entry: None, party.game.dice, party.clock, approved)
    party.do = party.game.do
    return party


@seeded(12)
def test_no_action_makes_a_hidden_word_public_without_asking(seed):
    gm = gated(prepare(RandomGM(seed, words=numbered_words())), asked := EveryApproval())
    players, disclosures = gm.game.players, 0
    while gm.journal.next_seq < 400:
        hidden, first = set(still_hidden(gm.campaign)) - {""}, gm.journal.next_seq
        asked.clear()
        gm.step()
        entries = gm.journal.entries[first - 1 :]
        # These only go back to a moment that has been through the gate already.
        if not any(isinstance(it.events[0], e.Undone | e.Redone | e.Rewound) for it in entries):
            told = msgspec.json.encode([players.campaign, *map(players.events, entries)]).decode()
            given_away = {words for words in hidden if words in told and "subject" not in words}
            assert given_away <= {words for each in asked for words in each}
            disclosures += len(given_away)
    assert disclosures


def test_only_the_very_words_that_were_approved_go(party):
    scene = party.do(scenes.start_scene, "Yard")
    conflict = party.do(conflicts.prepare_conflict, scene, Challenge("Past Rolf", (Skill.SNEAK,)))
    gated(party, approved := {disclosure_of(conflict)})
    party.do(rewording.reword, {conflict.id: "Past him"})
    before = party.campaign
    with pytest.raises(NotApproved) as stopped:
        party.roll(party.nuria, conflict=conflict)
    assert party.campaign is before
    approved.update(stopped.value.disclosures)
    party.roll(party.nuria, conflict=conflict)
    assert party.log()[-2] == "Past him (Sneak)"


@pytest.mark.parametrize(("skill", "effect"), [("force", "mastery"), ("comprehend", "information")])
@pytest.mark.parametrize("reworded", [True, False])
def test_what_a_conflict_wins_and_its_return_keep_to_the_players_words(
    party, skill, effect, reworded
):
    here, there = (party.do(scenes.prepare_scene, title) for title in ("Yard", "Barn"))
    written = "Past SECRET Rolf" if reworded else "Past him (SECRET)"
    conflict = party.do(conflicts.prepare_conflict, here, Challenge(written, (Skill(skill),)))
    party.do(rewording.reword, {conflict.id: "Past him"})
    party.do(scenes.open_scene, here)
    party.do(scenes.open_scene, there)
    conflict = party.do(conflicts.bring_back, party.now(conflict))
    roll = party.roll(party.nuria, Skill(skill), 2, conflict)
    party.do(spending.buy, roll, party.nuria, Effect(effect))
    party.settle(roll)
    party.do(scenes.open_scene, here)
    party.do(conflicts.remove_conflict, party.do(conflicts.bring_back, party.now(conflict)))
    told = " ".join(for_the_players(party.journal))
    assert "SECRET" not in told
    assert party.holds(party.nuria)[0][2] == "Past him"


def test_an_ancla_goes_by_the_name_that_the_players_know(party):
    rolf = party.do(people.write_person, name="Rolf SECRET")
    party.do(rewording.reword, {rolf: "The baker"})
    kid = party.do(members.add_kid, sheet("Eva", anchor="Rolf SECRET"))
    party.do(health.visit_anchor, kid, "Buns")
    party.do(people.write_person, party.kid(party.nuria).anchor_id, name="Inés (GM: SECRET)")
    assert "SECRET" not in " ".join(for_the_players(party.journal))
    assert party.game.players.campaign.kids[kid].sheet.anchor == "The baker"


def test_a_spreadsheet_does_not_introduce_a_prepared_ancla(party, tmp_path, capsys):
    rolf = party.do(people.write_person, name="Rolf", known="SECRET")
    path = party.save(tmp_path / "a.json")
    Path("kids.csv").write_text("Name,Body,Anchor\nEva,3,Rolf\n", "utf-8")
    assert main(["import", str(path), "kids.csv"]) == 0
    assert "Rolf, the Anchor of Eva" in capsys.readouterr().out
    assert "SECRET" not in " ".join(for_the_players(database.read(path)[1]))
    with CampaignFile(path) as file:
        Game(file.journal, file.append).do(people.meet, rolf)
        assert file.journal.campaign.party[-1].anchor_id == rolf


def test_a_passage_and_a_caption_are_asked_about_too(party):
    gated(party, ())
    for action, *words in (
        (handouts.show_passage, "Run"),
        (handouts.show_picture, "0" * 24 + ".png", ""),
    ):
        with pytest.raises(NotApproved):
            party.do(action, *words)
