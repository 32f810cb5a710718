"""The left of the sitting window: the question, and the exhibits that a model is handed."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QKeySequence, QShortcut

from task_packs.model.exhibits import Exhibit
from task_packs.model.instances import Instance
from widgets.exhibits.item_view import ItemView

_TOGETHER = 2


def handed(instance: Instance) -> list[Exhibit]:
    """The rest must be looked up, as a model must look them up."""
    looked_up = instance.environment.exhibit_ids if instance.environment else ()
    return [exhibit for exhibit in instance.exhibits if exhibit.id not in looked_up]


class Reading(ItemView):
    """The chips work as tabs, since a guideline needs the panel's whole height. Ctrl adds an exhibit."""

    def __init__(self, instance: Instance) -> None:
        super().__init__(diagnostics=False)
        ids = [exhibit.id for exhibit in handed(instance)]
        self.chosen[instance.task] = ids if len(ids) <= _TOGETHER else ids[:1]
        self._column.setStretchFactor(self.question, 4)
        self.show_item(instance, handed(instance))
        for digit, exhibit_id in zip("123456789", ids, strict=False):
            key = QShortcut(QKeySequence(digit), self, partial(self.toggle, exhibit_id))
            key.setContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)

    def toggle(self, exhibit_id: str) -> None:
        adding = QGuiApplication.keyboardModifiers() & Qt.KeyboardModifier.ControlModifier
        for changed in (exhibit_id,) if adding else self.cards.keys() ^ {exhibit_id}:
            super().toggle(changed)
        self.cards.get(exhibit_id, self.question).setFocus()
