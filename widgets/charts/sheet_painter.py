"""Measures and paints the headings and cells of a sheet."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QTextLayout, QTextOption

from widgets.charts.blocks import Row, Sheet, Stat, bar_range, shade, tint
from widgets.charts.marks import bar_marks
from widgets.charts.painting import paint_marks
from widgets.theme import colour, font, is_dark, metrics

_PAD = 8
_BAR = 104
_USUAL_LABEL, _WIDEST_LABEL, _WIDEST_CELL = 15, 30, 15
"""In heights of a line."""
_HEADING_LINES = 4
_ALIGN = Qt.AlignmentFlag


@dataclass(frozen=True)
class Plan:
    labels: int
    """The width of the rows' labels."""
    columns: list[int]
    heading: int
    row: int
    stacked: bool
    """Counts go under the interval, not beside it."""


class SheetPainter:
    def __init__(self, sheet: Sheet) -> None:
        self._sheet, self._span = sheet, bar_range(sheet)
        self._stats = [[row.stats[at] for row in sheet.rows] for at in range(len(sheet.columns))]
        self._aligned = [
            _ALIGN.AlignHCenter if sheet.heat else _ALIGN.AlignLeft if sheet.worded(at) else _ALIGN.AlignRight
            for at in range(len(sheet.columns))
        ]
        self._measured_at = 0

    def _measure(self) -> None:
        rows, self._measured_at = self._sheet.rows, font().pixelSize()
        texts = [({stat.text for stat in stats}, set(map(self._detail, stats))) for stats in self._stats]
        self._needs = {stacked: self._column_needs(texts, stacked) for stacked in (False, True)}
        self._label_need = max(
            _widest("body", (row.labels[0] for row in rows)),
            _widest("small", (" · ".join(row.labels[1:]) for row in rows)),
            _widest("small", [" · ".join(self._sheet.labels)]),
        )

    def plan(self, width: int) -> Plan:
        """Labels are served first, then columns share what is spare."""
        if self._measured_at != font().pixelSize():
            self._measure()
        sheet, line, small = self._sheet, metrics().height(), metrics("small")
        least = min(self._label_need, _USUAL_LABEL * line)
        stacked = least + sum(self._needs[False][0]) > width
        needs, details = self._needs[stacked]
        labels = max(least, min(self._label_need, _WIDEST_LABEL * line, width - sum(needs)))
        spare = min(max(width - labels - sum(needs), 0) // len(needs), 70 if sheet.heat else 110)
        columns = [need + spare for need in needs]
        heading = max(
            len(_wrapped(text, "small", room - 2 * _PAD - _BAR * (at == sheet.bar)))
            for at, (text, room) in enumerate(zip(sheet.columns, columns, strict=True))
        )
        heading = min(heading, _HEADING_LINES) * small.height() + 10
        row = line + small.height() * max(details, len(sheet.labels) > 1) + 10
        return Plan(labels, columns, heading, row, stacked)

    def heading(self, painter: QPainter, rect: QRect, at: int, arrow: str = "") -> None:
        """Column -1 is the rows' labels."""
        painter.fillRect(rect, colour("panel"))
        self._rule(painter, rect)
        text = arrow + (self._sheet.columns[at] if at >= 0 else " · ".join(self._sheet.labels))
        box = rect.adjusted(_PAD * (at >= 0), 0, -_PAD - _BAR * (at == self._sheet.bar), -5)
        lines = _wrapped(text, "small", box.width(), box.height() // metrics("small").height())
        box.setTop(box.bottom() - len(lines) * metrics("small").height())
        ink = "text" if arrow else "muted"
        align = self._aligned[at] if at >= 0 else _ALIGN.AlignLeft
        _write(painter, box, align, [(line, "small", ink) for line in lines])

    def labels(self, painter: QPainter, rect: QRect, row: Row) -> None:
        self._rule(painter, rect)
        (first, *rest), box = row.labels, rect.adjusted(0, 0, -_PAD, 0)
        under = [(" · ".join(rest), "small", "muted")] if rest else []
        room = (box.height() - 6) // metrics().height() - len(under)
        lines = [(line, "body", "text") for line in _wrapped(first, "body", box.width(), max(room, 1))]
        _write(painter, box, _ALIGN.AlignLeft, lines + under)

    def cell(self, painter: QPainter, rect: QRect, row: Row, at: int, *, ringed: bool, stacked: bool) -> None:
        sheet, stat, tile = self._sheet, row.stats[at], QRectF(rect.adjusted(1, 1, -1, -1))
        self._rule(painter, rect)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        if sheet.heat:
            red, green, blue, opacity = tint(shade(stat, row) or 0)
            for fill in (colour("inset"), QColor(red, green, blue, round(opacity * 255))):
                painter.setBrush(fill)
                painter.drawRoundedRect(tile, 4, 4)
        if ringed:
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.setPen(colour("accent"))
            painter.drawRoundedRect(tile.adjusted(0.5, 0.5, -0.5, -0.5), 4, 4)
        box = rect.adjusted(_PAD, 0, -_PAD - _BAR * (at == sheet.bar), 0)
        toned = stat.tone in ("good", "bad") and not sheet.heat
        ink = "muted" if stat.text in ("0", "–") else stat.tone if toned else "text"
        lines = [
            (detail, "small", "text" if sheet.heat and is_dark() else "muted")
            for detail in _lines(self._detail(stat), stacked)
        ]
        _write(
            painter, box, self._aligned[at], [(stat.text, "body" if stat.words else "figures", ink), *lines]
        )
        if at == sheet.bar:
            painter.translate(box.right() + _PAD, box.top())
            paint_marks(painter, bar_marks(stat, self._span, _BAR - _PAD, box.height()))

    def _detail(self, stat: Stat) -> str:
        return stat.detail if self._sheet.details else stat.aside

    def _rule(self, painter: QPainter, rect: QRect) -> None:
        if not self._sheet.heat:
            painter.fillRect(rect.left(), rect.bottom(), rect.width(), 1, colour("line"))

    def _column_needs(self, texts: list[tuple[set[str], set[str]]], stacked: bool) -> tuple[list[int], int]:
        """Each column's width, and the most lines under any figure."""
        line, needs, most = metrics().height(), [], 0
        for at, (heading, (figures, under)) in enumerate(zip(self._sheet.columns, texts, strict=True)):
            details = [_lines(detail, stacked) for detail in under]
            most = max([most, *map(len, details)])
            need = max(
                _widest("figures", figures),
                _widest("small", (text for lines in details for text in lines)),
                min(
                    _widest("small", heading.replace("/", "/ ").split()) + 2, (4 if stacked else 5) * line + 4
                ),
                math.ceil(metrics("small").horizontalAdvance(heading) / (3.2 if stacked else 2.2)) + 2 * _PAD,
            )
            needs.append(min(need, _WIDEST_CELL * line) + _BAR * (at == self._sheet.bar))
        return [max(needs)] * len(needs) if self._sheet.heat else needs, most


def _lines(detail: str, stacked: bool) -> list[str]:
    return [*filter(None, detail.split(" · ") if stacked else [detail])]


def _widest(kind: str, texts: Iterable[str]) -> int:
    longest = sorted(set(texts), key=len)[-12:]
    return max(map(metrics(kind).horizontalAdvance, longest), default=0) + 2 * _PAD + 1


def _wrapped(text: str, kind: str, width: int, most: int = 99) -> list[str]:
    """The last line takes whatever is left."""
    layout, option, lines = (
        QTextLayout(text := " ".join(text.split()), font(kind)),
        QTextOption(),
        list[str](),
    )
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    layout.setTextOption(option)
    layout.beginLayout()
    # Qt counts in UTF-16.
    units = text.encode("utf-16-le")
    while len(lines) < most and (line := layout.createLine()).isValid():
        line.setLineWidth(width)
        start = line.textStart()
        end = None if len(lines) == most - 1 else 2 * (start + line.textLength())
        lines.append(units[2 * start : end].decode("utf-16-le").strip())
    layout.endLayout()
    return lines


def _write(painter: QPainter, box: QRect, align: Qt.AlignmentFlag, lines: list[tuple[str, str, str]]) -> None:
    """Lines of text, each with its font and colour, centred from top to bottom."""
    top = box.top() + (box.height() - sum(metrics(kind).height() for _, kind, _ in lines)) // 2
    for text, kind, ink in lines:
        ruler = metrics(kind)
        painter.setFont(font(kind))
        painter.setPen(colour(ink))
        shown = ruler.elidedText(" ".join(text.split()), Qt.TextElideMode.ElideMiddle, box.width() + 2)
        place = QRect(box.left(), top, box.width(), ruler.height())
        painter.drawText(place, align | Qt.TextFlag.TextDontClip, shown)
        top += ruler.height()
