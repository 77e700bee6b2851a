"""A tour of every screen and dialog, and then keys at random."""

import random
import re

import pytest

from tests.support.messages import source_messages
from tests.support.random_gm import RandomGM
from tests.support.terminal import playing, running
from tracker.locale import Language, _, set_language
from tracker.ui import theme
from tracker.ui.keys.keymap import Keymap
from tracker.ui.keys.registry import CONTEXTS

TEXT = "[/]ñ[herido]🎲"
T = TEXT

# Each stop is looked at. Those marked True must show the text as it was typed.
TOUR = [
    ("", False), (f"n{T}⇥→", True), ("⏎", True), ("pn", False),
    (f"{T}⇥{T}⇥12⇥{T}⇥5555555555555555{T} +1⇥" + f"{T}⇥" * 6 + T, True), ("⏎", True),
    (f"n2{T}⏎+", True), ("⎋X", True), ("⎋i", False), ("⎋⎋", True), (f"mm{T}⇥{T}", True),
    (f"⏎e{T}⇥{T}⏎f{T}⇥→⇥1⇥→⇥{T}", True), ("⏎", True), ("↑E", True), ("⎋⏎", True),
    ("⏎.⇥", True), ("⏎", True), (f"1{T}⏎", True), (f"In{T}⇥⇥{T}⏎i{T}⏎", True), ("⎋1d2al", True),
    (f"{T}⏎ge{T}⇥{T}⏎", True), (f"1n{T}⏎n{T}⏎N{T}⏎", True), ("1k", True), ("1,2.1", True),
    ("/⏎", True), ("4", True), ("e", False), ("1", True), ("2f", True), ("a", True),
    ("⎋+", True), ("⎋!", True), (f"{T}⏎⏎", True), ("x", True), ("xri3e", False),
    (f"1t{T}⇥{T}", True),
    ("⏎e7⏎t", True), ("1", True), ("e", True), (f"⎋t+⇥1⇥{T}⏎", True),
    ("R→", True), ("11", True),
    ("⏎v", True), ("12⏎→1→0", True), ("⏎X→11", True), ("x", True), ("⎋⏎e", True),
    (f"{T}⇥2⏎E", True),
    ("⎋wz", True), ("⎋j", True), (f"/{T}⏎", True), ("⏎", True), ("⎋f", True), ("4c", True),
    (f"⎋n{T}⏎*x", True), ("⎋y", True), ("⎋⎋⎋o", True), ("⎋/", True), ("⎋?", True),
    ("⎋‹ctrl+p›[/]", True), ("⎋s", True), ("12⏎", True), ("⏎Q", True), ("b", True), ("⎋e", True),
    ("⎋xu", True),
]  # fmt: skip


def english_phrases():
    """Each stretch of an English message that is not also in the Spanish."""
    messages = [message for forms in source_messages() for message in forms]
    spanish = " ".join(map(_, messages))
    pieces = {piece.strip(" .,:;“”()") for each in messages for piece in re.split(r"\{\w+\}", each)}
    return [
        re.compile(rf"(?<![\w/-]){re.escape(each)}(?![\w/-])")
        for each in pieces
        if len(each) > 3 and each not in spanish
    ]


@pytest.mark.parametrize(
    ("language", "size", "no_color"),
    [(Language.SPANISH, (80, 24), False), (Language.ENGLISH, (140, 40), True)],
)
async def test_text_stays_text_on_every_screen_and_spanish_has_no_english(
    tmp_path, monkeypatch, language, size, no_color
):
    set_language(language)
    if no_color:
        monkeypatch.setenv("NO_COLOR", "1")
    english = english_phrases() if language is Language.SPANISH else []
    visited = set()
    async with running(tmp_path / "folder", size=size) as gm:
        for keys, shows_text in TOUR:
            await gm.type(keys)
            screen = await gm.screen()
            visited.add(gm.app.screen.context)
            assert TEXT in screen or not shows_text, f"after {keys}:\n{screen}"
            assert not [each.pattern for each in english if each.search(screen)], screen
            assert "does nothing" not in gm.message, f"after {keys}:\n{screen}"
            for box in gm.app.screen.query("#box"):
                assert gm.app.screen.region.contains_region(box.region), screen
    assert visited == {name for name, context in CONTEXTS.items() if context.includes}


@pytest.mark.parametrize("seed", range(3))
async def test_no_run_of_keys_breaks_a_crowded_table(seed):
    party = RandomGM(seed, words=lambda kind: f"{kind} {TEXT}".ljust(40, "W")).play(250)
    choose = random.Random(seed).choice
    async with playing(party) as gm:
        # The palette offers to quit, whatever keys are left out here.
        gm.app.exit = lambda: None
        for _key in range(350):
            commands = Keymap().commands(gm.app.screen.context)
            keys = [choose(keys) for each, keys in commands if "quit" not in each.name]
            await gm.type(f"‹{choose([*keys, *'1234sc', 'escape', 'enter', 'enter'])}›")
        assert gm.app.is_running
        assert not gm.app.playing or gm.campaign == gm.app.game.campaign


def contrast(one, other):
    def luminance(colour):
        channels = (int(colour[at : at + 2], 16) / 255 for at in (1, 3, 5))
        linear = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels)
        return sum(weight * c for weight, c in zip((0.2126, 0.7152, 0.0722), linear, strict=True))

    darker, lighter = sorted(map(luminance, (one, other)))
    return (lighter + 0.05) / (darker + 0.05)


@pytest.mark.parametrize("look", [theme.DARK, theme.LIGHT], ids=lambda look: look.name)
def test_every_text_colour_is_legible_on_every_background(look):
    inks = [look.foreground, look.primary, look.accent, look.success, look.error, look.warning]
    inks += [colour for name, colour in look.variables.items() if name != "frame"]
    papers = [look.background, look.surface, look.panel]
    assert min(contrast(ink, paper) for ink in inks for paper in papers) >= 4.5
