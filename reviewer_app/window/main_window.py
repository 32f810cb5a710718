"""The window on one workspace."""

from pathlib import Path

from PySide6.QtCore import QByteArray, QSize, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QMainWindow, QStackedWidget, QWidget

from data_store.people import Person, introduce
from data_store.workspace import Workspace
from reviewer_app.window.actions import all_screens, openers
from reviewer_app.window.context import Context
from reviewer_app.window.menus import MenuBar
from reviewer_app.window.messages import offer, tell
from reviewer_app.window.preferences import preferences
from reviewer_app.window.status import StatusBar
from reviewer_app.window.top_bar import TopBar
from widgets.parts import button, column, empty_state, frame


class MainWindow(QMainWindow):
    def __init__(self, workspace: Workspace, person: Person) -> None:
        super().__init__()
        self.setWindowTitle(f"{workspace.path.stem} – Fairmark")
        self.setAcceptDrops(True)
        self.context = Context(workspace, person, self)
        try:
            self._build(self.context)
        except BaseException:
            # Half a window would keep its timers running on a workspace that could not be shown.
            self.context.let_go()
            self.deleteLater()
            raise

    def _build(self, context: Context) -> None:
        self.top, self.status, self._stack = TopBar(context), StatusBar(context), QStackedWidget()
        self._notice: QWidget | None = None
        self._closed = self._warned = False
        self.setMenuBar(MenuBar(context))
        self.setStatusBar(self.status)
        body = column(self._stack)
        body.setContentsMargins(8, 8, 8, 2)
        self.setCentralWidget(frame(column(self.top, body, spacing=0), ""))
        geometry = preferences().value("geometry")
        if not (isinstance(geometry, QByteArray) and self.restoreGeometry(geometry)):
            self.resize((self.screen().availableSize() - QSize(0, 32)).boundedTo(QSize(1680, 1040)))
        context.screen_wanted.connect(self._show_screen)
        context.state_changed.connect(self._leave_if_blind)
        context.save_soon("person", lambda: introduce(context.workspace, context.person))
        for opened in openers():
            opened(context)
        self._show_screen(context.screen)
        QTimer.singleShot(200, self, self._start_upkeep)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if not self.context.closed_because and any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        paths = [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        self.context.files_wanted.emit(paths)

    def closeEvent(self, event: QCloseEvent) -> None:
        if self._closed:
            return
        self._stack.hide()
        if not self.context.flush() and not self._warned:
            self._warned = True
            self._stack.show()
            event.ignore()
            detail = f"{self.status.message.text()}\nClose the window again to leave without it."
            warning = tell(self, "Your latest work could not be saved.", detail, problem=True)
            offer(warning, "Save elsewhere…", self.context.elsewhere_wanted.emit)
            return
        self._closed = True
        preferences().setValue("geometry", self.saveGeometry())
        self.context.close()

    def _start_upkeep(self) -> None:
        if not self._closed:
            self.context.start_upkeep()

    def _show_screen(self, title: str) -> None:
        context = self.context
        if self._notice:
            self._notice.deleteLater()
            self._notice = None
        if context.closed_because:
            back = button("Go back to the sitting", context.way_back, "primary")
            self._notice = shown = empty_state("Review is closed for now", context.closed_because, back)
            context.screen = title
        else:
            allowed = [screen for screen in all_screens() if screen.allowed(context)]
            screen = next((screen for screen in allowed if screen.title == title), allowed[0])
            context.screen = screen.title
            if screen.title not in context.screens:
                context.screens[screen.title] = screen.build(context)
            shown = context.screens[screen.title]
        if shown is not self._stack.currentWidget():
            self._stack.addWidget(shown)
            self._stack.setCurrentWidget(shown)
            shown.setFocus()
        context.state_changed.emit()

    def _leave_if_blind(self) -> None:
        context = self.context
        closed = (screen.title for screen in all_screens() if not screen.blind)
        if context.blind and not context.closed_because and context.screen in closed:
            self._show_screen("")
