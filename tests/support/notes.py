"""Play that is easy to tell apart: notes, written straight to a campaign's file."""

from tracker.campaign.actions import sessions
from tracker.campaign.game import Game
from tracker.storage import database
from tracker.storage.campaign_file import CampaignFile


def note(file, text):
    Game(file.journal, file.append).do(sessions.note, text)


def notes(path):
    entries = database.read(path)[1].entries
    return [event.text for entry in entries for event in entry.events if hasattr(event, "text")]


def sitting(path, *texts):
    with CampaignFile(path) as file:
        for text in texts:
            note(file, text)


def lose(path, *texts):
    """Play these notes, and then have the file as it was before them put back."""
    older = path.read_bytes()
    for text in texts:
        sitting(path, text)
    path.write_bytes(older)
