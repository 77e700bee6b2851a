"""A tour of every screen and dialog, and then keys at random."""

import re

import pytest

from tests.support.messages import source_messages
from tests.support.terminal import running
from tracker.locale import Language, _, set_language
from tracker.ui.kit.commands import CONTEXTS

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
