"""The ways in which GMs write each thing, one at a time."""

from itertools import product

import pytest

from tests.support.outline import (
    ConflictOutline as Conflict,
    Outline,
    SceneOutline,
    conflict_outline,
    outline_read,
    write_notes,
)
from tracker.campaign.events.notes_source import PartKind
from tracker.campaign.events.records import Trait
from tracker.errors import Refused
from tracker.markdown.public import public_text
from tracker.notes.parsed_notes import read_text
from tracker.notes.passages import as_parts
from tracker.rules import Skill

SNEAK, MOVE, CHARM = (Skill.SNEAK,), (Skill.MOVE,), (Skill.CHARM,)


def read(text):
    return outline_read(read_text(text, "notes.md"))


def scene(text):
    (only,) = read(f"# Fog\n## Mill\n{text}").scenes
    return only


def table(*rows):
    return "\n".join(
        [f"|{rows[0]}|", "|-" * (rows[0].count("|") + 1) + "|", *(f"|{row}|" for row in rows[1:])]
    )


@pytest.mark.parametrize(
    ("text", "title", "scenes"),
    [
        ("# Fog\n## Mill\na\n## Mill\nb", "Fog", ["Mill", "Mill"]),
        ("Fog\n===\n\nMill\n---\nIt creaks.\n---\nb", "Fog", ["Mill"]),
        (
            "# Fog\n## Hook\na\n## Trail\n**Stage 1: Mill**\na\n\n**Stage 2: Weir**\nb",
            "Fog",
            ["Mill", "Weir"],
        ),
        ("# Mill\na\n# Weir\nb", "notes", ["Mill", "Weir"]),
        ("# Fog\n# Mill\na\n# Weir\nb", "Fog", ["Mill", "Weir"]),
        ("# Fog\nIntro\n# 1. Mill\na\n# 2. Weir\nb", "Fog", ["Mill", "Weir"]),
        ("---\ntitle: 'Fog'\n---\n## Mill\na\n## Weir\nb", "Fog", ["Mill", "Weir"]),
        (
            "# **Fog** (1984)\n## 🌫️ LOCATIONS:\n### **2) Mill**\n### IV. Weir",
            "Fog (1984)",
            ["Mill", "Weir"],
        ),
        (
            "# Fog\n## Localización 1: Mill\n### Pistas encontradas\n## Scene 2",
            "Fog",
            ["Mill", "Scene 2"],
        ),
        ("# Fog\n## 1 Mill\n## 2 Weir", "Fog", ["Mill", "Weir"]),
        ("# Fog\n## 12 Elm Street\n## Weir", "Fog", ["12 Elm Street", "Weir"]),
        ("# Fog\n## Escena 3 – La pista\n## [[Weir|The weir]]", "Fog", ["La pista", "The weir"]),
        ("# Fog\n## Act 1\n### Mill\na\n## Act 2\nb\n### Weir\nc", "Fog", ["Mill", "Weir"]),
        ("# Fog\n## Mood\na\n## Plot\n### Act 1\nb\n### Act 2\nc", "Fog", ["Act 1", "Act 2"]),
        ("# Fog\n## Countdown\n### Day 1\na\n### Day 2\nb\n## Mill\nc", "Fog", ["Mill"]),
        ("# Fog\n## The case\n### Mill\na\n### Weir\nb", "Fog", ["Mill", "Weir"]),
        ("# Fog\n## Tips for the GM\na\n## Mill\nb\n## Useful items\nc", "Fog", ["Mill"]),
        ("# Fog\n## Mood\na\n## Sequence of play\n### Mill\n### Weir", "Fog", ["Mill", "Weir"]),
        ("# Fog\n## Mill\na\n### Loft\nb", "Fog", ["Mill"]),
        ("# Fog\n## Prep\na\n### Mill\nb\n### Weir\nc", "Fog", ["Mill", "Weir"]),
        ("# Fog\n## Places\n### Mill\na\n#### Loft\nb\n#### Pit\nc", "Fog", ["Mill"]),
        ("# Fog\n## Places\n### Orte\n## Mill\na\n## Weir\nb", "Fog", ["Mill", "Weir"]),
        ("# Fog\n## Places\n- A box left on the steps\n  - a", "Fog", ["A box left on the steps"]),
        (
            "# Fog\n## Places\n### Mill\n### The secret\n### Epilogue",
            "Fog",
            ["Mill", "The secret", "Epilogue"],
        ),
        ("# Fog\n## Places\n- **Mill:** a\n- **Weir** — b", "Fog", ["Mill", "Weir"]),
        ("# Fog\n## Mill\n```\n## Weir\n```", "Fog", ["Mill"]),
        ("# Fog\nThey roll **Move** (diff. 2).", "Fog", []),
    ],
)
def test_titles_and_scenes(text, title, scenes):
    outline = read(text)
    assert outline.title == title
    assert [each.title for each in outline.scenes] == scenes


def test_parts_follow_their_scene_when_all_headings_have_one_level():
    mill, weir = read(
        "# Fog\n## Mill\n## Rolls\n- Hide (Sneak)\n## Clues\n- a\n## Weir\n## Clues\n- b"
    ).scenes
    assert mill.conflicts == (Conflict("Hide", SNEAK),)
    assert mill.clues == ("a",)
    assert weir.clues == ("b",)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("- Hide (Sneak, x2)", ("Hide", SNEAK, 2)),
        ("- Hide from Mr. Berg (Sneak/Move, 3 successes)", ("Hide from Mr. Berg", SNEAK + MOVE, 3)),
        ("### Rolls\n1. Hide (sneak, hard)", ("Hide", SNEAK, 2)),
        ("### Rolls\n- **Hide** (Sneak 2)", ("Hide", SNEAK, 2)),
        ("### Rolls\n- Hide: **Sneak**", ("Hide", SNEAK, 1)),
        ("### Rolls\n- Hide: Sneak, diff. 2", ("Hide", SNEAK, 2)),
        ("- **SIGILO** (Dificultad: 3) — cruzar el patio", ("Mill", SNEAK, 3)),
        ("**Sneak (diff. 2)** to get in", ("Mill", SNEAK, 2)),
        ("- **Sneak** (Body, diff 2)", ("Mill", SNEAK, 2)),
        ("- **Sneak** (Body) (diff. 2)", ("Mill", SNEAK, 2)),
        ("- *Sneak* (diff. 2)", ("Mill", SNEAK, 2)),
        ("- **Sneak**, difficulty 2: hide", ("Mill", SNEAK, 2)),
        ("Una tirada de **Carisma** basta.", ("Mill", CHARM, 1)),
        ("> It takes Sneak or Move (diff. 2).", ("Mill", SNEAK + MOVE, 2)),
        ("- **Luck** (diff. 2): the door holds", ("Luck", (), 2)),
        ("### Rolls for this scene\n- Hide (Sneak)", ("Hide", SNEAK, 1)),
        ("### Tiradas de dados\n**Huir** (Sigilo, dif. 2). Ruido.", ("Huir", SNEAK, 2)),
        ("Pueden usar **Carisma** para calmarlo.", ("Mill", CHARM, 1)),
        (table("Roll|Need", "**Move** up the wall|2"), ("Mill", MOVE, 2)),
        ("### Rolls\n- **Move** (diff. 14)", ("Mill", MOVE, 9)),
        (table("Skill|Diff.|Result", "Move|2|He is a robot"), ("Mill", MOVE, 2)),
        (table("#|Task|Roll", "1|Jump|Move (2)"), ("Jump", MOVE, 2)),
        (
            table("Acción|Habilidad|Dificultad", "Saltar|Movimiento (Cuerpo)|Difícil (2)"),
            ("Saltar", MOVE, 2),
        ),
        (table("Action|Skill|Difficulty", "Jump|Move|2 (3 at night)"), ("Jump", MOVE, 2)),
    ],
)
def test_conflicts(text, expected):
    assert [(each.description, each.skills, each.need) for each in scene(text).conflicts] == [
        expected
    ]


@pytest.mark.parametrize(
    "text",
    [
        "## Countdown\n- Rain (ROBOT), [the weir](a.md)",
        "## Countdown\n### Rain\nAnd hail [ROBOT].",
        "## Countdown\n" + table("Day|Event", "1|Rain (a ROBOT (old))"),
        "## Clues\n### Rain (ROBOT)\nAnd hail [ROBOT].",
    ],
)
def test_a_step_or_a_heading_keeps_its_brackets_for_the_gm(text):
    fog = read(f"# Fog\n{text}")
    (words,) = fog.countdown + fog.clues
    assert "ROBOT" in words
    assert "ROBOT" not in public_text(words)
    assert "Rain" in public_text(words)


def test_a_column_of_threats():
    found = scene(
        table("Action|Skill|Threat", "a|Move|yes", "b|Move|no", "c|Move|Scared")
    ).conflicts
    assert [(each.threat, each.notes) for each in found] == [
        (True, ""),
        (False, ""),
        (True, "**Threat:** Scared"),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "**Berg** (age 9) has a **torch** (+1) and a **map** (p. 4).",
        "- Berg (contact)\n- Flour (3)\n\n- **Move** along, he says.",
        "`**Sneak** (diff. 2)`".join(["```\n", "\n```"]),
        table("d6|Event|Kids", "1|Rain|2"),
        table("Action|Skill|Difficulty", "Jump|Athletics|15", "Hide|Stealth|12"),
        "- **Move** (diff. 14)",
        "- Climb the wall\n- Open the door",
        table("Roll|Result", "1–3|Rain", "4–6|Fog"),
        "<details>\nMap\n</details>\n\n\n[map]: mill.png\n\n---\n\n![[mill.png]]",
    ],
)
def test_other_text_stays_as_written(text):
    assert scene(text) == SceneOutline("Mill", text)


@pytest.mark.parametrize(
    "text",
    [
        "- Hide (Sneak): he is a ROBOT",
        "- **Sneak** (diff. 2): hide, or the ROBOT wakes",
        "- **Sneak** (diff. 2): he is a ROBOT",
        "They roll **Sneak** (diff. 2) to notice the ROBOT.",
        "Tirada de **Sigilo** para entender que es un ROBOT.",
        table("Action|Skill", "Hide (the ROBOT hears)|Sneak", "Run. A ROBOT follows|Move"),
        "### Clues\n- Oil\n  - ROBOT\n- Oil <!-- ROBOT -->\n- Oil %%ROBOT%%\n- Oil -> ROBOT",
        "### Clues\n- Oil *(DJ: ROBOT)*\n- Oil. **Secret:** ROBOT\n- [[ROBOT|He]] leaks\n\n> ROBOT",
        "### Clues\n- Oil (ROBOT)\n- Oil [by a ROBOT]\n- Oil \\[ROBOT\\]\n- Oil. GM note - ROBOT",
        "### Clues\n- Oil _(ROBOT)_\n- Oil [a [ROBOT](a.md)]",
        "### Clues\n- Oil!(ROBOT)\n- Oil. Note to self: ROBOT",
        "### Clues and secrets\n#### Who did it\nThe ROBOT\n#### Clues\n- Oil",
        "### Clues\n#### Long-running secrets\n- The ROBOT",
        "### Clues\n- Oil\n#### GM only\n- ROBOT",
        "### Clues\n- Oil\n\n**Secrets**\n- ROBOT\n### Clues\n- Oil\n\nGM only:\n- ROBOT",
        "### Clues\n- Oil\n\n<details><summary>Spoiler</summary>\n\n- ROBOT\n\n</details>",
        "### Clues\n- Oil %% it is\n- a ROBOT %%",
        "The ROBOT is in the loft (Investigate).",
        "### Clues\n" + table("Meaning|Clue", "ROBOT|Oil"),
        "## Weir (the ROBOT's lair)\n## Loft %%ROBOT%%",
        "## People\n### Berg, a ROBOT\n### Ek (ROBOT)\n### Ro — ROBOT\n#### They know\nROBOT",
        "## People\n### Berg\n#### What the kids know\nTall.\n> [!gm] ROBOT\n##### But\nROBOT",
        "## People\n" + table("Name|What the kids know", "Berg|ROBOT"),
    ],
)
def test_what_can_become_public_holds_no_secret(text):
    outline = read(f"# Fog\n## Mill\n{text}")
    public = [(one.name, one.known, one.clues) for one in outline.people]
    for each in outline.scenes:
        public += [each.title, each.clues, *(conflict.description for conflict in each.conflicts)]
    assert "ROBOT" not in repr(public)
    assert repr(outline).count("ROBOT") >= text.count("ROBOT")


@pytest.mark.parametrize(
    "text",
    [
        "### Berg\n#### Looks\nTall\n#### Secret\nNone\n### Dr. Ek",
        "### Villains\n#### Berg\n### At school\n#### Dr. Ek",
        "They are few.\n\n**Berg:** tall\n\n**Wants:** sleep\n\n**Dr. Ek**: short",
        "**Berg**\nTall\n- Drives a van\n\n**Dr. Ek** is short.",
        "- Berg, the miller\n- **Dr. Ek** (54)\n- Nobody else lives here any more.",
        table("#|Who|Age", "1|[[Berg]]|40", "2|**Dr. Ek**|54") + "\n### BERG\nTall",
        "### Berg\n## Mill\n### NPCs\n- **Dr. Ek:** hiding",
    ],
)
def test_people(text):
    assert [person.name for person in read(f"# Fog\n## People\n{text}").people] == [
        "Berg",
        "Dr. Ek",
    ]


def test_children_are_counted_unless_they_are_hated():
    (berg,) = read("# Fog\n## People\n### Berg\n- Children 2\n- Hates children 3").people
    assert berg.traits == (Trait("Hates children", 3),)
    assert berg.notes == "- Children 2"


def test_a_number_is_not_always_a_trait():
    (berg,) = read(
        "# Fog\n## People\n### Berg\n- Age 9\n- Strong (3)\n- Born 1950\n- Sly 2: lies"
    ).people
    assert berg.traits == (Trait("Strong", 3), Trait("Sly", 2))
    assert berg.notes == "- Age 9\n- Born 1950\n- Sly 2: lies"


@pytest.mark.parametrize(
    ("text", "steps"),
    [
        ("Rain.  \n\nFlood.", ("Rain.", "Flood.")),
        ("- [x] Rain\n- [ ] Flood", ("Rain", "Flood")),
        (table("#|Event", "1|Rain", "2|Flood"), ("Rain", "Flood")),
        (table("Day|Event|Sign", "1|Rain|Frogs"), ("Day 1: Rain\n\n**Sign:** Frogs",)),
    ],
)
def test_countdowns(text, steps):
    assert read(f"# Fog\n## Countdown\n{text}").countdown == steps


def test_a_long_name_is_shortened_reported_and_kept():
    long = " ".join(["windmill"] * 20)
    reading = read_text(f"# Fog\n## Scenes\n### {long}\n- Climb the {long} (Move)", "notes.md")
    (mill,) = outline_read(reading).scenes
    assert mill.title == long[:116] + "…"
    assert mill.notes == long
    assert mill.conflicts[0].notes == f"Climb the {long}"
    (doubt,) = reading.doubts
    assert doubt[:18] == "notes.md, line 3: "
    assert doubt[-20:] == " And 1 more like it."


@pytest.mark.parametrize("opening", ["```", "<!--", "<!-- literal -->"])
def test_a_block_left_open_is_reported(opening):
    reading = read_text(f"# Fog\n## Mill\n{opening}\n## Weir\nWet.", "notes.md")
    assert outline_read(reading).scenes == (SceneOutline("Mill", f"{opening}\n## Weir\nWet."),)
    assert reading.doubts == [
        "notes.md, line 3: This code or HTML is never closed, so all after it is notes."
    ]


def test_only_what_would_be_misread_is_written_as_literal():
    scenes = (SceneOutline("Clues", "*Dark.*"), SceneOutline("Weir", "# Loud", clues=("Oil",)))
    assert write_notes(Outline("Fog", scenes=scenes)) == (
        "# Fog\n\n## Scenes\n\n### Clues <!-- literal -->\n\n*Dark.*\n\n"
        "### Weir\n\n<!-- literal -->\n# Loud\n<!-- /literal -->\n\n#### Clues\n\n- Oil\n"
    )


def test_two_people_of_one_name_are_one_and_the_gm_is_told():
    notes = read_text("# Fog\n## People\n### Berg\na\n### BERG\nb\n## Mill", "notes.md")
    assert [(each.name, each.notes) for each in outline_read(notes).people] == [("Berg", "a\n\nb")]
    assert notes.doubts == ["notes.md, line 5: “BERG” comes twice, and was taken for one person."]


@pytest.mark.parametrize(
    ("passage", "expected"),
    [
        ("Hide (Sneak, ×2, threat): he hears", Conflict("Hide", SNEAK, 2, True, notes="he hears")),
        (
            "- The ladder is rotten. It breaks.",
            Conflict("The ladder is rotten", notes="It breaks."),
        ),
        (
            "> They need **Move** (diff. 3).",
            Conflict("", MOVE, 3, notes="They need **Move** (diff. 3)."),
        ),
    ],
)
def test_a_passage_as_a_conflict(passage, expected):
    assert list(map(conflict_outline, as_parts(passage, PartKind.CONFLICT))) == [expected]


@pytest.mark.parametrize(
    "passage",
    [
        "**Berg:** The miller.\n\n- Strong 3",
        "## Berg\nThe miller.\n- Strong 3",
        "Berg\nThe miller.\n\nTraits: Strong 3",
    ],
)
def test_a_passage_as_a_person(passage):
    (berg,) = as_parts(passage, PartKind.PERSON)
    assert berg.name == "Berg"
    assert berg.text == "The miller."
    assert berg.traits == (Trait("Strong", 3),)


@pytest.mark.parametrize("kind", sorted(set(PartKind) - {PartKind.MYSTERY}))
def test_any_passage_can_become_any_kind_of_part(kind):
    leads = ("", "- ", "> ", "## ", "Conflict: ", "| a |\n|---|\n| ")
    rolls = ("", "**Sneak**", "(Move, ×2)", "Charm", "%% x %%")
    for lead, one, joint, other in product(leads, rolls, (" and then ", " or ", ".\n\n"), rolls):
        assert as_parts(f"{lead}Pick {one}{joint}{other}", kind)[0].kind is kind


def test_a_passage_as_a_clue_or_a_step():
    def as_clue(passage):
        return as_parts(passage, PartKind.CLUE)[0].text

    assert (
        as_clue("> Oil, *still* warm") == as_clue("- Oil, *still* warm\r\n") == "Oil, *still* warm"
    )
    assert as_clue("3. Rain\n   and hail") == "Rain\nand hail"
    with pytest.raises(Refused, match="no text"):
        as_clue(" \n")


def test_handouts_are_the_mysterys_own_text_and_not_scenes():
    fog = read("# Fog\n## Scenes\n### Mill\n## Ayudas de juego\n### Carta\n> Ven sola.")
    assert [scene.title for scene in fog.scenes] == ["Mill"]
    assert "> Ven sola." in fog.notes


def test_what_is_commented_out_stays_in_the_notes_whatever_it_holds():
    outline = read(
        "# Fog\n## People\n### Berg\n#### What the kids know\nA miller.\n\n%%\nHe\n\nlies\n%%\n"
        "## Scenes\n### Mill\n#### Clues\n- Oil %%it is\n\n  blood%% on a step\n"
        "%%\n- Dropped\n\n### Weir\n%%\n- A boot"
    )
    (berg,), (mill,) = outline.people, outline.scenes
    assert berg.known == "A miller."
    assert berg.notes == "%%\nHe\n\nlies\n%%"
    assert mill.clues == ("Oil on a step", "A boot")
    assert "blood" in mill.notes
    assert "%%\n- Dropped\n\n### Weir\n%%" in mill.notes
    assert read(write_notes(outline)) == outline


@pytest.mark.parametrize("text", ["a %% b\n%%", "```mermaid\n%% a\n```", "`%%`\n\n%%\na\n%%"])
def test_marks_that_open_no_comment_hide_no_scene(text):
    outline = read(f"# Fog\n## Mill\n{text}\n## Weir\n%%\nb\n%%")
    assert [each.title for each in outline.scenes] == ["Mill", "Weir"]
