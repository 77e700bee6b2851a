"""Two hundred things that a GM might jot down, in each language."""

from pathlib import Path

from tracker.locale import Language

SENTENCES = {
    language: Path(__file__).with_name(f"sentences-{language}.txt").read_text("utf-8").splitlines()
    for language in Language
}
