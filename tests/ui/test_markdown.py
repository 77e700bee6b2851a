"""Markdown on screen."""

import random
import re

import pytest

from tracker.ui.kit.markdown import draw_markdown


def drawn(source, width=30):
    return [line.plain.rstrip() for line in draw_markdown(source, width)]


@pytest.mark.parametrize(
    ("source", "lines"),
    [
        ("## A **b** *c* `d`", ["A b c d"]),
        ("one\ntwo\n\nthree", ["one", "two", "", "three"]),
        ("> Read me", ["┃ Read me"]),
        ("> [!warning] Mind\n> this", ["│ Mind", "│ this"]),
        ("3. a\n   - b\n4. c", ["3. a", "   • b", "4. c"]),
        ("[[Ana|the keeper]], [[Leo]] ![[map.png]]", ["the keeper, Leo ▣ map.png"]),
        ("[a](b.md) <b>c</b> [/] &#x202e;", ["a (b.md) c [/]"]),
        ("<style>\np {}\n</style>\n\n<div>\n\n<KEEP OUT>\n\n</div>", ["<KEEP OUT>"]),
        ("A glove.^[Hers] %%hm%% ^a1b2", ["A glove. (Hers) %%hm%%"]),
        ("[dog]: barks", ["[dog]: barks"]),
        ("|a|b|\n|-|-|\n|1|[[x|y]]|", ["a  b", "─  ─", "1  y"]),
    ],
)
def test_it_is_drawn(source, lines):
    assert drawn(source) == lines


def test_emphasis_and_reading_aloud_stand_out():
    (line,) = draw_markdown("> **Loud**", 30)
    assert {"bold", "italic $warning"} <= {span.style for span in line.spans}


def test_at_any_width_every_word_is_there_and_fits():
    chance = random.Random(1)
    shapes = [
        "{} {}",
        "> {} {}",
        "- {}\n  - {}",
        "|{}|{}|x|y|\n|-|-|-|-|\n|1|2|3|4|",
        "```\n{}\t{}\n```",
        "> > > > - {} {}",
    ]
    for width in range(14, 80, 3):
        words = [f"w{number}" for number in range(40)]
        source = "\n\n".join(
            chance.choice(shapes).format(*words[at : at + 2]) for at in range(0, 40, 2)
        )
        lines = drawn(source, width)
        assert max(map(len, lines)) <= width
        assert re.findall(r"w\d+", " ".join(lines)) == words
