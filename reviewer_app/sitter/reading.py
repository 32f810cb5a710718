"""The left of the sitting window: the question, and the exhibits that a model is handed."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QKeySequence, QShortcut

from task_packs.model.exhibits import Exhibit
from task_packs.model.instances import Instance
from widgets.chips import Chip, ChipBar
from widgets.exhibits.item_view import ItemView

_TOGETHER = 2
_MOST_CHIPS, _SMALLEST_FAMILY = 10, 3


def handed(instance: Instance) -> list[Exhibit]:
    """The rest must be looked up, as a model must look them up."""
    looked_up = instance.environment.exhibit_ids if instance.environment else ()
    return [exhibit for exhibit in instance.exhibits if exhibit.id not in looked_up]


class Reading(ItemView):
    """The chips work as tabs, since a guideline needs the panel's whole height. Ctrl adds an exhibit.

    Of many exhibits, those with the same first word share a chip, and a second row tells them apart.
    """

    def __init__(self, instance: Instance) -> None:
        super().__init__(diagnostics=False)
        exhibits = handed(instance)
        ids = [exhibit.id for exhibit in exhibits]
        self.chosen[instance.task] = ids if len(ids) <= _TOGETHER else ids[:1]
        self._column.setStretchFactor(self.question, 4)
        self._names = _family_names(exhibits)
        self._family = self._member = ""
        self.families, self.members = ChipBar("Exhibits"), ChipBar("Exhibits of this kind")
        self.families.clicked.connect(self._family_clicked)
        self.members.clicked.connect(self.toggle)
        self.show_item(instance, exhibits)
        if self._names:
            self.chips.hide()
            self._column.insertWidget(1, self.families)
            self._column.insertWidget(2, self.members)
            self._show_families()
        for digit, exhibit_id in zip("123456789", ids, strict=False):
            key = QShortcut(QKeySequence(digit), self, partial(self.toggle, exhibit_id))
            key.setContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)

    def toggle(self, exhibit_id: str) -> None:
        adding = QGuiApplication.keyboardModifiers() & Qt.KeyboardModifier.ControlModifier
        for changed in (exhibit_id,) if adding else self.cards.keys() ^ {exhibit_id}:
            super().toggle(changed)
        if self._names:
            self._family, self._member = self._names.get(exhibit_id, ("", self._member))
            self._show_families()
        self.cards.get(exhibit_id, self.question).setFocus()

    def _family_clicked(self, chip: str) -> None:
        """From one family's "paid", it goes to the next family's."""
        members = {member: id_ for id_, (family, member) in self._names.items() if f"/{family}" == chip}
        self.toggle(members.get(self._member) or next(iter(members.values()), chip))

    def _show_families(self) -> None:
        chips: dict[str, Chip] = {}
        open_families = {self._names[id_][0] for id_ in self.cards if id_ in self._names}
        for exhibit in self.exhibits:
            if family := self._names.get(exhibit.id, ("", ""))[0]:
                chips[f"/{family}"] = Chip(f"/{family}", f"{family} ▾", family in open_families)
            else:
                chips[exhibit.id] = Chip(exhibit.id, exhibit.title, exhibit.id in self.cards)
        self.families.show_chips(list(chips.values()))
        members = [
            Chip(id_, member[:1].upper() + member[1:], id_ in self.cards, hint=f"{family} {member}")
            for id_, (family, member) in self._names.items()
            if family == self._family
        ]
        self.members.show_chips(members)
        self.members.setVisible(bool(members))


def _family_names(exhibits: Sequence[Exhibit]) -> dict[str, tuple[str, str]]:
    """By exhibit: the first word of its title, and the rest."""
    if len(exhibits) <= _MOST_CHIPS:
        return {}
    names = {exhibit.id: exhibit.title.partition(" ")[::2] for exhibit in exhibits}
    sizes = Counter(first for first, rest in names.values() if rest)
    return {
        id_: (first, rest)
        for id_, (first, rest) in names.items()
        if rest and sizes[first] >= _SMALLEST_FAMILY
    }
