"""Write `example.json` by playing an original story through the tracker's own actions.

python campaigns/make_example.py [FILE]
"""

import random
import sys
from datetime import datetime, timedelta
from pathlib import Path

from tracker.campaign import sheets
from tracker.campaign.actions import (
    clues,
    conflicts,
    health,
    history,
    improving,
    mysteries,
    party,
    people,
    scenes,
    sessions,
    settling,
    spending,
    throwing,
)
from tracker.campaign.actions.spending import Target
from tracker.campaign.game import Game
from tracker.campaign.journal import Journal
from tracker.campaign.pools import Plan
from tracker.campaign.records import Challenge
from tracker.campaign.stakes import usual_stakes
from tracker.locale import Language, speaking
from tracker.rules import Attribute, Condition, Skill, count_sixes
from tracker.rules.dice import throw
from tracker.rules.effects import Effect, Question, Use
from tracker.rules.outcomes import RollKind
from tracker.rules.traits import Attack
from tracker.storage.database import Database

TITLE = "Verano del 86"

# The four attributes and the twelve skills, as they are typed into a sheet.
KIDS = [
    ("Aitana", "12", "bookworm", "2334 101002000330", "Lupa +1", "Su abuela Remedios",
     "Si hay una pregunta, hay una respuesta."),
    ("Íñigo", "13", "hick", "4432 123300100000", "Navaja multiusos +1; Bici BH +2", "Su tío Fermín",
     "Lo que está roto se arregla."),
    ("Maribel", "14", "popular_kid", "3254 001000233001", "Walkie-talkie +1", "La seño Amparo",
     "Nadie se queda atrás."),
    ("Toño", "11", "computer_geek", "2513 100133000110", "ZX Spectrum +2", "Su hermana Sole",
     "Las máquinas no se ríen de mí."),
]  # fmt: skip


class Story:
    """A game with a clock that ticks, and seeded dice that fall as the story needs."""

    def __init__(self):
        self.now = datetime.fromisoformat("2026-10-01T18:00:00+02:00")
        self.seed = 1986
        self.game = Game(Journal(), save=lambda entry: None, clock=self.tick)
        self.do = self.game.do

    def tick(self):
        self.now += timedelta(minutes=2)
        return self.now

    def load_dice(self, count, sixes):
        """Move on to the next seed whose first `count` dice hold that many sixes."""
        self.seed += 1
        while count_sixes(throw(count, random.Random(self.seed))) != sixes:
            self.seed += 1
        self.game.dice = random.Random(self.seed)

    def aim(self, kid, plan, sixes):
        campaign = self.game.campaign
        self.load_dice(throwing.first_throw(campaign, campaign.kids[kid], plan).dice, sixes)

    def roll(self, kid, conflict, sixes, skill=None, **extras):
        plan = Plan(skill or conflict.challenge.skills[0], **extras)
        self.aim(kid, plan, sixes)
        return self.do(throwing.roll, usual_stakes(RollKind.SOLO, [kid], conflict), {kid: plan})

    def together(self, kind, conflict, throws):
        (first, skill, sixes), *others = throws
        stakes = usual_stakes(kind, [kid for kid, *_rest in throws], conflict)
        self.aim(first, Plan(skill), sixes)
        roll = self.do(throwing.roll, stakes, {first: Plan(skill)})
        for kid, skill, sixes in others:
            self.aim(kid, Plan(skill), sixes)
            self.do(throwing.throw, roll, {kid: Plan(skill)})
        return roll

    def push(self, roll, kid, price, new_sixes):
        blank = improving.next_push(
            self.game.campaign, self.game.campaign.rolls[roll].attempts[kid]
        )
        self.load_dice(blank.dice - blank.left_dice, new_sixes)
        self.do(improving.push, roll, kid, price)

    def ask(self, roll, kid, subject, answers):
        for question in answers:
            self.do(spending.ask, roll, kid, question)
        self.do(spending.write_details, roll, kid, subject, answers)

    def moment(self, text):
        self.do(sessions.note, text)
        self.do(history.star, self.game.journal.live[-1].seq)

    def prepare(self, mystery, title, notes, *challenges):
        scene = self.do(scenes.prepare_scene, title, notes, mystery)
        return scene, *(self.do(conflicts.prepare_conflict, scene, each) for each in challenges)


def add_kids(story):
    for name, age, kind, scores, items, anchor, drive in KIDS:
        fields = dict(zip((*Attribute, *Skill), scores.replace(" ", ""), strict=True))
        fields |= {"name": name, "age": age, "type": kind, "items": items, "anchor": anchor}
        yield story.do(party.add_kid, sheets.from_fields(fields | {"drive": drive}))


def play():
    story = Story()
    do = story.do
    aitana, inigo, maribel, tono = add_kids(story)
    do(
        health.describe_hideout,
        "El palomar",
        "Una torre de adobe con tebeos, un catalejo y una radio de galena.",
    )
    mystery = do(
        mysteries.write_mystery,
        "Las campanas del embalse",
        "Un robot de mantenimiento del Bucle toca la campana para avisar de una grieta.",
    )
    fair, sacristan = story.prepare(
        mystery, "La verbena", "Don Eusebio oyó el mismo toque en el 59, antes de la riada.",
        Challenge("Tirar de la lengua a don Eusebio", (Skill.CHARM,)),
    )  # fmt: skip
    shore, fence, tracks = story.prepare(
        mystery, "La orilla, de noche", "Las huellas salen del agua y vuelven a ella.",
        Challenge("Colarse bajo la alambrada", (Skill.SNEAK,), threat=True),
        Challenge("Leer las huellas del barro", (Skill.INVESTIGATE,)),
    )  # fmt: skip
    workshop, receiver, signal = story.prepare(
        mystery, "El taller de Fermín", "La señal es una cuenta atrás: acaba el domingo.",
        Challenge("Montar un receptor", (Skill.TINKER,)),
        Challenge("Descifrar la señal", (Skill.COMPREHEND,)),
    )  # fmt: skip
    tower, rowing, hatch, _robot = story.prepare(
        mystery, "El campanario hundido", "El robot no ataca: quiere que alguien lo escuche.",
        Challenge("Remar contra la corriente", (Skill.FORCE,), threat=True),
        Challenge("Abrir la escotilla", (Skill.TINKER,), need=2, threat=True),
        Challenge("Hablar con el robot", (Skill.PROGRAM,), notes="Solo entiende BASIC."),
    )  # fmt: skip
    story.prepare(
        mystery, "La presa", "La ingeniera Valcárcel sabe lo de la grieta.",
        Challenge("Convencer a la ingeniera", (Skill.CHARM,), need=2),
    )  # fmt: skip
    do(people.write_person, name="Don Eusebio", notes="Fue el último sacristán del pueblo viejo.")

    story.now = datetime.fromisoformat("2026-10-08T20:30:00+02:00")
    do(scenes.open_scene, fair)
    story.moment("A medianoche calla la orquesta: bajo el agua del embalse están tocando a rebato.")
    roll = story.roll(maribel, sacristan, sixes=2)
    do(spending.buy, roll, maribel, Effect.RELATIONSHIP)
    do(spending.write_details, roll, maribel, "Don Eusebio, el viejo sacristán")
    do(settling.settle, roll)
    do(
        clues.improvise_clue,
        "La campana del pueblo viejo solo tocaba así para avisar de una riada.",
    )
    do(
        sessions.note,
        "El Chato y su cuadrilla se ríen del Spectrum de Toño delante de todo el baile.",
    )
    roll = story.roll(
        tono, conflicts.attack_on(story.game.campaign, tono, Attack.HUMILIATION), sixes=0
    )
    do(settling.settle, roll, {tono: Condition.UPSET})

    do(scenes.open_scene, shore)
    throws = [
        (aitana, Skill.SNEAK, 1),
        (inigo, Skill.SNEAK, 2),
        (maribel, Skill.SNEAK, 0),
        (tono, Skill.SNEAK, 0),
    ]
    roll = story.together(RollKind.GROUP, fence, throws)
    do(spending.buy, roll, inigo, Effect.GIFT, Target(tono))
    story.push(roll, maribel, Condition.INJURED, new_sixes=1)
    do(settling.settle, roll)
    roll = story.roll(aitana, tracks, sixes=2, taken={"item 0": 1}, helpers=(inigo,))
    answers = {
        Question.PAST: "Algo muy pesado sale del agua cada noche.",
        Question.HIDDEN: "Una chapa numerada, medio enterrada en el barro.",
        Question.WHEREABOUTS: "Las huellas apuntan al campanario.",
    }
    story.ask(roll, aitana, "las huellas", answers)
    do(settling.settle, roll)
    do(clues.improvise_clue, "Una chapa del Bucle entre el barro: «Unidad de mantenimiento 7».")
    story.moment("Dos luces amarillas se encienden bajo el agua y los siguen por la orilla.")
    do(health.mark, aitana, Condition.SCARED)
    do(scenes.close_scene, shore)
    do(health.visit_anchor, tono, "Le deja ganar al parchís y no hace preguntas.")
    do(sessions.end_session)

    story.now = datetime.fromisoformat("2026-10-15T20:30:00+02:00")
    do(
        health.visit_hideout,
        [aitana, inigo, maribel, tono],
        "Pan con chocolate y un mapa del pueblo viejo.",
    )
    do(scenes.open_scene, workshop)
    roll = story.roll(inigo, receiver, sixes=2, taken={"item 0": 1}, helpers=(tono,))
    do(spending.choose_use, roll, inigo, Use.BUILD)
    do(spending.buy, roll, inigo, Effect.STURDY)
    do(spending.write_details, roll, inigo, "Receptor de lata")
    do(settling.settle, roll)
    roll = story.roll(aitana, signal, sixes=0)
    story.push(roll, aitana, Condition.EXHAUSTED, new_sixes=1)
    do(settling.settle, roll)
    do(clues.improvise_clue, "La señal es una cuenta atrás que termina el domingo al amanecer.")
    do(sessions.note, "Íñigo quiere avisar a su tío; Maribel dice que ningún mayor les va a creer.")
    throws = [(inigo, Skill.CHARM, 0), (maribel, Skill.CHARM, 1)]
    do(settling.settle, story.together(RollKind.VERSUS, None, throws))

    do(scenes.open_scene, tower)
    do(settling.settle, story.roll(maribel, None, sixes=2, skill=Skill.LEAD))
    story.moment("Maribel se pone de pie en la barca: «O vamos los cuatro o no va nadie».")
    roll = story.roll(inigo, rowing, sixes=0)
    story.push(roll, inigo, Condition.EXHAUSTED, new_sixes=2)
    do(spending.buy, roll, inigo, Effect.GIFT, Target(tono))
    do(settling.settle, roll)
    do(health.mark, aitana, Condition.SCARED)
    do(conflicts.reveal, hatch)
    story.moment("Detrás de la campana hay una escotilla. Desde dentro, alguien da tres golpes.")
    do(sessions.end_session)
    return story.game.journal


def main(path):
    with speaking(Language.SPANISH):
        path.write_bytes(b"".join(Database.new(TITLE, play().entries).chunks()))


if __name__ == "__main__":
    main(Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).with_name("example.json"))
