"""A Mystery from the GM's own notes, with a preview, and back to a file.

The Markdown reader is imported late, because most evenings never need it.
"""

import re
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from tracker.campaign.draft import Draft
from tracker.campaign.outline import Outline
from tracker.campaign.preparing.changes import Intake
from tracker.campaign.preparing.intake import take_in
from tracker.campaign.preparing.outlining import MysteryContents
from tracker.campaign.records import Id
from tracker.campaign.state import Mystery
from tracker.locale import _
from tracker.locale.formats import either
from tracker.locale.terms import term
from tracker.reports import phrases
from tracker.reports.exports import target_path, write_export
from tracker.reports.mysteries import news, tally, verdict
from tracker.strings import first_line, search_key
from tracker.ui.game.views import GameView
from tracker.ui.kit.form import ask
from tracker.ui.kit.menu import Menu, Option
from tracker.ui.kit.picker import FilePicker
from tracker.ui.kit.text import HEADING, MUTED, Piece, text

_LINE = 56


def prepare_from_notes(view: GameView, then: Callable[[Id], None]) -> None:
    from tracker.importers.notes import SUFFIXES, read_notes

    def rehearse(path: Path) -> Menu:
        reading, game = read_notes(path), view.tracker.game
        intake = take_in(Draft(game.journal, game.dice, game.clock()), reading.outline, update=True)
        return _preview(view, reading.outline, reading.doubts, intake, then)

    view.open(FilePicker(_("A Mystery from your notes"), SUFFIXES, rehearse, view.open))


def _preview(
    view: GameView, outline: Outline, doubts: list[str], intake: Intake, then: Callable[[Id], None]
) -> Menu:
    def accept() -> None:
        done = view.tracker.game.do(take_in, outline, update=not intake.is_new)
        view.tracker.say(verdict(done, outline))
        then(done.mystery)

    warnings: list[Piece] = [(doubt, "$warning") for doubt in doubts]
    if intake.is_new:
        label = _("Add this Mystery")
        lines = [f"{tally(outline)}.", *warnings, *news(intake), *_contents(outline)]
    else:
        label = _("Update the Mystery")
        opening = _("It is in the campaign already. An update would do this:")
        lines = [opening if intake.saves else verdict(intake, outline), *news(intake), *warnings]
    options = ([Option(label, accept)] if intake.saves else []) + [
        Option(_("Change nothing"), lambda: None)
    ]
    return Menu(outline.title, options, lines)


def _clues(clues: tuple[str, ...], indent: str = "  ") -> Iterator[Piece]:
    return ((f"{indent}? {first_line(clue, _LINE)}", MUTED) for clue in clues)


def _contents(outline: Outline) -> Iterator[Piece]:
    if outline.scenes:
        yield _("Scenes"), HEADING
    for scene in outline.scenes:
        yield scene.title, "bold"
        for conflict in scene.conflicts:
            terms = either(map(term, conflict.skills)) + (
                f" ×{conflict.need}" if conflict.need > 1 else ""
            )
            yield text(
                "  ",
                conflict.description,
                " " if conflict.description else "",
                (terms.strip(), MUTED),
            )
        yield from _clues(scene.clues)
    if outline.people:
        yield _("People"), HEADING
    for person in outline.people:
        traits = ", ".join(f"{trait.name} {trait.need}" for trait in person.traits)
        yield text((person.name, "bold"), " ", (traits, MUTED))
        yield from _clues(person.clues)
    if outline.countdown:
        yield _("Countdown"), HEADING
    for number, step in enumerate(outline.countdown, 1):
        yield f"{number}. {first_line(step, _LINE)}"
    if outline.clues:
        yield _("Clues"), HEADING
    yield from _clues(outline.clues, indent="")


def export_mystery(view: GameView, mystery: Mystery) -> None:
    from tracker.importers.notes import is_export_of, write_notes

    def write(name: str) -> None:
        stem = "-".join(re.findall(r"\w+", search_key(mystery.title)))[:60] or search_key(
            _("Mystery")
        )
        path = target_path(name, stem, ".md")
        notes = write_notes(MysteryContents(view.campaign, mystery.id).outline())
        remark = write_export(path, [notes], partial(is_export_of, view.journal))
        view.tracker.say(phrases.exported(path, remark))

    hint = _("a new file in the current folder")
    view.open(ask(_("Export the Mystery, with its secrets"), _("File"), write, hint=hint))
