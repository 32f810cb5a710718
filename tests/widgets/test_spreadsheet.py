import io

import openpyxl
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from task_packs.model.errors import UserError
from widgets.spreadsheet import formulas
from widgets.spreadsheet.areas import Area, references
from widgets.spreadsheet.view import Spreadsheet, load
from widgets.spreadsheet.workbook import Workbook


def press(*keys):
    """Text is typed and <Ctrl+D> is pressed, wherever the focus is."""
    for key in keys:
        if key.startswith("<"):
            QTest.keySequence(QApplication.focusWidget(), QKeySequence(key[1:-1]))
        else:
            for letter in key:
                QTest.keyClicks(QApplication.focusWidget(), letter)


def area(name):
    return next(references(name)).area


def contents(sheet, name):
    cells = area(name)
    return [sheet.book.content((row, column)) for row in cells.rows for column in cells.columns]


def middle(sheet, name):
    return sheet.grid.rectangle(area(name)).center()


def drag(sheet, start, end):
    view = sheet.grid.viewport()
    QTest.mousePress(view, Qt.MouseButton.LeftButton, pos=start)
    QTest.mouseMove(view, end)
    QTest.mouseRelease(view, Qt.MouseButton.LeftButton, pos=end)


@pytest.fixture
def sheet(qtbot, monkeypatch):
    monkeypatch.setattr("widgets.spreadsheet.view._PATIENCE_SECONDS", None)
    sheet = Spreadsheet()
    qtbot.addWidget(sheet)
    sheet.resize(640, 480)
    with qtbot.waitActive(sheet):
        sheet.show()
    sheet.setFocus()
    QGuiApplication.clipboard().setText("1,000\t1,500\r\n2,000\t3,200\r\n(4,000)\t\r\n")
    press("<Ctrl+V>")
    return sheet


def test_figures_pasted_from_excel_are_numbers_and_one_undo_takes_them_back(sheet):
    assert sheet.book.figures(area("A1:B3")) == [1000, 1500, 2000, 3200, -4000]
    assert sheet.status.text().startswith("Sum 3")
    press("<Ctrl+Z>")
    assert not sheet.book.figures(area("A1:B3"))
    press("<Ctrl+Y>")
    assert sheet.book.value((2, 2)) == 3200


def test_arrow_keys_point_f4_anchors_and_fill_down_moves_the_rest(sheet):
    sheet.grid.select((1, 3))
    press("=", "<Left>", "/", "<Left>", "<Left>", "<F4>", "<Return>", "<Up>", "<Shift+Down>", "<Ctrl+D>")
    assert contents(sheet, "C1:C2") == ["=B1/$A$1", "=B2/$A$1"]
    assert sheet.book.shown((1, 3)) == "1.5"
    press("<Ctrl+C>")
    assert QGuiApplication.clipboard().text().split() == ["1.5", "3.2"]


def test_a_dragged_range_and_another_sheet_go_into_a_formula(sheet):
    press("<Shift+F11>", "=su", "<Tab>", "<Ctrl+PgUp>")
    drag(sheet, middle(sheet, "A1"), middle(sheet, "B2"))
    press("<Return>")
    assert (sheet.book.sheet, contents(sheet, "A1")) == (1, ["=SUM(Sheet1!A1:B2)"])
    saved = openpyxl.load_workbook(io.BytesIO(sheet.book.xlsx()), data_only=True)
    assert saved["Sheet2"]["A1"].value == 7700
    assert Workbook(sheet.book.xlsx()).value((2, 2)) == 3200


def test_the_fill_handle_continues_a_series_and_a_double_click_follows_the_next_column(sheet):
    sheet.grid.select((5, 1))
    press("12", "<Tab>", "24", "<Return>")
    assert sheet.grid.anchor == (6, 1)
    sheet.grid.select_area(area("A5:B5"))
    drag(sheet, sheet.grid.rectangle(area("B5")).bottomRight(), middle(sheet, "D5"))
    assert contents(sheet, "A5:D5") == ["12", "24", "36", "48"]
    sheet.grid.select((1, 3))
    press("=B1-A1", "<Ctrl+Return>")
    handle = sheet.grid.rectangle(area("C1")).bottomRight()
    QTest.mouseDClick(sheet.grid.viewport(), Qt.MouseButton.LeftButton, pos=handle)
    assert contents(sheet, "C1:C3") == ["=B1-A1", "=B2-A2", ""]


def test_cut_cells_take_their_references_along_and_values_transpose(sheet):
    sheet.grid.select((3, 2))
    press("<Alt+=>", "<Return>", "<Ctrl+Home>", "<Right>", "<Shift+Down>", "<Ctrl+X>", "<Right>", "<Ctrl+V>")
    assert contents(sheet, "B1:B3") == ["", "", "=SUM(C1:C2)"]
    press("<Ctrl+Home>", "<Ctrl+Shift+Down>", "<Ctrl+C>", "<Ctrl+Down>", "<Down>", "<Ctrl+Alt+V>")
    assert contents(sheet, "A4:C4") == ["1000", "2000", "-4000"]


def test_of_many_sheets_each_is_reached_from_the_list(sheet):
    press(*["<Shift+F11>"] * 11)
    assert len(sheet.tabs.chips) == 8
    sheet.tabs.button("all").click()
    listed = QApplication.activePopupWidget()
    listed.actions()[0].trigger()
    listed.close()
    assert sheet.book.value((2, 2)) == 3200 and sheet.tabs.chips[0].on


def test_a_number_format_outlasts_a_new_formula(sheet):
    sheet.grid.select((1, 3))
    press("=B1/7/A1", "<Ctrl+Return>", "<Ctrl+,>")
    assert sheet.book.shown((1, 3)) == "0.214"
    press("=A1+B1", "<Ctrl+Return>")
    assert sheet.book.shown((1, 3)) == "2,500.000"


@pytest.mark.parametrize("formula", ["=1,200*2", "=A1 7", "=A1*", "=A1)*(2", "=SUM(C1:XFD10000)"])
def test_a_formula_that_would_mislead_or_hang_stays_open_with_the_reason(sheet, formula):
    sheet.grid.select((5, 1))
    press(formula, "<Return>")
    assert sheet.entry.editing
    assert sheet.status.text().startswith("⚠")
    press("<Esc>")
    assert contents(sheet, "A5") == [""]


def test_with_a_decimal_comma_formulas_are_written_as_in_that_excel():
    book = Workbook(decimal_mark=",")
    book.paste_text("1 200,5\t2.5\t- see note", (1, 1))
    book.enter((2, 1), "=SUM(A1;B1)*0,5")
    assert book.copy(Area(1, 1, 2, 3)).text.splitlines() == ["1200,5\t2,5\t- see note", "601,5\t\t"]
    with pytest.raises(UserError):
        book.enter((3, 1), "=A1*1.5")


def test_a_formula_nested_past_excels_limit_is_refused_typed_and_is_text_pasted():
    book, deep = Workbook(), "=" + "(" * 4000 + "1" + ")" * 4000
    with pytest.raises(UserError):
        book.enter((1, 1), deep)
    book.paste_text(deep, (1, 1))
    assert book.value((1, 1)) == deep


def test_every_function_on_offer_is_one_that_the_engine_has():
    book = Workbook()
    for name in formulas.FUNCTIONS:
        book.enter((1, 1), f"={name}(B:B)")
        assert book.shown((1, 1)) != "#NAME?", name


def test_a_large_selection_is_summed_in_steps(sheet, qtbot, monkeypatch):
    monkeypatch.setattr("widgets.spreadsheet.view._SUMMED_AT_ONCE", 1)
    press("<Ctrl+A>")
    assert not sheet.status.text()
    qtbot.waitUntil(lambda: sheet.status.text().endswith("Count 5"))


def test_a_large_workbook_is_read_by_a_helper(sheet, monkeypatch):
    monkeypatch.setattr("widgets.spreadsheet.documents._QUICK_BYTES", 0)
    saved = sheet.book.xlsx()
    assert Workbook(load(lambda: saved).result()).value((2, 2)) == 3200


RUNAWAY = "=SUM(OFFSET(E1,0,0,1000000,10000))"


@pytest.fixture
def live(qtbot):
    """It does not wait for its helpers, as in a sitting."""
    sheet = Spreadsheet()
    qtbot.addWidget(sheet)
    with qtbot.waitActive(sheet):
        sheet.show()
    sheet.setFocus()
    press("2", "<Return>", "=A1*3", "<Return>")
    qtbot.waitUntil(lambda: sheet.book.value((2, 1)) == 6, timeout=20_000)
    yield sheet
    sheet.book.close()


def test_a_runaway_leaves_the_sheet_live_shows_no_old_figure_and_can_be_cancelled(live, qtbot):
    press(RUNAWAY, "<Return>", "<Ctrl+Home>", "5", "<Return>")
    qtbot.waitUntil(live.progress.cancel.isVisible)
    assert [live.book.shown((row, 1)) for row in (1, 2, 3)] == ["5", "…", "…"]
    saved = io.BytesIO(live.book.xlsx())
    assert list(openpyxl.load_workbook(saved).active.values) == [(5,), ("=A1*3",), (RUNAWAY,)]
    assert list(openpyxl.load_workbook(saved, data_only=True).active.values) == [(5,), (None,), (None,)]
    (resumed := Workbook(saved.getvalue(), patience=0)).close()
    assert resumed.content((3, 1)) == RUNAWAY
    press("<Esc>")
    assert live.progress.words.text().startswith("Calculation stopped") and live.book.shown((2, 1)) == "…"
    press("<Down>", "<Del>")
    qtbot.waitUntil(lambda: live.book.value((2, 1)) == 15 and not live.progress.isVisible(), timeout=20_000)


def test_a_runaway_that_is_left_alone_stops_at_the_limit_of_memory(monkeypatch):
    monkeypatch.setattr("widgets.spreadsheet.helper._MOST_GIGABYTES", 0.08)
    (book := Workbook()).enter((1, 1), RUNAWAY)
    assert "0.08 GB of memory" in book.calculator.stopped and book.shown((1, 1)) == "…"


def test_putting_a_runaway_right_does_not_wait_for_it(live, qtbot):
    press(RUNAWAY, "<Return>", "<Ctrl+Z>")
    qtbot.waitUntil(lambda: live.book.value((2, 1)) == 6, timeout=20_000)


@pytest.mark.parametrize("cancelled", [False, True])
def test_what_is_typed_during_a_large_fill_is_kept_whether_or_not_the_fill_is(live, qtbot, cancelled):
    live.grid.select_area(area("B1:E1000"))
    press("=$A$1+1", "<Ctrl+Return>", "<Ctrl+Home>", "9", "<Return>")
    assert live.book.changing
    if cancelled:
        live.progress.cancel.click()
    qtbot.waitUntil(lambda: not live.book.working, timeout=30_000)
    assert (live.book.value((2, 1)), live.book.value((1000, 5))) == (27, None if cancelled else 10)
    if not cancelled:
        qtbot.waitUntil(lambda: not live.book.scribe.behind, timeout=30_000)
        saved = openpyxl.load_workbook(io.BytesIO(live.book.scribe.latest()), data_only=True, read_only=True)
        assert next(saved.active.values)[:2] == (9, 10)
