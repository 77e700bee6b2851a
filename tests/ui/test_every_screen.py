"""A tour of every screen and dialog: text stays text, it all fits, and Spanish is Spanish."""

import re
from functools import cache
from pathlib import Path

import polib
import pytest

from tests.support.messages import source_messages
from tests.support.mystery import prepare
from tests.support.party import Party, sheet
from tests.support.terminal import playing, running
from tracker.campaign.actions import health, party as members, scenes, sessions
from tracker.campaign.model.things import things_in
from tracker.locale import SPANISH_CATALOGUE, Language, set_language
from tracker.reports.prepared.kinds import title_of, words_of
from tracker.reports.wording.names import Names
from tracker.rules.conditions import Condition
from tracker.ui.game import page_dialog
from tracker.ui.kit.commands import CONTEXTS

TEXT = "[/]ñ[herido]🎲"

# Each stop starts at the table, and gives the keys that reach it and the commands in force there.
TOUR = {
    "the table": ("", "table"),
    "the table, with secrets and a Conflict picked": (".⇥", "table"),
    "help": ("?", "menu"),
    "the search": ("‹ctrl+p›[/]", "menu"),
    "options": ("o", "form"),
    "the rules": ("/", "rules"),
    "a note": (f"n{TEXT}", "form"),
    "the editor": (f"n{TEXT}‹ctrl+f›", "editor"),
    "the Ancla": ("l", "form"),
    "the Guarida": ("g", "hideout"),
    "the Guarida's form": ("ge", "form"),
    "what a kid holds": ("t", "menu"),
    "giving a kid something": ("t+", "form"),
    "a new scene": ("e", "form"),
    "going to a scene": ("G[/]", "menu"),
    "editing the scene": (".E", "form"),
    "a new Conflict": ("f", "form"),
    "a Conflict's menu": (".⇥⏎", "menu"),
    "an attack": ("k", "menu"),
    "finding a clue": ("S", "menu"),
    "meeting somebody": ("M", "menu"),
    "making somebody up": ("M Eva↓⏎", "form"),
    "a clue, before it is found": ("S⇥", "menu"),
    "rewording it": ("S⇥e", "form"),
    "the next scene": (">", "menu"),
    "a sentence typed at the table": (f"dach{TEXT}‹ctrl+r›", "rescued"),
    "a prepared Conflict, before it is rolled": ("⇥r", "throw"),
    "rewording it in the roll": ("⇥r;", "form"),
    "the countdown": ("!", "menu"),
    "the scene's text": (" ", "text"),
    "its links": (" ⇥", "menu"),
    "a person's page": (" ⇥1", "text"),
    "before a throw": (".⇥r,2.1", "throw"),
    "the other ways to roll": ("r=", "menu"),
    "traits": ("r*", "menu"),
    "real dice": ("r→/⏎", "count"),
    "after a throw": (".⇥r⏎", "result"),
    "a push": ("r→⏎f", "menu"),
    "effects": ("2r→/2e", "menu"),
    "whom a kid has won over": ("2r→→→→→→→→/2e2", "form"),
    "noting down what a roll is for": ("r→⏎t", "form"),
    "a forgotten die": ("r→⏎+", "menu"),
    "overruling": ("r→⏎!", "form"),
    "a group's roll": ("R→⏎", "result"),
    "kid against kid": ("v2⏎→", "throw"),
    "an Extended Conflict": ("X→⏎", "throw"),
    "ending the session": ("s", "form"),
    "the recap": ("P", "recap"),
    "rewording a line of it": ("Pr", "form"),
    "the briefing": ("K", "briefing"),
    "a handout": (".T", "menu"),
    "writing a handout": ("Tw", "form"),
    "writing a clue": ("i", "form"),
    "the players' page": ("W", "players_page"),
    "the players' requests": ("W⎋J", "requests"),
    "a tunnel's address": ("Wi", "form"),
    "the next post": (f"r→⏎Y{TEXT}", "post"),
    "a post in parts": (f"YÑ⟦{' ñ' * 1000}⟧⏎", "parts"),
    "the players' book": ("O", "form"),
    "a picture": ("Ti", "menu"),
    "the kids' lives": ("V", "lives"),
    "the party": ("p", "party"),
    "a sheet": ("pe‹shift+tab›", "form"),
    "a sheet, with a long aside": (f"pe{'‹shift+tab›' * 2} (GM: {'ñ ' * 80}", "form"),
    "a new kid's type": ("pN↓", "guided"),
    "a new kid's age": ("pN↓↓⏎↓", "guided"),
    "a new kid's attributes": ("pN↓⏎↓⏎5", "guided"),
    "a new kid's skills": ("pN↓⏎↓⏎⏎33333", "guided"),
    "a new kid's life": (f"pN↓⏎↓⏎⏎⏎{TEXT}⏎⏎{TEXT}⏎↓", "guided"),
    "what a kid thinks of the others": ("pf", "form"),
    "importing kids": ("pi", "form"),
    "raising a skill": ("p+", "menu"),
    "the Mysteries": ("m", "mystery"),
    "adding to a Mystery": ("m+", "menu"),
    "choosing a helper": ("r,", "throw"),
    "a skill that the Conflict does not list": (".⇥rinv", "throw"),
    "a Mystery's page": ("m‹home›", "mystery"),
    "a Conflict's form": ("m↓E", "form"),
    "a clue's form": ("mi", "form"),
    "a person's form": ("mn", "form"),
    "sorting the headings of some notes": ("monotes.md⏎↓", "sorting"),
    "changing a name in some notes": ("monotes.md⏎r", "form"),
    "making a line a heading": ("monotes.md⏎↓h", "menu"),
    "people and clues": ("I.‹end›", "people"),
    "the log": ("j", "log"),
    "a search": (f"j/{TEXT}", "log"),
    "a line in detail": ("j⏎", "reader"),
    "correcting a line": ("jc", "menu"),
    "overruling a settled roll": ("jc!", "form"),
    "exporting": ("jx", "form"),
    "statistics": ("y", "stats"),
    "the campaigns": ("Q", "chooser"),
    "a new campaign": (f"Qn{TEXT}", "form"),
    "backups": ("Qb", "menu"),
}
ENGLISH_WORDS = r"the|and|of|with|for|to|is|not|palette|search|select"


def played():
    """Put the tricky text in every part of a campaign that can hold it."""
    party = prepare(Party(further_rules=True), TEXT)
    texts = dict.fromkeys(("player", "type", "items", "anchor", "drive", "notes", "pride"), TEXT)
    party.do(members.edit_sheet, party.nuria, sheet(TEXT, "12", **texts))
    party.do(health.describe_hideout, TEXT, TEXT)
    party.do(scenes.open_scene, next(iter(party.campaign.scenes)))
    party.do(sessions.note, TEXT)
    party.mark(party.nuria, Condition.UPSET)
    party.settle(party.roll(party.nuria, sixes=1))
    return party


@cache
def english_phrases():
    """List the stretches of messages that no translation shares, and common English words."""
    catalogue = polib.pofile(str(SPANISH_CATALOGUE))
    spanish = " ".join(
        text for each in catalogue for text in (each.msgstr, *each.msgstr_plural.values())
    )
    messages = (message for forms in source_messages() for message in forms)
    pieces = {piece.strip(" .,:;“”()") for each in messages for piece in re.split(r"\{\w+\}", each)}
    phrases = [re.escape(each) for each in pieces if len(each) > 3 and each not in spanish]
    return re.compile(rf"(?<![\w/-])(?:{'|'.join(phrases)}|{ENGLISH_WORDS})(?![\w/-])")


def english_in(screen, party):
    """The words of the campaign's own story do not count."""
    story = set(
        re.findall(
            r"[A-Za-z]+",
            " ".join(
                words_of(each) + title_of(each, Names(party.journal))
                for each in things_in(party.campaign)
            ),
        )
    )
    return [each for each in english_phrases().findall(screen) if each not in story]


@pytest.mark.parametrize("stop", TOUR)
async def test_each_stop_fits_keeps_text_as_text_and_is_in_spanish(stop, monkeypatch):
    # Otherwise a server that starts before the screen is read would add that there is no browser.
    monkeypatch.setattr(page_dialog, "open_in_browser", lambda address: True)
    keys, context = TOUR[stop]
    party = played()
    Path("notes.md").write_text(f"# 1984\n\n## {TEXT}\n\n{TEXT}", "utf-8")
    set_language(Language.SPANISH)
    async with running(
        Path.cwd(), party.save(Path("a.json").absolute(), TEXT), dice=party.dice, clock=party.clock
    ) as gm:
        await gm.type(keys)
        screen = await gm.screen()
        has_no_clipboard = context == "parts"
        assert gm.app.screen.context == context, screen
        assert gm.app.message_is_refusal == has_no_clipboard, screen
        assert TEXT in screen or stop == "help", screen
        assert english_in(screen, party) == [], screen
        for box in gm.app.screen.query("#box"):
            assert gm.app.screen.region.contains_region(box.region), screen
            assert box.region.contains_region(box.query_one("#keys").region), screen


async def test_the_tour_would_notice_english_and_works_wide_without_colour(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    party = played()
    async with playing(party, size=(140, 40)) as gm:
        for keys in ("", "m", "⎋p", "⎋j", "⎋ ", "⎋rs"):
            await gm.type(keys)
            screen = await gm.screen()
            assert TEXT in screen, screen
            assert english_in(screen, party), screen


def test_the_tour_stops_everywhere():
    visited = {context for _keys, context in TOUR.values()}
    assert visited == {name for name, context in CONTEXTS.items() if context.includes}
