"""What a plan will cost and give, in words."""

from PySide6.QtWidgets import QLabel, QVBoxLayout

from data_store.sittings.outlook import Rival, margin_of_error
from data_store.sittings.plan import Plan
from task_packs.model.wording import counted
from widgets.parts import column, label

_MODELS_NAMED = 12


class Figure(QVBoxLayout):
    """A headline figure above its caption."""

    def __init__(self, caption: str) -> None:
        super().__init__()
        self.value: QLabel = label(role="clock")
        self.addLayout(column(self.value, label(caption, "muted"), spacing=0))


def hours_in_words(plan: Plan) -> str:
    return f"{plan.hours:,.{0 if plan.hours >= 10 else 1}f} h"


def margin_in_words(plan: Plan) -> str:
    return f"±{margin_of_error(plan) * 100:.1f} points" if plan.slots else "–"


def models_in_words(found: list[Rival], plan: Plan) -> str:
    lines = [
        f"{rival.label} has attempted {rival.items:,} of {len(plan.slots):,}. "
        + (
            f"⚠ {rival.tools[0].upper()}{rival.tools[1:]}."
            if rival.tools
            else "Its tools were like the sitters'."
        )
        for rival in found[:_MODELS_NAMED]
    ]
    if rest := found[_MODELS_NAMED:]:
        lines.append(f"And {counted(len(rest), 'more model')}.")
    return (
        "\n\n".join(lines) or "No model has attempted these items. Run models here, or on the exported draw."
    )
