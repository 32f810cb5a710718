"""Which items a run takes, and how often."""

from msgspec.structs import replace

from data_store.review.queue import filter_choices
from reviewer_app.runs.choice import Chosen
from reviewer_app.runs.dialogs.form import Form, OptionalFigure, choices, choose, whole_number
from reviewer_app.window.context import Context
from task_packs.model.wording import counted


class ItemsForm(Form):
    def __init__(self, context: Context) -> None:
        super().__init__("Items")
        found = filter_choices(context.workspace)
        self._scopes: list[Chosen] = []
        self.scope = self.add("From", choices())
        self._offer("Every task", Chosen())
        if context.item:
            self._offer(f"Only this item, {context.item.instance.name}", Chosen(numbers=(context.item.n,)))
        desk = context.screens.get("Review")
        if queued := tuple(sorted(set(desk.queue.rows.items))) if desk else ():
            self._offer(
                f"The review queue as it stands, {counted(len(queued), 'item')}", Chosen(numbers=queued)
            )
        for task, title in found.tasks:
            self._offer(f"{task} {title}".strip() or "Items with no task", Chosen(tasks=(task,)))
        self.tier = self.add("Tier", choices(("Every tier", 0), *((f"Tier {n}", n) for n in found.tiers)))
        self.rows.setRowVisible(self.tier, bool(found.tiers))
        self.how_many = self.add("How many", OptionalFigure("All"), "Taken in a fixed random order.")
        self.repeats = self.add("Attempts at each", whole_number(100))

    def chosen(self) -> Chosen:
        tier = self.tier.currentData()
        return replace(
            self._scopes[self.scope.currentIndex()],
            tiers=(tier,) if tier else (),
            count=self.how_many.count(),
            repeats=self.repeats.value(),
        )

    def show_chosen(self, chosen: Chosen) -> None:
        scope = Chosen(tasks=chosen.tasks, numbers=chosen.numbers)
        if scope not in self._scopes:
            self._offer("The earlier run's items", scope)
        self.scope.setCurrentIndex(self._scopes.index(scope))
        choose(self.tier, next(iter(chosen.tiers), 0))
        self.how_many.show_figure(chosen.count)
        self.repeats.setValue(chosen.repeats)

    def _offer(self, text: str, scope: Chosen) -> None:
        self._scopes.append(scope)
        self.scope.addItem(text)
