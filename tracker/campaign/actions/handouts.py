"""Putting something on the players' screen. What goes up there is theirs to know."""

from tracker.campaign import events as e
from tracker.campaign.actions.clues import find_clue
from tracker.campaign.actions.people import meet
from tracker.campaign.actions.sessions import ensure_session_unless_just_ended
from tracker.campaign.disclosure import Disclosure
from tracker.campaign.draft import Draft
from tracker.campaign.public import handout_words
from tracker.campaign.records import Id
from tracker.campaign.state import Handout
from tracker.campaign.validation import clean_text
from tracker.errors import Refused
from tracker.locale import _
from tracker.markdown.public import public_caption, public_text


def as_shown(passage: str) -> str:
    return clean_text(public_text(passage), _("Text"), required=True)


def passage_disclosure(passage: str) -> Disclosure:
    return Disclosure(handout_words(Handout(as_shown(passage))))


def show_passage(draft: Draft, text: str) -> None:
    _show(draft, Handout(as_shown(text)))


def caption_disclosure(caption: str) -> Disclosure:
    return Disclosure(public_caption(_as_captioned(caption)))


def _as_captioned(caption: str) -> str:
    return clean_text(public_caption(caption), _("Text"))


def show_picture(draft: Draft, file: str, caption: str, of: Id | None = None) -> None:
    """`file` is its name in the campaign's folder of pictures. It may be `of` somebody met."""
    known = draft.campaign.people.get(of or "")
    _show(
        draft,
        Handout(_as_captioned(caption), person=of if known and known.met else None, picture=file),
    )


def show_clue(draft: Draft, clue: Id) -> None:
    if not draft.campaign.clues[clue].found:
        find_clue(draft, clue)
    _show(draft, Handout(clue=clue))


def show_person(draft: Draft, person: Id) -> None:
    if not draft.campaign.people[person].met:
        meet(draft, person)
    _show(draft, Handout(person=person))


def _show(draft: Draft, handout: Handout) -> None:
    if handout == draft.campaign.handout and not draft.events:
        raise Refused(_("That is on the players’ screen already."))
    ensure_session_unless_just_ended(draft)
    draft.emit(e.HandoutShown(handout.text, handout.clue, handout.person, handout.picture))


def take_off(draft: Draft) -> None:
    if not draft.campaign.handout:
        raise Refused(_("There is no handout on the players’ screen."))
    draft.emit(e.HandoutTakenOff())
