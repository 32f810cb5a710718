"""Asks how flags should be exported, and exports them."""

from datetime import date

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QDialog, QRadioButton

from reviewer_app.exports.formats import FORMATS, PACK
from reviewer_app.exports.gathering import Options, chosen_flags
from reviewer_app.window.context import Context
from reviewer_app.window.files import ask_to_save
from task_packs.files.whole import unused
from task_packs.model.wording import counted
from widgets.parts import STRETCH, button, column, label, row


class ExportDialog(QDialog):
    def __init__(self, context: Context, listed: frozenset[str] | None = None) -> None:
        """`listed` holds the flags that the Flags screen's filters leave, where they leave out any."""
        super().__init__(context.window)
        self.setWindowTitle("Export flags")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setMinimumWidth(460)
        self._context, self._listed = context, listed
        self.formats = {suffix: QRadioButton(name) for suffix, name in FORMATS.items()}
        self.formats[".xlsx"].setChecked(True)
        self.filtered = QCheckBox("Only the flags that the filters leave")
        self.filtered.setChecked(listed is not None)
        self.new = QCheckBox("Only what is new since it was last exported")
        self.pack = QCheckBox("Also the flagged items, as a pack beside it")
        self.pseudonymous = QCheckBox("Pseudonyms in place of names")
        self.public = QCheckBox("Leave keys out, for posting in public")
        self._caution = label("Notes and comments go out as written: read them first.", "muted", wrap=True)
        self.go = button("", self._export, "primary")
        self.go.setDefault(True)
        boxes = (self.filtered, self.new, self.pack, self.pseudonymous, self.public)
        self.setLayout(
            column(
                label("Export flags", "title"),
                column(*self.formats.values()),
                column(*boxes, self._caution),
                row(STRETCH, button("Cancel", self.reject), self.go),
                spacing=16,
                margin=18,
            )
        )
        self.filtered.setVisible(listed is not None)
        for box in boxes:
            box.toggled.connect(self._count)
        self._count()

    def _options(self) -> Options:
        only = self._listed if self.filtered.isChecked() else None
        return Options(only, self.new.isChecked(), self.pseudonymous.isChecked(), not self.public.isChecked())

    def _count(self) -> None:
        count = len(chosen_flags(self._context.workspace, self._options()))
        self.go.setText(f"Export {counted(count, 'flag')}…")
        self.go.setEnabled(bool(count))
        self._caution.setVisible(self.pseudonymous.isChecked() or self.public.isChecked())

    def _export(self) -> None:
        context = self._context
        suffix = next(suffix for suffix, choice in self.formats.items() if choice.isChecked())
        name = f"{context.workspace.path.stem} flags {date.today()}{suffix}"
        if path := ask_to_save(self, "Export flags", name, FORMATS[suffix]):
            pack = unused(path.with_suffix(PACK)) if self.pack.isChecked() else None
            work = "reviewer_app.exports.writing:export_flags"
            context.run_job(
                "Exporting", work, context.workspace.path, path, self._options(), pack, done=context.say
            )
            self.accept()
