"""Flags grouped into problems, each with its witnesses."""

from data_store.records.record import PersonId
from data_store.review.problems import Problem
from reviewer_app.flags.detail import FlagDetail
from reviewer_app.panel.reading import names, read_problems
from reviewer_app.panel.tab import Tab, beside
from reviewer_app.window.context import Context
from reviewer_app.window.reader import Reader
from task_packs.model.wording import counted, some_of
from widgets.parts import column, frame, label

_HEADINGS = ("Witnesses", "Kind", "Severity", "Status", "Task", "Items", "Where")


class ProblemsTab(Tab):
    def __init__(self, context: Context, reader: Reader) -> None:
        super().__init__(context, reader, "Problems", _HEADINGS)
        self._found: list[Problem] = []
        self._names: dict[PersonId, str] = {}
        self.detail = FlagDetail(context)
        self.detail.setProperty("role", "")
        advice = "Flags of one kind on the same place, planted condition or rule appear here as one problem."
        self.summary = label(role="muted")
        listed = frame(column(self.listing, self.summary, spacing=8), "")
        self.lay_out(column(beside(listed, self.detail, 66)), "No flags yet", advice)
        self.listing.opened.connect(lambda: self.detail.act("place"))

    def refresh(self) -> None:
        self.reader.ask(read_problems, done=self._show)

    def _show(self, found: list[tuple[Problem, list[str]]]) -> None:
        self._found, self._names = [each for each, _ in found], names(self.context.workspace)
        rows = [
            (
                *(len(each.witnesses), each.flags[0].flag.kind.label, each.severity.capitalize()),
                ", ".join(sorted({raised.status.capitalize() for raised in each.flags})),
                some_of(tasks, 2),
                *(len({raised.flag.item for raised in each.flags}), each.where),
            )
            for each, tasks in found
        ]
        decided = [at for at, each in enumerate(self._found) if not each.open]
        self.fill([each.flags[0].record.thread for each in self._found], rows, decided)
        flags = counted(sum(len(each.flags) for each in self._found), "flag")
        self.summary.setText(
            f"{counted(len(rows), 'problem')} from {flags} · {len(rows) - len(decided):,} open"
        )

    def show_chosen(self) -> None:
        flags = [raised for at in self.listing.selected() for raised in self._found[at].flags]
        self.detail.show_flags(flags, self._names)
