"""What a plan will give, known before anyone sits."""

import json
import math
from typing import NamedTuple

import msgspec

from data_store.sittings.conditions import Tool
from data_store.sittings.plan import Plan
from data_store.workspace import Workspace
from task_packs.model.attempts import Taker

_SAME_ITEM_CORRELATION = 0.5


class Rival(NamedTuple):
    """A model that has attempted some of the drawn items."""

    label: str
    items: int
    tools: str
    """How its tools differed from the sitters'; empty where they did not."""


def margin_of_error(plan: Plan) -> float:
    """Half the 95% interval at its widest, 50% accuracy. Further answers to one item count for less."""
    answers = plan.answers_wanted
    effective = len(plan.slots) * answers / (1 + (answers - 1) * _SAME_ITEM_CORRELATION)
    # Wilson's interval, which stays inside 0 to 100% however small the plan.
    return 1.96 * 0.5 / math.sqrt(effective + 1.96**2)


def rivals(workspace: Workspace, plan: Plan) -> list[Rival]:
    rows = workspace.rows(
        """SELECT t.body, count(DISTINCT a.item), sum(a.tool_calls)
           FROM item i JOIN attempt a ON a.item = i.n JOIN taker t ON t.n = a.taker
           WHERE i.id IN (SELECT value FROM json_each(?)) AND t.kind = 'model'
           GROUP BY t.n ORDER BY 2 DESC, t.label""",
        (json.dumps([slot.item for slot in plan.slots]),),
    )
    takers = [(msgspec.json.decode(body, type=Taker), items, calls) for body, items, calls in rows]
    return [
        Rival(
            taker.label, items, "; ".join(filter(None, (_tools(taker, calls, plan), _methods(taker, plan))))
        )
        for taker, items, calls in takers
    ]


def _methods(taker: Taker, plan: Plan) -> str:
    differences = {
        ("On", False): "it had the methods reference, which sitters will not",
        ("Off", True): "it had no methods reference, and sitters will",
    }
    return differences.get((taker.harness.get("Methods reference", ""), plan.conditions.methods), "")


def _tools(taker: Taker, tool_calls: int, plan: Plan) -> str:
    tools, python = set(plan.conditions.tools), taker.harness.get("Python tool")
    if python is None:
        return f"its tools are not recorded, and it made {'some' if tool_calls else 'no'} tool calls"
    if python == "On" and taker.harness.get("Delivery") != "No tools":
        return "" if Tool.PYTHON in tools else "it had Python, which sitters will not"
    calculating = tools & {Tool.SPREADSHEET, Tool.EXCEL, Tool.PYTHON, Tool.CALCULATOR}
    return "it had nothing to calculate with, and sitters will" if calculating else ""
