"""Times sittings. Run from the project's root: python -m tests.benchmarks.sittings [ITEMS]"""

import gc
import os
import statistics
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from data_store.people import Person
from data_store.sittings.answering import OpenPaper
from data_store.sittings.baseline import baselines
from data_store.sittings.conditions import CONSENT, Conditions
from data_store.sittings.coverage import coverage
from data_store.sittings.dealing import deal, quick_sitting
from data_store.sittings.draw import allowances, draw_plan, pools
from data_store.sittings.free_text import waiting
from data_store.sittings.marking import mark_responses
from data_store.sittings.plan import adopt
from data_store.sittings.sitting import Draft
from data_store.workspace import Workspace
from reviewer_app.sitter.preparation import Preparation
from reviewer_app.sitter.window import SittingWindow
from task_packs.model.attempts import Ending
from task_packs.tasks.draws import Draw
from task_packs.tasks.generation import generate_entry
from task_packs.tasks.registry import all_tasks
from tests.driving import click
from tests.made import REVIEWER, add_pack, entry
from widgets.theme import apply_theme


def timed(run, *arguments):
    """The result, and milliseconds of CPU."""
    began = time.process_time()
    result = run(*arguments)
    QApplication.processEvents()
    return result, round(1000 * (time.process_time() - began))


def longest_turn(until):
    """Milliseconds of the window's own CPU, in the longest turn of the event loop."""
    turns = [0.0]
    while not until():
        began = time.thread_time()
        QApplication.processEvents()
        turns.append(time.thread_time() - began)
    return round(1000 * max(turns))


def open_every_task(workspace):
    tasks = all_tasks().values()
    add_pack(workspace, *(generate_entry(Draw(8, task.id, max(task.minutes), 0)) for task in tasks))
    gc.freeze()
    steps = defaultdict(dict)
    for task in tasks:
        with OpenPaper(workspace, REVIEWER, quick_sitting(workspace, REVIEWER, task.id).id) as paper:
            window = SittingWindow(paper)
            window.resize(1366, 730)
            window.begin()
            window.show()

            def prepared(window=window):
                return any(each.ready and not each.page.practice for each in window.findChildren(Preparation))

            steps["Prepare an item, longest turn"][task.id] = longest_turn(prepared)
            steps["Open it"][task.id] = timed(click, window, "Start the first")[1]
            assert window.size().toTuple() == (1366, 730), f"{task.id} does not fit"
            bench = window.page.bench
            for tool in reversed(bench.tabs.chips):
                steps[f"First show {tool.text}"][task.id] = timed(bench.show_tool, tool.id)[1]
            if desk := bench.desk:
                steps["Look a class up"][task.id] = timed(desk.classes.followed.emit, "appetite", "238220")[1]
                steps["Filter a table by a word"][task.id] = timed(desk.tables.look_up, "appetite", "yes")[1]
                steps["Search the manual"][task.id] = timed(desk.manual.searched.emit, "roof")[1]
                steps["Ask the junior"][task.id] = timed(desk.junior.asked.emit, "What revenue?")[1]
            bench.sheet.book.enter((3, 1), "=1+1")
            longest_turn(lambda book=bench.sheet.book: not book.working)
            steps["Save after a change to the spreadsheet"][task.id] = timed(window.page.keeper.save)[1]
            steps["Skip it"][task.id] = timed(window.page.answer.handed_in.emit, Ending.SKIPPED)[1]
            window.close()
            window.deleteLater()
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
            paper.finish((), "")
    for step, times in steps.items():
        worst = max(times, key=times.get)
        print(f"{step}: median {statistics.median(times.values())} ms; at worst {times[worst]} ms ({worst})")


def run_a_baseline(workspace, items):
    add_pack(workspace, *(entry(str(n), task=f"T-{n % 20}", tier=n % 3 + 1) for n in range(items)))
    among = pools(workspace)
    conditions = Conditions(minutes=allowances(among), consent=CONSENT)
    plan, drawing = timed(draw_plan, "Baseline", among, 180, 1, conditions, 3)
    adopt(workspace, REVIEWER.id, plan)
    for person in (Person(f"sitter-{n}", "Scripted sitter") for n in range(30)):
        with OpenPaper(workspace, person, deal(workspace, REVIEWER.id, plan, person, count=18).id) as paper:
            while question := paper.open_next():
                paper.submit(Ending.FINISHED, question.clock, Draft(answer={"total": 5000}))
    marked, marking = timed(mark_responses, workspace)

    def read_screen():
        mark_responses(workspace)
        return waiting(workspace, REVIEWER.id), coverage(workspace, baselines(workspace)[0])

    print(f"Of {items:,} items, draw 180: {drawing} ms")
    print(f"Mark {marked} answers: {marking} ms; read the Sittings screen: {timed(read_screen)[1]} ms")
    print(f"Deal a quick sitting: {timed(quick_sitting, workspace, REVIEWER)[1]} ms")


def main():
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    QApplication([])
    apply_theme("light")
    with tempfile.TemporaryDirectory() as folder:
        os.environ["FAIRMARK_HOME"] = folder
        with Workspace(Path(folder, "tasks.fairmark"), create=True) as workspace:
            open_every_task(workspace)
        with Workspace(Path(folder, "large.fairmark"), create=True) as workspace:
            run_a_baseline(workspace, int(sys.argv[1]) if sys.argv[1:] else 10_000)


if __name__ == "__main__":
    main()
