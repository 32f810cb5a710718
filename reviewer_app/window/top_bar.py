"""The bar that switches screens and holds the search box."""

from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QLineEdit, QWidget

from reviewer_app.window.actions import all_screens
from reviewer_app.window.context import Context
from widgets.chips import Chip, ChipBar
from widgets.parts import STRETCH, button, label, row

_TYPING_MS = 120


class SearchBox(QLineEdit):
    """Results come as the user types. Enter or Down goes to them, and Escape goes back to the queue."""

    def __init__(self, context: Context) -> None:
        super().__init__(placeholderText="Search items, traces and flags   Ctrl+F", clearButtonEnabled=True)
        self.setAccessibleName("Search")
        self.setFixedWidth(310)
        self._context = context
        self._pause = QTimer(self, singleShot=True, interval=_TYPING_MS)
        self._pause.timeout.connect(self._search)
        self.textEdited.connect(lambda: self._pause.start())
        context.search_wanted.connect(self._follow)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.clear()
        elif event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Down):
            super().keyPressEvent(event)
            return
        self._search()
        self._context.screens["Review"].queue.enter()

    def _search(self) -> None:
        self._pause.stop()
        self._context.show_screen("Review")
        self.setFocus()
        self._context.search_wanted.emit(self.text())

    def _follow(self, text: str) -> None:
        if text != self.text():
            self.setText(text)


class TopBar(QFrame):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self.setProperty("role", "bar")
        self._context = context
        screens = (screen for screen in all_screens() if screen.offered(context))
        self._tabs = {s: button(s.title, partial(context.show_screen, s.title), "tab") for s in screens}
        for tab in self._tabs.values():
            tab.setCheckable(True)
            tab.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.search = SearchBox(context)
        self._blind = ChipBar("Blind mode", one_line=True)
        self._blind.clicked.connect(lambda: context.set_blind(not context.blind))
        self._extras = row()
        tabs = (label("Fairmark", "strong"), *self._tabs.values())
        line = row(*tabs, STRETCH, self._extras, self._blind, self.search, spacing=8)
        line.setContentsMargins(14, 0, 12, 1)
        self.setLayout(line)
        if not any(screen.title == "Review" for screen in self._tabs):
            self.search.hide()
            self._blind.hide()
        context.state_changed.connect(self._refresh)

    def add(self, widget: QWidget) -> None:
        self._extras.addWidget(widget)

    def _refresh(self) -> None:
        context = self._context
        self.setEnabled(not context.closed_because)
        for screen, tab in self._tabs.items():
            tab.setChecked(screen.title == context.screen)
            tab.setEnabled(screen.allowed(context))
        hint = "Show only the item until you have answered or judged it (Ctrl+B)"
        text = f"Blind mode {'on' if context.blind else 'off'}"
        self._blind.show_chips([Chip("blind", text, context.blind, hint=hint)])
