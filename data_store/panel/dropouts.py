"""Mends gaps: a person who will not finish, and items that were withdrawn."""

from msgspec.structs import replace

from data_store.panel.handouts import Ask, Handout
from data_store.panel.members import Member, enrol
from data_store.panel.routing import Router
from data_store.panel.stock import stock
from data_store.panel.tally import Tally
from data_store.panel.terms import Proposal, Terms
from data_store.records.ledger import Change, standing
from data_store.review.queue import Order, Query, queue
from data_store.review.withdrawals import withdrawn
from data_store.sittings.dealing import release
from data_store.sittings.draw import pools
from data_store.sittings.plan import Plan, Replacement, plans
from data_store.sittings.states import awaiting
from data_store.workspace import Workspace
from task_packs.model.identity import digest


def drop_out(made: Change, member: Member) -> None:
    """Takes back what they have not done. Whatever they send later is still merged."""
    enrol(made, replace(member, left=True))
    for record in standing(made.workspace, Handout, member.id):
        made.put(replace(record.body, recalled=True), thread=record.thread)
    for state in awaiting(made.workspace, member.id):
        release(made, state.sitting)


def refill_reviews(workspace: Workspace, people: tuple[Member, ...], seed: int) -> tuple[Proposal, bool]:
    """Items short of reviews, and one from the same stratum for each withdrawn one; and whether blind."""
    tally = Tally(workspace)
    gone, asks, blind = withdrawn(workspace), list[Ask](), False
    wanted = {
        item: max((ask for _, ask in held), key=lambda ask: ask.wanted) for item, held in tally.asked.items()
    }
    replaced = {ask.replaces for held in tally.asked.values() for _, ask in held}
    by_number = {item.n: item for item in tally.items.values()}
    spare = [by_number[n] for n in queue(workspace, Query(order=Order.RANDOM, seed=seed))]
    spare = [item for item in spare if item.id not in wanted]
    router = Router(workspace, tally, Terms(work="review", people=people, count=len(wanted) or 1))
    for item, ask in wanted.items():
        ask = replace(ask, second_look="")
        if item in gone and item not in replaced:
            stratum = tally.items[item].stratum
            if not (other := next((each for each in spare if each.stratum == stratum), None)):
                continue
            spare.remove(other)
            ask = replace(ask, item=other.id, replaces=item)
        if tally.in_use(ask.item) and router.lacking(ask):
            asks.append(ask)
            blind |= any(handout.blind for handout, _ in tally.asked[item])
    return router.route(asks, quotas=False), blind


def replace_withdrawn(made: Change) -> None:
    """In each baseline, by the next item of the same task and tier in the plan's own seeded order."""
    workspace = made.workspace
    gone, items, current = withdrawn(workspace), stock(workspace), plans(workspace)
    drawn = {slot.identity for plan in current.values() if not plan.informal for slot in plan.slots}
    earlier = [record.body for record in standing(workspace, Replacement)]
    for plan in (record.body for record in standing(workspace, Plan) if not record.body.informal):
        own = [each for each in earlier if each.plan == plan.id]
        listed = {slot.item for slot in (*plan.slots, *(each.slot for each in own))}
        for item in sorted(listed & gone - {each.item for each in own}):
            stratum = items[item].task, items[item].tier
            spare = [s for p in pools(workspace) if (p.task, p.tier) == stratum for s in p.slots]
            if spare := [slot for slot in spare if slot.identity not in drawn]:
                slot = min(spare, key=lambda slot: digest(plan.seed, slot.identity))
                made.put(Replacement(plan.id, item, slot))
                drawn.add(slot.identity)
