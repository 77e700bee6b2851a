"""The roll dialog is in one of three phases, each with its own keys and lower half."""

from typing import TYPE_CHECKING, ClassVar

from textual.content import Content

from tracker.campaign.state import Campaign, Kid

if TYPE_CHECKING:
    from tracker.ui.roll.dialog import RollDialog


class Phase:
    CONTEXT: ClassVar[str]

    def __init__(self, dialog: "RollDialog") -> None:
        self.dialog = dialog

    @property
    def campaign(self) -> Campaign:
        return self.dialog.campaign

    @property
    def kid(self) -> Kid:
        return self.campaign.kids[self.dialog.kid]

    def key_for(self, name: str) -> str:
        """In this phase, which the dialog may have left or not yet entered."""
        return self.dialog.key_for(name, self.CONTEXT)

    def draw(self, width: int) -> list[Content]:
        raise NotImplementedError

    def typed(self, key: str) -> bool:
        raise NotImplementedError

    def suggests(self, name: str) -> bool:
        return True
