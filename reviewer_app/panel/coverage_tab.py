"""What is answered, out, short or excluded, by task and tier; and signing a task off."""

from collections import Counter

from PySide6.QtWidgets import QCheckBox

from data_store.panel.progress import STATES, Covered
from data_store.panel.sign_off import reopen, sign_off
from reviewer_app.panel.reading import Coverage, names, read_coverage
from reviewer_app.panel.tab import Tab, write_packets
from reviewer_app.window.context import Context
from reviewer_app.window.reader import Reader
from widgets.figured import Figured
from widgets.listing import Shown
from widgets.parts import STRETCH, button, column, label, row, tip, unmarked

_HEADINGS = ("Task", "Title", "Work", "Done", *STATES, "Sign-off")
_ABOUT = (
    "Reviews are counted in items, and sittings in answers. Short: too few qualified people have it. "
    "Excluded: withdrawn, or left out of the baseline. Double-click a figure to see its items."
)


class CoverageTab(Tab):
    def __init__(self, context: Context, reader: Reader) -> None:
        super().__init__(context, reader, "Coverage", _HEADINGS)
        self._lines: list[tuple[str, str, Covered]] = []
        self._signed: set[str] = set()
        self.sign, self.summary = button("", self._sign), label(role="muted")
        self.by_tier = QCheckBox("By tier")
        self.by_tier.toggled.connect(self.refresh)
        self.gaps = button("Fill the gaps…", lambda: write_packets(context, "fill_gaps", None))
        self.gaps.setToolTip(tip("Hands out what is short, and a like item for each that was withdrawn"))
        content = column(
            label(_ABOUT, "muted", wrap=True),
            self.listing,
            row(self.sign, self.gaps, self.by_tier, STRETCH, self.summary),
            spacing=8,
        )
        self.lay_out(content, "No items yet", "Import a pack or traces, then hand the items out.")
        self.listing.opened.connect(self._open)

    def refresh(self) -> None:
        self.reader.ask(read_coverage, self.by_tier.isChecked(), done=self._show)

    def _show(self, found: Coverage) -> None:
        (reviews, sittings, signed, titles), named = found, names(self.context.workspace)
        lines = [
            (task, f"Reviews, tier {tier}" if tier else "Reviews", each)
            for (task, tier), each in reviews.items()
        ]
        lines += [(task, "Sittings", Covered(counts)) for task, counts in sittings.items()]
        self._lines, said = lines, {}
        self._signed = {task for task, (_, lapse) in signed.items() if not lapse}
        for task, (record, lapse) in signed.items():
            by = f"✓ {named.get(record.author, 'Signed off')}, {record.at.astimezone():%d %b %Y}"
            said[task] = f"Lapsed: {lapse}" if lapse else by
        rows: list[tuple[Shown, ...]] = [
            (
                task,
                titles.get(task),
                work,
                _done(each),
                *(each.counts[state] for state in STATES),
                said.get(task),
            )
            for task, work, each in self._lines
        ]
        self.fill([line[:2] for line in self._lines], rows)
        total = sum((each.counts for each in reviews.values()), Counter[str]())
        self.summary.setText(
            "Reviews: " + " · ".join(f"{total[state]:,} {state.lower()}" for state in STATES)
        )
        self.gaps.setEnabled(bool(total["Short"] or total["Excluded"]))

    def show_chosen(self) -> None:
        tasks = self._tasks()
        verb = "Take back the sign-off of" if tasks and tasks <= self._signed else "Sign off"
        named = min(tasks)[:30] or "the task" if len(tasks) == 1 else "these tasks"
        self.sign.setText(unmarked(f"{verb} {named}"))
        self.sign.setEnabled(bool(tasks))

    def _tasks(self) -> set[str]:
        return {self._lines[at][0] for at in self.listing.selected()}

    def _sign(self) -> None:
        undoing = self._tasks() <= self._signed
        with self.context.act("Take back sign-off" if undoing else "Sign off") as made:
            for task in sorted(self._tasks()):
                (reopen if undoing else sign_off)(made, task)

    def _open(self, at: int) -> None:
        task, work, covered = self._lines[at]
        state = _HEADINGS[self.listing.currentIndex().column()]
        items = (
            covered.items[state] if state in STATES else [n for each in covered.items.values() for n in each]
        )
        if work == "Sittings":
            self.context.show_screen("Sittings")
        elif items:
            self.context.open_items(items, f"{task}, {state.lower()}" if state in STATES else task)


def _done(covered: Covered) -> Figured | None:
    wanted = covered.counts.total() - covered.counts["Excluded"]
    # Rounded down, so that 100% means all.
    percent = 100 * covered.counts["Answered"] // wanted if wanted else None
    return None if percent is None else Figured.of(f"{percent}%", percent)
