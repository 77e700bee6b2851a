"""Text that is read at every start. Working out an encoding takes longer than a start can spare."""

from contextlib import suppress
from hashlib import sha256

from tracker.decoding import decode
from tracker.storage.files import write_atomically
from tracker.storage.folders import state_folder


def decode_once(data: bytes) -> str:
    copy = state_folder() / "decoded" / sha256(data).hexdigest()[:24]
    with suppress(OSError, UnicodeError):
        return copy.read_bytes().decode()
    text = decode(data)
    with suppress(OSError):
        copy.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(copy, [text.encode()])
    return text
