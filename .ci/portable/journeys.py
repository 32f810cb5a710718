"""Works the window of an installed Fairmark. smoke.py runs it there, in the folder that it prepared."""

import importlib
import os
import pkgutil
import sys
import time
import traceback
from importlib.resources import files
from pathlib import Path

import openpyxl
import pyarrow.parquet
from driving import click, drop, menu, messages, press, write
from PySide6.QtCore import Qt
from PySide6.QtGui import QDesktopServices, QIcon
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QFileDialog, QLabel

from data_store.people import Person
from data_store.profile import load_profile, save_profile
from reviewer_app.runs.console import console_for
from reviewer_app.sitter.window import SittingWindow
from reviewer_app.window.preferences import preferences
from reviewer_app.window.start import Application
from task_packs.harness.python.launching import can_confine
from task_packs.harness.python.sandbox import Sandbox, Session
from widgets.charts.diagonal_chart import DiagonalChart
from widgets.spreadsheet.workbook import Workbook

HERE = Path.cwd()
faults = []


def until(done):
    deadline = time.monotonic() + 600
    while not (found := done()):
        assert not faults, faults[0]
        assert time.monotonic() < deadline, f"still waiting, with these messages: {messages()}"
        QTest.qWait(20)
    return found


def settled(window):
    until(lambda: not window.context.jobs)
    window.activateWindow()
    QTest.qWaitForWindowActive(window)
    return window


def launch(who, path):
    """At that person's computer."""
    os.environ["FAIRMARK_HOME"] = str(HERE / who)
    preferences().setValue("folder", str(HERE / "returned"))
    if not load_profile():
        save_profile(Person(who, who))
    application = Application(QApplication.instance())
    assert application.start(path)
    return settled(application.window)


def shown(kind):
    return next((w for w in QApplication.topLevelWidgets() if isinstance(w, kind) and w.isVisible()), None)


def says(holder, words):
    return any(words in label.text() for label in holder.findChildren(QLabel) if label.isVisible())


def saved_as(name):
    QFileDialog.getSaveFileName = lambda *_: (str(HERE / name), "")
    return HERE / name


def load_everything():
    assert "nltk" not in sys.modules, "a start-up hook is slowing every start"
    for name in ("data_store", "reviewer_app", "task_packs", "widgets"):
        for module in pkgutil.walk_packages(importlib.import_module(name).__path__, f"{name}."):
            if can_confine() or ".harness.python." not in module.name:
                importlib.import_module(module.name)
    for name in ("keyring.backends.chainer", "openai.resources.chat"):
        importlib.import_module(name)
    assert importlib.import_module("reviewer_app").__path__[0].startswith(sys.prefix), "this is the checkout"


def see_the_demo():
    window = launch("newcomer", None)
    assert window.context.item and window.context.workspace.value("SELECT count(*) FROM item") > 50
    window.context.search_wanted.emit("triangle")
    assert window.context.screens["Review"].queue.rows.hits
    window.close()


def review_a_packet():
    window = launch("Reviewer", next(HERE.glob("out/Reviewer*")))
    click(window, "Start reviewing")
    opened = []
    QDesktopServices.openUrl = lambda url: not opened.append(url.toLocalFile())
    press("X")
    assert "Question" in openpyxl.load_workbook(until(lambda: opened)[0]).sheetnames
    (book := Workbook()).enter((1, 1), "=SUM(1,2)")
    assert Workbook(book.xlsx()).value((1, 1)) == 3
    console, cells = console_for(window.context.item.instance), []
    console.ran.connect(cells.append)
    console.editor.setPlainText("round(cl.Chainladder().fit(cl.load_sample('raa')).ibnr_.sum())")
    console.show()
    click(console, "Run")
    assert until(lambda: cells)[0][1].text == "52135"
    console.shut_down(), console.close(), settled(window)
    press("F", "1")
    write("The tail is not given")
    press("Return")
    menu(window, "Send back")
    assert "Attach it" in messages()[0]
    window.close()


def sit_a_packet():
    window = launch("Sitter", next(HERE.glob("out/Sitter*")))
    click(window, "Begin")
    sitting = until(lambda: shown(SittingWindow))
    sitting.page.agree.click()
    click(sitting, "Continue")
    click(sitting, "Start the first question")
    first = next(iter(sitting.page.answer.form.editors.values()))
    QTest.mouseClick(next(iter(first.rows.values())), Qt.MouseButton.LeftButton)
    click(sitting, "Submit and go on")
    click(sitting, "Submit anyway")
    assert says(sitting, "Your answer is saved")
    sitting.page.none.click()
    click(sitting, "Finish")
    until(lambda: shown(QDialog)).accept()
    click(window, "Send back")
    assert "Attach it" in messages()[0]
    window.close()


def go_from_logs_to_a_report():
    window = launch("maintainer", HERE / "panel.fairmark")
    line = {"instance": "q0", "model": "m3", "messages": [{"role": "user", "content": "Hail?"}], "score": 1}
    pyarrow.parquet.write_table(pyarrow.Table.from_pylist([line]), HERE / "logs" / "m3.parquet")
    drop(window, [HERE / "logs", *HERE.glob("returned/*")])
    settled(window), messages()
    workspace = window.context.workspace
    assert workspace.value("SELECT count(*) FROM taker WHERE kind = 'person'") == 1
    for screen in ("Flags", "Sittings", "Panel", "Results"):
        window.context.show_screen(screen)
        QTest.qWait(200)
    results = window.context.screens["Results"]
    for page in until(lambda: results.reply).pages:
        results.pages.currentTextChanged.emit(page)
        until(lambda page=page: results.reply.page == page)
    for title, name in (("a web page", "report.html"), ("an Excel workbook", "report.xlsx")):
        report = saved_as(name)
        menu(window, f"Save the results as {title}")
        assert "The report is saved" in until(messages)[0] and report.exists()
        settled(window)
    assert all(model in (HERE / "report.html").read_text(encoding="utf-8") for model in ("m2", "m3"))
    flags = saved_as("flags.xlsx")
    menu(window, "Export flags")
    click(shown(QDialog), "Export 1 flag")
    until(flags.exists)
    assert any("The tail is not given" in row for row in openpyxl.load_workbook(flags)["Flags"].values)
    settled(window).close()
    assert list(HERE.glob("maintainer/backups/*/*.backup"))


def use_the_trimmed_libraries():
    import chainladder as cl

    # 775 companies, held sparse: the loops that numba would compile.
    dense = cl.load_sample("clrd")["CumPaidLoss"].set_backend("numpy")
    totals = [
        each[each.valuation < "1997"].sum().sum().sum() for each in (dense, dense.set_backend("sparse"))
    ]
    assert totals[0] == totals[1] > 0
    (chart := DiagonalChart()).show()
    assert (
        not chart.grab().isNull()
        and not QIcon(str(files("resources") / "theme/icon.svg")).pixmap(16).isNull()
    )
    chart.close()


def confine_a_model():
    if can_confine():
        session = Session(sandbox := Sandbox(), {})
        assert session.run("pd.Series([1, 2]).sum().item()") == ("3\n", False)
        assert session.run("import task_packs.tasks.registry")[1]
        session.close(), sandbox.close()


def main():
    application = QApplication([])
    application.setQuitOnLastWindowClosed(False)
    sys.excepthook = lambda *error: faults.append("".join(traceback.format_exception(*error)))
    steps = (load_everything, see_the_demo, review_a_packet, sit_a_packet, go_from_logs_to_a_report)
    for step in (*steps, use_the_trimmed_libraries, confine_a_model):
        try:
            step()
            assert not faults, faults[0]
        except Exception:
            traceback.print_exc()
            raise
        print(f"{step.__name__.replace('_', ' ')}: passed", flush=True)
