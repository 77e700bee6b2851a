"""“Previously…”, on screen."""

from collections.abc import Sequence
from functools import partial

from textual.content import Content

from tracker.locale import _
from tracker.reports import phrases
from tracker.reports.recap import Section, recap
from tracker.ui.game.views import GameView
from tracker.ui.kit.reader import Reader
from tracker.ui.kit.text import HEADING, MUTED, text, wrapped


def draw_recap(sections: Sequence[Section], width: int) -> list[Content]:
    lines = []
    for section in sections:
        lines.append(text((section.title, HEADING)))
        lines += (line for item in section.items for line in wrapped(item, width, ("• ", MUTED)))
    return lines or wrapped((_("Nothing has happened yet."), MUTED), width)


def show_recap(view: GameView, session: int, in_passing: bool = False) -> None:
    view.tracker.say("")
    sections = recap(view.tracker.game.players, session)
    title = f"{_('Previously…')} {phrases.session_title(session)}"
    view.open(Reader(title, partial(draw_recap, sections), in_passing))
