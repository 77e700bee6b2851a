"""The pictures that have been shown, in a folder beside the campaign.

Each is named by its contents, so renamed campaigns, copies and backups all find the same file.
"""

from base64 import b64encode
from hashlib import sha256
from pathlib import Path

from tracker.errors import Refused
from tracker.locale import _
from tracker.storage.errors import cause
from tracker.storage.files import write_atomically
from tracker.storage.picture_decoding import fit_to_show, load

FOLDER = "tracker-pictures"


def path_of(campaign: Path, file: str) -> Path:
    return campaign.resolve().with_name(FOLDER) / file


def keep(campaign: Path, source: Path) -> str:
    """Copy its pixels alone, since a file's name and metadata may hold secrets. Return its name."""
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


def data_address(campaign: Path, file: str) -> str:
    """The whole picture, for a web page. Empty if it cannot be shown."""
    if trouble_with(campaign, file):
        return ""
    kind = "png" if file.endswith(".png") else "jpeg"
    return f"data:image/{kind};base64,{b64encode(path_of(campaign, file).read_bytes()).decode()}"
