"""The words that give notes their structure, in Spanish and English.

They are a file format, so they stay out of the catalogue: rewording a screen must not change
how a Mystery is read.
"""

import re
from collections.abc import Mapping
from enum import Enum, auto
from typing import TypeVar

from tracker.locale import Language, language
from tracker.strings import words_in

Meaning = TypeVar("Meaning")


class SectionKind(Enum):
    """What a section holds."""

    TRUTH = auto()
    NOTES = auto()
    COUNTDOWN = auto()
    PEOPLE = auto()
    PERSON = auto()
    SCENES = auto()
    CLUES = auto()
    CONFLICTS = auto()
    TRAITS = auto()
    KNOWN = auto()
    DETAIL = auto()  # a usual part of a scene's or a person's notes


class Term(Enum):
    """What is said of a roll."""

    ANY = auto()
    OR = auto()
    SHARED = auto()
    THREAT = auto()


class Column(Enum):
    NAME = auto()
    ACTION = auto()
    SKILL = auto()
    NEED = auto()
    THREAT = auto()
    RESULT = auto()
    CLUE = auto()
    WHERE = auto()
    STEP = auto()


_OUR_SPELLING: dict[SectionKind | Term, tuple[str, str]] = {
    SectionKind.TRUTH: ("The truth", "La verdad"),
    SectionKind.COUNTDOWN: ("Countdown", "Cuenta atrás"),
    SectionKind.PEOPLE: ("People", "Personas"),
    SectionKind.SCENES: ("Scenes", "Escenas"),
    SectionKind.CLUES: ("Clues", "Pistas"),
    SectionKind.CONFLICTS: ("Conflicts", "Conflictos"),
    SectionKind.TRAITS: ("Traits", "Rasgos"),
    SectionKind.KNOWN: ("What the kids know", "Lo que saben los niños"),
    Term.ANY: ("any skill", "cualquier habilidad"),
    Term.OR: ("or", "o"),
    Term.SHARED: ("shared", "compartido"),
    Term.THREAT: ("threat", "amenaza"),
}


def spelled(word: SectionKind | Term) -> str:
    english, spanish = _OUR_SPELLING[word]
    return spanish if language() is Language.SPANISH else english


_FILLERS = frozenset(
    words_in(
        "the a of this main key important possible other minor general suggested available "
        "el la los las de del este principales clave importantes posibles otros otras "
        "secundarios generales sugeridas disponibles"
    )
)


# “Clues found in this scene” are clues, but “Clues in the snow” may be a scene.
_QUALIFIERS = frozenset(
    words_in(
        "found to for find here in scene mystery present relevant useful encontradas obtenidas que "
        "pueden encontrar aquí en esta escena misterio presentes relevantes útiles dados"
    )
)


def _key(text: str) -> str:
    return " ".join(word for word in words_in(text) if word not in _FILLERS)


def _glossary(phrases: Mapping[Meaning, str]) -> dict[str, Meaning]:
    return {_key(each): meaning for meaning, text in phrases.items() for each in text.split(",")}


_HEADINGS = _glossary(
    {
        SectionKind.TRUTH: "truth, truth of the mystery, background, backstory, "
        "what really happened, "
        "what is going on, what is really going on, verdad, verdad del misterio, trasfondo, "
        "antecedentes, contexto, qué ocurre en realidad, qué está pasando, lo que pasó",
        SectionKind.NOTES: "aftermath, epilogue, summary, overview, synopsis, premise, "
        "notes, GM notes, "
        "handouts, player handouts, ayudas de juego, ayudas para los jugadores, "
        "credits, contents, index, readme, desenlace, consecuencias, secuelas, epílogo, resumen, "
        "sinopsis, premisa, notas, notas del DJ, créditos, índice, léeme",
        SectionKind.COUNTDOWN: "countdown, count down, cuenta atrás, cuenta regresiva",
        SectionKind.PEOPLE: "people, NPC, NPCs, NPC's, non-player characters, characters, cast, "
        "dramatis personae, who's who, suspects, antagonists, villains, allies, personas, PNJ, "
        "PNJs, PNJ's, personajes, personajes no jugadores, reparto, gente, quién es quién, "
        "sospechosos, antagonistas, villanos, aliados",
        SectionKind.SCENES: "scenes, locations, places, escenas, lugares, "
        "localizaciones, ubicaciones, "
        "escenarios",
        SectionKind.CLUES: "clues, leads, pistas, indicios",
        SectionKind.CONFLICTS: "conflicts, rolls, dice rolls, checks, skill checks, "
        "trouble, troubles, "
        "challenges, conflictos, tiradas, pruebas de habilidad, problemas, desafíos, retos",
        SectionKind.TRAITS: "traits, special attributes, rasgos, atributos especiales",
        SectionKind.DETAIL: "read aloud, description, appearance, personality, "
        "motivation, goal, wants, "
        "secret, secrets, quote, role, age, knows, tip, note, para leer en voz alta, "
        "leer en voz alta, descripción, aspecto, apariencia, personalidad, motivación, objetivo, "
        "quiere, secreto, secretos, cita, papel, edad, sabe, consejo, nota",
    }
)
# Before a colon only: as a heading, «La pista» is more likely a place.
_LABELS = _HEADINGS | _glossary(
    {
        SectionKind.CLUES: "clue, pista, indicio",
        SectionKind.TRAITS: "trait, special attribute, rasgo, atributo especial",
        SectionKind.PERSON: "NPC, person, character, PNJ, persona, personaje",
    }
)
_COLUMNS = _glossary(
    {
        Column.NAME: "name, who, NPC, person, character, nombre, quién, PNJ, persona, personaje",
        Column.ACTION: "action, task, attempt, conflict, trouble, challenge, situation, acción, "
        "tarea, intento, conflicto, problema, desafío, reto, situación",
        Column.SKILL: "skill, skills, roll, check, habilidad, habilidades, tirada, prueba",
        Column.NEED: "difficulty, diff, need, successes, dificultad, dif, éxitos",
        Column.THREAT: "threat, amenaza",
        Column.RESULT: "result, outcome, success, failure, consequence, notes, meaning, secret, "
        "truth, resultado, éxito, fallo, fracaso, consecuencia, notas, significado, secreto, "
        "verdad",
        Column.CLUE: "clue, clues, what they find, pista, pistas, indicio, qué encuentran",
        Column.WHERE: "where, scene, location, place, dónde, escena, lugar, localización",
        Column.STEP: "step, no, n, when, day, night, time, event, what happens, paso, nº, cuándo, "
        "día, noche, hora, momento, evento, suceso, qué pasa, qué ocurre, qué sucede",
    }
)
_TERMS = _glossary(
    {
        Term.ANY: "any, any skill, cualquiera, cualquier habilidad",
        Term.SHARED: "shared, extended, compartido, compartida, extendido, prolongado",
        Term.THREAT: "threat, a threat, threatens a State, amenaza, con amenaza, amenaza un Estado",
    }
)
_KNOWN = {tuple(words_in(spelling)) for spelling in _OUR_SPELLING[SectionKind.KNOWN]}


def heading_kind(heading: str) -> SectionKind | None:
    if tuple(words_in(heading)) in _KNOWN:
        return SectionKind.KNOWN
    kinds = [_qualified(_key(part)) for part in re.split(r"(?i) (?:and|y|e) |[&/]", heading)]
    return kinds[0] if all(kinds) else None


def _qualified(key: str) -> SectionKind | None:
    bare = " ".join(word for word in key.split() if word not in _QUALIFIERS)
    return _HEADINGS.get(key) or _HEADINGS.get(bare)


def label_kind(label: str) -> SectionKind | None:
    return _LABELS.get(_key(label))


def column_named(header: str) -> Column | None:
    return Column.STEP if header == "#" else _COLUMNS.get(_key(header))


def term_named(text: str) -> Term | None:
    return _TERMS.get(_key(text))
