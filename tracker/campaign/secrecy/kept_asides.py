"""Keeping the GM's asides, when a player or a file rewrites the text that holds them."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from tracker.campaign.events.records import Item, Sheet
from tracker.campaign.model.validation import clean_name, clean_text
from tracker.campaign.secrecy.public_fields import public_copy
from tracker.errors import Refused
from tracker.locale import _
from tracker.markdown.asides import asides_in, closed, with_more, without_asides
from tracker.markdown.withheld import Redactor, withheld_parts
from tracker.text.pairing import Pairing
from tracker.text.strings import name_key


def with_old_asides(old: str, new: str, redact: Redactor = without_asides) -> str:
    """Return the new words followed by the old text's asides.

    If that would lose or reveal a secret, the whole old text becomes an aside.
    """
    lead = closed(new)
    has_them_already = old.startswith(lead) and redact(old) == redact(new)
    if has_them_already or new in (old, redact(old), without_asides(old)):
        return old
    asides = asides_in(old)
    missing = [it for it in asides if it not in new]
    hides_only_asides = withheld_parts(old, redact) == asides
    carried = [" ".join((lead, *missing)).strip()] if hides_only_asides else []
    for whole in (*carried, f"{lead} GM: {old}".strip()):
        if redact(whole) == redact(new):
            return whole
    raise Refused(_("Those words would show the players an aside. Reword them first."))


def with_item_asides(old: Sheet, new: Sheet) -> Sheet:
    """Return the new sheet with every aside that the old one's items had.

    An item that is listed again gets its aside back. Any other is copied to the GM's notes.
    """
    paired = _paired(old.items, new.items)
    items = (
        _with_asides_of(paired[at], it) if at in paired else it for at, it in enumerate(new.items)
    )
    notes = new.notes
    for gone in unlisted_items(old.items, new.items):
        if asides_in(gone.name):
            notes = with_more(notes, gone.name)
    return replace(new, items=tuple(items), notes=clean_text(notes, _("Notes")))


def unlisted_items(old: Sequence[Item], new: Sequence[Item]) -> list[Item]:
    """Return the old items that the new list lacks. Each new item stands for one old one."""
    return list((Counter(old) - Counter(_paired(old, new).values())).elements())


def _paired(old: Sequence[Item], new: Sequence[Item]) -> dict[int, Item]:
    """Map the index of each new item to its old one. Of two with one name, the closer wins."""
    return (
        Pairing(old, new)
        .by(lambda it: it if asides_in(it.name) else None)
        .by(lambda it: it, old_sign=public_copy)
        .by(lambda it: it.name)
        .by(lambda it: name_key(public_copy(it).name))
        .found
    )


def _with_asides_of(was: Item, now: Item) -> Item:
    if now.name == public_copy(was).name:
        return replace(now, name=was.name)
    return replace(now, name=clean_name(with_old_asides(was.name, now.name), _("Items")))
