"""One attempt's trace."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from PySide6.QtCore import QTimer

from task_packs.model.anchors import answer_anchor, step_anchor
from task_packs.model.attempts import Attempt
from task_packs.model.instances import Instance
from task_packs.model.places import Anchor
from task_packs.model.verdicts import Finding
from widgets.text.passages import Mark, Passage
from widgets.text.view import TextView
from widgets.traces.outline import ANSWER, outline

_AT_ONCE = 200
_REST_MS = 50


class TraceView(TextView):
    attempt: Attempt
    _instance: Instance

    def __init__(self) -> None:
        super().__init__("Trace")
        self._opened: set[int] = set()
        self._findings: dict[int, str] = {}
        self._to_come: Iterator[Passage] = iter(())
        self._soon = QTimer(self, singleShot=True, interval=_REST_MS)
        self._soon.timeout.connect(self._add_the_rest)
        self.toggled.connect(self._toggle)

    def show_attempt(self, attempt: Attempt, instance: Instance, findings: Iterable[Finding] = ()) -> None:
        self.attempt, self._instance, self._opened, self._findings = (
            attempt,
            instance,
            set(),
            _by_step(findings),
        )
        self.setAccessibleName(f"Trace of {attempt.taker.label}")
        self._draw()

    def prepare_attempt(self, attempt: Attempt, instance: Instance, findings: Iterable[Finding]) -> None:
        self.prepare(outline(attempt, instance.form, instance.question, set(), _by_step(findings)))

    def show_anchors(self, marks: Sequence[tuple[Anchor, str]]) -> None:
        mine = [(anchor, tone) for anchor, tone in marks if anchor.attempt == self.attempt.id]
        self.show_marks([Mark(_ref(anchor), anchor.span, tone) for anchor, tone in mine])

    def selected_anchor(self) -> Anchor | None:
        ref, span = self.selected() or (None, None)
        if ref == ANSWER:
            return answer_anchor(self.attempt, self._instance.form, span)
        return step_anchor(self.attempt, ref, span) if ref is not None and ref >= 0 else None

    def reveal_anchor(self, anchor: Anchor) -> None:
        self._add_the_rest()
        if anchor.span and _ref(anchor) not in self._opened:
            self._toggle(_ref(anchor))
        self.reveal(_ref(anchor), anchor.span)

    def next_error(self, direction: int = 1) -> bool:
        """Errors, empty look-ups and detected error modes, in a ring. False if there are none."""
        self._add_the_rest()
        steps = self.attempt.steps
        faulty = {at for at, step in enumerate(steps) if step.error or step.empty or at in self._findings}
        # A failed result is read from its call, which says what was tried.
        starts = {at if (call := steps[at].call) is None else call for at in faulty}
        rows = [row for row, p in enumerate(self.passages) if p.ref in starts and not p.start][::direction]
        if not rows:
            return False
        here = self.caret[0] if self.caret else -1
        row = next((row for row in rows if (row - here) * direction > 0), rows[0])
        self.reveal(self.passages[row].ref, None)
        return True

    def unfold_all(self) -> None:
        """Or, if everything is unfolded already, folds it again."""
        everything = {ANSWER, *range(len(self.attempt.steps))}
        self._opened = set() if self._opened >= everything else everything
        self._draw(keep=self.passages[self.top].ref)

    def _toggle(self, ref: int) -> None:
        self._opened ^= {ref}
        self._draw(keep=ref)

    def _draw(self, keep: int | None = None) -> None:
        form, question = self._instance.form, self._instance.question
        self._to_come = outline(self.attempt, form, question, self._opened, self._findings)
        # The top of a very long trace is painted before the rest is outlined.
        self.show_passages(list(islice(self._to_come, _AT_ONCE if keep is None else None)), keep=keep)
        self._soon.start()

    def _add_the_rest(self) -> None:
        if rest := list(self._to_come):
            self.add_passages(rest)


def _by_step(findings: Iterable[Finding]) -> dict[int, str]:
    texts: dict[int, str] = {}
    for finding in findings:
        texts[finding.step] = f"{texts.get(finding.step, '')} {finding.text}".strip()
    return texts


def _ref(anchor: Anchor) -> int:
    return ANSWER if anchor.step is None else anchor.step
