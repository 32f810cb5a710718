"""A model's opinion of a free-text answer, set against the item's reference."""

import json

from task_packs.harness.accounts import Account
from task_packs.harness.clean_up import read_answer
from task_packs.harness.client import Client, Ended
from task_packs.harness.prompt import answer_shape
from task_packs.harness.settings import judge_names, resource
from task_packs.model.attempts import Ending
from task_packs.model.forms import Answer, Choice, Option, Text, show_answer
from task_packs.model.instances import Instance
from task_packs.model.keys import Key
from task_packs.model.verdicts import Outcome, Verdict

VERSION = "1"

_YES_NO = (Option("yes", "Yes"), Option("no", "No"))
_FORM = (
    Text(id="reason", label="Reason", scored=False),
    Choice(id="correct", label="Correct", options=_YES_NO),
    Choice(id="concise", label="Concise", options=_YES_NO),
)


async def judge(client: Client, instance: Instance, key: Key, answer: Answer) -> tuple[Verdict, Verdict]:
    """Correctness and conciseness. The judge is not told who answered. Raises `Ended` with no opinion."""
    material = {
        "question": "\n\n".join(dict.fromkeys(filter(None, (instance.question, instance.opening)))),
        "reference": [show_answer(instance.form, right) for right in (key.answer, *key.alternatives)],
        "answer": show_answer(instance.form, answer),
    }
    messages = [
        {"role": "system", "content": f"{resource('judge')}\n\n{answer_shape(_FORM)}"},
        {"role": "user", "content": json.dumps(material, ensure_ascii=False, indent=1)},
    ]
    reply = await client.ask(messages, Account(), client.model.reply_tokens)
    reading = read_answer(_FORM, reply.message.text)
    if reading.fault or reply.finish_reason == "length":
        raise Ended(Ending.ERROR, f"The judge's reply could not be read. {reading.fault}".strip())

    def verdict(scorer: str, field: str, reason: str = "") -> Verdict:
        score = float(reading.answer[field] == "yes")
        return Verdict(
            scorer=scorer,
            outcome=Outcome.of(score),
            score=score,
            value="" if field == "correct" else "Concise" if score else "Not concise",
            reason=reason,
            key_revision=key.revision,
            scorer_version=VERSION,
            model_judged=True,
        )

    correctness, conciseness = judge_names(client.model)
    return verdict(correctness, "correct", str(reading.answer.get("reason", ""))), verdict(
        conciseness, "concise"
    )
