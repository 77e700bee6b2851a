"""Matching each part of the edited notes with its base: the same part as it was last read.

A duplicate costs one key to discard, and a wrong match loses something in silence. So a thing that
has been played or edited in the app is matched only where there is no doubt.
"""

from collections.abc import Callable, Hashable, Mapping, Sequence

from msgspec.structs import replace

from tracker.campaign.events.notes_source import NotesPart, PartKind
from tracker.campaign.events.records import Id
from tracker.markdown.public import public_text, with_brackets_as_asides
from tracker.notes.merge.field_merge import ONE_TEXT, content_of
from tracker.text.pairing import Pairing, are_alike, is_distinctive, is_generic_name
from tracker.text.strings import name_key, words_in

Parts = Sequence[NotesPart]
Sign = Callable[[NotesPart], Hashable]
_ALL_BUT_A_WORD = 0.9


def bases_of(
    new: Parts, base: Parts, app: Parts, is_in_use: Callable[[Id], bool]
) -> list[tuple[NotesPart | None, bool]]:
    """Return each new part's base, if it has one, and whether the match is safe to act on."""
    in_app = {part.id: part for part in app}
    old = {part.id: part for part in base}
    old |= {part.id: _unmentioned(part) for part in app if part.id not in old}
    # An export matches the app part for part, and the Mystery's own part has only one candidate.
    is_an_export = list(map(content_of, new)) == list(map(content_of, app))
    if is_an_export or (app and app[0].kind is PartKind.MYSTERY):
        return [(old[part.id], True) for part in app]

    def is_safe(was: NotesPart, now: NotesPart) -> bool:
        here = in_app.get(was.id, was)
        is_untouched = content_of(here) == content_of(was) and not is_in_use(was.id)
        return is_untouched or _is_surely(was, now) or _is_surely(here, now)

    found = _paired(new, list(old.values()), in_app)
    return [(found.get(at), at in found and is_safe(found[at], it)) for at, it in enumerate(new)]


def _paired(new: Parts, old: Parts, in_app: Mapping[Id, NotesPart]) -> dict[int, NotesPart]:
    pairing = Pairing(old, new).by(lambda part: part.id)

    def by(sign: Sign) -> None:
        """Pair by the old part's sign, then by the app's, as the notes may have caught up."""
        pairing.by(sign).by(sign, old_sign=lambda part: sign(in_app.get(part.id, part)))

    # Each pass pairs some of the parts that are left, and the surest passes come first.
    by(content_of)
    by(lambda part: part.kind is PartKind.PERSON and name_key(part.name))
    pairing.by(lambda part: part.is_section and (_scene_of(part), part.section))
    by(lambda part: _words(part) and (_scene_of(part), part.name, _words(part)))
    by(lambda part: not is_generic_name(part.name) and (_scene_of(part), name_key(part.name)))
    by(lambda part: _words(part) and (_scene_of(part), _words(part)))
    by(lambda part: part.name and (_scene_of(part), name_key(part.name)))
    return pairing.by_likeness(_wording, among=_scene_of).found


def _is_surely(was: NotesPart, now: NotesPart) -> bool:
    """Return whether the two are certainly the same thing.

    A real name leaves no doubt. Nor do the same words, if they are many or there is no real name.
    """
    if (was.name, was.text) == (now.name, now.text):
        return True
    if is_generic_name(was.name) and _words(now) and _words(now) == _words(was):
        return True
    if was.name and name_key(now.name) == name_key(was.name):
        # Two scenes may share a name such as “Part 2”, but two people never share a name.
        may_be_another = now.kind is not PartKind.PERSON and is_generic_name(now.name) and was.text
        return not may_be_another or are_alike(was.text, now.text)
    is_described = now.kind in (PartKind.SCENE, PartKind.PERSON) and is_distinctive(was.text)
    return is_described and are_alike(was.text, now.text, _ALL_BUT_A_WORD)


def _scene_of(part: NotesPart) -> Id | None:
    """Return a Conflict's scene, so that it is never matched with one in another scene.

    Any other part may have moved, and gets None.
    """
    return part.owner if part.kind is PartKind.CONFLICT else None


def _words(part: NotesPart) -> tuple[str, ...]:
    """Return the part's words. For a clue or a step, return only those that the players get."""
    text = public_text(with_brackets_as_asides(part.text)) if part.kind in ONE_TEXT else part.text
    return tuple(words_in(f"{text} {part.known}"))


def _wording(part: NotesPart) -> str:
    return " ".join((part.name, *part.skills, part.known, part.text))


def _unmentioned(app: NotesPart) -> NotesPart:
    """Return a blank base for a thing that the notes never mentioned.

    What was written in the app then counts as the app's own addition, and stays.
    """
    return app if app.kind in ONE_TEXT else replace(app, text="", known="", traits=())
