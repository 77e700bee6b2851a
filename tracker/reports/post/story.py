"""Lines of the players' log as a post tells them, with every roll whole and its faces."""

from collections.abc import Iterable

from tracker.campaign import events as e
from tracker.campaign.events.records import Id
from tracker.campaign.secrecy.public import PlayersJournal
from tracker.locale import _
from tracker.locale.terms import term
from tracker.reports.log.lines import Line, lines_of
from tracker.reports.log.log import StoryHeading, StoryRow, with_answers_in_place
from tracker.reports.post.dialects import Document, Span, bold, joined
from tracker.reports.wording import phrases
from tracker.reports.wording.names import Names
from tracker.rules.dice import SUCCESS


def is_told(line: Line) -> bool:
    return not line.is_implied and line.kind is not e.Kind.SETUP


def line_told(line: Line, names: Names) -> Document:
    words = line.as_game(names)
    if isinstance(line.event, e.RollOpened | e.RollSettled):
        return [bold(words)]
    if isinstance(line.event, e.HandoutShown) and line.event.text and not line.event.picture:
        return [Span(line.event.text)]
    if isinstance(line.event, e.PersonMet) and (
        person := names.campaign.people.get(line.event.person)
    ):
        return joined(" ", (words, person.known))
    faces = (line.throw and line.throw.faces) or ()
    dice = joined(" ", (Span(str(face), face == SUCCESS) for face in faces))
    return joined(" → ", (words.removesuffix(".") if dice else words, dice))


def roll_told(players: PlayersJournal, roll: Id) -> Document:
    """Tell a whole roll. An answer that was rewritten comes once, as it now reads."""
    steps = (entry for entry in players.live if entry.roll == roll)
    lines = [line for it in steps for line in lines_of(players, it) if line.roll and is_told(line)]
    answers = {(it.answers.kid, it.answers.question): it for it in lines if it.answers}
    lines = [line for line in lines if not line.answers or line in answers.values()]
    return joined("\n", (line_told(it, Names(players)) for it in with_answers_in_place(lines)))


def scene_heading(players: PlayersJournal, scene: Id) -> Document:
    """Return a scene's heading, which says who is there if the party is split."""
    campaign, names = players.campaign, Names(players)
    cast = campaign.cast(campaign.scenes[scene]) if scene in campaign.open_scenes else []
    who = names.kids(kid.id for kid in cast) if cast != campaign.present else ""
    return [bold(f"◆ {phrases.with_aside(names.scene(scene), who)}")]


def story_told(players: PlayersJournal, rows: Iterable[StoryRow]) -> Document:
    """Tell the rows. Each roll or note is a paragraph, and a heading joins the one after it."""
    story, is_under_a_heading, last_stood_alone = list[Span](), False, False
    for row in rows:
        if isinstance(row, StoryHeading):
            if row.scene:
                story = joined("\n\n", (story, scene_heading(players, row.scene)))
                is_under_a_heading = True
        elif not row.inside:
            line = row.line
            told = roll_told(players, line.roll) if line.roll else line_told(line, Names(players))
            stands_alone = bool(line.roll) or line.kind is e.Kind.NOTE
            opens_a_paragraph = (stands_alone or last_stood_alone) and not is_under_a_heading
            story += [Span("\n\n" if opens_a_paragraph else "\n"), *told] if story else told
            is_under_a_heading, last_stood_alone = False, stands_alone
    return story


def party_told(players: PlayersJournal) -> Document:
    kids = players.campaign.present
    if kids and not any(kid.marked for kid in kids):
        return [Span(_("Nobody has a State."))]
    return joined(" · ", (f"{it.name}: {', '.join(map(term, it.marked)) or '–'}" for it in kids))
