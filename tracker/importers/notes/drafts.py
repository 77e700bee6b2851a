"""What a reading gathers as it goes: notes, doubts, and the parts of a scene or a person."""

from collections import Counter

from tracker.campaign.limits import NAME_LENGTH, TEXT_LENGTH
from tracker.campaign.outline import ConflictOutline
from tracker.campaign.records import Trait
from tracker.errors import Refused
from tracker.locale import _
from tracker.markdown.blocks import Block, Place, Shape, tidy
from tracker.strings import words_in


class Doubts:
    def __init__(self) -> None:
        self.sentences: list[str] = []

    def add(self, place: Place, sentence: str) -> None:
        self.sentences.append(place.naming(sentence))

    def fitted(self, name: str, place: Place) -> str:
        """The name, cut at a word if it is too long. The caller keeps the whole in the notes."""
        if len(name) <= NAME_LENGTH:
            return name
        short = f"{name[: NAME_LENGTH - 1].rsplit(' ', 1)[0].rstrip()}…"
        self.add(place, _("“{name}” was shortened; the whole of it is in the notes.", name=short))
        return short


def bounded(text: str, place: Place) -> str:
    if len(text) > TEXT_LENGTH:
        why = _("This text is over the limit of {most} characters.", most=TEXT_LENGTH)
        raise Refused(place.naming(why))
    return text


def says_more(written: str, kept: str) -> bool:
    """Whether keeping only `kept` would lose a word."""
    return written != kept and bool(Counter(words_in(written)) - Counter(words_in(kept)))


class Notes:
    """Blocks put back together, as they were written."""

    def __init__(self, place: Place) -> None:
        self.place = place
        self.blocks: list[Block] = []
        self._properties: list[Block] = []

    def add(self, *blocks: Block) -> None:
        for block in blocks:
            if block.shape is Shape.PROPERTIES:
                self._properties.append(block)
            elif self.blocks or block.shape is not Shape.RULE:
                self.blocks.append(block)

    def write(self, text: str) -> None:
        self.add(Block(Shape.RAW, text, Place()))

    def label(self, title: str, after: str = "") -> None:
        """Words that were a heading, in a form that is not read as one again."""
        self.write(f"*{title.strip('*_: ')}*{after}")

    def text(self) -> str:
        blocks = self.blocks.copy()
        while blocks and blocks[-1].shape is Shape.RULE:
            blocks.pop()
        pieces, previous = [], None
        for block in blocks + self._properties:
            pieces += [_gap(previous, block) if previous else "", block.text]
            previous = block
        return bounded(tidy("".join(pieces)), self.place)


def _gap(previous: Block, block: Block) -> str:
    lines = previous.text.count("\n") + block.gap.count("\n")
    neighbours = previous.place.below(lines) == block.place
    return block.gap if neighbours or previous.shape is block.shape is Shape.ITEM else "\n\n"


class PartBuilder:
    """A scene, a person or the Mystery itself, while it is read."""

    def __init__(self, name: str, place: Place) -> None:
        self.name = name
        self.notes = Notes(place)
        self.known = Notes(place)
        self.clues: list[str] = []
        self.conflicts: list[ConflictOutline] = []
        self.traits: list[Trait] = []
