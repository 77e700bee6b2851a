"""Exporting the log to a file."""

import asyncio
import os
from pathlib import Path

from tracker.campaign.errors import Refused
from tracker.locale import _
from tracker.reports import phrases
from tracker.reports.exports import Format, Source, export, write_export
from tracker.storage.files import free_path
from tracker.storage.shell import typed_path
from tracker.ui.dialogs.form import AnyField, Form
from tracker.ui.view import View
from tracker.ui.widgets.fields import ChoiceField, TextField, yes_or_no


def export_log(view: View, session: int) -> None:
    def choose(
        format: Format, session: int | None, gm: bool, name: str
    ) -> tuple[Source, Format, Path]:
        source = Source(view.tracker.campaign_title, view.journal, session, gm)
        return source, format, _target(view, name, source, format)

    def start(chosen: tuple[Source, Format, Path]) -> None:
        # Keys wait meanwhile, so that the journal stands still.
        view.ready.clear()
        view.run_worker(_write(view, *chosen))

    formats = {
        Format.HTML: _("a web page"),
        Format.MARKDOWN: "Markdown",
        Format.TEXT: _("plain text"),
        Format.CSV: "CSV",
        Format.JSON: "JSON",
    }
    scopes: dict[int | None, str] = {session: phrases.session_title(session)} if session else {}
    scopes[None] = _("The whole campaign")
    fields: dict[str, tuple[str, AnyField]] = {
        "format": (_("Format"), ChoiceField(formats, Format.HTML)),
        "session": (_("What"), ChoiceField(scopes, session or None)),
        "gm": (_("Private notes"), yes_or_no(False)),
        "name": (_("File"), TextField(placeholder=_("a new file in the current folder"))),
    }
    view.open(Form(_("Export"), fields, choose, start))


def _target(view: View, name: str, source: Source, format: Format) -> Path:
    path = typed_path(name).absolute()
    if os.path.isdir(path):  # noqa: PTH112  (Path.is_dir raises on a name too long)
        stem = view.tracker.file.path.stem if view.tracker.file else ""
        return free_path(path / f"{stem}-{source.session or _('log')}{format.suffix}")
    path = path if path.suffix else path.with_suffix(format.suffix)
    if os.path.lexists(path):
        raise Refused(_("{path} already exists.", path=path))
    if not os.path.isdir(path.parent):  # noqa: PTH112
        raise Refused(_("There is no folder {path}.", path=path.parent))
    return path


async def _write(view: View, source: Source, format: Format, path: Path) -> None:
    def progress(done: int, total: int) -> None:
        view.tracker.say(_("Exporting: session {done} of {total}", done=done, total=total))
        view.draw()

    source.progress = lambda done, total: view.app.call_from_thread(progress, done, total)
    try:
        await asyncio.to_thread(write_export, path, export(source, format))
        view.tracker.say(_("Exported to {path}", path=path))
    except Refused as refusal:
        view.tracker.refuse(str(refusal))
    finally:
        view.ready.set()
        view.draw()
