"""Where each sitting stands, gathered from its records."""

from dataclasses import dataclass, field

from data_store.records.ledger import standing
from data_store.records.record import PersonId, Record
from data_store.sittings.sitting import Closing, Consent, Opened, Response, Sitting, Slot
from data_store.workspace import Workspace
from task_packs.model.identity import ItemId


@dataclass
class State:
    dealt: Record[Sitting]
    consent: Record[Consent] | None = None
    opened: dict[ItemId, Record[Opened]] = field(default_factory=dict)
    responses: dict[ItemId, Record[Response]] = field(default_factory=dict)
    closing: Closing | None = None

    @property
    def sitting(self) -> Sitting:
        return self.dealt.body

    @property
    def to_come(self) -> list[Slot]:
        return (
            [] if self.closing else [slot for slot in self.sitting.slots if slot.item not in self.responses]
        )

    @property
    def under_way(self) -> bool:
        """Review is closed to the sitter meanwhile."""
        return bool(self.opened) and self.closing is None

    @property
    def label(self) -> str:
        if self.closing:
            return "Finished" if len(self.responses) == len(self.sitting.slots) else "Ended early"
        return "Under way" if self.opened else "Not started"


def states(workspace: Workspace, *people: PersonId) -> list[State]:
    """Of these people's sittings, or of everyone's, oldest first."""
    dealt = standing(workspace, Sitting, *people)
    found = {record.body.id: State(record) for record in dealt}
    # Two computers may each have dropped items from one sitting. The fuller list stands.
    for record in sorted((r for r in dealt if r.conflicted), key=lambda r: (len(r.body.slots), r.id)):
        found[record.body.id].dealt = record
    if not found:
        return []
    for consent in standing(workspace, Consent, *found):
        found[consent.body.sitting].consent = consent
    # Where copies of a workspace were sat apart and merged, the first answer is the final one.
    for opened in sorted(standing(workspace, Opened, *found), key=lambda record: (record.at, record.id)):
        found[opened.body.sitting].opened.setdefault(opened.body.item, opened)
    for response in sorted(standing(workspace, Response, *found), key=lambda record: (record.at, record.id)):
        found[response.body.sitting].responses.setdefault(response.body.item, response)
    for closing in sorted(
        standing(workspace, Closing, *found), key=lambda record: record.body.tools is not None
    ):
        found[closing.body.sitting].closing = closing.body
    return list(found.values())


def under_way(workspace: Workspace, person: PersonId) -> Sitting | None:
    return next((state.sitting for state in states(workspace, person) if state.under_way), None)


def awaiting(workspace: Workspace, person: PersonId) -> list[State]:
    """The baseline sittings that the person has been given and has yet to finish."""
    return [state for state in states(workspace, person) if state.to_come and not state.sitting.informal]
