"""Starts a scripted solver."""

from reviewer_app.reading import Read
from reviewer_app.runs.choice import Chosen
from reviewer_app.runs.dialogs.form import Form, choices
from reviewer_app.runs.dialogs.items_form import ItemsForm
from reviewer_app.runs.dialogs.start import StartDialog
from reviewer_app.runs.outlook import count_items
from reviewer_app.window.context import Context
from task_packs.model.wording import counted

_SOLVERS = (
    ("Reference: follows the guideline", "reference"),
    ("Direct: takes the naive route", "direct"),
    ("Careless: makes a listed slip at times", "careless"),
    ("Always correct: accepts whatever is presented", "always-correct"),
)


class ScriptedDialog(StartDialog[Chosen]):
    def __init__(self, context: Context) -> None:
        super().__init__(context, "Run a scripted solver")
        who, self.items = Form("Scripted solver"), ItemsForm(context)
        self.solver = who.add("Solver", choices(*_SOLVERS))
        self.lay_out([[who, self.items]])

    def settings(self) -> Chosen:
        return self.items.chosen()

    def count(self, settings: Chosen) -> tuple[Read, *tuple[object, ...]]:
        return count_items, settings

    def describe(self, settings: Chosen, found: int) -> str:
        items = counted(found, "item")
        return (
            f"{items} chosen. The solver attempts those from the built-in tasks that it has not attempted "
            "before. Its attempts are labelled scripted, and nothing leaves this computer."
        )

    def job(self, settings: Chosen) -> tuple[str, tuple[object, ...]]:
        return "reviewer_app.runs.scripted:run_scripted", (self.solver.currentData(), settings)
