"""tau-bench results. The user is simulated, so the item is the user's instruction."""

from task_packs.importers import scores
from task_packs.importers.conversation import Conversation
from task_packs.importers.format import Format
from task_packs.importers.loose import Record, first, listed, mapping, required_list, text, without
from task_packs.importers.simulated import expected_actions, user_turn_title
from task_packs.importers.trials import Trial, epoch_after
from task_packs.model.attempts import Ending

BENCHMARK = "tau-bench"


def _read(record: Record, _: Record) -> Trial:
    talk = Conversation()
    for message in required_list(record, "traj"):
        talk.add(message, user_turn_title(message))
    task, error = mapping(first(record, "info.task")), text(first(record, "info.error"))
    return Trial(
        benchmark=BENCHMARK,
        id=record.get("task_id"),
        question=text(task.get("instruction")),
        opening=talk.first_said("user"),
        references=[expected_actions(listed(task.get("actions")), listed(task.get("outputs")))]
        if task
        else [],
        model=text(record.get("model")),
        epoch=epoch_after(record.get("trial")),
        steps=talk.steps,
        answer=talk.last_reply(),
        verdicts=() if record.get("reward") is None else scores.verdicts("Reward", record["reward"]),
        ending=Ending.ERROR if error else Ending.FINISHED,
        ending_detail=error,
        metadata=without(mapping(record.get("info")), {"task", "error", "reward_info"})
        | mapping(first(record, "info.reward_info.info")),
    )


FORMAT = Format(BENCHMARK, lambda record: "traj" in record and "task_id" in record, _read)
