"""Keeping text from being run as a formula in a spreadsheet, and getting it back as it was."""

import re

# Excel splits at semicolons in some locales, quotes or no quotes, so each one may start a cell.
_FORMULA_START = re.compile(r"""(^|;)(?=['\s"]*[=+\-@])""")
_GUARD = re.compile(r"""(^|;)'(?=['\s"]*[=+\-@])""")


def guard(text: str) -> str:
    return _FORMULA_START.sub(r"\1'", text)


def unguard(text: str) -> str:
    return _GUARD.sub(r"\1", text)
