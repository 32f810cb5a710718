"""Lists the backups on this computer, for one to be restored."""

from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QComboBox, QDialog, QWidget

from data_store.backups.shelf import shelved_workspaces
from widgets.listing import Listing
from widgets.parts import STRETCH, OneLine, button, column, label, row

_ABOUT = (
    "The workspace goes back to the reviews, flags, answers and drafts that it held then. "
    "The file as it is now is kept beside it, so nothing is lost by trying."
)
_NONE = "There are no backups yet. Fairmark makes one each minute that you work, and when you close it."


class RestoreDialog(QDialog):
    chosen = Signal(object)

    def __init__(self, parent: QWidget, workspace: Path) -> None:
        super().__init__(parent)
        self.setWindowTitle("Restore from a backup")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.resize(640, 460)
        wanted = str(workspace.resolve())
        self._shelves = sorted(shelved_workspaces(), key=lambda each: each[0].workspace != wanted)
        self.workspaces, self._place = QComboBox(), OneLine(role="muted")
        self.workspaces.setAccessibleName("Workspace")
        self.workspaces.addItems([Path(each[0].workspace).stem for each in self._shelves])
        self.listing = Listing("Backups", ("Backed up", "Reviews", "Flags", "Timed answers", ""))
        self.go = button("Restore", self._restore, "primary")
        self.go.setDefault(True)
        self.setLayout(
            column(
                label("Restore from a backup", "title"),
                label(_ABOUT if self._shelves else _NONE, wrap=True),
                column(self.workspaces, self._place, spacing=4),
                self.listing,
                row(STRETCH, button("Cancel", self.reject), self.go),
                spacing=12,
                margin=18,
            )
        )
        self.workspaces.currentIndexChanged.connect(self._list)
        self.listing.chosen.connect(lambda: self.go.setEnabled(len(self.listing.selected()) == 1))
        self.listing.opened.connect(self._restore)
        self.go.setEnabled(False)
        if self._shelves:
            self._list(0)

    def _list(self, at: int) -> None:
        self._place.setText(self._shelves[at][0].workspace)
        self.listing.show_rows(
            [
                (b.at, b.reviews, b.flags, b.answers, "Before an upgrade" * (b.kind == "upgrade"))
                for b in self._shelves[at]
            ]
        )
        self.listing.select(0)
        self.listing.setFocus()

    def _restore(self) -> None:
        backup = self._shelves[self.workspaces.currentIndex()][self.listing.selected()[0]]
        self.accept()
        self.chosen.emit(backup)
