"""The note under a field that says who will see its text, and what the players will not get."""

from enum import StrEnum

from textual.content import Content

from tracker.locale import N_, _
from tracker.markdown.asides import without_asides
from tracker.markdown.withheld import Redactor, withheld_parts
from tracker.text.strings import shortened
from tracker.ui.kit.text import MUTED, text

_MOST_SHOWN = 110
"""The note quotes at most this many characters of the withheld text."""


class Audience(StrEnum):
    GM = N_("Only you will see this.")
    OWN_PLAYER = N_("Only this kid’s player gets this, on their sheet.")
    PLAYERS = N_("The players will see this.")
    IN_PLAY = N_("The players see this once it is in play.")
    ONCE_GIVEN = N_("The players will see this once you give it to them.")


def audience_note(audience: Audience, typed: str, redact: Redactor = without_asides) -> Content:
    if audience is Audience.GM:
        return text((_(audience), MUTED))
    if not (withheld := " … ".join(" ".join(it.split()) for it in withheld_parts(typed, redact))):
        return text((_(audience), "$warning"))
    lead = _("The players will not get:")
    return text((f"{lead} ", "$warning"), (shortened(withheld, _MOST_SHOWN), "italic $scared"))
