"""How far each person, and each task, has got."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from datetime import datetime

from data_store.panel.members import Member
from data_store.panel.tally import Tally
from data_store.review.withdrawals import withdrawn
from data_store.sittings.baseline import baselines
from data_store.sittings.coverage import coverage
from data_store.sittings.states import states
from data_store.workspace import Workspace

STATES = ("Answered", "Out", "Short", "Excluded", "Not handed out")


@dataclass(frozen=True)
class Progress:
    member: Member
    reviewed: int
    to_review: int
    sat: int
    to_sit: int
    flags: int
    hours: float
    minutes_each: float | None
    """For a review."""
    last_heard: datetime | None
    """The time of their latest work that has come back."""


def progress(workspace: Workspace, tally: Tally) -> list[Progress]:
    sittings, out = states(workspace), defaultdict[str, set[str]](set)
    for handout in tally.handouts:
        out[handout.member].update(ask.item for ask in tally.outstanding(handout))
    flags = dict(
        workspace.rows("SELECT author, count(DISTINCT thread) FROM standing WHERE kind = 'flag' GROUP BY 1")
    )
    latest = dict(workspace.rows("SELECT author, max(at) FROM record GROUP BY 1"))
    found = []
    for who, member in tally.members.items():
        own = [state for state in sittings if state.sitting.person == who]
        reviewed, seconds = tally.reviews_by.get(who, 0), tally.seconds.get(who, 0.0)
        timed = [record.body.clock.used for state in own for record in state.responses.values()]
        found.append(
            Progress(
                *(member, reviewed, len(out[who]), len(timed), sum(len(state.to_come) for state in own)),
                *(flags.get(who, 0), (seconds + sum(timed)) / 3600),
                seconds / 60 / reviewed if reviewed and seconds else None,
                datetime.fromisoformat(latest[who]) if who in latest else None,
            )
        )
    return found


@dataclass
class Covered:
    """Items by state. For sittings, answers."""

    counts: Counter[str] = field(default_factory=Counter)
    items: defaultdict[str, list[int]] = field(default_factory=lambda: defaultdict(list))


def review_coverage(
    workspace: Workspace, tally: Tally, *, by_tier: bool = False
) -> dict[tuple[str, int | None], Covered]:
    """An item is short when its qualified reviews, with those that are out, are too few."""
    grid, gone = defaultdict[tuple[str, int | None], Covered](Covered), withdrawn(workspace)
    for item in tally.items.values():
        if item.id in gone:
            state = "Excluded"
        elif not item.in_use:
            continue
        elif asked := tally.asked.get(item.id):
            ask, reviewers = (
                max((ask for _, ask in asked), key=lambda ask: ask.wanted),
                tally.reviewers[item.id],
            )
            coming = tally.qualified(reviewers | tally.out_with(item.id), ask.credentials)
            done = tally.qualified(reviewers, ask.credentials) >= ask.wanted
            state = "Answered" if done else "Out" if coming >= ask.wanted else "Short"
        else:
            state = "Answered" if tally.reviewers.get(item.id) else "Not handed out"
        cell = grid[item.task, item.tier if by_tier else None]
        cell.counts[state] += 1
        cell.items[state].append(item.n)
    return dict(sorted(grid.items(), key=lambda pair: (pair[0][0], pair[0][1] or 0)))


def sitting_coverage(workspace: Workspace) -> dict[str, Counter[str]]:
    """Answers by task, over every baseline."""
    grid = defaultdict[str, Counter[str]](Counter)
    for baseline in (each for each in baselines(workspace) if not each.plan.informal):
        for line in coverage(workspace, baseline):
            # Only an exclusion leaves a gap in what was handed out.
            short = min(line.excluded, line.to_give_out)
            counts = (line.answered, line.out, short, line.excluded, line.to_give_out - short)
            grid[line.task].update(dict(zip(STATES, counts, strict=True)))
    return dict(sorted(grid.items()))
