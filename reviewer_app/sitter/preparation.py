"""Builds an item's page out of sight, a little in each turn of the event loop."""

import sys
from collections.abc import Callable
from concurrent.futures import Future, wait
from importlib import import_module
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QObject, QTimer

if TYPE_CHECKING:
    from reviewer_app.sitter.question import QuestionPage

_WAIT_SECONDS = 0.01
_AFTER_PAINTING_MS = 20
_MODULES = (
    "markdown_it",
    "widgets.exhibits.item_view",
    "widgets.spreadsheet.workbook",
    "widgets.spreadsheet.view",
    "reviewer_app.underwriting.desk",
    "reviewer_app.sitter.question",
)


class Loader(QTimer):
    """Imports what an item's page needs, a part in each turn."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent, singleShot=True, interval=_AFTER_PAINTING_MS)
        self.timeout.connect(self._step)

    def later(self, run: Callable[[], object]) -> None:
        """Once all is imported. It replaces what was to be run before."""
        self._run = run
        self.start()

    def _step(self) -> None:
        if name := next((name for name in _MODULES if name not in sys.modules), None):
            import_module(name)
            self.start()
        else:
            self._run()


class Preparation(QObject):
    def __init__(self, page: "QuestionPage") -> None:
        super().__init__(page)
        self.page, self._steps = page, page.build()
        self._awaited: Future[Any] | None = None
        self.ready = False
        self._failure: Exception | None = None
        self._wanted: tuple[Callable[[], object], Callable[[], object]] | None = None
        self._timer = QTimer(self)
        self._timer.timeout.connect(self._step)
        self._timer.start()

    def when_ready(self, show: Callable[[], object], failed: Callable[[], object]) -> None:
        self._wanted = (show, failed)
        if self.ready:
            self._finish()

    def discard(self) -> None:
        self._timer.stop()
        self.page.shut_down()
        self.page.deleteLater()

    def _step(self) -> None:
        if self._awaited and not wait([self._awaited], _WAIT_SECONDS).done:
            return
        try:
            self._awaited = next(self._steps)
            return
        except StopIteration:
            pass
        except Exception as error:
            # It is told when the page is wanted, and not while the sitter is busy with another.
            self._failure = error
        self._timer.stop()
        self.ready = True
        self._finish()

    def _finish(self) -> None:
        if self._wanted:
            show, failed = self._wanted
            (failed if self._failure else show)()
            if self._failure:
                raise self._failure
