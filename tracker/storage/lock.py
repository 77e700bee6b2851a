"""One writer for a campaign. The system drops the lock when its process ends, however it ends."""

from contextlib import suppress
from pathlib import Path

from filelock import FileLock, Timeout

from tracker.storage.errors import CampaignInUse


class Lock:
    def __init__(self, campaign: Path) -> None:
        self._campaign = campaign
        self._lock = FileLock(campaign.with_name(f".{campaign.name}.lock"), thread_local=False)

    def acquire(self) -> None:
        if not self._lock.is_locked:
            try:
                self._lock.acquire(blocking=False)
            except Timeout:
                raise CampaignInUse(self._campaign) from None

    def release(self) -> None:
        self._lock.release()

    def discard(self) -> None:
        """Tidy the lock's file away, once the campaign that it guarded has moved."""
        with suppress(OSError):
            Path(self._lock.lock_file).unlink()

    def __enter__(self) -> None:
        self.acquire()

    def __exit__(self, *_exception: object) -> None:
        self.release()
