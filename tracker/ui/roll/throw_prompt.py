"""What the roll dialog shows before the throw: the skills, the pool, the odds and the extras."""

from string import ascii_lowercase, digits

from msgspec.structs import replace
from textual.content import Content

from tracker.campaign.actions import throwing
from tracker.campaign.actions.party import require_present
from tracker.campaign.events.records import ThrowPlan
from tracker.campaign.model.state import Conflict
from tracker.campaign.rolling import pools
from tracker.campaign.rolling.pools import Offer
from tracker.campaign.rolling.stakes import counts_for
from tracker.campaign.secrecy.public import public_conflict
from tracker.campaign.story.scene_contents import open_conflicts
from tracker.errors import Refused
from tracker.locale import N_, _
from tracker.locale.formats import listed, percent
from tracker.locale.terms import term
from tracker.reports.wording.names import Names
from tracker.reports.wording.phrases import successes
from tracker.rules.outcomes import RollKind
from tracker.rules.traits import Attribute, Skill
from tracker.text.strings import search_key
from tracker.ui.game.kids_field import kid_ticks
from tracker.ui.game.marks import in_dice
from tracker.ui.kit.commands import Command
from tracker.ui.kit.fields import tick
from tracker.ui.kit.text import (
    KEY,
    MUTED,
    NO_BREAK,
    cell,
    clickable,
    flowed,
    in_a_grid,
    paragraphs,
    text,
    wrapped,
)
from tracker.ui.roll import calling, choices, drawing
from tracker.ui.roll.keys import THROW
from tracker.ui.roll.phase import Phase
from tracker.ui.roll.setup import RollSetup
from tracker.ui.roll.view import RollView

_OFFER_KEYS = digits[1:] + ascii_lowercase
_CONFLICTS_SHOWN = 4


class ThrowPrompt(Phase):
    CONTEXT = THROW

    def __init__(self, dialog: RollView) -> None:
        super().__init__(dialog)
        self.asking = ""
        """It is `helper` or `offer` while that command waits for a number."""

    @property
    def setup(self) -> RollSetup:
        return self.dialog.setup

    @property
    def plan(self) -> ThrowPlan:
        return self.dialog.plan(self.kid.id)

    def offers(self) -> dict[str, Offer]:
        """Return what the kid can add, by key. An offer keeps its key whatever skill is typed."""
        offers = zip(_OFFER_KEYS, pools.offers(self.campaign, self.kid), strict=False)
        return {key: offer for key, offer in offers if self._is_of_use(offer)}

    def _is_of_use(self, offer: Offer) -> bool:
        if offer.skips_dice:
            return self.setup.skill in (None, Skill.CONTACT) or bool(self.plan.taken.get(offer.ref))
        return not throwing.excuse_in(
            self.campaign, self.dialog.kind, self.kid, self.dialog.conflict
        )

    def draw(self, width: int) -> list[Content]:
        if self.is_on_the_phone and not self.asking:
            waiting = wrapped((self._waiting_words(), KEY), width)
            return [*waiting, *self._pool(width), *self._extras(width)]
        grid = self._skill_grid(width) if self.dialog.kind is RollKind.SOLO else []
        return [
            *self._players_wording(width),
            *grid,
            *(self._kids_to_tick(width) if self.asking == "helper" else [self._prompt(width)]),
            *self._unlisted_skill(width),
            *self._pool(width),
            *self._extras(width),
            *self._others(width),
        ]

    @property
    def is_on_the_phone(self) -> bool:
        return self.kid.id in calling.on_their_phones(self.dialog)

    def _waiting_words(self) -> str:
        return _(
            "Waiting for {names}. {throw} throws for {name}, and {withdraw} withdraws the roll.",
            names=Names(self.dialog.journal).kids(calling.on_their_phones(self.dialog)),
            name=self.kid.name,
            throw=self.key_for("throw_one"),
            withdraw=self.key_for("withdraw"),
        )

    @property
    def hidden_conflict(self) -> Conflict | None:
        """The throw will reveal this Conflict to the players."""
        conflict = self.dialog.conflict
        return conflict if conflict and conflict.hidden else None

    def _players_wording(self, width: int) -> list[Content]:
        conflict = self.hidden_conflict
        if not (conflict and (conflict.challenge.description or conflict.told_as)):
            return []
        title = Names(self.dialog.journal).title(public_conflict(conflict))
        words = text((_("The players get:") + " ", MUTED), (title, "bold $warning"))
        how = text(
            (self.key_for("reword"), KEY),
            NO_BREAK,
            (_("reword or withhold").replace(" ", NO_BREAK), MUTED),
        )
        return wrapped(text(words, "  ", self.dialog.pressing(how, "reword")), width)

    def _skill_grid(self, width: int) -> list[Content]:
        candidates, column = self.setup.candidates, min(22, width // len(Attribute))

        def entry(skill: Skill) -> Content:
            size = pools.size(pools.pool(self.campaign, self.kid, skill))
            style = KEY if skill in candidates else MUTED if candidates else ""
            label = cell((f"{in_dice(size):>3} {term(skill)}", style), column)
            # A click erases what was typed, and then types the skill's first three letters.
            erase = ["backspace"] * len(self.setup.letters)
            return clickable(label, *erase, *search_key(term(skill))[:3])

        rows = zip(*(attribute.skills for attribute in Attribute), strict=True)
        return [text(*map(entry, row)) for row in rows]

    def _kids_to_tick(self, width: int) -> list[Content]:
        dialog, party = self.dialog, self.campaign.party
        if not (dialog.kind.allows_help or dialog.roll):
            ticks = kid_ticks(party, dialog.kids)
            return [text((_("Who joins or leaves?"), KEY)), *in_a_grid(ticks, width)]
        ticks = kid_ticks(party, self.plan.helpers)
        others = [tick for kid, tick in zip(party, ticks, strict=True) if kid.id not in dialog.kids]
        return [text((_("Who helps?"), KEY)), *in_a_grid(others, width)]

    @property
    def is_unlisted(self) -> bool:
        """Return whether the chosen skill counts for the Conflict only if the GM allows it."""
        conflict = self.dialog.conflict if self.dialog.roll else self.setup.picked.conflict
        return not counts_for(conflict, replace(self.plan, counts=False))

    def _unlisted_skill(self, width: int) -> list[Content]:
        if not (self.is_unlisted and self.plan.skill):
            return []
        if self.plan.counts:
            said = N_("{skill} counts for this Conflict, because you say so.")
        elif self.dialog.conflict:
            said = N_("This Conflict does not list {skill}. {key} makes it count.")
        else:
            said = N_(
                "A roll of its own: the Conflict does not list {skill}. {key} makes it count."
            )
        words = _(said, skill=term(self.plan.skill), key=self.key_for("counts"))
        return wrapped(self.dialog.pressing((words, "$warning"), "counts"), width)

    def _prompt(self, width: int) -> Content:
        if self.asking == "offer":
            return text((_("Add which? Type its number."), KEY))
        found = ", ".join(map(term, self.setup.candidates))
        hint = _("no such skill") if self.setup.letters else _("type its first letters")
        answer = (f"→ {found}", "bold") if found else (hint, MUTED)
        own = self.dialog.kind is RollKind.VERSUS or self.dialog.kind.adds_up
        label = (_("Skill for {name}", name=self.kid.name), KEY) if own else (_("Skill"), MUTED)
        typed = text(label, (": ", MUTED), (self.setup.letters, KEY), ("▌ ", KEY))
        return cell(text(typed, answer), width)

    def _pool(self, width: int) -> list[Content]:
        dialog, kid, plan = self.dialog, self.kid, self.plan
        try:
            require_present(kid)
            if skipped := throwing.no_dice(self.campaign, dialog.kind, kid, dialog.conflict, plan):
                return wrapped((_(drawing.EXCUSES[skipped.excuse]), "$warning"), width)
            if not plan.skill:
                return []
            parts = pools.pool(self.campaign, kid, plan.skill, plan)
            return [*drawing.pool(dialog, plan.skill, parts, width), *self._odds(plan.skill, width)]
        except Refused as refusal:
            return wrapped((str(refusal), "$error"), width)

    def _odds(self, skill: Skill, width: int) -> list[Content]:
        dialog = self.dialog
        if not dialog.tracker.preferences.odds:
            return []
        need = throwing.successes_aimed_for(dialog.stakes, self.kid.id, skill)
        odds = pools.odds_before(self.campaign, self.kid, skill, self.plan, need)
        chances = (
            (N_("{chance} for {successes}"), odds.now),
            (N_("{chance} with a push"), odds.pushed),
            (N_("{chance} with Luck too"), odds.lucky),
        )
        said = (
            _(message, chance=percent(chance), successes=successes(need))
            for message, chance in chances
            if chance is not None
        )
        return wrapped((" · ".join(said), "$primary"), width)

    def _extras(self, width: int) -> list[Content]:
        prefix = self.dialog.key_of("offer")
        names = listed(self.campaign.kids[helper].name for helper in self.plan.helpers)
        helping = paragraphs([(names and _("Helping: {names}", names=names), "$success")], width)
        pieces = []
        for key, offer in self.offers().items():
            times, name = self.plan.taken.get(offer.ref, 0), drawing.offer_name(self.dialog, offer)
            name = f"{times}× {name}" if times and offer.times > 1 else name
            keys = (key,) if self.asking == "offer" else (prefix, key)
            pieces.append(clickable(text((f"{prefix}{key} ", KEY), tick(bool(times), name)), *keys))
        return [*helping, *in_a_grid(pieces, width)]

    def _others(self, width: int) -> list[Content]:
        """Draw the other Conflicts and kinds of roll, until the GM begins to type a skill."""
        dialog = self.dialog
        if (
            dialog.roll
            or dialog.conflict
            or dialog.kind is not RollKind.SOLO
            or self.setup.skill
            or self.setup.letters
        ):
            return []
        names, prefix = Names(dialog.shown_journal), dialog.key_of("others")
        every = open_conflicts(self.campaign.scene)
        named = open_conflicts(dialog.shown_campaign.scene)[:_CONFLICTS_SHOWN]
        pieces = [
            clickable(
                text((f"{prefix}{n} ", KEY), (names.title(it), MUTED)),
                prefix,
                str(n),
            )
            for n, it in enumerate(named, 1)
        ]
        others = (
            _("A prepared Conflict, everyone, opposed or attacked…")
            if len(every) > len(named)
            else _("Everyone, opposed or attacked…")
        )
        return flowed(
            [*pieces, clickable(text((f"{prefix} ", KEY), (others, MUTED)), prefix)], width
        )

    def suggests(self, name: str) -> bool:
        if name == "call":
            return calling.can_call(self.dialog) and not self.is_on_the_phone
        if name == "throw":
            return not self.is_on_the_phone
        if name == "others":
            return not self.dialog.roll
        if name == "offer":
            return bool(self.offers())
        if name == "helper":
            return self.dialog.kind.allows_help
        if name in ("easier", "harder", "threat"):
            return not self.dialog.roll and self.dialog.kind.allows_threat
        if name == "trait":
            return self.suggests("threat") and any(
                each.traits for each in choices.people_here(self.campaign)
            )
        return True

    def hint_of(self, command: Command) -> str:
        return N_("Park") if command.name == "back" and self.dialog.roll else command.hint
