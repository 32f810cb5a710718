"""The strip under the grid that shows long work, and cancels it."""

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QFrame, QProgressBar

from task_packs.model.errors import UserError
from widgets.answer_form.editor import wrapped
from widgets.parts import button, row
from widgets.spreadsheet.sheets import PENDING
from widgets.spreadsheet.workbook import Workbook

_LOOK_MS = 20
_UNNOTICED_SECONDS = 0.15


class Progress(QFrame):
    refused = Signal(str)

    def __init__(self, book: Workbook) -> None:
        super().__init__()
        self.setProperty("role", "notice")
        self._book = book
        self.words = wrapped()
        self._bar = QProgressBar(minimum=0, maximum=0, textVisible=False)
        self._bar.setFixedWidth(70)
        self._bar.setAccessibleName("Working")
        self.cancel = button("Cancel", book.cancel, "link")
        self.again = button("Try again", book.recalculate, "link")
        for link in (self.cancel, self.again):
            link.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        line = row(self._bar, self.words, self.cancel, self.again, spacing=10, margin=6)
        line.setStretch(1, 1)
        self.setLayout(line)
        self._timer = QTimer(self, interval=_LOOK_MS)
        self._timer.timeout.connect(self._look)
        self.hide()
        book.on_wait = self._watch
        self._timer.start()

    def _watch(self) -> None:
        self._timer.start()
        self._show()

    def _look(self) -> None:
        book = self._book
        try:
            book.collect()
        except UserError as error:
            self.refused.emit(f"⚠ That change was not made. {error}")
        self._show()
        # The file is best written with its results, but a long wait for them must not keep it unsaved.
        soon = 0 < book.calculator.helper.seconds < _UNNOTICED_SECONDS
        if not (soon or book.scribe.keep_up() or book.working):
            self._timer.stop()

    def _show(self) -> None:
        book, stopped = self._book, self._book.calculator.stopped
        seconds = book.clerk.seconds or book.calculator.helper.seconds
        so_far = f" {seconds:.0f} s" * (seconds >= 1)
        if book.changing:
            self.words.setText(f"Changing cells…{so_far}")
        elif book.working:
            self.words.setText(f"Calculating…{so_far}")
        else:
            self.words.setText(f"{stopped} Formulas show “{PENDING}” until you undo or change a cell.")
        for part in (self._bar, self.cancel):
            part.setVisible(book.working)
        self.again.setVisible(not book.working)
        begun = seconds > _UNNOTICED_SECONDS or not self.isHidden()
        self.setVisible(begun if book.working else bool(stopped))
