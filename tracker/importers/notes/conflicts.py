"""Conflicts from list items, prose and tables."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator

from tracker.campaign.limits import NEED, SHARED_NEED
from tracker.campaign.outline import ConflictOutline
from tracker.importers.notes.attempts import (
    SENTENCE_END,
    is_attempt,
    is_one_clause,
    split_attempt,
    tells_the_answer,
)
from tracker.importers.notes.drafts import Doubts, bounded, says_more
from tracker.importers.notes.roll_tables import roll_rows
from tracker.importers.notes.rolls import RollMention, rolls_in
from tracker.importers.notes.tables import Table
from tracker.importers.notes.terms import unknown_skills
from tracker.importers.notes.vocabulary import Term
from tracker.locale import _
from tracker.locale.formats import listed
from tracker.markdown.blocks import LITERAL, Block, Place, Shape, tidy
from tracker.markdown.public import plain_line

_PROSE = (Shape.PARAGRAPH, Shape.ITEM, Shape.QUOTE)
_LONGEST_EXCERPT = 600
_SENTENCES = re.compile(rf"{SENTENCE_END}\s+(?!\d)|\n(?=[ \t]*[-*] )")
_PURPOSE = re.compile(r"(?i)[\s,]*(?:(?:roll|check|test) )?(?:to|para) ")
_JOINT = re.compile(r"(?:[:.,]|[ \t]*[–—-](?= ))?[ \t]*")


def has_rolls(blocks: Iterable[Block]) -> bool:
    return any(conflicts_in(block, Doubts()) for block in blocks)


def conflicts_in(block: Block, doubts: Doubts) -> list[ConflictOutline]:
    """Those of a table of rolls, or those that a passage mentions in passing."""
    if block.shape is Shape.TABLE:
        return [
            _conflict(
                RollMention(0, 0, row.skills, row.details), row.action, row.notes, row.place, doubts
            )
            for row in roll_rows(Table(block))
        ]
    return list(_mentioned(block, doubts)) if block.shape in _PROSE else []


def whole_conflict(block: Block, doubts: Doubts, *, expected: bool) -> ConflictOutline | None:
    """The Conflict that a passage is, with nothing of it left over."""
    if block.shape not in (Shape.ITEM, Shape.PARAGRAPH):
        return None
    text, listed_item = block.body, block.shape is Shape.ITEM
    exact, mark, rest = text.partition(f" {LITERAL} ")
    if mark and "\n" not in exact and (roll := next(rolls_in(rest, expected=True), None)):
        return _conflict(roll, exact + mark, _after(rest, roll), block.place, doubts)
    rolls = list(rolls_in(text, expected=expected and listed_item))
    if not rolls:
        return None
    roll = rolls[0]
    before, after = text[: roll.start].strip(), _after(text, roll)
    if len(rolls) > 1 and not (expected and not roll.skills):
        return None
    if not before and roll.skills:
        purpose = _PURPOSE.match(after)
        attempt = after[purpose.end() :] if purpose else after
        if not (purpose or is_attempt(attempt)) or tells_the_answer(attempt):
            return _conflict(roll, "", after, block.place, doubts)
        return _conflict(roll, attempt, "", block.place, doubts)
    introduced = before.rstrip("*").endswith((":", "–", "—", "-"))
    set_apart = listed_item or (expected and before.startswith("**"))
    if set_apart and (introduced or not roll.skills) and (expected or is_one_clause(before)):
        return _conflict(roll, before.rstrip(":–—- "), after, block.place, doubts)
    return None


def attempt_alone(block: Block, doubts: Doubts) -> ConflictOutline:
    """A Conflict with no word of how it is rolled."""
    return _conflict(RollMention(0, 0, "", ""), block.body, "", block.place, doubts)


def _after(text: str, roll: RollMention) -> str:
    joint = _JOINT.match(text, roll.end)
    return tidy(text[joint.end() if joint else roll.end :])


def _mentioned(block: Block, doubts: Doubts) -> Iterator[ConflictOutline]:
    """Each with the sentences from its own to the next roll's as its notes."""
    text = bounded(block.body, block.place)
    rolls = list(rolls_in(text))
    if not rolls:
        return
    starts = [0, *(end.end() for end in _SENTENCES.finditer(text)), len(text)]
    sentences = [bisect_right(starts, roll.start) - 1 for roll in rolls]
    followers = [*sentences[1:], len(starts) - 1]
    for roll, own, following in zip(rolls, sentences, followers, strict=True):
        start = max(starts[own], roll.start - _LONGEST_EXCERPT)
        end = min(starts[max(following, own + 1)], roll.end + _LONGEST_EXCERPT)
        purpose = _PURPOSE.match(text, roll.end)
        attempt = split_attempt(text[purpose.end() : end])[0] if purpose else ""
        attempt = "" if tells_the_answer(attempt) else attempt
        place = block.place.below(text.count("\n", 0, roll.start))
        yield _conflict(roll, attempt, text[start:end].strip(), place, doubts)


def _strange_skills(roll: RollMention, place: Place, doubts: Doubts) -> str:
    """Report the skills that the game does not have, and return the first."""
    strange = unknown_skills(roll.skills or roll.details)
    if not strange:
        return ""
    names = listed(_("“{name}”", name=name[:40]) for name in strange)
    if roll.terms.skills:
        doubts.add(place, _("No skill is called {names}; the others were taken.", names=names))
    else:
        doubts.add(place, _("No skill is called {names}, so any will do.", names=names))
    return strange[0]


def _conflict(
    roll: RollMention, attempt: str, notes: str, place: Place, doubts: Doubts
) -> ConflictOutline:
    terms = roll.terms
    head, consequence = split_attempt(attempt)
    description = doubts.fitted(plain_line(head), place)
    shared = Term.SHARED in terms.flags
    need = min(max(terms.need or 1, 1), SHARED_NEED if shared else NEED)
    misfit = terms.need not in (None, need)
    if misfit:
        doubts.add(place, _("A need of {asked} became {need}.", asked=terms.need, need=need))
    strange = _strange_skills(roll, place, doubts)
    if not description and not terms.skills:
        description = doubts.fitted(plain_line(strange), place) or _("Conflict")
    kept = [head if says_more(head.replace(LITERAL, ""), description) else "", consequence]
    if misfit or terms.unknown:
        written = f"{roll.skills} ({roll.details})" if roll.details else roll.skills
        kept.insert(0, "" if roll.details in notes and roll.skills in notes else written.strip())
    notes = bounded(tidy("\n\n".join(filter(None, [*kept, notes]))), place)
    return ConflictOutline(
        description, terms.skills, need, Term.THREAT in terms.flags, shared, notes
    )
