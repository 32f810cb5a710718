"""Screens and actions are declared once, as data. Menus and the list of keys are built from them."""

import importlib
import pkgutil
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any

from PySide6.QtWidgets import QWidget

from reviewer_app import features
from reviewer_app.window.context import Context

MENUS = ("File", "Edit", "Review", "Item", "Trace", "Tools", "View", "Help")


@dataclass(frozen=True)
class Screen:
    title: str
    order: int
    build: Callable[[Context], QWidget]
    """Called when the screen is first shown."""
    blind: bool = False
    """Whether it may be shown in blind mode."""
    workspaces: tuple[str, ...] = ("own",)
    """Where it is offered: the user's `own` workspaces, or those of `review` and `sitting` packets."""

    def offered(self, context: Context) -> bool:
        return (context.seat.work if context.seat else "own") in self.workspaces

    def allowed(self, context: Context) -> bool:
        return self.offered(context) and (self.blind or not context.blind)


@dataclass(frozen=True)
class Action:
    menu: str
    title: str | Callable[[Context], str]
    run: Callable[[Context], object]
    key: str = ""
    """Several are separated by spaces."""
    group: int = 50
    """Orders a menu; a line is drawn between groups."""
    screen: str = ""
    """It works only while this screen is on show."""
    enabled: Callable[[Context], object] = lambda _: True
    checked: Callable[[Context], bool] | None = None


@cache
def _features() -> list[Any]:
    found = pkgutil.iter_modules(features.__path__, f"{features.__name__}.")
    return [importlib.import_module(module.name) for module in found]


def all_screens() -> list[Screen]:
    return sorted(
        (s for module in _features() for s in getattr(module, "SCREENS", ())), key=lambda s: s.order
    )


def all_actions() -> list[Action]:
    """With one to show each screen."""
    switches = [
        Action("View", s.title, _switch_to(s), f"Ctrl+{n}", group=0, enabled=s.allowed)
        for n, s in enumerate(all_screens(), 1)
    ]
    declared = [action for module in _features() for action in getattr(module, "ACTIONS", ())]
    return sorted(switches + declared, key=lambda action: (MENUS.index(action.menu), action.group))


def openers() -> list[Callable[[Context], None]]:
    """Run once for each workspace, before anything of it is shown."""
    return [module.opened for module in _features() if hasattr(module, "opened")]


def _switch_to(screen: Screen) -> Callable[[Context], object]:
    return lambda context: context.show_screen(screen.title)
