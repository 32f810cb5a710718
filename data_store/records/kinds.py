"""Every kind of record, for the few places that read them all."""

import importlib
import pkgutil
from functools import cache

import data_store
from data_store.records.record import Body


@cache
def record_kinds() -> dict[str, type[Body]]:
    for module in pkgutil.walk_packages(data_store.__path__, "data_store."):
        importlib.import_module(module.name)
    kinds = [Body]
    for kind in kinds:
        kinds += kind.__subclasses__()
    return {kind.KIND: kind for kind in kinds if hasattr(kind, "KIND")}
