"""What part of a text the players get."""

import random

import pytest

from tracker.markdown.asides import without_asides
from tracker.markdown.plain import escape
from tracker.markdown.public import (
    plain_line,
    public_name,
    public_passages,
    public_text,
    withholds_words,
)

HIDING = [
    "<!-- ROBOT -->", "%%ROBOT%%", "%%ROBOT\n\nROBOT%%", "<!-- ROBOT\n\n- ROBOT -->", "||ROBOT||",
    '<span class="secret">ROBOT</span>', "<secret>ROBOT</secret>", '<b class="gm">ROBOT</b>',
    "<span><span>ROBOT</span> ROBOT</span>", "^[ROBOT]", "[^ROBOT]", "~~ROBOT~~", "(GM: ROBOT)",
    "*(DJ: ROBOT)*", r"\[GM: ROBOT\]", "(Keeper's note: ROBOT (really).)", "(red herring: ROBOT)",
    "(SOLO GM: ROBOT)", "(Nota del máster: ROBOT)",
]  # fmt: skip
TRAILING = [
    " -> ROBOT", r" \-\> ROBOT", " → ROBOT", " => ROBOT", " **GM only:** ROBOT", " Secret: ROBOT",
    " DJ: ROBOT\n\nROBOT", " Note: ROBOT", "\n- ROBOT", "\n> ROBOT", "\n\n> [!secret]\n> ROBOT",
    "\n\n> [!secret|wide no-icon]\n> ROBOT", "\n\n> [!For the GM] ROBOT",
    "\n\n> [!anything]- ROBOT", "\n\n<details>\n<summary>ROBOT</summary>\n\nROBOT\n\n</details>",
    "\n\n[^1]: ROBOT", "\n\n[id]: ROBOT.md", "\n\n```dataview\nROBOT\n```", " <!-- ROBOT",
    " %% ROBOT", "\n\n<style>\nROBOT\n</style>", " <div>ROBOT",
]  # fmt: skip


@pytest.mark.parametrize("hidden", HIDING)
def test_what_is_hidden_among_the_words_stays_hidden(hidden):
    written = f"The ice {hidden} melts"
    assert public_text(written) == "The ice melts"
    assert withholds_words(written)


@pytest.mark.parametrize("aside", TRAILING)
def test_so_does_what_follows_them(aside):
    assert public_text(f"The ice melts.{aside}") == "The ice melts."


@pytest.mark.parametrize(
    ("written", "told"),
    [
        ("A **wet** *net* ^a1b2c3", "A wet net"),
        (r"It costs 5\. Run\!", "It costs 5. Run!"),
        ("See [[Vera Holm#Her secret]] and [[ROBOT|him]]", "See Vera Holm and him"),
        ("From [Vera](Vera%20(ROBOT).md), [here](https://x.example/ROBOT)", "From Vera, here"),
        ("A map ![[ROBOT.png]] ![ROBOT](map.png) of it", "A map of it"),
        ("A <u>wet</u> ==boot==<br>by the pier", "A wet boot\nby the pier"),
        ("It says <KEEP OUT>, 2 * 3 < 7 & [/]", "It says <KEEP OUT>, 2 * 3 < 7 & [/]"),
        ("Note: meet me at dawn", "Note: meet me at dawn"),
        ("It lists:\n- eggs\n  - ROBOT\n- fuses", "It lists:\n\n• eggs\n• fuses"),
        ("A boot (size 44)", "A boot (size 44)"),
        ("3. Left\n4. Right", "3. Left\n4. Right"),
        ("| Day | Tide |\n|---|---|\n| Mon | **high** %%ROBOT%% |", "Day · Tide\nMon · high"),
        ("Type `RUN`:\n\n```\n10 GOTO 10\n```", "Type RUN:\n\n10 GOTO 10"),
    ],
)
def test_the_rest_comes_as_plain_words(written, told):
    assert public_text(written) == told


@pytest.mark.parametrize(
    ("written", "told"),
    [
        ("If Olga (the saboteur) has it.", "If Olga has it."),
        ("The cellar. GM: ROBOT", "The cellar."),
        ("2 * f(x) * <b>", "2 * f(x) * <b>"),
        ("(ROBOT)", "…"),
        ("The caretaker [the ROBOT]", "The caretaker"),
        ("[ROBOT] The mill [a ROBOT", "The mill"),
        ("Lighthouse-keeper: Olof", "Lighthouse-keeper: Olof"),
        ("[/]ñ[herido]", "[/]ñ[herido]"),
    ],
)
def test_a_name_loses_its_brackets_too(written, told):
    assert public_name(written) == told


def test_a_heading_becomes_a_name_without_what_it_hides():
    assert plain_line('1. The **cellar**^[ROBOT]<span class="gm">ROBOT</span>') == "1. The cellar"


@pytest.mark.parametrize(
    ("notes", "expected"),
    [
        ("# Lake\n\nIt is **cold**.\n\n> Mist.\n>\n> Bells.", ["Mist.\n\nBells.", "It is cold."]),
        ("> [!secret] ROBOT\n\n> [!quote] See [[ROBOT|a man]]", ["See a man"]),
        ('<section class="secret">\n\nROBOT\n\n> ROBOT\n\n</section>\n\nRain.', ["Rain."]),
        ("A door<!-- trapped --> creaks.%% he lies\n\nagain %%", ["A door creaks."]),
        ("- one\n- [two](secret.md)", ["• one\n• two"]),
        ("a&#x202e;b <http://x/%1b%5b2J%07>", ["ab http://x/"]),
        ("Dear Ana,\nrun.", ["Dear Ana,\nrun."]),
        (f"{'word ' * 15}\nend", [f"{'word ' * 15}end"]),
    ],
)
def test_passages(notes, expected):
    assert public_passages(notes) == expected


@pytest.mark.parametrize("seed", range(20))
def test_escaped_text_means_nothing(seed):
    marks = [*"\\*_`[]<>&#|~%^=!-+.1a", "%%", "[[", "]]", "<b>", "==", "||"]
    for _each in range(20):
        words = "".join(random.Random(seed * 20 + _each).choices(marks, k=12))
        assert public_text(escape(words)) == without_asides(words)
