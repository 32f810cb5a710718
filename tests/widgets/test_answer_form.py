import json

import pytest
from PySide6.QtCore import QLocale, Qt
from PySide6.QtGui import QGuiApplication

from task_packs.model.forms import Choice, ChoiceSet, Figure, Grid, Option, Text, Tolerance, When
from widgets.answer_form.view import AnswerFormView

LONG = "A definition that runs on for a good deal longer than the column is wide, as real ones do."
FORM = (
    Choice(id="verdict", label="Verdict", options=(Option("right", "Right"), Option("wrong", LONG, LONG))),
    Figure(
        id="total", label="Total", unit="$000", tolerance=Tolerance(0.0015), when=When("verdict", ("wrong",))
    ),
    ChoiceSet(id="lines", label="Lines", options=(Option("auto", "Auto"), Option("cyber", "Cyber"))),
    Grid(id="ultimates", label="Ultimates", rows=("2024", "2025", "2026"), columns=("Ultimate",)),
    Grid(id="paid", label="Paid", rows=("2025", "2026"), columns=("12", "24"), triangular=True),
    Text(id="why", label="Why", scored=False),
)


@pytest.fixture
def view(qtbot):
    view = AnswerFormView(FORM)
    qtbot.addWidget(view)
    view.show()
    return view


def paste(qtbot, editor, text):
    QGuiApplication.clipboard().setText(text)
    qtbot.keyClick(editor.table, Qt.Key.Key_V, Qt.KeyboardModifier.ControlModifier)


def test_definitions_can_be_read_before_the_choice_that_calls_for_them(qtbot):
    error = Choice(id="error", label="Error", options=FORM[0].options, when=When("verdict", ("right",)))
    qtbot.addWidget(view := AnswerFormView((FORM[0], error)))
    view.show()
    row = view.editors["error"].rows["wrong"]
    qtbot.mouseClick(row, Qt.MouseButton.LeftButton)
    assert row.isVisible() and not row.button.isChecked()


def test_a_figure_is_echoed_in_the_forms_unit_and_only_counts_while_asked_for(view, qtbot):
    total = view.editors["total"]
    assert not total.isVisible()
    qtbot.mouseClick(view.editors["verdict"].rows["wrong"], Qt.MouseButton.LeftButton)
    qtbot.keyClicks(total.box, "10.27m")
    assert total.echo.said.text() == "Read as 10,270 thousand dollars. Marked to within 0.15%."
    assert view.answer() == {"verdict": "wrong", "total": 10270}
    assert view.minimumSizeHint().width() <= 250
    view.editors["verdict"].rows["right"].button.click()
    assert view.answer() == {"verdict": "right"}
    assert view.missing() == ["Lines", "Ultimates", "Paid"]


def test_an_ambiguous_figure_is_asked_about_and_the_reply_survives_in_the_draft(view, qtbot):
    view.editors["verdict"].restore("wrong")
    qtbot.keyClicks(view.editors["total"].box, "$7,392,000")
    assert "total" not in view.answer()
    assert view.problems() == ["Total: Which does $7,392,000 mean?"]
    view.editors["total"].echo.replies[1].click()
    view.editors["lines"].none.click()
    again = AnswerFormView(FORM)
    qtbot.addWidget(again)
    again.restore(json.loads(json.dumps(view.draft())))
    assert again.answer() == {"verdict": "wrong", "total": 7392, "lines": []}
    assert not again.problems()


@pytest.mark.parametrize(
    "text",
    [
        "1,200\r\n(5)\r\n7.5\r\n",
        "1,200\t(5)\t7.5",
        "Year\tUltimate\n2024\t1,200\n2025\t-5\n2026\t7.5",
        "2024\t2025\t2026\n1200\t-5\t7.5",
    ],
)
def test_a_row_or_a_column_pastes_with_or_without_its_labels(view, qtbot, text):
    view.editors["ultimates"].table.setCurrentCell(2, 0)
    paste(qtbot, view.editors["ultimates"], text)
    assert view.answer() == {"ultimates": [[1200], [-5], [7.5]]}


def test_a_block_that_does_not_fit_changes_nothing(view, qtbot):
    paid = view.editors["paid"]
    paste(qtbot, paid, "1\t2\n3\t\n")
    paste(qtbot, paid, "5\t6\n7\t8\n")
    assert view.answer() == {"paid": [[1, 2], [3]]}
    assert "do not fit" in paid.echo.caution.text()


def test_a_cell_counts_while_it_is_still_being_typed(view, qtbot):
    table = view.editors["ultimates"].table
    table.setCurrentCell(0, 0)
    qtbot.keyClicks(table, "1")
    qtbot.keyClicks(table.focusWidget(), "2.5k")
    assert view.answer() == {"ultimates": [[12500], [None], [None]]}


def test_one_reply_settles_a_grid_pasted_with_decimal_commas(view, qtbot):
    QLocale.setDefault(QLocale("de_DE"))
    try:
        paste(qtbot, view.editors["ultimates"], "1,585\n1,25\n1,099")
        view.editors["ultimates"].echo.replies[0].click()
    finally:
        QLocale.setDefault(QLocale.system())
    assert view.answer() == {"ultimates": [[1.585], [1.25], [1.099]]}


@pytest.mark.parametrize(
    "text",
    [
        "2026\t30\n2025\t20\n2024\t10",
        "My working\t\nYEAR\tULTIMATE\n2024\t10\n2025\t20\n2026\t30\nTotal\t60",
        "\t2024\t\t10\n\t2025\t\t20\n\t2026\t\t30",
    ],
)
def test_rows_pasted_with_their_labels_go_where_the_labels_say(view, qtbot, text):
    paste(qtbot, view.editors["ultimates"], text)
    assert view.answer() == {"ultimates": [[10], [20], [30]]}


def test_a_point_beside_decimal_commas_is_asked_about(view, qtbot):
    editor = view.editors["ultimates"]
    paste(qtbot, editor, "39.811,5\n1.200\n7")
    assert view.problems() == ["Ultimates: 2025: Which does 1.200 mean?"]
    editor.echo.replies[0].click()
    assert view.answer() == {"ultimates": [[39811.5], [1200], [7]]}
