from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtWidgets import QApplication, QMenu

from widgets.figured import Figured
from widgets.listing import Listing


def test_worded_figures_sort_by_value_and_the_whole_table_is_copied_as_shown(qtbot):
    qtbot.addWidget(listing := Listing("Times", ("Who", "Time", "Hours")))
    listing.show_rows([("=A", Figured.of("10 min", 600), 2.0), ("B", Figured.of("2 min", 120), 1.5)])
    listing.sortByColumn(1, Qt.SortOrder.AscendingOrder)
    listing.grab()
    listing.contextMenuEvent(QContextMenuEvent(QContextMenuEvent.Reason.Mouse, QPoint(), QPoint()))
    (menu := listing.findChild(QMenu)).actions()[1].trigger()
    menu.close()
    copied = QApplication.clipboard().text()
    QApplication.clipboard().clear()
    assert copied.splitlines() == ["Who\tTime\tHours", "B\t2 min\t1.5", "'=A\t10 min\t2.0"]
