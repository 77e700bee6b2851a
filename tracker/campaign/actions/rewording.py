"""Other words for the players. What the GM prepared stays as it was written, and stays private."""

from msgspec.structs import replace

from tracker.campaign import events as e
from tracker.campaign.actions.people import person_named
from tracker.campaign.draft import Draft
from tracker.campaign.public import Rewordable, public_words
from tracker.campaign.records import Clue, Id
from tracker.campaign.state import Person, Step
from tracker.campaign.things import thing_with
from tracker.campaign.validation import clean_name, clean_text
from tracker.errors import Refused
from tracker.locale import _


def reword(draft: Draft, wordings: dict[Id, str]) -> None:
    """Of Mysteries, scenes, people, clues and steps. Blank words are refused."""
    for id, words in wordings.items():
        thing = thing_with(draft.campaign, id)
        assert isinstance(thing, Rewordable)
        clean = clean_text if isinstance(thing, Clue | Step) else clean_name
        words = clean(words, _("For the players"), required=True)
        namesake = person_named(draft.campaign, words) if isinstance(thing, Person) else None
        if namesake and namesake.id != id:
            raise Refused(_("There is already somebody called {name}.", name=words))
        told_as = "" if words == public_words(replace(thing, told_as="")) else words
        if told_as != thing.told_as:
            draft.emit(e.Reworded(id, told_as))
