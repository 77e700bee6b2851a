"""All that is meant for the players, and all that must not be in it."""

import itertools

import msgspec

from tracker.campaign.secrecy import public
from tracker.locale import language
from tracker.reports.exports import RECAP_FORMATS, Format, export, export_recap
from tracker.reports.exports.excerpt import Excerpt
from tracker.reports.exports.page import book_html
from tracker.reports.exports.sheets import sheets_html
from tracker.reports.log.log import Log
from tracker.reports.players.archive import Archive
from tracker.reports.players.board import Board
from tracker.reports.post.story import story_told
from tracker.reports.post.summaries import sheet_told
from tracker.reports.post.waiting import waiting_told
from tracker.reports.recap.recap import mystery_recap, session_recap
from tracker.web.parts import PARTS, Wanted, draw_part


def still_hidden(campaign):
    """Collect the text of all that is prepared and unplayed, without using the projection."""
    for mystery in campaign.mysteries.values():
        yield from [mystery.title] * (mystery.stage == "prepared")
        yield from (step.text for step in mystery.countdown.values() if not step.told)
    for scene in campaign.scenes.values():
        yield from [scene.title] * (scene.stage == "prepared")
        yield from (each.challenge.description for each in scene.conflicts.values() if each.hidden)
    for person in campaign.people.values():
        yield from () if person.met else (person.name, person.known)
    yield from (clue.text for clue in campaign.clues.values() if not clue.found)


def on_the_page(players, now):
    """Draw every section, for every kid and session that it could be asked for."""
    board, archive = Board("Title", players, now), Archive(players)
    choices = {"kid": ["", *players.campaign.kids], "story": map(str, archive.sessions())}
    for part in PARTS:
        yield from (
            draw_part(Wanted(part, language(), it), board, archive)
            for it in choices.get(part, [""])
        )


def for_the_players(journal):
    players = public.PlayersJournal(journal)
    yield msgspec.json.encode([players.campaign, *map(players.events, players.live)]).decode()
    for format in Format:
        yield "".join(export(Excerpt("Title", journal), format))
    recaps = [session_recap(players, session + 1) for session in range(journal.campaign.session)]
    for recap in (*recaps, *(mystery_recap(players, id) for id in players.campaign.mysteries)):
        yield from ("".join(export_recap("Title", recap, format)) for format in RECAP_FORMATS)
    yield "".join(book_html("Title", players)[0])
    yield "".join(sheets_html("Title", journal))
    yield from on_the_page(players, journal.entries[-1].at)
    log = Log(players)
    yield from (str(story_told(players, log.scene_story(each))) for each in players.campaign.scenes)
    yield from (str(sheet_told(players, kid)) for kid in players.campaign.kids)
    yield str(waiting_told(players))


def secrets_in(told, campaign):
    # A contact's name has been said at the table, even if a correction has since unmet them.
    hidden = [each for each in still_hidden(campaign) if each and "subject" not in each]
    return [each for each in ("SECRET", *hidden) if each in told]


def numbered_words():
    numbers = itertools.count(1000)
    return lambda kind: f"{kind}{next(numbers)}"
