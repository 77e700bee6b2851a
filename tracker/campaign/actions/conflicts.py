"""Adding, editing, revealing and removing a scene's Conflicts. `throwing` rolls them."""

from msgspec.structs import replace

from tracker.campaign import events as e
from tracker.campaign.actions.party import neighbour, require_no_open_roll, require_present
from tracker.campaign.actions.people import traits_from
from tracker.campaign.actions.scenes import ensure_scene, set_the_table
from tracker.campaign.actions.sessions import ensure_session
from tracker.campaign.events import limits
from tracker.campaign.events.records import Challenge, Id, SkillNeeds, lowest_first
from tracker.campaign.journal.draft import Draft
from tracker.campaign.model.state import Campaign, Conflict, Stage
from tracker.campaign.model.validation import clean_name, clean_text, in_range
from tracker.campaign.model.wording import is_reworded
from tracker.errors import Refused
from tracker.locale import _
from tracker.locale.terms import recognise, starting_with, term
from tracker.rules.outcomes import THREAT_MULTIPLES, Outcome
from tracker.rules.traits import Attack, Skill


def _checked(challenge: Challenge) -> Challenge:
    for_each_kid = challenge.for_each_kid and challenge.shared
    in_all = limits.SHARED_NEEDS if challenge.shared else limits.NEEDS
    in_range(challenge.need, THREAT_MULTIPLES if for_each_kid else in_all, _("Successes needed"))
    if challenge.skill_needs and challenge.shared:
        raise Refused(_("Where successes add up, a skill has no need of its own."))
    for skill, need in challenge.skill_needs:
        in_range(need, limits.NEEDS, term(skill))
        if skill not in challenge.skills:
            raise Refused(_("This Conflict does not list {skill}.", skill=term(skill)))
    need, skill_needs = lowest_first({it: challenge.need_with(it) for it in challenge.skills})
    unnamed = not challenge.attack and not challenge.skills
    return replace(
        challenge,
        need=need or challenge.need,
        skill_needs=skill_needs,
        for_each_kid=for_each_kid,
        extended=challenge.extended and challenge.shared,
        description=clean_name(challenge.description, _("Description"), required=unnamed),
        skills=tuple(dict.fromkeys(challenge.skills)),
        notes=clean_text(challenge.notes, _("Private notes")),
    )


def skill_needs_from(written: str) -> SkillNeeds:
    """Parse the successes that each skill needs from a text such as `Force 3; Move 2`."""
    needs = []
    for trait in traits_from(written):
        skills = starting_with(trait.name)
        if not (skill := skills[0] if len(skills) == 1 else recognise(Skill, trait.name)):
            raise Refused(_("No skill is called “{name}”.", name=trait.name))
        needs.append((skill, trait.need))
    return tuple(needs)


def _add(
    draft: Draft, scene: Id, challenge: Challenge, hidden: bool, origin: Id | None = None
) -> Conflict:
    conflict = draft.new_id()
    hidden = hidden or draft.campaign.scenes[scene].stage is Stage.PREPARED
    draft.emit(e.ConflictAdded(scene, conflict, _checked(challenge), hidden, origin))
    return draft.campaign.scenes[scene].conflicts[conflict]


def improvise(draft: Draft, challenge: Challenge) -> Conflict:
    ensure_session(draft)
    return _add(draft, draft.scene or ensure_scene(draft), challenge, hidden=False)


def add_to_table(draft: Draft, challenge: Challenge) -> Conflict:
    """Add a Conflict to the scene on the table.

    Between sessions the Conflict stays hidden, and no session starts.
    """
    if not draft.campaign.between_sessions:
        return improvise(draft, challenge)
    scene = draft.campaign.scene
    return prepare_conflict(draft, scene.id if scene else set_the_table(draft), challenge)


def prepare_conflict(draft: Draft, scene: Id, challenge: Challenge) -> Conflict:
    return _add(draft, scene, challenge, hidden=True)


def attack_on(campaign: Campaign, target: Id, kind: Attack) -> Conflict:
    """Return a Conflict that is in no scene yet. It joins the story only if it is rolled."""
    require_present(campaign.kids[target])
    require_no_open_roll(campaign, target)
    return Conflict(
        "", "", "", Challenge(skills=(kind.skill,), threat=True, attack=kind, target=target)
    )


def _require_played(draft: Draft, conflict: Conflict) -> None:
    if draft.campaign.scenes[conflict.scene].stage is Stage.PREPARED:
        raise Refused(_("That Conflict has not come up yet."))


def bring_back(draft: Draft, conflict: Conflict) -> Conflict:
    """Bring the Conflict, open again, into the scene on the table."""
    _require_played(draft, conflict)
    ensure_session(draft)
    scene = ensure_scene(draft)
    draft.is_typed = False
    if conflict.hidden:
        # The players never met it, so it moves here and is new to them.
        draft.emit(e.ConflictRemoved(conflict.scene, id := conflict.id))
        draft.emit(e.ConflictAdded(scene, id, conflict.challenge, hidden=True))
    else:
        id = _add(draft, scene, conflict.challenge, False, conflict.origin).id
    if is_reworded(conflict):
        draft.emit(e.Reworded(id, conflict.told_as, conflict.withheld))
    for words in conflict.typed:
        draft.emit(e.TypedForPlayers(id, words))
    reveal(draft, draft.campaign.scenes[scene].conflicts[id])
    return draft.campaign.scenes[scene].conflicts[id]


def edit_conflict(draft: Draft, conflict: Conflict, challenge: Challenge) -> None:
    """Change a Conflict's terms, but keep its kind of attack and its target."""
    edited = replace(challenge, attack=conflict.challenge.attack, target=conflict.challenge.target)
    if changes := e.differences(conflict.challenge, _checked(edited)):
        draft.emit(e.ConflictEdited(conflict.scene, conflict.id, **changes))


def move_conflict(draft: Draft, conflict: Conflict, step: int) -> None:
    order = list(draft.campaign.scenes[conflict.scene].conflicts)
    draft.emit(e.ConflictsSwapped(conflict.scene, conflict.id, neighbour(order, conflict.id, step)))


def reveal(draft: Draft, conflict: Conflict) -> None:
    if conflict.hidden:
        _require_played(draft, conflict)
        draft.emit(e.ConflictRevealed(conflict.scene, conflict.id))


def require_not_rolling(campaign: Campaign, conflict: Conflict) -> None:
    if any(roll.conflict == conflict.id for roll in campaign.rolls.values()):
        raise Refused(_("That Conflict has an open roll: settle it first."))


def rule_on(draft: Draft, conflict: Conflict, outcome: Outcome | None, reason: str = "") -> None:
    """Close a Conflict without dice, or with None, open it again."""
    _require_played(draft, conflict)
    require_not_rolling(draft.campaign, conflict)
    reason = clean_text(reason, _("Reason"))
    ensure_session(draft)
    draft.scene = conflict.scene
    draft.emit(e.ConflictRuled(conflict.scene, conflict.id, outcome, reason))


def require_removable(campaign: Campaign, conflict: Conflict) -> None:
    require_not_rolling(campaign, conflict)
    if conflict.outcomes:
        raise Refused(_("That Conflict has been rolled: it is part of the story."))


def remove_conflict(draft: Draft, conflict: Conflict) -> None:
    require_removable(draft.campaign, conflict)
    draft.emit(e.ConflictRemoved(conflict.scene, conflict.id))
