"""The parts of the roll dialog that its phases share: the stakes, the kids, the dice."""

from collections.abc import Sequence

from msgspec.structs import replace
from rich.cells import cell_len
from textual.content import Content

from tracker.campaign.actions import standing
from tracker.campaign.actions.throwing import excuse_in
from tracker.campaign.events import Excuse
from tracker.campaign.events.records import Id, Part
from tracker.campaign.model.roll import Attempt, Roll
from tracker.campaign.model.state import Campaign
from tracker.campaign.rolling import pools
from tracker.campaign.rolling.pools import Offer
from tracker.errors import Refused
from tracker.locale import N_, _, ngettext
from tracker.locale.formats import either, listed, percent
from tracker.locale.terms import term
from tracker.reports.wording import choices, phrases
from tracker.reports.wording.names import Names
from tracker.rules.conditions import Condition
from tracker.rules.dice import SUCCESS
from tracker.rules.outcomes import Outcome, RollKind
from tracker.rules.traits import Skill
from tracker.ui.game.marks import OUTCOME_MARKS, PRIVATE, faces, in_dice, thrown_faces
from tracker.ui.game.options import DICE_MODES
from tracker.ui.kit.markdown import draw_markdown
from tracker.ui.kit.text import (
    KEY,
    MUTED,
    POINTER,
    Piece,
    cell,
    clickable,
    clipped,
    left_and_right,
    text,
    unbroken,
    wrapped,
)
from tracker.ui.roll.view import RollView

EXCUSES = {
    Excuse.BROKEN: N_("Broken: the roll fails, with no dice."),
    Excuse.MASTERED: N_("Mastered: it passes, with no dice."),
    Excuse.CONTACT: N_("The contact comes, with no dice."),
}
_NOTE_LINES = 3
_KIDS_SHOWN = 8
_WIDEST_NAME, _SKILL_WIDTH, _RESULT_WIDTH = 24, 14, 18
_DIE_WIDTH, _BAR_WIDTH = 6, 30


def stakes(dialog: RollView, width: int) -> list[Content]:
    if dialog.kind is RollKind.VERSUS:
        need: Piece = _standing_in_a_duel(dialog)
    elif dialog.kind.adds_up:
        need = _progress(dialog.roll.total if dialog.roll else 0, dialog.stakes.need, dialog.kind)
    else:
        need = _(
            "Needs {successes}",
            successes=phrases.needs(dialog.stakes.need, dialog.stakes.skill_needs),
        )
    threat = text((" · ", MUTED), (_("threatens a State"), "$error")) if dialog.threat else ""
    if dialog.conflict and len(skills := dialog.conflict.challenge.skills) > 1:
        need = text(need, (f" · {either(map(term, skills))}", MUTED))
    lines = wrapped(text(need, threat), width)
    if dialog.kind.adds_up:
        return lines
    mode = dialog.pressing((_(DICE_MODES[dialog.dice_mode]), MUTED), "dice_mode")
    shares_a_line = lines[-1].cell_length + mode.cell_length < width
    beside = lines.pop() if shares_a_line else ""
    return [*lines, left_and_right(beside, mode, width)]


def _standing_in_a_duel(dialog: RollView) -> Piece:
    roll = dialog.roll
    thrown = [it for it in roll.attempts.values() if not it.waiting] if roll else []
    if not roll or len(thrown) < 2:
        return _("The most successes wins")
    leaders = [it.kid for it in thrown if roll.outcome(it.kid) is Outcome.SUCCESS]
    if not leaders:
        return _("Nobody is winning"), KEY
    return _("{name} is winning", name=Names(dialog.journal).kids(leaders)), KEY


def to_spend(roll: Roll, attempt: Attempt) -> list[str]:
    questions, extras = standing.questions_to_ask(roll, attempt), roll.extras(attempt.kid)
    said = []
    if questions:
        said.append(ngettext("{n} question to ask", "{n} questions to ask", questions))
    if extras:
        said.append(ngettext("{n} extra to spend", "{n} extras to spend", extras))
    return said


def unused(campaign: Campaign, roll: Roll) -> str:
    """Describe what settling now would give up, or return "" if nothing."""
    left = standing.unspent_success(campaign, roll)
    things = (
        (ngettext("{n} extra success", "{n} extra successes", left.extras), left.extras),
        (ngettext("{n} question", "{n} questions", left.questions), left.questions),
        (_("the chance of a partial win"), left.partial_win),
    )
    return listed(words for words, there in things if there)


def note(dialog: RollView, width: int) -> list[Content]:
    """Draw the Conflict's private note, if secrets are showing."""
    whole = dialog.conflict
    conflict = whole and dialog.shown_campaign.conflict(whole.scene, whole.id)
    lines = draw_markdown(conflict.challenge.notes, width) if conflict else []
    mark = _("… {key} reads on", key=dialog.key_for("read"))
    return [line.stylize_before(PRIVATE) for line in clipped(lines, _NOTE_LINES, width, mark)]


def _progress(total: int, threat: int, kind: RollKind) -> Content:
    """Draw a progress bar. An Extended Conflict's has a notch at half, for a partial win."""
    filled = min(_BAR_WIDTH, total * _BAR_WIDTH // threat)
    bar = text(("█" * filled, "$success"), ("░" * (_BAR_WIDTH - filled), MUTED))
    count = _("{total} of {threat}", total=total, threat=threat)
    return text(
        bar[: _BAR_WIDTH // 2],
        ("│" if kind is RollKind.EXTENDED else "", KEY),
        bar[_BAR_WIDTH // 2 :],
        " ",
        (count, "bold"),
    )


def party(dialog: RollView, width: int) -> list[Content]:
    if dialog.kind is RollKind.SOLO:
        return []
    kids, campaign = dialog.kids, dialog.campaign
    start = max(0, min(kids.index(dialog.kid) - _KIDS_SHOWN // 2, len(kids) - _KIDS_SHOWN))
    name_width = min(_WIDEST_NAME, max(cell_len(campaign.kids[kid].name) for kid in kids))
    numbers = {kid.id: number for number, kid in enumerate(campaign.party, 1)}
    rows = []
    for kid in kids[start : start + _KIDS_SHOWN]:
        lead = text(
            (f"{POINTER if kid == dialog.kid else ' '} {numbers[kid]} ", KEY),
            cell((campaign.kids[kid].name, "bold"), name_width),
            "  ",
        )
        roll, room = dialog.roll, width - lead.cell_length
        thrown = roll and not roll.attempts[kid].waiting
        rest = (
            _thrown_row(roll, roll.attempts[kid], room)
            if roll and thrown
            else _waiting_row(dialog, kid)
        )
        # A click presses arrows, not the kid's number: with real dice a digit counts sixes.
        away = 0 if dialog.count else kids.index(kid) - kids.index(dialog.kid)
        arrow = dialog.key_of("next_kid" if away > 0 else "previous_kid")
        row = clickable(cell(text(lead, rest), width), *[arrow] * abs(away))
        rows.append(row.stylize_before("on $panel") if kid == dialog.kid else row)
    return [*rows, text(("─" * width, "$frame"))]


def _waiting_row(dialog: RollView, kid_id: Id) -> Content:
    campaign, plan = dialog.campaign, dialog.plan(kid_id)
    kid = campaign.kids[kid_id]
    if excuse := excuse_in(campaign, dialog.kind, kid, dialog.conflict):
        return text((_(EXCUSES[excuse]), MUTED))
    if not plan.skill or (dialog.kind is not RollKind.GROUP and kid_id != dialog.kid):
        return text(("…", MUTED))
    try:
        dice = in_dice(pools.size(pools.pool(campaign, kid, plan.skill, plan)))
    except Refused as refusal:
        return text((str(refusal), "$error"))
    chance = ""
    if dialog.kind is RollKind.GROUP and dialog.tracker.preferences.odds:
        need = dialog.stakes.need_with(plan.skill)
        chance = percent(pools.odds_before(campaign, kid, plan.skill, plan, need).now)
    return text(cell(term(plan.skill), _SKILL_WIDTH), cell(dice, 5), (f"{chance:>4}", "$primary"))


def _thrown_row(roll: Roll, attempt: Attempt, width: int) -> Content:
    if attempt.excuse:
        table: Piece = (
            term(Condition.BROKEN) if attempt.excuse is Excuse.BROKEN else _("no roll"),
            MUTED,
        )
    else:
        last = attempt.throws[-1]
        shown = thrown_faces(last.faces or ())
        fits = last.faces and shown.cell_length <= width - _SKILL_WIDTH - _RESULT_WIDTH
        table = shown if fits else (phrases.dice(last.dice), MUTED)
    count = phrases.successes(attempt.successes) if attempt.throws or attempt.boons else ""
    decided = roll.kind is RollKind.GROUP or (roll.kind is RollKind.VERSUS and not roll.waiting)
    mark = OUTCOME_MARKS[roll.outcome(attempt.kid)] if decided else " "
    extras = f" (+{roll.extras(attempt.kid)})" if roll.extras(attempt.kid) else ""
    skill = term(attempt.skill) if attempt.skill else ""
    return text(
        cell(skill, _SKILL_WIDTH),
        cell(table, width - _SKILL_WIDTH - _RESULT_WIDTH),
        " ",
        mark,
        f" {count}",
        (extras, KEY),
    )


def pool(dialog: RollView, skill: Skill, parts: Sequence[Part], width: int) -> list[Content]:
    parts = list(map(dialog.as_seen, parts))
    total = (phrases.dice(pools.size(parts)), KEY)
    return wrapped(unbroken(phrases.pool(skill, parts)), width, text(total, (" = ", MUTED)))


def dice(thrown: Sequence[int], width: int) -> list[Content]:
    """Draw the dice, large if they fit in one row. A large six also has a double frame."""
    if len(thrown) * _DIE_WIDTH > width:
        return wrapped(faces(thrown), width)
    frames = [
        (("╔═══╗", f"║ {face} ║", "╚═══╝"), KEY)
        if face == SUCCESS
        else (("╭───╮", f"│ {face} │", "╰───╯"), MUTED)
        for face in thrown
    ]
    return [text(*((f"{frame[row]} ", style) for frame, style in frames)) for row in range(3)]


def offer_name(dialog: RollView, offer: Offer) -> str:
    return choices.offer_name(replace(offer, label=dialog.as_seen(offer.label)))
