"""An attempt as passages: the final answer first, each call with its results, the long parts folded."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Set

from task_packs.model.attempts import Attempt, Ending, Step
from task_packs.model.forms import AnswerForm, show_answer
from task_packs.model.wording import counted, duration, shortened
from widgets.text.passages import Passage, in_pieces, is_long

ANSWER, DETAILS, FACTS = -1, -2, -3
"""The refs of passages that are not steps."""

_LONG_MESSAGE = 3000
_NUMBERED = 15
"""In a longer trace the reader needs the steps' numbers, which flags and findings cite."""
_AFTER = 2**62
"""A start beyond any text, for a remark that follows a step and is no part of it."""


def outline(
    attempt: Attempt, form: AnswerForm, question: str, opened: Set[int], findings: Mapping[int, str]
) -> Iterator[Passage]:
    """`opened` holds the refs that are unfolded, and `findings` the error modes found at each step."""
    steps, results = attempt.steps, defaultdict[int | None, list[int]](list)
    for at, step in enumerate(steps):
        if step.kind == "result" and step.call is not None and 0 <= step.call < at:
            results[step.call if steps[step.call].kind == "call" else None].append(at)
    paired = {at for call, found in results.items() if call is not None for at in found}
    spoken = next((at for at, step in enumerate(steps) if step.kind not in ("system", "user")), len(steps))
    yield from _summary(attempt, form, opened)
    for at, step in enumerate(steps):
        if at in paired:
            continue
        if step.kind == "call":
            answers = [(result, steps[result]) for result in results.get(at, ())]
            parts = list(_call(at, step, answers, opened))
        elif step.kind == "result":
            title = step.title or f"Result of {step.tool or 'a tool'}"
            parts = [_result(at, step, opened).but(heading=title, joined=False, badge=_badge([step]))]
        else:
            repeats = at < spoken and step.kind == "user" and question.strip()[:200] in step.text
            parts = [_message(at, step, attempt, at in opened, repeats_question=repeats and bool(question))]
        if len(steps) > _NUMBERED and parts[0].folded is None:
            parts[0] = parts[0].but(aside=" · ".join(filter(None, (f"step {at + 1:,}", parts[0].aside))))
        if findings:
            found = (findings[part.ref] for part in parts if part.ref in findings)
            parts += [
                Passage(at, heading=f"⚠ {text}", bar="flag", joined=True, start=_AFTER) for text in found
            ]
        for part in parts:
            yield from in_pieces(part)


def _summary(attempt: Attempt, form: AnswerForm, opened: Set[int]) -> Iterator[Passage]:
    text = show_answer(form, attempt.answer)
    ended = attempt.ending is not Ending.FINISHED
    badge = (attempt.ending.label, "warn") if ended else None if text.strip() else ("Blank", "bad")
    answer = Passage(ANSWER, text, heading="FINAL ANSWER", badge=badge, shaded=True)
    yield from in_pieces(_foldable(answer, ANSWER in opened, is_long(text)))
    yield Passage(FACTS, _facts(attempt), style="small", shaded=True, joined=True)
    settings = {"Ending": attempt.ending_detail} if attempt.ending_detail else {}
    settings |= attempt.taker.harness | {name: str(value) for name, value in attempt.metadata.items()}
    if settings:
        unfolded = DETAILS in opened
        lines = "\n".join(f"{name}: {shortened(value, 600)}" for name, value in settings.items()) * unfolded
        yield from in_pieces(
            Passage(
                DETAILS,
                lines,
                style="small",
                heading="Settings and details",
                folded=not unfolded,
                bar="faint",
            )
        )


def _facts(attempt: Attempt) -> str:
    usage, results = attempt.usage, [step for step in attempt.steps if step.kind == "result"]
    errors, empty = sum(step.error for step in results), sum(step.empty for step in results)
    facts = [
        counted(len(attempt.steps), "step"),
        counted(errors, "tool error") if errors else "",
        f"{counted(empty, 'look-up')} found nothing" if empty else "",
        duration(usage.seconds) if usage.seconds is not None else "",
        counted(usage.tokens, "token") if usage.tokens is not None else "",
        f"${usage.cost:,.{4 if usage.cost < 1 else 2}f}" if usage.cost is not None else "",
    ]
    lines = (" · ".join(filter(None, facts)), shortened(attempt.ending_detail, 200))
    return "\n".join(filter(None, lines))


def _message(at: int, step: Step, attempt: Attempt, unfolded: bool, *, repeats_question: bool) -> Passage:
    tucked = {"system": "Instructions", "reasoning": "Reasoning"}.get(step.kind)
    if (tucked or repeats_question) and not step.error:
        heading = f"{step.title or tucked or 'Question'}, {counted(len(step.text.split()), 'word')}"
        return Passage(at, step.text * unfolded, heading=heading, folded=not unfolded, bar="faint")
    speaker = {"user": "User", "assistant": attempt.taker.label}.get(step.kind, "Note")
    passage = Passage(
        at,
        step.text,
        heading=step.title or speaker,
        badge=("Error", "bad") if step.error else None if step.text.strip() else ("Blank", "muted"),
        bar="bad" if step.error else "good" if step.kind == "user" else "faint",
    )
    return _foldable(passage, unfolded, len(step.text) > _LONG_MESSAGE)


def _call(at: int, step: Step, results: list[tuple[int, Step]], opened: Set[int]) -> Iterator[Passage]:
    badge = _badge([step] + [result for _, result in results]) or (
        None if results else ("No result", "muted")
    )
    bar = {"bad": "bad", "warn": "flag"}.get(badge[1] if badge else "", "accent")
    ran = {"python": "Ran Python", "sql": "Ran a query", "bash": "Ran a command"}.get(step.language)
    call = Passage(
        at,
        step.text,
        style="code",
        language=step.language,
        heading=shortened(step.title or ran or f"Called {step.tool or 'a tool'}", 300),
        badge=badge,
        aside=duration(step.seconds) if step.seconds else "",
        bar=bar,
    )
    if step.title and results and all(result.title for _, result in results):
        # A person answered, so it reads as conversation.
        yield call.but(style="markdown")
        for place, reply in results:
            yield Passage(place, reply.text, heading=reply.title, bar="bad" if reply.error else "good")
        return
    if step.title and not step.language and not badge:
        # The heading says what was read or listed, which is seldom the news.
        unfolded = bool({at, *(place for place, _ in results)} & opened)
        yield call.but(text=step.text * unfolded, folded=not unfolded)
        results = results * unfolded
    elif step.title and step.text:
        # The heading has said it in plain words, so the query itself waits underneath.
        what = "the SQL" if step.language == "sql" else "the code" if step.language else "the request"
        unfolded = at in opened
        yield call.but(text=step.text * unfolded, link=f"{'Hide' if unfolded else 'Show'} {what}")
    else:
        yield _foldable(call, at in opened, is_long(step.text))
    for place, result in results:
        yield _result(place, result, opened).but(bar=bar)


def _result(at: int, step: Step, opened: Set[int]) -> Passage:
    passage = Passage(at, step.text, style="output", bar="bad" if step.error else "accent", joined=True)
    return _foldable(passage, at in opened, is_long(step.text))


def _badge(steps: list[Step]) -> tuple[str, str] | None:
    badge = None
    for step in steps:
        if step.error:
            return "Error", "bad"
        badge = ("Found nothing", "warn") if step.empty else badge
    return badge


def _foldable(passage: Passage, unfolded: bool, long: bool) -> Passage:
    if not long:
        return passage
    if unfolded:
        return passage.but(link="Show less")
    lines = passage.text.count("\n") + 1
    size = counted(lines, "line") if lines > 8 else counted(len(passage.text), "character")
    return passage.but(preview=True, link=f"Show all {size}")
