"""Flags grouped into problems, each with its witnesses."""

from data_store.benchmark.items import item_names
from data_store.records.record import PersonId
from data_store.review.problems import Problem, problems
from reviewer_app.flags.detail import FlagDetail
from reviewer_app.panel.tab import Tab, beside, names
from reviewer_app.window.context import Context
from task_packs.model.wording import some_of
from widgets.parts import column

_HEADINGS = ("Witnesses", "Kind", "Severity", "Status", "Task", "Items", "Where")


class ProblemsTab(Tab):
    def __init__(self, context: Context) -> None:
        super().__init__(context, "Problems", _HEADINGS)
        self._found: list[Problem] = []
        self._names: dict[PersonId, str] = {}
        self.detail = FlagDetail(context)
        self.detail.setProperty("role", "")
        advice = "Flags of one kind on the same place, planted condition or rule appear here as one problem."
        self.lay_out(column(beside(self.listing, self.detail, 66)), "No flags yet", advice)
        self.listing.opened.connect(lambda: self.detail.act("place"))

    def refresh(self) -> None:
        workspace = self.context.workspace
        self._found, self._names = problems(workspace), names(self.context)
        items = item_names(workspace, (raised.flag.item for each in self._found for raised in each.flags))
        rows = [
            (
                *(len(each.witnesses), each.flags[0].flag.kind.label, each.severity.capitalize()),
                ", ".join(sorted({raised.status.capitalize() for raised in each.flags})),
                some_of(sorted({items[r.flag.item][1] for r in each.flags if r.flag.item in items}), 2),
                *(len({raised.flag.item for raised in each.flags}), each.where),
            )
            for each in self._found
        ]
        decided = [at for at, each in enumerate(self._found) if not each.open]
        self.fill([each.flags[0].record.thread for each in self._found], rows, decided)

    def show_chosen(self) -> None:
        flags = [raised for at in self.listing.selected() for raised in self._found[at].flags]
        self.detail.show_flags(flags, self._names)
