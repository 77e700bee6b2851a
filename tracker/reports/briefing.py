"""What the GM's own “Previously…” adds to the players'. Never for their screen or their recap."""

from tracker.campaign.journal import Journal
from tracker.campaign.public import PlayersJournal
from tracker.campaign.state import Campaign
from tracker.locale import _, ngettext
from tracker.locale.formats import listed
from tracker.reports import phrases
from tracker.reports.stats import statistics


def briefing(journal: Journal, session: int, secrets: bool) -> list[str]:
    """Without `secrets` it only counts what is hidden."""
    campaign = journal.campaign
    return [
        *_countdown(campaign, secrets),
        *_least_spotlight(journal, session),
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
    """Among today's party, unless all had the same."""
    party = {kid.name for kid in journal.campaign.party}
    turns = {
        kid.name: kid.rolls + kid.helps
        for kid in statistics(PlayersJournal(journal), session).kids
        if kid.name in party
    }
    if len(set(turns.values())) < 2:
        return []
    fewest = min(turns.values())
    return [
        _(
            "Least spotlight: {names} ({rolls}; the most was {most}).",
            names=listed(name for name, count in turns.items() if count == fewest),
            rolls=ngettext("{n} roll", "{n} rolls", fewest),
            most=max(turns.values()),
        )
    ]
