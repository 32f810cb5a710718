"""The experts whom a maintainer has listed."""

import secrets
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from typing import ClassVar

from data_store.credentials import ACTUARIAL, UNDERWRITING, holds
from data_store.people import Person
from data_store.records.ledger import Change, standing
from data_store.records.record import Body, PersonId, new_id, thread_of
from data_store.workspace import Workspace
from task_packs.model.errors import UserError

_SUITED = {
    "fairmark-actuarial": ACTUARIAL,
    "fairmark-templates": ACTUARIAL,
    "fairmark-underwriting": UNDERWRITING,
}


class Member(Body, frozen=True, kw_only=True):
    KIND: ClassVar[str] = "member"

    id: PersonId
    name: str
    credential: str = ""
    areas: tuple[str, ...] = ()
    """Practice areas. With none, any will do."""
    hours: float | None = None
    """The most work that may be out with them at once."""
    left: bool = False
    secret: str
    """It goes out in their packets, and seals what they send back."""

    @property
    def subject(self) -> str:
        return self.id

    @property
    def person(self) -> Person:
        return Person(self.id, self.name, self.credential)

    def qualifies(self, credentials: Sequence[str]) -> bool:
        return holds(self.credential, credentials)

    def may_suit(self, benchmark: str) -> bool:
        """Someone listed with no credential may have any."""
        return not self.credential or self.qualifies(suited(benchmark))

    def practises(self, area: str) -> bool:
        return not self.areas or any(own.casefold() in area.casefold() for own in self.areas)


def suited(benchmark: str) -> tuple[str, ...]:
    """The credentials that a benchmark calls for, where Fairmark knows."""
    return _SUITED.get(benchmark, ())


def new_member(
    name: str, credential: str = "", areas: Iterable[str] = (), hours: float | None = None
) -> Member:
    if not name.strip():
        raise UserError("Give the person a name.")
    return Member(
        id=PersonId(new_id()),
        name=" ".join(name.split()),
        credential=credential.strip(),
        areas=tuple(filter(None, map(str.strip, areas))),
        hours=hours,
        secret=secrets.token_hex(16),
    )


def members(workspace: Workspace) -> dict[PersonId, Member]:
    return {record.body.id: record.body for record in standing(workspace, Member)}


def enrol(made: Change, member: Member) -> None:
    """Adds them, or changes their details."""
    earlier = members(made.workspace).get(member.id)
    made.put(member, thread=thread_of(Member.KIND, member.id))
    if not earlier or earlier.person != member.person:
        made.put(member.person, thread=member.id)


def distinct_names(among: Collection[Member]) -> dict[PersonId, str]:
    """Namesakes are numbered, in the order that they were listed."""
    names, seen, all_told = {}, Counter[str](), Counter(member.name.casefold() for member in among)
    for member in among:
        seen[name := member.name.casefold()] += 1
        names[member.id] = member.name + f" ({seen[name]})" * (all_told[name] > 1)
    return names
