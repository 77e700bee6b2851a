"""Conflicts from list items, prose and tables. Only what the kids attempt is their description."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator

from tracker.campaign.limits import NEED, SHARED_NEED
from tracker.campaign.outline import ConflictOutline
from tracker.importers.notes.doubts import Doubts
from tracker.importers.notes.prose import bounded, fitted, says_more
from tracker.importers.notes.rolls import RollMention, rolls_in
from tracker.importers.notes.tables import Table
from tracker.importers.notes.terms import read_terms, unknown_skills
from tracker.importers.notes.vocabulary import NOT_AFTER_AN_ABBREVIATION, Column, Term, spelled
from tracker.locale import N_, _
from tracker.locale.formats import listed
from tracker.markdown.blocks import LITERAL, Block, Place, Shape, tidy
from tracker.markdown.public import plain_line
from tracker.strings import search_key, words_in

_LONGEST_EXCERPT = 600
_HARDEST_IN_A_TABLE = 6
"""A table with a higher number is another game's."""
_SENTENCE_END = rf"(?=[.!?]){NOT_AFTER_AN_ABBREVIATION}(?<!\b[A-Z])[.!?]"
_SENTENCES = re.compile(rf"{_SENTENCE_END}\s+(?!\d)|\n(?=[ \t]*[-*] )")
_END_OF_ATTEMPT = re.compile(
    rf"{_SENTENCE_END}(?=\s|$)|[;:](?=\s)|\s?(?:\(|→|[-=]>|<!--|%%|<br|\^\[|\|\|)|\s[–—-]\s"
    r"|\n[ \t]*(?:\n|[-*>] )"
    r"|,?\s(?i:if|unless|or else|otherwise|but|because|which|si|o si no|pero|porque)\s"
    r"|,\s(?:or|and|so|who|o|y|que)\s"
)
_JOINT = re.compile(r"(?:[:.,]|[ \t]*[–—-](?= ))?[ \t]*")
_YES = ("yes", "si", "x", "true", "✓", "✔", "✅")
_NO = ("", "no", "false", "-", "–", "—")
_PARTS_OF_A_ROLL = (Column.ACTION, Column.SKILL, Column.NEED, Column.THREAT)


def has_rolls(blocks: Iterable[Block]) -> bool:
    return any(conflicts_in(block, Doubts()) for block in blocks)


def conflicts_in(block: Block, doubts: Doubts) -> list[ConflictOutline]:
    """Those of a table of rolls, or those that a passage mentions in passing."""
    if block.shape is Shape.TABLE:
        return list(_in_rows(Table(block), doubts))
    is_prose = block.shape in (Shape.PARAGRAPH, Shape.ITEM, Shape.QUOTE)
    return list(_mentioned(block, doubts)) if is_prose else []


def whole_conflicts(block: Block, doubts: Doubts, *, expected: bool) -> list[ConflictOutline]:
    """Those that a block consists of, with nothing of it left over."""
    if block.shape is Shape.TABLE:
        table = Table(block)
        is_headed = all(table.roles[n] for n in _columns_of_a_roll(table).values())
        return conflicts_in(block, doubts) if is_headed and not table.has_idle_header else []
    if block.shape not in (Shape.ITEM, Shape.PARAGRAPH):
        return []
    text, is_item = block.body, block.shape is Shape.ITEM
    exact, mark, rest = text.partition(f" {LITERAL} ")
    if mark and "\n" not in exact and (roll := next(rolls_in(rest, expected=True), None)):
        return [_conflict(roll, exact + mark, _after(rest, roll), block.place, doubts)]
    if not (rolls := list(rolls_in(text, expected=expected and is_item))):
        return []
    roll, *others = rolls
    if others and not (expected and not roll.skills):
        return []
    before, after = text[: roll.start].strip(), _after(text, roll)
    introduced = before.rstrip("*").endswith((":", "–", "—", "-"))
    set_apart = is_item or (expected and before.startswith("**"))
    is_one_clause = expected or not _END_OF_ATTEMPT.search(before.rstrip(":–—- "))
    if (roll.skills and not before) or (
        set_apart and (introduced or not roll.skills) and is_one_clause
    ):
        return [_conflict(roll, before.rstrip(":–—- "), after, block.place, doubts)]
    return []


def attempt_alone(text: str) -> ConflictOutline:
    """A Conflict with no word of how it is rolled."""
    return _conflict(RollMention(0, 0, "", ""), text, "", Place(), Doubts())


def _after(text: str, roll: RollMention) -> str:
    joint = _JOINT.match(text, roll.end)
    return tidy(text[joint.end() if joint else roll.end :])


def _mentioned(block: Block, doubts: Doubts) -> Iterator[ConflictOutline]:
    """Each with the sentences from its own to the next roll's as its notes."""
    if not (rolls := list(rolls_in(text := block.body))):
        return
    starts = [0, *(end.end() for end in _SENTENCES.finditer(text)), len(text)]
    sentences = [bisect_right(starts, roll.start) - 1 for roll in rolls]
    followers = [*sentences[1:], len(starts) - 1]
    for roll, own, following in zip(rolls, sentences, followers, strict=True):
        start = max(starts[own], roll.start - _LONGEST_EXCERPT)
        end = min(starts[max(following, own + 1)], roll.end + _LONGEST_EXCERPT)
        place = block.place.below(text.count("\n", 0, roll.start))
        yield _conflict(roll, "", text[start:end].strip(), place, doubts)


def _columns_of_a_roll(table: Table) -> dict[Column, int]:
    """Empty unless a column names this game's skills, beside needs that this game could have."""
    parts = {part: table.roles.index(part) for part in _PARTS_OF_A_ROLL if part in table.roles}
    for n, cells in enumerate(table.columns):
        terms = [read_terms(cell[:80]) for cell in cells]
        skills = sum(
            bool(it.skills) and all(" " not in word for word in it.unknown) for it in terms
        )
        if not table.roles[n] and 2 * skills > len(cells):
            parts.setdefault(Column.SKILL, n)
    rolled = [parts[part] for part in (Column.SKILL, Column.NEED) if part in parts]
    rolls = [read_terms(", ".join(row.cells[n][:80] for n in rolled)) for row in table.rows]
    too_hard = any(
        (it.need or 1) > _HARDEST_IN_A_TABLE and Term.SHARED not in it.flags for it in rolls
    )
    if too_hard or not any(it.skills for it in rolls) or table.roles[0] is Column.NAME:
        return {}
    # What comes after the roll is likely to be its result.
    for n in range(min(rolled)):
        if table.roles[n] not in (Column.RESULT, Column.CLUE, Column.STEP):
            parts.setdefault(Column.ACTION, n)
    return parts


def _in_rows(table: Table, doubts: Doubts) -> Iterator[ConflictOutline]:
    if not (parts := _columns_of_a_roll(table)):
        return
    for row in table.rows:
        action, skills, need, threat = (
            row.cells[parts[part]] if part in parts else "" for part in _PARTS_OF_A_ROLL
        )
        answer = search_key(threat).strip("*. ")
        details = ", ".join(filter(None, [need, "" if answer in _NO else spelled(Term.THREAT)]))
        used = [n for part, n in parts.items() if part is not Column.THREAT or answer in _YES + _NO]
        roll, notes = RollMention(0, 0, skills, details), table.described(row, without=used)
        yield _conflict(roll, action if words_in(action) else "", notes, row.place, doubts)


def _split_attempt(attempt: str) -> tuple[str, str]:
    """The attempt itself, which becomes public, and what follows from it, which does not."""
    end = None if LITERAL in attempt else _END_OF_ATTEMPT.search(attempt)
    if not end:
        return attempt, ""
    head, rest = attempt[: end.start()], attempt[end.start() :]
    if head.count("**") % 2:
        head, rest = f"{head}**", rest.replace("**", "", 1)
    return head, rest.lstrip(".!?;:,–— \n")


def _conflict(
    roll: RollMention, attempt: str, notes: str, place: Place, doubts: Doubts
) -> ConflictOutline:
    terms = roll.terms
    head, consequence = _split_attempt(attempt)
    description = fitted(plain_line(head), place, doubts)
    shared = Term.SHARED in terms.flags
    need = min(max(terms.need or 1, 1), SHARED_NEED if shared else NEED)
    if misfit := terms.need not in (None, need):
        doubts.add(place, N_("A need of {asked} became {need}."), asked=terms.need, need=need)
    if strange := unknown_skills(roll.skills or roll.details):
        names = listed(_("“{name}”", name=name[:40]) for name in strange)
        doubts.add(place, N_("No skill is called {names}, so it was left out."), names=names)
    if not description and not terms.skills:
        description = fitted(plain_line("".join(strange[:1])), place, doubts) or _("Conflict")
    kept = [head if says_more(head.replace(LITERAL, ""), description) else "", consequence]
    if misfit or terms.unknown:
        written = f"{roll.skills} ({roll.details})" if roll.details else roll.skills
        kept.insert(0, "" if roll.details in notes and roll.skills in notes else written.strip())
    notes = bounded(tidy("\n\n".join(filter(None, [*kept, notes]))), place)
    threat, extended = Term.THREAT in terms.flags, Term.EXTENDED in terms.flags
    return ConflictOutline(description, terms.skills, need, threat, shared, notes, extended)
