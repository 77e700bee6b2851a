"""Opening and closing a scene that the GM has chosen.

Opening a scene gives the players its title, and may close others. So the GM usually sees a
preview first. `own_life` marks a scene of one kid's everyday life, which ends the last such scene.
A `cast` is the kids who are in the scene, or None for everyone.
"""

from collections.abc import Iterable, Sequence
from functools import partial

from tracker.campaign.actions import scenes
from tracker.campaign.actions.scenes import Cast
from tracker.campaign.events.records import Holding, Id
from tracker.campaign.model.state import Scene, Stage
from tracker.campaign.secrecy.disclosure import disclosure_of
from tracker.campaign.story.expiry import ending_with_scene
from tracker.locale import _
from tracker.locale.formats import listed
from tracker.reports.wording.names import Names
from tracker.ui.game.previews import preview, publishing_option, with_send_at_once
from tracker.ui.game.views import GameView
from tracker.ui.kit.form import Form
from tracker.ui.kit.menu import Option
from tracker.ui.kit.text import MUTED, Piece
from tracker.ui.mystery import forms
from tracker.ui.mystery.pictures import has_a_picture, picture_options
from tracker.ui.party.holdings import listing, offer_to_keep


def holdings_at_stake(view: GameView, closing: Iterable[Id]) -> list[Holding]:
    """Return the gifts and reserves that the kids would lose if these scenes closed."""
    ending = {
        held.id: held for scene in closing for held in ending_with_scene(view.campaign, scene)
    }
    return list(ending.values())


def with_shortcut(view: GameView, scene: Scene, row: Option) -> Option:
    """Let a list's row open its scene with no preview, where the row shows all that matters."""
    campaign = view.campaign
    if scenes.mystery_begun_by(campaign, scene) or not _leaves_nothing_to_decide(view, scene):
        return row
    return with_send_at_once(view, disclosure_of(scene), partial(_open, view, scene), row)


def _leaves_nothing_to_decide(view: GameView, scene: Scene) -> bool:
    campaign = view.campaign
    is_split = scenes.usual_cast(campaign, scene)
    return not (is_split or holdings_at_stake(view, campaign.open_scenes) or has_a_picture(scene))


def open_scene(view: GameView, scene: Scene) -> None:
    """Open the scene after a preview, or at once if it is known and leaves nothing to decide."""
    campaign, cast = view.campaign, scenes.usual_cast(view.campaign, scene)
    is_known = scene.stage is Stage.CLOSED and not scenes.mystery_begun_by(campaign, scene)
    if scene.stage is Stage.OPEN or (is_known and _leaves_nothing_to_decide(view, scene)):
        _open(view, scene)
    else:
        preview_scene(view, scene, cast)


def _open(
    view: GameView, scene: Scene, cast: Cast = None, own_life: bool = False, keep: bool = False
) -> None:
    view.carry_out(scenes.open_scene, scene.id, cast, keep, own_life)
    view.tracker.table()


def preview_scene(view: GameView, scene: Scene, cast: Cast, own_life: bool = False) -> None:
    """Show what the players will get and what will end, with each way to open the scene."""

    def choose_cast() -> None:
        again = partial(preview_scene, view, scene)
        view.open(Form(_("Scene"), forms.cast_field(view, cast), lambda cast: cast or None, again))

    campaign, go = view.campaign, partial(_open, view, scene, cast, own_life)
    who = Names(view.journal).kids(cast) if cast else _("everyone")
    options = [publishing_option(_("Open it, with {names}", names=who), go)]
    closing = scenes.closed_by(campaign, cast, own_life or scenes.is_own_life(scene))
    if at_stake := holdings_at_stake(view, (each.id for each in closing)):
        keep = partial(go, keep=True)
        options.append(
            publishing_option(_("Open it, and they keep their gifts and reserves"), keep)
        )
    if cast:
        # Leaving every scene may cost gifts, which is worth another look.
        together = preview_scene if holdings_at_stake(view, campaign.open_scenes) else _open
        label = _("Open it, and bring everyone together")
        options.append(publishing_option(label, partial(together, view, scene, None), "0"))
    options += picture_options(view, scene, go)
    options.append(Option(_("Choose who is in it"), choose_cast, "w"))
    mystery = scenes.mystery_begun_by(campaign, scene)
    ids = [scene.id, mystery.id] if mystery else [scene.id]
    preview(view, _("Scene"), ids, options, _consequences(view, closing if cast else (), at_stake))


def _consequences(view: GameView, closing: Sequence[Scene], at_stake: list[Holding]) -> list[Piece]:
    """Say which scenes will end, and what the kids will lose."""
    ends = [Names(view.shown_journal).scene(each.id) for each in closing]
    ending = _("It ends: {scenes}.", scenes=listed(ends)) if ends else ""
    lost = _("Lost with the last scene: {what}.", what=listing(view, at_stake)) if at_stake else ""
    return [(ending, MUTED), (lost, MUTED)]


def close_scene(view: GameView, scene: Scene) -> None:
    scenes.require_closable(view.campaign, scene.id)
    close = view.deferred(scenes.close_scene, scene.id)
    offer_to_keep(
        view, holdings_at_stake(view, [scene.id]), _("They are lost with the scene"), close
    )
