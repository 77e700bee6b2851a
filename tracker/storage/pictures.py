"""The pictures that have been shown, in a folder beside the campaign.

Each is named by its contents, so renamed campaigns, copies and backups all find the same file.
"""

import io
from base64 import b64encode
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING

from tracker.errors import Refused
from tracker.locale import _
from tracker.storage.errors import UnreadableFile, cause
from tracker.storage.files import MEGABYTE, read_bounded, write_atomically

if TYPE_CHECKING:
    from PIL.Image import Image

FOLDER = "tracker-pictures"
SUFFIXES = (".png", ".jpg", ".jpeg", ".gif", ".webp")
MOST_BYTES = 30 * MEGABYTE
MOST_MEGAPIXELS = 50
_LONGEST_SIDE = 2000


def path_of(campaign: Path, file: str) -> Path:
    return campaign.resolve().with_name(FOLDER) / file


def load(path: Path) -> "Image":
    from PIL import Image  # Here, because most evenings show no picture.

    if path.suffix.lower() not in SUFFIXES:
        raise UnreadableFile(path, _("it is not a PNG, JPEG, GIF or WebP picture"))
    data = io.BytesIO(read_bounded(path, MOST_BYTES))
    too_large = _("it is over the limit of {most} megapixels", most=MOST_MEGAPIXELS)
    try:
        picture = Image.open(data, formats=["PNG", "JPEG", "GIF", "WEBP"])
        if picture.width * picture.height > MOST_MEGAPIXELS * 1_000_000:
            raise UnreadableFile(path, too_large)
        picture.load()
    except Image.DecompressionBombError:
        raise UnreadableFile(path, too_large) from None
    except (OSError, SyntaxError, ValueError):
        raise UnreadableFile(path, _("the picture is damaged")) from None
    return picture


def keep(campaign: Path, source: Path) -> str:
    """Copy its pixels alone, since a file's name and metadata may hold secrets. Return its name."""
    from PIL import ImageOps

    original = load(source)
    is_photograph = original.format in ("JPEG", "WEBP") and not original.has_transparency_data
    picture = ImageOps.exif_transpose(original).convert("RGB" if is_photograph else "RGBA")
    picture.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE))
    picture.info.clear()
    picture.save(saved := io.BytesIO(), "JPEG" if is_photograph else "PNG", quality=88)
    name = sha256(saved.getvalue()).hexdigest()[:24] + (".jpg" if is_photograph else ".png")
    path = path_of(campaign, name)
    try:
        path.parent.mkdir(exist_ok=True)
        write_atomically(path, [saved.getvalue()])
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
