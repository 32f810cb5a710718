"""Who was asked for which reviews, and which have come."""

from collections import defaultdict
from functools import cached_property

from data_store.credentials import holds
from data_store.panel.handouts import Ask, Handout, handouts
from data_store.panel.members import members
from data_store.panel.stock import stock
from data_store.people import people
from data_store.records.record import PersonId
from data_store.workspace import Workspace
from task_packs.model.identity import ItemId

USUAL_MINUTES = 5.0
"""For one review, until a person's own pace is known."""
_PACE_KNOWN_AFTER = 10


class Tally:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self.members, self.items, self.handouts = members(workspace), stock(workspace), handouts(workspace)
        self.reviewers = defaultdict[ItemId, set[PersonId]](set)
        self._looks = set[tuple[PersonId, ItemId, str]]()
        for kind, author, item, key in workspace.rows(
            """SELECT kind, author, json_extract(body, '$.item'), json_extract(body, '$.key_revision')
               FROM standing WHERE kind IN ('review', 'flag')"""
        ):
            self._looks.add((author, item, key))
            if kind == "review":
                self.reviewers[item].add(author)
        self.asked = defaultdict[ItemId, list[tuple[Handout, Ask]]](list)
        for handout in self.handouts:
            for ask in handout.asks:
                self.asked[ask.item].append((handout, ask))

    def answered(self, person: PersonId, ask: Ask) -> bool:
        reviewed = person in self.reviewers[ask.item]
        return reviewed and (not ask.second_look or (person, ask.item, ask.second_look) in self._looks)

    def in_use(self, item: ItemId) -> bool:
        return item in self.items and self.items[item].in_use

    def outstanding(self, handout: Handout) -> list[Ask]:
        asks = () if handout.recalled else handout.asks
        return [ask for ask in asks if self.in_use(ask.item) and not self.answered(handout.member, ask)]

    def out_with(self, item: ItemId) -> set[PersonId]:
        holders = {handout.member for handout, _ in self.asked.get(item, ()) if not handout.recalled}
        return holders - self.reviewers[item]

    def qualified(self, among: set[PersonId], credentials: tuple[str, ...]) -> int:
        return sum(holds(self._credentials.get(person, ""), credentials) for person in among)

    def minutes_each(self, person: PersonId) -> float:
        done, seconds = self.reviews_by.get(person, 0), self.seconds.get(person, 0.0)
        return seconds / 60 / done if done >= _PACE_KNOWN_AFTER and seconds else USUAL_MINUTES

    @cached_property
    def reviews_by(self) -> dict[PersonId, int]:
        query = "SELECT author, count(DISTINCT subject) FROM standing WHERE kind = 'review' GROUP BY 1"
        return dict(self._workspace.rows(query))

    @cached_property
    def seconds(self) -> dict[PersonId, float]:
        """Spent in review."""
        query = """SELECT author, total(json_extract(body, '$.seconds')) FROM record
                   WHERE kind = 'visit' GROUP BY 1"""
        return dict(self._workspace.rows(query))

    @cached_property
    def _credentials(self) -> dict[PersonId, str]:
        """The maintainer's word on a credential comes before the person's own."""
        stated = {person.id: person.credential for person in people(self._workspace).values()}
        return stated | {
            member.id: member.credential for member in self.members.values() if member.credential
        }
