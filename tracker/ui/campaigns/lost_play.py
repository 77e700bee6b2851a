"""Offering the play that a backup holds and the open campaign lacks."""

from functools import partial

from tracker.locale import _
from tracker.storage import backup_manager, recovery
from tracker.storage.backup_manager import LostPlay
from tracker.storage.campaign_file import CampaignFile
from tracker.ui.game.views import GameView
from tracker.ui.kit.menu import Option, UnaskedMenu


def offer_lost_play(view: GameView) -> None:
    file = view.tracker.file
    if not file or not file.lost_play:
        return
    lost = file.lost_play[0]
    if file.is_behind(lost):
        label, accept = _("Put that play back in this campaign"), _catch_up
    else:
        label, accept = _("Restore the backup as a new campaign, beside this one"), _restore
    options = [
        Option(label, partial(accept, view, file, lost)),
        Option(_("Ask me next time"), lambda: None),
        Option(_("Keep the backup, and do not ask again"), partial(_decline, view, file)),
    ]
    about = [recovery.describe_lost(file.path, lost)]
    view.open(UnaskedMenu(_("A backup holds more play"), options, about))


def _catch_up(view: GameView, file: CampaignFile, lost: LostPlay) -> None:
    file.catch_up(lost)
    view.tracker.play(file)
    view.tracker.say(_("That play is back."))


def _restore(view: GameView, file: CampaignFile, lost: LostPlay) -> None:
    restored = CampaignFile(recovery.restore(file.path, lost.backup))
    file.close()
    view.tracker.play(restored)
    view.tracker.say(_("Created {path}", path=restored.path.name))


def _decline(view: GameView, file: CampaignFile) -> None:
    backup_manager.dismiss(file.path, file.lost_play.pop(0))
    offer_lost_play(view)
