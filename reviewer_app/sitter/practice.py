"""The practice items. They belong to no task, so they can give no task's trap away."""

from typing import NamedTuple

from data_store.sittings.clock import Clock
from data_store.sittings.conditions import Conditions
from data_store.sittings.paper import Question
from data_store.sittings.sitting import Draft
from reviewer_app.sitter import practice_desk
from task_packs.model.exhibits import Column, Table
from task_packs.model.forms import Answer, Choice, Figure, Grid, Option, Tolerance, show_answer
from task_packs.model.instances import Instance

_OFFICES = (("North", 2150, 1333), ("South", 3480, 2471), ("West", 1762, 969))
_NAMES = tuple(name for name, _, _ in _OFFICES)
_QUESTION = """This item is not marked. Use it to try the tools and the answer form.

Give the total premium, each office's loss ratio, and the office whose ratio is highest.

- Type figures as you usually do. The form says how it read each one.
- Copy a row or a column from a spreadsheet, and paste it into the form whole.
- In the built-in spreadsheet, Ctrl+D fills down and F4 fixes a reference. A right click shows the rest.
- Where an item has several exhibits, click one's name to see it, or Ctrl+click to see it as well.
"""
_ITEM = Instance(
    benchmark="practice",
    id="practice",
    task="Practice",
    title="Loss ratios by office",
    question=_QUESTION,
    exhibits=(
        Table(
            "offices",
            "Offices",
            (
                Column("office", "Office"),
                Column("premium", "Premium", "number", 0),
                Column("losses", "Losses", "number", 0),
            ),
            _OFFICES,
            "Amounts in $000.",
        ),
    ),
    form=(
        Figure(id="premium", label="Total premium", unit="$000", tolerance=Tolerance(relative=0.005)),
        Grid(
            id="ratios",
            label="Loss ratios",
            rows=_NAMES,
            columns=("Loss ratio",),
            unit="%",
            decimals=1,
            tolerance=Tolerance(absolute=0.1),
        ),
        Choice(id="highest", label="Highest", options=tuple(Option(name, name) for name in _NAMES)),
    ),
)
_SECONDS = 300.0


class Practice(NamedTuple):
    offer: str
    item: Instance
    worked: Answer

    def question(self, conditions: Conditions) -> Question:
        return Question(self.item, Clock(_SECONDS, conditions.hard_stop), Draft())

    def recap(self, given: Answer) -> str:
        answers = (show_answer(self.item.form, answer) for answer in (given, self.worked))
        read, right = ("; ".join(answer.splitlines()) for answer in answers)
        yours = f"Your practice answer was read as: {read}." if read else "You gave no practice answer."
        return f"{yours}\nIt works out as: {right}."


def practices(with_exhibits: bool, at_desk: bool) -> list[Practice]:
    """One for each kind of item that the sitting holds."""
    ratios = {name: 100 * losses / premium for name, premium, losses in _OFFICES}
    worked: Answer = {
        "premium": sum(premium for _, premium, _ in _OFFICES),
        "ratios": [[ratio] for ratio in ratios.values()],
        "highest": max(ratios, key=ratios.__getitem__),
    }
    figures = Practice("Try a practice item", _ITEM, worked)
    desk = Practice("Try the underwriting desk", practice_desk.ITEM, practice_desk.WORKED)
    return [figures] * (with_exhibits or not at_desk) + [desk] * at_desk
