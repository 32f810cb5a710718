"""The workspaces that the user has had open."""

from datetime import datetime
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QDialog, QListWidget, QWidget

from reviewer_app.window.preferences import recent_workspaces
from widgets.parts import STRETCH, button, column, row


class RecentDialog(QDialog):
    chosen = Signal(Path)

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Open recent")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.resize(560, 360)
        self._paths = [path for path in recent_workspaces() if path.is_file()]
        self.list = QListWidget()
        self.list.setSpacing(3)
        self.list.setAccessibleName("Recent workspaces")
        for path in self._paths:
            self.list.addItem(
                f"{path.stem}, {datetime.fromtimestamp(path.stat().st_mtime):%d %b %Y}\n{path.parent}"
            )
        self.list.setCurrentRow(min(1, len(self._paths) - 1))
        self.list.itemActivated.connect(self._open)
        buttons = row(STRETCH, button("Cancel", self.reject), button("Open", self._open, "primary"))
        self.setLayout(column(self.list, buttons, spacing=10, margin=14))

    def _open(self) -> None:
        chosen = self._paths[self.list.currentRow() :][:1]
        self.accept()
        for path in chosen:
            self.chosen.emit(path)
