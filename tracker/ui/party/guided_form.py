"""A form that makes a new kid step by step, with the same counters and ideas as the phones."""

import random
from collections.abc import Callable
from typing import Any

from rich.cells import cell_len
from textual.app import ComposeResult
from textual.containers import Grid, Vertical
from textual.content import Content
from textual.widget import Widget

from tracker.campaign.creation import steps
from tracker.campaign.creation.ideas import Idea, ideas_for
from tracker.campaign.events.records import Sheet
from tracker.campaign.model import sheets
from tracker.campaign.model.state import Campaign
from tracker.locale import N_, _
from tracker.locale.formats import listed
from tracker.locale.terms import term
from tracker.markdown.withheld import withheld_parts
from tracker.reports.wording import phrases
from tracker.rules.further import KEY_SKILLS, luck_points
from tracker.rules.traits import Attribute, Skill
from tracker.ui.game.marks import in_dice
from tracker.ui.kit.commands import CANCEL_KEY, Command, Context
from tracker.ui.kit.form import Form
from tracker.ui.kit.lines import Lines
from tracker.ui.kit.text import (
    BLANK,
    HEADING,
    KEY,
    MUTED,
    POINTER,
    cell,
    joined,
    paragraphs,
    text,
    wrapped,
)
from tracker.ui.party.sheet_form import sheet_field

_KEYS = Context(
    "guided",
    N_("A new kid, step by step"),
    (
        Command("onward", "enter", N_("Go on to the next step, or add the kid"), N_("Go on")),
        Command("next_idea", "down", N_("Take the next idea"), N_("Idea"), call=("idea", 1)),
        Command("previous_idea", "up", N_("Take the previous idea"), call=("idea", -1)),
        Command("next", "tab", N_("Next field"), N_("Next field"), call=("step", 1)),
        Command("previous", "shift+tab", N_("Previous field"), N_("Back"), call=("step", -1)),
        Command("submit", "ctrl+s", N_("Add the kid as they stand"), N_("Finish")),
        CANCEL_KEY,
    ),
    ("everywhere",),
    spelling=True,
)
_LABEL_WIDTH = 18


class GuidedForm(Form):
    """All the steps are one form, so that a killed tracker loses none of them.

    Only the step that holds the cursor is shown.
    """

    CONTEXT = _KEYS

    def __init__(
        self, campaign: Campaign, save: Callable[[Sheet], Any], then: Callable[[Any], object]
    ) -> None:
        self._campaign, self._steps = campaign, steps.steps(campaign.further_rules)
        self._seed = random.getrandbits(32)
        fields = {
            name: (_(sheets.LABELS[name]), sheet_field(name, steps.STARTING_FIELDS.get(name, "")))
            for step in self._steps
            for name in step.fields
        }
        super().__init__(_("New kid"), fields, lambda **it: save(sheets.from_fields(it)), then)

    @property
    def _field(self) -> str:
        return next(name for name, (_label, it) in self.fields.items() if it is self._active)

    @property
    def _step(self) -> steps.Step:
        return next(step for step in self._steps if self._field in step.fields)

    @property
    def _sheet(self) -> Sheet:
        return steps.sheet_so_far(self.values())

    @property
    def _ideas(self) -> list[Idea]:
        return ideas_for(self._field, self._sheet.archetype, self._campaign, self._seed)

    def body(self) -> ComposeResult:
        yield Lines(self._draw_advice)
        for step in self._steps:
            yield self._rows_of(step)
        yield Lines(self._draw_help)

    def _rows_of(self, step: steps.Step) -> Widget:
        if step.name == "attributes":
            return Grid(*(self.row(it, HEADING) for it in Attribute), id=step.name, classes="step")
        if step.name == "skills":
            across = zip(*(attribute.skills for attribute in Attribute), strict=True)
            return Grid(
                *(self.row(it) for row in across for it in row), id=step.name, classes="step"
            )
        rows = (self.row(it, label_width=_LABEL_WIDTH) for it in step.fields)
        return Vertical(*rows, id=step.name, classes="step")

    def label_of(self, key: str) -> str:
        kind = self._sheet.archetype
        return super().label_of(key) + ("*" if kind and key in KEY_SKILLS[kind] else "")

    def heading(self) -> str:
        sheet = self._sheet
        has_luck = self._campaign.further_rules and sheet.age
        luck = f"{_('Luck')} {luck_points(sheet.age)}" if has_luck else ""
        return " · ".join(filter(None, (_("New kid"), phrases.described(sheet), luck)))

    def update(self) -> None:
        for rows in self.query(".step"):
            rows.display = rows.id == self._step.name

    def _draw_advice(self, width: int) -> list[Content]:
        titles = (
            text((f" {it.title} ", f"{HEADING} reverse" if it == self._step else MUTED))
            for it in self._steps
        )
        return [joined(" ", titles), BLANK, *wrapped(self._step.advice, width), BLANK]

    def _draw_help(self, width: int) -> list[Content]:
        sheet, typed = self._sheet, self._active.value
        counter = steps.counter(self._step, sheet)
        lines = paragraphs([(steps.meaning(self._field), MUTED)], width)
        column = max((cell_len(idea.words) + 3 for idea in self._ideas), default=0)
        for idea in self._ideas:
            lead = (f"{POINTER} ", KEY) if idea.words == typed else "  "
            words = (
                text(cell(idea.words, column), (idea.remark, MUTED)) if idea.remark else idea.words
            )
            lines += wrapped(words, width, lead)
        if self._step.name == "skills":
            lines += self._draw_dice(sheet, width)
        style = "bold $error" if counter.is_over else "bold $success"
        return [BLANK, *lines, *paragraphs([(counter.words, style)], width)]

    def _draw_dice(self, sheet: Sheet, width: int) -> list[Content]:
        column = width // len(Attribute)

        def dice(skill: Skill) -> Content:
            return text("  ", cell(term(skill), column - 5), f"{in_dice(sheet.dice(skill)):>3}")

        across = zip(*(attribute.skills for attribute in Attribute), strict=True)
        legend = [(_("* a key skill"), MUTED)] if sheet.archetype else []
        rows = (text(*map(dice, row)).stylize(MUTED) for row in across)
        if too_high := listed(map(term, steps.skills_too_high(sheet))):
            legend = [(_("too much in {skills}", skills=too_high), "$error")]
        return [*rows, BLANK, *paragraphs(legend, width)]

    def idle_status(self) -> Content:
        if (field := self.text_field) and withheld_parts(field.value, field.redact):
            return super().idle_status()
        hint = (
            "" if field else _("Each digit moves on to the next box, and Enter to the next step.")
        )
        return text((hint, MUTED))

    def suggests(self, name: str) -> bool:
        return name != "next_idea" or bool(self.text_field and self._ideas)

    def take_as_text(self, key: str) -> bool:
        """Keep the cursor in this step after its last digit, so that the counter can be read."""
        step = self._step
        is_taken = key not in ("up", "down") and super().take_as_text(key)
        if is_taken and self._step != step:
            went_forward = self._steps.index(self._step) > self._steps.index(step)
            self.follow(step.fields[-1 if went_forward else 0])
            self._has_moved_on = False
        return is_taken

    def do_idea(self, by: int) -> None:
        """Fill in the next or previous idea.

        If the GM has typed something, change field instead.
        """
        field, offered = self.text_field, ["", *(idea.words for idea in self._ideas)]
        if field and len(offered) > 1 and field.value in offered:
            field.rewrite(offered[(offered.index(field.value) + by) % len(offered)])
        else:
            self.do_step(by)

    def do_onward(self) -> None:
        """Go on to the next field from a text, or to the next step from a score.

        Save at the end.
        """
        if self.text_field:
            sheets.parse_field(self._field, self.text_field.value.strip())
        else:
            self.follow(self._step.fields[-1])
        if self._active is self._widgets[-1]:
            self.do_submit()
        else:
            self.do_step(1)
