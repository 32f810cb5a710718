"""The people whose work a workspace holds. Two with one name are two people."""

from typing import ClassVar

from data_store.records.ledger import change, standing
from data_store.records.record import Body, PersonId
from data_store.workspace import Workspace


class Person(Body, frozen=True):
    KIND: ClassVar[str] = "person"

    id: PersonId
    name: str
    credential: str = ""

    @property
    def subject(self) -> str:
        return self.id

    @property
    def label(self) -> str:
        return f"{self.name}, {self.credential}" if self.credential else self.name


def people(workspace: Workspace) -> dict[PersonId, Person]:
    """Where a person and a maintainer both gave a name, the person's own is used."""
    found = sorted(standing(workspace, Person), key=lambda r: (r.author == r.body.id, r.at, r.id))
    return {record.body.id: record.body for record in found}


def introduce(workspace: Workspace, person: Person) -> None:
    if [record.body for record in standing(workspace, Person, person.id)] != [person]:
        with change(workspace, person.id, "Give name") as made:
            made.put(person, thread=person.id)
