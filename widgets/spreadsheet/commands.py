"""What the spreadsheet's buttons, menu and keys do to the selection."""

import re
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtGui import QGuiApplication

from task_packs.model.errors import UserError
from widgets.spreadsheet.entry import Entry
from widgets.spreadsheet.grid import Grid
from widgets.spreadsheet.sheets import GENERAL, Copied


class Command(NamedTuple):
    label: str
    keys: str
    """Alternatives are parted by a semicolon and a space."""
    run: Callable[[], object]
    button: str = ""


class Commands:
    def __init__(self, grid: Grid, entry: Entry) -> None:
        self._grid, self._entry, self._book = grid, entry, grid.book
        self._copied: Copied | None = None

    def groups(self) -> list[list[Command]]:
        book, grid = self._book, self._grid
        return [
            [
                Command("Undo", "Ctrl+Z", book.undo, "↶"),
                Command("Redo", "Ctrl+Y; Ctrl+Shift+Z", book.redo, "↷"),
            ],
            [
                Command("Cut", "Ctrl+X", partial(self._copy, cut=True)),
                Command("Copy", "Ctrl+C", self._copy),
                Command("Paste", "Ctrl+V", self._paste),
                Command("Paste values", "Ctrl+Shift+V", partial(self._paste, values=True)),
                Command(
                    "Paste values transposed", "Ctrl+Alt+V", partial(self._paste, values=True, turned=True)
                ),
                Command("Clear", "Del", lambda: book.clear(grid.area)),
                Command("Select all", "Ctrl+A", lambda: grid.select_area(book.used(book.whole))),
            ],
            [
                Command("Fill down", "Ctrl+D", partial(self._fill, down=True), "Fill ↓"),
                Command("Fill right", "Ctrl+R", partial(self._fill, down=False), "Fill →"),
                Command("Sum", "Alt+=", self._sum, "Σ"),
                Command("Calculate everything", "F9", book.recalculate),
            ],
            [
                Command("Bold", "Ctrl+B", self._bold, "B"),
                Command("Thousands separators", "Ctrl+!", partial(self._format, "#,##0"), "1,000"),
                Command("Percentage", "Ctrl+%", partial(self._format, "0.0%"), "%"),
                Command("More decimals", "Ctrl+.", partial(self._decimals, 1), "+.0"),
                Command("Fewer decimals", "Ctrl+,", partial(self._decimals, -1), "−.0"),
                Command("Dollars", "Ctrl+$", partial(self._format, "$#,##0")),
                Command("Date", "Ctrl+#", partial(self._format, "yyyy-mm-dd")),
                Command("No number format", "Ctrl+~", partial(self._format, GENERAL)),
            ],
            [
                Command("Insert rows", "", lambda: book.reshape(grid.area, rows=True, insert=True)),
                Command("Insert columns", "", lambda: book.reshape(grid.area, rows=False, insert=True)),
                Command("Delete rows", "", lambda: book.reshape(grid.area, rows=True, insert=False)),
                Command("Delete columns", "", lambda: book.reshape(grid.area, rows=False, insert=False)),
            ],
        ]

    def _copy(self, *, cut: bool = False) -> None:
        if self._book.changing:
            raise UserError("Cells are still being changed. Copy them in a moment.")
        self._copied = self._book.copy(self._grid.area, cut=cut)
        QGuiApplication.clipboard().setText(self._copied.text)
        self._grid.copied = self._copied.area
        self._grid.viewport().update()

    def forget_cut(self) -> None:
        """Once the sheet has changed, the cells that were cut may no longer be where they were."""
        if self._copied and self._copied.cut:
            self._copied = None

    def _paste(self, *, values: bool = False, turned: bool = False) -> None:
        text, area, copied = QGuiApplication.clipboard().text(), self._grid.area, self._copied
        if copied is None or copied.text.splitlines() != text.splitlines():
            if turned:
                raise UserError("Paste the cells here first, then copy them and transpose.")
            covered = self._book.paste_text(text, area.corner)
        elif values:
            rows = [list(column) for column in zip(*copied.values, strict=True)] if turned else copied.values
            covered = self._book.paste_values(rows, area.corner)
        else:
            covered = self._book.paste(copied, area)
        self._grid.select_area(covered)

    def _fill(self, *, down: bool) -> None:
        """From the selection's first row or column; with only one selected, from the one before it."""
        area = self._grid.area
        if down:
            first = max(area.top - (area.top == area.bottom), 1)
            self._book.fill(area._replace(top=first, bottom=first), area)
        else:
            first = max(area.left - (area.left == area.right), 1)
            self._book.fill(area._replace(left=first, right=first), area)

    def _sum(self) -> None:
        area, book = self._grid.area, self._book
        if area.size > 1:
            area = book.used(area)
            below = area._replace(top=area.bottom + 1, bottom=area.bottom + 1)
            if len(area.rows) == 1:
                book.enter((area.top, area.right + 1), f"=SUM({area.name})")
            else:
                book.enter(below.corner, f"=SUM({area._replace(right=area.left).name})", below)
            return
        self._entry.begin("=SUM(")
        for down, across in ((-1, 0), (0, -1)):
            run, at = [], (area.top + down, area.left + across)
            while min(at) >= 1 and isinstance(book.value(at), float):
                run.append(at)
                at = (at[0] + down, at[1] + across)
            if run:
                self._grid.select(run[0], run[-1], scroll=False)
                return

    def _bold(self) -> None:
        bold = self._book.style(self._grid.anchor)["font"].get("b", False)
        self._book.restyle(self._grid.area, "font.b", "false" if bold else "true")

    def _format(self, pattern: str) -> None:
        self._book.restyle(self._grid.area, "num_fmt", pattern)

    def _decimals(self, more: int) -> None:
        pattern, shown = self._book.style(self._grid.anchor)["num_fmt"], self._book.shown(self._grid.anchor)
        places = len(re.sub(r"\D", "", shown.partition(self._book.decimal_mark)[2]))
        if pattern.lower() == GENERAL:
            # From a long run of digits, one press goes to the three that factors are read at.
            pattern, places = "#,##0", min(places, 3 - more)
        wanted = "0." + "0" * (places + more) if places + more > 0 else "0"
        self._format(re.sub(r"0(\.[0#]+)?(?![0#,])", wanted, pattern))
