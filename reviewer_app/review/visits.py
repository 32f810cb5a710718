"""Records what the reviewer has seen, and how long they spent on each item."""

from functools import partial
from time import monotonic

from PySide6.QtCore import QObject, QTimer

from data_store.benchmark.items import Item
from data_store.exposure import Exposure, Visit, expose, exposures
from data_store.records.ledger import change
from reviewer_app.window.context import Context
from task_packs.model.identity import ItemId

_LAP_SECONDS = 60
_GLANCE_SECONDS = 0.5
_LONGEST_SECONDS = 3600
"""An item left on the desk for longer than this has been walked away from."""


class Visits(QObject):
    def __init__(self, context: Context, parent: QObject) -> None:
        super().__init__(parent)
        self._context = context
        self._item: ItemId | None = None
        self._began = self._counted = 0.0
        self._keys_seen: set[str] | None = None
        self._laps = QTimer(self, interval=_LAP_SECONDS * 1000)
        self._laps.timeout.connect(self._count)

    def begin(self, item: Item, *, hidden: bool) -> None:
        context, person = self._context, self._context.person.id
        exposure = Exposure.to(item.instance, person, "item" if hidden else "key")
        context.save_soon(exposure, partial(expose, context.workspace, person, exposure))
        if not hidden and self._keys_seen is not None:
            self._keys_seen.add(item.instance.identity)
        if item.id != self._item:
            self.end()
            self._item, self._began = item.id, monotonic()
            self._counted = self._began
            self._laps.start()

    def end(self) -> None:
        self._count()
        self._laps.stop()
        self._item = None

    def saw_key(self, item: Item) -> bool:
        """Ever, of any revision, in any workspace."""
        if self._keys_seen is None:
            self._context.flush()
            seen = exposures(self._context.workspace, self._context.person.id)
            self._keys_seen = {exposure.identity for exposure in seen if exposure.level == "key"}
        return item.instance.identity in self._keys_seen

    def _count(self) -> None:
        now = monotonic()
        # A lap that ran far over is the computer's sleep.
        seconds = min(min(now, self._began + _LONGEST_SECONDS) - self._counted, 2 * _LAP_SECONDS)
        self._counted = now
        if self._item and seconds >= _GLANCE_SECONDS:
            self._context.save_soon(object(), partial(self._write, Visit(self._item, round(seconds, 1))))

    def _write(self, visit: Visit) -> None:
        with change(self._context.workspace, self._context.person.id, "Visit item") as made:
            made.put(visit)
