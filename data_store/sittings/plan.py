"""A plan for a baseline. It cannot be edited, so its rules are fixed before anyone sits."""

from typing import ClassVar

from msgspec.structs import replace

from data_store.records.ledger import Change, change, standing
from data_store.records.record import Body, PersonId
from data_store.review.withdrawals import withdrawn
from data_store.sittings.conditions import Conditions
from data_store.sittings.sitting import Sitting, Slot
from data_store.workspace import Workspace
from task_packs.model.errors import UserError
from task_packs.model.identity import ItemId, Value


class Stratum(Value, frozen=True):
    task: str
    tier: int | None
    available: int
    drawn: int


class Plan(Body, frozen=True, kw_only=True):
    """It holds the seed and the tiers, so it never goes to a sitter."""

    KIND: ClassVar[str] = "plan"

    id: str
    name: str
    seed: int
    strata: tuple[Stratum, ...]
    slots: tuple[Slot, ...]
    answers_wanted: int
    """Of each item."""
    typical_minutes: dict[str, float]
    """By task, averaged over its tiers, so that the length of a sitting gives no tier away."""
    conditions: Conditions
    informal: bool = False

    @property
    def subject(self) -> str:
        return self.id

    @property
    def hours(self) -> float:
        return sum(self.typical_minutes[slot.task] for slot in self.slots) * self.answers_wanted / 60

    @property
    def areas(self) -> list[str]:
        return sorted({slot.area for slot in self.slots})


class Replacement(Body, frozen=True):
    """An item drawn for a plan in place of one that was withdrawn."""

    KIND: ClassVar[str] = "replacement"

    plan: str
    item: ItemId
    slot: Slot

    @property
    def subject(self) -> str:
        return self.plan


def plans(workspace: Workspace) -> dict[str, Plan]:
    """Each without its withdrawn items, and with their replacements."""
    found, gone = {record.body.id: record.body for record in standing(workspace, Plan)}, withdrawn(workspace)
    drawn = [record.body for record in standing(workspace, Replacement)]
    for plan in list(found.values()) if gone or drawn else ():
        slots = (*plan.slots, *(each.slot for each in drawn if each.plan == plan.id))
        found[plan.id] = replace(plan, slots=tuple(slot for slot in slots if slot.item not in gone))
    return found


def adopt(workspace: Workspace, author: PersonId, plan: Plan) -> None:
    if not plan.slots:
        raise UserError("Tick at least one task to draw from.")
    if not plan.name or not plan.conditions.consent:
        raise UserError("A baseline needs a name, and a text for sitters to consent to.")
    if any(other.name.casefold() == plan.name.casefold() for other in plans(workspace).values()):
        raise UserError(f"There is already a plan called “{plan.name}”. Choose another name.")
    with change(workspace, author, "Plan a baseline") as made:
        made.put(plan, thread=plan.id)


def discard(made: Change, plan: Plan) -> None:
    """Only before anyone has been given a sitting, so that no unwelcome result can be dropped."""
    if any(record.body.plan == plan.id for record in standing(made.workspace, Sitting)):
        raise UserError("Sittings of this plan have been given out, so it stays on the record.")
    made.withdraw(plan.id)
