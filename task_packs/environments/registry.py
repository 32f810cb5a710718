"""Finds the tools for an instance."""

from task_packs.environments import carrier
from task_packs.environments.toolbox import Toolbox
from task_packs.model.errors import UserError
from task_packs.model.instances import Instance

_KINDS = {carrier.KIND: carrier.toolbox}


def toolbox_for(instance: Instance) -> Toolbox | None:
    """A fresh toolbox, or None for an instance with no environment."""
    if instance.environment is None:
        return None
    kind = instance.environment.kind
    if kind not in _KINDS:
        raise UserError(f"Item {instance.name} needs tools of a kind that this Fairmark lacks (“{kind}”).")
    return _KINDS[kind](instance)
