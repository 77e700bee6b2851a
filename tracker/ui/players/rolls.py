"""A roll, as large as there is room for: the dice, how it stands, and what its extras can buy."""

from textual.content import Content

from tracker.campaign.actions import moves
from tracker.campaign.events import Excuse
from tracker.campaign.roll import Attempt, Roll
from tracker.locale import _, ngettext
from tracker.locale.terms import term
from tracker.reports import phrases
from tracker.rules import effects
from tracker.rules.conditions import Condition
from tracker.rules.dice import SUCCESS
from tracker.rules.outcomes import RollKind
from tracker.ui.game.marks import OUTCOME_MARKS, faces
from tracker.ui.kit.text import KEY, MUTED, Piece, cell, flowed, joined, text, unbroken, wrapped
from tracker.ui.players import big_type
from tracker.ui.players.board import BoardState
from tracker.ui.players.boxes import (
    Scale,
    TextBlock,
    as_column,
    centred,
    centred_text,
    centred_vertically,
    side_by_side,
    spaced,
)

_DOT = (" · ", MUTED)
_WHO, _RESULT = 24, 16


def draw_roll(board: BoardState, roll: Roll, width: int, scale: Scale) -> TextBlock:
    draw = _alone if roll.kind is RollKind.SOLO else _together
    buying = (line for each in roll.attempts.values() for line in _offers(board, roll, each, width))
    return spaced(
        [*centred_text(_stakes(board, roll), width), *draw(board, roll, width, scale)], [*buying]
    )


def _stakes(board: BoardState, roll: Roll) -> Content:
    need = _("Needs {successes}", successes=phrases.successes(roll.need))
    pieces: list[Piece] = [
        (term(roll.kind) if roll.kind is not RollKind.SOLO else "", KEY),
        (board.names.conflict(roll.scene, roll.conflict) if roll.conflict else "", "bold"),
        _("The most successes wins") if roll.kind is RollKind.VERSUS else need,
        (_("threatens a State") if roll.threat else "", "$error"),
    ]
    return joined(_DOT, filter(text, pieces))


def _table(attempt: Attempt, width: int, size: int) -> TextBlock:
    """With real dice the tracker may know only how many are sixes."""
    if attempt.excuse:
        broken = attempt.excuse is Excuse.BROKEN
        return [text((term(Condition.BROKEN) if broken else _("no roll"), MUTED))]
    if not attempt.throws:
        return [text(("…", MUTED))]
    last = attempt.throws[-1]
    if size:
        blanks = (0,) * (last.dice - last.sixes)
        return big_type.dice(last.faces or (SUCCESS,) * last.sixes + blanks, width, size)
    return wrapped(faces(last.faces) if last.faces else (phrases.dice(last.dice), MUTED), width)


def _who(board: BoardState, attempt: Attempt) -> Content:
    names = board.names.kid(attempt.kid), *map(board.names.kid, attempt.helpers)
    skill = text(_DOT, (term(attempt.skill), "$primary")) if attempt.skill else ""
    return text((" + ".join(names), "bold"), skill)


def _alone(board: BoardState, roll: Roll, width: int, scale: Scale) -> TextBlock:
    (attempt,) = roll.attempts.values()
    last = attempt.throws[-1] if attempt.throws else None
    pool = phrases.pool(last.skill, board.names.parts(last.parts)) if last else ""
    who = text(_who(board, attempt), (f"  {unbroken(pool)}".rstrip(), MUTED))
    outcome = roll.outcome(attempt.kid)
    mark, style = OUTCOME_MARKS[outcome]
    count = phrases.successes(attempt.successes)
    if 0 < attempt.successes < roll.need:
        count = _("{total} of {threat}", total=attempt.successes, threat=roll.need)
    ending = term(outcome).capitalize()
    # While it is open, a push may still turn it round.
    undecided = board.is_open(roll) and last and not attempt.overruled
    verdict = (f"{mark} {count}" if undecided else f"{mark} {ending}", style)
    headline = big_type.letters(count if undecided else ending, width, scale.letters, style, 1)
    return [
        *spaced(centred_text(who, width), centred(_table(attempt, width, scale.dice), width)),
        *([text()] if headline and scale.dice > 1 else []),
        *centred(headline, width),
        *centred_text(verdict, width),
    ]


def _together(board: BoardState, roll: Roll, width: int, scale: Scale) -> TextBlock:
    whos = {kid: _who(board, attempt) for kid, attempt in roll.attempts.items()}
    left = min(max(_WHO, width // 4), max(who.cell_length for who in whos.values())) + 2
    tables = {
        kid: _table(attempt, width - left - _RESULT, scale.dice)
        for kid, attempt in roll.attempts.items()
    }
    across = max(line.cell_length for table in tables.values() for line in table) + 2
    rows: TextBlock = []
    for kid, table in tables.items():
        name, result = (
            centred_vertically([each], len(table)) for each in (whos[kid], _result(roll, kid))
        )
        name += [text()] * (len(table) - len(name))
        if rows and scale.dice > 1:
            rows.append(text())
        rows += side_by_side(
            [
                [text(cell(each, left - 2), "  ") for each in name],
                [cell(each, across) for each in table],
                result,
            ]
        )
    if not roll.kind.adds_up:
        return [text(), *as_column(rows, width)]
    mark, style = OUTCOME_MARKS[outcome := roll.outcome(next(iter(roll.attempts)))]
    ending = "" if board.is_open(roll) else (f"{mark} {term(outcome).capitalize()}", style)
    headline = big_type.letters(f"{roll.total}/{roll.need}", width, scale.letters, "$success", 1)
    total = centred([*headline, progress(roll, width)], width)
    return spaced([*total, *centred_text(ending, width)], as_column(rows, width))


def _result(roll: Roll, kid: str) -> Content:
    attempt = roll.attempts[kid]
    if attempt.waiting:
        return text()
    decided = roll.kind is RollKind.GROUP or (roll.kind is RollKind.VERSUS and not roll.waiting)
    mark, style = OUTCOME_MARKS[roll.outcome(kid)] if decided else (" ", "bold")
    return text((f"{mark} {phrases.successes(attempt.successes) if attempt.throws else ''}", style))


def progress(roll: Roll, width: int) -> Content:
    """Toward a total that the kids share: a segment for each success, where there is room."""
    count = " " + _("{total} of {threat}", total=roll.total, threat=roll.need)
    room = min(width - len(count), max(40, width * 2 // 3))
    segments = min(roll.need, room)
    each = room // segments
    full, empty = (block * max(1, each - 1) + (" " if each > 1 else "") for block in "█░")
    filled = min(segments, roll.total * segments // roll.need)
    return text((full * filled, "$success"), (empty * (segments - filled), MUTED), (count, "bold"))


def parked(board: BoardState, roll: Roll, width: int) -> TextBlock:
    """An open roll in brief, while the story goes on."""
    still = _("A roll is still open for {names}", names=board.names.kids(roll.attempts))
    if roll.kind.adds_up:
        return [*centred_text((still, KEY), width), *centred([progress(roll, width)], width)]
    return centred_text(text((still, KEY), _DOT, phrases.successes(roll.total)), width)


def _offers(board: BoardState, roll: Roll, attempt: Attempt, width: int) -> TextBlock:
    """What the kid has bought and, until the roll is settled, may still ask or buy."""
    if not (attempt.skill and moves.has_won(roll, attempt)):
        return []
    name, extras = board.names.kid(attempt.kid), roll.extras(attempt.kid)
    chosen = (*dict.fromkeys(attempt.bought), *attempt.questions)
    lines = _listed([text(("✓ ", "$success"), term(each)) for each in chosen], width)
    if not board.is_open(roll):
        return lines
    if questions := moves.free_to_ask(roll, attempt):
        left = moves.questions_to_ask(roll, attempt)
        asking = ngettext(
            "{name} may ask {n} question:", "{name} may ask {n} questions:", left, name=name
        )
        lines += centred_text((asking, KEY), width)
        lines += _listed([text(("◆ ", KEY), term(each)) for each in questions], width)
    affordable = [
        text(("◆ ", KEY), term(effect))
        for effect in effects.effects_for(attempt.skill, attempt.use)
        if moves.can_buy(board.campaign, roll, attempt, effect)
    ]
    if affordable:
        buying = ngettext(
            "{name} has {n} extra success to spend:",
            "{name} has {n} extra successes to spend:",
            extras,
            name=name,
        )
        lines += [*centred_text((buying, KEY), width), *_listed(affordable, width)]
    return lines


def _listed(items: list[Content], width: int) -> TextBlock:
    return centred(flowed(items, width, gap="   "), width)
