"""Three ways to choose the next scene: a new one, the next that is prepared, or one by name."""

from collections.abc import Iterator, Sequence
from functools import partial

from tracker.campaign.actions import scenes
from tracker.campaign.actions.scenes import Cast
from tracker.campaign.model.state import Campaign, Scene, Stage
from tracker.campaign.model.wording import public_words
from tracker.errors import Refused
from tracker.locale import _
from tracker.reports.prepared.kinds import STAGE_NAMES
from tracker.reports.wording.names import distinct_titles
from tracker.ui.game.views import GameView
from tracker.ui.kit.fields import ChoiceField
from tracker.ui.kit.finder import SearchMenu, search_among
from tracker.ui.kit.menu import Option
from tracker.ui.kit.text import MUTED
from tracker.ui.mystery import forms
from tracker.ui.mystery.scene_form import NewSceneForm
from tracker.ui.mystery.scene_opening import (
    holdings_at_stake,
    open_scene,
    preview_scene,
    with_shortcut,
)


def start_scene(view: GameView, own_cast: Cast = None) -> None:
    """Offer a blank scene and the prepared ones. `own_cast` makes it one kid's everyday scene."""
    own_life = bool(own_cast)

    def start(title: str, cast: Cast = None, keep: bool = False) -> None:
        view.carry_out(scenes.start_scene, title, cast=cast or None, keep=keep, own_life=own_life)

    fields = forms.titled(with_notes=False) | forms.cast_field(view, own_cast)
    if holdings_at_stake(view, view.campaign.open_scenes):
        fates = {False: _("They are lost with the scene"), True: _("The kids keep them")}
        fields["keep"] = (_("Gifts and reserves"), ChoiceField(fates, False))

    def option(scene: Scene, ticked: Cast) -> Option:
        who = ticked or scenes.usual_cast(view.campaign, scene)
        row = Option(public_words(scene), partial(preview_scene, view, scene, who, own_life))
        return with_shortcut(view, scene, row) if not who else row

    def prepared(ticked: Cast) -> list[Option]:
        return [option(scene, ticked) for scene in scenes.still_to_play(view.campaign)]

    is_split = len(view.campaign.open_scenes) > 1 and not own_life
    warning = _("The party is split. A new scene with everyone in it brings them together.")
    intro = [(warning, MUTED)] if is_split else []
    view.open(NewSceneForm(fields, start, lambda _none: view.tracker.table(), prepared, intro))


def open_next_scene(view: GameView) -> None:
    if not (scene := scenes.next_prepared(view.campaign)):
        if scenes.still_to_play(view.campaign):
            skipped = _(
                "No scene comes after this one. {key} lists those that were skipped.",
                key=view.key_for("new_scene"),
            )
            raise Refused(skipped)
        key = view.key_for("mystery")
        if view.campaign.mystery:
            raise Refused(_("This Mystery has no scene left. {key} adds one, or ends it.", key=key))
        raise Refused(_("No scene is prepared. {key} is where to prepare them.", key=key))
    open_scene(view, scene)


def go_to_scene(view: GameView) -> None:
    """Search the scenes by name. While secrets are hidden, prepared ones show only after typing."""
    campaign = view.campaign

    def options(known: Campaign) -> Iterator[Option]:
        current = campaign.mystery.id if campaign.mystery else None
        titles = distinct_titles(known)
        for scene in sorted(
            known.scenes.values(), key=lambda each: (each.mystery != current, each is known.scene)
        ):
            whole = campaign.scenes[scene.id]
            stage = _(STAGE_NAMES[scene.stage])
            go = partial(open_scene, view, whole)
            row = Option(titles[scene.id], go, stage, about=whole.told_as)
            yield with_shortcut(view, whole, row) if scene.stage is Stage.PREPARED else row

    search_visible = search_among(options(view.shown_campaign))
    search_all = search_among(options(campaign))

    def search(query: str) -> Sequence[Option]:
        return search_all(query) if query.strip() else search_visible(query)

    view.open(SearchMenu(_("Go to a scene"), _("Type part of its name"), search))
