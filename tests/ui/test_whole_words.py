"""Every screen, with the party that is hardest to draw: no word is cut, and no row is ragged."""

import re
import shutil
from functools import cache
from pathlib import Path

import msgspec
import polib
import pytest

from tests.support.crowd import EXAMPLES, crowd
from tests.support.messages import source_messages
from tests.support.terminal import playing
from tests.ui.test_every_screen import TEXT, TOUR
from tracker.campaign import creation
from tracker.locale import SPANISH_CATALOGUE, Language, other_language, set_language
from tracker.locale.person_names import suggested_names
from tracker.ui.kit.commands import CONTEXTS
from tracker.ui.kit.lines import Canvas

SIZES = (80, 24), (120, 36), (200, 50)
SHORT_NAMES = "María de los Ángeles, Francisco, Pablo, María José, Maximiliano, Guadalupe"


def words(text):
    return set(re.findall(r"[^\W\d_]{2,}", text.lower()))


@cache
def the_trackers_words():
    spanish = (
        text
        for each in polib.pofile(str(SPANISH_CATALOGUE))
        for text in (each.msgstr, *each.msgstr_plural.values())
    )
    english = (message for forms in source_messages() for message in forms)
    keys = (command.keys for context in CONTEXTS.values() for command in context.commands)
    ideas = (it.read_text("utf-8") for it in Path(creation.__file__).parent.glob("ideas-*.toml"))
    return words(" ".join((*spanish, *english, *keys, *ideas, "Ctrl Esc")))


def cut_words(shown, known):
    """Return the pieces that are no word, and yet begin or end one."""
    unknown = words(shown) - known
    return {it for it in unknown if any(w.startswith(it) or w.endswith(it) for w in known)}


async def in_front(gm):
    """Return only a dialog's box, since it covers parts of the words behind it."""
    lines = (await gm.screen()).splitlines()
    for box in gm.app.screen.query("#box"):
        x, y, width, height = box.region
        lines = [line[x : x + width] for line in lines[y : y + height]]
    return "\n".join(lines)


@pytest.mark.parametrize("language", Language)
@pytest.mark.parametrize("stop", TOUR)
async def test_no_word_is_cut_at_any_size(stop, language):
    set_language(language)
    party, keys = crowd(), TOUR[stop][0].replace(TEXT, "lupa").replace("[/]", "la")
    notes = Path("notes.md")
    shutil.copy(EXAMPLES / f"example-{other_language()}.md", notes)
    async with playing(party) as gm:
        await gm.type(keys)
        assert gm.app.screen.context == TOUR[stop][1]
        story = msgspec.json.encode(party.journal.entries).decode().replace("\\n", " ")
        suggested = suggested_names("", 1000 * party.journal.next_seq)
        typed = f"{story} {suggested} {keys} inv {notes.absolute()} campaign json"
        typed += notes.read_text("utf-8")
        typed += f" {gm.app.page.address_at()}" if gm.app.page else ""
        for size in SIZES:
            await gm.pilot.resize_terminal(*size)
            shown = await in_front(gm)
            assert not re.search(r"(?m)(^|\d|│) *María( de)?( los)?…", shown), shown
            assert not cut_words(shown, the_trackers_words() | words(typed)), shown
            for canvas in gm.app.screen.query(Canvas):
                width = canvas.size.width
                drawn = canvas.lines(width) if width else ()
                assert all(line.rstrip().cell_length <= width for line in drawn), shown


@pytest.mark.parametrize("language", Language)
@pytest.mark.parametrize("keys", ["", "2", ".⇥"])
async def test_each_kid_has_one_line_and_the_columns_line_up(language, keys):
    set_language(language)
    async with playing(crowd()) as gm:
        await gm.type(keys)
        for size in SIZES:
            await gm.pilot.resize_terminal(*size)
            rows = (await gm.screen()).splitlines()[3:9]
            names = [re.search(r"\d (.+?) +[■·]", row)[1] for row in rows]
            assert ", ".join(names) == SHORT_NAMES
            boxes = {tuple(box.start() for box in re.finditer("[■·]", row))[:4] for row in rows}
            odds = {row.index("%") for row in rows if "%" in row}
            assert len(boxes) == 1
            assert len(odds) == ("⇥" in keys)


def test_a_cut_word_would_be_noticed():
    assert cut_words("Franci…uez y Pablo", words("Francisco Rodríguez Pablo")) == {"franci", "uez"}
