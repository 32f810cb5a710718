"""Opens the application, and keeps one window on one workspace at a time."""

import faulthandler
import gc
import os
import sys
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, Qt, QtMsgType, Signal, qInstallMessageHandler
from PySide6.QtGui import QFileOpenEvent, QIcon
from PySide6.QtWidgets import QApplication, QDialog, QMessageBox

import resources
from data_store.backups.shelf import latest_backup
from data_store.failures import Damaged
from data_store.people import Person
from data_store.profile import load_profile, save_profile
from data_store.workspace import is_workspace
from reviewer_app.error_log import in_words, log_path, logged
from reviewer_app.features.recovery import restore
from reviewer_app.window.backups import Backups
from reviewer_app.window.examiner import Examiner
from reviewer_app.window.main_window import MainWindow
from reviewer_app.window.messages import offer, show_failure, tell
from reviewer_app.window.overrides import guard_overrides
from reviewer_app.window.preferences import apply_look, preferences, recent_workspaces, remember_workspace
from reviewer_app.workspaces import blank_path, demo_path, open_checked, workspace_for


class QtApplication(QApplication):
    file_arrived = Signal(Path)
    """macOS names a double-clicked file in an event, whether or not the app was already running."""

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent) and event.file():
            self.file_arrived.emit(Path(event.file()))
            return True
        return super().event(event)


class Application(QObject):
    window: MainWindow | None = None
    backups: Backups | None = None
    _arrived: Path | None = None
    examiner: Examiner | None = None

    def start(self, path: Path | None) -> bool:
        """False if the user left at the welcome."""
        guard_overrides()
        apply_look()
        path, self._arrived = path or self._arrived, None
        if path and not is_workspace(path) and self._open_packet(path):
            return True
        if not (person := load_profile() or self._welcome()):
            return False
        if isinstance(person, Path):
            return self.start(person)
        self._person = person
        if path and not is_workspace(path):
            self.open(workspace_for(path), [path])
        else:
            self.open(path or next(iter(recent_workspaces()), demo_path()), [])
        return True

    def open(self, path: Path, files: list[Path]) -> None:
        # A window can meet damage while it is still being built.
        before, self.examiner = (
            self.examiner,
            Examiner(path, lambda damage: self.report(Damaged, damage, None)),
        )
        try:
            self._show(path, files)
        except Exception as fault:
            self.examiner = before
            from data_store.examination import damage_in

            error = fault if in_words(fault) else damage_in(path) or fault
            if not self.window:
                # With no workspace there would be no menu from which to choose another.
                self._show_blank()
            box = tell(self.window, in_words(error) or logged(error), problem=True)
            self._offer_restore(box, path)
            if not isinstance(error, Damaged):
                offer(box, "Try again", lambda: self.open(path, files))

    def receive(self, path: Path) -> None:
        if not self.window:
            self._arrived = path
            if isinstance(welcome := QApplication.activeModalWidget(), QDialog):
                welcome.reject()
        elif self.window.context.closed_because:
            self.window.context.say(f"Open {path.name} when the sitting is over.")
        else:
            self.window.context.files_wanted.emit([path])

    def report(self, kind: object, error: BaseException, trace: object) -> None:
        """The `sys.excepthook`. Whatever the failure, the window stays open."""
        if self.examiner:
            error = self.examiner.cause_of(error)
        # In a sitting the menus are off, so the way out has to be in the message.
        if (box := show_failure(error)) and isinstance(error, Damaged) and self.window:
            self._offer_restore(box, self.window.context.workspace.path)

    def _show(self, path: Path, files: list[Path]) -> None:
        old = self.window
        if old:
            old.context.flush()
            preferences().setValue("geometry", old.saveGeometry())
        workspace = open_checked(path)
        try:
            self.window = window = MainWindow(workspace, old.context.profile if old else self._person)
        except BaseException:
            workspace.close()
            raise
        window.context.workspace_wanted.connect(self.open)
        if self.examiner:
            window.context.closing.connect(self.examiner.stop)
        window.show()
        if workspace.path != blank_path():
            remember_workspace(workspace.path)
            self.backups = Backups(window.context)
        if old:
            old.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            old.close()
        if files:
            window.context.files_wanted.emit(files)

    def _show_blank(self) -> None:
        try:
            self._show(blank_path(), [])
        except Damaged:
            blank_path().unlink()
            self._show(blank_path(), [])

    def _offer_restore(self, box: QMessageBox, path: Path) -> None:
        if (window := self.window) and latest_backup(path):
            offer(box, "Restore from a backup…", lambda: restore(window.context, path))

    def _open_packet(self, path: Path) -> bool:
        """It leads straight to the work. One that is refused leads nowhere, least of all to the demo."""
        from data_store.packets.files import is_packet, read_packet
        from reviewer_app.panel.expert.arrival import addressee, destination

        if not is_packet(path):
            return False
        packet = read_packet(path)
        person = load_profile() or addressee(packet)
        place = destination(packet, person)
        if not load_profile():
            save_profile(person)
        self._person = person
        self.open(place, [path])
        return True

    def _welcome(self) -> Person | Path | None:
        """Who the user is, or the packet that will say."""
        from reviewer_app.window.welcome import WelcomeDialog

        dialog = WelcomeDialog()
        if not dialog.exec():
            return dialog.packet or self._arrived
        # A second copy, started by an impatient double click, must not make the user a second person.
        if not (person := load_profile()):
            save_profile(person := dialog.person())
        return person


def run_window(path: Path | None, *more: Path) -> int:
    app = _qt_application()
    app.setApplicationName("Fairmark")
    app.setWindowIcon(QIcon(str(Path(resources.__file__).parent / "theme" / "icon.svg")))
    app.styleHints().colorSchemeChanged.connect(apply_look)
    application = Application()
    sys.excepthook = application.report
    with suppress(OSError):
        log_path().parent.mkdir(parents=True, exist_ok=True)
        # A crash inside Qt leaves no chance to write anything later.
        faulthandler.enable(
            os.open(log_path().with_name("crashes.log"), os.O_WRONLY | os.O_CREAT | os.O_APPEND, 0o600)
        )
    app.file_arrived.connect(application.receive)
    try:
        if sys.platform == "darwin":
            app.processEvents()
        if not application.start(path):
            return 0
        if more and application.window:
            application.window.context.files_wanted.emit(list(more))
    except Exception as error:
        tell(None, in_words(error) or logged(error), problem=True).exec()
        return 1
    # What start-up made lasts as long as the program, so collections need not walk it again.
    gc.freeze()
    return app.exec()


def _qt_application() -> QtApplication:
    """Without a display, or a library that it needs for one, Qt aborts with a message that names neither."""
    heard: list[str] = []

    def hear(kind: QtMsgType, _place: object, message: str) -> None:
        if kind == QtMsgType.QtFatalMsg:
            from reviewer_app.qt_libraries import why_qt_failed

            print(why_qt_failed("\n".join(heard[:1])), file=sys.stderr, flush=True)
            os._exit(1)
        heard.append(message)

    if sys.platform != "linux":
        return QtApplication(sys.argv[:1])
    qInstallMessageHandler(hear)
    app = QtApplication(sys.argv[:1])
    qInstallMessageHandler(None)
    return app
