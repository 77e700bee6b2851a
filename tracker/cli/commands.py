"""What each command does."""

import json
import shutil
import sys
import tempfile
from argparse import Namespace
from contextlib import ExitStack
from pathlib import Path

import msgspec
from rich.cells import cell_len, set_cell_size

from tracker.campaign import limits
from tracker.campaign.actions.party import import_sheets
from tracker.campaign.errors import Refused
from tracker.campaign.game import Game
from tracker.campaign.journal import Journal
from tracker.cli.output import say, show_progress, write_file_format, write_text
from tracker.locale import _, ngettext
from tracker.locale.formats import listed, percent, shortened
from tracker.reports import charts, phrases
from tracker.reports.exports import Format, Source, export, write_export
from tracker.reports.exports.source import require_session
from tracker.reports.party import party_csv, party_data, party_text
from tracker.reports.stats import statistics
from tracker.rules import PushMode, chance, chance_with_push
from tracker.storage import database, recovery
from tracker.storage.campaign_file import CampaignFile
from tracker.storage.collector import collector_paused
from tracker.storage.errors import Damaged
from tracker.storage.library import Library, campaigns_folder, example_campaign

CHART_WIDTH = 28
LABEL_WIDTH = 14


def _library(arguments: Namespace) -> Library:
    return Library(campaigns_folder(arguments.dir))


def _path(arguments: Namespace) -> Path:
    return _library(arguments).find(arguments.campaign)


def _read(arguments: Namespace) -> tuple[str, Journal]:
    return database.read(_path(arguments))


def _print_json(value: object) -> None:
    write_file_format([json.dumps(value, indent=2), "\n"])


def _play(library: Library, path: Path | None = None, demo: bool = False) -> None:
    with ExitStack() as opened:
        with collector_paused(for_good=True):
            # Opened first, so that a bad file is an ordinary error and not a flashing screen.
            file = opened.enter_context(CampaignFile(path)) if path else None
            if not (sys.stdin.isatty() and sys.stdout.isatty()):
                raise Refused(_("This command needs a terminal."))
            from tracker.ui.app import TrackerApp

            app = TrackerApp(library, file, demo=demo)
        app.run()
    if app.return_code:
        raise SystemExit(app.return_code)


def choose(arguments: Namespace) -> None:
    _play(_library(arguments))


def open_table(arguments: Namespace) -> None:
    _play(_library(arguments), _path(arguments))


def demo(arguments: Namespace) -> None:
    with tempfile.TemporaryDirectory(prefix="loop-tracker-") as scratch:
        copy = shutil.copyfile(example_campaign(), Path(scratch, "example.json"))
        _play(_library(arguments), Path(copy), demo=True)


def new(arguments: Namespace) -> None:
    say(_("Created {path}", path=_library(arguments).create_named(arguments.campaign)))


def party(arguments: Namespace) -> None:
    campaign = _read(arguments)[1].campaign
    if arguments.json:
        _print_json(party_data(campaign))
    elif arguments.csv:
        write_file_format([party_csv(campaign)])
    else:
        write_text([party_text(campaign)])


def log(arguments: Namespace) -> None:
    output: Path | None = arguments.output
    by_suffix = next((each for each in Format if output and each.suffix == output.suffix), None)
    format = Format(arguments.format or by_suffix or Format.TEXT)
    source = Source(*_read(arguments), arguments.session, arguments.gm)
    # Not down a pipe, where a pager would have the terminal.
    if output or (sys.stdout.seekable() and not sys.stdout.isatty()):
        source.progress = show_progress
    pieces = export(source, format)
    if output:
        write_export(output, pieces)
    elif format is Format.TEXT:
        write_text(pieces)
    else:
        write_file_format(pieces)


def odds(arguments: Namespace) -> None:
    dice = limits.in_range(arguments.dice, range(1, limits.POOL + 1), _("Dice"))
    need = limits.in_range(arguments.need, range(1, limits.POOL + 1), _("Successes needed"))
    push = PushMode(arguments.push)
    now, pushed = chance(dice, need), chance_with_push(dice, need, push)
    if arguments.json:
        chances = {"chance": float(now), "chance_with_push": float(pushed)}
        _print_json(chances | {"dice": dice, "need": need, "push": push})
        return
    say(
        _(
            "{dice}, {successes} needed: {now}, or {pushed} with a push.",
            dice=phrases.dice(dice),
            successes=phrases.successes(need),
            now=percent(now),
            pushed=percent(pushed),
        )
    )


def stats(arguments: Namespace) -> None:
    title, journal = _read(arguments)
    require_session(journal, arguments.session)
    found = statistics(journal, arguments.session)
    if arguments.json:
        _print_json(msgspec.to_builtins(found))
        return
    say(f"{title} · {charts.scope(found)}")
    width = min(LABEL_WIDTH, max((cell_len(kid.name) for kid in found.kids), default=0))
    for chart in charts.charts(found):
        say("", f"{chart.title}  {charts.legend(chart)}".rstrip())
        for bar in chart.bars:
            drawn = "".join(charts.drawn(bar, CHART_WIDTH))
            say(f"  {set_cell_size(shortened(bar.label, width), width)} {drawn} {bar.caption}")


def check(arguments: Namespace) -> None:
    path = _path(arguments)
    try:
        _title, journal = database.read(path)
    except Damaged as damage:
        if not arguments.salvage:
            raise
        salvaged = recovery.salvage(path)
        raise Refused(f"{damage} {_('What was sound is now in {path}', path=salvaged)}") from None
    count = len(journal.entries)
    say(ngettext("{path} is sound: {n} entry.", "{path} is sound: {n} entries.", count, path=path))


def import_kids(arguments: Namespace) -> None:
    from tracker.importers.merging import plan_import

    with CampaignFile(_path(arguments)) as file:
        plan = plan_import(file.journal.campaign, arguments.files)
        Game(file.journal, file.append).do(import_sheets, plan.sheets(arguments.update))
    added = listed(sheet.name for sheet in plan.new)
    say(_("Added: {names}.", names=added) if added else _("No kid was added."))
    say(*plan.differences, *plan.remarks, *file.notices)
    if changed := listed(sheet.name for sheet in plan.changed):
        if arguments.update:
            say(_("Updated: {names}.", names=changed))
        else:
            say(
                _(
                    "Left as they were: {names}. To take the file’s values, add --update.",
                    names=changed,
                )
            )
