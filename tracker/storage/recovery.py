"""The ways out of a damaged or outdated file. Each makes a new campaign, and changes no other."""

import json
import re
from contextlib import suppress
from pathlib import Path

import msgspec

from tracker.campaign.events import Entry
from tracker.campaign.journal.journal import InconsistentJournal, Journal
from tracker.errors import Refused
from tracker.locale import _, ngettext
from tracker.locale.formats import clock_time, long_date
from tracker.storage import backup_manager, database
from tracker.storage.backup_manager import LostPlay
from tracker.storage.backups import Backup, backups_of
from tracker.storage.campaign_file import marked_title
from tracker.storage.decoding import decode_json
from tracker.storage.errors import FormatFlaw
from tracker.storage.files import free_path, read_bounded
from tracker.storage.library import create_at
from tracker.storage.upgrades import Upgrader
from tracker.text.shell_words import tracker_command
from tracker.text.strings import one_line

_DOCUMENT = re.compile(r'"(\d{1,9})"\s*:\s*(?=\{)')


def valid_beginning(path: Path) -> tuple[str, list[Entry]]:
    """Return the title, and the longest whole and consistent run of entries from the first."""
    data = read_bounded(path, database.MAX_BYTES)
    text = decode_json(data, errors="replace")
    title, found = path.stem, {}
    decoder, position = json.JSONDecoder(), 0
    while match := _DOCUMENT.search(text, position):
        position = match.end()
        try:
            document, position = decoder.raw_decode(text, position)
            # `json` lets half of a surrogate pair through, and no file could be saved with it.
            msgspec.json.encode(document)
            if document.get("format") == database.FORMAT:
                title = str(document.get("title") or title)
            else:
                found[int(match[1])] = document
        except RecursionError:
            break
        except ValueError:
            continue
    entries: list[Entry] = []
    upgrader = Upgrader()
    with suppress(FormatFlaw, RecursionError):
        while document := found.get(seq := len(entries) + 1):
            entries.append(database.entry_from(document, seq, upgrader))
    return one_line(title), _consistent(entries)


def _consistent(entries: list[Entry]) -> list[Entry]:
    while True:
        try:
            Journal(entries)
        except InconsistentJournal as error:
            entries = entries[: error.seq - 1]
        else:
            return entries


def salvage(path: Path) -> Path:
    title, entries = valid_beginning(path)
    if not entries:
        raise Refused(_("Nothing in {path} can be salvaged.", path=path.name))
    return _create_beside(path, title, entries, _("salvaged"))


def restore(path: Path, backup: Backup) -> Path:
    title, journal = database.read(backup.path)
    restored = _create_beside(path, title, journal.entries, _("restored"))
    with suppress(Refused):
        lost_play, _unreadable = backup_manager.examine(path, database.read(path)[1].entries)
        for lost in lost_play:
            if lost.backup == backup:
                backup_manager.dismiss(path, lost)
    return restored


def _create_beside(path: Path, title: str, entries: list[Entry], mark: str) -> Path:
    target = free_path(path.with_stem(f"{path.stem}-{mark}"))
    return create_at(target, marked_title(title, mark), entries)


def describe(backup: Backup) -> str:
    when = f"{long_date(backup.made)}, {clock_time(backup.made)}"
    return ngettext("{when} ({n} entry)", "{when} ({n} entries)", backup.entries, when=when)


def describe_lost(path: Path, lost: LostPlay) -> str:
    last = lost.entries[-1].at
    return ngettext(
        "A backup holds {n} entry that {file} lacks, played on {when}. Another copy may have "
        "taken the file’s place.",
        "A backup holds {n} entries that {file} lacks, played up to {when}. Another copy may have "
        "taken the file’s place.",
        len(lost.missing),
        file=one_line(path.name),
        when=f"{long_date(last)}, {clock_time(last)}",
    )


def lost_play_advice(path: Path, lost_play: list[LostPlay]) -> list[str]:
    """Return command-line advice for a file that lacks play which its backups hold."""
    advice: list[str] = []
    for lost in lost_play:
        advice += describe_lost(path, lost), _("It is kept in {path}", path=lost.backup.path)
    if advice:
        advice.append(_("To get that play back: {command}", command=tracker_command("open", path)))
    return advice


def damage_advice(path: Path) -> list[str]:
    """Return command-line advice for a damaged file."""
    advice = []
    if backups := backups_of(path):
        advice.append(
            _(
                "The latest backup is of {backup}. Run “tracker” and choose the campaign to "
                "restore it, or copy it from {path}",
                backup=describe(backups[0]),
                path=backups[0].path,
            )
        )
    with suppress(Refused):
        if count := len(valid_beginning(path)[1]):
            advice.append(
                ngettext(
                    "Its first entry is sound. To copy it to a new file: {command}",
                    "Its first {n} entries are sound. To copy them to a new file: {command}",
                    count,
                    command=tracker_command("check", path, "--salvage"),
                )
            )
    return advice or [_("There is no backup of it, and nothing in it to salvage.")]
