"""A page of results: its blocks as cards in one scrolling column."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import zip_longest

from PySide6.QtCore import QModelIndex, QPoint, Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QApplication, QComboBox, QHBoxLayout, QScrollArea, QWidget

from widgets.charts.blocks import Block, Passage, Picker, Plot, Sheet
from widgets.charts.plot_view import PlotView
from widgets.charts.sheet_view import SheetView
from widgets.parts import STRETCH, Part, button, column, frame, label, row
from widgets.theme import metrics

_AROUND_A_TABLE = 140
"""Room for a card's title, note and margins."""


class PageView(QScrollArea):
    opened = Signal(object, str)
    """The stat, and words for it."""
    picked = Signal(str, str)
    """A picker's label, and the option."""

    def __init__(self) -> None:
        super().__init__(widgetResizable=True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.sheets: list[SheetView] = []
        self.plots: list[PlotView] = []
        self.pickers: dict[str, QComboBox] = {}
        self.verticalScrollBar().valueChanged.connect(self._pin_headings)

    def show_blocks(self, blocks: Sequence[Block], *, keep_place: bool = False) -> None:
        focused = next((name for name, box in self.pickers.items() if box.hasFocus()), None)
        self._forget()
        cards: list[Part] = []
        choices: QHBoxLayout | None = None
        for block in blocks:
            if not isinstance(block, Picker):
                cards.append(self._card(block))
                choices = None
                continue
            if choices is None:
                cards.append(choices := row(STRETCH))
            choices.insertLayout(choices.count() - 1, self._picker(block))
        self._place(frame(column(*cards, STRETCH, spacing=8), ""), keep_place=keep_place)
        if focused in self.pickers:
            self.pickers[focused].setFocus()

    def show_widget(self, content: QWidget) -> None:
        self._forget()
        self._place(content, keep_place=False)

    def _forget(self) -> None:
        self.sheets, self.plots, self.pickers = [], [], {}

    def _place(self, content: QWidget, *, keep_place: bool) -> None:
        place = self.verticalScrollBar().value() * keep_place
        if old := self.takeWidget():
            # It may be the sender of the signal that led here.
            old.deleteLater()
        content.setObjectName("scrolled")
        self.setWidget(content)
        self._limit_heights()
        if layout := content.layout():
            layout.activate()
        self.verticalScrollBar().setValue(place)
        self._pin_headings()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._limit_heights()

    def _limit_heights(self) -> None:
        for sheet in self.sheets:
            sheet.limit_height(max(self.height() - _AROUND_A_TABLE, 260))

    def _pin_headings(self) -> None:
        for sheet in filter(self.isAncestorOf, self.sheets):
            sheet.pin_headings(-sheet.mapTo(self, QPoint()).y())

    def _follow(self, sheet: SheetView, cell: QModelIndex, _: QModelIndex) -> None:
        """The keyboard's cell stays in sight, and clear of the headings."""
        if sheet.hasFocus() and not QApplication.mouseButtons() and (page := self.widget()):
            centre = sheet.viewport().mapTo(page, sheet.visualRect(cell).center())
            self.ensureVisible(0, centre.y(), 0, sheet.plan.heading + sheet.plan.row)

    def _picker(self, picker: Picker) -> QHBoxLayout:
        box = self.pickers[picker.label] = QComboBox()
        box.setAccessibleName(picker.label)
        box.addItems(picker.options)
        box.setCurrentText(picker.chosen)
        box.setMaximumWidth(320)
        box.currentTextChanged.connect(partial(self.picked.emit, picker.label))
        return row(label(picker.label, "muted"), box, margin=4)

    def _card(self, block: Sheet | Plot | Passage) -> QWidget:
        heading = row(label(block.title, "title", wrap=True))
        if isinstance(block, Passage):
            return frame(column(heading, *_paragraphs(block), spacing=8, margin=14))
        view: SheetView | PlotView
        if isinstance(block, Sheet):
            self.sheets.append(view := SheetView(block))
            view.selectionModel().currentChanged.connect(partial(self._follow, view))
            heading.setStretch(0, 1)
            heading.addWidget(button("Copy", view.copy, "link"))
        else:
            self.plots.append(view := PlotView(block))
        view.opened.connect(self.opened)
        notes = [label(block.note, "muted", wrap=True)] if block.note else []
        return frame(column(heading, *notes, view, spacing=4, margin=14))


def _paragraphs(passage: Passage) -> Iterator[QHBoxLayout]:
    for name, paragraph in zip_longest(passage.headings, passage.paragraphs):
        text = label(paragraph, wrap=True)
        text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        text.setMaximumWidth(60 * metrics().height())
        line = row(STRETCH)
        line.insertWidget(0, text, 100)
        if name:
            line.insertWidget(0, heading := label(name, "strong"), 0, Qt.AlignmentFlag.AlignTop)
            heading.setFixedWidth(max(map(metrics("strong").horizontalAdvance, passage.headings)) + 16)
        yield line
