"""A terminal campaign tracker for the game master of Tales from the Loop."""

import sys

__version__ = "1.3.0"

# Before anything that an older Python cannot import, the catalogue of messages included.
if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit(
        "Loop Tracker needs Python 3.11 or later, and this is Python {0}.{1}.\n"
        "Loop Tracker necesita Python 3.11 o posterior, y este es Python {0}.{1}.\n"
        "https://www.python.org/downloads/".format(*sys.version_info)
    )
