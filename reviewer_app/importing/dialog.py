"""Shows what was understood of each spreadsheet, and lets the user say the rest."""

from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QDialog, QFormLayout, QLineEdit

from reviewer_app.importing.columns import Columns
from reviewer_app.importing.survey import Survey
from reviewer_app.importing.understood import Understood
from reviewer_app.window.context import Context
from task_packs.importers.spreadsheets.headings import Role
from task_packs.importers.spreadsheets.listings import Layout
from task_packs.importers.spreadsheets.preview import Preview, SheetSeen, Use, mapped, preview
from task_packs.model.wording import counted, shortened
from widgets.parts import STRETCH, OneLine, button, column, frame, label, row, scrolled, tip

_MARKS = {"": "As the figures show", ".": "Point, as in 1,234.5", ",": "Comma, as in 1.234,5"}
_SHOWN_NOTES = 4
_MAP = "Choose which column holds the question. Model answers need an item id, a model and an answer."


class PreviewDialog(QDialog):
    confirmed = Signal(list)
    """The previews, as the user left them."""

    def __init__(self, context: Context, survey: Survey) -> None:
        super().__init__(context.window)
        self.setWindowTitle("Import from a spreadsheet")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.resize((self.screen().availableSize() - QSize(60, 70)).boundedTo(QSize(1400, 880)))
        self._context, self._previews, self._other_files = context, survey.previews, survey.other_files
        self._layouts = [seen.layout for seen in survey.previews]
        self._reading = self._finished = False
        self.file, self.sheet, self.mark = _picker(), _picker(), _picker()
        self.benchmark = QLineEdit()
        self.benchmark.setToolTip("Items are told apart by this name and their id.")
        self.everywhere = QCheckBox("Show this sheet with every item")
        self.columns, self.understood = Columns(), Understood()
        self._about, self.headline = label(role="muted", wrap=True), OneLine(role="title")
        self.notice = label(wrap=True)
        self._notice = frame(column(self.notice, margin=10), "notice")
        self.go = button("Import", self._confirm, "primary")
        self._lay_out()
        self.file.addItems([seen.path.name for seen in self._previews])
        self.file.setCurrentIndex(next((at for at, seen in enumerate(self._previews) if seen.problem), 0))
        self.mark.addItems(list(_MARKS.values()))
        self.file.activated.connect(self._show)
        self.sheet.activated.connect(self._show_sheet)
        self.mark.activated.connect(lambda at: self._change(decimal_mark=list(_MARKS)[at]))
        self.benchmark.textEdited.connect(lambda name: self._change(benchmark=name.strip()))
        self.everywhere.clicked.connect(self._share_sheet)
        self.columns.chosen.connect(self._map)
        self._show()
        (self.sheet if self._seen.problem else self.go).setFocus()

    def done(self, result: int) -> None:
        self._finished = True
        super().done(result)

    def _lay_out(self) -> None:
        top, self._options = QFormLayout(), QFormLayout()
        top.addRow("&File", self.file)
        top.addRow("&Sheet", self.sheet)
        self._options.addRow("&Benchmark", self.benchmark)
        self._options.addRow("&Decimal mark", self.mark)
        parts = (top, self._about, self.everywhere, scrolled(self.columns), self._options)
        left, right = frame(column(*parts, spacing=10, margin=12)), column(self.headline, self._notice)
        right.addWidget(self.understood, 1)
        body = row(left, right, spacing=12)
        body.setStretch(0, 1)
        body.setStretch(1, 2)
        self.go.setDefault(True)
        others = label(f"The import also looks at {counted(self._other_files, 'other file')}.", "muted")
        buttons = row(*[others] * bool(self._other_files), STRETCH, button("Cancel", self.reject), self.go)
        self.setLayout(column(body, buttons, spacing=10, margin=14))

    @property
    def _seen(self) -> Preview:
        return self._previews[self.file.currentIndex()]

    @property
    def _wanted(self) -> Layout:
        return self._layouts[self.file.currentIndex()]

    @property
    def _sheet(self) -> SheetSeen:
        return self._seen.sheets[self.sheet.currentIndex()] if self._seen.sheets else SheetSeen("", Use.NONE)

    def _show(self) -> None:
        seen, layout, sheet = self._seen, self._wanted, self.sheet.currentData()
        for at, each in enumerate(self._previews):
            self.file.setItemText(at, f"{'✕' if each.problem else '✓'} {each.path.name}")
        self.sheet.clear()
        for shown in seen.sheets:
            self.sheet.addItem(f"{shown.name}: {shown.use}", shown.name)
        self.sheet.setCurrentIndex(max(self.sheet.findData(sheet), 0))
        self.mark.setCurrentIndex(list(_MARKS).index(layout.decimal_mark))
        if not self.benchmark.hasFocus():
            self.benchmark.setText(layout.benchmark or seen.benchmark)
        self._options.setRowVisible(self.benchmark, bool(seen.items))
        self.headline.setText(_headline(seen))
        notes = [_MAP if seen.needs_mapping else seen.problem] if seen.problem else seen.notes
        lines = [shortened(note, 400) for note in notes[:_SHOWN_NOTES]]
        if more := len(notes) - len(lines):
            lines.append(f"And {more} more; point here to read them.")
        self.notice.setText("\n".join(lines))
        self.notice.setToolTip(tip("\n".join(notes)))
        self._notice.setVisible(bool(notes))
        self.understood.show_preview(seen)
        anything = bool(self._other_files) or not all(each.problem for each in self._previews)
        self.go.setEnabled(anything and not self._reading)
        self._show_sheet()

    def _show_sheet(self) -> None:
        sheet = self._sheet
        shared = sheet.name in self._wanted.exhibits
        self.everywhere.setVisible(sheet.use in (Use.EXHIBIT, Use.NONE) and len(self._seen.sheets) > 1)
        self.everywhere.setChecked(shared)
        if sheet.columns:
            self._about.setText(f"The headings are in row {sheet.header_row}. Check what each column holds.")
        else:
            self._about.setText("It is shown with the items that name it." * bool(sheet.name and not shared))
        self.columns.show_sheet(sheet)

    def _map(self, heading: str, role: Role) -> None:
        self._change(columns=mapped(self._wanted.columns, self._sheet, heading, role))

    def _share_sheet(self, shared: bool) -> None:
        name, exhibits = self._sheet.name, self._wanted.exhibits
        self._change(exhibits=(*(other for other in exhibits if other != name), *[name] * shared))

    def _change(self, **changes: Any) -> None:
        self._layouts[self.file.currentIndex()] = replace(self._wanted, **changes)
        # The benchmark's name changes nothing that is shown.
        if "benchmark" not in changes:
            self._catch_up()

    def _catch_up(self) -> None:
        """One reading at a time; choices made meanwhile are read next. Only what was seen is imported."""
        if self._reading or self._finished:
            return
        pairs = enumerate(zip(self._previews, self._layouts, strict=True))
        stale = (
            at
            for at, (seen, wanted) in pairs
            if replace(wanted, benchmark=seen.layout.benchmark) != seen.layout
        )
        if (at := next(stale, None)) is None:
            self._show()
            return
        self._reading = True
        self.go.setEnabled(False)
        self.headline.setText("Reading it again…")
        path, layout = self._previews[at].path, self._layouts[at]
        self._context.run_job(
            "Reading",
            preview,
            path,
            layout,
            done=partial(self._read, at, layout),
            failed=partial(self._failed, at, layout),
        )

    def _read(self, at: int, asked: Layout, seen: Preview) -> None:
        if self._layouts[at] is asked:
            self._layouts[at] = seen.layout
        self._previews[at], self._reading = seen, False
        self._catch_up()

    def _failed(self, at: int, asked: Layout, problem: str) -> None:
        self._read(at, asked, Preview(self._previews[at].path, asked, "", problem=problem))

    def _confirm(self) -> None:
        pairs = zip(self._previews, self._layouts, strict=True)
        self.confirmed.emit([replace(seen, layout=layout) for seen, layout in pairs])
        self.accept()


def _picker() -> QComboBox:
    policy = QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
    return QComboBox(sizeAdjustPolicy=policy, minimumContentsLength=16)


def _headline(seen: Preview) -> str:
    if seen.problem:
        return "This file cannot be imported yet"
    counts = ((seen.items, "item"), (seen.answers, "model answer"))
    found = " and ".join(counted(count, noun) for count, noun in counts if count)
    is_whole = len(seen.entries) == (seen.items or seen.answers)
    return found if is_whole else f"{found}; the first {len(seen.entries)} are shown"
