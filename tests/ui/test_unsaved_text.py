"""Text that is being written outlives the tracker."""

import signal
import sys
import time
from pathlib import Path

import pytest
from msgspec.structs import replace

from tests.support.mystery import prepare
from tests.support.pty import PATIENCE, tracker
from tests.support.systems import needs_unix
from tests.support.terminal import playing, running, wait_for
from tracker.campaign.actions import sessions
from tracker.campaign.events import NoteAdded
from tracker.reports.recap.recap import session_recap
from tracker.storage import database, unsaved
from tracker.ui.kit import own_editor

PAGE = "The silo hums at night"


async def interrupted(party, keys):
    """Stop the app with these keys typed, and return the campaign's path."""
    async with playing(party) as gm:
        await gm.type(keys)
        return gm.app.file.path


def reopened(path):
    return running(path.parent, path)


def written_in(path):
    return [text.words for text in unsaved.waiting(path).values()]


@pytest.mark.parametrize(
    ("keys", "accept"),
    [
        (f"n{PAGE}", "⏎"),
        (f"n‹ctrl+f›{PAGE}", "⏎"),
        (f"n{PAGE}⇥y⇥y", "⏎"),
        (f"f{PAGE}⇥sn,ch⇥3⇥y", "⏎"),
        (f"e{PAGE}⇥24", "⏎"),
        (f"m‹end›t{PAGE}", "‹ctrl+s›"),
        (f"m‹home›↓↓t{PAGE}", "‹ctrl+s›"),
        (f"meA title⇥{PAGE}", "⏎"),
        (f"meA title⇥Begun. ‹ctrl+f›{PAGE}", "⏎"),
        (f"p3e‹shift+tab›‹shift+tab›{PAGE}", "⏎"),
    ],
)
async def test_it_goes_back_where_it_was_typed(party, keys, accept):
    prepare(party)
    async with playing(party) as gm:
        await gm.type(keys + "‹ctrl+s›" * ("ctrl+f" in keys) + accept)
        meant = gm.saved.entries[-1].events
    assert PAGE in str(meant)

    path = await interrupted(party, keys)
    async with reopened(path) as gm:
        assert "Text that was not saved" in await gm.screen()
        assert PAGE not in await gm.screen()
        await gm.type("↓⏎")
        assert PAGE in await gm.prose()
        await gm.type(accept)
        assert gm.saved.entries[-1].events == meant
    assert written_in(path) == []


@pytest.mark.parametrize(
    ("key", "expected"),
    [
        ("r", "One | Two and more | Three"),
        ("a", "One | Two | and more | Three"),
        ("e", "and more | One | Two | Three"),
    ],
)
async def test_a_recaps_line_goes_back_in_the_recap(party, key, expected):
    for note in ("One", "Two", "Three"):
        party.do(sessions.note, note)
    async with reopened(await interrupted(party, f"s↓{key} and more")) as gm:
        await gm.type("↓⏎⏎")
        assert gm.view == "RecapDialog"
        sections = session_recap(gm.app.game.players, 1).sections
        assert " | ".join(line for it in sections for line in it.items) == expected


async def test_what_was_accepted_or_discarded_is_not_offered(party):
    async with playing(party) as gm:
        for ending in ("⏎", "⎋⎋"):
            await gm.type(f"n{PAGE}")
            gm.app.autosave.write_all()
            assert written_in(gm.app.file.path) == [PAGE]
            await gm.type(ending)
            assert written_in(gm.app.file.path) == []


async def test_after_further_play_it_comes_back_as_a_private_note(party):
    prepare(party)
    path = await interrupted(party, f"mt{PAGE}")
    async with reopened(path) as gm:
        await gm.type("⎋c")
    async with reopened(path) as gm:
        await gm.type("↓⏎⏎")
        note = gm.saved.entries[-1].events[-1]
    assert note.private
    assert note.text.endswith(PAGE)


async def test_keys_meant_for_the_table_do_not_discard_it(party):
    path = await interrupted(party, f"n{PAGE}")
    async with reopened(path) as gm:
        await gm.type("3⏎⏎")
    assert written_in(path) == [PAGE]
    async with reopened(path) as gm:
        await gm.type("↓↓↓⏎")
    assert written_in(path) == []


async def test_it_survives_a_second_stop(party):
    path = await interrupted(party, f"n{PAGE}")
    async with reopened(path) as gm:
        await gm.type("↓⏎, and")
    assert written_in(path) == [f"{PAGE}, and"]


async def test_a_damaged_file_is_left_alone(party):
    path = await interrupted(party, f"n{PAGE}")
    (kept,) = unsaved.waiting(path)
    kept.write_text('{"title": ')
    async with reopened(path) as gm:
        assert gm.view == "TableScreen"
    assert kept.exists()


async def test_the_editor_s_keys_for_a_line_and_for_the_whole_text(party):
    async with playing(party) as gm:
        await gm.type("n‹ctrl+f›First line⏎" + "more⏎" * 40 + "Last line")
        assert "First line" not in await gm.screen()
        await gm.type("‹ctrl+home›")
        assert "First line" in await gm.screen()
        await gm.type("→→→→→‹ctrl+k›‹ctrl+end›")
        assert "Last line" in await gm.screen()
        await gm.type("‹ctrl+s›⏎")
        assert gm.saved.entries[-1].events[-1].text.startswith("First\nmore")


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


@needs_unix("a pseudo-terminal")
def test_a_kill_loses_nothing(party, tmp_path):
    path = party.save(tmp_path / "a.json")
    with tracker("open", path) as terminal:
        terminal.wait_for("Undo")
        terminal.send(f"n{PAGE}")
        terminal.wait_for(PAGE)
        wait_until(lambda: written_in(path) == [PAGE])
        terminal.process.kill(signal.SIGKILL)
    assert written_in(path) == [PAGE]


@pytest.fixture
def slow_editor(tmp_path):
    """It saves, and then stays open."""
    script = Path(tmp_path, "editor.py")
    script.write_text(
        "import sys, time\n"
        "with open(sys.argv[1], 'a') as file: file.write('saved outside')\n"
        "print('editing', flush=True)\n"
        "time.sleep(600)\n"
    )
    return f"'{sys.executable}' '{script}'"


@needs_unix("a pseudo-terminal")
def test_closing_the_terminal_keeps_what_the_own_editor_saved(party, tmp_path, slow_editor):
    path = party.save(tmp_path / "a.json")
    with tracker("open", path, VISUAL=slow_editor) as terminal:
        terminal.wait_for("Undo")
        terminal.send("nTyped\x07")
        terminal.wait_for("editing")
    assert written_in(path) == ["Typed\nsaved outside"]


@needs_unix("a pseudo-terminal")
def test_ctrl_c_stops_the_wait_for_the_own_editor_and_not_the_tracker(party, tmp_path, slow_editor):
    path = party.save(tmp_path / "a.json")
    with tracker("open", path, VISUAL=slow_editor) as terminal:
        terminal.wait_for("Undo")
        terminal.send("nTyped\x07")
        terminal.wait_for("editing")
        assert "Waiting for your editor" in terminal.text
        terminal.send("\x03")
        terminal.wait_for("saved outside")
        terminal.send("\rq")
        assert terminal.exit_status() == 0
    assert database.read(path)[1].live[-1].events[-1].text == "Typed\nsaved outside"
    assert written_in(path) == []


async def test_a_draft_that_did_not_keep_its_choices_comes_back_private(party):
    path = await interrupted(party, f"n{PAGE}")
    ((file, draft),) = unsaved.waiting(path).items()
    unsaved.write(file, replace(draft, choices={}), path)
    async with reopened(path) as gm:
        await gm.type("↓⏎⏎")
        assert gm.saved.entries[-1].events[-1] == NoteAdded(PAGE, private=True)


@pytest.fixture
def lent(monkeypatch):
    """Collect the files given to an editor that has a window, and so returns at once."""
    files = []
    monkeypatch.setattr(own_editor, "find", list)
    monkeypatch.setattr(own_editor, "edit", lambda app, editor, path: files.append(path))
    return files


@pytest.mark.parametrize(
    ("typed_too", "note"), [("", "Begun, ended"), ("!", "Begun!\n\nBegun, ended")]
)
async def test_what_an_editor_saves_after_it_has_returned_reaches_the_form(
    party, lent, typed_too, note
):
    async with playing(party) as gm:
        await gm.type(f"nBegun‹ctrl+o›‹ctrl+r›{typed_too}")
        assert lent[0].read_text("utf-8") == "Begun\n"
        lent[0].write_text("Begun, ended\n", "utf-8")
        await gm.type("⏎")
        assert gm.saved.live[-1].events[-1].text == note
        assert written_in(gm.app.file.path) == []


@pytest.mark.parametrize("keys", ["‹ctrl+o›", "‹ctrl+o›‹ctrl+l›", "‹ctrl+l›‹ctrl+o›"])
async def test_what_an_editor_saves_appears_by_itself(party, lent, keys):
    async with playing(party) as gm:
        await gm.type(f"nBegun{keys}")
        lent[0].write_text("Begun, ended\n", "utf-8")
        await wait_for(gm, "Begun, ended")


async def test_a_warning_does_not_cover_what_the_editor_has_saved_since(party, lent):
    async with playing(party) as gm:
        await gm.type("nBegun‹ctrl+o›⎋")
        lent[0].write_text("Begun, ended\n", "utf-8")
        await gm.type("⎋")
        assert gm.message.startswith("This is not saved.")
        await gm.type("⏎")
        assert gm.saved.live[-1].events[-1].text == "Begun, ended"


async def test_what_an_editor_saves_after_the_form_has_closed_is_offered(party, lent):
    path = await interrupted(party, "n‹ctrl+o›⎋")
    assert written_in(path) == []
    lent[0].write_text(PAGE, "utf-8")
    async with reopened(path) as gm:
        await gm.type("↓⏎⏎")
        assert gm.saved.entries[-1].events[-1] == NoteAdded(PAGE, private=True)
    assert written_in(path) == []


def test_each_save_in_the_editor_replaces_the_one_before_beside_the_form_s_own_words():
    in_form = unsaved.with_edits("Begun", "Begun!", "Begun one")
    assert unsaved.with_edits("Begun one", in_form, "Begun two") == "Begun!\n\nBegun two"
