"""What is said of a roll, as in `Sneak or Charm, ×2, threat`."""

import re
from functools import lru_cache

from msgspec import Struct

from tracker.importers.headers import field_named
from tracker.importers.notes.vocabulary import Term, term_named
from tracker.rules.traits import Attribute, Skill
from tracker.strings import search_key

_SKILLS = {skill.value: skill for skill in Skill}
_SKILLS |= {
    "sneaking": Skill.SNEAK,
    "stealth": Skill.SNEAK,
    "forzar": Skill.FORCE,
    "moverse": Skill.MOVE,
    "tinkering": Skill.TINKER,
    "encantar": Skill.CHARM,
    "investigation": Skill.INVESTIGATE,
    "comprehension": Skill.COMPREHEND,
}
_ATTRIBUTES = {attribute.value for attribute in Attribute}
_SEPARATOR = re.compile(r"(?i)[,;/()+]|\s(?:or|o|u|and|y)\s|\s[–—-]\s")
_BOLD = re.compile(r"\*\*(\w+)\*\*")
_NEED = re.compile(
    r"(?i)(?:(?<![^\W\d])(?:[×x]|dif\w*|needs?|necesitan?)[\s.:]*(\d{1,4})"
    r"|(?<![\w-])(\d{1,4}) ?(?:success(?:es)?|sixes|[eé]xitos?|seis(?:es)?)"
    r"|(?<![\w.-])(\d{1,4})(?:[.,]0)?$)(?![\w-])"
)
_DIFFICULTIES = {
    **dict.fromkeys(("easy", "normal", "facil"), 1),
    **dict.fromkeys(("hard", "difficult", "extremely difficult", "dificil"), 2),
    **dict.fromkeys(("very hard", "almost impossible", "muy dificil", "casi imposible"), 3),
}


class Terms(Struct, frozen=True):
    skills: tuple[Skill, ...] = ()
    need: int | None = None
    need_is_named: bool = False  # `diff. 2`, where a bare `2` could be anything
    flags: frozenset[Term] = frozenset()
    unknown: tuple[str, ...] = ()


def skill_named(word: str) -> Skill | None:
    if any(map(str.isdigit, word)):
        return None
    return _SKILLS.get(field_named(word) or search_key(word).strip("*"))


@lru_cache(maxsize=1024)
def read_terms(text: str) -> Terms:
    skills: dict[Skill, None] = {}
    flags: set[Term] = set()
    unknown = []
    need, named = None, False
    apart = _BOLD.sub(lambda bold: f",{bold[1]}," if skill_named(bold[1]) else bold[1], text)
    for part in _SEPARATOR.split(re.sub(r"[*_`\[\]]", "", apart)):
        word = part.strip()
        if need is None and (number := _NEED.search(word)):
            rest = (word[: number.start()] + word[number.end() :]).strip(" .:")
            need, named = int(number[number.lastindex or 0]), not number[3]
            word = rest
        if not any(map(str.isalnum, word)):
            continue
        if skill := skill_named(word):
            skills[skill] = None
        elif term := term_named(word):
            flags |= {term, Term.SHARED} if term is Term.EXTENDED else {term}
        elif need is None and search_key(word) in _DIFFICULTIES:
            need = _DIFFICULTIES[search_key(word)]
        else:
            unknown.append(word)
    return Terms(tuple(skills), need, named, frozenset(flags), tuple(unknown))


def unknown_skills(text: str) -> list[str]:
    """What stands where skills should, and is none. `Sneak (Body) past it` has none."""
    terms = read_terms(text)
    return [
        word
        for word in terms.unknown
        if field_named(word) not in _ATTRIBUTES and not (terms.skills and word.islower())
    ]
