"""A page of results: its blocks as cards in one scrolling column."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import groupby, zip_longest
from typing import cast

from PySide6.QtCore import QEvent, QModelIndex, QPoint, Qt, QTimer, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QApplication, QComboBox, QHBoxLayout, QScrollArea, QWidget

from widgets.charts.blocks import Block, Passage, Picker, Plot, Sheet
from widgets.charts.plot_view import PlotView
from widgets.charts.sheet_view import SheetView
from widgets.parts import STRETCH, button, column, frame, label, row
from widgets.theme import metrics

_AROUND_A_TABLE = 140
"""Room for a card's title, note and margins."""
_LAYOUT_ROUNDS = 4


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
        self._cards: list[QWidget] = []
        self._coming = deque[Callable[[], QWidget]]()
        self._placed = 0
        self._builder = QTimer(self, interval=1)
        self._builder.timeout.connect(self._build)
        self._column = column(STRETCH, spacing=8)
        page = frame(self._column, "")
        page.setObjectName("scrolled")
        self.setWidget(page)
        self.verticalScrollBar().valueChanged.connect(self._pin_headings)

    @property
    def building(self) -> bool:
        return bool(self._coming)

    def show_blocks(self, blocks: Sequence[Block], *, keep_place: bool = False) -> None:
        """A card at a time, so that a long page does not hold up the window."""
        self._begin(keep_place=keep_place)
        for are_pickers, group in groupby(blocks, lambda block: isinstance(block, Picker)):
            if are_pickers:
                self._coming.append(partial(self._choices, cast(list[Picker], list(group))))
            else:
                self._coming += (partial(self._card, b) for b in group if not isinstance(b, Picker))
        self._build()
        # Choices alone would flash as an empty page.
        if self._coming and self.pickers:
            self._build()

    def show_widget(self, content: QWidget) -> None:
        self._begin(keep_place=False)
        self._cards.append(content)
        self._column.insertWidget(0, content, 1000)
        content.show()

    def _begin(self, *, keep_place: bool) -> None:
        """To keep the place, each old card stays until its successor is ready."""
        self._coming.clear()
        self._builder.stop()
        self._placed = 0
        self.sheets, self.plots, self.pickers = [], [], {}
        if not keep_place:
            self._drop(0, None)
            self.verticalScrollBar().setValue(0)

    def _build(self) -> None:
        card, at, focused = self._coming.popleft()(), self._placed, self.focusWidget()
        self._column.insertWidget(at, card)
        self._cards.insert(at, card)
        self._placed += 1
        card.show()
        if focused and focused.hasFocus() and (box := self.pickers.get(focused.accessibleName())):
            box.setFocus()
        self._drop(at + 1, at + 2 if self._coming else None)
        self._limit_heights(self.sheets[-1:])
        self._builder.start() if self._coming else self._builder.stop()
        # A table's height follows from its width, and the page's from that. Nothing is painted in between.
        for _ in range(_LAYOUT_ROUNDS):
            QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
        self._pin_headings()

    def _drop(self, start: int, end: int | None) -> None:
        for old in self._cards[start:end]:
            self._column.removeWidget(old)
            old.hide()
            # It may be the sender of the signal that led here.
            old.deleteLater()
        del self._cards[start:end]

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._limit_heights(self.sheets)

    def _limit_heights(self, sheets: Sequence[SheetView]) -> None:
        for sheet in sheets:
            sheet.limit_height(max(self.height() - _AROUND_A_TABLE, 260))

    def _pin_headings(self) -> None:
        for sheet in self.sheets:
            sheet.pin_headings(-sheet.mapTo(self, QPoint()).y())

    def _follow(self, sheet: SheetView, cell: QModelIndex, _: QModelIndex) -> None:
        """The keyboard's cell stays in sight, and clear of the headings."""
        if sheet.hasFocus() and not QApplication.mouseButtons() and (page := self.widget()):
            centre = sheet.viewport().mapTo(page, sheet.visualRect(cell).center())
            self.ensureVisible(0, centre.y(), 0, sheet.plan.heading + sheet.plan.row)

    def _choices(self, pickers: Sequence[Picker]) -> QWidget:
        return frame(row(*map(self._picker, pickers), STRETCH), "")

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
