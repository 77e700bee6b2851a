"""The whole of the players' screen, as lines."""

from textual.content import Content

from tracker.locale import _
from tracker.reports import phrases
from tracker.ui.kit.text import HEADING, MUTED, Piece, cell, text, wrapped
from tracker.ui.kit.theme import title_bar
from tracker.ui.players.board import BoardState
from tracker.ui.players.boxes import FRAME, TextBlock, as_many_as_fit, framed, side_by_side
from tracker.ui.players.kids import draw_kids
from tracker.ui.players.stage import draw_stage

LEAST = (40, 12)
_WIDE = 120
_SIDE = range(26, 53)


def draw_board(
    board: BoardState, width: int, height: int, turns: int = 0, notice: Piece = ""
) -> TextBlock:
    width, height = max(width, LEAST[0]), max(height, LEAST[1])
    kids = draw_kids(board, width, most=max(height // 4, min(7, height // 3)))
    room = height - 1 - len(kids)
    # On a small screen, what the table is looking at takes the whole width.
    busy = board.roll or board.campaign.handout or board.previously
    known = (board.clues or board.people) and (width >= _WIDE or not busy)
    side = (
        min(max(width // (4 if busy else 2), _SIDE[0]), _SIDE[-1])
        if known and width >= 3 * _SIDE[0]
        else 0
    )
    stage = draw_stage(board, width - side, room, turns)
    middle = side_by_side([stage, _known(board, side, room)]) if side else stage
    return [_title_bar(board, width, notice), *middle, *(cell(line, width) for line in kids)]


def _title_bar(board: BoardState, width: int, notice: Piece) -> Content:
    campaign = board.campaign
    titles: list[Piece] = [
        (board.title, "bold"),
        (phrases.session_title(campaign.session) if campaign.in_session else "", HEADING),
        (campaign.mystery.title if campaign.mystery else "", HEADING),
    ]
    bar = title_bar(*titles, status=notice, width=width - 2)
    return text(" ", bar, " ").stylize_before("on $panel")


def _known(board: BoardState, width: int, height: int) -> TextBlock:
    """The clues, newest first, and the people in the room that they leave."""
    inside = width - FRAME

    def clues(room: int) -> TextBlock:
        each = (wrapped(clue.text, inside, ("• ", "$warning")) for clue in board.clues)
        return as_many_as_fit(each, len(board.clues), room)

    def people(room: int, in_full: bool = False) -> TextBlock:
        each = (
            wrapped(
                text((person.name, "bold"), (f" {person.known}" if in_full else "", MUTED)),
                inside,
                ("• ", "$primary"),
            )
            for person in board.people
        )
        return as_many_as_fit(each, len(board.people), room)

    def panel(lines: TextBlock, height: int, title: str) -> TextBlock:
        return framed(lines, width, height, (title, HEADING))

    if not board.people:
        return panel(clues(height - 2), height, _("Clues"))
    upper = clues(height - 5)
    above = panel(upper, len(upper) + 2, _("Clues")) if board.clues else []
    room = height - len(above) - 2
    in_full = len(board.people) <= room and len(people(height * room, in_full=True)) <= room
    return above + panel(people(room, in_full), room + 2, _("People"))
