"""Everything that the workspace holds about one item, but for the traces themselves."""

import json
import re
from collections import Counter
from dataclasses import dataclass, replace

from data_store.benchmark.attempts import AttemptHead, attempt_heads
from data_store.benchmark.items import Item
from data_store.benchmark.subjects import Scope, reaches
from data_store.people import people
from data_store.records.ledger import standing
from data_store.records.record import PersonId, Record
from data_store.review.decisions import Raised, raised_flags
from data_store.review.disagreements import Ruling
from data_store.review.links import linked_into, namesakes
from data_store.review.overrides import Override, outcome_after, overrides
from data_store.review.reviews import OwnAnswer, Review
from data_store.review.versions import Comparison, compare, later_version, revised_items
from data_store.review.withdrawals import Withdrawal
from data_store.workspace import Workspace
from task_packs.model.identity import AttemptId
from task_packs.model.verdicts import Outcome

_PROVIDER = re.compile(r"^([\w.-]+/)+")


@dataclass(frozen=True)
class Dossier:
    item: Item
    reader: PersonId
    heads: list[AttemptHead]
    overrides: dict[AttemptId, list[Record[Override]]]
    flags: list[Raised]
    reviews: list[Record[Review]]
    own_answer: OwnAnswer | None
    reasons: list[str]
    names: dict[PersonId, str]
    namesakes: list[int]
    linked: int
    """How many other items are shown under this one."""
    withdrawn: bool
    later: int | None
    """The number of the version that has replaced this one."""
    earlier: Comparison | None
    rulings: list[Record[Ruling]]

    @property
    def own_review(self) -> Review | None:
        return next((record.body for record in self.reviews if record.author == self.reader), None)

    @property
    def short_names(self) -> dict[str, str]:
        """By taker. The provider's prefix is dropped where the rest still tells them apart."""
        labels = {head.taker.id: head.taker.label for head in self.heads}
        short = {taker: _PROVIDER.sub("", label) for taker, label in labels.items()}
        uses = Counter(short.values())
        return {taker: name if uses[name] == 1 else labels[taker] for taker, name in short.items()}

    def outcome(self, head: AttemptHead) -> Outcome:
        return outcome_after(head.outcome, self.overrides.get(head.id, []))

    def name(self, person: PersonId) -> str:
        return "You" if person == self.reader else self.names.get(person, "Someone else")

    def blinded(self) -> "Dossier":
        """A wider flag would say what the item has in common with another, so only the item's own stay."""
        own = [f for f in self.flags if f.record.author == self.reader and f.flag.reach.scope is Scope.ITEM]
        flags = [Raised(raised.record, (), ()) for raised in own]
        return replace(
            self,
            heads=[],
            overrides={},
            flags=flags,
            reviews=[],
            reasons=[],
            namesakes=[],
            earlier=None,
            rulings=[],
        )


def load_dossier(workspace: Workspace, item: Item, reader: PersonId) -> Dossier:
    linked = linked_into(workspace, item.id)
    subjects = [reach.subject for reach in reaches(item.instance, item.key)]
    flags = raised_flags(workspace, *subjects, *linked.values())
    reviews, changed = standing(workspace, Review, item.id), overrides(workspace, item.id, *linked.values())
    answers = (record.body for record in standing(workspace, OwnAnswer, item.id) if record.author == reader)
    earlier = next((compare(workspace, each) for each in revised_items(workspace, item.n)), None)
    rulings = [record for record in standing(workspace, Ruling, item.id) if not record.body.attempt]
    named = people(workspace) if flags or reviews or changed or earlier else {}
    return Dossier(
        item,
        reader,
        attempt_heads(workspace, item.n, *linked),
        changed,
        sorted(flags, key=lambda raised: raised.flag.item != item.id),
        reviews,
        next(answers, None),
        json.loads(workspace.value("SELECT reasons FROM suspicion WHERE item = ?", (item.n,)) or "[]"),
        {person.id: person.label for person in named.values()},
        [] if item.authored else namesakes(workspace, item.n),
        len(linked),
        bool(standing(workspace, Withdrawal, item.id)),
        later_version(workspace, item),
        earlier,
        rulings,
    )
