"""Showing a picture: one from the GM's notes, or any file."""

import asyncio
from functools import partial
from pathlib import Path
from typing import cast

from tracker.campaign.actions import handouts
from tracker.campaign.scene_contents import people_in
from tracker.campaign.state import Mystery, Person, Scene
from tracker.errors import Refused
from tracker.locale import _
from tracker.markdown.public import public_name
from tracker.storage import picture_decoding, pictures
from tracker.storage.companion_files import locate_notes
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
    found_at = locate_notes(mystery, _campaign_path(view)) if mystery else None
    notes = found_at or Path.cwd()

    def option(picture: NotesPicture) -> Option:
        name = (one_line(picture.file_name), MUTED)
        return Option(
            text(picture.caption, picture.caption and "  ", name),
            lambda: preview_picture(view, file_of(picture, notes), picture.caption),
        )

    def pick_a_file() -> None:
        view.open(
            FilePicker(
                _("A picture"), picture_decoding.SUFFIXES, _checked, partial(preview_picture, view)
            )
        )

    if found := dict.fromkeys(picture for each in noted for picture in pictures_in(each.notes)):
        options = [*map(option, found), Option(_("Another file…"), pick_a_file, "0")]
        view.open(Menu(_("A picture"), options))
    else:
        pick_a_file()


def _campaign_path(view: GameView) -> Path:
    assert view.tracker.file
    return view.tracker.file.path


def _checked(path: Path) -> Path:
    with picture_decoding.opened(path):
        return path


def _show_when_ready(view: GameView, path: Path, caption: str) -> None:
    """A large picture takes a second or two, and play goes on meanwhile."""
    app, campaign = view.tracker, _campaign_path(view)
    table = cast(GameView, app.table_behind)

    def show(file: str) -> None:
        # It was approved in the preview, which has closed since.
        app.approved.add(handouts.caption_disclosure(caption))
        table.carry_out(handouts.show_picture, file, caption)

    async def keep_and_show() -> None:
        try:
            file = await asyncio.to_thread(pictures.keep, campaign, path)
        except Refused as refusal:
            app.perform(partial(app.refuse, str(refusal)))
        else:
            app.perform(partial(show, file))

    app.say(_("Getting the picture ready…"))
    table.run_worker(keep_and_show(), group="picture", exclusive=True)


def preview_picture(view: GameView, path: Path, caption: str = "") -> None:
    """The players never get the file's name."""

    def look() -> None:
        preview_picture(view, path, caption)
        open_in_viewer(path)

    def reword() -> None:
        fields = {"words": (_("Caption"), TextField(caption))}
        again = partial(preview_picture, view, path)
        view.open(Form(_("Reword it for them"), fields, lambda words: public_name(words), again))

    options = [
        publishing(_("Put it on their screen"), partial(_show_when_ready, view, path, caption)),
        Option(_("Look at it first"), look, "v"),
    ]
    shown = handouts.caption_disclosure(caption)
    title = one_line(_checked(path).name)
    preview_words(view, title, [shown], options, reword, [(f"▣ {_('A picture')}", "$warning")])


def look_at_shown(view: GameView, file: str) -> None:
    open_in_viewer(_checked(pictures.path_of(_campaign_path(view), file)))
