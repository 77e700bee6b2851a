"""Mysteries in several styles, and the one in the docs."""

import re
from pathlib import Path

import pytest

from tests.benchmarks.make_mystery import make_mystery
from tests.support.outline import ConflictOutline as Conflict, outline_read, write_notes
from tracker.campaign.events.records import Trait
from tracker.locale import Language, set_language
from tracker.notes.parsed_notes import read_notes, read_text
from tracker.rules import Skill

MYSTERIES = Path(__file__).with_name("mysteries")
DOCS = Path(__file__).parents[2] / "docs"


def rolls(scene):
    return [(each.description, each.skills, each.need, each.threat) for each in scene.conflicts]


def test_a_first_level_heading_for_every_section():
    reading = read_notes(MYSTERIES / "ferry.md")
    ferry = outline_read(reading)
    kiosk, deck, aftermath = ferry.scenes
    assert ferry.title == "THE LAST FERRY"
    assert kiosk.title == "The kiosk"
    assert deck.title == "On deck"
    for text in ("selling tickets", "The GM picks the pace."):
        assert text in ferry.notes
    assert aftermath.notes == "The council sells the ferry for scrap."
    assert ferry.countdown == (
        "Gulls fly backwards over the sound.",
        "A classmate boards, and comes home a year older.\n- Nobody else notices.",
        "The ferry does not come back.",
    )
    assert [(person.name, person.known, person.traits) for person in ferry.people] == [
        ("Ingrid Sand", "", (Trait("Iron nerves", 2),)),
        ("Old Tor", "", ()),
    ]
    assert "her father" in ferry.people[1].notes
    assert ferry.people[1].notes.endswith("cap under his bed.")
    assert rolls(kiosk) == [("The kiosk", (Skill.EMPATHIZE,), 1, False)]
    assert kiosk.clues == ("The ticket roll is dated next summer.", "Wet boots stand by the till.")
    assert "(GM: they are Tor's)" in kiosk.notes
    assert deck.conflicts == (
        Conflict(
            deck.title,
            (Skill.MOVE, Skill.FORCE),
            2,
            notes="reach the wheelhouse. Whoever fails is soaked.",
        ),
        Conflict(deck.title, (Skill.INVESTIGATE,), 3, notes="the log is in Tor's handwriting."),
        Conflict("Calm the echo", (Skill.CHARM,), 2, threat=True, notes="It screams otherwise."),
    )
    assert deck.clues == ("The clock in the cabin runs backwards.",)
    assert "the echo is here" in deck.notes
    assert "| 2d6 | Seen in the fog |\n|:---:|---|\n| 2–6 | A buoy |" in deck.notes
    assert reading.doubts == [
        "ferry.md, line 37: Part of this clue seems private, and is in the notes."
    ]


def test_a_language_that_we_do_not_speak():
    reading = read_notes(MYSTERIES / "funkturm.md")
    tower = outline_read(reading)
    assert tower.title == "Der stumme Funkturm"
    assert [(scene.title, scene.conflicts) for scene in tower.scenes[1:]] == [
        ("Am Zaun", ()),
        ("Im Keller", ()),
    ]
    assert "Über den Zaun klettern" in tower.scenes[1].notes
    assert tower.scenes[2].notes.startswith("#### Vorlesen\n\n> Es riecht nach warmem Staub.")


def test_a_vault_in_spanish():
    marsh = outline_read(read_notes(MYSTERIES / "pantano"))
    assert marsh.title == "Lo que devuelve el pantano"
    assert marsh.countdown == (
        "**Viernes**\n\nEl agua baja otro metro.",
        "**Domingo**\n\nLos vecinos de 1961 salen a misa.",
    )
    guard, nun = marsh.people
    assert guard.name == "Marcial"
    assert nun.name == "Sor Inés"
    assert nun.notes == "la última maestra"
    assert guard.traits == (Trait("Testarudo", 3), Trait("Buen oído", 2))
    assert guard.clues == ("Lleva barro en las botas",)
    for text in ("el guarda de la presa", "%%Toca él la campana.%%", "viene de la iglesia"):
        assert text in guard.notes
    dam, belfry = marsh.scenes
    assert dam.title == "La presa"
    assert belfry.title == "El campanario"
    assert dam.notes == (
        "[[Marcial|El guarda]] no deja pasar a nadie.\n\n> [!tip] Ritmo\n> Corta en cuanto crucen."
    )
    assert dam.conflicts == (
        Conflict(
            "Cruzar la pasarela",
            (Skill.SNEAK, Skill.MOVE),
            2,
            True,
            False,
            "si fallan, llama a sus casas.",
        ),
        Conflict("Abrir la compuerta entre todos", (Skill.FORCE,), 6, shared=True),
    )
    assert rolls(belfry) == [("El campanario", (Skill.COMPREHEND,), 2, False)]
    assert marsh.clues == ("La cuerda está seca.", "Faltan tres barcas.")
    assert belfry.clues == ()
    assert "Alguien la cambió" in marsh.notes


@pytest.mark.parametrize("name", ["ferry.md", "funkturm.md", "pantano"])
def test_notes_that_were_read_are_written_with_no_marks_and_read_back(name):
    outline = outline_read(read_notes(MYSTERIES / name))
    written = write_notes(outline)
    assert "<!--" not in written
    assert outline_read(read_text(written, "again.md")) == outline


@pytest.mark.parametrize(
    ("page", "language", "trait", "known"),
    [
        ("guide/preparing.md", Language.ENGLISH, "Suspicious", "She rents out the boats."),
        ("guia/preparar.md", Language.SPANISH, "Suspicaz", "Alquila las barcas."),
    ],
)
def test_the_mystery_in_the_docs_is_what_the_tracker_writes(page, language, trait, known):
    example = re.search(r"(?s)```markdown\n(.*?)```", (DOCS / page).read_text("utf-8"))[1]
    reading = read_text(example, page)
    lake = outline_read(reading)
    (vera,), (boathouse,) = lake.people, lake.scenes
    assert vera.name == "Vera Holm"
    assert vera.known == known
    assert vera.traits == (Trait(trait, 2),)
    assert [(each.skills, each.need, each.threat, each.shared) for each in boathouse.conflicts] == [
        ((Skill.CHARM, Skill.SNEAK), 2, True, False),
        ((), 5, False, True),
    ]
    assert len(lake.countdown) == 2
    assert len(boathouse.clues) == 1
    assert reading.doubts == []
    set_language(language)
    assert write_notes(lake) == example


def test_the_benchmark_mystery_is_read_in_full():
    text = make_mystery(200_000)
    reading = read_text(text, "winter.md")
    assert 198_000 < len(text.encode()) < 202_000
    assert [(len(each.conflicts), len(each.clues)) for each in outline_read(reading).scenes] == [
        (3, 3)
    ] * 60
    assert len(outline_read(reading).people) == 20
    assert reading.doubts == []
