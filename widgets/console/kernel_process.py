"""The process behind a console, apart from the window so that a runaway loop cannot freeze the clock."""

import json
from collections.abc import Sequence

from PySide6.QtCore import QObject, QProcess, Signal


class KernelProcess(QObject):
    """Sends a cell as a line of JSON, and hears back its output and whether it failed."""

    answered = Signal(str, bool)

    def __init__(self, command: Sequence[str], folder: str, parent: QObject) -> None:
        super().__init__(parent)
        self._busy = False
        self._process = QProcess(self)
        self._process.setProgram(command[0])
        self._process.setArguments(list(command[1:]))
        self._process.setWorkingDirectory(folder)
        self._process.setStandardErrorFile(QProcess.nullDevice())
        self._process.readyReadStandardOutput.connect(self._read)
        self._process.errorOccurred.connect(self._ended)
        self._process.finished.connect(self._ended)

    @property
    def busy(self) -> bool:
        return self._busy

    def start(self) -> None:
        if self._process.state() == QProcess.ProcessState.NotRunning:
            self._process.start()

    def run(self, code: str) -> None:
        self._busy = True
        self.start()
        if self._busy:
            self._process.write(json.dumps(code).encode() + b"\n")

    def stop(self) -> None:
        self._process.kill()
        self._process.waitForFinished()

    def _read(self) -> None:
        while self._process.canReadLine():
            self._answer(*json.loads(bytes(self._process.readLine().data())))

    def _ended(self) -> None:
        self._answer("Python was stopped. Earlier variables are lost.", True)

    def _answer(self, output: str, failed: bool) -> None:
        if self._busy:
            self._busy = False
            self.answered.emit(output, failed)
