"""Shows the library's figures. It stays open beside the desk until the item changes."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QDialog, QDoubleSpinBox, QWidget

from data_store.benchmark.items import Item
from reviewer_app.recompute.beside_key import compare, keyed_ultimates
from reviewer_app.recompute.books import Book, Settings, books_in, stated_settings
from reviewer_app.recompute.estimates import Recomputed
from reviewer_app.recompute.tables import factors_table, ultimates_table
from reviewer_app.window.context import Context
from reviewer_app.window.jobs import Job
from task_packs.model.forms import show_answer
from task_packs.model.wording import shortened
from widgets.exhibits.table_view import TableView
from widgets.parts import STRETCH, button, column, label, row

_WORK = "reviewer_app.recompute.library:recompute"
_YEARS = {"All years": None, "Latest five": 5, "Latest three": 3}


class RecomputeDialog(QDialog):
    def __init__(self, context: Context, item: Item) -> None:
        super().__init__(context.window)
        self.setWindowTitle(f"Recomputed independently: {item.instance.title or item.instance.name}")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.resize(880, 660)
        self._context, self._item, self._books = context, item, books_in(item.instance)
        self._hidden = context.hidden
        self._job: Job | None = None
        self._asked: tuple[int, Settings] | None = None
        self._known: dict[tuple[int, Settings], Recomputed | str] = {}
        """What each run gave, or why it was refused."""

        stated = stated_settings(item.instance)
        self.book, self.years = QComboBox(), QComboBox()
        self.book.addItems([shortened(book.title, 50) for book in self._books])
        self.years.addItems(list(_YEARS))
        self.years.setCurrentIndex(list(_YEARS.values()).index(stated.years))
        self.trend = QDoubleSpinBox(suffix="%", minimum=-50, maximum=100, singleStep=0.5)
        self.tail = QDoubleSpinBox(decimals=3, minimum=0.5, maximum=5, singleStep=0.01)
        for box, value in ((self.trend, 100 * stated.trend), (self.tail, stated.tail)):
            box.setKeyboardTracking(False)
            box.setValue(value)
            box.valueChanged.connect(self._ask)
        self.headline, self.details = label(role="strong", wrap=True), label(wrap=True)
        self.notes = label(role="muted", wrap=True)
        self.ultimates, self.factors = TableView(), TableView()
        controls: list[QWidget] = []
        named = {"Data": self.book, "Factors from": self.years, "Annual trend": self.trend, "Tail": self.tail}
        for name, control in named.items():
            control.setAccessibleName(name)
            controls += [label(name, "muted"), control]
        layout = column(
            row(*controls, STRETCH, spacing=8),
            self.headline,
            self.details,
            self.ultimates,
            self.factors,
            self.notes,
            STRETCH,
            row(STRETCH, button("Close", self.reject, "primary")),
            spacing=10,
            margin=12,
        )
        layout.setStretchFactor(self.ultimates, 100)
        self.setLayout(layout)
        self.book.currentIndexChanged.connect(self._ask)
        self.years.currentIndexChanged.connect(self._ask)
        context.state_changed.connect(self._follow_desk)
        self._ask()

    def done(self, result: int) -> None:
        self._asked = None
        if self._job:
            self._job.cancel()
        super().done(result)

    def _ask(self) -> None:
        settings = Settings(_YEARS[self.years.currentText()], self.trend.value() / 100, self.tail.value())
        self._asked = asked = (self.book.currentIndex(), settings)
        # One run at a time: when it ends, whatever is wanted by then is asked for.
        if asked not in self._known and not self._job:
            self._job = self._context.run_job(
                "Recomputing",
                _WORK,
                self._books[asked[0]],
                settings,
                done=lambda result: self._arrived(asked, result),
                failed=lambda why: self._arrived(asked, why),
            )
            self._job.ended.connect(self._job_ended)
        self._draw()

    def _job_ended(self) -> None:
        self._job = None
        if self._asked not in self._known:
            # What a finished run gave arrives next, and replaces this.
            self.headline.setText("The run was stopped. Change a setting to start another.")

    def _arrived(self, asked: tuple[int, Settings], result: Recomputed | str) -> None:
        if self._asked:
            self._known[asked] = result
            self._ask()

    def _follow_desk(self) -> None:
        context = self._context
        if context.closed_because or not context.item or context.item.id != self._item.id:
            self.reject()
        elif (context.hidden, context.item.key) != (self._hidden, self._item.key):
            self._hidden, self._item = context.hidden, context.item
            self._draw()

    def _draw(self) -> None:
        if not self._asked:
            return
        book, result = self._books[self._asked[0]], self._known.get(self._asked)
        self.years.setEnabled(bool(book.triangle))
        self.tail.setEnabled(bool(book.triangle))
        self.trend.setEnabled(bool(book.premiums) or book.restatable)
        if isinstance(result, Recomputed):
            self._show(book, result)
            return
        self.headline.setText(result or "Running the chainladder library. It takes a few seconds to load.")
        for part in (self.details, self.ultimates, self.factors, self.notes):
            part.hide()

    def _show(self, book: Book, result: Recomputed) -> None:
        keyed = None if self._hidden else keyed_ultimates(book, self._item.instance.form, self._item.key)
        headline, details = self._against_key(book, result)
        ratios = [
            f"{e.method}: expected loss ratio {e.loss_ratio:.1%}." for e in result.estimates if e.loss_ratio
        ]
        self.headline.setText(headline)
        self.details.setText("\n".join(details))
        self.details.setVisible(bool(details))
        self.notes.setText("\n".join(filter(None, (book.note, " ".join(ratios), " ".join(result.notes)))))
        self.notes.show()
        tables = ultimates_table(book, result.estimates, keyed), factors_table(book, result.estimates)
        for view, table in zip((self.ultimates, self.factors), tables, strict=True):
            view.setVisible(bool(table))
            if table:
                view.show_table(table, labelled=True)
                view.setMaximumHeight(view.natural_height())
        self.factors.setMinimumHeight(self.factors.natural_height())

    def _against_key(self, book: Book, result: Recomputed) -> tuple[str, list[str]]:
        if self._hidden:
            return "The key is withheld until you have judged this item.", []
        instance, key = self._item.instance, self._item.key
        found = [each for estimate in result.estimates if (each := compare(book, estimate, instance, key))]
        if not found:
            scored = tuple(field for field in instance.form if field.scored)
            answer = shortened(show_answer(scored, key.answer).replace("\n", "; "), 300)
            return "The key has no figure that these methods give.", [f"Key: {answer}"] if answer else []
        lines = [f"{'✓' if c.agrees else '✗'} {c.method}. {c.text}" for c in found]
        if agreeing := [each.method for each in found if each.agrees]:
            return f"The key agrees with: {'; '.join(agreeing)}.", lines
        return "No method agrees with the key on these settings. The item may call for another basis.", lines
