"""Five kids, a clock and loaded dice, for playing through the core."""

from collections import deque
from datetime import UTC, datetime, timedelta

from tracker.campaign.actions import conflicts, health, party, sessions, settling, throwing
from tracker.campaign.events.records import Challenge, ThrowPlan
from tracker.campaign.game import Game
from tracker.campaign.journal.journal import Journal
from tracker.campaign.model import sheets
from tracker.campaign.rolling.stakes import usual_stakes
from tracker.reports.log.log import Log
from tracker.rules import Attribute, PushMode, Skill
from tracker.rules.outcomes import RollKind
from tracker.storage.library import create_at

# Age, attributes, skills.
KIDS = {
    "Nuria": ("12", "2334", "101002000330"),
    "Íñigo": ("13", "4423", "123300100000"),
    "Marta": ("11", "2252", "001000233001"),
    "Pablo": ("14", "3533", "100133000110"),
    "Sara": ("15", "3333", "111111111111"),
}


def sheet(name, age="", attributes="3333", skills="0" * 12, **fields):
    scores = dict(zip((*Attribute, *Skill), attributes + skills, strict=True))
    return sheets.from_fields({"name": name, "age": age, **scores, **fields})


class LoadedDice:
    """These dice throw the faces that they have been given, and then ones."""

    def __init__(self):
        self.faces = deque()

    def load(self, *faces):
        self.faces = deque(faces)

    def sixes(self, count):
        self.load(*[6] * count)

    def randint(self, low, high):
        return self.faces.popleft() if self.faces else low


class Clock:
    def __init__(self):
        self.now = datetime(2026, 3, 5, 20, 0, tzinfo=UTC)

    def __call__(self):
        return self.now

    def advance(self, **span):
        self.now += timedelta(**span)


class Party:
    def __init__(self, further_rules=False):
        self.dice, self.clock = LoadedDice(), Clock()
        self.journal = Journal()
        self.game = Game(self.journal, lambda *entries: None, self.dice, self.clock)
        self.do = self.game.do
        self.do(sessions.configure, PushMode.KEEP, further_rules)
        extras = {"Nuria": {"items": "Torch +1; Bike +2", "anchor": "Inés", "iconic_item": "Map"}}
        self.ids = [
            self.do(party.add_kid, sheet(name, *numbers, **extras.get(name, {})))
            for name, numbers in KIDS.items()
        ]
        self.nuria, self.inigo, self.marta, self.pablo, self.sara = self.ids

    def play_on(self, file):
        self.journal = file.journal
        self.game = Game(file.journal, file.append, self.dice, self.clock)
        self.do = self.game.do

    @property
    def campaign(self):
        return self.journal.campaign

    def kid(self, kid):
        return self.campaign.kids[kid]

    def states(self, kid):
        return [str(condition) for condition in self.kid(kid).marked]

    def holds(self, kid):
        return [(str(held.kind), held.amount, held.label) for held in self.campaign.held_by(kid)]

    def mark(self, kid, *conditions):
        for condition in conditions:
            self.do(health.mark, kid, condition)

    def conflict(self, skill=Skill.SNEAK, need=1, threat=False, description="The fence"):
        return self.do(conflicts.improvise, Challenge(description, (skill,), need, threat))

    def now(self, conflict):
        return self.campaign.conflict(conflict.scene, conflict.id)

    def roll(self, kid, skill=Skill.SNEAK, sixes=0, conflict=None, **plan):
        self.dice.sixes(sixes)
        stakes = usual_stakes(RollKind.SOLO, [kid], conflict)
        return self.do(throwing.roll, stakes, {kid: ThrowPlan(skill, **{"counts": True} | plan)})

    def together(self, kind, sixes, conflict=None, skill=Skill.SNEAK):
        """Throw real dice for each kid in turn."""
        (first, count), *others = sixes.items()
        stakes = usual_stakes(kind, list(sixes), conflict)
        roll = self.do(throwing.roll, stakes, {first: ThrowPlan(skill, counts=True)}, count)
        for kid, count in others:
            self.do(throwing.throw, roll, {kid: ThrowPlan(skill, counts=True)}, count)
        return roll

    def settle(self, roll, prices=None, comforted=None):
        self.do(settling.settle, roll, prices, comforted)

    def throw(self, roll, kid):
        return self.campaign.rolls[roll].attempts[kid].throws[-1]

    def outcome(self, roll, kid):
        return str(self.campaign.rolls[roll].outcome(kid))

    def log(self, secrets=False):
        log = Log(self.journal if secrets else self.game.players)
        return [line.text(log.names) for session in log.sessions() for line in log.lines(session)]

    def save(self, path, title="Test"):
        return create_at(path, title, self.journal.entries)
