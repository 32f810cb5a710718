"""Times the sitter's spreadsheet. Run: python -m tests.benchmarks.spreadsheet [FORMULAS]"""

import io
import os
import statistics
import sys
import time

import xlsxwriter
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QApplication

from widgets.spreadsheet.areas import Area
from widgets.spreadsheet.view import Spreadsheet, load
from widgets.theme import apply_theme


def claims(rows):
    """Six columns of figures, and no formula yet."""
    with xlsxwriter.Workbook(file := io.BytesIO()) as book:
        sheet = book.add_worksheet()
        for row in range(rows):
            sheet.write_row(row, 0, [row + 1, row % 10, *(row * n % 9973 for n in (7, 11, 13, 17))])
    return file.getvalue()


def timed(sheet, step, until=None):
    """Milliseconds until the results are drawn, then the longest hold and its CPU, until all is saved."""
    book, began, done, turns = sheet.book, time.perf_counter(), None, []

    def turn(work):
        wall, processor = time.perf_counter(), time.thread_time()
        work()
        QApplication.processEvents()
        turns.append((time.perf_counter() - wall, time.thread_time() - processor))

    turn(step)
    while True:
        if done is None and (until() if until else not book.working):
            done = time.perf_counter() - began
        if done is not None and not book.scribe.behind:
            return [round(1000 * seconds) for seconds in (done, *map(max, zip(*turns, strict=True)))]
        time.sleep(0.002)
        turn(book.scribe.latest if done else lambda: None)


def main():
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    QApplication([])
    apply_theme("light")
    rows = int(sys.argv[1]) if sys.argv[1:] else 7000
    sheet = Spreadsheet(claims(rows))
    sheet.resize(900, 700)
    sheet.show()
    book, column = sheet.book, Area(1, 7, rows, 7)
    QApplication.processEvents()

    def report(name, *steps, until=None):
        done, held, used = zip(*(timed(sheet, step, until) for step in steps), strict=True)
        print(
            f"{name}: done in {statistics.median(done):.0f} ms; window held {max(held)} ms (CPU {max(used)})"
        )

    def entries(place, text):
        return [lambda n=n: book.enter(place, text.format(n)) for n in range(1, 8)]

    lookup = "=VLOOKUP(MOD(A1,3000)+1,$A$1:$C$3000,3,FALSE)*$I$1+D1"
    report(f"Fill {rows:,} look-ups", lambda: book.enter((1, 7), lookup, column))
    report("An entry that nothing reads", *entries((2, 9), "{}"))
    report("An entry that one look-up reads", *entries((50, 4), "{}"))
    report("A new total of the look-ups", *entries((3, 9), f"=SUM(G1:G{rows})+{{}}"))
    report("An entry that they all read", *entries((1, 9), "{}")[:3])
    report("The fill handle, over ten cells", lambda: book.extend(Area(3, 9, 3, 9), Area(3, 9, 13, 9)))
    report(f"Copy {rows:,} results", lambda: QGuiApplication.clipboard().setText(book.copy(column).text))
    report("Paste them as text", lambda: book.paste_text(QGuiApplication.clipboard().text(), (1, 11)))
    report("Undo that", book.undo)
    report("Select everything", lambda: sheet.grid.select_area(book.used(book.whole)))
    sheet.grid.select((1, 1))
    report("Insert a row", lambda: book.reshape(Area(5, 1, 5, 1), rows=True, insert=True))
    saved = book.xlsx()
    loaded = load(lambda: saved).result()
    report("Show it on resuming, once read", lambda: Spreadsheet(loaded).book.close())
    runaway = "=SUM(OFFSET(M1,0,0,1000000,10000))"
    report("A runaway, until Cancel", lambda: book.enter((1, 12), runaway), until=sheet.progress.isVisible)
    report("Cancel it", sheet.progress.cancel.click)
    book.close()


if __name__ == "__main__":
    main()
