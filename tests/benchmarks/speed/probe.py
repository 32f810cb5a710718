"""The real program in a real window, worked by keys. It prints each step's seconds as a line of JSON.

A step ends when the awaited text has been painted and the display server has caught up.
"""

import json
import os
import sys
import time
from pathlib import Path

from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtWidgets import QApplication

from reviewer_app.launch import main
from widgets.text.column import PassageColumn

painted = []
_paint = PassageColumn.paintEvent
clock = time.thread_time if os.environ.get("PROBE_CPU") else time.perf_counter


def noting_paint(column, event):
    _paint(column, event)
    painted.extend(column.passages[row].text[:40] for row, _ in column.visible_rows())


def say(name, value):
    print(json.dumps([name, value]), flush=True)


def until(done):
    deadline = time.monotonic() + 120
    while True:
        QApplication.processEvents()
        if done():
            break
        assert time.monotonic() < deadline, "the window never showed it"
        time.sleep(0.0005)
    QApplication.sync()


def shown(marker):
    return lambda: any(text.startswith(marker) for text in painted)


def rest(seconds):
    loop = QEventLoop()
    QTimer.singleShot(round(seconds * 1000), loop.quit)
    loop.exec()


def timed(name, act, done=lambda: True, pause=0.3):
    painted.clear()
    began = clock()
    act()
    until(done)
    say(name, clock() - began)
    rest(pause)


def memory():
    lines = Path("/proc/self/smaps_rollup").read_text().splitlines()
    return next(int(line.split()[1]) / 1024 for line in lines if line.startswith("Pss:"))


def work(window, steps):
    from tests.driving import press, write

    context, desk = window.context, window.context.screens["Review"]
    rest(1)
    say("memory_first_item", memory())
    desk.queue.list.setFocus()
    for step in range(steps):
        name = desk.queue.rows.line(desk.queue.list.currentIndex().row() + 1).name
        timed("next_item", lambda: press("J"), shown(f"QMARK{int(name):05d}"), 0.3 if step < 20 else 0.12)
    for _ in range(20):
        timed("next_item_with_no_pause", lambda: press("J"), shown("QMARK"), 0)
    say(f"memory_after_{steps}", memory())

    rest(1)
    long = context.workspace.value("SELECT n FROM item WHERE name = '99999'")
    timed("open_long_item", lambda: context.open_place(long), shown("QMARK99999"))
    bar = desk.traces.in_hand.trace.verticalScrollBar()
    for _ in range(100):
        timed("scroll_long_item", lambda: bar.setValue(bar.value() + 120), lambda: painted, 0.01)

    for name, words in (("search", "zeolitefootnote"), ("search_common_words", "tail factor")):
        press("Ctrl+F")
        window.top.search.setText(words)
        timed(name, lambda words=words: context.search_wanted.emit(words), lambda: desk.queue.rows.hits)
        timed("open_hit", lambda: press("Return"))
        press("Esc")
    filters = desk.queue.filter_menu()
    verdicts = next(action.menu() for action in filters.actions() if action.text() == "Verdict")
    wrong = verdicts.actions()[1]
    timed("filter", wrong.trigger)
    filters.close()
    rest(0.3)
    for _ in range(5):
        timed("mark_sound", lambda: press("S"))
        timed("open_flag", lambda: press("F", "2"))
        write("A note")
        timed("save_flag", lambda: press("Return"))
        timed("undo", lambda: press("Ctrl+Z"))
    if len(desk.dossier.heads) > 1:
        timed("compare", lambda: press("C"))
    show_large_exhibit(desk)
    for title in ("Flags", "Sittings", "Panel", "Results"):
        timed(f"first_show_of_{title.lower()}", lambda title=title: context.show_screen(title))


def show_large_exhibit(desk):
    from task_packs.model.exhibits import Column, Table

    columns = (Column("claim", "Claim"), *(Column(f"c{at}", f"Amount {at}", "number", 0) for at in range(7)))
    rows = tuple((f"C-{row}", *(row * at * 7919 % 100_003 for at in range(1, 8))) for row in range(5000))
    view, table = desk.item.view, Table("claims", "Claims", columns, rows)
    timed("show_5000_rows", lambda: view.show_item(desk.context.item.instance, [table]))
    timed("sort_5000_rows", lambda: view.cards["claims"].table.horizontalHeader().sectionClicked.emit(2))


def walk(window, pause):
    """Through the whole queue. Each step is named for the task that it arrives at."""
    from tests.driving import press

    queue = window.context.screens["Review"].queue
    queue.list.setCurrentIndex(queue.rows.index(0, 0))
    rest(1)
    for row in range(1, len(queue.rows.items)):
        timed(queue.rows.line(row).task, lambda: press("J"), lambda: painted, pause)


def run(app):
    window = next(each for each in app.topLevelWidgets() if hasattr(each, "context"))
    if pause := os.environ.get("PROBE_WALK"):
        walk(window, float(pause))
    else:
        until(shown("QMARK"))
        say("first_item_at", time.time())
        say("first_item_cpu", time.process_time())
        if steps := int(os.environ.get("PROBE_STEPS", "20")):
            work(window, steps)
    window.close()
    return 0


if __name__ == "__main__":
    PassageColumn.paintEvent, QApplication.exec = noting_paint, run
    sys.exit(main())
