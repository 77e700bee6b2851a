"""The log to read: plain text and Markdown."""

import re
from collections.abc import Iterator

from tracker.locale import _
from tracker.locale.formats import clock_time
from tracker.reports.exports.source import Source
from tracker.reports.log import Heading, Told
from tracker.reports.phrases import with_aside
from tracker.rules.dice import SUCCESS

# Inline syntax anywhere, what could open a block at the start, and what would become a link.
# Obsidian hides what is between %% and highlights what is between ==.
_MARKDOWN = re.compile(
    r"[\\`*_\[\]<>&|~#$@]|^[-+=]|:(?=//)|(?<=www)\.|%(?=%)|(?<=%)%|=(?==)|(?<==)="
)
_LIST_NUMBER = re.compile(r"^(\d+)([.)])")


def _faces(told: Told, six: str) -> str:
    throw = told.line.throw
    faces = throw.faces if throw else None
    return " ".join(six if face == SUCCESS else str(face) for face in faces or ())


def text(source: Source) -> Iterator[str]:
    names = source.log.names
    yield _underlined(source.title, "=")
    for number, heading, rows in source.stories():
        lines = ["\n" + _underlined(heading, "-")]
        for row in rows:
            if isinstance(row, Heading):
                lines.append(f"\n  {row.title(names)}\n")
                continue
            line, faces = row.line, _faces(row, "6")
            margin = " " * 9 if row.inside else f"  {clock_time(line.entry.at)}"
            said = with_aside(
                f"{line.text(names)} [{faces}]" if faces else line.text(names), line.pool()
            )
            lines.append(f"{margin} {source.marks(row)}{said}\n")
        if sections := source.recap(number):
            lines.append(f"\n  {_('In short')}\n")
        for section in sections:
            lines.append(f"    {section.title}\n")
            lines += (f"      - {item}\n" for item in section.items)
        yield "".join(lines)


def _underlined(title: str, rule: str) -> str:
    return f"{title}\n{rule * len(title)}\n"


def escape(text: str) -> str:
    return _LIST_NUMBER.sub(r"\1\\\2", _MARKDOWN.sub(r"\\\g<0>", text))


def markdown(source: Source) -> Iterator[str]:
    names = source.log.names
    yield f"# {escape(source.title)}\n"
    for number, heading, rows in source.stories():
        lines = [f"\n## {escape(heading)}\n"]
        for section in source.recap(number):
            lines.append(f"\n**{section.title}**\n\n")
            lines += (f"- {escape(item)}\n" for item in section.items)
        if rows and isinstance(rows[0], Told):
            lines.append(f"\n### {_('Log')}\n\n" if len(lines) > 1 else "\n")
        for row in rows:
            if isinstance(row, Heading):
                lines.append(f"\n### {escape(row.title(names))}\n\n")
                continue
            pool = row.line.pool()
            pieces = (
                source.marks(row) + escape(row.line.text(names)),
                _faces(row, "**6**"),
                f"*({escape(pool)})*" if pool else "",
            )
            lines.append(f"{'  ' * row.inside}- {' '.join(filter(None, pieces))}\n")
        yield "".join(lines)
