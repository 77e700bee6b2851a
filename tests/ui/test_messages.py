"""What the screen says is true."""

import pyperclip
import pytest

from tests.support.mystery import prepare
from tests.support.terminal import playing
from tracker.ui.app import TrackerApp


@pytest.mark.parametrize(("pasted", "claimed"), [(None, True), ("something older", False)])
async def test_the_clipboard_is_claimed_only_where_the_text_got_there(
    party, monkeypatch, pasted, claimed
):
    copied = []
    monkeypatch.setattr(pyperclip, "copy", copied.append)
    monkeypatch.setattr(pyperclip, "paste", lambda: pasted or copied[-1])
    async with playing(party) as gm:
        monkeypatch.setattr(TrackerApp, "is_headless", False)
        await gm.type("jC")
        monkeypatch.setattr(TrackerApp, "is_headless", True)
        assert ("is on the clipboard" in gm.message) is claimed


async def test_undo_reopens_a_settled_roll(party):
    async with playing(party) as gm:
        await gm.type("rsn⏎⏎u")
        assert gm.app.screen.context == "result"


async def test_one_enter_too_many_leaves_the_message(party):
    async with playing(party) as gm:
        await gm.type("rsn⏎⏎")
        said = gm.message
        await gm.type("⏎⏎")
        assert gm.message == said
        assert not gm.app.message_is_refusal


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        ("NA secret⏎", "The GM writes a private note."),
        ("mi A secret⏎⎋u", "Undone: The GM prepares a clue."),
        ("m‹end›x⎋u", "Undone: The GM withdraws a clue."),
    ],
)
async def test_a_private_change_says_what_kind_it_is(party, keys, said):
    async with playing(prepare(party)) as gm:
        await gm.type(keys)
        assert gm.message.startswith(said)
        assert "secret" not in gm.message


async def test_an_edited_sheet_is_announced_once(party):
    async with playing(party) as gm:
        await gm.type("pe Ruiz⇥Ana⏎")
        assert gm.message.count("sheet") == 1


async def test_a_typed_type_stays_as_it_was_typed(further):
    async with playing(further) as gm:
        await gm.type("pe⇥⇥⇥Empollona⏎")
        assert "Empollona" in await gm.screen()


async def test_a_role_that_is_not_listed_is_refused_and_not_replaced(party):
    async with playing(party) as gm:
        await gm.type("mnAnselmo⇥el conserje⏎")
        assert gm.view == "Form"
        assert "“el conserje” is not on the list" in gm.message
