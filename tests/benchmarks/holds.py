"""How long each screen, tab, dialog and action holds the window's event loop.

    xvfb-run python -m tests.benchmarks.holds SCRATCH [--only WORDS] [--size NAME] [--over MS]

The steps come from the declared screens and actions, and from the tabs and buttons that each screen shows.
Each screen and each action has a new process, so its first showing pays for its imports. A hold is the gap
between two beats of a 2 ms timer. The workspaces are made in SCRATCH, and kept for the next time.
"""

import argparse
import gc
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
import traceback
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QApplication, QDialog, QFileDialog, QListWidget, QPushButton

from data_store.people import Person
from data_store.profile import save_profile
from reviewer_app.window.actions import all_actions, all_screens
from reviewer_app.window.reader import Reader
from reviewer_app.window.start import Application
from widgets.chips import ChipBar

LIMIT_MS = 100
SIZES = ("small", "large", "packet")
_QUIET_SECONDS = 0.35
"""Longer than the pauses after which screens and dialogs catch up with the user."""
_PATIENCE_SECONDS = 6
"""Then a job is cancelled: it has shown that it leaves the window free."""


class Stopwatch:
    """Takes each step from the event loop, and keeps the longest gap until the window is at rest again."""

    def __init__(self, application, steps):
        self._application, self._steps = application, steps
        self._name, self._worst = "", (0, 0)
        self._began = self._busy = time.perf_counter()
        self._last = (self._began, time.thread_time())
        self._timer = QTimer(interval=2, timerType=Qt.TimerType.PreciseTimer, timeout=self._beat)
        self._timer.start()

    def _beat(self):
        now = (time.perf_counter(), time.thread_time())
        self._worst = tuple(
            max(worst, b - a) for worst, a, b in zip(self._worst, self._last, now, strict=True)
        )
        window = self._application.window
        reading = any(reader.busy for reader in window.findChildren(Reader))
        if window.context.jobs or reading or now[0] - self._last[0] > 0.03:
            self._busy = now[0]
        if now[0] - self._began > _PATIENCE_SECONDS:
            for job in window.context.jobs:
                job.cancel()
        if now[0] - self._busy > _QUIET_SECONDS:
            self._next()
        self._last = (time.perf_counter(), time.thread_time())

    def _next(self):
        if self._name:
            print(json.dumps([self._name, *self._worst]), flush=True)
        if not (step := next(self._steps, None)):
            for job in self._application.window.context.jobs:
                job.abandon()
            os._exit(0)
        self._name, self._worst = step[0], (0, 0)
        self._began = self._busy = time.perf_counter()
        # From a timer of its own, so that the beats go on inside a dialog's own loop.
        QTimer.singleShot(0, step[1])


def shown(holder, kind):
    return [found for found in holder.findChildren(kind) if found.isVisible() and found.isEnabled()]


def title_of(action, context=None):
    return action.title if isinstance(action.title, str) else action.title(context) if context else ""


def dismissing():
    for dialog in QApplication.topLevelWidgets():
        if isinstance(dialog, QDialog) and dialog.isVisible():
            yield "", dialog.reject


def tabs_of(screen):
    for bar in shown(screen, ChipBar):
        if bar.accessibleName() == "Views" and screen is not screen.window().context.screens.get("Review"):
            yield from ((chip.text, partial(bar.clicked.emit, chip.id)) for chip in bar.chips)
    for pages in shown(screen, QListWidget):
        if pages.accessibleName().startswith("Pages"):
            yield from (
                (pages.item(at).text(), partial(pages.setCurrentRow, at)) for at in range(pages.count())
            )


def screen_steps(context, title):
    if not next(screen for screen in all_screens() if screen.title == title).offered(context):
        return
    if context.screen != title:
        yield f"{title}: first showing", partial(context.show_screen, title)
    screen, pressed = context.screens[title], {title_of(action) for action in all_actions()}
    for tab, turn in list(tabs_of(screen)) or [("", None)]:
        place = f"{title} > {tab}" if tab else title
        if turn:
            yield place, turn
        yield f"{place}: after a change", context.records_changed.emit
        for button in shown(screen, QPushButton):
            if (text := button.text()).endswith("…") and text not in pressed:
                pressed.add(text)
                yield f"{place}: {text}", button.click
                yield from dismissing()
    for action in all_actions():
        if action.screen == title and not title_of(action).endswith("…"):
            yield from action_steps(context, action)


def action_steps(context, action):
    if action.screen and context.screen != action.screen:
        yield "", partial(context.show_screen, action.screen)
    if action.screen in ("", context.screen) and action.enabled(context):
        yield f"{action.menu} > {title_of(action, context)}", partial(action.run, context)
        yield from dismissing()


def history_steps(context):
    """The actions whose titles change, which need something to undo."""
    yield "", partial(context.show_screen, "Review")
    yield "", partial(next(a for a in all_actions() if a.key == "S").run, context)
    for action in all_actions():
        if not title_of(action):
            yield from action_steps(context, action)


def trials():
    """By name, what each process does."""
    screens = [screen.title for screen in all_screens()]
    found = {title: partial(screen_steps, title=title) for title in screens} | {"Undo": history_steps}
    for action in all_actions():
        title = title_of(action)
        if title not in ("", "Quit", *screens) and (not action.screen or title.endswith("…")):
            found[f"{action.menu} > {title}"] = partial(action_steps, action=action)
    return found


def run_trial(name, path):
    # The system's own dialogs and programs are not ours to time.
    QFileDialog.getOpenFileNames = lambda *_: ([], "")
    QFileDialog.getExistingDirectory = lambda *_: ""
    QFileDialog.getSaveFileName = lambda _, __, name, kind: (str(path.with_name(Path(name).name)), kind)
    QDesktopServices.openUrl = lambda _: True
    app, application = QApplication([]), Application()
    sys.excepthook = partial(_failed, application)
    save_profile(Person("reviewer-1", "Reviewer", "FCAS"))
    application.start(path)
    gc.freeze()
    _watch = Stopwatch(application, trials()[name](application.window.context))
    app.exec()


def _failed(application, kind, error, trace):
    from reviewer_app.error_log import in_words

    if not in_words(error):
        traceback.print_exception(error)
        os._exit(1)
    application.report(kind, error, trace)


def measure(source, name):
    with tempfile.TemporaryDirectory(dir=source.parent) as folder:
        command = [sys.executable, "-m", __spec__.name, shutil.copy(source, folder), "--trial", name]
        printed = subprocess.check_output(command, env=os.environ | {"FAIRMARK_HOME": f"{folder}/home"})
    return [json.loads(line) for line in printed.splitlines()]


def main(asked):
    from tests.benchmarks import busy_panel

    # As an installation does, or each import would also be a compilation.
    folders = ("data_store", "reviewer_app", "task_packs", "widgets")
    subprocess.run([sys.executable, "-m", "compileall", "-q", *folders], check=True)
    holds = []
    print("| Workspace | Step | Wall, ms | CPU, ms |\n|---|---|--:|--:|")
    for size in asked.size or SIZES:
        if not (path := asked.scratch / f"{size}.fairmark").exists():
            asked.scratch.mkdir(parents=True, exist_ok=True)
            os.environ["FAIRMARK_HOME"] = str(asked.scratch / "home")
            getattr(busy_panel, size)(making := path.with_stem(f"making {size} {os.getpid()}"))
            making.rename(path)
        for name in trials():
            if not asked.only or any(words in name for words in asked.only):
                for step, wall, cpu in measure(path, name):
                    holds.append((wall * 1000, cpu * 1000))
                    if wall * 1000 >= asked.over:
                        print(f"| {size} | {step} | {wall * 1000:.0f} | {cpu * 1000:.0f} |", flush=True)
    wall, cpu = (sum(hold > LIMIT_MS for hold in each) for each in zip(*holds, strict=True))
    print(f"\nOf {len(holds)} steps, {wall} took over {LIMIT_MS} ms, and {cpu} did in CPU time.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("scratch", type=Path)
    parser.add_argument("--only", action="append", help="screens and actions whose names hold these words")
    parser.add_argument("--size", action="append", choices=SIZES)
    parser.add_argument("--over", type=float, default=0, help="list only holds of this many ms or more")
    parser.add_argument("--trial", help=argparse.SUPPRESS)
    asked = parser.parse_args()
    run_trial(asked.trial, asked.scratch) if asked.trial else main(asked)
