"""Keeps a fault in a method that Qt calls from ending the process.

Python 3.11 builds some exceptions, such as IndexError, only when a handler asks for them. PySide 6.12 adds to
the message of one that leaves an override, built or not, and crashes. So each override is given a handler.
"""

import sys
from collections.abc import Callable
from functools import cache, wraps
from types import FunctionType
from typing import Any

from PySide6.QtCore import QObject


@cache
def guard_overrides() -> None:
    """Of the classes that there are, and of those still to be imported."""
    if sys.version_info < (3, 12):
        QObject.__init_subclass__ = classmethod(_subclassed)  # type: ignore[assignment, method-assign]
        kinds = [QObject]
        for kind in kinds:
            kinds += kind.__subclasses__()
        for kind in set(kinds):
            _guard(kind)


def _subclassed(kind: type[QObject]) -> None:
    # Bases after Qt's, such as Generic, have their own work to do.
    super(QObject, kind).__init_subclass__()
    _guard(kind)


def _guard(kind: type) -> None:
    if kind.__module__.startswith(("PySide6", "pyqtgraph")):
        return
    qt = next(base for base in kind.__mro__ if base.__module__.startswith("PySide6"))
    for name, method in list(vars(kind).items()):
        if isinstance(method, FunctionType) and not name.startswith("_") and hasattr(qt, name):
            setattr(kind, name, _handled(method))


def _handled(method: FunctionType) -> Callable[..., Any]:
    def with_arguments(*arguments: Any, **named: Any) -> Any:
        try:
            return method(*arguments, **named)
        except Exception:
            raise

    # A signal hands a slot as many arguments as it seems to take.
    def alone(self: QObject) -> Any:
        return with_arguments(self)

    return wraps(method)(alone if method.__code__.co_argcount == 1 else with_arguments)
