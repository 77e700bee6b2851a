"""The dialog for a game played by post, where the GM reads, narrates and copies the next post."""

from textual.app import ComposeResult
from textual.content import Content

from tracker.campaign.actions import posting, sessions
from tracker.errors import Refused
from tracker.locale import N_, _
from tracker.markdown.withheld import withheld_parts
from tracker.reports.post.dialects import Document, messages
from tracker.reports.post.next_post import next_post
from tracker.reports.wording import phrases
from tracker.ui.game.chat_copy import DIALECT_KEY, copy_document, next_dialect
from tracker.ui.game.views import GameView
from tracker.ui.kit.audience import Audience
from tracker.ui.kit.commands import CANCEL_KEY, Command, Context
from tracker.ui.kit.form import PROSE_KEYS, Form
from tracker.ui.kit.prose_field import ProseField
from tracker.ui.kit.rows import Scroll
from tracker.ui.kit.text import BLANK, text, wrapped

_KEYS = Context(
    "post",
    N_("The next post"),
    (
        Command("submit", "enter", N_("Copy it, and mark it as posted"), N_("Copy")),
        DIALECT_KEY,
        Command("page_up", "pageup up", N_("Read back"), N_("Read"), call=("page", -1)),
        Command("page_down", "pagedown down", N_("Read on"), N_("Read"), call=("page", 1)),
        Command("never_sent", "ctrl+t", N_("Tell it all again: the last post was never sent")),
        *PROSE_KEYS,
        CANCEL_KEY,
    ),
    ("everywhere",),
    spelling=True,
)
_LABEL_WIDTH, _BULLET = 13, "• "


class PostDialog(Form, GameView):
    CONTEXT = _KEYS

    def __init__(self, table: GameView) -> None:
        self._narration = ProseField(Audience.PLAYERS, placeholder=_("optional"))
        super().__init__(
            _("The next post"), {"words": (_("Narration"), self._narration)}, self._mark, self._copy
        )
        self._table = table
        self._undone_was_sent = True
        """A post that was undone only to reach an earlier line counts as sent while this is set."""
        self._post, self._made_for = next_post(table.journal), (table.journal.next_seq, True)
        self.rows = Scroll(self._draw_post, spare=9)

    @property
    def _document(self) -> Document:
        return self._post.with_narration(self._narration.value)

    def heading(self) -> str:
        count = len(messages(self._document, dialect := self.campaign.dialect))
        parts = _("{n} messages", n=count) if count > 1 else ""
        return " · ".join(filter(None, (_("The next post"), phrases.dialect(dialect), parts)))

    def body(self) -> ComposeResult:
        yield self.rows
        yield self.row("words", label_width=_LABEL_WIDTH)

    def update(self) -> None:
        """Rebuild the post when needed: a player may act from their phone while it is open."""
        if (wanted := (self.journal.next_seq, self._undone_was_sent)) != self._made_for:
            self._post, self._made_for = next_post(self.journal, self._undone_was_sent), wanted

    def _draw_post(self, width: int) -> list[Content]:
        whole = text(*((it.words, "bold" if it.is_bold else "") for it in self._document))
        return [line for it in whole.split("\n", allow_blank=True) for line in _hanging(it, width)]

    @property
    def _last_post_is_undone(self) -> bool:
        return posting.last_post(self.journal) is not posting.last_post(self.journal, False)

    def idle_status(self) -> Content:
        if (
            self._undone_was_sent
            and self._last_post_is_undone
            and not withheld_parts(self._narration.value, self._narration.redact)
        ):
            said = N_("This corrects the last post. If you never sent that one, press {key}.")
            return text((_(said, key=self.key_for("never_sent")), "$warning"))
        return super().idle_status()

    def do_submit(self) -> None:
        """Warn before posting a narration that starts in mid-sentence.

        The GM may have typed a sentence at the table, whose first letter opened this dialog.
        """
        if (first := self._narration.value[:1]).islower() or first in (" ", ","):
            self.guard_typing(
                N_("This begins like the rest of a sentence. {accept} again posts it.")
            )
        super().do_submit()

    def do_dialect(self) -> None:
        next_dialect(self)

    def do_never_sent(self) -> None:
        if not self._last_post_is_undone:
            raise Refused(_("No part of the last post has been undone."))
        self._undone_was_sent = not self._undone_was_sent

    def _mark(self, words: str) -> Document:
        """Mark the post as sent, and return it.

        The narration is saved as a note of its own, so that taking the post back loses none of it.
        """
        if not (document := self._document):
            raise Refused(_("Nothing has happened yet."))
        if words.strip():
            self.carry_out(sessions.note, words)
        self.carry_out(posting.mark_as_posted, self.journal.undoable if words.strip() else None)
        return document

    def _copy(self, document: Document) -> None:
        said = N_("The post is on the clipboard. {key} takes it back.")
        copy_document(self._table, document, _(said, key=self._table.key_for("undo")))


def _hanging(line: Content, width: int) -> list[Content]:
    if line.plain.startswith(_BULLET):
        return wrapped(line[len(_BULLET) :], width, _BULLET)
    return wrapped(line, width) or [BLANK]
