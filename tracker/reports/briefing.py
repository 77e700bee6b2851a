"""What the GM's own “Previously…” adds to the players'. Never for their screen or their recap."""

from tracker.campaign import events as e
from tracker.campaign.journal import Journal
from tracker.campaign.public import PlayersJournal
from tracker.campaign.records import Id
from tracker.campaign.state import Campaign
from tracker.locale import _, ngettext
from tracker.locale.formats import listed
from tracker.reports import charts, phrases
from tracker.reports.stats import statistics


def briefing(journal: Journal, session: int, secrets: bool) -> list[str]:
    """Without `secrets` it only counts what is hidden."""
    campaign = journal.campaign
    return [
        *_countdown(campaign, secrets),
        *_least_spotlight(journal, session),
        *_private_threads(campaign, secrets),
        *_unfound(campaign, secrets),
    ]


def _countdown(campaign: Campaign, secrets: bool) -> list[str]:
    if not (mystery := campaign.mystery) or not mystery.countdown:
        return []
    if not (step := mystery.next_step):
        return [_("The countdown has run out.")]
    progress = phrases.progress(mystery)
    if secrets:
        return [_("Countdown {progress}. Next: {text}", progress=progress, text=step.text)]
    return [_("Countdown {progress}.", progress=progress)]


def _unfound(campaign: Campaign, secrets: bool) -> list[str]:
    """Of the Mystery under way, and of none."""
    within = (None, campaign.mystery.id if campaign.mystery else None)
    unfound = [
        each for each in campaign.clues.values() if not each.found and each.mystery in within
    ]
    if secrets or not unfound:
        return [_("Still to find: {text}", text=clue.text) for clue in unfound]
    return [ngettext("{n} clue is still to find.", "{n} clues are still to find.", len(unfound))]


def _least_spotlight(journal: Journal, session: int) -> list[str]:
    """Among those of today's party who were there, unless all had the same."""
    party = {kid.name for kid in journal.campaign.party}
    there = statistics(PlayersJournal(journal), session).present
    kids = sorted((kid for kid in there if kid.name in party), key=lambda kid: kid.spotlight)
    least = [kid for kid in kids if kid.spotlight == kids[0].spotlight]
    each = listed(phrases.with_aside(kid.name, charts.spotlight(kid)) for kid in least)
    return [_("Least spotlight: {names}.", names=each)] if least != kids else []


def _private_threads(campaign: Campaign, secrets: bool) -> list[str]:
    """The recap has the public ones."""
    threads = [each for each in campaign.threads.values() if each.private and not each.closed]
    if secrets or not threads:
        return [_("Thread: {text}", text=each.text) for each in threads]
    return [ngettext("{n} private thread is open.", "{n} private threads are open.", len(threads))]


def own_scenes(journal: Journal) -> dict[Id, int]:
    """For each kid, the last session in which a scene was opened for them alone."""
    return {
        event.cast[0]: entry.session
        for entry in journal.live
        for event in journal.events(entry)
        if isinstance(event, e.SceneOpened) and event.cast and len(event.cast) == 1
    }
