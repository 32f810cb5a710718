"""Writes or edits one flag. After F, a digit picks the kind, the note is typed, and Enter saves."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QComboBox, QFrame, QLineEdit, QPlainTextEdit

from data_store.benchmark.subjects import Reach
from data_store.review.drafts import FlagDraft, keep_draft, save_flag
from data_store.review.flags import FlagKind, Severity
from data_store.review.reviews import Review
from reviewer_app.window.context import Context
from task_packs.model.entries import SubKind
from task_packs.model.errors import UserError
from task_packs.model.verdicts import Outcome
from task_packs.model.wording import shortened
from widgets.chips import Chip, ChipBar
from widgets.parts import STRETCH, OneLine, button, column, label, row, swallows_letters, tip
from widgets.theme import metrics

_ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
_KINDS = list(FlagKind)
_SEVERITIES = {
    Severity.BLOCKS: "The item cannot be scored fairly as it stands",
    Severity.DISTRACTS: "It can be scored, but misleads or slows a taker",
    Severity.COSMETIC: "It changes no answer",
}


class _Note(QPlainTextEdit):
    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in _ENTER:
            super().keyPressEvent(event)
        elif event.modifiers() & (Qt.KeyboardModifier.ShiftModifier | Qt.KeyboardModifier.AltModifier):
            self.insertPlainText("\n")
        else:
            event.ignore()


class FlagEditor(QFrame):
    """It keeps its own draft safe as it is typed, and saves the flag itself."""

    closed = Signal()
    """Saved, discarded or set aside."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self.setProperty("role", "inset")
        self.setAccessibleName("Flag")
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self._context = context
        self.draft: FlagDraft | None = None
        self._review: Review | None = None
        self._reaches: Sequence[Reach] = ()
        self._sub_kinds: Sequence[SubKind] = ()
        self.place, self.problem = OneLine(role="muted"), label(role="warning", wrap=True)
        self.kinds, self.outcomes, self.severities = (
            ChipBar("Kind"),
            ChipBar("It should be"),
            ChipBar("Severity"),
        )
        self.sub_kind, self.scope = QComboBox(), QComboBox()
        self.note = _Note(placeholderText="What is wrong? Enter saves; Shift+Enter starts a line.")
        self.note.setTabChangesFocus(True)
        self.note.setFixedHeight(3 * metrics().height() + 16)
        self.proposed = QLineEdit(placeholderText="Proposed value, if any")
        named = {"Sub-kind": self.sub_kind, "Scope": self.scope, "Note": self.note, "Proposed": self.proposed}
        for name, field in named.items():
            field.setAccessibleName(name)
            field.setMinimumWidth(80)
        buttons = row(button("Save flag", self.save, "primary"), button("Discard", self.discard), STRETCH)
        fields = (
            self.kinds,
            self.note,
            self.outcomes,
            self.sub_kind,
            self.severities,
            self.scope,
            self.proposed,
        )
        self.setLayout(column(self.place, *fields, self.problem, buttons, margin=8))
        self.kinds.clicked.connect(lambda kind: self.pick(FlagKind(kind)))
        self.outcomes.clicked.connect(self._outcome_clicked)
        self.severities.clicked.connect(lambda severity: self._change(severity=Severity(severity)))
        self.sub_kind.activated.connect(lambda: self._change(sub_kind=self.sub_kind.currentData()))
        self.scope.activated.connect(lambda at: self._change(reach=self._reaches[at]))
        self.note.textChanged.connect(lambda: self._change(note=self.note.toPlainText()))
        self.proposed.textEdited.connect(lambda text: self._change(proposed=text))
        self.hide()

    def open(
        self,
        draft: FlagDraft,
        reaches: Sequence[Reach],
        sub_kinds: Sequence[SubKind] = (),
        review: Review | None = None,
    ) -> None:
        """`review` says how the reviewer came to the item, should the flag judge it flawed."""
        self.draft = None
        self.note.setPlainText(draft.note)
        self.note.moveCursor(self.note.textCursor().MoveOperation.End)
        self.proposed.setText(draft.proposed)
        self._reaches = reaches if draft.reach in reaches else [draft.reach, *reaches]
        self.scope.clear()
        self.scope.addItems([reach.label for reach in self._reaches])
        self.scope.setCurrentIndex(self._reaches.index(draft.reach))
        self.draft, self._sub_kinds, self._review = draft, sub_kinds, review
        self.show()
        self._draw()

    def enter(self) -> None:
        (self.note if self.draft and self.draft.kind else self).setFocus()

    def pick(self, kind: FlagKind) -> None:
        self._change(kind=kind, sub_kind="")
        self.note.setFocus()

    def save(self) -> None:
        if not (draft := self.draft):
            return
        try:
            with self._context.act("Edit flag" if draft.thread else "Raise flag") as made:
                save_flag(made, draft, self._review)
                self.draft = None
        except UserError as error:
            self.draft = draft
            self.problem.setText(str(error))
            self.problem.show()
            return
        # A draft still waiting to be written would otherwise come back.
        self._context.forget_saving(("flag", draft.item))
        self._context.say("Flag saved. Ctrl+Z takes it back.")
        self.set_aside()

    def discard(self) -> None:
        if self.draft:
            self._keep(self.draft, None)
        self.set_aside()

    def set_aside(self) -> None:
        """What was typed comes back with the item."""
        self.draft = None
        if not self.isHidden():
            self.closed.emit()
            self.hide()

    def event(self, event: QEvent) -> bool:
        return swallows_letters(event) or super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _ENTER:
            self.save()
        elif event.key() == Qt.Key.Key_Escape:
            self.set_aside()
        elif event.text() and event.text() in "123456789":
            self.pick(_KINDS[int(event.text()) - 1])
        else:
            super().keyPressEvent(event)

    def _change(self, **changes: object) -> None:
        if self.draft:
            self.draft = replace(self.draft, **changes)
            self._keep(self.draft, self.draft if self.draft.begun else None)
            if not changes.keys() <= {"note", "proposed"}:
                self._draw()

    def _keep(self, of: FlagDraft, draft: FlagDraft | None) -> None:
        context = self._context
        write = partial(keep_draft, context.workspace, context.person.id, of.item, draft)
        context.save_soon(("flag", of.item), write, typed=True)

    def _outcome_clicked(self, outcome: str) -> None:
        self._change(outcome=None if self.draft and self.draft.outcome == outcome else Outcome(outcome))

    def _draw(self) -> None:
        assert self.draft
        draft, anchor = self.draft, self.draft.anchor
        quote = f": “{shortened(anchor.quote, 80)}”" if anchor and anchor.span else ""
        self.place.setText(f"⚑ {anchor.label}{quote}" if anchor else "⚑ The whole item")
        self.place.setToolTip(tip(anchor.quote[:1000] if anchor else ""))
        self.kinds.show_chips([Chip(k, f"{n}  {k.label}", k is draft.kind) for n, k in enumerate(_KINDS, 1)])
        disputed = draft.kind is FlagKind.WRONG_VERDICT and draft.attempt
        self.outcomes.show_chips(
            [Chip(o, f"Mark {o.label.lower()}", o is draft.outcome) for o in (Outcome if disputed else ())]
        )
        self.outcomes.setVisible(bool(disputed))
        self.severities.show_chips(
            [Chip(s, s.capitalize(), s is draft.shown_severity, hint=hint) for s, hint in _SEVERITIES.items()]
        )
        finer = {"": "No finer kind"} | {
            sub.id: sub.label for sub in self._sub_kinds if sub.kind == draft.kind
        }
        self.sub_kind.clear()
        for sub_kind, name in finer.items():
            self.sub_kind.addItem(name, sub_kind)
        self.sub_kind.setCurrentIndex(max(self.sub_kind.findData(draft.sub_kind), 0))
        self.sub_kind.setVisible(len(finer) > 1)
        self.problem.hide()
