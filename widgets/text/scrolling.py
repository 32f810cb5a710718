"""A scroll area over rows whose true heights are learnt only as they come into view."""

from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QAbstractScrollArea, QFrame


class LazyRows(QAbstractScrollArea):
    """The place is kept as a row and an offset into it, so a corrected estimate never moves the text."""

    height_changed = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        # A bar that came and went would change the width, and with it every height.
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.verticalScrollBar().setSingleStep(24)
        self.heights: list[int] = []
        self.top, self.offset = 0, 0
        self.content_height = 0
        self._syncing = False

    def measure(self, row: int) -> int:
        raise NotImplementedError

    def visible_rows(self) -> Iterator[tuple[int, int]]:
        """Each with its top edge."""
        y = -self.offset
        for row in range(self.top, len(self.heights)):
            if y >= self.viewport().height():
                return
            yield row, y
            y += self.heights[row]

    def scroll_to(self, row: int, offset: int) -> None:
        """Puts a point of a row at the top edge, or as near as the ends allow."""
        self.top, self.offset = 0, 0
        if self.heights and self.isVisible():
            self.top, self.offset = self._walk(row, offset)
            last, below = self._walk(self.top, self.offset + self.viewport().height())
            if below > self.heights[last]:
                self.top, self.offset = self._walk(last, self.heights[last] - self.viewport().height())
        elif self.heights:
            self.top, self.offset = row, offset
        self._sync_bar()
        self.viewport().update()

    def bring_into_view(self, row: int, top: int, bottom: int) -> None:
        """Scrolls no further than it takes to show that stretch of a row."""
        y = dict(self.visible_rows()).get(row)
        height = self.viewport().height()
        if y is None:
            self.scroll_to(row, top if row < self.top else bottom - height)
        elif y + top < 0:
            self.scroll_to(row, top)
        elif y + bottom > height:
            self.scroll_to(row, bottom - height)

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        if self._syncing or not self.heights:
            return
        bar = self.verticalScrollBar()
        if bar.value() == bar.maximum():
            self.scroll_to(len(self.heights) - 1, self.measure(len(self.heights) - 1))
        elif abs(dy) <= self.viewport().height() and bar.value() and not bar.isSliderDown():
            self.scroll_to(self.top, self.offset - dy)
        else:
            tops = list(accumulate(self.heights, initial=0))
            row = bisect_right(tops, bar.value()) - 1
            self.scroll_to(row, (bar.value() - tops[row]) * self.measure(row) // self.heights[row])

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.scroll_to(self.top, self.offset)

    def showEvent(self, event: object) -> None:
        self.scroll_to(self.top, self.offset)

    def _walk(self, row: int, offset: int) -> tuple[int, int]:
        self.heights[row] = self.measure(row)
        while offset < 0 and row:
            row -= 1
            self.heights[row] = self.measure(row)
            offset += self.heights[row]
        while offset >= self.heights[row] and row + 1 < len(self.heights):
            offset -= self.heights[row]
            row += 1
            self.heights[row] = self.measure(row)
        return row, max(offset, 0)

    def _sync_bar(self) -> None:
        bar, total, page = self.verticalScrollBar(), sum(self.heights), self.viewport().height()
        self._syncing = True
        bar.setRange(0, max(total - page, 0))
        bar.setPageStep(page)
        bar.setEnabled(total > page)
        if not bar.isSliderDown():
            bar.setValue(sum(self.heights[: self.top]) + self.offset)
        self._syncing = False
        if total != self.content_height:
            self.content_height = total
            self.height_changed.emit(total)
