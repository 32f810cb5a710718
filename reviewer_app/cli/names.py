"""Which commands there are."""

import pkgutil

from reviewer_app.cli import commands


def command_modules() -> dict[str, str]:
    found = (module.name for module in pkgutil.iter_modules(commands.__path__))
    return {name.rstrip("_").replace("_", "-"): f"{commands.__name__}.{name}" for name in found}
