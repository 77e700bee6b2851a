"""Compile `es.po` into the `es.mo` that the tracker loads.

python -m tests.compile_catalogue
"""

import polib

from tracker.locale import SPANISH_CATALOGUE

COMPILED = SPANISH_CATALOGUE.with_suffix(".mo")


def compiled():
    return polib.pofile(str(SPANISH_CATALOGUE)).to_binary()


if __name__ == "__main__":
    COMPILED.write_bytes(compiled())
