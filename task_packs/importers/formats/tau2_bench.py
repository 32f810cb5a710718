"""tau2-bench results: tasks, and simulations in which the simulated user may call tools too."""

from typing import Any

from task_packs.importers import scores
from task_packs.importers.conversation import Conversation
from task_packs.importers.format import Format
from task_packs.importers.loose import Record, first, listed, mapping, text
from task_packs.importers.simulated import expected_actions, user_turn_title
from task_packs.importers.trials import Trial, epoch_after, usage_of
from task_packs.model.attempts import Ending
from task_packs.model.exhibits import Prose
from task_packs.model.verdicts import Verdict

BENCHMARK = "tau2-bench"

_INDEX = "\0tasks by id"
_TICK_PARTS = {
    "user_chunk": "",
    "user_tool_calls": "user",
    "user_tool_results": "",
    "agent_chunk": "",
    "agent_tool_calls": "assistant",
    "agent_tool_results": "",
}


def _read(simulation: Record, run: Record) -> Trial:
    messages = listed(simulation.get("messages")) or _from_ticks(listed(simulation.get("ticks")))
    talk = Conversation()
    for message in messages:
        for single in listed(mapping(message).get("tool_messages")) or [message]:
            talk.add(single, user_turn_title(single))
    task = _task(run, text(simulation.get("task_id")))
    criteria = mapping(task.get("evaluation_criteria"))
    statements = [*listed(criteria.get("communicate_info")), *listed(criteria.get("nl_assertions"))]
    statements += [first(mapping(check), "func_name") for check in listed(criteria.get("env_assertions"))]
    policy = text(simulation.get("policy") or first(run, "info.environment_info.policy"))
    reason = text(simulation.get("termination_reason"))
    ending = (
        Ending.LIMIT
        if reason in ("max_steps", "timeout")
        else Ending.ERROR
        if "error" in reason
        else Ending.FINISHED
    )
    replies = [message for message in messages if message.get("role") == "assistant"]
    return Trial(
        benchmark=f"{BENCHMARK} {text(first(run, 'info.environment_info.domain_name'))}".strip(),
        id=simulation.get("task_id"),
        question=_scenario(task),
        exhibits=(Prose("policy", "Policy", policy),) if policy else (),
        opening=talk.first_said("user"),
        references=[expected_actions(listed(criteria.get("actions")), statements)] if criteria else [],
        model=text(first(run, "info.agent_info.llm")),
        settings=mapping(first(run, "info.agent_info.llm_args")),
        run=(text(simulation["id"]),) if simulation.get("id") else (),
        epoch=epoch_after(simulation.get("trial")),
        steps=talk.steps,
        answer=talk.last_reply(),
        verdicts=_verdicts(mapping(simulation.get("reward_info"))),
        ending=ending,
        ending_detail="" if ending is Ending.FINISHED else reason.replace("_", " "),
        usage=usage_of(
            [reply.get("usage") for reply in replies],
            simulation.get("duration"),
            simulation.get("agent_cost"),
        ),
        metadata={
            "Simulated user": first(run, "info.user_info.llm"),
            "Purpose": first(task, "description.purpose"),
        },
    )


def _task(run: Record, task_id: str) -> Record:
    # The index is kept on the run, since every simulation in it needs one.
    if not isinstance(run.get(_INDEX), dict):
        run[_INDEX] = {text(task.get("id")): task for task in map(mapping, listed(run.get("tasks")))}
    return mapping(run[_INDEX].get(task_id))


def _scenario(task: Record) -> str:
    instructions = first(task, "user_scenario.instructions", "ticket")
    if not isinstance(instructions, dict):
        return text(instructions)
    parts = {"persona": first(task, "user_scenario.persona")} | instructions
    return "\n\n".join(
        f"**{name.replace('_', ' ').capitalize()}:** {text(value)}"
        for name, value in parts.items()
        if value and name != "domain"
    )


def _from_ticks(ticks: list[Any]) -> list[Any]:
    """A full-duplex run is recorded moment by moment."""
    messages: list[Any] = []
    for tick in map(mapping, ticks):
        for part, caller in _TICK_PARTS.items():
            given = listed(tick.get(part))
            messages += [{"role": caller, "tool_calls": given}] if caller else given
    return messages


def _verdicts(reward: Record) -> tuple[Verdict, ...]:
    if reward.get("reward") is None:
        return ()
    parts = mapping(reward.get("reward_breakdown")).items()
    return (
        *scores.verdicts("Reward", reward["reward"]),
        *(scores.verdicts(name, part)[0] for name, part in parts),
    )


FORMAT = Format(BENCHMARK, lambda record: "simulations" in record and "tasks" in record, _read, "simulations")
SIMULATION = Format(
    BENCHMARK, lambda record: {"task_id", "termination_reason", "reward_info"} <= record.keys(), _read
)
