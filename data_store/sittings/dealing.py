"""Deals a plan's items out into sittings."""

import secrets
from collections import Counter
from pathlib import Path

from msgspec.structs import replace

from data_store.people import Person
from data_store.records.ledger import Change, change
from data_store.records.record import PersonId, new_id
from data_store.sittings.conditions import Conditions, Tool
from data_store.sittings.draw import allowances, draw_plan, pools
from data_store.sittings.eligibility import Seen
from data_store.sittings.exclusions import Grounds
from data_store.sittings.plan import Plan, plans
from data_store.sittings.sitting import Closing, Sitting, Slot
from data_store.sittings.states import State, states
from data_store.workspace import Workspace
from task_packs.model.attempts import Ending
from task_packs.model.errors import UserError
from task_packs.model.identity import ItemId, digest
from task_packs.model.progress import Progress, quiet

SITTING_MINUTES = 60
QUICK_ITEMS = 3


def shortfall(workspace: Workspace, plan: Plan) -> Counter[ItemId]:
    """The answers that each item still lacks, counting those that are out in someone's sitting."""
    of_plan = [state for state in states(workspace) if state.sitting.plan == plan.id]
    grounds = Grounds(workspace, {state.sitting.person for state in of_plan})
    taken = Counter(
        slot.item
        for state in of_plan
        for slot in state.sitting.slots
        if (_serves(state, slot, grounds) if slot.item in state.responses else not state.closing)
    )
    return Counter({slot.item: plan.answers_wanted for slot in plan.slots}) - taken


def deal(
    workspace: Workspace,
    author: PersonId,
    plan: Plan,
    person: Person,
    *,
    area: str = "",
    count: int = 0,
    lacking: Counter[ItemId] | None = None,
) -> Sitting:
    """About an hour of one practice area, or else `count` items, of those that most need an answer.

    `lacking` is the plan's `shortfall`, for a caller that deals many sittings and keeps count.
    """
    conditions = plan.conditions
    if not conditions.admits(person.credential):
        wanted = " or ".join(conditions.credentials)
        raise UserError(
            f"“{plan.name}” is for holders of {wanted}, and {person.name} has given no such credential."
        )
    with change(workspace, author, "Deal a sitting") as made:
        lacking = shortfall(workspace, plan) if lacking is None else lacking
        seen = Seen.by(workspace, person.id)
        needed = [slot for slot in plan.slots if lacking[slot.item] and area in ("", slot.area)]
        if not needed:
            raise UserError(
                f"Every {area} item of “{plan.name}” is answered, or out in a sitting.".replace("  ", " ")
            )
        held = _held(workspace, person.id)
        fresh = [slot for slot in needed if slot.identity not in held and seen.allows(slot, conditions)]
        if not fresh:
            raise UserError(
                f"{person.name} has already met every item that still needs an answer"
                + (
                    "."
                    if conditions.seen_tasks
                    else ", or has seen a key of its task, in review or in the demo."
                )
            )
        return _put(made, plan, person, _choose(plan, person.id, fresh, lacking, count))


def quick_sitting(workspace: Workspace, person: Person, task: str = "") -> Sitting:
    """A few items that the person has not seen. It is informal, and stays out of every baseline."""
    seen, held = Seen.by(workspace, person.id), _held(workspace, person.id)
    for state in states(workspace, person.id):
        slots, unused = state.sitting.slots, state.sitting.informal and not state.opened and not state.closing
        if unused and slots and all(task in ("", slot.task) and not seen.levels(slot) for slot in slots):
            return state.sitting
    # Sitting a baseline's item for fun would bar the person from sitting it in earnest.
    held |= {slot.identity for plan in plans(workspace).values() if not plan.informal for slot in plan.slots}
    among = [pool for pool in pools(workspace, with_areas=False) if task in ("", pool.task)]
    tools = (Tool.SPREADSHEET, Tool.EXCEL, Tool.PYTHON, Tool.CALCULATOR, Tool.REFERENCES)
    conditions = Conditions(minutes=allowances(among), tools=tools, feedback=True, seen_tasks=True)
    for pool in among:
        pool.slots = [slot for slot in pool.slots if slot.identity not in held and not seen.levels(slot)]
    plan = replace(draw_plan("Quick sitting", among, QUICK_ITEMS, new_seed(), conditions), informal=True)
    if not plan.slots:
        raise UserError(
            "No item is left to sit: one must have a key, be new to you, and not be drawn for a baseline. "
            "Import more items."
        )
    with change(workspace, person.id, "Start a quick sitting") as made:
        made.put(plan, thread=plan.id)
        return _put(made, plan, person, list(plan.slots))


def draw_quick_sitting(path: Path, person: Person, task: str, progress: Progress = quiet) -> str:
    """`quick_sitting`, as a background job. Returns its id."""
    with Workspace(path) as workspace:
        sitting = quick_sitting(workspace, person, task)
    progress("Drawing your items", 1, 1)
    return sitting.id


def release(made: Change, sitting: Sitting) -> None:
    """Ends a sitting that its sitter will not finish, so that others can be given its items."""
    made.put(Closing(sitting=sitting.id))


def new_seed() -> int:
    return secrets.randbelow(10**9)


def _serves(state: State, slot: Slot, grounds: Grounds) -> bool:
    abandoned = state.responses[slot.item].body.ending is Ending.ABANDONED
    return not grounds.reason(state, slot) and (state.sitting.conditions.counting.abandoned or not abandoned)


def _held(workspace: Workspace, person: PersonId) -> set[str]:
    """Identities that the person has answered or has yet to, in any sitting."""
    return {
        slot.identity
        for state in states(workspace, person)
        for slot in state.sitting.slots
        if slot.item in state.responses or not state.closing
    }


def _choose(
    plan: Plan, person: PersonId, fresh: list[Slot], lacking: Counter[ItemId], count: int
) -> list[Slot]:
    left = sorted(fresh, key=lambda slot: digest(plan.seed, person, slot.item))
    chosen: list[Slot] = []
    tasks, minutes = Counter[str](), 0.0
    while left and (not count or len(chosen) < count):
        # Tasks take turns, since one item of a task is practice for the next.
        slot = min(left, key=lambda slot: (-lacking[slot.item], tasks[slot.task]))
        typical = plan.typical_minutes[slot.task]
        if chosen and not count and minutes + typical / 2 > SITTING_MINUTES:
            break
        chosen.append(slot)
        tasks[slot.task] += 1
        minutes += typical
        left = [other for other in left if other is not slot and (count or other.area == slot.area)]
    return chosen


def _put(made: Change, plan: Plan, person: Person, slots: list[Slot]) -> Sitting:
    minutes = {slot.task: plan.conditions.minutes[slot.task] for slot in slots}
    sitting = Sitting(
        id=new_id(),
        plan=plan.id,
        name=plan.name,
        person=person.id,
        slots=tuple(sorted(slots, key=lambda slot: digest("order", plan.seed, person.id, slot.item))),
        conditions=replace(plan.conditions, minutes=dict(sorted(minutes.items()))),
        informal=plan.informal,
    )
    made.put(sitting, thread=sitting.id)
    return sitting
