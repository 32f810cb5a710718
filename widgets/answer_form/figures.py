"""The editor of one figure, and the echo that says how figures were read."""

import re
from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QLocale, Signal
from PySide6.QtWidgets import QLineEdit, QPushButton, QVBoxLayout, QWidget

from task_packs.model.figure_entry import NotAFigure, Reading, in_words, read_figure, settle
from task_packs.model.figure_slips import Span
from task_packs.model.forms import Figure, Grid, show_tolerance
from widgets.answer_form.editor import Editor, wrapped

_CONTINENTAL = re.compile(r"\d[. ]\d{3},\d")
_UNITS = {
    "$": "In dollars",
    "$000": "In thousands of dollars",
    "$m": "In millions of dollars",
    "%": "In per cent",
}


def as_echoed(figure: float) -> float:
    """A pasted figure has fifteen digits. All are kept, and enough are shown to know it by."""
    return round(figure, 2) if abs(figure) >= 1000 else float(f"{figure:.6g}")


class Echo(QWidget):
    """Reads a field's text, says how, and asks where it could mean two things."""

    replied = Signal()

    def __init__(self, field: Figure | Grid, span: Span | None) -> None:
        super().__init__()
        self._field, self._span = field, span
        self.agreed: list[str] = []
        self.problem = ""
        self.said, self.caution = wrapped(role="muted"), wrapped(role="warning")
        self.replies: list[QPushButton] = []
        self._offered: Sequence[Reading] = ()
        self._column = QVBoxLayout(self)
        self._column.setContentsMargins(0, 0, 0, 0)
        self._column.setSpacing(4)
        self._column.addWidget(self.said)
        self._column.addWidget(self.caution)

    def read(self, texts: Sequence[tuple[str, str]]) -> list[float | None]:
        """A figure for each place and its text. The first that needs the person is raised with them."""
        figures: list[float | None] = []
        self.problem, self._offered = "", ()
        # Beside 39.811,5 the figure 1.200 can no longer be taken for one and a fifth.
        continental = "decimal comma" in self.agreed or any(_CONTINENTAL.search(text) for _, text in texts)
        for place, text in texts:
            figure, problem, readings = self._read_one(text, "," if continental else QLocale().decimalPoint())
            figures.append(figure)
            if problem and not self.problem:
                self.problem, self._offered = f"{place}: {problem}" if place else problem, readings
        self._show([figure for figure in figures if figure is not None], len(texts))
        return figures

    def _read_one(self, text: str, mark: str) -> tuple[float | None, str, Sequence[Reading]]:
        if not text.strip():
            return None, "", ()
        try:
            readings = read_figure(text, self._field.unit, mark)
        except NotAFigure as error:
            return None, str(error), ()
        figure = settle(readings, self.agreed)
        return figure, f"Which does {text.strip()} mean?" if figure is None else "", readings

    def _show(self, figures: list[float], wanted: int) -> None:
        field, said = self._field, []
        if figures:
            first = in_words(as_echoed(figures[0]), field.unit)
            several = f"Read {len(figures)} of {wanted} figures, the first as {first}."
            said.append(f"Read as {first}." if wanted == 1 else several)
        if field.scored:
            tolerance = show_tolerance(field)
            said.append("It must be exact." if tolerance == "exact" else f"Marked to {tolerance}.")
        self.said.setText(" ".join(said))
        self.said.setVisible(bool(said))
        doubt = self._span.doubt(max(figures, key=abs), field.unit) if self._span and figures else ""
        self.caution.setText(f"⚠ {self.problem or doubt}")
        self.caution.setVisible(bool(self.problem or doubt))
        while len(self.replies) < len(self._offered):
            self.replies.append(QPushButton(autoDefault=False))
            self.replies[-1].clicked.connect(self._reply)
            self._column.addWidget(self.replies[-1])
        for at, button in enumerate(self.replies):
            button.setVisible(at < len(self._offered))
            if at < len(self._offered):
                button.setText(in_words(as_echoed(self._offered[at].value), field.unit))

    def _reply(self) -> None:
        chosen = self._offered[[button is self.sender() for button in self.replies].index(True)]
        refused = {assumed for reading in self._offered for assumed in reading.assumes} - chosen.assumes
        self.agreed = sorted({*self.agreed, *chosen.assumes} - refused)
        self.replied.emit()


class FigureEditor(Editor):
    def __init__(self, field: Figure, span: Span | None) -> None:
        super().__init__()
        self.box, self.echo = QLineEdit(), Echo(field, span)
        self.box.setAccessibleName(field.label)
        self.box.setPlaceholderText(_UNITS.get(field.unit, ""))
        self.column.addWidget(self.box)
        self.column.addWidget(self.echo)
        self.setFocusProxy(self.box)
        self.box.textChanged.connect(self._retyped)
        self.echo.replied.connect(self._read)
        self._read()

    def value(self) -> float | None:
        return self._figure

    def problem(self) -> str:
        return self.echo.problem

    def draft(self) -> dict[str, Any]:
        return {"text": self.box.text(), "agreed": self.echo.agreed}

    def restore(self, draft: dict[str, Any]) -> None:
        self.box.setText(draft["text"])
        self.echo.agreed = list(draft["agreed"])
        self._read()

    def _retyped(self) -> None:
        self.echo.agreed = []
        self._read()

    def _read(self) -> None:
        [self._figure] = self.echo.read([("", self.box.text())])
        self.changed.emit()
