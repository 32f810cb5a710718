"""A triangle's view by calendar period, where a change on one diagonal moves every line at once."""

import pyqtgraph as pg
from PySide6.QtCore import QEvent, Signal
from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QCheckBox, QLabel, QVBoxLayout, QWidget

from task_packs.model.exhibits import format_cell
from task_packs.model.triangle_views import View, calendar_periods, usual_figure

_SYMBOLS = ("o", "s", "t1", "d", "t", "p", "star", "h", "+", "x")
_MOST_LABELS = 12
_BOLD_LINES = 4


class DiagonalChart(QWidget):
    """A line for each age. Lines differ in symbol as well as colour."""

    cell_chosen = Signal(int, str)
    """The row and column id of a point that was clicked."""

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._view: View | None = None
        self.plot = pg.PlotWidget(enableMenu=False)
        self.plot.setMouseEnabled(x=False, y=False)
        self.plot.hideButtons()
        self.plot.setMinimumHeight(220)
        self.plot.setAccessibleName("Chart by calendar period")
        self._legend = pg.LegendItem(frame=False, verSpacing=-6)
        self.plot.getPlotItem().layout.addItem(self._legend, 2, 3)
        self.indexed = QCheckBox("Relative to the usual figure at each age")
        self.indexed.setChecked(True)
        self.indexed.toggled.connect(self._draw)
        self._empty = QLabel("This view has no figures to chart.")
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        for widget in (self.plot, self._empty, self.indexed):
            layout.addWidget(widget)

    def show_view(self, view: View) -> None:
        self._view = view
        self._draw()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange:
            self._draw()

    def _draw(self) -> None:
        if self._view is None:
            return
        view, indexed = self._view, self.indexed.isChecked()
        text = self.palette().color(QPalette.ColorRole.Text)
        self.plot.clear()
        self._legend.clear()
        self._legend.setLabelTextColor(text)
        self.plot.setBackground(self.palette().color(QPalette.ColorRole.Base))
        periods, names = calendar_periods(view.triangle)
        lines = [(column, figures) for column, figures in view.columns() if figures]
        for number, (column, figures) in enumerate(lines):
            scale = abs(usual_figure(figures)) if indexed else 1
            if not scale:
                continue
            colour = self._colour(number, len(lines))
            # Late ages hold few claims, and their noise would hide a step in the early ones.
            colour.setAlphaF(1 if number < _BOLD_LINES else 0.3)
            line = self.plot.plot(
                [periods[row, column.id] for row in figures],
                [figure / scale for figure in figures.values()],
                data=[
                    (
                        row,
                        column.id,
                        f"{view.triangle.origins[row]}, {column.title}: {format_cell(f, column)}",
                    )
                    for row, f in figures.items()
                ],
                pen=pg.mkPen(colour, width=1.5),
                symbol=_SYMBOLS[number % len(_SYMBOLS)],
                symbolSize=8,
                symbolPen=colour,
                symbolBrush=colour,
                antialias=True,
            )
            line.scatter.opts.update(hoverable=True, tip=lambda x, y, data: data[2])
            line.sigPointsClicked.connect(lambda _, points: self.cell_chosen.emit(*points[0].data()[:2]))
            if number < _MOST_LABELS:
                self._legend.addItem(line, column.title)
        self._empty.setVisible(not self.plot.listDataItems())
        self._label_axes(names, f"{view.label}, relative" if indexed else view.label, text)

    def _label_axes(self, names: dict[int, str], title: str, text: QColor) -> None:
        for side, label in (("bottom", "Calendar period"), ("left", title)):
            axis = self.plot.getAxis(side)
            axis.enableAutoSIPrefix(False)
            axis.setPen(self.palette().color(QPalette.ColorRole.Mid))
            axis.setTextPen(text)
            axis.setLabel(label, color=text.name())
        self.plot.getAxis("bottom").setTicks([list(names.items())[:: -(len(names) // _MOST_LABELS + 1)]])
        self.plot.showGrid(y=True, alpha=0.25)

    def _colour(self, number: int, count: int) -> QColor:
        """Hues turn from the palette's own accent, at a lightness that shows on its background."""
        accent = self.palette().color(QPalette.ColorRole.Link)
        dark = self.palette().color(QPalette.ColorRole.Base).lightnessF() < 0.5
        hue = (max(accent.hslHueF(), 0) + 0.85 * number / count) % 1
        return QColor.fromHslF(hue, 0.65, 0.65 if dark else 0.42)
