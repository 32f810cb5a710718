"""Which items a reviewer is shown, in what order, and the line that sums each one up."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from hashlib import blake2b

import msgspec

from data_store.records.record import PersonId
from data_store.review.flags import FlagKind
from data_store.review.links import LINKED, Link
from data_store.review.overrides import OVERRIDDEN
from data_store.review.reviews import Judgement
from data_store.review.withdrawals import IN_USE, Withdrawal
from data_store.workspace import Workspace
from task_packs.model.identity import Value
from task_packs.model.verdicts import Outcome

NOT_REVIEWED = "not_reviewed"
ANY_FLAG = "any"
RESHAPING = (Link.KIND, Withdrawal.KIND)
"""The records that change which items the queue holds."""


class Order(StrEnum):
    SUSPECT = "suspect"
    RANDOM = "random"
    SOURCE = "source"


class Query(Value, frozen=True, kw_only=True):
    """Each filter that is not empty must hold, by any one of its values."""

    order: Order = Order.SUSPECT
    seed: int = 1
    tasks: tuple[str, ...] = ()
    tiers: tuple[int, ...] = ()
    takers: tuple[str, ...] = ()
    outcomes: tuple[Outcome, ...] = ()
    reviews: tuple[str, ...] = ()
    """The reviewer's own judgements, or `NOT_REVIEWED`."""
    flag_kinds: tuple[str, ...] = ()
    """Kinds, or `ANY_FLAG`."""
    items: tuple[int, ...] | None = None
    """A given set, such as the items behind a figure."""
    items_label: str = ""

    def blinded(self) -> "Query":
        """Without whatever would betray keys, tiers, verdicts or other people's flags."""
        return Query(order=Order.RANDOM, seed=self.seed, tasks=self.tasks, reviews=self.reviews)

    @property
    def selective(self) -> bool:
        """Whether it leaves out part of the pack, which spoils a random sample."""
        return self != Query(order=self.order, seed=self.seed, reviews=(NOT_REVIEWED,) * bool(self.reviews))


@dataclass(frozen=True)
class QueueLine:
    n: int
    name: str
    task: str
    title: str
    tier: int | None
    reasons: list[str]
    attempts: int
    scored: int
    correct: int
    flags: int
    own_flags: int
    """Only those for this one item: a wider flag would tell a blind reviewer what the item shares."""
    judgement: Judgement | None


_OWN_REVIEWS = "standing r WHERE r.kind = 'review' AND r.author = :person"
_QUEUED = f"{IN_USE} AND i.n NOT IN (SELECT item FROM ({LINKED}))"
_FLAGS = "standing f JOIN key_subject s ON s.subject = f.subject WHERE f.kind = 'flag'"


def queue(workspace: Workspace, query: Query, person: PersonId | None = None) -> list[int]:
    def among(name: str) -> str:
        return f"IN (SELECT value FROM json_each(:{name}))"

    tests = [f"i.n NOT IN (SELECT item FROM ({LINKED}))"]
    if query.tasks:
        tests.append(f"i.task {among('tasks')}")
    if query.tiers:
        tests.append(f"(SELECT tier FROM item_key WHERE n = i.key) {among('tiers')}")
    tests.append(IN_USE if query.items is None else f"i.n {among('items')}")
    if query.takers or query.outcomes:
        by_taker = f"a.taker IN (SELECT n FROM taker WHERE id {among('takers')})" if query.takers else "1"
        # This runs for most attempts, so the outcome is compared directly, and before anything else.
        outcomes = ", ".join(f"'{Outcome(outcome)}'" for outcome in query.outcomes)
        fits = f"a.outcome IN ({outcomes}) AND {by_taker}" if outcomes else by_taker
        tests.append(
            f"""i.n IN (
                WITH changed AS MATERIALIZED (
                    SELECT a.n, a.item, a.taker, o.outcome
                    FROM ({OVERRIDDEN}) o JOIN attempt a ON a.id = o.attempt
                ), found AS MATERIALIZED (
                    SELECT n AS item FROM item_row r WHERE EXISTS (
                        SELECT 1 FROM attempt_row a
                        WHERE a.item = r.n AND {fits} AND a.n NOT IN (SELECT n FROM changed)
                            AND a.source NOT IN (SELECT n FROM source WHERE NOT done)
                    ) UNION ALL SELECT item FROM changed a WHERE {fits}
                )
                SELECT item FROM found UNION ALL SELECT target FROM ({LINKED}) WHERE item IN found)"""
        )
    if query.reviews:
        judged = f"json_extract(r.body, '$.judgement') {among('reviews')}"
        either = [f"i.id IN (SELECT r.subject FROM {_OWN_REVIEWS} AND {judged})"]
        if NOT_REVIEWED in query.reviews:
            either.append(f"i.id NOT IN (SELECT r.subject FROM {_OWN_REVIEWS})")
        tests.append(f"({' OR '.join(either)})")
    if query.flag_kinds:
        tests.append(
            f"i.key IN (SELECT s.key FROM {_FLAGS} AND json_extract(f.body, '$.kind') {among('kinds')})"
        )
    values = {name: json.dumps(value) for name, value in msgspec.structs.asdict(query).items()}
    kinds = list(FlagKind) if ANY_FLAG in query.flag_kinds else query.flag_kinds
    values |= {"kinds": json.dumps(kinds), "person": person or ""}
    found = f"FROM item i LEFT JOIN suspicion u ON u.item = i.n WHERE {' AND '.join(tests)}"
    if query.order is Order.RANDOM:
        # By the item's own id, so that a seed gives one order in every workspace and under every filter.
        rows = workspace.rows(f"SELECT i.n, CAST(:seed || ' ' || i.id AS BLOB) {found}", values)
        rows.sort(key=lambda row: blake2b(row[1], digest_size=8).digest())
        return [n for n, _ in rows]
    first = "coalesce(u.score, 0) DESC, " if query.order is Order.SUSPECT else ""
    return workspace.column(f"SELECT i.n {found} ORDER BY {first}i.n", values)


def queue_lines(workspace: Workspace, items: Sequence[int], person: PersonId | None) -> dict[int, QueueLine]:
    rows = workspace.rows(
        f"""WITH changed AS MATERIALIZED ({OVERRIDDEN}), linked AS MATERIALIZED ({LINKED})
            SELECT i.n, i.name, i.task, i.title, k.tier, u.reasons,
                (SELECT json_group_array(coalesce(c.outcome, a.outcome))
                 FROM attempt a LEFT JOIN changed c ON c.attempt = a.id
                 WHERE a.item IN (SELECT i.n UNION SELECT item FROM linked WHERE target = i.n)),
                (SELECT json_group_array(iif(f.subject = i.id, f.author, ''))
                 FROM key_subject s CROSS JOIN standing f
                 WHERE s.key = i.key AND f.kind = 'flag' AND f.subject = s.subject),
                (SELECT json_extract(r.body, '$.judgement') FROM {_OWN_REVIEWS} AND r.subject = i.id)
            FROM item_row i JOIN item_key k ON k.n = i.key LEFT JOIN suspicion u ON u.item = i.n
            WHERE i.n IN (SELECT value FROM json_each(:items))""",
        {"items": json.dumps(items), "person": person or ""},
    )
    lines = {}
    for n, name, task, title, tier, reasons, outcomes, authors, judgement in rows:
        outcomes, authors = json.loads(outcomes), json.loads(authors)
        scored = len(outcomes) - outcomes.count(Outcome.UNSCORED)
        lines[n] = QueueLine(
            *(n, name, task, title, tier, json.loads(reasons or "[]")),
            *(len(outcomes), scored, outcomes.count(Outcome.CORRECT), len(authors), authors.count(person)),
            judgement and Judgement(judgement),
        )
    return lines


def judged_items(workspace: Workspace, person: PersonId) -> set[int]:
    """As their keys now stand: an item whose key has been corrected comes round again."""
    query = f"""SELECT i.n FROM item i JOIN item_key k ON k.n = i.key WHERE (i.id, k.revision) IN
                (SELECT r.subject, json_extract(r.body, '$.key_revision') FROM {_OWN_REVIEWS})"""
    return set(workspace.column(query, {"person": person}))


def item_count(workspace: Workspace) -> int:
    """It changes only with the benchmark, and with records that are `RESHAPING`."""
    return int(workspace.value(f"SELECT count(*) FROM item i WHERE {_QUEUED}"))


def reviewed_count(workspace: Workspace, person: PersonId) -> int:
    query = f"SELECT count(*) FROM item i WHERE i.id IN (SELECT r.subject FROM {_OWN_REVIEWS}) AND {_QUEUED}"
    return int(workspace.value(query, {"person": person}))


@dataclass(frozen=True)
class Choices:
    """What there is to filter by."""

    tasks: list[tuple[str, str]]
    tiers: list[int]
    takers: list[tuple[str, str]]


def filter_choices(workspace: Workspace) -> Choices:
    return Choices(
        workspace.rows("SELECT task, iif(min(title) = max(title), title, '') FROM item GROUP BY task"),
        workspace.column(
            "SELECT DISTINCT tier FROM item i JOIN item_key k ON k.n = i.key WHERE tier NOT NULL ORDER BY 1"
        ),
        workspace.rows("SELECT id, label FROM taker ORDER BY kind, label"),
    )
