"""An item's question, and as many of its exhibits as the reader wants at once."""

from collections.abc import Sequence, Set
from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtWidgets import QApplication, QWidget

from task_packs.model.exhibits import Exhibit, Prose, Triangle, tables_of
from task_packs.model.instances import Instance
from task_packs.model.places import Anchor
from widgets.chips import Chip, ChipBar
from widgets.exhibits import measuring
from widgets.exhibits.cards import Card, Marks, ProseCard
from widgets.exhibits.table_card import TableCard
from widgets.parts import column, scrolled

_AT_FIRST = 2
_SLOT = 250
_MOST_CHIPS, _LEADING = 14, 4
_REST = "@rest"


class ItemView(QWidget):
    selection_changed = Signal()

    def __init__(self, *, diagnostics: bool = True) -> None:
        """Without `diagnostics`, triangles have no link ratios, heat map or chart."""
        super().__init__()
        self._diagnostics = diagnostics
        self.exhibits: Sequence[Exhibit] = ()
        self.cards: dict[str, Card] = {}
        """Those on show, by exhibit id."""
        self.chosen: dict[str, list[str]] = {}
        """The exhibits that the reader wants on show, by task."""
        self._task = ""
        self._private: Set[str] = set()
        self._on_request: Set[str] = set()
        self._marks: Marks = ()
        self._spare: list[Card] = []
        self._selected: Card | None = None
        self.question = ProseCard()
        self.question.selection_changed.connect(lambda: self._select(self.question))
        self.chips = ChipBar("Exhibits")
        self.chips.clicked.connect(lambda chip: self._offer_rest() if chip == _REST else self.toggle(chip))
        self._stack = column(spacing=10)
        self._stack.addStretch(0)
        holder = QWidget()
        holder.setLayout(self._stack)
        self._area = scrolled(holder)
        self._area.installEventFilter(self)
        self._column = column(self.question, self.chips, self._area, spacing=8)
        self._column.addStretch(0)
        self._column.setStretch(0, 1)
        self.setLayout(self._column)
        self.setFocusProxy(self.question)

    def show_item(
        self,
        instance: Instance,
        exhibits: Sequence[Exhibit],
        *,
        private: Set[str] = frozenset(),
        on_request: Set[str] = frozenset(),
    ) -> None:
        """By id: `private` exhibits are marked as unseen by takers, and those `on_request` start closed."""
        self._task, self.exhibits, self._selected = instance.task, exhibits, None
        self._private, self._on_request = private, on_request
        self.question.show_text(instance)
        self._draw(self._wanted())
        self._area.verticalScrollBar().setValue(0)

    def prepare(
        self, instance: Instance, exhibits: Sequence[Exhibit], private: Set[str], on_request: Set[str]
    ) -> None:
        """Does ahead of time what it can of showing this item."""
        self.question.prepare(instance.shown_question)
        wanted = _opening(exhibits, self.chosen.get(instance.task, ()), private, on_request)
        spare = (card for card in self._spare if isinstance(card, ProseCard))
        for exhibit in (exhibit for exhibit in exhibits if exhibit.id in wanted):
            if not isinstance(exhibit, Prose):
                for table in tables_of(exhibit)[:1]:
                    measuring.prepare(table, labelled=isinstance(exhibit, Triangle))
            elif isinstance(card := self.cards.get(exhibit.id) or next(spare, None), ProseCard):
                card.prepare(exhibit.text)

    def toggle(self, exhibit_id: str) -> None:
        self.chosen[self._task] = sorted(self.cards.keys() ^ {exhibit_id})
        self._draw(self.chosen[self._task], kept=True)
        if card := self.cards.get(exhibit_id):
            self._scroll_to(card)
            card.setFocus()

    def show_alone(self, exhibit_id: str) -> None:
        """Gives one exhibit all the room, for this item only. Asked again, it puts the others back."""
        if any(exhibit.id == exhibit_id for exhibit in self.exhibits):
            self._draw(self._wanted() if list(self.cards) == [exhibit_id] else [exhibit_id], kept=True)

    def enter(self) -> None:
        """Moves the focus to the question and then to each exhibit on show, in a ring."""
        ring, focus = [self.question, *self.cards.values()], QApplication.focusWidget()
        at = next((at for at, card in enumerate(ring, 1) if focus and card.isAncestorOf(focus)), 0)
        self._scroll_to(ring[at % len(ring)])
        ring[at % len(ring)].setFocus(Qt.FocusReason.TabFocusReason)

    def show_marks(self, marks: Marks) -> None:
        self._marks = marks
        for card in (self.question, *self.cards.values()):
            card.show_marks(marks)

    def reveal(self, *anchors: Anchor) -> None:
        """Brings these places into view; where they lie in several exhibits, those are shown together."""
        wanted = {anchor.exhibit for anchor in anchors} & {exhibit.id for exhibit in self.exhibits}
        if not wanted <= self.cards.keys():
            self._draw([*wanted, *list(self.cards)[: max(_AT_FIRST - len(wanted), 0)]], kept=True)
        for anchor in reversed(anchors):
            if card := self.cards.get(anchor.exhibit) if anchor.exhibit else self.question:
                self._scroll_to(card)
                card.reveal(anchor)
        self._selected = None

    def selected_anchor(self) -> Anchor | None:
        return self._selected.selected_anchor() if self._selected else None

    def clear_selection(self) -> None:
        selected, self._selected = self._selected, None
        if selected:
            selected.blockSignals(True)
            selected.clear_selection()
            selected.blockSignals(False)

    def table_in_hand(self) -> TableCard | None:
        """The table with the focus, or else the first in sight that has other views."""
        tables = [card for card in self.cards.values() if isinstance(card, TableCard)]
        focus = QApplication.focusWidget()
        focused = (card for card in tables if focus and card.isAncestorOf(focus))
        viewed = (card for card in tables if card.chips.chips)
        card = next(focused, min(viewed, key=lambda card: card.chips.visibleRegion().isEmpty(), default=None))
        if card:
            self._scroll_to(card)
        return card

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._share_height()
        return False

    def _share_height(self) -> None:
        """Two exhibits share a tall page. Otherwise they scroll as one, so none is read through a slot."""
        page = self._area.height()
        half = (page - self._stack.spacing()) // 2
        share = half if len(self.cards) <= _AT_FIRST and half > _SLOT else page * 9 // 10
        shortest = min((card.maximumHeight() for card in self.cards.values()), default=0)
        if len(self.cards) == _AT_FIRST and shortest < half:
            # A line or two of presented figures stays in sight under a long table.
            share = 2 * half - shortest
        for card in self.cards.values():
            if (card.page, card.share) != (page, share):
                card.page, card.share = page, share
                card.fit()

    def _wanted(self) -> list[str]:
        return _opening(self.exhibits, self.chosen.get(self._task, ()), self._private, self._on_request)

    def _draw(self, wanted: Sequence[str], *, kept: bool = False) -> None:
        """With `kept`, cards already on show are left as the reader has them."""
        shown = [exhibit for exhibit in self.exhibits if exhibit.id in wanted]
        before, self.cards = self.cards, {}
        for exhibit in shown:
            if isinstance(before.get(exhibit.id), ProseCard if isinstance(exhibit, Prose) else TableCard):
                self.cards[exhibit.id] = before.pop(exhibit.id)
        for card in before.values():
            card.hide()
            self._spare.append(card)
            self._selected = None if card is self._selected else self._selected
        fresh = {exhibit.id for exhibit in shown if not kept or exhibit.id not in self.cards}
        self.cards = {e.id: self.cards.get(e.id) or self._card_for(e) for e in shown}
        last: QWidget = self.chips.button(self.chips.chips[-1].id) if self.chips.chips else self.question
        for place, (exhibit, card) in enumerate(zip(shown, self.cards.values(), strict=True)):
            if self._stack.indexOf(card) != place:
                self._stack.insertWidget(place, card, 1)
                QWidget.setTabOrder(last, card)
            card.show()
            last = card
            if exhibit.id in fresh:
                self._fill(card, exhibit)
        self._area.setVisible(bool(shown))
        # Tables need height; beside prose, a long question has as good a claim to it.
        self._column.setStretch(2, 1 if all(isinstance(exhibit, Prose) for exhibit in shown) else 2)
        self._share_height()
        rest = self._rest()
        chips = [self._chip(number, e) for number, e in enumerate(self.exhibits, 1) if e.id not in rest]
        if rest:
            chips.insert(_LEADING, Chip(_REST, f"{len(rest)} more ▾", hint="Choose from the other exhibits"))
        self.chips.show_chips(chips)

    def _rest(self) -> dict[str, str]:
        """Where chips for all would crowd out the exhibits themselves, these titles go in a menu."""
        pinned = {*self.cards, *self._private, *self._on_request}
        closed = (e for e in self.exhibits[_LEADING:] if e.id not in pinned and not isinstance(e, Prose))
        return {e.id: e.title for e in closed} if len(self.exhibits) > _MOST_CHIPS else {}

    def _offer_rest(self) -> None:
        titles = self._rest().items()
        self.chips.offer(_REST, [(title, partial(self.toggle, exhibit_id)) for exhibit_id, title in titles])

    def _fill(self, card: Card, exhibit: Exhibit) -> None:
        if isinstance(card, ProseCard) and isinstance(exhibit, Prose):
            card.show_text(exhibit)
        elif isinstance(card, TableCard) and not isinstance(exhibit, Prose):
            card.show_exhibit(exhibit, self.exhibits)
        card.show_marks(self._marks)

    def _chip(self, number: int, exhibit: Exhibit) -> Chip:
        private = exhibit.id in self._private
        hint = exhibit.title + ", which takers do not see" * private + f" ({number})" * (number < 10)
        return Chip(exhibit.id, exhibit.title, exhibit.id in self.cards, "evidence" * private, hint)

    def _card_for(self, exhibit: Exhibit) -> Card:
        prose = isinstance(exhibit, Prose)
        if spare := next((card for card in self._spare if isinstance(card, ProseCard) == prose), None):
            self._spare.remove(spare)
            return spare
        card = ProseCard() if prose else TableCard(diagnostics=self._diagnostics)
        card.selection_changed.connect(lambda: self._select(card))
        return card

    def _scroll_to(self, card: Card) -> None:
        # The layout must settle before there is a place to scroll to.
        for _ in range(2):
            QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
        if card is not self.question:
            self._area.ensureWidgetVisible(card, 0, 0)

    def _select(self, card: Card) -> None:
        if card is not self._selected:
            self.clear_selection()
        self._selected = card
        self.selection_changed.emit()


def _opening(
    exhibits: Sequence[Exhibit], chosen: Sequence[str], private: Set[str], on_request: Set[str]
) -> list[str]:
    """The exhibits that an item opens with: those that the reader chose for its task, or the most telling."""
    if kept := [exhibit.id for exhibit in exhibits if exhibit.id in chosen]:
        return kept
    offered = (exhibit for exhibit in exhibits if exhibit.id not in on_request)
    by_interest = sorted(offered, key=lambda e: e.id not in private and isinstance(e, Prose))
    return [exhibit.id for exhibit in by_interest[:_AT_FIRST]]
