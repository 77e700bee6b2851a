"""Write a Mystery as a GM might keep it: 60 scenes in each 200 KB.

python tests/benchmarks/make_mystery.py KILOBYTES FILE
"""

import random
import sys
from pathlib import Path

SCENES_PER_200_KB = 60
VOCABULARY = (
    "the a under behind near old cold humming rusty quiet tower robot river fence cable lamp "
    "teacher snow signal barn engine shadow waits turns glows hides leaks follows and but café"
)
WORDS = VOCABULARY.split()
SKILLS = ["Sneak", "Force", "Move", "Tinker", "Charm", "Investigate", "Comprehend", "Empathize"]


class Author:
    def __init__(self, seed, people, title):
        self.random = random.Random(seed)
        self.names = [f"{title or self.phrase(1)} Lind{number}" for number in range(people)]

    def phrase(self, length):
        return " ".join(self.random.choices(WORDS, k=length)).capitalize()

    def sentence(self):
        start, end = self.phrase(6), self.phrase(5).lower()
        name = self.random.choice(self.names)
        middle = self.random.choice(["", "", "", " *slowly*", f" **{name}**", f" [[{name}]]"])
        return f"{start}{middle} {end}."

    def paragraph(self):
        return " ".join(self.sentence() for _ in range(4))

    def person(self, name):
        return f"### {name}\n\n{self.paragraph()}\n\n- {self.phrase(1)} eyes 2"

    def scene(self, number, size):
        skills = self.random.sample(SKILLS, 3)
        rows = [
            f"| {self.phrase(3)} | **{skill}** | 2 | {self.phrase(6)} |" for skill in skills[1:]
        ]
        text = [f"### {number}. {self.phrase(3)}", f"> {self.paragraph()}"]
        parts = [
            f"They may roll **{skills[0]}** (diff. 2) to get past. {self.sentence()}",
            "#### Rolls",
            "\n".join(["| Action | Skill | Difficulty | Failure |", "|---|---|---|---|", *rows]),
            "#### Clues",
            "\n".join(f"- {self.sentence()}" for _ in range(3)),
        ]
        while len("\n\n".join(text + parts).encode()) < size - 130:
            text.append(self.paragraph())
        return "\n\n".join(text + parts)


def make_mystery(size, seed=0, title=""):
    """Return a Mystery of about `size` bytes of Markdown.

    Each scene has three Conflicts and three clues. With a `title`, such as Mr, every name begins
    with it.
    """
    scenes = max(1, size * SCENES_PER_200_KB // 200_000)
    author = Author(seed, people=max(1, scenes // 3), title=title)
    steps = "\n".join(f"{number}. {author.sentence()}" for number in range(1, 9))
    parts = ["# The long winter", "## The truth", author.paragraph(), "## Countdown", steps]
    parts += ["## People", *map(author.person, author.names), "## Scenes"]
    left = size - len("\n\n".join(parts).encode())
    for done in range(scenes):
        parts.append(author.scene(done + 1, left // (scenes - done)))
        left -= len(parts[-1].encode()) + 2
    return "\n\n".join(parts) + "\n"


if __name__ == "__main__":
    if len(sys.argv) != 3 or not sys.argv[1].isdigit():
        sys.exit(__doc__)
    Path(sys.argv[2]).write_bytes(make_mystery(1000 * int(sys.argv[1])).encode())
