"""Cells of Python above, and a box to type the next one below."""

from collections.abc import Iterable, Sequence

from PySide6.QtCore import Qt, QTemporaryDir, Signal
from PySide6.QtGui import QFont, QShowEvent, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QPlainTextEdit, QSplitter, QWidget

from task_packs.model.attempts import Step
from widgets.console.code_editor import CodeEditor
from widgets.console.kernel_process import KernelProcess
from widgets.parts import STRETCH, button, column, label, row
from widgets.theme import font

_TOOL = "python"


class PythonConsole(QWidget):
    ran = Signal(object)
    """A call and its result, as steps."""

    def __init__(
        self, command: Sequence[str], folder: QTemporaryDir, welcome: str, parent: QWidget | None = None
    ) -> None:
        super().__init__(parent)
        self._folder, self._code = folder, ""
        self._kernel = KernelProcess(command, folder.path(), self)
        self.transcript, self.editor = QPlainTextEdit(readOnly=True), CodeEditor()
        self.transcript.setAccessibleName("Python output")
        self.run_button, self.stop_button = button("Run", self._run), button("Stop", self._kernel.stop)
        self.run_button.setToolTip("Shift+Enter")
        self._state = label(role="muted")
        self._lay_out(welcome)
        self.editor.run_asked.connect(self._run)
        self._kernel.answered.connect(self._answered)
        self._show_state()
        self.setFocusProxy(self.editor)

    def _lay_out(self, welcome: str) -> None:
        heading = label(welcome, "muted", wrap=True)
        heading.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        panes = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False)
        for pane in (self.transcript, self.editor):
            pane.setFont(font("code"))
            pane.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
            panes.addWidget(pane)
        panes.setSizes([300, 120])
        whole = column(heading, panes, row(self._state, STRETCH, self.stop_button, self.run_button), margin=8)
        whole.setStretch(1, 1)
        self.setLayout(whole)

    def showEvent(self, event: QShowEvent) -> None:
        """The libraries load while the sitter types."""
        super().showEvent(event)
        self._kernel.start()

    def restore(self, steps: Iterable[Step]) -> None:
        own = [step for step in steps if step.tool == _TOOL]
        for step in own:
            self._show(step)
        if own:
            self._append(
                "Python has restarted, so earlier variables are lost. Alt+Up brings back the code.\n"
            )

    def shut_down(self) -> None:
        self._kernel.blockSignals(True)
        self._kernel.stop()
        self._folder.remove()

    def _run(self) -> None:
        code = self.editor.toPlainText().rstrip()
        if code and not self._kernel.busy:
            self._code = code
            self.editor.clear()
            self._show(self._call())
            self._kernel.run(code)
            self._show_state()

    def _call(self) -> Step:
        return Step("call", self._code, "Ran Python", _TOOL, language="python")

    def _answered(self, output: str, failed: bool) -> None:
        result = Step("result", output.rstrip(), tool=_TOOL, error=failed)
        self._show(result)
        self._show_state()
        self.ran.emit((self._call(), result))

    def _show(self, step: Step) -> None:
        if step.kind == "call":
            self.editor.remember(step.text)
            self._append(">>> " + step.text.replace("\n", "\n... ") + "\n", QFont.Weight.Bold)
        else:
            self._append(f"{step.text}\n\n" if step.text else "\n")

    def _append(self, text: str, weight: QFont.Weight = QFont.Weight.Normal) -> None:
        style = QTextCharFormat()
        style.setFontWeight(weight)
        self.transcript.moveCursor(QTextCursor.MoveOperation.End)
        self.transcript.textCursor().insertText(text, style)
        self.transcript.ensureCursorVisible()

    def _show_state(self) -> None:
        busy = self._kernel.busy
        self._state.setText("Running…" if busy else "")
        self.run_button.setEnabled(not busy)
        self.stop_button.setEnabled(busy)
