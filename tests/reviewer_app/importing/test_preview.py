"""Spreadsheets in the window: the preview, its choices, and the template."""

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog

from data_store.benchmark.counts import counts
from data_store.benchmark.items import load_item
from reviewer_app.importing.survey import import_as_previewed, import_or_survey
from task_packs.importers.spreadsheets.headings import Role
from task_packs.importers.spreadsheets.listings import Layout
from task_packs.importers.spreadsheets.preview import Use, mapped, preview
from task_packs.model.progress import quiet
from tests.driving import click, finish_jobs, menu, messages
from tests.reviewer_app.importing.previewing import choose, dropped, map_column, settled
from tests.task_packs.importers.helpers import line, write_book, write_lines


@pytest.fixture
def window(open_window, workspace):
    return open_window(workspace.path)


def test_the_user_settles_what_the_workbook_leaves_open(qtbot, window, workspace, tmp_path):
    rows = [
        ["Ref", "Ask", "Should be"],
        ["a", "Factor?", "1.200"],
        ["b", "Tail?", "1,050"],
        ["c", "?", "2,5"],
    ]
    sheets = {"Sheet1": [*rows, ["d", "??", "2.5"]], "Rules": [["Use the latest five years throughout."]]}
    dialog = dropped(qtbot, window, write_book(tmp_path / "book.xlsx", sheets))
    assert not dialog.go.isEnabled() and "which column holds the question" in dialog.notice.text()

    map_column(dialog, 1, Role.QUESTION)
    map_column(dialog, 2, Role.REFERENCE)
    settled(qtbot, dialog)
    assert not dialog.go.isEnabled() and "row 2: “1.200” could be 1200 or 1.200" in dialog.notice.text()

    choose(dialog.mark, "Comma")
    choose(dialog.sheet, "Rules: left out")
    dialog.everywhere.click()
    dialog.benchmark.clear()
    QTest.keyClicks(dialog.benchmark, "Pricing")
    settled(qtbot, dialog)
    assert (dialog.headline.text(), dialog.sheet.currentText()) == ("4 items", "Rules: an exhibit")
    assert counts(workspace)["instances"] == 0

    click(dialog, "Import")
    qtbot.waitUntil(lambda: counts(workspace)["instances"] == 4, timeout=60_000)
    item = load_item(workspace, 1)
    assert (item.instance.benchmark, item.key.answer) == ("Pricing", {"answer": 1200})
    assert [exhibit.title for exhibit in item.instance.exhibits] == ["Rules"]


def test_the_template_is_written_opened_and_previewed_and_cancel_imports_nothing(
    qtbot, window, workspace, tmp_path, monkeypatch
):
    path, opened = tmp_path / "mine.xlsx", []
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(path), ""))
    monkeypatch.setattr("reviewer_app.importing.flow.open_outside", opened.append)
    menu(window, "Start a workbook")
    finish_jobs(qtbot, window)
    assert opened == [path]

    dialog = dropped(qtbot, window, path)
    dialog.understood.items.select(1)
    assert "Error: Tail omitted\nOne of 2 choices" in dialog.understood.key.text()
    assert (dialog.headline.text(), dialog.notice.isVisible()) == ("3 items", False)
    click(dialog, "Cancel")
    assert (window.context.jobs, counts(workspace)["instances"], messages()) == ([], 0, [])


def test_only_sheets_of_items_and_answers_are_previewed(workspace, tmp_path):
    (folder := tmp_path / "run").mkdir()
    log = write_lines(folder / "log.jsonl", [line()])
    (folder / "costs.csv").write_text("day,dollars\n1,5")
    assert import_or_survey(workspace.path, [folder], quiet).headline == "Added 1 item and 1 attempt."

    (folder / "items.csv").write_text("id,question,exhibits\n1,Total?,costs")
    for given in ([folder], [log, folder / "costs.csv", folder / "items.csv"]):
        survey = import_or_survey(workspace.path, given, quiet)
        assert ([seen.path.name for seen in survey.previews], survey.other_files) == (["items.csv"], 1)


def test_a_mapping_is_kept_for_the_next_version(workspace, tmp_path):
    rows = [["Ref", "Ask"], ["a", "Factor?"]]
    first = write_book(tmp_path / "Pricing.xlsx", {"List": rows, "Rules": [["Use all of the years."]]})
    layout = Layout({"List!Ask": Role.QUESTION}, ",", exhibits=("Rules",))
    import_as_previewed(workspace.path, [first], {first: layout}, quiet)
    second = write_book(tmp_path / "Pricing v2.xlsx", {"List": [*rows, ["b", "Tail?"]]})
    [seen] = import_or_survey(workspace.path, [second], quiet).previews
    assert (seen.items, seen.layout) == (2, Layout(layout.columns))


def test_a_choice_holds_for_one_sheet_and_a_role_moves(tmp_path):
    items = [["Id", "Ask", "Say", "Value"], [1, "A?", "B?", 5]]
    path = write_book(tmp_path / "a.xlsx", {"List": items, "Runs": [["Id", "Who", "Value"], [1, "m", 5]]})
    sheets, columns = preview(path, Layout(), quiet).sheets, {}
    for sheet, heading, role in [
        *((0, "Ask", Role.QUESTION), (0, "Say", Role.QUESTION), (0, "Value", Role.REFERENCE)),
        *((1, "Who", Role.MODEL), (1, "Value", Role.ANSWER)),
    ]:
        columns = mapped(columns, sheets[sheet], heading, role)
    seen = preview(path, Layout(columns), quiet)
    [entry] = seen.entries
    assert [sheet.use for sheet in seen.sheets] == [Use.ITEMS, Use.ANSWERS]
    assert (entry.instance.question, entry.key.answer) == ("B?", {"answer": 5})
    assert entry.attempts[0].attempt.answer == {"answer": 5}
