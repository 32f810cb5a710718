"""The people whose work a workspace holds. Two with one name are two people."""

from typing import ClassVar

from data_store.records.ledger import change, standing
from data_store.records.record import Body, PersonId
from data_store.workspace import Workspace

CREDENTIALS = ("FCAS", "ACAS", "FSA", "ASA", "FIA", "FCIA", "CPCU")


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
    return {record.body.id: record.body for record in standing(workspace, Person)}


def introduce(workspace: Workspace, person: Person) -> None:
    if [record.body for record in standing(workspace, Person, person.id)] != [person]:
        with change(workspace, person.id, "Give name") as made:
            made.put(person, thread=person.id)
