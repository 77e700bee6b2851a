"""Nothing reaches the players unless it is declared public, and has been played."""

import itertools
from functools import cache

import msgspec
import pytest

from tests.support.party import sheet
from tests.support.random_gm import RandomGM
from tests.support.secrets import (
    for_the_players,
    numbered_words,
    on_the_page,
    secrets_in,
    still_hidden,
)
from tests.support.seeds import seeded
from tracker.campaign import events as e
from tracker.campaign.actions import (
    clues,
    countdown,
    handouts,
    mysteries,
    party as members,
    people,
    spending,
)
from tracker.campaign.events import records
from tracker.campaign.model import state
from tracker.campaign.secrecy import public, public_fields
from tracker.campaign.secrecy.public_fields import ALLOWED, public_copy
from tracker.locale import Language, speaking
from tracker.reports.exports import Format, export
from tracker.reports.exports.excerpt import Excerpt
from tracker.reports.players.board import Board
from tracker.rules import Skill
from tracker.rules.effects import QUESTIONS
from tracker.ui.players.drawing import draw_board


@pytest.mark.parametrize("kind", e.EVERY_KIND)
def test_every_event_is_declared_either_public_or_private(kind):
    assert issubclass(kind, e.Public) != issubclass(kind, e.Private)


def test_an_event_that_nobody_classified_is_private(party):
    assert public.as_told(e.Event(), party.campaign) is None


def test_only_real_fields_are_allowed():
    for kind, fields in ALLOWED.items():
        assert set(fields) <= set(kind.__struct_fields__)


@seeded(16)
def test_no_hidden_text_is_in_anything_meant_for_the_players(seed):
    gm = RandomGM(seed, words=numbered_words()).play(500)
    with speaking(list(Language)[seed % 2]):
        told = " ".join(for_the_players(gm.journal))
    assert any(still_hidden(gm.campaign))
    assert secrets_in(told, gm.campaign) == []
    for format in Format:
        assert "SECRET" in "".join(export(Excerpt("Title", gm.journal, gm=True), format))


@seeded(4)
def test_the_page_and_the_text_screen_hide_as_much_at_every_moment(seed):
    gm = RandomGM(seed, words=numbered_words())
    sizes = itertools.cycle([(80, 24), (240, 60), (120, 30), (40, 12), (100, 50)])
    with speaking(list(Language)[seed % 2]):
        while gm.play(gm.journal.next_seq).journal.next_seq < 300:
            width, height = next(sizes)
            board = Board("Title", gm.game.players, gm.clock.now)
            lines = draw_board(board, width, height, turns=gm.journal.next_seq)
            assert [line.cell_length for line in lines] == [width] * height
            assert secrets_in(" ".join(line.plain for line in lines), gm.campaign) == []
            page = " ".join(on_the_page(gm.game.players, gm.clock.now))
            assert secrets_in(page, gm.campaign) == []


@pytest.mark.parametrize(
    "written",
    [
        "The ice <!-- SECRET --> melts",
        "The ice %%SECRET\n\nSECRET%% melts",
        "The [[SECRET|ice]] melts ![[SECRET.png]]",
        "The [ice](SECRET.md) melts ![SECRET](map.png)",
    ],
)
def test_what_an_editor_hides_stays_hidden_in_a_clue_a_step_and_what_the_kids_know(party, written):
    mystery = party.do(mysteries.write_mystery, "Lake")
    party.do(mysteries.start_mystery, mystery)
    party.do(countdown.write_step, mystery, written)
    party.do(countdown.advance, countdown.next_step(party.campaign), tell=True)
    party.do(handouts.show_clue, party.do(clues.prepare_clue, written))
    party.do(handouts.show_person, party.do(people.write_person, name="Vera", known=written))
    assert "SECRET" not in " ".join(for_the_players(party.journal))
    assert sum(line.endswith(": The ice melts") for line in party.log()) == 4
    assert f"Clue: {written}" in party.log(secrets=True)


def test_exactly_these_fields_are_private():
    """A field becomes public only when somebody decides to take it off this list."""
    private = {
        kind.__name__: set(kind.__struct_fields__) - set(names) for kind, names in ALLOWED.items()
    }
    assert {kind: sorted(names) for kind, names in private.items() if names} == {
        "Sheet": ["notes", "problem"],
        "SheetEdited": sorted(set(e.SheetEdited.__struct_fields__) - {"kid"}),
        "Mystery": ["notes", "source", "told_as", "typed"],
        "Step": ["told_as", "typed"],
        "Thread": ["private"],
        "Campaign": ["dialect", "for_next_time", "has_posted"],
        "Scene": ["former_names", "improvised", "notes", "told_as", "typed"],
        "Conflict": ["hidden", "told_as", "typed", "withheld"],
        "Attempt": ["clues"],
        "Challenge": ["notes"],
        "Person": ["former_names", "mysteries", "notes", "told_as", "traits", "typed"],
        "Clue": ["person", "scene", "told_as", "typed"],
    }


def test_a_field_that_is_not_listed_is_private_however_deep_it_is(monkeypatch):
    monkeypatch.setitem(ALLOWED, records.Holding, ["id", "kid", "kind"])
    for cached in ("_has_no_private_field", "_fields_to_look_into"):
        monkeypatch.setattr(
            public_fields, cached, cache(getattr(public_fields, cached).__wrapped__)
        )
    held = records.Holding("1", "2", records.Held.GIFT, label="SECRET")
    copies = public_copy(e.SceneClosed("3", (held,))), public_copy(state.Campaign({}, {"1": held}))
    assert "SECRET" not in str(copies)


def test_the_players_entries_hold_no_event_and_an_open_roll_no_aside(party):
    party.do(members.edit_sheet, party.sara, sheet("Sara", problem="SECRET", notes="SECRET"))
    clue = party.do(clues.prepare_clue, "A [wire](SECRET.md) (GM: SECRET)")
    roll, question = party.roll(party.nuria, Skill.INVESTIGATE, 1), QUESTIONS[Skill.INVESTIGATE][0]
    party.do(spending.ask, roll, party.nuria, question)
    party.do(spending.answer_with_clue, roll, party.nuria, clue)
    players = party.game.players
    assert players.campaign.rolls[roll].attempts[party.nuria].questions == {question: "A wire"}
    assert b"SECRET" not in msgspec.json.encode([players.campaign, *players.live])


def test_a_clue_that_is_withdrawn_leaves_the_players_screen_and_their_log(party):
    clue = party.do(clues.prepare_clue, "SECRET")
    party.do(handouts.show_clue, clue)
    party.do(clues.remove_clue, clue)
    assert party.game.players.campaign.handout is None
    assert not [line for line in party.log() if line.startswith(("Handout", "Clue"))]
