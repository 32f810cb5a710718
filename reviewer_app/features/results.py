"""The Results screen and its reports."""

from functools import partial

from PySide6.QtWidgets import QWidget

from reviewer_app.window.actions import Action, Screen
from reviewer_app.window.context import Context


def _screen(context: Context) -> QWidget:
    from reviewer_app.results.screen import ResultsScreen

    return ResultsScreen(context)


def _report(suffix: str, context: Context) -> None:
    from reviewer_app.results.reporting import save_report

    save_report(context, suffix)


SCREENS = (Screen("Results", 50, _screen),)
ACTIONS = tuple(
    Action(
        "File",
        f"Save the results as {kind}…",
        partial(_report, suffix),
        "Ctrl+P" if suffix == ".html" else "",
        group=45,
        enabled=lambda c: not c.blind,
    )
    for suffix, kind in ((".html", "a web page"), (".xlsx", "an Excel workbook"), (".json", "JSON"))
)
