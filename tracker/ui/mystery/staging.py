"""Putting scenes and Conflicts on the table, and taking them off."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial

from tracker.campaign.actions import conflicts, scenes
from tracker.campaign.actions.throwing import require_rollers
from tracker.campaign.errors import Refused
from tracker.campaign.expiry import ending_with_scene
from tracker.campaign.records import Challenge, Holding, Id
from tracker.campaign.state import Campaign, Conflict, Kid, Scene, Stage
from tracker.locale import _
from tracker.locale.terms import term
from tracker.reports.names import Names, scene_title
from tracker.rules.outcomes import Outcome, RollKind
from tracker.rules.traits import Attack
from tracker.ui.game.kids_field import KidsField
from tracker.ui.game.views import GameView
from tracker.ui.kit.fields import ChoiceField
from tracker.ui.kit.finder import Finder, searching
from tracker.ui.kit.form import Fields, Form, ask
from tracker.ui.kit.menu import Menu, Option
from tracker.ui.kit.text import MUTED, text
from tracker.ui.mystery import preparing
from tracker.ui.mystery.drawing import STAGES
from tracker.ui.party.holdings import offer_to_keep


def _at_stake(view: GameView, closing: Iterable[Id]) -> list[Holding]:
    ending = {
        held.id: held for scene in closing for held in ending_with_scene(view.campaign, scene)
    }
    return list(ending.values())


def _opening_fields(view: GameView) -> Fields:
    fields: Fields = {
        "cast": (_("Who is in it"), KidsField(view.campaign.party, [], _("everyone")))
    }
    if _at_stake(view, view.campaign.open_scenes):
        fates = {False: _("They are lost with the scene"), True: _("The kids keep them")}
        fields["keep"] = (_("Gifts and reserves"), ChoiceField(fates, False))
    return fields


def start_scene(view: GameView) -> None:
    def start(title: str, cast: list[Id], keep: bool = False) -> None:
        view.carry_out(scenes.start_scene, title, cast=cast or None, keep=keep)

    fields = preparing.titled(notes=None) | _opening_fields(view)
    view.open(Form(_("New scene"), fields, start))


def open_scene(view: GameView, scene: Scene) -> None:
    def open_with(cast: list[Id], keep: bool = False) -> None:
        view.carry_out(scenes.open_scene, scene.id, cast or None, keep)

    if scene.stage is Stage.OPEN:
        view.carry_out(scenes.open_scene, scene.id)
        view.tracker.table()
    else:
        fields, then = _opening_fields(view), lambda _result: view.tracker.table()
        view.open(Form(scene_title(scene), fields, open_with, then))


def _minding_gifts(view: GameView, closing: Sequence[Id], go: Callable[..., object]) -> None:
    for scene in closing:
        scenes.require_closable(view.campaign, scene)
    offer_to_keep(view, _at_stake(view, closing), _("They are lost with the scene"), go)


def open_next_scene(view: GameView) -> None:
    if not (scene := scenes.next_prepared(view.campaign)):
        key = view.key_for("mystery")
        raise Refused(_("No scene is prepared. {key} is where to prepare them.", key=key))
    _minding_gifts(view, view.campaign.open_scenes, view.deferred(scenes.open_scene, scene.id))


def go_to_scene(view: GameView) -> None:
    """While secrets are hidden, a prepared scene is listed only once it is being asked for."""
    campaign = view.campaign

    def go(scene: Scene) -> None:
        if scene.stage is Stage.OPEN or len(campaign.open_scenes) > 1:
            open_scene(view, scene)
        else:
            _minding_gifts(view, campaign.open_scenes, view.deferred(scenes.open_scene, scene.id))

    def options(known: Campaign) -> Iterator[Option]:
        current = campaign.mystery.id if campaign.mystery else None
        for scene in sorted(
            known.scenes.values(), key=lambda each: (each.mystery != current, each is known.scene)
        ):
            yield Option(scene_title(scene), partial(go, scene), _(STAGES[scene.stage][0]))

    seen, every = searching(options(view.seen)), searching(options(campaign))
    hint = _("Type part of its name")
    view.open(
        Finder(_("Go to a scene"), hint, lambda query: (every if query.strip() else seen)(query))
    )


def close_scene(view: GameView, scene: Scene) -> None:
    _minding_gifts(view, [scene.id], view.deferred(scenes.close_scene, scene.id))


def edit_scene(view: GameView, scene: Scene, secrets: bool) -> None:
    def save(
        title: str,
        notes: str = scene.notes,
        mystery: Id | None = scene.mystery,
        cast: list[Id] | None = None,
    ) -> None:
        view.carry_out(scenes.edit_scene, scene.id, title, notes, mystery, cast or None)

    campaign = view.campaign
    fields = preparing.titled(scene.title, scene.notes if secrets else None)
    if scene.stage is Stage.OPEN:
        cast = campaign.cast(scene)
        named = [] if cast == campaign.present else [kid.id for kid in cast]
        fields["cast"] = (_("Who is in it"), KidsField(campaign.party, named, _("everyone")))
    if secrets and campaign.mysteries:
        titles: dict[Id | None, str] = {None: "—"}
        titles |= {each.id: each.title for each in campaign.mysteries.values()}
        fields["mystery"] = (_("Mystery"), ChoiceField(titles, scene.mystery))
    view.open(Form(_("Scene"), fields, save))


def improvise_conflict(view: GameView, then: Callable[[Conflict], None]) -> None:
    add = view.deferred(conflicts.improvise)
    view.open(preparing.conflict_form(_("Add a Conflict"), Challenge(), add, then, secrets=False))


def conflict_menu(view: GameView, conflict: Conflict, on_ruled: Callable[[], None]) -> None:
    title = Names(view.journal).title(conflict)

    def rule(outcome: Outcome | None, reason: str = "") -> None:
        view.carry_out(conflicts.rule_on, conflict, outcome, reason)
        on_ruled()

    def rule_with_reason(outcome: Outcome) -> None:
        view.open(ask(title, _("Reason"), partial(rule, outcome), hint=_("optional")))

    options = [
        Option(_("Overcome, without dice"), partial(rule_with_reason, Outcome.SUCCESS)),
        Option(_("Failed, without dice"), partial(rule_with_reason, Outcome.FAILURE)),
        Option(_("Edit"), partial(preparing.edit_conflict, view, conflict, view.shows_secrets())),
        Option(_("Discard"), view.deferred(conflicts.remove_conflict, conflict)),
    ]
    if conflict.hidden:
        options.append(Option(_("Reveal it"), view.deferred(conflicts.reveal, conflict)))
    if conflict.outcome:
        options.append(Option(_("Open it again"), partial(rule, None)))
    view.open(Menu(title, options))


def attack(view: GameView, kid: Kid, then: Callable[[Conflict], None]) -> None:
    def launch(kind: Attack) -> None:
        then(conflicts.attack_on(view.campaign, kid.id, kind))

    options = (
        Option(text(term(kind), (f"  {term(kind.skill)}", MUTED)), partial(launch, kind))
        for kind in Attack
    )
    view.open(Menu(_("An attack on {name}", name=kid.name), options))


def choose_rivals(view: GameView, selected: Kid, then: Callable[[list[Id]], object]) -> None:
    def check(kids: list[Id]) -> list[Id]:
        rivals = [selected.id, *kids] if len(kids) == 1 and selected.id not in kids else kids
        require_rollers(view.campaign, RollKind.VERSUS, rivals)
        return rivals

    hint = _("one number to face {name}, or several", name=selected.name)
    fields = {"kids": (_("Who is in it"), KidsField(view.campaign.party, [], hint))}
    view.open(Form(term(RollKind.VERSUS), fields, check, then))
