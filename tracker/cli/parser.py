"""The command line's grammar. Each command names its function, which is imported to run it."""

import argparse
from collections.abc import Iterable, Sequence
from enum import StrEnum
from pathlib import Path
from typing import IO, Any

from tracker import __version__
from tracker.campaign.events.records import Dialect
from tracker.cli.arguments import AddCommand
from tracker.cli.output import write_text
from tracker.locale import N_, Language, _
from tracker.reports.export_formats import RECAP_FORMATS, Format
from tracker.rules.dice import PushMode
from tracker.text.shell_words import typed_path
from tracker.web import USUAL_PORT

# argparse words these through gettext, but Python ships no Spanish for them.
_ARGPARSE_MESSAGES = (
    N_("usage: "),
    N_("options"),
    N_("positional arguments"),
    N_("the following arguments are required: %s"),
    N_("unrecognized arguments: %s"),
    N_("expected one argument"),
    N_("not allowed with argument %s"),
    N_("argument %(argument_name)s: %(message)s"),
    N_("invalid %(type)s value: %(value)r"),
    N_("invalid choice: %(value)r (choose from %(choices)s)"),
)


def _translate(message: str) -> str:
    return _(message) if message in _ARGPARSE_MESSAGES else message


class Parser(argparse.ArgumentParser):
    def print_help(self, file: "IO[str] | Any" = None) -> None:
        write_text([self.format_help()])


def requested_language(argv: Sequence[str]) -> Language | None:
    """Read `--lang` before the real parsing, so that help and errors are in that language too."""
    scout = argparse.ArgumentParser(add_help=False, exit_on_error=False, allow_abbrev=False)
    scout.add_argument("--lang", type=Language)
    try:
        language: Language | None = scout.parse_known_args(argv)[0].lang
    except argparse.ArgumentError:
        return None
    return language


def _add_shared_options(parser: argparse.ArgumentParser) -> None:
    # With no default, an option given before the command survives the command's own parser.
    unset = argparse.SUPPRESS
    parser.add_argument("-h", "--help", action="help", help=_("show this help"))
    parser.add_argument("--lang", choices=_values(Language), default=unset, help=_("the language"))
    parser.add_argument("--dir", type=Path, default=unset, help=_("the campaigns folder"))


def _add_output(parser: argparse.ArgumentParser) -> None:
    about = _("write to this file")
    parser.add_argument("-o", "--output", type=typed_path, metavar=_("FILE"), help=about)


def _values(choices: Iterable[StrEnum]) -> list[str]:
    return [choice.value for choice in choices]


def build_parser() -> argparse.ArgumentParser:
    argparse._ = _translate  # type: ignore[attr-defined]
    parser = Parser(
        prog="tracker",
        description=_(
            "A campaign tracker for Tales from the Loop. With no command, choose or create a "
            "campaign."
        ),
        add_help=False,
        allow_abbrev=False,
    )
    _add_shared_options(parser)
    parser.add_argument(
        "--version", action="version", version=f"tracker {__version__}", help=_("show the version")
    )
    parser.set_defaults(run="playing:choose", dir=None)
    subparsers = parser.add_subparsers(title=_("commands"), metavar=_("COMMAND"))

    def command(
        name: str, run: str, summary: str, campaign: bool = True
    ) -> argparse.ArgumentParser:
        added = subparsers.add_parser(
            name, help=summary, description=summary, add_help=False, allow_abbrev=False
        )
        added.set_defaults(run=run)
        if campaign:
            about = _("a path, or a name in the campaigns folder")
            added.add_argument("campaign", metavar=_("CAMPAIGN"), help=about)
        _add_shared_options(added)
        return added

    as_json, one_session = _("print JSON"), _("only this game session")

    command("open", "playing:open_table", _("go straight to the table"))
    command("demo", "playing:demo", _("try a scratch copy of the example"), campaign=False)
    command("new", "commands:new", _("create an empty campaign"))

    def add_export_options(added: argparse.ArgumentParser) -> None:
        about = _("write CSV with semicolons, as Spanish Excel needs")
        added.add_argument("--semicolons", action="store_true", help=about)
        _add_output(added)

    party = command(
        "party", "commands:party", _("print the party, or with -o FILE.html, sheets to hand out")
    )
    formats = party.add_mutually_exclusive_group()
    whole_sheets = {
        Format.JSON: _("print JSON, with the sheets’ secrets"),
        Format.CSV: _("print CSV that imports back, with the sheets’ secrets"),
    }
    for format, about in whole_sheets.items():
        formats.add_argument(
            f"--{format}", dest="format", action="store_const", const=format, help=about
        )
    formats.add_argument("--blank", action="store_true", help=_("a blank sheet to print, as HTML"))
    add_export_options(party)

    log = command("log", "commands:log", _("print or export the log"))
    log.add_argument("--session", type=int, metavar="N", help=one_session)
    log.add_argument("--gm", action="store_true", help=_("include private notes and preparation"))
    log.add_argument(
        "--format", choices=_values(Format), help=_("by default, what FILE ends in, or text")
    )
    add_export_options(log)

    odds = command("odds", "commands:odds", _("give the chance of success"), campaign=False)
    odds.add_argument("dice", type=int, metavar=_("DICE"), help=_("the size of the pool"))
    odds.add_argument("--need", type=int, default=1, metavar="N", help=_("the successes needed"))
    odds.add_argument(
        "--push", choices=_values(PushMode), default=PushMode.KEEP, help=_("how a push works")
    )
    odds.add_argument("--json", action="store_true", help=as_json)

    stats = command("stats", "commands:stats", _("print statistics"))
    stats.add_argument("--session", type=int, metavar="N", help=one_session)
    stats.add_argument("--json", action="store_true", help=as_json)

    check = command("check", "checking:check", _("check a campaign’s file"))
    check.add_argument(
        "--salvage",
        action="store_true",
        help=_("copy what is sound in a damaged file to a new one"),
    )

    importing = command("import", "commands:import_kids", _("add kids from CSV or TSV files"))
    importing.add_argument("files", nargs="+", type=typed_path, metavar=_("FILE"))
    importing.add_argument(
        "--update", action="store_true", help=_("also update kids who are already in the party")
    )

    _add_preparing(command)
    _add_showing(command)
    return parser


def _add_preparing(command: AddCommand) -> None:
    preparing = command("prepare", "preparing:prepare", _("add a Mystery from Markdown notes"))
    about = _("a Markdown, text or Word file, or a folder of them")
    preparing.add_argument("path", type=typed_path, metavar=_("PATH"), help=about)
    about = _("take in what has changed in a Mystery that is prepared already")
    preparing.add_argument("--update", action="store_true", help=about)
    about = _("print what it would make or change, and save nothing")
    preparing.add_argument("--dry-run", action="store_true", help=about)

    writing = command("mystery", "preparing:mystery", _("print a Mystery for the GM, as Markdown"))
    about = _("by default, the one under way or the latest; with --json, all")
    writing.add_argument("title", nargs="?", metavar=_("TITLE"), help=about)
    writing.add_argument("--json", action="store_true", help=_("print JSON"))
    _add_output(writing)


def _add_showing(command: AddCommand) -> None:
    serving = command("serve", "showing:serve", _("serve the players’ page"))
    serving.add_argument("--lan", action="store_true", help=_("also to phones on this network"))
    about = _("{port} by default; 0 is any that is free", port=USUAL_PORT)
    serving.add_argument("--port", type=int, default=USUAL_PORT, metavar="N", help=about)

    book = command("book", "showing:book", _("write all that the players know as one web page"))
    _add_output(book)

    post = command("post", "showing:post", _("print the next post, for a game by post"))
    about = _("by default, text")
    post.add_argument("--format", choices=_values(Dialect), default=Dialect.TEXT, help=about)

    command("show", "showing:show", _("follow play on a text screen for the players"))
    added = command("recap", "showing:recap", _("print a session’s summary for the players"))
    added.set_defaults(semicolons=False)
    added.add_argument("--session", type=int, metavar="N", help=_("by default, the last"))
    added.add_argument(
        "--format",
        choices=[*_values(RECAP_FORMATS), Dialect.DISCORD.value, Dialect.BBCODE.value],
        help=_("by default, what FILE ends in, or text"),
    )
    _add_output(added)
