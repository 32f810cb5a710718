"""Deals a baseline's items to members of the panel, in sittings of about an hour."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from math import ceil

import msgspec

from data_store.panel.members import Member, suited
from data_store.panel.terms import Proposal, Share, Terms
from data_store.records.record import PersonId
from data_store.sittings.conditions import CONSENT, Conditions
from data_store.sittings.dealing import SITTING_MINUTES, deal, shortfall
from data_store.sittings.draw import Pool, allowances, draw_order, draw_plan, pools
from data_store.sittings.eligibility import Seen
from data_store.sittings.plan import Plan, Stratum, adopt, plans
from data_store.sittings.sitting import Slot
from data_store.sittings.states import awaiting
from data_store.workspace import Workspace
from task_packs.model.errors import UserError
from task_packs.model.wording import counted, some_of

_GUESSABLE_SEED = 10**9
_NOTHING_LEFT = "Every other item that suits them is answered, out, or one whose task or key they have met."


def open_plans(workspace: Workspace) -> list[Plan]:
    """Baselines that still have items to give out."""
    return [plan for plan in plans(workspace).values() if not plan.informal and shortfall(workspace, plan)]


def plan_named(workspace: Workspace, name: str, *, filtered: bool) -> str:
    """Its id. With no name, the only one that has items to give out; nothing where a new one is needed."""
    unfinished = open_plans(workspace)
    named = [
        plan
        for plan in plans(workspace).values()
        if plan.name.casefold() == name.casefold() and not plan.informal
    ]
    if name and filtered:
        raise UserError("A baseline has its own items, overlap and credentials. Leave those options out.")
    if name and not named:
        raise UserError(f"There is no baseline called “{name}”.")
    if not name and not filtered and len(unfinished) > 1:
        raise UserError(f"Say which baseline, with --plan: {some_of([plan.name for plan in unfinished])}.")
    return next((plan.id for plan in named or ([] if filtered else unfinished)), "")


def deal_sittings(
    workspace: Workspace, author: PersonId, terms: Terms, in_all: int | None = None
) -> Proposal:
    """It writes the sittings, and any new plan. With `in_all`, that many items are shared among them."""
    if unbounded := [m.name for m in terms.people if not terms.count and m.hours is None]:
        raise UserError(f"Give a number of items, or the hours that {unbounded[0]} has.")
    plan = plans(workspace)[terms.plan] if terms.plan else _new_plan(workspace, author, terms)
    if not plan.slots:
        raise UserError(f"Every item of “{plan.name}” has been withdrawn.")
    dealer = _Dealer(workspace, author, plan, terms, in_all)
    # Those who can sit the fewest of the items go first. In a plan drawn for them, they take all they need;
    # otherwise it is a sitting each in turn, so that a shortage is shared.
    waiting = sorted(dealer.shares, key=lambda share: _choice_of(workspace, plan, share.member))
    for share in () if terms.plan else waiting:
        while dealer.deal_to(share):
            pass
    while waiting:
        waiting = [share for share in waiting if dealer.deal_to(share)]
    return Proposal(dealer.shares, [*dealer.warnings(), *_guessable(workspace, plan)])


def _choice_of(workspace: Workspace, plan: Plan, member: Member) -> int:
    seen = Seen.by(workspace, member.id)
    allowed = [slot for slot in plan.slots if seen.allows(slot, plan.conditions)]
    return sum(member.may_suit(slot.benchmark) for slot in allowed) or len(allowed)


def _new_plan(workspace: Workspace, author: PersonId, terms: Terms) -> Plan:
    """Under the usual conditions, with enough items that suit each person."""
    earlier = plans(workspace).values()
    used = {slot.identity for plan in earlier if not plan.informal for slot in plan.slots}
    among = [
        replace(pool, slots=[slot for slot in pool.slots if slot.identity not in used])
        for pool in pools(workspace)
        if (not terms.tasks or pool.task in terms.tasks) and (not terms.tiers or pool.tier in terms.tiers)
    ]
    conditions = Conditions(minutes=allowances(among), credentials=terms.credentials, consent=CONSENT)
    sitters = Counter[Slot]()
    for member in (member for member in terms.people if conditions.admits(member.credential)):
        seen = Seen.by(workspace, member.id)
        own = _only(among, {slot for pool in among for slot in pool.slots if seen.allows(slot, conditions)})
        own = [pool for pool in own if member.may_suit(pool.slots[0].benchmark)] or own
        room = terms.count or int((member.hours or 0) * 60 * len(own) / (sum(p.minutes for p in own) or 1))
        shared = [slot for pool in own for slot in pool.slots if 0 < sitters[slot] < terms.overlap][:room]
        order = (slot for _, slot in draw_order(own, terms.seed))
        sitters.update([*shared, *[slot for slot in order if not sitters[slot]][: room - len(shared)]])
    if not sitters:
        raise UserError(
            "No item is left for these people to sit. It must have a key, be in no other baseline, "
            "and be of a task that they have not been sent for review."
        )
    names = {plan.name.casefold() for plan in earlier}
    name = next(f"Baseline {n}" for n in range(1, len(names) + 2) if f"baseline {n}" not in names)
    plan = draw_plan(name, _only(among, set(sitters)), len(sitters), terms.seed, conditions, terms.overlap)
    drawn = {(stratum.task, stratum.tier): stratum.drawn for stratum in plan.strata}
    strata = tuple(Stratum(p.task, p.tier, len(p.slots), drawn.get((p.task, p.tier), 0)) for p in among)
    adopt(workspace, author, plan := msgspec.structs.replace(plan, strata=strata))
    return plan


def _only(among: list[Pool], slots: set[Slot]) -> list[Pool]:
    kept = (replace(pool, slots=[slot for slot in pool.slots if slot in slots]) for pool in among)
    return [pool for pool in kept if pool.slots]


class _Dealer:
    def __init__(
        self, workspace: Workspace, author: PersonId, plan: Plan, terms: Terms, in_all: int | None
    ) -> None:
        self._in_all = in_all
        self._workspace, self._author, self._plan, self._count = workspace, author, plan, terms.count
        self.shares = [Share(member) for member in terms.people]
        self._typical = sum(plan.typical_minutes[slot.task] for slot in plan.slots) / len(plan.slots)
        self._out = {m.id: sum(len(s.to_come) for s in awaiting(workspace, m.id)) for m in terms.people}
        self._lacking = shortfall(workspace, plan)
        self._stopped: dict[PersonId, str] = {}
        self._turns = Counter[tuple[PersonId, str]]()

    def deal_to(self, share: Share) -> bool:
        """One more sitting, if they have room and there is one for them."""
        member, room = share.member, self._room(share)
        if room <= 0:
            self._stopped[member.id] = "Their hours allow no more."
            return False
        size = ceil(room / ceil(room * self._typical / SITTING_MINUTES))
        for area in (areas := self._areas(member)):
            try:
                sitting = deal(
                    self._workspace,
                    self._author,
                    self._plan,
                    member.person,
                    area=area,
                    count=size,
                    lacking=self._lacking,
                )
            except UserError as refusal:
                # The last area's refusal would not speak for the others.
                spent = len(areas) > 1 and self._plan.conditions.admits(member.credential)
                self._stopped[member.id] = _NOTHING_LEFT if spent else str(refusal)
                continue
            self._lacking -= Counter(slot.item for slot in sitting.slots)
            self._turns[member.id, area] += 1
            share.sittings.append(sitting.id)
            share.tasks += [slot.task for slot in sitting.slots]
            share.minutes += sum(self._plan.typical_minutes[slot.task] for slot in sitting.slots)
            return True
        return False

    def warnings(self) -> Iterator[str]:
        benchmarks = {slot.task: slot.benchmark for slot in self._plan.slots}
        if self._in_all and (short := self._in_all - sum(len(share.tasks) for share in self.shares)):
            yield f"Answers for “{self._plan.name}” that nobody on the panel can give: {short:,}."
        for share in self.shares:
            member = share.member
            if not self._in_all and len(share.tasks) < max(self._count, 1):
                yield f"{member.name} gets {counted(len(share.tasks), 'item')}. {self._stopped[member.id]}"
            if unsuited := sorted({t for t in share.tasks if not member.qualifies(suited(benchmarks[t]))}):
                yield f"{member.name} is not listed with a credential that suits {some_of(unsuited)}."

    def _room(self, share: Share) -> int:
        member, limits = share.member, [self._count - len(share.tasks)] * bool(self._count)
        if self._in_all:
            limits.append(self._in_all - sum(len(each.tasks) for each in self.shares))
        if member.hours is not None:
            limits.append(int((member.hours * 60 - share.minutes) / self._typical) - self._out[member.id])
        return min(limits)

    def _areas(self, member: Member) -> list[str]:
        """Their own practice areas first, then the others that their credential suits. Empty is any."""
        every = self._plan.areas
        fitting = {slot.area for slot in self._plan.slots if member.may_suit(slot.benchmark)}
        areas = [area for area in every if area in fitting] or every
        if areas == every and all(map(member.practises, areas)):
            return [""]
        return sorted(areas, key=lambda area: (not member.practises(area), self._turns[member.id, area]))


def _guessable(workspace: Workspace, plan: Plan) -> Iterator[str]:
    query = """SELECT DISTINCT json_extract(pack, '$.name') FROM source
               WHERE json_extract(pack, '$.name') GLOB 'fairmark-*' AND json_extract(pack, '$.seed') < ?"""
    for pack in {slot.benchmark for slot in plan.slots} & set(workspace.column(query, (_GUESSABLE_SEED,))):
        yield (
            f"The pack {pack} has a seed short enough to guess, and its seed remakes its keys. "
            "For a baseline to publish, generate it without giving a seed."
        )
