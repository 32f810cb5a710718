"""What the Panel screen shows, read without Qt so that another process can do it."""

from collections import Counter, defaultdict
from typing import NamedTuple

from data_store.benchmark.items import item_names
from data_store.panel.members import Member, distinct_names, members
from data_store.panel.progress import Covered, Progress, progress, review_coverage, sitting_coverage
from data_store.panel.ratings import between_reviewers, with_scorers
from data_store.panel.sign_off import SignOff, sign_offs
from data_store.panel.tally import Tally
from data_store.people import people
from data_store.records.record import PersonId, Record
from data_store.review.decisions import raised_flags
from data_store.review.disagreements import Disagreement, disagreements
from data_store.review.flags import Flag
from data_store.review.problems import Problem, problems
from data_store.review.queue import Choices, Query, filter_choices, queue
from data_store.review.versions import Revised, revised_items
from data_store.workspace import Workspace
from task_packs.model.identity import ItemId


def names(workspace: Workspace) -> dict[PersonId, str]:
    """With credentials, and with namesakes on the panel told apart."""
    listed = members(workspace)
    own = {
        who: ", ".join(filter(None, (name, listed[who].credential)))
        for who, name in distinct_names(listed.values()).items()
    }
    return {person.id: person.label for person in people(workspace).values()} | own


def read_people(workspace: Workspace) -> list[Progress]:
    return progress(workspace, Tally(workspace))


class Coverage(NamedTuple):
    reviews: dict[tuple[str, int | None], Covered]
    sittings: dict[str, Counter[str]]
    signed: dict[str, tuple[Record[SignOff], str]]
    titles: dict[str, str]


def read_coverage(workspace: Workspace, by_tier: bool) -> Coverage:
    reviews = review_coverage(workspace, Tally(workspace), by_tier=by_tier)
    return Coverage(
        reviews, sitting_coverage(workspace), sign_offs(workspace), dict(filter_choices(workspace).tasks)
    )


def has_ratings(workspace: Workspace) -> bool:
    return bool(between_reviewers(workspace) or with_scorers(workspace))


class Disputed(NamedTuple):
    disagreement: Disagreement
    name: str
    task: str
    flags: list[tuple[PersonId, Flag]]


def read_disagreements(workspace: Workspace) -> list[Disputed]:
    found, flags = disagreements(workspace), defaultdict[ItemId, list[tuple[PersonId, Flag]]](list)
    items = item_names(workspace, (each.item for each in found))
    for raised in raised_flags(workspace):
        flags[raised.flag.item].append((raised.record.author, raised.flag))
    return [Disputed(each, *items[each.item], flags[each.item]) for each in found if each.item in items]


def read_problems(workspace: Workspace) -> list[tuple[Problem, list[str]]]:
    """Each with the tasks that it touches."""
    found = problems(workspace)
    items = item_names(workspace, (raised.flag.item for each in found for raised in each.flags))
    return [
        (each, sorted({items[r.flag.item][1] for r in each.flags if r.flag.item in items})) for each in found
    ]


def read_versions(workspace: Workspace) -> list[Revised]:
    return sorted(revised_items(workspace), key=lambda item: (not item.to_look, not item.flags))


class Offer(NamedTuple):
    """What a hand-out can be made of."""

    people: list[Member]
    choices: Choices
    plans: list[tuple[str, str]]
    """The names and ids of the baselines that have items to give out."""
    filtered: tuple[int, ...] | None
    """The items that Review is filtered to."""


def read_offer(workspace: Workspace, on_desk: Query, person: PersonId) -> Offer:
    from data_store.panel.seating import open_plans

    return Offer(
        [member for member in members(workspace).values() if not member.left],
        filter_choices(workspace),
        [(plan.name, plan.id) for plan in open_plans(workspace)],
        tuple(queue(workspace, on_desk, person)) if on_desk.selective else None,
    )
