"""The attempts on the item: a chip for each taker, and up to three traces side by side."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QWidget

from data_store.benchmark.attempts import AttemptHead, load_attempt
from data_store.review.dossier import Dossier
from data_store.workspace import Workspace
from reviewer_app.sittings.workings import open_working
from task_packs.model.identity import AttemptId
from task_packs.model.places import Anchor
from task_packs.model.verdicts import Outcome
from widgets.chips import Chip, ChipBar, chip_size
from widgets.parts import STRETCH, OneLine, button, column, label, row, scrolled
from widgets.traces.view import TraceView

MOST_COLUMNS = 3
TONES = {
    Outcome.CORRECT: "good",
    Outcome.INCORRECT: "bad",
    Outcome.PARTIAL: "warn",
    Outcome.UNSCORED: "muted",
}
_CHIP_LINES = 6


class TraceColumn(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.head: AttemptHead | None = None
        self.name, self.files, self.trace = OneLine(role="strong"), ChipBar("Files"), TraceView()
        self.setLayout(column(self.name, self.files, self.trace, spacing=4))
        self.setFocusProxy(self.trace)


class TracesPanel(QFrame):
    changed = Signal()
    """Another attempt is in hand."""
    selection_changed = Signal()
    compare_wanted = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.setProperty("role", "panel")
        self._workspace = workspace
        self._dossier: Dossier | None = None
        self._marks: Sequence[tuple[Anchor, str]] = ()
        self._takers: list[str] = []
        """Those last chosen for each column; the next item shows the same ones."""
        self.columns: list[TraceColumn] = []
        self.count, self.active = 1, 0
        self.takers, self.repeats = ChipBar("Takers"), ChipBar("Repeats")
        self.takers.clicked.connect(self._taker_clicked)
        self.repeats.clicked.connect(lambda attempt: self.choose(AttemptId(attempt)))
        holder = QWidget()
        holder.setLayout(column(self.takers, self.repeats, STRETCH, spacing=4))
        self._chips = scrolled(holder)
        self.takers.height_changed.connect(self._fit_chips)
        self.repeats.height_changed.connect(self._fit_chips)
        self.compare = button("Compare", self.compare_wanted.emit, "link")
        self.empty = label(
            "Nobody has attempted this item. Import traces, or run a model from Tools.", wrap=True
        )
        self._row = row(spacing=12)
        layout = column(row(self._chips, column(self.compare, STRETCH)), self.empty, self._row, margin=10)
        layout.setStretch(2, 1)
        self.setLayout(layout)

    @property
    def shown(self) -> list[TraceColumn]:
        return [shown for shown in self.columns if shown.head]

    @property
    def in_hand(self) -> TraceColumn | None:
        return self.shown[self.active] if self.shown else None

    def show_dossier(self, dossier: Dossier) -> None:
        """Attempts that are already on show stay as the reader has them."""
        self._dossier = dossier
        self._draw(self._pick(list(dossier.heads)))

    def prepare(self, dossier: Dossier) -> None:
        instance = dossier.item.instance
        for shown, head in zip(self.shown, self._pick(list(dossier.heads)), strict=False):
            shown.trace.prepare_attempt(load_attempt(self._workspace, head.id), instance, head.findings)

    def _pick(self, heads: list[AttemptHead]) -> list[AttemptHead]:
        kept = [shown.head.id for shown in self.shown if shown.head]
        chosen: list[AttemptHead] = []
        for at in range(min(self.count, len(heads))):
            taker = self._takers[at] if at < len(self._takers) else ""
            others = {head.taker.id for head in chosen}
            best = max(
                heads,
                key=lambda h: (h.id in kept[at : at + 1], h.taker.id == taker, h.taker.id not in others),
            )
            chosen.append(best)
            heads.remove(best)
        return chosen

    def set_count(self, count: int) -> None:
        self.count = count
        if self._dossier:
            self.show_dossier(self._dossier)

    def choose(self, attempt: AttemptId) -> None:
        """Into the column in hand, unless it is on show already."""
        chosen = [shown.head for shown in self.shown if shown.head]
        head = next((head for head in self._heads if head.id == attempt), None)
        if head in chosen:
            self.active = chosen.index(head)
        elif head:
            chosen[self.active] = head
        self._takers = [head.taker.id for head in chosen]
        self._draw(chosen)
        self.changed.emit()

    def follow(self, taker: str) -> None:
        if head := next((head for head in self._heads if head.taker.id == taker), None):
            self.choose(head.id)

    def step(self, by: int) -> None:
        """To the next attempt that is not in another column."""
        if (hand := self.in_hand) and hand.head:
            elsewhere = {shown.head.id for shown in self.shown if shown.head and shown is not hand}
            ring = [head.id for head in self._heads if head.id not in elsewhere]
            self.choose(ring[(ring.index(hand.head.id) + by) % len(ring)])

    def enter(self) -> None:
        """Pressed again, it moves to the next column."""
        if hand := self.in_hand:
            hand = self.shown[(self.active + hand.trace.hasFocus()) % len(self.shown)]
            hand.trace.setFocus()
            hand.trace.place_caret(hand.trace.caret or (hand.trace.top, 0))

    def show_marks(self, marks: Sequence[tuple[Anchor, str]]) -> None:
        self._marks = marks
        for shown in self.shown:
            shown.trace.show_anchors(marks)

    def reveal(self, anchor: Anchor) -> None:
        if anchor.attempt in {head.id for head in self._heads} and anchor.attempt:
            self.choose(anchor.attempt)
            self.shown[self.active].trace.reveal_anchor(anchor)

    def selected_anchor(self) -> Anchor | None:
        return self.in_hand.trace.selected_anchor() if self.in_hand else None

    def clear_selection(self) -> None:
        for shown in self.shown:
            shown.trace.clear_selection()

    @property
    def _heads(self) -> list[AttemptHead]:
        return self._dossier.heads if self._dossier else []

    def _draw(self, chosen: list[AttemptHead]) -> None:
        assert self._dossier
        self.active = max(min(self.active, len(chosen) - 1), 0)
        while len(self.columns) < len(chosen):
            self._add_column()
        for at, shown in enumerate(self.columns):
            before, shown.head = shown.head, chosen[at] if at < len(chosen) else None
            shown.setVisible(bool(shown.head))
            if head := shown.head:
                shown.name.setText("▸ " * (at == self.active) + f"{self._sign(head)} {head.taker.label}")
                shown.name.setVisible(len(chosen) > 1)
                if not before or (before.id, before.verdicts) != (head.id, head.verdicts):
                    attempt = load_attempt(self._workspace, head.id)
                    shown.trace.show_attempt(attempt, self._dossier.item.instance, head.findings)
                    shown.trace.show_anchors(self._marks)
                    shown.files.show_chips(
                        [Chip(name, f"Open {name}", tone="accent") for name in attempt.files]
                    )
        self.empty.setVisible(not chosen)
        self.compare.setVisible(len(self._heads) > 1)
        self.compare.setText("One trace" if len(chosen) == min(MOST_COLUMNS, len(self._heads)) else "Compare")
        self._draw_chips(chosen)

    def _draw_chips(self, chosen: list[AttemptHead]) -> None:
        assert self._dossier
        by_taker: dict[str, list[AttemptHead]] = {}
        for head in self._heads:
            by_taker.setdefault(head.taker.id, []).append(head)
        chips, short = [], self._dossier.short_names
        for taker, heads in by_taker.items():
            outcomes, name = [self._dossier.outcome(head) for head in heads], heads[0].taker.label
            scored = set(outcomes) - {Outcome.UNSCORED} or {Outcome.UNSCORED}
            overall = scored.pop() if len(scored) == 1 else Outcome.PARTIAL
            tally = f" {outcomes.count(Outcome.CORRECT)}/{len(heads)}" * (len(heads) > 1)
            hint = f"{name}:{tally.replace('/', ' of ')} correct" if tally else f"{name}: {overall.label}"
            text = f"{overall.sign} {short[taker]}"
            chips.append(Chip(taker, text + tally, any(h in chosen for h in heads), TONES[overall], hint))
        self.takers.show_chips(chips)
        repeats = by_taker[chosen[self.active].taker.id] if chosen else []
        self.repeats.show_chips(
            [
                Chip(
                    head.id,
                    f"{self._sign(head)} {at}",
                    head in chosen,
                    TONES[self._dossier.outcome(head)],
                    f"Repeat {at}",
                )
                for at, head in enumerate(repeats if len(repeats) > 1 else (), 1)
            ]
        )

    def _fit_chips(self) -> None:
        wanted = self.takers.height() + (self.repeats.height() + 4) * bool(self.repeats.chips) + 4
        self._chips.setFixedHeight(min(wanted, _CHIP_LINES * (chip_size("").height() + 4)))

    def _sign(self, head: AttemptHead) -> str:
        assert self._dossier
        return self._dossier.outcome(head).sign

    def _add_column(self) -> None:
        made = TraceColumn()
        made.trace.selection_changed.connect(partial(self._selected_in, made))
        made.files.clicked.connect(lambda name: open_working(made.trace.attempt, name))
        self._row.addWidget(made, 1)
        QWidget.setTabOrder(self.columns[-1].trace if self.columns else self.compare, made.trace)
        self.columns.append(made)

    def _selected_in(self, shown: TraceColumn) -> None:
        if shown is not self.in_hand and shown.head:
            if self.in_hand:
                self.in_hand.trace.clear_selection()
            self.choose(shown.head.id)
        self.selection_changed.emit()

    def _taker_clicked(self, taker: str) -> None:
        heads = [head for head in self._heads if head.taker.id == taker]
        on_show = (shown.head for shown in self.shown if shown.head in heads)
        if head := next(on_show, heads[0]):
            self.choose(head.id)
