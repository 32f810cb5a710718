"""What goes into one person's packet: their items, their own earlier work, and the replies to it."""

from collections.abc import Iterable, Sequence

import msgspec
from msgspec.structs import replace

from data_store.benchmark.attempts import attempt_heads, load_attempt
from data_store.benchmark.items import item_names, item_number, load_instance, load_item
from data_store.packets import format
from data_store.packets.format import ItemLine, QuestionLine, Reply
from data_store.panel.handouts import Handout, handouts
from data_store.people import people
from data_store.records.ledger import standing
from data_store.records.record import PersonId
from data_store.records.transfer import Line, lines, lines_in
from data_store.review.decisions import Raised, raised_flags
from data_store.review.flags import Flag
from data_store.review.links import linked_into
from data_store.sittings.states import awaiting, states
from data_store.workspace import Workspace
from task_packs.model.entries import Marked
from task_packs.model.identity import ItemId
from task_packs.model.instances import Filed, Instance
from task_packs.model.wording import shortened
from task_packs.packs.format import exhibit_member


class Contents:
    def __init__(self, workspace: Workspace, handout: Handout) -> None:
        self._workspace, self._handout, self._member = workspace, handout, handout.member
        self._answered = self._answered_flags()

    def items(self) -> list[ItemId]:
        """Sorted by hash, so that their order says nothing."""
        handout = self._handout
        own = (
            state for state in states(self._workspace, self._member) if state.sitting.id in handout.sittings
        )
        return sorted({ask.item for ask in handout.asks} | {s.item for state in own for s in state.to_come})

    def replies(self) -> tuple[Reply, ...]:
        names = item_names(self._workspace, (raised.flag.item for raised in self._answered))
        who = {person.id: person.name for person in people(self._workspace).values()}
        keyless = self._handout.work == "sitting"
        return tuple(
            Reply(
                raised.record.thread,
                " ".join(reversed(names[raised.flag.item])).strip(),
                # Their own note on a reviewed item may state its key.
                raised.flag.kind.label if keyless else shortened(raised.flag.note, 300),
                raised.status,
                tuple(
                    f"{who.get(said.author, 'Maintainer')}: {said.body.text}"
                    for said in raised.comments
                    if not (keyless and said.body.states_key)
                ),
            )
            for raised in self._answered
        )

    def discussed(self) -> set[ItemId]:
        """Items that a reply speaks of. It may well teach their task's trap."""
        return {raised.flag.item for raised in self._answered if raised.comments}

    def members(self, items: Sequence[ItemId]) -> dict[str, bytes]:
        """For a packet that holds these of the hand-out's items."""
        workspace, encode = self._workspace, msgspec.json.Encoder().encode_lines
        numbers = [number for item in items if (number := item_number(workspace, item))]
        if self._handout.work == "sitting":
            instances = [load_instance(workspace, n) for n in numbers]
            masked = (QuestionLine(i.item_id, i.identity, Filed.of(replace(i, id=""))) for i in instances)
            found = {format.QUESTIONS: encode(masked), format.RECORDS: encode(self._sitting_records())}
        else:
            numbers = sorted({*numbers, *self._flagged_versions(items)})
            instances = [load_instance(workspace, n) for n in numbers]
            records = self._review_records({instance.item_id for instance in instances})
            found = {format.ITEMS: encode(map(self._item_line, numbers)), format.RECORDS: encode(records)}
        return found | _exhibits(instances)

    def _answered_flags(self) -> list[Raised]:
        """A reply about a task that they have yet to sit waits for a later packet."""
        workspace = self._workspace
        own = [raised for raised in raised_flags(workspace) if raised.record.author == self._member]
        to_sit = {slot.task for state in awaiting(workspace, self._member) for slot in state.to_come}
        names = item_names(workspace, (raised.flag.item for raised in own))
        return [
            raised
            for raised in own
            if raised.flag.item in names
            and names[raised.flag.item][1] not in to_sit
            and (raised.decisions or any(said.author != self._member for said in raised.comments))
        ]

    def _item_line(self, n: int) -> ItemLine:
        workspace = self._workspace
        item = load_item(workspace, n)
        attempts = tuple(
            Marked(load_attempt(workspace, head.id), head.verdicts)
            for head in attempt_heads(workspace, n, *linked_into(workspace, item.id))
            if head.taker.kind != "person"
        )
        # The seed would remake the keys of every other item, some of which they may yet sit.
        pack = item.pack and replace(item.pack, seed=None)
        return ItemLine(Filed.of(item.instance), item.key, pack, attempts)

    def _flagged_versions(self, items: Iterable[ItemId]) -> list[int]:
        """A second look is taken beside the version that they flagged."""
        looks = {ask.item for ask in self._handout.asks if ask.second_look}.intersection(items)
        flagged = {r.body.item for r in standing(self._workspace, Flag) if r.author == self._member}
        query = """SELECT old.n, old.id FROM item new JOIN item old USING (identity)
                   WHERE new.id = ? AND old.n < new.n"""
        return [n for item in looks for n, id_ in self._workspace.rows(query, (item,)) if id_ in flagged]

    def _sitting_records(self) -> list[Line]:
        """With the ends of any earlier sittings that were taken back."""
        workspace, given = self._workspace, self._handout
        ended = [
            sitting
            for each in handouts(workspace, self._member)
            if each.recalled
            for sitting in each.sittings
        ]
        closings = [line for line in lines_in(workspace, "subject", ended) if line.kind == "closing"]
        return lines_in(workspace, "thread", (given.id, *given.sittings)) + closings

    def _review_records(self, items: set[ItemId]) -> list[Line]:
        workspace, member = self._workspace, self._member
        given = [each for each in handouts(workspace, member) if each.work == "review"]
        asked = {ask.item for each in given for ask in each.asks}
        own = workspace.rows(
            """SELECT thread, json_extract(body, '$.item') FROM standing
               WHERE kind IN ('review', 'flag') AND author = ?""",
            (member,),
        )
        threads = [each.id for each in given if each.recalled or each.id == self._handout.id]
        threads += [thread for thread, item in own if item in items]
        answered = (raised.record.thread for raised in self._answered)
        said = [
            line for line in lines_in(workspace, "subject", answered) if line.kind in ("decision", "comment")
        ]
        gone = [line for line in lines(workspace, "kind = 'withdrawal'") if line.subject in asked]
        authors: set[PersonId] = {line.author for line in said} - {member}
        return lines_in(workspace, "thread", (*threads, *authors)) + said + gone


def _exhibits(instances: Iterable[Instance]) -> dict[str, bytes]:
    exhibits = {exhibit.hash: exhibit for instance in instances for exhibit in instance.exhibits}
    return {exhibit_member(name): msgspec.json.encode(exhibits[name]) for name in sorted(exhibits)}
