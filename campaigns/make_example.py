"""Write the example, in both languages, by playing an original story through the tracker's actions.

python campaigns/make_example.py [FOLDER]
"""

import random
import sys
from datetime import datetime, timedelta
from pathlib import Path

from tracker.campaign.actions import (
    clues,
    conflicts,
    countdown,
    health,
    history,
    improving,
    party,
    people,
    scenes,
    sessions,
    settling,
    spending,
    throwing,
)
from tracker.campaign.events.records import ThrowPlan
from tracker.campaign.game import Game
from tracker.campaign.journal.journal import Journal
from tracker.campaign.model import sheets
from tracker.campaign.model.roll import EffectTarget
from tracker.campaign.rolling.stakes import usual_stakes
from tracker.locale import Language, language, speaking
from tracker.notes.merge.merge import take_in
from tracker.notes.parsed_notes import read_text
from tracker.rules import Attribute, Condition, Skill, count_sixes
from tracker.rules.dice import throw
from tracker.rules.effects import Effect, Question, Use
from tracker.rules.outcomes import RollKind
from tracker.rules.traits import Attack
from tracker.storage.database import Database

NAMES = {Language.SPANISH: "example.json", Language.ENGLISH: "example-en.json"}

# Age, Type, and then the four attributes and the twelve skills as they are typed into a sheet.
KIDS = [
    ("12", "bookworm", "2334 101002000330"),
    ("13", "hick", "4432 123300100000"),
    ("14", "popular_kid", "3254 001000233001"),
    ("11", "computer_geek", "2513 100133000110"),
]
# Name, items, Ancla and drive.
SPANISH_KIDS = [
    ("Aitana", "Lupa +1", "Su abuela Remedios", "Si hay una pregunta, hay una respuesta."),
    ("Íñigo", "Navaja multiusos +1; Bici BH +2", "Su tío Fermín", "Lo que está roto se arregla."),
    ("Maribel", "Walkie-talkie +1", "La seño Amparo", "Nadie se queda atrás."),
    ("Toño", "ZX Spectrum +2", "Su hermana Sole", "Las máquinas no se ríen de mí."),
]
ENGLISH_KIDS = [
    ("Ada", "Magnifying glass +1", "Granny Rose", "Where there is a question, there is an answer."),
    ("Ian", "Penknife +1; BMX bike +2", "Uncle Ted", "What is broken can be mended."),
    ("Maggie", "Walkie-talkie +1", "Miss Hope", "Nobody gets left behind."),
    ("Toby", "ZX Spectrum +2", "His sister Sally", "Machines do not laugh at me."),
]


def say(spanish, english):
    return spanish if language() is Language.SPANISH else english


class Story:
    """This game has a clock that ticks, and seeded dice that fall as the story needs."""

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
        plan = ThrowPlan(skill or conflict.challenge.skills[0], **extras)
        self.aim(kid, plan, sixes)
        return self.do(throwing.roll, usual_stakes(RollKind.SOLO, [kid], conflict), {kid: plan})

    def together(self, kind, conflict, throws):
        (first, skill, sixes), *others = throws
        stakes = usual_stakes(kind, [kid for kid, *_rest in throws], conflict)
        self.aim(first, ThrowPlan(skill), sixes)
        roll = self.do(throwing.roll, stakes, {first: ThrowPlan(skill)})
        for kid, skill, sixes in others:
            self.aim(kid, ThrowPlan(skill), sixes)
            self.do(throwing.throw, roll, {kid: ThrowPlan(skill)})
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

    def enter(self, scene):
        """Open the scene, and return its Conflicts and its clues."""
        self.do(scenes.open_scene, scene)
        campaign = self.game.campaign
        held = [clue.id for clue in campaign.clues.values() if clue.scene == scene]
        return list(campaign.scenes[scene].conflicts.values()), held


def add_kids(story):
    for (age, kind, scores), words in zip(KIDS, say(SPANISH_KIDS, ENGLISH_KIDS), strict=True):
        fields = dict(zip((*Attribute, *Skill), scores.replace(" ", ""), strict=True))
        fields |= dict(zip(("name", "items", "anchor", "drive"), words, strict=True))
        yield story.do(party.add_kid, sheets.from_fields(fields | {"age": age, "type": kind}))


def the_fair(story, scene, kids):
    do, (_bookworm, _hick, popular, geek) = story.do, kids
    (sexton,), (peal,) = story.enter(scene)
    story.moment(say(
        "Verano de 1986, noche de verbena. A las doce calla la orquesta: bajo el embalse, "
        "la campana del pueblo sumergido está tocando a rebato.",
        "Summer 1986, the night of the fair. At midnight the band falls silent: under the "
        "reservoir, the bell of the drowned village is ringing the alarm.",
    ))  # fmt: skip
    do(people.meet_by_name, say("Don Eusebio", "Mr Pickering"))
    roll = story.roll(popular, sexton, sixes=2)
    do(spending.buy, roll, popular, Effect.RELATIONSHIP)
    do(spending.write_details, roll, popular, say("Don Eusebio", "Mr Pickering"))
    do(settling.settle, roll)
    do(clues.find_clue, peal)
    do(sessions.note, say(
        "El Chato y su cuadrilla se ríen del Spectrum de Toño delante de todo el baile.",
        "Spud and his gang laugh at Toby’s Spectrum in front of the whole dance floor.",
    ))  # fmt: skip
    jeering = conflicts.attack_on(story.game.campaign, geek, Attack.HUMILIATION)
    do(settling.settle, story.roll(geek, jeering, sixes=0), {geek: Condition.UPSET})


def the_shore(story, scene, kids):
    do, (bookworm, hick, popular, geek) = story.do, kids
    (fence, tracks), (tag,) = story.enter(scene)
    throws = [(kid, Skill.SNEAK, sixes) for kid, sixes in zip(kids, (1, 2, 0, 0), strict=True)]
    roll = story.together(RollKind.GROUP, fence, throws)
    do(spending.buy, roll, hick, Effect.GIFT, EffectTarget(geek))
    story.push(roll, popular, Condition.INJURED, new_sixes=1)
    do(settling.settle, roll)
    roll = story.roll(bookworm, tracks, sixes=2, taken={"item 0": 1}, helpers=(hick,))
    story.ask(roll, bookworm, say("las huellas", "the tracks"), {
        Question.PAST: say("Algo muy pesado sale del agua cada noche.",
                           "Something very heavy leaves the water every night."),
        Question.WHEREABOUTS: say("Las huellas apuntan al campanario.",
                                  "The tracks point to the bell tower."),
    })  # fmt: skip
    do(spending.ask, roll, bookworm, Question.HIDDEN)
    do(spending.answer_with_clue, roll, bookworm, tag)
    do(settling.settle, roll)
    story.moment(say(
        "Dos luces amarillas se encienden bajo el agua y los siguen por la orilla.",
        "Two yellow lights come on under the water, and follow them along the shore.",
    ))  # fmt: skip
    do(health.mark, bookworm, Condition.SCARED)
    do(scenes.close_scene, scene)
    do(health.visit_anchor, geek, say(
        "Le deja ganar al parchís y no hace preguntas.",
        "She lets him win at ludo, and asks no questions.",
    ))  # fmt: skip


def the_workshop(story, scene, kids):
    do, (bookworm, hick, popular, geek) = story.do, kids
    (receiver, signal), (deadline,) = story.enter(scene)
    roll = story.roll(hick, receiver, sixes=2, taken={"item 0": 1}, helpers=(geek,))
    do(spending.choose_use, roll, hick, Use.BUILD)
    do(spending.buy, roll, hick, Effect.STURDY)
    do(spending.write_details, roll, hick, say("Receptor de lata", "Tin-can receiver"))
    do(settling.settle, roll)
    roll = story.roll(bookworm, signal, sixes=0)
    story.push(roll, bookworm, Condition.EXHAUSTED, new_sixes=1)
    do(settling.settle, roll)
    do(clues.find_clue, deadline)
    do(countdown.advance, countdown.next_step(story.game.campaign), tell=True)
    do(sessions.note, say(
        "Íñigo quiere avisar a su tío; Maribel dice que ningún mayor les va a creer.",
        "Ian wants to tell his uncle; Maggie says that no grown-up will believe them.",
    ))  # fmt: skip
    throws = [(hick, Skill.CHARM, 0), (popular, Skill.CHARM, 1)]
    do(settling.settle, story.together(RollKind.VERSUS, None, throws))


def the_tower(story, scene, kids):
    do, (bookworm, hick, popular, geek) = story.do, kids
    (rowing, hatch, _robot), _hidden = story.enter(scene)
    do(settling.settle, story.roll(popular, None, sixes=2, skill=Skill.LEAD))
    story.moment(say(
        "Maribel se pone de pie en la barca: «O vamos los cuatro o no va nadie».",
        "Maggie stands up in the boat: “All four of us go, or nobody does.”",
    ))  # fmt: skip
    roll = story.roll(hick, rowing, sixes=0)
    story.push(roll, hick, Condition.EXHAUSTED, new_sixes=2)
    do(spending.buy, roll, hick, Effect.GIFT, EffectTarget(geek))
    do(settling.settle, roll)
    do(health.mark, bookworm, Condition.SCARED)
    do(conflicts.reveal, hatch)
    story.moment(say(
        "Detrás de la campana hay una escotilla. Desde dentro, alguien da tres golpes.",
        "Behind the bell there is a hatch. From inside, somebody knocks three times.",
    ))  # fmt: skip


def play():
    story = Story()
    do, kids = story.do, list(add_kids(story))
    do(health.describe_hideout, *say(
        ("El palomar", "Una torre de adobe con tebeos, un catalejo y una radio de galena."),
        ("The dovecote", "A brick tower with comics, a spyglass and a crystal set."),
    ))  # fmt: skip
    notes = Path(__file__).with_name(f"example-{language().value}.md")
    do(take_in, read_text(notes.read_text("utf-8"), notes.name).source)
    fair, shore, workshop, tower, _dam = story.game.campaign.scenes

    story.now = datetime.fromisoformat("2026-10-08T20:30:00+02:00")
    the_fair(story, fair, kids)
    the_shore(story, shore, kids)
    do(sessions.end_session)

    story.now = datetime.fromisoformat("2026-10-15T20:30:00+02:00")
    do(health.visit_hideout, kids, say(
        "Pan con chocolate y un mapa del pueblo viejo.",
        "Jam sandwiches and a map of the old village.",
    ))  # fmt: skip
    the_workshop(story, workshop, kids)
    the_tower(story, tower, kids)
    do(sessions.end_session)
    return story.game.journal


def main(folder):
    for each, name in NAMES.items():
        with speaking(each):
            campaign = Database.new(say("Verano del 86", "Summer of 86"), play().entries)
            (folder / name).write_bytes(b"".join(campaign.chunks()))


if __name__ == "__main__":
    main(Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).parent)
