"""The pictures that have been shown, in a folder beside the campaign.

Each is named by its contents, so renamed campaigns, copies and backups all find the same file.
"""

import re
from base64 import b64encode
from collections.abc import Collection
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from tracker.errors import Refused
from tracker.locale import _
from tracker.storage.errors import cause
from tracker.storage.files import MEGABYTE, write_atomically
from tracker.storage.picture_decoding import fit_to_send, fit_to_show, load

FOLDER = "tracker-pictures"
_KEPT_NAME = re.compile(r"[0-9a-f]{24}\.(png|jpg)")
_ALL_EMBEDDED = 6 * MEGABYTE
"""A third more once they are text, which leaves a page under the 10 MB that a chat takes."""


def path_of(campaign: Path, file: str) -> Path:
    return campaign.resolve().with_name(FOLDER) / file


def keep(campaign: Path, source: Path) -> str:
    """Copy its pixels alone, since a file's name and metadata may hold secrets. Return its name."""
    if source == path_of(campaign, source.name) and _KEPT_NAME.fullmatch(source.name):
        return source.name
    data, suffix = fit_to_show(source)
    name = sha256(data).hexdigest()[:24] + suffix
    path = path_of(campaign, name)
    try:
        path.parent.mkdir(exist_ok=True)
        write_atomically(path, [data])
    except OSError as error:
        raise Refused(_("Cannot write {path}: {why}.", path=path, why=cause(error))) from error
    return name


def trouble_with(campaign: Path, file: str) -> str:
    """Why it cannot be shown, or nothing if it can."""
    try:
        load(path_of(campaign, file))
    except Refused as refusal:
        return str(refusal)
    return ""


class Embedded(NamedTuple):
    """A whole picture, for a page that is one file."""

    address: str
    width: int
    height: int


def embedded(campaign: Path, files: Collection[str]) -> dict[str, Embedded]:
    """Small enough, between them, to send. One that cannot be read is left out."""
    found = {}
    for file in files:
        with suppress(Refused):
            data, kind, size = fit_to_send(path_of(campaign, file), _ALL_EMBEDDED // len(files))
            found[file] = Embedded(f"data:image/{kind};base64,{b64encode(data).decode()}", *size)
    return found
