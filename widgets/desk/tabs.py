"""Pages under a row of tabs."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QStackedWidget, QWidget

from widgets.parts import STRETCH, button, column, row


class Tabs(QWidget):
    shown = Signal(str)

    def __init__(self, pages: Mapping[str, QWidget]) -> None:
        super().__init__()
        self._pages, self._stack = pages, QStackedWidget()
        self._buttons = {name: button(name, partial(self.show_page, name), "tab") for name in pages}
        for name, page in pages.items():
            self._buttons[name].setCheckable(True)
            self._stack.addWidget(page)
        self.setLayout(column(row(*self._buttons.values(), STRETCH, spacing=0), self._stack))
        self.turn_to(next(iter(pages)))

    def show_page(self, name: str) -> None:
        self.turn_to(name)
        self.setFocus()
        self.shown.emit(name)

    def turn_to(self, name: str) -> None:
        for each, tab in self._buttons.items():
            tab.setChecked(each == name)
        self._stack.setCurrentWidget(self._pages[name])
        self.setFocusProxy(self._pages[name])
