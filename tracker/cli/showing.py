"""The commands for the players: their live screen, and a session's recap."""

import sys
from argparse import Namespace

from tracker.campaign.actions.recaps import require_played
from tracker.campaign.public import PlayersJournal
from tracker.cli.arguments import campaign_path
from tracker.cli.commands import chosen_format, deliver
from tracker.cli.output import remark
from tracker.cli.playing import require_terminal
from tracker.gc_pause import gc_paused
from tracker.reports.exports import (
    RECAP_FORMATS,
    Format,
    export_recap,
    length_warning,
    missing_pictures,
)
from tracker.reports.recap import session_recap
from tracker.storage import database
from tracker.storage.follower import CampaignFollower
from tracker.storage.preferences import Preferences


def show(arguments: Namespace) -> None:
    with gc_paused(for_good=True):
        follower = CampaignFollower(campaign_path(arguments))
        require_terminal()
        from tracker.ui.players.app import PlayersApp

        app = PlayersApp(follower, Preferences.load().light)
    app.run(mouse=False)
    if app.failure:
        raise app.failure


def recap(arguments: Namespace) -> None:
    format = chosen_format(arguments, RECAP_FORMATS)
    title, journal = database.read(path := campaign_path(arguments))
    session = journal.campaign.session if arguments.session is None else arguments.session
    require_played(journal.campaign, session)
    told = session_recap(PlayersJournal(journal), session)
    text = "".join(export_recap(title, told, format, path))
    deliver([text], format, arguments, journal)
    if format is Format.HTML:
        remark(missing_pictures(told, path))
    elif arguments.output or sys.stderr.isatty():
        remark(length_warning(text))
