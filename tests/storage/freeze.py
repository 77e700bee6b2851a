"""Write the fixtures of the format version in the making.

python -m tests.storage.freeze
"""

import hashlib
import json
import shutil
import tempfile
from pathlib import Path

import msgspec

from tests.support.random_gm import RandomGM
from tests.support.schema import schema_of
from tracker.campaign.events import EVERY_KIND, VERSION, Entry
from tracker.reports.exports import Format, export
from tracker.reports.exports.excerpt import Excerpt
from tracker.reports.exports.party import party_data
from tracker.ui.app import TrackerApp
from tracker.ui.kit.commands import CONTEXTS

FIXTURES = Path(__file__).parents[1] / "fixtures"
MOST_ENTRIES = 1500
RELEASED = {
    1: "c25d26973158170a",
    2: "31c10283adf77167",
    3: "016527494bdec2c0",
    4: "0a7f6987c00ea1b4",
}
"""This maps each released version to the digest of its fixtures."""


def digest_of(version):
    """Hash the fixtures without their white space, which git may change on Windows."""
    paths = sorted(FIXTURES.glob(f"version-{version}[.-]*"), key=str)
    data = b"".join(word for path in paths for word in path.read_bytes().split())
    return hashlib.sha256(data).hexdigest()[:16]


def state_of(value):
    """Return every field, defaults included. A mapping by id becomes pairs, since order counts."""
    if isinstance(value, msgspec.Struct):
        return {name: state_of(each) for name, each in msgspec.structs.asdict(value).items()}
    if isinstance(value, dict):
        pairs = [[key, state_of(each)] for key, each in value.items()]
        return pairs if any(isinstance(key, int) or "." in key for key in value) else dict(pairs)
    if isinstance(value, frozenset):
        return sorted(value)
    return list(map(state_of, value)) if isinstance(value, tuple) else value


def log_of(journal):
    return json.loads("".join(export(Excerpt("Title", journal, gm=True), Format.JSON)))


def keys_by_context():
    TrackerApp.load_screens()
    return {name: {it.name: it.keys for it in CONTEXTS[name].commands} for name in sorted(CONTEXTS)}


def _write(name, value):
    """Put each item on its own line, so that a difference can be read."""
    is_list = isinstance(value, list)
    items = value if is_list else ({key: each} for key, each in value.items())
    lines = (
        json.dumps(each, ensure_ascii=False)[slice(None) if is_list else slice(1, -1)]
        for each in items
    )
    opening, closing = "[]" if is_list else "{}"
    text = f"{opening}\n" + ",\n".join(lines) + f"\n{closing}\n"
    (FIXTURES / f"version-{VERSION}.{name}.json").write_text(text, "utf-8", newline="\n")


def _with_every_kind_of_event():
    for seed in range(100):
        gm, missing = RandomGM(seed, words=lambda kind: f"{kind} ñ"), set(EVERY_KIND)
        while missing and gm.journal.next_seq < MOST_ENTRIES:
            missing -= set(map(type, gm.play(gm.journal.next_seq).journal.entries[-1].events))
        if not missing:
            return gm
    raise SystemExit(f"The random GM never plays {missing}.")


def main():
    if VERSION in RELEASED:
        raise SystemExit(f"Version {VERSION} is released: raise VERSION first.")
    gm = _with_every_kind_of_event()
    with tempfile.TemporaryDirectory() as scratch:
        shutil.copyfile(gm.save(Path(scratch, "a.json")), FIXTURES / f"version-{VERSION}.json")
    _write("schema", schema_of(Entry))
    _write("state", state_of(gm.campaign))
    _write("log", log_of(gm.journal))
    _write("party", party_data(gm.campaign))
    _write("keys", keys_by_context())


if __name__ == "__main__":
    main()
