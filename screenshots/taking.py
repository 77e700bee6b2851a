"""Driving the app for a screenshot that is the same on every computer."""

import re
from datetime import datetime
from unittest.mock import patch

from rich.console import Console
from textual import events

EVENING = datetime.fromisoformat("2026-10-22T21:10:00+02:00")


def picture(app):
    """Return the screen as an SVG without web fonts, so that viewing it fetches nothing."""
    return re.sub(r"@font-face \{.*?\}\s*", "", app.export_screenshot(simplify=True), flags=re.S)


@patch.object(Console, "color_system", "truecolor")
def in_full_colour(app, *arguments, **options):
    """Make an app that uses true colour, whatever terminal this runs in."""
    return app(*arguments, clock=lambda: EVENING, **options)


async def press(pilot, keys):
    for key in keys:
        pilot.app.post_message(events.Key(key, key if len(key) == 1 else None))
        await pilot.pause(0)
        await pilot.app.inputs.join()
    await pilot.pause()
    await pilot.pause()
