import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from task_packs.model.exhibits import Column, Table
from task_packs.model.instances import Instance
from tests.made import GUIDELINE, PAID
from widgets.exhibits.item_view import ItemView

CLAIMS = Table(
    "claims",
    "Claims",
    (Column("claim", "Claim"), Column("paid", "Paid", "number", 0)),
    (("007", 900), ("=1+1", 12000), ("C-3", None), ("C-4", 80)),
)
ITEM = Instance(benchmark="test", id="a", task="T", question="Sum it.", exhibits=(GUIDELINE, PAID, CLAIMS))


@pytest.fixture
def view(qtbot):
    made = ItemView()
    qtbot.addWidget(made)
    made.resize(600, 700)
    made.show()
    made.show_item(ITEM, ITEM.exhibits)
    return made


def test_two_exhibits_show_at_once_and_more_can_join_them(view):
    assert list(view.cards) == ["paid", "claims"]
    view.chips.button("guideline").click()
    assert all(card.isVisible() for card in view.cards.values()) and len(view.cards) == 3


def test_a_selection_is_summed_and_copied_with_its_headers(view, qtbot):
    card = view.cards["paid"]
    card.table.setCurrentIndex(card.table.rows.index(0, 0))
    for key in (Qt.Key.Key_Right, Qt.Key.Key_Down):
        qtbot.keyClick(card.table, key, Qt.KeyboardModifier.ShiftModifier)
    assert card.title.text().startswith("Sum 5,360")
    qtbot.keyClick(card.table, Qt.Key.Key_C, Qt.KeyboardModifier.ControlModifier)
    assert QApplication.clipboard().text() == "Accident year\t12\t24\n2021\t1000\t1500\n2022\t1100\t1760\n"
    view.cards["claims"].table.copy()
    assert "\n'=1+1\t12000\n" in QApplication.clipboard().text()
    # The offscreen clipboard must not outlive the interpreter with Python's data in it.
    QApplication.clipboard().clear()


def test_sorting_and_filtering_do_not_move_an_anchor(view, qtbot, qtmodeltester):
    card = view.cards["claims"]
    card.table.horizontalHeader().sectionClicked.emit(1)
    assert [card.table.rows.text(row, 0) for row in range(4)] == ["C-4", "007", "=1+1", "C-3"]
    card.table.setCurrentIndex(card.table.rows.index(0, 1))
    anchor = view.selected_anchor()
    assert (anchor.cells, anchor.quote) == (((3, "paid"),), "C-4: Paid = 80")
    qtbot.keyClicks(card.filter, "12000")
    assert card.table.rows.rowCount() == 1
    view.reveal(anchor)
    assert card.table.currentIndex().data() == "80"
    qtmodeltester.check(card.table.rows)


def test_the_next_items_table_opens_at_its_first_row(view, qapp):
    long = [Table("claims", "Claims", CLAIMS.columns, tuple((n, at) for at in range(200))) for n in "ab"]
    view.show_item(ITEM, long[:1])
    qapp.processEvents()
    view.cards["claims"].table.reveal([(150, "paid")])
    assert view.cards["claims"].table.rowAt(0) > 0
    view.show_item(ITEM, long[1:])
    qapp.processEvents()
    assert view.cards["claims"].table.rowAt(0) == 0
