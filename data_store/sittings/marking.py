"""Turns sitters' responses into attempts, marked by the scorer that marks models."""

from data_store.benchmark.attempts import stored_attempts
from data_store.benchmark.items import item_number, load_item
from data_store.benchmark.marks import add_attempts
from data_store.records.ledger import standing
from data_store.sittings.clock import Event
from data_store.sittings.conditions import listed
from data_store.sittings.plan import plans
from data_store.sittings.sitting import Response, Sitting, Workings
from data_store.sittings.states import states
from data_store.workspace import Workspace
from task_packs.model.attempts import Attempt, Step, Taker, Usage
from task_packs.model.forms import AnswerForm, show_answer
from task_packs.model.wording import duration


def mark_responses(workspace: Workspace) -> int:
    """Those not marked yet, of plans that this workspace holds: where the plan is, so are the keys."""
    held, made = plans(workspace), []
    for state in states(workspace):
        sitting = state.sitting
        known = stored_attempts(workspace, map(sitting.attempt_id, state.responses))
        fresh = [r.body for item, r in state.responses.items() if sitting.attempt_id(item) not in known]
        if not fresh or sitting.plan not in held:
            continue
        latest_first = sorted(
            standing(workspace, Workings, sitting.id), key=lambda r: (r.at, r.id), reverse=True
        )
        workings = {record.body.item: record.body for record in latest_first}
        for response in fresh:
            if number := item_number(workspace, response.item):
                item = load_item(workspace, number)
                made.append(
                    (
                        item,
                        _attempt(
                            sitting,
                            item.instance.form,
                            response,
                            workings.get(item.id, Workings(sitting=sitting.id, item=item.id)),
                        ),
                    )
                )
    return add_attempts(workspace, "Sittings", made) if made else 0


def _attempt(sitting: Sitting, form: AnswerForm, response: Response, workings: Workings) -> Attempt:
    clock, conditions = response.clock, sitting.conditions
    said = {
        "Notes": workings.notes,
        "Explanation": response.explanation,
        "Answer in overtime": show_answer(form, response.overtime or {}),
    }
    steps = [*workings.steps, *(Step("assistant", text, title) for title, text in said.items() if text)]
    if clock.events:
        steps.append(Step("note", "\n".join(map(_in_words, clock.events)), "Clock"))
    harness = {"Plan": sitting.name, "Tools allowed": listed(conditions.tools)}
    metadata = {
        "Confidence": response.confidence,
        "Time allowed": duration(clock.limit),
        "Interrupted": "Yes" * clock.interrupted(pausing=conditions.pausing),
    }
    return Attempt(
        id=sitting.attempt_id(response.item),
        taker=Taker(sitting.pseudonym, "person", "informal" * sitting.informal, harness),
        answer=response.answer,
        steps=tuple(steps),
        ending=response.ending,
        ending_detail=f"Went on for {duration(clock.used - clock.limit)}."
        if clock.used > clock.limit
        else "",
        usage=Usage(seconds=round(clock.used, 1)),
        metadata={name: value for name, value in metadata.items() if value},
        files=workings.files,
    )


def _in_words(event: Event) -> str:
    what = {"pause": "paused", "gap": "interrupted", "excel": "opened the exhibits in Excel"}[event.kind]
    lasting = f" for {duration(event.seconds)}" if event.seconds else ""
    return f"After {duration(event.used)}: {what}{lasting}."
