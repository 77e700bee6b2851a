"""Take the screenshots from the running app. The snapshot tests compare the app with them.

python screenshots/make.py
"""

import asyncio
import os
import random
import re
import shutil
import tempfile
from datetime import datetime
from pathlib import Path
from unittest.mock import patch

from rich.console import Console
from textual import events

from tests.support.home import environment_at
from tracker.locale import Language, set_language
from tracker.storage.campaign_file import CampaignFile
from tracker.storage.example import example_campaign
from tracker.storage.follower import CampaignFollower
from tracker.storage.library import Library
from tracker.ui.app import TrackerApp
from tracker.ui.players.app import PlayersApp

SMALL, LARGE = (80, 24), (140, 40)
EVENING = datetime.fromisoformat("2026-10-22T21:10:00+02:00")
HATCH = "4 tab r . 1 . 2 , 2"

# Each is the example campaign after these keys, in this language and at this size.
SHOTS = {
    "table": (f"{HATCH} enter f c enter 2 tab", "en", SMALL),
    "table-wide": (f"{HATCH} enter f c enter . tab", "en", (128, 34)),
    "table-es": ("", "es", SMALL),
    "prompt": (HATCH, "en", SMALL),
    "roll": (f"{HATCH} enter", "en", SMALL),
    "group-es": ("R s i enter", "es", SMALL),
    "party": ("p", "en", SMALL),
    "sheet-es": ("p e", "es", SMALL),
    "hideout-es": ("g", "es", SMALL),
    "mystery": ("m", "en", LARGE),
    "text-es": ("space", "es", SMALL),
    "log-es": ("j", "es", SMALL),
    "stats": ("y", "en", LARGE),
    "rules-light": ("o tab right enter / l e a d", "en", SMALL),
}

# `tracker show`, after the GM has pressed these.
PLAYERS_SHOTS = {"show-es": ("R s i enter", "es", SMALL)}
SHOTS |= PLAYERS_SHOTS


def picture(app):
    """Without its web fonts, so that looking at one fetches nothing."""
    return re.sub(r"@font-face \{.*?\}\s*", "", app.export_screenshot(simplify=True), flags=re.S)


@patch.object(Console, "color_system", "truecolor")
def in_full_colour(app, *arguments, **options):
    """Whatever terminal this runs in."""
    return app(*arguments, clock=lambda: EVENING, **options)


async def take(name):
    keys, language, size = SHOTS[name]
    set_language(Language(language))
    with tempfile.TemporaryDirectory() as scratch:
        file = CampaignFile(Path(shutil.copy(example_campaign(), scratch)))
        app = in_full_colour(TrackerApp, Library(Path(scratch)), file, dice=random.Random(3))
        async with app.run_test(size=size) as pilot:
            for key in keys.split():
                app.post_message(events.Key(key, key if len(key) == 1 else None))
                await pilot.pause()
                await app.inputs.join()
            await pilot.pause()
            if name not in PLAYERS_SHOTS:
                return picture(app)
        players = in_full_colour(PlayersApp, CampaignFollower(file.path))
        async with players.run_test(size=size) as pilot:
            await pilot.pause()
            return picture(players)


def main():
    os.environ.pop("NO_COLOR", None)
    for name in SHOTS:
        with tempfile.TemporaryDirectory() as home:
            # Without the preferences of whoever runs this, and without changing them.
            os.environ.update(environment_at(home))
            Path(__file__).with_name(f"{name}.svg").write_bytes(asyncio.run(take(name)).encode())


if __name__ == "__main__":
    main()
