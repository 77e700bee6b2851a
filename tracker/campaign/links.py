"""Names link themselves: wherever a text names a person or a scene, with or without accents."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from tracker.campaign.records import Clue, Id
from tracker.campaign.state import Campaign, Conflict, Mystery, Person, Scene, Step
from tracker.locale.formats import plain

_WORD = re.compile(r"(?:[^\W_]|[\u0300-\u036f])+")
_BETWEEN_WORDS = 4
"""Characters: room for a full stop or some emphasis, as in `**Mr.** Oak`."""

_folded = lru_cache(maxsize=20_000)(plain)


class Mention(NamedTuple):
    start: int
    end: int
    id: Id


class Index:
    """Names, by their first word. Of several that fit, the longest wins, then the last."""

    def __init__(self, names: Iterable[tuple[str, Id]]) -> None:
        self._names: dict[str, dict[tuple[str, ...], Id]] = {}
        for name, id in names:
            if words := tuple(map(_folded, _WORD.findall(name))):
                self._names.setdefault(words[0], {})[words] = id
        self.mentions = lru_cache(maxsize=16_384)(lambda text: tuple(self._mentions(text)))

    def _mentions(self, text: str) -> Iterator[Mention]:
        found = list(_WORD.finditer(text)) if self._names else []
        words, taken = tuple(_folded(word[0]) for word in found), 0
        for at, word in enumerate(words):
            for name in (
                sorted(self._names.get(word, ()), key=len, reverse=True) if at >= taken else ()
            ):
                run = found[at : at + len(name)]
                close = all(b.start() - a.end() <= _BETWEEN_WORDS for a, b in pairwise(run))
                if close and words[at : at + len(name)] == name:
                    yield Mention(run[0].start(), run[-1].end(), self._names[word][name])
                    taken = at + len(name)
                    break


_index = lru_cache(maxsize=4)(Index)


def index_of(things: Iterable[Person | Scene]) -> Index:
    """A former name still links, unless something else has it today."""
    every = list(things)
    former = ((name, each.id) for each in every for name in each.former_names)
    today = ((each.name if isinstance(each, Person) else each.title, each.id) for each in every)
    reworded = ((each.told_as, each.id) for each in every if each.told_as)
    return _index((*former, *reworded, *today))


class _Unchanged:
    """Equal only while its dictionaries are the very same ones, as they are after most actions."""

    def __init__(self, campaign: Campaign) -> None:
        self.scenes, self.people = campaign.scenes, campaign.people

    def __hash__(self) -> int:
        return hash((id(self.scenes), id(self.people)))

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, _Unchanged)
            and self.scenes is other.scenes
            and self.people is other.people
        )


@lru_cache(maxsize=2)
def _everything(named: _Unchanged) -> Index:
    return index_of((*named.scenes.values(), *named.people.values()))


def everything_named(campaign: Campaign) -> Index:
    return _everything(_Unchanged(campaign))


def clues_in(campaign: Campaign, scene: Id) -> list[Clue]:
    return [clue for clue in campaign.clues.values() if clue.scene == scene]


def texts_of(campaign: Campaign, scene: Scene) -> Iterator[str]:
    yield scene.notes
    for conflict in scene.conflicts.values():
        yield from (conflict.challenge.description, conflict.challenge.notes)
    yield from (clue.text for clue in clues_in(campaign, scene.id))


def people_in(campaign: Campaign, scene: Scene) -> list[Person]:
    """Those whom its text, Conflicts or clues name, and those whom the kids have met there."""
    index = index_of(campaign.people.values())
    named = (each.id for text in texts_of(campaign, scene) for each in index.mentions(text))
    return [
        campaign.people[id]
        for id in dict.fromkeys((*named, *scene.people))
        if id in campaign.people
    ]


def clues_at_hand(campaign: Campaign) -> list[Clue]:
    """Those still unfound: in the scene on the table, with its people, or loose in the Mystery."""
    scene, mystery = campaign.scene, campaign.mystery
    unfound = [clue for clue in campaign.clues.values() if not clue.found]
    present = {person.id for person in people_in(campaign, scene)} if scene and unfound else set()
    here = [clue for clue in unfound if scene and clue.scene == scene.id]
    carried = [clue for clue in unfound if clue.person in present and not clue.scene]
    loose = [
        clue
        for clue in unfound
        if mystery and clue.mystery == mystery.id and not clue.scene and not clue.person
    ]
    return [*here, *carried, *loose]


Thing = Mystery | Step | Scene | Conflict | Person | Clue
"""Whatever can be prepared."""


def things_in(campaign: Campaign) -> Iterator[Thing]:
    for mystery in campaign.mysteries.values():
        yield mystery
        yield from mystery.countdown.values()
    for scene in campaign.scenes.values():
        yield scene
        yield from scene.conflicts.values()
    yield from campaign.people.values()
    yield from campaign.clues.values()


def thing_with(campaign: Campaign, id: Id) -> Thing | None:
    direct = campaign.scenes.get(id) or campaign.people.get(id) or campaign.clues.get(id)
    return direct or next((thing for thing in things_in(campaign) if thing.id == id), None)


def words_of(thing: Thing) -> str:
    """All that is written about it, apart from its name."""
    match thing:
        case Step() | Clue():
            return thing.text
        case Conflict():
            return f"{thing.challenge.description}\n\n{thing.challenge.notes}"
        case Person():
            return "\n\n".join((thing.known, thing.notes, *(each.name for each in thing.traits)))
    return thing.notes


def naming(campaign: Campaign, id: Id) -> list[Thing]:
    """The other things whose text names this person or scene."""
    mentions = everything_named(campaign).mentions
    return [
        thing
        for thing in things_in(campaign)
        if thing.id != id and any(each.id == id for each in mentions(words_of(thing)))
    ]
