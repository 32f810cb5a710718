"""The list of keys, made from the declared actions."""

from html import escape
from itertools import groupby

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QDialog

from reviewer_app.window.actions import Action, all_actions
from reviewer_app.window.context import Context
from widgets.markup import Page
from widgets.parts import STRETCH, button, column, frame, row
from widgets.theme import colour

_WITHIN = {
    "In text and traces": [
        ("Arrows", "Move; with Shift, select"),
        ("Ctrl+↑ ↓", "Previous or next step"),
        ("Enter", "Fold or unfold"),
    ],
    "In a table": [("Ctrl+C", "Copy with headers"), ("Alt+↓", "Sort and filter")],
    "In a flag": [("1 to 9", "Pick the kind"), ("Enter", "Save"), ("Esc", "Set aside, unfinished")],
}
_COLUMNS = 3


class KeysDialog(QDialog):
    def __init__(self, context: Context) -> None:
        super().__init__(context.window)
        self.setWindowTitle("All keys")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.resize(1080, 680)
        keyed = (action for action in all_actions() if action.key and not action.key.isdigit())
        sections = {
            menu: [
                (
                    QKeySequence(action.key.split()[0]).toString(QKeySequence.SequenceFormat.NativeText),
                    _name(action, context),
                )
                for action in actions
            ]
            for menu, actions in groupby(keyed, key=lambda action: action.menu)
        }
        sections["Item"].append(("1 to 9", "Show or hide that exhibit"))
        columns: list[list[str]] = [[] for _ in range(_COLUMNS)]
        for name, keys in sorted((sections | _WITHIN).items(), key=lambda section: -len(section[1])):
            shortest = min(columns, key=len)
            shortest.append(f"<tr><td colspan=2 style='padding-top: 10px'><b>{name}</b></td></tr>")
            style = f"color: {colour('accent').name()}; padding-right: 10px"
            shortest += (
                f"<tr><td style='{style}'><nobr>{escape(key)}</nobr></td><td>{escape(title)}</td></tr>"
                for key, title in keys
            )
        self.page = Page("All keys")
        cells = "".join(f"<td width=33%><table>{''.join(rows)}</table></td>" for rows in columns)
        self.page.show_html(f"<table width=100% cellpadding=6><tr>{cells}</tr></table>")
        self.setLayout(
            column(
                frame(column(self.page, margin=6)),
                row(STRETCH, button("Close", self.accept, "primary")),
                margin=12,
            )
        )


def _name(action: Action, context: Context) -> str:
    """A title that changes, such as "Undo Raise flag", is known by its first word."""
    return action.title.rstrip("…") if isinstance(action.title, str) else action.title(context).split()[0]
