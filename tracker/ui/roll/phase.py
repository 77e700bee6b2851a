"""The roll dialog is in one of three phases, each with its own keys and lower half."""

from typing import ClassVar

from textual.content import Content

from tracker.campaign.model.state import Campaign, Kid
from tracker.ui.kit.commands import Command, Context
from tracker.ui.roll.view import RollView


class Phase:
    CONTEXT: ClassVar[Context]

    def __init__(self, dialog: RollView) -> None:
        self.dialog = dialog

    @property
    def campaign(self) -> Campaign:
        return self.dialog.campaign

    @property
    def kid(self) -> Kid:
        return self.campaign.kids[self.dialog.kid]

    def key_for(self, name: str) -> str:
        """Return a command's key in this phase, even if the dialog is in another."""
        return self.dialog.key_for(name, self.CONTEXT.name)

    def draw(self, width: int) -> list[Content]:
        raise NotImplementedError

    def take_as_text(self, key: str) -> bool:
        raise NotImplementedError

    def suggests(self, name: str) -> bool:
        return True

    def hint_of(self, command: Command) -> str:
        return command.hint
