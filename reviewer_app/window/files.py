"""Asking for files, and handing them to other programs."""

from pathlib import Path

from PySide6.QtCore import QStandardPaths, QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QFileDialog, QWidget

from reviewer_app.window.preferences import preferences
from task_packs.files.whole import unused
from task_packs.model.errors import UserError


def ask_to_open(parent: QWidget, title: str, kinds: str) -> list[Path]:
    return _remembered(QFileDialog.getOpenFileNames(parent, title, str(usual_folder()), kinds)[0])


def ask_for_folder(parent: QWidget, title: str) -> list[Path]:
    return _remembered([QFileDialog.getExistingDirectory(parent, title, str(usual_folder()))])


def ask_to_save(parent: QWidget, title: str, name: str, kind: str) -> Path | None:
    """`name` is the suggestion, and its suffix the one that the file will have."""
    suffix = Path(name).suffix
    chosen = _remembered(
        [QFileDialog.getSaveFileName(parent, title, str(usual_folder() / name), f"{kind} (*{suffix})")[0]]
    )
    if not chosen or chosen[0].suffix.lower() == suffix:
        return chosen[0] if chosen else None
    # The dialog asked about overwriting the name as typed, not this one.
    return unused(chosen[0].with_name(chosen[0].name + suffix))


def open_outside(path: Path) -> None:
    if not QDesktopServices.openUrl(QUrl.fromLocalFile(path)):
        raise UserError(f"No program on this computer would open it. It is saved as {path}.")


def usual_folder() -> Path:
    documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    return Path(str(preferences().value("folder", documents)))


def _remembered(names: list[str]) -> list[Path]:
    paths = [Path(name) for name in names if name]
    if paths:
        preferences().setValue("folder", str(paths[0].parent))
    return paths
