"""People's attempts as results read them: each with how it counts under its plan."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, field

from data_store.benchmark.items import load_item
from data_store.records.ledger import standing
from data_store.review.overrides import OVERRIDDEN
from data_store.sittings.conditions import Counting, Tool
from data_store.sittings.exclusions import Grounds
from data_store.sittings.free_text import OvertimeMark
from data_store.sittings.plan import Plan, plans
from data_store.sittings.sitting import Background, Response
from data_store.sittings.states import State, states
from data_store.workspace import Workspace
from task_packs.model.attempts import Ending
from task_packs.model.identity import AttemptId
from task_packs.model.verdicts import Outcome
from task_packs.scoring.scorer import score_answer


@dataclass
class Sitter:
    pseudonym: str
    background: Background
    tools: set[Tool] = field(default_factory=set)
    """Declared over all their sittings."""
    undeclared: int = 0
    """Sittings with answers and no declaration yet."""


@dataclass(frozen=True)
class Sat:
    attempt: AttemptId
    item: int
    """Its row in this workspace."""
    task: str
    sitting: str
    pseudonym: str
    response: Response
    """Its ending, confidence, and clock with the seconds used, pauses and gaps."""
    outcome: Outcome
    """Of the timed answer, after any person's mark or override."""
    within_limit: bool | None
    """Correct, under the plan's counting rule. None is not counted, or not marked yet."""
    with_overtime: bool | None
    interrupted: bool
    seen_task: bool
    """The sitter had seen a key of the task, so it is reported apart."""
    excluded: str
    """The reason; empty where the attempt stands."""
    by_maintainer: bool
    """A maintainer has excluded it, whatever else does."""


@dataclass
class Baseline:
    plan: Plan
    sitters: dict[str, Sitter] = field(default_factory=dict)
    """By pseudonym."""
    attempts: list[Sat] = field(default_factory=list)
    sittings: list[State] = field(default_factory=list)


def baselines(workspace: Workspace) -> list[Baseline]:
    """One for each plan, informal ones too. Responses count once `mark_responses` has made them attempts."""
    found = {plan.id: Baseline(plan) for plan in plans(workspace).values()}
    planned = [state for state in states(workspace) if state.sitting.plan in found]
    reader = _Reader(workspace, planned)
    for state in planned:
        baseline, name = found[state.sitting.plan], state.sitting.pseudonym
        baseline.sittings.append(state)
        baseline.attempts += reader.attempts(state)
        if state.responses:
            background = state.consent.body.background if state.consent else Background()
            sitter = baseline.sitters.setdefault(name, Sitter(name, background))
            declared = state.closing.tools if state.closing else None
            sitter.tools.update(declared or ())
            sitter.undeclared += declared is None
    return list(found.values())


class _Reader:
    def __init__(self, workspace: Workspace, planned: list[State]) -> None:
        self._workspace = workspace
        self._grounds = Grounds(workspace, {state.sitting.person for state in planned})
        self._later = {
            record.body.attempt: record.body.outcome for record in standing(workspace, OvertimeMark)
        }
        overridden = dict(workspace.rows(OVERRIDDEN))
        ids = [state.sitting.attempt_id(item) for state in planned for item in state.responses]
        query = "SELECT id, item, outcome FROM attempt WHERE id IN (SELECT value FROM json_each(?))"
        self._marked = {
            attempt: (item, Outcome(overridden.get(attempt, outcome)))
            for attempt, item, outcome in workspace.rows(query, (json.dumps(ids),))
        }

    def attempts(self, state: State) -> Iterator[Sat]:
        sitting, counting = state.sitting, state.sitting.conditions.counting
        for slot in sitting.slots:
            if (attempt := sitting.attempt_id(slot.item)) not in self._marked:
                continue
            (number, outcome), response = self._marked[attempt], state.responses[slot.item].body
            timed = later = _counted(response, outcome, counting)
            if response.overtime and response.overtime != response.answer:
                item = load_item(self._workspace, number)
                scored = score_answer(item.instance.form, item.key, response.overtime).outcome
                later = _correct(self._later.get(attempt, scored))
            yield Sat(
                attempt=attempt,
                item=number,
                task=slot.task,
                sitting=sitting.id,
                pseudonym=sitting.pseudonym,
                response=response,
                outcome=outcome,
                within_limit=timed,
                with_overtime=later,
                interrupted=response.clock.interrupted(pausing=sitting.conditions.pausing),
                seen_task=self._grounds.knew_task(state, slot),
                excluded=self._grounds.reason(state, slot),
                by_maintainer=attempt in self._grounds.by_maintainer,
            )


def _counted(response: Response, outcome: Outcome, counting: Counting) -> bool | None:
    wrong = {
        Ending.SKIPPED: counting.skips,
        Ending.ABANDONED: counting.abandoned,
        Ending.TIMED_OUT: counting.timeouts,
    }
    if response.ending in wrong and not response.answer:
        return False if wrong[response.ending] else None
    return _correct(outcome)


def _correct(outcome: Outcome) -> bool | None:
    return None if outcome is Outcome.UNSCORED else outcome is Outcome.CORRECT
