"""Harbor's Agent Trajectory Interchange Format."""

from collections.abc import Iterator
from typing import Any

from task_packs.importers.conversation import Conversation, flat_text
from task_packs.importers.envelope import trial_of
from task_packs.importers.faults import Malformed
from task_packs.importers.format import Format
from task_packs.importers.loose import Record, first, listed, mapping, required_list, storable, text
from task_packs.importers.trials import Trial, usage_of


def _recognises(record: Record) -> bool:
    return "steps" in record and text(record.get("schema_version")).upper().startswith("ATIF")


def _read(record: Record, _: Record) -> Trial:
    steps = required_list(record, "steps")
    talk = _conversation(steps)
    # A sub-agent's work is shown, but its calls are not this agent's.
    for inner in _sub_agents(storable(record.get("subagent_trajectories"))):
        lines = (
            f"{step.tool or step.kind.capitalize()}: {step.text}"
            for step in _conversation(listed(inner.get("steps"))).steps
        )
        talk.say("note", "\n\n".join(lines), f"Sub-agent {text(first(inner, 'agent.name'))}".strip())
    model = first(record, "agent.model_name") or next(
        filter(None, (step.get("model_name") for step in steps)), ""
    )
    trial = trial_of(record, talk, {"steps", "agent", "subagent_trajectories", "final_metrics"}, model=model)
    totals = mapping(record.get("final_metrics"))
    trial.usage = usage_of(
        [totals] if totals else [step.get("metrics") for step in steps], cost=totals.get("total_cost_usd")
    )
    trial.settings = mapping(first(record, "agent.extra"))
    trial.agent = text(first(record, "agent.name"))
    return trial


def _conversation(steps: list[Any]) -> Conversation:
    talk = Conversation()
    for number, step in enumerate(steps, 1):
        if not isinstance(step, dict):
            raise Malformed(f"step {number} should have a source and a message")
        title = "Repeated from an earlier part" if step.get("is_copied_context") else ""
        talk.say("reasoning", flat_text(step.get("reasoning_content")))
        talk.add({"role": step.get("source"), "content": step.get("message")}, title)
        for call in map(mapping, listed(step.get("tool_calls"))):
            talk.call(text(call.get("function_name")), call.get("arguments"), call.get("tool_call_id"))
        if not step.get("tool_calls"):
            talk.end_turn()
        for result in listed(first(step, "observation.results")):
            fields = mapping(result) or {"content": result}
            others = map(mapping, listed(fields.get("subagent_trajectory_ref")))
            names = (
                f"Sub-agent: {text(first(other, 'trajectory_path', 'trajectory_id', 'session_id'))}"
                for other in others
            )
            talk.result(
                "\n".join([flat_text(fields.get("content")), *names]).strip("\n"),
                fields.get("source_call_id"),
            )
    return talk


def _sub_agents(trajectories: Any) -> Iterator[Record]:
    for inner in map(mapping, listed(trajectories)):
        yield inner
        yield from _sub_agents(inner.get("subagent_trajectories"))


def _remarks(record: Record) -> Iterator[str]:
    if rest := record.get("continued_trajectory_ref"):
        yield f"The run continues in {text(rest)}, which is imported as an attempt of its own."


FORMAT = Format("Harbor ATIF", _recognises, _read, remarks=_remarks)
