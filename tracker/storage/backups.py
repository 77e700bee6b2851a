"""Rotated copies of a campaign, kept in `.backups/` beside it."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from tracker.storage.files import free_path, write_atomically

FOLDER = ".backups"
EVERY = 100
KEEP_LATEST = 5
KEEP_DAYS = 10
_STAMP = "%Y%m%d-%H%M%S"
_NAME = re.compile(r"(\d{8}-\d{6})-(\d+)\.json")


@dataclass(frozen=True, order=True)
class Backup:
    made: datetime
    entries: int
    path: Path


def folder_of(campaign: Path) -> Path:
    real = campaign.resolve()
    return real.parent / FOLDER / real.name


def backups_of(campaign: Path) -> list[Backup]:
    """Newest first."""
    found = []
    for path in folder_of(campaign).glob("*.json"):
        if match := _NAME.fullmatch(path.name):
            try:
                found.append(Backup(datetime.strptime(match[1], _STAMP), int(match[2]), path))
            except ValueError:
                continue
    return sorted(found, reverse=True)


def orphaned(folder: Path) -> list[Path]:
    """The campaigns that have vanished from a folder and left their backups behind."""
    gone = (folder / kept.name for kept in (folder / FOLDER).glob("*.json"))
    return sorted(path for path in gone if not path.exists() and backups_of(path))


def set_aside(campaign: Path) -> None:
    """A new campaign must not inherit, and then rotate away, a vanished namesake's backups."""
    if (inherited := folder_of(campaign)).exists():
        inherited.rename(free_path(inherited.with_stem(f"{inherited.stem}.earlier")))


def back_up(campaign: Path, chunks: Iterable[bytes], entries: int, now: datetime) -> None:
    """Keep a copy, unless the newest already holds this much."""
    existing = backups_of(campaign)
    if not entries or (existing and existing[0].entries == entries):
        return
    folder = folder_of(campaign)
    folder.mkdir(parents=True, exist_ok=True)
    write_atomically(folder / f"{now:{_STAMP}}-{entries}.json", chunks, like=campaign)
    _rotate(backups_of(campaign))


def _rotate(backups: list[Backup]) -> None:
    last_of_each_day = {backup.made.date(): backup for backup in reversed(backups)}
    kept = {*backups[:KEEP_LATEST], *list(last_of_each_day.values())[-KEEP_DAYS:]}
    for backup in backups:
        if backup not in kept:
            backup.path.unlink(missing_ok=True)
