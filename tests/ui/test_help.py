"""The help, which is also the search."""

import pytest

from tests.support.terminal import playing
from tracker.campaign.actions import sessions
from tracker.locale import Language, set_language
from tracker.ui.game.keys import PLACES
from tracker.ui.help.synonyms import SYNONYMS
from tracker.ui.kit.commands import CONTEXTS


async def test_the_first_page_of_help_is_enough_to_play(party):
    async with playing(party) as gm:
        await gm.type("?")
        screen = await gm.screen()
    wanted = (
        "To play",
        "Roll",
        "Mark a State",
        "Ancla",
        "Guarida",
        "scene",
        "note",
        "clue",
        "Undo",
        "recap",
    )
    assert [each for each in wanted if each not in screen] == []


def test_every_command_of_the_table_has_a_task_and_every_synonym_a_command():
    assert [each.name for each in CONTEXTS["table"].commands if not each.task] == []
    names = {command.name for context in CONTEXTS.values() for command in context.commands}
    assert SYNONYMS.keys() <= names
    assert PLACES.keys() <= CONTEXTS.keys()


@pytest.mark.parametrize(
    ("word", "found"),
    [
        ("corregir", "Corregir esta línea"),
        ("exportar", "Exportar"),
        ("discutir", "Tirar niño contra niño"),
        ("pnj", "Los niños conocen a alguien"),
    ],
)
async def test_the_search_knows_a_gms_words_on_any_screen(party, word, found):
    set_language(Language.SPANISH)
    async with playing(party) as gm:
        for opening in ("?", "⎋p‹ctrl+p›"):
            await gm.type(opening + word)
            assert found in await gm.screen()


async def test_a_command_of_another_place_leads_there_and_names_its_key(party):
    async with playing(party) as gm:
        await gm.type("?correct this⏎")
        assert gm.view == "LogScreen"
        assert gm.message == "Here, press c: Correct this line"


async def test_the_search_finds_a_note_and_opens_the_log_at_it(party):
    party.do(sessions.note, "Nils owes Sixten a favour")
    party.do(sessions.end_session)
    party.do(sessions.note, "Another evening")
    async with playing(party) as gm:
        await gm.type("p?sixten⏎")
        assert gm.view == "LogScreen"
        assert gm.app.screen.line.event.text == "Nils owes Sixten a favour"
        await gm.type("⎋")
        assert gm.view == "TableScreen"


async def test_the_search_widens_to_the_whole_log_and_to_secrets_only_when_asked(begun):
    async with playing(begun) as gm:
        await gm.type("?batteries")
        assert "Dead batteries" not in await gm.screen()
        await gm.type("⏎")
        assert gm.view == "LogScreen"
        assert "“batteries”" in await gm.screen()
        await gm.type("⏎⎋⎋?batteries↓⏎")
        assert "Dead batteries" in await gm.screen()


async def test_a_search_of_the_rules_that_finds_nothing_leads_to_the_whole_search(party):
    party.do(sessions.note, "Nils owes Sixten a favour")
    async with playing(party) as gm:
        await gm.type("/sixten")
        assert "No rule matches" in await gm.screen()
        await gm.type("?⏎")
        assert gm.view == "LogScreen"


async def test_a_search_that_shows_secrets_says_how_to_hide_them(party):
    async with playing(party) as gm:
        await gm.type("p?zzz↓⏎")
        assert gm.message == "Secrets are showing. At the table, “.” hides them."
