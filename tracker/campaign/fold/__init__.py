"""How each event changes the campaign.

An event that names an unknown kid, scene or roll raises `LookupError`, which is how a damaged file
is noticed. Holdings are the exception: a correction may have struck out the roll that won them.
"""

from collections.abc import Iterable
from typing import get_args

from tracker.campaign.events import Event
from tracker.campaign.fold import party, rolls, story  # noqa: F401  (they register their folds)
from tracker.campaign.fold.base import fold
from tracker.campaign.state import Campaign

# Looked up once: going through the dispatch for each event slows a long replay.
_handlers = {kind: fold.dispatch(kind) for kind in get_args(Event)}


def apply(campaign: Campaign, events: Iterable[Event]) -> Campaign:
    for event in events:
        campaign = _handlers[type(event)](event, campaign)
    return campaign
