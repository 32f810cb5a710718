"""The terms of a hand-out, as a form."""

from collections.abc import Iterable, Mapping
from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QFormLayout,
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QSpinBox,
    QWidget,
)

from data_store.panel.terms import Pick, Terms
from data_store.records.record import PersonId
from data_store.sittings.dealing import new_seed
from reviewer_app.panel.reading import Offer
from task_packs.model.wording import counted, shortened
from widgets.parts import STRETCH, button, frame, row

_DATA = Qt.ItemDataRole.UserRole


class TermsForm(QWidget):
    changed = Signal()

    def __init__(self, offer: Offer, named: Mapping[PersonId, str], plan: str = "") -> None:
        """With `plan`, it opens on that baseline's sittings."""
        super().__init__()
        self._seed, self._filtered, choices = new_seed(), offer.filtered, offer.choices
        self._members = {member.id: member for member in offer.people}
        self.work = self._choice([("Reviews", "review"), ("Timed sittings", "sitting")])
        self.people = self._ticks(((named[who], who) for who in self._members), Qt.CheckState.Checked)
        self.plan = self._choice(
            [
                *offer.plans,
                ("Draw a new one, under the usual conditions", ""),
            ]
        )
        self.pick = self._choice([(pick.label, pick) for pick in Pick])
        self.tasks = self._ticks(
            ((shortened(f"{t} {title}", 60) or "No task", t) for t, title in choices.tasks),
            Qt.CheckState.Unchecked,
        )
        self.tier = self._choice([("Any", None), *((f"Tier {tier}", tier) for tier in choices.tiers)])
        self.as_on_desk = QCheckBox(
            f"Only the {counted(len(self._filtered or ()), 'item')} that Review is filtered to"
        )
        self.count = QSpinBox(maximum=100_000, value=20)
        self.count.setSpecialValueText("Fill their hours")
        self.overlap = QSpinBox(
            minimum=1, maximum=max(len(self._members), 1), value=min(len(self._members), 2)
        )
        self.credentials = QLineEdit(placeholderText="Each pack's usual ones; or FCAS, ACAS")
        self.blind = QCheckBox("Blind: hide each key until its item is judged")
        self.message = QLineEdit(placeholderText="Optional, such as a date to reply by", maxLength=2000)
        everyone = (("Everyone", Qt.CheckState.Checked), ("Nobody", Qt.CheckState.Unchecked))
        ticks = (button(text, partial(self._tick_people, state), "link") for text, state in everyone)
        self._everyone = frame(row(*ticks, STRETCH), "")
        self._form = form = QFormLayout(self)
        form.setContentsMargins(0, 0, 0, 0)
        for title, field in (
            *(
                ("&Work", self.work),
                ("&People", self.people),
                ("", self._everyone),
                ("Base&line", self.plan),
                ("&Choose", self.pick),
            ),
            *(
                ("Only &tasks\n(all, if none\nis ticked)", self.tasks),
                ("T&ier", self.tier),
                ("", self.as_on_desk),
                ("Items &each", self.count),
            ),
            *(("People for &an item", self.overlap), ("Holders &of", self.credentials), ("", self.blind)),
            ("&Message", self.message),
        ):
            form.addRow(title, field)
        for signal in (
            self.count.valueChanged,
            self.overlap.valueChanged,
            self.credentials.textChanged,
            self.as_on_desk.toggled,
        ):
            signal.connect(self._edited)
        if plan:
            self.work.setCurrentIndex(self.work.findData("sitting"))
            self.plan.setCurrentIndex(max(self.plan.findData(plan), 0))
        self._edited()

    def terms(self) -> Terms:
        own_draw, tier = self._own_draw, self.tier.currentData()
        return Terms(
            work=self.work.currentData(),
            people=tuple(self._members[PersonId(who)] for who in _ticked(self.people)),
            count=self.count.value(),
            overlap=self.overlap.value(),
            pick=Pick(self.pick.currentData()),
            seed=self._seed,
            tasks=_ticked(self.tasks) if own_draw else (),
            tiers=(tier,) if own_draw and tier is not None else (),
            items=self._filtered if self._review and self.as_on_desk.isChecked() else None,
            credentials=tuple(self.credentials.text().replace(",", " ").replace(";", " ").split())
            if own_draw
            else (),
            blind=self.blind.isChecked(),
            plan="" if self._review else self.plan.currentData(),
            message=self.message.text(),
        )

    @property
    def _review(self) -> bool:
        return bool(self.work.currentData() == "review")

    @property
    def _own_draw(self) -> bool:
        return self._review or not self.plan.currentData()

    def _edited(self) -> None:
        shown: dict[QWidget, bool] = {
            self.plan: not self._review,
            self.pick: self._review,
            self.blind: self._review,
        }
        shown |= dict.fromkeys((self.tasks, self.tier, self.overlap, self.credentials), self._own_draw)
        shown[self.as_on_desk] = self._review and self._filtered is not None
        for field, visible in shown.items():
            self._form.setRowVisible(field, visible)
        self.changed.emit()

    def _tick_people(self, state: Qt.CheckState) -> None:
        with QSignalBlocker(self.people):
            for at in range(self.people.count()):
                self.people.item(at).setCheckState(state)
        self._edited()

    def _choice(self, options: Iterable[tuple[str, object]]) -> QComboBox:
        box = QComboBox()
        for text, value in options:
            box.addItem(text, value)
        box.currentIndexChanged.connect(self._edited)
        return box

    def _ticks(self, options: Iterable[tuple[str, str]], state: Qt.CheckState) -> QListWidget:
        listed = QListWidget()
        listed.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        for text, value in options:
            entry = QListWidgetItem(text, listed)
            entry.setData(_DATA, value)
            entry.setCheckState(state)
        listed.itemChanged.connect(self._edited)
        return listed


def _ticked(listed: QListWidget) -> tuple[str, ...]:
    entries = map(listed.item, range(listed.count()))
    return tuple(entry.data(_DATA) for entry in entries if entry.checkState() is Qt.CheckState.Checked)
