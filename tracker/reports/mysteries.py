"""A Mystery for the GM: as data, and in the words that tell what its notes brought."""

from collections.abc import Iterator

from msgspec import to_builtins

from tracker.campaign.outline import Outline
from tracker.campaign.preparing.changes import Change, ChangeKind, Intake, Subject
from tracker.campaign.preparing.outlining import MysteryContents
from tracker.campaign.records import Id
from tracker.campaign.scene_contents import people_in
from tracker.campaign.state import Campaign
from tracker.locale import N_, _, ngettext
from tracker.locale.formats import listed
from tracker.strings import first_line, nfc

_SUBJECTS = {
    Subject.MYSTERY: N_("the notes of “{name}”"),
    Subject.STEP: N_("the step “{name}”"),
    Subject.PERSON: N_("the person “{name}”"),
    Subject.SCENE: N_("the scene “{name}”"),
    Subject.CONFLICT: N_("the Conflict “{name}”"),
    Subject.CLUE: N_("the clue “{name}”"),
}
_FATES = {
    ChangeKind.ADDED: N_("New: {what}."),
    ChangeKind.CHANGED: N_("Changed: {what}."),
    ChangeKind.MOVED: N_("Moved: {what}."),
    ChangeKind.REMOVED: N_("Taken out: {what}."),
    ChangeKind.JOINED: N_("Already in the campaign, and loses nothing: {what}."),
    ChangeKind.SEEN: N_("Stays as the players know it, unless you edit it in the app: {what}."),
    ChangeKind.KEPT: N_("Not in the notes, but played or written in the app, so it stays: {what}."),
}


def mystery_data(campaign: Campaign, mystery: Id) -> dict[str, object]:
    """With no ids, and nothing from outside the Mystery, so that two copies compare equal."""
    contents = MysteryContents(campaign, mystery)
    outline = contents.outline()
    steps = zip(contents.mystery.countdown.values(), outline.countdown, strict=True)
    names = {person.id: nfc(person.name) for person in contents.people}
    return {
        "title": outline.title,
        "notes": outline.notes,
        "countdown": [{"text": text, "happened": step.happened} for step, text in steps],
        "people": [
            to_builtins(words) | {"met": person.met}
            for person, words in zip(contents.people, outline.people, strict=True)
        ],
        "clues": [
            {"text": nfc(clue.text), "found": clue.found} for _holder, clue in contents.clues()
        ],
        "scenes": [
            to_builtins(words)
            | {"people": [names[it.id] for it in people_in(campaign, scene) if it.id in names]}
            for scene, words in zip(contents.scenes, outline.scenes, strict=True)
        ],
    }


def tally(outline: Outline) -> str:
    conflicts = sum(len(scene.conflicts) for scene in outline.scenes)
    clues = len(outline.clues) + sum(len(person.clues) for person in outline.people)
    clues += sum(len(scene.clues) for scene in outline.scenes)
    counts = (
        ngettext("{n} scene", "{n} scenes", len(outline.scenes)),
        ngettext("{n} Conflict", "{n} Conflicts", conflicts),
        ngettext("{n} person", "{n} people", len(outline.people)),
        ngettext("{n} clue", "{n} clues", clues),
        ngettext("{n} countdown step", "{n} countdown steps", len(outline.countdown)),
    )
    return listed(counts)


def _sentence(change: Change) -> str:
    what = _(_SUBJECTS[change.subject], name=first_line(change.name))
    if change.was:
        what = f"{_(_SUBJECTS[change.subject], name=first_line(change.was))} → "
        what += _("“{name}”", name=first_line(change.name))
    return _(_FATES[change.fate], what=what)


def news(intake: Intake) -> Iterator[str]:
    """Changes first, and then what stays. Of a new Mystery, all but what is simply added."""
    for change in sorted(
        intake.changes, key=lambda each: each.fate in (ChangeKind.SEEN, ChangeKind.KEPT)
    ):
        if not (intake.is_new and change.fate is ChangeKind.ADDED):
            yield _sentence(change)


def verdict(intake: Intake, outline: Outline) -> str:
    if intake.is_new:
        return _("Prepared “{title}”: {tally}.", title=outline.title, tally=tally(outline))
    if intake.saves:
        return _("Updated “{title}”.", title=outline.title)
    return _("“{title}” is up to date: nothing changes.", title=outline.title)
