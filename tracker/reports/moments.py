"""A roll as a line of the story: who did what and how it went, with no dice in it."""

from collections.abc import Iterator, Sequence

from tracker.campaign import events as e
from tracker.campaign.state import Conflict
from tracker.locale import N_, _, ngettext
from tracker.locale.formats import listed
from tracker.locale.terms import term
from tracker.reports import phrases
from tracker.reports.lines import Line
from tracker.reports.log import with_answers_in_place
from tracker.reports.names import Names
from tracker.rules.effects import Effect
from tracker.rules.outcomes import Outcome, RollKind

_ENDINGS = {Outcome.SUCCESS: N_("succeeds"), Outcome.FAILURE: N_("fails")}
_TOLD_AS_LOGGED = (
    e.ConditionMarked | e.ConditionCleared | e.DiceSkipped | e.RollSettled | e.ItemMade
    | e.RelationshipFormed | e.PersonMet | e.QuestionAsked | e.QuestionAnswered | e.ClueFound
)  # fmt: skip


def roll_as_story(lines: list[Line], names: Names) -> str:
    """From one roll's lines, which lack its beginning if that was on another evening."""
    events = [line.event for line in lines]
    opened = next((event for event in events if isinstance(event, e.RollOpened)), None)
    if opened and opened.kind is not RollKind.SOLO:
        return " ".join([_together(opened, names), *_details(lines, names)])
    throws = [event for event in events if isinstance(event, e.Thrown)]
    if not throws:
        return " ".join([*([_together(opened, names)] if opened else []), *_details(lines, names)])
    untold = [each for each in lines if not _is_push(each.event)]
    untold = [each for each in untold if not isinstance(each.event, e.RollSettled)]
    return " ".join([_alone(throws[-1], opened, events, names), *_details(untold, names)])


def _is_push(event: e.Event) -> bool:
    return isinstance(event, e.ConditionMarked) and event.cause is e.Cause.PUSH


def _alone(
    throw: e.Thrown, opened: e.RollOpened | None, events: Sequence[e.Event], names: Names
) -> str:
    skill = term(throw.skill)
    if opened and opened.conflict:
        conflict = names.conflict(opened.scene, opened.conflict)
        deeds = [_("takes on “{conflict}” with {skill}", conflict=conflict, skill=skill)]
    else:
        deeds = [_("tries {skill}", skill=skill)]
    if throw.helpers:
        deeds.append(_("gets help from {helpers}", helpers=names.kids(throw.helpers)))
    for event in events:
        match event:
            case e.ConditionMarked(cause=e.Cause.PUSH):
                deeds.append(_("pushes on at the price of {state}", state=term(event.condition)))
            case e.Thrown(reason=e.Reason.LUCK):
                deeds.append(_("trusts to Luck"))
            case e.SuccessAdded(boon=e.Boon.PRIDE):
                deeds.append(_("calls on Pride"))
            case e.RollSettled() if event.outcomes.get(throw.kid) in _ENDINGS:
                deeds.append(_(_ENDINGS[event.outcomes[throw.kid]]))
    return f"{names.kid(throw.kid)} {listed(dict.fromkeys(deeds))}."


def _together(opened: e.RollOpened, names: Names) -> str:
    kids, count = names.kids(opened.kids), len(opened.kids)
    if opened.kind is RollKind.VERSUS:
        return _("{names} go up against each other.", names=kids)
    if opened.conflict:
        return ngettext(
            "{names} takes on “{conflict}”.",
            "{names} take on “{conflict}”.",
            count,
            names=kids,
            conflict=names.conflict(opened.scene, opened.conflict),
        )
    return ngettext("{names} faces a Conflict.", "{names} face a Conflict.", count, names=kids)


def _details(lines: list[Line], names: Names) -> Iterator[str]:
    effects = []
    for line in with_answers_in_place(lines):
        match event := line.event:
            case e.EffectBought() if event.effect is not Effect.QUESTION:
                friend = names.kid(event.target) if event.target not in (None, event.kid) else ""
                effect = phrases.with_aside(term(event.effect), friend)
                effects.append(effect[0].lower() + effect[1:])
            case e.NoteAdded(text=words) | e.Overruled(reason=words) if words:
                yield _("“{words}”", words=words)
            case _ if isinstance(event, _TOLD_AS_LOGGED):
                yield line.text(names)
    if effects:
        yield _("On top of that: {effects}.", effects="; ".join(dict.fromkeys(effects)))


def conflict_as_story(conflict: Conflict, names: Names) -> str:
    """How one that has ended did so, and at whose hands."""
    title, outcome = names.conflict(conflict.scene, conflict.id), conflict.outcome
    kids = [kid for kid, reached in conflict.outcomes.items() if reached is outcome]
    who = {"names": names.kids(kids), "conflict": title}
    if outcome is Outcome.SUCCESS and not conflict.ruling:
        return ngettext(
            "{names} overcomes “{conflict}”.", "{names} overcome “{conflict}”.", len(kids), **who
        )
    if outcome is Outcome.FAILURE and not conflict.ruling:
        return ngettext(
            "{names} fails at “{conflict}”.", "{names} fail at “{conflict}”.", len(kids), **who
        )
    return f"{phrases.with_aside(title, phrases.status(outcome))}."
