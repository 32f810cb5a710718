"""Everything that a sitter can do during an item, with its key."""

from collections.abc import Callable

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QMenu

from data_store.sittings.conditions import Tool
from reviewer_app.sitter.question import QUESTION, TOOLS, QuestionPage
from reviewer_app.window.preferences import TEXT_SIZES, apply_look, preferences, text_size


def add_menu(page: QuestionPage, leave: Callable[[], object], end: Callable[[], object]) -> None:
    menu = QMenu(page)

    def add(title: str, run: Callable[[], object], keys: str = "") -> None:
        action = menu.addAction(title)
        action.setShortcuts([QKeySequence(key) for key in keys.split()])
        action.triggered.connect(lambda: run())
        page.addAction(action)

    if page.conditions.pausing:
        add("Pause or continue", page.toggle_pause, "Ctrl+P")
    if Tool.EXCEL in page.conditions.tools:
        add("Open in Excel", page.open_in_excel, "Ctrl+E")
        add("Attach another workbook…", page.attach)
    menu.addSeparator()
    add("Next panel", page.next_panel, "F6")
    add("Hide or show the question", lambda: page.widen(TOOLS), "F11")
    add("Hide or show the tools", lambda: page.widen(QUESTION), "Shift+F6")
    add("Larger text", lambda: _resize_text(1), "Ctrl++ Ctrl+=")
    add("Smaller text", lambda: _resize_text(-1), "Ctrl+-")
    menu.addSeparator()
    if not page.practice:
        add("Save elsewhere…", page.elsewhere_wanted.emit)
    add("Leave, and come back later", leave)
    add("End the sitting early…", end)
    page.more.setMenu(menu)


def _resize_text(step: int) -> None:
    if text_size() + step in TEXT_SIZES:
        preferences().setValue("text_size", text_size() + step)
        apply_look()
