"""The right of the desk: the verdict, the key, the flags, and the buttons that judge the item."""

from PySide6.QtCore import QEvent, Signal
from PySide6.QtWidgets import QFrame

from data_store.benchmark.attempts import AttemptHead
from data_store.review.dossier import Dossier
from data_store.review.reviews import Judgement
from reviewer_app.flags.editor import FlagEditor
from reviewer_app.review.traces_panel import TONES
from reviewer_app.review.verdict_text import flags_html, verdict_html
from reviewer_app.window.context import Context
from widgets.markup import Page, link, paragraph, words
from widgets.parts import button, column, frame, row
from widgets.theme import font

_BLIND = "The key, the traces and other people's flags appear once you have answered or judged this item."


class VerdictPanel(QFrame):
    judged = Signal(Judgement)
    flag_wanted = Signal()

    def __init__(self, context: Context) -> None:
        super().__init__()
        self.setProperty("role", "panel")
        self._shown: tuple[Dossier, AttemptHead | None, bool] | None = None
        self._every_cell = False
        self.page, self.editor = Page("Verdict"), FlagEditor(context)
        self.sound = button("Sound  S", lambda: self.judged.emit(Judgement.SOUND), "primary")
        self.flag = button("⚑ Flag  F", self.flag_wanted.emit)
        self.unsure = button("Unsure  U", lambda: self.judged.emit(Judgement.UNSURE))
        for each in (self.sound, self.flag, self.unsure):
            each.setStyleSheet("padding: 7px 4px")
        self.buttons = frame(row(self.sound, self.flag, self.unsure, spacing=4), "")
        self.editor.closed.connect(self.buttons.show)
        self.setLayout(column(self.page, self.editor, self.buttons, margin=10))
        self.setFocusProxy(self.page)

    def show_verdict(self, dossier: Dossier, head: AttemptHead | None, *, hidden: bool) -> None:
        same = bool(self._shown and self._shown[0].item.id == dossier.item.id)
        self._shown = (dossier, head, hidden)
        self._every_cell &= same
        if hidden:
            html = _heading("Blind review", "text") + paragraph(words(_BLIND, "muted")) + flags_html(dossier)
        elif head:
            outcome = dossier.outcome(head)
            html = _heading(
                f"{outcome.sign} {outcome.label}", TONES[outcome], link("Dispute", "dispute:", small=True)
            )
            html += paragraph(words(head.taker.label, "muted", small=True), gap=0)
            html += verdict_html(dossier, head, every_cell=self._every_cell)
        else:
            html = _heading("The key", "text") + verdict_html(dossier, None, every_cell=self._every_cell)
        self.page.show_html(html, keep_place=same)

    def fold_cells(self) -> None:
        """Shows every cell of a grid, or only the most telling again."""
        self._every_cell = not self._every_cell
        self._redraw()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.StyleChange and hasattr(self, "_shown"):
            self._redraw()

    def _redraw(self) -> None:
        if self._shown:
            self.show_verdict(*self._shown[:2], hidden=self._shown[2])


def _heading(text: str, tone: str, aside: str = "") -> str:
    title = f"<span style='font-size: {font('title').pixelSize()}px'>{words(text, tone, strong=True)}</span>"
    cells = f"<td>{title}</td><td align=right valign=middle>{aside}</td>"
    return f"<table width=100% cellspacing=0><tr>{cells}</tr></table>"
