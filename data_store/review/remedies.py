"""What an accepted flag can do to the benchmark: withdraw its items, or correct a key."""

from collections.abc import Iterable
from itertools import zip_longest

from msgspec.structs import replace

from data_store.benchmark.attempts import attempt_heads, load_attempt
from data_store.benchmark.content import as_json
from data_store.benchmark.items import Item, load_item
from data_store.benchmark.marks import add_verdict, correct_key
from data_store.records.ledger import Change
from data_store.records.undo import Overtaken
from data_store.review.decisions import Comment, Raised, Status, decide
from data_store.review.withdrawals import IN_USE, withdraw_item
from data_store.workspace import Workspace
from task_packs.model.errors import UserError
from task_packs.model.forms import Answer, Grid, show_answer
from task_packs.model.identity import AttemptId, ItemId
from task_packs.model.keys import Key, Working
from task_packs.model.verdicts import Outcome, Verdict
from task_packs.packs.soundness import fault_in
from task_packs.scoring.marking import mark


def items_of(workspace: Workspace, flags: Iterable[Raised]) -> dict[ItemId, str]:
    """The items still in use that these flags reach, each with the thread of one that does."""
    threads = {raised.flag.subject: raised.record.thread for raised in flags}
    query = f"""SELECT i.id, s.subject FROM key_subject s JOIN item_key k ON k.n = s.key
                JOIN item i ON i.n = k.item AND i.key = k.n
                WHERE s.subject IN (SELECT value FROM json_each(?)) AND {IN_USE}"""
    return {item: threads[subject] for item, subject in workspace.rows(query, (as_json(list(threads)),))}


def withdraw_items(made: Change, flags: list[Raised]) -> int:
    _require_accepted(flags)
    reached = items_of(made.workspace, flags)
    for item, flag in reached.items():
        withdraw_item(made, item, flag)
    return len(reached)


def correct(made: Change, flags: list[Raised], item: Item, answer: Answer, reason: str) -> int:
    """Fields and cells that `answer` leaves out stay as they are. Returns how many outcomes changed."""
    _require_accepted(flags)
    workspace, form, merged = made.workspace, item.instance.form, item.key.answer | answer
    for grid in (f.id for f in form if isinstance(f, Grid) and f.id in answer and f.id in item.key.answer):
        merged[grid] = [
            [old if new is None else new for new, old in zip_longest(*rows)]
            for rows in zip_longest(answer[grid], item.key.answer[grid], fillvalue=())
        ]
    merged = {field.id: merged[field.id] for field in form if field.id in merged and field.applies(merged)}
    if merged == item.key.answer:
        raise UserError("That is the key as it stands. Enter what it should be.")
    if not reason.strip():
        raise UserError("Say why the key changes. The reason is kept with it.")
    was, now = (
        "; ".join(show_answer(form, each).splitlines()) or "none" for each in (item.key.answer, merged)
    )
    said = f"Key corrected from {was} to {now}. {reason.strip()}"
    note = Working(said + " The steps below led to the earlier key." * bool(item.key.working))
    slips = tuple(slip for slip in item.key.slips if item.key.answer | slip.answer != merged)
    key = replace(item.key, answer=merged, working=(note, *item.key.working), slips=slips)
    if item.authored and (fault := fault_in(item.instance, key)):
        raise UserError(f"That cannot be the key: {fault}.")
    before, overruling = attempt_heads(workspace, item.n), {}
    # A source's own score was given against the old key. It is kept, but ours decides where it can.
    for head in before:
        if not (head.verdicts[0].scorer_version if head.verdicts else item.authored):
            verdict = mark(item.instance, key, load_attempt(workspace, head.id))[0]
            if verdict.outcome is not Outcome.UNSCORED or head.outcome is Outcome.CORRECT:
                overruling[head.id] = verdict
    _swap_key(made, item.n, item.key, key, overruling)
    for raised in flags:
        made.put(Comment(raised.record.thread, said, states_key=True))
        decide(made, raised.record.thread, Status.FIXED)
    return sum(a.outcome != b.outcome for a, b in zip(before, attempt_heads(workspace, item.n), strict=True))


def _swap_key(made: Change, n: int, old: Key, new: Key, deciding: dict[AttemptId, Verdict]) -> None:
    """Taking it back is another swap, so every key and verdict stays on record."""
    workspace, item = made.workspace, load_item(made.workspace, n)
    if item.key.revision != old.revision:
        raise Overtaken(f"The key of {item.instance.name} has changed again since, so it stays as it is.")
    overruled = {
        head.id: head.verdicts[0] if head.verdicts else _unscored(deciding[head.id].scorer)
        for head in attempt_heads(workspace, n)
        if head.id in deciding
    }
    correct_key(workspace, item, new, "Key correction")
    for attempt, verdict in deciding.items():
        add_verdict(workspace, attempt, verdict, deciding=True)
    made.take_back = lambda reversal: _swap_key(reversal, n, new, old, overruled)


def _unscored(scorer: str) -> Verdict:
    return Verdict(scorer=scorer, outcome=Outcome.UNSCORED, reason="The key's correction was undone.")


def _require_accepted(flags: list[Raised]) -> None:
    if not flags or any(raised.status is not Status.ACCEPTED for raised in flags):
        raise UserError("Accept the flag first.")
