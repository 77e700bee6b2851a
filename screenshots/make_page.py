"""Take the pictures of the players' page. It needs Chromium.

python -m screenshots.make_page
"""

import asyncio
import os
import random
import shutil
import tempfile
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFilter

from screenshots.taking import EVENING
from tests.support.browser import PHONE, chromium, serving
from tests.support.home import environment_at
from tests.support.party import LoadedDice
from tests.support.phones import browsers, seated, tap
from tests.support.terminal import running, wait_for
from tracker.campaign.actions import handouts, sessions, throwing
from tracker.campaign.events.records import ThrowPlan
from tracker.campaign.game import Game
from tracker.campaign.rolling.stakes import usual_stakes
from tracker.locale import Language, _, set_language
from tracker.rules import Skill
from tracker.rules.outcomes import RollKind
from tracker.storage import pictures
from tracker.storage.campaign_file import CampaignFile
from tracker.storage.example import example_campaign
from tracker.ui.game import served_page


class Words(NamedTuple):
    suffix: str
    caption: str


WORDS = {
    Language.ENGLISH: Words("", "The sunken bell tower"),
    Language.SPANISH: Words("-es", "El campanario hundido"),
}


def paint_the_bell_tower(path):
    width, height, shore = 1600, 1200, 760
    dusk = Image.linear_gradient("L").resize((width, shore))
    sky = Image.composite(*(Image.new("RGB", dusk.size, it) for it in ("#e8894a", "#14263c")), dusk)
    pen, ink = ImageDraw.Draw(sky), "#0d141c"
    pen.ellipse((1130, 170, 1290, 330), "#f6e7c1")
    pen.polygon(
        [(0, shore), (0, 640), (380, 690), (900, 735), (1600, 600), (1600, shore)], "#33303f"
    )
    pen.rectangle((520, 330, 720, shore), ink)
    pen.polygon([(495, 335), (620, 130), (745, 335)], ink)
    pen.rounded_rectangle((580, 390, 660, 530), 40, "#5fc4bd", corners=(True, True, False, False))
    pen.pieslice((592, 440, 648, 560), 180, 360, ink)
    water = sky.transpose(Image.Transpose.FLIP_TOP_BOTTOM).resize((width, height - shore))
    ripples = random.Random(1)
    whole = Image.new("RGB", (width, height), "#14263c")
    whole.paste(sky)
    whole.paste(water, (0, shore))
    for y in range(0, water.height, 4):
        whole.paste(water.crop((0, y, width, y + 4)), (ripples.randint(-9, 9), shore + y))
    whole.filter(ImageFilter.SMOOTH).save(path)
    return path


def play(file, folder, words):
    game = Game(file.journal, file.append, dice := LoadedDice(), lambda: EVENING)
    kid = game.campaign.party[0].id
    dice.load(6, 2, 4, 6, 1, 3, 5, 2)
    game.do(sessions.start_session)
    kept = pictures.keep(file.path, paint_the_bell_tower(folder / "tower.png"))
    game.do(handouts.show_picture, kept, words.caption)
    plan = {kid: ThrowPlan(Skill.COMPREHEND)}
    game.do(throwing.roll, usual_stakes(RollKind.SOLO, [kid]), plan)
    return kid


async def take_a_seated_phone(path, kid, words):
    dice = LoadedDice()
    async with running(path.parent, path, dice=dice) as gm, browsers() as browser:
        await gm.type("W")
        await wait_for(gm, "127.0.0.1:")
        await gm.type("⎋")
        device = PHONE | {"device_scale_factor": 1.5, "reduced_motion": "reduce"}
        page = await seated(gm, browser, gm.campaign.kids[kid].sheet.name, device)
        await gm.type("1rcom!'")
        dice.load(2, 5, 4, 1, 3)
        await tap(page, _("Throw"))
        await page.get_by_text(_("Costs a State.")).first.wait_for()
        await page.evaluate("scrollTo(0, 0)")
        await page.screenshot(path=Path(__file__).with_name(f"page-phone{words.suffix}.png"))


def take(words):
    with tempfile.TemporaryDirectory() as scratch:
        os.environ.update(environment_at(scratch))
        with CampaignFile(Path(shutil.copy(example_campaign(), scratch))) as file:
            kid = play(file, Path(scratch), words)
        with serving(file.path, lambda: EVENING) as address, chromium() as browser:
            page = browser.new_page(
                viewport={"width": 1280, "height": 720}, reduced_motion="reduce"
            )
            page.goto(address)
            page.wait_for_selector("#roll")
            page.evaluate("Promise.all([...document.images].map((each) => each.decode()))")
            page.screenshot(path=Path(__file__).with_name(f"page-tv{words.suffix}.png"))
        served_page.USUAL_PORT, os.environ["SSH_CONNECTION"] = 0, "so that no browser opens"
        unplayed = Path(shutil.copy(example_campaign(), Path(scratch, "unplayed.json")))
        asyncio.run(take_a_seated_phone(unplayed, kid, words))


def main():
    for language, words in WORDS.items():
        set_language(language)
        take(words)


if __name__ == "__main__":
    main()
