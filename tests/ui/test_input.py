"""What terminals send, and typing that one stray key must not lose."""

import random

import pytest
from textual import events

from tests.support.terminal import playing
from tracker.ui.kit import terminal


def understood(*reads, monkeypatch):
    parser = terminal.KeyParser()
    messages = [message for data in reads for message in parser.feed(data)]
    monkeypatch.setattr(terminal.time, "monotonic", lambda: float("inf"))
    messages += parser.tick()
    monkeypatch.undo()
    return [
        each.key if isinstance(each, events.Key) else getattr(each, "text", type(each).__name__)
        for each in messages
    ]


@pytest.mark.parametrize(
    ("reads", "keys"),
    [
        (["dñ¿ \r\n\t\x7f"], ["d", "ñ", "¿", "space", "enter", "enter", "tab", "backspace"]),
        (["\x1b"], ["escape"]),
        (
            ["\x1b[A\x1bOB\x1b[Z\x1b[1;5D\x1b[3~"],
            ["up", "down", "shift+tab", "ctrl+left", "delete"],
        ),
        # Windows Terminal, with the kitty protocol, and with Num Lock on.
        (["\x1b[27u\x1b[112;5u\x1b[113;5u"], ["escape", "ctrl+p", "ctrl+q"]),
        (["\x1b[27;129u\x1b[1;129A\x1b[57414u\x1b[57413u"], ["escape", "up", "enter", "+"]),
        (["\x1b[9;2u\x1b[100;2u\x1b[49:33;2u\x1b[97;;225u"], ["shift+tab", "D", "!", "á"]),
        (["\x1b[27;5;112~"], ["ctrl+p"]),
        (["\x00", "\x1b[57441;2u", "\x1b[100;1:3u", "\x1b[9999999u", "\ufffd"], []),
        # Option and Alt.
        (["\x1bb", "\x1bf", "\x1b[1;3D", "\x1b\x1b[C"], ["ctrl+left", "ctrl+right"] * 2),
        (["a\x1bbc"], ["a", "ctrl+left", "c"]),
        (["\x1bh\x1bh", "\x1b2", "\x1b[104;3u"], ["alt+h", "alt+h", "alt+2", "alt+h"]),
        # Esc and another key: pressed apart, or typed ahead.
        (["\x1b", "b"], ["escape", "b"]),
        (["r\x1b2\x1bPq"], ["r", "escape", "2", "escape", "P", "q"]),
        (["\x1b\x1b"], ["escape", "escape"]),
        # Reports, and what nobody knows.
        (["\x1b[<0;3;4M\x1b[I"], ["MouseDown", "AppFocus"]),
        (["\x1b[?62;4c\x1b[999z\x1b[12;40;1;0;0;1_\x1b[Mdac\x1bOz"], []),
        (["\x1b]11;rgb:dada/caca/bbbb\x07\x1bP>|dach\x1b\\\x1b_Gd\x1b\\"], []),
        (["\x1b[1;"], []),
        (["\x1b[1;\rd"], ["enter", "d"]),
        # Pastes, whatever they hold.
        (["\x1b[200~d\x1b[Aa\x1bb\x1b[201~c"], ["d\x1b[Aa\x1bb", "c"]),
        (["\x1b[200~never ended"], ["never ended"]),
    ],
)
def test_input_is_understood_or_dropped_whole(reads, keys, monkeypatch):
    assert understood(*reads, monkeypatch=monkeypatch) == keys


@pytest.mark.parametrize("data", ["\x1b[112;5u", "\x1b[999z", "\x1b[200~da\x1b[201~", "\x1bOA"])
def test_a_sequence_may_arrive_in_any_two_parts(data, monkeypatch):
    whole = understood(data, monkeypatch=monkeypatch)
    for cut in range(1, len(data)):
        assert understood(data[:cut], data[cut:], monkeypatch=monkeypatch) == whole


def test_no_control_sequence_is_ever_a_plain_key(monkeypatch):
    chance = random.Random(1)
    for _each in range(3000):
        parameters = "".join(chance.choices("0123456789;:?<", k=chance.randrange(9)))
        final = chance.choice("abcdhlmnqrty~ABCDHRSZ@_")
        keys = understood(f"\x1b[{parameters}{final}", monkeypatch=monkeypatch)
        assert len(keys) <= 1
        assert all(len(key) > 1 for key in keys)


async def test_a_word_key_does_nothing_outside_text(party):
    async with playing(party) as gm:
        await gm.type("‹ctrl+left›")
        assert gm.message == ""
        assert len(gm.saved.entries) == len(party.journal.entries)


@pytest.mark.parametrize("stray", ["⎋", "‹ctrl+c›"])
@pytest.mark.parametrize("form", ["n", "i", "e", "f", "l", "ge", "pn", "mm", "rs⏎!"])
async def test_typed_text_survives_a_stray_key_each_time(party, form, stray):
    async with playing(party) as gm:
        await gm.type(f"{form}Long{stray}")
        assert gm.message.startswith("This is not saved")
        await gm.type(f"←{stray}→ story{stray}⏎")
        assert "Long story" in gm.app.file.path.read_text()


async def test_a_second_escape_discards_and_an_untouched_form_needs_only_one(party):
    async with playing(party) as gm:
        await gm.type("nOops⎋⎋n⎋o→⎋")
        assert gm.view == "TableScreen"
        assert len(gm.saved.entries) == len(party.journal.entries)


async def test_a_warning_about_quitting_does_not_let_one_escape_discard(party):
    async with playing(party) as gm:
        await gm.type("nOops‹ctrl+q›⎋")
        assert "the same key again discards it" in gm.message


async def test_typed_faces_can_be_corrected(party):
    async with playing(party) as gm:
        await gm.type("1rsn//⏎111⏎611⏎")
        assert gm.message == "Nuria’s sixes are now 1, not 0. Press u to undo."


@pytest.mark.parametrize("keys", ["", "rs⏎", "p", "j", "m", "y", "pn", "?"])
async def test_any_size_of_window_is_survived(party, keys):
    async with playing(party, size=(120, 40)) as gm:
        await gm.type(f"d{keys}")
        before = await gm.screen()
        for size in [(40, 10), (5, 3), (1, 1), (200, 2), (120, 40)]:
            await gm.pilot.resize_terminal(*size)
            await gm.screen()
        assert await gm.screen() == before
