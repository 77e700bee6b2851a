"""A Python that is too old is told so, before anything that it cannot run."""

import ast
import re
import subprocess
import sys
import tomllib
from pathlib import Path

ROOT = Path(__file__).parents[2]


def test_the_message_names_both_versions():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    least = project["requires-python"].removeprefix(">=")
    script = "import sys; sys.version_info = (3, 9, 6); import tracker"
    result = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True)
    assert result.returncode == 1
    assert result.stderr.decode().startswith(
        f"Loop Tracker needs Python {least} or later, and this is Python 3.9."
    )


def test_an_old_python_can_parse_the_check_and_needs_nothing_installed_for_it():
    tree = ast.parse((ROOT / "tracker/__init__.py").read_bytes(), feature_version=(3, 7))
    imports = [node for node in ast.walk(tree) if isinstance(node, ast.Import | ast.ImportFrom)]
    assert list(map(ast.unparse, imports)) == ["import sys"]


def test_the_readme_checks_the_version_first_and_ci_runs_its_test_command():
    readme = (ROOT / "README.md").read_text("utf-8")
    commands = re.findall(r"^.*-m venv.*$", readme, re.MULTILINE)
    assert [bool(re.match(r'\w+ -c "import tracker"', each)) for each in commands] == [True] * 4
    assert commands[1] in (ROOT / ".ci/run").read_text("utf-8")
