import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QApplication

from widgets.charts.blocks import Plot, Point, Row, Sheet, Stat, Unit
from widgets.charts.marks import Dot
from widgets.charts.page_view import PageView
from widgets.charts.sheet_model import SheetModel


def share(right, tried=1000):
    return Stat(right / tried, Unit.SHARE, 0.25, 0.75, right, tried, behind=lambda: [right])


def sheet(rows, columns=1, **options):
    return Sheet(
        title="T", labels=("Taker",), columns=[f"c{n}" for n in range(columns)], rows=rows, **options
    )


SMALL = sheet(
    [Row(("=A1",), [share(500)]), Row(("unknown",), [Stat()]), Row(("😀 " * 90,), [share(300)])], bar=0
)


@pytest.fixture
def page(qtbot):
    qtbot.addWidget(view := PageView())
    view.resize(1100, 600)
    view.show()
    return view


def test_the_model_is_valid(qtmodeltester):
    qtmodeltester.check(SheetModel(SMALL))


def test_a_sorted_table_opens_the_row_on_show_and_copies_numbers(page, qtbot):
    page.show_blocks([SMALL])
    [table] = page.sheets
    page.grab()
    qtbot.mouseClick(table.horizontalHeader().viewport(), Qt.MouseButton.LeftButton, pos=QPoint(40, 8))
    table.setCurrentIndex(table.figures.index(0, 0))
    with qtbot.waitSignal(page.opened) as opened:
        qtbot.keyClick(table, Qt.Key.Key_Return)
    assert opened.args[0].behind() == [300]
    qtbot.keyClick(table, Qt.Key.Key_C, Qt.KeyboardModifier.ControlModifier)
    lines = [line.split("\t") for line in QApplication.clipboard().text().splitlines()]
    QApplication.clipboard().clear()
    assert lines[0] == ["Taker", "c0", "c0, 95% low", "c0, 95% high", "c0, count", "c0, out of"]
    assert lines[2:] == [["'=A1", "0.5", "0.25", "0.75", "500", "1000"], ["unknown", "", "", "", "", ""]]


def test_a_tall_table_keeps_its_headings_in_sight(page, qtbot):
    page.show_blocks([sheet([Row((f"r{n}",), [share(n)] * 11) for n in range(40)], 11, heat=True)])
    [table] = page.sheets
    qtbot.waitUntil(lambda: page.verticalScrollBar().maximum() > 700)
    assert not table.horizontalScrollBar().isVisible()
    assert not table.verticalScrollBar().isVisible()
    page.verticalScrollBar().setValue(700)
    assert table.horizontalHeader().mapTo(page, QPoint()).y() == 0


def test_a_page_that_is_shown_afresh_keeps_its_place_and_height_at_every_step(page, qtbot):
    blocks = [sheet([Row((f"r{n}",), [share(n)] * 3) for n in range(12)], 3)] * 4
    page.show_blocks(blocks)
    qtbot.waitUntil(lambda: not page.building)
    (bar := page.verticalScrollBar()).setValue(900)
    before = page.widget().height()
    page.show_blocks(blocks, keep_place=True)
    seen = set()
    while page.building:
        seen.add((bar.value(), page.widget().height(), page.sheets[-1].parent().height()))
        QApplication.processEvents()
    assert seen == {(900, before, page.sheets[0].parent().height())} and len(page.sheets) == 4


def test_a_point_opens_its_items(page, qtbot):
    points = [Point(f"m{n}", Stat(0.01 * n, Unit.DOLLARS), share(300 + 100 * n)) for n in range(3)]
    page.show_blocks([Plot(title="P", x_title="Cost", y_title="Accuracy", points=points)])
    [plot] = page.plots
    page.grab()
    dot = [mark for mark in plot.marks() if isinstance(mark, Dot)][2]
    with qtbot.waitSignal(page.opened) as opened:
        qtbot.mouseClick(plot, Qt.MouseButton.LeftButton, pos=QPoint(round(dot.x), round(dot.y)))
    assert (opened.args[0].behind(), opened.args[1]) == ([500], "m2")
