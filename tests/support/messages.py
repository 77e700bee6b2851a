"""The messages that the source asks to have translated."""

import ast
import re
from pathlib import Path

import tracker
from tracker.reports.rendering import TEMPLATES

ARGUMENTS = {"_": 1, "N_": 1, "ngettext": 2}


def source_messages():
    """Each message is a tuple of its text, and its plural where it has one."""
    found = {}
    for path in sorted(Path(tracker.__file__).parent.rglob("*.py")):
        calls = [n for n in ast.walk(ast.parse(path.read_text("utf-8"))) if isinstance(n, ast.Call)]
        for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
            arguments = call.args[: ARGUMENTS.get(getattr(call.func, "id", None), 0)]
            if arguments and all(isinstance(each, ast.Constant) for each in arguments):
                found[tuple(each.value for each in arguments)] = None
    for path in sorted(TEMPLATES.glob("*.html")):
        found |= {(each,): None for each in re.findall(r'\b_\("(.+?)"', path.read_text("utf-8"))}
    return list(found)
