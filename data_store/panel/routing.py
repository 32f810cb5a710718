"""Decides who reviews what. It writes nothing, so a maintainer can look before handing out."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from enum import Enum, auto
from itertools import permutations, takewhile

from data_store.panel.handouts import Ask
from data_store.panel.members import Member, suited
from data_store.panel.spoilers import Spoilers
from data_store.panel.stock import Stocked, areas_of, spread
from data_store.panel.tally import Tally
from data_store.panel.terms import Pick, Proposal, Share, Terms
from data_store.records.record import PersonId
from data_store.review.queue import Order, Query, queue
from data_store.workspace import Workspace
from task_packs.model.errors import UserError
from task_packs.model.identity import ItemId
from task_packs.model.progress import Progress, quiet
from task_packs.model.wording import counted


def propose_reviews(workspace: Workspace, terms: Terms, progress: Progress = quiet) -> Proposal:
    tally = Tally(workspace)
    order = Order.SUSPECT if terms.pick is Pick.QUEUE else Order.RANDOM
    query = Query(order=order, seed=terms.seed, tasks=terms.tasks, tiers=terms.tiers, items=terms.items)
    by_number = {item.n: item for item in tally.items.values() if item.in_use}
    items = [by_number[n] for n in queue(workspace, query) if n in by_number]
    if not items:
        raise UserError("No item fits that choice." if tally.items else "Import a pack or traces first.")
    asks = {i.id: Ask(i.id, terms.credentials or suited(i.benchmark), terms.overlap) for i in items}
    router = Router(workspace, tally, terms)
    items = [item for item in items if router.lacking(asks[item.id])]
    in_order = spread(items) if terms.pick is Pick.SPREAD else items
    return router.route([asks[item.id] for item in in_order], progress=progress)


class _Care(Enum):
    """For what an item is passed over."""

    SITTINGS = auto()
    """And for overlap."""
    OVERLAP = auto()
    NONE = auto()


class Router:
    def __init__(self, workspace: Workspace, tally: Tally, terms: Terms) -> None:
        self._workspace, self._tally, self._terms = workspace, tally, terms
        self._spoilers = Spoilers(workspace, terms.people)
        self._shares = {member.id: Share(member) for member in terms.people}
        self._room = {member.id: self._room_of(member) for member in terms.people}
        self._given = Counter[tuple[str, object]]()
        """By person: how many items of a task or a stratum, and how many shared with another person."""
        self._placed = defaultdict[ItemId, set[PersonId]](set)
        self._areas: dict[str, str] = {}

    def lacking(self, ask: Ask) -> int:
        tally = self._tally
        coming = tally.qualified(tally.reviewers[ask.item] | tally.out_with(ask.item), ask.credentials)
        return max(ask.wanted - coming, 0)

    def route(self, asks: list[Ask], *, quotas: bool = True, progress: Progress = quiet) -> Proposal:
        """In the order given, until everyone's share is full. Without quotas, a small share is no news."""
        tally, people = self._tally, self._terms.people
        if any(member.areas for member in people):
            self._areas = areas_of(self._workspace, (tally.items[ask.item] for ask in asks))
        called_for = {ask.credentials for ask in asks}
        # Someone with no credential, or one that suits none of these items, is given what the rest leave.
        unsuited = [m for m in people if not (m.credential and any(map(m.qualifies, called_for)))]
        # Where any item will do, the awkward ones are taken last.
        for care in _Care if quotas and self._terms.pick is Pick.SPREAD else (_Care.NONE,):
            for ask in takewhile(lambda _: any(map(self._left, people)), asks):
                progress("Sharing out the items", len(self._placed), 0)
                suited_to = [member for member in people if member.qualifies(ask.credentials)]
                self._give(ask, suited_to, self.lacking(ask) - len(self._placed[ask.item]), care=care)
        for ask in asks if unsuited and quotas and not self._terms.credentials else ():
            self._give(ask, unsuited, ask.wanted - len(self._holders(ask)))
        return Proposal(list(self._shares.values()), list(self._warnings(asks, quotas)))

    def _room_of(self, member: Member) -> int:
        tally, count = self._tally, self._terms.count
        if member.hours is None:
            if not count:
                raise UserError(f"Give a number of items, or the hours that {member.name} has.")
            return count
        out = sum(len(tally.outstanding(each)) for each in tally.handouts if each.member == member.id)
        fits = max(int(member.hours * 60 / tally.minutes_each(member.id)) - out, 0)
        return min(count, fits) if count else fits

    def _holders(self, ask: Ask) -> set[PersonId]:
        return self._tally.reviewers[ask.item] | self._tally.out_with(ask.item) | self._placed[ask.item]

    def _left(self, member: Member) -> int:
        return self._room[member.id] - len(self._shares[member.id].asks)

    def _give(self, ask: Ask, among: list[Member], places: int, *, care: _Care = _Care.NONE) -> None:
        item, had, spoilers = self._tally.items[ask.item], self._holders(ask), self._spoilers
        free = [m for m in among if m.id not in had and self._left(m) and not spoilers.forbids(m, item)]
        rounds = sum(map(self._left, among)) / ask.wanted
        chosen: list[Member] = []
        while free and len(chosen) < places:
            # Someone left behind would end up alone on the last items, which would then lack their overlap.
            chosen.append(min(free, key=lambda m: (self._left(m) < rounds, *self._cost(m, item, chosen))))
            free.remove(chosen[-1])
        behind = any(self._left(member) >= rounds and member not in chosen for member in among)
        if care is not _Care.NONE and (behind or len(chosen) < places):
            return
        if care is _Care.SITTINGS and any(spoilers.plan_spoilt(member, item) for member in chosen):
            return
        for member in chosen:
            share = self._shares[member.id]
            share.asks.append(ask)
            share.tasks.append(item.task)
            share.minutes += self._tally.minutes_each(member.id)
            self._placed[item.id].add(member.id)
            self._given.update([(member.id, item.task), (member.id, item.stratum)])
        self._given.update(permutations((member.id for member in chosen), 2))

    def _cost(self, member: Member, item: Stocked, beside: list[Member]) -> tuple[float, ...]:
        return (
            bool(self._spoilers.plan_spoilt(member, item)),
            not member.practises(self._areas.get(item.task, "")),
            -self._left(member) / self._room[member.id],
            self._given[member.id, item.task],
            self._given[member.id, item.stratum],
            sum(self._given[member.id, other.id] for other in beside),
        )

    def _warnings(self, asks: list[Ask], quotas: bool) -> Iterator[str]:
        terms, shares = self._terms, self._shares.values()
        yield from self._spoilers.warnings(shares, self._tally.items)
        for share in shares:
            member = share.member
            if lacked := {
                c for a in share.asks if not member.qualifies(a.credentials) for c in a.credentials
            }:
                yield (
                    f"{member.name} is not listed as holding any of {', '.join(sorted(lacked))}, "
                    "so these reviews will not count as qualified."
                )
            if quotas and len(share.asks) < max(terms.count, 1):
                yield f"{member.name} gets {counted(len(share.asks), 'item')}: {self._why_few(member)}."
        placed = Counter(ask.item for s in shares for ask in s.asks if s.member.qualifies(ask.credentials))
        if short := sum(placed[a.item] < self.lacking(a) for a in asks if placed[a.item] or not quotas):
            yield f"{counted(short, 'item')} will have fewer qualified reviewers than wanted, for now."

    def _why_few(self, member: Member) -> str:
        if not member.qualifies(self._terms.credentials):
            return f"the work is for holders of {' or '.join(self._terms.credentials)}"
        if not self._left(member):
            return "their hours allow no more"
        return "no other item that suits them still needs a review"
