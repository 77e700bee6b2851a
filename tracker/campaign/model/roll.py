"""A roll that is not settled yet. It is campaign state, so it survives a restart and obeys undo."""

from tracker.campaign.events import Boon, Excuse, Reason, Thrown
from tracker.campaign.events.records import Id, Record, SkillNeeds, ThrowPlan
from tracker.rules import effects, outcomes
from tracker.rules.conditions import Condition
from tracker.rules.effects import Effect, Question, Use
from tracker.rules.outcomes import Outcome, RollKind
from tracker.rules.traits import Skill


class EffectTarget(Record, frozen=True):
    """Whom an effect is for and, where it heals, which State."""

    kid: Id
    condition: Condition | None = None


class Attempt(Record, frozen=True):
    """One kid's part in a roll."""

    kid: Id
    skill: Skill | None = None
    throws: tuple[Thrown, ...] = ()
    excuse: Excuse | None = None
    """This says why the kid throws no dice, if they throw none."""
    helpers: tuple[Id, ...] = ()
    boons: tuple[Boon, ...] = ()
    """Each of these is a success gained without dice, as from Pride or a gift."""
    chosen_use: Use | None = None
    subject: str = ""
    """This names the item made, the contact or the topic."""
    bought: tuple[Effect, ...] = ()
    healings_kept: int = 0
    """The kid bought this many healings from a contact, and saved them for later."""
    questions: dict[Question, str] = {}
    overruled: Outcome | None = None
    clues: dict[Question, Id] = {}
    """This maps a question to the clue that answered it."""
    plan: ThrowPlan | None = None
    """The GM allowed this plan when calling for the throw."""

    @property
    def waiting(self) -> bool:
        return not self.throws and not self.excuse

    @property
    def sixes(self) -> int:
        return self.throws[-1].sixes if self.throws else 0

    @property
    def successes(self) -> int:
        return self.sixes + len(self.boons)

    @property
    def bare_pass(self) -> bool:
        """Return whether the kid passed without dice, which wins nothing more."""
        return self.excuse in (Excuse.MASTERED, Excuse.CONTACT)

    @property
    def unspent(self) -> int:
        """Count the successes that have bought no effect, those that met the need included."""
        return self.successes - len(self.bought)

    @property
    def use(self) -> Use | None:
        return self.chosen_use or effects.usual_use(self.skill)

    @property
    def unanswered(self) -> Question | None:
        return next((question for question, answer in self.questions.items() if not answer), None)

    def has_thrown_for(self, reason: Reason) -> bool:
        return any(throw.reason is reason for throw in self.throws)


class Roll(Record, frozen=True):
    id: Id
    attempts: dict[Id, Attempt]
    kind: RollKind = RollKind.SOLO
    need: int = 1
    threat: bool = False
    """If true, a kid who fails marks a State."""
    scene: Id | None = None
    conflict: Id | None = None
    purpose: str = ""
    skill_needs: SkillNeeds = ()
    chosen_states: dict[Id, EffectTarget] = {}
    """Each kid's player wants this State marked or healed when the roll is settled."""

    def need_with(self, skill: Skill | None) -> int:
        return next((need for each, need in self.skill_needs if each is skill), self.need)

    @property
    def waiting(self) -> list[Id]:
        return [attempt.kid for attempt in self.attempts.values() if attempt.waiting]

    @property
    def involved(self) -> set[Id]:
        return {kid for each in self.attempts.values() for kid in (each.kid, *each.helpers)}

    def attempt_with(self, kid: Id) -> Attempt:
        """Return the kid's own attempt, or the one that they help."""
        return next(it for it in self.attempts.values() if kid in (it.kid, *it.helpers))

    @property
    def total(self) -> int:
        return sum(attempt.successes for attempt in self.attempts.values())

    @property
    def sacrifices(self) -> int:
        return sum(attempt.boons.count(Boon.SACRIFICE) for attempt in self.attempts.values())

    def outcome(self, kid: Id) -> Outcome:
        """Return how the roll would end for this kid if it were settled now."""
        attempt = self.attempts[kid]
        if attempt.overruled:
            return attempt.overruled
        if self.kind is RollKind.EXTENDED:
            return outcomes.extended(self.total - self.sacrifices, self.sacrifices, self.need)
        if self.kind is RollKind.SHARED:
            return outcomes.against_need(self.total, self.need)
        if self.kind is RollKind.VERSUS:
            return self._contest_outcome(kid)
        if attempt.excuse:
            return Outcome.FAILURE if attempt.excuse is Excuse.BROKEN else Outcome.SUCCESS
        return outcomes.against_need(attempt.successes, self.need_with(attempt.skill))

    def _contest_outcome(self, kid: Id) -> Outcome:
        return outcomes.contest(self._contest_scores())[kid]

    def _contest_scores(self) -> dict[Id, int | None]:
        """Return each kid's successes, or None for a kid whose dice do not count."""
        return {
            each.kid: None if each.excuse or each.overruled else each.successes
            for each in self.attempts.values()
        }

    def extras(self, kid: Id) -> int:
        """Count the successes beyond the need that this kid has left to spend."""
        attempt = self.attempts[kid]
        if not self.kind.allows_effects or self.outcome(kid) is not Outcome.SUCCESS:
            return 0
        return max(0, attempt.unspent - self.need_with(attempt.skill))

    def shortfall(self, kid: Id) -> int:
        """Return how many sixes the kid's own dice must show, given the others' results so far."""
        attempt = self.attempts[kid]
        if self.kind.adds_up:
            return self.need - self.total + attempt.sixes
        if self.kind is RollKind.VERSUS:
            rivals = (score for id, score in self._contest_scores().items() if id != kid)
            to_win = max((score + 1 for score in rivals if score is not None), default=0)
            return to_win - len(attempt.boons)
        return self.need_with(attempt.skill) - len(attempt.boons)
