"""The right of the sitting window: the answer, what may be said about it, and handing it in."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QObject, Signal
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from data_store.sittings.conditions import Counting
from data_store.sittings.sitting import Draft
from task_packs.model.attempts import Ending
from task_packs.model.exhibits import Exhibit
from task_packs.model.forms import AnswerForm, Text
from widgets.answer_form.editor import wrapped
from widgets.answer_form.view import AnswerFormView
from widgets.chips import Chip, ChipBar
from widgets.parts import STRETCH, button, column, frame, label, row, scrolled
from widgets.theme import metrics

_CONFIDENCE = ("Guess", "Fairly sure", "Sure")
_OVERTIME = (
    "Time is up, and your answer as it stood is kept. You may go on: a later answer is kept as overtime."
)


class AnswerPanel(QWidget):
    handed_in = Signal(object)
    """How the item ended."""

    def __init__(
        self, form: AnswerForm, exhibits: Sequence[Exhibit], draft: Draft, counting: Counting
    ) -> None:
        super().__init__()
        self._counting, self._confidence = counting, ""
        self._asked: Ending | None = None
        self._overtime = False
        self.form = AnswerFormView(form, exhibits)
        self.form.restore(draft.form)
        self.confidence = ChipBar("How sure are you?")
        self.explanation = _box("Explanation", draft.explanation)
        self.objection = _box("What is unfair or unclear", draft.objection)
        self.objection.setPlaceholderText("Say what. It goes to the maintainers as a flag.")
        self.object = button("⚑ Something is unfair or unclear", self._offer_objection, "link")
        self.notice, self.working = wrapped(), wrapped(role="muted")
        self._notice = frame(column(self.notice, margin=8), "notice")
        self.submit = button("", self._submit, "primary")
        self.skip = button("", self._skip)
        extras = column(
            label("How sure are you? Optional", "caption"),
            self.confidence,
            explain := label("Explanation, optional", "caption"),
            self.explanation,
            row(self.object, STRETCH),
            self.objection,
        )
        if any(
            isinstance(field, Text) and field.marked_by == "reviewer" and not field.scored for field in form
        ):
            # The form has its own place for a note.
            explain.hide()
            self.explanation.hide()
        content = column(self.form, extras, STRETCH, spacing=14)
        content.setContentsMargins(0, 0, 4, 0)
        self._area = scrolled(frame(content, ""))
        buttons = row(self.submit, self.skip, STRETCH)
        self.setLayout(
            column(label("Your answer", "title"), self._area, self.working, self._notice, buttons, spacing=8)
        )
        self.setFocusProxy(self.form)
        self.objection.setVisible(bool(draft.objection))
        self.working.hide()
        for final in (self.submit, self.skip):
            final.installEventFilter(self)
        self.confidence.clicked.connect(self._choose_confidence)
        self.form.changed.connect(self._say)
        self._choose_confidence(draft.confidence)
        self._say()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """A double click must not both ask and confirm."""
        return event.type() == QEvent.Type.MouseButtonDblClick

    def draft(self) -> Draft:
        return Draft(
            form=self.form.draft(),
            answer=self.form.answer(),
            confidence=self._confidence,
            explanation=self.explanation.toPlainText(),
            objection=self.objection.toPlainText(),
        )

    def show_overtime(self) -> None:
        if not self._overtime:
            self._overtime = True
            self._say()

    def show_working(self, words: str) -> None:
        self.working.setText(words)
        self.working.setVisible(bool(words))

    def _submit(self) -> None:
        if problems := self.form.problems():
            self._say(f"Settle this first. {problems[0]}")
        elif (missing := self.form.missing()) and self._asked is not Ending.FINISHED:
            self._say(f"Not filled in: {'; '.join(missing)}. A submitted answer is final.", Ending.FINISHED)
        else:
            self.handed_in.emit(Ending.FINISHED)

    def _skip(self) -> None:
        if self._asked is Ending.SKIPPED:
            self.handed_in.emit(Ending.SKIPPED)
        else:
            counts = f"A skipped item {'counts as wrong' if self._counting.skips else 'is left out'}."
            stands = "Your timed answer stands, with no later one."
            self._say(f"{stands if self._overtime else counts} You cannot come back to it.", Ending.SKIPPED)

    def _say(self, words: str = "", asked: Ending | None = None) -> None:
        """Handing in cannot be undone, so a doubtful one is asked about. A second press confirms it."""
        self._asked = asked
        self.notice.setText(words or _OVERTIME * self._overtime)
        self._notice.setVisible(bool(self.notice.text()))
        self.submit.setText("Submit anyway" if asked is Ending.FINISHED else "Submit and go on")
        self.skip.setText("Yes, skip" if asked is Ending.SKIPPED else "Skip")

    def _choose_confidence(self, chosen: str) -> None:
        self._confidence = "" if chosen == self._confidence else chosen
        self.confidence.show_chips([Chip(each, each, each == self._confidence) for each in _CONFIDENCE])

    def _offer_objection(self) -> None:
        self.objection.show()
        self.objection.setFocus()
        if content := self._area.widget():
            content.adjustSize()
        self._area.ensureWidgetVisible(self.objection)


def _box(name: str, text: str) -> QPlainTextEdit:
    box = QPlainTextEdit(text, tabChangesFocus=True)
    box.setAccessibleName(name)
    box.setFixedHeight(metrics().height() * 4 + 16)
    return box
