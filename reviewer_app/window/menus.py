"""The menu bar, built from the declared actions."""

from functools import partial
from itertools import groupby

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenuBar

from reviewer_app.window.actions import Action, all_actions
from reviewer_app.window.context import Context
from widgets.parts import unmarked

_MNEMONICS = {"Tools": "T&ools"}


class MenuBar(QMenuBar):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self._built: list[tuple[Action, QAction]] = []
        for name, actions in groupby(all_actions(), key=lambda action: action.menu):
            menu = self.addMenu(_MNEMONICS.get(name, f"&{name}"))
            for _, group in groupby(actions, key=lambda action: action.group):
                menu.addSeparator()
                for action in group:
                    entry = menu.addAction(
                        action.title if isinstance(action.title, str) else action.title(context)
                    )
                    entry.setShortcuts([QKeySequence(key) for key in action.key.split()])
                    entry.setCheckable(bool(action.checked))
                    entry.triggered.connect(partial(self._run, action))
                    self._built.append((action, entry))
            menu.aboutToShow.connect(self.refresh)
        context.state_changed.connect(self._enable)

    def refresh(self) -> None:
        """Titles and ticks matter only when a menu opens."""
        self._enable()
        for action, entry in self._built:
            if callable(action.title):
                entry.setText(unmarked(action.title(self._context)))
            if action.checked:
                entry.setChecked(action.checked(self._context))

    def _enable(self) -> None:
        context = self._context
        for action, entry in self._built:
            usable = not context.closed_because and action.screen in ("", context.screen)
            entry.setEnabled(usable and bool(action.enabled(context)))

    def _run(self, action: Action, _checked: bool = False) -> None:
        action.run(self._context)
