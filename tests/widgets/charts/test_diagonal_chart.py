from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPalette

from task_packs.model.exhibits import Triangle
from task_packs.model.triangle_views import views_of
from widgets.charts.diagonal_chart import DiagonalChart

PAID = Triangle("paid", "Paid", ("2020", "2021", "2022"), (12, 24, 36), ((100, 200, 250), (300, 450), (120,)))


def shown_chart(qtbot):
    chart = DiagonalChart()
    qtbot.addWidget(chart)
    chart.show_view(views_of(PAID)[1])
    with qtbot.waitExposed(chart):
        chart.show()
    return chart


def points(chart):
    return [list(zip(*line.getData(), strict=True)) for line in chart.plot.listDataItems()]


def test_a_diagonal_shares_one_position_and_averages_are_left_out(qtbot):
    chart = shown_chart(qtbot)
    assert points(chart) == [[(24, 1), (36, 0.75)], [(36, 1)]]
    chart.indexed.click()
    assert points(chart) == [[(24, 2), (36, 1.5)], [(36, 1.25)]]


def test_clicking_a_point_names_its_cell(qtbot):
    chart = shown_chart(qtbot)
    chart.grab()
    point = chart.plot.listDataItems()[0].scatter.points()[1].pos()
    place = chart.plot.mapFromScene(chart.plot.getViewBox().mapViewToScene(point))
    with qtbot.waitSignal(chart.cell_chosen) as chosen:
        qtbot.mouseClick(chart.plot.viewport(), Qt.MouseButton.LeftButton, pos=place)
    assert chosen.args == [1, "24"]


def test_the_chart_follows_the_palette(qtbot):
    chart = shown_chart(qtbot)
    palette = chart.palette()
    palette.setColor(QPalette.ColorRole.Base, QColor("#101010"))
    chart.setPalette(palette)
    assert chart.plot.backgroundBrush().color().name() == "#101010"
