"""What a plan will cost and give, in words."""

from collections import defaultdict

from PySide6.QtWidgets import QLabel, QVBoxLayout

from data_store.sittings.outlook import Rival, margin_of_error
from data_store.sittings.plan import Plan
from task_packs.model.wording import counted, duration, some_of
from widgets.figured import Figured
from widgets.markup import paragraph, section, words
from widgets.parts import column, label

_MODELS_NAMED = 6


class Figure(QVBoxLayout):
    """A headline figure above its caption."""

    def __init__(self, caption: str) -> None:
        super().__init__()
        self.value: QLabel = label(role="clock")
        self.addLayout(column(self.value, label(caption, "muted"), spacing=0))


def timed(seconds: float) -> Figured:
    return Figured.of(duration(seconds), seconds)


def hours_in_words(plan: Plan) -> str:
    return f"{plan.hours:,.{0 if plan.hours >= 10 else 1}f} h"


def margin_in_words(plan: Plan) -> str:
    return f"±{margin_of_error(plan) * 100:.1f} points" if plan.slots else "–"


def models_in_words(found: list[Rival], plan: Plan) -> str:
    """Models that stand alike share a paragraph."""
    alike = defaultdict[tuple[int, str], list[str]](list)
    for rival in found:
        alike[rival.items, rival.tools].append(rival.label)
    lines = []
    for (items, tools), labels in alike.items():
        several = len(labels) > 1
        who = f"{some_of(labels, _MODELS_NAMED)} {'have each' if several else 'has'}"
        how = "for each, " * several + (tools or "its tools were like the sitters'")
        how = "⚠ " * bool(tools) + how[0].upper() + how[1:]
        lines.append(f"{who} attempted {items:,} of {len(plan.slots):,}. {how}.")
    return (
        "\n\n".join(lines) or "No model has attempted these items. Run models here, or on the exported draw."
    )


def terms_html(plan: Plan, rivals: list[Rival]) -> str:
    conditions = plan.conditions
    strata = counted(sum(bool(stratum.drawn) for stratum in plan.strata), "stratum", "strata")
    seen = "may sit it, and is reported apart" if conditions.seen_tasks else "is not given that task"
    parts = {
        "The draw": [
            f"{counted(len(plan.slots), 'item')} from {strata} of task and tier, with seed {plan.seed}, "
            f"and {counted(plan.answers_wanted, 'answer')} wanted to each."
        ],
        "Who may sit": [
            f"Open to {' or '.join(conditions.credentials) or 'anyone'}. "
            f"Whoever has seen a key of a task {seen}. "
            f"Sitters {'get' if conditions.methods else 'do not get'} the models' methods reference."
        ],
        "Sitters are told": conditions.in_words(),
        "They consent to this": [conditions.consent],
        "Models on the drawn items": models_in_words(rivals, plan).split("\n\n"),
    }
    return "".join(
        section(title, *(paragraph(words(line)) for line in lines)) for title, lines in parts.items()
    )
