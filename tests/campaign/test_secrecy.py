"""Nothing reaches the players unless it is declared public, and has been played."""

import itertools

import msgspec
import pytest

from tests.support.random_gm import RandomGM
from tests.support.seeds import seeded
from tracker.campaign import events as e
from tracker.campaign import public
from tracker.locale import Language, speaking
from tracker.reports.exports import Format, export
from tracker.reports.exports.excerpt import Excerpt


@pytest.mark.parametrize("kind", e.EVERY_KIND)
def test_every_event_is_declared_either_public_or_private(kind):
    assert issubclass(kind, e.Public) != issubclass(kind, e.Private)


def test_an_event_that_nobody_classified_is_private(party):
    assert public.as_told(e.Event(), party.campaign) is None


def test_only_real_fields_are_allowed():
    for kind, fields in public.ALLOWED.items():
        assert set(fields) <= set(kind.__struct_fields__)


def still_hidden(campaign):
    """Worked out apart from the projection: the text of all that is prepared and not yet played."""
    for mystery in campaign.mysteries.values():
        yield from [mystery.title] * (mystery.stage == "prepared")
        yield from (step.text for step in mystery.countdown.values() if not step.told)
    for scene in campaign.scenes.values():
        yield from [scene.title] * (scene.stage == "prepared")
        yield from (each.challenge.description for each in scene.conflicts.values() if each.hidden)
    for person in campaign.people.values():
        yield from () if person.met else (person.name, person.known)
    yield from (clue.text for clue in campaign.clues.values() if not clue.found)


def for_the_players(journal):
    players = public.PlayersJournal(journal)
    yield msgspec.json.encode([players.campaign, *map(players.events, players.live)]).decode()
    for format in Format:
        yield "".join(export(Excerpt("Title", journal), format))


@seeded(16)
def test_no_hidden_text_is_in_anything_meant_for_the_players(seed):
    numbers = itertools.count(1000)
    gm = RandomGM(seed, words=lambda kind: f"{kind}{next(numbers)}").play(500)
    with speaking(list(Language)[seed % 2]):
        told = " ".join(for_the_players(gm.journal))
    # A contact's name has been said at the table, even if a correction has since unmet them.
    hidden = [each for each in still_hidden(gm.campaign) if each and "subject" not in each]
    assert hidden
    assert [each for each in ("SECRET", *hidden) if each in told] == []
    for format in Format:
        assert "SECRET" in "".join(export(Excerpt("Title", gm.journal, gm=True), format))
