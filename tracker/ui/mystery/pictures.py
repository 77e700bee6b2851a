"""Showing a picture: one from the GM's notes, or any file."""

from functools import partial
from pathlib import Path

from tracker.campaign.actions import handouts
from tracker.campaign.scene_contents import people_in
from tracker.campaign.state import Mystery, Person, Scene
from tracker.locale import _
from tracker.markdown.public import public_name
from tracker.storage import pictures
from tracker.strings import one_line
from tracker.ui.game.previews import preview_words, publishing
from tracker.ui.game.views import GameView
from tracker.ui.kit.desktop import open_in_viewer
from tracker.ui.kit.fields import TextField
from tracker.ui.kit.form import Form
from tracker.ui.kit.menu import Menu, Option
from tracker.ui.kit.picker import FilePicker
from tracker.ui.kit.text import MUTED, text


def choose_picture(view: GameView) -> None:
    """Those of the scene come first, then its people's, and then the rest of the Mystery's."""
    from tracker.importers.notes.pictures import NotesPicture, file_of, pictures_in

    campaign = view.campaign
    scene = campaign.scene
    mystery = campaign.mysteries.get(scene.mystery or "") if scene else None
    mystery = mystery or campaign.mystery
    noted: list[Scene | Person | Mystery] = [scene, *people_in(campaign, scene)] if scene else []
    if mystery:
        noted += (mystery, *(it for it in campaign.scenes.values() if it.mystery == mystery.id))
        noted += (it for it in campaign.people.values() if mystery.id in it.mysteries)
    notes = Path(mystery.source.path if mystery and mystery.source else "").absolute()

    def option(picture: NotesPicture) -> Option:
        label = text(
            one_line(picture.caption),
            picture.caption and "  ",
            (one_line(picture.file_name), MUTED),
        )
        caption = public_name(one_line(picture.caption))
        return Option(label, lambda: preview_picture(view, file_of(picture, notes), caption))

    def pick_a_file() -> None:
        view.open(
            FilePicker(_("A picture"), pictures.SUFFIXES, _checked, partial(preview_picture, view))
        )

    if found := dict.fromkeys(picture for each in noted for picture in pictures_in(each.notes)):
        options = [*map(option, found), Option(_("Another file…"), pick_a_file, "0")]
        view.open(Menu(_("A picture"), options))
    else:
        pick_a_file()


def _checked(path: Path) -> Path:
    pictures.load(path)
    return path


def preview_picture(view: GameView, path: Path, caption: str = "") -> None:
    """The players never get the file's name."""

    def show() -> None:
        assert view.tracker.file
        view.carry_out(handouts.show_picture, pictures.keep(view.tracker.file.path, path), caption)

    def look() -> None:
        preview_picture(view, path, caption)
        open_in_viewer(path)

    def reword() -> None:
        fields = {"words": (_("Caption"), TextField(caption))}
        again = partial(preview_picture, view, path)
        view.open(Form(_("Reword it for them"), fields, lambda words: public_name(words), again))

    options = [
        publishing(_("Put it on their screen"), show),
        Option(_("Look at it first"), look, "v"),
    ]
    name = (one_line(_checked(path).name), MUTED)
    preview_words(view, _("Handout"), [f"▣ {caption or _('A picture')}"], options, reword, [name])


def look_at_shown(view: GameView, file: str) -> None:
    assert view.tracker.file
    open_in_viewer(_checked(pictures.path_of(view.tracker.file.path, file)))
