"""The fields around a conversation, in formats that have no standard place for them."""

from collections.abc import Sequence
from typing import Any

from task_packs.importers import scores
from task_packs.importers.conversation import Conversation
from task_packs.importers.loose import Record, count, first, mapping, text, without
from task_packs.importers.trials import Trial, epoch_after, usage_of
from task_packs.model.attempts import Ending
from task_packs.model.verdicts import Verdict

_ID = ("instance", "instance_id", "item_id", "question_id", "sample_id", "task_id", "id", "custom_id")
_REFERENCE = ("reference", "key", "target", "ground_truth", "expected", "expected_answer", "ideal")
_SCORE = ("score", "reward", "correct", "is_correct")
_UNDERSTOOD = frozenset(
    ("instance", "benchmark", "task", "question", "model", "answer", "reference", "score", "epoch", "usage")
)
# An API's id for its reply names no item.
_REPLY_IDS = ("chatcmpl-", "resp_", "msg_")


def trial_of(
    record: Record, talk: Conversation, read: set[str], *, model: Any = None, usage: Sequence[Any] = ()
) -> Trial:
    """`read` names the fields that the conversation came from. Other fields are kept as metadata."""
    metadata = mapping(record.get("metadata"))
    given_id = first(record, *_ID, "input_metadata.row_id", "metadata.instance")
    reference = first(record, *_REFERENCE)
    error = record.get("error")
    return Trial(
        benchmark=text(first(record, "benchmark", "eval_metadata.name")),
        id=None if text(given_id).startswith(_REPLY_IDS) else given_id,
        task=text(first(record, "task", "metadata.task")),
        question=text(record.get("question")) or talk.first_said("user"),
        references=[reference],
        tier=first(record, "tier", "metadata.tier"),
        model=text(first(record, "model", "model_name", "input_metadata.completion_params.model") or model),
        epoch=count(record.get("epoch")) or epoch_after(record.get("trial")),
        steps=talk.steps,
        answer=record["answer"] if "answer" in record else talk.last_reply(),
        verdicts=_verdicts(record),
        ending=Ending.ERROR if error else Ending.FINISHED,
        ending_detail=text(mapping(error).get("message") or error or ""),
        usage=usage_of(
            [record["usage"]] if record.get("usage") else usage, record.get("seconds"), record.get("cost")
        ),
        metadata=metadata | without(record, _UNDERSTOOD | read | ({"metadata"} if metadata else set())),
    )


def _verdicts(record: Record) -> tuple[Verdict, ...]:
    found: list[Verdict] = []
    for name in _SCORE:
        if record.get(name) is not None:
            found += scores.verdicts(name if found else scores.SOURCE, record[name])
    result = mapping(record.get("evaluation_result"))
    if result.get("score") is not None:
        score = None if result.get("is_score_valid") is False else result["score"]
        found += scores.verdicts(scores.SOURCE, score, text(result.get("reason")))
    for name, value in mapping(record.get("scores") or record.get("reward_components")).items():
        found += scores.verdicts(name, mapping(value).get("value", value))
    return tuple(found)
