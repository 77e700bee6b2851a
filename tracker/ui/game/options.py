"""The user's preferences, and the open campaign's settings."""

from functools import partial

from tracker.campaign.actions.posting import set_dialect
from tracker.campaign.actions.sessions import configure, set_country
from tracker.campaign.events.records import Dialect
from tracker.locale import N_, Language, _, language, system_language
from tracker.locale.person_names import COUNTRIES, country_or_usual
from tracker.locale.terms import term
from tracker.reports.wording import phrases
from tracker.rules.dice import PushMode
from tracker.storage.preferences import DiceMode
from tracker.ui.game.views import GameView
from tracker.ui.kit.fields import ChoiceField, yes_or_no
from tracker.ui.kit.fields_dialog import Fields
from tracker.ui.kit.form import Form
from tracker.ui.kit.menu import Menu, Option
from tracker.ui.kit.text import MUTED, Piece

DICE_MODES = {
    DiceMode.TRACKER: N_("the tracker throws"),
    DiceMode.SIXES: N_("real dice: type the sixes"),
    DiceMode.FACES: N_("real dice: type the faces"),
}
_LANGUAGES = {Language.SPANISH: "español", Language.ENGLISH: "English"}


def rules_field(further_rules: bool) -> tuple[str, ChoiceField[bool]]:
    sets = {False: _("basic"), True: _("further, with Luck and Pride")}
    return _("Rules"), ChoiceField(sets, further_rules)


def ask_who_sees_the_screen(view: GameView) -> None:
    """Ask, only once, whether the players can see the screen. With no answer, hide secrets."""
    if not view.tracker.has_yet_to_choose_secrets:
        return
    view.tracker.prefer(has_chosen_secrets=True)
    options = [
        Option(_("Yes: keep my secrets hidden at the table"), lambda: None),
        Option(
            _("No: show me everything"),
            partial(view.toggle_secrets, remember=True),
            needs_its_key=True,
        ),
    ]
    later = _(
        "At the table, “{key}” changes this at any time.", key=view.key_for("secrets", "table")
    )
    view.open(Menu(_("Can the players see this screen?"), options, [(later, MUTED)]))


def further_rules_note() -> Piece:
    about = _("The further rules add Luck, Pride, iconic items, experience and Extended Conflicts.")
    return about, MUTED


def show_options(view: GameView) -> None:
    app, preferences = view.tracker, view.tracker.preferences
    usual_country = country_or_usual(view.campaign.country) if app.playing else ""

    def save(
        push: PushMode | None = None,
        further_rules: bool = False,
        country: str = "",
        dialect: Dialect | None = None,
        **preferred: object,
    ) -> None:
        # The language goes on following the system's until the GM accepts another.
        if not preferences.language and preferred["language"] is language() is system_language():
            del preferred["language"]
        app.prefer(**preferred)
        if push:
            view.carry_out(configure, push, further_rules)
        if dialect:
            view.carry_out(set_dialect, dialect)
        if country != usual_country:
            view.carry_out(set_country, country)

    dice = {mode: _(name) for mode, name in DICE_MODES.items()}
    fields: Fields = {
        "language": (_("Language"), ChoiceField(_LANGUAGES, language())),
        "light": (_("Theme"), ChoiceField({False: _("dark"), True: _("light")}, preferences.light)),
        "dice": (_("Dice"), ChoiceField(dice, preferences.dice)),
        "odds": (_("Show the odds"), yes_or_no(preferences.odds)),
    }
    if app.playing:
        dialects = {it: phrases.dialect(it) for it in Dialect}
        fields["dialect"] = (_("Copy text as"), ChoiceField(dialects, view.campaign.dialect))
        pushes = {mode: term(mode) for mode in PushMode}
        fields["push"] = (_("In a push"), ChoiceField(pushes, view.campaign.push))
        fields["further_rules"] = rules_field(view.campaign.further_rules)
        countries = {locale: _(name) for locale, name in COUNTRIES.items()}
        fields["country"] = (_("Names from"), ChoiceField(countries, usual_country))
    view.open(Form(_("Options"), fields, save, intro=[further_rules_note()] if app.playing else []))
