"""Writing to a terminal or a pipe whose encoding may not be UTF-8."""

import codecs
import sys
import unicodedata
from collections.abc import Iterable
from typing import TextIO

from tracker.locale import _
from tracker.strings import one_line

_LOOK_ALIKES = dict(zip("“”«»’−–·•…★×¿¡▂▃▅▆▇", '""""\'--.*.*x?!.:=#@', strict=True))
_PROGRESS_FROM = 20
"""Sessions. Anything shorter is over before a counter could be read."""


def _approximate(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    character = error.object[error.start]
    base = unicodedata.normalize("NFKD", character)[0]
    return _LOOK_ALIKES.get(character, base if base.isascii() else "?"), error.start + 1


codecs.register_error("approximate", _approximate)


def encodable(text: str, stream: TextIO) -> str:
    encoding = stream.encoding or "utf-8"
    return text.encode(encoding, "approximate").decode(encoding)


def write_text(pieces: Iterable[str]) -> None:
    """For people: in the terminal's own encoding, as nearly as it allows."""
    for piece in pieces:
        sys.stdout.write(encodable(piece, sys.stdout))


def say(*lines: str) -> None:
    write_text(f"{one_line(line)}\n" for line in lines)


def write_file_format(pieces: Iterable[str]) -> None:
    """For programs: always UTF-8, with line ends as they are."""
    sys.stdout.flush()
    sys.stdout.buffer.writelines(piece.encode() for piece in pieces)


def complain(*lines: str) -> None:
    text = "\n".join(map(one_line, lines))
    print(encodable(f"tracker: {text}", sys.stderr), file=sys.stderr)


def remark(line: str) -> None:
    """For whoever runs the command, and never among what it prints for a program."""
    if line:
        complain(line)


def show_progress(done: int, total: int) -> None:
    if total >= _PROGRESS_FROM and sys.stderr.isatty():
        text = _("Exporting: session {done} of {total}", done=done, total=total)
        end = "\n" if done == total else ""
        print(f"\r{encodable(text, sys.stderr)}", end=end, file=sys.stderr, flush=True)
