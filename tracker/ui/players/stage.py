"""The large panel: a roll, a handout, “Previously…” or the scene."""

from collections.abc import Callable
from functools import partial

from textual.content import Content

from tracker.campaign import events as e
from tracker.campaign.state import Conflict, Handout, Scene
from tracker.locale import _
from tracker.locale.formats import listed
from tracker.reports import phrases
from tracker.reports.names import scene_title
from tracker.ui.game.marks import OUTCOME_MARKS
from tracker.ui.kit.text import HEADING, KEY, MUTED, paragraphs, text, wrapped
from tracker.ui.players import big_type
from tracker.ui.players.board import BoardState
from tracker.ui.players.boxes import (
    FRAME,
    SCALES,
    Scale,
    TextBlock,
    as_column,
    centred,
    centred_text,
    centred_vertically,
    cut,
    first_to_fit,
    framed,
    spaced,
)
from tracker.ui.players.rolls import draw_roll, parked

_PROSE_WIDTH = 100
"""The longest line of prose that is easy to read."""
_LATEST = 6
_NEWEST = 3
"""Lines that the newest of them may take, even from the scene's title."""
_PASSAGE_LINES = 10


def draw_stage(board: BoardState, width: int, height: int, turns: int) -> TextBlock:
    """What is too long for it comes in pages, and `turns` is how many have been turned."""
    campaign, scene = board.campaign, board.campaign.scene
    place = scene_title(scene) if scene else ""
    panel = partial(_panel, width=width, turns=turns)
    if campaign.handout:
        handout, title = (
            partial(_handout, board, campaign.handout),
            _handout_title(campaign.handout),
        )
        if not board.roll:
            return panel(handout, height, " · ".join(filter(None, (title, place))), "$warning")
        # It stays in sight above the dice.
        words = centred_text(board.names.handout(campaign.handout), width - FRAME)
        strip = min(len(words), max(1, height // 10)) + 2
        words[strip - 3 :] = [text(" ").join(words[strip - 3 :])]
        above = framed(words, width, strip, (title, "bold $warning"), "$warning")
        return above + panel(
            partial(draw_roll, board, board.roll), height - strip, place, "$accent"
        )
    if board.roll:
        return panel(partial(draw_roll, board, board.roll), height, place, "$accent")
    if board.previously:
        title = f"{_('Previously…')} {phrases.session_title(board.last_session)}"
        return panel(partial(_previously, board), height, title, "$primary")
    return panel(partial(_scene, board, scene, height - 2), height, place, "$primary")


def _panel(
    draw: Callable[[int, Scale], TextBlock],
    height: int,
    title: str,
    colour: str,
    width: int,
    turns: int,
) -> TextBlock:
    room = height - 2
    block = first_to_fit((draw(width - FRAME, scale) for scale in SCALES), room)
    pages = -(-len(block) // room)
    if pages < 2:
        return framed(
            centred_vertically(block, room), width, height, (title, f"bold {colour}"), colour
        )
    page = turns % pages
    shown = block[page * room :][:room]
    return framed(shown, width, height, (title, f"bold {colour}"), colour, f"{page + 1}/{pages}")


def _headline(words: str, width: int, scale: Scale, style: str) -> TextBlock:
    return centred(big_type.letters(words, width, scale.letters, style), width)


def _handout_title(handout: Handout) -> str:
    return _("Clue") if handout.clue else _("Handout")


def _handout(board: BoardState, handout: Handout, width: int, scale: Scale) -> TextBlock:
    person = board.campaign.people.get(handout.person or "")
    words = person.known if person else board.names.handout(handout)
    plain = as_column([each.rstrip() for each in wrapped(words, min(width, _PROSE_WIDTH))], width)
    if handout.picture:
        return spaced(plain, centred_text((board.picture_note, MUTED), width))
    if person:
        name = [
            *_headline(person.name, width, scale, "$warning"),
            *centred_text((person.name, "bold $warning"), width),
        ]
        return spaced(name, plain if words else [])
    big = big_type.letters(words, width, scale.letters, "$foreground", _PASSAGE_LINES)
    style = MUTED if big else "bold"
    return spaced(centred(big, width), [line.stylize(style) for line in plain])


def _previously(board: BoardState, width: int, scale: Scale) -> TextBlock:
    measure, sections = min(width, _PROSE_WIDTH), []
    for section in board.previously:
        if section.title:
            items = (line for item in section.items for line in wrapped(item, measure, ("• ", KEY)))
            sections.append([*wrapped((section.title.upper(), HEADING), measure), *items])
        else:
            sections.append(paragraphs(((it, "bold italic") for it in section.items), measure))
    roomy = scale.dice > scale.letters
    lines = spaced(*sections) if roomy else [line for each in sections for line in each]
    return spaced(_headline(_("Previously…"), width, scale, "$accent"), as_column(lines, width))


def _scene(
    board: BoardState, scene: Scene | None, room: int, width: int, scale: Scale
) -> TextBlock:
    campaign = board.campaign
    title = scene_title(scene) if scene else board.title
    headline = _headline(title, width, scale, "$primary")
    conflicts = scene.conflicts.values() if scene else ()
    measure = min(width, _PROSE_WIDTH)
    block = spaced(
        [*(headline or centred_text((title.upper(), HEADING), width)), *_whereabouts(board, width)],
        as_column([line for each in conflicts for line in _conflict(board, each, measure)], width),
        [line for roll in campaign.rolls.values() for line in parked(board, roll, width)],
    )
    if not campaign.session:
        return spaced(block, centred_text((_("The story is about to begin."), MUTED), width))
    return spaced(block, _latest(board, width, room - len(block) - 1))


def _whereabouts(board: BoardState, width: int) -> TextBlock:
    """Who is where, when the party is split."""
    campaign, lines = board.campaign, []
    for place, scene in enumerate(campaign.scenes[id] for id in campaign.open_scenes):
        cast = listed(kid.name for kid in campaign.cast(scene))
        if place:
            elsewhere = _("Meanwhile, in “{title}”…", title=scene_title(scene))
            lines += centred_text((f"{elsewhere} {cast}", MUTED), width)
        elif scene.cast is not None or len(campaign.open_scenes) > 1:
            lines += centred_text((cast, "bold"), width)
    return lines


def _conflict(board: BoardState, conflict: Conflict, width: int) -> TextBlock:
    mark, style = OUTCOME_MARKS[conflict.outcome]
    title = (board.names.title(conflict), MUTED if conflict.outcome else "bold")
    terms = "" if conflict.outcome else phrases.challenge_terms(conflict.challenge)
    line: Content = text(title, (f"  {terms}".rstrip(), MUTED))
    return [each.rstrip() for each in wrapped(line, width, (f"{mark} ", style))]


def _latest(board: BoardState, width: int, room: int) -> TextBlock:
    """The last few lines of the log since the scene came on, with the newest brightest."""
    drawn: TextBlock = []
    for line in board.latest[:_LATEST]:
        if isinstance(line.event, e.SceneOpened | e.SceneFocused | e.SessionStarted):
            break
        if isinstance(line.event, e.ConflictAdded | e.RollOpened | e.HandoutShown):
            continue
        words = centred_text(
            (line.as_game(board.names), MUTED if drawn else "bold"), min(width, _PROSE_WIDTH)
        )
        words = words if drawn else cut(words, max(room, _NEWEST))
        if drawn and len(drawn) + len(words) > room:
            break
        margin = " " * ((width - min(width, _PROSE_WIDTH)) // 2)
        drawn[:0] = (text(margin, each) for each in words)
    return drawn
