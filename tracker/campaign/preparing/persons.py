"""The people of an outline who are in the campaign already. They outlive any Mystery's notes."""

from collections.abc import Sequence
from functools import partial

from tracker.campaign.actions.people import anchored_by, write_person
from tracker.campaign.draft import Draft
from tracker.campaign.outline import PersonOutline
from tracker.campaign.preparing.changes import Change, ChangeKind, Subject
from tracker.campaign.preparing.outlining import MysteryContents
from tracker.campaign.preparing.pairing import pair
from tracker.campaign.preparing.provenance import Provenance
from tracker.campaign.records import Role
from tracker.campaign.state import Campaign, Person
from tracker.strings import name_key


def _wording(person: PersonOutline) -> str:
    return " ".join((person.name, person.known, person.notes, *person.clues))


def recognise(
    campaign: Campaign,
    before: MysteryContents,
    provenance: Provenance,
    outlines: Sequence[PersonOutline],
) -> dict[int, Person]:
    """By name; or, among this Mystery's own, by a former name or by what is said of them."""
    named = {name_key(person.name): person for person in campaign.people.values()}
    known = {
        at: named[key] for at, it in enumerate(outlines) if (key := name_key(it.name)) in named
    }
    taken = {person.id for person in known.values()}
    left = {person.id: person for person in before.people if person.id not in taken}
    formerly = {name_key(name): each.id for each in left.values() for name in each.former_names}
    for at, outline in enumerate(outlines):
        if at not in known and (id := formerly.get(name_key(outline.name))) in left:
            known[at] = left.pop(id)
    own = [person for person in left.values() if _is_own(campaign, person, provenance)]
    strangers = [at for at in range(len(outlines)) if at not in known]
    was = [before.person_outline(person) for person in own]
    renamed = pair(was, [outlines[at] for at in strangers], wording=_wording)
    return known | {strangers[new]: own[old] for new, old in renamed.items()}


def _is_own(campaign: Campaign, person: Person, provenance: Provenance) -> bool:
    """Whether these notes brought them, and nothing else in the campaign has taken them up."""
    taken_up = person.role is not Role.OTHER or anchored_by(campaign, person.id)
    return provenance.brought(person.id) and len(person.mysteries) == 1 and not taken_up


def is_dispensable(campaign: Campaign, person: Person, provenance: Provenance) -> bool:
    return (
        not person.met
        and _is_own(campaign, person, provenance)
        and provenance.brought(person.id, person.notes)
        and all(clue.person != person.id for clue in campaign.clues.values())
    )


def write_over(
    draft: Draft,
    person: Person,
    new: PersonOutline,
    before: MysteryContents,
    provenance: Provenance,
) -> list[Change]:
    was = before.person_outline(person)
    if any(each.id == person.id for each in before.people):
        joins, mysteries = False, person.mysteries
    else:
        joins, mysteries = True, (*person.mysteries, before.mystery.id)
    is_news = partial(provenance.is_news, person.id)
    free = not person.met and _is_own(draft.campaign, person, provenance)
    name = new.name if free and is_news(was.name, new.name) else person.name
    known, notes, withheld = person.known, new.notes, False
    if is_news((was.known,), (new.known,)):
        if not person.met and (not known or (free and new.known)):
            known = new.known
        elif withheld := new.known not in was.known:
            notes = "\n\n".join(filter(None, (notes, new.known)))
    notes = provenance.notes(person.id, person.notes, notes, rewording=not joins)
    traits = person.traits
    if new.traits != was.traits:
        traits = provenance.traits(person.id, traits, new.traits, rewording=not joins)
    write_person(
        draft, person.id, name=name, known=known, notes=notes, traits=traits, mysteries=mysteries
    )
    changes = []
    if draft.campaign.people[person.id] != person:
        fate = ChangeKind.JOINED if joins else ChangeKind.CHANGED
        changes.append(
            Change(fate, Subject.PERSON, name, person.name if name != person.name else "")
        )
    if person.met and (
        withheld or (is_news(was.name, new.name) and name_key(new.name) != name_key(name))
    ):
        changes.append(
            Change(ChangeKind.SEEN, Subject.PERSON, new.name, name if name != new.name else "")
        )
    return changes
