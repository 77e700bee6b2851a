"""Starting and ending a session."""

from functools import partial

from tracker.campaign.actions import sessions
from tracker.ui.game.views import GameView
from tracker.ui.party.experience import ask_experience
from tracker.ui.review.recap import glance_back, show_recap


def start_or_end_session(view: GameView) -> None:
    session = view.campaign.session
    if not view.campaign.in_session or sessions.is_stale(view.journal, view.tracker.game.clock()):
        view.carry_out(sessions.start_session)
        if session:
            glance_back(view, session)
    elif view.campaign.further_rules and view.campaign.present:
        ask_experience(
            view,
            view.deferred(sessions.end_session),
            partial(show_recap, view, session, briefed=False),
        )
    else:
        view.carry_out(sessions.end_session)
        show_recap(view, session, briefed=False)
