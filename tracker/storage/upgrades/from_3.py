"""Version 3 to version 4."""

from typing import Any


def from_3(entry: dict[str, Any]) -> None:
    """Version 3 left a starred note out of a recap as `entry 12`. Its line is `line 12.0`."""
    for event in entry["events"]:
        if event["type"] == "amended":
            from_3(event)
        elif event["type"] == "recap_line_set" and event["line"].startswith("entry "):
            event["line"] = f"line {event['line'].removeprefix('entry ')}.0"
