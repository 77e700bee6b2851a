"""An outline as a campaign would hold it, so that the two can be compared."""

from msgspec.structs import replace

from tracker.campaign.outline import Outline, PersonOutline, SceneOutline
from tracker.campaign.validation import clean_name, clean_text
from tracker.locale import _
from tracker.strings import name_key


def _text(text: str) -> str:
    return text and clean_text(text, _("Private notes"))


def _texts(texts: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(filter(None, map(_text, texts)))


def _scene(scene: SceneOutline) -> SceneOutline:
    conflicts = tuple(replace(each, notes=_text(each.notes)) for each in scene.conflicts)
    title = clean_name(scene.title, _("Title"), required=True)
    return SceneOutline(title, _text(scene.notes), conflicts, _texts(scene.clues))


def _people(people: tuple[PersonOutline, ...]) -> tuple[PersonOutline, ...]:
    """A campaign has one person of each name."""
    by_name: dict[str, PersonOutline] = {}
    for person in people:
        name = clean_name(person.name, _("Name"), required=True)
        first = by_name.get(name_key(name), PersonOutline(name))
        by_name[name_key(name)] = PersonOutline(
            first.name,
            "\n\n".join(_texts((first.known, person.known))),
            "\n\n".join(_texts((first.notes, person.notes))),
            first.traits + person.traits,
            first.clues + _texts(person.clues),
        )
    return tuple(by_name.values())


def cleaned(outline: Outline) -> Outline:
    return Outline(
        clean_name(outline.title, _("Title"), required=True),
        _text(outline.notes),
        _texts(outline.countdown),
        _people(outline.people),
        _texts(outline.clues),
        tuple(map(_scene, outline.scenes)),
    )
