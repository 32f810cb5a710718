"""The queue: its order, its filters, search hits, and the reviewer's place in it."""

from random import randrange

from msgspec.structs import replace
from PySide6.QtCore import QItemSelectionModel, QModelIndex, Qt, Signal
from PySide6.QtWidgets import QComboBox, QFrame, QMenu

from data_store.results.subjects import last_record
from data_store.review.queue import NOT_REVIEWED, RESHAPING, Order, Query, filter_choices, judged_items, queue
from data_store.search.hits import search
from data_store.search.index import is_indexed
from data_store.search.terms import Terms
from data_store.state import keep, recall
from reviewer_app.review.queue.filters import Facet, facets, fill_menu, filter_chips
from reviewer_app.review.queue.rows import QueueModel
from reviewer_app.review.queue.view import QueueView
from reviewer_app.window.context import Context
from task_packs.model.identity import Value
from task_packs.model.wording import counted
from widgets.chips import Chip, ChipBar
from widgets.parts import column, label

_ORDERS = {Order.SUSPECT: "Most suspect first", Order.RANDOM: "Random sample", Order.SOURCE: "As imported"}
_HITS = 1000


class Bookmark(Value, frozen=True):
    query: Query
    item: int | None = None


class QueuePanel(QFrame):
    chosen = Signal(object, object)
    """An item's number, or None where there is none; and a place in it to show, or None."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self.setProperty("role", "panel")
        self._context, self._name = context, f"place/{context.person.id}"
        kept = recall(context.workspace, self._name, Bookmark) or Bookmark(Query(seed=randrange(1, 10**6)))
        self._query: Query = kept.query
        self.item: int | None = kept.item
        self.in_course = True
        """Whether the order itself led to this item, and not a click, a link or a search."""
        self._text, self._blind, self._placing = "", context.blind, False
        self._links = last_record(context.workspace, RESHAPING)
        self._clicks: dict[str, Query] = {}
        self.rows = QueueModel(context)
        self.list, self.order, self.chips = QueueView(self.rows), QComboBox(), ChipBar("Filters")
        self.order.setAccessibleName("Order")
        self.order.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.order.addItems(list(_ORDERS.values()))
        self.order.setMinimumWidth(80)
        self.count = label(role="muted", wrap=True)
        self._layout = column(self.order, self.chips, self.count, self.list, margin=8)
        self.setLayout(self._layout)
        self.setFocusProxy(self.list)
        self.order.activated.connect(lambda at: self.set_order(list(_ORDERS)[at]))
        self.chips.clicked.connect(self._chip_clicked)
        self.list.selectionModel().currentRowChanged.connect(self._row_changed)
        context.benchmark_changed.connect(self.reload)
        context.upkeep_done.connect(self._ranked)
        context.records_changed.connect(self._records_changed)
        context.search_wanted.connect(self._search)
        context.items_wanted.connect(self._show_only)

    @property
    def query(self) -> Query:
        return self._query.blinded() if self._context.blind else self._query

    @property
    def sampling(self) -> bool:
        """Whether a judgement made now belongs to the order's own course."""
        return self.in_course and not self._text and not self.query.selective

    @property
    def upcoming(self) -> int | None:
        at = self.list.currentIndex().row() + 1
        return self.rows.items[at] if at < len(self.rows.items) else None

    def set_query(self, query: Query) -> None:
        blind = self._context.blind
        self._query = replace(self._query, tasks=query.tasks, reviews=query.reviews) if blind else query
        self._fill()
        self._restart_place()

    def start_afresh(self) -> None:
        self.set_query(Query(order=self._query.order, seed=self._query.seed))

    def set_order(self, order: Order) -> None:
        self.set_query(replace(self._query, order=order))

    def reload(self) -> None:
        """The item on the desk stays there."""
        self._fill()
        if self.item is None:
            self._restart_place()
        else:
            self._point_at(self.item)
            self.chosen.emit(self.item, None)

    def step(self, by: int) -> None:
        at = self.list.currentIndex().row() + by
        if 0 <= at < len(self.rows.items):
            self._go(at, in_course=self.in_course)
        else:
            self._context.say(f"That is the {'last' if by > 0 else 'first'} in the queue.")

    def onward(self) -> None:
        """To the next item that the reviewer has not judged, round to the start if need be."""
        if self._text or set(self.query.reviews) - {NOT_REVIEWED}:
            self.step(1)
            return
        at = self._unjudged(self.list.currentIndex().row() + 1)
        if at is None:
            self._context.say("You have judged every item in this queue.")
        else:
            self._go(at, in_course=self.in_course)

    def follow(self, item: int) -> None:
        """The desk has gone to this item by a link."""
        if item != self.item:
            self.item, self.in_course = item, False
            self._point_at(item)
            self._remember()

    def enter(self) -> None:
        if self.rows.items and not self.list.currentIndex().isValid():
            self._go(0, in_course=False)
        self.list.setFocus()

    def filter_menu(self) -> QMenu:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        fill_menu(menu, self.query, self._facets(), self.set_query)
        menu.popup(self.chips.mapToGlobal(self.chips.rect().bottomLeft()))
        return menu

    def _fill(self) -> None:
        context, query, terms = self._context, self.query, Terms.typed(self._text)
        if self._text:
            hits = search(
                context.workspace, terms, _HITS, blind_for=context.person.id if context.blind else None
            )
            self.rows.show_items([hit.item for hit in hits], hits, terms)
            told = f"The first {len(hits):,} hits" if len(hits) >= _HITS else counted(len(hits), "hit")
            told += "" if is_indexed(context.workspace) else " so far; still making it searchable"
            self.count.setText(f"{told}. Esc goes back to the queue.")
        else:
            self.rows.show_items(queue(context.workspace, query, context.person.id))
            self.count.setText(counted(len(self.rows.items), "item"))
            chips = list(filter_chips(query, self._facets))
            self._clicks = {chip.id: result for chip, result in chips}
            self.chips.show_chips([*(chip for chip, _ in chips), Chip("more", "+ Filter", hint="Filter (L)")])
        self.chips.setVisible(not self._text)
        self.order.setVisible(not self._text)
        self.order.setEnabled(not context.blind)
        self.order.setCurrentIndex(list(_ORDERS).index(query.order))
        # Left for later, the list would be painted, resized and painted again.
        self._layout.activate()
        self.list.doItemsLayout()

    def _restart_place(self) -> None:
        if self.rows.items:
            self._go(self._unjudged(0) or 0, in_course=True)
        else:
            self.item = None
            self._remember()
            self.chosen.emit(None, None)

    def _unjudged(self, start: int) -> int | None:
        items = self.rows.items
        if start < len(items) and not self.rows.line(start).judgement:
            return start
        judged = judged_items(self._context.workspace, self._context.person.id)
        return next(
            (at for at in (*range(start, len(items)), *range(start)) if items[at] not in judged), None
        )

    def _go(self, at: int, *, in_course: bool) -> None:
        self.item, self.in_course = self.rows.items[at], in_course
        self._select(at)
        self._remember()
        self.chosen.emit(self.item, self.rows.place(at).anchor if self.rows.hits else None)

    def _point_at(self, item: int) -> None:
        self._select(self.rows.items.index(item) if item in self.rows.items and not self._text else -1)

    def _select(self, at: int) -> None:
        self._placing = True
        index = self.rows.index(at, 0)
        self.list.selectionModel().setCurrentIndex(index, QItemSelectionModel.SelectionFlag.ClearAndSelect)
        # What comes next stays in sight.
        self.list.scrollTo(index.siblingAtRow(min(at + 2, len(self.rows.items) - 1)))
        self.list.scrollTo(index)
        self._placing = False

    def _row_changed(self, index: QModelIndex, before: QModelIndex) -> None:
        if index.isValid() and not self._placing:
            self._go(index.row(), in_course=self.in_course and abs(index.row() - before.row()) == 1)

    def _remember(self) -> None:
        place, workspace = Bookmark(self._query, self.item), self._context.workspace
        self._context.save_soon(self._name, lambda: keep(workspace, self._name, place))

    def _ranked(self) -> None:
        """Someone still on the first item keeps it, with the new order ahead of them."""
        at_start = self.list.currentIndex().row() == 0 and not self._text
        self.reload()
        if at_start and self.item in self.rows.items and self.query.order is Order.SUSPECT and self.item:
            self.rows.show_items([self.item, *(n for n in self.rows.items if n != self.item)])
            self._select(0)

    def _records_changed(self) -> None:
        """Judged items stay in the list, so that the reviewer can step back to them."""
        links = last_record(self._context.workspace, RESHAPING)
        if links != self._links:
            self._links = links
            self.reload()
        elif self._blind == self._context.blind:
            self.rows.forget_lines()
        else:
            self._blind = self._context.blind
            self._context.search_wanted.emit("")
            self.item = None if self._blind else self.item
            self.reload()

    def _search(self, text: str) -> None:
        if text.strip() != self._text:
            self._text = text.strip()
            self._fill()
            if self.item and not self._text:
                self._point_at(self.item)

    def _show_only(self, items: list[int], name: str) -> None:
        self._context.search_wanted.emit("")
        self.set_query(
            Query(order=self._query.order, seed=self._query.seed, items=tuple(items), items_label=name)
        )

    def _chip_clicked(self, chip: str) -> None:
        if chip == "more":
            self.filter_menu()
        else:
            self.set_query(self._clicks[chip])

    def _facets(self) -> list[Facet]:
        return facets(filter_choices(self._context.workspace), blind=self._context.blind)
