"""The settings of earlier runs, kept on this computer so that one can be taken up again. They hold no key."""

import msgspec

from reviewer_app.runs.choice import Chosen
from reviewer_app.window.preferences import preferences
from task_packs.harness.settings import Harness, Model, Terms
from task_packs.model.errors import UserError
from task_packs.model.identity import Value

_KEPT = 20


class Setup(Value, frozen=True):
    workspace: str
    chosen: Chosen
    """It means nothing in another workspace."""
    model: Model
    terms: Terms
    harness: Harness = Harness()


def earlier(kind: str) -> list[Setup]:
    """The latest first."""
    try:
        return msgspec.json.decode(str(preferences().value(kind, "[]")), type=list[Setup])
    except (ValueError, UserError):
        return []


def remember(kind: str, setup: Setup) -> None:
    others = [old for old in earlier(kind) if _run_of(old) != _run_of(setup)]
    preferences().setValue(kind, msgspec.json.encode([setup, *others][:_KEPT]).decode())


def _run_of(setup: Setup) -> object:
    return setup.workspace, setup.model, setup.harness
