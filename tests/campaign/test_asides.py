"""No aside reaches the players from any text, and the GM keeps every one."""

import json
from pathlib import Path
from typing import Annotated, get_args, get_origin

import pytest
from msgspec.structs import fields, replace

from tests.storage.freeze import FIXTURES
from tests.support.party import sheet
from tests.support.secrets import for_the_players, on_the_page
from tracker.campaign import events as e
from tracker.campaign.actions import (
    clues,
    conflicts,
    handouts,
    history,
    holdings,
    party as members,
    people,
    rewording,
    scenes,
    sessions,
)
from tracker.campaign.corrections import line_edits, restoring
from tracker.campaign.events.limits import Name, Text
from tracker.campaign.events.notes_source import PartKind
from tracker.campaign.events.records import Held, Item, Record
from tracker.campaign.journal.journal import Journal
from tracker.campaign.model import sheets
from tracker.campaign.model.wording import public_words
from tracker.campaign.secrecy.public import PlayersJournal
from tracker.cli import main
from tracker.errors import Refused
from tracker.notes import passage_edits
from tracker.notes.passages import as_parts
from tracker.reports.exports import Format, export
from tracker.reports.exports.excerpt import Excerpt
from tracker.reports.log.summaries import summary
from tracker.reports.players.board import Board
from tracker.storage import database
from tracker.storage.library import Library
from tracker.storage.upgrades import Upgrader
from tracker.ui.players.drawing import draw_board

ASIDES = [" (GM: {}; {})", " %% {}, {} %%", ". DJ: {} {}"]
# These hold the keys of a recap's lines, and no words of the GM's.
KEYS = {"line", "section", "after"}


def is_text(annotation):
    is_a_union = get_origin(annotation) not in (Annotated, tuple, dict)
    return annotation in (Name, Text) or (is_a_union and any(map(is_text, get_args(annotation))))


def text_fields_in(annotation):
    if isinstance(annotation, type) and issubclass(annotation, Record):
        for field in fields(annotation):
            yield from [(annotation, field.name)] * is_text(field.type)
            yield from text_fields_in(field.type)
    for argument in get_args(annotation):
        yield from text_fields_in(argument)


def planted(value, aside, done):
    """Add the aside to the end of every text, however deep. Equal texts stay equal."""
    if isinstance(value, tuple):
        return tuple(planted(each, aside, done) for each in value)
    if not isinstance(value, Record):
        return value
    changes = {}
    for field in fields(value):
        old = getattr(value, field.name)
        if (
            is_text(field.type)
            and field.name not in KEYS
            and (old or isinstance(value, e.Public) or not isinstance(value, e.Event))
        ):
            changes[field.name] = (old or "") + aside
            done.add((type(value), field.name))
        else:
            changes[field.name] = planted(old, aside, done)
    return replace(value, **changes)


@pytest.mark.parametrize("aside", ASIDES)
def test_an_aside_in_any_text_of_any_public_event_is_in_no_output(aside):
    done, aside = set(), aside.format("PLANTED", "PLANTED")
    entries = database.read(FIXTURES / f"version-{e.VERSION}.json")[1].entries
    journal = Journal()
    players, told = PlayersJournal(journal), []
    for entry in planted(tuple(entries), aside, done):
        journal.append(entry)
        told.append(summary(journal, entry, players))
        if entry.seq % 5 == 0:
            board = Board("Title", players, entry.at)
            told += (line.plain for line in draw_board(board, 120, 40, turns=0))
        if entry.seq % 100 == 0:
            told += on_the_page(players, entry.at)
    told += for_the_players(journal)

    public = [kind for kind in e.EVERY_KIND if issubclass(kind, e.Public)]
    assert {field for kind in public for field in text_fields_in(kind)} - done == set()
    assert [each[:200] for each in told if "PLANTED" in each] == []
    assert "PLANTED" in "".join(export(Excerpt("Title", journal, gm=True), Format.TEXT))


TYPED = {
    "note": lambda party, words: party.do(sessions.note, words),
    "thread": lambda party, words: party.do(sessions.note, words, kept_open=True),
    "scene": lambda party, words: party.do(scenes.start_scene, words),
    "prepared scene": lambda party, words: party.do(
        scenes.open_scene, party.do(scenes.prepare_scene, words)
    ),
    "Conflict": lambda party, words: party.conflict(description=words),
    "Conflict brought back": lambda party, words: party.do(
        conflicts.bring_back, party.now(party.conflict(description=words))
    ),
    "clue": lambda party, words: party.do(clues.improvise_clue, words),
    "person": lambda party, words: party.do(people.meet_by_name, words),
    "what the kids know": lambda party, words: party.do(
        handouts.show_person, party.do(people.meet_by_name, "Ulla", words)
    ),
    "handout": lambda party, words: party.do(handouts.show_passage, words),
    "caption": lambda party, words: party.do(handouts.show_picture, "0" * 24 + ".png", words),
    "holding": lambda party, words: party.do(
        holdings.grant, party.sara, Held.INFORMATION, 1, words
    ),
    "rewording": lambda party, words: party.do(
        rewording.reword, {party.do(people.meet_by_name, "Ulla"): words}
    ),
}


@pytest.mark.parametrize("kind", TYPED)
def test_what_the_gm_types_loses_only_what_is_marked(party, kind):
    TYPED[kind](party, "barn -> lake (with the dog) (GM: SECRET)")
    assert "barn -> lake (with the dog)" in party.log()[-1]
    assert "SECRET" not in " ".join(for_the_players(party.journal))
    assert "(GM: SECRET)" in " ".join(party.log(secrets=True))


def not_typed(draft, action, *arguments):
    """The text is stored as a file or an earlier release would have written it."""
    draft.is_typed = False
    return action(draft, *arguments)


def test_notes_lose_what_looks_like_an_aside_even_after_an_edit(party):
    barn = party.do(not_typed, scenes.prepare_scene, "The barn (a trap)")
    party.do(scenes.write_scene, barn, title="The old barn (a trap)")
    assert public_words(party.campaign.scenes[barn]) == "The old barn"


def test_a_passage_of_the_notes_that_is_made_a_clue_is_not_typed(party):
    barn = party.do(scenes.prepare_scene, "Barn", "A glove (really planted) -> the dam")
    scene = party.campaign.scenes[barn]
    clue = party.do(passage_edits.cut_out, scene, range(1), as_parts(scene.notes, PartKind.CLUE))
    assert public_words(party.campaign.clues[clue]) == "A glove"


def test_typed_words_stay_typed_after_an_edit(party):
    eva = party.do(people.write_person, name="Eva (the nurse)")
    party.do(people.write_person, eva, name="Eva (the night nurse)")
    assert public_words(party.campaign.people[eva]) == "Eva (the night nurse)"


def test_bringing_an_undone_line_back_reads_it_as_it_was_read(party):
    party.do(not_typed, clues.improvise_clue, "A key (really a fake)")
    party.do(clues.improvise_clue, "A map (really old)")
    undone = [party.do(history.undo).seq for _each in range(2)]
    party.do(sessions.note, "Play goes on")
    for seq in undone:
        party.do(restoring.restore, seq)
    assert party.log()[-2:] == ["Clue: A map (really old)", "Clue: A key"]


@pytest.mark.parametrize(
    ("event", "field", "was", "now"),
    [
        ({"type": "handout_shown"}, "text", "Run -> the dam", "Run GM: -> the dam"),
        ({"type": "handout_shown"}, "text", "**Run** now", "Run now"),
        ({"type": "handout_shown", "picture": "x"}, "text", "robot.png", "GM: robot.png"),
        ({"type": "question_answered"}, "answer", "Oil (really blood)", "Oil GM: (really blood)"),
        ({"type": "question_answered"}, "answer", "Oil (GM: blood)", "Oil (GM: blood)"),
        ({"type": "dice_skipped"}, "contact", "Ulla (a robot)", "Ulla GM: (a robot)"),
    ],
)
def test_what_version_4_withheld_stays_withheld_and_is_not_lost(event, field, was, now):
    entry = {"version": 4, "events": [event | {field: was}]}
    Upgrader().upgrade(entry)
    assert entry["events"][0][field] == now


def test_a_note_that_is_all_an_aside_is_held_back(party):
    party.do(sessions.note, "GM: she lies", kept_open=True)
    party.do(sessions.close_thread, next(iter(party.campaign.threads)), "She owned up")
    assert party.log()[-1] == "Session 1 begins."
    with pytest.raises(Refused, match="would get nothing"):
        party.do(handouts.show_passage, "%% she lies %%")


def test_a_correction_makes_a_note_private_with_all_that_followed_from_it(party):
    party.do(sessions.start_session)
    party.do(sessions.note, "SECRET", kept_open=True)
    seq = party.journal.next_seq - 1
    party.do(sessions.close_thread, next(iter(party.campaign.threads)), "SECRET too")
    party.do(line_edits.make_private, seq, 0)
    assert "SECRET" not in " ".join(for_the_players(party.journal))
    assert "Private note: Thread: SECRET" in party.log(secrets=True)


@pytest.mark.parametrize(
    ("typed", "items"),
    [
        ("Locket (GM: a; b +2, c) +1; Bike +2", [("Locket (GM: a; b +2, c)", 1), ("Bike", 2)]),
        ("Locket +2 %% a\nb %%", [("Locket %% a b %%", 2)]),
        ("Bike +2; GM: stolen; from Bo", [("Bike GM: stolen; from Bo", 2)]),
    ],
)
def test_a_list_of_items_is_never_split_inside_an_aside(typed, items):
    read = sheet("Eva", items=typed)
    assert read.items == tuple(Item(*each) for each in items)
    again = replace(read, items=(*read.items, Item("Saw", 3)))
    assert sheets.from_fields(sheets.to_fields(again)) == again


def test_an_import_publishes_no_aside_and_no_anchor_who_is_yet_to_be_met(party, tmp_path, capsys):
    party.do(people.write_person, name="Rolf SECRET")
    path = party.save(tmp_path / "a.json")
    Path("kids.csv").write_text(
        "Name,Drive,Relationships,Items,Anchor\n"
        "Eva,Curiosity (GM: SECRET),Bo %% x; SECRET %%,Locket (GM: SECRET) +1,Rolf SECRET\n",
        "utf-8",
    )
    assert main(["import", str(path), "kids.csv"]) == 0
    assert "SECRET" not in " ".join(for_the_players(database.read(path)[1]))
    capsys.readouterr()
    main(["party", str(path)])
    assert "SECRET" not in capsys.readouterr().out
    main(["party", str(path), "--json"])
    assert json.loads(capsys.readouterr().out)["kids"][-1]["drive"] == "Curiosity (GM: SECRET)"


def test_an_anchor_who_is_renamed_before_being_met_is_still_that_kids(party):
    rolf = party.do(people.write_person, name="Rolf")
    eva = party.do(members.add_kid, sheet("Eva", anchor="Rolf"), meet_anchor=False)
    party.do(people.write_person, rolf, name="Ralf")
    assert party.game.players.campaign.kids[eva].sheet.anchor == ""
    party.do(people.meet, rolf)
    assert party.game.players.campaign.kids[eva].sheet.anchor == "Ralf"


def test_a_campaigns_name_cannot_hold_an_aside(tmp_path):
    with pytest.raises(Refused, match="cannot hold an aside"):
        Library(tmp_path).create("Summer (GM: they all die)")
