"""What can go wrong with a file, each with a message that names the cause."""

import errno
from pathlib import Path

from tracker.campaign.errors import Refused
from tracker.locale import N_, _

_CAUSES = {
    errno.ENOSPC: N_("the disk is full"),
    errno.EDQUOT: N_("the disk is full"),
    errno.EFBIG: N_("the disk takes no file that large"),
    errno.EACCES: N_("permission is denied"),
    errno.EPERM: N_("permission is denied"),
    errno.EROFS: N_("the disk is read-only"),
    errno.ENOENT: N_("there is no such file or folder"),
    errno.ENOTDIR: N_("there is no such file or folder"),
    errno.EISDIR: N_("it is a folder"),
    errno.EEXIST: N_("a file is in the way"),
    errno.ENAMETOOLONG: N_("the name is too long"),
}


def cause(error: OSError) -> str:
    known = _CAUSES.get(error.errno or 0)
    return _(known) if known else error.strerror or str(error)


class Unreadable(Refused):
    def __init__(self, path: Path, why: str) -> None:
        super().__init__(_("Cannot read {path}: {why}.", path=path, why=why))


class NotSaved(Refused):
    def __init__(self, path: Path, error: OSError) -> None:
        super().__init__(
            _("Not saved, because {why}: {path} is as it was.", why=cause(error), path=path.name)
        )


class InUse(Refused):
    def __init__(self, path: Path) -> None:
        super().__init__(_("{path} is in use by another tracker.", path=path.name))


class Flaw(Exception):
    """Where a file's contents stop making sense. It becomes `Damaged` once the file is known."""


class Damaged(Refused):
    def __init__(self, path: Path, flaw: Flaw) -> None:
        super().__init__(
            _("{path} is damaged: {flaw}. It has been left untouched.", path=path.name, flaw=flaw)
        )
        self.path = path
