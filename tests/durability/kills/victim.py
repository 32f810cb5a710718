"""The process that is killed: Fairmark as it is launched, with a user at its keys.

It prints "ready" once it has loaded, and then a line for each thing that it has shown as saved.
"""

import os
import sys
from itertools import count
from pathlib import Path

from reviewer_app.launch import main


def say(*words):
    print(*words, flush=True)


def flag(window):
    from PySide6.QtTest import QTest

    from tests.driving import press, write

    for number in count():
        press("F", "1")
        write(note := f"note-{number}")
        if number % 4 == 1:
            while window.status.saved.text() != "✓ Saved":
                QTest.qWait(5)
            say("typed", note)
        window.status.message.clear()
        press("Return")
        assert window.status.message.text().startswith("Flag saved")
        say("flagged", note)
        press("J")


def sit(main_window):
    from tests.driving import click
    from tests.reviewer_app.sittings.helpers import begin, type_total, words

    window = begin(main_window)
    for number in count(1):
        type_total(window, str(number))
        if window.page.keeper.save():
            say("typed", number)
        click(window, "Submit and go on")
        assert "Your answer is saved" in words(window)
        say("answered", number)
        click(window, "Start")


def at_the_keys(act):
    from PySide6.QtCore import QTimer
    from PySide6.QtTest import QTest

    from reviewer_app.window.start import Application

    start = Application.start

    def start_and_act(application, path):
        def work():
            application.window.activateWindow()
            QTest.qWaitForWindowActive(application.window)
            # A fault in the steps must end the process, not become a dialog.
            sys.excepthook = lambda *error: sys.__excepthook__(*error) or os._exit(3)
            say("ready")
            act(application.window)

        QTimer.singleShot(0, work)
        return start(application, path)

    Application.start = start_and_act


if __name__ == "__main__":
    scenario = sys.argv.pop(1)
    if scenario in ("flagging", "sitting"):
        at_the_keys(flag if scenario == "flagging" else sit)
    else:
        import reviewer_app.cli.app
        import reviewer_app.importing.paths  # noqa: F401
        from tests.durability.second_format import add_format

        if scenario == "migration":
            add_format(Path(sys.argv[-1]).parent)
        if scenario == "largeimport":
            from data_store.search import index
            from reviewer_app.importing import ahead

            ahead.WORTH_A_PROCESS = index.WORTH_PROCESSES_BYTES = 0
            index._PAGE_ROWS = 500
        say("ready")
    main()
