"""Opens the application, and keeps one window on one workspace at a time."""

import gc
import sys
from pathlib import Path

from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QApplication

from data_store.people import Person
from data_store.profile import load_profile, save_profile
from data_store.workspace import Workspace, is_workspace
from reviewer_app.window.main_window import MainWindow
from reviewer_app.window.messages import report_failure, tell
from reviewer_app.window.preferences import apply_look, preferences, recent_workspaces, remember_workspace
from reviewer_app.workspaces import demo_path, is_own, workspace_for
from task_packs.model.errors import UserError


class Application(QObject):
    window: MainWindow | None = None

    def start(self, path: Path | None) -> bool:
        """False if the user left at the welcome."""
        apply_look()
        person = load_profile() or self._welcome()
        if not person:
            return False
        last = next(iter(recent_workspaces()), demo_path())
        try:
            if path and not is_workspace(path):
                self.open(workspace_for(path), [path], person)
            else:
                self.open(path or last, [], person)
        except UserError as error:
            # With no workspace there would be no menu from which to choose another.
            self.open(last if path and is_workspace(last) else demo_path(), [], person)
            tell(self.window, str(error), problem=True)
        return True

    def open(self, path: Path, files: list[Path], person: Person | None = None) -> None:
        old = self.window
        person = old.context.person if old else person
        assert person
        if is_own(path):
            path.parent.mkdir(parents=True, exist_ok=True)
        workspace = Workspace(path, create=is_own(path))
        if old:
            old.context.flush()
            preferences().setValue("geometry", old.saveGeometry())
        self.window = MainWindow(workspace, person)
        self.window.context.workspace_wanted.connect(self.open)
        self.window.show()
        remember_workspace(workspace.path)
        if old:
            old.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            old.close()
        if files:
            self.window.context.files_wanted.emit(files)

    def _welcome(self) -> Person | None:
        from reviewer_app.window.welcome import WelcomeDialog

        dialog = WelcomeDialog()
        if not dialog.exec():
            return None
        save_profile(dialog.person())
        return dialog.person()


def run_window(path: Path | None) -> int:
    if path and not path.exists():
        print(f"fairmark: {path} is neither a file nor a command. Try `fairmark --help`.", file=sys.stderr)
        return 2
    app = QApplication(sys.argv[:1])
    app.setApplicationName("Fairmark")
    app.styleHints().colorSchemeChanged.connect(apply_look)
    sys.excepthook = report_failure
    application = Application()
    try:
        if not application.start(path):
            return 0
    except (UserError, OSError) as error:
        tell(None, str(error), problem=True).exec()
        return 1
    # What start-up made lasts as long as the program, so collections need not walk it again.
    gc.freeze()
    return app.exec()
