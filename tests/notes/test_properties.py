"""What holds for any text: it comes back as it went out, and no word of it is lost."""

import itertools
import random
import re

import msgspec
import pytest

from tests.support.outline import (
    ConflictOutline,
    Outline,
    PersonOutline,
    SceneOutline,
    outline_read,
    write_notes,
)
from tracker.campaign.events.notes_source import PartKind
from tracker.campaign.events.records import Trait
from tracker.campaign.model.validation import clean_text
from tracker.locale import Language, speaking
from tracker.markdown.blocks import normalised
from tracker.notes.parsed_notes import read_notes, read_text
from tracker.notes.passages import as_parts
from tracker.rules import Skill
from tracker.text.strings import name_key, one_line

SEEDS = range(150)

# Each @ becomes a word that is nowhere else.
NAMES = [
    *["@", "@ @", "Íñigo @", "Clues", "Escenas", "The truth", "What the kids know", "Aftermath"],
    *["1. @", "12 @", "Scene 2: @", "NPC: @", "Act 1", "@ (@)", "@, @", "@: @", "@ — @", "@. @"],
    *["**@**", "[[@]]", "[@](@)", "@ #", "# @", "- @", "> @", "<b>@</b>", "@ &amp; @", "@\\", "`@"],
    *["@ <!-- literal -->", "@ <!-- @ -->", "%%@%%", "@ (Sneak)", "@ 2", "@ if @", "@ → @", "---"],
    *["@  @", "@ | @", "```", "?", "🤖", "> " * 30 + "@", "- " * 30 + "@", "Age", "~~@~~", "@_@_"],
]
PASSAGES = [
    *["@ @.", "@\n@", "@  \n@", "\t@", "    @", " @", "@\n---", "@\n===", "---", "***", "\u00a0"],
    *[
        "- @\n- @",
        "1. @\n   - @",
        "- [ ] @",
        "-\t@\n\n\t@",
        "- @ 2",
        "- Sharp ears 2",
        "-",
        "[a]: @",
    ],
    *["```\n@", "```\n# @\n```", "~~~", "<div>\n@", "<!-- @", "<script>@", "%% @ %%", "<pre>"],
    *["<!-- literal -->", "<!-- /literal -->", "<!-- /literal 2 -->", "---\ntags: [@]\n---"],
    *["> @", "> [!clue] @", "> [!tip] @\n> @", "![[@.png]]", "[[@|@]]", "@ (GM: @)", "@ → @"],
    *["**@:** @", "**@ (@):** @\n**@**: @", "- **@** — @", "- @: @", "**Clues:**", "Pista: @"],
    *["Rolls:\n- @ (Move)", "**Traits:** @ 2, @", "- Pistas:\n  - @\n  - @", "*Keen eyes 3* @"],
    *[
        "@ **Sneak** (diff. 2) to @. @",
        "- **@** (dif. 3): @",
        "- **Maña** (dif. 12, @): abrir el @",
    ],
    *["- @ (Sneak or @, threat): @", "- @ (any skill, ×4, shared)\n\n  @", "- @: **Move** (@ 2) @"],
    *[
        "- Climb @, or @",
        "- [@](@) <!-- @ --> (Force): @ **Move** (diff. 2)",
        "**Charm** (diff. 2)",
    ],
    "| Action | Skill | Difficulty | @ |\n|-|-|-|-|\n| @ (@) | **Move** | 2 | @ |",
    "| Tarea | Tirada | Dif. | Amenaza |\n|-|-|-|-|\n| @ | @ | @ | @ | @ |",
    "| @ | @ | @ |\n|-|-|-|\n| @ | **Klettern** | 2 |",
    "| Name | @ |\n|-|-|\n| [[@|@]] | @ |\n| **@**, @ | @ \\| @ |",
    "| @ | @ |\n|-|-|\n| 1 | @ |",
    "| Clue | Where |\n|-|-|\n| @ | @ |",
    "| @ | @ |\n|-|-|",
]
NOISE = [
    *"\\*_`[]()<>&#|~%:;,.!-+=×/ \t\n\u00a0\u3000\u200b19añ²",
    "  ",
    "<!--",
    "-->",
    "&#35;",
    "**",
]
HEADINGS = [
    *[
        "@",
        "@",
        "@",
        "1. @",
        "2 @",
        "@ (@)",
        "Act 1: @",
        "NPC: @",
        "[[@|@]]",
        "@ " * 30,
        "Clues: @",
    ],
    *["Truth", "Aftermath", "Countdown", "People", "Scenes", "Clues", "Conflicts", "Traits"],
    *["What the kids know", "Read aloud", "PNJ (@)", "Lugares", "Tiradas", "**3. @**"],
]


class Inventor:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.words = ("Zq" + "".join(each) for each in itertools.product("bcdfghk", repeat=5))

    def one_of(self, patterns):
        return re.sub("@", lambda _at: next(self.words), self.random.choice(patterns))

    def some(self, make, most=3):
        return tuple(make() for _ in range(self.random.randint(0, most)))

    def noise(self):
        return "".join(self.random.choices(NOISE, k=self.random.randint(1, 12)))

    def name(self):
        name = self.noise() if self.random.random() < 0.2 else self.one_of(NAMES)
        return one_line(name)[:120].strip() or "x"

    def piece(self):
        if self.random.random() < 0.3:
            return f"{'#' * self.random.randint(1, 5)} {self.one_of(HEADINGS)}"
        return self.noise() + "\n" if self.random.random() < 0.1 else self.one_of(PASSAGES)

    def text(self, most=4, pieces=None):
        gaps = ["\n\n"] * 5 + ["\n", "\n\n\n", "\n \n"]
        parts = self.some(lambda: (pieces or self.piece)() + self.random.choice(gaps), most)
        return clean_text(normalised("".join(parts)), "")

    def line(self):
        return self.text(2) or self.one_of(["@"])

    def conflict(self):
        skills = tuple(self.random.sample(list(Skill), self.random.choice([0, 1, 1, 2, 12])))
        description = "" if skills and self.random.random() < 0.3 else self.name()
        threat, shared = self.random.choices([False, True], k=2)
        need = self.random.randint(1, 120 if shared else 9)
        harder = ((skills[-1], need + 1),) if skills[1:] and need < 4 and not shared else ()
        for_each_kid = shared and need in (2, 3, 4)
        terms = (skills, need, threat, shared, self.text(2), False, harder, for_each_kid)
        return ConflictOutline(description, *terms)

    def person(self):
        traits = self.some(lambda: Trait(self.name(), self.random.randint(1, 9)))
        return PersonOutline(self.name(), self.text(2), self.text(), traits, self.some(self.line))

    def scene(self):
        return SceneOutline(
            self.name(), self.text(), self.some(self.conflict), self.some(self.line)
        )

    def outline(self):
        steps, clues = self.some(self.line), self.some(self.line)
        people = tuple({name_key(it.name): it for it in self.some(self.person)}.values())
        scenes = self.some(self.scene)
        return Outline(self.name(), self.text(), steps, people, clues, scenes)

    def notes(self):
        """Few blocks are left open, or most of the text would be one block of code."""
        pieces = (self.piece() for _ in itertools.count())
        closed = (
            each for each in pieces if not each.startswith(("```\n", "~~~", "<!", "<s", "<p"))
        )
        return self.text(40, lambda: next(closed)) + "\n\n" + self.line()


def invented(text):
    return set(re.findall(r"Zq[a-z]{5}", text))


def words_of(value):
    return invented(msgspec.json.encode(value).decode())


@pytest.mark.parametrize("seed", SEEDS)
def test_any_outline_reads_back_the_same_in_either_language(seed, tmp_path):
    outline = Inventor(seed).outline()
    written_in, read_in = random.Random(seed).choices(list(Language), k=2)
    with speaking(written_in):
        (tmp_path / "out.md").write_text(write_notes(outline), "utf-8")
    with speaking(read_in):
        assert outline_read(read_notes(tmp_path / "out.md")) == outline


@pytest.mark.parametrize("seed", SEEDS)
def test_any_notes_keep_their_words_fit_the_limits_and_survive_a_round_trip(seed):
    notes = Inventor(seed).notes()
    outline = outline_read(read_text(notes, "notes.md"))
    assert invented(notes) - words_of(outline) == set()
    conflicts = [conflict for scene in outline.scenes for conflict in scene.conflicts]
    names = [outline.title, *(scene.title for scene in outline.scenes)]
    names += [each.name for person in outline.people for each in (person, *person.traits)]
    names += [each.description for each in conflicts if each.description or not each.skills]
    assert all(
        0 < len(name) <= 120 and name == " ".join(name.split("\n")).strip() for name in names
    )
    assert all(1 <= each.need <= (120 if each.shared else 9) for each in conflicts)
    assert outline_read(read_text(write_notes(outline), "again.md")) == outline


@pytest.mark.parametrize("seed", SEEDS)
def test_any_folder_keeps_its_words(seed, tmp_path):
    inventor = Inventor(seed)
    for folder in inventor.random.choices(["", "", "NPCs", "Places", "Clues", "Other/More"], k=4):
        name = inventor.one_of(["@", "01 @", "Background", "Countdown", "People", "Vault"])
        path = tmp_path / "Vault" / folder / f"{name}.md"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(inventor.one_of(["", "# @\n\n"]) + inventor.text(8) + "\nEnd.", "utf-8")
    texts = [path.read_text("utf-8") for path in tmp_path.rglob("*.md")]
    assert (
        invented(" ".join(texts)) - words_of(outline_read(read_notes(tmp_path / "Vault"))) == set()
    )


@pytest.mark.parametrize("kind", list(PartKind)[1:])
def test_a_mended_passage_keeps_its_words(kind):
    for seed in SEEDS:
        passage = Inventor(seed).line()
        assert invented(passage) - words_of(as_parts(passage, kind)) == set(), passage
