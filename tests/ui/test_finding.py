"""Help, the palette, the rules reference, remapped keys and the mouse."""

import json
from pathlib import Path

import pytest

from tests.storage.freeze import FIXTURES, RELEASED
from tests.support.terminal import click, playing
from tracker.campaign.actions import scenes
from tracker.locale import Language, set_language
from tracker.storage.folders import config_folder
from tracker.ui.kit.commands import CONTEXTS
from tracker.ui.kit.keymap import Keymap


def write_keys(text):
    config_folder().mkdir(parents=True, exist_ok=True)
    (config_folder() / "keys.toml").write_text(text, "utf-8")


@pytest.mark.parametrize(("query", "skill"), [("nuria sig", "sneak"), ("INIGO mana", "tinker")])
async def test_the_palette_starts_a_roll_from_a_kid_and_a_skill(party, query, skill):
    set_language(Language.SPANISH)
    async with playing(party) as gm:
        await gm.type(f"j‹ctrl+p›{query}⏎⏎")
        (roll,) = gm.campaign.rolls.values()
        assert [each.skill for each in roll.attempts.values()] == [skill]


async def test_the_palette_finds_actions_kids_scenes_and_rules_but_no_secrets(party):
    party.do(scenes.start_scene, "Lake")
    party.do(scenes.start_scene, "Cellar", cast=[party.sara])
    party.do(scenes.prepare_scene, "Ambush at dawn")
    async with playing(party) as gm:
        await gm.type("‹ctrl+p›marta⏎‹ctrl+p›mark scared⏎‹ctrl+p›lake⏎‹ctrl+p›dawn")
        assert gm.kid("Marta").marked == ("scared",)
        assert gm.campaign.scene.title == "Lake"
        assert "Ambush" not in await gm.screen()
        await gm.type("⎋‹ctrl+p›second state⏎")
        assert "Once per roll" in await gm.screen()


async def test_help_is_for_the_screen_at_hand(party):
    async with playing(party) as gm:
        await gm.type("rs⏎?")
        screen = await gm.screen()
        assert "Help · A roll, after the throw" in screen
        assert "f p           Push, for a State" in screen


async def test_the_rules_reference_is_searched_as_one_types(party):
    async with playing(party) as gm:
        await gm.type("/opponent")
        screen = await gm.screen()
        assert "Knock the opponent unconscious" in screen
        assert "Sneak" not in screen


async def test_remapped_keys_work_and_a_bad_line_is_named_and_skipped(party):
    write_keys('[table]\nmark_upset = "ñ"\n\nnote = "ñ"\n')
    async with playing(party) as gm:
        gm.app.finish_loading()
        assert gm.message == "keys.toml, line 4: the key “ñ” is taken."
        assert "ñ Upset" in await gm.screen()
        await gm.type("ñnStill n⏎")
        assert gm.kid("Nuria").marked == ("upset",)
        assert gm.message == "Still n"


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("[table]\nnote = \n", "line 2: this is not TOML"),
        ("# mine\n[tabel]\n", "line 2: there is no section “tabel”"),
        ('[log]\nnote = "N"\n[table]\nnote = 3\n', "line 4: “3” is not a key"),
        ('[table]\nfly = "f"\n', "line 2: there is no command “fly”"),
        ('[table]\nselect = "1"\n', "line 2: this command takes a list of 9 keys"),
        ('[throw]\nthreat = "a"\n', "line 2: the key “a” is taken"),
        ('[page]\nquit = "ctrl+p"\n', "line 2: the key “ctrl+p” is taken"),
    ],
)
def test_a_bad_config_names_its_line(text, problem):
    Path("keys.toml").write_text(text, "utf-8")
    assert Keymap(Path("keys.toml")).problems == [f"keys.toml, {problem}."]


def test_two_keys_can_be_swapped_in_a_file_from_notepad():
    Path("keys.toml").write_text('[table]\nnote = "i"\nclue = "n"\n', "utf-8-sig", newline="\r\n")
    keymap = Keymap(Path("keys.toml"))
    assert keymap.problems == []
    assert keymap.keys("table", "note") == ("i",)


async def test_a_command_that_has_lost_its_key_runs_from_the_help(party):
    write_keys('[table]\nnote = "%"\nlog = "space"\n')
    async with playing(party) as gm:
        await gm.type("%A note⏎")
        assert gm.message == "A note"
        await gm.type("?d66⏎")
        assert "2d6" in await gm.screen()


@pytest.mark.parametrize("version", RELEASED)
def test_every_released_command_keeps_its_name_and_keys(version):
    released = json.loads((FIXTURES / f"version-{version}.keys.json").read_text("utf-8"))
    for context, commands in released.items():
        today = {each.name: set(each.keys.split()) for each in CONTEXTS[context].commands}
        assert [name for name, keys in commands.items() if set(keys.split()) - today[name]] == []


@pytest.mark.parametrize("command", CONTEXTS["table"].commands, ids=lambda it: it.name)
def test_any_usual_key_can_be_taken(command):
    key = command.keys.split()[0]
    Path("keys.toml").write_text(f"[table]\nnote = {json.dumps(key)}", "utf-8")
    keymap = Keymap(Path("keys.toml"))
    holders = [it.name for it, keys in keymap.commands("table") if key in keys and not it.numbered]
    assert keymap.problems == []
    assert holders == ["note"]


async def test_taking_one_number_leaves_the_others_their_kids(party):
    write_keys('[table]\nnote = "1"\n')
    async with playing(party) as gm:
        await gm.type("1A note⏎2a")
        assert [kid.marked for kid in gm.campaign.party[:2]] == [(), ("scared",)]


@pytest.mark.parametrize("context", sorted(CONTEXTS))
def test_no_key_has_two_commands(context):
    keys = [key for _command, keys in Keymap().commands(context) for key in keys]
    assert len(keys) == len(set(keys))


async def test_the_mouse_marks_selects_rolls_and_chooses(party):
    async with playing(party) as gm:
        await click(gm, "Marta", offset=10)
        assert gm.kid("Marta").marked == ("upset",)
        await click(gm, "Pablo")
        for label in ("Roll", "Program", "Throw", "Push", "c  Exhausted", "Settle"):
            await click(gm, label)
        assert gm.kid("Pablo").marked == ("exhausted",)
        assert gm.view == "TableScreen"


KEYS = '# Mi configuración\n[table]\nmark_upset = "ñ"\n'


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_the_keys_are_read_as_utf_8(encoding):
    Path("keys.toml").write_text(KEYS, encoding)
    assert Keymap(Path("keys.toml")).keys("table", "mark_upset") == ("ñ",)


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
def test_keys_in_any_other_encoding_are_refused_with_the_cure(encoding):
    Path("keys.toml").write_text(KEYS, encoding)
    (problem,) = Keymap(Path("keys.toml")).problems
    assert problem.endswith("Save it as UTF-8.")
