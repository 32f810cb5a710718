"""Which reviews would bar a person from a sitting: one key teaches its task's trap."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from data_store.panel.members import Member
from data_store.panel.stock import Stocked
from data_store.panel.terms import Share
from data_store.sittings.dealing import shortfall
from data_store.sittings.eligibility import Seen
from data_store.sittings.plan import plans
from data_store.sittings.sitting import Slot
from data_store.sittings.states import awaiting
from data_store.workspace import Workspace
from task_packs.model.identity import ItemId
from task_packs.model.wording import some_of


class Spoilers:
    def __init__(self, workspace: Workspace, among: tuple[Member, ...]) -> None:
        self._held = set[tuple[str, str]]()
        self._plans: dict[tuple[str, str | tuple[str, str]], str] = {}
        formal = [
            (plan, shortfall(workspace, plan)) for plan in plans(workspace).values() if not plan.informal
        ]
        for member in among:
            for plan, lacking in formal:
                if plan.conditions.admits(member.credential):
                    seen = Seen.by(workspace, member.id)
                    for slot in plan.slots:
                        if lacking[slot.item] and seen.allows(slot, plan.conditions):
                            self._note(member, slot, plan.name, whole_task=not plan.conditions.seen_tasks)
            for state in awaiting(workspace, member.id):
                for slot in state.to_come:
                    self._held.add((member.id, slot.identity))
                    sitting = state.sitting
                    self._note(member, slot, sitting.name, whole_task=not sitting.conditions.seen_tasks)

    def forbids(self, member: Member, item: Stocked) -> bool:
        """The item itself waits in one of their sittings."""
        return (member.id, item.identity) in self._held

    def plan_spoilt(self, member: Member, item: Stocked) -> str:
        """Its name, or nothing."""
        of_task = self._plans.get((member.id, (item.benchmark, item.task)), "")
        return self._plans.get((member.id, item.identity), of_task)

    def warnings(self, shares: Iterable[Share], items: dict[ItemId, Stocked]) -> Iterator[str]:
        for share in shares:
            member, spoilt = share.member, defaultdict[str, set[str]](set)
            for item in (items[ask.item] for ask in share.asks):
                if plan := self.plan_spoilt(member, item):
                    spoilt[plan].add(item.task)
            for plan, tasks in spoilt.items():
                barred = some_of(sorted(tasks))
                yield f"These reviews would bar {member.name} from sitting {barred} in “{plan}”."

    def _note(self, member: Member, slot: Slot, plan: str, *, whole_task: bool) -> None:
        self._plans[member.id, (slot.benchmark, slot.task) if whole_task else slot.identity] = plan
