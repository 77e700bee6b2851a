"""The table's party: what changes in play for every kid, and the rest for the selected one."""

from collections.abc import Callable, Iterator

from textual.app import ComposeResult
from textual.content import Content

from tracker.campaign.events import Excuse
from tracker.campaign.events.records import ThrowPlan
from tracker.campaign.model.state import Conflict, Kid
from tracker.campaign.rolling import pools
from tracker.locale import _, language
from tracker.locale.formats import percent, signed
from tracker.locale.terms import term
from tracker.reports.wording import phrases
from tracker.rules.conditions import MILD, Condition
from tracker.ui.game.marks import OUTCOME_MARKS, in_dice
from tracker.ui.game.views import GameView
from tracker.ui.kit.keymap import shown
from tracker.ui.kit.lines import Box, Lines
from tracker.ui.kit.rows import MARGIN, Rows
from tracker.ui.kit.text import KEY, MUTED, clickable, fitted, text
from tracker.ui.table import kid_rows
from tracker.ui.table.kid_rows import Columns, Keys, KidRow, Tag

_OTHER_LINES = 15
"""The list of kids leaves this many of the terminal's lines for everything else."""


class PartyPanel(Box):
    def __init__(self, view: GameView, picked: Callable[[], Conflict | None]) -> None:
        super().__init__(id="kids", classes="panel")
        self._view, self._picked = view, picked
        self._rows: dict[str, KidRow] = {}
        self._layouts: dict[int, tuple[list[Content], Columns]] = {}
        self.rows = Rows(self._draw_kid, spare=_OTHER_LINES)

    def compose(self) -> ComposeResult:
        yield Lines(self._draw_headings)
        yield self.rows
        yield Lines(self._draw_selected)

    def update(self) -> None:
        self.rows.show_following(self._view.shown_campaign.party, lambda kid: kid.id)
        self._rows = {kid.id: self._row_of(kid) for kid in self.rows.items}
        self._layouts.clear()

    def _layout_for(self, width: int) -> tuple[list[Content], Columns]:
        """Return the headings and the columns.

        States show only their keys if a name would be cut.
        """
        if width not in self._layouts:
            rows, keys = list(self._rows.values()), [self._keys(f"mark_{it}")[0] for it in MILD]
            for spelt_out in (True, False):
                headings = kid_rows.state_headings(list(map(shown, keys)), spelt_out)
                columns = kid_rows.columns_for(rows, headings, width)
                if all(row.name.drawn.cell_length < columns.name for row in rows):
                    break
            self._layouts[width] = list(map(clickable, headings, keys)), columns
        return self._layouts[width]

    def _draw_headings(self, width: int) -> list[Content]:
        if not self._rows:
            return []
        return [text(" " * MARGIN, kid_rows.draw_headings(*self._layout_for(width - MARGIN)))]

    def _draw_kid(self, kid: Kid, width: int) -> list[Content]:
        row = self._rows.get(kid.id)
        return [kid_rows.draw_row(row, self._layout_for(width)[1], language()) if row else text()]

    def _draw_selected(self, width: int) -> list[Content]:
        """Draw what the selected kid's row has no room for.

        The line stays when it is empty, so that nothing moves.
        """
        if not (row := self._rows.get(self.rows.current.id if self.rows.current else "")):
            return []
        columns = self._layout_for(width - MARGIN)[1]
        if columns.items:
            return []
        rest = (*row.tags[kid_rows.fitting_tags(row.tags, columns.tags) :], *row.items)
        lead = text(" " * MARGIN, fitted((row.name.words, MUTED), columns.name), (": ", MUTED))
        return [text(lead, kid_rows.draw_tags(rest, width - lead.cell_length)) if rest else text()]

    def _keys(self, command: str) -> Keys:
        return self._view.tracker.keymap.keys("table", command)

    def _clicks(self, kid: Kid, command: str) -> Keys:
        """Return the keys that select a kid and run this command, or none if the kid has no key."""
        place = self.rows.items.index(kid)
        select = self._keys("select")[place : place + 1]
        return select and (*select, self._keys(command)[0])

    def _row_of(self, kid: Kid) -> KidRow:
        holdings, conflict = self._clicks(kid, "holdings"), self._picked()
        toggles = (f"{'clear' if each in kid.conditions else 'mark'}_{each}" for each in MILD)
        items = [Tag(f"{it.name} +{it.bonus}", MUTED, holdings) for it in kid.sheet.best_items]
        return KidRow(
            number=str(self.rows.items.index(kid) + 1) if holdings else "",
            name=Tag(kid.name, MUTED if kid.absent else "bold"),
            marked=kid.conditions,
            state_clicks=tuple(self._clicks(kid, each) for each in toggles),
            penalty=in_dice(signed(kid.penalty)) if kid.penalty and not kid.broken else "",
            chance=self._chance(kid, conflict) if conflict else None,
            tags=tuple(self._tags(kid, holdings)),
            items=(*([] if kid.luck_spent else self._luck(kid, holdings)), *items),
        )

    def _tags(self, kid: Kid, holdings: Keys) -> Iterator[Tag]:
        campaign = self._view.shown_campaign
        if kid.broken:
            yield Tag(term(Condition.BROKEN).upper(), "bold $broken")
        if campaign.roll_of(kid.id) and self.app.screen is self._view:
            yield Tag(_("ROLLING"), KEY, self._clicks(kid, "roll"))
        if kid.absent:
            yield Tag(_("absent"), MUTED)
        elif campaign.scene and kid not in campaign.cast(campaign.scene):
            yield Tag(_("elsewhere"), MUTED)
        for held in phrases.merged(campaign.held_by(kid.id)):
            yield Tag(phrases.holding_tag(held), "$primary", holdings)
        if kid.luck_spent:
            yield from self._luck(kid, holdings)

    def _luck(self, kid: Kid, holdings: Keys) -> list[Tag]:
        """Return the kid's Luck tag.

        It goes with their items until some is spent, then in the row.
        """
        has_luck = pools.has_luck(self._view.campaign, kid)
        return [Tag(_("Luck {n}", n=kid.luck), MUTED, holdings)] if has_luck else []

    def _chance(self, kid: Kid, conflict: Conflict) -> Tag | None:
        campaign, challenge = self._view.shown_campaign, conflict.challenge
        if kid not in campaign.cast(campaign.scene):
            return None
        tried = (
            f" {OUTCOME_MARKS[outcome][0]}" if (outcome := conflict.outcomes.get(kid.id)) else ""
        )
        if excuse := pools.excuse(campaign, kid, conflict):
            is_broken = excuse is Excuse.BROKEN
            return Tag("✗", "$broken") if is_broken else Tag(_("no roll"))
        if not (skill := pools.best_skill(campaign, kid, challenge)):
            return Tag(tried) if tried else None
        dice = in_dice(pools.size(pools.pool(campaign, kid, skill)))
        odds = pools.odds_before(campaign, kid, skill, ThrowPlan(), challenge.need_with(skill))
        chance = f" {percent(odds.now):>4}" if self._view.tracker.preferences.odds else ""
        return Tag(f"{dice:>3}{chance}{tried}", "$primary", self._clicks(kid, "roll"))
