"""A Mystery written as the game teaches it: six phases, locations, and lists of Conflicts."""

import pytest

from tests.notes.test_files import folder, titles
from tests.notes.test_forms import read, scene
from tests.storage.freeze import FIXTURES
from tests.support.lake import outline_in, prepare
from tests.support.outline import ConflictOutline as Conflict, outline_read, write_notes
from tracker.campaign.rolling.stakes import usual_stakes
from tracker.markdown.public import public_passages
from tracker.notes.parsed_notes import read_notes, read_text
from tracker.reports.prepared.mysteries import mystery_data
from tracker.rules import Skill
from tracker.rules.outcomes import RollKind

QUARRY = FIXTURES / "prepared" / "The quarry"
MOVE, TINKER, SNEAK = (Skill.MOVE,), (Skill.TINKER,), (Skill.SNEAK,)


def test_a_folder_comes_in_whole_and_reads_back():
    quarry = outline_read(read_notes(QUARRY))
    kids, pumps, crusher, showdown, aftermath = quarry.scenes
    assert [it.title for it in (kids, pumps, crusher, showdown, aftermath)] == [
        "Introducing the kids", "Pump house", "Crusher", "Showdown", "Aftermath",
    ]  # fmt: skip
    assert [it.description for it in crusher.conflicts] == ["The belt starts", "Read the dial"]
    assert showdown.conflicts == (Conflict("Lead it home before dawn", shared=True, extended=True),)
    assert public_passages(pumps.notes) == ["Third night. It sang again.", "It hums."]
    assert outline_read(read_text(write_notes(quarry), "again.md")) == quarry


@pytest.mark.parametrize(
    ("headings", "played"),
    [
        (
            "## Fase 1: Presentación de los niños|## Fase 2: Presentación del Misterio"
            "|## Fase 3: Resolver el Misterio|### Taller|### Caseta|## Fase 4: Enfrentamiento"
            "|## Fase 5: Consecuencias|## Fase 6: Cambio",
            "Presentación de los niños|Presentación del Misterio|Taller|Caseta|Enfrentamiento"
            "|Consecuencias",
        ),
        (
            "## INTRODUCING THE MYSTERY|## SHOWDOWN|## AFTERMATH|## LOCATIONS|### Mill|### Weir",
            "INTRODUCING THE MYSTERY|Mill|Weir|SHOWDOWN|AFTERMATH",
        ),
        (
            "## Introducing the Kids|## Solving the Mystery|## Mill|## Showdown at the weir"
            "|## Change",
            "Introducing the Kids|Mill|Showdown at the weir",
        ),
        ("## Scenes|### Showdown|### Mill", "Showdown|Mill"),
        ("## Mill|### Consecuencias|## Weir|### Consecuencias", "Mill|Weir"),
        ("## El cambio de guardia|## Cambio", "El cambio de guardia"),
    ],
)
def test_scenes_come_in_the_order_of_play(headings, played):
    fog = read("# Fog\n" + headings.replace("|", "\nText.\n") + "\nText.")
    assert [it.title for it in fog.scenes] == played.split("|")


def test_so_do_files_that_are_named_for_their_phases(tmp_path):
    names = ["Aftermath", "Introducing the kids", "Locations/Mill", "Showdown"]
    vault = folder(tmp_path / "Fog", {f"{name}.md": "Text." for name in names})
    assert titles(vault) == ["Introducing the kids", "Mill", "Showdown", "Aftermath"]


@pytest.mark.parametrize("main", ["Fog.md", "Contents.md"])
@pytest.mark.parametrize(
    "links",
    [
        "[[Old weir#Pier|There]], [[Places/mill]]",
        "- [a](Places/Old%20weir.md)\n- [b](<./Places/Mill.md>)",
        'https://a.example/Barn, [a][weir], [b](Places/Mill.md "t")\n\n[weir]: <Old weir.md>',
        "## Locations\n- [[Old weir]]\n- [[Mill]]",
    ],
)
def test_locations_come_as_the_main_file_links_them(tmp_path, main, links):
    places = {f"Places/{name}.md": "Text." for name in ("Barn", "Mill", "Old weir")}
    assert titles(folder(tmp_path / "Fog", places | {main: links})) == ["Old weir", "Mill", "Barn"]


@pytest.mark.parametrize(
    ("item", "expected"),
    [
        ("El perro: Movimiento, o queda Herido", ("El perro", MOVE, 1, True)),
        ("La verja no cede: Maña, Asustada si falla", ("La verja no cede", TINKER, 1, True)),
        ("Trepar (Movimiento). Es casi imposible", ("Trepar", MOVE, 3, False)),
        ("Trepar (Movimiento): si fallan, quedan heridos", ("Trepar", MOVE, 1, True)),
        ("**El muro** — movimiento o sigilo; dos éxitos", ("El muro", MOVE + SNEAK, 2, False)),
        ("Sneak past the guard or become Scared", ("Sneak past the guard", SNEAK, 1, True)),
        ("Lead the dog away: Move, extremely difficult", ("Lead the dog away", MOVE, 2, False)),
        ("The lock\n  - Skill: Tinker\n  - Difficulty: 2\n  - Threat: no",
         ("The lock", TINKER, 2, False)),
        ("The broken hatch will not move", ("The broken hatch will not move", (), 1, False)),
        ("The bull: it hits hard, in pen 7", ("The bull", (), 1, False)),
        ("If they fail, the ROBOT wakes", ("Mill", (), 1, False)),
        ("Open it [GM: a ROBOT] (Tinker)", ("Open it", TINKER, 1, False)),
        ("Move: the ROBOT follows", ("Mill", MOVE, 1, False)),
        ("If they run, Move or become Injured", ("Mill", MOVE, 1, True)),
        ("Hide (Sneak) or run for it (Move)", ("Hide or run for it", SNEAK + MOVE, 1, False)),
        ("Conflicto: el muro (Movimiento)", ("El muro", MOVE, 1, False)),
        ("Hide (Sneak). Then the gate (Move, ×3)", ("Hide", SNEAK, 1, False)),
        ("Climb: Move, not extremely difficult. No Condition", ("Climb", MOVE, 1, False)),
        ("Trepar: Movimiento. Sin Estado si fallan, sin amenaza", ("Trepar", MOVE, 1, False)),
        ("Climb: Move. Nobody leaves without a Condition", ("Climb", MOVE, 1, True)),
        ("Use Tinker to find the ROBOT", ("Mill", TINKER, 1, False)),
    ],
)  # fmt: skip
@pytest.mark.parametrize("over", ["### Trouble\n", "### Conflictos\n", "**Conflicts:**\n"])
def test_each_listed_item_is_a_conflict_however_it_is_phrased(over, item, expected):
    (found,) = scene(f"{over}- {item}").conflicts
    assert (found.description, found.skills, found.need, found.threat) == expected


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("### Trouble: The ice\nMove.", ["The ice"]),
        ("### Trouble 2: The ice\nIt cracks. Move.\n- Bonus: a skate", ["The ice"]),
        ("### Trouble: The ice (Move, ×2)\nIt cracks.", ["The ice"]),
        ("### Trouble\n#### The ice (Move)\nIt cracks.", ["The ice"]),
        ("### Conflicto: el hielo\nMovimiento.", ["El hielo"]),
        ("### Trouble: The yard\nDark.\n- Climb (Move)\n- Run (Move)", ["Climb", "Run"]),
        ("Flour.\n### Conflict: Anna did it\nShe hates Bea.", []),
        ("Conflict: Anna did it.", []),
        ("### Trouble: The yard\n- Climb (Move)\n- Run (Move)", ["Climb", "Run"]),
    ],
)
def test_a_heading_may_name_its_one_conflict(text, names):
    assert (mill := scene(text)).title == "Mill"
    assert [(it.description, it.skills) for it in mill.conflicts] == [(it, MOVE) for it in names]


def test_so_is_each_heading_under_conflicts():
    mill = scene(
        "### Trouble\n#### The dog\nMove.\n- Injured, on a failure\n#### The gate\nTinker."
    )
    assert [(it.description, it.skills, it.threat) for it in mill.conflicts] == [
        ("The dog", MOVE, True),
        ("The gate", TINKER, False),
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("## Showdown\nThis is an Extended Trouble, with a threat of 10.", [("Showdown", 10)]),
        ("## Enfrentamiento (Conflicto prolongado)\nCorren.", [("Enfrentamiento", 1)]),
        ("## Showdown\n### Trouble\n- Extended Trouble: stop it. Threat 12", [("Stop it", 12)]),
        ("## Final\nConflicto prolongado. Amenaza 12 por la lluvia", [("Final", 12)]),
        ("## Showdown\nWet.\n### Extended Trouble: stop it\nThreat 9", [("Stop it", 9)]),
        ("## Showdown\nHay. %% An Extended Trouble? %%", []),
        ("## Showdown\nThis is not an Extended Trouble.", []),
    ],
)
def test_a_showdown_that_calls_itself_extended_is_one(text, expected):
    (showdown,) = read(f"# Fog\n{text}").scenes
    assert [(it.description, it.need) for it in showdown.conflicts] == expected
    assert all(it.extended and it.shared and not it.threat for it in showdown.conflicts)


@pytest.mark.parametrize(
    ("terms", "multiple"),
    [
        ("Threat level: Normal", 2), ("Threat level: Difficult", 3),
        ("Threat: almost impossible", 4),
        ("**Nivel de amenaza:** difícil", 3),
        ("Amenaza 3 por cada niño", 3),
        ("Threat Level: 2 x number of kids", 2), ("Threat 4/kid", 4),
        ("Threat level – Normal. Climbing is almost impossible", 2),
        ("Threat level: Difficult, and with 2 successes he stirs", 3),
    ],
)  # fmt: skip
@pytest.mark.parametrize(
    "form",
    [
        "Extended Trouble: stop it. {}",
        "Extended Trouble: stop it.\n\n{}",
        "### Trouble\n- Stop it (extended). {}",
    ],
)
def test_a_threat_level_is_so_many_successes_for_each_kid(party, form, terms, multiple):
    prepare(party, f"# Fog\n## Showdown\n{form.format(terms)}")
    (conflict,) = next(iter(party.campaign.scenes.values())).conflicts.values()
    stakes = usual_stakes(RollKind.EXTENDED, list("abcd"), conflict)
    assert stakes.need == 4 * multiple
    assert not conflict.challenge.threat


@pytest.mark.parametrize(
    ("text", "needs"),
    [
        ("Hide (Sneak) or run (Move, x3)", (1, 3)),
        ("Hide (Sneak, x2) or run (Move)", (2, 1)),
        ("Hide (Sneak) or, almost impossible, run (Move)", (1, 3)),
        ("Hide (Sneak ×2 or Move ×3)", (2, 3)),
        ("Hide (Sneak or Move, ×2)", (2, 2)),
        ("Hide (Sneak), or run (Move, ×2)", (1, 2)),
        ("Get out: Sneak ×1 or Move ×3", (1, 3)),
    ],
)
@pytest.mark.parametrize("over", ["- ", "**Trouble:** ", "### Conflicts\n- "])
def test_each_skill_has_its_own_need(party, over, text, needs):
    mystery = prepare(party, f"# Fog\n## Mill\n{over}{text}").mystery
    (conflict,) = mystery_data(party.campaign, mystery)["scenes"][0]["conflicts"]
    assert conflict["needs"] == dict(zip(("sneak", "move"), needs, strict=True))
    assert "literal" not in write_notes(fog := outline_in(party.campaign, mystery))
    assert read(write_notes(fog)) == fog


@pytest.mark.parametrize(
    ("text", "needs"),
    [
        ("Sneak, or Move (extremely difficult)", (1, 2)),
        ("all roll Sneak to get by, or Move with three successes", (1, 3)),
        ("SNEAK 1 / MOVE 2", (1, 2)),
        ("Sigilo, casi imposible; Movimiento, normal", (3, 1)),
        ("Sigilo (1 éxito) o Movimiento (2 éxitos). Si fallan, ladra", (1, 2)),
        ("tiran Sigilo; con Movimiento hacen falta tres éxitos", (1, 3)),
        ("hide (Sneak) or run (Move). Almost impossible", (3, 3)),
        ("Sneak or Move, extremely difficult", (2, 2)),
    ],
)
def test_a_skill_has_the_need_that_is_written_nearest_to_it(text, needs):
    (found,) = scene(f"### Trouble\n- The dog: {text}").conflicts
    assert found.description[:7] == "The dog"
    assert found.skills == SNEAK + MOVE
    assert tuple(dict(found.skill_needs).get(it, found.need) for it in found.skills) == needs


@pytest.mark.parametrize(
    ("text", "name", "threat"),
    [
        ("Calm the dog: Charm or Empathize. If they fail, Injured.", "Calm the dog", True),
        ("Crossing the roof is a Trouble (Move).", "Crossing the roof", False),
        ("If they ask the cook (Charm), he talks.", "Ask the cook", False),
        ("Conflicto: colarse (Sigilo). Si fallan, quedan Asustados.", "Colarse", True),
        ("They roll **Move** (diff. 2).", "Mill", False),
    ],
)  # fmt: skip
def test_a_conflict_in_prose_has_a_name(text, name, threat):
    assert [(it.description, it.threat) for it in scene(text).conflicts] == [(name, threat)]


@pytest.mark.parametrize(
    ("text", "title"),
    [
        ("### The mast\nTall.", "The mast"),
        ("At last.\n### The mast\nExtended Trouble: stop it.", "The mast"),
        ("Extended Trouble: stop it.\n### If they fail\nIt flies.", "Showdown"),
        ("### Clues\n- Oil", "Showdown"),
    ],
)
def test_a_heading_under_showdown_is_its_title(text, title):
    assert [it.title for it in read(f"# Fog\n## Showdown\n{text}").scenes] == [title]


@pytest.mark.parametrize("as_files", [False, True])
def test_solving_the_mystery_gives_the_order_whatever_the_truth_links(tmp_path, as_files):
    main = "# Fog\n## The truth\n[[Roof]]\n## Solving the Mystery\n[[Yard]], then [[Roof]].\n"
    files = {"Fog.md": main, "Places/Roof.md": "Wet.", "Places/Yard.md": "Dry."}
    notes = files if as_files else {"Fog.md": f"{main}### Roof\nWet.\n### Yard\nDry."}
    assert titles(folder(tmp_path / "Fog", notes)) == ["Yard", "Roof"]


@pytest.mark.parametrize(("threat", "need"), [("2d6", 1), ("1000", 120)])
def test_a_threat_is_never_the_first_digits_of_a_word(threat, need):
    (conflict,) = scene(f"An Extended Trouble. Threat {threat}").conflicts
    assert conflict.need == need


@pytest.mark.parametrize(
    ("embed", "passages"),
    [
        ("![[Letter]]", ["Come alone.", "Burn this."]),
        ("![[Letter#Back|x]]", ["Burn this."]),
        ("- ![[letter.md]]", ["Come alone.", "Burn this."]),
        ("> ![](./Letter.md)", ["Come alone.", "Burn this."]),
        ("%% ![[Letter]] %%", []),
        ("GM only: ![[Letter]]", []),
        ("> [!secret]\n> ![[Letter]]", []),
    ],
)
def test_an_embedded_note_is_among_its_scenes_passages(tmp_path, embed, passages):
    notes = {"Mill.md": "## Clues\n- Oil", "Letter.md": "Come alone.\n\n## Back\nBurn this."}
    notes["Mill.md"] = f"{embed}\n\n{notes['Mill.md']}"
    scenes = {
        it.title: it for it in outline_read(read_notes(folder(tmp_path / "Fog", notes))).scenes
    }
    assert public_passages(scenes["Mill"].notes) == passages
    assert list(scenes) == ["Mill"]


@pytest.mark.parametrize(("embed", "passages"), [("Handouts/Letter", ["Come."]), ("Letter", [])])
def test_of_two_notes_with_one_name_only_the_one_that_is_meant(tmp_path, embed, passages):
    notes = {"Mill.md": f"![[{embed}]]", "Handouts/Letter.md": "Come.", "Notes/Letter.md": "ROBOT."}
    (mill,) = outline_read(read_notes(folder(tmp_path / "Fog", notes))).scenes
    assert public_passages(mill.notes) == passages


@pytest.mark.parametrize("label", ["*Clues*", "**Pistas:**", "Things to find:", "Clues"])
def test_a_bare_label_is_no_passage(label):
    assert public_passages(f"**Keep out!**\n\n{label}\n\n- Oil") == ["Keep out!", "• Oil"]


@pytest.mark.parametrize(
    "text",
    [
        "### Echo (Uncanny 2, Strong 3)\nIt repeats.",
        "- **Echo** (Uncanny 2, Strong 3): it repeats (Year 7).",
        "### Echo\nIt repeats. UNCANNY (2), and STRONG (3).",
        "### Echo\nIt repeats. Special attributes: Uncanny 2, Strong 3.",
    ],
)
def test_special_attributes_are_traits(text):
    (echo,) = read(f"# Fog\n## People\n{text}").people
    assert [(it.name, it.need) for it in echo.traits] == [("Uncanny", 2), ("Strong", 3)]


@pytest.mark.parametrize("text", ["Seen twice (May 3, June 4).", "%% (Robot 2, Secret 3) %%"])
def test_other_brackets_are_not(text):
    assert [it.traits for it in read(f"# Fog\n## People\n### Echo\n{text}").people] == [()]


def test_an_article_does_not_number_a_file(tmp_path):
    names = ["Mill", "Weir", "A barn"]
    notes = {f"{name}.md": f"# Scene {n}: {name}\nText." for n, name in enumerate(names, 1)}
    assert titles(folder(tmp_path / "Fog", notes)) == names


def test_an_embedded_list_of_scenes_still_says_where_they_are(tmp_path):
    notes = {
        "Fog.md": "![[Locations]]",
        "Locations.md": "## Mill\nFlour.",
        "Old robots.md": "Rust.",
    }
    assert titles(folder(tmp_path / "Fog", notes)) == ["Mill"]


def test_a_long_name_is_no_sentence():
    name = "María de los Ángeles Fernández de la Vega"
    fog = read(f"# Fog\n## People\n- {name}: conserje\n- They all know where it sleeps: the barn")
    assert [it.name for it in fog.people] == [name]


@pytest.mark.parametrize(
    ("main", "order"), [("[[Weir]], [[Barn]]", "Weir Barn Mill"), ("Grey.", "Mill Weir Barn")]
)
def test_files_that_are_numbered_only_inside_go_by_links_and_then_by_number(tmp_path, main, order):
    names = enumerate(("Mill", "Weir", "Barn"), 1)
    places = {f"{name}.md": f"# Lugar {n}: {name}\nText." for n, name in names}
    assert titles(folder(tmp_path / "Fog", places | {"Fog.md": main})) == order.split()


def test_an_embedded_diary_is_no_scene_for_its_numbered_pages(tmp_path):
    notes = {"Mill.md": "![[Diary]]", "Diary.md": "## Page 3\nIt sang.\n## Page 9\nIt left."}
    assert titles(folder(tmp_path / "Fog", notes)) == ["Mill"]


def test_numbered_headings_need_no_language(tmp_path):
    notes = {
        "abenteuer.md": "# Nebel\nKurz.\n## Hintergrund\nAlt.\n## Teil 1: Dorf\n"
        "### Szene 1: Mühle\nMehl.\n### Szene 2: Wehr\nNass.",
        "npcs.md": "# Nebel - Leute\nAlle.\n## Freunde\n### Ida Alm\nBackt.",
    }
    fog = outline_read(read_notes(folder(tmp_path / "export", notes)))
    assert fog.title == "Nebel"
    assert [it.title for it in fog.scenes] == ["Mühle", "Wehr"]
    assert [it.name for it in fog.people] == ["Ida Alm"]


def test_a_file_with_one_heading_goes_by_it(tmp_path):
    notes = {"02ch.md": "\\newpage\n\n## Mill\nFlour.", "03ch.md": "## Weir\nWet."}
    assert titles(folder(tmp_path / "Fog", notes)) == ["Mill", "Weir"]
