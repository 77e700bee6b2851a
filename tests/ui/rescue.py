"""Type every sample sentence at the table, check that each is rescued, and count how.

python -m tests.ui.rescue
"""

import asyncio
import contextlib
import os
import tempfile
from collections import Counter

from tests.support.home import environment_at
from tests.support.mystery import prepare
from tests.support.party import Party
from tests.support.sentences import SENTENCES
from tests.support.terminal import playing
from tracker.campaign.actions import history, scenes, sessions
from tracker.locale import language, set_language


def mid_evening(party):
    """Give the campaign a note to lose, and another to redo."""
    prepare(party).do(scenes.open_scene, next(iter(party.campaign.scenes)))
    party.do(sessions.note, "Kept")
    party.do(sessions.note, "To redo")
    party.do(history.undo)
    return party


def standing(gm):
    app, journal = gm.app, gm.app.game.journal
    return journal.campaign, journal.live[:], journal.redoable, language(), app.secrets, app.theme


def note_in_hand(gm):
    return gm.app.screen.values().get("text") if gm.view == "RescuedNote" else None


async def left_to_ctrl_r(spoken, sentences):
    """Return the sentences that are not caught by themselves, and whether each reached a field."""
    set_language(spoken)
    uncaught = {}
    async with playing(mid_evening(Party())) as gm:
        before = standing(gm)
        for sentence in sentences:
            await gm.type(sentence, every=0.15)
            if note_in_hand(gm) != sentence:
                uncaught[sentence] = gm.app.view.is_writing
            await gm.type("‹ctrl+r›")
            assert note_in_hand(gm) == sentence
            assert standing(gm) == before
            await gm.type("⎋⎋")
            assert gm.view == "TableScreen", sentence
        assert gm.saved.live == before[1]
    return uncaught


def main():
    for spoken, sentences in SENTENCES.items():
        with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
            os.environ.update(environment_at(scratch))
            uncaught = asyncio.run(left_to_ctrl_r(spoken, sentences))
        in_a_field = Counter(uncaught.values())[True]
        print(f"{spoken}: all {len(sentences)} rescued, {len(sentences) - len(uncaught)} unasked.")
        print(f"Of the others, {in_a_field} had gone into a field. These had not:")
        print(*(each for each, writing in uncaught.items() if not writing), sep="\n")


if __name__ == "__main__":
    main()
