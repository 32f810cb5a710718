"""From real trace files to the files that a maintainer is sent."""

import csv
import json

import openpyxl
from markdown_it import MarkdownIt

from reviewer_app.flags.export_dialog import ExportDialog
from task_packs.importers.opening import open_source
from tests.driving import click, drop, finish_jobs, menu, messages, press, write
from tests.made import add_pack, entry

FORMULA, SCRIPT = "=HYPERLINK(1) is what it says", "<script>alert(1)</script> and $5 and $10"


def test_import_compare_flag_restart_and_export(workspace, open_window, qtbot, shared, tmp_path, monkeypatch):
    add_pack(workspace, entry("triangle", planted="Strengthening", tier=2, answers={"alpha": 5600.0}))
    window = open_window(workspace.path)
    traces = shared / "samples" / "traces"
    drop(window, [traces / "snorkel-underwrite" / "rows-0-1.jsonl", *traces.glob("inspect/popularity-*")])
    finish_jobs(qtbot, window)
    messages()
    assert workspace.value("SELECT count(DISTINCT benchmark) FROM item") == 3
    desk = window.context.screens["Review"]

    both = "SELECT item FROM attempt GROUP BY item HAVING count(DISTINCT taker) = 2 ORDER BY item DESC"
    window.context.open_place(workspace.value(both))
    compared = window.context.item
    press("C")
    assert len({shown.trace.attempt.taker.name for shown in desk.traces.shown}) == 2
    press("I", "Ctrl+Shift+Right", "Ctrl+Shift+Right", "F", "4")
    write(FORMULA)
    press("Return", "Ctrl+F")
    write("book triangle")
    press("Return", "Esc", "I", "I", "I", "Down", "Right", "F", "1")
    write(SCRIPT)
    press("Return")

    window = open_window(workspace.path)
    desk = window.context.screens["Review"]
    assert desk.item.view.cards["paid"].table.marks == {(1, "24"): "warn"}
    press("Ctrl+2")
    flags = window.context.screens["Flags"]
    assert [row[-1] for row in flags.listing.listed.rows] == [SCRIPT, FORMULA]
    press("Down", "Return")
    assert (window.context.screen, window.context.item.id) == ("Review", compared.id)

    for suffix in (".xlsx", ".csv", ".jsonl", ".html", ".md"):
        target = (str(tmp_path / f"flags{suffix}"), "")
        monkeypatch.setattr("PySide6.QtWidgets.QFileDialog.getSaveFileName", lambda *_, to=target: to)
        menu(window, "Export flags")
        dialog = next(found for found in window.findChildren(ExportDialog) if found.isVisible())
        dialog.formats[suffix].click()
        dialog.pack.setChecked(suffix == ".md")
        click(dialog, "Export 2 flags")
        finish_jobs(qtbot, window)

    passage, cell = map(json.loads, (tmp_path / "flags.jsonl").read_text(encoding="utf-8").splitlines())
    quote = passage["anchor"]["quote"]
    assert len(quote.split()) == 2 and compared.instance.question.startswith(quote)
    assert passage["item"]["hash"] == compared.instance.revision
    assert len({given["taker"] for given in passage["answers"]}) == 2
    assert cell["anchor"]["quote"] == "2022: 24 = 1,760"
    assert (cell["key"]["answer"], cell["key"]["tier"], cell["item"]["seed"]) == ({"total": 5000}, 2, 7)

    headings, *rows = openpyxl.load_workbook(tmp_path / "flags.xlsx")["Flags"].iter_rows()
    first, second = ({h.value: c for h, c in zip(headings, row, strict=True)} for row in rows)
    assert (first["Note"].value, first["Note"].data_type) == (FORMULA, "s")
    wanted = ("Item", "Task", "Tier", "Planted condition", "Pack version", "Seed", "Key", "Answers", "Author")
    assert [second[name].value for name in wanted] == [
        *("triangle", "T-1", 2, "Strengthening", "1", "7", "Total ultimate, $000: 5,000"),
        *("alpha (incorrect): Total ultimate, $000: 5,600", "Test Reviewer, FCAS"),
    ]
    with (tmp_path / "flags.csv").open(encoding="utf-8-sig", newline="") as file:
        assert [row["Note"] for row in csv.DictReader(file)] == [f"'{FORMULA}", SCRIPT]
    tracker = MarkdownIt("commonmark").render((tmp_path / "flags.md").read_text(encoding="utf-8"))
    for page in ((tmp_path / "flags.html").read_text(encoding="utf-8"), tracker):
        assert "<script" not in page and "&lt;script&gt;alert(1)" in page and "2022: 24 = 1,760" in page
    with open_source(tmp_path / "flags.zip") as pack:
        assert {found.instance.revision for found in pack.entries} == {
            r["item"]["hash"] for r in (passage, cell)
        }
